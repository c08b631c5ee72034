"""What a person sees and presses. The screen shows the level that their hero is on."""

from prowl import AnyCell, cell_at, unpack_cell

from gamekit import DIRECTIONS, RESET
from rules import BREATH_RADIUS, HERO_HEALTH, Skill, Zone, cells_of, steps_between

GROUND = {"wall": "##", "water": "\x1b[34m~~", "ford": "\x1b[36m,,", "door": "\x1b[33m[]"}
GROUND |= {"tree": "\x1b[32m/\\"}
MONSTERS = {"gnoll_chief": "G", "gnoll_shaman": "+", "sentinel": "S", "necromancer": "N"}
MONSTERS |= {"dragon": "D"}
SKILLS = {"h": Skill.HIDE, "t": Skill.TAUNT}
TASKS = [
    "The gnoll chief (G) has the iron key. His shaman (+) heals him.",
    "Hide from the crypt's sentinels (S). The necromancer (N) has the bone key.",
    "Slay the dragon below the crypt, and keep out of its fire.",
]


class Screen:
    def __init__(self, zone: Zone, name: str) -> None:
        self._zone, self._hero = zone, zone.join(name)

    def press(self, key: str) -> None:
        hero, at = self._hero, self._hero.cell
        if step := DIRECTIONS.get(key):
            hero.wish = cell_at(at.x + step[0], at.y + step[1], at.z)
        elif key == "e" and (link := self._zone.link_from(at)):
            hero.wish = cell_at(*link.end)
        else:
            hero.wish = SKILLS.get(key, hero.wish)

    def leave(self) -> None:
        self._zone.leave(self._hero)

    def draw(self) -> list[str]:
        zone, hero = self._zone, self._hero
        level, figures = zone.replica.grid.levels[hero.cell.z], self._figures()
        acts = zone.replica.acts.get(zone.dragon, ())
        fires = [unpack_cell(act.at) for act in acts if act.name == "breathe"]

        def draw_cell(cell: AnyCell) -> str:
            floor = "\x1b[32m ." if zone.is_safe(cell) else " ."
            ground = GROUND.get(zone.replica.grid[cell].name, floor)
            is_doomed = any(steps_between(cell, fire) <= BREATH_RADIUS for fire in fires)
            return ("\x1b[41m" if is_doomed else "") + figures.get(cell, ground) + RESET

        xs, ys = range(level.bounds.width), range(level.bounds.height)
        lines = ["".join(draw_cell(cell_at(x, y, hero.cell.z)) for x in xs) for y in ys]
        state = f"{zone.health(hero.id)}/{HERO_HEALTH}{', hidden' if hero.hiding else ''}"
        return [
            *lines,
            f"{hero.name} in the {level.name}: {state}  Lives: {zone.lives}",
            TASKS[len(zone.keys)],
            "Arrows walk and strike. E takes a door or stairs (>). H hides. T taunts. Q leaves.",
            *zone.news[-4:],
        ]

    def _figures(self) -> dict[AnyCell, str]:
        zone = self._zone
        figures = {
            cell_at(*link.start): "\x1b[1;33m >" for link in zone.replica.grid.links.values()
        }
        for each in zone.replica.entities.values():
            if each.brain:
                colour = "32" if each.brain == "hound" else "1;31"
                letter = MONSTERS.get(each.brain, each.brain[0])
                figures |= dict.fromkeys(cells_of(each), f"\x1b[{colour}m {letter}")
        figures |= {hero.cell: "\x1b[32m @" for hero in zone.heroes.values()}
        return figures | {self._hero.cell: "\x1b[1;97m @"}
