"""Each library follows and steps a world on the real server, which is killed and restarted."""

from collections.abc import Callable
from contextlib import ExitStack
from itertools import pairwise

import pytest

from driver import Driver, Job, Json
from server import Server
from states import assert_mirrors
from worlds import PLAYER, World, move_player, paint, rect

INITIAL, NEW_EPOCH = 1, 3

Start = Callable[..., Job]


@pytest.fixture
def world(server: Server) -> World:
    return World(server).create()


@pytest.fixture
def start(driver: Driver, world: World, cleanup: ExitStack) -> Start:
    def start(job: str, **fields: object) -> Job:
        server = world.server
        common = {"address": server.address(driver.transport), "key": server.key, "world": world.id}
        own = {"around": None} if job == "follow" else {"player": PLAYER, "ticks": 1}
        return cleanup.enter_context(driver.start({"job": job} | common | own | fields))

    return start


def keyframes(states: list[Json]) -> list[int]:
    return [state["changes"]["keyframe"] for state in states if state["changes"]["keyframe"]]


def assert_no_silent_gap(states: list[Json]) -> None:
    for before, after in pairwise(states):
        if not after["changes"]["keyframe"]:
            assert (after["epoch"], int(after["tick"])) == (
                before["epoch"],
                int(before["tick"]) + 1,
            )


@pytest.mark.parametrize("scope", ["world", "area", "token"])
def test_a_follower_lives_through_a_kill_and_a_restart(
    start: Start, world: World, scope: str
) -> None:
    server = world.server
    key = server.token(world.id, PLAYER, radius=3) if scope == "token" else server.key
    around = {"entityId": PLAYER, "radius": 3} if scope == "area" else None
    job = start("follow", key=key, around=around)
    states = [job.next()]
    assert "error" not in states[0], states[0]
    assert (states[0]["area"] is None) == (scope == "world")

    def play(*inputs: Json) -> None:
        world.step(*inputs)
        tick = [world.step() for _ in range(5)][-1]
        states.extend(job.until(lambda state: state.get("tick") == tick))
        assert_mirrors(states[-1], world, key)

    play(paint(rect(5, 5, 2, 1), "wall"))
    assert keyframes(states) == [INITIAL]

    server.kill()
    server.start()
    play(move_player(7, 3), paint(rect(5, 5, 1, 1), "water"))
    assert keyframes(states) == [INITIAL, NEW_EPOCH]

    # A clean restart keeps the epoch. The follower shows that it has resumed by taking a delta.
    play()
    epoch = states[-1]["epoch"]
    server.stop()
    server.start()
    play(move_player(0, 0))
    assert states[-1]["epoch"] == epoch
    assert keyframes(states).count(INITIAL) == 1, "it subscribed anew, without `resume`"
    assert_no_silent_gap(states)

    play()
    world.delete()
    assert job.next().get("error") == "not_found"


def test_a_long_step_gives_the_frame_of_each_of_its_ticks(start: Start) -> None:
    states = start("step", ticks=4).until(lambda state: int(state.get("tick", 99)) >= 12)
    assert [state.get("tick") for state in states] == [str(tick) for tick in range(1, 13)]
    assert not keyframes(states)
    inputs = [int(state["acceptedInputs"]) - int(states[0]["acceptedInputs"]) for state in states]
    assert inputs == [0] * 4 + [1] * 4 + [2] * 4


def test_a_stepper_runs_each_tick_once_through_a_kill_and_a_restart(
    start: Start, world: World
) -> None:
    server, job = world.server, start("step")
    states = job.until(lambda state: int(state.get("tick", 0)) >= 5)
    for stop in server.kill, server.stop:
        stop()
        server.start()
        tick = int(world.describe()["tick"]) + 5
        states += job.until(lambda state, tick=tick: int(state.get("tick", 0)) >= tick)

    assert [int(state["tick"]) for state in states] == list(range(1, len(states) + 1))
    assert states[0]["epoch"] != states[-1]["epoch"]
    assert NEW_EPOCH in keyframes(states)
    assert_no_silent_gap(states)
    inputs = [int(state["acceptedInputs"]) for state in states]
    assert {after - before for before, after in pairwise(inputs)} == {1}

    world.delete()
    assert job.until(lambda report: "error" in report)[-1]["error"] == "not_found"


@pytest.mark.parametrize("job", ["follow", "step"])
@pytest.mark.parametrize(
    ("wrong", "error"),
    [({"key": "wrong"}, "unauthenticated"), ({"world": "nowhere"}, "not_found")],
    ids=["key", "world"],
)
def test_a_mistake_is_an_error_and_is_not_retried(
    start: Start, job: str, wrong: Json, error: str
) -> None:
    assert start(job, **wrong).next().get("error") == error
