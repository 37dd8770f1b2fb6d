"""A tool's definition, what it is given, and what the model is told (T11 to T14)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from fakegateway.core import jsjson
from fakegateway.core.jsjson import Json
from fakegateway.core.transcript import ToolCall
from fakegateway.core.waits import Latch
from fakegateway.model.validation import TOOL_NAME

MAX_RESULT_UNITS = 32_000
SCHEMA_SUBSET = frozenset({"type", "description", "properties", "required", "items", "enum"})

UNKNOWN_TOOL = "工具不存在"
NOT_JSON = "参数不是合法的 JSON"
NOT_AN_OBJECT = "参数必须是 JSON 对象"


@dataclass(frozen=True, slots=True)
class Tool:
    definition: Json
    #: A Python callable, or the number by which a page knows its function.
    handler: Any

    @property
    def offer(self) -> Json:
        return {"type": "function", "function": self.definition}


class Job:
    """A handler to run. The driver runs it, then calls `succeed` or `fail`."""

    def __init__(self, tool: Tool, arguments: Json, record: ToolCall) -> None:
        self.tool = tool
        self.arguments = arguments
        self.record = record
        self.done = Latch()
        #: The result before it is cut, or the error's message.
        self.text = ""
        self.failed = False

    def succeed(self, text: str) -> None:
        self.text = text
        self.done.open()

    def fail(self, message: str) -> None:
        self.failed = True
        self.succeed(message)


def run_call(offered: Mapping[str, Tool], record: ToolCall) -> Iterator[Job | Latch]:
    """Fill in what the model is told. Closing this early drops the handler's result."""
    arguments = _arguments(record.raw_arguments) if record.name in offered else UNKNOWN_TOOL
    if isinstance(arguments, str):
        record.refused = True
        record.result = record.error = arguments
        return
    job = Job(offered[record.name], arguments, record)
    yield job
    while not job.done.is_open:
        yield job.done
    record.result = jsjson.slice_utf16(job.text, MAX_RESULT_UNITS)
    record.error = job.text if job.failed else None


def _arguments(text: str) -> Json | str:
    """The object for the handler, or the refusal for the model."""
    if jsjson.is_blank(text):
        return {}
    try:
        value = jsjson.parse(text)
    except ValueError:
        return NOT_JSON
    return value if isinstance(value, dict) else NOT_AN_OBJECT


def result_text(value: object) -> str:
    """A Python handler's value as JavaScript would write it. Raises `TypeError` if it cannot."""
    if value is None:
        return ""
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, int | float) and not isinstance(value, bool):
        return jsjson.format_number(value)
    return jsjson.stringify(value)


def keywords_outside_subset(schema: object) -> set[str]:
    if not isinstance(schema, dict):
        return set()
    properties = schema.get("properties")
    children = [schema.get("items"), *(properties.values() if isinstance(properties, dict) else ())]
    return (schema.keys() - SCHEMA_SUBSET).union(*map(keywords_outside_subset, children))


def warnings_about(definition: Json) -> Iterator[str]:
    name = definition["name"]
    if not TOOL_NAME.fullmatch(name):
        yield f"Tool {name!r} has a name that OpenAI refuses: use 1 to 64 letters, digits, _ or -."
    if extra := keywords_outside_subset(definition.get("parameters")):
        yield f"Tool {name!r} uses keywords outside ToolZen's subset: {', '.join(sorted(extra))}."
