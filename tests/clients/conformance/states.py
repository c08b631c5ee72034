"""Compares a replica's state with the one that is due, and with what the server lists."""

from google.protobuf import json_format

from prowl.v1 import entity_pb2, frame_pb2, grid_pb2

from driver import Json
from twin import Grid, entity_state, level
from worlds import World

KNOWN_EVENTS = set(frame_pb2.EventKind.values()) - {0}
ID_LISTS = ("entered", "left", "outOfArea", "moved", "decided", "updated", "stopped")


def assert_same(report: Json, due: Json, where: str) -> None:
    problem = _difference(_tidy(report), _tidy(due), "the report")
    assert problem is None, f"{where}: {problem}"


def assert_mirrors(state: Json, world: World, key: str | None = None) -> None:
    """The world must stand still. With a token as `key`, it is compared as that player sees it."""
    reply = world.server.call("WorldService/ListEntities", {"worldId": world.id}, key)
    listed = [json_format.ParseDict(each, entity_pb2.Entity()) for each in reply["entities"]]
    described = world.describe()
    tick = int(described.get("tick", 0))
    entities = [entity_state(each, tick) for each in listed if _covers(state["area"], each.cell)]
    for entity in entities:
        if entity["position"]:
            # In a continuous world a list has no moves, and a frame has no turn on the spot.
            del entity["moving"], entity["move"], entity["facing"]
    due = {name: described.get(name, "0") for name in ("epoch", "tick", "revision")}
    due["entities"] = entities
    if state["grid"] is not None:
        parts = world.server.stream("WorldService/GetGrid", {"worldId": world.id})
        grids = [json_format.ParseDict(part["grid"], grid_pb2.Grid()) for part in parts]
        due["grid"] = Grid(grids).state()
    assert_same(state, due, f"beside the server at tick {due['tick']}")


def _covers(area: list[int] | None, cell) -> bool:
    if area is None:
        return True
    x, y, width, height, *z = area
    return z == level(cell.z) and 0 <= cell.x - x < width and 0 <= cell.y - y < height


def _tidy(report: Json) -> Json:
    """Takes out the differences that the contract allows."""
    tidy = dict(report)
    if "entities" in report:
        tidy["entities"] = sorted(report["entities"], key=lambda entity: int(entity["id"]))
    if "acts" in report:
        tidy["acts"] = sorted(report["acts"], key=lambda act: (act["id"], act["name"], act["tick"]))
    if grid := report.get("grid"):
        tidy["grid"] = grid | {
            "edges": sorted(map(_tidy_edge, grid["edges"]), key=lambda e: (e["from"], e["to"])),
            "links": sorted(grid["links"], key=lambda link: link["name"]),
        }
    if changes := report.get("changes"):
        tidy["changes"] = changes | {name: sorted(changes[name]) for name in ID_LISTS}
        tidy["changes"]["events"] = [e for e in changes["events"] if e["kind"] in KNOWN_EVENTS]
    return tidy


def _tidy_edge(edge: Json) -> Json:
    """A wall is the same either way round, and is the default kind."""
    if edge["kind"] not in (grid_pb2.EDGE_KIND_UNSPECIFIED, grid_pb2.EDGE_KIND_WALL):
        return edge
    start, end = sorted([edge["from"], edge["to"]])
    return {"from": start, "to": end, "kind": grid_pb2.EDGE_KIND_WALL}


def _difference(got: object, due: object, path: str) -> str | None:
    if isinstance(due, dict) and isinstance(got, dict):
        if missing := sorted(due.keys() - got.keys()):
            return f"{path} has no {missing[0]!r}: {got!r:.300}"
        inner = (_difference(got[name], due[name], f"{path}.{name}") for name in due)
    elif isinstance(due, list) and isinstance(got, list) and len(got) == len(due):
        inner = (_difference(got[i], due[i], f"{path}[{i}]") for i in range(len(due)))
    elif got == due or (type(due) is float and type(got) in (int, float) and abs(got - due) < 1e-5):
        return None
    else:
        return f"{path} is {got!r:.600}, but should be {due!r:.600}"
    return next(filter(None, inner), None)
