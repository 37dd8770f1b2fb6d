"""One choice of a reply: whole, cut into stream deltas, or put together from them."""

from dataclasses import dataclass, field
from typing import Any

from fakegateway.core import jsjson
from fakegateway.core.jsjson import Json


@dataclass(slots=True)
class Reply:
    content: str | None = None
    reasoning: str = ""
    #: In OpenAI's shape, so that faults can bend the shape too.
    calls: list[Json] = field(default_factory=list)
    finish_reason: str = "stop"
    #: Where the script cuts the content. Ignored once they no longer add up to it.
    pieces: tuple[str, ...] | None = None

    def message(self) -> Json:
        message: Json = {"role": "assistant", "content": self.content, "refusal": None}
        if self.reasoning:
            message["reasoning_content"] = self.reasoning
        if self.calls or self.finish_reason == "tool_calls":
            message["tool_calls"] = [
                {**call, "function": dict(call["function"])} for call in self.calls
            ]
        return message

    def deltas(self, size: int) -> list[Json]:
        """Everything but the closing delta, which carries the finish reason."""
        opening = {"role": "assistant", "content": None if self.content is None else ""}
        deltas: list[Json] = [opening]
        deltas += [{"reasoning_content": piece} for piece in split(self.reasoning, size)]
        deltas += [{"content": piece} for piece in self._content_pieces(size)]
        for index, call in enumerate(self.calls):
            deltas += [{"tool_calls": [part]} for part in _call_parts(index, call, size)]
        return deltas

    def _content_pieces(self, size: int) -> list[str]:
        text = self.content or ""
        if self.pieces is not None and "".join(self.pieces) == text:
            return list(self.pieces)
        return split(text, size)


def make_call(call_id: str, name: str, arguments: str) -> Json:
    return {"id": call_id, "type": "function", "function": {"name": name, "arguments": arguments}}


def split(text: str, size: int) -> list[str]:
    return [text[start : start + size] for start in range(0, len(text), size)]


def is_counted(delta: Json) -> bool:
    """Whether `hold_after` and its kin count this delta: text and tool calls, not reasoning."""
    return "role" not in delta and ("content" in delta or "tool_calls" in delta)


def argument_text(arguments: Any) -> str:
    """The `arguments` field as text, whatever a fault has made of it."""
    if arguments is None:
        return ""
    return arguments if isinstance(arguments, str) else jsjson.compact(arguments)


def _call_parts(index: int, call: Json, size: int) -> list[Json]:
    arguments = call["function"].get("arguments")
    if not isinstance(arguments, str):
        return [{"index": index, **call, "function": dict(call["function"])}]
    opening = {"index": index, **make_call(call["id"], call["function"]["name"], "")}
    rest = [{"index": index, "function": {"arguments": piece}} for piece in split(arguments, size)]
    return [opening, *rest]


def join_calls(deltas: list[Json]) -> list[Json]:
    """Tool calls as a careful client joins them.

    A new id opens a new call, even in a slot that is taken. The first name stands, and
    arguments append.
    """
    calls: list[Json] = []
    slots: dict[int, tuple[Json, list[str]]] = {}
    pieces: list[list[str]] = []
    for part in (part for delta in deltas for part in delta.get("tool_calls", ())):
        slot, call_id, function = part.get("index", 0), part.get("id"), part["function"]
        if slot not in slots or (call_id and call_id != slots[slot][0]["id"]):
            calls.append(make_call(call_id or "", function.get("name", ""), ""))
            pieces.append([])
            slots[slot] = (calls[-1], pieces[-1])
        slots[slot][1].append(argument_text(function.get("arguments")))
    for call, own in zip(calls, pieces, strict=True):
        call["function"]["arguments"] = "".join(own)
    return calls
