"""The record of everything that happened. Assertions, reports and the dev page all read it."""

import json
import marshal
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Literal
from weakref import WeakMethod

from fakegateway.core.clock import to_datetime
from fakegateway.core.errors import suggest
from fakegateway.core.jsjson import Json, escape_surrogates

Status = Literal["open", "held", "done", "aborted", "failed", "dropped"]

#: The most that a long-running server's transcript holds, counted in the bytes of its text.
MAX_BYTES = 32 * 2**20
#: What `Transcript.notes` knows before any has been recorded. Add a new kind here.
NOTE_KINDS = (
    *("warning", "mistake", "rejected", "abort", "query", "resent", "embedding"),
    *("fetch", "toast", "console", "open", "notification", "clipboard", "subtitle"),
    *("dialog", "file", "shell", "window", "shortcut", "schedule", "feature", "lan"),
    *("screen", "print"),
)


@dataclass(slots=True)
class Details:
    """What the package keeps about a request, beyond what users are promised."""

    #: The history, if `upstream` does not hold it in the shape of Chat Completions.
    messages: list[Json] | None = None
    #: The pieces of reasoning, while the reply streams. `reasoning` is set once it has ended.
    reasoning_so_far: list[str] = field(default_factory=list)
    #: The pictures that an image model gave, as data URLs.
    images: tuple[str, ...] = ()
    #: Its `model.answer.Answer`, from which a recording writes its turn.
    answer: Any = None
    #: Its reply's id, if a later request may go on from it.
    stored_as: str | None = None


@dataclass(slots=True, eq=False, weakref_slot=True)
class Request:
    """One request that reached the model, and as much of the reply as was delivered.

    `number` counts from 1, and `upstream` is the body as the model got it. `status` is "open",
    "held", "done", "aborted", "failed" or "dropped". `fault` names the fault that hit the reply.
    """

    number: int
    caller: str
    upstream: Json
    status: Status = "open"
    chunks: list[str] = field(default_factory=list)
    reasoning: str = ""
    tool_calls: list[Json] = field(default_factory=list)
    finish_reason: str | None = None
    error: str | None = None
    fault: str | None = None
    cost_points: int | float | None = None
    #: The words with which the model declined, if it did.
    refusal: str | None = None
    _details: Details = field(default_factory=Details, repr=False)

    @property
    def messages(self) -> list[Json]:
        """The history in the shape of Chat Completions, whichever format carried it."""
        return self._details.messages or self.upstream.get("messages", [])

    @property
    def content(self) -> str:
        """The reply's text, as far as it was delivered."""
        return "".join(self.chunks)

    @property
    def aborted(self) -> bool:
        """Whether the caller gave up before the reply had ended."""
        return self.status == "aborted"


@dataclass(slots=True, eq=False, weakref_slot=True)
class ToolCall:
    """One call that the model asked for. `result` is None until the model is told something."""

    caller: str
    id: str
    name: str
    raw_arguments: str
    result: str | None = None
    #: Why the host refused the call, or what the handler threw.
    error: str | None = None
    refused: bool = False
    _request_number: int | None = field(default=None, repr=False)


@dataclass(slots=True, eq=False)
class Note:
    """Anything else: a warning, refusal, abort, query, fetch, toast, console line or mistake."""

    kind: str
    caller: str
    text: str
    #: Of a console line, such as "warn".
    level: str = ""


Entry = Request | ToolCall | Note
_KINDS = {Request: "request", ToolCall: "tool_call"}
#: Fields that are no part of the transcript's JSON, or only when they have a value.
_UNPUBLISHED = ("__weakref__", "_details", "_request_number", "level", "refusal")


def details_of(request: Request) -> Details:
    """For the package's own modules, and no part of its promise."""
    return request._details


def call_asked_in(request: Request, call_id: str, name: str, raw_arguments: str) -> ToolCall:
    """The entry for a call that the reply to `request` asked for."""
    return ToolCall(request.caller, call_id, name, raw_arguments, _request_number=request.number)


def request_number_of(call: ToolCall) -> int | None:
    """The number of the request whose reply asked for it. None for a call that a test made."""
    return call._request_number


class Log:
    """The entries with their times. The gateway writes here, and users read a `Transcript`."""

    def __init__(self, now: Callable[[], int], limit: int | None = None) -> None:
        """With a `limit`, the oldest entries go once there are more, or more than `MAX_BYTES`."""
        self._now = now
        self._limit = limit
        self._timed: deque[tuple[int, Entry]] = deque()
        #: Each entry's size, and their sum. Measured only under a limit.
        self._sizes: deque[int] = deque()
        self._bytes = 0
        #: How many entries there have ever been, dropped ones included.
        self.added = 0
        #: How many have been dropped, which is also the position of the oldest that is left.
        self.dropped = 0
        #: The position just after the latest note.
        self.notes_end = 0
        #: The first position that a reader has not read, and how to make it read on.
        self._unread_from = -1
        self._read_on: WeakMethod[Callable[[], None]] | None = None
        #: The requests here that have a `stored_as`, by that.
        self.stored: dict[str, Request] = {}

    def add(self, entry: Entry) -> None:
        self._timed.append((self._now(), entry))
        self.added += 1
        if isinstance(entry, Request) and entry._details.stored_as:
            self.stored[entry._details.stored_as] = entry
        elif isinstance(entry, Note):
            self.notes_end = self.added
        if self._limit is not None:
            self._sizes.append(0)
            self.count(_size_of(entry))

    def count(self, size: int) -> None:
        """Add to the size of the newest entry, which stays however large it is.

        A reply comes after its own entry was added, and so is counted here.
        """
        sizes, limit = self._sizes, self._limit
        if limit is None:
            return
        sizes[-1] += size
        self._bytes += size
        while len(sizes) > limit or (self._bytes > MAX_BYTES and len(sizes) > 1):
            if self.dropped == self._unread_from and self._read_on and (read := self._read_on()):
                read()
            self.dropped += 1
            self._bytes -= sizes.popleft()
            _, entry = self._timed.popleft()
            if isinstance(entry, Request) and entry._details.stored_as:
                del self.stored[entry._details.stored_as]

    def before_dropping(self, position: int, read_on: Callable[[], None]) -> None:
        """Have a method called before the entry at `position` goes, in place of any earlier one.

        It is held weakly, or the reader and its world would keep each other alive.
        """
        self._unread_from, self._read_on = position, WeakMethod(read_on)

    def entries(self) -> list[Entry]:
        return [entry for _, entry in self._timed.copy()]

    def newest(self, count: int) -> Iterator[tuple[Entry, int]]:
        """The last `count` entries, oldest first, with their sizes. Use under the world's lock."""
        entries = [entry for _, entry in islice(reversed(self._timed), count)]
        sizes = list(islice(reversed(self._sizes), count)) or [0] * len(entries)
        return zip(reversed(entries), reversed(sizes), strict=True)

    def to_data(self) -> Json:
        entries = [_entry_data(at, entry) for at, entry in self._timed.copy()]
        return {"dropped": self.dropped, "entries": entries}


class Transcript:
    """What has happened on a gateway, oldest first. Printing it gives the whole story.

    assert gateway.transcript.requests[0].messages[-1]["content"] == "Weather in Oslo?"
    assert gateway.transcript.tool_calls[0].name == "get_weather"
    """

    def __init__(self, log: Log) -> None:
        self._log = log

    @property
    def requests(self) -> list[Request]:
        """Each request that reached the model. A refused one is in `notes("rejected")`."""
        return [entry for entry in self._log.entries() if isinstance(entry, Request)]

    @property
    def tool_calls(self) -> list[ToolCall]:
        """Each call that the model asked for, with the result that it was told."""
        return [entry for entry in self._log.entries() if isinstance(entry, ToolCall)]

    @property
    def warnings(self) -> list[str]:
        """What looked wrong but does not fail a test, such as a tool that was not registered."""
        return self.notes("warning")

    @property
    def dropped(self) -> int:
        """How many of the oldest entries a long-running server has let go."""
        return self._log.dropped

    def notes(self, kind: str) -> list[str]:
        """The text of every note of one `kind`, in order, as in `transcript.notes("toast")`.

        Raises `ValueError` for a kind that does not exist, so that a typo cannot pass a test.
        """
        __tracebackhide__ = True
        notes = [entry for entry in self._log.entries() if isinstance(entry, Note)]
        kinds = [*NOTE_KINDS, *(note.kind for note in notes)]
        if kind not in kinds:
            raise ValueError(f"There is no kind of note called {kind!r}. {suggest(kind, kinds)}")
        return [note.text for note in notes if note.kind == kind]

    def to_json(self) -> str:
        """Every entry as JSON: the same bytes for the same scenario and requests, on any machine.

        For example, `assert gateway.transcript.to_json() == Path("expected.json").read_text()`.
        """
        return escape_surrogates(json.dumps(self._log.to_data(), ensure_ascii=False, indent=2))

    def __str__(self) -> str:
        from fakegateway.core.report import render

        return render(self._log.to_data())


def _size_of(entry: Entry) -> int:
    if isinstance(entry, Request):
        # The quickest way to measure nested data. A string that both share counts once.
        return len(marshal.dumps((entry.upstream, entry._details.messages)))
    return len(entry.text if isinstance(entry, Note) else entry.raw_arguments)


def _entry_data(at: int, entry: Entry) -> Json:
    data: dict[str, Any] = {"kind": _KINDS.get(type(entry)), "at": to_datetime(at).isoformat()}
    published = (name for name in entry.__slots__ if name not in _UNPUBLISHED)
    data |= {name: getattr(entry, name) for name in published}
    if isinstance(entry, Request):
        optional = {"refusal": entry.refusal, "messages": entry._details.messages}
        data |= {name: value for name, value in optional.items() if value is not None}
    return data
