import pytest

from fakegateway import Gateway, HeldError, MistakeError, ScenarioError
from tests.support import user

ONLY_OSLO = {"conversations": [{"when": {"user": "Oslo"}, "turns": [{"content": "ok"}]}]}


def swallow_a_miss(gateway, question="Lima"):
    with pytest.raises(ScenarioError):
        gateway.toolzen.api().ai(user(question)).result()


def test_leaving_raises_a_mistake_that_the_code_swallowed():
    with pytest.raises(MistakeError, match="No conversation"), Gateway(ONLY_OSLO) as gateway:
        swallow_a_miss(gateway)


def test_verify_never_masks_the_tests_own_exception():
    def fail_after_a_miss():
        with Gateway(ONLY_OSLO) as gateway:
            swallow_a_miss(gateway)
            raise KeyError("mine")

    with pytest.raises(KeyError, match="mine"):
        fail_after_a_miss()


def test_verify_raises_all_mistakes_together_and_each_once():
    with Gateway(ONLY_OSLO) as gateway:
        swallow_a_miss(gateway, "Lima")
        swallow_a_miss(gateway, "Quito")
        with pytest.raises(ScenarioError, match=r"(?s)Lima.*Quito"):
            gateway.verify()


def test_acknowledge_accepts_only_what_it_names():
    gateway = Gateway(ONLY_OSLO)
    swallow_a_miss(gateway, "Lima")
    swallow_a_miss(gateway, "Quito")
    gateway.acknowledge("Lima")
    with pytest.raises(MistakeError, match="No recorded mistake contains 'Lima'"):
        gateway.acknowledge("Lima")
    with pytest.raises(MistakeError, match="Quito"):
        gateway.verify()


def test_a_call_that_teardown_ends_is_aborted_and_no_mistake():
    with Gateway("held-stream") as gateway:
        gateway.toolzen.api().ai(user()).run_until_held()
    assert gateway.transcript.requests[0].aborted


@pytest.mark.parametrize("by", [lambda request: request, lambda request: request.number])
def test_release_can_pick_one_request(by):
    with Gateway("held-stream") as gateway:
        first, second = (gateway.toolzen.api().ai(user()) for _ in range(2))
        gateway.release(by(gateway.transcript.requests[1]))
        assert second.result().content == "Once upon a time."
        with pytest.raises(HeldError):
            first.result()


def test_gateways_share_no_state():
    scenario = Gateway("quota-nearly-spent").scenario
    transcripts = set()
    for _ in range(2):
        with Gateway(scenario) as gateway:
            gateway.toolzen.api().ai(user()).result()
        transcripts.add(gateway.transcript.to_json())
    assert len(transcripts) == 1


def test_releasing_a_request_that_was_never_made_is_an_error():
    with pytest.raises(ValueError, match="There is no request 5"):
        Gateway().release(5)


def test_a_handler_that_cannot_take_its_context_is_a_mistake():
    gateway = Gateway("tool-call")
    api = gateway.toolzen.api()
    api.register_tool({"name": "get_weather"}, lambda: "Sunny")
    api.ai(user(), tools=["get_weather"]).result()
    with pytest.raises(AssertionError, match="takes 0 positional arguments"):
        gateway.verify()
