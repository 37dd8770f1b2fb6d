"""Chat Completions: what OpenAI takes and refuses, and the options that change a reply."""

import json
import math

import pytest
from openai.types.chat import ChatCompletion, ChatCompletionChunk

from tests.http.support import WEATHER_TOOL, ask, chunks_in, deltas_in, error_in, linked, one_turn
from tests.support import user

IMAGE = [{"type": "image_url", "image_url": {"url": "data:,"}}]
CLOSED = {"type": "object", "properties": {"a": {"type": "string"}}, "required": ["a"]}
CLOSED |= {"additionalProperties": False}
PIXEL = "data:image/png;base64,AAAA"
CUSTOM = {"type": "custom", "custom": {"name": "run_sql"}}
FUNCTION = {"name": "f", "arguments": "{}"}
RESULT = {"role": "tool", "tool_call_id": "a", "content": "4"}


def tool(name="f", **fields):
    return {"type": "function", "function": {"name": name, **fields}}


def output(**fields):
    return {"response_format": {"type": "json_schema", "json_schema": {"name": "a", **fields}}}


def after_user(*messages):
    return {"messages": [*user(), *messages]}


def calling(**call):
    return {"role": "assistant", "tool_calls": [{"id": "a", **call}]}


def allowing(*names, mode="auto"):
    allowed = {"mode": mode, "tools": [tool(name) for name in names]}
    choice = {"type": "allowed_tools", "allowed_tools": allowed}
    return {"tools": [tool("hello"), tool("b"), tool("c")], "tool_choice": choice}


def taking(schema):
    return {"tools": [tool(parameters={"type": "object", "properties": {"a": schema}})]}


def showing(url):
    return {"messages": user([{"type": "image_url", "image_url": {"url": url}}])}


def strict(schema):
    return output(strict=True, schema=schema)


SCHEMA_AT = "response_format.json_schema.schema"
#: OpenAI's published schema refuses these too.
AGAINST_THE_SCHEMA = [
    ({"stop": list("abcde")}, "stop"),
    ({"stop": []}, "stop"),
    ({"logprobs": True, "top_logprobs": 99}, "top_logprobs"),
    ({"seed": 2**64}, "seed"),
    ({"reasoning_effort": "bogus"}, "reasoning_effort"),
    ({"modalities": ["x"]}, "modalities"),
    (
        {"messages": user([{"type": "image_url", "image_url": {"url": PIXEL, "detail": "x"}}])},
        "messages[0].content[0].image_url.detail",
    ),
    ({"verbosity": "loud"}, "verbosity"),
    ({"messages": [{"role": "system", "content": IMAGE}]}, "messages[0].content[0].type"),
    (
        after_user(calling(type="function", function=FUNCTION), RESULT | {"content": IMAGE}),
        "messages[2].content[0].type",
    ),
    ({"messages": user([])}, "messages[0].content"),
    (after_user(calling(function=FUNCTION), RESULT), "messages[1].tool_calls[0].type"),
    (after_user({"role": "function", "content": "4"}), "messages[1].name"),
    (allowing("b", mode="any"), "tool_choice.allowed_tools.mode"),
]
#: Rules that it gives only in prose, or in the service's own errors.
AGAINST_THE_SERVICE = [
    (strict({"type": "object"}), SCHEMA_AT),
    (strict(CLOSED | {"required": []}), SCHEMA_AT),
    (strict(CLOSED | {"$defs": {"b": {"items": {"anyOf": [{"type": "object"}]}}}}), SCHEMA_AT),
    (strict(CLOSED | {"properties": {"a": {"oneOf": []}}}), SCHEMA_AT),
    (strict(CLOSED | {"properties": {"a": {}}}), SCHEMA_AT),
    (strict(CLOSED | {"properties": {"a": {"type": "array"}}}), SCHEMA_AT),
    (strict(CLOSED | {"properties": {"a": {"type": "array", "items": {}}}}), SCHEMA_AT),
    (strict(CLOSED | {"allOf": [CLOSED]}), SCHEMA_AT),
    ({"tools": [tool(parameters={"type": "array"})]}, "tools[0].function.parameters.type"),
    (after_user({"role": "user", "name": "a b", "content": "Hi"}), "messages[1].name"),
    ({"max_tokens": 5, "max_completion_tokens": 5}, "max_tokens"),
    (strict({"type": "array"}), f"{SCHEMA_AT}.type"),
    ({"tools": [tool(strict=True, parameters={"type": "object"})]}, "tools[0].function.parameters"),
    ({"tools": []}, "tools"),
    ({"tools": [tool(f"f{n}") for n in range(129)]}, "tools"),
    ({"tool_choice": "auto"}, "tool_choice"),
    ({"parallel_tool_calls": False}, "parallel_tool_calls"),
    ({"response_format": {"type": "json_object"}}, "response_format"),
    ({"top_logprobs": 2}, "top_logprobs"),
    ({"logit_bias": {"1": 101}}, "logit_bias"),
    ({"metadata": {"a": "x" * 513}}, "metadata"),
    (output(name="two words"), "response_format.json_schema.name"),
    (after_user({"role": "assistant"}), "messages[1].content"),
    (after_user({"role": "assistant", "content": None, "tool_calls": None}), "messages[1].content"),
    *[
        (taking(schema), "tools[0].function.parameters")
        for schema in (
            {"type": "array"},
            {"type": ["string", "array"]},
            {"type": "array", "items": {"type": "str"}},
            {"anyOf": [{"type": {}}]},
        )
    ],
    *[
        (showing(url), "messages[0].content[0].image_url.url")
        for url in ("cat.png", "AAAA", "data:image/png;base64,", "data:text/plain;base64,AAAA")
    ],
    (allowing("z"), "tool_choice.allowed_tools.tools[0].function.name"),
]
VALID = [
    {"tools": [CUSTOM], "tool_choice": CUSTOM},
    after_user(calling(type="custom", custom={"name": "run_sql", "input": "select"}), RESULT),
    after_user(
        {"role": "assistant", "function_call": FUNCTION},
        {"role": "function", "name": "f", "content": None},
    ),
    after_user({"role": "assistant", "content": ""}),
    output(),
    after_user({"role": "user", "name": "a_b", "content": "Hi"}) | {"modalities": ["text"]},
    strict(CLOSED | {"properties": {"a": {"type": "array", "items": {"$ref": "#"}}}}),
    strict(CLOSED),
    taking({"type": ["array", "null"], "items": {}}),
    taking({"type": "object", "properties": {"type": {"description": "Of any type."}}}),
    showing(PIXEL),
    showing("https://example.invalid/cat.png"),
    output(schema={"type": "object"}),
    {"tools": [tool(f"f{n}") for n in range(128)], "parallel_tool_calls": False},
    {"messages": user("Answer in JSON."), "response_format": {"type": "json_object"}},
    {"stop": list("abcd"), "reasoning_effort": "xhigh", "logprobs": True, "top_logprobs": 20},
]


@pytest.fixture
def link():
    with linked("intercept") as improvising:
        yield improvising


@pytest.mark.parametrize(("fields", "param"), AGAINST_THE_SCHEMA + AGAINST_THE_SERVICE)
def test_what_openai_refuses_gets_400_with_the_field_named(link, fields, param):
    error = error_in(link.chat(ask(**fields)), 400)
    assert (error["param"], error["type"]) == (param, "invalid_request_error")


@pytest.mark.parametrize("fields", VALID)
def test_what_openai_takes_is_answered(link, fields):
    ChatCompletion.model_validate(link.chat(ask(**fields)).json(), strict=True)


def test_the_published_schema_agrees(openai_schemas):
    is_valid = openai_schemas["chat_completion_request"].is_valid
    assert [fields for fields, _ in AGAINST_THE_SCHEMA if is_valid(ask(**fields))] == []
    assert [fields for fields in VALID if not is_valid(ask(**fields))] == []


def test_pluginx_keeps_its_own_rules(link):
    def status(**fields):
        return link.chat(ask(**fields), "/pluginx/notes").status_code

    assert [status(reasoning_effort="bogus"), status(**output()), status(tools=[])] == [
        200,
        400,
        400,
    ]
    assert status(max_tokens=5, max_completion_tokens=5) == 200
    assert status(response_format={"type": "json_object"}) == 200
    assert "the word 'json'" in link.gateway.transcript.warnings[0]


def test_improvised_calls_obey_allowed_tools(link):
    def called(**fields):
        message = link.chat(ask(**fields)).json()["choices"][0]["message"]
        return [call["function"]["name"] for call in message.get("tool_calls", ())]

    assert {name for _ in range(20) for name in called(**allowing("b", "c"))} == {"b", "c"}
    second_round = after_user(calling(type="function", function=FUNCTION), RESULT)
    assert called(**allowing("b"), **second_round) == []
    assert called(**allowing("b", mode="required"), **second_round) == ["b"]
    assert link.gateway.transcript.warnings == []


def test_a_call_under_tool_choice_none_gets_a_warning(connect):
    link = connect(one_turn(tool_calls=[{"name": "get_weather"}]))
    link.chat(ask(tools=[WEATHER_TOOL], tool_choice="none"))
    assert "though tool_choice is none" in link.gateway.transcript.warnings[0]


def test_a_custom_tool_is_called_with_text(connect):
    link = connect(one_turn(tool_calls=[{"name": "run_sql", "raw_arguments": "select 1 from t"}]))
    (call,) = (
        link.openai().chat.completions.create(**ask(tools=[CUSTOM])).choices[0].message.tool_calls
    )
    assert (call.type, call.custom.input) == ("custom", "select 1 from t")
    deltas = deltas_in(chunks_in(link.chat(ask(tools=[CUSTOM], stream=True)).text))
    parts = [part["custom"] for delta in deltas for part in delta.get("tool_calls", ())]
    assert "".join(part["input"] for part in parts) == "select 1 from t"


@pytest.mark.parametrize("stream", [False, True])
def test_logprobs_spell_the_reply(connect, stream):
    text = "It is 4 °C. 下雨了。"
    reply = connect(one_turn(content=text)).chat(ask(logprobs=True, top_logprobs=3, stream=stream))
    kind = ChatCompletionChunk if stream else ChatCompletion
    bodies = chunks_in(reply.text) if stream else [reply.json()]
    choices = [kind.model_validate(body, strict=True).choices[0] for body in bodies]
    entries = [entry for choice in choices if choice.logprobs for entry in choice.logprobs.content]
    assert "".join(entry.token for entry in entries) == text
    assert b"".join(bytes(entry.bytes) for entry in entries) == text.encode()
    for entry in entries:
        chances = [math.exp(each.logprob) for each in entry.top_logprobs]
        assert (len(chances), entry.top_logprobs[0].token) == (3, entry.token)
        assert chances == sorted(chances, reverse=True)
        assert sum(chances) < 1


def test_a_bare_429_has_openais_code_only_in_the_v1_body(connect):
    link = connect(one_turn(error={"status": 429}))
    assert error_in(link.chat(), 429)["code"] == "rate_limit_exceeded"
    assert error_in(link.post("/v1/responses", {"model": "m", "input": "Hi"}), 429)["code"] == (
        "rate_limit_exceeded"
    )
    assert error_in(link.chat(prefix="/pluginx/notes"), 429)["code"] == "UPSTREAM_ERROR"
    assert "rate_limit_exceeded" not in json.dumps(link.gateway.transcript.to_json())
    named = connect(one_turn(error={"status": 429, "code": "UPSTREAM_ERROR"}))
    assert error_in(named.chat(), 429)["code"] == "UPSTREAM_ERROR"
