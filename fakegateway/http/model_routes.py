"""The routes that reach the model: the providers' own, PluginX with its bills, and ToolZen."""

from functools import partial

from fakegateway.core.errors import excerpt, suggest
from fakegateway.core.jsjson import Json
from fakegateway.engine import Engine
from fakegateway.http import relay
from fakegateway.http.messages import (
    HttpRequest,
    is_from_anthropic_client,
    json_response,
    read_json,
)
from fakegateway.http.relay import RouteSteps
from fakegateway.model import tokens, validation
from fakegateway.model.exchange import Exchange
from fakegateway.model.refusals import RefusalError, invalid
from fakegateway.pluginx import catalogue
from fakegateway.toolzen.endpoints import open_stream
from fakegateway.wire import embeddings, images, model_lists
from fakegateway.wire.chat.writing import ChunkWriter
from fakegateway.wire.format import CALLER, WireFormat
from fakegateway.wire.messages import reading as anthropic


def converse(wire: WireFormat, engine: Engine, request: HttpRequest) -> RouteSteps:
    exchange = engine.model.open(wire.read(read_json(request), engine.model))
    if wire.caveats and exchange.playback.is_arriving:
        exchange.on_close.append(partial(_note_caveats, wire, engine, exchange))
    elif wire.caveats:
        _note_caveats(wire, engine, exchange)
    if exchange.prompt.is_streamed:
        return relay.streamed(request, exchange, wire.stream_writer(exchange))
    return relay.whole(exchange, wire.write_whole)


def count_tokens(engine: Engine, request: HttpRequest) -> RouteSteps:
    prompt = anthropic.read_prompt(read_json(request), engine.model)
    engine.world.note("query", CALLER, f"count_tokens({excerpt(prompt.question)!r})")
    return _at_once({"input_tokens": tokens.in_prompt(prompt)})


def embed(engine: Engine, request: HttpRequest) -> RouteSteps:
    """No turn of the scenario is played, so retrieval can run between a conversation's rounds."""
    body = read_json(request)
    inputs = embeddings.read_inputs(body)
    for each in inputs:
        engine.world.note("embedding", CALLER, str(each))
    return _at_once(embeddings.reply(body, inputs))


def image(engine: Engine, request: HttpRequest) -> RouteSteps:
    body = read_json(request)
    if isinstance(body, dict) and body.get("model") is None:
        body["model"] = "default"  # OpenAI has a default image model, though none for chat.
    images.check_image(body)
    if body.get("stream"):
        raise invalid("stream", "is not supported for images. Leave it out.")
    size, response_format = images.read_size(body.get("size")), body.get("response_format")
    is_known = response_format in (None, "url", "b64_json")
    validation.require(is_known, "response_format", "url or b64_json", response_format)
    exchange = engine.model.open(images.read_prompt(CALLER, images.request_body(body)))
    write = partial(images.reply, size=size, response_format=response_format or "b64_json")
    return relay.whole(exchange, write)


def models(engine: Engine, request: HttpRequest) -> RouteSteps:
    for_anthropic = is_from_anthropic_client(request.headers)
    write = model_lists.anthropic_list if for_anthropic else model_lists.openai_list
    return _at_once(write(list(engine.pluginx.models), engine.world.timeline.origin))


def one_model(engine: Engine, request: HttpRequest, model_id: str) -> RouteSteps:
    for_anthropic = is_from_anthropic_client(request.headers)
    is_for_embeddings = model_id in embeddings.MODELS and not for_anthropic
    if model_id not in engine.pluginx.models and not is_for_embeddings:
        others = suggest(model_id, engine.pluginx.models)
        message = f"The scenario's models have no {excerpt(model_id)!r}. {others}"
        raise RefusalError("model_not_found", message, param="model")
    write = model_lists.anthropic_model if for_anthropic else model_lists.openai_model
    return _at_once(write(model_id, engine.world.timeline.origin))


def pluginx_chat(engine: Engine, request: HttpRequest, app: str) -> RouteSteps:
    body = read_json(request)
    stream = isinstance(body, dict) and body.get("stream") is True
    billed = engine.pluginx.open_chat(app, body, stream, over_http=True)
    if stream:
        writer = ChunkWriter(billed.exchange, billed.totals)
        return relay.streamed(request, billed.exchange, writer)
    return relay.whole(billed.exchange, billed.completion)


def pluginx_image(engine: Engine, request: HttpRequest, app: str) -> RouteSteps:
    billed = engine.pluginx.open_image(app, read_json(request))
    return relay.whole(billed.exchange, billed.image)


def pluginx_models(engine: Engine, request: HttpRequest, app: str) -> RouteSteps:
    service = engine.pluginx
    service.connect()
    visible = catalogue.visible(service.models, service.account.curated)
    ids = [model.id for model in visible]
    return _at_once(model_lists.openai_list(ids, engine.world.timeline.origin))


def toolzen_chat(engine: Engine, request: HttpRequest) -> RouteSteps:
    exchange = open_stream(engine.toolzen, read_json(request), for_plugin=False)
    return relay.streamed(request, exchange, ChunkWriter(exchange))


def toolzen_plugin(engine: Engine, request: HttpRequest) -> RouteSteps:
    exchange = open_stream(engine.toolzen, read_json(request), for_plugin=True)
    return relay.streamed(request, exchange, ChunkWriter(exchange))


def _note_caveats(wire: WireFormat, engine: Engine, exchange: Exchange) -> None:
    for caveat in wire.caveats(exchange) if wire.caveats else ():
        engine.world.note("warning", CALLER, f"Request {exchange.record.number} {caveat}.")


def _at_once(body: Json) -> RouteSteps:
    yield None
    yield json_response(body)
