import gc
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from prowl import Around, Code, ProwlError, inputs, v1

from worlds import BAT, PLAYER, WORLD, assert_mirrors, create_world, fails_with, step

AREAS = pytest.mark.parametrize("area", [None, Around(PLAYER, 2)], ids=["whole", "area"])


def test_a_running_world_gives_every_tick(client):
    create_world(client, clock=v1.CLOCK_REAL_TIME, tick_rate=100)
    follower = client.follow(WORLD)
    first = next(follower).tick
    assert [each.tick for each in islice(follower, 10)] == list(range(first + 1, first + 11))
    assert follower.replica.timing.published_us >= follower.replica.timing.started_us > 0


@AREAS
def test_a_lost_connection_loses_no_tick_within_the_history(serve, relay_to, connect, area):
    server = serve("--history-ticks", "32")
    relay, game, retries = relay_to(server), connect(server), []
    create_world(game)
    follower = connect(relay).follow(WORLD, area, on_retry=retries.append)
    assert next(follower).changes.keyframe == v1.KEYFRAME_INITIAL

    relay.cut()
    for _ in range(10):
        step(game)
    caught_up = [(each.tick, each.changes.keyframe) for each in islice(follower, 10)]
    assert caught_up == [(tick, 0) for tick in range(1, 11)]
    assert_mirrors(follower.replica, game)
    assert retries[0].code == Code.UNAVAILABLE

    relay.cut()
    step(game, inputs.remove(BAT), inputs.paint((0, 0, 2, 1), "water"))
    for _ in range(40):
        step(game)
    assert next(follower).changes.keyframe == v1.KEYFRAME_BEHIND
    assert_mirrors(follower.replica, game)


@AREAS
@pytest.mark.parametrize("ending", ["stop", "kill"])
def test_it_outlasts_a_restart(stored_server, connect, area, ending):
    game = connect(stored_server)
    create_world(game)
    follower = connect(stored_server).follow(WORLD, area)
    epoch = next(follower).epoch
    step(game, inputs.paint((2, 1, 1, 1), "floor"))
    next(follower)

    getattr(stored_server, ending)()
    stored_server.start()
    game = connect(stored_server)
    step(game)
    replica = next(follower)
    assert (replica.tick, replica.epoch == epoch) == (2, ending == "stop")
    assert (replica.changes.keyframe == v1.KEYFRAME_NEW_EPOCH) == (ending == "kill")
    assert replica.grid[2, 1].name == "floor"
    for _ in range(10):
        step(game)
        assert_mirrors(next(follower), game)


def test_an_area_moves_with_or_without_a_connection(server, relay_to, connect):
    relay, game = relay_to(server), connect(server)
    create_world(game)
    follower = connect(relay).follow(WORLD, (4, 2, 1, 1))
    assert set(next(follower).entities) == {PLAYER}

    with fails_with(Code.INVALID_ARGUMENT, "radius"):
        follower.move_area(Around(PLAYER, 1_000_000))
    follower.move_area((0, 0, 2, 2))
    step(game)
    changes = next(follower).changes
    assert [each.id for each in (*changes.out_of_area, *changes.entered)] == [PLAYER, BAT]

    relay.loses_replies = True
    step(game)
    relay.cut()
    follower.move_area((3, 1, 2, 2))
    step(game)
    assert [each.tick for each in islice(follower, 2)] == [2, 3]
    assert follower.replica.area == (3, 1, 2, 2)
    assert_mirrors(follower.replica, game)


def test_the_grid_can_be_left_out(client):
    create_world(client)
    follower = client.follow(WORLD, omit_grid=True)
    next(follower)
    step(client, inputs.paint((2, 1, 1, 1), "floor"))
    replica = next(follower)
    assert (replica.revision, len(replica.entities)) == (2, 2)
    with fails_with(Code.FAILED_PRECONDITION, "no grid"):
        replica.grid[0, 0]


def test_a_deleted_world_is_an_error(client):
    create_world(client)
    follower = client.follow(WORLD)
    next(follower)
    client.worlds.delete_world(world_id=WORLD)
    with fails_with(Code.NOT_FOUND):
        next(follower)


@pytest.mark.parametrize("closed", ["follower", "client"])
def test_closing_ends_a_loop_that_waits(client, closed):
    create_world(client)
    retries = []
    follower = client.follow(WORLD, on_retry=retries.append)
    next(follower)
    with ThreadPoolExecutor() as threads:
        rest = threads.submit(list, follower)
        time.sleep(0.05)
        (follower if closed == "follower" else client).close()
        assert (rest.result(30), retries) == ([], [])


def test_leaving_a_loop_gives_its_stream_back(serve, connect, cleanup):
    gc.disable()
    cleanup.callback(gc.enable)
    client = connect(serve("--max-streams", "1"))
    create_world(client)
    for replica in client.follow(WORLD):
        assert replica.tick == 0
        break
    while True:  # until the server has heard
        try:
            assert next(client.follow(WORLD)).tick == 0
            break
        except ProwlError as error:
            if error.code != Code.RESOURCE_EXHAUSTED:
                raise
            time.sleep(0.01)
