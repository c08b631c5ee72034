#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace ProwlNpc
{
    /// <summary>A replica's copy of a world's grid. Edits change it in place.</summary>
    public sealed class WorldGrid
    {
        private readonly byte[] _cells;

        /// <summary>Where the cells of each level begin.</summary>
        private readonly List<int> _firsts = new() { 0 };
        private readonly List<TerrainType> _terrains = new();
        private readonly Dictionary<(Cell, Cell), Edge> _edges = new();
        private readonly Dictionary<string, Link> _links = new();

        internal WorldGrid(GridData data)
        {
            (Bounds, Geometry, _cells) = (data.Bounds ?? default, data.Geometry ?? new Geometry(), data.Cells);
            Layout = new CellLayout(Geometry);
            Levels = data.Levels.Count > 0 ? data.Levels : new List<Level> { new() { Bounds = Bounds } };
            foreach (var area in Levels.Select(level => level.Bounds ?? default))
            {
                _firsts.Add(_firsts[^1] + (area.Width * area.Height));
            }
            Define(data.Terrains, data.Edges, data.Links);
        }

        /// <summary>The cells of level 0.</summary>
        public CellRect Bounds { get; }

        /// <summary>The name and the bounds of each level, by its <c>Z</c>. There is at least one.</summary>
        public IReadOnlyList<Level> Levels { get; }

        /// <summary>How they connect.</summary>
        public Geometry Geometry { get; }

        /// <summary>Where they lie.</summary>
        public CellLayout Layout { get; }

        /// <summary>A byte for each cell of level 0, row by row: an index into <see cref="Terrains"/>.</summary>
        public ReadOnlySpan<byte> Cells => CellsOf(0);

        /// <summary>The kinds of ground. One with no <c>Cost</c> costs 1.</summary>
        public IReadOnlyList<TerrainType> Terrains => _terrains;

        /// <summary>The edges that are not open.</summary>
        public IReadOnlyCollection<Edge> Edges => _edges.Values;

        /// <summary>The links by name. One with no <c>Enabled</c> is enabled.</summary>
        public IReadOnlyDictionary<string, Link> Links => _links;

        /// <summary>As <see cref="Cells"/>, for any level.</summary>
        public ReadOnlySpan<byte> CellsOf(int z) => _cells.AsSpan(_firsts[z], _firsts[z + 1] - _firsts[z]);

        /// <summary>Whether a cell is on the map of its level.</summary>
        public bool Contains(Cell cell) => cell.Z >= 0 && cell.Z < Levels.Count && BoundsOf(cell.Z).Contains(cell);

        /// <summary>The terrain of a cell, or null if it is off the map.</summary>
        public TerrainType? TerrainAt(Cell cell) =>
            Contains(cell) ? _terrains[_cells[IndexOf(cell.X, cell.Y, cell.Z)]] : null;

        /// <summary>
        /// The cost of the cheapest step or link from one cell to another, or null if there is no legal one. It
        /// is for a body of one cell, with the mover's terrains, tags and faction, and it ignores other entities.
        /// </summary>
        public double? StepCost(Cell from, Cell to, Mover? mover = null) =>
            StepCost(from, to, mover?.Terrains, link => link.IsOpenTo(mover?.Tags, mover?.Faction));

        internal double? StepCost(Cell from, Cell to, IReadOnlyList<MoverTerrain>? terrains, Predicate<Link> mayTake)
        {
            if (!Contains(from) || CostOf(to, terrains) is not { } ground) return null;
            var cheapest = StepLength(from, to, terrains) * ground;
            foreach (var link in _links.Values)
            {
                var joins = (link.From == from && link.To == to)
                    || (!link.OneWay && link.From == to && link.To == from);
                if (!joins || link.Enabled == false || !mayTake(link)) continue;
                cheapest = Math.Min(cheapest ?? double.MaxValue, link.Cost ?? 1);
            }
            return cheapest;
        }

        internal void Apply(GridEdit edit)
        {
            Define(edit.Terrains, edit.Edges, edit.Links);
            foreach (var paint in edit.Paints)
            {
                var (area, number) = (paint.Area ?? default, (byte)_terrains.FindIndex(t => t.Name == paint.Terrain));
                for (var row = 0; row < area.Height; row++)
                {
                    _cells.AsSpan(IndexOf(area.X, area.Y + row, area.Z), area.Width).Fill(number);
                }
            }
            foreach (var name in edit.RemoveLinks) _links.Remove(name);
            foreach (var change in edit.SwitchLinks) _links[change.Name].Enabled = change.Enabled;
        }

        private void Define(List<TerrainType> terrains, List<Edge> edges, List<Link> links)
        {
            foreach (var terrain in terrains)
            {
                var number = _terrains.FindIndex(known => known.Name == terrain.Name);
                if (number < 0) _terrains.Add(terrain);
                else _terrains[number] = terrain;
            }
            foreach (var edge in edges)
            {
                var ends = Sorted(edge.From ?? default, edge.To ?? default);
                if (edge.Kind == EdgeKind.Open) _edges.Remove(ends);
                else if (edge.Kind == EdgeKind.OneWay) _edges[ends] = edge;
                else _edges[ends] = new Edge { From = ends.Item1, To = ends.Item2, Kind = EdgeKind.Wall };
            }
            foreach (var link in links) _links[link.Name] = link;
        }

        private double? StepLength(Cell from, Cell to, IReadOnlyList<MoverTerrain>? terrains)
        {
            if (!Layout.AreNeighbors(from, to)) return null;
            var (start, end) = (Layout.ToLattice(from), Layout.ToLattice(to));
            if (start.U == end.U || start.V == end.V || Layout.IsHex) return CanCross(from, to) ? 1 : null;

            var rule = Geometry.Diagonal;
            bool IsWayRound(Cell via) => (rule == DiagonalRule.Always || CostOf(via, terrains) != null)
                && CanCross(from, via) && CanCross(via, to);
            var (left, right) = (Layout.FromLattice(end.U, start.V, to.Z), Layout.FromLattice(start.U, end.V, to.Z));
            var ways = (IsWayRound(left) ? 1 : 0) + (IsWayRound(right) ? 1 : 0);
            var needed = rule is DiagonalRule.OneWall or DiagonalRule.Always ? 1 : 2;
            return rule != DiagonalRule.Never && ways >= needed ? Geometry.DiagonalCost ?? Math.Sqrt(2) : null;
        }

        private double? CostOf(Cell cell, IReadOnlyList<MoverTerrain>? terrains)
        {
            if (TerrainAt(cell) is not { } terrain) return null;
            MoverTerrain? seen = null;
            foreach (var own in terrains ?? Array.Empty<MoverTerrain>())
            {
                if (own.Name == terrain.Name || (seen == null && own.Name == terrain.VariantOf)) seen = own;
            }
            if (seen != null) return seen.BlocksMovement ? null : seen.Cost ?? 1;
            return terrain.BlocksMovement ? null : terrain.Cost ?? 1;
        }

        private bool CanCross(Cell from, Cell to) =>
            !_edges.TryGetValue(Sorted(from, to), out var edge) || (edge.Kind == EdgeKind.OneWay && edge.From == from);

        private CellRect BoundsOf(int z) => Levels[z].Bounds ?? default;

        private int IndexOf(int x, int y, int z)
        {
            var bounds = BoundsOf(z);
            return _firsts[z] + ((y - bounds.Y) * bounds.Width) + (x - bounds.X);
        }

        private static (Cell, Cell) Sorted(Cell a, Cell b) => a.X < b.X || (a.X == b.X && a.Y < b.Y) ? (a, b) : (b, a);
    }
}
