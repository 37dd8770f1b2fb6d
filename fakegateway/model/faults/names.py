"""Faults in which tool is called."""

from fakegateway.core.jsjson import compact
from fakegateway.model.faults.editing import on_field
from fakegateway.model.faults.fault import Fault
from fakegateway.model.playback import Playback
from fakegateway.model.reply import make_call
from fakegateway.scenario.fault_needs import parsed_object


def _invent(playback: Playback) -> None:
    invented = "run_script"
    while invented in playback.prompt.tools:
        invented += "_now"
    on_field("name", lambda name: invented)(playback)


def _wrap_in_parallel(playback: Playback) -> None:
    calls = playback.reply.calls
    uses = [
        {
            "recipient_name": f"functions.{function['name']}",
            "parameters": parsed_object(function["arguments"]) or {},
        }
        for function in (call["function"] for call in calls)
    ]
    calls[:] = [make_call(calls[0]["id"], "multi_tool_use.parallel", compact({"tool_uses": uses}))]


FAULTS = {
    "invented-name": Fault("The tool was never offered.", "run_script", _invent),
    "prefix-added-or-lost": Fault(
        "The name gains a namespace, or loses the one it has.",
        "functions.get_weather",
        on_field("name", lambda name: name.partition(".")[2] or f"functions.{name}"),
    ),
    "parallel-wrapper": Fault(
        "One pseudo-tool carries the real calls in its arguments.",
        'multi_tool_use.parallel → {"tool_uses":[...]}',
        _wrap_in_parallel,
    ),
    "name-case": Fault(
        "The name's capitals differ.",
        "Get_Weather",
        on_field("name", lambda name: name.lower() if name.istitle() else name.title()),
    ),
    "name-special-token": Fault(
        "A chat-template token sticks to the name.",
        "get_weather<|channel|>commentary",
        on_field("name", lambda name: f"{name}<|channel|>commentary"),
    ),
}
