"""Every planted bug, in either language, behind one interface."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.fuzzing.python_handlers import PLANTED
from fakegateway import Gateway
from fakegateway.fuzz import check_plugin, check_tool

PLUGIN = Path(__file__).parent / "plugin"


class Subject(NamedTuple):
    name: str
    language: str
    kind: str
    parameters: dict[str, Any]

    def findings(self, fixed: bool, **options: Any) -> list[Any]:
        try:
            if self.language == "Python":
                definition, _, make, invariant = PLANTED[self.name]
                check_tool(definition, make(fixed), invariant, **options)
            else:
                check_plugin(PLUGIN, tools=[self.name], config={"fixed": fixed}, **options)
        except AssertionError as failure:
            return failure.findings
        return []

    @contextmanager
    def playing(self, scenario: Any, fixed: bool) -> Iterator[tuple[Gateway, Callable[[], Any]]]:
        """A gateway with the tool registered, and a function that starts a conversation."""
        messages = [{"role": "user", "content": "Go."}]
        with Gateway(scenario) as gateway:
            if self.language == "Python":
                api, planted = gateway.toolzen.api(), PLANTED[self.name]
                api.register_tool(planted.definition, planted.make(fixed))
                yield gateway, lambda: api.ai(messages, tools=[self.name]).result()
            else:
                plugin = gateway.load_plugin(PLUGIN, config={"fixed": fixed}, timeout=2)
                asked = f"api.ai({{messages: {messages}, tools: ['{self.name}']}})"
                yield gateway, lambda: plugin.evaluate(asked)


def subjects() -> list[Subject]:
    with Gateway() as gateway:
        listed = gateway.load_plugin(PLUGIN).evaluate("planted")
    return [
        *(Subject(n, "Python", p.kind, p.definition["parameters"]) for n, p in PLANTED.items()),
        *(Subject(name, "JavaScript", **each) for name, each in listed.items()),
    ]
