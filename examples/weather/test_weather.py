"""The shipped plugin in dist/, tested as its users meet it."""

from datetime import timedelta

import pytest


def ask(gateway, question="Weather in Oslo?"):
    plugin = gateway.load_plugin("dist")
    plugin.fill("textarea", question)
    plugin.click("button.ask")
    return plugin


@pytest.mark.fakegateway("fumbles.yaml")
def test_recovers_from_a_fumbling_model(fake_gateway):
    plugin = ask(fake_gateway)
    assert plugin.text(".answer") == "It is 4 °C in Oslo."
    assert plugin.text(".left") == "45"


@pytest.mark.fakegateway("held-stream")
def test_stop_keeps_the_text_so_far(fake_gateway):
    plugin = ask(fake_gateway)
    assert plugin.is_disabled("button.ask")
    plugin.click("button.stop")
    assert plugin.text(".answer") == "Once upon"
    assert plugin.text(".notice") == "Stopped."
    assert fake_gateway.transcript.requests[0].aborted


@pytest.mark.fakegateway("forecast.yaml", used=50)
def test_a_spent_quota_comes_back_the_next_day(fake_gateway):
    plugin = ask(fake_gateway)
    assert "额度已用完" in plugin.text(".notice")
    fake_gateway.clock.advance(timedelta(days=1))
    plugin.click("button.ask")
    assert plugin.text(".answer") == "It is 4 °C in Oslo."


def test_the_tool_follows_the_users_settings(fake_gateway):
    plugin = fake_gateway.load_plugin("dist", config={"unit": "fahrenheit"})
    assert '"temperature":39' in plugin.call_tool("get_weather", {"city": "Oslo"})
    assert plugin.call_tool("get_weather", {"city": 7}) == "city must be a string"
