"""Heroes that play by themselves: they clear the dungeon, fetch the amulet, and go home."""

from prowl import Cell, Goal, path_query, v1

from rules import STEP_TICKS, SWING_TICKS, Dungeon

# A hero can open a door, so to its paths one is only slow.
HERO = v1.Mover(terrains=[v1.MoverTerrain(name="door", cost=1 + SWING_TICKS / STEP_TICKS)])


class Bot:
    def __init__(self, dungeon: Dungeon, name: str) -> None:
        self._dungeon, self._hero = dungeon, dungeon.join(name)

    def play(self) -> None:
        dungeon, hero = self._dungeon, self._hero
        if hero.ready_at > dungeon.replica.tick:
            return
        query = path_query(hero.cell, *self._goals(), mover=HERO)
        cells = dungeon.prowl.find_path(dungeon.world, query).cells
        if len(cells) > 1:
            hero.wish = (cells[1].x - hero.cell.x, cells[1].y - hero.cell.y)

    def _goals(self) -> list[Goal]:
        """The path goes to whichever is nearest."""
        dungeon = self._dungeon
        if dungeon.amulet is self._hero:
            return ["stairs"]
        if isinstance(dungeon.amulet, Cell):
            return [dungeon.amulet]
        fighters: list[Goal] = [each.id for each in dungeon.living() if each.brain != "thief"]
        return fighters or [*dungeon.monsters] or ["stairs"]
