"""Properties over inputs that the state machine's short lists do not hold."""

import json
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from hypothesis import given, settings
from hypothesis import strategies as st

from fakegateway import Gateway
from tests.toolzen.callers import AI_PERMISSIONS, SyncCaller, returns, throws
from tests.toolzen.scripts import CHAT_UNAFFECTED, DONE, UNKNOWN_TOOL, calling, told

quick = settings(max_examples=40)
json_texts = st.recursive(
    st.none() | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=4,
).map(json.dumps)
argument_texts = st.one_of(
    st.text(), json_texts, st.builds(lambda text, end: text[:end], json_texts, st.integers(0, 9))
)
tool_calls = st.fixed_dictionaries(
    {"name": st.just("tool") | st.text("tolTé _", max_size=5), "raw_arguments": argument_texts}
)
long_texts = st.builds(str.__mul__, st.text(max_size=3), st.sampled_from([1, 11_000, 33_000]))
bodies = st.builds(returns, long_texts | st.lists(long_texts, max_size=2)) | st.builds(
    throws, long_texts
)


def open_plugin(gateway, code="sample"):
    return SyncCaller(gateway, code, AI_PERMISSIONS)


@quick
@given(st.lists(st.lists(tool_calls, min_size=1, max_size=3), max_size=9), bodies, st.booleans())
def test_no_model_output_or_handler_breaks_a_conversation(rounds, body, is_streamed):
    with Gateway({"turns": [*({"tool_calls": calls} for calls in rounds), DONE]}) as gateway:
        plugin = open_plugin(gateway)
        plugin.register("tool", body)
        result = plugin.ai(tools=["tool"], callback=is_streamed).result
    results, run = told(gateway.transcript), [call for calls in rounds[:7] for call in calls]
    assert result["rounds"] == min(len(rounds) + 1, 8)
    assert [text == UNKNOWN_TOOL for text in results] == [call["name"] != "tool" for call in run]
    assert all(len(text.encode("utf-16-le", "surrogatepass")) <= 64_000 for text in results)
    assert all(type(arguments) is dict for arguments in plugin.seen())


@quick
@given(st.integers(0, 20), st.integers(0, 20), st.lists(st.integers(0, 2), max_size=8))
def test_plugins_together_never_spend_more_than_the_pool(limit, used, askers):
    turns = [calling("tool", repeat=2), DONE]
    with Gateway({"turns": turns}, daily_limit=limit, used=used) as gateway:
        plugins = [open_plugin(gateway, code) for code in "abc"]
        errors = [plugins[asker].ai().error for asker in askers]
    left = max(limit - used, 0)
    assert len(gateway.transcript.requests) == min(left, 3 * len(askers))
    assert errors.count(None) == min(left // 3, len(askers))
    assert all(CHAT_UNAFFECTED in error["message"] for error in errors[left // 3 :])


@quick
@given(
    st.sampled_from(["Asia/Kathmandu", "Europe/London", "America/Havana", "Pacific/Kiritimati"]),
    st.datetimes(datetime(2020, 1, 1), datetime(2040, 1, 1), timezones=st.just(UTC)),
    st.timedeltas(timedelta(0), timedelta(hours=26)),
)
def test_the_pool_refills_exactly_when_the_local_date_changes(zone, start, wait):
    before, after = (each.astimezone(ZoneInfo(zone)).date() for each in (start, start + wait))
    with Gateway(now=start, timezone=zone, used=50) as gateway:
        gateway.clock.advance(wait)
        assert open_plugin(gateway).remaining() == (0 if before == after else 50)
