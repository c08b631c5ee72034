#nullable enable
using System;
using System.Collections.Generic;

namespace ProwlNpc
{
    /// <summary>What one tick did to a replica.</summary>
    public sealed class Changes
    {
        internal Changes(Frame frame) => Frame = frame;

        /// <summary>The frame itself, with its parts joined.</summary>
        public Frame Frame { get; }

        /// <summary>Whether the grid and every entity were sent anew. The frame says why.</summary>
        public bool IsKeyframe => Frame.Keyframe != KeyframeReason.Unspecified;

        /// <summary>The edits that were made to the grid.</summary>
        public IReadOnlyList<GridEdit> Edits { get; internal set; } = Array.Empty<GridEdit>();

        /// <summary>The entities that are gone from the world, as they last were.</summary>
        public IReadOnlyList<Entity> Left { get; internal set; } = Array.Empty<Entity>();

        /// <summary>The entities that are still in the world, but no longer in the area.</summary>
        public IReadOnlyList<Entity> OutOfArea { get; internal set; } = Array.Empty<Entity>();

        /// <summary>The entities that the server sent whole. After a keyframe, that is all of them.</summary>
        public IReadOnlyList<Entity> Entered { get; internal set; } = Array.Empty<Entity>();

        /// <summary>The entities that began a move.</summary>
        public IReadOnlyList<Entity> Moved { get; internal set; } = Array.Empty<Entity>();

        /// <summary>The entities with a new action, target or reason.</summary>
        public IReadOnlyList<Entity> Decided { get; internal set; } = Array.Empty<Entity>();

        /// <summary>The entities whose size, facing, look, faction, tags or hiding an input changed.</summary>
        public IReadOnlyList<Entity> Updated { get; internal set; } = Array.Empty<Entity>();

        /// <summary>The entities whose move ended, with no other begun.</summary>
        public IReadOnlyList<Entity> Stopped { get; internal set; } = Array.Empty<Entity>();

        /// <summary>What happened since the frame before, even if ticks were skipped.</summary>
        public IReadOnlyList<WorldEvent> Events { get; internal set; } = Array.Empty<WorldEvent>();

        /// <summary>The ticks whose events are missing from <see cref="Events"/>, if any.</summary>
        public TickRange? LostEvents => Frame.LostEvents;

        /// <summary>The entities that the replica did not hold before. Make a sprite for each.</summary>
        public IReadOnlyList<Entity> Added { get; internal set; } = Array.Empty<Entity>();

        /// <summary>
        /// The entities that the replica no longer holds, for any reason. Destroy their sprites first.
        /// </summary>
        public IReadOnlyList<Entity> Removed { get; internal set; } = Array.Empty<Entity>();
    }
}
