"""An offline estimate of token counts, and the cuts that `max_tokens` and `stop` make."""

import re
from bisect import bisect_right

from fakegateway.core import jsjson
from fakegateway.core.jsjson import Json
from fakegateway.core.report import text_of
from fakegateway.model.reply import Reply, argument_text

PER_MESSAGE = 4
PER_IMAGE = 85

# Chinese, Japanese, Korean and emoji: about a token each. The rest: about four to a token.
_WIDE = re.compile("[\u2e80-\U0010ffff]+")


def count(text: str) -> int:
    narrow = len(text) if text.isascii() else len(_WIDE.sub("", text))
    return len(text) - narrow + (narrow + 3) // 4


def in_request(body: Json) -> int:
    total = count(jsjson.compact(body["tools"])) if body.get("tools") else 0
    for message in body["messages"]:
        content = message.get("content")
        total += PER_MESSAGE + count(text_of(content))
        if isinstance(content, list):
            total += PER_IMAGE * sum(part["type"] == "image_url" for part in content)
        if message.get("tool_calls"):
            total += count(jsjson.compact(message["tool_calls"]))
    return total


def in_reply(reply: Reply) -> int:
    total = count(reply.reasoning) + count(reply.content or "")
    for call in reply.calls:
        function = call["function"]
        total += count(function["name"]) + count(argument_text(function.get("arguments")))
    return total


def apply_limits(reply: Reply, body: Json) -> None:
    if stop := body.get("stop"):
        _stop_at(reply, [stop] if isinstance(stop, str) else stop)
    budget = body.get("max_completion_tokens") or body.get("max_tokens")
    if budget and in_reply(reply) > budget:
        _spend(reply, budget)


def _stop_at(reply: Reply, stops: list[str]) -> None:
    text = reply.content or ""
    if positions := [text.index(stop) for stop in stops if stop and stop in text]:
        _keep_content(reply, text[: min(positions)])
        reply.calls, reply.finish_reason = [], "stop"


def _spend(reply: Reply, budget: int) -> None:
    """Reasoning comes first, so it can leave nothing for the answer."""

    def afford(text: str) -> str:
        nonlocal budget
        length = bisect_right(range(1, len(text) + 1), budget, key=lambda end: count(text[:end]))
        budget -= count(text[:length])
        return text[:length]

    reply.reasoning = afford(reply.reasoning)
    content, calls = afford(reply.content or ""), []
    for call in reply.calls:
        function = call["function"]
        if afford(function["name"]) != function["name"]:
            break
        function["arguments"] = afford(function["arguments"])
        calls.append(call)
    if reply.content is not None or not calls:
        _keep_content(reply, content)
    reply.calls, reply.finish_reason = calls, "length"


def _keep_content(reply: Reply, kept: str) -> None:
    reply.content = kept
    if reply.pieces is not None:
        pieces, start = [], 0
        for piece in reply.pieces:
            if start < len(kept):
                pieces.append(kept[start : start + len(piece)])
            start += len(piece)
        reply.pieces = tuple(pieces)
