"""What the gateway forwards for a chat payload (P2, P8 to P11)."""

from collections.abc import Callable

from fakegateway.core.jsjson import Json
from fakegateway.scenario.accounts import Family, Model

MIN_THINKING_BUDGET = 1024

_LEVELS = ("low", "medium", "high", "xhigh", "max")
_MEANS = {"none": "low", "minimal": "low"} | {level: level for level in _LEVELS}
_STRIPPED = ("reasoning_effort", "reasoningEffort", "thinking", "reasoning")

# fmt: off
EFFORT: dict[Family, tuple[str | int, ...]] = {
    #                    low    medium    high    xhigh    max
    "openai":           ("low", "medium", "high", "high",  "high"),
    "glm":              ("low", "high",   "high", "max",   "max"),
    "anthropic":        ("low", "medium", "high", "xhigh", "max"),
    "anthropic-legacy": (1024,  4096,     16384,  24576,   32000),
    "gemini":           (1024,  4096,     16384,  24576,   32768),
}
# fmt: on


def forward(payload: Json, model: Model, app: str, stream: bool) -> Json:
    body = {key: value for key, value in payload.items() if key not in _STRIPPED}
    body |= {"stream": stream, "app_scope": app}
    if body.get("n"):
        body["n"] = min(body["n"], model.max_n)
    asked = payload.get("reasoning_effort") or payload.get("reasoningEffort")
    if model.reasoning and isinstance(asked, str) and asked in _MEANS:
        _SEND[model.family](body, EFFORT[model.family][_LEVELS.index(_MEANS[asked])])
    return body


def drop_refused(body: Json, model: Model) -> list[str]:
    """Take out what the upstream would refuse, as the gateway does before it sends again."""
    refused = [name for name in model.refuses if name in body]
    _drop(body, *refused)
    return refused


def reasons(body: Json, model: Model) -> bool:
    """Old Anthropic models think only when given a budget. Other reasoners always do."""
    return model.reasoning and (model.family != "anthropic-legacy" or "thinking" in body)


def _drop(body: Json, *names: str) -> None:
    for name in names:
        body.pop(name, None)


def _as_effort(body: Json, effort: str | int) -> None:
    body["effort"] = effort
    _drop(body, "temperature", "top_p", "top_k")


def _as_thinking(body: Json, budget: str | int) -> None:
    # The budget has to stay below max_tokens.
    room = (body.get("max_tokens") or 2**53) - 1
    if not body.get("tools") and room >= MIN_THINKING_BUDGET:
        body["thinking"] = {"type": "enabled", "budget_tokens": min(int(budget), room)}
        _drop(body, "temperature")


_SEND: dict[Family, Callable[[Json, str | int], None]] = {
    "openai": lambda body, effort: body.update(reasoning_effort=effort),
    "glm": lambda body, effort: body.update(reasoning_effort=effort),
    "anthropic": _as_effort,
    "anthropic-legacy": _as_thinking,
    "gemini": lambda body, budget: body.update(thinkingBudget=budget),
}
