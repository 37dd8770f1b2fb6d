"""The content of a Responses message or tool output, in the transcript's shape."""

from typing import Any

from fakegateway.core.jsjson import Json
from fakegateway.model.validation import require
from fakegateway.wire.openai_schemas import IMAGE_OPTIONS, IMAGE_URL
from fakegateway.wire.options import STRING, check_options, listed, require_field

_INPUT_PARTS = ("input_text", "input_image", "input_file", "input_audio", "input_video_reference")
_ASSISTANT_PARTS = ("output_text", "refusal")


def read_content(content: Any, role: str, at: str) -> str | list[Json]:
    if isinstance(content, str):
        return content
    require(isinstance(content, list), at, "a string or an array of parts", content)
    parts = [_read_part(part, role, f"{at}[{index}]") for index, part in enumerate(content)]
    is_plain = len(parts) == 1 and parts[0]["type"] == "text"
    return parts[0]["text"] if is_plain else parts


def _read_part(part: Any, role: str, at: str) -> Json:
    require(isinstance(part, dict), at, "an object", part)
    kind, kinds = part.get("type"), _ASSISTANT_PARTS if role == "assistant" else _INPUT_PARTS
    require(kind in kinds, f"{at}.type", f"{listed(*kinds[:3])} when the role is {role}", kind)
    if kind in ("input_text", "output_text"):
        return {"type": "text", "text": require_field(part, "text", STRING, at)}
    if kind == "refusal":
        return {"type": "refusal", "refusal": require_field(part, "refusal", STRING, at)}
    if kind == "input_image":
        check_options(part, IMAGE_OPTIONS, f"{at}.")
        key, rule = ("file_id", STRING) if part.get("file_id") else ("image_url", IMAGE_URL)
        return {"type": "image_url", "image_url": {"url": require_field(part, key, rule, at)}}
    return {"type": "file", "file": part}
