"""The server's quick ways of answering give what its general ways give."""

import json
import re
import socket
from contextlib import ExitStack
from http.client import HTTPResponse

import httpx
import pytest

from fakegateway import Gateway
from fakegateway.engine import Engine
from fakegateway.http.app import App
from fakegateway.http.server import running
from fakegateway.wire.chat import CHAT
from fakegateway.wire.chat.writing import completion, completion_text
from fakegateway.wire.responses import RESPONSES
from fakegateway.wire.responses.writing import response_text, whole_response
from fakegateway.wire.sse import encode
from tests.http.support import PATIENCE, QUICK, ask, linked, one_turn

AWKWARD = 'A "quote", a \\, a\nnew line, \u2028, é and 😀.'
CALLS = [{"name": "get_weather", "arguments": {"city": AWKWARD}}, {"name": "other"}]
ASKED = {"model": AWKWARD, "stream": True}
QUESTION = [{"role": "user", "content": "Hello"}]


def posted(body):
    text = json.dumps(body).encode()
    return b"POST /v1/chat/completions HTTP/1.1\r\ncontent-length: %d\r\n\r\n%s" % (len(text), text)


def connected(link):
    return socket.create_connection(("127.0.0.1", httpx.URL(link.root).port), PATIENCE)


@pytest.mark.parametrize(
    "turn",
    [
        {"content": AWKWARD},
        {"content": ""},
        {"refusal": AWKWARD},
        {"reasoning": AWKWARD, "content": AWKWARD, "tool_calls": CALLS},
    ],
    ids=["text", "empty", "refusal", "everything"],
)
@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("chat/completions", {"messages": QUESTION}),
        ("chat/completions", {"messages": QUESTION, "logprobs": True}),
        ("responses", {"input": QUESTION, "instructions": AWKWARD}),
        ("responses", {"input": QUESTION, "include": ["message.output_text.logprobs"]}),
        ("messages", {"messages": QUESTION, "max_tokens": 999}),
    ],
)
def test_a_stream_written_at_once_is_the_one_written_event_by_event(turn, path, fields):
    def outcome(transport):
        with linked(transport, one_turn(**turn)) as link:
            reply = link.post(f"/v1/{path}", ASKED | fields)
            assert reply.status_code == 200
            return reply.content, link.gateway.transcript.to_json()

    assert outcome("serve") == outcome("intercept")


EVERY_KIND_OF_TURN = pytest.mark.parametrize(
    "turn",
    [
        {"content": AWKWARD},
        {"content": ""},
        {"content": "Cut", "finish_reason": "length", "usage": {"total_tokens": 99}},
        {"content": "No call follows.", "finish_reason": "tool_calls"},
        {"content": "Calling.", "tool_calls": CALLS, "finish_reason": "stop"},
        {"content": "Yes.", "reasoning": "Hm."},
        {"refusal": "No."},
    ],
)


@EVERY_KIND_OF_TURN
@pytest.mark.parametrize("fields", [{}, {"n": 2}, {"logprobs": True}])
def test_a_completion_written_by_hand_is_the_one_encoded(turn, fields):
    model = Engine(Gateway(one_turn(**turn)).scenario).model
    exchange = model.open(CHAT.read(ask(model=AWKWARD, **fields), model))
    assert completion_text(exchange) == encode(completion(exchange))


@EVERY_KIND_OF_TURN
@pytest.mark.parametrize(
    "fields", [{}, {"top_p": 0}, {"include": ["message.output_text.logprobs"]}]
)
def test_a_response_written_in_one_piece_is_the_one_put_together(turn, fields):
    model = Engine(Gateway(one_turn(**turn)).scenario).model
    exchange = model.open(RESPONSES.read({"model": AWKWARD, "input": "Hello", **fields}, model))
    assert response_text(exchange) == whole_response(exchange)


def test_a_plain_question_reads_as_the_same_one_spelt_out():
    model = Engine(Gateway().scenario).model
    plain = {"content": AWKWARD, "role": "user"}
    bodies = [{"model": "m", "input": [item]} for item in (plain, plain | {"type": "message"})]
    quick, general = (repr(RESPONSES.read(body, model).messages) for body in bodies)
    assert quick == general


@pytest.mark.parametrize("stream", [False, True])
def test_a_response_repeats_awkward_text_unchanged(stream):
    with linked("serve", one_turn(reasoning=AWKWARD, content=AWKWARD)) as link:
        asked = {"model": AWKWARD, "instructions": f"{AWKWARD}\ud800", "metadata": {AWKWARD: ""}}
        text = link.post("/v1/responses", asked | {"input": "Hello", "stream": stream}).text
    response = json.loads(text.rpartition("\ndata: ")[2])
    response = response["response"] if stream else response
    assert {key: response[key] for key in asked} == asked
    reasoning, message = response["output"]
    assert reasoning["summary"][0]["text"] == message["content"][0]["text"] == AWKWARD


def test_a_client_that_shuts_its_own_side_still_gets_the_reply():
    with linked("serve", one_turn(content="Fine.")) as link, connected(link) as connection:
        connection.sendall(posted(ask()))
        connection.shutdown(socket.SHUT_WR)
        with connection.makefile("rb") as replies:
            assert b'"content":"Fine."' in replies.read()


def test_pipelined_requests_are_answered_in_order():
    models = [f"model-{number}" for number in range(20)]
    requests = b"".join(posted(ask(model=model)) for model in models)
    with linked("serve", one_turn(content="Fine.")) as link, connected(link) as connection:
        connection.sendall(requests + b"GET /health HTTP/1.1\r\nconnection: close\r\n\r\n")
        with connection.makefile("rb") as replies:
            assert re.findall(r"model-\d+", replies.read().decode()) == models


def test_replies_do_not_pile_up_for_a_client_that_does_not_read():
    with linked("serve", one_turn(content="x" * 2**20)) as link, connected(link) as connection:
        connection.sendall(posted(ask()) * 100)
        assert connection.recv(1)
        assert len(link.gateway.transcript.requests) < 50


def test_a_response_is_kept_as_long_as_its_transcript_entry():
    engine = Engine(Gateway(one_turn(content="Fine.")).scenario, history_limit=2)
    with running(App(engine).respond) as origin, httpx.Client(base_url=origin, **QUICK) as client:

        def respond(**fields):
            return client.post("/v1/responses", json={"model": "m", "input": "Hello", **fields})

        first, second, third = (respond().json()["id"] for _ in range(3))
        assert [f"resp_{each}" for each in engine.model.stored] == [second, third]
        assert respond(previous_response_id=second).status_code == 200
        error = respond(previous_response_id=first).json()["error"]
        assert error["code"] == "previous_response_not_found"


@pytest.mark.parametrize(
    ("follower", "statuses"),
    [
        (b"GET /health HTTP/1.1\r\nconnection: close\r\n\r\n", [200, 200]),
        (b"GET /health HTTP/1.0\r\n\r\n", [200, 200]),
        (posted({}).replace(b"\r\n", b"\r\nconnection: close\r\n", 1), [200, 400]),
    ],
    ids=["a GET", "HTTP/1.0", "a bad POST"],
)
@pytest.mark.parametrize("delay", [0, 0.01])
def test_a_waiting_request_takes_nothing_from_the_one_behind_it(follower, statuses, delay):
    scenario = one_turn(content="Fine.", delay=delay)
    with linked("serve", scenario) as link, connected(link) as connection:
        connection.sendall(posted(ask()) + follower)
        with connection.makefile("rb") as replies:
            text = replies.read().decode()
    _, first, second = text.split("HTTP/1.1 ")
    assert [int(first[:3]), int(second[:3])] == statuses
    assert '"content":"Fine."' in first
    assert "connection: close" not in first


@pytest.mark.parametrize("rubbish", [b"\x00", b"NOT HTTP\r\n\r\n"])
def test_a_request_is_answered_before_the_rubbish_behind_it_is_refused(rubbish):
    with linked("serve", one_turn(content="Fine.")) as link, connected(link) as connection:
        connection.sendall(posted(ask()) + rubbish)
        with connection.makefile("rb") as replies:
            assert re.findall(rb"HTTP/1.1 (\d+)", replies.read()) == [b"200", b"400"]


def test_requests_that_arrive_together_each_get_their_own_reply_around_a_held_one():
    held = {"when": {"user": "Wait"}, "turns": [{"content": "Late.", "hold_after": 0}]}
    scenario = {"conversations": [held, {"turns": [{"content": "Fine."}]}]}
    with linked("serve", scenario) as link, ExitStack() as stack:
        connections = [stack.enter_context(connected(link)) for _ in range(9)]
        # The server stops at its first request, so that the others pile up behind it.
        with link.gateway._engine.world.lock:
            for number, connection in enumerate(connections):
                connection.sendall(posted(ask("Wait" if number == 4 else "Hi", model=f"m{number}")))
        for number in (0, 1, 2, 3, 5, 6, 7, 8):
            assert model_in_reply(connections[number]) == f"m{number}"
        assert [each.status for each in link.gateway.transcript.requests].count("done") == 8
        link.gateway.release()
        assert model_in_reply(connections[4]) == "m4"


def model_in_reply(connection):
    with HTTPResponse(connection) as reply:
        reply.begin()
        return json.load(reply)["model"]
