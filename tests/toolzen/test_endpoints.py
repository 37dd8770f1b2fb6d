"""T19: the server's two endpoints."""

import httpx
import pytest

from tests.support import user
from tests.toolzen.scripts import CHAT_UNAFFECTED, DONE, calling, script

CALL = {"id": "1", "type": "function", "function": {"name": "tool", "arguments": "{}"}}
SECOND_ROUND = [
    *user(),
    {"role": "assistant", "tool_calls": [CALL]},
    {"role": "tool", "tool_call_id": "1", "content": "ok"},
]


@pytest.fixture
def post(fake_gateway):
    with fake_gateway.intercept() as base_url, httpx.Client(verify=False) as client:
        root = base_url.removesuffix("/v1") + "/api/user/ai-chat"
        yield lambda route, body: client.post(f"{root}/{route}", json=body)


@script(used=49)
def test_t19_each_endpoint_streams_and_spends_its_own_pool(post, fake_gateway, transcript):
    for route in ("plugin-stream", "stream"):
        response = post(route, {"messages": user(), "model": "zen-vision", "stream": False})
        assert "Done." in response.text
        assert response.text.endswith("data: [DONE]\n\n")
    assert [(each.caller, each.upstream) for each in transcript.requests] == [
        (caller, {"messages": user(), "model": "zen-vision", "stream": True})
        for caller in ("toolzen:plugin", "toolzen:chat")
    ]
    assert fake_gateway.toolzen.builtin_chat_remaining("zen-vision") == 9
    refused = post("plugin-stream", {"messages": user()})
    assert refused.status_code == 429
    assert CHAT_UNAFFECTED in refused.json()["error"]["message"]


@script(calling("tool"), DONE, quota_unit="call")
def test_t19_quota_unit_call_charges_the_first_round_only(post, account):
    post("plugin-stream", {"messages": user()})
    assert account.used == 1
    assert "Done." in post("plugin-stream", {"messages": SECOND_ROUND}).text
    assert account.used == 1


@script({"content": "Yes.", "reasoning": "Hmm."})
def test_t19_effort_none_turns_reasoning_off(post):
    assert "Hmm." in post("plugin-stream", {"messages": user()}).text
    assert (
        "Hmm." not in post("plugin-stream", {"messages": user(), "reasoning_effort": "none"}).text
    )


@script({"content": "Yes.", "fault": "keepalive"})
def test_t19_a_fault_in_the_bytes_reaches_the_client(post, transcript):
    post("stream", {"messages": user()})
    assert transcript.requests[0].fault == "keepalive"


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ([], 400, "'payload' must be an object, but is []."),
        ({"model": 5}, 400, "'model' must be a string, but is 5."),
        ({}, 400, "'messages' must be a non-empty array, but is missing."),
        ({"model": "zen-chap"}, 404, "There is no model 'zen-chap'. Did you mean 'zen-chat'?"),
    ],
    ids=["array", "model-type", "no-messages", "unknown-model"],
)
def test_t19_a_bad_request_is_refused_for_free(post, account, body, status, message):
    response = post("plugin-stream", body)
    assert (response.status_code, response.json()["error"]["message"]) == (status, message)
    assert account.used == 0
