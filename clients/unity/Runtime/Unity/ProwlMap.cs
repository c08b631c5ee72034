#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace ProwlNpc
{
    /// <summary>Reads a world's grid from the Tilemaps under this object, and converts positions.</summary>
    [AddComponentMenu("Prowl/Prowl Map")]
    public sealed class ProwlMap : MonoBehaviour
    {
        private static readonly TerrainType Floor = new() { Name = "floor" };
        private static readonly TerrainType Wall = new() { Name = "wall", BlocksMovement = true, BlocksSight = true };

        [Tooltip("The floor. A cell with no tile here is a wall. The default is the first Tilemap under this object.")]
        public Tilemap? Ground;

        [Tooltip("Any tile on these is a wall.")]
        public Tilemap[] Walls = Array.Empty<Tilemap>();

        [Tooltip("Level 1, level 2, and so on, in the same place as the ground, which is level 0.")]
        public MapLevel[] MoreLevels = Array.Empty<MapLevel>();

        [Tooltip("Tiles that are another terrain, on the ground or on a wall layer.")]
        public TileTerrain[] Terrains = Array.Empty<TileTerrain>();

        [Tooltip("When a diagonal step is legal. Unspecified is the same as Strict.")]
        public DiagonalRule Diagonal;

        private Point _firstCenter;
        private Vector3 _origin;
        private Vector3 _column;
        private Vector3 _row;
        private int _measuredFrame = -1;

        private Tilemap Tiles
        {
            get
            {
                if (Ground == null) Ground = GetComponentInChildren<Tilemap>();
                return Ground != null
                    ? Ground
                    : throw new InvalidOperationException($"{name}: ProwlMap has no Ground tilemap");
            }
        }

        private TileShape Shape => Tiles.cellLayout switch
        {
            GridLayout.CellLayout.Rectangle => TileShape.Rectangle,
            GridLayout.CellLayout.Hexagon when Tiles.cellSwizzle == GridLayout.CellSwizzle.YXZ => TileShape.HexFlatTop,
            GridLayout.CellLayout.Hexagon => TileShape.HexPointTop,
            _ => TileShape.Isometric,
        };

        /// <summary>The tiles at z = 0 of each level, as the grid of a new world.</summary>
        public GridData ToGrid()
        {
            var geometry = Shape.ToGeometry();
            geometry.Diagonal = Diagonal;
            var levels = Enumerable.Range(0, MoreLevels.Length + 1).Select(z => ToLevel(GroundOf(z))).ToList();
            return GridData.From(levels, TerrainAt, geometry);
        }

        /// <summary>The terrain that the tiles give a cell.</summary>
        public TerrainType TerrainAt(Cell cell)
        {
            var at = ToTile(cell);
            var wall = WallsOf(cell.Z).Select(layer => layer.GetTile(at)).LastOrDefault(each => each != null);
            var tile = wall != null ? wall : GroundOf(cell.Z).GetTile(at);
            if (tile == null) return Wall;
            return Array.Find(Terrains, rule => rule.Tile == tile)?.ToTerrain() ?? (wall != null ? Wall : Floor);
        }

        /// <summary>The cell of a level at a position in the scene.</summary>
        public Cell CellAt(Vector3 position, int level = 0)
        {
            var tile = Tiles.WorldToCell(position);
            var cell = Shape.ToCell(tile.x, tile.y);
            return new Cell(cell.X, cell.Y, level);
        }

        /// <summary>The tile of a cell.</summary>
        public Vector3Int ToTile(Cell cell)
        {
            var (x, y) = Shape.ToTile(cell);
            return new Vector3Int(x, y, 0);
        }

        /// <summary>Where a position of Prowl's is in the scene.</summary>
        public Vector3 ToScene(Point position)
        {
            Measure();
            return _origin + ToSceneVector(position - _firstCenter);
        }

        /// <summary>What a vector of Prowl's, such as a facing, is in the scene.</summary>
        public Vector3 ToSceneVector(Point vector)
        {
            Measure();
            return (_column * (float)vector.X) + (_row * (float)vector.Y);
        }

        internal void Show(int level)
        {
            for (var z = 0; MoreLevels.Length > 0 && z <= MoreLevels.Length; z++)
            {
                foreach (var layer in WallsOf(z).Append(GroundOf(z)))
                {
                    var drawer = layer.GetComponent<TilemapRenderer>();
                    if (drawer != null) drawer.enabled = level < 0 || z == level;
                }
            }
        }

        private Tilemap GroundOf(int z)
        {
            var ground = z == 0 ? Tiles : MoreLevels[z - 1].Ground;
            return ground != null ? ground : throw new InvalidOperationException($"{name}: level {z} has no Ground");
        }

        private IEnumerable<Tilemap> WallsOf(int z) =>
            (z == 0 ? Walls : MoreLevels[z - 1].Walls).Where(layer => layer != null);

        private Level ToLevel(Tilemap ground)
        {
            ground.CompressBounds();
            var bounds = ground.cellBounds;
            if (bounds.xMin == bounds.xMax)
            {
                throw new InvalidOperationException($"{ground.name}: the ground has no tiles");
            }
            var cells = Shape.ToCells((bounds.xMin, bounds.yMin), (bounds.xMax - 1, bounds.yMax - 1));
            return new Level { Name = ground.name, Bounds = cells };
        }

        /// <summary>Cells two lines apart have the same shift, so three cells give the axes of any layout.</summary>
        private void Measure()
        {
            if (_measuredFrame == Time.frameCount) return;
            _firstCenter = new CellLayout(Shape.ToGeometry()).CenterOf(default);
            _origin = Tiles.GetCellCenterWorld(ToTile(default));
            _column = (Tiles.GetCellCenterWorld(ToTile(new Cell(2, 0))) - _origin) * 0.5f;
            _row = (Tiles.GetCellCenterWorld(ToTile(new Cell(0, 2))) - _origin) * 0.5f;
            _measuredFrame = Time.frameCount;
        }
    }

    /// <summary>The tilemaps of one level, which has the name of its ground.</summary>
    [Serializable]
    public sealed class MapLevel
    {
        public Tilemap? Ground;

        public Tilemap[] Walls = Array.Empty<Tilemap>();
    }

    /// <summary>The terrain that a tile stands for.</summary>
    [Serializable]
    public sealed class TileTerrain
    {
        public TileBase? Tile;

        [Tooltip("By which brains, movers and edits refer to it. The default is the tile's name.")]
        public string Name = "";

        [Tooltip("Of entering the cell, from 0.01 to 255. 0 is the same as 1.")]
        public double Cost;

        public bool BlocksMovement;

        public bool BlocksSight;

        internal TerrainType ToTerrain() => new()
        {
            Name = Name.Length == 0 && Tile != null ? Tile.name : Name,
            Cost = Cost == 0 ? 1 : Cost,
            BlocksMovement = BlocksMovement,
            BlocksSight = BlocksSight,
        };
    }
}
