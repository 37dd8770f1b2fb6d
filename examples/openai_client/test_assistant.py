import pytest

openai = pytest.importorskip("openai")

from assistant import answer  # noqa: E402 (it needs openai)


@pytest.fixture
def client(fake_gateway_url):
    with openai.OpenAI() as client:  # It finds the gateway through OPENAI_BASE_URL.
        yield client


@pytest.mark.fakegateway("forecast.yaml")
def test_answers_from_the_tool(fake_gateway, client):
    assert answer(client, "Weather in Oslo?") == "It is 4 °C in Oslo."
    assert [call.result for call in fake_gateway.transcript.tool_calls] == ["4 °C in Oslo"]


@pytest.mark.fakegateway("forecast.yaml")
def test_needs_no_socket(fake_gateway):
    with fake_gateway.intercept() as url, openai.OpenAI(base_url=url, api_key="any") as client:
        assert answer(client, "Weather in Oslo?") == "It is 4 °C in Oslo."


CALL = {"name": "get_weather", "arguments": {"city": "Oslo"}}
FUMBLE = {
    "turns": [
        {"tool_calls": [CALL], "fault": "double-encoded"},
        {"expect": {"tool_result": "Send a JSON object"}, "tool_calls": [CALL]},
        {"content": "It is 4 °C in Oslo."},
    ]
}


@pytest.mark.fakegateway(FUMBLE)
def test_tells_the_model_about_bad_arguments(client):
    assert answer(client, "Weather in Oslo?") == "It is 4 °C in Oslo."


@pytest.mark.fakegateway({"turns": [{"error": {"status": 429, "times": 2}, "content": "Sunny."}]})
def test_rides_out_a_rate_limit(fake_gateway, client):
    assert answer(client, "Weather?") == "Sunny."
    assert len(fake_gateway.transcript.requests) == 3
