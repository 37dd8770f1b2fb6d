import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.http.support import (
    WEATHER_TOOL,
    ask,
    chunks_in,
    content_in,
    deltas_in,
    error_in,
    linked,
    one_turn,
)
from tests.support import user

NOTES = "/pluginx/notes"
CHAT, PLUGIN = "/api/user/ai-chat/stream", "/api/user/ai-chat/plugin-stream"
WITH_USAGE = {"stream": True, "stream_options": {"include_usage": True}}
CALL = {"name": "get_weather", "arguments": {"city": "Oslo", "days": 4}}

texts = st.text(st.characters() | st.sampled_from('\ud83d\u2028\x85"\\\n雨😀'), max_size=30)
calls = st.fixed_dictionaries({"name": texts, "raw_arguments": texts})
turns = st.fixed_dictionaries(
    {"content": texts, "chunk_size": st.integers(1, 12)},
    optional={
        "reasoning": texts,
        "tool_calls": st.lists(calls, max_size=3),
        "finish_reason": st.sampled_from(["stop", "length", "content_filter"]),
    },
)
options = st.fixed_dictionaries(
    {}, optional={"n": st.integers(1, 3), "max_tokens": st.integers(1, 20), "stop": texts}
)


def joined(chunks):
    """Each choice, put together without the product's help."""
    choices = {}
    for choice in (choice for chunk in chunks for choice in chunk["choices"]):
        blank = {"role": "assistant", "content": None, "refusal": None}
        whole = choices.setdefault(choice["index"], {"index": choice["index"], "message": blank})
        whole |= {"logprobs": None, "finish_reason": choice["finish_reason"]}
        message, delta = whole["message"], choice["delta"]
        for key in ("content", "reasoning_content"):
            if delta.get(key) is not None:
                message[key] = (message.get(key) or "") + delta[key]
        for part in delta.get("tool_calls", ()):
            calls, index = message.setdefault("tool_calls", []), part.pop("index")
            if index == len(calls):
                calls.append(part)
            else:
                calls[index]["function"]["arguments"] += part["function"]["arguments"]
    return list(choices.values())


def test_joined_chunks_equal_the_plain_reply_and_both_fit_the_schemas(connect, openai_schemas):
    link = connect()

    def first_reply(turn, body):
        link.post("/control/scenario", one_turn(**turn), headers={"content-type": "text/json"})
        return link.chat(body)

    @settings(max_examples=80)
    @given(turns, options)
    def check(turn, fields):
        plain = first_reply(turn, ask(**fields)).json()
        chunks = chunks_in(first_reply(turn, ask(**fields, **WITH_USAGE)).text)
        assert link.gateway.scenario.turns[0].chunk_size == turn["chunk_size"]
        openai_schemas["chat_completion"].validate(plain)
        for chunk in chunks:
            openai_schemas["chat_completion_chunk"].validate(chunk)
        assert joined(chunks) == plain["choices"]
        assert {chunk["id"] for chunk in chunks} == {plain["id"]}
        assert [chunk["usage"] for chunk in chunks] == [None] * (len(chunks) - 1) + [plain["usage"]]

    check()


@pytest.mark.parametrize("prefix", ["", NOTES])
@pytest.mark.parametrize("scenario", [None, one_turn(reasoning="Hm.", tool_calls=[CALL, CALL])])
def test_every_route_fits_openais_schemas(connect, openai_schemas, prefix, scenario):
    link, body = connect(scenario), ask(tools=[WEATHER_TOOL])
    openai_schemas["chat_completion"].validate(link.chat(body, prefix).json())
    streams = [link.chat(body | more, prefix) for more in ({"stream": True}, WITH_USAGE)]
    streams += [link.post(path, body | {"model": None}) for path in (CHAT, PLUGIN)]
    for stream in streams:
        assert stream.headers["content-type"] == "text/event-stream"
        assert stream.text.endswith("}\n\ndata: [DONE]\n\n")
        for chunk in chunks_in(stream.text):
            openai_schemas["chat_completion_chunk"].validate(chunk)
    openai_schemas["models_list"].validate(link.http.get(f"{prefix}/v1/models").json())
    for wanted in ("url", "b64_json"):
        body = {"model": "image-standard", "prompt": "Rain", "size": "256x256"}
        reply = link.post(f"{prefix}/v1/images/generations", body | {"response_format": wanted})
        openai_schemas["images_response"].validate(reply.json())
        assert list(reply.json()["data"][0]) == [wanted]


def test_both_transports_send_the_same_bytes():
    def bodies(transport):
        with linked(transport, seed=7) as link:
            return [link.chat(ask(stream=stream)).content for stream in (False, True)]

    assert bodies("intercept") == bodies("serve")


def test_tool_arguments_are_split_across_chunks(connect):
    reply = connect(one_turn(tool_calls=[CALL])).chat(ask(stream=True))
    parts = [
        part for each in deltas_in(chunks_in(reply.text)) for part in each.get("tool_calls", ())
    ]
    pieces = [part["function"]["arguments"] for part in parts]
    assert pieces == ["", '{"city":', '"Oslo","', 'days":4}']


def test_plain_routes_take_any_model_and_know_no_account(connect):
    link = connect(one_turn(content="Hi."), logged_in=False, balance_points=0, daily_limit=0)
    reply = link.chat(ask(model="whatever/v9")).json()
    assert (reply["model"], "cost_points" in reply["usage"]) == ("whatever/v9", False)
    assert link.http.get("/health").json() == {"status": "ok"}


def test_pluginx_bills_the_app_in_the_path(connect):
    link = connect(one_turn(content="Hi.", cost_points=30), apps={"notes": {"budget_points": 50}})
    reply = link.chat(ask(app_scope="another"), NOTES).json()
    assert reply["usage"]["cost_points"] == reply["lingfeng_billing"]["charge_points"] == 30
    assert link.gateway.transcript.requests[0].upstream["app_scope"] == "notes"
    assert link.chat(ask(), NOTES).status_code == 200
    assert error_in(link.chat(ask(), NOTES), 402)["code"] == "APP_BUDGET_EXHAUSTED"
    assert link.answer(prefix="/pluginx/other") == "Hi."
    assert link.gateway.pluginx.lfmodel("notes").get_budget()["spent_points"] == 60
    assert link.gateway.pluginx.account.balance_points == 910


@pytest.mark.parametrize(("fields", "choiceless"), [({"stream": True}, 0), (WITH_USAGE, 1)])
def test_a_pluginx_stream_ends_with_its_bill(connect, fields, choiceless):
    link = connect(one_turn(content="Hi.", cost_points=3))
    *rest, last = chunks = chunks_in(link.chat(ask(**fields), NOTES).text)
    assert last["usage"]["cost_points"] == last["lingfeng_billing"]["charge_points"] == 3
    assert not any("lingfeng_billing" in chunk for chunk in rest)
    assert sum(not chunk["choices"] for chunk in chunks) == choiceless
    assert link.gateway.pluginx.account.balance_points == 997


def test_pluginx_bills_images_and_lists_the_curated_catalogue(connect):
    link = connect(curated=["image-standard", "chat-free"])
    body = {"model": "image-standard", "prompt": "Rain", "n": 2, "size": "256x256"}
    assert link.post(f"{NOTES}/v1/images/generations", body).json()["usage"]["cost_points"] == 80
    listed = link.http.get(f"{NOTES}/v1/models").json()["data"]
    assert [model["id"] for model in listed] == ["chat-free", "image-standard"]


@pytest.mark.parametrize(
    ("account", "model", "status", "code"),
    [
        ({"logged_in": False}, "chat-standard", 401, "UNAUTHORIZED"),
        ({"balance_points": 0}, "chat-standard", 402, "INSUFFICIENT_BALANCE"),
        ({}, "chat-premium", 403, "MODEL_REQUIRES_PAID_PLAN"),
        ({}, "nothing", 404, "MODEL_NOT_FOUND"),
    ],
)
def test_pluginx_refuses_before_a_stream_starts(connect, account, model, status, code):
    link = connect(**account)
    assert error_in(link.chat(ask(model=model, stream=True), NOTES), status)["code"] == code
    assert link.gateway.transcript.requests == []


@pytest.mark.parametrize(("spent", "other"), [(PLUGIN, CHAT), (CHAT, PLUGIN)])
def test_toolzens_endpoints_draw_on_separate_pools(connect, spent, other):
    scenario = one_turn(content="Hi.") | {"models": [{"id": "zen", "chat_limit": 2}]}
    link, body = connect(scenario, daily_limit=2), {"messages": user()}
    assert [link.post(spent, body).status_code for _ in range(2)] == [200, 200]
    refusal = error_in(link.post(spent, body), 429)
    assert ("内置 AI 对话的额度不受影响" in refusal["message"]) == (spent == PLUGIN)
    assert content_in(chunks_in(link.post(other, body).text)) == "Hi."
    toolzen = link.gateway.toolzen
    left = (toolzen.api().all_ai_models()[0].remaining, toolzen.builtin_chat_remaining())
    assert left == ((0, 1) if spent == PLUGIN else (1, 0))


@pytest.mark.parametrize("path", [CHAT, PLUGIN])
def test_toolzens_endpoints_need_a_login_and_a_known_model(connect, path):
    link = connect(logged_in=False)
    assert error_in(link.post(path, {"messages": user()}), 401)["code"] == "UNAUTHORIZED"
    assert error_in(link.post(path, ask()), 404)["code"] == "model_not_found"
