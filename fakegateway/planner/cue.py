"""Which turn a request gets, and where in the scenario that turn stands."""

from dataclasses import dataclass

from fakegateway.scenario.turns import ScriptedError, Turn


@dataclass(slots=True)
class TurnPlace:
    """A point in the scenario. Both count from 0."""

    conversation: int
    #: Counted over the conversation's turns, so a turn that repeats covers several.
    round: int


@dataclass(slots=True)
class Cue:
    #: For a computed turn, the one that its function returned.
    turn: Turn
    #: How many replies came before, as a sweep's `round=` counts them.
    round: int
    #: None when there is no script.
    place: TurnPlace | None = None
    #: The turn's error, unless its `times` are used up.
    error: ScriptedError | None = None
    attempt: int = 1
    #: How many requests in a row have brought tool results without moving the script on.
    stalls: int = 0
    #: How many times a fault sweep has played a turn again, in the rounds up to this one.
    retries: int = 0
    warning: str | None = None
