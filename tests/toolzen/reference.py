"""The rules written a second time, as plainly as possible. It imports nothing of fakegateway's."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from tests.toolzen.scripts import NOT_AN_OBJECT, NOT_JSON, UNKNOWN_TOOL

SUMMER_BEGINS = datetime(2026, 3, 8, 7, tzinfo=UTC)
SUMMER_ENDS = datetime(2026, 11, 1, 6, tzinfo=UTC)
#: Each argument text, with the object that a handler gets or the refusal that the model does.
ARGUMENTS = {
    '{"n": 1}': {"n": 1},
    " ": {},
    '{"n": ': NOT_JSON,
    "[1]": NOT_AN_OBJECT,
    "null": NOT_AN_OBJECT,
}


class Script(NamedTuple):
    #: Each round's calls, as names and argument texts. Every round also says its own number.
    rounds: list[list[tuple[str, str]]]
    held_round: int


@dataclass
class Plugin:
    code: str
    permissions: frozenset[str]
    #: The text that each tool's handler returns or throws.
    tools: dict[str, str] = field(default_factory=dict)
    seen: list[dict] = field(default_factory=list)


@dataclass
class Request:
    code: str
    offered: list[str]
    told: list[str]
    status: str = "held"


class Rules:
    def __init__(self, now, timezone, daily_limit, quota_unit):
        self.now, self.timezone = now, timezone
        self.daily_limit, self.quota_unit = daily_limit, quota_unit
        self.logged_in, self.unlimited = True, False
        self.plugin_spending, self.chat_spending = Counter(), Counter()
        self.requests = []

    def local_time(self):
        """By a table for 2026, so that zoneinfo is checked too."""
        new_york = -4 if SUMMER_BEGINS <= self.now < SUMMER_ENDS else -5
        return self.now + timedelta(hours=8 if self.timezone == "Asia/Shanghai" else new_york)

    def today(self):
        return self.local_time().date()

    def remaining(self):
        left = self.daily_limit - self.plugin_spending[self.today()]
        return 0 if self.unlimited or left < 0 else left

    def converse(self, plugin, script, names, chunks, abort_at_chunk):
        """Yields at the hold. Returns how the call ends."""
        if "ai:chat" not in plugin.permissions:
            return "forbidden"
        told = []
        for number, calls in enumerate([*script.rounds, []], 1):
            if refusal := self._charge(number):
                return refusal
            offered = [name for name in names if name in plugin.tools]
            self.requests.append(request := Request(plugin.code, offered, list(told)))
            if number == script.held_round:
                yield request
            chunks.append(str(number))
            request.status = "aborted" if number == abort_at_chunk else "done"
            if number == abort_at_chunk:
                return "aborted"
            if number == 8 or not calls:
                return "capped" if calls else "answered"
            told += [_run(plugin, offered, name, text) for name, text in calls]
        raise AssertionError("Every script ends with an answer.")

    def _charge(self, number):
        if not self.logged_in:
            return "logged out"
        if number == 1 or self.quota_unit == "round":
            if not self.unlimited and self.remaining() == 0:
                return "spent" if number == 1 else "ran dry"
            self.plugin_spending[self.today()] += 1
        return None


def _run(plugin, offered, name, text):
    if name not in offered:
        return UNKNOWN_TOOL
    if isinstance(ARGUMENTS[text], str):
        return ARGUMENTS[text]
    plugin.seen.append(ARGUMENTS[text])
    return plugin.tools[name][:32_000]
