"""An abort is exact, wherever it comes from."""

import asyncio
import inspect
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from fakegateway import AbortError, Gateway
from tests.support import user
from tests.toolzen.drivers import as_coroutine, awaited
from tests.toolzen.scripts import DONE, calling, script

PATIENCE = 30
TURNS = [calling("tool", "tool", chunks=["a", "b"]), {"chunks": ["c", "d"]}]
EVENTS = ["a", "b", "tool", "tool", "c", "d"]


def start(api, on_event):
    api.register_tool({"name": "tool"}, lambda _: on_event("tool"))
    return api.ai(user(), tools=["tool"], on_chunk=lambda chunk: on_event(chunk.delta))


@script(*TURNS)
@pytest.mark.parametrize("stop", ["abort", "close"])
def test_from_each_callback_and_handler(fake_gateway, account, drive, kind, stop):
    def events_when_stopped_at(count):
        def on_event(event):
            events.append(event)
            if len(events) == count:
                call.abort() if stop == "abort" else api.close()

        events, api = [], fake_gateway.toolzen.api()
        call = start(api, kind(on_event))
        with pytest.raises(AbortError):
            drive(call)
        return events

    for count in range(1, len(EVENTS) + 1):
        account.used = 0
        assert events_when_stopped_at(count) == EVENTS[:count]
        assert account.used == (1 if count <= 4 else 2)


@script(*TURNS)
def test_before_the_call_is_driven(api, transcript, drive):
    call = start(api, pytest.fail)
    call.abort()
    with pytest.raises(AbortError):
        drive(call)
    assert [(request.aborted, request.chunks) for request in transcript.requests] == [(True, [])]


@script(*TURNS)
def test_from_another_thread_while_a_callback_or_handler_runs(api, drive):
    def events_when_aborted_at(count):
        def on_event(event):
            events.append(event)
            if len(events) == count:
                other.submit(call.abort).result(PATIENCE)

        events = []
        call = start(api, on_event)
        with ThreadPoolExecutor(1) as other, pytest.raises(AbortError):
            drive(call)
        return events

    assert events_when_aborted_at(1) == EVENTS[:1]
    assert events_when_aborted_at(3) == EVENTS[:3]


@pytest.mark.fakegateway("held-stream")
def test_from_another_thread_at_a_hold(api, transcript):
    call = api.ai(user())
    call.run_until_held()
    aborter = threading.Timer(0.01, call.abort)
    aborter.start()
    with pytest.raises(AbortError):
        call.result(timeout=PATIENCE)
    aborter.join()
    assert transcript.requests[0].aborted


@script(calling("tool"), DONE)
def test_from_another_thread_while_a_handler_waits_for_ever(api, transcript, drive):
    async def handler(_):
        threading.Thread(target=call.abort).start()
        await asyncio.Event().wait()

    api.register_tool({"name": "tool"}, handler)
    call = api.ai(user(), tools=["tool"])
    with pytest.raises(AbortError):
        drive(call)
    assert (transcript.tool_calls[0].result, len(transcript.requests)) == (None, 1)


@pytest.mark.parametrize("is_async", [False, True])
def test_racing_threads_see_nothing_start_after_abort_returns(drive, is_async):
    def race():
        def on_chunk(chunk):
            events.append(chunk.delta)
            flowing.set()

        async def on_chunk_async(chunk):
            on_chunk(chunk)

        events, flowing = [], threading.Event()
        call = api.ai(user(), on_chunk=on_chunk_async if is_async else on_chunk)
        outcome = other.submit(drive, call)
        assert flowing.wait(PATIENCE)
        call.abort()
        at_abort = len(events)
        assert isinstance(outcome.exception(PATIENCE), AbortError | None)
        return len(events) - at_abort

    long_reply = {"turns": [{"content": "x" * 5000, "chunk_size": 1}]}
    with Gateway(long_reply) as gateway, ThreadPoolExecutor(1) as other:
        api = gateway.toolzen.api()
        assert [race() for _ in range(15)] == [0] * 15


@script(*TURNS, unlimited=True)
@pytest.mark.parametrize("stop", ["abort", "cancel"])
@pytest.mark.parametrize("is_async", [False, True])
def test_from_another_task_at_every_turn_of_the_loop(api, transcript, stop, is_async):
    async def stopped_after(turns):
        async def record(event):
            events.append(event)

        events = []
        call = start(api, record if is_async else events.append)
        task = asyncio.create_task(awaited(call))
        for _ in range(turns):
            await asyncio.sleep(0)
        if task.done():
            return None
        before = (list(events), len(transcript.requests))
        call.abort() if stop == "abort" else task.cancel()
        with pytest.raises(AbortError if stop == "abort" else asyncio.CancelledError):
            await task
        with pytest.raises(AbortError):
            await call
        assert (events, len(transcript.requests)) == before
        return len(events)

    async def main():
        counts = []
        while (count := await stopped_after(len(counts) + 1)) is not None:
            counts.append(count)
        return counts

    assert set(asyncio.run(main())) == set(range(len(EVENTS) + 1))


@pytest.mark.fakegateway("held-stream")
def test_from_a_task_cancelled_at_a_hold(api, transcript):
    async def main():
        async with asyncio.timeout(0.01):
            await api.ai(user())

    with pytest.raises(TimeoutError):
        asyncio.run(main())
    assert transcript.requests[0].aborted


@script(calling("tool"), DONE)
@pytest.mark.parametrize(("stop", "fate"), [("abort", "ran on"), ("cancel", "cancelled")])
def test_what_becomes_of_a_waiting_handler(api, transcript, stop, fate):
    async def main():
        async def handler(_):
            started.set()
            try:
                await go_on.wait()
                ended.set_result("ran on")
            except asyncio.CancelledError:
                ended.set_result("cancelled")
                raise
            return "late"

        started, go_on, ended = asyncio.Event(), asyncio.Event(), asyncio.Future()
        api.register_tool({"name": "tool"}, handler)
        call = api.ai(user(), tools=["tool"])
        task = asyncio.create_task(awaited(call))
        await started.wait()
        call.abort() if stop == "abort" else task.cancel()
        await asyncio.gather(task, return_exceptions=True)
        go_on.set()
        return await ended

    assert asyncio.run(main()) == fate
    assert (transcript.tool_calls[0].result, len(transcript.requests)) == (None, 1)


@script(calling("tool"), DONE)
def test_a_task_that_was_cancelled_earlier_can_still_make_a_call(api, transcript):
    async def main():
        asyncio.current_task().cancel()
        with pytest.raises(asyncio.CancelledError):
            await asyncio.sleep(0)
        api.register_tool({"name": "tool"}, lambda _: asyncio.sleep(0, "ran"))
        await api.ai(user(), tools=["tool"])

    asyncio.run(main())
    assert transcript.tool_calls[0].result == "ran"


@script(*TURNS)
def test_from_ctrl_c(api, transcript):
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        start(api, interrupt).result()
    assert [(each.aborted, each.chunks) for each in transcript.requests] == [(True, ["a"])]


@script(calling("tool"), DONE)
def test_a_coroutine_that_an_abort_forestalls_is_closed(api, drive):
    def handler(_):
        call.abort()
        return coroutine

    coroutine = as_coroutine(pytest.fail)("It ran.")
    api.register_tool({"name": "tool"}, handler)
    call = api.ai(user(), tools=["tool"])
    with pytest.raises(AbortError):
        drive(call)
    assert inspect.getcoroutinestate(coroutine) == inspect.CORO_CLOSED
