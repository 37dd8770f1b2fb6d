"""Requests and responses, free of any transport."""

import json
import math
import re
from codecs import BOM_UTF8
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NoReturn

from fakegateway.core.jsjson import MAX_DEPTH, Json
from fakegateway.core.operation import Operation
from fakegateway.model.refusals import RefusalError, invalid
from fakegateway.model.validation import check_depth
from fakegateway.wire import openai_errors, sse
from fakegateway.wire.messages import errors as anthropic_errors

MAX_BODY_BYTES = 64 * 2**20

Headers = tuple[tuple[bytes, bytes], ...]

JSON: Headers = ((b"content-type", b"application/json"),)
EVENT_STREAM: Headers = ((b"content-type", b"text/event-stream"), (b"cache-control", b"no-cache"))
NO_RETRY: Headers = ((b"x-should-retry", b"false"),)
# SDKs back off for a second or more unless told otherwise.
_QUICK_RETRY: Headers = ((b"retry-after-ms", b"1"),)
_PLATFORM_PATH = re.compile("(?:/ns/[^/]+)?/(?:pluginx|api)/")


@dataclass(slots=True)
class HttpRequest:
    method: str
    path: str
    #: With lower-case names.
    headers: Mapping[str, str]
    body: bytes
    #: A socket takes whatever is ready. In process, a client pulls one chunk at a time.
    over_socket: bool = False
    #: The body was left unread, being larger than `MAX_BODY_BYTES`.
    is_too_large: bool = False


@dataclass(slots=True)
class Response:
    status: int
    headers: Headers
    #: None opens a stream, whose bytes follow as further items.
    body: bytes | None


class Fragment(bytes):
    """Bytes that must reach the client in a read of their own."""


class WholeStream(bytes):
    """All of a stream's body. Nothing follows it."""


#: Delivers one `Response`, then any bytes. If it ends in an error, the connection is dropped.
Pending = Operation[Response | bytes, None]
Handler = Callable[[HttpRequest], Response | Pending]
#: Puts an error in one provider's shape.
ErrorWording = Callable[[RefusalError], Json]


def json_response(data: Any, status: int = 200, headers: Headers = ()) -> Response:
    return Response(status, JSON + headers, sse.encode(data).encode())


def error_response(
    refusal: RefusalError, wording: ErrorWording = openai_errors.error_body
) -> Response:
    may_pass = refusal.status in (408, 409, 429) or refusal.status >= 500
    retry = _QUICK_RETRY if may_pass and refusal.code != "insufficient_quota" else NO_RETRY
    if refusal.retry_after is not None:
        # Without retry-after-ms, which SDKs would obey instead.
        seconds = ((b"retry-after", b"%d" % math.ceil(refusal.retry_after)),)
        retry = seconds if retry is _QUICK_RETRY else seconds + retry
    return json_response(wording(refusal), refusal.status, retry)


def is_from_anthropic_client(headers: Mapping[str, str]) -> bool:
    return "anthropic-version" in headers


def wording_for(path: str, headers: Mapping[str, str]) -> ErrorWording:
    """Whose error body the client at this path expects."""
    if "/v1/messages" in path or is_from_anthropic_client(headers):
        return anthropic_errors.error_body
    return openai_errors.error_body if _PLATFORM_PATH.match(path) else openai_errors.own_error_body


def too_large() -> RefusalError:
    message = f"The request body is larger than the limit of {MAX_BODY_BYTES // 2**20} MB."
    return RefusalError("request_too_large", message, 413)


def _not_finite(text: str) -> NoReturn:
    raise ValueError(f"{text[:20]} is not a finite number")


def _finite(text: str) -> float:
    return number if math.isfinite(number := float(text)) else _not_finite(text)


_decode = json.JSONDecoder(parse_constant=_not_finite, parse_float=_finite).decode


def read_json(request: HttpRequest) -> Any:
    body = request.body
    try:
        value = _decode(body.removeprefix(BOM_UTF8).decode())
    except RecursionError:
        raise invalid("body", f"nests deeper than the limit of {MAX_DEPTH}.") from None
    except ValueError as error:
        raise invalid("body", f"is not valid JSON: {error}.") from None
    check_depth(value, body.count(b"{") + body.count(b"["), "body")
    return value
