"""One upstream request in flight: plays its reply and keeps its transcript entry true."""

from collections.abc import Callable, Generator, Iterator
from types import TracebackType

from fakegateway.core.clock import SECOND
from fakegateway.core.jsjson import Json
from fakegateway.core.transcript import Request, Status
from fakegateway.core.waits import Delay, Latch, Wait
from fakegateway.core.world import World
from fakegateway.model import tokens
from fakegateway.model.playback import NO_CHOICES, Playback
from fakegateway.model.refusals import DisconnectedError
from fakegateway.model.reply import Reply, join_calls
from fakegateway.scenario.turns import Turn


class Exchange:
    """Use it in a `with` block: leaving before the end is an abort."""

    def __init__(
        self, world: World, record: Request, turn: Turn, playback: Playback, reply_id: str
    ) -> None:
        self.record = record
        self.turn = turn
        self.playback = playback
        #: Called once, however the exchange ends.
        self.on_close: list[Callable[[], None]] = []
        #: As much of the first choice as arrived. Complete once the exchange has closed.
        self.received = Reply()
        self._world = world
        self.id = f"chatcmpl-{reply_id}"
        self._opened = world.timeline.now()
        #: The deltas sent, from the opening one on. Plain text is in the record alone.
        self._sent: list[Json] = []
        # Registered now, so that a release() which comes early is not lost.
        self._hold = None if playback.hold_after is None else Latch()
        if self._hold:
            world.holds[record] = self._hold

    def __enter__(self) -> "Exchange":
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self._close("aborted")

    @property
    def created(self) -> int:
        return self._opened // SECOND

    def whole(self) -> Iterator[Wait]:
        """Wait out a reply that is not streamed. Raises if it breaks."""
        yield from self.start()
        yield from self._pause()
        self._break()
        self.received = self.playback.reply
        self.record.chunks += filter(None, [self.received.content])
        self._close("done")

    def start(self) -> Iterator[Wait]:
        """Everything up to the response's status line. Raises if that is an error."""
        if delay := self.turn.delay:
            yield Delay(self._opened + round(delay * SECOND), delay)
        breaks = self.playback.breaks
        if breaks and breaks.after is None:
            yield from self._pause()
            self._break()

    def stream(self) -> Generator[list[Json] | Wait, None, None]:
        """After `start`, each chunk's `choices`. Raises if the stream breaks."""
        playback, deltas = self.playback, self.playback.deltas
        hold_at = (
            -1 if playback.hold_after is None else playback.position_after(playback.hold_after)
        )
        break_at = playback.position_after(playback.breaks.after or 0) if playback.breaks else -1
        for position, delta in enumerate([*deltas, None]):
            if position == hold_at:
                yield from self._pause()
            if position == break_at:
                self._break()
            if delta is not None:
                yield self._send(delta)
        for index, reply in enumerate(playback.replies[1:], 1):
            yield from (_choices(index, delta) for delta in reply.deltas(playback.chunk_size))
            yield _choices(index, {}, reply.finish_reason)
        self._close("done")
        yield _choices(0, {}, playback.reply.finish_reason)

    def chunk(self, choices: list[Json]) -> Json:
        return self._envelope("chat.completion.chunk", choices)

    def completion(self) -> Json:
        choices = [
            {
                "index": index,
                "message": reply.message(),
                "logprobs": None,
                "finish_reason": reply.finish_reason,
            }
            for index, reply in enumerate(self.playback.replies)
        ]
        return self._envelope("chat.completion", choices) | {"usage": self.usage()}

    def usage(self) -> Json:
        """Tokens in the whole reply, however much of it was delivered."""
        prompt = tokens.in_request(self.record.upstream)
        completion = reasoning = 0
        for reply in self.playback.replies:
            completion += tokens.in_reply(reply)
            reasoning += tokens.count(reply.reasoning)
        total = None
        if scripted := self.turn.usage:
            prompt = prompt if scripted.prompt_tokens is None else scripted.prompt_tokens
            if scripted.completion_tokens is not None:
                completion = scripted.completion_tokens
            total = scripted.total_tokens
        usage: Json = {
            "prompt_tokens": prompt,
            "completion_tokens": completion,
            "total_tokens": prompt + completion if total is None else total,
        }
        if reasoning:
            usage["completion_tokens_details"] = {"reasoning_tokens": min(reasoning, completion)}
        return usage

    def _envelope(self, kind: str, choices: list[Json]) -> Json:
        return {
            "id": self.id,
            "object": kind,
            "created": self.created,
            "model": self.record.upstream["model"],
            "choices": choices,
        }

    def _send(self, delta: Json) -> list[Json]:
        if delta is NO_CHOICES:
            return []
        is_text = "content" in delta and "role" not in delta
        if is_text:
            self.record.chunks.append(delta["content"])
        if len(delta) > 1 or not is_text:
            self._sent.append(delta)
        return _choices(0, delta)

    def _pause(self) -> Iterator[Wait]:
        while self._hold and not self._hold.is_open:
            self.record.status = "held"
            yield self._hold
            self.record.status = "open"

    def _break(self) -> None:
        if self.playback.breaks:
            error = self.playback.breaks.error
            self.record.error = str(error)
            self._close("dropped" if isinstance(error, DisconnectedError) else "failed")
            raise error

    def _close(self, status: Status) -> None:
        record = self.record
        if record.status not in ("open", "held"):
            return
        record.status = status
        if self._sent:
            reasoning = "".join([delta.get("reasoning_content", "") for delta in self._sent])
            self.received = Reply(record.content, reasoning, join_calls(self._sent))
        record.reasoning, record.tool_calls = self.received.reasoning, self.received.calls
        if status == "done":
            record.finish_reason = self.playback.reply.finish_reason
        if self._hold:
            self._world.release(record)
        for listener in self.on_close:
            listener()
        self.on_close.clear()


def _choices(index: int, delta: Json, finish_reason: str | None = None) -> list[Json]:
    return [{"index": index, "delta": delta, "finish_reason": finish_reason}]
