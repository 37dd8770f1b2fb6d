"""P8 to P11: what goes upstream, and what an upstream does with it."""

import json

import jsonschema
import pytest

from tests.pluginx.callers import ask, tool

pytestmark = pytest.mark.fakegateway({"turns": [{"content": "One two three. Four five six."}]})

SAMPLING = {"temperature": 0.5, "top_p": 0.9, "top_k": 40}
LEVELS = ("low", "medium", "high", "xhigh", "max")
PHOTO = [
    {"type": "text", "text": "What is this?"},
    {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}},
]


def extras(body):
    """The fields of a forwarded body that not every body has."""
    return {k: v for k, v in body.items() if k not in ("model", "messages", "stream", "app_scope")}


def answers(reply):
    return [(each["message"]["content"], each["finish_reason"]) for each in reply["choices"]]


def test_p8_fields_go_upstream_unchanged_and_stream_is_forced(lf, forwarded, transcript):
    payload = ask(tools=[tool()], tool_choice="auto", max_tokens=99, stop=["END"], n=1, seed=7)
    payload |= SAMPLING | {"frequency_penalty": -1, "presence_penalty": 1.5}
    payload |= {"response_format": {"type": "text"}, "vendor": {"深度": [1, None]}}

    assert forwarded(payload | {"stream": True}) == payload | {
        "stream": False,
        "app_scope": "notes",
    }
    lf.stream(payload | {"stream": False})
    assert transcript.requests[-1].upstream == payload | {"stream": True, "app_scope": "notes"}


def test_p8_takes_four_roles_and_images_for_a_model_with_vision(lf, forwarded):
    call = {"id": "c1", "type": "function", "function": {"name": "search", "arguments": "{}"}}
    messages = [
        {"role": "system", "content": "Be brief."},
        {"role": "user", "content": "Find it."},
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "c1", "content": "Nothing."},
        {"role": "user", "content": PHOTO},
    ]

    assert forwarded({"model": "chat-vision", "messages": messages})["messages"] == messages
    error = lf.failure("chat", {"model": "chat-standard", "messages": messages})
    assert str(error) == "'messages' holds an image, but chat-standard has no vision."


def test_p8_n_is_capped_per_model(lf, transcript):
    for model, asked, given in [
        ("chat-standard", 3, 1),
        ("openai-reasoner", 3, 3),
        ("openai-reasoner", 9, 4),
    ]:
        choices = lf.chat(ask(model=model, n=asked))["choices"]
        assert [choice["index"] for choice in choices] == list(range(given))
        assert transcript.requests[-1].upstream["n"] == given
    chunks = lf.stream(ask(model="openai-reasoner", n=2)).chunks
    ends = [each["index"] for chunk in chunks for each in chunk["choices"] if each["finish_reason"]]
    assert sorted(ends) == [0, 1]


def test_p8_max_tokens_and_stop_cut_the_reply(lf):
    for limits, expected in [
        ({"max_tokens": 2}, ("One two ", "length")),
        ({"max_tokens": 8}, ("One two three. Four five six.", "stop")),
        ({"stop": "."}, ("One two three", "stop")),
        ({"stop": ["five", "two"]}, ("One ", "stop")),
        ({"stop": "five", "max_tokens": 1}, ("One ", "length")),
    ]:
        assert answers(lf.chat(ask(**limits))) == [expected]
        streamed = lf.stream(ask(**limits))
        assert (streamed.text, streamed.chunks[-1]["choices"][0]["finish_reason"]) == expected


@pytest.mark.fakegateway(None)
def test_p8_an_improvised_reply_obeys_response_format(lf):
    schema = {
        "type": "object",
        "properties": {"mood": {"enum": ["glad", "sad"]}, "score": {"type": "integer"}},
        "required": ["mood", "score"],
        "additionalProperties": False,
    }
    by_schema = {"type": "json_schema", "json_schema": {"name": "verdict", "schema": schema}}

    [(text, _)] = answers(lf.chat(ask(response_format=by_schema)))
    jsonschema.validate(json.loads(text), schema)
    jsonschema.validate(json.loads(lf.stream(ask(response_format=by_schema)).text), schema)
    [(text, _)] = answers(lf.chat(ask(response_format={"type": "json_object"})))
    assert isinstance(json.loads(text), dict)
    [(text, _)] = answers(lf.chat(ask(response_format={"type": "text"})))
    assert text[0].isalpha()


@pytest.mark.fakegateway({"models": [{"id": "small", "context_length": 1000}]})
def test_p8_assumed_a_prompt_must_fit_the_context(lf):
    assert lf.chat(ask("字" * 996, "small"))["usage"]["prompt_tokens"] == 1000
    error = lf.failure("chat", ask("字" * 997, "small"))
    assert str(error) == "'messages' come to 1,001 tokens, but small takes at most 1,000."


@pytest.mark.fakegateway({"models": [{"id": "fussy", "refuses": ["temperature", "top_k"]}]})
def test_p9_a_refused_parameter_is_dropped_and_the_call_is_billed_once(lf, forwarded, transcript):
    assert extras(forwarded(ask(model="fussy", **SAMPLING))) == {"top_p": 0.9}
    assert lf.getUsage()["total"]["requests"] == 1

    forwarded(ask(model="fussy", top_p=1))
    entries = json.loads(transcript.to_json())["entries"]
    assert [(each["caller"], each["text"]) for each in entries if each["kind"] == "resent"] == [
        ("pluginx:notes", "fussy refused temperature, top_k, so the request went again without.")
    ]


@pytest.mark.fakegateway({"turns": [{"reasoning": "Let me think", "content": "Yes, it is."}]})
def test_p9_reasoning_spends_part_of_max_tokens(lf):
    for max_tokens, expected in [
        (3, ("", "length")),
        (4, ("Yes,", "length")),
        (6, ("Yes, it is.", "stop")),
    ]:
        reply = lf.chat(ask(model="openai-reasoner", max_tokens=max_tokens))
        assert answers(reply) == [expected]
        assert reply["usage"]["completion_tokens"] == max_tokens
        assert reply["usage"]["completion_tokens_details"] == {"reasoning_tokens": 3}


def test_p10_effort_has_two_spellings_and_two_aliases_and_ignores_the_rest(forwarded):
    for fields, sent in [
        ({"reasoningEffort": "xhigh"}, {"effort": "xhigh"}),
        ({"reasoning_effort": "max", "reasoningEffort": "low"}, {"effort": "max"}),
        ({"reasoning_effort": "none"}, {"effort": "low"}),
        ({"reasoning_effort": "minimal"}, {"effort": "low"}),
        ({"reasoning_effort": "HIGH"}, {}),
        ({"reasoningEffort": ["high"]}, {}),
        ({"thinking": {"type": "enabled"}, "reasoning": {"effort": "high"}}, {}),
        ({}, {}),
    ]:
        assert extras(forwarded(ask(model="anthropic-reasoner", **fields))) == sent, fields


def test_p11_effort_maps_by_upstream_family(forwarded):
    for model, field, values in [
        ("openai-reasoner", "reasoning_effort", ["low", "medium", "high", "high", "high"]),
        ("glm-reasoner", "reasoning_effort", ["low", "high", "high", "max", "max"]),
        ("anthropic-reasoner", "effort", LEVELS),
    ]:
        sent = [extras(forwarded(ask(model=model, reasoning_effort=each))) for each in LEVELS]
        assert sent == [{field: value} for value in values]
    assert extras(forwarded(ask(model="chat-standard", reasoning_effort="high"))) == {}


def test_p11_assumed_budget_figures(forwarded):
    def sent(model):
        return [extras(forwarded(ask(model=model, reasoning_effort=each))) for each in LEVELS]

    assert sent("gemini-reasoner") == [
        {"thinkingBudget": budget} for budget in (1024, 4096, 16384, 24576, 32768)
    ]
    assert sent("anthropic-legacy") == [
        {"thinking": {"type": "enabled", "budget_tokens": budget}}
        for budget in (1024, 4096, 16384, 24576, 32000)
    ]


@pytest.mark.fakegateway({"models": [{"id": "new", "family": "anthropic", "reasoning": True}]})
def test_p11_new_anthropic_takes_effort_with_tools_and_loses_sampling(forwarded):
    payload = ask(model="new", tools=[tool()], **SAMPLING)

    assert extras(forwarded(payload)) == {"tools": [tool()], **SAMPLING}
    with_effort = forwarded(payload | {"reasoning_effort": "high"})
    assert extras(with_effort) == {"tools": [tool()], "effort": "high"}


def test_p11_old_anthropic_thinks_only_without_tools_and_with_room(forwarded):
    payload = ask(model="anthropic-legacy", reasoning_effort="high", **SAMPLING)

    for hindrance in ({"tools": [tool()]}, {"max_tokens": 1024}):
        assert extras(forwarded(payload | hindrance)) == SAMPLING | hindrance
    assert extras(forwarded(payload | {"max_tokens": 1025})) == {
        "top_p": 0.9,
        "top_k": 40,
        "max_tokens": 1025,
        "thinking": {"type": "enabled", "budget_tokens": 1024},
    }
