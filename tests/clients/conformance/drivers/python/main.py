"""The Python library's driver. ../../README.md has the contract."""

import base64
import json
import sys
from pathlib import Path
from typing import Any

from prowl import Around, Client, Entity, Grid, ProwlError, Replica, inputs, v1

Json = dict[str, Any]


def report(fields: Json) -> None:
    print("@", json.dumps(fields), flush=True)


def report_error(error: ProwlError) -> None:
    report({"error": error.code.name.lower(), "message": str(error)})


def grid_state(grid: Grid) -> Json:
    return {
        "levels": [
            {
                "name": each.name,
                "bounds": each.bounds,
                "cells": base64.b64encode(each.cells).decode(),
            }
            for each in grid.levels
        ],
        "terrains": [
            {
                "name": terrain.name,
                "cost": terrain.cost,
                "blocksMovement": terrain.blocks_movement,
                "blocksSight": terrain.blocks_sight,
            }
            for terrain in grid.terrains
        ],
        "edges": [{"from": e.start, "to": e.end, "kind": e.kind} for e in grid.edges.values()],
        "links": [
            {
                "name": link.name,
                "from": link.start,
                "to": link.end,
                "cost": link.cost,
                "oneWay": link.one_way,
                "enabled": link.enabled,
            }
            for link in grid.links.values()
        ],
    }


def entity_state(entity: Entity) -> Json:
    same = ("kind", "size", "cell", "position", "action", "reason", "brain", "moving")
    same += ("facing", "look", "faction", "tags", "hidden")
    target = None if entity.target_id is None else str(entity.target_id)
    return {name: getattr(entity, name) for name in same} | {
        "id": str(entity.id),
        "targetId": target,
        "move": [entity.move.start_tick, entity.move.ticks] if entity.moving else None,
    }


def state(replica: Replica) -> Json:
    changes, lost = replica.changes, replica.changes.lost_events
    try:
        grid = grid_state(replica.grid)
    except ProwlError:
        grid = None
    lists = {
        "entered": changes.entered,
        "left": changes.left,
        "outOfArea": changes.out_of_area,
        "moved": changes.moved,
        "decided": changes.decided,
        "updated": changes.updated,
        "stopped": changes.stopped,
    }
    return {
        "epoch": replica.epoch,
        "tick": str(replica.tick),
        "hash": str(replica.hash),
        "revision": str(replica.revision),
        "acceptedInputs": str(replica.accepted_inputs),
        "area": replica.area,
        "grid": grid,
        "entities": list(map(entity_state, replica.entities.values())),
        "acts": [
            {"id": str(act.id), "name": act.name, "tick": str(act.tick)}
            for acts in replica.acts.values()
            for act in acts
        ],
        "changes": {
            **{name: [str(entity.id) for entity in each] for name, each in lists.items()},
            "keyframe": changes.keyframe,
            "events": [
                {"id": str(e.id), "kind": e.kind, "name": e.name, "inferred": e.inferred}
                for e in changes.events
            ],
            "lostEvents": [str(lost[0]), str(lost[-1])] if lost else None,
        },
    }


def resume_state(point: v1.ResumePoint) -> Json:
    rect = point.area
    level = [rect.z] if rect.z else []
    area = [rect.x, rect.y, rect.width, rect.height, *level] if point.HasField("area") else None
    return {"epoch": point.epoch, "tick": str(point.tick), "area": area}


def replay(job: Json) -> None:
    for case in job["cases"]:
        replica = Replica()
        for step in case["steps"]:
            if "resume" in step:
                point = replica.resume()
                report({"resume": None if point is None else resume_state(point)})
                continue
            frame = v1.Frame.FromString(base64.b64decode(step["frame"]["binary"]))
            try:
                report(state(replica) if replica.apply(frame) else {"waiting": True})
            except ProwlError as error:
                report_error(error)


def follow(job: Json) -> None:
    around = job["around"] and Around(int(job["around"]["entityId"]), job["around"]["radius"])
    for replica in Client(job["address"], key=job["key"]).follow(job["world"], around):
        report(state(replica))


def step(job: Json) -> None:
    stepper = Client(job["address"], key=job["key"]).stepper(job["world"])
    while True:
        move = inputs.move_player(int(job["player"]), (1, 1))
        stepper.step([move], ticks=job["ticks"], on_tick=lambda replica: report(state(replica)))


def main() -> None:
    job = json.loads(Path(sys.argv[1]).read_bytes())
    try:
        {"replay": replay, "follow": follow, "step": step}[job["job"]](job)
    except ProwlError as error:
        report_error(error)


main()
