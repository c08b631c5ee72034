"""Worlds for the tests, and a check of a replica against what the server lists."""

import math
from contextlib import contextmanager

import pytest

from prowl import ProwlError, inputs, v1

WORLD = "w"
BAT = 1
PLAYER = 2**63 + 1

CAVE = """\
.....
.###.
....."""

BRAINS = {
    "bat": """{name: bat, speed: 10, behavior: {reactive_selector: [
        {if: target.in_reach, act: {name: bite, takes: 100ms}}, chase, wander]}}""",
    "moth": "{name: moth, speed: 10, behavior: wander}",
    "rock": "{name: rock, behavior: idle}",
}


def field(width, height, left=0, top=0):
    bounds = v1.Rect(x=left, y=top, width=width, height=height)
    return v1.Grid(bounds=bounds, cells=bytes(width * height))


def create_world(client, **settings):
    """By default a stepped cave, with a bat at the top left and the player at the bottom right."""
    defaults = {
        "world_id": WORLD,
        "clock": v1.CLOCK_STEPPED,
        "brains": [v1.File(name=f"{name}.yaml", text=text) for name, text in BRAINS.items()],
        "spawns": [
            inputs.spawn_npc(BAT, "bat", (0, 0)).spawn,
            inputs.spawn_player(PLAYER, (4, 2)).spawn,
        ],
    }
    if "grid" not in settings:
        defaults["map_files"] = v1.MapFiles(files=[v1.File(name="cave.txt", text=CAVE)])
    return client.worlds.create_world(**defaults | settings)


def step(client, *batch):
    return client.frames.step(world_id=WORLD, inputs=batch).outcome


@contextmanager
def fails_with(code, words=None):
    with pytest.raises(ProwlError, match=words) as caught:
        yield
    assert caught.value.code == code, caught.value


def assert_mirrors(replica, client):
    world = client.worlds.get_world(world_id=WORLD).world
    assert (replica.epoch, replica.tick) == (world.epoch, world.tick)
    assert replica.revision == world.revision
    _assert_same_entities(replica, client)
    _assert_same_grid(replica.grid, client)


def _assert_same_entities(replica, client):
    pages = [client.worlds.list_entities(world_id=WORLD)]
    while token := pages[-1].next_page_token:
        pages.append(client.worlds.list_entities(world_id=WORLD, page_token=token))
    listed = [each for page in pages for each in page.entities if _covers(replica.area, each.cell)]
    assert sorted(replica.entities) == [each.id for each in listed]
    for each in listed:
        own, said = replica.entities[each.id], each.decision
        assert (own.id, own.kind, own.size) == (each.id, each.kind, each.size)
        assert own.cell == _pair(each.cell)
        assert (own.action, own.reason, own.brain) == (said.action, said.reason, said.brain)
        assert own.target_id == (said.target_id if said.HasField("target_id") else None)
        if each.HasField("position"):
            assert math.dist(own.position, _pair(each.position)) < 1e-6  # offsets have 32 bits
        else:
            assert own.position is None


def _assert_same_grid(grid, client):
    parts = [part.grid for part in client.worlds.get_grid(world_id=WORLD)]
    bounds = parts[0].bounds
    assert grid.bounds == (bounds.x, bounds.y, bounds.width, bounds.height)
    assert grid.geometry == parts[0].geometry
    assert grid.cells == b"".join(part.cells for part in parts)

    def terrain(each):
        return each.name, each.cost or 1, each.blocks_movement, each.blocks_sight

    assert list(map(terrain, grid.terrains)) == list(map(terrain, parts[0].terrains))

    def edge(kind, *ends):
        return kind, ends if kind == v1.EDGE_KIND_ONE_WAY else frozenset(ends)

    assert {edge(own.kind, own.start, own.end) for own in grid.edges.values()} == {
        edge(each.kind, *_ends(each)) for part in parts for each in part.edges
    }
    assert {
        name: (own.start, own.end, own.cost, own.one_way, own.enabled)
        for name, own in grid.links.items()
    } == {
        each.name: (*_ends(each), each.cost, each.one_way, each.enabled)
        for part in parts
        for each in part.links
    }


def _covers(area, cell):
    return area is None or (
        0 <= cell.x - area.x < area.width and 0 <= cell.y - area.y < area.height
    )


def _pair(message):
    return message.x, message.y


def _ends(message):
    return _pair(getattr(message, "from")), _pair(message.to)
