"""Lets one test serve both kinds of client."""

import asyncio
import inspect

from prowl import AsyncStepper, AsyncStream


class Awaited:
    """Makes an asyncio object look blocking, by running its calls on another thread's loop."""

    def __init__(self, target, loop):
        self._target = target
        self._loop = loop

    def __getattr__(self, name):
        member = getattr(self._target, name)
        if name in ("worlds", "frames", "paths", "archives"):
            return Awaited(member, self._loop)
        if not callable(member):
            return member
        return lambda *words, **keywords: self._run(lambda: member(*words, **keywords))

    def __iter__(self):
        return self

    def __next__(self):
        item = self._run(lambda: anext(self._target, None))
        if item is None:
            raise StopIteration
        return item

    def _run(self, call):
        async def on_loop():
            result = call()
            return await result if inspect.isawaitable(result) else result

        result = asyncio.run_coroutine_threadsafe(on_loop(), self._loop).result()
        is_async = isinstance(result, AsyncStream | AsyncStepper)
        return Awaited(result, self._loop) if is_async else result
