from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from prowl import v1
from prowl._acts import Acts, follow_acts, replace_acts
from prowl._errors import Code, ProwlError
from prowl._geometry import (
    AnyCell,
    AnyPoint,
    AnyRect,
    cell_at,
    pack_rect,
    point_at,
    unpack_cell,
    unpack_rect,
)
from prowl._grid import Grid


class Move(NamedTuple):
    """A move, for a renderer to show. Its ends are cells, or positions in a continuous world."""

    start: AnyCell | AnyPoint
    """For a move to another level, this is `end`, so that nobody is drawn sliding there."""
    end: AnyCell | AnyPoint
    start_tick: int
    ticks: int
    """0 is a jump."""

    def progress(self, time: float) -> float:
        """How much of it is done, from 0 to 1, at a time in ticks such as 41.25."""
        return min(max((time - self.start_tick) / self.ticks, 0), 1) if self.ticks else 1


@dataclass(slots=True)
class Entity:
    """An NPC, a player or an object. It changes in place, until it leaves or is sent anew."""

    id: int
    kind: "v1.EntityKind.ValueType"
    size: int
    cell: AnyCell
    """The cell that it holds. During a step, that is the destination."""
    position: AnyPoint | None
    """Only in a continuous world."""
    action: str
    reason: str
    brain: str
    target_id: int | None
    move: Move | None = None
    """Its latest move, which may have begun before it entered. It stays once it has ended."""
    moving: bool = False
    facing: "v1.Facing.ValueType" = v1.FACING_EAST
    look: str = ""
    """Whatever the game gave it for clients, such as the name of a sprite."""
    faction: str = ""
    """A player's token gets neither this nor `tags`, unless it sees all."""
    tags: tuple[str, ...] = ()
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class Changes:
    """What one tick did to a replica."""

    keyframe: "v1.Keyframe.ValueType" = v1.KEYFRAME_UNSPECIFIED
    """If it is not 0, why the grid and every entity were replaced."""
    edits: Sequence[v1.GridEdit] = ()
    left: Sequence[Entity] = ()
    """Gone from the world, as they last were."""
    out_of_area: Sequence[Entity] = ()
    entered: Sequence[Entity] = ()
    """New to the world or the area. After a keyframe, all."""
    moved: Sequence[Entity] = ()
    decided: Sequence[Entity] = ()
    """With a new action, target or reason."""
    stopped: Sequence[Entity] = ()
    events: Sequence[v1.Event] = ()
    """What happened since the frame before, also if ticks were skipped."""
    lost_events: range = range(0)
    """The ticks whose events are missing from those."""
    updated: Sequence[Entity] = ()
    """With a new size, facing, look, faction, tags or `hidden`, which an input gave them."""


class Replica:
    """A client's copy of a world, or of an area of it, kept up by frames."""

    def __init__(self) -> None:
        self.epoch = ""
        """Empty until the first keyframe."""
        self.tick = 0
        self.hash = 0
        self.revision = 0
        self.places_version = 0
        """It changes when the places are edited, so that you know to list them again."""
        self.accepted_inputs = 0
        """It includes a batch of inputs if this is at least that of the batch's outcome."""
        self.area: AnyRect | None = None
        """The cells that it covers, if it follows an area."""
        self.timing: v1.Timing | None = None
        """When the latest tick ran, if the world's timer ran it."""
        self.entities: dict[int, Entity] = {}
        self.acts: Acts = {}
        """The acts under way, by entity, each as the event that started it, with its `tick`."""
        self.changes = Changes()
        self._grid: Grid | None = None
        self._unfinished: list[v1.Frame] = []

    def __repr__(self) -> str:
        return f"<Replica of tick {self.tick}, with {len(self.entities)} entities>"

    @property
    def grid(self) -> Grid:
        if self._grid is None:
            raise ProwlError(
                Code.FAILED_PRECONDITION, "the replica has no grid: no keyframe has brought one"
            )
        return self._grid

    def apply(self, part: v1.Frame) -> bool:
        """Takes a frame or a part of one, and says whether that completed a tick.

        Until then the replica stays as it was. A delta that does not follow on is an error, and
        changes nothing.
        """
        self._unfinished.append(part)
        if part.more:
            return False
        parts, self._unfinished = self._unfinished, []
        if part.keyframe:
            grids = [each.grid for each in parts if each.HasField("grid")]
            self._grid = Grid.from_parts(grids) if grids else None
            self.entities.clear()
        elif (part.epoch, part.tick) != (self.epoch, self.tick + 1):
            raise ProwlError(
                Code.FAILED_PRECONDITION,
                f"the delta of tick {part.tick} in epoch {part.epoch!r} does not follow"
                f" tick {self.tick} in epoch {self.epoch!r}",
            )
        self.changes = self._apply_lists(parts)
        self.epoch, self.tick, self.hash = part.epoch, part.tick, part.hash
        self.revision, self.accepted_inputs = part.revision, part.accepted_inputs
        self.places_version = part.places_version
        self.area = unpack_rect(part.area) if part.HasField("area") else None
        self.timing = part.timing if part.HasField("timing") else None
        return True

    def resume(self) -> v1.ResumePoint | None:
        """The `resume` of a subscription that goes on from here. It drops any unfinished frame."""
        self._unfinished = []
        if not self.epoch:
            return None
        area = None if self.area is None else pack_rect(self.area)
        return v1.ResumePoint(epoch=self.epoch, tick=self.tick, area=area)

    def _apply_lists(self, parts: list[v1.Frame]) -> Changes:
        # Each field is applied from all the parts before the next, in the order of the message.
        labels = {key: label for part in parts for key, label in part.labels.items()}
        lost = parts[0].lost_events
        return Changes(
            keyframe=parts[0].keyframe,
            edits=list(self._edit(edit for part in parts for edit in part.edits)),
            left=self._remove(id for part in parts for id in part.left),
            out_of_area=self._remove(id for part in parts for id in part.out_of_area),
            entered=[self._enter(entity, part.tick) for part in parts for entity in part.entered],
            moved=[entity for part in parts for entity in self._move(part.moves, part.tick)],
            decided=[self._decide(change, labels) for part in parts for change in part.decisions],
            updated=[self._update(entity) for part in parts for entity in part.updated],
            stopped=[self._stop(id) for part in parts for id in part.stopped],
            events=self._take_events(parts),
            lost_events=range(lost.first, lost.last + 1) if lost.last else range(0),
        )

    def _take_events(self, parts: list[v1.Frame]) -> list[v1.Event]:
        events = [event for part in parts for event in part.events]
        follow_acts(self.acts, events, parts[0].tick)
        for id in (id for part in parts for id in part.out_of_area):
            self.acts.pop(id, None)
        if not parts[0].keyframe:
            return events
        inferred = replace_acts(self.acts, [act for part in parts for act in part.acts])
        return events + inferred if self.epoch else events

    def _edit(self, edits: Iterable[v1.AppliedEdit]) -> Iterator[v1.GridEdit]:
        for applied in edits:
            if applied.revision > self.revision:
                self.grid.apply(applied.edit)
                yield applied.edit

    def _remove(self, ids: Iterable[int]) -> list[Entity]:
        return [self.entities.pop(id) for id in ids if id in self.entities]

    def _enter(self, sent: v1.Entity, tick: int) -> Entity:
        decision, position = sent.decision, sent.position
        entity = self.entities[sent.id] = Entity(
            id=sent.id,
            kind=sent.kind,
            size=sent.size,
            cell=unpack_cell(sent.cell),
            position=point_at(position.x, position.y, position.z)
            if sent.HasField("position")
            else None,
            action=decision.action,
            reason=decision.reason,
            brain=decision.brain,
            target_id=decision.target_id if decision.HasField("target_id") else None,
        )
        if sent.HasField("move"):
            move, exact = sent.move, sent.move.from_position
            start = (
                point_at(exact.x, exact.y, exact.z)
                if move.HasField("from_position")
                else unpack_cell(getattr(move, "from"))
            )
            _begin(entity, start, tick + move.ticks_left - move.ticks, move.ticks)
        return self._update(sent)

    def _update(self, sent: v1.Entity) -> Entity:
        entity = self.entities[sent.id]
        entity.size, entity.facing, entity.look = sent.size, sent.facing, sent.look
        entity.faction, entity.tags, entity.hidden = sent.faction, tuple(sent.tags), sent.hidden
        return entity

    def _move(self, moves: v1.Moves, tick: int) -> Iterator[Entity]:
        offsets = zip(moves.offset_x, moves.offset_y, strict=True)
        levels, facings = iter(moves.z), iter(moves.facing)
        for id, x, y, ticks in zip(moves.id, moves.x, moves.y, moves.ticks, strict=True):
            entity, z = self.entities[id], next(levels, 0)
            start = entity.position or entity.cell
            entity.cell, entity.facing = cell_at(x, y, z), next(facings, entity.facing)
            if offset := next(offsets, None):
                entity.position = point_at(x + offset[0], y + offset[1], z)
            _begin(entity, start, tick, ticks)
            yield entity

    def _decide(self, change: v1.DecisionChange, labels: dict[int, v1.Label]) -> Entity:
        entity, label = self.entities[change.id], labels[change.label]
        entity.action, entity.reason, entity.brain = label.action, label.reason, label.brain
        entity.target_id = change.target_id if change.HasField("target_id") else None
        return entity

    def _stop(self, id: int) -> Entity:
        entity = self.entities[id]
        entity.moving = False
        return entity


def _begin(entity: Entity, start: AnyCell | AnyPoint, tick: int, ticks: int) -> None:
    end = entity.position or entity.cell
    entity.move = Move(start if start.z == end.z else end, end, tick, ticks)
    entity.moving = ticks > 0
