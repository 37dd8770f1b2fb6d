"""The page of a PluginX script (P1)."""

from typing import Any

from fakegateway.core.jsjson import Json
from fakegateway.engine import Engine
from fakegateway.js.bundle import PluginXBundle
from fakegateway.js.session import Launch, Session
from fakegateway.pluginx.lfmodel import DEFAULT_APP
from fakegateway.pluginx.methods import METHOD_NAMES, Methods


class PluginXSession(Session):
    bundle: PluginXBundle

    def __init__(self, engine: Engine, bundle: PluginXBundle, launch: Launch) -> None:
        self._lfmodel = Methods(engine.pluginx, launch.app or DEFAULT_APP)
        super().__init__(engine, bundle, launch, self._lfmodel.caller)
        self._methods["lfmodel"] = self._start

    def spec(self) -> Json:
        methods = METHOD_NAMES if self.bundle.requires_model else ()
        return super().spec() | {
            "platform": "pluginx",
            "entry": self.bundle.entry,
            "methods": methods,
        }

    def describe(self, error: Json) -> str:
        text = super().describe(error)
        if error["message"] == "LFModel is not defined":
            text += "\nLFModel exists only in a script that has the line: // @require model"
        return text

    def _start(self, method: str, argument: Any) -> int:
        return self._admit(self._lfmodel.start(method, argument))
