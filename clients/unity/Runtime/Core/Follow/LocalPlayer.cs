#nullable enable
using System;
using System.Collections.Generic;

namespace ProwlNpc
{
    /// <summary>
    /// A player that this program moves. Each move is drawn at once, and taken back if the server refuses it.
    /// Use it from the thread that polls its <see cref="Driver"/>.
    /// </summary>
    public sealed class LocalPlayer
    {
        /// <summary>
        /// A move that comes this soon after the last has ended follows on from it, so walking is even.
        /// </summary>
        private const double CarrySeconds = 0.05;

        /// <summary>In a paused world nothing is confirmed, so the player stops after this many moves.</summary>
        private const int MaxUnconfirmed = 8;

        private readonly Driver _driver;
        private readonly Predictor _predictor;
        private readonly Queue<Cell> _route = new();
        private double _speed;
        private double _busyUntil = double.MinValue;

        internal LocalPlayer(Driver driver, ulong id)
        {
            (_driver, Id, _predictor) = (driver, id, new Predictor(driver.Replica, id));
            Observe();
        }

        /// <summary>Raised when a move is refused, or lost with the connection.</summary>
        public event Action<ProwlException>? Corrected;

        /// <summary>Its id.</summary>
        public ulong Id { get; }

        /// <summary>
        /// In cells per second. With a token, the server refuses moves faster than its spawn's speed.
        /// </summary>
        public double Speed
        {
            get => _speed;
            set => _speed = value is > 0 and < double.PositiveInfinity
                ? value
                : throw new ArgumentOutOfRangeException(nameof(value), value, "a speed must be more than 0");
        }

        /// <summary>
        /// Its own view of some terrains, as in its spawn, and the tags and faction that open limited links to it.
        /// Those two follow the replica. A token is not told them, so set them here, or the player tries every link.
        /// Give this to your path queries too.
        /// </summary>
        public Mover Mover { get; } = new();

        /// <summary>The cell that it will hold if the server accepts its moves.</summary>
        public Cell Cell => _predictor.Cell;

        /// <summary>The centre of its body then.</summary>
        public Point Destination => _predictor.Destination;

        /// <summary>Where to draw it, as of the last <see cref="Follower.Poll"/>.</summary>
        public EntityPose Pose => _predictor.PoseAt(_driver.Now);

        /// <summary>Whether it is in the world, connected, and done with its last move.</summary>
        public bool IsReady => _driver.IsConnected && _predictor.IsPresent && _driver.Now >= _busyUntil
            && !_predictor.IsCorrecting && _predictor.Unconfirmed < MaxUnconfirmed;

        /// <summary>Whether it has steps of a <see cref="Walk"/> still to begin.</summary>
        public bool IsWalking => _route.Count > 0;

        /// <summary>
        /// Begins a step to a neighbouring cell or through a link, if it is ready and the grid allows that. You can
        /// call it for every picture in which a key is held.
        /// </summary>
        public bool TryStep(Cell to)
        {
            _route.Clear();
            return Step(to);
        }

        /// <summary>
        /// Walks along a path's cells, from its own <see cref="Cell"/> on. It stops if the way is blocked.
        /// </summary>
        public void Walk(IEnumerable<Cell> route)
        {
            _route.Clear();
            foreach (var cell in route)
            {
                if (cell == Cell) _route.Clear();
                else _route.Enqueue(cell);
            }
        }

        /// <summary>
        /// In a continuous world, begins a straight move if it is ready. Only the server checks for walls.
        /// </summary>
        public bool TryMove(Point to, double seconds)
        {
            if (seconds is not (>= 0 and <= 3600))
            {
                throw new ArgumentOutOfRangeException(nameof(seconds), seconds, "must be from 0 to 3600");
            }
            if (!double.IsFinite(to.Length)) throw new ArgumentOutOfRangeException(nameof(to), to, "must be finite");
            _route.Clear();
            if (!IsReady) return false;
            Begin(new MovePlayer { Position = to }, seconds, seconds);
            return true;
        }

        internal void Observe()
        {
            _predictor.Observe(_driver.Now);
            if (_driver.Replica.Entities.TryGetValue(Id, out var entity) && entity.Data.Faction.Length > 0)
            {
                (Mover.Tags, Mover.Faction) = (entity.Data.Tags, entity.Data.Faction);
            }
        }

        internal void WalkOn()
        {
            if (_route.Count > 0 && IsReady && !Step(_route.Dequeue())) _route.Clear();
        }

        private bool Step(Cell to)
        {
            if (!IsReady) return false;
            var grid = _driver.Replica.Grid
                ?? throw new InvalidOperationException("a step needs the grid; do not set OmitGrid");
            if (grid.StepCost(Cell, to, Mover.Terrains, MayTake) is not { } cost) return false;
            var timeScale = _driver.Clock.TicksPerSecond / Math.Max(_driver.World?.TickRate ?? 1, 1);
            var seconds = cost / Speed / timeScale;
            Begin(new MovePlayer { Cell = to }, seconds, grid.Layout.AreNeighbors(Cell, to) ? seconds : 0);
            return true;
        }

        private bool MayTake(Link link) =>
            (Mover.Tags.Count == 0 && Mover.Faction.Length == 0) || link.IsOpenTo(Mover.Tags, Mover.Faction);

        private void Begin(MovePlayer move, double seconds, double shownSeconds)
        {
            var start = _driver.Now - _busyUntil < CarrySeconds ? _busyUntil : _driver.Now;
            _busyUntil = start + seconds;
            (move.Id, move.Ticks) = (Id, (uint)Math.Ceiling((shownSeconds * _driver.Clock.TicksPerSecond) - 0.05));
            _predictor.Begin(move, shownSeconds, start);
            _driver.Outbox.Add(new Letter(new InputBatch { Inputs = { move } })
            {
                IsPerishable = true,
                OnDone = (outcome, error) => _driver.Inbox.Post(() => Resolve(outcome, error)),
            });
        }

        private void Resolve(Outcome? outcome, Exception? error)
        {
            _predictor.Resolve(outcome, _driver.Now);
            if (outcome is { Rejections: { Count: > 0 } }) error = ProwlException.From(outcome.Rejections[0].Error);
            if (error is not ProwlException refusal) return;
            _route.Clear();
            Corrected?.Invoke(refusal);
        }
    }
}
