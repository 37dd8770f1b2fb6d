"""What OpenAI demands of tools and structured output, in both of its formats."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from fakegateway.core.errors import excerpt
from fakegateway.core.jsjson import Json, compact
from fakegateway.model.refusals import invalid
from fakegateway.model.validation import TOOL_NAME, require
from fakegateway.wire.options import BOOLEAN, STRING, Rule, check_options, one_of, require_field

NAME = Rule(
    "1 to 64 letters, digits, _ or -",
    lambda name: isinstance(name, str) and TOOL_NAME.fullmatch(name) is not None,
)
SCHEMA = Rule("a JSON Schema object", lambda schema: isinstance(schema, dict))
#: Without the word, a real model in JSON mode may write white space until its limit.
NEEDS_WORD_JSON = "is json_object, so a message must contain the word 'json'."
_IMAGE_ADDRESS = re.compile(r"https?://.|data:image/[^,]+;base64,.", re.IGNORECASE)
IMAGE_URL = Rule(
    "an http or https URL, or a data URL such as data:image/png;base64,...",
    lambda url: isinstance(url, str) and _IMAGE_ADDRESS.match(url) is not None,
)
IMAGE_OPTIONS = {"detail": one_of("auto", "low", "high", "original")}

_TYPE = one_of("string", "number", "integer", "boolean", "object", "array", "null")
_NEVER_STRICT = ("allOf", "not", "if", "then", "else", "dependentRequired", "dependentSchemas")
_GIVING_A_TYPE = ("type", "$ref", "anyOf", "enum", "const", "properties")


def check_named_schema(given: Json, schema_key: str, at: str) -> None:
    """A function, or the format of a reply: a name, and perhaps a schema under `schema_key`."""
    require_field(given, "name", NAME, at)
    check_options(given, {"description": STRING, "strict": BOOLEAN, schema_key: SCHEMA}, f"{at}.")
    if given.get("strict") and given.get(schema_key):
        _check_strict(given[schema_key], f"{at}.{schema_key}")


def check_parameters(function: Json, at: str) -> None:
    """What OpenAI demands of a checked function's schema, strict or not."""
    root, at = function.get("parameters") or {}, f"{at}.parameters"
    check_options(root, {"type": one_of("object")}, f"{at}.")
    for path, schema in _subschemas(root, "#"):
        if problem := _why_not_typed(schema):
            raise invalid(at, f"is refused, since the schema at {excerpt(path)} {problem}.")


def mentions_json(texts: Iterable[str]) -> bool:
    return any("json" in text.lower() for text in texts)


def _check_strict(root: Json, at: str) -> None:
    is_object = root.get("type") == "object" or "$ref" in root
    require(is_object, f"{at}.type", '"object" when strict is true', root.get("type"))
    for path, schema in _subschemas(root, "#"):
        if problem := _why_not_strict(schema):
            raise invalid(at, f"is strict, so the schema at {excerpt(path)} {problem}.")


def _why_not_strict(schema: Json) -> str | None:
    if "oneOf" in schema:
        return "must use anyOf in place of oneOf"
    for keyword in _NEVER_STRICT:
        if keyword in schema:
            return f"may not use {keyword}"
    if not any(keyword in schema for keyword in _GIVING_A_TYPE):
        return "needs a type"
    if problem := _why_not_typed(schema):
        return problem
    is_object = "object" in _types_of(schema) or "properties" in schema
    return _why_not_closed(schema) if is_object else None


def _why_not_typed(schema: Json) -> str | None:
    kinds = _types_of(schema)
    for kind in kinds:
        if not _TYPE.fits(kind):
            return f"must have the type {_TYPE.wanted}, not {excerpt(compact(kind), 60)}"
    if "array" in kinds and "items" not in schema and "prefixItems" not in schema:
        return "needs items"
    return None


def _types_of(schema: Json) -> list[Any]:
    kinds = schema.get("type", [])
    return kinds if isinstance(kinds, list) else [kinds]


def _why_not_closed(schema: Json) -> str | None:
    if schema.get("additionalProperties") is not False:
        return "needs additionalProperties: false"
    properties, required = schema.get("properties"), schema.get("required")
    named = set(map(str, required)) if isinstance(required, list) else set()
    for key in properties if isinstance(properties, dict) else ():
        if key not in named:
            return f"must list {excerpt(key)!r} in required. Let it be null to make it optional"
    return None


def _subschemas(schema: Any, path: str) -> Iterator[tuple[str, Json]]:
    if not isinstance(schema, dict):
        return
    yield path, schema
    yield from _subschemas(schema.get("items"), f"{path}/items")
    for keyword in ("properties", "$defs", "definitions"):
        if isinstance(schema.get(keyword), dict):
            for key, child in schema[keyword].items():
                yield from _subschemas(child, f"{path}/{keyword}/{key}")
    for keyword in ("anyOf", "prefixItems"):
        if isinstance(schema.get(keyword), list):
            for index, child in enumerate(schema[keyword]):
                yield from _subschemas(child, f"{path}/{keyword}/{index}")
