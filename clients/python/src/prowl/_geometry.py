from collections.abc import Sequence
from typing import Any, NamedTuple

from prowl import v1

# Plain tuples serve wherever the library takes one of the named ones below.
# A last number is the level.
CellLike = tuple[int, int] | tuple[int, int, int]
PointLike = tuple[float, float] | tuple[float, float, int]
RectLike = tuple[int, int, int, int] | tuple[int, int, int, int, int]


class Cell(NamedTuple):
    """A cell of level 0, in the map's own coordinates. y grows downward."""

    x: int
    y: int

    @property
    def z(self) -> int:
        return 0


class Point(NamedTuple):
    """A position finer than a cell. Cell (3, 4) has its centre at (3.5, 4.5)."""

    x: float
    y: float

    @property
    def z(self) -> int:
        return 0


class Rect(NamedTuple):
    """A block of cells, from its top left corner."""

    x: int
    y: int
    width: int
    height: int

    @property
    def z(self) -> int:
        return 0


class LevelCell(NamedTuple):
    """A cell of any level but 0."""

    x: int
    y: int
    z: int


class LevelPoint(NamedTuple):
    """A position on any level but 0."""

    x: float
    y: float
    z: int


class LevelRect(NamedTuple):
    """A block of cells on any level but 0."""

    x: int
    y: int
    width: int
    height: int
    z: int


AnyCell = Cell | LevelCell
AnyPoint = Point | LevelPoint
AnyRect = Rect | LevelRect


def cell_at(x: int, y: int, z: int = 0) -> AnyCell:
    return LevelCell(x, y, z) if z else Cell(x, y)


def point_at(x: float, y: float, z: int = 0) -> AnyPoint:
    return LevelPoint(x, y, z) if z else Point(x, y)


def covers(rect: AnyRect, cell: CellLike) -> bool:
    at = cell_at(*cell)
    return at.z == rect.z and 0 <= at.x - rect.x < rect.width and 0 <= at.y - rect.y < rect.height


def _with_level(numbers: Sequence[Any], count: int, form: str) -> Sequence[Any]:
    if isinstance(numbers, str) or len(numbers) not in (count, count + 1):
        raise TypeError(f"{form}, with or without a level after that, and not {numbers!r}")
    return numbers if len(numbers) > count else (*numbers, 0)


def pack_cell(cell: CellLike) -> v1.Cell:
    x, y, z = _with_level(cell, 2, "a cell is (x, y)")
    return v1.Cell(x=x, y=y, z=z)


def pack_from(cell: CellLike) -> dict[str, Any]:
    """The keyword for a field named `from`, a word that Python keeps for itself."""
    return {"from": pack_cell(cell)}


def pack_point(point: PointLike) -> v1.Point:
    x, y, z = _with_level(point, 2, "a position is (x, y)")
    return v1.Point(x=x, y=y, z=z)


def pack_rect(rect: RectLike) -> v1.Rect:
    x, y, width, height, z = _with_level(rect, 4, "a rectangle is (x, y, width, height)")
    return v1.Rect(x=x, y=y, width=width, height=height, z=z)


def unpack_cell(cell: v1.Cell) -> AnyCell:
    return cell_at(cell.x, cell.y, cell.z)


def unpack_cells(cells: v1.Cells) -> list[AnyCell]:
    """Lists the cells of a message, such as a reachable area's or a place's."""
    if cells.z:
        return list(map(cell_at, cells.x, cells.y, cells.z))
    return list(map(Cell, cells.x, cells.y))


def unpack_rect(rect: v1.Rect) -> AnyRect:
    sides = rect.x, rect.y, rect.width, rect.height
    return LevelRect(*sides, rect.z) if rect.z else Rect(*sides)
