"""A gateway with a client at the other end, over either transport."""

import json
import socket
from contextlib import ExitStack, contextmanager

import httpx
import httpx2
import openai
import pytest

from fakegateway import Gateway
from tests.support import user

#: Real seconds after which a test gives up on something that should take none.
PATIENCE = 30
# Loading certificates would take longer than most of these tests.
QUICK = {"verify": False, "trust_env": False, "timeout": PATIENCE}

WEATHER_TOOL = {
    "type": "function",
    "function": {
        "name": "get_weather",
        "parameters": {
            "type": "object",
            "properties": {
                "city": {"type": "string"},
                "days": {"type": "integer"},
                "unit": {"enum": ["celsius", "kelvin"]},
            },
            "required": ["city"],
        },
    },
}


def ask(text="Hello", **fields):
    return {"model": "chat-standard", "messages": user(text), **fields}


def one_turn(**turn):
    return {"turns": [turn]}


def chunks_in(text):
    """The JSON events in a stream's body."""
    return [json.loads(line[6:]) for line in text.split("\n") if line.startswith("data: {")]


def deltas_in(chunks):
    return [choice["delta"] for chunk in chunks for choice in chunk.get("choices", ())]


def content_in(chunks):
    return "".join(delta.get("content") or "" for delta in deltas_in(chunks))


def error_in(response, status):
    assert response.status_code == status, response.text
    return response.json()["error"]


class Link:
    def __init__(self, gateway, base_url, stack):
        self.gateway = gateway
        self.base_url = base_url
        self.root = base_url.removesuffix("/v1")
        self.http = stack.enter_context(httpx.Client(base_url=self.root, **QUICK))
        self._stack = stack

    def post(self, path, body, **options):
        # As ASCII, which can carry lone surrogates.
        return self.http.post(path, content=json.dumps(body), **options)

    def chat(self, body=None, prefix="", **options):
        return self.post(f"{prefix}/v1/chat/completions", body or ask(), **options)

    def answer(self, text="Hello", prefix=""):
        return self.chat(ask(text), prefix).json()["choices"][0]["message"]["content"]

    def stream(self, body=None, prefix="", **options):
        body = (body or ask()) | {"stream": True}
        return self.http.stream("POST", f"{prefix}/v1/chat/completions", json=body, **options)

    def openai(self, prefix="", **options):
        client = openai.OpenAI(
            base_url=f"{self.root}{prefix}/v1",
            api_key="any",
            http_client=httpx2.Client(**QUICK),
            **options,
        )
        return self._stack.enter_context(client)

    def statuses(self):
        """Once every open request has ended: a server hears of a closed socket a moment later."""
        for operation in list(self.gateway._engine.world.running):
            assert operation.ended.wait(PATIENCE)
        return [request.status for request in self.gateway.transcript.requests]


@contextmanager
def linked(transport, scenario=None, **overrides):
    with ExitStack() as stack:
        gateway = stack.enter_context(Gateway(scenario, **overrides))
        yield Link(gateway, stack.enter_context(getattr(gateway, transport)()), stack)


@pytest.fixture(params=["intercept", "serve"])
def transport(request):
    return request.param


@pytest.fixture
def connect(transport):
    """Opens a `Link` that lasts as long as the test."""
    with ExitStack() as stack:
        yield lambda *args, **kwargs: stack.enter_context(linked(transport, *args, **kwargs))


def read_until(lines, text):
    assert any(text in line for line in lines), f"the stream ended before {text!r}"


@contextmanager
def reserved_origin():
    """A loopback address at which nothing answers, and nothing else can start to."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}"
