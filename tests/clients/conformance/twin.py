"""A slow, plain replica that gives the report which is due for each step of a replay."""

import base64
import copy

from prowl.v1 import entity_pb2, frame_pb2, grid_pb2

from driver import Json

STARTED, HALTED = frame_pb2.EVENT_KIND_ACT_STARTED, frame_pb2.EVENT_KIND_ACT_HALTED
ENDS = (frame_pb2.EVENT_KIND_ACT_SUCCEEDED, frame_pb2.EVENT_KIND_ACT_FAILED, HALTED)


def level(z: int) -> list[int]:
    return [z] if z else []


def pair(at) -> list[float]:
    return [at.x, at.y, *level(at.z)]


def box(area) -> list[int]:
    return [area.x, area.y, area.width, area.height, *level(area.z)]


def optional(message, name: str, convert, default=None):
    return convert(getattr(message, name)) if message.HasField(name) else default


def words(label) -> Json:
    return {"action": label.action, "reason": label.reason, "brain": label.brain}


def traits(entity: entity_pb2.Entity) -> Json:
    same = ("size", "facing", "look", "faction", "hidden")
    return {name: getattr(entity, name) for name in same} | {"tags": list(entity.tags)}


def moving(start_tick: int, ticks: int) -> Json:
    return {"moving": ticks > 0, "move": [start_tick, ticks] if ticks else None}


def entity_state(entity: entity_pb2.Entity, tick: int) -> Json:
    move = entity.move
    return {
        **words(entity.decision),
        **traits(entity),
        **moving(tick + move.ticks_left - move.ticks, move.ticks),
        "id": str(entity.id),
        "kind": entity.kind,
        "cell": pair(entity.cell),
        "position": optional(entity, "position", pair),
        "targetId": optional(entity.decision, "target_id", str),
    }


class Grid:
    def __init__(self, parts: list[grid_pb2.Grid]) -> None:
        self.levels = [each for part in parts for each in part.levels]
        self.levels = self.levels or [grid_pb2.Level(bounds=parts[0].bounds)]
        self.cells, rest = [], bytearray(b"".join(part.cells for part in parts))
        for each in self.levels:
            count = each.bounds.width * each.bounds.height
            self.cells.append(rest[:count])
            del rest[:count]
        self.terrains, self.edges, self.links = {}, {}, {}
        for part in parts:
            self._define(part)

    def edit(self, edit: grid_pb2.GridEdit) -> None:
        self._define(edit)
        for paint in edit.paints:
            left, top, width, *_ = box(self.levels[paint.area.z].bounds)
            terrain = list(self.terrains).index(paint.terrain)
            for y in range(paint.area.y, paint.area.y + paint.area.height):
                for x in range(paint.area.x, paint.area.x + paint.area.width):
                    self.cells[paint.area.z][(y - top) * width + x - left] = terrain
        for name in edit.remove_links:
            del self.links[name]
        for switch in edit.switch_links:
            self.links[switch.name] = self.links[switch.name] | {"enabled": switch.enabled}

    def state(self) -> Json:
        return {
            "levels": [
                {
                    "name": each.name,
                    "bounds": box(each.bounds),
                    "cells": base64.b64encode(cells).decode(),
                }
                for each, cells in zip(self.levels, self.cells, strict=True)
            ],
            "terrains": list(self.terrains.values()),
            "edges": [e for e in self.edges.values() if e["kind"] != grid_pb2.EDGE_KIND_OPEN],
            "links": list(self.links.values()),
        }

    def _define(self, source: grid_pb2.Grid | grid_pb2.GridEdit) -> None:
        for terrain in source.terrains:
            self.terrains[terrain.name] = {
                "name": terrain.name,
                "cost": optional(terrain, "cost", float, 1),
                "blocksMovement": terrain.blocks_movement,
                "blocksSight": terrain.blocks_sight,
            }
        for edge in source.edges:
            ends = {"from": pair(getattr(edge, "from")), "to": pair(edge.to)}
            self.edges[str(sorted(ends.values()))] = ends | {"kind": edge.kind}
        for link in source.links:
            self.links[link.name] = {
                "name": link.name,
                "from": pair(getattr(link, "from")),
                "to": pair(link.to),
                "cost": optional(link, "cost", float, 1),
                "oneWay": link.one_way,
                "enabled": optional(link, "enabled", bool, True),
            }


class Twin:
    def __init__(self) -> None:
        self._latest = frame_pb2.Frame()
        self._parts: list[frame_pb2.Frame] = []
        self._grid: Grid | None = None
        self._entities: dict[int, Json] = {}
        self._acts: list[tuple[int, str, int]] = []

    def resume(self) -> Json:
        self._parts = []
        latest = self._latest
        area = optional(latest, "area", box)
        point = {"epoch": latest.epoch, "tick": str(latest.tick), "area": area}
        return {"resume": point if latest.epoch else None}

    def apply(self, part: frame_pb2.Frame) -> Json:
        self._parts.append(part)
        if part.more:
            return {"waiting": True}
        parts, self._parts = self._parts, []
        frame = frame_pb2.Frame()
        for each in parts:
            frame.MergeFrom(each)
        if frame.keyframe:
            grids = [each.grid for each in parts if each.HasField("grid")]
            self._grid, self._entities = Grid(grids) if grids else None, {}
        elif (frame.epoch, frame.tick) != (self._latest.epoch, self._latest.tick + 1):
            return {"error": "failed_precondition"}
        for applied in frame.edits:
            if applied.revision > self._latest.revision:
                self._grid.edit(applied.edit)
        changes = self._change_entities(frame) | {
            "keyframe": frame.keyframe,
            "events": self._follow_acts(frame),
            "lostEvents": optional(frame, "lost_events", lambda r: [str(r.first), str(r.last)]),
        }
        self._latest = frame
        return {
            "epoch": frame.epoch,
            "tick": str(frame.tick),
            "hash": str(frame.hash),
            "revision": str(frame.revision),
            "acceptedInputs": str(frame.accepted_inputs),
            "area": optional(frame, "area", box),
            "grid": self._grid and self._grid.state(),
            "entities": copy.deepcopy(list(self._entities.values())),
            "acts": [{"id": str(id), "name": name, "tick": str(at)} for id, name, at in self._acts],
            "changes": changes,
        }

    def _change_entities(self, frame: frame_pb2.Frame) -> Json:
        entities, moves = self._entities, frame.moves
        left = [id for id in frame.left if entities.pop(id, None)]
        out_of_area = [id for id in frame.out_of_area if entities.pop(id, None)]
        entities |= {entity.id: entity_state(entity, frame.tick) for entity in frame.entered}
        for i, id in enumerate(moves.id):
            x, y, z = moves.x[i], moves.y[i], level(moves.z[i] if moves.z else 0)
            entities[id] |= moving(frame.tick, moves.ticks[i])
            entities[id] |= {"cell": [x, y, *z], "facing": moves.facing[i]}
            if moves.offset_x:
                entities[id]["position"] = [x + moves.offset_x[i], y + moves.offset_y[i], *z]
        for entity in frame.updated:
            entities[entity.id] |= traits(entity)
        for change in frame.decisions:
            entities[change.id] |= words(frame.labels[change.label])
            entities[change.id]["targetId"] = optional(change, "target_id", str)
        for id in frame.stopped:
            entities[id] |= moving(0, 0)
        lists = {
            "left": left,
            "outOfArea": out_of_area,
            "entered": [entity.id for entity in frame.entered],
            "moved": moves.id,
            "decided": [change.id for change in frame.decisions],
            "updated": [entity.id for entity in frame.updated],
            "stopped": frame.stopped,
        }
        return {name: list(map(str, ids)) for name, ids in lists.items()}

    def _follow_acts(self, frame: frame_pb2.Frame) -> list[Json]:
        events = [(event.id, event.kind, event.name, False) for event in frame.events]
        for event in frame.events:
            same = [act for act in self._acts if act[:2] == (event.id, event.name)]
            if event.kind == STARTED:
                self._acts.append((event.id, event.name, event.tick or frame.tick))
            elif event.kind in ENDS and same:
                self._acts.remove(same[0])
        held = self._acts = [act for act in self._acts if act[0] not in frame.out_of_area]
        if frame.keyframe:
            self._acts = [(act.id, act.name, act.tick) for act in frame.acts]
        if self._latest.epoch:
            events += [(a[0], HALTED, a[1], True) for a in sorted(held) if a not in self._acts]
            events += [(a[0], STARTED, a[1], True) for a in self._acts if a not in held]
        return [
            {"id": str(id), "kind": kind, "name": name, "inferred": inferred}
            for id, kind, name, inferred in events
        ]
