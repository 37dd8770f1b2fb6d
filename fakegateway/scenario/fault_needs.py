"""Every fault's name, and what a turn must hold for the fault to apply to it."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from fakegateway.core import jsjson


class Material(NamedTuple):
    """What a fault has to work with: a turn's words, and each call's argument text."""

    text: str
    reasoning: str
    arguments: list[str]


class Need(NamedTuple):
    description: str
    is_met: Callable[[Material], bool]


def parsed_object(text: str) -> jsjson.Json | None:
    """The arguments that faults can take apart: a JSON object of ordinary depth and range."""
    try:
        value = jsjson.parse(text)
        jsjson.compact(value)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) and not jsjson.is_too_deep(value) else None


def holds(value: Any, kinds: tuple[type, ...]) -> bool:
    """Whether anything inside `value`, at any depth, is of one of these types."""
    children = value.values() if isinstance(value, dict) else value if type(value) is list else ()
    return any(isinstance(child, kinds) or holds(child, kinds) for child in children)


def _argument(description: str, *kinds: type) -> Need:
    return Need(
        f"a tool call with {description}",
        lambda turn: any(holds(parsed_object(text), kinds) for text in turn.arguments),
    )


# Lone surrogates and Unicode's line breaks are always sent as ASCII escapes.
_SENT_AS_UTF8 = re.compile("[^\x00-\x7f\x85\u2028\u2029\ud800-\udfff]")

_NOTHING = Need("any turn", lambda turn: True)
_CALL = Need("a tool call", lambda turn: bool(turn.arguments))
_TWO_CALLS = Need("two tool calls", lambda turn: len(turn.arguments) > 1)
_OBJECT = Need(
    "a tool call whose arguments are an object",
    lambda turn: any(parsed_object(text) is not None for text in turn.arguments),
)
_KEY = _argument("at least one argument", object)
_STRING = _argument("a string argument", str)
_NON_ASCII = Need(
    "a character outside ASCII",
    lambda turn: any(map(_SENT_AS_UTF8.search, [turn.text, turn.reasoning, *turn.arguments])),
)

NEEDS: dict[str, Need] = {
    "truncated": _CALL,
    "fenced": _CALL,
    "trailing-token": _CALL,
    "double-encoded": _CALL,
    "concatenated": _CALL,
    "python-literal": _KEY,
    "trailing-comma": _OBJECT,
    "unquoted-keys": _KEY,
    "bad-escaping": _OBJECT,
    "empty-string": _CALL,
    "non-object": _OBJECT,
    "field-null-or-absent": _CALL,
    "object-not-string": _OBJECT,
    "stringified-scalar": _argument("a number or boolean argument", int, float),
    "stringified-container": _argument("a list or object argument", list, dict),
    "bare-list": _argument("a list argument", list),
    "container-for-string": _STRING,
    "null-optional": _OBJECT,
    "renamed-key": _KEY,
    "extra-key": _OBJECT,
    "wrapped": _OBJECT,
    "enum-miss": _STRING,
    "invented-name": _CALL,
    "prefix-added-or-lost": _CALL,
    "parallel-wrapper": _CALL,
    "name-case": _CALL,
    "name-special-token": _CALL,
    "missing-index": _CALL,
    "reused-index": _TWO_CALLS,
    "bad-ids": _CALL,
    "name-repeated": _CALL,
    "name-split": _CALL,
    "blank-continuation": _CALL,
    "cumulative-arguments": _CALL,
    "empty-choices": _NOTHING,
    "keepalive": _NOTHING,
    "error-mid-stream": _NOTHING,
    "silent-eof": _NOTHING,
    "utf8-split": _NON_ASCII,
    "stop-with-calls": _CALL,
    "calls-promised-none-sent": _NOTHING,
    "call-in-content": _CALL,
    "think-tags": Need("content or reasoning", lambda turn: bool(turn.text or turn.reasoning)),
    "reasoning-ate-budget": _NOTHING,
    "error-in-200": _NOTHING,
}
