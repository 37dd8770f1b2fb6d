"""Ways in which real models and gateways misbehave. Each edits the turn that the user wrote.

A new fault is a row in one of these tables, and its need in `scenario/fault_needs.py`.
"""

from fakegateway.model.faults import argument_text, argument_values, messages, names, streams
from fakegateway.model.playback import Playback
from fakegateway.scenario.fault_needs import NEEDS, Material

GROUPS = {
    "Argument text": argument_text.FAULTS,
    "Argument values": argument_values.FAULTS,
    "Tool names": names.FAULTS,
    "Streaming": streams.FAULTS,
    "Whole message": messages.FAULTS,
}
FAULTS = {name: fault for group in GROUPS.values() for name, fault in group.items()}


def apply(name: str, playback: Playback) -> str | None:
    """Damage the reply. If that changes nothing, say why."""
    if reason := _out_of_reach(name, playback):
        return reason
    before = _visible(playback)
    FAULTS[name].damage(playback)
    if _visible(playback) == before:
        return "nothing in this reply, or in its tool's schema, gives it a hold."
    return None


def _out_of_reach(name: str, playback: Playback) -> str | None:
    prompt, reply, reach = playback.prompt, playback.reply, FAULTS[name].reach
    if prompt.is_image:
        return "faults apply to chat, not to images."
    if playback.breaks and (playback.breaks.after is None or not prompt.is_streamed):
        return "the request fails before any reply."
    if reach == "plain" and prompt.is_streamed:
        return "it needs a request that is not streamed."
    if reach in ("stream", "http-stream") and not prompt.is_streamed:
        return "it needs a streamed request."
    if reach == "http-stream" and not prompt.over_http:
        return "it changes only the bytes of an HTTP stream, which the platform reads for you."
    arguments = [call["function"]["arguments"] for call in reply.calls]
    if not NEEDS[name].is_met(Material(reply.content or "", reply.reasoning, arguments)):
        return f"it needs {NEEDS[name].description}."
    return None


def _visible(playback: Playback) -> object:
    reply = playback.reply
    deltas = playback._deltas or reply.deltas(playback.chunk_size)
    # As text, because Python holds 1 and True equal.
    return repr((reply, deltas)), playback.breaks, playback.wire
