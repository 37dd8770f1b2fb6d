"""What is particular to Responses."""

import openai
import pytest
from pydantic import BaseModel

from tests.http.support import error_in, linked, one_turn
from tests.support import user
from tests.wire.formats import RESPONSES, events_in

CALL = {"type": "function_call", "call_id": "a", "name": "f", "arguments": "{}"}
OUTPUT = {"type": "function_call_output", "call_id": "a", "output": "4"}
TOOL = {"type": "function", "name": "f"}
TWO_ROUNDS = {
    "turns": [
        {"reasoning": "Hm.", "content": "Wait.", "tool_calls": [{"id": "a", "name": "f"}]},
        {"content": "Done."},
    ]
}


def post(link, **fields):
    return link.post("/v1/responses", {"model": "any", "input": "Hello"} | fields)


def test_previous_response_id_carries_the_history_but_not_the_instructions(connect):
    link = connect(TWO_ROUNDS)
    create = link.openai().responses.create
    first = create(model="any", input="Hello", instructions="Be brief.", tools=[TOOL])
    second = create(model="any", input=[OUTPUT], previous_response_id=first.id)
    third = create(model="any", input="Again", previous_response_id=second.id, instructions="Hi.")

    assert [each.output_text for each in (second, third)] == ["Done.", "Wait."]
    assert second.previous_response_id == first.id
    assert [each["content"] for each in link.gateway.transcript.requests[2].messages] == [
        *("Hi.", "Hello", "Wait.", "4", "Done.", "Again")
    ]


def test_a_call_in_the_previous_response_needs_its_output(connect):
    link = connect(TWO_ROUNDS)
    error = error_in(post(link, previous_response_id=post(link).json()["id"]), 400)
    assert error["message"] == "'input' has no function_call_output for the call 'a'."


def test_only_a_stored_response_can_be_continued(connect):
    link = connect(one_turn(content="Hi."))
    for missing in ("resp_123", post(link, store=False).json()["id"]):
        error = error_in(post(link, previous_response_id=missing), 400)
        assert error["code"] == "previous_response_not_found"


def test_item_references_stand_for_a_stored_replys_items(connect):
    link = connect(TWO_ROUNDS)
    items = [{"type": "item_reference", "id": each["id"]} for each in post(link).json()["output"]]
    assert RESPONSES.hear(link, then=[*items, OUTPUT]).text == "Done."
    echoed = link.gateway.transcript.requests[1].messages[1]
    assert (echoed["reasoning_content"], echoed["content"]) == ("Hm.", "Wait.")
    assert error_in(post(link, input=[{"id": "msg_1"}]), 404)["param"] == "input[0].id"


def test_reasoning_follows_the_request(connect):
    def first_item(**fields):
        return post(link, **fields).json()["output"][0]

    link = connect()
    assert first_item()["type"] == first_item(reasoning={"effort": "none"})["type"] == "message"
    assert "encrypted_content" not in first_item(reasoning={"effort": "low"})
    item = first_item(reasoning={"summary": "auto"}, include=["reasoning.encrypted_content"])
    assert item["summary"][0]["text"]
    assert item["encrypted_content"]


class Forecast(BaseModel):
    city: str
    celsius: int | None


def test_the_sdk_parses_structured_output(connect):
    responses = connect().openai().responses
    request = {"model": "any", "input": "Weather?", "text_format": Forecast}
    assert isinstance(responses.parse(**request).output_parsed, Forecast)
    with responses.stream(**request) as stream:
        assert isinstance(stream.get_final_response().output_parsed, Forecast)


@pytest.mark.parametrize("stream", [False, True])
def test_custom_and_namespaced_tools_and_logprobs(connect, stream):
    calls = [{"name": "sql", "raw_arguments": "select 1"}, {"name": "f"}]
    link = connect(one_turn(content="One moment.", tool_calls=calls))
    tools = [{"type": "custom", "name": "sql"}]
    tools += [{"type": "namespace", "name": "crm", "description": "", "tools": [TOOL]}]
    reply = post(link, tools=tools, stream=stream, include=["message.output_text.logprobs"])
    heard = RESPONSES.read_stream(events_in(reply.text)) if stream else RESPONSES.read(reply.json())
    message, custom, function = heard.echo
    assert (custom["type"], custom["input"]) == ("custom_tool_call", "select 1")
    assert function["namespace"] == "crm"
    assert "".join(each["token"] for each in message["content"][0]["logprobs"]) == "One moment."


def test_the_sdk_raises_an_error_inside_a_stream(connect):
    link = connect(one_turn(content="Hello there.", error={"after_chunks": 1, "message": "No."}))
    with pytest.raises(openai.APIError, match="No"):
        list(link.openai().responses.create(model="any", input="Hi", stream=True))
    events = events_in(post(link, stream=True).text)
    assert RESPONSES.read_stream(events)[:3] == ("Hello th", [], None)
    assert [event["type"] for event in events[-2:]] == ["error", "response.failed"]


def test_a_tool_in_the_shape_of_chat_completions_is_told_so(connect):
    refused = post(connect(), tools=[{"type": "function", "function": {"name": "f"}}])
    assert "put no 'function' object around it" in error_in(refused, 400)["message"]


def test_what_is_not_simulated_gets_a_warning(connect):
    link = connect()
    post(link, tools=[{"type": "web_search"}], tool_choice="required")
    (hosted,) = link.gateway.transcript.warnings
    assert hosted == "Request 1 offers web_search, which fakegateway never runs or calls."


@pytest.mark.parametrize(
    ("fields", "param"),
    [
        ({"model": None}, "model"),
        ({"input": None}, "input"),
        ({"input": []}, "input"),
        ({"input": ["Hello"]}, "input[0]"),
        ({"input": [{"type": "bogus"}]}, "input[0].type"),
        ({"input": [{"role": "tool", "content": "4"}]}, "input[0].role"),
        ({"input": [{"role": "assistant", "tool_calls": []}]}, "input[0].tool_calls"),
        ({"input": user([{"type": "text", "text": "Hi"}])}, "input[0].content[0].type"),
        (
            {"input": user([{"type": "input_image", "image_url": {}}])},
            "input[0].content[0].image_url",
        ),
        ({"input": [CALL | {"arguments": {}}, OUTPUT]}, "input[0].arguments"),
        ({"input": [CALL, OUTPUT | {"output": 4}]}, "input[1].output"),
        ({"input": [OUTPUT, CALL]}, "input"),
        ({"input": [{"type": "reasoning", "id": "rs_1"}]}, "input[0].summary"),
        ({"include": ["x"]}, "include"),
        (
            {"input": [{"role": "assistant", "content": [{"type": "input_text", "text": "Hi"}]}]},
            "input[0].content[0].type",
        ),
        (
            {"input": user([{"type": "input_image", "image_url": "data:,", "detail": "x"}])},
            "input[0].content[0].detail",
        ),
        ({"tools": [TOOL | {"parameters": {"type": "array"}}]}, "tools[0].parameters.type"),
        ({"tools": [TOOL | {"parameters": {"items": {"type": "str"}}}]}, "tools[0].parameters"),
        (
            {"input": user([{"type": "input_image", "image_url": "cat.png"}])},
            "input[0].content[0].image_url",
        ),
        ({"max_output_tokens": 15}, "max_output_tokens"),
        ({"messages": user()}, "messages"),
        ({"max_tokens": 20}, "max_tokens"),
        ({"background": True}, "background"),
        ({"conversation": "conv_1"}, "conversation"),
        ({"temperature": 3}, "temperature"),
        ({"reasoning": {"effort": "bogus"}}, "reasoning.effort"),
        ({"tools": [{"type": "function", "function": {"name": "f"}}]}, "tools[0].name"),
        ({"tools": [{"type": "bogus"}]}, "tools[0].type"),
        (
            {"tools": [TOOL | {"strict": True, "parameters": {"type": "object"}}]},
            "tools[0].parameters",
        ),
        ({"tool_choice": "required"}, "tool_choice"),
        ({"tools": [TOOL], "tool_choice": TOOL | {"name": "g"}}, "tool_choice.name"),
        ({"text": {"format": {"type": "json_object"}}}, "text.format"),
        ({"text": {"format": {"type": "json_schema", "name": "a"}}}, "text.format.schema"),
    ],
)
def test_a_refusal_names_the_field(fields, param):
    with linked("intercept") as link:
        assert error_in(post(link, **fields), 400)["param"] == param
