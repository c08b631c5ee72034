#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace ProwlNpc
{
    /// <summary>
    /// Shows a player's own moves at once, and corrects them if the server disagrees. It sends nothing: a
    /// <see cref="LocalPlayer"/> does that. Times are seconds on any steady clock.
    /// </summary>
    public sealed class Predictor
    {
        private const double CorrectionSeconds = 0.15;

        /// <summary>Offsets in frames are floats, so a position comes back rounded.</summary>
        private const double Tolerance = 1e-3;

        private readonly Replica _replica;
        private readonly ulong _id;
        private readonly Track _track = new();

        /// <summary>The moves that no frame has included yet, oldest first.</summary>
        private readonly List<Guess> _guesses = new();
        private Entity? _entity;
        private Point _confirmed;

        /// <summary>Predicts one entity of a replica.</summary>
        public Predictor(Replica replica, ulong id) => (_replica, _id) = (replica, id);

        /// <summary>Whether the replica has had the entity since the last <see cref="Observe"/>.</summary>
        public bool IsPresent => _entity != null;

        /// <summary>The cell that the player will hold if the server accepts its moves.</summary>
        public Cell Cell => LastLive()?.Cell ?? _entity?.Cell ?? default;

        /// <summary>The centre of its body then.</summary>
        public Point Destination => LastLive()?.Center ?? _confirmed;

        /// <summary>How many moves no frame has included yet.</summary>
        public int Unconfirmed => _guesses.Count;

        /// <summary>Whether moves that began from a wrong place are still on their way. Make no new ones yet.</summary>
        public bool IsCorrecting => _guesses.Exists(guess => guess.IsVoid);

        /// <summary>Where to draw the player.</summary>
        public EntityPose PoseAt(double now) => _track.PoseAt(now);

        /// <summary>Begins a move that takes so many seconds. Each needs one <see cref="Resolve"/>, in order.</summary>
        public void Begin(MovePlayer move, double seconds, double now)
        {
            var cell = move.Position is { } position ? CellLayout.CellUnder(position) : move.Cell ?? default;
            var layout = _replica.Layout;
            var exact = _entity?.Data.Position == null ? null : move.Position;
            var center = (exact ?? layout.CenterOf(cell)) + layout.BodyOffset(_entity?.Data.Size ?? 1);
            _guesses.Add(new Guess(cell, center));
            _track.Add(center, now, seconds, perSecond: 1);
        }

        /// <summary>
        /// Takes the outcome of the oldest move that has none. Null is for a move that was lost with its connection.
        /// </summary>
        public void Resolve(Outcome? outcome, double now)
        {
            var index = _guesses.FindIndex(each => each.Tick == null);
            if (index < 0) throw new InvalidOperationException("every move already has its outcome");
            var guess = _guesses[index];
            if (outcome is { Rejections: { Count: 0 } })
            {
                guess.Tick = outcome.Tick;
                Reconcile(now);
                return;
            }
            _guesses.RemoveAt(index);
            if (guess.IsVoid) return;
            Void(index);
            _track.Add(Destination, now, CorrectionSeconds, perSecond: 1, turns: false);
            Reconcile(now);
        }

        /// <summary>Compares the prediction with the replica. Call it after each frame.</summary>
        public void Observe(double now)
        {
            var before = _entity;
            _replica.Entities.TryGetValue(_id, out _entity);
            if (_replica.Changes.Frame.Keyframe == KeyframeReason.NewEpoch) Confirm(ulong.MaxValue);
            if (_entity != null && _entity != before)
            {
                Void(0);
                _track.Restart(_confirmed = _entity.Center(_replica.Layout), _entity.Angle);
            }
            Reconcile(now);
            // The game may have turned the player. One that is walking keeps to its own way.
            if (_entity != null && _replica.Changes.Updated.Contains(_entity) && _guesses.Count == 0
                && !PoseAt(now).IsMoving)
            {
                _track.Add(_confirmed, now, 0, perSecond: 1, _entity.Angle);
            }
        }

        private void Reconcile(double now)
        {
            Confirm(_replica.Tick);
            if (_entity == null) return;
            var actual = _entity.Center(_replica.Layout);
            // A frame can bring a move before its outcome comes.
            if (IsNear(actual, _confirmed) || _guesses.Exists(guess => !guess.IsVoid && IsNear(actual, guess.Center)))
            {
                return;
            }
            Void(0);
            _confirmed = actual;
            _track.Add(actual, now, _entity.MoveTicks / _replica.TicksPerSecond, perSecond: 1);
        }

        /// <summary>Expects the frame of this tick to have the moves that were accepted before it.</summary>
        private void Confirm(ulong tick)
        {
            while (_guesses.Count > 0 && _guesses[0].Tick < tick)
            {
                if (!_guesses[0].IsVoid) _confirmed = _guesses[0].Center;
                _guesses.RemoveAt(0);
            }
        }

        private Guess? LastLive() => _guesses.FindLast(guess => !guess.IsVoid);

        private void Void(int first)
        {
            for (var i = first; i < _guesses.Count; i++) _guesses[i].IsVoid = true;
        }

        private static bool IsNear(Point a, Point b) => a.Z == b.Z && (a - b).Length < Tolerance;

        private sealed class Guess
        {
            public Guess(Cell cell, Point center) => (Cell, Center) = (cell, center);

            public Cell Cell { get; }

            public Point Center { get; }

            /// <summary>The tick of its outcome, once it is accepted. The frame after that includes it.</summary>
            public ulong? Tick { get; set; }

            /// <summary>Whether it began from a place where the player turned out not to be.</summary>
            public bool IsVoid { get; set; }
        }
    }
}
