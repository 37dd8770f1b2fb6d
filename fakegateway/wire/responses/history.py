"""A Responses request's instructions, earlier responses and input items, as one list of messages.

The messages have the transcript's shape. One reply of the model is several items here (reasoning,
a message, each call), and those are put together again, so that it counts as one round.
"""

from typing import Any

from fakegateway.core.content import text_of
from fakegateway.core.errors import excerpt
from fakegateway.core.jsjson import Json
from fakegateway.core.transcript import Request
from fakegateway.model.digests import short_key
from fakegateway.model.fake import FakeModel
from fakegateway.model.refusals import RefusalError, invalid
from fakegateway.model.reply import ReplyCall
from fakegateway.model.validation import require
from fakegateway.wire.options import ARRAY, STRING, one_of, require_field
from fakegateway.wire.responses.content import read_content

_ROLE = one_of("user", "assistant", "system", "developer")
#: Where each kind of call keeps what the tool is given.
_ARGUMENTS_KEY = {"function_call": "arguments", "custom_tool_call": "input"}
#: The keys of an item that only names an earlier one.
_REFERENCE = frozenset(["id", "type"])
_OUTPUTS = ("function_call_output", "custom_tool_call_output")
# Items of built-in tools and of OpenAI's own bookkeeping. They are let through, and not read.
_UNREAD_ENDINGS = ("_call", "_output")
_UNREAD_BEGINNINGS = (
    *("mcp_", "compaction", "program", "additional_tools", "configuration_update"),
    *("reasoning_deadline", "current_time_reminder"),
)


def read_history(body: Json, model: FakeModel) -> list[Json]:
    history = _History(model)
    if body.get("instructions"):
        history.messages.append({"role": "system", "content": body["instructions"]})
    if (previous := body.get("previous_response_id")) is not None:
        history.go_on_from(previous)
    given = body.get("input")
    if isinstance(given, str):
        history.messages.append({"role": "user", "content": given})
    elif isinstance(given, list) and given:
        for index, item in enumerate(given):
            if _is_plain_question(item):
                history.messages.append({"role": "user", "content": item["content"]})
            else:
                history.add(item, f"input[{index}]")
    else:
        is_excused = previous and given in (None, [])
        require(is_excused, "input", "a string or a non-empty array of items", given)
    if history.has_calls:
        _check_pairs(history.messages, model)
    return history.messages


def _is_plain_question(item: Any) -> bool:
    """The commonest item, in which there is nothing more to check."""
    has_two_fields = isinstance(item, dict) and len(item) == 2
    return has_two_fields and item.get("role") == "user" and isinstance(item.get("content"), str)


class _History:
    def __init__(self, model: FakeModel) -> None:
        self.messages: list[Json] = []
        self.has_calls = False
        self._model = model
        #: The assistant message that the next item of a reply would join.
        self._reply: Json | None = None

    def go_on_from(self, response_id: str) -> None:
        record = self._model.stored.get(response_id.removeprefix("resp_"))
        if record is None or record.status != "done":
            message = f"'previous_response_id' {_not_found(response_id)}"
            raise RefusalError("previous_response_not_found", message, 400, "previous_response_id")
        # Instructions are the one thing that is not carried over.
        self.messages += record.messages[1 if record.upstream.get("instructions") else 0 :]
        self.messages.append(_as_message(record))
        self.has_calls |= bool(record.tool_calls)

    def add(self, item: Any, at: str) -> None:
        require(isinstance(item, dict), at, "an object", item)
        kind = item.get("type") or ("item_reference" if _REFERENCE.issuperset(item) else "message")
        require(isinstance(kind, str), f"{at}.type", "a string", kind)
        if kind == "message":
            self._add_message(item, at)
        elif kind in _ARGUMENTS_KEY:
            keys = ("call_id", "name", _ARGUMENTS_KEY[kind])
            self._add_call(
                ReplyCall(*(require_field(item, key, STRING, at) for key in keys)).as_json()
            )
        elif kind in _OUTPUTS:
            call_id = require_field(item, "call_id", STRING, at)
            content = read_content(item.get("output"), "tool", f"{at}.output")
            self.messages.append({"role": "tool", "tool_call_id": call_id, "content": content})
            self.has_calls = True
        elif kind == "reasoning":
            parts = require_field(item, "summary", ARRAY, at)
            texts = [str(part.get("text", "")) for part in parts if isinstance(part, dict)]
            self._current_reply()["reasoning_content"] = "\n".join(texts)
        elif kind == "item_reference":
            self._add_stored(require_field(item, "id", STRING, at), f"{at}.id")
        else:
            is_known = kind.endswith(_UNREAD_ENDINGS) or kind.startswith(_UNREAD_BEGINNINGS)
            wanted = "an item's type, such as message, function_call or function_call_output"
            require(is_known, f"{at}.type", wanted, kind)

    def _add_message(self, item: Json, at: str) -> None:
        role = require_field(item, "role", _ROLE, at)
        if "tool_calls" in item:
            problem = "belongs to Chat Completions. Send each call as a function_call item."
            raise invalid(f"{at}.tool_calls", problem)
        content = read_content(item.get("content"), role, f"{at}.content")
        if role == "assistant":
            self._add_answer(content)
        else:
            self.messages.append({"role": role, "content": content})

    def _add_answer(self, content: str | list[Json]) -> None:
        if self._current_reply()["content"] is not None:
            self._reply = None
        self._current_reply()["content"] = content

    def _add_call(self, call: Json) -> None:
        self._current_reply().setdefault("tool_calls", []).append(call)
        self.has_calls = True

    def _add_stored(self, item_id: str, at: str) -> None:
        """An item's id is its kind, its reply's id and, for a call, its place."""
        kind, reply_id, place = [*item_id.split("_", 2), "", ""][:3]
        record = self._model.stored.get(reply_id)
        calls = {str(n): call for n, call in enumerate(record.tool_calls)} if record else {}
        if record and kind == "msg":
            self._add_answer(record.content)
        elif record and kind == "rs":
            self._current_reply()["reasoning_content"] = record.reasoning
        elif place in calls:
            self._add_call(calls[place])
        else:
            raise RefusalError("INVALID_REQUEST", f"'{at}' {_not_found(item_id)}", 404, at)

    def _current_reply(self) -> Json:
        if self._reply is None or self.messages[-1] is not self._reply:
            self._reply = {"role": "assistant", "content": None}
            self.messages.append(self._reply)
        return self._reply


def _as_message(record: Request) -> Json:
    optional = {
        "refusal": record.refusal,
        "reasoning_content": record.reasoning,
        "tool_calls": record.tool_calls,
    }
    given = {key: value for key, value in optional.items() if value}
    return {"role": "assistant", "content": record.content or None, **given}


def _not_found(stored_id: str) -> str:
    return (
        f"is {excerpt(stored_id, 60)!r}, which was not found. "
        "Only a response that finished, and did not have store: false, is kept."
    )


def _check_pairs(messages: list[Json], model: FakeModel) -> None:
    """Each call needs an output after it, and each output a call before it."""
    called: set[str] = set()
    unanswered: dict[str, None] = {}
    strict = "" not in model.garbled
    for message in messages:
        if message["role"] == "user":
            strict = short_key(text_of(message["content"])) not in model.garbled
        elif message["role"] == "tool":
            call_id = message["tool_call_id"]
            if strict and call_id not in called:
                problem = f"has an output for {excerpt(call_id, 60)!r}, but no such call before it."
                raise invalid("input", problem)
            unanswered.pop(call_id, None)
        for call in message.get("tool_calls", ()):
            called.add(call["id"])
            if strict:
                unanswered[call["id"]] = None
    if unanswered:
        first = excerpt(next(iter(unanswered)), 60)
        raise invalid("input", f"has no function_call_output for the call {first!r}.")
