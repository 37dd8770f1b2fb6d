"""Short ways to write the scenarios, and the platform's own words, that these tests share."""

import pytest

EVERY_CALLER = ["sync", "asyncio", "node", "chromium"]
IN_JAVASCRIPT = pytest.mark.parametrize("caller", EVERY_CALLER[2:])

UNKNOWN_TOOL = "工具不存在"
NOT_JSON = "参数不是合法的 JSON"
NOT_AN_OBJECT = "参数必须是 JSON 对象"
CHAT_UNAFFECTED = "内置 AI 对话的额度不受影响"

DONE = {"content": "Done."}


def script(*turns, **account):
    return pytest.mark.fakegateway({"turns": list(turns or [DONE])}, **account)


def scripts(**turns_by_question):
    return pytest.mark.fakegateway(by_question(turns_by_question))


def by_question(turns_by_question):
    return {
        "conversations": [
            {"when": {"user_regex": f"^{question}$"}, "turns": turns}
            for question, turns in turns_by_question.items()
        ]
    }


def calling(*names, **turn):
    """A turn that calls each tool once, with no arguments."""
    return {"tool_calls": [{"name": name} for name in names], **turn}


def sending(*texts):
    """A turn that calls `tool` once with each text as its arguments."""
    return {"tool_calls": [{"name": "tool", "raw_arguments": text} for text in texts]}


def told(transcript):
    """The tool results in the latest request: what the model was really sent."""
    messages = transcript.requests[-1].messages
    return [message["content"] for message in messages if message["role"] == "tool"]


def offered(request):
    return [tool["function"]["name"] for tool in request.upstream.get("tools", [])]
