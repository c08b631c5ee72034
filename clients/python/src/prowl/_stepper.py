from collections.abc import Callable, Iterable
from typing import Self

from prowl import v1
from prowl._channel import Channel, run
from prowl._errors import Code, ProwlError
from prowl._replica import Replica
from prowl._retry import OnRetry
from prowl._rpc import Awaiting
from prowl._services import FrameService

OnTick = Callable[[Replica], object]


def _take_events(parts: list[v1.Frame]) -> list[v1.Event]:
    """Takes all the events out, each with its tick if that is before the last part's."""
    events = []
    for part in parts:
        for sent in part.events:
            event = v1.Event(tick=part.tick if part.tick != parts[-1].tick else 0)
            event.MergeFrom(sent)
            events.append(event)
        del part.events[:]
    return events


class AsyncStepper:
    """Runs a world tick by tick, and keeps a replica of it. Nothing else may step that world."""

    def __init__(
        self, channel: Channel, world_id: str, patience: float, on_retry: OnRetry | None
    ) -> None:
        self.replica = Replica()
        self._channel = channel
        self._frames = FrameService(channel, Awaiting)
        self._world_id = world_id
        self._patience = patience
        self._on_retry = on_retry
        self._turn = channel.new_lock()

    async def step(
        self, inputs: Iterable[v1.Input] = (), *, ticks: int = 1, on_tick: OnTick | None = None
    ) -> v1.Outcome:
        """Applies the inputs and runs the next ticks, exactly once. Calls that overlap take turns.

        `on_tick` gets the replica after each frame. Without it, `changes.events` has those of all
        the ticks. If the call is cancelled, or its patience runs out, the step may have run: repeat
        the call.
        """
        request = v1.StepRequest(world_id=self._world_id, inputs=inputs, ticks=ticks)
        async with self._turn:
            request.tick = self.replica.tick + 1
            outcome, parts = await self._channel.persist(
                lambda: self._attempt(request), self._patience, self._on_retry
            )
            if on_tick is None and ticks > 1:
                parts[-1].events.extend(_take_events(parts))
            for part in parts:
                if self.replica.apply(part) and on_tick:
                    on_tick(self.replica)
            return outcome

    async def _begin(self) -> Self:
        for part in await self._read_keyframe():
            self.replica.apply(part)
        return self

    async def _attempt(self, request: v1.StepRequest) -> tuple[v1.Outcome, list[v1.Frame]]:
        replies: list[v1.StepResponse] = []
        while not replies or replies[-1].frame.more:
            request.part = len(replies)
            replies.append(await self._frames.step(request))
        parts = [*replies[0].earlier_frames, *(reply.frame for reply in replies)]
        if any(part.epoch != self.replica.epoch for part in parts):
            # The world was restored. A new subscription lacks the events of this step.
            events = _take_events(parts)
            parts = await self._read_keyframe()
            parts[-1].events.extend(events)
            for part in parts:
                part.keyframe = v1.KEYFRAME_NEW_EPOCH
        return replies[-1].outcome, parts

    async def _read_keyframe(self) -> list[v1.Frame]:
        parts = []
        async with self._frames.subscribe(world_id=self._world_id) as stream:
            async for response in stream:
                if response.HasField("frame"):
                    parts.append(response.frame)
                    if not response.frame.more:
                        return parts
        raise ProwlError(Code.UNAVAILABLE, "the server ended the subscription")


class Stepper:
    """Runs a world tick by tick, and keeps a replica of it. Nothing else may step that world."""

    def __init__(self, stepper: AsyncStepper) -> None:
        self.replica = stepper.replica
        self._stepper = stepper

    def step(
        self, inputs: Iterable[v1.Input] = (), *, ticks: int = 1, on_tick: OnTick | None = None
    ) -> v1.Outcome:
        """Applies the inputs and runs the next ticks, exactly once.

        `on_tick` gets the replica after each frame. Without it, `changes.events` has those of all
        the ticks. If its patience runs out, the step may have run: repeat the call.
        """
        return run(self._stepper.step(inputs, ticks=ticks, on_tick=on_tick))
