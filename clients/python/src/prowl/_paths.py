from collections.abc import Iterable
from dataclasses import dataclass, field

from prowl import v1
from prowl._channel import Channel
from prowl._errors import Code, ProwlError
from prowl._geometry import AnyCell, CellLike, RectLike, pack_cell, pack_rect, unpack_cells
from prowl._rpc import Awaiting
from prowl._services import PathService

Goal = CellLike | RectLike | str | int | v1.Goal
"""A cell, a rectangle, the name of a place, or the id of an entity."""
Query = v1.PathQuery | tuple[CellLike, Goal]
"""A whole query, or a start and a goal."""


@dataclass(frozen=True, slots=True)
class FoundPath:
    """The answer to a path query. "No path" is an answer too."""

    status: "v1.PathStatus.ValueType"
    cost: float
    cells: list[AnyCell]
    """Start first. Empty unless found or partial."""
    revision: int
    """Of the grid that it holds for."""
    details: v1.Path = field(repr=False)
    """All that the server said, but for the cells."""

    @property
    def found(self) -> bool:
        return self.status == v1.PATH_STATUS_FOUND


def path_query(
    start: CellLike,
    *goals: Goal,
    range: int = 0,
    line_of_sight: bool = False,
    algorithm: "v1.Algorithm.ValueType" = v1.ALGORITHM_UNSPECIFIED,
    output: "v1.PathOutput.ValueType" = v1.PATH_OUTPUT_UNSPECIFIED,
    mover: v1.Mover | None = None,
    avoid: Iterable[v1.Avoid] = (),
    flee: v1.Flee | None = None,
    partial: bool = False,
    escape: bool = False,
    fewest_turns: bool = False,
    max_cost: float | None = None,
    max_expansions: int | None = None,
    trace: bool = False,
) -> v1.PathQuery:
    """Asks for a path to the cheapest of the goals. `range` and `line_of_sight` hold for each."""
    query = v1.PathQuery(
        start=pack_cell(start),
        goals=map(_pack_goal, goals),
        algorithm=algorithm,
        output=output,
        mover=mover,
        avoid=avoid,
        flee=flee,
        partial=partial,
        escape=escape,
        fewest_turns=fewest_turns,
        max_cost=max_cost,
        max_expansions=max_expansions,
        trace=trace,
    )
    for goal in query.goals:
        goal.MergeFrom(v1.Goal(range=range, line_of_sight=line_of_sight))
    return query


async def find_path(
    channel: Channel, world_id: str, start: CellLike | v1.PathQuery, goals: tuple[Goal, ...]
) -> FoundPath:
    if isinstance(start, v1.PathQuery) and goals:
        raise TypeError("give either a query, or a start and goals")
    query = start if isinstance(start, v1.PathQuery) else path_query(start, *goals)
    reply = await PathService(channel, Awaiting).find_path(world_id=world_id, query=query)
    return _unpack_path(reply.path, reply.revision)


async def find_paths(
    channel: Channel, world_id: str, queries: Iterable[Query], batch_size: int
) -> list[FoundPath | ProwlError]:
    if batch_size < 1:
        raise ValueError(f"batch_size is {batch_size}, but must be at least 1")
    paths = PathService(channel, Awaiting, channel.timeout)
    packed = [query if isinstance(query, v1.PathQuery) else path_query(*query) for query in queries]
    answers: list[FoundPath | ProwlError] = []
    refused_at = None
    while len(answers) < len(packed):
        batches = [
            v1.StreamPathsRequest(world_id=world_id, queries=packed[first : first + batch_size])
            for first in range(len(answers), len(packed), batch_size)
        ]
        try:
            async with paths.stream_paths(batches) as replies:
                async for reply in replies:
                    answers += (_unpack_result(result, reply.revision) for result in reply.results)
            if len(answers) < len(packed):
                raise ProwlError(Code.UNAVAILABLE, "the server did not answer every query")
        except ProwlError as error:
            # A new token goes on from where the last ran out.
            may_renew = channel.renews_key and refused_at != len(answers)
            if error.code != Code.UNAUTHENTICATED or not may_renew:
                raise
            refused_at = len(answers)
    return answers


def _pack_goal(goal: Goal) -> v1.Goal:
    if isinstance(goal, v1.Goal):
        return goal
    if isinstance(goal, str):
        return v1.Goal(place=goal)
    if isinstance(goal, int):
        return v1.Goal(entity_id=goal)
    if len(goal) == 4 or len(goal) == 5:
        return v1.Goal(rect=pack_rect(goal))
    return v1.Goal(cell=pack_cell(goal))


def _unpack_result(result: v1.PathResult, revision: int) -> FoundPath | ProwlError:
    if result.HasField("error"):
        return ProwlError.from_message(result.error)
    return _unpack_path(result.path, revision)


def _unpack_path(path: v1.Path, revision: int) -> FoundPath:
    cells = unpack_cells(path.cells)
    path.ClearField("cells")
    return FoundPath(path.status, path.cost, cells, revision, path)
