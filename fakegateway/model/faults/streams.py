"""Faults in a stream's deltas, in how it ends, and in its bytes."""

import re
from collections.abc import Callable
from itertools import accumulate

from fakegateway.core.jsjson import Json, compact, escape_surrogates
from fakegateway.model import sse
from fakegateway.model.faults.editing import Damage
from fakegateway.model.faults.fault import Fault
from fakegateway.model.playback import NO_CHOICES, Break, Playback
from fakegateway.model.refusals import DisconnectedError, RefusalError
from fakegateway.model.reply import is_counted

# Some clients end a line at these, which would be a second fault.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def _on_parts(edit: Callable[[Json, list[Json]], list[Json]]) -> Damage:
    """Rewrite each call's deltas, given as its opening part and the parts that continue it."""

    def damage(playback: Playback) -> None:
        by_call: dict[int, list[Json]] = {}
        while "tool_calls" in playback.deltas[-1]:
            (part,) = playback.deltas.pop()["tool_calls"]
            by_call.setdefault(part["index"], []).append(part)
        for *rest, opening in reversed(by_call.values()):
            playback.deltas.extend({"tool_calls": [part]} for part in edit(opening, rest[::-1]))

    return damage


def _with(part: Json, **function: str) -> Json:
    return part | {"function": part["function"] | function}


def _drop_index(opening: Json, rest: list[Json]) -> list[Json]:
    return [{key: v for key, v in part.items() if key != "index"} for part in (opening, *rest)]


def _reuse_index(opening: Json, rest: list[Json]) -> list[Json]:
    return [part | {"index": 0} for part in (opening, *rest)]


def _repeat_name(opening: Json, rest: list[Json]) -> list[Json]:
    return [opening, *(_with(part, name=opening["function"]["name"]) for part in rest)]


def _split_name(opening: Json, rest: list[Json]) -> list[Json]:
    name = opening["function"]["name"]
    half = (len(name) + 1) // 2
    second = {"index": opening["index"], "function": {"name": name[half:]}}
    return [_with(opening, name=name[:half]), second, *rest]


def _blank_continuations(opening: Json, rest: list[Json]) -> list[Json]:
    return [opening, *(_with(part, name="") | {"id": ""} for part in rest)]


def _accumulate(opening: Json, rest: list[Json]) -> list[Json]:
    """A few large steps, because restating every small piece grows with the square."""
    text = "".join(part["function"]["arguments"] for part in rest)
    size = max(1, len(text) // 3)
    pieces = accumulate(text[start : start + size] for start in range(0, len(text), size))
    return [opening, *(_with(rest[0], arguments=so_far) for so_far in pieces)]


def _spoil_ids(playback: Playback) -> None:
    calls = playback.reply.calls
    shared = calls[0]["id"] if len(calls) > 1 else ""
    for call in calls:
        call["id"] = shared


def _break_halfway(error: Callable[[], Exception]) -> Damage:
    def damage(playback: Playback) -> None:
        playback.breaks = Break(error(), max(1, sum(map(is_counted, playback.deltas)) // 2))

    return damage


def _on_wire(write: Callable[[Json], list[bytes]]) -> Damage:
    def damage(playback: Playback) -> None:
        playback.wire = write

    return damage


def _split_a_character(chunk: Json) -> list[bytes]:
    text = escape_surrogates(compact(chunk)).translate(_LINE_BREAKS)
    event = f"data: {text}\n\n".encode()
    lead_byte = re.search(rb"[\xc2-\xf4]", event)
    return [event[: lead_byte.end()], event[lead_byte.end() :]] if lead_byte else [event]


def _in_deltas(summary: str, example: str, edit: Callable[[Json, list[Json]], list[Json]]) -> Fault:
    return Fault(summary, example, _on_parts(edit), "stream", garbles_history=True)


FAULTS = {
    "missing-index": _in_deltas(
        "Tool-call deltas lack an index.", '"tool_calls":[{"id":"a",...}]', _drop_index
    ),
    "reused-index": _in_deltas(
        "Every parallel call has index 0.",
        '{"index":0,"id":"a",...} → {"index":0,"id":"b",...}',
        _reuse_index,
    ),
    "bad-ids": Fault(
        "Parallel calls share one id; a lone call's id is empty.",
        '{"index":0,"id":"a",...} → {"index":1,"id":"a",...}',
        _spoil_ids,
        garbles_history=True,
    ),
    "name-repeated": _in_deltas(
        "Every delta repeats the name.", '"get_weather" → "get_weather"', _repeat_name
    ),
    "name-split": _in_deltas("The name comes in two pieces.", '"get_we" → "ather"', _split_name),
    "blank-continuation": _in_deltas(
        "Later deltas carry an empty id and name.",
        '{"index":0,"function":{"arguments":"...","name":""},"id":""}',
        _blank_continuations,
    ),
    "cumulative-arguments": _in_deltas(
        "Each delta restates the arguments so far.",
        '{"cit → {"city":"O → {"city":"Oslo"}',
        _accumulate,
    ),
    "empty-choices": Fault(
        "The first chunk has no choices.",
        '{...,"choices":[]}',
        lambda playback: playback.deltas.insert(0, NO_CHOICES),
        "stream",
    ),
    "keepalive": Fault(
        "Comment lines come between the events.",
        ": keep-alive⏎⏎",
        _on_wire(lambda chunk: [b": keep-alive\n\n" + sse.event(chunk)]),
        "http-stream",
    ),
    "error-mid-stream": Fault(
        "An error event arrives halfway, after status 200.",
        'data: {"error":{...}}',
        _break_halfway(lambda: RefusalError("UPSTREAM_ERROR", "The upstream is overloaded.")),
        "stream",
        garbles_history=True,
    ),
    "silent-eof": Fault(
        "The body ends halfway, with no finish reason and no [DONE].",
        '"It is 4 " → end of body',
        _break_halfway(lambda: DisconnectedError(clean=True)),
        "stream",
        garbles_history=True,
    ),
    "utf8-split": Fault(
        "Reads end inside a multi-byte character.",
        "° as C2 → B0",
        _on_wire(_split_a_character),
        "http-stream",
    ),
}
