"""One run of a swept test."""

from collections.abc import Callable
from typing import Protocol, Self

from fakegateway.engine import Engine


class Twist(Protocol):
    """What one sweep changes in one run."""

    @property
    def name(self) -> str: ...

    def arm(self, engine: Engine) -> Callable[[], bool]:
        """Change a new gateway. Returns a way to ask whether the change ever took effect."""


class Case(str):
    """The case's name, as in the test's id. Each attribute is None unless its sweep is on."""

    fault: str | None = None
    account: str | None = None
    abort: str | None = None
    _twists: tuple[Twist, ...] = ()

    @classmethod
    def _of(cls, twists: dict[str, Twist]) -> Self:
        case = cls("+".join(twist.name for twist in twists.values()))
        vars(case).update({kind: twist.name for kind, twist in twists.items()})
        case._twists = tuple(twists.values())
        return case

    @property
    def name(self) -> str:
        return str.__str__(self)
