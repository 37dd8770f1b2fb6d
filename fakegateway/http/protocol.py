"""uvicorn's HTTP protocol, with a short cut for the usual request and a way past HTTP/2 offers.

Most requests are small, and their whole reply is ready at once. Giving each a task and an ASGI
cycle would cost much of the server's time, so uvicorn hears of such a request only if its reply
turns out to wait, break or come in pieces. Any other request is handed over after its head.
"""

import asyncio
from functools import lru_cache
from typing import cast

import httptools
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from fakegateway.http.asgi import Asgi
from fakegateway.http.batch import Batch
from fakegateway.http.begun import Begun
from fakegateway.http.messages import Handler, Headers, HttpRequest, Response
from fakegateway.http.writes import JoinedWrites, Outbox

_LARGEST_SHORT_CUT = 2**16


class Application(Asgi):
    """What one server's connections share."""

    def __init__(self, handler: Handler) -> None:
        super().__init__(handler)
        self.batch = Batch()


class Protocol(HttpToolsProtocol):
    #: The headers of the latest request, with lower-case names.
    _fields: dict[str, str]
    #: Its path and its body so far, while it is being read for the short cut.
    _path: str | None = None
    _body = b""
    #: The request that has been read, and waits for its batch.
    _waiting: HttpRequest | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self._application = cast(Application, self.config.app)
        self._outbox = Outbox(transport)
        super().connection_made(cast(asyncio.Transport, JoinedWrites(transport, self._outbox)))
        # ASGI has no way to drop a connection before the status line, as a network failure does.
        self.app_state = {"hang_up": self.transport.close}

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        while data:
            try:
                self.parser.feed_data(data)
                return
            except httptools.HttpParserUpgrade as offer:
                # Java's HttpClient offers HTTP/2 by default, at which the parser stops short of
                # the body. So it reads the request again, as if there had been no offer.
                data = self._head_without_offer() + data[offer.args[0] :]
                self.parser = httptools.HttpRequestParser(self)
            except httptools.HttpParserError:
                self.send_400_response("Invalid HTTP request received.")
                return

    def eof_received(self) -> None:
        """A client that has shut only its own side still reads the reply."""
        self.make_reply()
        self.send_reply()

    def on_message_begin(self) -> None:
        if self._waiting:
            self.make_reply()  # Now, while the URL and headers at hand are still its own.
        self.url, self._fields = b"", {}

    def on_header(self, name: bytes, value: bytes) -> None:
        self._fields[name.decode().lower()] = value.decode("latin-1").rstrip(" \t")

    def on_headers_complete(self) -> None:
        method = self.parser.get_method()
        if method == b"CONNECT":
            raise ValueError("This is no proxy.")  # The parser turns it into its own error.
        if not self.parser.should_upgrade():
            if method == b"POST" and self._is_usual():
                self._path = _plain_path_to_a_model(self.url)
            if self._path is None:
                self._hand_over_head()

    def on_body(self, body: bytes) -> None:
        if self._path:
            self._body += body
        else:
            super().on_body(body)

    def on_message_complete(self) -> None:
        if self._path:
            self._waiting = HttpRequest("POST", self._path, self._fields, self._body, True)
            self._path, self._body = None, b""
            self._application.batch.add(self)
        elif not self.parser.should_upgrade():
            super().on_message_complete()

    def make_reply(self) -> None:
        request, self._waiting = self._waiting, None
        if request is None:
            return
        begun = Begun(self._application.handler, request)
        if ready := begun.whole():
            self._outbox.unsent.append(_as_bytes(*ready))
        else:
            self._hand_over_head()
            self.scope["state"]["begun"] = begun
            super().on_message_complete()

    def send_reply(self) -> None:
        self._outbox.flush()

    def _is_usual(self) -> bool:
        """Small, from no web page, and on an idle connection that stays open."""
        parser, fields = self.parser, self._fields
        is_small = 0 < int(fields.get("content-length", 0)) <= _LARGEST_SHORT_CUT
        is_plain = "origin" not in fields and "expect" not in fields
        is_idle = self.cycle is None or self.cycle.response_complete
        # Only ASGI holds back a client that asks faster than it reads.
        is_drained = not (self._outbox.unsent or self.flow.write_paused)
        stays_open = parser.should_keep_alive() and parser.get_http_version() == "1.1"
        return is_small and is_plain and is_idle and is_drained and stays_open

    def _hand_over_head(self) -> None:
        """Tell uvicorn of the request as the parser would have."""
        url = self.url
        super().on_message_begin()
        super().on_url(url)
        for name, value in self._fields.items():
            super().on_header(name.encode(), value.encode("latin-1"))
        super().on_headers_complete()

    def _head_without_offer(self) -> bytes:
        kept = [f"{name}: {value}" for name, value in self._fields.items() if name != "upgrade"]
        start = b"%s %s HTTP/1.1" % (self.parser.get_method(), self.url)
        return b"\r\n".join([start, *(line.encode("latin-1") for line in kept), b"", b""])


@lru_cache(maxsize=16)
def _plain_path_to_a_model(url: bytes) -> str | None:
    """Raises for a URL that uvicorn would refuse, so that no later hand-over can fail."""
    path = (httptools.parse_url(url).path or b"").decode("ascii")
    return path if "/v1/" in path and "%" not in path else None


def _as_bytes(response: Response, body: bytes) -> bytes:
    head = _head_of(response.status, response.headers)
    if response.body is None:
        chunked = b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body)
        return b"%stransfer-encoding: chunked\r\n\r\n%s" % (head, chunked)
    return b"%scontent-length: %d\r\n\r\n%s" % (head, len(body), body)


@lru_cache(maxsize=16)
def _head_of(status: int, headers: Headers) -> bytes:
    return STATUS_LINE[status] + b"".join([b"%s: %s\r\n" % header for header in headers])
