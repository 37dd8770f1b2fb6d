"""The routes that reach the model: plain OpenAI, PluginX with its bills, and ToolZen."""

from collections.abc import Iterable
from functools import partial

from fakegateway.core.clock import SECOND
from fakegateway.engine import Engine
from fakegateway.http import relay
from fakegateway.http.messages import Request, json_response, read_json
from fakegateway.http.relay import CALLER, Reply
from fakegateway.model import images, validation
from fakegateway.model.prompt import Prompt
from fakegateway.model.refusals import invalid
from fakegateway.pluginx import catalogue
from fakegateway.toolzen.endpoints import open_stream


def chat(engine: Engine, request: Request) -> Reply:
    body = read_json(request)
    validation.check_chat(body, engine.model.garbled)
    if body.get("stream_options") is not None and not body.get("stream"):
        raise invalid("stream_options", "is allowed only when stream is true.")
    exchange = engine.model.open(Prompt(CALLER, body, over_http=True))
    if body.get("stream"):
        yield from relay.streamed(request, exchange)
    else:
        yield from relay.whole(exchange, exchange.completion)


def image(engine: Engine, request: Request) -> Reply:
    body = read_json(request)
    if isinstance(body, dict) and body.get("model") is None:
        body["model"] = "default"  # OpenAI has a default image model, though none for chat.
    validation.check_image(body)
    if body.get("stream"):
        raise invalid("stream", "is not supported for images. Leave it out.")
    size, response_format = images.read_size(body.get("size")), body.get("response_format")
    is_known = response_format in (None, "url", "b64_json")
    validation.require(is_known, "response_format", "url or b64_json", response_format)
    exchange = engine.model.open(Prompt(CALLER, images.request_body(body), over_http=True))
    yield from relay.whole(
        exchange, partial(images.reply, exchange, size, response_format or "b64_json")
    )


def models(engine: Engine, request: Request) -> Reply:
    yield from _model_list(engine, engine.pluginx.models)


def pluginx_chat(engine: Engine, request: Request, app: str) -> Reply:
    body = read_json(request)
    stream = isinstance(body, dict) and body.get("stream") is True
    billed = engine.pluginx.open_chat(app, body, stream, over_http=True)
    if stream:
        yield from relay.streamed(
            request, billed.exchange, lambda: {"usage": billed.usage()} | billed.billing()
        )
    else:
        yield from relay.whole(billed.exchange, billed.completion)


def pluginx_image(engine: Engine, request: Request, app: str) -> Reply:
    billed = engine.pluginx.open_image(app, read_json(request))
    yield from relay.whole(billed.exchange, billed.image)


def pluginx_models(engine: Engine, request: Request, app: str) -> Reply:
    service = engine.pluginx
    service.connect()
    visible = catalogue.visible(service.models, service.account.curated)
    yield from _model_list(engine, (model.id for model in visible))


def toolzen_chat(engine: Engine, request: Request) -> Reply:
    exchange = open_stream(engine.toolzen, read_json(request), for_plugin=False)
    yield from relay.streamed(request, exchange)


def toolzen_plugin(engine: Engine, request: Request) -> Reply:
    exchange = open_stream(engine.toolzen, read_json(request), for_plugin=True)
    yield from relay.streamed(request, exchange)


def _model_list(engine: Engine, ids: Iterable[str]) -> Reply:
    created = engine.world.timeline.origin // SECOND
    data = [
        {"id": id_, "object": "model", "created": created, "owned_by": "fakegateway"} for id_ in ids
    ]
    yield None
    yield json_response({"object": "list", "data": data})
