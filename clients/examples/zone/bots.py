"""Heroes that play by themselves. They go for the next key, and last for the dragon."""

from prowl import AnyCell, Goal, path_query, unpack_cell, v1

from rules import (
    BREATH_RADIUS,
    FIRST_HERO,
    HERO_HEALTH,
    TAUNT_RANGE,
    Skill,
    Zone,
    cells_of,
    steps_between,
    steps_to,
)

RETREAT_HEALTH = 20


class Bot:
    def __init__(self, zone: Zone, name: str) -> None:
        self._zone, self._hero = zone, zone.join(name)
        self._gallery = next(
            each for each in zone.prowl.places(zone.world) if each.name == "gallery"
        )
        self._resting = False

    def play(self) -> None:
        zone, hero = self._zone, self._hero
        if hero.ready_at > zone.replica.tick:
            return
        health = zone.health(hero.id)
        self._resting = health < (HERO_HEALTH if self._resting else RETREAT_HEALTH)
        if self._should_taunt():
            hero.wish = Skill.TAUNT
        elif not hero.hiding and hero.cell in self._gallery:
            hero.wish = Skill.HIDE
        else:
            hero.wish = self._dodge() or self._step()

    def _should_taunt(self) -> bool:
        """The first hero keeps the dragon off the others."""
        zone, hero = self._zone, self._hero
        dragon = zone.replica.entities[zone.dragon]
        is_ready = hero.id == FIRST_HERO and hero.taunts_at <= zone.replica.tick
        is_near = steps_to(dragon, hero.cell) <= TAUNT_RANGE and not zone.is_safe(hero.cell)
        return (
            is_ready and is_near and not self._resting and dragon.target_id not in (None, hero.id)
        )

    def _dodge(self) -> AnyCell | None:
        """A step away from where the dragon is about to breathe, or its own cell to wait in."""
        zone, hero = self._zone, self._hero
        for act in zone.replica.acts.get(zone.dragon, ()):
            fire = unpack_cell(act.at)
            if act.name == "breathe" and steps_between(fire, hero.cell) <= BREATH_RADIUS + 1:
                if steps_between(fire, hero.cell) > BREATH_RADIUS:
                    return hero.cell
                dragon = cells_of(zone.replica.entities[zone.dragon])
                around = zone.prowl.field_of_view(zone.world, hero.cell, 1)
                free = [at for at in around if not zone.replica.grid[at].blocks_movement]
                return max(free, key=lambda at: (at not in dragon, steps_between(fire, at)))
        return None

    def _goals(self) -> list[Goal]:
        """The path goes to whichever is nearest. In the pack, it makes for the healer first."""
        zone = self._zone
        if self._resting:
            return [haven.name for haven in zone.havens]
        for_keys = [("gnoll_shaman", "gnoll_chief"), ("necromancer",), ("dragon",)]
        for brain in for_keys[len(zone.keys)]:
            if prey := [each for each in zone.monsters() if each.brain == brain]:
                return [cell for each in prey for cell in cells_of(each)]
        return [self._hero.cell]

    def _step(self) -> AnyCell | None:
        zone, hero = self._zone, self._hero
        berths = [
            v1.Avoid(area=v1.Rect(x=at.x - 1, y=at.y - 1, width=3, height=3, z=at.z), penalty=10)
            for at in (each.cell for each in zone.monsters() if each.brain == "sentinel")
        ]
        query = path_query(hero.cell, *self._goals(), mover=v1.Mover(tags=zone.keys), avoid=berths)
        cells = zone.prowl.find_path(zone.world, query).cells
        return cells[1] if len(cells) > 1 else None
