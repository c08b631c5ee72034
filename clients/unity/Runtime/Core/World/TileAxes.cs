#nullable enable
using System;

namespace ProwlNpc
{
    /// <summary>The layouts of Unity's tilemaps.</summary>
    public enum TileShape
    {
        /// <summary>x goes right, and y up.</summary>
        Rectangle,
        /// <summary>x goes up and right, and y up and left.</summary>
        Isometric,
        /// <summary>x goes right, and y up. Odd rows are shifted right.</summary>
        HexPointTop,
        /// <summary>x goes up, and y right. Odd columns are shifted up.</summary>
        HexFlatTop,
    }

    /// <summary>
    /// Converts between a tilemap's coordinates and Prowl's, whose y grows downward, so that a map is the same way
    /// up in both, and a brain's north is the top of the screen.
    /// </summary>
    public static class TileAxes
    {
        /// <summary>The cell of a tile.</summary>
        public static Cell ToCell(this TileShape shape, int x, int y) => shape switch
        {
            TileShape.Isometric => new Cell(-y, -x),
            TileShape.HexFlatTop => new Cell(y, -x),
            _ => new Cell(x, -y),
        };

        /// <summary>The tile of a cell.</summary>
        public static (int X, int Y) ToTile(this TileShape shape, Cell cell) => shape switch
        {
            TileShape.Isometric => (-cell.Y, -cell.X),
            TileShape.HexFlatTop => (-cell.Y, cell.X),
            _ => (cell.X, -cell.Y),
        };

        /// <summary>The cells of the tiles from one corner to the opposite one.</summary>
        public static CellRect ToCells(this TileShape shape, (int X, int Y) corner, (int X, int Y) opposite)
        {
            var (a, b) = (shape.ToCell(corner.X, corner.Y), shape.ToCell(opposite.X, opposite.Y));
            return new CellRect(
                Math.Min(a.X, b.X), Math.Min(a.Y, b.Y), Math.Abs(a.X - b.X) + 1, Math.Abs(a.Y - b.Y) + 1);
        }

        /// <summary>The geometry of a world with those cells.</summary>
        public static Geometry ToGeometry(this TileShape shape) => shape switch
        {
            TileShape.Isometric => new Geometry { Topology = Topology.Isometric },
            TileShape.HexPointTop => new Geometry { Topology = Topology.Hex, Stagger = Stagger.OddRows },
            TileShape.HexFlatTop => new Geometry { Topology = Topology.Hex, Stagger = Stagger.EvenColumns },
            _ => new Geometry { Topology = Topology.Square },
        };
    }
}
