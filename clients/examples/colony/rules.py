"""The game: the clock, the stock, wounds and the reeves. Prowl decides who works, eats or flees."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from prowl import AnyCell, Cell, Client, Entity, inputs, read_map, v1
from prowl.inputs import Within

from gamekit import Direction, Game, read_brains

ASSETS = Path(__file__).parent / "assets"
TICK_RATE = 10
HOUR_TICKS = 25
DAWN = 6
DAYS = 3
RAIDS = {(2, 16): 4, (3, 16): 6}
"""How many brigands come, by day and hour."""

COLONISTS = 30
WOOD_TO_WIN = 100
LIVES_TO_WIN = 24
LOGS_IN_A_TREE = 3
BASKET = 2
LOOT = 10

HEALTH = {"colonist": 6, "brigand": 9}
BLOW = 3
HUNGER = 2
STEP_TICKS = 2
SWING_TICKS = 4
STUN_TICKS = 10
FIRST_BRIGAND = 600
FIRST_REEVE = 1000


@dataclass
class Reeve:
    """A player, who keeps the peace. Brigands can stun one, but not kill it."""

    id: int
    name: str
    cell: AnyCell
    ready_at: int = 0
    """The tick from which it can do something again."""
    wish: Direction | None = None
    """Where it will step or swing next."""


class Colony(Game):
    """Lay in wood for the winter, and keep the colonists alive until it comes."""

    def __init__(self, prowl: Client, world: str, seed: int) -> None:
        request = v1.CreateWorldRequest(
            world_id=world,
            map_files=read_map(ASSETS / "maps/valley.tmx"),
            brains=read_brains(ASSETS / "brains"),
            tick_rate=TICK_RATE,
            seed=seed,
        )
        super().__init__(prowl, request)
        self.places = prowl.places(world)
        self.reeves: dict[int, Reeve] = {}
        self.health: dict[int, int] = {}
        """Of each colonist and brigand."""
        self.loads: dict[int, Counter[str]] = {}
        self.stock = Counter(wood=0, food=20)
        self.alarm = False
        self._chops: Counter[int] = Counter()
        self._fed: set[int] = set()
        self._next_brigand, self._next_reeve = FIRST_BRIGAND, FIRST_REEVE

        for id in range(1, COLONISTS + 1):
            self._spawn(id, "colonist", "green")
        self.send(inputs.set_world_variables(food=self.stock["food"]))
        self.tick()

    @property
    def day_and_hour(self) -> tuple[int, int]:
        days, hour = divmod(DAWN + self.replica.tick // HOUR_TICKS, 24)
        return days + 1, hour

    def living(self, brain: str) -> list[Entity]:
        everyone = self.replica.entities.values()
        return [each for each in everyone if each.brain == brain and each.id in self.health]

    def join(self, name: str) -> Reeve:
        green = next(place for place in self.places if place.name == "green")
        reeve = Reeve(self._next_reeve, name, green.points[0])
        self._next_reeve += 1
        self.reeves[reeve.id] = reeve
        self.send(inputs.spawn_player(reeve.id, reeve.cell))
        self.tell(f"{name} takes office")
        return reeve

    def leave(self, reeve: Reeve) -> None:
        del self.reeves[reeve.id]
        self.send(inputs.remove(reeve.id))
        self.tell(f"{reeve.name} leaves")

    def ring_bell(self, reeve: Reeve) -> None:
        """Sends everybody to the keep, or back to work."""
        self.alarm = not self.alarm
        self.send(inputs.set_world_variables(alarm=self.alarm))
        self.tell(f"{reeve.name} {'rings the alarm' if self.alarm else 'sounds the all-clear'}")

    def before_tick(self) -> None:
        for reeve in self.reeves.values():
            if reeve.wish is not None and reeve.ready_at <= self.replica.tick:
                self._act(reeve, Cell(reeve.cell.x + reeve.wish[0], reeve.cell.y + reeve.wish[1]))
                reeve.wish = None

    def after_tick(self) -> None:
        food = self.stock["food"]
        for event in (each for each in self.replica.changes.events if each.id in self.health):
            if event.kind == v1.EVENT_KIND_ACT_SUCCEEDED:
                self._finish(event)
        if self.stock["food"] != food:
            self.send(inputs.set_world_variables(food=self.stock["food"]))
        if self.replica.tick % HOUR_TICKS == 0:
            self._strike_hour()
        if len(self.living("colonist")) < LIVES_TO_WIN:
            self.end("too few are left: the colony is lost")

    def _spawn(self, id: int, brain: str, place: str) -> None:
        self.health[id] = HEALTH[brain]
        self.send(inputs.spawn_npc(id, brain, Within(place)))

    def _remove(self, id: int) -> Counter[str]:
        """Gives what it carried."""
        del self.health[id]
        self.send(inputs.remove(id))
        return self.loads.pop(id, Counter())

    def _strike_hour(self) -> None:
        day, hour = self.day_and_hour
        self.send(inputs.set_world_variables(hour=hour))
        if count := RAIDS.get((day, hour)):
            self.tell(f"{count} brigands come out of the wilds")
            for id in range(self._next_brigand, self._next_brigand + count):
                self._spawn(id, "brigand", "wilds")
            self._next_brigand += count
        if hour % 6 == 0:
            doing = Counter(each.action for each in self.living("colonist")).most_common(3)
            self.tell(f"{self.summary()}; " + ", ".join(f"{n} {action}" for action, n in doing))
        if hour == DAWN:
            self._begin_day(day)

    def summary(self) -> str:
        day, hour = self.day_and_hour
        goods = f"{self.stock['wood']} wood, {self.stock['food']} food"
        return f"day {day}, {hour:02}:00: {len(self.living('colonist'))} colonists, {goods}"

    def _begin_day(self, day: int) -> None:
        hungry = [each for each in self.living("colonist") if each.id not in self._fed]
        self.tell(f"the sun rises, and {len(hungry)} have gone hungry")
        for colonist in hungry:
            self._wound(colonist, HUNGER)
        self._fed.clear()
        if day > DAYS and len(self.living("colonist")) >= LIVES_TO_WIN:
            enough = self.stock["wood"] >= WOOD_TO_WIN
            self.end(f"winter comes: the colony {'is ready' if enough else 'has too little wood'}")

    def _finish(self, act: v1.Event) -> None:
        """Prowl says what an NPC has done. What comes of that is up to the game."""
        match act.name:
            case "chop":
                self.loads[act.id] = Counter(wood=1)
                self._chops[act.target_id] += 1
                if self._chops[act.target_id] % LOGS_IN_A_TREE == 0:
                    self.send(inputs.remove(act.target_id))
            case "gather":
                self.loads[act.id] = Counter(food=BASKET)
            case "unload":
                self.stock.update(self.loads.pop(act.id, None))
            case "eat" if self.stock["food"] > 0:
                self.stock["food"] -= 1
                self._fed.add(act.id)
            case "rob":
                self.loads[act.id] = Counter(wood=min(LOOT, self.stock["wood"]))
                self.stock.subtract(self.loads[act.id])
                self.tell("a brigand robs the store")
            case "vanish":
                self.tell(f"a brigand gets away with {self._remove(act.id)['wood']} wood")
            case "strike":
                self._finish_blow(act)

    def _finish_blow(self, act: v1.Event) -> None:
        victim = self.replica.entities.get(act.target_id)
        if (
            victim is None
            or max(abs(act.cell.x - victim.cell.x), abs(act.cell.y - victim.cell.y)) > 1
        ):
            return
        if victim.id in self.reeves:
            self.reeves[victim.id].ready_at = self.replica.tick + STUN_TICKS
        elif victim.id in self.health:
            self._wound(victim, BLOW, act.id)

    def _act(self, reeve: Reeve, to: Cell) -> None:
        ticks = 0
        if foe := next((each for each in self.living("brigand") if each.cell == to), None):
            ticks = SWING_TICKS
            self._wound(foe, BLOW, reeve.id)
        elif to in self.replica.grid and not self.replica.grid[to].blocks_movement:
            ticks = round(STEP_TICKS * self.replica.grid[to].cost)
            reeve.cell = to
            self.send(inputs.move_player(reeve.id, to, ticks=ticks))
        reeve.ready_at = self.replica.tick + ticks

    def _wound(self, victim: Entity, damage: int, attacker_id: int | None = None) -> None:
        self.health[victim.id] -= damage
        if self.health[victim.id] <= 0:
            self.stock.update(self._remove(victim.id))
            self.tell(f"a {victim.brain} dies")
            return
        self.send(inputs.set_health(victim.id, self.health[victim.id] / HEALTH[victim.brain]))
        if attacker_id is not None:
            self.send(inputs.hit(victim.id, attacker_id))
