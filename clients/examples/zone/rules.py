"""The game: hit points, blows, keys and lives. Prowl has the maps, the monsters and the pets."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from prowl import AnyCell, Client, Entity, Link, cell_at, inputs, read_levels, unpack_cell, v1

from gamekit import Game, read_brains

ASSETS = Path(__file__).parent / "assets"
TICK_RATE = 10
LIVES = 6
FIRST_HERO, FIRST_SKELETON = 100, 1_000_000
"""A hero's hound has the id after the hero's."""

STEP_TICKS, SNEAK_TICKS, SWING_TICKS = 2, 3, 8
TAUNT_TICKS, TAUNT_COOLDOWN, TAUNT_RANGE = 30, 60, 8
BREATH_TICKS, BREATH_RADIUS = 15, 1
REST_TICKS, HOUND_AWAY_TICKS = 10, 100

HERO_HEALTH, HERO_DAMAGE, HEALING = 80, 4, 10
HEALTH = {"boar": 20, "gnoll": 30, "gnoll_chief": 90, "gnoll_shaman": 60, "hound": 30}
HEALTH |= {"necromancer": 160, "skeleton": 10, "dragon": 500}
"""By brain. One that is not listed cannot be harmed."""
BLOWS = {"bite": (2, "bites"), "club": (5, "clubs"), "claw": (2, "claws")}
BLOWS |= {"crush": (25, "crushes"), "maul": (7, "mauls")}
CURSE_DAMAGE, BREATH_DAMAGE = 4, 15
KEYS = {"gnoll_chief": "iron_key", "necromancer": "bone_key"}


class Skill(Enum):
    HIDE = auto()
    TAUNT = auto()


@dataclass
class Hero:
    id: int
    name: str
    cell: AnyCell
    hiding: bool = False
    ready_at: int = 0
    """The tick from which it can do something again."""
    taunts_at: int = 0
    wish: AnyCell | Skill | None = None
    """What it will do next. A cell is one to strike or step to: a neighbour, or a link's end."""


def cells_of(entity: Entity) -> list[AnyCell]:
    at, sides = entity.cell, range(entity.size)
    return [cell_at(at.x + i, at.y + j, at.z) for j in sides for i in sides]


def steps_between(a: AnyCell, b: AnyCell) -> float:
    return abs(a.x - b.x) + abs(a.y - b.y) if a.z == b.z else float("inf")


def steps_to(entity: Entity, cell: AnyCell) -> float:
    return min(steps_between(own, cell) for own in cells_of(entity))


class Zone(Game):
    """Win two keys, go down through the crypt, and slay the dragon."""

    def __init__(self, prowl: Client, world: str, seed: int) -> None:
        levels = [ASSETS / f"maps/{name}.tmx" for name in ("vale", "crypt", "lair")]
        request = v1.CreateWorldRequest(
            world_id=world,
            map_files=read_levels(levels),
            brains=read_brains(ASSETS / "brains"),
            tick_rate=TICK_RATE,
            seed=seed,
        )
        super().__init__(prowl, request)
        self.heroes: dict[int, Hero] = {}
        self.keys: list[str] = []
        """The whole party has them."""
        self.lives = LIVES
        self.havens = [place for place in prowl.places(world) if place.type == "safe"]
        self._haven = self.havens[0]
        """Where heroes wake: the last one that any of them rested in."""
        self._wounds: Counter[int] = Counter()
        self._removed: set[int] = set()
        """Those that the replica still has, until the next tick."""
        self._joined = self._summoned = 0
        self.tick()  # in which the maps' spawners fill the world
        self.dragon = next(each.id for each in self.monsters() if each.brain == "dragon")

    def join(self, name: str) -> Hero:
        hero = Hero(FIRST_HERO + 2 * self._joined, name, self._haven.points[0])
        self._joined += 1
        self.heroes[hero.id] = hero
        self.send(inputs.spawn_player(hero.id, hero.cell, tags=self.keys))
        self._keep_hound(hero)
        self.tell(f"{name} wakes in the {self._haven.name}")
        return hero

    def leave(self, hero: Hero) -> None:
        del self.heroes[hero.id]
        self._removed |= {hero.id, hero.id + 1}
        self.send(inputs.remove(hero.id), inputs.remove_spawner(f"hound {hero.id}", with_npcs=True))
        self.tell(f"{hero.name} leaves")

    def give_key(self, key: str) -> None:
        """A door is a link that is only for those with its key as a tag."""
        self.keys.append(key)
        for hero in self.heroes.values():
            self.send(*(inputs.set_traits(id, add_tags=[key]) for id in self._with_hound(hero)))
            self._keep_hound(hero)
        self.tell(f"the heroes have the {key.replace('_', ' ')}")

    def monsters(self) -> list[Entity]:
        """In the order of their ids, which a restart of Prowl does not change."""
        everyone = (each for id, each in sorted(self.replica.entities.items()) if self._has(id))
        return [each for each in everyone if each.faction != "players"]

    def health(self, id: int) -> int:
        return self._full_health(id) - self._wounds[id]

    def is_safe(self, cell: AnyCell) -> bool:
        return any(cell in haven for haven in self.havens)

    def link_from(self, cell: AnyCell) -> Link | None:
        return next((link for link in self.replica.grid.links.values() if link.start == cell), None)

    # What heroes do.

    def before_tick(self) -> None:
        for hero in self.heroes.values():
            if hero.wish is not None and hero.ready_at <= self.replica.tick:
                hero.ready_at = self.replica.tick + self._carry_out(hero, hero.wish)
                hero.wish = None
            if self.replica.tick % REST_TICKS == 0 and self.is_safe(hero.cell):
                self._rest(hero)

    def _carry_out(self, hero: Hero, wish: AnyCell | Skill) -> int:
        """Says how many ticks it takes."""
        if wish is Skill.HIDE:
            self._hide(hero, not hero.hiding)
            return STEP_TICKS
        if wish is Skill.TAUNT:
            return self._taunt(hero)
        if (link := self.link_from(hero.cell)) and link.end == wish:
            return self._pass(hero, link, wish)
        ground = self.replica.grid[wish]
        if ground.blocks_movement or steps_between(hero.cell, wish) != 1:
            return 0
        if foe := next((each for each in self.monsters() if wish in cells_of(each)), None):
            return self._swing(hero, foe)
        ticks = round((SNEAK_TICKS if hero.hiding else STEP_TICKS) * ground.cost)
        self._move(hero, wish, ticks)
        return ticks

    def _move(self, hero: Hero, to: AnyCell, ticks: int) -> None:
        hero.cell = to
        self.send(inputs.move_player(hero.id, to, ticks=ticks))

    def _pass(self, hero: Hero, link: Link, to: AnyCell) -> int:
        name = link.name.partition("/")[2]
        if link.tags and not set(link.tags) & set(self.keys):
            self.tell(f"{hero.name} finds the {name} locked")
        else:
            self._move(hero, to, 0)
            self.tell(f"{hero.name} takes the {name}")
        return SWING_TICKS

    def _hide(self, hero: Hero, hiding: bool) -> None:
        if hero.hiding == hiding:
            return
        hero.hiding = hiding
        self.send(*(inputs.set_traits(id, hidden=hiding) for id in self._with_hound(hero)))
        self.tell(f"{hero.name} {'hides' if hiding else 'steps out of the shadows'}")

    def _taunt(self, hero: Hero) -> int:
        if hero.taunts_at > self.replica.tick or self.is_safe(hero.cell):
            return 0
        hero.taunts_at = self.replica.tick + TAUNT_COOLDOWN
        self._hide(hero, False)
        near = (each for each in self.monsters() if steps_to(each, hero.cell) <= TAUNT_RANGE)
        self.send(*(inputs.taunt(each.id, hero.id, TAUNT_TICKS) for each in near))
        self.tell(f"{hero.name} taunts")
        return STEP_TICKS

    def _swing(self, hero: Hero, foe: Entity) -> int:
        """A blow from hiding counts double."""
        damage = HERO_DAMAGE * (2 if hero.hiding else 1)
        self._hide(hero, False)
        self._hurt(foe.id, hero.id, damage)
        return SWING_TICKS

    def _rest(self, hero: Hero) -> None:
        haven = next(each for each in self.havens if hero.cell in each)
        if self.havens.index(haven) > self.havens.index(self._haven):
            self._haven = haven
            self.tell(f"{hero.name} reaches the {haven.name}")
            for each in self.heroes.values():
                self._keep_hound(each)
        for id in self._with_hound(hero):
            self._heal(id, HEALING)

    def _keep_hound(self, hero: Hero) -> None:
        """A hound that falls comes back in the party's haven, and finds its own way from there."""
        keeper = inputs.spawner(
            f"hound {hero.id}",
            "hound",
            inputs.Within(self._haven.name),
            first_id=hero.id + 1,
            respawn_ticks=HOUND_AWAY_TICKS,
            parameters={"owner": hero.id},
            tags=self.keys,
        )
        self.send(keeper)

    # What the acts of NPCs come to. Prowl says what each tried, and on whom.

    def after_tick(self) -> None:
        self._removed.clear()
        for event in self.replica.changes.events:
            if not self._has(event.id):
                continue
            if event.kind == v1.EVENT_KIND_ACT_SUCCEEDED:
                self._finish(event)
            elif event.kind == v1.EVENT_KIND_ACT_STARTED and event.name == "breathe":
                centre = (event.at.x + 0.5, event.at.y + 0.5, event.at.z)
                self.send(inputs.hazard_circle(event.id, BREATH_TICKS, centre, BREATH_RADIUS))

    def _finish(self, act: v1.Event) -> None:
        actor, target = self.replica.entities[act.id], act.target_id
        if act.name in BLOWS and self._has(target):
            if any(steps_to(actor, cell) <= 1 for cell in cells_of(self.replica.entities[target])):
                self._hurt(target, actor.id, *BLOWS[act.name])
        elif act.name == "curse" and self._has(target):
            if self.prowl.sees(self.world, actor.cell, self.replica.entities[target].cell):
                self._hurt(target, actor.id, CURSE_DAMAGE, "curses")
        elif act.name == "heal" and self._has(target):
            self._heal(target, HEALING)
            self.tell(f"{self._name(actor.id)} heals {self._name(target)}")
        elif act.name == "breathe":
            self._burn(actor, unpack_cell(act.at))
        elif act.name == "summon":
            self._summon(actor, unpack_cell(act.at))
        elif act.name == "recover":
            self._heal(actor.id, self._wounds[actor.id])
        elif act.name in ("roar", "rage", "crumble"):
            self.tell(f"{self._name(actor.id)} {act.name}s")
            if act.name == "crumble":
                self._remove(actor.id)

    def _burn(self, dragon: Entity, centre: AnyCell) -> None:
        self.tell(f"{self._name(dragon.id)} breathes fire")
        for id, each in sorted(self.replica.entities.items()):
            if each.faction == "players" and steps_to(each, centre) <= BREATH_RADIUS:
                self._hurt(id, dragon.id, BREATH_DAMAGE, "burns")

    def _summon(self, master: Entity, at: AnyCell) -> None:
        id = FIRST_SKELETON + self._summoned
        self._summoned += 1
        parameters = {"master": master.id}
        self.send(inputs.spawn_npc(id, "skeleton", at, parameters=parameters, nearest=True))
        self.tell(f"{self._name(master.id)} summons a skeleton")

    # Damage and death.

    def _hurt(self, id: int, attacker: int, damage: int, verb: str = "") -> None:
        if not self._has(id) or not self._has(attacker):
            return
        if any(self.is_safe(self._cell(each)) for each in (id, attacker)):
            return
        self.send(inputs.hit(id, attacker, threat=damage))
        if not self._full_health(id):
            return
        if id in self.heroes:
            self.tell(f"{self._name(attacker)} {verb} {self._name(id)}")
            self._hide(self.heroes[id], False)
        if damage < self.health(id):
            self._set_wounds(id, self._wounds[id] + damage)
        elif id in self.heroes:
            self._fall(self.heroes[id])
        else:
            self._slay(self.replica.entities[id], attacker)

    def _heal(self, id: int, amount: int) -> None:
        if self._wounds[id]:
            self._set_wounds(id, max(self._wounds[id] - amount, 0))

    def _set_wounds(self, id: int, wounds: int) -> None:
        self._wounds[id] = wounds
        self.send(inputs.set_health(id, self.health(id) / self._full_health(id)))

    def _fall(self, hero: Hero) -> None:
        self.lives -= 1
        self.tell(f"{hero.name} falls, and wakes in the {self._haven.name}")
        self._set_wounds(hero.id, 0)
        self._move(hero, self._haven.points[0], 0)
        if self.lives == 0:
            self.end("no life is left: the dragon wins")

    def _slay(self, victim: Entity, slayer: int) -> None:
        self.tell(f"{self._name(slayer)} slays {self._name(victim.id)}")
        self._remove(victim.id)
        if (key := KEYS.get(victim.brain)) and key not in self.keys:
            self.give_key(key)
        if victim.id == self.dragon:
            self.end("the dragon is dead: the heroes win")

    def _remove(self, id: int) -> None:
        """If a spawner keeps it, it comes back whole, with the same id."""
        self._removed.add(id)
        del self._wounds[id]
        self.send(inputs.remove(id))

    def _has(self, id: int) -> bool:
        return id in self.heroes or (id in self.replica.entities and id not in self._removed)

    def _with_hound(self, hero: Hero) -> list[int]:
        return [id for id in (hero.id, hero.id + 1) if self._has(id)]

    def _cell(self, id: int) -> AnyCell:
        return (self.heroes.get(id) or self.replica.entities[id]).cell

    def _full_health(self, id: int) -> int:
        return HERO_HEALTH if id in self.heroes else HEALTH.get(self.replica.entities[id].brain, 0)

    def _name(self, id: int) -> str:
        if id in self.heroes:
            return self.heroes[id].name
        if id - 1 in self.heroes:
            return f"{self.heroes[id - 1].name}'s hound"
        return f"the {self.replica.entities[id].brain.replace('_', ' ')}"
