"""Which turn answers which request."""

import asyncio
from datetime import timedelta
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fakegateway import Gateway, LFModelError, ScenarioError
from tests.support import user

CALL = {"tool_calls": [{"name": "f"}]}
TOOLS = [{"type": "function", "function": {"name": "f"}}]


def reply(gateway, messages, **payload):
    completion = gateway.pluginx.lfmodel().chat(
        {"model": "chat-free", "messages": messages} | payload
    )
    return completion["choices"][0]["message"]


def answered(messages, message, result="ok"):
    call_id = message["tool_calls"][0]["id"]
    return [*messages, message, {"role": "tool", "tool_call_id": call_id, "content": result}]


def conversations(*whens):
    each = [{"when": when, "turns": [{"content": str(n)}]} for n, when in enumerate(whens)]
    return {"conversations": each}


@pytest.mark.parametrize(
    ("when", "hit", "miss"),
    [
        ({"user": "Oslo"}, {"messages": user("In Oslo?")}, {"messages": user("In oslo?")}),
        ({"user_regex": r"\d$"}, {"messages": user("a1")}, {"messages": user("1a")}),
        ({"user": "b"}, {"messages": user([{"type": "text", "text": "b"}])}, {}),
        ({"model": "chat-standard"}, {"model": "chat-standard"}, {}),
        ({"tool": "f"}, {"tools": TOOLS}, {}),
        ({"user_turn": 2}, {"messages": user() * 2}, {"messages": user() * 3}),
    ],
)
def test_each_condition(when, hit, miss):
    with Gateway(conversations(when, {})) as gateway:
        assert reply(gateway, **{"messages": user()} | hit)["content"] == "0"
        assert reply(gateway, **{"messages": user()} | miss)["content"] == "1"


def test_each_new_question_starts_at_the_first_turn():
    with Gateway({"turns": [CALL, {"content": "done"}]}) as gateway:
        history = answered(user("a"), reply(gateway, user("a")))
        history += [reply(gateway, history), *user("b")]
        assert history[-2]["content"] == "done"
        assert reply(gateway, history)["tool_calls"]


@pytest.mark.parametrize("order", sorted(set(permutations("aabb"))))
def test_interleaved_attempts_keep_their_own_conversations(order):
    each = [{"when": {"attempt": n}, "turns": [CALL, {"content": f"try {n}"}]} for n in (1, 2)]
    histories, answers = {}, {}
    with Gateway({"conversations": each}) as gateway:
        for client in order:
            if client in histories:
                answers[client] = reply(gateway, histories[client])["content"]
            else:
                histories[client] = answered(user(), reply(gateway, user()))
    assert [answers[client] for client in histories] == ["try 1", "try 2"]


@given(st.lists(st.text("abc", max_size=6), min_size=17, max_size=40, unique=True), st.text("abc"))
def test_a_large_scenario_still_takes_the_first_match(texts, question):
    gateway = Gateway(conversations(*({"user": text} for text in texts), {}))
    first = next((n for n, text in enumerate(texts) if text in question), len(texts))
    assert reply(gateway, user(question))["content"] == str(first)


def test_a_miss_shows_the_request_and_why_each_conversation_missed():
    gateway = Gateway(conversations({"user": "Lima"}, {"user": "Oslo", "tool": "f"}))
    for attempt in (lambda: reply(gateway, user("In Oslo?")), gateway.verify):
        with pytest.raises(ScenarioError) as raised:
            attempt()
        assert str(raised.value).splitlines()[1:4] == [
            "  request: user='In Oslo?', model='chat-free', tools=[]",
            "  conversations[0] missed: user is 'Lima', but the last user message does not "
            "contain that",
            "  conversations[1] missed: tool is 'f', but the tools offered are []",
        ]


def test_a_repeat_covers_that_many_rounds_and_no_more():
    gateway, history = Gateway({"turns": [CALL | {"repeat": 3}]}), user()
    for _ in range(3):
        history = answered(history, reply(gateway, history))
    with pytest.raises(ScenarioError, match="round 4, but turns covers 3"):
        reply(gateway, history)


def test_an_error_fails_so_many_times_and_then_plays():
    with Gateway({"turns": [{"error": {"status": 503, "times": 2}, "content": "ok"}]}) as gateway:
        for question in "ab":
            with pytest.raises(LFModelError):
                reply(gateway, user(question))
        with pytest.raises(ScenarioError, match=r"Never played: turns\[0\]"):
            gateway.verify(all_played=True)
        assert reply(gateway, user())["content"] == "ok"
        gateway.verify(all_played=True)


@pytest.mark.parametrize(
    ("key", "met", "unmet"),
    [
        ("tool_result", "4 °C", ["4 °C", "rain"]),
        ("user", "Oslo", "Lima"),
        ("system", "brief", "Oslo"),
        ("tools", "f", ["g"]),
        ("model", "chat-free", "chat"),
    ],
)
def test_expect(key, met, unmet):
    def play(expected):
        gateway = Gateway({"turns": [CALL, {"expect": {key: expected}, "content": "ok"}]})
        history = [{"role": "system", "content": "Be brief."}, *user("In Oslo?")]
        return reply(gateway, answered(history, reply(gateway, history), "4 °C"), tools=TOOLS)

    assert play(met)["content"] == "ok"
    with pytest.raises(AssertionError, match=rf"turns\[1\].expect is not met:\n  {key} should"):
        play(unmet)


def test_ids_are_unique_and_blind_to_the_order_of_other_requests():
    def ids(questions, seed=0):
        gateway = Gateway({"turns": [CALL]}, seed=seed)
        return {reply(gateway, user(each))["tool_calls"][0]["id"] for each in questions}

    assert len(ids("aab")) == 3
    assert ids("aab") == ids("baa")
    assert ids("aab").isdisjoint(ids("aab", seed=1))


def test_delays_overlap_on_the_virtual_clock_and_the_shorter_ends_first():
    each = [{"when": {"user": s}, "turns": [{"content": s, "delay": s}]} for s in ("9", "2")]
    gateway, ended = Gateway({"conversations": each}), []
    start = gateway.clock.now()

    async def ask(question):
        result = await gateway.toolzen.api().ai(user(question))
        ended.append((result.content, gateway.clock.now() - start))

    async def both():
        await asyncio.gather(ask("9"), ask("2"))

    asyncio.run(both())
    assert [content for content, _ in ended] == ["2", "9"]
    assert ended[1][1] == timedelta(seconds=9)


def test_chunks_are_counted_without_the_reasoning():
    turn = {"reasoning": "A long think. " * 5, "content": "abcdefg", "chunk_size": 3}
    with Gateway({"turns": [turn | {"hold_after": 2}]}) as gateway:
        seen = []
        call = gateway.toolzen.api().ai(user(), on_chunk=lambda chunk: seen.append(chunk.delta))
        call.run_until_held()
        assert seen == ["abc", "def"]
        gateway.release()
        assert call.result().content == "abcdefg"
