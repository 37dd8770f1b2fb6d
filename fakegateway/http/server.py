"""Runs a handler on uvicorn, in a thread of its own."""

import asyncio
import logging
import re
import socket
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager

import uvicorn

from fakegateway.core.waits import Latch
from fakegateway.http.messages import Handler
from fakegateway.http.protocol import Application, Protocol

if sys.platform == "win32":
    from fakegateway.core.waits import RealTimeLoop as new_event_loop  # noqa: N813
else:
    # Faster, and it keeps time in C, where freeze_time cannot stop it.
    from uvloop import new_event_loop

LOOPBACK = "127.0.0.1"

_THREAD = "fakegateway-server"


class ListenError(OSError):
    """The address cannot be listened on."""


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """Keeps uvicorn's chatter out of the logs that a test captures."""
    return record.threadName != _THREAD or record.exc_info is not None


class _Server(uvicorn.Server):
    """Starts and stops at once, where uvicorn's own polls and waits for its clients."""

    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self.ready: Future[None] = Future()
        self.stop = Latch()

    async def main_loop(self) -> None:
        self.ready.set_result(None)
        await self.stop.wait_async()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for server in self.servers:
            server.close()
        await asyncio.sleep(0)  # A connection that was only just accepted is not listed yet.
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await asyncio.sleep(0)
        if self.server_state.tasks:
            # uvicorn tells only the last of a connection's pipelined requests that it has closed.
            await asyncio.wait(self.server_state.tasks, timeout=1)

    def run_on(self, listener: socket.socket) -> None:
        try:
            with asyncio.Runner(loop_factory=new_event_loop) as runner:
                runner.run(self.serve([listener]))
        except BaseException as error:
            if self.ready.done():
                raise
            self.ready.set_exception(error)


@contextmanager
def running(handler: Handler, host: str = LOOPBACK, port: int = 0) -> Iterator[str]:
    """Gives the server's origin. Port 0 takes a free one."""
    logging.getLogger("uvicorn.error").addFilter(_is_worth_logging)
    config = uvicorn.Config(
        Application(handler),
        interface="asgi3",
        http=Protocol,
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        date_header=False,
        timeout_keep_alive=3600,
    )
    server = _Server(config)
    with _listen(host, port) as listener:
        origin = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run_on, args=[listener], name=_THREAD, daemon=True)
        thread.start()
        try:
            server.ready.result()
            yield origin
        finally:
            server.stop.open()
            thread.join()


def _listen(host: str, port: int) -> socket.socket:
    if not re.fullmatch(r"[\w.:%-]+", host, re.ASCII):
        raise ListenError(f"Cannot listen on {host!r}. Give a host such as {LOOPBACK}.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if type(port) is not int or not 0 <= port <= 65535:
        raise ListenError(f"Cannot listen on port {port!r}. Choose one from 0 to 65535.")
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        reason = str(error.strerror).partition(" (while")[0].lower()
        fix = "Choose another, or port 0 for any free one."
        raise ListenError(f"Cannot listen on {host} port {port}: {reason}. {fix}") from None
