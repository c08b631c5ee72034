#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace ProwlNpc
{
    /// <summary>The acts under way, each as the event that started it, with its tick.</summary>
    internal sealed class OpenActs
    {
        private readonly Dictionary<ulong, List<WorldEvent>> _byEntity = new();

        public IEnumerable<WorldEvent> All => _byEntity.Values.SelectMany(acts => acts);

        public void Forget(ulong id) => _byEntity.Remove(id);

        public void Follow(List<WorldEvent> events, ulong tick)
        {
            foreach (var each in events)
            {
                if (each.Kind == EventKind.ActStarted)
                {
                    if (!_byEntity.TryGetValue(each.Id, out var acts))
                    {
                        acts = _byEntity[each.Id] = new List<WorldEvent>();
                    }
                    acts.Add(StartOf(each, tick, isInferred: false));
                }
                else if (each.Kind is EventKind.ActSucceeded or EventKind.ActFailed or EventKind.ActHalted)
                {
                    Drop(each, (act, end) => act.Name == end.Name);
                }
            }
        }

        /// <summary>Takes a keyframe's acts, and infers an event for each end or start that was missed.</summary>
        public List<WorldEvent> Replace(List<WorldEvent> underWay)
        {
            var starts = underWay.FindAll(act => !Drop(act, (a, b) => (a.Name, a.Tick) == (b.Name, b.Tick)));
            var inferred = All.OrderBy(act => act.Id)
                .Select(
                    act => new WorldEvent
                    {
                        Id = act.Id,
                        Kind = EventKind.ActHalted,
                        Cell = act.Cell,
                        Name = act.Name,
                        Inferred = true,
                    })
                .Concat(starts.Select(act => StartOf(act, 0, isInferred: true)))
                .ToList();
            _byEntity.Clear();
            Follow(underWay, 0);
            return inferred;
        }

        private static WorldEvent StartOf(WorldEvent sent, ulong tick, bool isInferred)
        {
            var start = new WorldEvent { Tick = tick, Inferred = isInferred };
            start.MergeFrom(sent.ToBytes());
            return start;
        }

        /// <summary>Drops the entity's oldest act that matches the event, and says whether there was one.</summary>
        private bool Drop(WorldEvent sent, Func<WorldEvent, WorldEvent, bool> matches)
        {
            if (!_byEntity.TryGetValue(sent.Id, out var acts)) return false;
            var index = acts.FindIndex(act => matches(act, sent));
            if (index < 0) return false;
            acts.RemoveAt(index);
            if (acts.Count == 0) _byEntity.Remove(sent.Id);
            return true;
        }
    }
}
