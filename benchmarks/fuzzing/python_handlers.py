"""Python handlers, each with one planted bug. With `fixed` true, each is its own corrected twin."""

import asyncio
import json
import re
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from typing import Any, NamedTuple

Arguments = dict[str, Any]
TEXT, NUMBER, INTEGER = ({"type": each} for each in ("string", "number", "integer"))
RATES = {"USD": 1.0, "EUR": 0.9, "CNY": 7.2}


class Planted(NamedTuple):
    definition: Arguments
    #: The kind of finding that the bug should give.
    kind: str
    make: Callable[[bool], Callable[[Any], object]]
    invariant: Callable[[Arguments, Any], object] | None


PLANTED: dict[str, Planted] = {}


def planted(
    kind: str, required: Arguments, optional: Arguments | None = None, invariant: Any = None
) -> Callable[[Any], None]:
    def register(function: Any) -> None:
        properties = required | (optional or {})
        schema = {"type": "object", "properties": properties, "required": list(required)}
        name = function.__name__
        definition = {"name": name, "description": function.__doc__, "parameters": schema}
        PLANTED[name] = Planted(definition, kind, lambda fixed: partial(function, fixed), invariant)

    return register


def listing(items: Arguments) -> Arguments:
    return {"type": "array", "items": items}


def field(holder: Any, name: str, *kinds: type, default: Any = None) -> Any:
    value = holder.get(name, default) if isinstance(holder, dict) else None
    if type(value) not in kinds:
        raise TypeError(f"{name} must be of type {kinds[0].__name__}")
    return value


@planted("crash", {"city": TEXT})
def missing_key(fixed: bool, context: Any) -> object:
    """Reads a required key that a model may leave out."""
    city = field(context.arguments, "city", str) if fixed else context.arguments["city"]
    return {"city": city, "celsius": 4}


@planted("crash", {"query": TEXT}, {"limit": INTEGER})
def null_beats_default(fixed: bool, context: Any) -> object:
    """Trusts get() to give its default for a null."""
    field(context.arguments, "query", str)
    limit = context.arguments.get("limit", 5)
    if type(limit) is not int and (fixed or limit is not None):
        raise ValueError("limit must be an integer")
    return ["hit"] * min(limit, 20)


@planted("crash", {"scores": listing(NUMBER)})
def empty_list(fixed: bool, context: Any) -> object:
    """Averages no scores."""
    scores = field(context.arguments, "scores", list)
    if any(type(each) not in (int, float) for each in scores) or (fixed and not scores):
        return {"error": "scores must be a list of numbers"}
    return sum(scores) / len(scores)


@planted("crash", {"op": {"enum": ["add", "multiply", "divide"]}, "a": NUMBER, "b": NUMBER})
def two_conditions(fixed: bool, context: Any) -> object:
    """Divides by zero, which takes one operation and one operand."""
    a, b = (field(context.arguments, name, float, int) for name in "ab")
    match context.arguments.get("op"):
        case "add":
            return a + b
        case "multiply":
            return a * b
        case "divide" if b or not fixed:
            return a / b
    raise ValueError("op must be add, multiply, or divide by other than 0")


@planted("crash", {"amount": NUMBER, "currency": {"type": "string", "enum": list(RATES)}})
def enum_case(fixed: bool, context: Any) -> object:
    """Checks the currency in upper case, and looks it up as it was given."""
    amount = field(context.arguments, "amount", float, int)
    currency = field(context.arguments, "currency", str)
    if currency.upper() not in RATES:
        raise ValueError(f"unknown currency {currency}")
    return amount * RATES[currency.upper() if fixed else currency]


@planted("crash", {"date": {"type": "string", "format": "date"}})
def leap_day(fixed: bool, context: Any) -> object:
    """Finds the same day of next year."""
    try:
        day = date.fromisoformat(field(context.arguments, "date", str))
    except ValueError as error:
        raise ValueError("date must be YYYY-MM-DD") from error
    return str(day + timedelta(days=365) if fixed else day.replace(year=day.year + 1))


@planted("crash", {"term": TEXT})
def unescaped_pattern(fixed: bool, context: Any) -> object:
    """Uses a search term as a regular expression."""
    term = field(context.arguments, "term", str)
    return len(re.findall(re.escape(term) if fixed else term, "buy milk, call home"))


@planted("crash", {"items": listing({"type": "object", "properties": {"qty": INTEGER}})})
def nested_optional(fixed: bool, context: Any) -> object:
    """Takes an optional field of each item for granted."""
    items = field(context.arguments, "items", list)
    for item in items:
        field(item, "qty", int, default=1)
    return sum(item.get("qty", 1) if fixed else item["qty"] for item in items)


@planted("crash", {"text": TEXT})
async def ascii_only(fixed: bool, context: Any) -> object:
    """Counts bytes in an encoding that has no Chinese."""
    await asyncio.sleep(0)
    return len(field(context.arguments, "text", str).encode("utf-8" if fixed else "latin-1"))


@planted("leak", {"name": TEXT}, {"title": TEXT})
def none_in_text(fixed: bool, context: Any) -> object:
    """Formats an optional field that is absent."""
    name, title = field(context.arguments, "name", str), context.arguments.get("title")
    if fixed:
        title = field(context.arguments, "title", str, default="")
    return f"Dear {title} {name}"


@planted("unserialisable", {"tags": listing(TEXT)}, {"unique": {"type": "boolean"}})
def returns_a_set(fixed: bool, context: Any) -> object:
    """Returns a set on one branch."""
    tags = [tag for tag in field(context.arguments, "tags", list) if isinstance(tag, str)]
    if context.arguments.get("unique"):
        return sorted(set(tags)) if fixed else set(tags)
    return tags


@planted("oversize", {"count": INTEGER})
def no_limit(fixed: bool, context: Any) -> object:
    """Returns as many rows as it is asked for."""
    count = min(field(context.arguments, "count", int), 100 if fixed else 5000)
    return json.dumps([{"id": row, "done": False} for row in range(count)])


@planted("hang", {"start": INTEGER, "step": INTEGER})
def zero_step(fixed: bool, context: Any) -> object:
    """Counts to 100 by a step that may be 0."""
    at, step = (field(context.arguments, name, int) for name in ("start", "step"))
    if at < 0 or step < (1 if fixed else 0):
        raise ValueError("start and step must be positive")
    while at < 100:
        at += step
    return at


def shares_add_up(arguments: Arguments, shares: list[int]) -> None:
    assert sum(shares) == arguments["cents"]


@planted("invariant", {"cents": INTEGER, "people": INTEGER}, invariant=shares_add_up)
def lost_remainder(fixed: bool, context: Any) -> object:
    """Splits a bill, and loses the cents that do not divide."""
    cents, people = (field(context.arguments, name, int) for name in ("cents", "people"))
    if not 1 <= people <= 50:
        raise ValueError("people must be from 1 to 50")
    share, left = divmod(cents, people)
    return [share + (fixed and each < left) for each in range(people)]
