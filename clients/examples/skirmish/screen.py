"""What a commander sees: the whole field, and a cursor with which to give orders."""

from prowl import AnyCell, Cell, v1

from gamekit import DIRECTIONS, RESET
from rules import HEALTH, Skirmish, cells_of

GROUND = {"rock": "##", "thicket": "\x1b[32m%%", "ford": "\x1b[36m~~"}
FIGURES = {
    "ogre": "OO",
    "pikeman": " p",
    "bowman": " b",
    "rider": " r",
    "tower": "TT",
    "banner": "|>",
}
COLOURS = {"red": "\x1b[31m", "blue": "\x1b[34m"}
SQUADS = {"1": "foot", "2": "horse"}
FORMATIONS = {
    "b": v1.FORMATION_BOX,
    "l": v1.FORMATION_LINE,
    "c": v1.FORMATION_COLUMN,
    "v": v1.FORMATION_WEDGE,
}


class Screen:
    def __init__(self, skirmish: Skirmish, name: str) -> None:
        self._skirmish, self._commander = skirmish, skirmish.join(name)
        self._cursor = skirmish.spot(f"{self._commander.side}_field")
        self._squad = "foot"

    def press(self, key: str) -> None:
        game, at = self._skirmish, self._cursor
        if key in DIRECTIONS:
            to = Cell(at.x + DIRECTIONS[key][0], at.y + DIRECTIONS[key][1])
            self._cursor = to if to in game.replica.grid else at
        elif key in SQUADS:
            self._squad = SQUADS[key]
        elif key in FORMATIONS:
            game.march(self._commander, self._squad, at, FORMATIONS[key])
        elif key == "t":
            game.build_tower(self._commander, at)

    def leave(self) -> None:
        self._skirmish.leave(self._commander)

    def draw(self) -> list[str]:
        game, me, at = self._skirmish, self._commander, self._cursor
        figures = self._figures()

        def draw_cell(cell: Cell) -> str:
            figure = figures.get(cell, GROUND.get(game.replica.grid[cell].name, " ."))
            return ("\x1b[7m" if cell == at else "") + figure + RESET

        _, _, width, height = game.replica.grid.bounds
        return [
            *("".join(draw_cell(Cell(x, y)) for x in range(width)) for y in range(height)),
            f"{me.name}, {me.side}: {len(game.squad(me.side, self._squad))} {self._squad}  "
            f"Towers left: {game.towers_left[me.side]}  Cursor: {at.x},{at.y}",
            "Arrows or WASD move the cursor. 1 picks the foot, and 2 the horse. T builds a tower.",
            "B, L, C or V marches there in a box, a line, a column or a wedge. Q leaves.",
            *game.news[-3:],
        ]

    def _figures(self) -> dict[AnyCell, str]:
        """Those with over half of their health are bold."""
        game = self._skirmish
        figures: dict[AnyCell, str] = {}
        for body in game.replica.entities.values():
            if unit := game.units.get(body.id):
                bold = "\x1b[1m" if 2 * unit.health > HEALTH[unit.kind] else ""
                figure = bold + COLOURS[unit.side] + FIGURES[unit.kind]
                figures |= dict.fromkeys(cells_of(body), figure)
        return figures
