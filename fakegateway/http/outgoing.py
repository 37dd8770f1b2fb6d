"""Answers and records a handler's requests: from the user's routes, or else with a stub."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import respx
from respx.models import AllMockedAssertionError

from fakegateway.core import files
from fakegateway.core.errors import PluginError
from fakegateway.core.routes import from_respx
from fakegateway.http.mockers import first_in_line
from fakegateway.scenario.syntax import check_json

Answer = Callable[[httpx.Request], Any]
Routes = Mapping[str, Any] | Answer | respx.Router | str | os.PathLike[str] | None

_EXAMPLE = '{"https://api.example.com/weather": {"celsius": 4}}'


class Sent(NamedTuple):
    """An outgoing request."""

    target: str
    #: Its headers and body.
    content: str
    reply: str
    #: Whether the reply was made up, for want of a route.
    is_stubbed: bool


class Network:
    def __init__(self, routes: Routes) -> None:
        __tracebackhide__ = True
        self._answer = _as_function(routes)
        self._sent: list[Sent] = []
        self.has_stubbed = False
        self._broken_route: Exception | None = None

    def take_sent(self) -> list[Sent]:
        """The requests since this was last asked. A handler cannot swallow a route's own bug."""
        __tracebackhide__ = True
        if self._broken_route:
            raise self._broken_route
        sent, self._sent = self._sent, []
        return sent

    @contextmanager
    def catching_httpx(self) -> Iterator[None]:
        with first_in_line(lambda mocker, library: self):
            yield

    def handler(self, request: httpx.Request) -> httpx.Response:
        """Named as respx names it."""
        try:
            given = self._answer(request)
            if given is None:
                given = from_respx(request, may_ask=lambda router: router is not self)
            response = _as_response({} if given is None else given)
        except httpx.TransportError:
            raise
        except Exception as error:
            self._broken_route = error
            raise
        self.has_stubbed |= given is None
        body = request.read().decode(errors="replace")
        content = "\n".join([*request.headers.values(), body])
        self._sent.append(
            Sent(f"{request.method} {request.url}", content, response.text, given is None)
        )
        return response

    async def async_handler(self, request: httpx.Request) -> httpx.Response:
        return self.handler(request)


def _as_response(given: Any) -> httpx.Response:
    """Always a new one, since a client uses up the response that it is handed."""
    if isinstance(given, httpx.Response):
        headers = [pair for pair in given.headers.multi_items() if pair[0] != "content-encoding"]
        return httpx.Response(given.status_code, headers=headers, content=given.read())
    if isinstance(given, str | bytes):
        return httpx.Response(200, content=given)
    return httpx.Response(200, json=given)


def _as_function(routes: Routes) -> Answer:
    __tracebackhide__ = True
    if isinstance(routes, respx.Router):
        return lambda request: _from_router(routes, request)
    if callable(routes):
        return routes
    if isinstance(routes, str | os.PathLike):
        return _by_prefix(_read(Path(routes)), str(routes))
    return _by_prefix({} if routes is None else routes, "fetch")


def _from_router(router: respx.Router, request: httpx.Request) -> httpx.Response | None:
    with suppress(AllMockedAssertionError):
        return router.handler(request)
    return None


def _read(path: Path) -> Any:
    try:
        return check_json(files.decode(files.read_bytes(path)))
    except files.UnreadableError as error:
        raise PluginError(f"{error.place_in(path)}: {error}") from None


def _by_prefix(replies: object, source: str) -> Answer:
    __tracebackhide__ = True
    if not isinstance(replies, Mapping):
        raise PluginError(f"{source} must map the start of a URL to its reply, as {_EXAMPLE} does.")
    for prefix in replies:
        if not re.fullmatch(r"https?://[^*]*", str(prefix)):
            raise PluginError(
                f"{source}: {prefix!r} is not the start of a URL. "
                "Begin it with https:// or http://, and use no wildcard."
            )
    longest_first = sorted(replies, key=len, reverse=True)
    return lambda request: next(
        (replies[each] for each in longest_first if str(request.url).startswith(each)), None
    )
