"""What a game tells a world. Each function makes one input; proto/prowl/v1 has the full rules.

Where either is taken, a pair of ints is a cell, and a `Point` or a pair with a float is a position.
A third number is the level.
"""

from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any, NamedTuple, TypedDict, Unpack

from prowl import v1
from prowl._geometry import (
    AnyPoint,
    CellLike,
    PointLike,
    RectLike,
    cell_at,
    pack_cell,
    pack_from,
    pack_point,
    pack_rect,
)
from prowl._grid import Edge, Link, Terrain, pack_ends, pack_link

Value = bool | float | str | CellLike
"""An entity is given by its id."""
Ordered = int | Iterable[int]
"""One NPC, or many."""

_LARGEST_EXACT = 2**53


class Within(NamedTuple):
    """Any free cell of a rectangle, or of the places of a name."""

    area: RectLike | str


Start = PointLike | str | Within
"""Where to spawn. A text is the name of a place."""


class SpawnOptions(TypedDict, total=False):
    """The other fields of `v1.Spawn`."""

    speed: float
    route: Iterable[CellLike]
    route_place: str
    faction: str
    health: float
    facing: "v1.Heading.ValueType"
    mover: v1.Mover
    radius: float
    turn_rate: float
    tags: Iterable[str]
    facts: Mapping[str, float]
    look: str
    hidden: bool
    slots: int
    solid: bool
    nearest: bool


class Traits(TypedDict, total=False):
    """The other fields of `v1.SetTraits`."""

    add_tags: Iterable[str]
    remove_tags: Iterable[str]
    facts: Mapping[str, float]
    remove_facts: Iterable[str]
    faction: str
    speed: float
    mover: v1.Mover
    facing: "v1.Facing.ValueType"
    look: str
    hidden: bool
    slots: int


class OrderOptions(TypedDict, total=False):
    """The other fields of `v1.Order`."""

    range: int | None
    formation: "v1.Formation.ValueType"
    offsets: Iterable[tuple[int, int]]
    """How far ahead, and how far to the right."""
    spacing: int
    facing: "v1.Facing.ValueType"
    queue: bool


def spawn_npc(
    id: int,
    brain: str,
    at: Start,
    *,
    parameters: Mapping[str, Value] | None = None,
    **options: Unpack[SpawnOptions],
) -> v1.Input:
    return _spawn(at, id=id, brain=brain, parameters=_pack_values(parameters or {}), **options)


def spawn_player(id: int, at: Start, **options: Unpack[SpawnOptions]) -> v1.Input:
    return _spawn(at, id=id, kind=v1.ENTITY_KIND_PLAYER, **options)


def spawn_object(id: int, at: Start, **options: Unpack[SpawnOptions]) -> v1.Input:
    """A thing with no brain, such as a tree or a bed, which NPCs can pick and claim."""
    return _spawn(at, id=id, kind=v1.ENTITY_KIND_OBJECT, **options)


def spawner(
    name: str,
    brain: str,
    at: Start | None = None,
    *,
    first_id: int,
    count: int | None = None,
    respawn_ticks: int = 0,
    each: str = "",
    parameters: Mapping[str, Value] | None = None,
    **options: Unpack[SpawnOptions],
) -> v1.Input:
    """Keeps NPCs of a brain alive. With `each`, the type of some places, leave `at` out."""
    npc = _spawn(at, brain=brain, parameters=_pack_values(parameters or {}), **options).spawn
    keeper = v1.Spawner(
        name=name, spawn=npc, count=count, respawn_ticks=respawn_ticks, first_id=first_id, each=each
    )
    return v1.Input(spawner=keeper)


def object_spawner(
    name: str,
    at: Start | None = None,
    *,
    first_id: int,
    count: int | None = None,
    respawn_ticks: int = 0,
    each: str = "",
    **options: Unpack[SpawnOptions],
) -> v1.Input:
    """Keeps objects in the world, such as trees that grow again."""
    thing = _spawn(at, kind=v1.ENTITY_KIND_OBJECT, **options).spawn
    keeper = v1.Spawner(
        name=name,
        spawn=thing,
        count=count,
        respawn_ticks=respawn_ticks,
        first_id=first_id,
        each=each,
    )
    return v1.Input(spawner=keeper)


def remove_spawner(name: str, *, with_npcs: bool = False) -> v1.Input:
    return v1.Input(remove_spawner=v1.RemoveSpawner(name=name, with_npcs=with_npcs))


def remove(id: int) -> v1.Input:
    return v1.Input(remove=v1.Remove(id=id))


def move_player(id: int, to: PointLike, *, ticks: int = 0) -> v1.Input:
    return v1.Input(move_player=v1.MovePlayer(id=id, ticks=ticks, **_location(to)))


def set_brain(id: int, brain: str) -> v1.Input:
    return v1.Input(set_brain=v1.SetBrain(id=id, brain=brain))


def set_variables(id: int, /, **values: Value) -> v1.Input:
    return v1.Input(set_variables=v1.SetVariables(id=id, values=_pack_values(values)))


def set_world_variables(unset: Iterable[str] = (), /, **values: Value) -> v1.Input:
    """Sets variables that every brain can read, after it has unset those of these names."""
    change = v1.SetWorldVariables(values=_pack_values(values), **_checked_lists({"unset": unset}))
    return v1.Input(set_world_variables=change)


def set_traits(id: int, **traits: Unpack[Traits]) -> v1.Input:
    """A trait that is left out stays as it is."""
    return v1.Input(set_traits=v1.SetTraits(id=id, **_checked_lists({**traits})))


def add_threat(id: int, attacker_id: int, threat: float) -> v1.Input:
    return v1.Input(change_threat=v1.ChangeThreat(id=id, attacker_id=attacker_id, add=threat))


def set_threat(id: int, attacker_id: int, threat: float) -> v1.Input:
    return v1.Input(change_threat=v1.ChangeThreat(id=id, attacker_id=attacker_id, set=threat))


def clear_threat(id: int, attacker_id: int | None = None) -> v1.Input:
    """Has an NPC forget an attacker, or all of them."""
    change = v1.ChangeThreat(id=id, attacker_id=attacker_id, clear=v1.ChangeThreat.Forget())
    return v1.Input(change_threat=change)


def taunt(id: int, attacker_id: int, ticks: int) -> v1.Input:
    """Makes the attacker an NPC's target for so many ticks."""
    change = v1.ChangeThreat(id=id, attacker_id=attacker_id, taunt_ticks=ticks)
    return v1.Input(change_threat=change)


def set_health(id: int, health: float) -> v1.Input:
    return v1.Input(set_health=v1.SetHealth(id=id, health=health))


def hit(id: int, attacker_id: int | None = None, *, threat: float | None = None) -> v1.Input:
    return v1.Input(hit=v1.Hit(id=id, attacker_id=attacker_id, threat=threat))


def noise(cell: CellLike, radius: int, *, source_id: int | None = None) -> v1.Input:
    return v1.Input(noise=v1.Noise(cell=pack_cell(cell), radius=radius, source_id=source_id))


def signal(id: int, event: str) -> v1.Input:
    return v1.Input(signal=v1.Signal(id=id, event=event))


def finish_act(id: int, act: str, *, failed: bool = False, started_tick: int = 0) -> v1.Input:
    report = v1.FinishAct(id=id, act=act, failed=failed, started_tick=started_tick)
    return v1.Input(finish_act=report)


def order_move(id: Ordered, to: CellLike, **options: Unpack[OrderOptions]) -> v1.Input:
    return _order(id, move_to=pack_cell(to), **options)


def order_follow(id: Ordered, leader_id: int, **options: Unpack[OrderOptions]) -> v1.Input:
    return _order(id, follow_id=leader_id, **options)


def order_attack(id: Ordered, target_id: int, **options: Unpack[OrderOptions]) -> v1.Input:
    return _order(id, attack_id=target_id, **options)


def order_hold(id: Ordered, *, queue: bool = False) -> v1.Input:
    return _order(id, hold=v1.Order.Hold(), queue=queue)


def release(id: Ordered, *, queue: bool = False) -> v1.Input:
    """Ends an NPC's order, and gives it back to its brain."""
    return _order(id, release=v1.Order.Release(), queue=queue)


def teleport(id: int, to: PointLike) -> v1.Input:
    return v1.Input(teleport=v1.Teleport(id=id, **_location(to)))


def knock_back(
    id: int, away_from: CellLike, *, distance: float | None = None, stun_ticks: int = 0
) -> v1.Input:
    blow = v1.KnockBack(id=id, distance=distance, stun_ticks=stun_ticks, **pack_from(away_from))
    return v1.Input(knock_back=blow)


def stun(id: int, ticks: int) -> v1.Input:
    return v1.Input(afflict=v1.Afflict(id=id, effect=v1.EFFECT_STUN, ticks=ticks))


def root(id: int, ticks: int) -> v1.Input:
    return v1.Input(afflict=v1.Afflict(id=id, effect=v1.EFFECT_ROOT, ticks=ticks))


def slow(id: int, ticks: int, speed_factor: float) -> v1.Input:
    effect = v1.Afflict(id=id, effect=v1.EFFECT_SLOW, ticks=ticks, speed_factor=speed_factor)
    return v1.Input(afflict=effect)


def veto(id: int, tick: int) -> v1.Input:
    """Takes back the move that an NPC began in that tick."""
    return v1.Input(veto=v1.Veto(id=id, tick=tick))


def projectile(
    hazard_id: int,
    ticks: int,
    start: PointLike,
    toward: PointLike | int,
    *,
    speed: float | None = None,
    radius: float = 0,
) -> v1.Input:
    """`toward` is a position, or the id of the entity that it is aimed at."""
    fields: dict[str, Any] = {"from": pack_point(start)}
    if isinstance(toward, int):
        fields["aimed_at_id"] = toward
    else:
        fields["toward"] = pack_point(toward)
    shot = v1.Projectile(speed=speed, radius=radius, **fields)
    return v1.Input(hazard=v1.Hazard(id=hazard_id, ticks=ticks, projectile=shot))


def hazard_circle(hazard_id: int, ticks: int, center: PointLike, radius: float) -> v1.Input:
    circle = v1.Circle(center=pack_point(center), radius=radius)
    return v1.Input(hazard=v1.Hazard(id=hazard_id, ticks=ticks, circle=circle))


def hazard_rect(hazard_id: int, ticks: int, rect: RectLike) -> v1.Input:
    return v1.Input(hazard=v1.Hazard(id=hazard_id, ticks=ticks, rect=pack_rect(rect)))


def remove_hazard(hazard_id: int) -> v1.Input:
    return v1.Input(hazard=v1.Hazard(id=hazard_id))


def paint(area: RectLike, terrain: str) -> v1.Input:
    return edit_grid(paints=[(area, terrain)])


def edit_grid(
    *,
    terrains: Iterable[Terrain] = (),
    paints: Iterable[tuple[RectLike, str]] = (),
    edges: Iterable[Edge] = (),
    links: Iterable[Link] = (),
    remove_links: Iterable[str] = (),
    switch_links: Mapping[str, bool] | None = None,
) -> v1.Input:
    """Makes one new revision of the grid: all of these changes in this order, or none."""
    switches = (switch_links or {}).items()
    edit = v1.GridEdit(
        terrains=map(_pack_terrain, terrains),
        paints=[v1.Paint(area=pack_rect(area), terrain=terrain) for area, terrain in paints],
        edges=[v1.Edge(kind=edge.kind, **pack_ends(edge)) for edge in edges],
        links=map(pack_link, links),
        remove_links=remove_links,
        switch_links=[v1.LinkSwitch(name=name, enabled=enabled) for name, enabled in switches],
    )
    return v1.Input(edit_grid=edit)


def place(
    name: str,
    *points: CellLike,
    area: Iterable[RectLike] = (),
    type: str = "",
    properties: Mapping[str, str] | None = None,
) -> v1.Place:
    """For `edit_places` or `create_world`: a point, a route of several, or a region's `area`."""
    cells = [cell_at(*point) for point in points]
    return v1.Place(
        name=name,
        type=type,
        points=v1.Cells(x=[c.x for c in cells], y=[c.y for c in cells], z=[c.z for c in cells]),
        area=map(pack_rect, area),
        properties=[v1.PlaceProperty(name=k, value=v) for k, v in (properties or {}).items()],
    )


def edit_places(*, remove: Iterable[str] = (), add: Iterable[v1.Place] = ()) -> v1.Input:
    """Removes the places of these names, and then adds those: all, or none."""
    return v1.Input(edit_places=v1.PlacesEdit(add=add, **_checked_lists({"remove": remove})))


def _spawn(at: Start | None, route: Iterable[CellLike] = (), **fields: Any) -> v1.Input:
    if isinstance(at, Within):
        area = at.area
        fields |= {"within_place": area} if isinstance(area, str) else {"within": pack_rect(area)}
    elif at is not None:
        fields |= {"place": at} if isinstance(at, str) else _location(at)
    return v1.Input(spawn=v1.Spawn(route=map(pack_cell, route), **_checked_lists(fields)))


def _order(who: Ordered, offsets: Iterable[tuple[int, int]] = (), **fields: Any) -> v1.Input:
    fields |= {"ids": list(who)} if isinstance(who, Iterable) else {"id": who}
    if fields.get("ids") == []:
        raise ValueError("an order needs an NPC")  # the server would give it to the entity 0
    slots = [v1.FormationOffset(ahead=ahead, right=right) for ahead, right in offsets]
    return v1.Input(order=v1.Order(offsets=slots, **fields))


def _checked_lists(fields: dict[str, Any]) -> dict[str, Any]:
    """A lone text would pass as a list of its letters."""
    for name in ("tags", "add_tags", "remove_tags", "remove_facts", "remove", "unset"):
        if isinstance(fields.get(name), str):
            raise TypeError(f"{name} takes a list, such as [{fields[name]!r}]")
    return fields


def _location(at: Any) -> dict[str, Any]:
    if isinstance(at, AnyPoint) or not all(isinstance(each, Integral) for each in at):
        return {"position": pack_point(at)}
    return {"cell": pack_cell(at)}


def _pack_terrain(terrain: Terrain) -> v1.Terrain:
    return v1.Terrain(
        name=terrain.name,
        cost=terrain.cost,
        blocks_movement=terrain.blocks_movement,
        blocks_sight=terrain.blocks_sight,
        variant_of=terrain.variant_of,
    )


def _pack_values(values: Mapping[str, Value]) -> dict[str, v1.Value]:
    return {name: _pack_value(value) for name, value in values.items()}


def _pack_value(value: Value) -> v1.Value:
    if isinstance(value, bool):
        return v1.Value(flag=value)
    if isinstance(value, str):
        return v1.Value(text=value)
    if isinstance(value, tuple):
        return v1.Value(cell=pack_cell(value))
    if isinstance(value, int) and _LARGEST_EXACT < value < 2**64:
        return v1.Value(text=str(value))  # an id that a double would round
    return v1.Value(number=value)
