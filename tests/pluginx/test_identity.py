"""P1 to P3: who may call, and to which app a call belongs."""

import json

import pytest

from tests.pluginx.callers import LINKS, PICTURE, REQUESTS, ask

COSTS_TWO = {"turns": [{"content": "Hi.", "cost_points": 2}]}


@pytest.mark.fakegateway(COSTS_TWO)
def test_p1_lfmodel_has_all_eleven_methods(lf):
    calls = REQUESTS | dict.fromkeys(LINKS)
    assert len(calls) == 11
    assert lf.stream(calls.pop("chatStream")).text == "Hi."
    for method, argument in calls.items():
        assert type(lf.call(method, argument)) is (str if method in LINKS else dict)


@pytest.mark.fakegateway(COSTS_TWO, apps={"notes": {}, "other": {}})
def test_p2_a_call_belongs_to_the_current_app_whatever_it_claims(lf, account, transcript):
    lf.chat(ask(app_scope="other"))
    lf.stream(ask(app_scope="other"))
    lf.image(PICTURE | {"app_scope": "other"})
    lf.chat(ask())

    assert [each.upstream["app_scope"] for each in transcript.requests] == ["notes"] * 4
    assert {each.caller for each in transcript.requests} == {"pluginx:notes"}
    assert (account.apps["notes"].spent_points, account.apps["other"].spent_points) == (8, 0)


@pytest.mark.fakegateway("logged-out")
def test_p2_assumed_logged_out_calls_are_unauthorized(lf, account, transcript):
    for method, argument in REQUESTS.items():
        error = lf.failure(method, argument)
        assert error.error_code == "UNAUTHORIZED"
        assert error.status == (0 if method == "chatStream" else 401)
        assert str(error) == "The user is not logged in to PluginX."
    assert transcript.requests == transcript.notes("query") == []
    entries = json.loads(transcript.to_json())["entries"]
    assert [(each["kind"], each["caller"]) for each in entries] == [
        ("rejected", "pluginx:notes")
    ] * len(REQUESTS)

    account.logged_in = True
    assert lf.getBalance()["balance_points"] == 1000


@pytest.mark.fakegateway(COSTS_TWO, apps={"notes": {"budget_points": 10}})
def test_p3_local_projects_are_pooled_and_a_published_app_stands_alone(connect):
    notes, draft, sketch = connect("notes"), connect("draft"), connect("sketch")
    for caller in (notes, draft, sketch, sketch):
        caller.chat(ask())

    for local in (draft, sketch):
        budget = local.getBudget()
        assert (budget["budget_points"], budget["remaining_points"]) == (None, None)
        assert budget["spent_points"] == local.getUsage()["total"]["charge_points"] == 6
        assert local.getBudgetUrl() == "https://pluginx.invalid/points"
    assert notes.getUsage()["total"]["charge_points"] == 2
    assert notes.getBudget()["remaining_points"] == 8
