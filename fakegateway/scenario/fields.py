"""The kinds of value that scenario keys hold."""

import re
from datetime import datetime
from decimal import Decimal
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo, available_timezones

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    WithJsonSchema,
)

from fakegateway.core.errors import suggest

MAX_REPEAT = 10_000


class Section(BaseModel):
    """A mapping in a scenario: immutable, and closed to unknown keys."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)


def _not_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("must be a number, not true or false.")
    return value


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    if value is None:
        raise ValueError("has no value. Give it one, or write '' for empty text.")
    raise ValueError("must be text. Put it in quotes.")


def _listed(value: object) -> object:
    return (value,) if isinstance(value, str) else value


def _regex(pattern: str) -> str:
    try:
        re.compile(pattern)
    except (re.error, RecursionError, OverflowError) as error:
        raise ValueError(f"is not a regular expression: {error}.") from None
    return pattern


def _time_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        hint = suggest(name, sorted(available_timezones()))
        if not hint.startswith("Did you mean"):
            hint = "Use a name such as Asia/Shanghai, Europe/Oslo or UTC."
        raise ValueError(f"{name!r} is not an IANA time zone. {hint}") from None
    return name


def _moment(value: object) -> datetime:
    example = "Write it like 2026-03-01T09:00:00+08:00."
    try:
        moment = value if isinstance(value, datetime) else datetime.fromisoformat(str(value))
    except ValueError:
        raise ValueError(f"is not a date and time. {example}") from None
    if moment.utcoffset() is None:
        raise ValueError(f"needs a time and its UTC offset. {example}")
    if not 1970 <= moment.year <= 9000:
        raise ValueError("must lie between the years 1970 and 9000.")
    return moment


def _repeat(value: object) -> int | str:
    if value == "forever":
        return "forever"
    if re.fullmatch(r"[0-9]{1,5}", str(value)) and 1 <= int(str(value)) <= MAX_REPEAT:
        return int(str(value))
    raise ValueError(f"must be a count from 1 to {MAX_REPEAT:,}, or forever.")


_Number = BeforeValidator(_not_boolean)
_TEXT_SCHEMA = {"type": ["string", "number", "boolean"]}

Count = Annotated[int, Field(ge=0, le=10**12), _Number]
Positive = Annotated[int, Field(ge=1, le=10**12), _Number]
Seed = Annotated[int, Field(ge=-(2**64), le=2**64), _Number]
HttpStatus = Annotated[int, Field(ge=0, le=599), _Number]
Seconds = Annotated[float, Field(ge=0, le=366 * 86_400), _Number]
Amount = Annotated[
    Decimal,
    Field(ge=0, le=10**9, decimal_places=6),
    WithJsonSchema({"type": "number", "minimum": 0}),
]
# A plain validator, because pydantic's own refuses the lone surrogates that models can send.
Text = Annotated[str, PlainValidator(_text), WithJsonSchema(_TEXT_SCHEMA)]
Texts = Annotated[
    tuple[Text, ...],
    BeforeValidator(_listed),
    WithJsonSchema({"anyOf": [_TEXT_SCHEMA, {"type": "array", "items": _TEXT_SCHEMA}]}),
]
Regex = Annotated[Text, AfterValidator(_regex)]
TimeZone = Annotated[Text, AfterValidator(_time_zone)]
# Typed Any, because pydantic cannot define a datetime field while freezegun is active.
Moment = Annotated[Any, PlainValidator(_moment), WithJsonSchema({"type": "string"})]
Repeat = Annotated[
    int | Literal["forever"],
    PlainValidator(_repeat),
    WithJsonSchema(
        {"anyOf": [{"type": "integer", "minimum": 1, "maximum": MAX_REPEAT}, {"const": "forever"}]}
    ),
]
