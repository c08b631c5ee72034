#nullable enable
using System;

namespace ProwlNpc
{
    /// <summary>
    /// An NPC, a player or an object. A replica changes the same instance for as long as it holds the entity, even
    /// through keyframes.
    /// </summary>
    public sealed class Entity
    {
        internal Entity(EntityData data)
        {
            Data = data;
            Track = new Track();
        }

        /// <summary>Its fields, such as its tags, as the server would send them now, but with no move.</summary>
        public EntityData Data { get; private set; }

        /// <summary>Chosen by the game.</summary>
        public ulong Id => Data.Id;

        /// <summary>Whether it is a player, which the game moves.</summary>
        public bool IsPlayer => Data.Kind == EntityKind.Player;

        /// <summary>The cell that it holds. During a step, that is the destination.</summary>
        public Cell Cell => Data.Cell ?? default;

        /// <summary>Whatever the game gave it for clients, such as the name of a sprite.</summary>
        public string Look => Data.Look;

        /// <summary>What it is doing, such as <c>chase</c>.</summary>
        public string Action => Data.Decision?.Action ?? "";

        /// <summary>Whom that is about, if anyone.</summary>
        public ulong? TargetId => Data.Decision?.TargetId;

        /// <summary>Whether it has begun a move that takes time, and has not stopped.</summary>
        public bool IsMoving { get; internal set; }

        /// <summary>How many ticks its latest move takes. 0 is a jump.</summary>
        public uint MoveTicks { get; internal set; }

        /// <summary>The tick in which that move began.</summary>
        public long MoveStartTick { get; internal set; }

        /// <summary>Yours to use, as for the sprite that shows it.</summary>
        public object? UserData { get; set; }

        internal Track Track { get; }

        /// <summary>The server's facing, as a pose's angle.</summary>
        internal double Angle => Math.Max(Data.Facing - Facing.East, 0) * Math.PI / 4;

        /// <summary>Where to draw it at a time in ticks, such as a <see cref="RenderClock"/> gives.</summary>
        public EntityPose PoseAt(double time) => Track.PoseAt(time);

        /// <summary>Where the centre of its body is, or will be at the end of its step.</summary>
        internal Point Center(CellLayout layout) =>
            (Data.Position ?? layout.CenterOf(Cell)) + layout.BodyOffset(Data.Size);

        internal void Replace(EntityData data, CellLayout layout, ulong tick, double ticksPerSecond)
        {
            var move = data.Move;
            (Data, IsMoving, MoveTicks, data.Move) = (data, move != null, move?.Ticks ?? 0, null);
            if (move == null)
            {
                Track.Restart(Center(layout), Angle);
                return;
            }
            MoveStartTick = (long)tick + move.TicksLeft - move.Ticks;
            var from = move.FromPosition ?? layout.CenterOf(move.From ?? default);
            Track.Restart(from + layout.BodyOffset(data.Size), Angle);
            Track.Add(Center(layout), MoveStartTick, MoveTicks, ticksPerSecond, Angle);
        }

        /// <summary>Takes what a frame's <c>Updated</c> gives. A move under way keeps its pace.</summary>
        internal void Update(EntityData data, CellLayout layout, ulong tick, double ticksPerSecond)
        {
            (Data.Size, Data.Facing, Data.Look) = (data.Size, data.Facing, data.Look);
            (Data.Faction, Data.Tags, Data.Hidden) = (data.Faction, data.Tags, data.Hidden);
            var left = IsMoving ? Math.Max((double)MoveStartTick + MoveTicks - tick, 0) : 0;
            Track.Add(Center(layout), tick, left, ticksPerSecond, Angle);
        }
    }
}
