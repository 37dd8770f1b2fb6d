"""Tools and the loop: T10 to T15, through every caller."""

import math

import pytest

from tests.support import user
from tests.toolzen.callers import Body, returns, throws
from tests.toolzen.scripts import (
    DONE,
    NOT_AN_OBJECT,
    NOT_JSON,
    UNKNOWN_TOOL,
    calling,
    offered,
    script,
    scripts,
    sending,
    told,
)

WEATHER = {
    "name": "tool",
    "description": "The weather in a city.",
    "parameters": {
        "type": "object",
        "properties": {
            "city": {"type": "string", "description": "Its name."},
            "units": {"type": "array", "items": {"enum": ["C", "F"]}},
        },
        "required": ["city"],
    },
}


@pytest.fixture
def text_for(plugin, transcript):
    """What the model is told when the handler of `tool` has this body."""

    def run(body):
        plugin.register("tool", body)
        assert plugin.ai(tools=["tool"]).result["content"] == "Done."
        [text] = told(transcript)
        return text

    return run


def cycle(_):
    value = []
    value.append(value)
    return value


@script(calling("tool"), DONE)
def test_t10_the_later_registration_wins_within_one_plugin(plugin, open_plugin, transcript):
    assert plugin.register({"name": "tool", "description": "Old."}, returns("old")) is True
    assert plugin.register({"name": "tool", "description": "New."}, returns("new")) is True
    assert open_plugin("other").register("tool", returns("other's")) is True
    plugin.ai(tools=["tool"])
    [offer] = transcript.requests[0].upstream["tools"]
    assert offer["function"]["description"] == "New."
    assert told(transcript) == ["new"]


@script(calling("tool", hold_after=0), DONE)
def test_t10_the_later_registration_wins_in_mid_round(plugin, fake_gateway, transcript):
    plugin.register("tool", returns("old"))
    call = plugin.start(tools=["tool", "late"])
    plugin.run_until_held(call)
    plugin.register("tool", returns("new"))
    plugin.register("late")
    fake_gateway.release()
    plugin.finish(call)
    assert told(transcript) == ["new"]
    assert list(map(offered, transcript.requests)) == [["tool"], ["tool", "late"]]


@script(calling("tool"), DONE)
def test_t10_no_name_or_no_handler_returns_false_and_replaces_nothing(plugin, transcript):
    plugin.register("tool", returns("kept"))
    for definition in (None, [], {}, {"name": ""}, {"name": " "}, {"name": 7}):
        assert plugin.register(definition) is False
    assert plugin.register("tool", None) is False
    assert plugin.register({"name": "tool", "parameters": "city"}) is False
    assert [text.removeprefix("registerTool returned false. ") for text in transcript.warnings] == [
        *["The definition has no name."] * 6,
        "The handler is not a function.",
        "The parameters of 'tool' are not a JSON Schema object.",
    ]
    plugin.ai(tools=["tool"])
    assert told(transcript) == ["kept"]


@scripts(wait=[{"chunks": ["a", "b"], "hold_after": 1}], use=[calling("tool"), DONE])
def test_t10_exit_aborts_open_calls_and_takes_the_tools_away(open_plugin, transcript):
    plugin = open_plugin()
    plugin.register("tool")
    plugin.run_until_held(plugin.start("wait", callback=True))
    [outcome] = plugin.exit()
    assert (outcome.chunks, outcome.error["name"]) == (["a"], "AbortError")
    assert transcript.requests[0].aborted
    open_plugin().ai("use", tools=["tool"])
    assert told(transcript) == [UNKNOWN_TOOL]


@script(sending('{"city": "Oslo"}', '{"city": 4, "extra": null}', "{}"), DONE)
def test_t11_the_schema_is_offered_but_never_enforced(plugin, transcript):
    plugin.register(WEATHER)
    plugin.register({"name": "bare", "parameters": None, "icon": "sun"})
    plugin.ai(tools=["tool", "bare"])
    assert transcript.requests[0].upstream["tools"] == [
        {"type": "function", "function": WEATHER},
        {"type": "function", "function": {"name": "bare"}},
    ]
    assert plugin.seen() == [{"city": "Oslo"}, {"city": 4, "extra": None}, {}]
    assert transcript.warnings == []


@script(calling("查 天气"), DONE)
def test_t11_other_keywords_and_odd_names_work_with_a_warning(plugin, transcript):
    days = {"type": "array", "items": {"minimum": 1}, "default": []}
    schema = {"type": "object", "properties": {"days": days}, "additionalProperties": False}
    assert plugin.register({"name": "查 天气", "parameters": schema}) is True
    plugin.ai(tools=["查 天气"])
    assert told(transcript) == ["ok"]
    assert transcript.requests[0].upstream["tools"][0]["function"]["parameters"] == schema
    assert transcript.warnings == [
        "Tool '查 天气' has a name that OpenAI refuses: use 1 to 64 letters, digits, _ or -.",
        "Tool '查 天气' uses keywords outside ToolZen's subset: "
        "additionalProperties, default, minimum.",
    ]


@script(calling("tool"), DONE)
def test_t12_a_result_goes_back_as_text(text_for):
    assert text_for(returns(' "as is" ')) == ' "as is" '
    assert text_for(returns({"b": "晴", "1": [1.0, None]})) == '{"1":[1,null],"b":"晴"}'
    assert text_for(returns([math.nan, 1e-7])) == "[null,1e-7]"
    assert text_for(returns(None)) == ""
    assert text_for(Body(lambda _: None, "() => undefined")) == ""
    for value, text in [(0, "0"), (2.0, "2"), (1e21, "1e+21"), (math.nan, "NaN"), (False, "false")]:
        assert text_for(returns(value)) == text
    assert text_for(returns(10**400)) == "Infinity"


@script(calling("tool"), DONE)
def test_t12_a_result_is_cut_at_32000_utf16_units_with_no_marker(text_for):
    assert text_for(returns("晴" * 32_000)) == "晴" * 32_000
    assert text_for(returns("晴" * 32_001)) == "晴" * 32_000
    assert text_for(returns("😀" * 16_001)) == "😀" * 16_000
    assert text_for(returns("x" * 31_999 + "😀")) == "x" * 31_999 + "\ud83d"
    assert text_for(returns(["x" * 32_000])) == '["' + "x" * 31_998


@script(calling("tool"), DONE)
def test_t12_a_result_that_cannot_be_serialised_counts_as_a_throw(text_for, transcript):
    circular = Body(cycle, "() => { const value = []; value.push(value); return value; }")
    assert "circular structure" in text_for(circular)
    assert "cannot be serialised" in text_for(Body(lambda _: print, "() => console.log"))
    assert [call.error == call.result for call in transcript.tool_calls] == [True, True]


@script(calling("tool"), DONE)
def test_t13_a_thrown_message_becomes_the_result(text_for, transcript):
    assert text_for(throws("No such city.")) == "No such city."
    assert text_for(returns("Fine.")) == "Fine."
    assert [call.error for call in transcript.tool_calls] == ["No such city.", None]
    assert text_for(throws("x" * 32_001)) == "x" * 32_000


NOT_JSONS = ['{"city": "Os', "Oslo", "{'a': 1}", '{"a": NaN}', "{} {}", "\ufeff{}", "\x1c", "\x85"]
NON_OBJECTS = ["[1,2]", "42", "null", '"{}"', "true"]
BLANKS = ["", " \n\t", "\xa0\u3000\ufeff"]


@script(sending(*NOT_JSONS), sending(*NON_OBJECTS), DONE)
def test_t14_bad_arguments_never_reach_the_handler(plugin, transcript):
    plugin.register("tool")
    assert plugin.ai(tools=["tool"]).result["content"] == "Done."
    verdicts = [NOT_JSON] * len(NOT_JSONS) + [NOT_AN_OBJECT] * len(NON_OBJECTS)
    assert told(transcript) == verdicts
    assert [(call.raw_arguments, call.error, call.refused) for call in transcript.tool_calls] == [
        (text, verdict, True)
        for text, verdict in zip(NOT_JSONS + NON_OBJECTS, verdicts, strict=True)
    ]
    assert plugin.seen() == []


@script(sending(*BLANKS), calling("tool", fault="field-null-or-absent"), DONE)
def test_t14_blank_or_absent_arguments_are_an_empty_object(plugin, transcript):
    plugin.register("tool")
    plugin.ai(tools=["tool"])
    assert plugin.seen() == [{}] * 4
    assert told(transcript) == ["ok"] * 4


@script(calling("ghost", "unnamed", "theirs", "Offered", "toString"), sending("{"), DONE)
def test_t14_a_tool_that_was_not_offered_is_unknown(plugin, open_plugin, transcript):
    other = open_plugin("other")
    other.register("theirs")
    plugin.register("unnamed")
    plugin.register("offered")
    assert plugin.ai(tools=["offered", "theirs"]).result["content"] == "Done."
    assert told(transcript) == [UNKNOWN_TOOL] * 6
    assert plugin.seen() == other.seen() == []


REPEATS = [("a", '{"n":1}'), ("b", "["), ("b", '{"n":2}'), ("a", '{"n":3}')]


@script(
    {"tool_calls": [{"id": "same", "name": n, "raw_arguments": text} for n, text in REPEATS]},
    calling("a", content="More.", finish_reason="stop"),
    DONE,
)
def test_t14_calls_run_in_order_even_when_ids_and_names_repeat(plugin, transcript):
    plugin.register("a", returns("A"))
    plugin.register("b", returns("B"))
    asked = [
        {"id": "same", "type": "function", "function": {"name": name, "arguments": text}}
        for name, text in REPEATS
    ]
    for is_streamed in (False, True):
        plugin.ai(tools=["a", "b"], callback=is_streamed)
        *first_round, more, _ = transcript.requests[-1].messages
        assert first_round == [
            *user(),
            {"role": "assistant", "content": None, "tool_calls": asked},
            *(
                {"role": "tool", "tool_call_id": "same", "content": text}
                for text in ("A", NOT_JSON, "B", "A")
            ),
        ]
        assert more["content"] == "More."
    assert plugin.seen() == [{"n": 1}, {"n": 2}, {"n": 3}, {}] * 2


@scripts(
    runaway=[calling("tool", content="x", repeat="forever")],
    just=[calling("tool", content="x", repeat=7), DONE],
)
def test_t15_the_loop_stops_at_8_requests_with_the_text_so_far(plugin, transcript):
    plugin.register("tool")
    assert plugin.ai("just", tools=["tool"]).result["content"] == "xxxxxxxDone."
    assert transcript.warnings == []
    result = plugin.ai("runaway", tools=["tool"]).result
    assert (result["content"], result["rounds"]) == ("x" * 8, 8)
    assert (len(transcript.requests), len(plugin.seen()), plugin.remaining()) == (16, 14, 34)
    assert transcript.warnings == ["The tool loop stopped at 8 rounds, with calls left unrun."]
