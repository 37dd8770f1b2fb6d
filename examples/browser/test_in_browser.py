"""Both example plugins in a real browser. The gateway is the same one that other tests use."""

from datetime import timedelta

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

WEATHER = "../weather/dist"


def ask(page, question):
    page.get_by_label("Question").fill(question)
    page.get_by_role("button", name="Ask").click()


@pytest.mark.fakegateway("../weather/fumbles.yaml")
def test_recovers_from_a_fumbling_model(page, fake_gateway):
    page.goto(fake_gateway.serve_plugin(WEATHER))
    ask(page, "Weather in Oslo?")

    expect(page.locator(".answer")).to_have_text("It is 4 °C in Oslo.")
    assert [call.refused for call in fake_gateway.transcript.tool_calls] == [True] * 3 + [False]


@pytest.mark.fakegateway({"turns": [{"chunks": ["It is ", "raining."], "hold_after": 1}]})
def test_stop_keeps_the_text_so_far(page, fake_gateway):
    page.goto(fake_gateway.serve_plugin(WEATHER))
    ask(page, "Weather in Oslo?")
    expect(page.locator(".answer")).to_have_text("It is")

    page.get_by_role("button", name="Stop").click()

    expect(page.locator(".notice")).to_have_text("Stopped.")
    expect(page.locator(".answer")).to_have_text("It is")
    assert fake_gateway.transcript.requests[0].aborted


@pytest.mark.fakegateway({"turns": [{"content": "Sunny."}]}, used=50)
def test_the_quota_comes_back_the_next_day(page, fake_gateway):
    page.goto(fake_gateway.serve_plugin(WEATHER))
    ask(page, "Weather in Lima?")
    expect(page.locator(".notice")).to_contain_text("额度已用完")

    fake_gateway.clock.advance(timedelta(days=1))
    ask(page, "Weather in Lima?")

    expect(page.locator(".answer")).to_have_text("Sunny.")
    expect(page.locator(".left")).to_have_text("49")


@pytest.mark.fakegateway({"turns": [{"content": "等输入停下来再搜索。", "cost_points": 3}]})
def test_a_pluginx_script_shows_what_is_left(page, fake_gateway):
    page.goto(fake_gateway.serve_plugin("../notes/notes.js"))
    ask(page, "什么是防抖？")

    expect(page.locator(".answer")).to_have_text("等输入停下来再搜索。")
    expect(page.locator(".points")).to_have_text("997")
