"""An offline estimate of token counts."""

import re
from dataclasses import dataclass

from fakegateway.core import jsjson
from fakegateway.model.playback import Playback
from fakegateway.model.prompt import Prompt
from fakegateway.model.reply import Reply

PER_MESSAGE = 4
PER_IMAGE = 85

# Chinese, Japanese, Korean and emoji: about a token each. The rest: about four to a token.
_WIDE = re.compile("[\u2e80-\U0010ffff]+")


@dataclass(slots=True)
class TokenCounts:
    prompt: int
    completion: int
    total: int
    #: The part of `completion` that went on reasoning, or None if there was no reasoning.
    reasoning: int | None


def count(text: str) -> int:
    if text.isascii():
        return (len(text) + 3) // 4
    narrow = len(_WIDE.sub("", text))
    return len(text) - narrow + (narrow + 3) // 4


def in_prompt(prompt: Prompt) -> int:
    """Tools and earlier calls count as their JSON. Every format keeps its tools under one key."""
    total = count(jsjson.compact(prompt.body["tools"])) if prompt.body.get("tools") else 0
    for message in prompt.messages:
        total += PER_MESSAGE + count(message.text) + PER_IMAGE * message.images
        if calls := message.as_json.get("tool_calls"):
            total += count(jsjson.compact(calls))
    return total


def in_reply(reply: Reply) -> int:
    total = count(reply.content or "")
    if reply.reasoning or reply.refusal:
        total += count(reply.reasoning) + count(reply.refusal or "")
    for call in reply.calls:
        total += count(call.name) + count(call.text)
    return total


def usage(playback: Playback) -> TokenCounts:
    """Tokens in the whole reply, however much of it was delivered."""
    prompt = in_prompt(playback.prompt)
    completion = reasoning = 0
    for reply in playback.replies:
        completion += in_reply(reply)
        if reply.reasoning:
            reasoning += count(reply.reasoning)
    total = None
    if stated := playback.usage:
        prompt = prompt if stated.prompt is None else stated.prompt
        completion = completion if stated.completion is None else stated.completion
        total = stated.total
    total = prompt + completion if total is None else total
    return TokenCounts(prompt, completion, total, min(reasoning, completion) if reasoning else None)
