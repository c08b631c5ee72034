"""The four shapes of RPC, each of which serves both kinds of client.

A call takes its request, or that request's fields as keywords. The overloads tell a type checker
those keywords, and what the call gives to each kind of client.
"""

from collections.abc import AsyncIterable, Callable, Coroutine, Iterable
from typing import Any, Generic, ParamSpec, Protocol, TypeVar, overload

from google.protobuf.message import Message

from prowl._channel import Channel, Method, Shape, run
from prowl._stream import AsyncStream, Responses, Stream

Fields = ParamSpec("Fields")
Request = TypeVar("Request", bound=Message)
Response = TypeVar("Response", bound=Message)
Taken_contra = TypeVar("Taken_contra", contravariant=True)
Given_co = TypeVar("Given_co", covariant=True)


class Blocking:
    """Marks a service whose calls return their results."""


class Awaiting:
    """Marks a service whose calls return coroutines."""


Style = TypeVar("Style", Blocking, Awaiting)


class Service(Generic[Style]):
    def __init__(
        self, channel: Channel, style: type[Style], stream_timeout: float | None = None
    ) -> None:
        self._channel = channel
        self._blocks = style is Blocking
        self._stream_timeout = stream_timeout

    def _invoke(self, method: Method, request: object) -> object:
        if method.shape.endswith("stream"):
            stream = Responses[Message](self._channel, method, request, self._stream_timeout)
            return Stream(stream) if self._blocks else stream
        call = self._channel.call(method, request)
        return run(call) if self._blocks else call


class Call(Protocol[Fields, Taken_contra, Given_co]):
    @overload
    def __call__(self, request: Taken_contra, /) -> Given_co: ...
    @overload
    def __call__(self, *args: Fields.args, **fields: Fields.kwargs) -> Given_co: ...


class Rpc(Generic[Fields, Request, Response]):
    shape: Shape

    def __init__(self, request: Callable[Fields, Request], response: type[Response]) -> None:
        self._request: Any = request
        self._response = response

    def __set_name__(self, service: type, name: str) -> None:
        path = f"/prowl.v1.{service.__name__}/{name.title().replace('_', '')}"
        self.method = Method(path, self.shape, self._response)

    def _bind(self, service: Any) -> Any:
        if service is None:
            return self

        def call(request: Any = None, /, **fields: object) -> object:
            if self.shape.startswith("stream"):
                requests = request if isinstance(request, AsyncIterable) else iter(request)
                return service._invoke(self.method, requests)
            if request is None:
                request = self._request(**fields)
            elif fields or not isinstance(request, self._request):
                name = self._request.__name__
                raise TypeError(f"give either a {name}, or its fields as keywords")
            return service._invoke(self.method, request)

        return call


class Unary(Rpc[Fields, Request, Response]):
    shape = "unary_unary"

    @overload
    def __get__(self, service: Service[Blocking], _: object) -> Call[Fields, Request, Response]: ...
    @overload
    def __get__(
        self, service: Service[Awaiting], _: object
    ) -> Call[Fields, Request, Coroutine[Any, Any, Response]]: ...
    def __get__(self, service: Any, _: object) -> Any:
        return self._bind(service)


class Download(Rpc[Fields, Request, Response]):
    shape = "unary_stream"

    @overload
    def __get__(
        self, service: Service[Blocking], _: object
    ) -> Call[Fields, Request, Stream[Response]]: ...
    @overload
    def __get__(
        self, service: Service[Awaiting], _: object
    ) -> Call[Fields, Request, AsyncStream[Response]]: ...
    def __get__(self, service: Any, _: object) -> Any:
        return self._bind(service)


class Upload(Rpc[Fields, Request, Response]):
    shape = "stream_unary"

    @overload
    def __get__(
        self, service: Service[Blocking], _: object
    ) -> Callable[[Iterable[Request]], Response]: ...
    @overload
    def __get__(
        self, service: Service[Awaiting], _: object
    ) -> Callable[[Iterable[Request] | AsyncIterable[Request]], Coroutine[Any, Any, Response]]: ...
    def __get__(self, service: Any, _: object) -> Any:
        return self._bind(service)


class Duplex(Rpc[Fields, Request, Response]):
    shape = "stream_stream"

    @overload
    def __get__(
        self, service: Service[Blocking], _: object
    ) -> Callable[[Iterable[Request]], Stream[Response]]: ...
    @overload
    def __get__(
        self, service: Service[Awaiting], _: object
    ) -> Callable[[Iterable[Request] | AsyncIterable[Request]], AsyncStream[Response]]: ...
    def __get__(self, service: Any, _: object) -> Any:
        return self._bind(service)
