using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;

namespace ProwlNpc.Tests
{
    internal static class GridTests
    {
        private static readonly CellRect Bounds = new(-3, -2, 6, 7);
        private static readonly Cell[] AllCells = Enumerable.Range(0, 42)
            .Select(i => new Cell((i % 6) - 3, (i / 6) - 2)).ToArray();
        private static readonly TerrainType Floor = new() { Name = "floor" };
        private static readonly TerrainType[] Terrains =
            { Floor, Floor, Floor, new() { Name = "mud", Cost = 3 }, new() { Name = "water", BlocksMovement = true } };
        private static readonly Mover?[] Movers =
        {
            null,
            new() { Terrains = { new MoverTerrain { Name = "water", Cost = 2 } }, Tags = { "key" } },
            new() { Faction = "guards" },
        };

        public static async Task OnlyALinkLeadsToAnotherLevel(Server server)
        {
            var levels = new[]
            {
                new Level { Name = "hall", Bounds = Bounds },
                new Level { Name = "cellar", Bounds = new CellRect(0, 0, 3, 2) },
            };
            var (top, foot, mud) = (new Cell(0, 1), new Cell(0, 0, 1), new Cell(1, 1, 1));
            var data = GridData.From(levels, cell => cell == mud ? Terrains[3] : Floor);
            data.Links.Add(new Link { Name = "stairs", From = top, To = foot, Cost = 2 });
            var world = await server.CaveAsync(request => (request.Spawns, request.Grid) = (new(), data));
            var grid = (await server.Admin.StepperAsync(world)).Replica.Grid!;
            Check.That(grid.StepCost(top, foot) == 2, "the stairs cost 2");
            Check.That(grid.StepCost(new Cell(1, 0), foot) == null, "no step leads through the floor");
            Check.That(grid.StepCost(new Cell(1, 0, 1), mud) == 3, "the cellar has its own mud");
            var path = await server.Admin.FindPathAsync(world, top, new Cell(1, 0, 1));
            Check.That(string.Join(" ", path.Route) == "0,1 0,0,1 1,0,1", string.Join(" ", path.Route));
        }

        public static async Task AMoversEntryCoversAVariantUnlessThatHasItsOwn(Server server)
        {
            var (start, goal) = (new Cell(0, 1), new Cell(1, 1));
            var variant = new TerrainType { Name = "floor4", Cost = 4, VariantOf = "floor" };
            var levels = new[] { new Level { Name = "hall", Bounds = Bounds } };
            var data = GridData.From(levels, cell => cell == goal ? variant : Floor);
            var world = await server.CaveAsync(request => (request.Spawns, request.Grid) = (new(), data));
            var grid = (await server.Admin.StepperAsync(world)).Replica.Grid!;
            var mover = new Mover { Terrains = { new MoverTerrain { Name = "floor", Cost = 7 } } };
            Check.That(grid.StepCost(start, goal, mover) == 7, "the entry of its other name holds");
            mover.Terrains.Insert(0, new MoverTerrain { Name = "floor4", Cost = 2 });
            Check.That(grid.StepCost(start, goal, mover) == 2, "its own entry wins");
        }

        public static async Task StepsCostWhatTheServersPathsCostOnEveryGeometry(Server server)
        {
            var chance = new Random(1);
            var geometries =
                from topology in new[] { Topology.Square, Topology.Isometric, Topology.Staggered, Topology.Hex }
                from stagger in topology >= Topology.Staggered ? Enumerable.Range(1, 4) : Enumerable.Range(0, 1)
                from rule in topology == Topology.Hex ? Enumerable.Range(0, 1) : Enumerable.Range(1, 4)
                select new Geometry { Topology = topology, Stagger = (Stagger)stagger, Diagonal = (DiagonalRule)rule };
            foreach (var geometry in geometries)
            {
                var world = await server.CaveAsync(
                    request => (request.Spawns, request.Grid) = (new(), RandomGrid(geometry, chance)));
                var grid = (await server.Admin.StepperAsync(world)).Replica.Grid!;
                var mover = Movers[chance.Next(Movers.Length)];
                var open = AllCells.Where(cell => !grid.TerrainAt(cell)!.BlocksMovement);
                foreach (var start in open.Where((_, i) => i % 8 == 0))
                {
                    var costs = CostsFrom(start, grid, mover);
                    var queries = AllCells.Select(
                        goal => new PathQuery { Start = start, Goals = { goal }, Mover = mover });
                    var results = await server.Admin.FindPathsAsync(world, queries);
                    foreach (var (goal, path) in AllCells.Zip(results, (goal, result) => (goal, result.Path!)))
                    {
                        var agree = costs.TryGetValue(goal, out var cost)
                            ? path.IsFound && Math.Abs(cost - path.Cost) < 0.01
                            : !path.IsFound;
                        Check.That(
                            agree,
                            $"{start} to {goal} costs {path.Cost}, not {cost}: "
                            + $"{geometry.Topology} {geometry.Stagger} {geometry.Diagonal}");
                    }
                }
            }
        }

        public static void ATilemapsCellsLieWhereItsTilesDoAndTheSameWayUp()
        {
            foreach (var shape in (TileShape[])Enum.GetValues(typeof(TileShape)))
            {
                var layout = new CellLayout(shape.ToGeometry());
                var origin = TileCenter(shape, (0, 0));
                var column = (TileCenter(shape, shape.ToTile(new Cell(2, 0))) - origin) * 0.5;
                var row = (TileCenter(shape, shape.ToTile(new Cell(0, 2))) - origin) * 0.5;
                Check.That(column.X > 0 && row.Y < 0, $"columns go right and rows down on {shape}");
                foreach (var (x, y) in AllCells.Select(cell => (cell.X, cell.Y)))
                {
                    var cell = shape.ToCell(x, y);
                    var at = layout.CenterOf(cell) - layout.CenterOf(default);
                    Check.Equal(shape.ToTile(cell), (x, y));
                    Check.Near(origin + (column * at.X) + (row * at.Y), TileCenter(shape, (x, y)));
                    Check.That(
                        shape.ToCells(
                            (-3, -2), (2, 4)) is var cells && cells.Contains(cell) && cells.Width * cells.Height == 42,
                        "the bounds fit");
                }
            }
        }

        public static async Task AGridThatCannotBeSentIsRefused()
        {
            await Check.ThrowsAsync<ArgumentException>(
                () => GridData.From(new CellRect(0, 0, 65_536, 65_536), _ => Floor), "16,777,216");
            await Check.ThrowsAsync<ArgumentException>(
                () => GridData.From(new CellRect(0, 0, 257, 1), cell => new() { Name = $"{cell}" }), "256");
            await Check.ThrowsAsync<ArgumentException>(
                () => GridData.From(Bounds, cell => new() { Name = "mud", Cost = cell.X + 4 }), "differs");
        }

        /// <summary>Where Unity's manual says that a tile is, with y up.</summary>
        private static Point TileCenter(TileShape shape, (int X, int Y) tile) => shape switch
        {
            TileShape.Isometric => new Point((tile.X - tile.Y) * 0.5, (tile.X + tile.Y) * 0.25),
            TileShape.HexPointTop => new Point(tile.X + ((tile.Y & 1) * 0.5), tile.Y * 0.75),
            TileShape.HexFlatTop => new Point(tile.Y * 0.75, tile.X + ((tile.Y & 1) * 0.5)),
            _ => new Point(tile.X, tile.Y),
        };

        private static GridData RandomGrid(Geometry geometry, Random chance)
        {
            var grid = GridData.From(Bounds, _ => Terrains[chance.Next(Terrains.Length)], geometry);
            var layout = new CellLayout(geometry);
            Cell Any() => AllCells[chance.Next(AllCells.Length)];
            bool SharesEdge(Cell a, Cell b) => layout.AreNeighbors(a, b) && geometry.Topology switch
            {
                Topology.Hex => true,
                Topology.Staggered => (layout.CenterOf(a) - layout.CenterOf(b)) is { X: not 0, Y: not 0 },
                _ => a.X == b.X || a.Y == b.Y,
            };
            while (grid.Edges.Count < 10)
            {
                var (from, to) = (Any(), Any());
                if (SharesEdge(from, to))
                {
                    grid.Edges.Add(
                        new Edge
                        {
                            From = from,
                            To = to,
                            Kind = chance.Next(2) == 0 ? EdgeKind.Wall : EdgeKind.OneWay,
                        });
                }
            }
            while (grid.Links.Count < 5)
            {
                var link = new Link
                {
                    Name = $"{grid.Links.Count}",
                    From = Any(),
                    To = Any(),
                    Cost = 2,
                    OneWay = chance.Next(2) == 0,
                    Enabled = chance.Next(3) > 0,
                };
                if (grid.Links.Count == 0) link.Tags.Add("key");
                if (grid.Links.Count == 1) link.Factions.Add("guards");
                if (link.From != link.To) grid.Links.Add(link);
            }
            return grid;
        }

        private static Dictionary<Cell, double> CostsFrom(Cell start, WorldGrid grid, Mover? mover)
        {
            var costs = new Dictionary<Cell, double> { [start] = 0 };
            for (var open = new Queue<Cell>(costs.Keys); open.TryDequeue(out var from);)
            {
                foreach (var to in AllCells)
                {
                    if (costs[from] + grid.StepCost(from, to, mover) is not { } cost) continue;
                    if (costs.TryGetValue(to, out var known) && known <= cost) continue;
                    costs[to] = cost;
                    open.Enqueue(to);
                }
            }
            return costs;
        }
    }
}
