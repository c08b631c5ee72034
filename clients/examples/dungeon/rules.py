"""The game: hit points, blows, doors and the amulet. Prowl has the map and the monsters."""

from dataclasses import dataclass
from pathlib import Path

from prowl import AnyCell, Cell, Client, Entity, inputs, read_map, v1

from gamekit import Direction, Game, read_brains

TICK_RATE = 10
HERO_HEALTH = 30
HERO_DAMAGE = 3
STEP_TICKS = 2
SWING_TICKS = 5
LIVES = 6
FIRST_HERO = 100
MONSTER_HEALTH = {"guard": 36, "archer": 12, "wolf": 24, "thief": 27}
DAMAGE = {"strike": 4, "shoot": 3, "bite": 2}


@dataclass
class Hero:
    id: int
    name: str
    cell: AnyCell
    health: int = HERO_HEALTH
    ready_at: int = 0
    """The tick from which it can do something again."""
    wish: Direction | None = None
    """Where it will step, swing or open a door next."""


@dataclass
class Monster:
    name: str
    brain: str
    health: int


def steps_between(a: AnyCell, b: AnyCell) -> int:
    return abs(a.x - b.x) + abs(a.y - b.y)


class Dungeon(Game):
    """Catch the thief, and bring its amulet back to the stairs."""

    def __init__(self, prowl: Client, world: str, seed: int) -> None:
        folder = Path(__file__).parent
        request = v1.CreateWorldRequest(
            world_id=world,
            map_files=read_map(folder / "map/dungeon.tmx"),
            brains=read_brains(folder / "brains"),
            tick_rate=TICK_RATE,
            seed=seed,
        )
        super().__init__(prowl, request)
        self.heroes: dict[int, Hero] = {}
        self.monsters: dict[int, Monster] = {}
        self.amulet: AnyCell | Hero | None = None
        """Where it lies, or who carries it. At first the thief has it."""
        self.lives = LIVES
        self._joined = 0

        places = prowl.places(world)
        self.stairs = next(place for place in places if place.name == "stairs")
        for id, place in enumerate((p for p in places if p.type in MONSTER_HEALTH), 1):
            self.monsters[id] = Monster(place.name, place.type, MONSTER_HEALTH[place.type])
            self.send(inputs.spawn_npc(id, place.type, place.name, route=place.points))
        self.tick()

    def join(self, name: str) -> Hero:
        hero = Hero(FIRST_HERO + self._joined, name, self.stairs.points[0])
        self._joined += 1
        self.heroes[hero.id] = hero
        self.send(inputs.spawn_player(hero.id, hero.cell))
        self.tell(f"{name} comes down the stairs")
        return hero

    def leave(self, hero: Hero) -> None:
        self._drop_amulet(hero)
        del self.heroes[hero.id]
        self.send(inputs.remove(hero.id))
        self.tell(f"{hero.name} leaves")

    def living(self) -> list[Entity]:
        return [self.replica.entities[id] for id in self.monsters]

    def before_tick(self) -> None:
        for hero in self.heroes.values():
            if hero.wish is not None and hero.ready_at <= self.replica.tick:
                self._act(hero, Cell(hero.cell.x + hero.wish[0], hero.cell.y + hero.wish[1]))
                hero.wish = None

    def after_tick(self) -> None:
        for event in (each for each in self.replica.changes.events if each.id in self.monsters):
            if event.kind == v1.EVENT_KIND_ACT_STARTED and event.name not in DAMAGE:
                self.tell(f"the {self.monsters[event.id].name} {event.name}s")
            elif event.kind == v1.EVENT_KIND_ACT_SUCCEEDED and event.name in DAMAGE:
                self._finish_blow(event)

    def _act(self, hero: Hero, to: Cell) -> None:
        ground = self.replica.grid[to]
        ticks = SWING_TICKS
        if foe := next((each for each in self.living() if each.cell == to), None):
            self._swing(hero, foe)
        elif ground.name == "door":
            self._open(hero, to)
        elif ground.blocks_movement:
            ticks = 0
        else:
            ticks = round(STEP_TICKS * ground.cost)
            self._walk(hero, to, ticks)
        hero.ready_at = self.replica.tick + ticks

    def _open(self, hero: Hero, door: Cell) -> None:
        opening = inputs.paint((*door, 1, 1), "floor")
        if opening not in self.unsent:
            self.send(opening, inputs.noise(door, 8, source_id=hero.id))
            self.tell(f"{hero.name} opens a door")

    def _walk(self, hero: Hero, to: AnyCell, ticks: int) -> None:
        hero.cell = to
        self.send(inputs.move_player(hero.id, to, ticks=ticks))
        if self.amulet == to:
            self.amulet = hero
            self.tell(f"{hero.name} takes the amulet")
        if self.amulet is hero and to in self.stairs:
            self.end(f"{hero.name} brings the amulet out: the heroes win")

    def _swing(self, hero: Hero, foe: Entity) -> None:
        monster = self.monsters[foe.id]
        monster.health -= HERO_DAMAGE
        if monster.health > 0:
            left = monster.health / MONSTER_HEALTH[monster.brain]
            self.send(inputs.hit(foe.id, hero.id), inputs.set_health(foe.id, left))
            return
        del self.monsters[foe.id]
        self.send(inputs.remove(foe.id))
        self.tell(f"{hero.name} slays the {monster.name}")
        if monster.brain == "thief":
            self.amulet = foe.cell

    def _finish_blow(self, act: v1.Event) -> None:
        """Prowl says what a monster tried. Whether that hurts anyone is up to the game."""
        name, origin = self.monsters[act.id].name, self.replica.entities[act.id].cell
        hero = self.heroes.get(act.target_id)
        if hero is None:
            return
        if act.name == "shoot":
            lands = self.prowl.sees(self.world, origin, hero.cell)
        else:
            lands = steps_between(origin, hero.cell) <= 1
        if lands:
            self.tell(f"the {name} {act.name}s {hero.name}")
            self._wound(hero, DAMAGE[act.name])

    def _wound(self, hero: Hero, damage: int) -> None:
        hero.health -= damage
        if hero.health <= 0:
            self.lives -= 1
            self.tell(f"{hero.name} falls, and wakes on the stairs")
            self._drop_amulet(hero)
            hero.health = HERO_HEALTH
            self._walk(hero, self.stairs.points[0], 0)
        self.send(inputs.set_health(hero.id, hero.health / HERO_HEALTH))
        if self.lives == 0:
            self.end("no life is left: the dungeon wins")

    def _drop_amulet(self, hero: Hero) -> None:
        if self.amulet is hero:
            self.amulet = hero.cell
