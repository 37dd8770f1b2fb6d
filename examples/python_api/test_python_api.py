"""Both platforms from Python, with no Node. pytest-asyncio's marker works as well as anyio's."""

import pytest

from fakegateway import AbortError, LFModelError

QUESTION = [{"role": "user", "content": "Weather in Oslo?"}]


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.mark.anyio
@pytest.mark.fakegateway("../weather/fumbles.yaml")
async def test_only_the_good_call_reaches_an_async_handler(fake_gateway):
    cities = []

    async def get_weather(context):
        cities.append(context.arguments["city"])
        return {"temperature": 4}

    api = fake_gateway.toolzen.api()
    api.register_tool({"name": "get_weather"}, get_weather)
    result = await api.ai(QUESTION, tools=["get_weather"])

    assert (cities, result.rounds) == (["Oslo"], 5)


@pytest.mark.fakegateway({"turns": [{"chunks": ["It is ", "raining."]}]})
def test_no_chunk_follows_an_abort(fake_gateway):
    call = fake_gateway.toolzen.api().ai(QUESTION, on_chunk=lambda chunk: call.abort())
    with pytest.raises(AbortError):
        call.result()

    assert fake_gateway.transcript.requests[0].chunks == ["It is "]


@pytest.mark.anyio
@pytest.mark.fakegateway("empty-wallet")
async def test_an_empty_wallet_refuses_a_paid_model(fake_gateway):
    lf = fake_gateway.pluginx.lfmodel(app="notes").aio
    paid = (await lf.list_models())["models"][0]["id"]
    with pytest.raises(LFModelError) as refusal:
        await lf.chat({"model": paid, "messages": QUESTION})

    assert refusal.value.error_code == "INSUFFICIENT_BALANCE"
