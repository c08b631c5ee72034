"""Each library replays the same frames to the same state, tick by tick."""

from collections.abc import Callable
from typing import NamedTuple

import pytest

from driver import Driver, Json
from frames import encode, encode_from_the_future, halves, parse
from recordings import PLAYS, RESUME, Recorder, Recording
from server import Server
from states import assert_same
from twin import Twin
from worlds import World


def in_parts(recording: Recording) -> Recording:
    return [part for frame in recording for part in (halves(frame) if frame else [RESUME])]


def with_lost_parts(recording: Recording) -> Recording:
    """The connection breaks in the middle of each frame, which then comes again."""
    return [each for frame in filter(None, recording) for each in (halves(frame)[0], RESUME, frame)]


def with_strays(recording: Recording) -> Recording:
    """Deltas come before any keyframe, too early, twice, and from another epoch."""
    keyframe, first, second, third, *_ = filter(None, recording)
    foreign = second | {"epoch": "another"}
    return [first, keyframe, second, first, first, foreign, *halves(third), RESUME, second, third]


class Case(NamedTuple):
    play: str
    change: Callable[[Recording], Recording] = list
    encode: Callable[[Json], Json] = encode


CASES = {play.__name__: Case(play.__name__) for play in PLAYS}
for name in (
    "a_hunt",
    "a_continuous_world",
    "edits",
    "traits_and_objects",
    "levels",
    "areas",
    "new_epochs",
):
    CASES[f"{name}_in_parts"] = Case(name, in_parts)
    CASES[f"{name}_with_unknown_fields"] = Case(name, encode=encode_from_the_future)
CASES["edits_with_lost_parts"] = Case("edits", with_lost_parts)
CASES["deltas_that_do_not_follow_on"] = Case("a_hunt", with_strays)


class Replay(NamedTuple):
    steps: list[Json]
    due: list[Json]


@pytest.fixture(scope="session")
def replays(tmp_path_factory: pytest.TempPathFactory) -> dict[str, Replay]:
    recordings = {}
    with Server(tmp_path_factory.mktemp("recording")) as server:
        for play in PLAYS:
            recorder = Recorder(World(server, play.__name__))
            play(recorder)
            recordings[play.__name__] = recorder.recording

    def replay(case: Case) -> Replay:
        frames, twin = case.change(recordings[case.play]), Twin()
        return Replay(
            [{"frame": case.encode(frame)} if frame else {"resume": True} for frame in frames],
            [twin.apply(parse(frame)) if frame else twin.resume() for frame in frames],
        )

    return {name: replay(case) for name, case in CASES.items()}


@pytest.fixture(scope="session")
def reports(driver: Driver, replays: dict[str, Replay]) -> dict[str, list[Json]]:
    cases = [{"name": name, "steps": replay.steps} for name, replay in replays.items()]
    printed = driver.run({"job": "replay", "cases": cases})
    assert len(printed) == sum(len(case["steps"]) for case in cases), "one report for each step"
    unread = iter(printed)
    return {case["name"]: [next(unread) for _ in case["steps"]] for case in cases}


@pytest.mark.parametrize("case", CASES)
def test_replay(case: str, replays: dict[str, Replay], reports: dict[str, list[Json]]) -> None:
    for step, (report, due) in enumerate(zip(reports[case], replays[case].due, strict=True)):
        assert_same(report, due, f"step {step}")
