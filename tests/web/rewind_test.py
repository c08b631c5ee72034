"""A world's past, its breakpoints and the versions of its brains, through the API."""

import json
import subprocess

from served import PROWL, envelope, until

SENTRY = """
name: sentry
speed: 100
behavior:
  machine:
    states:
      hunt: {do: chase, transitions: [{if: home.distance >= 3, to: rest}]}
      rest: {do: {act: rest}}
"""
SPAWNS = [
    {"id": 1, "brain": "sentry", "cell": {}},
    {"id": 100, "kind": "ENTITY_KIND_PLAYER", "cell": {"x": 9}},
]


def brain(text=SENTRY):
    return {"name": "sentry.yaml", "text": text}


def watch_post(server, **more):
    server.create("." * 10, brains=[brain()], spawns=SPAWNS, **more)
    return server


def refusal(server, method, **request):
    status, reply = server.ask(method, {"worldId": "w"} | request)
    assert status != 200
    return reply["code"], reply["message"]


def explain(server, *flags):
    words = [PROWL, "explain", "w", "1", "--server", server.address, *flags]
    return subprocess.run(words, capture_output=True, text=True, check=False)


def past_frame(server, **request):
    parts = server.stream("DebugService/GetPastFrame", envelope({"worldId": "w"} | request))
    (_, first), (_, end) = parts
    assert end == {}
    return first["frame"]


def test_the_command_line_explains_a_past_tick_as_it_did_at_the_time(serve):
    server = watch_post(serve())
    told = {}
    for tick in range(1, 7):
        server.call("FrameService/Step")
        told[tick] = explain(server, "--json").stdout
    server.call("WorldService/LoadBrain", brain=brain("{name: sentry, behavior: idle}"))
    server.call("FrameService/Step", inputs=[{"remove": {"id": 1}}])
    for tick in (6, 2, 4, 1):
        assert explain(server, "--json", "--tick", str(tick)).stdout == told[tick]

    assert [each["text"] for each in json.loads(told[4])["transitions"]] == [
        "hunt to rest: if home.distance >= 3"
    ]
    assert "yes  home.distance >= 3" in explain(server, "--tick", "4").stdout
    assert "in tick 7: id: there is no entity 1" in explain(server, "--tick", "7").stderr
    assert "8 is ahead of the world, which is at tick 7" in explain(server, "--tick", "8").stderr
    assert "--tick" in explain(server, "--tick", "soon").stderr

    then = server.call("WorldService/GetBrain", name="sentry", tick=6)
    assert then["version"] != server.call("WorldService/GetBrain", name="sentry")["version"]
    past = server.call("WorldService/ExplainEntity", entityId=1, tick=6)["explanation"]
    assert past["brainVersion"] == then["version"]


def test_the_last_minute_is_kept_and_what_is_gone_is_refused_by_name(serve):
    server = watch_post(serve(), tickRate=2)
    for _ in range(3):
        server.call("FrameService/Step", ticks=1000)
    timeline = server.call("DebugService/GetTimeline")
    assert timeline["ticks"] == {"first": "2880", "last": "3000"}
    assert server.call("WorldService/ExplainEntity", entityId=1, tick=2880)
    code, message = refusal(server, "WorldService/ExplainEntity", entityId=1, tick=5)
    assert code == "failed_precondition"
    assert "5 is no longer kept; the world has 2880 to 3000" in message

    off = watch_post(serve("--rewind", "off"))
    assert "`rewind` is off" in off.call("DebugService/GetTimeline")["reason"]
    assert "`rewind` is off" in explain(off, "--tick", "0").stderr
    assert explain(off).returncode == 0


def test_a_past_frame_has_the_grid_and_the_entities_of_its_tick(serve):
    server = watch_post(serve())
    hashes = [server.call("FrameService/Step")["frame"]["hash"] for _ in range(2)]
    wall = {"area": {"x": 7, "width": 1, "height": 1}, "terrain": "wall"}
    server.call("WorldService/EditGrid", edit={"paints": [wall]})
    server.call("FrameService/Step")

    frame = past_frame(server, tick=2)
    assert (frame["hash"], frame["revision"]) == (hashes[1], "1")
    assert [entity["cell"]["x"] for entity in frame["entered"]] == [2, 9]
    assert frame["grid"] != past_frame(server, tick=3)["grid"]
    near = past_frame(server, tick=1, knownRevision=1, area={"width": 4, "height": 1})
    assert "grid" not in near
    assert [entity["id"] for entity in near["entered"]] == ["1"]


def test_a_breakpoint_pauses_its_world_at_that_very_tick_and_the_pause_is_stored(serve, tmp_path):
    flags = ("--data", str(tmp_path / "data"))
    server = watch_post(serve(*flags), clock="CLOCK_REAL_TIME", paused=True, tickRate=100)
    breakpoints = [{"stuck": True}, {"brain": "sentry", "state": "rest"}]
    server.call("DebugService/SetBreakpoints", breakpoints=breakpoints)
    server.call("WorldService/UpdateWorld", paused=False)
    hit = until(lambda: server.call("DebugService/GetTimeline").get("hit"))
    assert hit == {"breakpoint": breakpoints[1], "entityId": "1", "tick": "4"}
    world = server.call("WorldService/GetWorld")["world"]
    assert (world["tick"], world["paused"]) == ("4", True)
    moments = server.call("DebugService/ListMoments", entityId=1, fromTick=1)["moments"]
    assert [(each["tick"], each["decision"]["action"]) for each in moments] == [
        ("1", "chase"),
        ("4", "rest"),
        ("4", "rest"),
    ]
    assert moments[0]["decision"]["targetId"] == "100"

    server.stop()
    again = serve(*flags)
    world = again.call("WorldService/GetWorld")["world"]
    assert (world["tick"], world["paused"]) == ("4", True)
    assert "breakpoints" not in again.call("DebugService/GetTimeline")


def test_breakpoints_that_cannot_work_are_refused(server):
    def message(breakpoints):
        return refusal(server, "DebugService/SetBreakpoints", breakpoints=breakpoints)[1]

    assert "a stepped world has no timer" in message([{"stuck": True}])
    assert "breakpoints[0]: give a `node`" in message([{"stuck": False}])
    assert "past the limit of 64" in message([{"stuck": True}] * 65)


def test_a_load_can_state_what_it_replaces_and_a_check_changes_nothing(serve):
    server = watch_post(serve())
    first = server.call("WorldService/GetBrain", name="sentry")["version"]
    lazy = brain("{name: sentry, behavior: idle}")
    checked = server.call("WorldService/LoadBrain", brain=lazy, checkOnly=True)
    assert (checked["name"], checked["currentVersion"]) == ("sentry", first)
    assert server.call("WorldService/GetBrain", name="sentry")["version"] == first
    lost = brain("{name: sentry, behavior: {go_to: {at: [50, 50]}}}")
    assert refusal(server, "WorldService/LoadBrain", brain=lost, checkOnly=True) == refusal(
        server, "WorldService/LoadBrain", brain=lost
    )

    assert refusal(server, "WorldService/LoadBrain", brain=lazy, expectedVersion=0) == (
        "failed_precondition",
        'expected_version: the world already has a brain named "sentry"',
    )
    loaded = server.call("WorldService/LoadBrain", brain=lazy, expectedVersion=first)
    assert loaded["version"] == checked["version"] != first
    stale = refusal(server, "WorldService/LoadBrain", brain=brain(), expectedVersion=first)
    assert "has another version" in stale[1]
    assert server.call("WorldService/GetBrain", name="sentry")["version"] == loaded["version"]
    new = brain("{name: cook, behavior: idle}")
    assert server.call("WorldService/LoadBrain", brain=new, expectedVersion=0)["name"] == "cook"
