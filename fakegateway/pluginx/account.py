"""The user's account, as a test sees and changes it."""

from typing import Literal

from fakegateway.pluginx.ledger import Apps, Ledger, number
from fakegateway.scenario.accounts import PluginXSettings
from fakegateway.scenario.problems import checked_setting

_IN_THE_LEDGER = ("balance_points", "plan_points", "apps")


class Account:
    """The scenario's `pluginx` keys. Assign to one to change it in mid-test."""

    logged_in: bool
    paid_plan: bool
    curated: tuple[str, ...] | None
    allow_uncurated: bool
    connection: Literal["online", "offline", "no-channel"]
    _ledger: Ledger

    def __init__(self, settings: PluginXSettings, ledger: Ledger) -> None:
        own = {key: value for key, value in settings if key not in _IN_THE_LEDGER}
        vars(self).update(own, _ledger=ledger)

    def __setattr__(self, name: str, value: object) -> None:
        checked = checked_setting(PluginXSettings, name, value)
        if name == "balance_points":
            self._ledger.balance = checked
        elif name == "plan_points":
            self._ledger.plan_points = checked
        elif name == "apps":
            self.apps.clear()
            for app, keys in checked.items():
                self.apps[app] = keys
        else:
            vars(self)[name] = checked

    def __repr__(self) -> str:
        keys = ", ".join(f"{key}={getattr(self, key)!r}" for key in PluginXSettings.model_fields)
        return f"Account({keys})"

    @property
    def balance_points(self) -> int | float:
        """Unlike the figures that scripts get, this shows an overdraft as a negative number."""
        return number(self._ledger.balance)

    @property
    def plan_points(self) -> int | float | None:
        return None if self._ledger.plan_points is None else number(self._ledger.plan_points)

    @property
    def apps(self) -> Apps:
        return self._ledger.apps
