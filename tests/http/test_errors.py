import json

import openai
import pytest

from fakegateway import ScenarioError
from fakegateway.http.app import ROUTES
from fakegateway.http.messages import MAX_BODY_BYTES
from tests.http.support import ask, error_in, one_turn
from tests.support import user

CHAT = "/v1/chat/completions"
ASKED = {
    "role": "assistant",
    "tool_calls": [{"id": "a", "type": "function", "function": {"name": "f", "arguments": "{}"}}],
}


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize(
    ("error", "kind", "requests"),
    [
        ({"code": "context_length_exceeded"}, openai.BadRequestError, 1),
        ({"code": "invalid_api_key"}, openai.AuthenticationError, 1),
        ({"code": "INSUFFICIENT_BALANCE"}, openai.APIStatusError, 1),
        ({"status": 403}, openai.PermissionDeniedError, 1),
        ({"code": "model_not_found"}, openai.NotFoundError, 1),
        ({"status": 409}, openai.ConflictError, 3),
        ({"status": 422}, openai.UnprocessableEntityError, 1),
        ({"code": "rate_limit_exceeded"}, openai.RateLimitError, 3),
        ({"code": "insufficient_quota"}, openai.RateLimitError, 1),
        ({"status": 500}, openai.InternalServerError, 3),
    ],
)
def test_the_client_raises_its_usual_class(connect, openai_schemas, error, kind, requests, stream):
    link = connect(one_turn(error=error | {"message": "No."}))
    with pytest.raises(openai.APIStatusError, match=r"No\.") as raised:
        link.openai().chat.completions.create(**ask(stream=stream))
    response = raised.value.response
    assert raised.type is kind
    openai_schemas["error_response"].validate(response.json())
    assert link.statuses() == ["failed"] * requests
    retry = (response.headers.get("retry-after-ms"), response.headers.get("x-should-retry"))
    assert retry == (("1", None) if requests > 1 else (None, "false"))


def test_a_retry_gets_the_turn_once_its_failures_are_used_up(connect):
    link = connect(one_turn(error={"status": 503, "times": 2}, content="At last."))
    assert link.openai().chat.completions.create(**ask()).choices[0].message.content == "At last."
    assert link.statuses() == ["failed", "failed", "done"]


@pytest.mark.parametrize("stream", [False, True])
def test_a_network_failure_comes_before_any_status_line(connect, stream, caplog):
    link = connect(one_turn(error={"status": 0, "times": 1}, content="Back."))
    with pytest.raises(openai.APIConnectionError):
        link.openai(max_retries=0).chat.completions.create(**ask(stream=stream))
    assert link.answer() == "Back."
    assert not [record for record in caplog.records if record.name.startswith("uvicorn")]


def test_an_error_inside_a_stream_follows_its_chunks(connect):
    error = {"after_chunks": 1, "message": "Overloaded."}
    link, seen = connect(one_turn(chunks=["One", "Two"], error=error)), []
    stream = link.openai().chat.completions.create(**ask(stream=True))
    with pytest.raises(openai.APIError, match="Overloaded"):
        seen.extend(chunk.choices[0].delta.content for chunk in stream)
    assert (seen, link.statuses()) == (["", "One"], ["failed"])


def test_a_mistake_is_not_retried_and_verify_raises_it_again(connect):
    link = connect({"conversations": [{"when": {"user": "rain"}, "turns": [{"content": "Wet."}]}]})
    with pytest.raises(openai.BadRequestError, match="No conversation") as raised:
        link.openai().chat.completions.create(**ask("sun"))
    assert (raised.value.code, link.statuses()) == ("fakegateway_mistake", ["failed"])
    with pytest.raises(ScenarioError, match="user is 'rain'"):
        link.gateway.verify()


@pytest.mark.parametrize("path", [CHAT, f"/pluginx/notes{CHAT}"])
@pytest.mark.parametrize(
    ("body", "field"),
    [
        (b"", "body"),
        (b'{"model": "chat-standard",', "body"),
        (b'{"temperature": NaN}', "body"),
        (b'{"temperature": 1e999}', "body"),
        (b"\xff\xfe", "body"),
        ([], "payload"),
        ({"messages": user()}, "model"),
        (ask(messages="Hello"), "messages"),
        (ask(stream="yes"), "stream"),
        (ask(messages=[*user(), {"role": "tool", "content": ""}]), "messages[1].tool_call_id"),
        (ask(messages=[*user(), ASKED]), "messages[1].tool_calls"),
        (ask(tools=[{"type": "function", "function": {"name": "a.b"}}]), "tools[0].function.name"),
    ],
)
def test_bad_input_gets_400_naming_the_field(connect, path, body, field):
    link = connect(one_turn(content="Fine."))
    sent = body if isinstance(body, bytes) else json.dumps(body)
    error = error_in(link.http.post(path, content=sent), 400)
    assert error["param"] == field
    assert error["message"].startswith(f"'{field}' ")
    assert link.gateway.transcript.notes("rejected") == [f"INVALID_REQUEST: {error['message']}"]
    assert link.answer() == "Fine."


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        (CHAT, ask(stream_options={}), "stream_options"),
        ("/v1/images/generations", {}, "prompt"),
        ("/v1/images/generations", {"prompt": "a", "size": "9999x1"}, "size"),
        ("/v1/images/generations", {"prompt": "a", "response_format": "gif"}, "response_format"),
        ("/v1/images/generations", {"prompt": "a", "stream": True}, "stream"),
    ],
)
def test_what_only_the_plain_routes_check(connect, path, body, field):
    assert error_in(connect().post(path, body), 400)["param"] == field


@pytest.mark.parametrize("route", ["POST /v1/audio/speech", f"GET {CHAT}", "GET /", "GET /models"])
def test_an_unknown_route_gets_404_listing_what_exists(connect, route):
    message = error_in(connect().http.request(*route.split()), 404)["message"]
    assert message.startswith(f"There is no route {route}.")
    assert all(each in message for each in ROUTES)


def test_a_32_mb_image_is_taken(connect):
    part = {"type": "image_url", "image_url": {"url": "data:image/png;base64," + "A" * 2**25}}
    reply = connect(one_turn(content="A cat.")).chat(ask(messages=user([part])))
    assert reply.json()["choices"][0]["message"]["content"] == "A cat."


def test_a_body_past_the_limit_is_refused_even_with_no_declared_length(connect):
    link = connect(one_turn(content="Fine."))
    pieces = iter([b" " * 2**20] * (MAX_BODY_BYTES // 2**20) + [b" "])
    assert "limit of 64 MB" in error_in(link.http.post(CHAT, content=pieces), 413)["message"]
    (note,) = link.gateway.transcript.notes("rejected")
    assert note.startswith("request_too_large")
    assert link.answer() == "Fine."


def test_a_body_past_the_limit_is_refused_by_a_route_that_reads_none(connect):
    pieces = iter([b" " * 2**20] * (MAX_BODY_BYTES // 2**20) + [b" "])
    assert connect().http.request("GET", "/v1/models", content=pieces).status_code == 413


def test_a_body_past_the_limit_steers_nothing(connect):
    link = connect(one_turn(content="Fine."))
    link.answer()
    pieces = iter([b" " * 2**20] * (MAX_BODY_BYTES // 2**20) + [b" "])
    assert link.http.post("/control/reset", content=pieces).status_code == 413
    assert link.statuses() == ["done"]


@pytest.mark.parametrize(("depth", "status"), [(100, 200), (101, 400), (1_000_000, 400)])
def test_nesting_is_limited(connect, depth, status):
    link, inner = connect(one_turn(content="Fine.")), "[" * (depth - 1) + "]" * (depth - 1)
    reply = link.http.post(CHAT, content=json.dumps(ask(extra=None)).replace("null", inner))
    assert reply.status_code == status
    assert ("limit of 100" in reply.text) == (status == 400)
    assert link.answer() == "Fine."
