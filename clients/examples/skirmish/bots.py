"""A commander that plays by itself: the foot goes through the pass, and the horse goes round."""

from collections.abc import Iterator

from prowl import v1

from rules import ENEMY, Skirmish


class Bot:
    def __init__(self, skirmish: Skirmish, name: str) -> None:
        self._skirmish, self._commander = skirmish, skirmish.join(name)
        self._plan = self._campaign()

    def play(self) -> None:
        next(self._plan, None)

    def _campaign(self) -> Iterator[None]:
        """Each `yield` waits for a tick."""
        game, me = self._skirmish, self._commander
        enemy = ENEMY[me.side]
        while not any(each.side == enemy for each in game.commanders):
            yield
        for post in (place for place in game.places if place.name == f"{me.side}_post"):
            game.build_tower(me, post.points[0])
        game.march(me, "foot", game.spot(f"{enemy}_field"), v1.FORMATION_BOX)
        game.march(me, "foot", game.spot(f"{enemy}_banner"), v1.FORMATION_LINE, queue=True)
        game.march(me, "horse", game.spot(f"{me.side}_trail"), v1.FORMATION_COLUMN)
        while game.dusk is None:
            yield
        game.march(me, "horse", game.spot(f"{enemy}_flank"), v1.FORMATION_COLUMN)
        game.march(me, "horse", game.spot("pass"), v1.FORMATION_WEDGE, queue=True)
        game.march(me, "horse", game.spot(f"{enemy}_banner"), v1.FORMATION_WEDGE, queue=True)
