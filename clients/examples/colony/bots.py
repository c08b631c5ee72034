"""A reeve that plays by itself: it rings the bell for a raid, and hunts the brigands."""

from prowl import Goal

from rules import Colony


class Bot:
    def __init__(self, colony: Colony, name: str) -> None:
        self._colony, self._reeve = colony, colony.join(name)
        self._knows_of_raid = False

    def play(self) -> None:
        colony, reeve = self._colony, self._reeve
        brigands: list[Goal] = [each.id for each in colony.living("brigand")]
        if self._knows_of_raid != bool(brigands):
            self._knows_of_raid = bool(brigands)
            if colony.alarm != self._knows_of_raid:
                colony.ring_bell(reeve)
        if brigands and reeve.ready_at <= colony.replica.tick:
            cells = colony.prowl.find_path(colony.world, reeve.cell, *brigands).cells
            if len(cells) > 1:
                reeve.wish = (cells[1].x - reeve.cell.x, cells[1].y - reeve.cell.y)
