"""What the API has for the viewer: a brain's graph, an NPC's sight, and the time scale."""

import base64
import itertools

import pytest

from served import envelope

SENTRY = """name: sentry
senses: {sight: 2, cone: 90}
behavior:
  selector:
    - {if: target.visible, chase: {}}
    - idle
"""


def test_a_brain_comes_back_with_a_graph_that_explanations_refer_to(server):
    server.call("WorldService/LoadBrain", brain={"name": "s.yaml", "text": SENTRY})
    server.call("FrameService/Step", inputs=[{"spawn": {"id": 1, "brain": "sentry", "cell": {}}}])
    got = server.call("WorldService/GetBrain", name="sentry")
    assert (got["brain"]["name"], base64.b64decode(got["brain"]["data"]).decode()) == (
        "s.yaml",
        SENTRY,
    )
    nodes = {node["id"]: (node["text"], node["line"]) for node in got["graph"]["nodes"]}
    assert len(got["graph"]["arrows"]) == len(nodes) - 1
    active = server.call("WorldService/ExplainEntity", entityId=1)["explanation"]["active"]
    assert [nodes[one["node"]] for one in active] == [("selector", 4), ("idle", 6)]
    assert server.ask("WorldService/GetBrain", {"worldId": "w", "name": "owl"})[0] == 404


def test_sight_is_cut_by_range_walls_and_the_cone(server):
    rows = ["." * 7] * 3 + ["....#.."] + ["." * 7] * 3
    brains = [
        {"name": "s.yaml", "text": SENTRY},
        {"name": "b.yaml", "text": "{name: blind, behavior: idle}"},
        {"name": "r.yaml", "text": "{name: round, senses: {sight: 2}, behavior: chase}"},
    ]
    server.create("\n".join(rows), worldId="yard", brains=brains)

    def sight(brain, **more):
        spawn = {"spawn": {"id": 1, "brain": brain, "cell": {"x": 3, "y": 3}}}
        server.call(
            "WorldService/SendInputs", worldId="yard", inputs=[{"remove": {"id": 1}}, spawn]
        )
        told = server.call("WorldService/ExplainEntity", worldId="yard", entityId=1, **more)
        cells = told["explanation"].get("sight")
        return cells and set(zip(cells["x"], cells["y"], strict=True))

    all_round = sight("round", withSight=True)
    assert {(1, 1), (3, 5), (4, 3)} <= all_round
    assert not {(0, 3), (5, 3)} & all_round
    cone = sight("sentry", withSight=True)
    assert cone < all_round
    assert 1 < len(cone) <= 9
    assert sight("blind", withSight=True) is None
    assert sight("round") is None


@pytest.mark.parametrize(("scale", "period_us"), [(4, 12_500), (0.5, 100_000)])
def test_the_time_scale_sets_when_ticks_are_due(serve, scale, period_us):
    server = serve()
    server.create(clock="CLOCK_REAL_TIME", paused=True)
    world = server.call("WorldService/UpdateWorld", timeScale=scale)["world"]
    assert (world["timeScale"], world["paused"], world["tickRate"]) == (scale, True, 20)
    frames = server.stream("FrameService/Subscribe", envelope({"worldId": "w"}))
    next(frames)
    server.call("WorldService/UpdateWorld", paused=False)
    due = [int(next(frames)[1]["frame"]["timing"]["dueUs"]) for _ in range(12)]
    gaps = sorted(later - earlier for earlier, later in itertools.pairwise(due))
    assert gaps[5] == pytest.approx(period_us, rel=0.1)


def test_a_time_scale_has_bounds_and_needs_a_timer(server):
    server.create(worldId="live", clock="CLOCK_REAL_TIME", paused=True)
    for scale in (0, -1, 50.1, "NaN"):
        _, error = server.ask("WorldService/UpdateWorld", {"worldId": "live", "timeScale": scale})
        assert "is not from 0.01 to 50" in error["message"]
    _, error = server.ask("WorldService/UpdateWorld", {"worldId": "w", "timeScale": 2})
    assert error["code"] == "failed_precondition"
