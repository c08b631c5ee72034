"""What a person sees: the whole valley, and what each colonist is doing."""

from prowl import AnyCell, Cell, Entity

from gamekit import DIRECTIONS, RESET
from rules import DAYS, LIVES_TO_WIN, WOOD_TO_WIN, Colony

GROUND = {
    "wall": "##",
    "road": "\x1b[2m::",
    "marsh": "\x1b[36m,,",
    "water": "\x1b[34m~~",
    "bridge": "\x1b[33m==",
    "thicket": "\x1b[32m%%",
}
THINGS = {"tree": "\x1b[32m/\\", "bush": "\x1b[35moo", "table": "\x1b[33mTT"}
PLACES = {"bed": "\x1b[2m__", "store": "\x1b[1;33m$$"}
SIGNS = {"chop": "/", "gather": "/", "haul": "+", "eat": "e", "sleep": "z", "flee": "!"}


class Screen:
    def __init__(self, colony: Colony, name: str) -> None:
        self._colony, self._reeve = colony, colony.join(name)

    def press(self, key: str) -> None:
        self._reeve.wish = DIRECTIONS.get(key, self._reeve.wish)
        if key == "b":
            self._colony.ring_bell(self._reeve)

    def leave(self) -> None:
        self._colony.leave(self._reeve)

    def draw(self) -> list[str]:
        colony, grid = self._colony, self._colony.replica.grid
        figures = self._figures()
        _, _, width, height = grid.bounds
        rows = [[Cell(x, y) for x in range(width)] for y in range(height)]
        lines = [
            "".join(figures.get(at, GROUND.get(grid[at].name, "  ")) + RESET for at in row)
            for row in rows
        ]
        return [
            *lines,
            colony.summary() + ("  ALARM" if colony.alarm else ""),
            f"After {DAYS} days, have {WOOD_TO_WIN} wood and {LIVES_TO_WIN} colonists.",
            "Arrows or WASD walk and strike. B rings the bell. Q leaves.",
            *colony.news[-3:],
        ]

    def _figures(self) -> dict[AnyCell, str]:
        colony = self._colony
        everyone = colony.replica.entities.values()
        figures = {at.points[0]: PLACES[at.name] for at in colony.places if at.name in PLACES}
        figures |= {each.cell: THINGS[each.tags[0]] for each in everyone if each.tags}
        figures |= {each.cell: _colonist(each) for each in colony.living("colonist")}
        figures |= {each.cell: "\x1b[1;31m B" for each in colony.living("brigand")}
        figures |= {reeve.cell: "\x1b[32m @" for reeve in colony.reeves.values()}
        return figures | {self._reeve.cell: "\x1b[1;97m @"}


def _colonist(colonist: Entity) -> str:
    return "\x1b[1;36mc" + SIGNS.get(colonist.action, " ")
