"""What OpenAI itself refuses in a checked request. The platforms have other upstreams too."""

import re
from typing import Any

from fakegateway.core.jsjson import Json
from fakegateway.model.refusals import invalid
from fakegateway.wire.chat.checking import lacks_word_json
from fakegateway.wire.openai_schemas import (
    IMAGE_OPTIONS,
    IMAGE_URL,
    NEEDS_WORD_JSON,
    check_parameters,
)
from fakegateway.wire.options import Rule, array_of, check_options

_SPEAKER = re.compile(r"[^\s<|\\/>]+")


def _is_speaker(name: Any) -> bool:
    return isinstance(name, str) and _SPEAKER.fullmatch(name) is not None


_OPTIONS = {"modalities": array_of("text", "audio")}
_IMAGE = {"url": IMAGE_URL, **IMAGE_OPTIONS}
_MESSAGE = {"name": Rule("a name with no white space and none of < | \\ / >", _is_speaker)}


def check_for_openai(body: Json) -> None:
    check_options(body, _OPTIONS)
    if body.get("stream_options") is not None and not body.get("stream"):
        raise invalid("stream_options", "is allowed only when stream is true.")
    if body.get("max_tokens") and body.get("max_completion_tokens"):
        raise invalid("max_tokens", "must be left out when max_completion_tokens is given.")
    if lacks_word_json(body):
        raise invalid("response_format", NEEDS_WORD_JSON)
    for index, tool in enumerate(body.get("tools") or ()):
        if tool["type"] == "function":
            check_parameters(tool["function"], f"tools[{index}].function")
    for index, message in enumerate(body["messages"]):
        # A tool message has no name in the specification, and a fault may have spoilt the tool's.
        if "name" in message and message["role"] != "tool":
            check_options(message, _MESSAGE, f"messages[{index}].")
        if isinstance(message.get("content"), list):
            _check_images(message["content"], f"messages[{index}].content")


def _check_images(parts: list[Json], at: str) -> None:
    for place, part in enumerate(parts):
        if part["type"] == "image_url":
            check_options(part["image_url"], _IMAGE, f"{at}[{place}].image_url.")
