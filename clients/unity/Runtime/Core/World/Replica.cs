#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace ProwlNpc
{
    /// <summary>A copy of a world, or of an area of it, kept up by frames. Use it from one thread at a time.</summary>
    public sealed class Replica
    {
        private readonly FrameParts _parts = new();
        private readonly OpenActs _acts = new();
        private Dictionary<ulong, Entity> _entities = new();

        /// <summary>Names the world's unbroken run. It is empty until the first keyframe.</summary>
        public string Epoch => Changes.Frame.Epoch;

        /// <summary>The latest tick that it has.</summary>
        public ulong Tick => Changes.Frame.Tick;

        /// <summary>The grid's revision.</summary>
        public ulong Revision => Changes.Frame.Revision;

        /// <summary>When it is not the version that <c>ListPlaces</c> gave, the places have been edited.</summary>
        public ulong PlacesVersion => Changes.Frame.PlacesVersion;

        /// <summary>The cells that it covers, if it follows an area.</summary>
        public CellRect? Area => Changes.Frame.Area;

        /// <summary>The grid of all its levels, or null before the first keyframe and with <c>OmitGrid</c>.</summary>
        public WorldGrid? Grid { get; private set; }

        /// <summary>Where the cells lie.</summary>
        public CellLayout Layout { get; internal set; } = new();

        /// <summary>The entities by id.</summary>
        public IReadOnlyDictionary<ulong, Entity> Entities => _entities;

        /// <summary>The acts under way, each as the event that started it, with its tick.</summary>
        public IEnumerable<WorldEvent> Acts => _acts.All;

        /// <summary>What the latest tick did.</summary>
        public Changes Changes { get; private set; } = new(new Frame());

        /// <summary>
        /// How fast the world runs. It keeps each entity's moves for a second, so that they can be drawn late.
        /// A <see cref="Follower"/> sets this.
        /// </summary>
        public double TicksPerSecond { get; set; } = 20;

        /// <summary>
        /// Takes over a frame or a part of one, and says whether that completed a tick. Until then the replica
        /// stays as it was.
        /// </summary>
        /// <exception cref="ProwlException">
        /// The frame is a delta that does not follow on. Nothing has changed.
        /// </exception>
        public bool Apply(Frame part)
        {
            if (_parts.Add(part) is not { } frame) return false;
            var changes = new Changes(frame);
            if (changes.IsKeyframe)
            {
                Grid = frame.Grid == null ? null : new WorldGrid(frame.Grid);
                Layout = Grid?.Layout ?? Layout;
            }
            else if (frame.Epoch != Epoch || frame.Tick != Tick + 1)
            {
                throw new ProwlException(
                    ErrorCode.FailedPrecondition,
                    $"the delta of tick {frame.Tick} in epoch '{frame.Epoch}' "
                    + $"does not follow tick {Tick} in epoch '{Epoch}'");
            }
            changes.Edits = Edit(frame.Edits);
            changes.Left = Remove(frame.Left);
            changes.OutOfArea = Remove(frame.OutOfArea);
            Enter(changes);
            changes.Moved = frame.Moves == null ? Array.Empty<Entity>() : Move(frame.Moves, frame.Tick);
            changes.Decided = frame.Decisions.ConvertAll(change => Decide(change, frame.Labels[change.Label]));
            changes.Updated = frame.Updated.ConvertAll(data => Update(data, frame.Tick));
            changes.Stopped = frame.Stopped.ConvertAll(Stop);
            changes.Events = TakeEvents(changes);
            Changes = changes;
            return true;
        }

        /// <summary>Where a new subscription can go on from, if anywhere. It drops any unfinished frame.</summary>
        public ResumePoint? Resume()
        {
            _parts.Clear();
            return Epoch.Length == 0 ? null : ResumeAfter(Changes.Frame);
        }

        internal static ResumePoint ResumeAfter(Frame frame) =>
            new() { Epoch = frame.Epoch, Tick = frame.Tick, Area = frame.Area };

        private List<GridEdit> Edit(List<AppliedEdit> sent)
        {
            var edits = sent.FindAll(each => each.Revision > Revision).ConvertAll(each => each.Edit ?? new GridEdit());
            foreach (var edit in edits) Grid?.Apply(edit);
            return edits;
        }

        private List<Entity> Remove(List<ulong> ids)
        {
            var removed = new List<Entity>();
            foreach (var id in ids)
            {
                if (_entities.Remove(id, out var entity)) removed.Add(entity);
            }
            return removed;
        }

        private void Enter(Changes changes)
        {
            var (before, added) = (_entities, new List<Entity>());
            if (changes.IsKeyframe) _entities = new Dictionary<ulong, Entity>(changes.Frame.Entered.Count);
            changes.Entered = changes.Frame.Entered.ConvertAll(data =>
            {
                if (!before.Remove(data.Id, out var entity)) added.Add(entity = new Entity(data));
                entity.Replace(data, Layout, changes.Frame.Tick, TicksPerSecond);
                return _entities[data.Id] = entity;
            });
            changes.Added = added;
            changes.Removed = (changes.IsKeyframe ? before.Values : changes.Left.Concat(changes.OutOfArea)).ToList();
        }

        private Entity[] Move(Moves moves, ulong tick)
        {
            var moved = new Entity[moves.Id.Count];
            for (var i = 0; i < moved.Length; i++)
            {
                var entity = moved[i] = _entities[moves.Id[i]];
                var (x, y, ticks) = (moves.X[i], moves.Y[i], moves.Ticks[i]);
                var z = moves.Z.Count == 0 ? 0 : moves.Z[i];
                entity.Data.Cell = new Cell(x, y, z);
                if (moves.Facing.Count != 0) entity.Data.Facing = moves.Facing[i];
                if (moves.OffsetX.Count != 0)
                {
                    entity.Data.Position = new Point(x + (double)moves.OffsetX[i], y + (double)moves.OffsetY[i], z);
                }
                (entity.MoveStartTick, entity.MoveTicks, entity.IsMoving) = ((long)tick, ticks, ticks > 0);
                double? facing = moves.Facing.Count == 0 ? null : entity.Angle;
                entity.Track.Add(entity.Center(Layout), tick, ticks, TicksPerSecond, facing);
            }
            return moved;
        }

        private Entity Decide(DecisionChange change, DecisionLabel label)
        {
            var entity = _entities[change.Id];
            entity.Data.Decision = new Decision
            {
                Action = label.Action,
                Reason = label.Reason,
                Brain = label.Brain,
                TargetId = change.TargetId,
            };
            return entity;
        }

        private Entity Update(EntityData data, ulong tick)
        {
            var entity = _entities[data.Id];
            entity.Update(data, Layout, tick, TicksPerSecond);
            return entity;
        }

        private Entity Stop(ulong id)
        {
            var entity = _entities[id];
            entity.IsMoving = false;
            return entity;
        }

        private List<WorldEvent> TakeEvents(Changes changes)
        {
            var frame = changes.Frame;
            _acts.Follow(frame.Events, frame.Tick);
            foreach (var id in frame.OutOfArea) _acts.Forget(id);
            if (!changes.IsKeyframe) return frame.Events;
            var inferred = _acts.Replace(frame.Acts);
            return Epoch.Length == 0 ? frame.Events : frame.Events.Concat(inferred).ToList();
        }
    }
}
