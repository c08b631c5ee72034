from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import cast

from prowl import v1
from prowl._errors import Code, ProwlError
from prowl._geometry import Cell, CellLike, RectLike, pack_cell, pack_rect
from prowl._rpc import Awaiting
from prowl._services import PathService

Goal = CellLike | RectLike | str | int | v1.Goal
"""A cell, a rectangle, the name of a place, or the id of an entity."""
Query = v1.PathQuery | tuple[CellLike, Goal]

_LARGEST_BATCH = 1_000


@dataclass(frozen=True, slots=True)
class FoundPath:
    """The answer to a path query. "No path" is an answer too."""

    status: "v1.PathStatus.ValueType"
    cost: float
    cells: list[Cell]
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
    paths: PathService[Awaiting],
    world_id: str,
    start: CellLike | v1.PathQuery,
    goals: tuple[Goal, ...],
) -> FoundPath:
    if isinstance(start, v1.PathQuery) and goals:
        raise TypeError("give either a query, or a start and goals")
    query = start if isinstance(start, v1.PathQuery) else path_query(start, *goals)
    reply = await paths.find_path(world_id=world_id, query=query)
    return _unpack_path(reply.path, reply.revision)


async def find_paths(
    paths: PathService[Awaiting], world_id: str, queries: Iterable[Query]
) -> list[FoundPath | ProwlError]:
    # The server's limits are settings, so the size of a batch is learnt from its refusals.
    packed = [query if isinstance(query, v1.PathQuery) else path_query(*query) for query in queries]
    waiting = deque(range(len(packed)))
    answers: dict[int, FoundPath | ProwlError] = {}
    size = largest = _LARGEST_BATCH
    while waiting:
        batch = [waiting.popleft() for _ in range(min(size, len(waiting)))]
        try:
            reply = await paths.find_paths(world_id=world_id, queries=[packed[i] for i in batch])
        except ProwlError as error:
            if error.code != Code.RESOURCE_EXHAUSTED or len(batch) == 1:
                raise
            waiting.extendleft(reversed(batch))
            size = largest = len(batch) // 2
            continue
        for index, result in zip(batch, reply.results, strict=True):
            if not result.HasField("error"):
                answers[index] = _unpack_path(result.path, reply.revision)
            elif result.error.code == Code.RESOURCE_EXHAUSTED and index != batch[0]:
                waiting.append(index)  # others may have used up the reply's room, or the work
            else:
                answers[index] = ProwlError.from_message(result.error)
        settled = sum(index in answers for index in batch)
        size = min(2 * size, largest) if settled == len(batch) else settled
    return [answers[index] for index in range(len(packed))]


def _pack_goal(goal: Goal) -> v1.Goal:
    if isinstance(goal, v1.Goal):
        return goal
    if isinstance(goal, str):
        return v1.Goal(place=goal)
    if isinstance(goal, int):
        return v1.Goal(entity_id=goal)
    if len(goal) == 4:
        return v1.Goal(rect=pack_rect(cast(RectLike, goal)))
    return v1.Goal(cell=pack_cell(cast(CellLike, goal)))


def _unpack_path(path: v1.Path, revision: int) -> FoundPath:
    cells = list(map(Cell, path.cells.x, path.cells.y))
    path.ClearField("cells")
    return FoundPath(path.status, path.cost, cells, revision, path)
