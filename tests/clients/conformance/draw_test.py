"""Each render clock and predictor shows the same frames in a way that a player would accept.

The times are made up, so nothing here depends on the speed of the machine.
"""

import math
import random
from itertools import pairwise
from typing import NamedTuple

import pytest

from driver import Driver, Json
from frames import encode
from worlds import cell, floors, rect

TICK_MS = 50
STEP_TICKS = 4
STEP_MS = STEP_TICKS * TICK_MS
DRAW_MS = 1000 / 60
WALKER, PLAYER = "7", "100"
FIELD = rect(0, 0, 64, 16)
GRID = floors(yard=FIELD, cellar=FIELD | {"z": 1}) | {
    "bounds": FIELD,
    "terrains": [{"name": "floor"}],
}
START_MS = 5000  # a client's clock does not begin with the world's

Spot = tuple[int, int] | tuple[int, int, int]
COMPASS = ("EAST", "SOUTHEAST", "SOUTH", "SOUTHWEST", "WEST", "NORTHWEST", "NORTH", "NORTHEAST")


class Drawn(NamedTuple):
    ms: float
    at: tuple[float, float]
    z: int
    facing: tuple[float, float]


class Script:
    """What the server sends about one entity. Times count from when the keyframe is due."""

    def __init__(self, id: str, ms: int, jitter_ms: int = 0, seed: int = 0) -> None:
        self.id = id
        self._ms, self._jitter_ms, self._chance = ms, jitter_ms, random.Random(seed)
        self._moves: dict[int, tuple[Spot, int, str]] = {}
        self._turns: dict[int, str] = {}
        self._entity: Json = {"cell": cell(0, 0), "facing": "FACING_EAST"}
        self._steps: list[Json] = []
        self.last_tick = ms // TICK_MS

    def begin(self, **fields: object) -> "Script":
        """Sets fields of the entity in the keyframe."""
        self._entity |= fields
        return self

    def walk(
        self, tick: int, route: list[Spot], ticks: int = STEP_TICKS, facing: str = ""
    ) -> "Script":
        """Without `facing`, it looks the way that it goes."""
        for i, to in enumerate(route):
            x, y, *_ = self._moves[max(self._moves)][0] if self._moves else (0, 0)
            way = COMPASS[round(math.atan2(to[1] - y, to[0] - x) / (math.pi / 4))]
            self._moves[tick + i * ticks] = to, ticks, facing or way
        return self

    def turn(self, tick: int, facing: str) -> "Script":
        self._turns[tick] = facing
        return self

    def predict(self, ms: float, to: Spot, trip_ms: int, rejected: bool = False) -> "Script":
        """The server gets the move after `trip_ms`, on the clock by which its frames arrive."""
        tick = int(ms + trip_ms) // TICK_MS
        self._steps += [
            {"at": ms, "move": {"to": to, "ticks": STEP_TICKS}},
            {"at": ms + trip_ms, "outcome": {"tick": str(tick), "rejected": rejected}},
        ]
        return self if rejected else self.walk(tick + 1, [to])

    def draw_times(self) -> list[float]:
        return [self._jitter_ms + 1 + i * DRAW_MS for i in range(int(self._ms / DRAW_MS))]

    def case(self, name: str) -> Json:
        steps, arrival = list(self._steps), 0.0
        for tick in range(self.last_tick + 1):
            arrival = max(arrival, tick * TICK_MS + self._chance.uniform(0, self._jitter_ms))
            steps.append({"at": arrival, "frame": encode(self._frame(tick))})
        steps += [{"at": ms, "draw": True} for ms in self.draw_times()]
        steps = [s | {"at": s["at"] + START_MS} for s in sorted(steps, key=lambda s: s["at"])]
        return {"name": name, "tickRate": 1000 // TICK_MS, "player": PLAYER, "steps": steps}

    def _frame(self, tick: int) -> Json:
        frame = {"epoch": "e", "tick": str(tick), "revision": "1"}
        if tick == 0:
            kind = "ENTITY_KIND_PLAYER" if self.id == PLAYER else "ENTITY_KIND_NPC"
            return frame | {
                "keyframe": "KEYFRAME_INITIAL",
                "grid": GRID,
                "entered": [{"id": self.id, "kind": kind, "size": 1} | self._entity],
            }
        due_us = str(1_700_000_000_000_000 + tick * TICK_MS * 1000)
        frame["timing"] = {"dueUs": due_us, "startedUs": due_us}
        begun = max((start for start in self._moves if start <= tick), default=None)
        if begun is not None:
            (x, y, *z), ticks, facing = self._moves[begun]
            if tick == begun:
                frame["moves"] = {"id": [self.id], "x": [x], "y": [y], "ticks": [ticks]}
                frame["moves"] |= {"z": z or [0], "facing": [f"FACING_{facing}"]}
            elif tick == begun + ticks:
                frame["stopped"] = [self.id]
        if tick in self._turns:
            frame["updated"] = [{"id": self.id, "size": 1, "facing": f"FACING_{self._turns[tick]}"}]
        return frame


def east(cells: int) -> list[Spot]:
    return [(x, 0) for x in range(1, cells + 1)]


def stall() -> Script:
    script = Script(WALKER, 4000).walk(1, east(10))
    script.last_tick = 38  # during the step to (10, 0)
    return script


def stroll(trip_ms: int) -> Script:
    script = Script(PLAYER, 5000, jitter_ms=30)
    for i, to in enumerate(east(10)):
        script.predict(1010 + i * STEP_MS, to, trip_ms)
    return script


SEEDS, TRIPS_MS = (1, 2, 3), (20, 120, 330)
SCRIPTS = {
    **{f"jitter {seed}": Script(WALKER, 8000, 80, seed).walk(1, east(60)) for seed in SEEDS},
    "corner": Script(WALKER, 5000, 80).walk(20, east(6) + [(6, y) for y in range(1, 7)]),
    "jump": Script(WALKER, 3000, 80).walk(20, east(2)).walk(32, [(2, 12)], ticks=0),
    "stall": stall(),
    "stairs": Script(WALKER, 3000, 80).walk(20, [(1, 0), (1, 9, 1), (2, 9, 1)]),
    "own stairs": Script(PLAYER, 3000).predict(1010, (0, 9, 1), 120),
    "refused stairs": Script(PLAYER, 3000).predict(1010, (0, 1, 1), 120, rejected=True),
    "put below": Script(PLAYER, 3000).walk(20, [(0, 0, 1)], ticks=0),
    "backward": Script(WALKER, 3000).begin(facing="FACING_WEST").walk(20, east(4), facing="WEST"),
    **{
        f"turn {id}": Script(id, 3000).begin(facing="FACING_SOUTH").turn(20, "NORTHWEST")
        for id in (WALKER, PLAYER)
    },
    "under way": Script(WALKER, 3000).begin(
        cell=cell(1, 0), move={"from": cell(0, 0), "ticks": 40, "ticksLeft": 30}
    ),
    "gliding": Script(WALKER, 3000).begin(
        cell=cell(1, 0),
        position={"x": 1.9, "y": 0.2},
        move={"from": cell(0, 0), "fromPosition": {"x": 0.9, "y": 0.2}}
        | {"ticks": 40, "ticksLeft": 30},
    ),
    **{f"stroll {trip_ms}": stroll(trip_ms) for trip_ms in TRIPS_MS},
    "rejected": Script(PLAYER, 3000).predict(1010, (1, 0), 120).predict(1210, (2, 0), 120, True),
    "put": Script(PLAYER, 4000).predict(1010, (1, 0), 120).walk(40, [(9, 9)], ticks=0),
    "put while walking": Script(PLAYER, 4000)
    .predict(1010, (1, 0), 330)
    .predict(1210, (2, 0), 330, rejected=True)
    .predict(1410, (3, 0), 330, rejected=True)
    .walk(29, [(9, 9)], ticks=0),
}

Drawings = dict[str, list[Drawn]]


@pytest.fixture(scope="session")
def cases() -> list[Json]:
    return [script.case(name) for name, script in SCRIPTS.items()]


@pytest.fixture(scope="session")
def drawings(driver: Driver, cases: list[Json]) -> Drawings:
    printed = driver.run({"job": "draw", "cases": cases})
    assert len(printed) == sum(len(script.draw_times()) for script in SCRIPTS.values())
    unread = iter(printed)

    def read(ms: float, id: str) -> Drawn:
        drawn = next(unread)["drawn"][id]
        return Drawn(ms, tuple(drawn["at"]), drawn["z"], drawn["facing"])

    return {name: [read(ms, s.id) for ms in s.draw_times()] for name, s in SCRIPTS.items()}


def is_at(drawn: Drawn, x: int, y: int, z: int = 0) -> bool:
    return drawn.z == z and math.dist(drawn.at, (x + 0.5, y + 0.5)) < 0.01


def faces(drawn: Drawn, facing: str) -> bool:
    angle = math.atan2(drawn.facing[1], drawn.facing[0]) - COMPASS.index(facing) * math.pi / 4
    return abs(math.remainder(angle, math.tau)) < 0.2


def assert_never_goes_west(drawing: list[Drawn]) -> None:
    for before, after in pairwise(drawing):
        assert after.at[0] >= before.at[0] - 1e-4, (before, after)


@pytest.mark.parametrize("seed", SEEDS)
def test_draw_a_walker_at_an_even_pace_through_jitter(drawings: Drawings, seed: int) -> None:
    drawing = drawings[f"jitter {seed}"]
    assert_never_goes_west(drawing)
    for before, after in pairwise(drawn for drawn in drawing if 2000 < drawn.ms < 8000):
        pace = (after.at[0] - before.at[0]) * STEP_MS / DRAW_MS
        assert 0.75 <= pace <= 1.25, (before, after)
        shown_ms = TICK_MS + (after.at[0] - 0.5) * STEP_MS
        assert after.ms - shown_ms <= 300, after


def test_draw_a_walker_on_its_route_and_facing_along_it(drawings: Drawings) -> None:
    drawing = drawings["corner"]
    for drawn in drawing:
        assert min(abs(drawn.at[1] - 0.5), abs(drawn.at[0] - 6.5)) < 0.01, drawn
    going_east = [drawn for drawn in drawing if 2.5 < drawn.at[0] < 6.4]
    going_south = [drawn for drawn in drawing if drawn.at[1] > 2.5]
    for part, facing in (going_east, "EAST"), (going_south, "SOUTH"):
        assert part
        for drawn in part:
            assert faces(drawn, facing), drawn
    assert is_at(drawing[-1], 6, 6)


def test_draw_a_jump_without_a_slide(drawings: Drawings) -> None:
    drawing = drawings["jump"]
    assert {round(drawn.at[1], 2) for drawn in drawing} == {0.5, 12.5}
    assert is_at(drawing[-1], 2, 12)


@pytest.mark.parametrize(
    ("name", "rows", "end"),
    [
        ("stairs", {(0.5, 0), (9.5, 1)}, (2, 9, 1)),
        ("own stairs", {(0.5, 0), (9.5, 1)}, (0, 9, 1)),
        ("refused stairs", {(0.5, 0), (1.5, 1)}, (0, 0)),
        ("put below", {(0.5, 0), (0.5, 1)}, (0, 0, 1)),
    ],
)
def test_draw_a_change_of_level_as_a_jump(
    drawings: Drawings, name: str, rows: set[tuple[float, int]], end: Spot
) -> None:
    assert {(round(drawn.at[1], 2), drawn.z) for drawn in drawings[name]} == rows
    assert is_at(drawings[name][-1], *end)


def test_draw_the_facing_of_the_server_for_a_move_backward(drawings: Drawings) -> None:
    assert all(faces(drawn, "WEST") for drawn in drawings["backward"])
    assert is_at(drawings["backward"][-1], 4, 0)


@pytest.mark.parametrize("id", [WALKER, PLAYER])
def test_draw_a_turn_on_the_spot(drawings: Drawings, id: str) -> None:
    for drawn in drawings[f"turn {id}"]:
        assert is_at(drawn, 0, 0), drawn
        assert 1000 <= drawn.ms < 1600 or faces(drawn, "SOUTH" if drawn.ms < 1000 else "NORTHWEST")


def test_draw_the_rest_of_a_move_that_a_keyframe_has(drawings: Drawings) -> None:
    drawing = drawings["under way"]
    assert_never_goes_west(drawing)
    assert 0.6 < drawing[0].at[0] < 0.8
    assert 1.1 <= next(drawn for drawn in drawing if drawn.ms > 1000).at[0] <= 1.3
    assert is_at(drawing[-1], 1, 0)


def test_draw_a_keyframes_move_between_its_exact_positions(drawings: Drawings) -> None:
    drawing = drawings["gliding"]
    assert_never_goes_west(drawing)
    assert {round(drawn.at[1], 2) for drawn in drawing} == {0.2}
    assert 1.0 < drawing[0].at[0] < 1.2
    assert math.isclose(drawing[-1].at[0], 1.9, abs_tol=0.01)


def test_draw_nobody_past_its_last_move_when_frames_stop(drawings: Drawings) -> None:
    drawing = drawings["stall"]
    assert_never_goes_west(drawing)
    assert 9.5 <= drawing[-1].at[0] <= 10.501


@pytest.mark.parametrize("trip_ms", TRIPS_MS)
def test_draw_the_player_at_once_and_never_pull_it_back(drawings: Drawings, trip_ms: int) -> None:
    drawing = drawings[f"stroll {trip_ms}"]
    assert next(drawn for drawn in drawing if drawn.ms > 1040).at[0] > 0.55
    assert_never_goes_west(drawing)
    assert is_at(drawing[-1], 10, 0)


@pytest.mark.parametrize(
    ("name", "told_ms", "spot"),
    [("rejected", 1330, (1, 0)), ("put", 2000, (9, 9)), ("put while walking", 1740, (9, 9))],
)
def test_draw_the_player_where_the_server_has_it_after_a_correction(
    drawings: Drawings, name: str, told_ms: int, spot: Spot
) -> None:
    for drawn in drawings[name]:
        assert drawn.ms < told_ms + 1000 or is_at(drawn, *spot), drawn
