"""The wallet, the apps' budgets and the usage history, in exact decimals (P3, P18 to P21)."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal

from fakegateway.core.clock import DAY, Timeline
from fakegateway.core.jsjson import Json
from fakegateway.model.refusals import RefusalError
from fakegateway.scenario.accounts import AppSettings, PluginXSettings
from fakegateway.scenario.problems import checked_setting

POINTS_PER_CNY = 200
PERIOD = 31 * DAY
RANGES = {"1d": DAY, "7d": 7 * DAY, "30d": 30 * DAY, "all": None}
#: Under `apps`, gives each app that is not listed a budget like this one.
EVERY_APP = "*"

_ZERO = Decimal(0)
_UNITS_PER_POINT = {
    "points": Decimal(1),
    "cents": Decimal(100) / POINTS_PER_CNY,
    "micro": Decimal(10**6) / POINTS_PER_CNY,
}
_EXHAUSTED = {
    "INSUFFICIENT_BALANCE": "This period's points are used up.",
    "APP_BUDGET_EXHAUSTED": "This app's budget is used up.",
}


def number(points: Decimal) -> int | float:
    """Points as a JSON number."""
    return int(points) if points == int(points) else float(points)


def figures(name: str, points: Decimal | None) -> Json:
    """An amount as the platform reports it, never below 0, beside its deprecated forms."""
    return {
        f"{name}_{unit}": None if points is None else number(max(points, _ZERO) * rate)
        for unit, rate in _UNITS_PER_POINT.items()
    }


@dataclass
class Budget:
    """A published app's keys. Assign to one to change it in mid-test."""

    budget_points: Decimal | None = None
    spent_points: Decimal = _ZERO

    def __setattr__(self, name: str, value: object) -> None:
        vars(self)[name] = checked_setting(AppSettings, name, value)

    def __setitem__(self, name: str, value: object) -> None:
        setattr(self, name, value)

    def __getitem__(self, name: str) -> Decimal | None:
        value: Decimal | None = vars(self)[name]
        return value

    def as_json(self) -> Json:
        return {key: None if value is None else number(value) for key, value in vars(self).items()}


class Apps(dict[str, Budget]):
    """Published apps by name. Assigning a dict of keys publishes one."""

    def __setitem__(self, name: str, keys: Budget | Json | AppSettings) -> None:
        given = vars(keys) if isinstance(keys, Budget) else keys
        settings = checked_setting(PluginXSettings, "apps", {name: given})[name]
        super().__setitem__(name, Budget(**dict(settings)))


class Ledger:
    def __init__(self, settings: PluginXSettings, timeline: Timeline) -> None:
        self.plan_points = settings.plan_points
        self.apps = Apps({name: Budget(**dict(app)) for name, app in settings.apps.items()})
        self._starting_balance = self._balance = settings.balance_points
        self._timeline = timeline
        self._period = 0
        #: Points and requests by app (None for all local projects), then by time and model.
        self._history: defaultdict[str | None, dict[tuple[int, str], tuple[Decimal, int]]]
        self._history = defaultdict(dict)

    @property
    def balance(self) -> Decimal:
        """Below 0 after a call that cost more than was left."""
        self._renew()
        return self._balance

    @balance.setter
    def balance(self, points: Decimal) -> None:
        self._renew()
        self._balance = points

    def published(self, app: str) -> Budget | None:
        """None for a local project."""
        if app not in self.apps and EVERY_APP in self.apps:
            self.apps[app] = self.apps[EVERY_APP]
        return self.apps.get(app)

    def admit(self, app: str) -> None:
        if reason := self._exhausted_reason(app):
            raise RefusalError(reason, _EXHAUSTED[reason])

    def charge(self, app: str, model: str, points: Decimal) -> None:
        self.balance -= points
        if budget := self.published(app):
            vars(budget)["spent_points"] += points
        history, key = self._history_of(app), (self._timeline.now(), model)
        before, requests = history.get(key, (_ZERO, 0))
        history[key] = (before + points, requests + 1)

    def budget(self, app: str) -> Json:
        if budget := self.published(app):
            limit, spent = budget.budget_points, budget.spent_points
        else:
            limit, spent = None, sum((each[0] for each in self._history_of(app).values()), _ZERO)
        remaining = self._budget_left(app)
        return figures("budget", limit) | figures("spent", spent) | figures("remaining", remaining)

    def spendable(self, app: str) -> Json:
        balance, left = max(self.balance, _ZERO), self._budget_left(app)
        by_budget = left is not None and left < balance
        reason = self._exhausted_reason(app)
        return {
            **figures("spendable", left if by_budget else balance),
            "balance_points": number(balance),
            **({} if left is None else {"budget_remaining_points": number(left)}),
            "exhausted": reason is not None,
            "exhausted_reason": reason,
            "limiting_factor": "budget" if by_budget else "balance",
        }

    def usage(self, app: str, range_name: str) -> Json:
        span, now = RANGES[range_name], self._timeline.now()
        by_model: defaultdict[str, list[tuple[Decimal, int]]] = defaultdict(list)
        for (at, model), entry in self._history_of(app).items():
            if span is None or now - span < at <= now:
                by_model[model].append(entry)
        return {
            "range": range_name,
            "total": _sum([entry for entries in by_model.values() for entry in entries]),
            "by_model": [{"model": model, **_sum(each)} for model, each in by_model.items()],
        }

    def _history_of(self, app: str) -> dict[tuple[int, str], tuple[Decimal, int]]:
        return self._history[app if self.published(app) else None]

    def _budget_left(self, app: str) -> Decimal | None:
        budget = self.published(app)
        if budget is None or budget.budget_points is None:
            return None
        return max(budget.budget_points - budget.spent_points, _ZERO)

    def _exhausted_reason(self, app: str) -> str | None:
        if self.balance <= 0:
            return "INSUFFICIENT_BALANCE"
        return "APP_BUDGET_EXHAUSTED" if self._budget_left(app) == 0 else None

    def _renew(self) -> None:
        period = (self._timeline.now() - self._timeline.origin) // PERIOD
        if period > self._period:
            self._period = period
            self._balance = self._starting_balance if self.plan_points is None else self.plan_points


def _sum(entries: list[tuple[Decimal, int]]) -> Json:
    points = sum((points for points, _ in entries), _ZERO)
    return figures("charge", points) | {"requests": sum(requests for _, requests in entries)}
