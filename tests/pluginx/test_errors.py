"""P23 and P24, malformed payloads, and the shipped scenarios."""

import pytest

from tests.pluginx.callers import LINKS, PICTURE, REQUESTS, ask, tool
from tests.support import user

NETWORK_FAILURE = {"status": 0, "error_code": "", "payload": None}
CALL = {"id": "c1", "type": "function", "function": {"name": "search", "arguments": "{}"}}
ASKS_FOR_TOOL = {"role": "assistant", "content": None, "tool_calls": [CALL]}
RESULT = {"role": "tool", "tool_call_id": "c1", "content": ""}
MODELS = ["plain", {"id": "locked", "paid_only": True}, {"id": "down", "available": False}]


@pytest.mark.fakegateway({"models": MODELS}, apps={"notes": {"budget_points": 0}})
def test_p23_each_account_state_has_its_code_and_assumed_status_and_order(lf, account, transcript):
    def refusal(model):
        error = lf.failure("chat", ask(model=model))
        body = error.payload["error"]
        assert (body["code"], body["message"]) == (error.error_code, str(error))
        assert transcript.notes("rejected")[-1] == f"chat: {error.error_code}: {error}"
        return f"{error.status} {error.error_code}: {error}"

    account.balance_points = 0
    assert refusal("plane") == (
        "404 MODEL_NOT_FOUND: There is no model 'plane'. Did you mean 'plain'?"
    )
    assert lf.failure("chat", ask(model="plane")).payload["error"]["param"] == "model"
    assert refusal("locked") == "403 MODEL_REQUIRES_PAID_PLAN: locked is for subscribers only."
    assert refusal("down") == "402 INSUFFICIENT_BALANCE: This period's points are used up."
    account.balance_points = 5
    assert refusal("down") == "402 APP_BUDGET_EXHAUSTED: This app's budget is used up."
    account.apps = {}
    assert refusal("down") == "503 NO_AVAILABLE_PROVIDER: No provider serves down now."
    assert (transcript.requests, account.balance_points) == ([], 5)


@pytest.mark.fakegateway("rate-limited")
def test_p23_any_other_code_can_be_scripted(lf, openai_schemas):
    error = lf.failure("chat", ask())

    assert (error.status, error.error_code) == (429, "rate_limit_exceeded")
    openai_schemas["error_response"].validate(error.payload)
    assert lf.chat(ask())["choices"][0]["message"]["content"] == "Thank you for waiting."


@pytest.mark.parametrize(
    ("status", "code"),
    [
        pytest.param(status, code, id=name, marks=pytest.mark.fakegateway(name))
        for name, status, code in [
            ("empty-wallet", 402, "INSUFFICIENT_BALANCE"),
            ("budget-spent", 402, "APP_BUDGET_EXHAUSTED"),
            ("paid-plan-required", 403, "MODEL_REQUIRES_PAID_PLAN"),
            ("model-not-found", 404, "MODEL_NOT_FOUND"),
            ("no-provider", 503, "NO_AVAILABLE_PROVIDER"),
            ("upstream-error", 502, "UPSTREAM_ERROR"),
        ]
    ],
)
def test_p23_a_scenario_ships_for_each_code(lf, account, status, code):
    before = account.balance_points
    for method in ("chat", "image"):
        error = lf.failure(method, REQUESTS[method])
        assert (error.status, error.error_code) == (status, code)
    assert lf.failure("chatStream", ask()).error_code == code
    assert account.balance_points == before


@pytest.mark.fakegateway("offline")
def test_p24_a_failure_that_never_reached_the_gateway_has_no_code(lf, transcript):
    for method, argument in REQUESTS.items():
        error = lf.failure(method, argument)
        assert (vars(error), str(error)) == (NETWORK_FAILURE, "Network request failed.")
    assert transcript.notes("rejected")[0] == "listModels: network failure: Network request failed."


@pytest.mark.fakegateway(
    {
        "conversations": [
            {"when": {"user": "Hello"}, "turns": [{"content": "Hi.", "error": {"status": 0}}]},
            {"turns": [{"content": "Hi.", "disconnect_after": 1}]},
        ]
    }
)
def test_p24_assumed_a_connection_lost_in_mid_call_is_such_a_failure(lf, account):
    for method, payload in [("chat", ask()), ("chatStream", ask()), ("image", PICTURE)]:
        assert vars(lf.failure(method, payload)) == NETWORK_FAILURE
    dropped = lf.failure("chat", ask("Drop it"))

    assert vars(dropped) == NETWORK_FAILURE
    assert str(dropped) == "The connection closed before the reply was complete."
    assert account.balance_points == 1000


@pytest.mark.fakegateway("no-channel")
def test_p24_with_no_message_channel_every_method_throws_a_plain_error(lf):
    for method, argument in (REQUESTS | dict.fromkeys(LINKS)).items():
        error = lf.failure(method, argument, kind=RuntimeError)
        assert str(error) == "LFModel has no message channel to the PluginX extension."


def history(*messages):
    return ask() | {"messages": list(messages)}


MALFORMED_CHATS = [
    ("payload", None),
    ("payload", "Hello"),
    ("model", {"messages": user()}),
    ("messages", {"model": "chat-standard"}),
    ("messages", history()),
    ("messages[0]", history("Hello")),
    ("messages[0].role", history({"role": "robot", "content": ""})),
    ("messages[0].content", history({"role": "user"})),
    ("messages[0].content[0].image_url", ask([{"type": "image_url", "image_url": "data:,"}])),
    ("messages[1].tool_call_id", history(*user(), RESULT)),
    ("messages[1].tool_calls", history(*user(), ASKS_FOR_TOOL)),
    ("messages[1].tool_calls", history(*user(), ASKS_FOR_TOOL, *user())),
    ("temperature", ask(temperature="hot")),
    ("max_tokens", ask(max_tokens=0)),
    ("n", ask(n=1.5)),
    ("stop", ask(stop=[1])),
    ("tools[0].function.name", ask(tools=[tool("two words")])),
    ("tool_choice", ask(tool_choice="required")),
    ("response_format.type", ask(response_format={"type": "xml"})),
    (
        "response_format.json_schema.name",
        ask(response_format={"type": "json_schema", "json_schema": {"schema": {}}}),
    ),
    (
        "response_format.json_schema.schema",
        ask(response_format={"type": "json_schema", "json_schema": {"name": "verdict"}}),
    ),
]
MALFORMED_IMAGES = [
    ("payload", []),
    ("model", {"prompt": "A lighthouse"}),
    ("prompt", PICTURE | {"prompt": " "}),
    ("n", PICTURE | {"n": 0}),
    ("size", PICTURE | {"size": 256}),
]


def test_a_malformed_payload_names_the_field_and_costs_nothing(lf, account, transcript):
    for method, cases in [
        ("chat", MALFORMED_CHATS),
        ("chatStream", MALFORMED_CHATS),
        ("image", MALFORMED_IMAGES),
    ]:
        for field, payload in cases:
            error = lf.failure(method, payload)
            assert str(error).startswith(f"'{field}' must "), (method, payload)
            assert error.error_code == "INVALID_REQUEST"
            if method != "chatStream":
                assert (error.status, error.payload["error"]["param"]) == (400, field)
    assert (transcript.requests, account.balance_points) == ([], 1000)


def test_a_refusal_says_what_was_wanted_and_what_came(lf, transcript):
    developer = history(*user(), {"role": "developer", "content": "Be brief."})
    audio = ask([{"type": "text", "text": "Hear"}, {"type": "input_audio", "input_audio": {}}])
    for method, argument, field, wanted, found in [
        ("listModels", "chat", "options", "an object", '"chat"'),
        ("listModels", {"page": 0}, "page", "a whole number of 1 or more", "0"),
        ("listModels", {"pageSize": "9"}, "pageSize", "a whole number of 1 or more", '"9"'),
        ("listModels", {"q": 7}, "q", "a string", "7"),
        ("listModels", {"ids": "a"}, "ids", "an array of model ids", '"a"'),
        ("listModels", {"ids": ["a", 1]}, "ids", "an array of model ids", '["a",1]'),
        ("getModel", None, "modelId", "a model's id", "missing"),
        ("getModel", "", "modelId", "a model's id", '""'),
        ("getModel", 7, "modelId", "a model's id", "7"),
        ("getUsage", "7d", "options", "an object", '"7d"'),
        ("getUsage", {"range": "2d"}, "range", "1d, 7d, 30d or all", '"2d"'),
        ("chat", developer, "messages[1].role", "system, user, assistant or tool", '"developer"'),
        ("chat", audio, "messages[0].content[1].type", "text or image_url", '"input_audio"'),
    ]:
        error = lf.failure(method, argument)
        assert (error.status, str(error)) == (400, f"'{field}' must be {wanted}, but is {found}.")
    assert transcript.notes("query") == []


@pytest.mark.fakegateway("paid-plan")
def test_shipped_paid_plan_unlocks_the_premium_model(lf, account):
    assert lf.chat(ask(model="chat-premium"))["usage"]["cost_points"] > 0
    account.paid_plan = False
    assert lf.failure("chat", ask(model="chat-premium")).error_code == "MODEL_REQUIRES_PAID_PLAN"


@pytest.mark.fakegateway("curated-catalogue")
def test_shipped_curated_catalogue(lf):
    listed = [model["id"] for model in lf.listModels()["models"]]
    assert listed == ["chat-standard", "chat-free", "image-standard"]


@pytest.mark.parametrize(
    ("code", "status"),
    [
        pytest.param(code, status, id=name, marks=pytest.mark.fakegateway(name))
        for name, code, status in [
            ("broken-stream", "UPSTREAM_ERROR", "failed"),
            ("dropped-stream", None, "dropped"),
        ]
    ],
)
def test_shipped_streams_stop_after_two_chunks(lf, transcript, code, status):
    streamed = lf.stream(ask())

    assert (streamed.text, streamed.charges) == ("Once upon", [])
    assert (streamed.error and streamed.error.error_code) == code
    assert transcript.requests[0].status == status
