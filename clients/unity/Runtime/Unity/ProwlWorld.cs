#nullable enable
using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using UnityEngine;

namespace ProwlNpc
{
    /// <summary>
    /// Makes or joins a world, and moves the <see cref="ProwlEntity"/> objects under it. It connects in Start, and
    /// raises every event on the main thread.
    /// </summary>
    [AddComponentMenu("Prowl/Prowl World")]
    [RequireComponent(typeof(ProwlMap))]
    [DefaultExecutionOrder(-100)]
    public sealed class ProwlWorld : MonoBehaviour
    {
        [Tooltip("The URL of the server's gateway.")]
        public string Gateway = ProwlClient.LocalGateway;

        [Tooltip("The world to join. With none, it makes a world from the map, and deletes that when it is destroyed.")]
        public string WorldId = "";

        [Tooltip("Follow the world without sending anything, as an observer's key must.")]
        public bool WatchOnly;

        [Tooltip("A copy of this shows each entity that has no object of its own.")]
        public ProwlEntity? Prefab;

        [Tooltip("Only this level's tilemaps and entities are shown. With -1, all are. It follows your player.")]
        public int ShownLevel;

        private readonly TaskCompletionSource<bool> _ready = new();
        private readonly Dictionary<ulong, ProwlEntity> _views = new();
        private readonly Dictionary<TextAsset, Task<LoadBrainResponse>> _brains = new();
        private ProwlClient? _client;
        private Follower? _follower;
        private Task? _creation;
        private int? _levelOnShow;

        /// <summary>Raised after each tick.</summary>
        public event Action<Changes>? Ticked;

        /// <summary>Raised for each event, such as an act that succeeds.</summary>
        public event Action<WorldEvent>? Happened;

        /// <summary>Raised if it gives up, as on a wrong key. The error is logged too.</summary>
        public event Action<Exception>? Failed;

        /// <summary>Set a key, a token or certificates here before Start. They are never saved in a scene.</summary>
        public ClientOptions Options { get; } = new();

        /// <summary>Set an area here before Start.</summary>
        public FollowOptions Following { get; } = new();

        /// <summary>The settings of the world that it makes, such as its clock. Set them before Start.</summary>
        public CreateWorldRequest Settings { get; } = new();

        /// <summary>
        /// Completes once the replica has its first frame, or fails with the reason why it never will.
        /// </summary>
        public Task Ready => _ready.Task;

        /// <summary>The stairs and doors of the world that it makes. Add them before Start.</summary>
        public List<Link> Links { get; } = new();

        /// <summary>The map on the same object.</summary>
        public ProwlMap Map { get; private set; } = null!;

        /// <summary>For any call, such as for a path.</summary>
        public ProwlClient Client => _client ?? throw NotReady();

        /// <summary>The replica, and the state of the connection.</summary>
        public Follower Follower => _follower ?? throw NotReady();

        /// <summary>Sends inputs and steps.</summary>
        public Driver Driver => Follower as Driver ?? throw new InvalidOperationException($"{name}: WatchOnly is set");

        /// <summary>The object that shows an entity, if any.</summary>
        public ProwlEntity? Find(ulong id) => _views.TryGetValue(id, out var view) ? view : null;

        internal async Task<string> LoadAsync(TextAsset brain)
        {
            if (_brains.TryGetValue(brain, out var loading) && !loading.IsFaulted) return (await loading).Name;
            var file = new SourceFile { Name = $"{brain.name}.yaml", Text = brain.text };
            var request = new LoadBrainRequest { WorldId = WorldId, Brain = file };
            var loaded = await (_brains[brain] = Client.Worlds.LoadBrainAsync(request));
            loaded.Warnings.ForEach(warning => Debug.LogWarning(warning, brain));
            return loaded.Name;
        }

        internal void Register(ProwlEntity view)
        {
            if (_views.TryGetValue(view.Id, out var other) && other.IsCopy) Destroy(other.gameObject);
            _views[view.Id] = view;
            if (_follower != null && _follower.Replica.Entities.TryGetValue(view.Id, out var entity)) view.Show(entity);
        }

        internal void Unregister(ProwlEntity view)
        {
            if (ReferenceEquals(Find(view.Id), view)) _views.Remove(view.Id);
        }

        private void Awake() => Map = GetComponent<ProwlMap>();

        private async void Start()
        {
            try
            {
                if (Options.FetchKey is { } fetch)
                {
                    var main = TaskScheduler.FromCurrentSynchronizationContext();
                    Options.FetchKey = () => Task.Factory.StartNew(
                        fetch, CancellationToken.None, TaskCreationOptions.None, main).Unwrap();
                }
                _client = new ProwlClient(Gateway, Options);
                if (WorldId.Length == 0)
                {
                    (Settings.WorldId, Settings.Grid) = (WorldId = $"unity-{Guid.NewGuid():N}", Map.ToGrid());
                    Settings.Grid.Links.AddRange(Links);
                    await (_creation = _client.Worlds.CreateWorldAsync(Settings));
                    if (this == null) return;
                }
                _follower = WatchOnly ? _client.Follow(WorldId, Following) : _client.Drive(WorldId, Following);
                _follower.Ticked += OnTicked;
            }
            catch (Exception error)
            {
                Fail(error);
            }
        }

        private void Update()
        {
            if (_levelOnShow != ShownLevel) Map.Show(ShownLevel);
            _levelOnShow = ShownLevel;
            if (_follower == null) return;
            try
            {
                _follower.Poll();
            }
            catch (ProwlException error) when (!_follower.IsConnected)
            {
                Fail(error);
                return;
            }
            foreach (var view in _views.Values) view.Draw();
            if (_follower.Replica.Epoch.Length != 0) _ready.TrySetResult(true);
        }

        private void OnDestroy()
        {
            _ready.TrySetCanceled();
            _follower?.Dispose();
            var (client, creation, request) = (_client, _creation, new DeleteWorldRequest { WorldId = WorldId });
            var closing = Task.Run(async () =>
            {
                using var owned = client;
                if (client == null || creation == null) return;
                await creation;
                await client.Worlds.DeleteWorldAsync(request);
            });
            Task.WhenAny(closing).Wait(TimeSpan.FromSeconds(1)); // The program may be about to end.
        }

        private void OnTicked(Changes changes)
        {
            foreach (var entity in changes.Added)
            {
                if (!_views.ContainsKey(entity.Id) && Prefab != null)
                {
                    _views[entity.Id] = Prefab.CopyFor(entity.Id, this);
                }
            }
            foreach (var entity in changes.Removed) Find(entity.Id)?.Hide();
            foreach (var entity in changes.Added) Find(entity.Id)?.Show(entity);
            foreach (var each in changes.Events)
            {
                Find(each.Id)?.Raise(each);
                Happened?.Invoke(each);
            }
            foreach (var entity in changes.Removed)
            {
                if (Find(entity.Id) is { IsCopy: true, Entity: null } copy && _views.Remove(entity.Id))
                {
                    Destroy(copy.gameObject);
                }
            }
            Ticked?.Invoke(changes);
        }

        private void Fail(Exception error)
        {
            if (this == null) return;
            enabled = false;
            Debug.LogException(error, this);
            _ready.TrySetException(error);
            Failed?.Invoke(error);
        }

        private InvalidOperationException NotReady() =>
            new($"{name}: ProwlWorld has not connected yet; await its Ready");
    }
}
