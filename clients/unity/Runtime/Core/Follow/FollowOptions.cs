#nullable enable
using System;

namespace ProwlNpc
{
    /// <summary>What a <see cref="Follower"/> follows, and how. It reads these once, when it is made.</summary>
    public sealed class FollowOptions
    {
        /// <summary>
        /// Follow only the entities here: a <see cref="CellRect"/>, or <see cref="Around"/> an entity.
        /// </summary>
        public Area? Area { get; set; }

        /// <summary>Leave out the grid and its edits.</summary>
        public bool OmitGrid { get; set; }

        /// <summary>How long a <see cref="Driver"/> goes on trying to deliver a batch of inputs, or a step.</summary>
        public TimeSpan Patience { get; set; } = TimeSpan.FromSeconds(30);

        /// <summary>
        /// After this long with no data, it asks the server whether the world is idle or the stream dead.
        /// </summary>
        public TimeSpan QuietTime { get; set; } = TimeSpan.FromSeconds(5);
    }
}
