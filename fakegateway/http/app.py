"""Routes a request to its namespace's engine. Both transports call `App.respond`."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Generic, TypeVar

from fakegateway.core.errors import ScenarioError, excerpt
from fakegateway.core.operation import Operation
from fakegateway.engine import Engine
from fakegateway.http import control, model_routes, origins
from fakegateway.http.messages import (
    HttpRequest,
    Pending,
    Response,
    error_response,
    json_response,
    too_large,
    wording_for,
)
from fakegateway.http.namespaces import Namespaces
from fakegateway.http.relay import ModelRoute, RouteSteps, answering_errors, noted
from fakegateway.model.refusals import RefusalError
from fakegateway.wire.chat import CHAT
from fakegateway.wire.messages import MESSAGES
from fakegateway.wire.responses import RESPONSES

T = TypeVar("T")

#: The most entries in a long-running server's transcript.
HISTORY_LIMIT = 5000
MAX_NAMESPACES = 1000

_ModelRoutes = dict[str, Callable[..., RouteSteps]]
#: In process, a test's own respx route for one of these comes first.
_YIELDING_ROUTES: _ModelRoutes = {
    "POST /v1/responses": partial(model_routes.converse, RESPONSES),
    "POST /v1/messages": partial(model_routes.converse, MESSAGES),
    "POST /v1/messages/count_tokens": model_routes.count_tokens,
    "POST /v1/embeddings": model_routes.embed,
    "GET /v1/models/{id}": model_routes.one_model,
}
_MODEL_ROUTES: _ModelRoutes = {
    "POST /v1/chat/completions": partial(model_routes.converse, CHAT),
    "POST /v1/images/generations": model_routes.image,
    "GET /v1/models": model_routes.models,
    **_YIELDING_ROUTES,
    "POST /pluginx/{app}/v1/chat/completions": model_routes.pluginx_chat,
    "POST /pluginx/{app}/v1/images/generations": model_routes.pluginx_image,
    "GET /pluginx/{app}/v1/models": model_routes.pluginx_models,
    "POST /api/user/ai-chat/stream": model_routes.toolzen_chat,
    "POST /api/user/ai-chat/plugin-stream": model_routes.toolzen_plugin,
}
_HEALTH, _FORGET, _MISTAKES = "GET /health", "DELETE /control", "GET /control/mistakes"
ROUTES = (*_MODEL_ROUTES, _HEALTH, *control.ROUTES, _FORGET)
_NAMESPACED = re.compile(r"/ns/([^/]+)(/.*)")


class Router(Generic[T]):
    """Finds a route in a table keyed like "GET /things/{name}". Only `{id}` may hold a slash."""

    def __init__(self, table: Mapping[str, Callable[..., T]]) -> None:
        self._exact = {route: handler for route, handler in table.items() if "{" not in route}
        self._patterns = [
            (re.compile(_as_pattern(route)), handler)
            for route, handler in table.items()
            if "{" in route
        ]

    def find(self, route: str) -> Callable[..., T] | None:
        if handler := self._exact.get(route):
            return handler
        for pattern, handler in self._patterns:
            if found := pattern.fullmatch(route):
                return partial(handler, **found.groupdict())
        return None


def _as_pattern(route: str) -> str:
    return re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", route.replace("{id}", "(?P<model_id>.+)"))


_model_router, _control_router = Router(_MODEL_ROUTES), Router(control.ROUTES)
_yielding_router = Router(_YIELDING_ROUTES)


def yields_to_respx(request: HttpRequest) -> bool:
    """Whether a test's own route for this request wins: it does on some, and on any unknown one."""
    _, path, to_model = _locate(request.method, request.path)
    route = f"{request.method} {path}"
    is_ours = to_model or route in ROUTES or _control_router.find(route)
    return not is_ours or _yielding_router.find(route) is not None


def is_to_a_model(request: HttpRequest) -> bool:
    return _locate(request.method, request.path)[2] is not None


class App:
    def __init__(self, engine: Engine) -> None:
        """`engine` answers outside any namespace. Each namespace starts on its first scenario."""
        self.engine = engine
        self.namespaces = Namespaces(engine)

    def respond(self, request: HttpRequest) -> Response | Pending:
        try:
            return self._route(request)
        except ScenarioError as error:
            return error_response(RefusalError("invalid_scenario", str(error), 400))
        except RefusalError as refusal:
            return error_response(refusal, wording_for(request.path, request.headers))

    def _route(self, request: HttpRequest) -> Response | Pending:
        namespace, path, to_model = _locate(request.method, request.path)
        if origin := request.headers.get("origin"):
            origins.require_local_page(origin)
        if to_model:
            engine = self.namespaces.started(namespace, MAX_NAMESPACES, HISTORY_LIMIT)
            return Operation(engine.world, answering_errors(to_model, engine, request))
        if request.is_too_large:
            raise too_large()
        route = f"{request.method} {path}"
        if path.startswith("/control"):
            origins.require_own_page(request)
        if steer := _control_router.find(route):
            return json_response(steer(self._engine_to_steer(namespace, route), request))
        if route == _FORGET:
            self.namespaces.end(namespace)
            return json_response({})
        if route in (_HEALTH, "HEAD /health"):
            return json_response({"status": "ok"})
        if request.method == "OPTIONS" and origin:
            return _preflight(request)
        raise self._unknown(route, namespace)

    def _engine_to_steer(self, namespace: str | None, route: str) -> Engine:
        # A misspelt namespace would have no mistakes, and so pass any test.
        if route == _MISTAKES:
            return self.namespaces.existing(namespace)
        if route.startswith("GET "):
            return self.namespaces.to_read(namespace)
        return self.namespaces.started(namespace, MAX_NAMESPACES, HISTORY_LIMIT)

    def _unknown(self, route: str, namespace: str | None) -> RefusalError:
        missing = f"There is no route {excerpt(route)}."
        # A browser asks for this by itself.
        if route != "GET /favicon.ico":
            engine = self.namespaces.find(namespace) or self.engine
            noted(engine.world, RefusalError("unknown_route", missing))
        existing = f"These exist, each also under /ns/NAME: {', '.join(ROUTES)}"
        return RefusalError("unknown_route", f"{missing} {existing}", 404)


@lru_cache(maxsize=64)
def _locate(method: str, path: str) -> tuple[str | None, str, ModelRoute | None]:
    """The namespace if there is one, the path within it, and the route if it is to the model."""
    namespace = None
    if namespaced := _NAMESPACED.fullmatch(path):
        namespace, path = namespaced.groups()
    # Anthropic's clients add /v1 themselves, and the base URL that we hand out ends in it.
    if path.startswith(("/v1/v1/messages", "/v1/v1/models")):
        path = path.removeprefix("/v1")
    return namespace, path, _model_router.find(f"{method} {path}")


def _preflight(request: HttpRequest) -> Response:
    asked = re.sub(
        r"[^\w, -]", "", request.headers.get("access-control-request-headers", ""), flags=re.A
    )
    return Response(204, ((b"access-control-allow-headers", asked.encode()),), b"")
