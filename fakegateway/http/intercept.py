"""Answers httpx and httpx2 clients in process, through respx, on the virtual clock.

`_Router` stands ahead of the test's own respx routers. It hands requests under its base URL to the
same `App` that the server uses, and declines the rest. A reply in progress becomes a `_Body`, which
takes one step whenever the client reads. No socket is involved, so `_Body` itself raises what a
socket would: the client's read timeout, and the error for a dropped connection.
"""

import asyncio
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from types import ModuleType
from typing import Any, NoReturn

import httpx
from respx import Router
from respx.mocks import Mocker
from respx.models import AllMockedAssertionError, PassThrough

from fakegateway.core.clock import SECOND
from fakegateway.core.errors import AbortError, MistakeError
from fakegateway.core.respx_routes import from_respx
from fakegateway.core.waits import HOLD_PATIENCE, Delay, Latch
from fakegateway.engine import Engine
from fakegateway.http.app import App, yields_to_respx
from fakegateway.http.messages import MAX_BODY_BYTES, HttpRequest, Pending, Response
from fakegateway.http.mockers import first_in_line
from fakegateway.http.origins import is_loopback
from fakegateway.model.refusals import DisconnectedError

_addresses = count()
#: What a client appends to a base URL that ends in /v1, wherever the one that we take over ends.
_UNDER_V1 = re.compile(
    "/(chat/completions|responses|messages|messages/count_tokens"
    "|embeddings|images/generations|models|models/.+)"
)


@contextmanager
def intercepting(engine: Engine, base_url: str | None) -> Iterator[str]:
    if base_url is None:
        # Its own address, so that gateways do not collide. Port 9 is the discard service's, so
        # a client that slips past reaches nothing.
        root = f"http://127.0.0.{next(_addresses) % 254 + 1}:9"
        base, base_url = httpx.URL(root), f"{root}/v1"
        may_stand_for_v1 = False
    else:
        base, may_stand_for_v1 = _parse_base(base_url), True
    with first_in_line(partial(_Router, App(engine), base, may_stand_for_v1)):
        yield base_url


def _parse_base(base_url: str) -> httpx.URL:
    with suppress(httpx.InvalidURL, TypeError):
        base = httpx.URL(base_url)
        if base.scheme in ("http", "https") and base.host:
            return base
    raise ValueError(f"{base_url!r} is not a base URL such as https://api.example.com/v1.")


class _Router:
    """The two methods that respx calls on a router."""

    def __init__(
        self,
        app: App,
        base: httpx.URL,
        may_stand_for_v1: bool,
        mocker: type[Mocker],
        library: ModuleType,
    ) -> None:
        self._app = app
        self._base = base
        self._may_stand_for_v1 = may_stand_for_v1
        self._mocker = mocker
        self._library = library

    def handler(self, request: httpx.Request) -> httpx.Response:
        reply = self._respond(request)
        if isinstance(reply, httpx.Response):
            return reply
        body = _Body(reply, request, self._library)
        return _as_httpx(body.pull(), body)

    async def async_handler(self, request: httpx.Request) -> httpx.Response:
        reply = self._respond(request)
        if isinstance(reply, httpx.Response):
            return reply
        body = _Body(reply, request, self._library)
        return _as_httpx(await body.pull_async(), body)

    def _respond(self, request: httpx.Request) -> httpx.Response | Pending:
        url, base, prefix = request.url, self._base, self._base.path.rstrip("/")
        if (url.scheme, url.netloc) != (base.scheme, base.netloc):
            self._decline(request)
        if not url.path.startswith(f"{prefix}/"):
            self._decline(request)
        path = url.path.removeprefix(prefix)
        if self._may_stand_for_v1 and _UNDER_V1.fullmatch(path):
            path = f"/v1{path}"
        ours = HttpRequest(request.method, path, request.headers, request.content)
        ours.is_too_large = len(ours.body) > MAX_BODY_BYTES
        if yields_to_respx(ours) and (theirs := from_respx(request, partial(_has_route, request))):
            return theirs
        reply = self._app.respond(ours)
        return _as_httpx(reply) if isinstance(reply, Response) else reply

    def _decline(self, request: httpx.Request) -> NoReturn:
        """The next router's turn. After the last of ours, only loopback may be reached."""
        is_last = self._mocker.routers[-1] is self  # type: ignore[comparison-overlap]
        if is_last and is_loopback(request.url.host):
            raise PassThrough("loopback", request=request, origin=None)  # type: ignore[arg-type]
        raise AllMockedAssertionError(
            f"{request.method} {request.url} is outside the gateway's base URL, and no respx route "
            "answers it. Give the client that base URL, or name this one in intercept()."
        )


def _has_route(request: httpx.Request, router: object) -> bool:
    """Asked first, since a router logs every request that it is given, and may answer any."""
    routes = router.routes if isinstance(router, Router) else ()
    return any(not route.pattern or route.pattern.match(request) for route in routes)


def _as_httpx(head: Any, body: "_Body | None" = None) -> httpx.Response:
    if head.body is None:
        return httpx.Response(head.status, headers=head.headers, stream=body)
    if body:
        body.close()
    return httpx.Response(head.status, headers=head.headers, content=head.body)


class _Body(httpx.SyncByteStream, httpx.AsyncByteStream):
    """A reply read piece by piece. Unlike a generator, it is told when its client leaves."""

    def __init__(self, reply: Pending, request: httpx.Request, library: ModuleType) -> None:
        self._reply = reply
        self._library = library
        self._timeout: float = request.extensions.get("timeout", {}).get("read") or float("inf")
        self._patience = min(self._timeout, HOLD_PATIENCE)

    def __iter__(self) -> Iterator[bytes]:
        while isinstance(piece := self.pull(), bytes):
            yield piece

    async def __aiter__(self) -> AsyncIterator[bytes]:
        while isinstance(piece := await self.pull_async(), bytes):
            yield piece

    def close(self) -> None:
        self._reply.abort()

    async def aclose(self) -> None:
        self._reply.abort()

    def pull(self) -> Response | bytes | None:
        with self._reply.aborted_on_interrupt():
            while isinstance(step := self._reply.step(), Delay | Latch):
                if isinstance(step, Delay):
                    self._reply.world.timeline.wait_until(self._end_of(step))
                self._check(step, isinstance(step, Latch) and step.wait(self._patience))
        return self._unless_dropped(step)

    async def pull_async(self) -> Response | bytes | None:
        with self._reply.aborted_on_interrupt():
            await asyncio.sleep(0)
            while isinstance(step := self._reply.step(), Delay | Latch):
                if isinstance(step, Delay):
                    await self._reply.sleep(self._end_of(step))
                self._check(step, isinstance(step, Latch) and await step.wait_async(self._patience))
        return self._unless_dropped(step)

    def _end_of(self, delay: Delay) -> int:
        return delay.until - round(max(0, delay.seconds - self._timeout) * SECOND)

    def _check(self, wait: Delay | Latch, was_released: bool) -> None:
        """respx enforces no timeout, so the client's own is enforced here."""
        if was_released or (isinstance(wait, Delay) and wait.seconds <= self._timeout):
            return
        if isinstance(wait, Latch) and self._patience < self._timeout:
            message = (
                f"A client waited {self._patience:g} s at a hold, and nothing called release()."
            )
            self._reply.world.mistake("http", MistakeError(message))
        raise self._library.ReadTimeout("timed out")

    def _unless_dropped(self, item: Response | bytes | None) -> Response | bytes | None:
        if item is None:
            try:
                self._reply.result()
            except (DisconnectedError, AbortError) as lost:
                raise self._library.RemoteProtocolError(str(lost)) from None
        return item
