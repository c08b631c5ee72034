#nullable enable
using UnityEngine;
using UnityEngine.Tilemaps;

namespace ProwlNpc.Samples
{
    /// <summary>
    /// Start <c>prowl serve</c>, add this to an empty object, and press Play. A monster hunts the player, who walks
    /// to where you click. It builds in code what you would build in the editor.
    /// </summary>
    public sealed class Hunt : MonoBehaviour
    {
        private const string Brain = "{name: monster, speed: 3, behavior: [chase, act: {name: bite, takes: 500ms}]}";

        private static readonly string[] Cave =
        {
            "..............",
            ".####..#####..",
            ".#.........#..",
            ".#..####......",
            "....#......#..",
            ".####..#####..",
            "..............",
        };

        private ProwlWorld _world = null!;
        private ProwlEntity _player = null!;
        private int _bites;

        private void Awake()
        {
            var square = Sprite.Create(Texture2D.whiteTexture, new Rect(0, 0, 4, 4), new Vector2(0.5f, 0.5f), 4);
            var floor = ScriptableObject.CreateInstance<Tile>();
            (floor.sprite, floor.color) = (square, Color.gray);
            gameObject.AddComponent<Grid>();
            var ground = Child("Ground").AddComponent<Tilemap>();
            ground.gameObject.AddComponent<TilemapRenderer>();
            for (var y = 0; y < Cave.Length; y++)
            {
                for (var x = 0; x < Cave[y].Length; x++)
                {
                    if (Cave[y][x] == '.') ground.SetTile(new Vector3Int(x - 7, 3 - y, 0), floor);
                }
            }

            _world = gameObject.AddComponent<ProwlWorld>();
            _player = Figure("Player", square, Color.cyan, ground.GetCellCenterWorld(new Vector3Int(6, -3, 0)));
            var monster = Figure("Monster", square, Color.red, ground.GetCellCenterWorld(new Vector3Int(-7, 3, 0)));
            monster.Brain = new TextAsset(Brain) { name = "monster" };
            monster.Happened += each => _bites += each.Kind == EventKind.ActSucceeded ? 1 : 0;
        }

        private void OnGUI()
        {
            GUILayout.Label($"Click to walk. Bites: {_bites}");
            if (Event.current.type != EventType.MouseDown) return;
            var (mouse, view) = (Event.current.mousePosition, Camera.main);
            var pixel = new Vector3(mouse.x, Screen.height - mouse.y, transform.position.z - view.transform.position.z);
            WalkTo(_world.Map.CellAt(view.ScreenToWorldPoint(pixel)));
        }

        private async void WalkTo(Cell goal)
        {
            if (_player.Player is not { } player || _world.Follower.Replica.Grid?.TerrainAt(goal) == null) return;
            player.Walk((await _world.Client.FindPathAsync(_world.WorldId, player.Cell, goal)).Route);
        }

        private ProwlEntity Figure(string title, Sprite sprite, Color color, Vector3 position)
        {
            var figure = Child(title);
            (figure.transform.position, figure.transform.localScale) = (position, Vector3.one * 0.7f);
            var image = figure.AddComponent<SpriteRenderer>();
            (image.sprite, image.color, image.sortingOrder) = (sprite, color, 1);
            return figure.AddComponent<ProwlEntity>();
        }

        private GameObject Child(string title)
        {
            var child = new GameObject(title);
            child.transform.SetParent(transform, false);
            return child;
        }
    }
}
