"""The tools that a Responses request offers, and its choice among them."""

from typing import Any

from fakegateway.core.jsjson import Json
from fakegateway.model.prompt import Prompt, ToolChoice
from fakegateway.model.refusals import invalid
from fakegateway.model.validation import require
from fakegateway.wire.openai_schemas import NAME, check_named_schema, check_parameters
from fakegateway.wire.options import ARRAY, STRING, one_of, require_field

#: The tools that the client defines. A namespace holds more of these.
_OWN = ("function", "custom")
#: How the types of OpenAI's built-in tools begin. Some go on with a date.
_HOSTED = (
    *("web_search", "file_search", "computer", "mcp", "code_interpreter", "image_generation"),
    *("local_shell", "shell", "apply_patch", "tool_search", "programmatic_tool_calling"),
    *("clock", "video_read"),
)


def read_tools(body: Json, prompt: Prompt) -> None:
    """Checks them, and puts them in `prompt`."""
    offered = _own_tools(body.get("tools") or [], "tools")
    prompt.tools = {
        tool["name"]: (tool["type"] == "function" and tool.get("parameters")) or {}
        for tool in offered
    }
    prompt.text_tools = [tool["name"] for tool in offered if tool["type"] == "custom"]
    choice = _read_choice(body.get("tool_choice"), body, list(prompt.tools))
    is_parallel = body.get("parallel_tool_calls") is not False
    prompt.tool_choice = choice._replace(allows_parallel_calls=is_parallel)


def hosted_tools(body: Json) -> list[str]:
    return [tool["type"] for tool in body["tools"] if tool["type"].startswith(_HOSTED)]


def namespace_of(name: str, body: Json) -> str | None:
    for tool in body.get("tools") or ():
        if tool["type"] == "namespace" and any(each.get("name") == name for each in tool["tools"]):
            return str(tool["name"])
    return None


def _own_tools(tools: list[Any], at: str) -> list[Json]:
    found = []
    for index, tool in enumerate(tools):
        here = f"{at}[{index}]"
        require(isinstance(tool, dict), here, "an object", tool)
        kind = require_field(tool, "type", STRING, here)
        if kind in _OWN:
            if kind in tool and "name" not in tool:
                problem = f"is missing. Unlike Chat Completions, put no {kind!r} object around it."
                raise invalid(f"{here}.name", problem)
            if kind == "function":
                check_named_schema(tool, "parameters", here)
                check_parameters(tool, here)
            require_field(tool, "name", NAME, here)
            found.append(tool)
        elif kind == "namespace":
            require_field(tool, "name", STRING, here)
            found += _own_tools(require_field(tool, "tools", ARRAY, here), f"{here}.tools")
        else:
            wanted = "function, custom or the type of a built-in tool"
            require(kind.startswith(_HOSTED), f"{here}.type", wanted, kind)
    return found


def _read_choice(choice: Any, body: Json, names: list[str]) -> ToolChoice:
    if not isinstance(choice, dict):
        modes = (None, "none", "auto", "required") if body.get("tools") else (None, "none", "auto")
        require(choice in modes, "tool_choice", "none, auto, or a choice among tools", choice)
        # With only built-in tools, the call that is required is one that we never make.
        return ToolChoice(choice) if choice and names else ToolChoice()
    if choice.get("type") == "allowed_tools":
        mode = require_field(choice, "mode", one_of("auto", "required"), "tool_choice")
        references = enumerate(require_field(choice, "tools", ARRAY, "tool_choice"))
        chosen = [_chosen(each, f"tool_choice.tools[{n}]", names) for n, each in references]
    else:
        mode, chosen = "required", [_chosen(choice, "tool_choice", names)]
    own = tuple(filter(None, chosen))
    return ToolChoice(mode if own else "auto", own)


def _chosen(reference: Any, at: str, names: list[str]) -> str | None:
    """The name of the tool that is meant, or None for a built-in one."""
    require(isinstance(reference, dict), at, "an object", reference)
    kind, name = require_field(reference, "type", STRING, at), reference.get("name")
    if kind.startswith(_HOSTED):
        return None
    require(kind in _OWN, f"{at}.type", "function, custom or allowed_tools", kind)
    require(name in names, f"{at}.name", "a name in tools", name)
    return str(name)
