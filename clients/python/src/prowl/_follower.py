import threading
from typing import NamedTuple

from prowl import v1
from prowl._channel import Channel, run
from prowl._errors import Code, ProwlError
from prowl._geometry import RectLike, pack_rect
from prowl._replica import Replica
from prowl._retry import INTERRUPTIONS, OnRetry, delays
from prowl._rpc import Awaiting
from prowl._services import FrameService, WorldService
from prowl._stream import AsyncStream, Stream


class Around(NamedTuple):
    """An area that goes where an entity goes."""

    entity_id: int
    radius: int


Area = Around | RectLike | v1.Area
"""The part of a world to follow."""


def _pack_area(area: Area) -> v1.Area:
    if isinstance(area, v1.Area):
        return area
    if isinstance(area, Around):
        return v1.Area(around=v1.Around(entity_id=area.entity_id, radius=area.radius))
    return v1.Area(rect=pack_rect(area))


class AsyncFollower(AsyncStream[Replica]):
    """A subscription that gives its replica after each whole tick, and resumes by itself."""

    def __init__(
        self,
        channel: Channel,
        world_id: str,
        area: Area | None,
        omit_grid: bool,
        on_retry: OnRetry | None,
    ) -> None:
        self.replica = Replica()
        self._channel = channel
        self._frames = FrameService(channel, Awaiting)
        self._worlds = WorldService(channel, Awaiting)
        self._world_id = world_id
        self._omit_grid = omit_grid
        self._on_retry = on_retry
        self._delays = delays()
        self._doubts_key = False

        self._lock = threading.Lock()  # for those below, and never held over an await
        self._area = None if area is None else _pack_area(area)
        self._stream: AsyncStream[v1.SubscribeResponse] | None = None
        self._subscription_id = ""
        self._closed = False

    async def __anext__(self) -> Replica:
        while (stream := self._open()) is not None:
            try:
                await self._check_key()
                if await self._read_frame(stream):
                    return self.replica
            except BaseException as error:
                self._drop()
                if isinstance(error, Exception) and self._is_closed():
                    break
                if not (isinstance(error, ProwlError) and self._is_passing(error)):
                    raise
                self._doubts_key |= error.code == Code.UNAUTHENTICATED
                if self._on_retry is not None:
                    self._on_retry(error)
                await self._channel.sleep(next(self._delays))
        raise StopAsyncIteration

    async def move_area(self, area: Area) -> None:
        """Follows this area from a coming frame on. If this raises, the old one stays."""
        move = v1.AreaMove(subscription_id=self._subscription_id, area=_pack_area(area))
        is_moved = bool(move.subscription_id) and await self._send(move)
        with self._lock:
            self._area = move.area
        if not is_moved or move.subscription_id != self._subscription_id:
            self._drop()

    def close(self) -> None:
        self._closed = True
        self._drop()

    def _is_closed(self) -> bool:
        return self._closed or self._channel.closed

    def _open(self) -> AsyncStream[v1.SubscribeResponse] | None:
        with self._lock:
            if self._is_closed():
                return None
            if self._stream is None:
                self._stream = self._frames.subscribe(
                    world_id=self._world_id,
                    resume=self.replica.resume(),
                    omit_grid=self._omit_grid,
                    area=self._area,
                )
            return self._stream

    def _drop(self) -> None:
        with self._lock:
            stream, self._stream, self._subscription_id = self._stream, None, ""
        if stream is not None:
            stream.close()

    async def _check_key(self) -> None:
        """A quiet stream cannot tell a token that ran out from one that is refused. A call can."""
        if self._doubts_key:
            await self._worlds.get_world(world_id=self._world_id)
            self._doubts_key = False

    async def _read_frame(self, stream: AsyncStream[v1.SubscribeResponse]) -> bool:
        """False means that this side ended the stream."""
        async for response in stream:
            self._delays = delays()
            if response.subscription_id:
                with self._lock:
                    if stream is self._stream:
                        self._subscription_id = response.subscription_id
            elif response.HasField("frame") and self.replica.apply(response.frame):
                return True
        if stream is self._stream:
            raise ProwlError(Code.UNAVAILABLE, "the server ended the subscription")
        return False

    def _is_passing(self, error: ProwlError) -> bool:
        if error.code == Code.UNAUTHENTICATED:
            return self._channel.renews_key and not self._doubts_key
        # The server counts a lost stream against the caller's limits until it notices the loss.
        is_passing = error.code in INTERRUPTIONS or error.code == Code.RESOURCE_EXHAUSTED
        return is_passing and bool(self.replica.epoch)

    async def _send(self, move: v1.AreaMove) -> bool:
        """False means that the subscription is out of reach, and it takes a new one."""
        try:
            reply = await self._frames.move_areas(world_id=self._world_id, moves=[move])
            if reply.rejections:
                raise ProwlError.from_message(reply.rejections[0].error)
        except ProwlError as error:
            if error.code in INTERRUPTIONS or error.code == Code.NOT_FOUND:
                return False
            raise
        return True


class Follower(Stream[Replica]):
    """A subscription that gives its replica after each whole tick, and resumes by itself."""

    def __init__(self, follower: AsyncFollower) -> None:
        super().__init__(follower)
        self.replica = follower.replica
        self._follower = follower

    def move_area(self, area: Area) -> None:
        """Follows this area from a coming frame on. Any thread may call it."""
        run(self._follower.move_area(area))
