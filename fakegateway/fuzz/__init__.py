"""Finds bugs in tool handlers, by sending them what models send."""

from fakegateway.fuzz.checks import check_plugin, check_tool
from fakegateway.fuzz.strategies import arguments

__all__ = ["arguments", "check_plugin", "check_tool"]
