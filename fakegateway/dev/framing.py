"""Frames the plugin in a process of its own, so that an endless loop there leaves the panel alive.

Chromium does that for a header, and the plugin keeps the panel's origin. Firefox does it only for
another site, so there the panel asks for the plugin under this machine's other name.
"""

from dataclasses import replace

from fakegateway.http.messages import HttpRequest, Response
from fakegateway.http.origins import require_own_page

_OTHER_NAME = {"127.0.0.1": "localhost", "localhost": "127.0.0.1"}
_ISOLATION = (b"document-isolation-policy", b"isolate-and-credentialless")
_ANCESTORS = b"frame-ancestors 'self'"


def require_panel(request: HttpRequest) -> None:
    """As `require_own_page`, but the panel may be under the other name."""
    headers, twin = dict(request.headers), _twin_origin(request)
    if twin and headers.get("referer", "").startswith(f"{twin}/"):
        headers.pop("sec-fetch-site", None)
    require_own_page(replace(request, headers=headers))


def isolated(response: Response, request: HttpRequest) -> Response:
    """For each of the plugin's files, so that its own frames share its process."""
    ancestors = b" ".join([_ANCESTORS, _twin_origin(request).encode()])
    headers = [(name, value.replace(_ANCESTORS, ancestors)) for name, value in response.headers]
    return replace(response, headers=(*headers, _ISOLATION))


def _twin_origin(request: HttpRequest) -> str:
    name, _, port = request.headers.get("host", "").partition(":")
    return f"http://{_OTHER_NAME[name]}:{port}" if name in _OTHER_NAME and port.isdecimal() else ""
