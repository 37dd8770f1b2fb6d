"""An exchange with the model as an HTTP reply: JSON, or server-sent events."""

from collections.abc import Callable, Iterator
from typing import cast

from fakegateway.core.errors import HostError, OffScriptError
from fakegateway.core.jsjson import Json
from fakegateway.core.operation import Steps
from fakegateway.core.waits import Wait
from fakegateway.core.world import World
from fakegateway.http.messages import (
    EVENT_STREAM,
    Fragment,
    Request,
    Response,
    error_response,
    json_response,
)
from fakegateway.model import sse
from fakegateway.model.exchange import Exchange
from fakegateway.model.playback import Playback
from fakegateway.model.refusals import DisconnectedError, ErrorIn200, RefusalError

CALLER = "http"
_CHUNKS_IN_A_WRITE = 256

Reply = Steps[Response | bytes, None]


def answering_errors(world: World, reply: Reply) -> Reply:
    """Whatever is raised before the status line becomes an error response."""
    try:
        yield from reply
        return
    except OffScriptError as mistake:
        refusal = RefusalError("fakegateway_mistake", str(mistake), 400)
    except HostError as rejection:
        refusal = _noted(world, RefusalError(rejection.code, str(rejection), rejection.status))
    except RefusalError as error:
        refusal = _noted(world, error)
    if refusal.status == 0:
        raise DisconnectedError
    yield None
    yield json_response(refusal.body) if type(refusal) is ErrorIn200 else error_response(refusal)


def _noted(world: World, refusal: RefusalError) -> RefusalError:
    """So that a failed test shows an error that the code under test swallowed."""
    world.note("rejected", CALLER, f"{refusal.code or 'network failure'}: {refusal}")
    return refusal


def whole(exchange: Exchange, body: Callable[[], Json]) -> Reply:
    with exchange:
        yield None
        yield from exchange.whole()
    yield json_response(body())


def streamed(request: Request, exchange: Exchange, bill: Callable[[], Json] | None = None) -> Reply:
    """The fields of `bill` go in the last chunk. Only a client that asks for usage expects that
    chunk to have no choices."""
    options = exchange.record.upstream.get("stream_options") or {}
    wants_usage = options.get("include_usage") is True
    if wants_usage:
        events = _events(exchange, {"usage": None}, None)
    else:
        events = _events(exchange, {}, bill)
    with exchange:
        yield None
        yield from exchange.start()
        yield Response(200, EVENT_STREAM, None)
        try:
            if request.over_socket and _fits_one_write(exchange.playback):
                yield b"".join(cast(Iterator[bytes], events))
            else:
                yield from events
        except DisconnectedError as lost:
            if lost.clean:
                return
            raise
        except RefusalError as refusal:
            if refusal.status == 0:
                raise DisconnectedError from None
            yield sse.event(refusal.body)
            return
    if wants_usage:
        yield sse.event(exchange.chunk([]) | (bill() if bill else {"usage": exchange.usage()}))
    yield sse.DONE


def _fits_one_write(playback: Playback) -> bool:
    """Nothing pauses, breaks or cuts the stream, and it is too short for a client to leave."""
    is_smooth = playback.hold_after is None and not playback.breaks and not playback.wire
    return is_smooth and len(playback.replies) == 1 and len(playback.deltas) <= _CHUNKS_IN_A_WRITE


def _events(
    exchange: Exchange, extra: Json, bill: Callable[[], Json] | None
) -> Iterator[bytes | Wait]:
    wire, event = exchange.playback.wire, sse.chunk_writer(extra | exchange.chunk([]))
    for step in exchange.stream():
        if not isinstance(step, list):
            yield step
        elif bill and exchange.record.status == "done":
            yield sse.event(exchange.chunk(step) | bill())
        elif wire is None:
            yield event(step)
        else:
            *fragments, last = wire(exchange.chunk(step) | extra)
            yield from map(Fragment, fragments)
            yield last
