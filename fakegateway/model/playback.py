"""The plan for one reply: what is said, and where it pauses or breaks. Faults edit this."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from fakegateway.core.jsjson import Json
from fakegateway.model.prompt import Prompt
from fakegateway.model.reply import Reply, is_counted

#: Stands in a list of deltas for a chunk that has no choices.
NO_CHOICES: Json = {"choices": []}


class Break(NamedTuple):
    error: Exception
    #: Chunks delivered first. None fails the request before any stream starts.
    after: int | None


@dataclass(slots=True)
class Playback:
    prompt: Prompt
    #: One for each choice. Holds, breaks and faults fall on the first.
    replies: list[Reply]
    chunk_size: int
    hold_after: int | None = None
    breaks: Break | None = None
    #: Turns one chunk's JSON into the writes that carry it over HTTP.
    wire: Callable[[Json], list[bytes]] | None = None
    _deltas: list[Json] | None = None

    @property
    def reply(self) -> Reply:
        return self.replies[0]

    @property
    def deltas(self) -> list[Json]:
        """The first choice as a stream. Cut on first use, so edit the reply before that."""
        if self._deltas is None:
            self._deltas = self.reply.deltas(self.chunk_size)
        return self._deltas

    def position_after(self, chunks: int) -> int:
        """The index in `deltas` that follows so many counted chunks, or the end."""
        if chunks == 0:
            return 0
        ends = [index + 1 for index, delta in enumerate(self.deltas) if is_counted(delta)]
        return ends[chunks - 1] if chunks <= len(ends) else len(self.deltas)
