from collections.abc import Callable, Iterable

from prowl import v1

Acts = dict[int, list[v1.Event]]
"""The acts under way, by entity, each as the event that started it, with its `tick`."""

_ENDS = {v1.EVENT_KIND_ACT_SUCCEEDED, v1.EVENT_KIND_ACT_FAILED, v1.EVENT_KIND_ACT_HALTED}


def _start(event: v1.Event, tick: int, inferred: bool = False) -> v1.Event:
    start = v1.Event()
    start.CopyFrom(event)
    start.tick, start.inferred = event.tick or tick, inferred
    return start


def _drop(acts: Acts, event: v1.Event, matches: Callable[[v1.Event, v1.Event], bool]) -> bool:
    """Drops the entity's oldest act that matches the event, and says whether there was one."""
    own = acts.get(event.id, [])
    index = next((i for i, act in enumerate(own) if matches(act, event)), None)
    if index is None:
        return False
    del own[index]
    if not own:
        del acts[event.id]
    return True


def follow_acts(acts: Acts, events: Iterable[v1.Event], tick: int) -> None:
    for event in events:
        if event.kind == v1.EVENT_KIND_ACT_STARTED:
            acts.setdefault(event.id, []).append(_start(event, tick))
        elif event.kind in _ENDS:
            _drop(acts, event, lambda act, end: act.name == end.name)


def replace_acts(acts: Acts, under_way: list[v1.Event]) -> list[v1.Event]:
    """Takes a keyframe's acts, and infers an event for each end or start that is missing."""
    starts = [
        _start(act, act.tick, inferred=True)
        for act in under_way
        if not _drop(acts, act, lambda a, b: (a.name, a.tick) == (b.name, b.tick))
    ]
    ends = [
        v1.Event(id=id, kind=v1.EVENT_KIND_ACT_HALTED, cell=act.cell, name=act.name, inferred=True)
        for id, own in sorted(acts.items())
        for act in own
    ]
    acts.clear()
    follow_acts(acts, under_way, 0)
    return ends + starts
