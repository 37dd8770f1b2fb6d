"""Holds, delays, timeouts, disconnects and aborts, alone and by the hundred."""

import asyncio
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from datetime import timedelta

import httpx
import httpx2
import openai
import pytest
from freezegun import freeze_time

from fakegateway import MistakeError
from fakegateway.http import intercept
from tests.http.support import QUICK, ask, chunks_in, content_in, linked, one_turn, read_until
from tests.support import user

HELD = one_turn(chunks=["One", "Two"], hold_after=1)

both_libraries = pytest.mark.parametrize("library", [httpx, httpx2])


@pytest.fixture(params=["running", "frozen"])
def any_time(request):
    """A freeze with the defaults, except that pytest can still time the test."""
    frozen = freeze_time("2031-05-06", ignore=["_pytest.timing"])
    with frozen if request.param == "frozen" else nullcontext():
        yield


def post(library, manner, url, body, **options):
    async def post_async():
        async with library.AsyncClient(**QUICK) as client:
            return await client.post(url, json=body, **options)

    if manner == "async":
        return asyncio.run(post_async())
    with library.Client(**QUICK) as client:
        return client.post(url, json=body, **options)


def test_a_held_stream_goes_on_when_released(any_time, connect):
    link = connect(HELD)
    with link.stream() as reply:
        read_until(lines := reply.iter_lines(), "One")
        assert link.gateway.transcript.requests[0].chunks == ["One"]
        link.gateway.release()
        assert content_in(chunks_in("\n".join(lines))) == "Two"
    assert link.statuses() == ["done"]


def test_leaving_a_stream_is_an_abort_that_pays_for_what_arrived(any_time, connect):
    link = connect(one_turn(chunks=["One.", "Two."], hold_after=1, cost_points=10))
    with link.openai("/pluginx/notes").chat.completions.create(**ask(stream=True)) as stream:
        assert any(chunk.choices[0].delta.content for chunk in stream)
    assert link.statuses() == ["aborted"]
    assert link.gateway.transcript.requests[0].chunks == ["One."]
    assert link.gateway.pluginx.account.balance_points == 995


def test_leaving_a_long_stream_with_no_hold_is_an_abort(connect):
    link = connect(one_turn(content="x" * 200_000, chunk_size=1))
    with link.stream() as reply:
        read_until(reply.iter_lines(), '"x"')
    assert link.statuses() == ["aborted"]


def test_a_delay_moves_the_clock(any_time, connect):
    link = connect(one_turn(content="Late.", delay=0.02))
    start = link.gateway.clock.now()
    assert link.answer() == "Late."
    assert link.gateway.clock.now() - start == timedelta(seconds=0.02)


@pytest.mark.parametrize("manner", ["sync", "async"])
def test_in_process_a_delay_and_a_timeout_take_no_real_time(any_time, manner):
    with linked("intercept", one_turn(content="Late.", delay=86_400)) as link:
        start, url = link.gateway.clock.now(), f"{link.base_url}/chat/completions"
        assert post(httpx2, manner, url, ask(), timeout=None).status_code == 200
        with pytest.raises(httpx2.ReadTimeout):
            post(httpx2, manner, url, ask(), timeout=3600)
        assert link.gateway.clock.now() - start == timedelta(hours=25)


@both_libraries
@pytest.mark.parametrize("manner", ["sync", "async"])
@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("wait", [{"delay": 3600}, {"hold_after": 1}])
def test_a_clients_timeout_is_an_abort(connect, library, manner, stream, wait):
    link = connect(one_turn(chunks=["One", "Two"], **wait))
    url, timeout = f"{link.base_url}/chat/completions", library.Timeout(30, read=0.02)
    with pytest.raises(library.ReadTimeout):
        post(library, manner, url, ask(stream=stream), timeout=timeout)
    link.http.get("/health")  # By its answer, a slow server has read the request before it.
    assert link.statuses() == ["aborted"]


def test_the_sdk_reports_a_timeout_as_its_own(any_time, connect):
    client = connect(HELD).openai(timeout=httpx2.Timeout(30, read=0.02), max_retries=0)
    with pytest.raises(openai.APITimeoutError):
        client.chat.completions.create(**ask())


@pytest.mark.parametrize("manner", ["sync", "async"])
def test_in_process_a_hold_that_nothing_releases_is_a_mistake(any_time, monkeypatch, manner):
    monkeypatch.setattr(intercept, "HOLD_PATIENCE", 0.01)
    with linked("intercept", HELD) as link:
        with pytest.raises(httpx.ReadTimeout):
            post(httpx, manner, f"{link.base_url}/chat/completions", ask(), timeout=None)
        with pytest.raises(MistakeError, match=r"nothing called release\(\)"):
            link.gateway.verify()


@both_libraries
@pytest.mark.parametrize("manner", ["sync", "async"])
@pytest.mark.parametrize("stream", [False, True])
def test_a_dropped_connection_raises_the_clients_own_error(connect, library, manner, stream):
    link = connect(one_turn(chunks=["One", "Two"], disconnect_after=1))
    with pytest.raises(library.RemoteProtocolError):
        post(library, manner, f"{link.base_url}/chat/completions", ask(stream=stream))
    assert link.statuses() == ["dropped"]


def test_a_dropped_stream_delivers_its_chunks_first(connect):
    link, lines = connect(one_turn(chunks=["One", "Two"], disconnect_after=1)), []
    with link.stream() as reply, pytest.raises(httpx.RemoteProtocolError):
        lines.extend(reply.iter_lines())
    assert content_in(chunks_in("\n".join(lines))) == "One"


def test_a_cancelled_task_is_an_abort(any_time, connect):
    link = connect(HELD)

    async def read(client, started):
        async with client.stream("POST", "/chat/completions", json=ask(stream=True)) as reply:
            async for line in reply.aiter_lines():
                if "One" in line:
                    started.set()

    async def cancel():
        async with httpx2.AsyncClient(base_url=link.base_url, **QUICK) as client:
            task = asyncio.create_task(read(client, started := asyncio.Event()))
            await started.wait()
            task.cancel()
            await asyncio.wait([task])

    asyncio.run(cancel())
    assert link.statuses() == ["aborted"]


def test_200_streams_half_dropped_at_a_hold_leave_100_aborts_and_nothing_open(connect):
    link = connect(HELD)

    async def reach_the_hold(client, number):
        body = ask(f"{number}", stream=True)
        request = client.build_request("POST", "/chat/completions", json=body)
        reply = await client.send(request, stream=True)
        lines = reply.aiter_lines()
        while "One" not in await anext(lines):
            pass
        return reply, lines

    async def run():
        limits = httpx.Limits(max_connections=None)
        async with httpx.AsyncClient(base_url=link.base_url, limits=limits, **QUICK) as client:
            held = await asyncio.gather(*(reach_the_hold(client, n) for n in range(200)))
            for reply, _ in held[::2]:
                await reply.aclose()
            link.gateway.release()  # At once: it must not overtake news of a closed socket.
            return ["\n".join([line async for line in lines]) for _, lines in held[1::2]]

    assert [content_in(chunks_in(rest)) for rest in asyncio.run(run())] == ["Two"] * 100
    assert Counter(link.statuses()) == {"aborted": 100, "done": 100}
    aborted = [each for each in link.gateway.transcript.requests if each.aborted]
    assert {int(each.messages[0]["content"]) for each in aborted} == set(range(0, 200, 2))
    world = link.gateway._engine.world
    assert (world.running, world.holds) == ({}, {})


def test_200_parallel_requests_on_a_pool_of_50_get_50_successes(connect):
    link = connect(one_turn(content="Hi."), daily_limit=50)

    def status(_):
        with httpx.Client(base_url=link.root, **QUICK) as client:
            path = "/api/user/ai-chat/plugin-stream"
            return client.post(path, json={"messages": user()}).status_code

    with ThreadPoolExecutor(200) as threads:
        assert Counter(threads.map(status, range(200))) == {200: 50, 429: 150}
    assert (link.statuses(), link.gateway.toolzen.account.used) == (["done"] * 50, 50)
