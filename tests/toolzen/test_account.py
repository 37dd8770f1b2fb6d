"""The pools, the calendar, and settings that change in mid-test."""

from datetime import UTC, datetime, timedelta

import pytest
from freezegun import freeze_time

from fakegateway import Gateway, HostError, QuotaExhaustedError, ScenarioError
from tests.support import user
from tests.toolzen.scripts import DONE, calling, script

TICK = timedelta(microseconds=1)


def remaining(api):
    return api.all_ai_models()[0].remaining


def rejection(action):
    with pytest.raises(HostError) as caught:
        action()
    return type(caught.value), caught.value.status, caught.value.code


@script(daily_limit=1)
def test_the_reset_follows_a_default_freeze(api, drive):
    with freeze_time("2030-06-01 15:59:59") as frozen:
        drive(api.ai(user()))
        with pytest.raises(QuotaExhaustedError):
            drive(api.ai(user()))
        frozen.tick()
        assert drive(api.ai(user())).content == "Done."


@script(used=50)
def test_what_is_spent_at_the_start_belongs_to_the_first_frozen_day(fake_gateway, api):
    with freeze_time("2030-06-01 15:59:59"):
        assert remaining(api) == 0
        fake_gateway.clock.advance(timedelta(seconds=1))
        assert datetime.now(UTC) == datetime(2030, 6, 1, 16, tzinfo=UTC)
        assert remaining(api) == 50


def test_a_gateway_made_inside_a_freeze_starts_on_that_day():
    with freeze_time("2030-06-01") as frozen, Gateway("quota-spent") as gateway:
        frozen.tick(timedelta(days=1))
        assert gateway.toolzen.account.used == 0
        frozen.move_to("2030-06-01")
        assert gateway.toolzen.account.used == 50


@pytest.mark.parametrize(
    ("zone", "start", "hours"),
    [
        ("America/New_York", "2026-03-08T05:00:00Z", 23),
        ("America/New_York", "2026-11-01T04:00:00Z", 25),
        ("America/Santiago", "2026-09-06T04:00:00Z", 23),  # This day has no 00:00.
        ("Australia/Lord_Howe", "2026-10-03T13:30:00Z", 23.5),
    ],
)
def test_a_day_lasts_as_long_as_daylight_saving_makes_it(zone, start, hours):
    with Gateway(now=start, timezone=zone, used=50) as gateway:
        api = gateway.toolzen.api()
        gateway.clock.advance(timedelta(hours=hours) - TICK)
        assert remaining(api) == 0
        gateway.clock.advance(TICK)
        assert remaining(api) == 50
        gateway.clock.move_to(datetime.fromisoformat(start) - TICK)
        assert remaining(api) == 50


@script(calling("tool"), {"content": "Done.", "delay": 1}, used=49, now="2026-01-15T15:59:59Z")
def test_each_round_is_charged_to_the_day_on_which_it_starts(fake_gateway, api, account):
    api.register_tool({"name": "tool"}, lambda _: fake_gateway.clock.advance(timedelta(seconds=1)))
    assert api.ai(user(), tools=["tool"]).result().rounds == 2
    assert account.used == 1


@script(calling("tool"), DONE, quota_unit="call")
def test_logging_out_in_mid_loop_rejects_the_next_round(api, account):
    api.register_tool({"name": "tool"}, lambda _: setattr(account, "logged_in", False))
    assert rejection(api.ai(user(), tools=["tool"]).result) == (HostError, 401, "UNAUTHORIZED")


@script(used=30)
def test_settings_change_in_mid_test(api, account):
    account.daily_limit = 10
    assert remaining(api) == 0
    assert rejection(api.ai(user()).result) == (QuotaExhaustedError, 429, "insufficient_quota")
    account.used = 9
    assert remaining(api) == 1
    account.unlimited = True
    api.ai(user()).result()
    assert repr(account) == (
        "Account(logged_in=True, daily_limit=10, used=10, unlimited=True, api_level=8, "
        "timezone='Asia/Shanghai', quota_unit='round')"
    )


@pytest.mark.parametrize(
    ("key", "value"), [("used", -1), ("timezone", "Mars/Base"), ("quota_unit", 1), ("limit", 5)]
)
def test_a_bad_setting_is_refused(account, key, value):
    before = repr(account)
    with pytest.raises(ScenarioError, match=f"^{key}: "):
        setattr(account, key, value)
    assert repr(account) == before


@script(unlimited=True)
def test_each_model_has_a_built_in_pool_that_refills_too(fake_gateway, account):
    def left():
        return [toolzen.builtin_chat_remaining(each) for each in ("zen-chat", "zen-reasoner")]

    toolzen = fake_gateway.toolzen
    toolzen.spend_builtin_chat(0)
    toolzen.spend_builtin_chat(2, "zen-reasoner")
    with pytest.raises(QuotaExhaustedError, match="内置对话次数已用完"):
        toolzen.spend_builtin_chat(4, "zen-reasoner")
    assert left() == [20, 3]
    toolzen.spend_builtin_chat(3, "zen-reasoner")
    assert (left(), account.used) == ([20, 0], 0)
    spent = rejection(lambda: toolzen.spend_builtin_chat(model="zen-reasoner"))
    assert spent == (QuotaExhaustedError, 429, "insufficient_quota")
    fake_gateway.clock.advance(timedelta(days=1))
    assert left() == [20, 5]


@script(logged_in=False)
def test_built_in_chat_needs_a_login_a_model_and_a_count(fake_gateway):
    spend = fake_gateway.toolzen.spend_builtin_chat
    assert rejection(spend) == (HostError, 401, "UNAUTHORIZED")
    assert rejection(lambda: spend(model="nonesuch")) == (HostError, 404, "model_not_found")
    for count in (-1, 1.0, True):
        with pytest.raises(ValueError, match=f"whole number of 0 or more, not {count}"):
            spend(count)
