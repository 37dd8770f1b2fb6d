"""One upstream request in flight: plays its reply and keeps its transcript entry true."""

from collections.abc import Callable, Generator, Iterator
from types import TracebackType

from fakegateway.core.clock import SECOND
from fakegateway.core.transcript import Request, Status, details_of
from fakegateway.core.waits import Delay, Latch, Wait
from fakegateway.core.world import World
from fakegateway.model.events import (
    Ending,
    Event,
    OtherChoice,
    Reasoning,
    Text,
)
from fakegateway.model.playback import Playback
from fakegateway.model.refusals import DisconnectedError
from fakegateway.model.reply import Reply, joined


class Exchange:
    """Use it in a `with` block: leaving before the end is an abort."""

    def __init__(self, world: World, record: Request, playback: Playback, reply_id: str) -> None:
        self.record = record
        self.playback = playback
        self.prompt = playback.prompt
        #: Unique to this reply. Each format puts its own prefix in front.
        self.id = reply_id
        #: Called once, however the exchange ends.
        self.on_close: list[Callable[[], None]] = []
        #: As much of the first choice as arrived. Complete once the exchange has closed.
        self.received = Reply()
        self._world = world
        self._opened = world.timeline.now()
        #: The events sent so far. Plain text is in the record alone.
        self._sent: list[Event] = []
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
        """When the request came, in seconds since 1970."""
        return self._opened // SECOND

    def whole(self) -> Iterator[Wait]:
        """Wait out a reply that is not streamed. Raises if it breaks."""
        playback = self.playback
        if playback.delay or playback.breaks or self._hold:
            yield from self.start()
            yield from self._pause()
            self._break()
        self.received = playback.reply
        if self.received.content:
            self.record.chunks.append(self.received.content)
        self._close("done")

    def start(self) -> Iterator[Wait]:
        """Everything up to the response's status line. Raises if that is an error."""
        if delay := self.playback.delay:
            yield Delay(self._opened + round(delay * SECOND), delay)
        breaks = self.playback.breaks
        if breaks and breaks.after is None:
            yield from self._pause()
            self._break()

    def stream(self) -> Generator[Event | Wait, None, None]:
        """After `start`, the reply's events, each recorded as it goes. Raises if it breaks."""
        playback, chunks = self.playback, self.record.chunks
        hold_at = (
            -1 if playback.hold_after is None else playback.position_after(playback.hold_after)
        )
        break_at = playback.position_after(playback.breaks.after or 0) if playback.breaks else -1
        for position, event in enumerate([*playback.events, None]):
            if position == hold_at:
                yield from self._pause()
            if position == break_at:
                self._break()
            if isinstance(event, Text):
                chunks.append(event.text)  # As `_note_sent` would, but this is most of the work.
                yield event
            elif event is not None:
                self._note_sent(event)
                yield event
        yield from self._finish_stream()

    def stream_at_once(self) -> list[Event]:
        """All that `stream` would give, for a reply that has arrived and has no hold or break."""
        events, chunks = self.playback.events, self.record.chunks
        for event in events:
            if isinstance(event, Text):
                chunks.append(event.text)
            else:
                self._note_sent(event)
        return [*events, *self._finish_stream()]

    def record_image(self, url: str) -> None:
        details_of(self.record).images += (url,)
        self._world.log.count(len(url))

    def _note_sent(self, event: Event) -> None:
        if isinstance(event, Text):
            self.record.chunks.append(event.text)
            return
        self._sent.append(event)
        if isinstance(event, Reasoning):
            details_of(self.record).reasoning_so_far.append(event.text)

    def _finish_stream(self) -> Iterator[Event]:
        playback = self.playback
        for index, reply in enumerate(playback.replies[1:], 1):
            for event in [*reply.events(playback.chunk_size), Ending(reply.finish_reason)]:
                yield OtherChoice(index, event)
        self._close("done")
        yield Ending(playback.reply.finish_reason)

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
            self.received = joined(self._sent)
            self.received.content = record.content
            details_of(record).reasoning_so_far.clear()
        received = self.received
        record.reasoning, record.refusal = received.reasoning, received.refusal
        if received.calls:
            record.tool_calls = [call.as_json() for call in received.calls]
        if status == "done":
            record.finish_reason = self.playback.reply.finish_reason
        self._world.log.count(len(received.reasoning) + len(received.content or ""))
        if self._hold:
            self._world.release(record)
        for listener in self.on_close:
            listener()
        self.on_close.clear()
