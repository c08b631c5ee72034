#nullable enable
using System;
using System.Threading.Tasks;
using UnityEngine;

namespace ProwlNpc
{
    /// <summary>An NPC or a player, under a <see cref="ProwlWorld"/>, which moves its transform.</summary>
    [AddComponentMenu("Prowl/Prowl Entity")]
    public sealed class ProwlEntity : MonoBehaviour
    {
        [Tooltip("The entity to show. With 0, it spawns one where it stands, and removes that when it is destroyed.")]
        public ulong Id;

        [Tooltip("A .yaml file, for the NPC that it spawns. With none, it spawns a player that you control.")]
        public TextAsset? Brain;

        [Tooltip("With an id: whether it is a player that you control.")]
        public bool Controlled;

        [Tooltip("In cells per second. With 0, an NPC has its brain's speed, and a player 5.")]
        public double Speed;

        [Tooltip("The level that it spawns on, and later the one that it is drawn on.")]
        public int Level;

        private ProwlWorld? _world;
        private bool _isShown;
        private bool _hasSpawned;

        /// <summary>Raised for each of its events, such as an act that succeeds.</summary>
        public event Action<WorldEvent>? Happened;

        /// <summary>
        /// The other settings of the entity that it spawns, such as its faction. Set them before Start.
        /// </summary>
        public Spawn Settings { get; } = new();

        /// <summary>The entity, while the replica has it.</summary>
        public Entity? Entity { get; private set; }

        /// <summary>Moves it, if you control it, once the replica has it.</summary>
        public LocalPlayer? Player { get; private set; }

        /// <summary>The way that it faces in the scene, with length 1.</summary>
        public Vector3 Facing { get; private set; }

        /// <summary>Whether it is drawn part of the way through a move.</summary>
        public bool IsMoving { get; private set; }

        internal bool IsCopy { get; private set; }

        internal ProwlEntity CopyFor(ulong id, ProwlWorld world)
        {
            var copy = Instantiate(this, world.transform);
            (copy.Id, copy.IsCopy, copy.Controlled, copy._world) = (id, true, false, world);
            return copy;
        }

        internal void Show(Entity entity)
        {
            Entity = entity;
            if (Controlled && _world != null)
            {
                Player = _world.Driver.Control(Id, Speed > 0 ? Speed : Settings.Speed ?? 5);
                if (Settings.Mover != null) Player.Mover.Terrains = Settings.Mover.Terrains;
            }
            Draw();
            gameObject.SetActive(_isShown);
        }

        internal void Hide()
        {
            Entity = null;
            gameObject.SetActive(false);
        }

        internal void Raise(WorldEvent each) => Happened?.Invoke(each);

        internal void Draw()
        {
            if (Entity == null || _world == null) return;
            var pose = _world.Follower.PoseOf(Entity);
            transform.position = _world.Map.ToScene(pose.Position);
            (Facing, IsMoving) = (_world.Map.ToSceneVector(pose.Facing).normalized, pose.IsMoving);
            if (Controlled && Level != pose.Position.Z && _world.ShownLevel == Level)
            {
                _world.ShownLevel = pose.Position.Z;
            }
            Level = pose.Position.Z;
            var isShown = _world.ShownLevel < 0 || Level == _world.ShownLevel;
            if (isShown != _isShown) gameObject.SetActive(_isShown = isShown);
        }

        private async void Start()
        {
            if (IsCopy) return;
            _world = GetComponentInParent<ProwlWorld>();
            if (_world == null)
            {
                throw new InvalidOperationException($"{name}: a ProwlEntity must be under a ProwlWorld");
            }
            if (Id != 0)
            {
                _world.Register(this);
                return;
            }
            try
            {
                await SpawnAsync(_world);
            }
            catch (Exception error) when (error is OperationCanceledException || _world.Ready.IsFaulted)
            {
                // The world was destroyed, or has logged why it failed.
            }
        }

        private async Task SpawnAsync(ProwlWorld world)
        {
            await world.Ready;
            if (Brain != null) Settings.Brain = await world.LoadAsync(Brain);
            if (this == null) return;
            Settings.Id = Id = (BitConverter.ToUInt64(Guid.NewGuid().ToByteArray(), 8) >> 16) | 1;
            Controlled = Settings.Brain.Length == 0;
            Settings.Kind = Controlled ? EntityKind.Player : EntityKind.Npc;
            Settings.Cell = world.Map.CellAt(transform.position, Level);
            if (Speed > 0) Settings.Speed = Speed;
            world.Register(this);
            _hasSpawned = true;
            var outcome = await world.Driver.SendAsync(Settings);
            outcome.Warnings.ForEach(warning => Debug.LogWarning(warning, this));
            outcome.ThrowIfRejected();
        }

        private void OnDestroy()
        {
            if (_world == null) return;
            _world.Unregister(this);
            if (_hasSpawned) _ = _world.Driver.SendAsync(new Remove { Id = Id });
        }
    }
}
