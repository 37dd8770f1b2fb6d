"""What only Python callers have: keywords, `with` blocks, holds, tasks and shared objects."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import httpx
import pytest

from fakegateway import AbortError, Gateway, HeldError, LFModelError, MistakeError, ScenarioError
from tests.pluginx.callers import PICTURE, Streamed, ask, tool


@pytest.fixture
def lf(fake_gateway):
    return fake_gateway.pluginx.lfmodel()


def test_keywords_spell_options_and_win_over_a_dict(lf, transcript):
    lf.list_models({"page": 3, "q": "chat"}, page=2, page_size=5, ids=("chat-free",))
    lf.list_models(q="glm")
    lf.list_models(q="glm", force=True)

    assert transcript.notes("query") == [
        'listModels({"page":2,"pageSize":5,"q":"chat","ids":["chat-free"]})',
        *['listModels({"page":1,"pageSize":40,"q":"glm"})'] * 2,
    ]
    assert lf.get_usage({"range": "1d"}, range="all")["range"] == "all"
    with pytest.raises(LFModelError, match="'options' must be an object"):
        lf.list_models("chat", page=2)


def test_the_default_app_is_a_local_project(lf, transcript):
    lf.chat(ask())

    assert transcript.requests[0].upstream["app_scope"] == "local"
    assert lf.get_budget()["budget_points"] is None


@pytest.mark.parametrize("app", ["", None, 7])
def test_an_app_needs_a_name(fake_gateway, app):
    with pytest.raises(ValueError, match=f"^app must be a name such as 'notes', not {app!r}"):
        fake_gateway.pluginx.lfmodel(app)


def test_aio_shares_the_cache(lf, transcript):
    assert asyncio.run(lf.aio.list_models()) == lf.list_models()
    assert len(transcript.notes("query")) == 1


def test_a_merged_query_that_ends_late_cannot_undo_a_refresh(lf, account):
    async def refresh():
        await lf.aio.list_models()
        account.curated = ["chat-free"]
        lf.list_models(force=True)

    async def race():
        await asyncio.gather(refresh(), lf.aio.list_models())

    asyncio.run(race())
    assert lf.list_models()["total"] == 1


@pytest.mark.parametrize("value", [{1, 2}, float("nan"), object()], ids=["set", "nan", "object"])
def test_a_value_with_no_json_form_names_its_field(lf, value):
    with pytest.raises(LFModelError, match=r"^'extra' cannot be sent as JSON"):
        lf.chat(ask(extra=value))


@pytest.mark.fakegateway({"turns": [{"tool_calls": [{"name": "search", "arguments": {"a": 1}}]}]})
def test_changing_a_payload_or_a_reply_changes_nothing_in_the_gateway(lf, transcript):
    payload = ask(tools=[tool()])
    with lf.chat_stream(payload) as items:
        payload["messages"].clear()
        for item in islice(items, 3):
            item["data"]["choices"][0]["delta"].get("tool_calls", [{}])[0].clear()
    lf.list_models()["models"][0].clear()

    assert transcript.requests[0].messages == ask()["messages"]
    assert [call.raw_arguments for call in transcript.tool_calls] == ['{"a":1}']
    assert lf.list_models()["models"][0]["id"] == "chat-standard"


@pytest.mark.fakegateway("held-stream")
def test_a_held_stream_raises_and_goes_on_after_release(lf, fake_gateway):
    with lf.chat_stream(ask()) as items:
        assert Streamed(list(islice(items, 3))).text == "Once upon"
        with pytest.raises(HeldError, match=r"Call gateway\.release\(\) first"):
            next(items)
        fake_gateway.release()
        rest = Streamed(list(items))

    assert (rest.text, len(rest.charges)) == (" a time.", 1)


@pytest.mark.fakegateway("held-stream")
def test_timeout_limits_the_wait_at_a_hold(lf):
    async def read():
        async with lf.aio.chat_stream(ask(), timeout=0.01) as items:
            return [item async for item in items]

    with pytest.raises(HeldError, match=r"after 0\.01 s"):
        asyncio.run(read())
    with (
        lf.chat_stream(ask(), timeout=0.01) as items,
        pytest.raises(HeldError, match=r"after 0\.01 s"),
    ):
        list(items)


@pytest.mark.fakegateway("held-stream")
@pytest.mark.parametrize(("method", "payload"), [("chat", ask()), ("image", PICTURE)])
def test_a_blocking_call_waits_for_a_release(lf, fake_gateway, transcript, method, payload):
    with ThreadPoolExecutor(1) as thread:
        reply = thread.submit(getattr(lf, method), payload)
        while not (reply.done() or [each for each in transcript.requests if each.status == "held"]):
            pass
        fake_gateway.release()

    assert reply.result()["usage"]["cost_points"] > 0


@pytest.mark.fakegateway("held-stream")
def test_cancelling_a_task_aborts_its_call(lf, transcript):
    async def read():
        return [item async for item in lf.aio.chat_stream(ask())]

    async def cancel():
        tasks = [asyncio.create_task(each) for each in (lf.aio.chat(ask()), read())]
        for _ in range(20):
            await asyncio.sleep(0)
        assert [each.status for each in transcript.requests] == ["held", "held"]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)

    asyncio.run(cancel())
    whole, streamed = transcript.requests
    assert (whole.aborted, whole.cost_points) == (True, 0)
    assert (streamed.aborted, streamed.cost_points > 0) == (True, True)


@pytest.mark.fakegateway("empty-wallet")
def test_a_traceback_hides_the_drivers(lf):
    async def read():
        return await anext(lf.aio.chat_stream(ask()))

    # Only the method that the test called is left to see.
    for call, frames in [
        (lambda: lf.chat(ask()), 1),
        (lambda: next(lf.chat_stream(ask())), 0),
        (lambda: asyncio.run(lf.aio.chat(ask())), 0),
        (lambda: asyncio.run(read()), 0),
    ]:
        with pytest.raises(LFModelError) as raised:
            call()
        shown = raised.traceback.filter(raised)
        assert [entry.path.name for entry in shown].count("lfmodel.py") == frames


@pytest.mark.fakegateway({"turns": [{"content": "Hi.", "fault": "keepalive"}]})
def test_a_fault_in_the_bytes_reaches_http_clients_and_not_lfmodel(lf, fake_gateway):
    with fake_gateway.intercept() as base_url:
        url = base_url.removesuffix("/v1") + "/pluginx/notes/v1/chat/completions"
        assert ": keep-alive" in httpx.post(url, json=ask(stream=True)).text

    with lf.chat_stream(ask()) as items:
        assert Streamed(list(items)).text == "Hi."
    fake_gateway.acknowledge("only the bytes of an HTTP stream")


def test_a_stream_cannot_be_read_after_its_block(lf):
    with lf.chat_stream(ask()) as items:
        next(items)
    with pytest.raises(AbortError):
        next(items)


def test_a_stream_that_nobody_reads_is_a_mistake():
    with pytest.raises(MistakeError) as raised, Gateway() as gateway:
        gateway.pluginx.lfmodel().chat_stream(ask())

    assert str(raised.value) == "A chat_stream() was never read. Loop over it in a `with` block."


@pytest.mark.fakegateway(
    {"conversations": [{"when": {"user": "Bye"}, "turns": [{"content": "Bye."}]}]}
)
def test_a_request_off_the_script_is_a_mistake_and_free(lf, fake_gateway, account):
    with pytest.raises(ScenarioError, match="No conversation"):
        lf.chat(ask())

    fake_gateway.acknowledge("No conversation")
    assert account.balance_points == 1000
