"""Questions about a map whose answer is not a path."""

from dataclasses import dataclass, field

from prowl import v1
from prowl._channel import Channel
from prowl._errors import ProwlError
from prowl._geometry import (
    AnyCell,
    AnyRect,
    CellLike,
    covers,
    pack_cell,
    pack_from,
    unpack_cells,
    unpack_rect,
)
from prowl._rpc import Awaiting
from prowl._services import PathService, WorldService


@dataclass(frozen=True, slots=True)
class Place:
    """Something that the map's author named."""

    name: str
    type: str
    """Its class in the map editor, if any."""
    kind: "v1.PlaceKind.ValueType"
    points: list[AnyCell]
    """A point's cell, a route's waypoints, or a region's most central cell."""
    area: list[AnyRect]
    properties: dict[str, str] = field(default_factory=dict)
    """Its custom properties, by name."""

    def __contains__(self, cell: CellLike) -> bool:
        return any(covers(rect, cell) for rect in self.area)


async def places(channel: Channel, world_id: str) -> list[Place]:
    found: list[Place] = []
    request = v1.ListPlacesRequest(world_id=world_id)
    while True:
        page = await WorldService(channel, Awaiting).list_places(request)
        found += map(_unpack_place, page.places)
        request.page_token = page.next_page_token
        if not request.page_token:
            return found


async def sees(channel: Channel, world_id: str, start: CellLike, end: CellLike) -> bool:
    line = v1.LineOfSightQuery(to=pack_cell(end), **pack_from(start))
    return (await _ask(channel, world_id, v1.GridQuery(line_of_sight=line))).line_of_sight


async def field_of_view(
    channel: Channel, world_id: str, start: CellLike, range: int
) -> list[AnyCell]:
    view = v1.FieldOfViewQuery(range=range, **pack_from(start))
    result = await _ask(channel, world_id, v1.GridQuery(field_of_view=view))
    return unpack_cells(result.field_of_view)


async def _ask(channel: Channel, world_id: str, query: v1.GridQuery) -> v1.GridResult:
    reply = await PathService(channel, Awaiting).query_grid(world_id=world_id, queries=[query])
    result = reply.results[0]
    if result.HasField("error"):
        raise ProwlError.from_message(result.error)
    return result


def _unpack_place(place: v1.Place) -> Place:
    area = [unpack_rect(rect) for rect in place.area]
    properties = {each.name: each.value for each in place.properties}
    return Place(place.name, place.type, place.kind, unpack_cells(place.points), area, properties)
