"""An offline, deterministic fake of the ToolZen and PluginX AI gateways.

Every pytest run imports this module, so its names load on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fakegateway.core.errors import (
        AbortError,
        HeldError,
        HostError,
        LFModelError,
        MistakeError,
        PluginError,
        QuotaExhaustedError,
        ScenarioError,
    )
    from fakegateway.gateway import Gateway

__all__ = [
    "AbortError",
    "Gateway",
    "HeldError",
    "HostError",
    "LFModelError",
    "MistakeError",
    "PluginError",
    "QuotaExhaustedError",
    "ScenarioError",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'fakegateway' has no attribute {name!r}")
    home = "gateway" if name == "Gateway" else "core.errors"
    globals()[name] = value = getattr(import_module(f"fakegateway.{home}"), name)
    return value
