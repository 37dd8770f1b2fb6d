"""An exchange with the model as an HTTP reply: JSON, or server-sent events."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import cast

from fakegateway.core.errors import HostError, OffScriptError
from fakegateway.core.jsjson import Json
from fakegateway.core.operation import Steps
from fakegateway.core.waits import Delay, Latch, Wait
from fakegateway.core.world import World
from fakegateway.engine import Engine
from fakegateway.http.framing import reframed
from fakegateway.http.messages import (
    EVENT_STREAM,
    JSON,
    HttpRequest,
    Response,
    WholeStream,
    error_response,
    json_response,
    too_large,
    wording_for,
)
from fakegateway.model.events import Text
from fakegateway.model.exchange import Exchange
from fakegateway.model.playback import Playback
from fakegateway.model.refusals import DisconnectedError, ErrorIn200, RefusalError
from fakegateway.wire.format import CALLER, StreamWriter

_EVENTS_IN_A_WRITE = 256

#: A route at work: one `Response`, then any bytes of its stream.
RouteSteps = Steps[Response | bytes, None]
ModelRoute = Callable[[Engine, HttpRequest], RouteSteps]


def answering_errors(route: ModelRoute, engine: Engine, request: HttpRequest) -> RouteSteps:
    """Whatever is raised before the status line becomes an error response."""
    world = engine.world
    try:
        if request.is_too_large:
            raise too_large()
        yield from route(engine, request)
        return
    except OffScriptError as mistake:
        refusal = RefusalError("fakegateway_mistake", str(mistake), 400)
        # The mistake is kept, and its traceback would keep the whole request with it.
        mistake.__traceback__ = mistake.__context__ = None
    except HostError as rejection:
        refusal = noted(world, RefusalError(rejection.code, str(rejection), rejection.status))
    except RefusalError as error:
        refusal = noted(world, error)
    if refusal.status == 0:
        raise DisconnectedError
    yield None
    wording = wording_for(request.path, request.headers)
    if isinstance(refusal, ErrorIn200):
        yield json_response(wording(refusal))
    else:
        yield error_response(refusal, wording)


def noted(world: World, refusal: RefusalError) -> RefusalError:
    """So that a failed test shows an error that the code under test swallowed."""
    world.note("rejected", CALLER, f"{refusal.code or 'network failure'}: {refusal}")
    return refusal


def whole(exchange: Exchange, write: Callable[[Exchange], Json | str]) -> RouteSteps:
    """`write` gives an object, or its JSON text."""
    with exchange:
        yield None
        yield from exchange.whole()
    body = write(exchange)
    yield Response(200, JSON, body.encode()) if isinstance(body, str) else json_response(body)


def streamed(request: HttpRequest, exchange: Exchange, writer: StreamWriter) -> RouteSteps:
    playback = exchange.playback
    with exchange:
        yield None
        yield from exchange.start()
        yield Response(200, EVENT_STREAM, None)
        if request.over_socket and _fits_one_write(playback):
            yield _written_at_once(exchange, writer)
            return
        written = _written(exchange, writer)
        try:
            yield from reframed(written, playback.framing) if playback.framing else written
        except DisconnectedError as lost:
            if not lost.clean:
                raise


def _fits_one_write(playback: Playback) -> bool:
    """Nothing pauses, breaks or cuts the stream, and it is too short for a client to leave."""
    if playback.is_arriving:
        return False
    is_smooth = playback.hold_after is None and not playback.breaks and not playback.framing
    return is_smooth and len(playback.replies) == 1 and len(playback.events) <= _EVENTS_IN_A_WRITE


def _written_at_once(exchange: Exchange, writer: StreamWriter) -> WholeStream:
    written: list[bytes] = []
    for kind, run in groupby(exchange.stream_at_once(), type):
        if kind is Text:
            written.append(
                writer.write_texts([event.text for event in cast("Iterator[Text]", run)])
            )
        else:
            written += map(writer.write, run)
    return WholeStream(b"".join(written))


def _written(exchange: Exchange, writer: StreamWriter) -> Iterator[bytes | Wait]:
    try:
        for step in exchange.stream():
            if isinstance(step, (Delay, Latch)):
                yield step
            elif data := writer.write(step):
                yield data
    except RefusalError as refusal:
        if refusal.status == 0:
            raise DisconnectedError from None
        yield writer.fail(refusal)
