"""JSON and strings as JavaScript has them, where Python's differ."""

import json
import math
import re
from decimal import Decimal
from json.encoder import encode_basestring
from typing import Any, NoReturn

Json = dict[str, Any]

MAX_DEPTH = 100
TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[^\s"\[\]{},:]+|[^ \t\n\r]', re.DOTALL)

_WHITESPACE = (
    "\t\n\v\f\r \xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000\ufeff"
)
_SURROGATE = re.compile("[\ud800-\udfff]")
_ARRAY_INDEX = re.compile(r"0|[1-9][0-9]{0,9}")
_MAX_SAFE_INTEGER = 2**53


def is_blank(text: str) -> bool:
    """Whether `text.trim()` would be empty."""
    return not text.strip(_WHITESPACE)


def slice_utf16(text: str, units: int) -> str:
    """`text.slice(0, units)`, which may end in half of a surrogate pair."""
    if len(text) * 2 <= units:
        return text
    encoded = text[:units].encode("utf-16-le", "surrogatepass")
    return encoded[: units * 2].decode("utf-16-le", "surrogatepass")


def escape_surrogates(text: str) -> str:
    """Write lone surrogates as `\\udXXX`, so that the text can be encoded."""
    if text.isascii() or not _SURROGATE.search(text):
        return text
    paired = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")
    return paired.encode("utf-8", "backslashreplace").decode()


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not JSON")


def _integer(digits: str) -> int | float:
    return int(digits) if len(digits) < 300 else float(digits)


_decode = json.JSONDecoder(parse_constant=_refuse_constant, parse_int=_integer).decode
compact = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, allow_nan=False).encode


def parse(text: str) -> Any:
    """`JSON.parse`. Raises `ValueError`."""
    try:
        return _decode(text)
    except RecursionError:
        return _parse_deep(text)


def copy(value: Any) -> Any:
    """`value` written as JSON and read back. Raises `TypeError` or `ValueError`."""
    return parse(compact(value))


def _parse_deep(text: str) -> Any:
    """Parse one level at a time, as JavaScript has no depth limit."""
    if re.search(r"[^\S \t\n\r]", re.sub(r'"(?:[^"\\]|\\.)*+"', "", text)):
        raise ValueError("unexpected white space")
    # Each open level holds its own tokens, with a NaN standing in for each finished child.
    levels: list[tuple[list[str], list[Any]]] = [([], [])]
    for token in TOKEN.findall(text):
        if token.startswith(("NaN", "Infinity", "-Infinity")):
            _refuse_constant(token)
        if token in "[{":
            levels.append(([], []))
        levels[-1][0].append(token)
        if token in "]}" and len(levels) > 1:
            value = _parse_level(*levels.pop())
            levels[-1][0].append("NaN")
            levels[-1][1].append(value)
    if len(levels) > 1:
        raise ValueError("unclosed bracket")
    return _parse_level(*levels[0])


def _parse_level(tokens: list[str], children: list[Any]) -> Any:
    remaining = iter(children)
    return json.loads(
        " ".join(tokens), parse_int=_integer, parse_constant=lambda _: next(remaining)
    )


def is_too_deep(value: Any) -> bool:
    """Whether containers nest more than `MAX_DEPTH` levels, as a cycle does."""
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        containers = {id(each): each for each in level if isinstance(each, dict | list | tuple)}
        if not containers:
            return False
        level = [
            child
            for each in containers.values()
            for child in (each.values() if isinstance(each, dict) else each)
        ]
    return True


def format_number(number: int | float) -> str:
    """`String(number)`."""
    if isinstance(number, int) and abs(number) <= _MAX_SAFE_INTEGER:
        return int.__repr__(number)
    double = float(Decimal(number))
    if not math.isfinite(double):
        return "NaN" if math.isnan(double) else "Infinity" if double > 0 else "-Infinity"
    if double == 0:
        return "0"
    shortest = Decimal(repr(double))
    if 1e-6 <= abs(double) < 1e21:
        return f"{shortest:f}".removesuffix(".0")
    return f"{shortest:e}"


def stringify(value: Any) -> str:
    """`JSON.stringify`. Raises `TypeError` for what has no JSON form."""
    try:
        return escape_surrogates(_stringify(value))
    except RecursionError:
        raise TypeError("Converting circular structure to JSON") from None


def _stringify(value: Any) -> str:
    if isinstance(value, str):
        return encode_basestring(value)
    if value is None:
        return "null"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int | float):
        text = format_number(value)
        return text if text[-1].isdigit() else "null"
    if isinstance(value, dict):
        members = [f"{encode_basestring(k)}:{_stringify(v)}" for k, v in _properties(value)]
        return "{" + ",".join(members) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join([_stringify(item) for item in value]) + "]"
    raise TypeError(f"A value of type {type(value).__name__} cannot be serialised as JSON")


def _properties(mapping: dict[Any, Any]) -> list[tuple[str, Any]]:
    """An object lists its array indices first, in rising order."""
    named = {key if isinstance(key, str) else _stringify(key): v for key, v in mapping.items()}
    indices = [k for k in named if k.isdigit() and _ARRAY_INDEX.fullmatch(k) and int(k) < 2**32 - 1]
    if indices:
        named = dict.fromkeys(sorted(indices, key=int)) | named
    return list(named.items())
