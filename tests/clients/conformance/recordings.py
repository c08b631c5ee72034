"""Plays worlds on the real server, and records what a subscriber gets.

Each play checks that its recording has what it is meant to show, and the twin is compared with the
server's own lists as it goes.
"""

from collections.abc import Callable, Iterator

from driver import Json
from frames import parse
from server import HISTORY_TICKS
from states import assert_mirrors
from twin import Twin
from worlds import BAT, PLAYER, World, cell, field, floors, move_player, npc, paint, rect

RESUME = None
Recording = list[Json | None]
"""Frames and parts of them, with RESUME wherever the subscriber lost its connection."""


class Recorder:
    def __init__(self, world: World) -> None:
        self.world = world
        self.recording: Recording = []
        self.states: list[Json] = []
        self.subscription_id = ""
        self._twin = Twin()
        self._stream: Iterator[Json] = iter(())

    def subscribe(self, **options: object) -> Json:
        """Starts or resumes, and reads one frame."""
        self.recording.append(RESUME)
        if point := self._twin.resume()["resume"]:
            options["resume"] = point | {"area": point["area"] and rect(*point["area"])}
        request = {"worldId": self.world.id, **options}
        self._stream = self.world.server.stream("FrameService/Subscribe", request)
        return self.read()

    def read(self) -> Json:
        for message in self._stream:
            self.subscription_id = message.get("subscriptionId", self.subscription_id)
            if "frame" in message:
                self.recording.append(message["frame"])
                state = self._twin.apply(parse(message["frame"]))
                if "waiting" not in state:
                    self.states.append(state)
                    return state
        raise AssertionError("the subscription ended")

    def step(self, *inputs: Json, then: int = 0) -> None:
        """Records a tick with these inputs, and `then` so many without any."""
        for batch in [inputs] + [()] * then:
            self.world.step(*batch)
            assert_mirrors(self.read(), self.world)

    def skip(self, ticks: int) -> None:
        self._stream = iter(())
        for _ in range(ticks):
            self.world.step()

    def has(self, *changes: str) -> bool:
        return all(any(state["changes"][name] for state in self.states) for name in changes)


def _inferred_kinds(state: Json) -> set[int]:
    return {event["kind"] for event in state["changes"]["events"] if event["inferred"]}


def a_hunt(recorder: Recorder) -> None:
    recorder.world.create()
    recorder.subscribe()
    recorder.step(then=14)
    recorder.step(move_player(2, 1, ticks=3), {"spawn": npc(4, "bat", 5, 5)}, then=5)
    recorder.step({"teleport": {"id": BAT, "cell": cell(0, 0)}}, move_player(-4, 6), then=3)
    recorder.step({"remove": {"id": "1"}}, {"remove": {"id": "2"}}, {"spawn": npc(2, "monk", 7, 0)})
    recorder.step({"remove": {"id": PLAYER}}, then=3)
    assert recorder.has("left", "moved", "decided", "stopped", "events")


def a_continuous_world(recorder: Recorder) -> None:
    recorder.world.create(continuous=True)
    recorder.subscribe()
    recorder.step(then=8)
    recorder.step({"movePlayer": {"id": PLAYER, "position": {"x": -0.25, "y": 0}}}, then=8)
    assert any("offsetX" in frame.get("moves", {}) for frame in filter(None, recorder.recording))


def edits(recorder: Recorder) -> None:
    def edge(start: Json, end: Json, kind: str) -> Json:
        return {"from": start, "to": end, "kind": f"EDGE_KIND_{kind}"}

    a, b, c = cell(0, 0), cell(-1, 0), cell(0, -1)
    mud, door = 'boue "épaisse" 泥 🐸', {"name": "door", "from": a, "to": cell(11, 6)}
    recorder.world.create()
    recorder.subscribe()
    for edit in [
        {"terrains": [{"name": mud, "cost": 2.5}, {"name": "fog", "blocksSight": True}]},
        {"paints": [{"area": rect(-4, -3, 16, 2), "terrain": name} for name in ("fog", mud)]},
        {"terrains": [{"name": mud}], "paints": [{"area": rect(11, 3, 1, 2), "terrain": "wall"}]},
        {
            "edges": [
                edge(a, b, "WALL"),
                edge(a, c, "ONE_WAY"),
                edge(cell(5, 5), cell(6, 5), "WALL"),
            ]
        },
        {"edges": [edge(b, a, "OPEN"), edge(c, a, "ONE_WAY")]},
        {"links": [door, {"name": "slide", "from": b, "to": cell(4, 4), "oneWay": True}]},
        {"switchLinks": [{"name": "door"}]},
        {"links": [door | {"name": "gate", "cost": 3, "enabled": False}], "removeLinks": ["slide"]},
        {"switchLinks": [{"name": "gate", "enabled": True}]},
    ]:
        recorder.step({"editGrid": edit})
    recorder.step(paint(rect(2, 2, 3, 3), "water"), paint(rect(3, 3, 1, 1), "floor"))
    recorder.skip(HISTORY_TICKS + 1)
    assert recorder.subscribe()["grid"]["edges"]


def traits_and_objects(recorder: Recorder) -> None:
    def set_traits(id: str, **traits: object) -> Json:
        return {"setTraits": {"id": id, **traits}}

    tree = {"id": "7", "kind": "ENTITY_KIND_OBJECT", "cell": cell(6, -2), "look": "chêne 🌳"}
    recorder.world.create()
    recorder.subscribe()
    recorder.step({"spawn": tree | {"tags": ["tree", "old"]}}, then=1)
    recorder.step(
        set_traits("1", facing="FACING_NORTH", look="robed", faction="abbey", addTags=["holy"]),
        set_traits("7", removeTags=["tree", "old"], look=""),
        set_traits("10", mover={"size": 2}),
        set_traits(BAT, hidden=True),
        then=1,
    )
    recorder.step(set_traits(BAT, hidden=False), move_player(2, 2, ticks=60))
    assert recorder.has("updated")
    recorder.skip(HISTORY_TICKS + 1)
    assert any(each["moving"] for each in recorder.subscribe()["entities"] if each["id"] == PLAYER)
    recorder.step(then=20)


def _play_on_levels(recorder: Recorder, **settings: object) -> None:
    grid = floors(yard=rect(-4, -3, 16, 10), cellar=rect(0, 0, 5, 4), attic=rect(-2, 1, 7, 3))
    stairs = {"name": "stairs", "from": cell(-2, -2), "to": cell(0, 0, 1)}
    walls = [{"from": cell(3, 1, z), "to": cell(3, 2, z)} for z in range(3)]
    around = {"around": {"entityId": PLAYER, "radius": 2}}
    recorder.world.create(grid=grid | {"links": [stairs], "edges": walls}, **settings)
    recorder.subscribe()
    recorder.step(paint(rect(4, 2, 1, 2, 1), "water"), paint(rect(-2, 3, 3, 1, 2), "wall"))
    recorder.step({"editGrid": {"edges": [walls[1] | {"kind": "EDGE_KIND_OPEN"}]}})
    recorder.step({"order": {"id": BAT, "moveTo": cell(2, 0, 1)}}, then=20)
    assert [each["cell"][2:] for each in recorder.states[-1]["entities"]].count([1]) == 1
    recorder.step(move_player(1, 1, 2, ticks=3), then=3)
    assert recorder.subscribe(area=around)["area"] == [-1, 1, 5, 3, 2]
    recorder.step(move_player(1, 1, 1), then=1)
    recorder.skip(1)
    assert not recorder.subscribe(area=around)["changes"]["keyframe"]
    recorder.step(move_player(1, 1), then=1)


def levels(recorder: Recorder) -> None:
    _play_on_levels(recorder)


def continuous_levels(recorder: Recorder) -> None:
    _play_on_levels(recorder, continuous=True)


def inputs_that_a_keyframe_already_has(recorder: Recorder) -> None:
    link = {"name": "door", "from": cell(0, 0), "to": cell(5, 5)}
    recorder.world.create().step({"editGrid": {"links": [link]}})
    recorder.world.send(
        {"editGrid": {"removeLinks": ["door"]}},
        {"remove": {"id": "2"}},
        {"spawn": npc(5, "moth", 6, 6)},
    )
    recorder.subscribe()
    recorder.step(paint(rect(0, 0, 1, 1), "water"), then=1)
    repeat = recorder.recording[2]
    assert (len(repeat["edits"]), repeat["left"], len(repeat["entered"])) == (2, ["2"], 1)


def no_grid(recorder: Recorder) -> None:
    recorder.world.create()
    assert recorder.subscribe(omitGrid=True)["grid"] is None
    recorder.step(paint(rect(0, 0, 1, 1), "wall"), then=1)


def areas(recorder: Recorder) -> None:
    around = {"around": {"entityId": PLAYER, "radius": 2}}
    recorder.world.create()
    recorder.subscribe(area=around)
    recorder.step(then=3)
    recorder.step(move_player(9, 4), then=3)
    for area in rect(-2, -2, 5, 7), rect(50, 50, 2, 2), rect(-9, -9, 30, 30):
        move = {"subscriptionId": recorder.subscription_id, "area": {"rect": area}}
        recorder.world.call("FrameService/MoveAreas", moves=[move])
        recorder.step(then=1)
    recorder.skip(1)
    assert not recorder.subscribe(area=around)["changes"]["keyframe"]
    assert recorder.subscribe()["changes"]["keyframe"] == 4  # NEW_SCOPE
    recorder.step()
    assert recorder.has("outOfArea")


def resyncs(recorder: Recorder) -> None:
    recorder.world.create(tickRate=1)  # so that its 90 s of events are 90 ticks
    recorder.subscribe()
    recorder.step(then=2)
    recorder.skip(1)
    assert not recorder.subscribe()["changes"]["keyframe"]
    recorder.skip(HISTORY_TICKS + 5)
    behind = recorder.subscribe()["changes"]
    assert (behind["keyframe"], behind["lostEvents"], bool(behind["events"])) == (2, None, True)
    recorder.step()
    recorder.skip(150)
    assert recorder.subscribe()["changes"]["lostEvents"]
    recorder.step(then=2)


def new_epochs(recorder: Recorder) -> None:
    world = recorder.world.create()
    recorder.subscribe()
    recorder.step(paint(rect(5, 5, 2, 1), "wall"), then=5)
    world.server.kill()
    world.server.start()
    assert recorder.subscribe()["changes"]["keyframe"] == 3  # NEW_EPOCH
    recorder.step(then=2)
    # Another world of the same name has an earlier tick and revision, and other acts.
    world.delete()
    world.create(grid=field(rect(0, 0, 4, 4)), spawns=[npc(7, "monk", 1, 1), npc(6, "monk", 2, 2)])
    world.step()
    assert _inferred_kinds(recorder.subscribe()) == {1, 4}  # ACT_STARTED and ACT_HALTED
    recorder.step(paint(rect(3, 0, 1, 4), "water"), then=1)


def a_keyframe_too_large_for_one_message(recorder: Recorder) -> None:
    recorder.world.create(grid=field(rect(-4, -3, 1100, 1000)))
    recorder.world.step(paint(rect(1000, 900, 96, 97), "water"))
    assert_mirrors(recorder.subscribe(), recorder.world)
    assert recorder.recording[1]["more"]


PLAYS: list[Callable[[Recorder], None]] = [
    a_hunt,
    a_continuous_world,
    edits,
    traits_and_objects,
    levels,
    continuous_levels,
    inputs_that_a_keyframe_already_has,
    no_grid,
    areas,
    resyncs,
    new_epochs,
    a_keyframe_too_large_for_one_message,
]
