"""A Messages request's system prompt and messages, as a list in the transcript's shape.

Anthropic joins neighbouring messages of one role into a turn, and sends tool results inside a user
turn. Here an assistant turn becomes one message, and each result a tool message. A user turn that
holds only results is no new question.
"""

import re
from collections.abc import Container
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from fakegateway.core.content import text_of
from fakegateway.core.errors import excerpt
from fakegateway.core.jsjson import Json, compact
from fakegateway.model.digests import short_key
from fakegateway.model.refusals import invalid
from fakegateway.model.reply import ReplyCall
from fakegateway.model.validation import require
from fakegateway.wire.messages.blocks import Block, as_content, read_blocks
from fakegateway.wire.options import one_of, require_field

_ROLE = one_of("user", "assistant", "system")
_CALL_ID = re.compile("[a-zA-Z0-9_-]+")


class _Said(NamedTuple):
    role: str
    blocks: list[Block]
    at: str


def read_history(body: Json, garbled: Container[str]) -> list[Json]:
    """Replies to a question in `garbled` may come back empty, or with calls unanswered."""
    given = body.get("messages")
    require(isinstance(given, list) and given, "messages", "a non-empty array", given)
    history = _History(garbled, last=f"messages[{len(body['messages']) - 1}]")
    if body.get("system") not in (None, "", []):
        history.add_system(read_blocks(body["system"], "system", "system"))
    said = [_read(each, f"messages[{index}]") for index, each in enumerate(body["messages"])]
    for role, turn in groupby(said, key=attrgetter("role")):
        history.add_turn(role, list(turn))
    history.require_answered()
    if said[-1].role == "assistant" and history.strict:
        _check_prefill(history.messages[-1], said[-1].at)
    return history.messages


def _read(message: Any, at: str) -> _Said:
    require(isinstance(message, dict), at, "an object", message)
    role = require_field(message, "role", _ROLE, at)
    if "tool_calls" in message:
        raise invalid(f"{at}.tool_calls", "belongs to OpenAI's API. Send tool_use blocks.")
    return _Said(role, read_blocks(message.get("content"), role, f"{at}.content"), at)


def _check_prefill(message: Json, at: str) -> None:
    if text_of(message["content"])[-1:].isspace():
        raise invalid(f"{at}.content", "is the last message, so it cannot end in white space.")


class _History:
    def __init__(self, garbled: Container[str], last: str) -> None:
        self.messages: list[Json] = []
        self.strict = "" not in garbled
        self._garbled = garbled
        self._last = last
        #: Where each call that still needs its result was made, by its id.
        self._unanswered: dict[str, str] = {}

    def add_system(self, blocks: list[Block]) -> None:
        self.messages.append({"role": "system", "content": as_content(blocks)})

    def add_turn(self, role: str, turn: list[_Said]) -> None:
        if role != "assistant" or self.strict:
            for said in turn:
                self._check_is_not_empty(said)
        if role == "user":
            for said in turn:
                self._add_user(said.blocks)
            self.require_answered()
        elif role == "assistant":
            self.require_answered()
            self._add_assistant([block for said in turn for block in said.blocks])
        else:
            for said in turn:
                self.add_system(said.blocks)

    def require_answered(self) -> None:
        for call_id, at in self._unanswered.items():
            problem = "has no tool_result block at the start of the next message."
            raise invalid(at, f"the tool_use block {excerpt(call_id, 60)!r} {problem}")

    def _check_is_not_empty(self, said: _Said) -> None:
        if not said.blocks and (said.role, said.at) != ("assistant", self._last):
            raise invalid(
                f"{said.at}.content", "is empty, as only a last assistant message may be."
            )
        for block in said.blocks:
            if block.type == "text" and not block.given["text"].strip():
                raise invalid(block.at, "is a text block, so it must hold more than white space.")

    def _add_user(self, blocks: list[Block]) -> None:
        others: list[Block] = []
        for block in blocks:
            if block.type == "tool_result":
                self._add_result(block)
            else:
                self.require_answered()
                others.append(block)
        if others:
            content = as_content(others)
            self.messages.append({"role": "user", "content": content})
            self.strict = short_key(text_of(content)) not in self._garbled

    def _add_result(self, block: Block) -> None:
        call_id = block.given["tool_use_id"]
        is_awaited = self._unanswered.pop(call_id, None) or not self.strict
        wanted = "the id of an unanswered tool_use block in the message before it"
        require(is_awaited, f"{block.at}.tool_use_id", wanted, call_id)
        given = block.given.get("content")
        blocks = [] if given is None else read_blocks(given, "tool", f"{block.at}.content")
        self.messages.append(
            {"role": "tool", "tool_call_id": call_id, "content": as_content(blocks)}
        )

    def _add_assistant(self, blocks: list[Block]) -> None:
        texts = [block for block in blocks if block.type == "text"]
        message: Json = {"role": "assistant", "content": as_content(texts) if texts else None}
        for kind, given, at in blocks:
            if kind in ("thinking", "redacted_thinking"):
                thought = given["thinking"] if kind == "thinking" else ""
                message["reasoning_content"] = message.get("reasoning_content", "") + thought
            elif kind == "tool_use":
                call = ReplyCall(given["id"], given["name"], compact(given["input"]))
                message.setdefault("tool_calls", []).append(call.as_json())
                if self.strict:
                    self._await_result(call.id, at)
        self.messages.append(message)

    def _await_result(self, call_id: str, at: str) -> None:
        wanted = "letters, digits, _ or -, even if a scenario or another provider gave it"
        require(_CALL_ID.fullmatch(call_id), f"{at}.id", wanted, call_id)
        require(call_id not in self._unanswered, f"{at}.id", "unique", call_id)
        self._unanswered[call_id] = at
