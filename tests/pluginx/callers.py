"""One interface over every way to call LFModel, so that each rule is tested once.

A caller has the platform's methods under their own names, such as `lf.listModels({...})`.
"""

import asyncio
import json
import re
from functools import partial
from itertools import islice
from typing import NamedTuple

import pytest

from fakegateway import LFModelError
from tests.support import user

QUERIES = ("getBalance", "getBudget", "getSpendable", "getUsage")
LINKS = ("getPlansUrl", "getBudgetUrl")
PICTURE = {"model": "image-standard", "prompt": "A lighthouse", "size": "256x256"}


def ask(text="Hello", model="chat-standard", **fields):
    """A chat payload."""
    return {"model": model, "messages": user(text), **fields}


def tool(name="search"):
    return {"type": "function", "function": {"name": name, "parameters": {"type": "object"}}}


#: A good argument for each method that reaches the gateway.
REQUESTS = {
    "listModels": {},
    "getModel": "chat-standard",
    "chat": ask(),
    "chatStream": ask(),
    "image": PICTURE,
    **dict.fromkeys(QUERIES),
}


class Streamed(NamedTuple):
    items: list
    error: Exception | None = None

    @property
    def chunks(self):
        return [item["data"] for item in self.items if item["kind"] == "delta"]

    @property
    def text(self):
        deltas = [choice["delta"] for chunk in self.chunks for choice in chunk["choices"]]
        return "".join(delta.get("content") or "" for delta in deltas)

    @property
    def charges(self):
        return [item["billing"]["charge_points"] for item in self.items if "billing" in item]


class Caller:
    """Subclasses give `call`, and `stream`, which leaves its loop after `take` items."""

    def __getattr__(self, method):
        if method not in (*REQUESTS, *LINKS):
            raise AttributeError(method)
        return partial(self.call, method)

    def failure(self, method, argument=None, kind=LFModelError):
        """The error that a call ends in. A stream's has to come out of the loop."""
        if method == "chatStream":
            error = self.stream(argument).error
        else:
            with pytest.raises(kind) as raised:
                self.call(method, argument)
            error = raised.value
        assert type(error) is kind
        return error


def _bound(client, method, argument):
    name = re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", method)
    return partial(getattr(client, name), *([] if method in (*QUERIES[:3], *LINKS) else [argument]))


class SyncCaller(Caller):
    def __init__(self, lfmodel):
        self._lfmodel = lfmodel

    def call(self, method, argument=None):
        return _bound(self._lfmodel, method, argument)()

    def stream(self, payload, take=None):
        items = []
        with self._lfmodel.chat_stream(payload) as stream:
            try:
                items.extend(islice(stream, take))
            except Exception as error:
                return Streamed(items, error)
        return Streamed(items)


class AsyncCaller(Caller):
    def __init__(self, lfmodel):
        self._aio = lfmodel.aio

    def call(self, method, argument=None):
        return self.together((method, argument))[0]

    def together(self, *calls):
        async def gather():
            return await asyncio.gather(*(_bound(self._aio, *call)() for call in calls))

        return asyncio.run(gather())

    def stream(self, payload, take=None):
        async def read():
            items = []
            async with self._aio.chat_stream(payload) as stream:
                try:
                    async for item in stream:
                        items.append(item)
                        if len(items) == take:
                            break
                except Exception as error:
                    return Streamed(items, error)
            return Streamed(items)

        return asyncio.run(read())


_REPORT = """(async () => {
  const items = [];
  try {
    %s
    return JSON.stringify({items});
  } catch (thrown) {
    const isOurs = thrown instanceof LFModel.LFModelError && thrown instanceof Error;
    const {message, status, errorCode, payload} = thrown;
    const error = {isOurs, isPlain: thrown.constructor === Error, message};
    return JSON.stringify({items, error: {...error, status, errorCode, payload}});
  }
})()"""


class JavaScriptCaller(Caller):
    """`evaluate` runs an expression in a script's page, and awaits it."""

    def __init__(self, evaluate):
        self._evaluate = evaluate

    def call(self, method, argument=None):
        return self.together((method, argument))[0]

    def together(self, *calls):
        started = ", ".join(f"LFModel.{method}({_source(given)})" for method, given in calls)
        results, error = self._run(f"items.push(...await Promise.all([{started}]));")
        if error:
            raise error
        return results

    def stream(self, payload, take=None):
        return self._run(f"""for await (const item of LFModel.chatStream({_source(payload)})) {{
            if (items.push(item) === {json.dumps(take)}) break;
        }}""")

    def _run(self, statements):
        report = json.loads(self._evaluate(_REPORT % statements))
        return Streamed(report["items"], _revive(report["error"]) if "error" in report else None)


def _source(argument):
    return "" if argument is None else json.dumps(argument)


def _revive(error):
    if error["isOurs"]:
        return LFModelError(error["message"], error["status"], error["errorCode"], error["payload"])
    assert error["isPlain"], error
    return RuntimeError(error["message"])
