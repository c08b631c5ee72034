"""What a person sees: the cells in their hero's sight, and dimly those that they have seen."""

from prowl import AnyCell, Cell

from gamekit import DIRECTIONS, RESET
from rules import HERO_HEALTH, Dungeon

SIGHT = 14
GROUND = {"wall": "##", "water": "\x1b[34m~~", "shallows": "\x1b[36m,,", "door": "\x1b[33m[]"}


class Screen:
    def __init__(self, dungeon: Dungeon, name: str) -> None:
        self._dungeon, self._hero = dungeon, dungeon.join(name)
        self._known: set[Cell] = set()

    def press(self, key: str) -> None:
        self._hero.wish = DIRECTIONS.get(key, self._hero.wish)

    def leave(self) -> None:
        self._dungeon.leave(self._hero)

    def draw(self) -> list[str]:
        dungeon, hero = self._dungeon, self._hero
        in_sight = set(dungeon.prowl.field_of_view(dungeon.world, hero.cell, SIGHT))
        # A wall that is seen at a glancing angle hides its own further cells, which looks odd.
        floors = [cell for cell in in_sight if not dungeon.replica.grid[cell].blocks_sight]
        self._known |= {
            Cell(at.x + i, at.y + j) for at in floors for i in (-1, 0, 1) for j in (-1, 0, 1)
        }
        figures = {cell: figure for cell, figure in self._figures().items() if cell in in_sight}

        def draw_cell(cell: Cell) -> str:
            if cell not in self._known:
                return "  "
            floor = "<<" if cell in dungeon.stairs else " ."
            ground = GROUND.get(dungeon.replica.grid[cell].name, floor)
            return ("" if cell in in_sight else "\x1b[2m") + figures.get(cell, ground) + RESET

        _, _, width, height = dungeon.replica.grid.bounds
        lines = ["".join(draw_cell(Cell(x, y)) for x in range(width)) for y in range(height)]
        task = "Go back to the stairs!" if dungeon.amulet is hero else "The thief had the amulet."
        lines.append(f"{hero.name}: {hero.health}/{HERO_HEALTH}  Lives: {dungeon.lives}  {task}")
        lines.append("Arrows or WASD walk, strike and open doors. Q leaves.")
        return lines + dungeon.news[-5:]

    def _figures(self) -> dict[AnyCell, str]:
        dungeon = self._dungeon
        figures = {each.cell: f"\x1b[1;31m {each.brain[0].upper()}" for each in dungeon.living()}
        if isinstance(dungeon.amulet, Cell):
            figures[dungeon.amulet] = "\x1b[1;33m *"
        figures |= {hero.cell: "\x1b[32m @" for hero in dungeon.heroes.values()}
        return figures | {self._hero.cell: "\x1b[1;97m @"}
