from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from prowl import v1
from prowl._geometry import Cell, CellLike, Rect, unpack_cell, unpack_rect


@dataclass(frozen=True, slots=True)
class Terrain:
    """A kind of ground."""

    name: str
    cost: float = 1
    blocks_movement: bool = False
    blocks_sight: bool = False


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


@dataclass
class Grid:
    """A copy of a world's grid. `grid[x, y]` is the terrain of a cell."""

    bounds: Rect
    geometry: v1.Geometry
    terrains: list[Terrain] = field(default_factory=list)
    cells: bytearray = field(default_factory=bytearray, repr=False)
    """A byte per cell, row by row: an index into `terrains`."""
    edges: dict[frozenset[Cell], Edge] = field(default_factory=dict)
    """Those that are not open, by their two cells."""
    links: dict[str, Link] = field(default_factory=dict)

    @classmethod
    def from_parts(cls, parts: Iterable[v1.Grid]) -> Self:
        first, *rest = parts
        grid = cls(unpack_rect(first.bounds), first.geometry)
        for part in (first, *rest):
            grid.cells += part.cells
            grid._define(part)
        return grid

    def __contains__(self, cell: CellLike) -> bool:
        x, y = cell
        left, top, width, height = self.bounds
        return 0 <= x - left < width and 0 <= y - top < height

    def __getitem__(self, cell: CellLike) -> Terrain:
        if cell not in self:
            raise IndexError(f"{tuple(cell)} is off the map, which is {self.bounds}")
        return self.terrains[self.cells[self._index(*cell)]]

    def apply(self, edit: v1.GridEdit) -> None:
        """Makes in this copy an edit that the server has accepted."""
        self._define(edit)
        numbers = self._terrain_numbers()
        for paint in edit.paints:
            x, y, width, height = unpack_rect(paint.area)
            stroke = bytes([numbers[paint.terrain]]) * width
            for row in range(y, y + height):
                first = self._index(x, row)
                self.cells[first : first + width] = stroke
        for name in edit.remove_links:
            del self.links[name]
        for switch in edit.switch_links:
            self.links[switch.name] = replace(self.links[switch.name], enabled=switch.enabled)

    def _index(self, x: int, y: int) -> int:
        return (y - self.bounds.y) * self.bounds.width + x - self.bounds.x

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


def _ends_of(message: v1.Edge | v1.Link) -> tuple[Cell, Cell]:
    return unpack_cell(getattr(message, "from")), unpack_cell(message.to)


def _unpack_terrain(terrain: v1.Terrain) -> Terrain:
    return Terrain(terrain.name, terrain.cost or 1, terrain.blocks_movement, terrain.blocks_sight)


def _unpack_link(link: v1.Link) -> Link:
    enabled = link.enabled or not link.HasField("enabled")
    return Link(link.name, *_ends_of(link), link.cost or 1, link.one_way, enabled)
