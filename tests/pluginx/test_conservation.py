"""Points are conserved within each 31-day period, whatever callers do and in whatever order."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from fractions import Fraction
from itertools import islice
from random import Random
from threading import Barrier

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from fakegateway import Gateway, LFModelError
from fakegateway.pluginx import ledger
from tests.pluginx.callers import PICTURE, ask

PERIOD = timedelta(days=31)
APPS = ("capped", "unlimited", "draft", "sketch")
#: Whose usage and spending each app's charges count towards. Local projects share theirs.
POOL = {"capped": "capped", "unlimited": "unlimited", "draft": "draft", "sketch": "draft"}
TEXT = {"content": "The points must add up. 积分必须守恒。"}
TURNS = {
    "listed": TEXT,
    "tenth": TEXT | {"cost_points": 0.1},
    "dear": TEXT | {"cost_points": 33.333333},
    "slow": TEXT | {"cost_points": 3, "delay": 60},
    "refused": TEXT | {"cost_points": 5, "error": {"code": "NO_AVAILABLE_PROVIDER"}},
    "broken": TEXT | {"cost_points": 5, "error": {"code": "UPSTREAM_ERROR", "after_chunks": 2}},
    "dropped": TEXT | {"cost_points": 7, "disconnect_after": 2},
}
MODELS = ("chat-standard", "chat-vision", "chat-free")
SCENARIO = {"conversations": [{"when": {"user": key}, "turns": [TURNS[key]]} for key in TURNS]}


def exact(points):
    return Fraction(str(points))


class Books:
    """Makes calls, and keeps its own count of the charges that they report."""

    def __init__(self, balance, budget):
        apps = {"capped": {"budget_points": budget}, "unlimited": {}}
        self.gateway = Gateway(SCENARIO, balance_points=balance, apps=apps)
        self.clients = {app: self.gateway.pluginx.lfmodel(app) for app in APPS}
        self.seen = []
        self._balance = exact(balance)
        self._start = self.gateway.clock.now()
        self._period = 0
        self._charged_earlier = 0

    def call(self, app, method, payload):
        try:
            reply = getattr(self.clients[app], method)(payload)
        except LFModelError as error:
            return error.error_code
        self.seen.append((app, reply["lingfeng_billing"]["charge_points"]))
        return None

    def read(self, app, stream, count):
        try:
            for item in islice(stream, count):
                # The last delta shows the charge, and a caller may leave before the billing item.
                if usage := item.get("data", {}).get("usage"):
                    self.seen.append((app, usage["cost_points"]))
        except LFModelError:
            pass

    def charges(self):
        """What callers saw, and what aborted and dropped streams cost, by pool."""
        unseen = [
            (request.upstream["app_scope"], request.cost_points)
            for request in self.gateway.transcript.requests
            if request.status in ("aborted", "dropped")
        ]
        totals = dict.fromkeys(POOL.values(), 0)
        for app, points in self.seen + unseen:
            totals[POOL[app]] += exact(points)
        return totals

    def time_left(self):
        return self._start + (self._period + 1) * PERIOD - self.gateway.clock.now()

    def advance(self, duration):
        self.gateway.clock.advance(duration)
        if (period := (self.gateway.clock.now() - self._start) // PERIOD) != self._period:
            self._period, self._charged_earlier = period, sum(self.charges().values())

    def check(self):
        charges = self.charges()
        for app, client in self.clients.items():
            usage = client.get_usage(range="all")
            assert exact(usage["total"]["charge_points"]) == charges[POOL[app]]
            assert (
                sum(exact(row["charge_points"]) for row in usage["by_model"]) == charges[POOL[app]]
            )
            assert exact(client.get_budget()["spent_points"]) == charges[POOL[app]]
        fall = self._balance - exact(self.clients["draft"].get_balance()["balance_points"])
        overdraft = max(0, -exact(self.gateway.pluginx.account.balance_points))
        assert fall + overdraft == sum(charges.values()) - self._charged_earlier


apps, models = st.sampled_from(APPS), st.sampled_from(MODELS)
# Without the delay, which could cross a reset in mid-call. Open streams cross them instead.
questions = st.sampled_from([key for key in TURNS if key != "slow"])
amounts = st.sampled_from([0, 0.05, 40, 1000])


class Spending(RuleBasedStateMachine):
    @initialize(balance=amounts, budget=amounts)
    def open_books(self, balance, budget):
        self.books = Books(balance, budget)
        self.streams = []

    @rule(app=apps, question=questions, model=models)
    def chat(self, app, question, model):
        reason = self.books.clients[app].get_spendable()["exhausted_reason"]
        code = self.books.call(app, "chat", ask(question, model))
        if reason and model != "chat-free":
            assert code == reason
        else:
            assert code not in ("INSUFFICIENT_BALANCE", "APP_BUDGET_EXHAUSTED")

    @rule(app=apps, question=questions)
    def image(self, app, question):
        self.books.call(app, "image", PICTURE | {"prompt": question})

    @rule(app=apps, question=questions, model=models, count=st.integers(1, 4))
    def open_stream(self, app, question, model, count):
        stream = self.books.clients[app].chat_stream(ask(question, model))
        self.books.read(app, stream, count)
        self.streams.append((app, stream))

    @precondition(lambda self: self.streams)
    @rule(which=st.integers(0, 9), count=st.integers(0, 8))
    def read_on_and_leave(self, which, count):
        app, stream = self.streams.pop(which % len(self.streams))
        with stream:
            self.books.read(app, stream, count)

    @rule(days=st.sampled_from([0.5, 7, 20, 31, 70]))
    def pass_time(self, days):
        self.books.advance(timedelta(days=days))

    @rule(early=st.sampled_from([0, 1]))
    def go_to_the_reset(self, early):
        self.books.advance(self.books.time_left() - timedelta(microseconds=early))

    @invariant()
    def points_are_conserved(self):
        self.books.check()


TestStateMachine = Spending.TestCase
TestStateMachine.settings = settings(max_examples=100, stateful_step_count=40)


def switch_inside_the_ledger(frame, event, _):
    """A profile hook. Left to themselves, threads almost never switch where a race would be."""
    if event == "call" and frame.f_code.co_filename == ledger.__file__:
        time.sleep(0)


@pytest.mark.parametrize("balance", [300, 100_000], ids=["running-dry", "ample"])
def test_points_are_conserved_from_16_threads(balance):
    books = Books(balance, budget=balance // 10)

    def end_period():
        books.check()
        books.advance(books.time_left())

    def spend(seed):
        random = Random(seed)
        for _ in range(3):
            start.wait(60)
            for _ in range(15):
                act_at_random(books, random)
            end.wait(60)

    start, end = Barrier(16), Barrier(16, end_period)
    with ThreadPoolExecutor(
        16, initializer=sys.setprofile, initargs=[switch_inside_the_ledger]
    ) as threads:
        errors = [done.exception() for done in [threads.submit(spend, n) for n in range(16)]]

    assert errors == [None] * 16
    statuses = {request.status for request in books.gateway.transcript.requests}
    assert statuses == {"done", "aborted", "failed", "dropped"}


def act_at_random(books, random):
    app, question = random.choice(APPS), random.choice(list(TURNS))
    payload, dice = ask(question, random.choice(MODELS)), random.random()
    if dice < 0.3:
        books.call(app, "chat", payload)
    elif dice < 0.35:
        books.call(app, "image", PICTURE | {"prompt": question})
    elif dice < 0.9:
        with books.clients[app].chat_stream(payload) as stream:
            books.read(app, stream, random.randrange(9))
    else:
        books.gateway.clock.advance(timedelta(hours=1))
