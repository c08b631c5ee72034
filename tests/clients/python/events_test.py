"""What a replica passes on when its subscription skips ticks."""

from collections.abc import Callable

import pytest

from prowl import Client, Replica, inputs, v1

from server import Server
from worlds import WORLD, create_world, step

MONK = "{name: monk, behavior: {act: {name: chant, takes: 900s}}}"
STARTED, HALTED = v1.EVENT_KIND_ACT_STARTED, v1.EVENT_KIND_ACT_HALTED


def resume(client: Client, replica: Replica) -> None:
    stream = client.frames.subscribe(world_id=WORLD, resume=replica.resume())
    while not replica.apply(next(stream).frame):
        pass
    stream.close()


@pytest.mark.parametrize("skipped", [60, 100])
def test_each_start_has_one_end_within_the_window_and_past_it(
    serve: Callable[..., Server], connect: Callable[[Server], Client], skipped: int
) -> None:
    client, replica = connect(serve("--history-ticks", "32")), Replica()
    monks = [inputs.spawn_npc(id, "monk", (id, 0)).spawn for id in (1, 2)]
    create_world(client, tick_rate=1, brains=[v1.File(name="monk.yaml", text=MONK)], spawns=monks)
    step(client)
    resume(client, replica)
    assert (sorted(replica.acts), replica.changes.events) == ([1, 2], [])

    step(client, inputs.remove(2), inputs.spawn_npc(3, "monk", (3, 0)))
    for _ in range(skipped - 1):
        step(client)
    resume(client, replica)
    is_lost, changes = skipped > 90, replica.changes
    assert changes.keyframe == v1.KEYFRAME_BEHIND
    assert list(changes.lost_events) == ([2] if is_lost else [])
    told = [(each.id, each.kind, each.inferred) for each in changes.events]
    assert told == [(2, HALTED, is_lost), (3, STARTED, is_lost)]
    assert {id: own[0].tick for id, own in replica.acts.items()} == {1: 1, 3: 2}
