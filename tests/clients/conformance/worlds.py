"""The worlds in which the suite records and follows."""

import base64
from dataclasses import dataclass

from driver import Json
from server import Server

# Neither fits a double, nor a signed 64-bit number.
PLAYER = str(2**63 + 1)
BAT = str(2**64 - 2)

BRAINS = {
    "bat": """{name: bat, speed: 10, behavior: {reactive_selector: [
        {if: target.in_reach, act: {name: bite, takes: 150ms}}, chase, wander]}}""",
    "moth": "{name: moth, speed: 7, behavior: wander}",
    "monk": "{name: monk, behavior: {act: {name: chant, takes: 7s}}}",
}


def cell(x: int, y: int, z: int = 0) -> Json:
    return {"x": x, "y": y} | ({"z": z} if z else {})


def rect(x: int, y: int, width: int, height: int, z: int = 0) -> Json:
    return cell(x, y, z) | {"width": width, "height": height}


def field(bounds: Json) -> Json:
    cells = bytes(bounds["width"] * bounds["height"])
    return {"bounds": bounds, "cells": base64.b64encode(cells).decode()}


def floors(**levels: Json) -> Json:
    """A field for each of these bounds."""
    cells = bytes(sum(bounds["width"] * bounds["height"] for bounds in levels.values()))
    listed = [{"name": name, "bounds": bounds} for name, bounds in levels.items()]
    return {"levels": listed, "cells": base64.b64encode(cells).decode()}


def npc(id: int | str, brain: str, x: int, y: int) -> Json:
    return {"id": str(id), "brain": brain, "cell": cell(x, y)}


def move_player(x: int, y: int, z: int = 0, ticks: int = 0) -> Json:
    return {"movePlayer": {"id": PLAYER, "cell": cell(x, y, z), "ticks": ticks}}


def paint(area: Json, terrain: str) -> Json:
    return {"editGrid": {"paints": [{"area": area, "terrain": terrain}]}}


@dataclass(frozen=True)
class World:
    server: Server
    id: str = "w"

    def create(self, **settings: object) -> "World":
        """By default a stepped field round (0, 0), where a bat hunts the player among others."""
        defaults = {
            "grid": field(rect(-4, -3, 16, 10)),
            "clock": "CLOCK_STEPPED",
            "seed": 7,
            "brains": [{"name": f"{name}.yaml", "text": text} for name, text in BRAINS.items()],
            "spawns": [
                {"id": PLAYER, "kind": "ENTITY_KIND_PLAYER", "cell": cell(1, 1)},
                npc(BAT, "bat", -3, -2),
                npc(1, "monk", 0, 3),
                npc(10, "monk", 9, 5),
                npc(2, "moth", 3, 0),
                npc(3, "moth", 8, 2) | {"mover": {"size": 2}},
            ],
        }
        self.call("WorldService/CreateWorld", **defaults | settings)
        return self

    def call(self, method: str, **fields: object) -> Json:
        return self.server.call(method, {"worldId": self.id, **fields})

    def send(self, *inputs: Json) -> None:
        assert "rejections" not in self.call("WorldService/SendInputs", inputs=inputs)["outcome"]

    def step(self, *inputs: Json) -> str:
        """Gives the tick that it ran."""
        outcome = self.call("FrameService/Step", inputs=inputs)["outcome"]
        assert "rejections" not in outcome, outcome
        return outcome["tick"]

    def describe(self) -> Json:
        return self.call("WorldService/GetWorld")["world"]

    def delete(self) -> None:
        self.call("WorldService/DeleteWorld")
