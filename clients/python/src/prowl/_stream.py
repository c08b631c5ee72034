from abc import abstractmethod
from collections.abc import AsyncIterator, Iterator
from typing import Any, Self, TypeVar, cast

from prowl._channel import Channel, Method, run
from prowl._errors import ProwlError

Item = TypeVar("Item")


class AsyncStream(AsyncIterator[Item]):
    """What a streaming call brings. The call starts when the first item is asked for."""

    @abstractmethod
    async def __anext__(self) -> Item: ...

    @abstractmethod
    def close(self) -> None:
        """Cancels the call, and so ends any loop over it."""

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self.close()


class Responses(AsyncStream[Item]):
    """The messages of one call."""

    def __init__(
        self, channel: Channel, method: Method, request: object, timeout: float | None
    ) -> None:
        self.closed = False
        self._channel = channel
        self._method = method
        self._request = request
        self._timeout = timeout
        self._call: Any = None
        self._key = ""

    async def __anext__(self) -> Item:
        try:
            message = None if self.closed else await self._read()
        except ProwlError:
            if not self.closed:
                raise
            message = None
        if message is None:
            raise StopAsyncIteration
        return cast(Item, message)

    def close(self) -> None:
        self.closed = True
        if self._call is not None:
            self._call.cancel()

    async def _read(self) -> Any:
        if self._call is None:
            return await self._channel.with_key(self._method, self._start)
        with self._channel.errors_of(self._key):
            return await self._channel.read(self._call)

    async def _start(self, key: str) -> Any:
        self._key = key
        self._call = self._channel.start(self._method, self._request, key, self._timeout)
        if self.closed:
            self._call.cancel()
        return await self._channel.read(self._call)


class Stream(Iterator[Item]):
    """What a streaming call brings. The call starts when the first item is asked for."""

    def __init__(self, stream: AsyncStream[Item]) -> None:
        self._stream = stream

    def __next__(self) -> Item:
        try:
            return run(self._stream.__anext__())
        except StopAsyncIteration:
            raise StopIteration from None

    def close(self) -> None:
        """Cancels the call from any thread, and so ends any loop over it."""
        self._stream.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
