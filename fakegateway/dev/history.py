"""What the timeline remembers of one run, however long it lasts.

The newest entries are kept in two groups, so that a chatty console leaves the model's rounds in
view. A failure, or a request that is still running, outlives its group in a second queue. Entries
are taken from the transcript only when the page asks, a request leaves a note, or the transcript
is about to drop them, so a busy server pays next to nothing for the panel.
"""

from collections import defaultdict, deque
from itertools import chain, count
from secrets import token_hex

from fakegateway.core.transcript import Entry, Note, Request, ToolCall, request_number_of
from fakegateway.core.world import World
from fakegateway.dev import echoes
from fakegateway.dev.items import Item, outlives_its_group
from fakegateway.http.messages import HttpRequest

#: In each group, and again among its failures.
MAX_ROWS = 200
_MAX_BYTES = 64 * 2**20


class _Queue(deque[Item]):
    """Bounded in length, and in the bytes that it holds on to."""

    weight = 0

    def push(self, item: Item) -> list[Item]:
        """Gives the oldest items, for which there is no more room."""
        self.append(item)
        self.weight += item.weight
        leaving = []
        while len(self) > MAX_ROWS or (self.weight > _MAX_BYTES and len(self) > 1):
            leaving.append(self.popleft())
            self.weight -= leaving[-1].weight
        return leaving


class History:
    def __init__(self, world: World) -> None:
        self.world = world
        #: Differs for each start of the gateway, in this process or another.
        self.run = token_hex(4)
        #: How many items have been let go, and how many of those were problems.
        self.forgotten = self.forgotten_problems = 0
        self._newest: dict[str, _Queue] = defaultdict(_Queue)
        self._older: dict[str, _Queue] = defaultdict(_Queue)
        self._requests: dict[int | None, Item] = {}
        self._numbers = count(1)
        #: How many of the transcript's entries have been read.
        self._read = 0
        #: The HTTP request that is being answered, and the position of the first entry it causes.
        self._cause: HttpRequest | None = None
        self._caused_from = 0
        world.log.before_dropping(world.log.dropped, self._catch_up)

    def before_answering(self, request: HttpRequest) -> None:
        self._cause, self._caused_from = request, self.world.log.added

    def after_answering(self) -> None:
        """A new note may be a refusal, whose row shows what was sent, so that is read now."""
        if self.world.log.notes_end > self._caused_from:
            self._catch_up()
        self._cause = None

    def mention(self, note: Note, cause: HttpRequest | None = None) -> None:
        """Show something that the transcript does not hold."""
        with self.world.lock:
            self._catch_up()
            weight = len(cause.body) if cause else 0
            self._keep(Item(next(self._numbers), note, cause, weight))

    def items(self) -> list[Item]:
        """In the order in which they are drawn."""
        with self.world.lock:
            self._catch_up()
            kept = chain(*self._older.values(), *self._newest.values())
            return sorted(kept, key=lambda item: item.place)

    def _catch_up(self) -> None:
        log = self.world.log
        with self.world.lock:
            first = max(self._read, log.dropped)
            self.forgotten += first - self._read
            # With no unread note, every entry is of one group, and only its last rows can show.
            in_view_from = first if log.notes_end > first else log.added - MAX_ROWS
            for position, (entry, size) in enumerate(log.newest(log.added - first), first):
                if position >= in_view_from or outlives_its_group(entry):
                    self._take(entry, size, self._cause if position >= self._caused_from else None)
                else:
                    self.forgotten += 1
            self._read = log.added
            log.before_dropping(self._read, self._catch_up)

    def _take(self, entry: Entry, size: int, cause: HttpRequest | None) -> None:
        item = Item(next(self._numbers), entry, None, size)
        if isinstance(entry, Request):
            self._requests[entry.number] = item
        elif isinstance(entry, ToolCall):
            item.parent = self._requests.get(request_number_of(entry))
        elif item.is_bad:
            if cause and entry.kind == "rejected":
                item.cause, item.weight = cause, size + len(cause.body)
            if self._is_absorbed(item, entry):
                return
        self._keep(item)

    def _is_absorbed(self, item: Item, note: Note) -> bool:
        """The gateway's second word on a request joins its row. A plugin's goes under it."""
        earlier = self._newest["model"]
        if earlier and echoes.explains(note, earlier[-1]):
            failure: Item | None = earlier[-1]
        elif failure := echoes.repeated_by(note, reversed(earlier)):
            failure.told_by |= {note.kind}
            if note.kind != "rejected":
                item.parent = failure
                return False
        if failure:
            failure.explanation, failure.is_stale = note.text, True
        return failure is not None

    def _keep(self, item: Item) -> None:
        for leaving in self._newest[item.group].push(item):
            is_kept = outlives_its_group(leaving.entry)
            for gone in self._older[item.group].push(leaving) if is_kept else [leaving]:
                self.forgotten += 1
                self.forgotten_problems += gone.is_problem
                if isinstance(gone.entry, Request):
                    del self._requests[gone.entry.number]
