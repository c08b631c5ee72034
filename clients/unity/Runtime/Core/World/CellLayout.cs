#nullable enable
using System;

namespace ProwlNpc
{
    /// <summary>
    /// Where the cells of a topology lie, and which are neighbours. Every topology is a square lattice in
    /// disguise: staggered diamonds are one turned by 45 degrees, and hexagons are one with a diagonal as an edge.
    /// </summary>
    public sealed class CellLayout
    {
        private readonly bool _isShifted;
        private readonly bool _byColumns;
        private readonly bool _shiftsOdd;

        /// <summary>The layout of a geometry. With none, the cells are squares.</summary>
        public CellLayout(Geometry? geometry = null)
        {
            IsHex = geometry?.Topology == Topology.Hex;
            _isShifted = IsHex || geometry?.Topology == Topology.Staggered;
            _byColumns = _isShifted && geometry?.Stagger is Stagger.OddColumns or Stagger.EvenColumns;
            _shiftsOdd = geometry?.Stagger is not (Stagger.EvenRows or Stagger.EvenColumns);
        }

        internal bool IsHex { get; }

        /// <summary>
        /// The centre of a cell, in cells: (3.5, 4.5) for (3,4), and half a cell further along a shifted line.
        /// </summary>
        public Point CenterOf(Cell cell)
        {
            var shift = _isShifted && ((AsRows(cell).Y & 1) != 0) == _shiftsOdd ? 1 : 0.5;
            return new Point(cell.X + (_byColumns ? 0.5 : shift), cell.Y + (_byColumns ? shift : 0.5), cell.Z);
        }

        /// <summary>Whether two cells share an edge or a corner.</summary>
        public bool AreNeighbors(Cell a, Cell b)
        {
            var (start, end) = (ToLattice(a), ToLattice(b));
            var (u, v) = (end.U - start.U, end.V - start.V);
            return a.Z == b.Z && u is >= -1 and <= 1 && v is >= -1 and <= 1 && (IsHex ? u != v : a != b);
        }

        /// <summary>From the centre of a body's anchor cell to the centre of the body.</summary>
        internal Point BodyOffset(uint size) => size < 2 || IsHex
            ? default
            : (CenterOf(FromLattice(1, 1)) - CenterOf(default)) * ((size - 1) / 2.0);

        internal (int U, int V) ToLattice(Cell cell)
        {
            if (!_isShifted) return (cell.X, cell.Y);
            var line = AsRows(cell).Y;
            var halves = (2 * AsRows(cell).X) + ShiftOf(line);
            return IsHex ? ((halves - line) / 2, line) : ((line + halves) / 2, (line - halves) / 2);
        }

        internal Cell FromLattice(int u, int v, int z = 0)
        {
            if (!_isShifted) return new Cell(u, v, z);
            var (line, halves) = IsHex ? (v, (2 * u) + v) : (u + v, u - v);
            return AsRows(new Cell((halves - ShiftOf(line)) / 2, line, z));
        }

        internal static Cell CellUnder(Point position) =>
            new((int)Math.Floor(position.X), (int)Math.Floor(position.Y), position.Z);

        private Cell AsRows(Cell cell) => _byColumns ? new Cell(cell.Y, cell.X, cell.Z) : cell;

        private int ShiftOf(int line) => _shiftsOdd ? line & 1 : -(line & 1);
    }
}
