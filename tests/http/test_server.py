import json
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import httpx
import pytest

from fakegateway import Gateway
from fakegateway.http.messages import MAX_BODY_BYTES, Response
from fakegateway.http.server import running
from tests.http.support import PATIENCE, QUICK, ask, linked, one_turn, read_until

SERVE = [sys.executable, "-m", "fakegateway", "serve"]


@pytest.fixture
def link():
    with linked("serve", one_turn(content="Fine.")) as served:
        yield served


def port_of(link):
    return httpx.URL(link.root).port


def connection_to(link):
    return closing(HTTPConnection("127.0.0.1", port_of(link), timeout=PATIENCE))


def test_the_command_serves_on_loopback():
    command = [*SERVE, "plain-answer", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            base_url = server.stdout.readline().split()[1]
            assert base_url.startswith("http://127.0.0.1:")
            reply = httpx.post(f"{base_url}/chat/completions", json=ask(), **QUICK).json()
        finally:
            server.terminate()
    expected = Gateway("plain-answer").scenario.turns[0].content
    assert reply["choices"][0]["message"]["content"] == expected


def test_a_port_in_use_gives_one_clear_line(link):
    port = port_of(link)
    line = f"Cannot listen on 127.0.0.1 port {port}: address already in use. Choose another"
    with pytest.raises(OSError, match=line), Gateway().serve(port):
        pass
    command = [*SERVE, "--port", str(port)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert done.stderr.startswith(line)


@pytest.mark.parametrize("address", [{"port": 65536}, {"port": -1}, {"port": "0"}, {"host": "\0"}])
def test_an_impossible_address_gives_one_clear_line(address):
    with pytest.raises(OSError, match="Cannot listen on"), running(None, **address):
        pass


def test_stopping_ends_open_streams_and_frees_the_port_and_the_thread():
    gateway, before = Gateway("held-stream"), set(threading.enumerate())
    with httpx.Client(**QUICK) as client:
        with gateway.serve() as base_url:
            url = httpx.URL(f"{base_url}/chat/completions")
            reply = client.send(
                client.build_request("POST", url, json=ask(stream=True)), stream=True
            )
            read_until(lines := reply.iter_lines(), "assistant")
        with pytest.raises(httpx.TransportError):
            list(lines)
    assert gateway.transcript.requests[0].aborted
    assert set(threading.enumerate()) <= before
    with gateway.serve(url.port) as again:
        assert again == base_url


def test_a_declared_size_past_the_limit_is_refused_before_the_body_is_sent(link):
    with connection_to(link) as connection:
        too_long = {"content-length": MAX_BODY_BYTES + 1}
        connection.request("POST", "/v1/chat/completions", headers=too_long)
        assert connection.getresponse().status == 413


def test_a_client_that_offers_http2_is_answered_in_http1(link):
    offer = {
        "Connection": "Upgrade, HTTP2-Settings",
        "HTTP2-Settings": "AAEAAEAA",
        "Upgrade": "h2c",
    }
    with connection_to(link) as connection:
        connection.request("POST", "/v1/chat/completions", json.dumps(ask()), offer)
        assert b"Fine." in connection.getresponse().read()


@pytest.mark.parametrize(
    "sent",
    [
        b"\x16\x03\x01 not HTTP\r\n\r\n",
        b"POST /v1/chat/completions HTTP/1.1\r\ncontent-length: -1\r\n\r\n",
        b"POST /v1/chat/completions HTTP/1.1\r\ncontent-length: 100\r\n\r\n{",
    ],
)
def test_a_broken_request_leaves_no_trace(link, caplog, sent):
    with socket.create_connection(("127.0.0.1", port_of(link)), PATIENCE) as raw:
        raw.sendall(sent)
        raw.shutdown(socket.SHUT_WR)
        assert raw.recv(12) in (b"HTTP/1.1 400", b"")
    assert link.answer() == "Fine."
    assert link.statuses() == ["done"]
    assert not [record for record in caplog.records if record.name.startswith("uvicorn")]


def test_a_local_page_can_read_replies_and_errors(link):
    page = {"origin": "http://localhost:5173"}
    asking = page | {"access-control-request-headers": "authorization, x-stainless-os"}
    preflight = link.http.options("/v1/chat/completions", headers=asking)
    assert preflight.headers["access-control-allow-headers"] == "authorization, x-stainless-os"
    refused = link.chat(ask(model="chat-premium"), "/pluginx/notes", headers=page)
    replies = [preflight, link.chat(headers=page), refused]
    assert [reply.status_code for reply in replies] == [204, 200, 403]
    assert {reply.headers["access-control-allow-origin"] for reply in replies} == {page["origin"]}
    assert "x-should-retry" in refused.headers["access-control-expose-headers"]


def held_stream_request():
    body = json.dumps(ask(stream=True))
    return (
        f"POST /v1/chat/completions HTTP/1.1\r\ncontent-length: {len(body)}\r\n\r\n{body}".encode()
    )


def test_a_release_never_overtakes_a_socket_that_closed_before_it():
    with linked("serve", one_turn(chunks=["One", "Two"], hold_after=1)) as link:
        for _ in range(50):
            with socket.create_connection(("127.0.0.1", port_of(link)), PATIENCE) as raw:
                raw.sendall(held_stream_request())
                while b"One" not in raw.recv(2**16):
                    pass
            link.gateway.release()
        assert link.statuses() == ["aborted"] * 50


def test_stopping_does_not_wait_for_a_held_request_with_another_queued_behind_it():
    with socket.socket() as raw, linked("serve", "held-stream") as link:
        raw.connect(("127.0.0.1", port_of(link)))
        raw.sendall(held_stream_request() * 2)
        assert raw.recv(12) == b"HTTP/1.1 200"
    assert link.statuses() == ["aborted"]


def test_stopping_while_clients_connect_logs_nothing(caplog):
    for _ in range(20):
        with ExitStack() as sockets, Gateway("held-stream").serve() as base_url:
            for _ in range(8):
                raw = socket.create_connection(("127.0.0.1", httpx.URL(base_url).port), PATIENCE)
                sockets.enter_context(raw).sendall(held_stream_request())
    assert not caplog.records


@pytest.mark.parametrize("chunks", [1, 255, 256, 5000])
@pytest.mark.parametrize("options", [{}, {"n": 2}, {"stream_options": {"include_usage": True}}])
def test_a_stream_is_the_same_in_one_write_in_many_and_in_process(chunks, options):
    seen = []
    for transport in ("serve", "intercept"):
        with linked(transport, one_turn(chunks=["word "] * chunks)) as each:
            text = each.chat(ask(stream=True, **options)).text
            seen.append((text, each.gateway.transcript.to_json()))
    assert seen[0] == seen[1]
    assert text.count('"word "') == chunks * options.get("n", 1)


def test_pipelined_replies_all_arrive_before_the_connection_closes(link):
    request = b"GET /health HTTP/1.1\r\nhost: localhost\r\n"
    with socket.create_connection(("127.0.0.1", port_of(link)), PATIENCE) as connection:
        connection.sendall(request + b"\r\n" + request + b"connection: close\r\n\r\n")
        with connection.makefile("rb") as replies:
            assert replies.read().count(b'{"status":"ok"}') == 2


@pytest.mark.parametrize("offer", [b"", b"connection: upgrade\r\nupgrade: h2c\r\n"])
def test_a_body_that_looks_like_an_offer_of_http2_is_left_alone(link, offer):
    body = b"description: |\r\n  a\r\nUpgrade: h2c\r\n"
    head = b"POST /control/scenario HTTP/1.1\r\n%scontent-length: %d\r\n\r\n" % (offer, len(body))
    last = b"GET /health HTTP/1.1\r\nconnection: close\r\n\r\n"
    with socket.create_connection(("127.0.0.1", port_of(link)), PATIENCE) as connection:
        connection.sendall(head + body + last)
        with connection.makefile("rb") as replies:
            received = replies.read()
    assert b"Upgrade: " in received
    assert received.endswith(b'{"status":"ok"}')


@pytest.mark.parametrize("stream", [False, True])
def test_the_short_cut_sends_what_asgi_sends(stream):
    def received(headers):
        with linked("serve", one_turn(content="Fine.")) as served:
            reply = served.chat(ask(stream=stream), headers=headers)
        return reply.status_code, reply.headers.raw, reply.content

    # A client that asks leave to send its body is never given the short cut.
    assert received({}) == received({"expect": "100-continue"})


def test_a_reply_that_cannot_be_written_is_logged_and_ends_its_connection(caplog):
    unknown_status = Response(999, (), b"")
    with running(lambda _: unknown_status) as origin, pytest.raises(httpx.RemoteProtocolError):
        httpx.post(f"{origin}/v1/responses", json={}, **QUICK)
    assert "KeyError: 999" in caplog.text


def test_a_repeated_header_counts_each_time(link):
    offer = b"connection: close\r\nconnection: upgrade\r\nupgrade: h2c\r\n"
    with socket.create_connection(("127.0.0.1", port_of(link)), PATIENCE) as raw:
        raw.sendall(b"GET /health HTTP/1.1\r\n%s\r\n" % offer)
        assert b"connection: close" in raw.recv(1000)


def test_a_bug_in_a_handler_is_logged_on_the_short_cut_too(caplog):
    with running(lambda request: 1 / 0) as origin:
        assert httpx.post(f"{origin}/v1/responses", json={}, **QUICK).status_code == 500
    assert "ZeroDivisionError" in caplog.text
