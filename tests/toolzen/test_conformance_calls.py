"""Options, results and aborts: T7 to T9, through every caller."""

import pytest

from tests.support import user
from tests.toolzen.callers import ABORTS, Body
from tests.toolzen.scripts import DONE, IN_JAVASCRIPT, calling, offered, script, scripts

SYSTEM = {"role": "system", "content": "Be brief."}
PICTURE = [{"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}]
BAD_OPTIONS = [
    ({"messages": None}, "'messages' must be a non-empty array, but is missing."),
    ({"messages": []}, "'messages' must be a non-empty array, but is []."),
    ({"messages": [SYSTEM]}, "'messages' needs at least one user message."),
    ({"messages": user(PICTURE)}, "'messages' holds an image, but zen-chat has no vision."),
    ({"stream": True}, "'stream' is true, so the call needs a stream callback."),
    ({"stream": "yes"}, "'stream' must be true or false, but is \"yes\"."),
    (
        {"reasoningEffort": "max"},
        "'reasoningEffort' must be none, low, medium or high, but is \"max\".",
    ),
    ({"tools": "a"}, "'tools' must be an array of registered tools' names, but is \"a\"."),
    ({"tools": [{}]}, "'tools' must be an array of registered tools' names, but is [{}]."),
]


@script()
def test_t7_bad_options_and_unknown_models_reject(plugin, transcript):
    for options, problem in BAD_OPTIONS:
        assert plugin.ai(**options).error["message"] == f"Invalid ai() options: {problem}"
    message = plugin.ai(model="zen-chap").error["message"]
    assert message == "There is no model 'zen-chap'. Did you mean 'zen-chat'?"
    assert "There is no model ['zen-chat']." in plugin.ai(model=["zen-chat"]).error["message"]
    assert transcript.requests == []


@script()
def test_t7_the_messages_go_to_the_default_model_or_the_chosen_one(plugin, transcript):
    messages = [SYSTEM, *user()]
    assert plugin.ai(messages=messages).result["model"] == "zen-chat"
    assert plugin.ai(messages=user(PICTURE), model="zen-vision").result["model"] == "zen-vision"
    assert [request.upstream for request in transcript.requests] == [
        {"model": "zen-chat", "messages": messages, "stream": False},
        {"model": "zen-vision", "messages": user(PICTURE), "stream": False},
    ]


@script({"chunks": ["a", "b"]})
def test_t7_a_callback_alone_turns_streaming_on(plugin, transcript):
    for options in ({}, {"stream": True}, {"stream": False}):
        assert plugin.ai(callback=True, **options).chunks == ["a", "b"]
    assert [request.upstream["stream"] for request in transcript.requests] == [True] * 3


@script({"content": "Yes.", "reasoning": "Hmm."})
def test_t7_effort_is_sent_and_none_turns_reasoning_off(plugin, transcript):
    for effort in ("low", "medium", "high"):
        assert plugin.ai(reasoningEffort=effort).result["reasoningContent"] == "Hmm."
    assert "reasoningContent" not in plugin.ai(reasoningEffort="none", model="zen-reasoner").result
    sent = [request.upstream["reasoning_effort"] for request in transcript.requests]
    assert sent == ["low", "medium", "high", "none"]


@script(calling("b", repeat=2), DONE)
def test_t7_only_registered_names_are_offered_and_others_warn_once(plugin, transcript):
    for name in "abc":
        plugin.register(name)
    assert plugin.ai(tools=["b", "ghost", "a", "b"]).error is None
    assert list(map(offered, transcript.requests)) == [["b", "a"]] * 3
    assert transcript.warnings == [
        "Tool 'ghost' is named in tools but not registered, so it is left out."
    ]


@script()
def test_t8_a_plain_result(plugin):
    assert plugin.ai().result == {"content": "Done.", "model": "zen-chat", "rounds": 1}


@script(
    calling("tool", chunks=["Let me ", "", "look. "], reasoning="First, "),
    calling("tool"),
    {"chunks": ["晴", "。"], "reasoning": "then."},
)
def test_t8_streamed_or_not_the_result_joins_every_round(plugin, transcript):
    plugin.register("tool")
    streamed = plugin.ai(tools=["tool"], callback=True)
    assert streamed.chunks == ["Let me ", "look. ", "晴", "。"]
    assert streamed.result == {
        "content": "Let me look. 晴。",
        "reasoningContent": "First, then.",
        "model": "zen-chat",
        "rounds": 3,
    }
    assert len(transcript.requests) == 3
    assert plugin.ai(tools=["tool"]).result == streamed.result


@scripts(
    dropped=[{"chunks": ["a", "b"], "disconnect_after": 1}],
    failed=[{"chunks": ["a", "b"], "error": {"after_chunks": 1, "message": "Overloaded."}}],
)
def test_t8_a_stream_that_breaks_rejects_after_its_chunks(plugin):
    for question, words in (("dropped", "connection closed"), ("failed", "Overloaded.")):
        outcome = plugin.ai(question, callback=True)
        assert outcome.chunks == ["a"]
        assert outcome.error["name"] == "Error"
        assert words in outcome.error["message"]
        assert words in plugin.ai(question).error["message"]


@script(calling("tool", chunks=["a", "b", "c"]), DONE)
def test_t9_nothing_follows_an_abort_in_the_callback(plugin, transcript):
    plugin.register("tool")
    for count in (1, 2, 3):
        outcome = plugin.ai(tools=["tool"], abort_at_chunk=count)
        assert outcome.error["name"] == "AbortError"
        assert outcome.chunks == transcript.requests[-1].chunks == ["a", "b", "c"][:count]
    assert [request.aborted for request in transcript.requests] == [True] * 3
    assert plugin.seen() == []


@script(calling("stop", "tool"), DONE)
def test_t9_an_abort_in_a_handler_drops_its_result(plugin, transcript):
    plugin.register("stop", ABORTS)
    plugin.register("tool")
    assert plugin.ai(tools=["stop", "tool"]).error["name"] == "AbortError"
    assert [(call.name, call.result) for call in transcript.tool_calls] == [("stop", None)]
    assert (len(plugin.seen()), len(transcript.requests), plugin.remaining()) == (1, 1, 49)


@pytest.mark.fakegateway("held-stream")
def test_t9_aborting_twice_at_a_hold_is_one_abort(plugin, fake_gateway, transcript):
    call = plugin.start(callback=True)
    assert plugin.run_until_held(call).chunks == ["Once", " upon"]
    plugin.abort(call)
    plugin.abort(call)
    fake_gateway.release()
    outcome = plugin.finish(call)
    assert (outcome.chunks, outcome.error["name"]) == (["Once", " upon"], "AbortError")
    assert transcript.requests[0].aborted
    assert transcript.notes("abort") == ["The ai() call was aborted."]


@pytest.mark.fakegateway("held-stream")
def test_t9_aborting_after_the_end_does_nothing(plugin, fake_gateway, transcript):
    call = plugin.start(callback=True)
    plugin.run_until_held(call)
    fake_gateway.release()
    plugin.finish(call)
    plugin.abort(call)
    outcome = plugin.finish(call)
    assert (outcome.result["content"], outcome.error) == ("Once upon a time.", None)
    assert not transcript.requests[0].aborted
    assert transcript.notes("abort") == []


@IN_JAVASCRIPT
@script(calling("tool"), DONE)
def test_t9_an_abort_does_not_wait_for_a_running_handler(plugin, transcript):
    waits = "() => new Promise((resolve) => { window.goOn = resolve; driver.abort(-1); })"
    plugin.register("tool", Body(None, waits))
    assert plugin.ai(tools=["tool"]).error["name"] == "AbortError"
    plugin.evaluate("goOn('late')")
    assert (transcript.tool_calls[0].result, len(transcript.requests)) == (None, 1)
