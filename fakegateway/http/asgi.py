"""Carries a handler's replies over ASGI, in real time.

A handler gives a whole `Response`, or a `Pending` operation whose steps are a response's head,
pieces of its body, and waits. Pieces are gathered, and written before each wait. A wait is raced
against the client's leaving and against an abort, so that neither leaves a request open. A delay
passes in real seconds, and the virtual clock is then moved to match.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, MutableMapping
from itertools import chain
from typing import Any

from fakegateway.core.errors import AbortError
from fakegateway.core.waits import Delay, Latch, Wait
from fakegateway.http.app import is_to_a_model
from fakegateway.http.begun import Begun
from fakegateway.http.messages import (
    MAX_BODY_BYTES,
    Fragment,
    Handler,
    Headers,
    HttpRequest,
    Pending,
    Response,
    error_response,
    too_large,
    wording_for,
)
from fakegateway.http.origins import is_local_page
from fakegateway.model.refusals import DisconnectedError

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
ReplyStep = Response | bytes | Wait

#: Long enough for a client to have read what came before.
_FRAGMENT_GAP = 0.01
_LARGEST_WRITE = 2**16


def decoded_headers(headers: Iterable[tuple[bytes, bytes]]) -> dict[str, str]:
    return {name.decode("latin-1"): value.decode("latin-1") for name, value in headers}


class Asgi:
    def __init__(self, handler: Handler) -> None:
        self.handler = handler

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        headers = decoded_headers(scope["headers"])
        client = _Connection(scope, receive, send, headers.get("origin"))
        begun: Begun | None = scope["state"].get("begun")
        if begun:
            # Takes the empty body, so that the next thing to be received is the client's leaving.
            await receive()
            await client.deliver(begun.reply(), begun.taken)
            return
        try:
            body = await client.read(int(headers.get("content-length", 0)))
        except DisconnectedError:
            return
        request = HttpRequest(scope["method"], scope["path"], headers, body or b"", True)
        request.is_too_large = body is None
        # A model's route refuses for itself, which leaves a note in the transcript.
        if request.is_too_large and not is_to_a_model(request):
            await client.start(error_response(too_large(), wording_for(request.path, headers)))
        else:
            await client.deliver(self.handler(request), [])


class _Connection:
    def __init__(self, scope: Message, receive: Receive, send: Send, origin: str | None) -> None:
        self._scope = scope
        self._receive = receive
        self._send = send
        self._origin = origin
        self._leaving: asyncio.Future[Message] | None = None
        self._unsent = bytearray()

    async def read(self, declared_size: int) -> bytes | None:
        """The body, or None as soon as it is known to be too large."""
        parts: list[bytes] = []
        size = 0
        while max(size, declared_size) <= MAX_BODY_BYTES:
            message = await self._receive()
            if message["type"] == "http.disconnect":
                raise DisconnectedError
            parts.append(message["body"])
            size += len(message["body"])
            if not message["more_body"] and size <= MAX_BODY_BYTES:
                return b"".join(parts)
        return None

    async def start(self, response: Response) -> None:
        headers: Headers = response.headers
        if self._origin and is_local_page(self._origin):
            headers += (
                (b"access-control-allow-origin", self._origin.encode("latin-1")),
                (b"access-control-expose-headers", b"retry-after, retry-after-ms, x-should-retry"),
            )
        if response.body is not None:
            headers += ((b"content-length", b"%d" % len(response.body)),)
        await self._send(
            {"type": "http.response.start", "status": response.status, "headers": headers}
        )
        if response.body is not None:
            await self._send({"type": "http.response.body", "body": response.body})

    async def deliver(self, reply: Response | Pending, taken: list[ReplyStep]) -> None:
        """`taken` holds the steps that have been pulled from `reply` already."""
        if isinstance(reply, Response):
            await self.start(reply)
            return
        try:
            await self._relay(reply, taken)
        finally:
            reply.abort()
            if self._leaving:
                self._leaving.cancel()

    async def _relay(self, reply: Pending, taken: list[ReplyStep]) -> None:
        """Chunks that are ready together go in one write. Returns early if the client leaves."""
        for step in chain(taken, iter(reply.step, None)):
            if isinstance(step, bytes):
                self._unsent += step
                if type(step) is Fragment or len(self._unsent) > _LARGEST_WRITE:
                    await self._flush()
                    await asyncio.sleep(_FRAGMENT_GAP if type(step) is Fragment else 0)
                    if self._listen().done():
                        return
            elif isinstance(step, Response):
                await self.start(step)
                if step.body is not None:
                    reply.step()  # Running to the end is cheaper than being aborted.
                    return
            elif not await self._wait(reply, step):
                return
        await self._finish(reply)

    async def _finish(self, reply: Pending) -> None:
        try:
            reply.result()
        except (DisconnectedError, AbortError):
            await self._flush()
            self._scope["state"]["hang_up"]()
            # Or uvicorn would answer for us, with a 500.
            await self._listen()
        else:
            await self._flush(is_last=True)

    async def _flush(self, is_last: bool = False) -> None:
        if self._unsent or is_last:
            body, self._unsent = bytes(self._unsent), bytearray()
            await self._send({"type": "http.response.body", "body": body, "more_body": not is_last})

    def _listen(self) -> asyncio.Future[Message]:
        """Done once the connection has closed. Most replies are over before anyone asks."""
        if self._leaving is None:
            self._leaving = asyncio.ensure_future(self._receive())
        return self._leaving

    async def _wait(self, reply: Pending, wait: Wait) -> bool:
        """False if the client left first."""
        await self._flush()
        over = wait.wait_async() if isinstance(wait, Latch) else asyncio.sleep(wait.seconds)
        tasks: list[asyncio.Future[Any]] = [
            asyncio.ensure_future(over),
            asyncio.ensure_future(reply.ended.wait_async()),
        ]
        try:
            await asyncio.wait([self._listen(), *tasks], return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
        if self._listen().done():
            return False
        if isinstance(wait, Delay) and not reply.ended.is_open:
            reply.world.timeline.wait_until(wait.until)
        return True
