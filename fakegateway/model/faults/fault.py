"""What a fault is."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from fakegateway.model.playback import Playback

Reach = Literal["any", "stream", "plain", "http-stream"]


class Fault(NamedTuple):
    summary: str
    example: str
    damage: Callable[[Playback], None]
    #: The requests that can show it.
    reach: Reach = "any"
    #: A client that echoes the damaged reply sends a history that would otherwise be refused.
    garbles_history: bool = False
