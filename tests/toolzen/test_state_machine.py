"""Several plugins at once, checked after every step against the rules in reference.py."""

import asyncio
from collections import Counter, defaultdict
from contextlib import ExitStack
from datetime import timedelta
from functools import partial
from typing import Any, NamedTuple

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from fakegateway import Gateway, HostError
from tests.support import write_plugin
from tests.toolzen import reference
from tests.toolzen.callers import (
    AI_PERMISSIONS,
    DRIVER,
    AsyncioCaller,
    JavaScriptCaller,
    SyncCaller,
    returns,
    throws,
)
from tests.toolzen.scripts import CHAT_UNAFFECTED, by_question, offered

CODES = ["one", "two", "three"]
NAMES = ["a", "b"]
KEYS = ["x", "y"]
TICK = timedelta(microseconds=1)
#: What a rejection says, for each way in which the reference can end a call early.
REJECTIONS = {
    "forbidden": "permission ai:chat",
    "logged out": "登录",
    "spent": CHAT_UNAFFECTED,
    "ran dry": CHAT_UNAFFECTED,
    "aborted": "aborted",
}

codes = st.sampled_from(CODES)
permissions = st.sampled_from([AI_PERMISSIONS] * 9 + [("ai:chat",), ("ai:tools",), ()])
tool_calls = st.tuples(st.sampled_from(NAMES), st.sampled_from(list(reference.ARGUMENTS)))
one_round = st.lists(tool_calls, min_size=1, max_size=3)
scripts = st.builds(
    reference.Script,
    st.lists(one_round, max_size=3) | one_round.map(lambda calls: [calls] * 9),
    st.integers(0, 3),
)


def as_turns(script):
    return [
        {
            "content": str(number),
            "tool_calls": [{"name": name, "raw_arguments": text} for name, text in calls],
            "hold_after": 0 if number == script.held_round else None,
        }
        for number, calls in enumerate([*script.rounds, []], 1)
    ]


class Running(NamedTuple):
    real: Any
    expected: reference.Plugin


class Call(NamedTuple):
    plugin: Running
    number: int
    conversation: Any
    chunks: list[str]


class HostMachine(RuleBasedStateMachine):
    def __init__(self, kinds, folder, reached):
        super().__init__()
        self.kinds, self.folder, self.reached = kinds, folder, reached
        self.cleanup = ExitStack()
        self.plugins = {}
        self.storage = defaultdict(dict)
        #: Each held call, with the reference's request that holds it.
        self.held = []

    @initialize(
        scripts=st.lists(scripts, min_size=3, max_size=3),
        change=st.sampled_from([reference.SUMMER_BEGINS, reference.SUMMER_ENDS]),
        timezone=st.sampled_from(["America/New_York", "Asia/Shanghai"]),
        daily_limit=st.sampled_from([50, 10, 4]),
        quota_unit=st.sampled_from(["round", "round", "call"]),
        grants=st.tuples(permissions, permissions, permissions),
    )
    def begin(self, scripts, change, grants, **account):
        self.scripts, now = scripts, change - timedelta(hours=20)
        scenario = by_question({n: as_turns(each) for n, each in enumerate(scripts)})
        self.runner = self.cleanup.enter_context(asyncio.Runner())
        self.gateway = self.cleanup.enter_context(Gateway(scenario, now=now, **account))
        self.rules = reference.Rules(now, **account)
        for code, granted in zip(CODES, grants, strict=True):
            self._open(code, granted)
            self.register(code, "a", returns, 1)

    def teardown(self):
        self.cleanup.close()

    @rule(
        code=codes,
        name=st.sampled_from(NAMES),
        body=st.sampled_from([returns, throws]),
        length=st.sampled_from([1, 2, 4000]),
    )
    def register(self, code, name, body, length):
        real, expected = self.plugins[code]
        text = f"{name} of {code}; " * length
        assert real.register(name, body(text)) == ("ai:tools" in expected.permissions)
        if "ai:tools" in expected.permissions:
            expected.tools[name] = text

    @rule(
        code=codes,
        question=st.integers(0, 2),
        names=st.sampled_from([["a", "b"], ["b", "a"], ["a"], []]),
        abort_at=st.sampled_from([None, None, None, 1, 2]),
    )
    def ask(self, code, question, names, abort_at):
        plugin, script, chunks = self.plugins[code], self.scripts[question], []
        number = plugin.real.start(
            str(question), tools=names, callback=True, abort_at_chunk=abort_at
        )
        conversation = self.rules.converse(plugin.expected, script, names, chunks, abort_at)
        self._play(Call(plugin, number, conversation, chunks))

    @precondition(lambda self: self.held)
    @rule(pick=st.integers(0, 9))
    def release(self, pick):
        call, request = self.held.pop(pick % len(self.held))
        self.gateway.release([id(each) for each in self.rules.requests].index(id(request)) + 1)
        self._play(call)
        self.reached["released"] += 1

    @precondition(lambda self: self.held)
    @rule(pick=st.integers(0, 9))
    def abort(self, pick):
        call, request = self.held.pop(pick % len(self.held))
        request.status = "aborted"
        call.plugin.real.abort(call.number)
        self._check(call, call.plugin.real.finish(call.number), "aborted")

    @rule(code=codes, granted=permissions)
    def exit_and_open_again(self, code, granted):
        plugin = self.plugins[code]
        outcomes = plugin.real.exit()
        for call, request in self.held:
            if call.plugin is plugin:
                request.status = "aborted"
                self._check(call, outcomes[call.number], "aborted")
                self.reached["exited in mid-call"] += 1
        self.held = [(call, request) for call, request in self.held if call.plugin is not plugin]
        self._open(code, granted)

    @precondition(lambda self: "node" in self.kinds)
    @rule(code=codes, key=st.sampled_from(KEYS), value=st.integers(0, 9))
    def store(self, code, key, value):
        if isinstance(real := self.plugins[code].real, JavaScriptCaller):
            real.evaluate(f"api.db.put('{key}', {value})")
            self.storage[code][key] = value
            self.reached["stored"] += 1

    @rule(count=st.integers(0, 15))
    def use_built_in_chat(self, count):
        spent = self.rules.chat_spending[self.rules.today()] + count
        if self.rules.logged_in and spent <= 20:
            self.gateway.toolzen.spend_builtin_chat(count)
            self.rules.chat_spending[self.rules.today()] = spent
        else:
            with pytest.raises(HostError):
                self.gateway.toolzen.spend_builtin_chat(count)

    @rule(state=st.sampled_from(["plain", "plain", "unlimited", "logged out"]))
    def change_account(self, state):
        for account in (self.rules, self.gateway.toolzen.account):
            account.unlimited, account.logged_in = state == "unlimited", state != "logged out"

    @rule(
        hours=st.sampled_from([0, 1, 23, 24, -24]),
        at_midnight=st.sampled_from([None, -TICK, 0 * TICK]),
    )
    def move_clock(self, hours, at_midnight):
        was_used = self.rules.plugin_spending[self.rules.today()]
        self.rules.now += timedelta(hours=hours)
        if at_midnight is not None:
            local = self.rules.local_time()
            midnight = local.replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days=1)
            self.rules.now += midnight - local + at_midnight
        self.gateway.clock.move_to(self.rules.now)
        if was_used and not self.rules.plugin_spending[self.rules.today()]:
            self.reached["refilled"] += 1

    @invariant()
    def the_pools_are_as_expected(self):
        rules, toolzen = self.rules, self.gateway.toolzen
        assert toolzen.account.used == rules.plugin_spending[rules.today()]
        assert toolzen.builtin_chat_remaining() == 20 - rules.chat_spending[rules.today()]
        shown = {model["remaining"] for model in self.plugins["one"].real.ask("allAiModels")}
        assert shown == ({rules.remaining()} if rules.logged_in else set())

    @invariant()
    def the_model_was_offered_and_told_only_what_is_expected(self):
        assert self.rules.requests == [
            reference.Request(
                request.caller.removeprefix("toolzen:"),
                offered(request),
                [each["content"] for each in request.messages if each["role"] == "tool"],
                request.status,
            )
            for request in self.gateway.transcript.requests
        ]

    @invariant()
    def each_plugin_sees_only_its_own_calls_and_storage(self):
        for code, (real, expected) in self.plugins.items():
            assert real.seen() == expected.seen
            if isinstance(real, JavaScriptCaller):
                stored = real.evaluate(f"{KEYS}.map((key) => api.db.get(key))")
                assert stored == list(map(self.storage[code].get, KEYS))

    @invariant()
    def only_held_calls_are_left_running(self):
        world = self.gateway._engine.world
        assert len(world.running) == len(world.holds) == len(self.held)

    def _open(self, code, granted):
        kind = self.kinds[CODES.index(code)]
        if kind == "node":
            folder = write_plugin(self.folder / code, source=DRIVER, code=code, permissions=granted)
            real = JavaScriptCaller(self.gateway, self.gateway.load_plugin(folder).evaluate)
        elif kind == "asyncio":
            real = AsyncioCaller(self.gateway, code, granted, self.runner)
        else:
            real = SyncCaller(self.gateway, code, granted)
        self.plugins[code] = Running(real, reference.Plugin(code, frozenset(granted)))

    def _play(self, call):
        try:
            self.held.append((call, next(call.conversation)))
        except StopIteration as ended:
            self._check(call, call.plugin.real.finish(call.number), ended.value)
        else:
            assert call.plugin.real.run_until_held(call.number).chunks == call.chunks

    def _check(self, call, outcome, ending):
        self.reached[ending] += 1
        assert outcome.chunks == call.chunks
        if ending in REJECTIONS:
            assert REJECTIONS[ending] in outcome.error["message"]
            assert (outcome.error["name"] == "AbortError") == (ending == "aborted")
        else:
            content, rounds = "".join(call.chunks), len(call.chunks)
            assert outcome.result == {"content": content, "model": "zen-chat", "rounds": rounds}


def run(kinds, folder, examples):
    """Returns what the run came across, so that a test can tell that it was not idle."""
    reached = Counter()
    run_state_machine_as_test(
        partial(HostMachine, kinds, folder, reached),
        settings=settings(max_examples=examples, stateful_step_count=40),
    )
    return set(reached)


def test_the_machine_with_python_plugins(tmp_path):
    endings = {*REJECTIONS, "answered", "capped"}
    reached = run(["sync", "asyncio", "sync"], tmp_path, examples=300)
    assert reached == endings | {"released", "refilled", "exited in mid-call"}


def test_the_machine_with_two_plugins_in_node(tmp_path):
    assert run(["node", "node", "sync"], tmp_path, examples=20) >= {"stored", "aborted"}
