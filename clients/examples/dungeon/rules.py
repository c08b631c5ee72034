"""The game: hit points, blows, doors and the amulet. Prowl has the map and the monsters."""

from dataclasses import dataclass
from pathlib import Path

from prowl import AnyCell, Cell, Client, Entity, inputs, read_file, read_map, v1

TICK_RATE = 10
HERO_HEALTH = 30
HERO_DAMAGE = 3
STEP_TICKS = 2
SWING_TICKS = 5
LIVES = 6
FIRST_HERO = 100
MONSTER_HEALTH = {"guard": 36, "archer": 12, "wolf": 24, "thief": 27}
DAMAGE = {"strike": 4, "shoot": 3, "bite": 2}

Direction = tuple[int, int]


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


class Dungeon:
    """Catch the thief, and bring its amulet back to the stairs."""

    def __init__(self, prowl: Client, world: str, seed: int) -> None:
        folder = Path(__file__).parent
        prowl.worlds.create_world(
            world_id=world,
            map_files=read_map(folder / "map/dungeon.tmx"),
            brains=map(read_file, sorted(folder.glob("brains/*.yaml"))),
            clock=v1.CLOCK_STEPPED,
            tick_rate=TICK_RATE,
            seed=seed,
        )
        self.prowl, self.world = prowl, world
        self.heroes: dict[int, Hero] = {}
        self.monsters: dict[int, Monster] = {}
        self.amulet: AnyCell | Hero | None = None
        """Where it lies, or who carries it. At first the thief has it."""
        self.lives = LIVES
        self.ending = ""
        self.news: list[str] = []
        self._stepper = prowl.stepper(world)
        self.replica = self._stepper.replica
        self._inputs: list[v1.Input] = []
        self._joined = 0

        places = prowl.places(world)
        self.stairs = next(place for place in places if place.name == "stairs")
        for id, place in enumerate((p for p in places if p.type in MONSTER_HEALTH), 1):
            self.monsters[id] = Monster(place.name, place.type, MONSTER_HEALTH[place.type])
            self._inputs.append(inputs.spawn_npc(id, place.type, place.name, route=place.points))
        self.tick()

    def join(self, name: str) -> Hero:
        hero = Hero(FIRST_HERO + self._joined, name, self.stairs.points[0])
        self._joined += 1
        self.heroes[hero.id] = hero
        self._inputs.append(inputs.spawn_player(hero.id, hero.cell))
        self._tell(f"{name} comes down the stairs")
        return hero

    def leave(self, hero: Hero) -> None:
        self._drop_amulet(hero)
        del self.heroes[hero.id]
        self._inputs.append(inputs.remove(hero.id))
        self._tell(f"{hero.name} leaves")

    def living(self) -> list[Entity]:
        return [self.replica.entities[id] for id in self.monsters]

    def tick(self) -> None:
        for hero in self.heroes.values():
            if hero.wish is not None and hero.ready_at <= self.replica.tick:
                self._act(hero, Cell(hero.cell.x + hero.wish[0], hero.cell.y + hero.wish[1]))
                hero.wish = None
        sent, self._inputs = self._inputs, []
        if refused := self._stepper.step(sent).rejections:
            raise RuntimeError(f"{sent[refused[0].index]} was refused: {refused[0].error.message}")
        for event in (each for each in self.replica.changes.events if each.id in self.monsters):
            if event.kind == v1.EVENT_KIND_ACT_STARTED and event.name not in DAMAGE:
                self._tell(f"the {self.monsters[event.id].name} {event.name}s")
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
        if opening not in self._inputs:
            self._inputs += [opening, inputs.noise(door, 8, source_id=hero.id)]
            self._tell(f"{hero.name} opens a door")

    def _walk(self, hero: Hero, to: AnyCell, ticks: int) -> None:
        hero.cell = to
        self._inputs.append(inputs.move_player(hero.id, to, ticks=ticks))
        if self.amulet == to:
            self.amulet = hero
            self._tell(f"{hero.name} takes the amulet")
        if self.amulet is hero and to in self.stairs:
            self._end(f"{hero.name} brings the amulet out: the heroes win")

    def _swing(self, hero: Hero, foe: Entity) -> None:
        monster = self.monsters[foe.id]
        monster.health -= HERO_DAMAGE
        if monster.health > 0:
            left = monster.health / MONSTER_HEALTH[monster.brain]
            self._inputs += [inputs.hit(foe.id, hero.id), inputs.set_health(foe.id, left)]
            return
        del self.monsters[foe.id]
        self._inputs.append(inputs.remove(foe.id))
        self._tell(f"{hero.name} slays the {monster.name}")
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
            self._tell(f"the {name} {act.name}s {hero.name}")
            self._wound(hero, DAMAGE[act.name])

    def _wound(self, hero: Hero, damage: int) -> None:
        hero.health -= damage
        if hero.health <= 0:
            self.lives -= 1
            self._tell(f"{hero.name} falls, and wakes on the stairs")
            self._drop_amulet(hero)
            hero.health = HERO_HEALTH
            self._walk(hero, self.stairs.points[0], 0)
        self._inputs.append(inputs.set_health(hero.id, hero.health / HERO_HEALTH))
        if self.lives == 0:
            self._end("no life is left: the dungeon wins")

    def _drop_amulet(self, hero: Hero) -> None:
        if self.amulet is hero:
            self.amulet = hero.cell

    def _end(self, ending: str) -> None:
        self.ending = self.ending or ending
        self._tell(ending)

    def _tell(self, line: str) -> None:
        self.news.append(f"{self.replica.tick / TICK_RATE:5.1f}s  {line}")
