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

from fakegateway.http.asgi import Asgi, decoded_headers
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
    #: The request that is being read, if it takes the short cut.
    _reading: HttpRequest | None = None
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
        self.url, self.headers = b"", []

    def on_headers_complete(self) -> None:
        method = self.parser.get_method()
        if method == b"CONNECT":
            raise ValueError("This is no proxy.")  # The parser turns it into its own error.
        if not self.parser.should_upgrade():
            self._reading = self._usual_request() if method == b"POST" else None
            if self._reading is None:
                self._hand_over_head()

    def on_body(self, body: bytes) -> None:
        if self._reading:
            self._reading.body += body
        else:
            super().on_body(body)

    def on_message_complete(self) -> None:
        if self._reading:
            self._waiting, self._reading = self._reading, None
            self._application.batch.add(self)
        elif not self.parser.should_upgrade():
            super().on_message_complete()

    def make_reply(self) -> None:
        """Leave the waiting request's reply for `send_reply`, or to uvicorn if it is not whole."""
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

    def give_up(self) -> None:
        self.logger.exception("A reply could not be made.")
        self.transport.close()

    def _usual_request(self) -> HttpRequest | None:
        """A small POST to a model, from no web page, on an idle connection that stays open."""
        parser, path = self.parser, _plain_path_to_a_model(self.url)
        is_idle = self.cycle is None or self.cycle.response_complete
        # Only ASGI holds back a client that asks faster than it reads.
        is_drained = not (self._outbox.unsent or self.flow.write_paused)
        stays_open = parser.should_keep_alive() and parser.get_http_version() == "1.1"
        if not (path and is_idle and is_drained and stays_open):
            return None
        headers = decoded_headers(self.headers)
        is_small = 0 < int(headers.get("content-length", 0)) <= _LARGEST_SHORT_CUT
        if not is_small or "origin" in headers or "expect" in headers:
            return None
        return HttpRequest("POST", path, headers, b"", True)

    def _hand_over_head(self) -> None:
        """Tell uvicorn of the request as the parser would have."""
        url, headers = self.url, self.headers
        super().on_message_begin()
        super().on_url(url)
        for name, value in headers:
            super().on_header(name, value)
        super().on_headers_complete()

    def _head_without_offer(self) -> bytes:
        lines = [b"%s %s HTTP/1.1" % (self.parser.get_method(), self.url)]
        lines += [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
        return b"\r\n".join([*lines, b"", b""])


@lru_cache(maxsize=16)
def _plain_path_to_a_model(url: bytes) -> str | None:
    """None for any other path. Raises where uvicorn would, so that no hand-over can fail."""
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
