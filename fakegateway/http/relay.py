"""An exchange with the model as an HTTP reply: JSON, or server-sent events."""

from collections.abc import Callable, Iterator

from fakegateway.core.errors import HostError, OffScriptError
from fakegateway.core.jsjson import Json
from fakegateway.core.operation import Steps
from fakegateway.core.waits import Wait
from fakegateway.http.messages import (
    EVENT_STREAM,
    Fragment,
    Response,
    error_response,
    json_response,
)
from fakegateway.model import sse
from fakegateway.model.exchange import Exchange
from fakegateway.model.refusals import DisconnectedError, ErrorIn200, RefusalError

Reply = Steps[Response | bytes, None]


def answering_errors(reply: Reply) -> Reply:
    """Whatever is raised before the status line becomes an error response."""
    try:
        yield from reply
        return
    except OffScriptError as mistake:
        refusal = RefusalError("fakegateway_mistake", str(mistake), 400)
    except HostError as rejection:
        refusal = RefusalError(rejection.code, str(rejection), rejection.status)
    except RefusalError as error:
        refusal = error
    if refusal.status == 0:
        raise DisconnectedError
    yield None
    yield json_response(refusal.body) if type(refusal) is ErrorIn200 else error_response(refusal)


def whole(exchange: Exchange, body: Callable[[], Json]) -> Reply:
    with exchange:
        yield None
        yield from exchange.whole()
    yield json_response(body())


def streamed(exchange: Exchange, closing_fields: Callable[[], Json] | None = None) -> Reply:
    """`closing_fields` go in a last chunk with no choices, as usage does when it is asked for."""
    options = exchange.record.upstream.get("stream_options") or {}
    wants_usage = options.get("include_usage") is True
    with exchange:
        yield None
        yield from exchange.start()
        yield Response(200, EVENT_STREAM, None)
        try:
            yield from _events(exchange, {"usage": None} if wants_usage else {})
        except DisconnectedError as lost:
            if lost.clean:
                return
            raise
        except RefusalError as refusal:
            if refusal.status == 0:
                raise DisconnectedError from None
            yield sse.event(refusal.body)
            return
    if closing_fields or wants_usage:
        fields = closing_fields() if closing_fields else {"usage": exchange.usage()}
        yield sse.event(exchange.chunk([]) | fields)
    yield sse.DONE


def _events(exchange: Exchange, extra: Json) -> Iterator[bytes | Wait]:
    wire, event = exchange.playback.wire, sse.chunk_writer(extra | exchange.chunk([]))
    for step in exchange.stream():
        if not isinstance(step, list):
            yield step
        elif wire is None:
            yield event(step)
        else:
            *fragments, last = wire(exchange.chunk(step) | extra)
            yield from map(Fragment, fragments)
            yield last
