"""What the model set out to say to one request, as plain data that can outlive the exchange."""

from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from fakegateway.model.playback import Break, Playback, StatedUsage
from fakegateway.model.refusals import RefusalError
from fakegateway.model.reply import Reply


class ErrorFacts(NamedTuple):
    """An error's facts. The exception itself would keep its frames, and the request, alive."""

    #: None leaves the code to each wire format.
    code: str | None
    status: int
    message: str
    retry_after: float | None
    #: None fails the request before any stream starts.
    after_chunks: int | None


@dataclass(slots=True)
class Answer:
    """The whole first choice, before any fault, however little of it was delivered."""

    reply: Reply
    chunk_size: int
    delay: float
    hold_after: int | None
    cost_points: Decimal | None
    usage: StatedUsage | None
    failure: ErrorFacts | None
    disconnect_after: int | None
    #: These two are the request's. They cannot be told from its history alone.
    round: int
    max_tokens: int | None


def answer_in(playback: Playback) -> Answer:
    """It shares the playback's reply, so copy that before a fault edits it."""
    breaks, prompt = playback.breaks, playback.prompt
    failure = _failure_in(breaks) if breaks else None
    return Answer(
        playback.reply,
        playback.chunk_size,
        playback.delay,
        playback.hold_after,
        playback.cost_points,
        playback.usage,
        failure,
        breaks.after if breaks and not failure else None,
        prompt.round,
        prompt.max_tokens,
    )


def _failure_in(breaks: Break) -> ErrorFacts | None:
    error = breaks.error
    if not isinstance(error, RefusalError):
        return None
    code = None if error.is_code_assumed else error.code or None
    return ErrorFacts(code, error.status, str(error), error.retry_after, breaks.after)
