"""P18 to P22: the wallet, budgets, usage and the payment links."""

from datetime import timedelta

import pytest

from tests.pluginx.callers import ask

pytestmark = pytest.mark.fakegateway({"turns": [{"content": "Hi.", "cost_points": 10}]})

TICK = timedelta(microseconds=1)
PERIOD = timedelta(days=31)


def points(reply):
    """A reply without its deprecated fields."""
    return {key: value for key, value in reply.items() if not key.endswith(("_cents", "_micro"))}


@pytest.mark.fakegateway(apps={"notes": {}})
def test_p18_all_apps_share_one_wallet(connect, transcript):
    notes, draft = connect("notes"), connect("draft")
    notes.chat(ask())
    draft.chat(ask())

    balance = {"balance_points": 980, "balance_cents": 490, "balance_micro": 4_900_000}
    assert notes.getBalance() == draft.getBalance() == balance
    assert transcript.notes("query") == ["getBalance()"] * 2


@pytest.mark.fakegateway(balance_points=15, apps={"notes": {"budget_points": 100}})
def test_p18_points_reset_every_31_days_and_assumed_budgets_do_not(lf, fake_gateway):
    lf.chat(ask())
    fake_gateway.clock.advance(PERIOD - TICK)
    assert lf.getBalance()["balance_points"] == 5
    lf.chat(ask())

    fake_gateway.clock.advance(TICK)
    assert lf.getBalance()["balance_points"] == 15
    lf.chat(ask())
    fake_gateway.clock.advance(PERIOD - TICK)
    assert lf.getBalance()["balance_points"] == 5
    fake_gateway.clock.advance(3 * PERIOD)
    assert (lf.getBalance()["balance_points"], lf.getBudget()["spent_points"]) == (15, 30)


@pytest.mark.fakegateway(balance_points=0, plan_points=500)
def test_p18_assumed_a_reset_gives_plan_points_and_going_back_undoes_nothing(lf, fake_gateway):
    start = fake_gateway.clock.now()
    fake_gateway.clock.advance(PERIOD)
    lf.chat(ask())

    for moment in (start, start + PERIOD):
        fake_gateway.clock.move_to(moment)
        assert lf.getBalance()["balance_points"] == 490


@pytest.mark.fakegateway(apps={"notes": {"budget_points": 30, "spent_points": 4}})
def test_p19_the_budget_shows_limit_spent_and_remaining(lf, account, transcript):
    lf.chat(ask())
    budget = lf.getBudget()

    assert points(budget) == {"budget_points": 30, "spent_points": 14, "remaining_points": 16}
    assert (budget["budget_cents"], budget["spent_cents"], budget["remaining_cents"]) == (15, 7, 8)
    assert (budget["spent_micro"], transcript.notes("query")) == (70_000, ["getBudget()"])
    account.apps["notes"].budget_points = None
    unlimited = {"budget_points": None, "spent_points": 14, "remaining_points": None}
    assert points(lf.getBudget()) == unlimited


def test_p20_spendable_is_the_lesser_of_balance_and_budget(lf, account, transcript):
    for balance, budget, spendable, factor, reason in [
        (50, None, 50, "balance", None),
        (50, 20, 20, "budget", None),
        (50, 80, 50, "balance", None),
        (50, 50, 50, "balance", None),
        (0.5, 0.25, 0.25, "budget", None),
        (50, 0, 0, "budget", "APP_BUDGET_EXHAUSTED"),
        (0, 20, 0, "balance", "INSUFFICIENT_BALANCE"),
        (0, 0, 0, "balance", "INSUFFICIENT_BALANCE"),
    ]:
        account.balance_points, account.apps = balance, {"notes": {"budget_points": budget}}
        reply = lf.getSpendable()
        assert points(reply) == {
            "spendable_points": spendable,
            "balance_points": balance,
            **({} if budget is None else {"budget_remaining_points": budget}),
            "exhausted": reason is not None,
            "exhausted_reason": reason,
            "limiting_factor": factor,
        }
        assert reply["spendable_cents"] == spendable / 2
        if reason:
            assert lf.failure("chat", ask()).error_code == reason
    assert set(transcript.notes("query")) == {"getSpendable()"}


@pytest.mark.fakegateway(balance_points=0.5, apps={"notes": {"budget_points": 1}})
def test_p20_assumed_the_last_call_is_charged_in_full_and_figures_stop_at_zero(lf, account):
    assert lf.chat(ask())["usage"]["cost_points"] == 10

    spendable = lf.getSpendable()
    assert {spendable[key] for key in spendable if key.endswith("_points")} == {0}
    assert set(lf.getBalance().values()) == {0}
    assert points(lf.getBudget()) == {"budget_points": 1, "spent_points": 10, "remaining_points": 0}
    assert account.balance_points == -9.5
    assert lf.failure("chat", ask()).error_code == "INSUFFICIENT_BALANCE"


def test_p21_usage_covers_a_range_on_the_gateways_clock(lf, fake_gateway, transcript):
    def totals():
        ranges = [{"range": "1d"}, None, {"range": "7d"}, {"range": "30d"}, {"range": "all"}]
        return [lf.getUsage(options)["total"]["charge_points"] for options in ranges]

    start = fake_gateway.clock.now()
    lf.chat(ask())
    for elapsed, expected in [
        (timedelta(days=1) - TICK, [10, 10, 10, 10, 10]),
        (timedelta(days=1), [0, 10, 10, 10, 10]),
        (timedelta(days=7) - TICK, [0, 10, 10, 10, 10]),
        (timedelta(days=7), [0, 0, 0, 10, 10]),
        (timedelta(days=30) - TICK, [0, 0, 0, 10, 10]),
        (timedelta(days=30), [0, 0, 0, 0, 10]),
        (-TICK, [0, 0, 0, 0, 10]),
    ]:
        fake_gateway.clock.move_to(start + elapsed)
        assert totals() == expected, elapsed
    assert transcript.notes("query")[:2] == ['getUsage({"range":"1d"})', "getUsage()"]


def test_p21_usage_is_split_by_model(lf, fake_gateway):
    for model in ("chat-standard", "chat-standard", "chat-vision"):
        lf.chat(ask(model=model))
    fake_gateway.clock.advance(timedelta(hours=1))
    lf.chat(ask(model="chat-standard"))
    usage = lf.getUsage()

    assert usage["range"] == "7d"
    total = {"charge_points": 40, "charge_cents": 20, "charge_micro": 200_000, "requests": 4}
    assert usage["total"] == total
    assert [points(row) for row in usage["by_model"]] == [
        {"model": "chat-standard", "charge_points": 30, "requests": 3},
        {"model": "chat-vision", "charge_points": 10, "requests": 1},
    ]


@pytest.mark.fakegateway(apps={"笔记/a&b": {}}, logged_in=False, connection="offline")
def test_p22_links_name_the_app_and_assumed_need_no_gateway(connect):
    lf = connect("笔记/a&b")

    assert lf.getPlansUrl() == "https://pluginx.invalid/plans"
    assert lf.getBudgetUrl() == "https://pluginx.invalid/ai/budget?app=%E7%AC%94%E8%AE%B0%2Fa%26b"
