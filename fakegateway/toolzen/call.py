"""Drives the tool loop for Python callers, with or without asyncio."""

import asyncio
import inspect
import threading
from collections.abc import Awaitable, Callable, Generator
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

from fakegateway.core.errors import HeldError
from fakegateway.core.jsjson import Json
from fakegateway.core.operation import Operation
from fakegateway.core.waits import Latch, run_to_end
from fakegateway.toolzen.loop import Chunk
from fakegateway.toolzen.tools import Job, result_text

Result = TypeVar("Result")

#: Long enough for a callback that another thread has just been handed to have begun.
_ABORT_GRACE = 0.1


class ToolContext(NamedTuple):
    arguments: Json


class Call(Generic[Result]):
    """An `ai` call. Nothing is delivered until you ask for its result, or await it."""

    def __init__(
        self,
        operation: Operation[Any, Result],
        caller: str,
        on_chunk: Callable[[Chunk], object] | None = None,
    ) -> None:
        self._operation = operation
        self._caller = caller
        self._on_chunk = on_chunk
        self._delivering = threading.RLock()
        self._handlers: set[asyncio.Task[None]] = set()

    def result(self, timeout: float | None = None) -> Result:
        """Play to the end. At a hold, wait `timeout` real seconds and then raise `HeldError`."""
        __tracebackhide__ = True
        self._operation.attend()
        with self._operation.aborted_on_interrupt():
            while (item := self._operation.pull(timeout)) is not None:
                if pending := self._deliver(item):
                    run_to_end(self._finish(item, pending))
        return self._operation.result()

    def run_until_held(self) -> None:
        """Play up to a hold, or to the end. Raises if the call rejects on the way."""
        __tracebackhide__ = True
        with suppress(HeldError):
            self.result()

    def abort(self) -> None:
        """Once this returns, no further chunk, handler or round starts."""
        self._operation.abort()
        if self._delivering.acquire(timeout=_ABORT_GRACE):
            self._delivering.release()

    def __await__(self) -> Generator[Any, None, Result]:
        return self._play().__await__()

    async def _play(self) -> Result:
        __tracebackhide__ = True
        self._operation.attend()
        with self._operation.aborted_on_interrupt():
            while (item := await self._operation.pull_async()) is not None:
                if pending := self._deliver(item):
                    await self._finish(item, pending)
        return self._operation.result()

    def _deliver(self, item: Chunk | Job) -> Awaitable[object] | None:
        """Start the callback or the handler. Returns what is left to await, if anything."""
        with self._delivering:
            if self._operation.ended.is_open:
                return None
            try:
                if isinstance(item, Job):
                    value = item.tool.handler(ToolContext(item.arguments))
                else:
                    value = self._on_chunk and self._on_chunk(item)
                if value is not None and inspect.isawaitable(value):
                    return value
                _returned(item, value)
            except Exception as error:
                self._threw(item, error)
        return None

    async def _finish(self, item: Chunk | Job, pending: Awaitable[object]) -> None:
        """An abort ends the wait at once. As in JavaScript, the handler runs on unheard."""

        async def await_it() -> None:
            try:
                _returned(item, await pending)
            except Exception as error:
                self._threw(item, error)

        task, either = asyncio.ensure_future(await_it()), Latch()
        self._handlers.add(task)
        task.add_done_callback(self._handlers.discard)
        task.add_done_callback(lambda _: either.open())
        self._operation.ended.on_open(either.open)
        try:
            await either.wait_async()
        except asyncio.CancelledError:
            task.cancel()
            raise
        if task.done():
            task.result()

    def _threw(self, item: Chunk | Job, error: Exception) -> None:
        if isinstance(item, Job):
            item.fail(str(error))
            error.add_note(f"Raised in the handler of {item.record.name}.")
        # The host swallows both, so only verify() can bring them to the test's attention.
        if isinstance(error, AssertionError) or not isinstance(item, Job):
            self._operation.world.mistake(self._caller, error)


def _returned(item: Chunk | Job, value: object) -> None:
    if isinstance(item, Job):
        item.succeed(result_text(value))
