#nullable enable

namespace ProwlNpc
{
    /// <summary>
    /// An NPC or a player. A replica changes the same object for as long as it holds the entity, even through
    /// keyframes.
    /// </summary>
    public sealed class Entity
    {
        internal Entity(EntityData data, CellLayout layout)
        {
            Data = data;
            Track = new Track();
            Replace(data, layout);
        }

        /// <summary>All its fields, as the server would send them now.</summary>
        public EntityData Data { get; private set; }

        /// <summary>Chosen by the game.</summary>
        public ulong Id => Data.Id;

        /// <summary>Whether the game moves it, and not a brain.</summary>
        public bool IsPlayer => Data.Kind == EntityKind.Player;

        /// <summary>The cell that it holds. During a step, that is the destination.</summary>
        public Cell Cell => Data.Cell ?? default;

        /// <summary>What it is doing, such as <c>chase</c>.</summary>
        public string Action => Data.Decision?.Action ?? "";

        /// <summary>Whom that is about, if anyone.</summary>
        public ulong? TargetId => Data.Decision?.TargetId;

        /// <summary>Whether it has begun a move that takes time, and has not stopped.</summary>
        public bool IsMoving { get; internal set; }

        /// <summary>How many ticks its latest move takes. 0 is a jump.</summary>
        public uint MoveTicks { get; internal set; }

        /// <summary>Yours to use, as for the sprite that shows it.</summary>
        public object? UserData { get; set; }

        internal Track Track { get; }

        /// <summary>Where to draw it at a time in ticks, such as a <see cref="RenderClock"/> gives.</summary>
        public EntityPose PoseAt(double time) => Track.PoseAt(time);

        /// <summary>Where the centre of its body is, or will be at the end of its step.</summary>
        internal Point Center(CellLayout layout) =>
            (Data.Position ?? layout.CenterOf(Cell)) + layout.BodyOffset(Data.Size);

        internal void Replace(EntityData data, CellLayout layout)
        {
            (Data, IsMoving, MoveTicks) = (data, false, 0);
            Track.Restart(Center(layout));
        }
    }
}
