"""Answers a plugin's requests from the test's respx routes. Nothing here can reach a network."""

from collections.abc import Callable
from mimetypes import guess_type
from urllib.parse import unquote

import httpx

from fakegateway.core.errors import MistakeError
from fakegateway.core.jsjson import Json
from fakegateway.core.routes import from_respx
from fakegateway.js.bundle import Bundle, own_file

#: Returns None for a request that it has no answer to.
Responder = Callable[[httpx.Request], httpx.Response | None]


def fetch(sent: Json, bundle: Bundle, responder: Responder | None) -> Json:
    """Raises `ConnectionError` where a browser's fetch would fail."""

    def respond(request: httpx.Request) -> httpx.Response:
        if sent["ownFile"] is not None:
            return _serve(bundle, unquote(sent["ownFile"]))
        if (response := (responder or from_respx)(request)) is None:
            raise MistakeError(
                f"The plugin fetched {request.method} {request.url}, which no route answers. "
                f'Declare it with respx: respx_mock.{request.method.lower()}("{request.url}")'
                ".respond(json=...)"
            )
        return response

    body = sent["body"].encode("latin-1")
    headers = [
        (name.encode(), value.encode(errors="replace")) for name, value in sent["headers"].items()
    ]
    try:
        with httpx.Client(
            transport=httpx.MockTransport(respond),
            follow_redirects=True,
            trust_env=False,
        ) as client:
            response = client.request(sent["method"], sent["url"], headers=headers, content=body)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise ConnectionError(str(error)) from None
    return {
        "status": response.status_code,
        "statusText": response.reason_phrase,
        "headers": response.headers.multi_items(),
        "body": response.content.decode("latin-1"),
    }


def _serve(bundle: Bundle, relative: str) -> httpx.Response:
    path = own_file(bundle, relative)
    if path is None:
        return httpx.Response(404)
    kind = guess_type(path)[0] or "application/octet-stream"
    return httpx.Response(200, content=path.read_bytes(), headers={"content-type": kind})
