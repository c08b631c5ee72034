// What the generated messages have besides their fields.
#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;

namespace ProwlNpc
{
    public readonly partial struct Cell
    {
        /// <summary>As in <c>3,4</c>, or <c>3,4,1</c> on level 1.</summary>
        public override string ToString() => FormattableString.Invariant($"{X},{Y}{LevelSuffix(Z)}");

        internal static string LevelSuffix(int z) => z == 0 ? "" : FormattableString.Invariant($",{z}");
    }

    public readonly partial struct Point
    {
        /// <summary>Its distance from the origin.</summary>
        public double Length => Math.Sqrt((X * X) + (Y * Y));

        /// <summary>Adds two as vectors. Each operator keeps the level of its first.</summary>
        public static Point operator +(Point a, Point b) => new(a.X + b.X, a.Y + b.Y, a.Z);

        /// <summary>The vector from the second to the first.</summary>
        public static Point operator -(Point a, Point b) => new(a.X - b.X, a.Y - b.Y, a.Z);

        /// <summary>Scales one as a vector.</summary>
        public static Point operator *(Point a, double factor) => new(a.X * factor, a.Y * factor, a.Z);

        /// <summary>As in <c>3.5,4.5</c>.</summary>
        public override string ToString() => FormattableString.Invariant($"{X:0.###},{Y:0.###}{Cell.LevelSuffix(Z)}");
    }

    public readonly partial struct CellRect
    {
        /// <summary>Whether a cell is one of these.</summary>
        public bool Contains(Cell cell) =>
            cell.Z == Z && cell.X >= X && cell.Y >= Y && (long)cell.X - X < Width && (long)cell.Y - Y < Height;

        /// <summary>As in <c>5x3 at 0,0</c>.</summary>
        public override string ToString() => FormattableString.Invariant($"{Width}x{Height} at {new Cell(X, Y, Z)}");
    }

    public sealed partial class Cells : IReadOnlyList<Cell>
    {
        /// <inheritdoc/>
        public int Count => X.Count;

        /// <inheritdoc/>
        public Cell this[int index] => new(X[index], Y[index], Z.Count == 0 ? 0 : Z[index]);

        /// <inheritdoc/>
        public IEnumerator<Cell> GetEnumerator() => Enumerable.Range(0, Count).Select(i => this[i]).GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    public sealed partial class Link
    {
        internal bool IsOpenTo(List<string>? tags, string? faction) =>
            Tags.Count + Factions.Count == 0 || tags?.Exists(Tags.Contains) == true || Factions.Contains(faction ?? "");
    }

    public sealed partial class Goal
    {
        /// <summary>The goal of reaching a cell.</summary>
        public static implicit operator Goal(Cell cell) => new() { Cell = cell };

        /// <summary>The goal of reaching any cell of a rectangle.</summary>
        public static implicit operator Goal(CellRect rect) => new() { Rect = rect };

        /// <summary>The goal of reaching a named place of the map.</summary>
        public static implicit operator Goal(string place) => new() { Place = place };
    }

    public sealed partial class FoundPath
    {
        /// <summary>Whether it reaches a goal.</summary>
        public bool IsFound => Status == PathStatus.Found;

        /// <summary>Its cells, start first. There are none unless it is found or partial.</summary>
        public IReadOnlyList<Cell> Route => (IReadOnlyList<Cell>?)Cells ?? Array.Empty<Cell>();

        /// <summary>
        /// The revision of the grid that it holds for, if a method of <see cref="ProwlClient"/> gave it.
        /// </summary>
        public ulong Revision { get; internal set; }
    }

    public sealed partial class Outcome
    {
        /// <summary>Throws the error of the first input that was refused, if there is one.</summary>
        public void ThrowIfRejected()
        {
            if (Rejections.Count > 0) throw ProwlException.From(Rejections[0].Error);
        }
    }

    public sealed partial class GridData
    {
        /// <summary>Makes a grid from a game's own map. Terrains of the same name count as one.</summary>
        /// <exception cref="ArgumentException">The map is empty, or past a limit, or two terrains clash.</exception>
        public static GridData From(CellRect bounds, Func<Cell, TerrainType> terrainAt, Geometry? geometry = null) =>
            From(new[] { new Level { Bounds = bounds } }, terrainAt, geometry);

        /// <summary>The same for several maps, from level 0 on. Each cell's <c>Z</c> is its level.</summary>
        /// <exception cref="ArgumentException">A map is empty, or past a limit, or two terrains clash.</exception>
        public static GridData From(
            IReadOnlyList<Level> levels, Func<Cell, TerrainType> terrainAt, Geometry? geometry = null)
        {
            var areas = levels.Select(level => level.Bounds ?? default).ToList();
            var count = areas.Sum(area => (long)area.Width * area.Height);
            if (count is < 1 or > 1 << 24 || areas.Exists(area => area.Width < 1 || area.Height < 1))
            {
                throw new ArgumentException(
                    $"the map is {string.Join(" and ", areas)}, but must have from 1 to 16,777,216 cells");
            }
            var grid = new GridData { Bounds = areas[0], Geometry = geometry, Cells = new byte[count] };
            if (levels.Count > 1) grid.Levels.AddRange(levels);
            var cells = areas.SelectMany((area, z) => Enumerable.Range(0, area.Width * area.Height)
                .Select(i => new Cell(area.X + (i % area.Width), area.Y + (i / area.Width), z)));
            var filled = 0;
            var numbers = new Dictionary<string, byte>();
            foreach (var cell in cells)
            {
                var terrain = terrainAt(cell);
                if (!numbers.TryGetValue(terrain.Name, out var number))
                {
                    if (numbers.Count == 256)
                    {
                        throw new ArgumentException($"'{terrain.Name}' at {cell} is terrain 257 of at most 256");
                    }
                    number = numbers[terrain.Name] = (byte)numbers.Count;
                    grid.Terrains.Add(terrain);
                }
                var known = grid.Terrains[number];
                if ((known.Cost ?? 1, known.BlocksMovement, known.BlocksSight, known.VariantOf)
                    != (terrain.Cost ?? 1, terrain.BlocksMovement, terrain.BlocksSight, terrain.VariantOf))
                {
                    throw new ArgumentException(
                        $"'{terrain.Name}' at {cell} differs from an earlier terrain of that name");
                }
                grid.Cells[filled++] = number;
            }
            return grid;
        }
    }
}
