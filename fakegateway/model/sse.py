"""Server-sent events as bytes."""

import json
from collections.abc import Callable
from json.encoder import encode_basestring_ascii

from fakegateway.core.jsjson import Json

DONE = b"data: [DONE]\n\n"

# ASCII, because some clients split lines at a raw U+2028 and lone surrogates cannot be encoded.
encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def event(data: Json) -> bytes:
    return f"data: {encode(data)}\n\n".encode()


def chunk_writer(empty_chunk: Json) -> Callable[[list[Json]], bytes]:
    """`event` for chunks that differ only in `choices`, their last key: most of a server's work."""
    head = "data: " + encode(empty_chunk).removesuffix("[]}")
    before, after = head + '[{"index":0,"delta":{"content":', '},"finish_reason":null}]}\n\n'

    def write(choices: list[Json]) -> bytes:
        delta = choices[0]["delta"] if choices else {}
        if len(delta) == 1 and "content" in delta and choices[0]["index"] == 0:
            return f"{before}{encode_basestring_ascii(delta['content'])}{after}".encode()
        return f"{head}{encode(choices)}}}\n\n".encode()

    return write
