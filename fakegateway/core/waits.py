"""What rules ask a driver to wait for, and the real-time waiting that survives `freeze_time`."""

import asyncio
import sys
import threading
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")

#: Real seconds that a caller who cannot pass a timeout waits at a hold.
HOLD_PATIENCE = 10.0


@dataclass(frozen=True, slots=True)
class Delay:
    """A scenario's `delay`: virtual time in tests, real `seconds` on a server."""

    until: int
    seconds: float


class Latch:
    """Shut until opened, once, from any thread."""

    __slots__ = ("_listeners", "is_open")

    def __init__(self) -> None:
        self.is_open = False
        self._listeners: list[Callable[[], object]] = []

    def open(self) -> None:
        self.is_open = True
        for listener in self._listeners:
            listener()

    def on_open(self, listener: Callable[[], object]) -> None:
        """Call `listener` at least once when the latch is open."""
        self._listeners.append(listener)
        if self.is_open:
            listener()

    def wait(self, timeout: float) -> bool:
        opened = threading.Event()
        self.on_open(opened.set)
        return opened.wait(timeout)

    async def wait_async(self, timeout: float | None = None) -> bool:
        loop, woken = asyncio.get_running_loop(), asyncio.Event()

        def wake() -> None:
            with suppress(RuntimeError):  # The waiter gave up, and its loop has closed.
                loop.call_soon_threadsafe(woken.set)

        self.on_open(wake)
        # A thread keeps the time, because the caller's loop may be frozen.
        timer = threading.Timer(timeout or 0, wake)
        timer.daemon = True
        if timeout is not None:
            timer.start()
        try:
            await woken.wait()
        finally:
            timer.cancel()
        return self.is_open


Wait = Delay | Latch


def real_seconds() -> float:
    """`time.monotonic`, even while time is frozen."""
    return float(getattr(sys.modules.get("freezegun.api"), "real_monotonic", time.monotonic)())


class RealTimeLoop(asyncio.SelectorEventLoop):
    """An event loop whose sleeps end even while time is frozen."""

    def time(self) -> float:
        return real_seconds()


def run_to_end(awaitable: Awaitable[T]) -> T:
    """Await from synchronous code, whether or not this thread already runs a loop."""

    async def await_it() -> T:
        return await awaitable

    def run() -> T:
        with asyncio.Runner(loop_factory=RealTimeLoop) as runner:
            return runner.run(await_it())

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(run).result()
