from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from io import BytesIO
from typing import Any, Self

from prowl import v1
from prowl._geometry import (
    AnyCell,
    AnyRect,
    CellLike,
    Rect,
    cell_at,
    covers,
    pack_cell,
    pack_from,
    unpack_cell,
    unpack_rect,
)


@dataclass(frozen=True, slots=True)
class Terrain:
    """A kind of ground."""

    name: str
    cost: float = 1
    blocks_movement: bool = False
    blocks_sight: bool = False
    variant_of: str = ""
    """Another terrain's name, by which movers and brains match this one too."""


@dataclass(frozen=True, slots=True)
class Edge:
    """What lies between two neighbouring cells. A one-way edge leads from `start` to `end`."""

    start: CellLike
    end: CellLike
    kind: "v1.EdgeKind.ValueType" = v1.EDGE_KIND_WALL


@dataclass(frozen=True, slots=True)
class Link:
    """A door, a stair or a teleporter: one step between any two cells."""

    name: str
    start: CellLike
    end: CellLike
    cost: float = 1
    one_way: bool = False
    enabled: bool = True
    tags: tuple[str, ...] = ()
    """With any of these or of `factions`, it is only for those who have one."""
    factions: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name in ("tags", "factions"):
            if isinstance(text := getattr(self, name), str):  # it would pass as its letters
                raise TypeError(f"{name} takes a tuple, such as ({text!r},)")


@dataclass
class Level:
    """One of a world's maps, in its own coordinates."""

    name: str
    """Empty in a world of one level."""
    bounds: AnyRect
    cells: bytearray = field(repr=False)
    """A byte per cell, row by row: an index into the grid's `terrains`."""

    def _index(self, x: int, y: int) -> int:
        return (y - self.bounds.y) * self.bounds.width + x - self.bounds.x


@dataclass
class Grid:
    """A copy of a world's grid. `grid[x, y]` or `grid[x, y, z]` is the terrain of a cell."""

    levels: list[Level]
    """By `z`. There is at least one."""
    geometry: v1.Geometry
    terrains: list[Terrain] = field(default_factory=list)
    edges: dict[frozenset[AnyCell], Edge] = field(default_factory=dict)
    """Those that are not open, by their two cells."""
    links: dict[str, Link] = field(default_factory=dict)

    @classmethod
    def from_parts(cls, parts: Iterable[v1.Grid]) -> Self:
        parts = list(parts)
        grid = cls([], parts[0].geometry)
        cells = BytesIO(b"".join(part.cells for part in parts))
        levels = [level for part in parts for level in part.levels]
        for level in levels or [v1.Level(bounds=parts[0].bounds)]:
            own = bytearray(cells.read(level.bounds.width * level.bounds.height))
            grid.levels.append(Level(level.name, unpack_rect(level.bounds), own))
        for part in parts:
            grid._define(part)
        return grid

    @property
    def bounds(self) -> Rect:
        """Of level 0."""
        return Rect(*self.levels[0].bounds[:4])

    @property
    def cells(self) -> bytearray:
        """Of level 0."""
        return self.levels[0].cells

    def __contains__(self, cell: CellLike) -> bool:
        z = cell_at(*cell).z
        return 0 <= z < len(self.levels) and covers(self.levels[z].bounds, cell)

    def __getitem__(self, cell: CellLike) -> Terrain:
        at = cell_at(*cell)
        if not 0 <= at.z < len(self.levels):
            raise IndexError(f"{tuple(cell)} is on no level: the last is {len(self.levels) - 1}")
        level = self.levels[at.z]
        if not covers(level.bounds, at):
            raise IndexError(f"{tuple(cell)} is off the map, which is {level.bounds}")
        return self.terrains[level.cells[level._index(at.x, at.y)]]

    def apply(self, edit: v1.GridEdit) -> None:
        """Makes in this copy an edit that the server has accepted."""
        self._define(edit)
        numbers = self._terrain_numbers()
        for paint in edit.paints:
            area, level = paint.area, self.levels[paint.area.z]
            stroke = bytes([numbers[paint.terrain]]) * area.width
            for row in range(area.y, area.y + area.height):
                first = level._index(area.x, row)
                level.cells[first : first + area.width] = stroke
        for name in edit.remove_links:
            del self.links[name]
        for switch in edit.switch_links:
            self.links[switch.name] = replace(self.links[switch.name], enabled=switch.enabled)

    def _terrain_numbers(self) -> dict[str, int]:
        return {terrain.name: number for number, terrain in enumerate(self.terrains)}

    def _define(self, source: v1.Grid | v1.GridEdit) -> None:
        """Adds or replaces terrains, edges and links."""
        terrains = {terrain.name: terrain for terrain in self.terrains}
        terrains |= {terrain.name: _unpack_terrain(terrain) for terrain in source.terrains}
        self.terrains = list(terrains.values())
        self.links |= {link.name: _unpack_link(link) for link in source.links}
        for edge in source.edges:
            start, end = _ends_of(edge)
            between = frozenset((start, end))
            if edge.kind == v1.EDGE_KIND_OPEN:
                self.edges.pop(between, None)
            elif edge.kind == v1.EDGE_KIND_ONE_WAY:
                self.edges[between] = Edge(start, end, edge.kind)
            else:
                self.edges[between] = Edge(min(between), max(between))


def pack_ends(joint: Edge | Link) -> dict[str, Any]:
    return pack_from(joint.start) | {"to": pack_cell(joint.end)}


def pack_link(link: Link) -> v1.Link:
    return v1.Link(
        name=link.name,
        cost=link.cost,
        one_way=link.one_way,
        enabled=link.enabled,
        tags=link.tags,
        factions=link.factions,
        **pack_ends(link),
    )


def _ends_of(message: v1.Edge | v1.Link) -> tuple[AnyCell, AnyCell]:
    return unpack_cell(getattr(message, "from")), unpack_cell(message.to)


def _unpack_terrain(terrain: v1.Terrain) -> Terrain:
    return Terrain(
        terrain.name,
        terrain.cost or 1,
        terrain.blocks_movement,
        terrain.blocks_sight,
        terrain.variant_of,
    )


def _unpack_link(link: v1.Link) -> Link:
    enabled = link.enabled or not link.HasField("enabled")
    limits = tuple(link.tags), tuple(link.factions)
    return Link(link.name, *_ends_of(link), link.cost or 1, link.one_way, enabled, *limits)
