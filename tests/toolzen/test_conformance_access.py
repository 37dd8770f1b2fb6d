"""Who may call, and what it costs: T1 to T6 and T16 to T18, through every caller."""

from datetime import UTC, datetime, timedelta

import pytest

from fakegateway import PluginError
from tests.toolzen.scripts import CHAT_UNAFFECTED, DONE, IN_JAVASCRIPT, calling, script, scripts

THREE_ROUNDS = (calling("tool", repeat=2), DONE)
TICK = timedelta(microseconds=1)
LEVELLED = ["ai", "allAiModels", "registerTool", "hasCapability", "getApiLevel", "getCapabilities"]


@script()
def test_t1_ai_needs_ai_chat_and_listing_models_does_not(open_plugin, transcript):
    plugin = open_plugin(permissions=["ai:tools"])
    assert plugin.register("tool") is True
    message = plugin.ai().error["message"]
    assert message == "The plugin lacks the permission ai:chat: add it to manifest.json."
    assert transcript.notes("rejected") == [message]
    assert transcript.requests == []
    assert open_plugin("bare", permissions=[]).remaining() == 50


@script()
def test_t1_registering_needs_ai_tools(open_plugin, transcript):
    plugin = open_plugin(permissions=["ai:chat"])
    assert plugin.register("tool") is False
    assert "permission ai:tools" in transcript.warnings[0]
    assert plugin.ai(tools=["tool"]).result["content"] == "Done."
    assert "tools" not in transcript.requests[0].upstream


@script()
def test_t2_plugins_share_one_pool_that_built_in_chat_never_touches(open_plugin, fake_gateway):
    one, other, toolzen = open_plugin("one"), open_plugin("other"), fake_gateway.toolzen
    assert one.remaining() == 50
    one.ai()
    other.ai(model="zen-vision")
    assert (one.remaining(), other.remaining()) == (48, 48)
    assert toolzen.builtin_chat_remaining() == 20
    assert toolzen.builtin_chat_remaining("zen-vision") == 10
    toolzen.spend_builtin_chat(20)
    assert one.remaining() == 48
    assert one.ai().error is None


@script(used=49)
def test_t3_an_empty_pool_rejects_and_says_that_chat_still_works(plugin, fake_gateway, transcript):
    assert plugin.ai().error is None
    error = plugin.ai().error
    assert error["name"] == "Error"
    assert CHAT_UNAFFECTED in error["message"]
    assert (plugin.remaining(), len(transcript.requests)) == (0, 1)
    fake_gateway.toolzen.spend_builtin_chat()
    assert fake_gateway.toolzen.builtin_chat_remaining() == 19


@pytest.mark.parametrize(
    "midnight",
    [
        pytest.param(datetime(2026, 1, 15, 16, tzinfo=UTC), marks=script(used=50), id="default"),
        pytest.param(
            datetime(2026, 1, 15, 5, tzinfo=UTC),
            marks=script(used=50, timezone="America/New_York"),
            id="new-york",
        ),
    ],
)
def test_t4_the_pool_refills_at_the_accounts_midnight(plugin, fake_gateway, midnight):
    fake_gateway.clock.move_to(midnight - TICK)
    assert CHAT_UNAFFECTED in plugin.ai().error["message"]
    fake_gateway.clock.advance(TICK)
    assert plugin.remaining() == 50
    assert plugin.ai().error is None
    assert plugin.remaining() == 49


@script(*THREE_ROUNDS)
def test_t5_each_round_costs_one_unit_and_running_dry_rejects(plugin, account, transcript):
    plugin.register("tool")
    assert plugin.ai(tools=["tool"]).result["rounds"] == 3
    assert plugin.remaining() == 47
    account.used = 48
    assert CHAT_UNAFFECTED in plugin.ai(tools=["tool"]).error["message"]
    assert (account.used, len(transcript.requests), len(plugin.seen())) == (50, 5, 4)


@script(*THREE_ROUNDS, quota_unit="call", used=49)
def test_t5_quota_unit_call_charges_once(plugin, account, transcript):
    assert plugin.ai().result["rounds"] == 3
    assert account.used == 50
    assert CHAT_UNAFFECTED in plugin.ai().error["message"]
    assert len(transcript.requests) == 3


@scripts(fail=[{"error": {"message": "Overloaded."}}], stop=[{"chunks": ["a", "b"]}])
def test_t5_a_refused_call_is_free_and_a_started_round_stays_spent(plugin):
    assert plugin.ai(model="nonesuch").error
    assert plugin.ai(messages=[]).error
    assert plugin.remaining() == 50
    assert plugin.ai("fail").error == {"name": "Error", "message": "Overloaded."}
    assert plugin.remaining() == 49
    assert plugin.ai("stop", abort_at_chunk=1).error["name"] == "AbortError"
    assert plugin.remaining() == 48


@pytest.mark.fakegateway(
    {"models": [{"id": "a", "label": "Ay"}, {"id": "b", "vision": True}]}, used=8
)
def test_t6_models_are_listed_for_free_and_only_when_logged_in(plugin, account, transcript):
    assert plugin.ask("allAiModels") == [
        {"id": "a", "label": "Ay", "remaining": 42, "unlimited": False},
        {"id": "b", "label": "b", "remaining": 42, "unlimited": False, "vision": True},
    ]
    assert (account.used, transcript.requests) == (8, [])
    account.logged_in = False
    assert plugin.ask("allAiModels") == []


@script(unlimited=True, daily_limit=1)
def test_t6_an_unlimited_account_always_has_0_remaining(plugin):
    for _ in range(3):
        listed = plugin.ask("allAiModels")
        assert [(each["remaining"], each["unlimited"]) for each in listed] == [(0, True)] * 3
        assert plugin.ai().error is None


@script(logged_in=False)
def test_t16_ai_rejects_until_the_user_logs_in(plugin, account, transcript):
    assert "登录" in plugin.ai().error["message"]
    assert (account.used, transcript.requests) == (0, [])
    assert plugin.register("tool") is True
    account.logged_in = True
    assert plugin.ai().error is None


def test_t17_both_capabilities_arrive_at_level_8(plugin):
    assert plugin.ask("getApiLevel") == 8
    assert all(map(plugin.has, LEVELLED))
    for name in ("ai:chat", "ai:tools"):
        assert plugin.ask("hasCapability", name) is True
        assert name in plugin.ask("getCapabilities")
    assert plugin.ask("hasCapability", "ai:telepathy") is False


@script(api_level=7)
def test_t17_an_older_client_rejects_and_says_so(plugin, account):
    for level in range(1, 8):
        account.api_level = level
        assert plugin.ask("getApiLevel") == level
        assert "needs API level 8" in plugin.ai().error["message"]
        assert plugin.ask("allAiModels") == []
        assert plugin.register("tool") is False
        assert plugin.ask("hasCapability", "ai:chat") is False
        assert plugin.ask("hasCapability", "ai:tools") is False
        assert plugin.ask("hasCapability", "network:fetch") is True
    assert account.used == 0


@script(api_level=0)
def test_t17_the_oldest_client_has_none_of_the_six_methods(plugin):
    assert list(filter(plugin.has, LEVELLED)) == []
    assert plugin.exit() == []


@IN_JAVASCRIPT
@script(api_level=7)
@pytest.mark.parametrize("manifest", [{"requires": ["ai:chat"]}, {"minApiLevel": 8}], ids=str)
def test_t18_an_unmet_manifest_is_stopped_before_its_code_loads(open_plugin, transcript, manifest):
    with pytest.raises(PluginError, match="upgrade ToolZen"):
        open_plugin(source="console.log('loaded'); export default {};", **manifest)
    assert transcript.notes("console") == []


@IN_JAVASCRIPT
@script(api_level=7)
def test_t18_a_missing_optional_capability_only_gives_a_notice(open_plugin, transcript):
    plugin = open_plugin(
        requires=["network:fetch"], minApiLevel=7, optional=["ai:chat", "lan:scan"]
    )
    assert plugin.ask("getApiLevel") == 7
    assert transcript.warnings == ["This client lacks the optional ai:chat."]
