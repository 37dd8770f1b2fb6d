"""P12 to P16: completions, streams, and the charge that they report."""

import pytest

from tests.pluginx.callers import PICTURE, ask, tool

#: One token each.
STORY = {"chunks": ["Once", " up ", "on a", " day"], "cost_points": 8}
CALL = {"name": "search", "id": "c1", "arguments": {"keyword": "防抖"}}


def playing(**turn):
    return pytest.mark.fakegateway({"turns": [turn]})


@pytest.mark.fakegateway({"turns": [{"tool_calls": [CALL]}, {"content": "Found."}]})
def test_p12_a_tool_call_has_null_content_and_its_arguments_as_text(lf, transcript):
    payload = ask(tools=[tool()])
    [choice] = lf.chat(payload)["choices"]

    assert (choice["message"]["content"], choice["finish_reason"]) == (None, "tool_calls")
    function = {"name": "search", "arguments": '{"keyword":"防抖"}'}
    assert choice["message"]["tool_calls"] == [
        {"id": "c1", "type": "function", "function": function}
    ]
    result = {"role": "tool", "tool_call_id": "c1", "content": "One note."}
    payload["messages"] += [choice["message"], result]
    assert lf.chat(payload)["choices"][0]["message"]["content"] == "Found."
    assert [call.result for call in transcript.tool_calls] == ["One note."]


def test_p12_a_model_that_thinks_gives_reasoning_content(lf):
    for payload, thinks in [
        (ask(model="chat-standard", reasoning_effort="high"), False),
        (ask(model="glm-reasoner"), True),
        (ask(model="anthropic-legacy"), False),
        (ask(model="anthropic-legacy", reasoning_effort="low"), True),
    ]:
        message = lf.chat(payload)["choices"][0]["message"]
        assert ("reasoning_content" in message) is thinks, payload


def test_p12_replies_fit_openais_schemas(lf, openai_schemas):
    for payload in [ask(tools=[tool()]), ask("你好", "openai-reasoner", n=2, max_tokens=40)]:
        openai_schemas["chat_completion"].validate(lf.chat(payload))
        chunks = lf.stream(payload).chunks
        assert len(chunks) > 2
        for chunk in chunks:
            openai_schemas["chat_completion_chunk"].validate(chunk)
    for response_format in ("url", "b64_json"):
        reply = lf.image(PICTURE | {"response_format": response_format})
        openai_schemas["images_response"].validate(reply)


@playing(content="Hi.", usage={"prompt_tokens": 100_000, "completion_tokens": 50_000})
def test_p13_the_charge_is_in_points_at_200_to_the_yuan(lf, transcript):
    reply = lf.chat(ask())

    # 0.1 million tokens at 2 CNY, and 0.05 million at 8.
    assert (reply["usage"]["cost_points"], reply["usage"]["cost_unit"]) == (120, "points")
    assert reply["lingfeng_billing"]["charge_points"] == transcript.requests[0].cost_points == 120
    assert lf.getBalance()["balance_points"] == 880


@playing(content="Hi.", cost_points=140)
def test_p13_assumed_deprecated_fields_are_present_and_charge_cents_is_in_usd(lf):
    billing = lf.chat(ask())["lingfeng_billing"]

    assert billing == {"charge_points": 140, "charge_cents": 10, "charge_micro": 700_000}


@pytest.mark.fakegateway(balance_points=0, apps={"notes": {"budget_points": 0}})
def test_p13_assumed_a_free_model_works_with_no_points(lf, account):
    reply = lf.chat(ask(model="chat-free"))

    assert reply["usage"]["cost_points"] == reply["lingfeng_billing"]["charge_points"] == 0
    assert lf.stream(ask(model="chat-free")).charges == [0]
    assert (account.balance_points, lf.getUsage()["total"]["requests"]) == (0, 2)


@playing(**STORY)
def test_p14_a_stream_is_deltas_and_then_the_billing_item(lf, account):
    streamed = lf.stream(ask())
    *deltas, last = streamed.items

    assert [(item["kind"], *item) for item in deltas] == [("delta", "kind", "data")] * 6
    texts = [chunk["choices"][0]["delta"].get("content") for chunk in streamed.chunks]
    assert texts == ["", *STORY["chunks"], None]
    assert ["usage" in chunk for chunk in streamed.chunks] == [False] * 5 + [True]
    assert streamed.chunks[-1]["usage"]["cost_points"] == 8
    billing = {"charge_points": 8, "charge_cents": 1, "charge_micro": 40_000}
    assert last == {"kind": "billing", "billing": billing}
    assert (streamed.error, account.balance_points) == (None, 992)


@playing(**STORY)
def test_p14_leaving_the_loop_aborts_and_assumed_pays_for_what_was_delivered(
    lf, account, transcript
):
    for take, text, cost in [(1, "", 0), (2, "Once", 2), (4, "Once up on a", 6)]:
        before = account.balance_points
        assert lf.stream(ask(), take).text == text
        request = transcript.requests[-1]
        assert (request.aborted, request.content, request.cost_points) == (True, text, cost)
        assert account.balance_points == before - cost
    total = lf.getUsage()["total"]
    assert (total["charge_points"], total["requests"]) == (8, 2)


@playing(**STORY, error={"code": "UPSTREAM_ERROR", "after_chunks": 2})
def test_p14_assumed_a_failed_call_is_free(lf, account, transcript):
    assert lf.stream(ask()).text == "Once up "
    lf.failure("chat", ask())

    assert [(each.status, each.cost_points) for each in transcript.requests] == [("failed", 0)] * 2
    assert (account.balance_points, lf.getUsage()["by_model"]) == (1000, [])


@playing(**STORY, error={"code": "UPSTREAM_ERROR", "after_chunks": 1, "message": "Overloaded."})
def test_p15_a_streams_error_comes_from_the_loop_with_only_its_code(lf, account):
    midway = lf.stream(ask())
    account.balance_points = 0
    at_once = lf.stream(ask())

    assert (midway.text, midway.charges, at_once.items) == ("Once", [], [])
    assert str(midway.error) == "Overloaded."
    for streamed, code in [(midway, "UPSTREAM_ERROR"), (at_once, "INSUFFICIENT_BALANCE")]:
        assert vars(streamed.error) == {"status": 0, "error_code": code, "payload": None}


@playing(**STORY, disconnect_after=2)
def test_p16_a_dropped_stream_ends_quietly_without_billing(lf, account, transcript):
    streamed = lf.stream(ask())

    assert (streamed.text, streamed.error, streamed.charges) == ("Once up ", None, [])
    assert not any(chunk["choices"][0]["finish_reason"] for chunk in streamed.chunks)
    assert (transcript.requests[0].status, account.balance_points) == ("dropped", 996)


@playing(content="Hi.", delay=0.05)
def test_a_delay_passes_on_the_gateways_clock(lf, fake_gateway):
    start = fake_gateway.clock.now()
    lf.chat(ask())
    assert lf.stream(ask()).text == "Hi."
    lf.image(PICTURE)

    assert (fake_gateway.clock.now() - start).total_seconds() == 0.15


@playing(content="Hi.", fault="error-in-200")
def test_an_error_body_under_a_success_status_is_returned_as_it_is(lf, account):
    reply = lf.chat(ask())

    assert (list(reply), account.balance_points) == (["error"], 1000)
