"""Reading and changing the account in mid-test."""

from datetime import timedelta

import pytest

from fakegateway import ScenarioError
from tests.pluginx.callers import ask

pytestmark = pytest.mark.fakegateway(
    {"turns": [{"content": "Hi.", "cost_points": 0.1}]}, apps={"notes": {"budget_points": 5}}
)


@pytest.fixture
def lf(fake_gateway):
    return fake_gateway.pluginx.lfmodel("notes")


def test_every_key_reads_as_a_plain_value(lf, account):
    lf.chat(ask())

    assert (account.balance_points, account.apps["notes"].spent_points) == (999.9, 0.1)
    assert account.apps == {"notes": {"budget_points": 5, "spent_points": 0.1}}
    assert repr(account) == (
        "Account(logged_in=True, balance_points=999.9, plan_points=None, paid_plan=False, "
        "curated=None, allow_uncurated=True, connection='online', "
        "apps={'notes': {'budget_points': 5, 'spent_points': 0.1}})"
    )


def test_a_budget_changes_by_attribute_or_by_item(lf, account):
    account.apps["notes"].budget_points += 3
    account.apps["notes"]["spent_points"] = 2.5

    assert lf.get_budget()["remaining_points"] == 5.5


def test_each_way_to_add_to_a_dict_publishes_an_app(fake_gateway, account):
    account.apps["a"] = {"budget_points": 1}
    account.apps.update({"b": {"budget_points": 2}}, c={"budget_points": 3})
    account.apps |= {"d": {"budget_points": 4}}
    account.apps["e"] = account.apps.setdefault("notes", {"budget_points": 99})
    account.apps.setdefault("f", {"budget_points": 6})

    budgets = [fake_gateway.pluginx.lfmodel(app).get_budget() for app in "abcdef"]
    assert [budget["remaining_points"] for budget in budgets] == [1, 2, 3, 4, 5, 6]
    assert account.apps["e"] is not account.apps["notes"]


def test_an_app_that_is_removed_is_a_local_project(lf, account):
    del account.apps["notes"]

    assert lf.get_budget()["budget_points"] is None
    with pytest.raises(KeyError, match=r"'notes' is a local project\. Assign apps\['notes'\]"):
        account.apps["notes"]


def test_a_star_gives_each_unlisted_app_its_own_budget(lf, fake_gateway, account):
    account.apps["*"] = {"budget_points": 2}
    fake_gateway.pluginx.lfmodel("one").chat(ask())

    assert account.apps["one"] == {"budget_points": 2, "spent_points": 0.1}
    assert account.apps["two"] == {"budget_points": 2, "spent_points": 0}
    assert lf.get_budget()["budget_points"] == 5


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("balance", 5, "balance: unknown key. Did you mean 'balance_points'?"),
        ("balance_points", -1, "balance_points: must be greater than or equal to 0"),
        ("connection", "flaky", "connection: must be 'online', 'offline' or 'no-channel'"),
        ("apps", {"notes": {"budget": 1}}, "apps.notes.budget: unknown key."),
        (
            "curated",
            ["chat-free", "chat-fre"],
            "curated: 'chat-fre' is not in the catalogue. Did you mean 'chat-free'?",
        ),
    ],
    ids=["key", "amount", "choice", "app", "model"],
)
def test_a_bad_value_is_refused_and_changes_nothing(account, key, value, message):
    before = repr(account)
    with pytest.raises(ScenarioError) as raised:
        setattr(account, key, value)

    assert str(raised.value).startswith(message)
    assert repr(account) == before


def test_a_bad_budget_is_refused(account):
    with pytest.raises(ScenarioError, match="Did you mean 'spent_points'"):
        account.apps["notes"].spent_point = 1
    with pytest.raises(ScenarioError, match=r"apps\.new\.budget_points: must be"):
        account.apps.update(new={"budget_points": "plenty"})


def test_a_change_comes_after_a_reset_that_was_already_due(fake_gateway, account):
    fake_gateway.clock.advance(timedelta(days=31))
    account.plan_points = 70
    assert (account.balance_points, account.plan_points) == (1000, 70)

    fake_gateway.clock.advance(timedelta(days=31))
    account.balance_points = 3
    assert account.balance_points == 3

    fake_gateway.clock.advance(timedelta(days=31))
    assert account.balance_points == 70
