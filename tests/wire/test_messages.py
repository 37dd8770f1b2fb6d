"""What is particular to Anthropic's Messages."""

from contextlib import contextmanager

import anthropic
import httpx2
import pytest
from pydantic import BaseModel

from tests.http.support import QUICK, error_in, linked, one_turn
from tests.support import user
from tests.wire.formats import MESSAGES, events_in

REQUEST = {"model": "any", "max_tokens": 2000, "messages": user()}
CACHED = {"type": "text", "text": "Hi", "cache_control": {"type": "ephemeral"}}
THINKING = {"type": "enabled", "budget_tokens": 1024}
TOOL = {"name": "f", "input_schema": {"type": "object"}}
USE = {"type": "tool_use", "id": "a", "name": "f", "input": {}}
RESULT = {"type": "tool_result", "tool_use_id": "a", "content": "4"}
TEXT = {"type": "text", "text": "Hi"}
PNG = {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": "AA=="}}


def post(link, **fields):
    return link.post("/v1/messages", REQUEST | fields)


def assistant(content):
    return [{"role": "assistant", "content": content}]


@contextmanager
def client_at(base_url):
    options = {"api_key": "any", "http_client": httpx2.Client(**QUICK)}
    with anthropic.Anthropic(base_url=base_url, **options) as client:
        yield client


def test_thinking_must_come_back_unchanged(connect):
    link = connect()
    with (
        client_at(link.root) as client,
        client.messages.stream(**REQUEST, thinking=THINKING) as stream,
    ):
        thinking, text = (block.to_dict() for block in stream.get_final_message().content)
    assert thinking["thinking"]

    def echo(block):
        return post(link, messages=user() + assistant([block, text]) + user("And?"))

    assert echo(thinking).status_code == 200
    message = error_in(echo(thinking | {"thinking": "Edited."}), 400)["message"]
    assert message.startswith("messages.1.content.0.signature: does not match")


@pytest.mark.parametrize("stream", [False, True])
def test_thinking_can_be_hidden_or_turned_off(connect, stream):
    def blocks(**thinking):
        reply = post(link, thinking=thinking, stream=stream)
        heard = (
            MESSAGES.read_stream(events_in(reply.text)) if stream else MESSAGES.read(reply.json())
        )
        return [block.get("thinking", block["type"]) for block in heard.echo[0]["content"]]

    link = connect(one_turn(reasoning="Hm.", content="Yes."))
    assert blocks(type="adaptive") == ["Hm.", "text"]
    assert blocks(type="adaptive", display="omitted") == ["", "text"]
    assert blocks(type="disabled") == ["text"]


def test_count_tokens_agrees_with_usage_and_plays_no_turn(connect):
    link = connect(one_turn(content="Hi.", error={"status": 500, "times": 1}))
    asked = {"model": "any", "messages": user([TEXT, PNG]), "system": "Be brief.", "tools": [TOOL]}
    with client_at(link.root) as client:
        counted = client.messages.count_tokens(**asked).input_tokens
        assert link.gateway.transcript.requests == []
        assert client.messages.create(**asked, max_tokens=9).usage.input_tokens == counted > 85
    assert link.statuses() == ["failed", "done"]


def test_a_stop_sequence_is_named_and_no_tokens_give_no_text(connect):
    link = connect(one_turn(content="One. END Two."))
    body = post(link, stop_sequences=["Two", "END"]).json()
    assert (body["stop_reason"], body["stop_sequence"]) == ("stop_sequence", "END")
    assert MESSAGES.read(post(link, max_tokens=0).json())[:3] == ("", [], "length")


def test_a_prefill_is_no_round(connect):
    assert MESSAGES.hear(connect(one_turn(content="1}")), then=assistant('{"a":')).text == "1}"


def test_neighbouring_messages_of_one_role_are_one_turn(connect):
    link = connect({"turns": [{"tool_calls": [{"name": "f"}]}, {"content": "Done."}]})
    asked = assistant("Wait.") + assistant([USE, USE | {"id": "b"}])
    answers = user([RESULT]) + user([RESULT | {"tool_use_id": "b", "content": [TEXT, PNG]}])
    assert MESSAGES.hear(link, then=asked + answers).text == "Done."


class Forecast(BaseModel):
    city: str


def test_the_sdk_parses_structured_output_at_either_base_url(connect):
    link = connect()
    for base_url in (link.root, link.base_url):
        with client_at(base_url) as client:
            parsed = client.messages.parse(**REQUEST, output_format=Forecast).parsed_output
            assert isinstance(parsed, Forecast)


@pytest.mark.parametrize(
    ("status", "kind"),
    [
        (401, "authentication_error"),
        (429, "rate_limit_error"),
        (529, "overloaded_error"),
        (502, "api_error"),
    ],
)
def test_an_errors_type_follows_its_status(connect, status, kind):
    assert error_in(post(connect(one_turn(error={"status": status}))), status)["type"] == kind


def test_what_the_format_cannot_carry_or_we_cannot_run_gets_a_warning(connect):
    link = connect(one_turn(tool_calls=[{"name": "f", "raw_arguments": "{oops"}]))
    reply = post(link, tools=[TOOL, {"type": "web_search_20250305", "name": "web_search"}])
    assert reply.json()["content"][0]["input"] == {}
    built_in, arguments = link.gateway.transcript.warnings
    assert "web_search_20250305" in built_in
    assert "carries only objects" in arguments


def test_what_is_just_within_the_limits_is_answered():
    fields = {"thinking": {"type": "adaptive"}, "temperature": 1, "system": [CACHED] * 4}
    with linked("intercept") as link:
        assert post(link, **fields).status_code == 200


def test_models_are_listed_in_anthropics_shape_for_its_client(connect):
    link = connect({"models": ["first", "vendor/second"]})
    with client_at(link.root) as client:
        assert [model.id for model in client.models.list()] == ["first", "vendor/second"]
        raw = client.models.with_raw_response.retrieve("first")
        anthropic.types.ModelInfo.model_validate(raw.json())
        with pytest.raises(anthropic.NotFoundError, match="not_found_error"):
            client.models.retrieve("third")
    assert link.openai().models.retrieve("vendor/second").owned_by == "fakegateway"
    assert "Did you mean 'first'?" in error_in(link.http.get("/v1/models/frist"), 404)["message"]


@pytest.mark.parametrize(
    ("fields", "path"),
    [
        ({"max_tokens": None}, "max_tokens"),
        ({"messages": []}, "messages"),
        ({"messages": [{"role": "tool", "content": "4"}]}, "messages.0.role"),
        ({"messages": user("")}, "messages.0.content"),
        ({"messages": user() + assistant([]) + user()}, "messages.1.content"),
        ({"messages": user([TEXT | {"text": ""}])}, "messages.0.content.0"),
        ({"messages": user([{"type": "image_url"}])}, "messages.0.content.0.type"),
        ({"messages": user([USE])}, "messages.0.content.0.type"),
        ({"messages": user([RESULT])}, "messages.0.content.0.tool_use_id"),
        ({"messages": user() + assistant([USE])}, "messages.1.content.0"),
        ({"messages": user() + assistant([USE]) + user([TEXT, RESULT])}, "messages.1.content.0"),
        ({"messages": user() + assistant([USE, USE])}, "messages.1.content.1.id"),
        ({"messages": user() + assistant([USE | {"input": "{}"}])}, "messages.1.content.0.input"),
        ({"messages": user() + assistant("It is ")}, "messages.1.content"),
        (
            {"messages": user([PNG | {"source": PNG["source"] | {"media_type": "image/bmp"}}])},
            "messages.0.content.0.source.media_type",
        ),
        ({"system": [PNG]}, "system.0.type"),
        ({"stop_sequences": ["a", " "]}, "stop_sequences"),
        ({"system": [CACHED] * 2, "messages": user([CACHED] * 3)}, "cache_control"),
        ({"thinking": THINKING, "temperature": 0.2}, "temperature"),
        ({"thinking": THINKING, "top_p": 0.5}, "top_p"),
        ({"thinking": {"type": "adaptive"}, "top_k": 5}, "top_k"),
        ({"temperature": 1.5}, "temperature"),
        ({"response_format": {"type": "json_object"}}, "response_format"),
        ({"tools": [{"type": "function", "function": TOOL}]}, "tools.0.type"),
        (
            {"messages": [*user(), *assistant([USE | {"id": "functions.f:0"}])]},
            "messages.1.content.0.id",
        ),
        ({"tools": [{"name": "f"}]}, "tools.0.input_schema"),
        ({"tools": [TOOL | {"input_schema": {}}]}, "tools.0.input_schema.type"),
        ({"tools": [TOOL, TOOL]}, "tools.1.name"),
        ({"tools": [TOOL], "tool_choice": "auto"}, "tool_choice"),
        ({"tool_choice": {"type": "any"}}, "tool_choice"),
        ({"tools": [TOOL], "tool_choice": {"type": "tool", "name": "g"}}, "tool_choice.name"),
        ({"thinking": THINKING | {"budget_tokens": 1023}}, "thinking.budget_tokens"),
        ({"thinking": THINKING, "max_tokens": 1024}, "max_tokens"),
        ({"thinking": THINKING, "tools": [TOOL], "tool_choice": {"type": "any"}}, "thinking"),
    ],
)
def test_a_refusal_names_the_field(fields, path):
    with linked("intercept") as link:
        error = error_in(post(link, **fields), 400)
    assert (error["type"], error["message"].partition(": ")[0]) == ("invalid_request_error", path)
