"""The game: wounds, towers and banners. Commanders give orders, and Prowl carries them out."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from prowl import (
    AnyCell,
    Cell,
    Client,
    Entity,
    Terrain,
    inputs,
    path_query,
    read_map,
    unpack_cell,
    v1,
)

from gamekit import Game, read_brains

ASSETS = Path(__file__).parent / "assets"
TICK_RATE = 10
ENEMY = {"red": "blue", "blue": "red"}
TOWERS = 3
DAYLIGHT_TICKS = 180 * TICK_RATE


class Troop(NamedTuple):
    number: int
    squad: str
    mover: v1.Mover


TROOPS = {
    "ogre": Troop(2, "foot", v1.Mover(size=2)),
    "pikeman": Troop(12, "foot", v1.Mover()),
    "bowman": Troop(6, "foot", v1.Mover()),
    "rider": Troop(4, "horse", v1.Mover(terrains=[v1.MoverTerrain(name="ford", cost=2)])),
}
HEALTH = {"ogre": 60, "pikeman": 20, "bowman": 10, "rider": 20, "tower": 30, "banner": 80}
DAMAGE = {"smash": 6, "thrust": 2, "slash": 3, "shoot": 2}

# A tower's cell stops everybody but the NPC that shoots from it.
TOWER_GROUND = Terrain("tower", cost=1, blocks_movement=True, blocks_sight=False)
IN_TOWER = v1.Mover(terrains=[v1.MoverTerrain(name="tower", cost=1)])


@dataclass
class Unit:
    side: str
    kind: str
    health: int


@dataclass
class Commander:
    """A player. Several can share a side."""

    name: str
    side: str


def cells_of(body: Entity) -> list[Cell]:
    reach = range(body.size)
    return [Cell(body.cell.x + i, body.cell.y + j) for i in reach for j in reach]


def are_touching(a: Entity, b: Entity) -> bool:
    pairs = itertools.product(cells_of(a), cells_of(b))
    return any(abs(p.x - q.x) <= 1 and abs(p.y - q.y) <= 1 for p, q in pairs)


def is_behind(attacker: Entity, victim: Entity) -> bool:
    """By the centres of their bodies. A facing counts eighths of a turn from the east."""
    angle = (victim.facing - v1.FACING_EAST) * math.pi / 4
    offset = (attacker.size - victim.size) / 2
    x, y = attacker.cell.x - victim.cell.x + offset, attacker.cell.y - victim.cell.y + offset
    return x * round(math.cos(angle)) + y * round(math.sin(angle)) < 0


class Skirmish(Game):
    """Tear down the enemy's banner, or leave it no troops, or be the stronger at dusk."""

    def __init__(self, prowl: Client, world: str, seed: int) -> None:
        self.commanders: list[Commander] = []
        self.units: dict[int, Unit] = {}
        self.towers: dict[int, AnyCell] = {}
        self.towers_left = dict.fromkeys(ENEMY, TOWERS)
        self.dusk: int | None = None
        """The tick at which the battle ends. The first death sets it."""
        self._ids = itertools.count(1)
        request = v1.CreateWorldRequest(
            world_id=world,
            map_files=read_map(ASSETS / "maps/pass.tmx"),
            brains=read_brains(ASSETS / "brains"),
            spawns=[each.spawn for side in ENEMY for each in self._muster(side)],
            tick_rate=TICK_RATE,
            seed=seed,
        )
        super().__init__(prowl, request)
        self.places = prowl.places(world)
        self.send(inputs.edit_grid(terrains=[TOWER_GROUND]))

    def spot(self, name: str) -> AnyCell:
        return next(place for place in self.places if place.name == name).points[0]

    def squad(self, side: str, name: str) -> list[int]:
        kinds = [kind for kind, troop in TROOPS.items() if troop.squad == name]
        return [id for id, unit in self.units.items() if unit.side == side and unit.kind in kinds]

    def join(self, name: str) -> Commander:
        """They get the side that has fewer commanders."""
        side = min(ENEMY, key=[each.side for each in self.commanders].count)
        self.commanders.append(Commander(name, side))
        self.tell(f"{name} commands {side}")
        return self.commanders[-1]

    def leave(self, commander: Commander) -> None:
        self.commanders.remove(commander)
        self.tell(f"{commander.name} leaves")

    def march(
        self,
        commander: Commander,
        squad: str,
        to: AnyCell,
        formation: "v1.Formation.ValueType",
        *,
        queue: bool = False,
    ) -> None:
        if ids := self.squad(commander.side, squad):
            self.send(inputs.order_move(ids, to, formation=formation, queue=queue))
            shape = v1.Formation.Name(formation).removeprefix("FORMATION_").lower()
            self.tell(f"{commander.name} sends the {squad} to {to.x},{to.y} in a {shape}")

    def build_tower(self, commander: Commander, at: AnyCell) -> None:
        side = commander.side
        if objection := self._objection_to_tower(side, at):
            self.tell(f"{commander.name} cannot build at {at.x},{at.y}: {objection}")
            return
        id = self._enlist(side, "tower")
        self.towers[id] = at
        self.towers_left[side] -= 1
        self.send(inputs.paint((at.x, at.y, 1, 1), "tower"))
        self.send(inputs.spawn_npc(id, "tower", at, faction=side, mover=IN_TOWER))
        self.tell(f"{commander.name} builds a tower at {at.x},{at.y}")

    def before_tick(self) -> None:
        """Commands are sent as they are given, so nothing is due."""

    def after_tick(self) -> None:
        """All the blows of a tick land together, so two can slay each other."""
        wounded: dict[int, Unit] = {}
        for act in self.replica.changes.events:
            if act.kind == v1.EVENT_KIND_ACT_SUCCEEDED and (damage := self._damage_of(act)):
                wounded[act.target_id] = self.units[act.target_id]
                wounded[act.target_id].health -= damage
                self.send(inputs.hit(act.target_id, act.id))
        for id, unit in wounded.items():
            if unit.health > 0:
                self.send(inputs.set_health(id, unit.health / HEALTH[unit.kind]))
            else:
                self._remove(id)
        red, blue = map(self._strength, ENEMY)
        if red == 0 or blue == 0 or self.replica.tick == self.dusk:
            self.end("nobody wins" if red == blue else "red wins" if red > blue else "blue wins")

    def _muster(self, side: str) -> Iterator[v1.Input]:
        banner = self._enlist(side, "banner")
        yield inputs.spawn_object(banner, f"{side}_banner", faction=side, solid=True)
        for kind, troop in TROOPS.items():
            camp = inputs.Within(f"{side}_{kind}")
            for _ in range(troop.number):
                id = self._enlist(side, kind)
                yield inputs.spawn_npc(id, kind, camp, faction=side, mover=troop.mover)

    def _enlist(self, side: str, kind: str) -> int:
        id = next(self._ids)
        self.units[id] = Unit(side, kind, HEALTH[kind])
        return id

    def _objection_to_tower(self, side: str, at: AnyCell) -> str:
        if self.towers_left[side] == 0:
            return "no tower is left"
        if not any(place.name == f"{side}_land" and at in place for place in self.places):
            return f"that is not {side} land"
        taken = {cell for each in self.replica.entities.values() for cell in cells_of(each)}
        if self.replica.grid[at].blocks_movement or at in taken or at in self.towers.values():
            return "there is no room"
        # A tower of this very tick is not in the grid yet, so the query avoids them all.
        areas = [v1.Rect(x=c.x, y=c.y, width=1, height=1) for c in [at, *self.towers.values()]]
        query = path_query(
            self.spot("red_banner"),
            "blue_banner",
            range=1,
            mover=TROOPS["ogre"].mover,
            avoid=[v1.Avoid(area=area) for area in areas],
            escape=True,
        )
        return "" if self.prowl.find_path(self.world, query).found else "it would seal the way"

    def _damage_of(self, act: v1.Event) -> int:
        """Prowl says what a unit tried. Whether that hurts anyone is up to the game."""
        if act.name not in DAMAGE or act.target_id not in self.units:
            return 0
        # The attacker may have begun its next step already. The event says where it stood.
        attacker = replace(self.replica.entities[act.id], cell=unpack_cell(act.cell))
        victim = self.replica.entities[act.target_id]
        if act.name == "shoot":
            in_sight = (self.prowl.sees(self.world, attacker.cell, at) for at in cells_of(victim))
            if any(in_sight):
                return DAMAGE[act.name]
            self.tell(f"cover saves {self._name(victim.id)}")
            return 0
        if not are_touching(attacker, victim):
            return 0
        if self.units[victim.id].kind not in TROOPS or not is_behind(attacker, victim):
            return DAMAGE[act.name]
        self.tell(f"{self._name(attacker.id)} strikes {self._name(victim.id)} from behind")
        return 2 * DAMAGE[act.name]

    def _remove(self, id: int) -> None:
        self.tell(f"{self._name(id)} falls")
        self.dusk = self.dusk or self.replica.tick + DAYLIGHT_TICKS
        del self.units[id]
        self.send(inputs.remove(id))
        if at := self.towers.pop(id, None):
            self.send(inputs.paint((at.x, at.y, 1, 1), "grass"))

    def _strength(self, side: str) -> int:
        """The health of its troops, or 0 without a banner."""
        own = [unit for unit in self.units.values() if unit.side == side]
        has_banner = any(unit.kind == "banner" for unit in own)
        return sum(unit.health for unit in own if unit.kind in TROOPS) if has_banner else 0

    def _name(self, id: int) -> str:
        return f"a {self.units[id].side} {self.units[id].kind}"
