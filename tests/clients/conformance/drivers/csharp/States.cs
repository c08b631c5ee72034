using System;
using System.Collections.Generic;
using System.Linq;

namespace ProwlNpc.Conformance
{
    /// <summary>A replica in the form that the suite's README gives.</summary>
    internal static class States
    {
        public static object Of(Replica replica) => new
        {
            epoch = replica.Epoch,
            tick = replica.Tick,
            hash = replica.Changes.Frame.Hash,
            revision = replica.Revision,
            acceptedInputs = replica.Changes.Frame.AcceptedInputs,
            area = replica.Area,
            grid = replica.Grid == null ? null : Of(replica.Grid),
            entities = replica.Entities.Values.Select(Of),
            acts = replica.Acts.Select(act => new { id = act.Id, name = act.Name, tick = act.Tick }),
            changes = Of(replica.Changes),
        };

        private static object Of(WorldGrid grid) => new
        {
            levels = grid.Levels.Select((level, z) =>
                new { name = level.Name, bounds = level.Bounds, cells = Convert.ToBase64String(grid.CellsOf(z)) }),
            terrains = grid.Terrains.Select(t =>
                new
                {
                    name = t.Name,
                    cost = t.Cost ?? 1,
                    blocksMovement = t.BlocksMovement,
                    blocksSight = t.BlocksSight,
                }),
            edges = grid.Edges.Select(edge => new { from = edge.From, to = edge.To, kind = edge.Kind }),
            links = grid.Links.Values.Select(l =>
                new
                {
                    name = l.Name,
                    from = l.From,
                    to = l.To,
                    cost = l.Cost ?? 1,
                    oneWay = l.OneWay,
                    enabled = l.Enabled ?? true,
                }),
        };

        private static object Of(Entity entity) => new
        {
            id = entity.Id,
            kind = entity.Data.Kind,
            size = entity.Data.Size,
            cell = entity.Cell,
            position = entity.Data.Position,
            action = entity.Action,
            reason = entity.Data.Decision?.Reason ?? "",
            brain = entity.Data.Decision?.Brain ?? "",
            targetId = entity.TargetId,
            moving = entity.IsMoving,
            move = entity.IsMoving ? new double[] { entity.MoveStartTick, entity.MoveTicks } : null,
            facing = entity.Data.Facing,
            look = entity.Look,
            faction = entity.Data.Faction,
            tags = entity.Data.Tags,
            hidden = entity.Data.Hidden,
        };

        private static object Of(Changes changes) => new
        {
            keyframe = changes.Frame.Keyframe,
            entered = Ids(changes.Entered),
            left = Ids(changes.Left),
            outOfArea = Ids(changes.OutOfArea),
            moved = Ids(changes.Moved),
            decided = Ids(changes.Decided),
            updated = Ids(changes.Updated),
            stopped = Ids(changes.Stopped),
            events = changes.Events.Select(e => new { id = e.Id, kind = e.Kind, name = e.Name, inferred = e.Inferred }),
            lostEvents = changes.LostEvents is { } lost ? new[] { lost.First, lost.Last } : null,
        };

        private static IEnumerable<ulong> Ids(IEnumerable<Entity> entities) => entities.Select(entity => entity.Id);
    }
}
