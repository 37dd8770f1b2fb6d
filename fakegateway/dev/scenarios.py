"""The scenarios that the panel offers, and which of them is playing."""

from pathlib import Path

from fakegateway.core.errors import ScenarioError, suggest
from fakegateway.core.jsjson import Json
from fakegateway.engine import Engine
from fakegateway.scenario import loading

IMPROVISE = "improvise"


class Scenarios:
    def __init__(self, engine: Engine, given: str | None) -> None:
        """`given` is what the engine's scenario was loaded from."""
        self._sources: dict[str, Path | None] = {IMPROVISE: None, **loading.shipped()}
        self._name = given or IMPROVISE
        #: The user's own scenario file, if there is one.
        self.file: Path | None = None
        #: What is wrong with that file's latest edit.
        self.problem: str | None = None
        if given and (path := loading.locate(given)) != self._sources.get(given):
            # A file may share its name with a shipped scenario.
            self._name = f"./{given}" if given in self._sources else given
            self.file = self._sources[self._name] = path
        self._engine = engine
        self._playing = self._last_good = engine.scenario

    @property
    def current(self) -> str | None:
        """None for a scenario that was sent over HTTP."""
        return self._name if self._engine.scenario is self._playing else None

    def listed(self) -> list[Json]:
        def group(path: Path | None) -> str:
            return "Shipped" if path not in (None, self.file) else ""

        return [{"name": name, "group": group(path)} for name, path in self._sources.items()]

    def play(self, name: str) -> None:
        if name not in self._sources:
            raise ScenarioError(f"There is no scenario {name!r}. {suggest(name, self._sources)}")
        path = self._sources[name]
        self._playing = self._last_good if path and path == self.file else loading.load(path)
        self._name = name
        self._engine.restart(self._playing)

    def reread(self) -> None:
        """A broken edit leaves the last good scenario playing."""
        try:
            self._last_good, self.problem = loading.load(self.file), None
        except ScenarioError as error:
            self.problem = f"{error}\nThe last good scenario is kept."
            return
        if self.current and self._sources[self.current] == self.file:
            self.play(self.current)
