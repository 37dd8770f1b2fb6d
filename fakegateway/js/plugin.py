"""A loaded plugin, as a test handles it."""

from collections.abc import Mapping
from typing import Any

from fakegateway.core import jsjson
from fakegateway.core.errors import PluginError, require_type
from fakegateway.core.jsjson import Json
from fakegateway.engine import Engine
from fakegateway.js.bundle import Bundle, PluginXBundle, ToolZenBundle
from fakegateway.js.pages import Pages
from fakegateway.js.session import Launch, Session
from fakegateway.js.toolzen_session import ToolZenSession, enter_props


def open_session(engine: Engine, bundle: Bundle, launch: Launch) -> Session:
    session: Session
    if isinstance(bundle, ToolZenBundle):
        session, foreign = ToolZenSession(engine, bundle, launch), ["app"]
    else:
        from fakegateway.js.pluginx_session import PluginXSession

        session = PluginXSession(engine, bundle, launch)
        foreign = ["config", "initial_text", "enter_action", "storage"]
    for keyword in (each for each in foreign if getattr(launch, each)):
        text = f"{keyword}= is for the other platform's plugins, so it does nothing here."
        engine.world.note("warning", session.caller, text)
    return session


class Plugin:
    """Each action returns once the plugin has settled or a reply is held. Selectors are CSS."""

    def __init__(self, pages: Pages, session: Session, timeout: float) -> None:
        __tracebackhide__ = True
        require_type("timeout", timeout, int | float, "a number of seconds")
        self._pages = pages
        self._session = session
        self._page = pages.open(session, timeout)
        bundle = session.bundle
        script = bundle.as_function if isinstance(bundle, PluginXBundle) else None
        try:
            self._run("load", str(bundle.folder), script)
        except PluginError as error:
            self.close()
            raise type(error)(f"The plugin failed to load. {error}") from None

    @property
    def toasts(self) -> list[str]:
        return list(self._current().toasts)

    @property
    def console(self) -> list[str]:
        return list(self._current().console)

    @property
    def opened(self) -> list[str]:
        """The URLs given to `window.open`."""
        return list(self._current().opened)

    @property
    def tools(self) -> list[str]:
        """The names of the tools that are registered now."""
        session = self._current()
        return list(session.plugin.tools) if isinstance(session, ToolZenSession) else []

    @property
    def storage(self) -> Json:
        """What `api.db` and `api.dbStorage` hold."""
        session = self._current()
        return dict(session.storage) if isinstance(session, ToolZenSession) else {}

    def fill(self, selector: str, text: str) -> None:
        __tracebackhide__ = True
        self._run("fill", selector, str(text))

    def click(self, selector: str) -> None:
        __tracebackhide__ = True
        self._run("click", selector)

    def press(self, selector: str, key: str) -> None:
        """`key` is such as "Enter" or "Control+Enter"."""
        __tracebackhide__ = True
        self._run("press", selector, key)

    def select(self, selector: str, option: str) -> None:
        """`option` is a value or a label."""
        __tracebackhide__ = True
        self._run("select", selector, str(option))

    def text(self, selector: str) -> str:
        """The first match's trimmed text, or a form field's value."""
        __tracebackhide__ = True
        return str(self._run("text", selector, acts=False))

    def count(self, selector: str) -> int:
        __tracebackhide__ = True
        return int(self._run("count", selector, acts=False))

    def is_disabled(self, selector: str) -> bool:
        __tracebackhide__ = True
        return bool(self._run("isDisabled", selector, acts=False))

    def evaluate(self, js: str) -> Any:
        """Run JavaScript in the page, with `api` in scope, and return its awaited value as JSON."""
        __tracebackhide__ = True
        return self._run("evaluate", js)

    def call_tool(self, name: str, arguments: Any = None) -> str:
        """What the model would be told. A string is sent verbatim. Costs no quota."""
        __tracebackhide__ = True
        self._require_toolzen("call_tool")
        given = {} if arguments is None else arguments
        raw = given if isinstance(given, str) else jsjson.stringify(given)
        result: str | None = self._run("callTool", name, raw)
        if result is None:
            raise PluginError(
                f"The handler of {name} waits on a held reply. Remove the hold_after."
            )
        return result

    def enter(self, action: Mapping[str, Any] | str | None = None) -> None:
        """Enter the running plugin again. A string is text typed into the launcher."""
        __tracebackhide__ = True
        self._require_toolzen("enter")
        self._run("enter", enter_props(action))

    def close(self) -> None:
        """Exit the plugin: its tools vanish and its open calls are aborted."""
        self._pages.close(self._page)

    def _current(self) -> Session:
        self._pages.catch_up()
        return self._session

    def _require_toolzen(self, method: str) -> None:
        if not isinstance(self._session, ToolZenSession):
            raise PluginError(f"{method}() is for ToolZen plugins, and this is a PluginX script.")

    def _run(self, name: str, *args: Any, acts: bool = True) -> Any:
        __tracebackhide__ = True
        if acts and self._session.has_exited and not self._page.is_closed:
            raise PluginError("This plugin has exited, by calling outPlugin(). Load it again.")
        outcome = self._pages.run(self._page, name, args, paints=acts)
        if outcome is None and not self._page.state["isHeld"]:
            raise StalledError("The plugin is waiting on a promise that nothing will settle.")
        if outcome and "error" in outcome:
            raise PluginError(self._session.describe(outcome["error"]))
        return outcome and outcome["value"]


class StalledError(PluginError):
    """A command's promise is pending, with no timer or held reply left to settle it."""
