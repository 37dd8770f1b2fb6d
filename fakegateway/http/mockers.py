"""respx's hooks into each HTTP library. Stock respx misses httpx2, which today's SDKs use."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

import httpcore
from respx.mocks import HTTPCoreMocker, Mocker


@contextmanager
def first_in_line(router_for: Callable[[type[Mocker], ModuleType], Any]) -> Iterator[None]:
    """Put a router ahead of the user's own, which may answer everything."""
    with ExitStack() as stack:
        for mocker, library in _mockers():
            router = router_for(mocker, library)
            mocker.routers.insert(0, router)
            stack.callback(mocker.stop)
            stack.callback(mocker.unregister, router)
            mocker.start()
        yield


def _mockers() -> Iterator[tuple[type[Mocker], ModuleType]]:
    """Each mocker, with the library whose transport errors its clients understand."""
    yield HTTPCoreMocker, httpcore
    if find_spec("httpcore2"):
        # pytest-httpx2 registers its own, and two on one target would not nest.
        yield Mocker.registry.get("httpcore2") or _httpcore2_mocker(), import_module("httpcore2")


@cache
def _httpcore2_mocker() -> type[Mocker]:
    library = import_module("httpcore2")

    class HTTPCore2Mocker(HTTPCoreMocker):
        name = "fakegateway-httpcore2"
        targets = [each.replace("httpcore", "httpcore2", 1) for each in HTTPCoreMocker.targets]  # noqa: RUF012

        @classmethod
        def from_sync_httpx_response(cls, httpx_response: Any, target: Any, **kwargs: Any) -> Any:
            return library.Response(
                status=httpx_response.status_code,
                headers=httpx_response.headers.raw,
                content=httpx_response.stream,
                extensions=httpx_response.extensions,
            )

    return HTTPCore2Mocker
