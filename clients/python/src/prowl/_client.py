from collections.abc import Callable, Iterable
from typing import Generic, Self

from prowl import v1
from prowl._channel import AsyncioChannel, BlockingChannel, Channel, Key, Tls, run
from prowl._errors import ProwlError
from prowl._follower import Area, AsyncFollower, Follower
from prowl._geometry import AnyCell, CellLike
from prowl._ground import Place, field_of_view, places, sees
from prowl._paths import FoundPath, Goal, Query, find_path, find_paths
from prowl._retry import OnRetry
from prowl._rpc import Awaiting, Blocking, Style
from prowl._services import ArchiveService, DebugService, FrameService, PathService, WorldService
from prowl._stepper import AsyncStepper, Stepper

_ADDRESS = "127.0.0.1:50051"
_PATIENCE = 30.0
_BATCH_SIZE = 64  # what a player's token allows


class _Services(Generic[Style]):
    def __init__(self, channel: Channel, style: type[Style]) -> None:
        self.worlds: WorldService[Style] = WorldService(channel, style)
        self.frames: FrameService[Style] = FrameService(channel, style)
        self.paths: PathService[Style] = PathService(channel, style)
        self.archives: ArchiveService[Style] = ArchiveService(channel, style)
        self.debug: DebugService[Style] = DebugService(channel, style)
        self._channel = channel


class Client(_Services[Blocking]):
    """Prowl's API as blocking calls, which fail with `ProwlError`. It is thread-safe."""

    def __init__(
        self,
        address: str = _ADDRESS,
        *,
        key: str | Callable[[], str] | None = None,
        tls: Tls | None = None,
        timeout: float | None = None,
        patience: float = 0,
    ) -> None:
        """Connects on first use, to HOST:PORT.

        `key` is a key or a player's token. If it is a function, it is asked for the first and again
        whenever the server refuses the last. `timeout` is in seconds, for each call that has
        one request and one response, and for `find_paths`. For `patience` seconds, such a call is
        sent again while the server is out of reach, and still applies only once.
        """
        super().__init__(BlockingChannel(address, key, tls, timeout, patience), Blocking)

    def follow(
        self,
        world_id: str,
        area: Area | None = None,
        *,
        omit_grid: bool = False,
        on_retry: OnRetry | None = None,
    ) -> Follower:
        """Gives a replica of a world, or of an area of it, after each whole tick.

        Once it has had a frame, it outlasts lost connections, restarts and expired tokens, and
        tells `on_retry` of each. Before that they are errors, so that a wrong address is noticed.
        """
        return Follower(AsyncFollower(self._channel, world_id, area, omit_grid, on_retry))

    def stepper(
        self, world_id: str, *, patience: float = _PATIENCE, on_retry: OnRetry | None = None
    ) -> Stepper:
        """Takes charge of the ticks of a stepped or paused world.

        A step goes on trying to reach the server for `patience` seconds.
        """
        return Stepper(run(AsyncStepper(self._channel, world_id, patience, on_retry)._begin()))

    def find_path(self, world_id: str, start: CellLike | v1.PathQuery, *goals: Goal) -> FoundPath:
        """Takes a start and goals, or else a whole query, such as `path_query` makes."""
        return run(find_path(self._channel, world_id, start, goals))

    def find_paths(
        self, world_id: str, queries: Iterable[Query], *, batch_size: int = _BATCH_SIZE
    ) -> list[FoundPath | ProwlError]:
        """Answers any number of queries or (start, goal) pairs, in order. A bad one fails alone."""
        return run(find_paths(self._channel, world_id, queries, batch_size))

    def places(self, world_id: str) -> list[Place]:
        """All that the map's author named, in the map's order."""
        return run(places(self._channel, world_id))

    def sees(self, world_id: str, start: CellLike, end: CellLike) -> bool:
        """Whether two cells have a line of sight."""
        return run(sees(self._channel, world_id, start, end))

    def field_of_view(self, world_id: str, start: CellLike, range: int) -> list[AnyCell]:
        """The cells within `range` steps to which `start` has a line of sight."""
        return run(field_of_view(self._channel, world_id, start, range))

    def close(self) -> None:
        """Ends the connection, with its calls and followers."""
        run(self._channel.close())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncClient(_Services[Awaiting]):
    """`Client` for asyncio, with the same calls. Its `key` may also be an async function."""

    def __init__(
        self,
        address: str = _ADDRESS,
        *,
        key: Key | None = None,
        tls: Tls | None = None,
        timeout: float | None = None,
        patience: float = 0,
    ) -> None:
        super().__init__(AsyncioChannel(address, key, tls, timeout, patience), Awaiting)

    def follow(
        self,
        world_id: str,
        area: Area | None = None,
        *,
        omit_grid: bool = False,
        on_retry: OnRetry | None = None,
    ) -> AsyncFollower:
        return AsyncFollower(self._channel, world_id, area, omit_grid, on_retry)

    async def stepper(
        self, world_id: str, *, patience: float = _PATIENCE, on_retry: OnRetry | None = None
    ) -> AsyncStepper:
        return await AsyncStepper(self._channel, world_id, patience, on_retry)._begin()

    async def find_path(
        self, world_id: str, start: CellLike | v1.PathQuery, *goals: Goal
    ) -> FoundPath:
        return await find_path(self._channel, world_id, start, goals)

    async def find_paths(
        self, world_id: str, queries: Iterable[Query], *, batch_size: int = _BATCH_SIZE
    ) -> list[FoundPath | ProwlError]:
        return await find_paths(self._channel, world_id, queries, batch_size)

    async def places(self, world_id: str) -> list[Place]:
        return await places(self._channel, world_id)

    async def sees(self, world_id: str, start: CellLike, end: CellLike) -> bool:
        return await sees(self._channel, world_id, start, end)

    async def field_of_view(self, world_id: str, start: CellLike, range: int) -> list[AnyCell]:
        return await field_of_view(self._channel, world_id, start, range)

    async def close(self) -> None:
        await self._channel.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()
