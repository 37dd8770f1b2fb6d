"""One way to act as a plugin, whatever it is written in. Names and shapes are the platform's."""

import asyncio
import json
import re
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from fakegateway import HostError
from tests.support import user

DRIVER = Path(__file__).with_name("driver.js").read_text(encoding="utf-8")
AI_PERMISSIONS = ("ai:chat", "ai:tools")


class Body(NamedTuple):
    """What a handler does, in both languages. The Python one is given the plugin."""

    python: Callable[[Any], object]
    js: str


def returns(value):
    return Body(lambda _: value, f"() => ({json.dumps(value)})")


def throws(message):
    def throw(_):
        raise RuntimeError(message)

    return Body(throw, f"() => {{ throw new Error({json.dumps(message)}); }}")


OK = returns("ok")
ABORTS = Body(lambda plugin: plugin.abort(-1) or "late", "() => driver.abort(-1) ?? 'late'")


@dataclass
class Outcome:
    chunks: list[str] = field(default_factory=list)
    result: dict | None = None
    #: Its `name` and `message`.
    error: dict | None = None


class Caller:
    """`start` gives a call's number, which `run_until_held`, `finish` and `abort` take."""

    def __init__(self, gateway):
        self.gateway = gateway

    def ai(self, question="Hello", **options):
        return self.finish(self.start(question, **options))

    def start(self, question="Hello", *, callback=False, abort_at_chunk=None, **options):
        options = {"messages": user(question), **options}
        return self._start(options, callback or bool(abort_at_chunk), abort_at_chunk)

    def register(self, definition, body=OK):
        named = {"name": definition} if isinstance(definition, str) else definition
        return self._register(named, body)

    def remaining(self):
        return self.ask("allAiModels")[0]["remaining"]

    def run_until_held(self, number):
        for _ in range(1000):
            self._take_a_turn(number)
            if self.gateway.transcript.requests[-1].status == "held":
                return self.outcome(number)
        raise AssertionError("The call never reached a hold.")


class SyncCaller(Caller):
    def __init__(self, gateway, code, permissions):
        super().__init__(gateway)
        self.api = gateway.toolzen.api(code, permissions)
        self._seen, self._calls, self._outcomes = [], [], []

    def has(self, method):
        return hasattr(self.api, _snake_case(method))

    def ask(self, method, *args):
        answer = getattr(self.api, _snake_case(method))(*args)
        return list(map(_as_object, answer)) if method == "allAiModels" else answer

    def seen(self):
        return self._seen

    def outcome(self, number):
        return self._outcomes[number]

    def abort(self, number):
        self._calls[number].abort()

    def finish(self, number):
        outcome = self._outcomes[number]
        try:
            outcome.result = _as_object(self._result(number))
        except HostError as error:
            outcome.error = {"name": getattr(error, "name", "Error"), "message": str(error)}
        return outcome

    def exit(self):
        self.api.close()
        return [self.finish(number) for number in range(len(self._calls))]

    def _register(self, definition, body):
        def handler(context):
            self._seen.append(context.arguments)
            return body.python(self)

        return self.api.register_tool(definition, body and self._adapted(handler))

    def _start(self, options, has_callback, abort_at_chunk):
        number, outcome = len(self._calls), Outcome()

        def on_chunk(chunk):
            outcome.chunks.append(chunk.delta)
            if len(outcome.chunks) == abort_at_chunk:
                self.abort(number)

        keywords = {_snake_case(key): value for key, value in options.items()}
        self._calls.append(self.api.ai(**keywords, on_chunk=on_chunk if has_callback else None))
        self._outcomes.append(outcome)
        return number

    def _adapted(self, handler):
        return handler

    def _take_a_turn(self, number):
        self._calls[number].run_until_held()

    def _result(self, number):
        return self._calls[number].result()


class AsyncioCaller(SyncCaller):
    """Awaits each call in a task of its own, and its handlers are coroutines."""

    def __init__(self, gateway, code, permissions, runner):
        super().__init__(gateway, code, permissions)
        self._runner = runner
        self._tasks = {}

    def _adapted(self, handler):
        async def coroutine(context):
            await asyncio.sleep(0)
            return handler(context)

        return coroutine

    def _task(self, number):
        if number not in self._tasks:
            loop = self._runner.get_loop()
            self._tasks[number] = asyncio.ensure_future(self._calls[number], loop=loop)
        return self._tasks[number]

    def _take_a_turn(self, number):
        self._task(number)
        self._runner.run(asyncio.sleep(0))

    def _result(self, number):
        return self._runner.get_loop().run_until_complete(self._task(number))


class JavaScriptCaller(Caller):
    """Works driver.js through `evaluate`, which runs an expression in its page and awaits it."""

    def __init__(self, gateway, evaluate):
        super().__init__(gateway)
        self.evaluate = evaluate

    def has(self, method):
        return self._tell("has", method)

    def ask(self, method, *args):
        return self._tell("ask", method, *args)

    def seen(self):
        return self._tell("seen")

    def outcome(self, number):
        return Outcome(**self._tell("outcome", number))

    def abort(self, number):
        self._tell("abort", number)

    def finish(self, number):
        self._tell("finish", number)
        return self.outcome(number)

    def exit(self):
        return [Outcome(**each) for each in self._tell("exit")]

    def _register(self, definition, body):
        return self._run(
            f"driver.register({json.dumps(definition)}, {body.js if body else 'null'})"
        )

    def _start(self, options, has_callback, abort_at_chunk):
        return self._tell("start", options, has_callback, abort_at_chunk)

    def _take_a_turn(self, number):
        self.outcome(number)

    def _tell(self, method, *args):
        return self._run(f"driver.{method}(...{json.dumps(args)})")

    def _run(self, js):
        """Values travel as JSON text, so that no transport can tidy a lone surrogate."""
        return json.loads(self.evaluate(f"(async () => JSON.stringify((await {js}) ?? null))()"))


def _snake_case(name):
    return re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", name)


def _as_object(record):
    """A result or a model as JavaScript has it: an optional key is left out when it is unset."""
    fields = asdict(record)
    if (reasoning := fields.pop("reasoning_content", None)) is not None:
        fields["reasoningContent"] = reasoning
    if fields.get("vision") is False:
        del fields["vision"]
    return fields
