"""One thing that happened, with what the panel knows of it beyond the transcript."""

import json
import re
from dataclasses import dataclass
from typing import NamedTuple

from fakegateway.core.jsjson import Json
from fakegateway.core.transcript import Entry, Note, Request, ToolCall
from fakegateway.dev.assets import PREFIX
from fakegateway.http.messages import HttpRequest, read_json
from fakegateway.model.refusals import RefusalError

_ABOUT_THE_MODEL = {
    *("rejected", "mistake", "warning", "abort", "control"),
    *("query", "resent", "embedding"),
}
_UNROUTED = re.compile(r"The plugin fetched (\w+) ([^\s?#]+)\S*, which no route answers")


@dataclass(eq=False, slots=True)
class Item:
    #: Its place in the order of arrival.
    number: int
    entry: Entry
    #: For a refusal, the HTTP request that it answered.
    cause: HttpRequest | None = None
    #: About how many bytes it holds on to.
    weight: int = 0
    #: What it is drawn under: a tool call's request, or the failure that an error repeats.
    parent: "Item | None" = None
    #: The kinds of the later notes that have told of this same failure.
    told_by: frozenset[str] = frozenset()
    #: A failed request's error in the fuller words of such a note.
    explanation: str = ""
    #: As it was last drawn, and the revision of the history at which that changed.
    row: Json | None = None
    revision: int = 0
    #: Whether it could still change when it was last drawn.
    is_stale: bool = True

    @property
    def place(self) -> tuple[int, ...]:
        """Sorts each item straight after its parent and its elder siblings."""
        return (*self.parent.place, self.number) if self.parent else (self.number,)

    @property
    def group(self) -> str:
        is_pages = isinstance(self.entry, Note) and self.entry.kind not in _ABOUT_THE_MODEL
        return "page" if is_pages else "model"

    @property
    def is_running(self) -> bool:
        if isinstance(self.entry, Request):
            return self.entry.status in ("open", "held")
        return isinstance(self.entry, ToolCall) and self.entry.result is None

    @property
    def is_bad(self) -> bool:
        return _is_bad(self.entry)

    @property
    def is_problem(self) -> bool:
        """Whether it counts. An error that only repeats a failure does not."""
        return self.is_bad and not (self.parent and isinstance(self.entry, Note))

    @property
    def unrouted(self) -> Json | None:
        """The `method` and `url` of a fetch that no route answered."""
        if not isinstance(self.entry, Note) or self.entry.kind != "mistake":
            return None
        found = _UNROUTED.match(self.entry.text)
        return {"method": found[1], "url": found[2]} if found else None


def outlives_its_group(entry: Entry) -> bool:
    """Whether its row stays when newer ones fill its group: a failure, or a running request."""
    if isinstance(entry, Request):
        return entry.status not in ("done", "aborted")
    return _is_bad(entry)


def _is_bad(entry: Entry) -> bool:
    if isinstance(entry, Request):
        return entry.status in ("failed", "dropped")
    if isinstance(entry, ToolCall):
        return entry.error is not None
    return entry.kind in ("mistake", "rejected") or entry.level == "error"


class Submission(NamedTuple):
    """What a caller sent, which the transcript does not keep for a request that was refused."""

    route: str
    body: str


def sent_in(request: HttpRequest) -> Submission:
    """A page's call is named as the plugin wrote it."""
    route = f"{request.method} {request.path}"
    try:
        body = read_json(request)
    except RefusalError:
        return Submission(route, request.body.decode(errors="replace"))
    if not request.path.startswith(PREFIX):
        return Submission(route, as_text(body))
    match body:
        case ["ai", options, *_]:
            return Submission("api.ai()", as_text(options))
        case ["lfmodel", method, argument]:
            return Submission(f"LFModel.{method}()", as_text(argument))
    return Submission("a later round", "")


def as_text(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False)
