"""Checks a Responses request and reads it as a `Prompt`. Every refusal names the field."""

from typing import Any

from fakegateway.core.jsjson import Json
from fakegateway.model.exchange import Exchange
from fakegateway.model.fake import FakeModel
from fakegateway.model.prompt import Output, Prompt
from fakegateway.model.refusals import invalid
from fakegateway.model.validation import require, require_text
from fakegateway.wire import options
from fakegateway.wire.chat.reading import read_message
from fakegateway.wire.format import CALLER
from fakegateway.wire.openai_schemas import (
    NEEDS_WORD_JSON,
    SCHEMA,
    check_named_schema,
    mentions_json,
)
from fakegateway.wire.options import check_options, one_of, require_field
from fakegateway.wire.responses.history import read_history
from fakegateway.wire.responses.tools import hosted_tools, read_tools

_INCLUDE = options.array_of(
    "reasoning.encrypted_content",
    "message.output_text.logprobs",
    "message.input_image.image_url",
    "file_search_call.results",
    "web_search_call.results",
    "web_search_call.action.sources",
    "computer_call_output.output.image_url",
    "code_interpreter_call.outputs",
)
_OPTIONS = {
    "instructions": options.STRING,
    "previous_response_id": options.STRING,
    "temperature": options.number(0, 2),
    "top_p": options.number(0, 1),
    "top_logprobs": options.whole_number(0, 20),
    "max_output_tokens": options.whole_number(16),
    "max_tool_calls": options.whole_number(0),
    "stream": options.BOOLEAN,
    "stream_options": options.OBJECT,
    "store": options.BOOLEAN,
    "parallel_tool_calls": options.BOOLEAN,
    "tools": options.ARRAY,
    "text": options.OBJECT,
    "reasoning": options.OBJECT,
    "include": _INCLUDE,
    "metadata": options.METADATA,
    "truncation": one_of("auto", "disabled"),
    "user": options.STRING,
}
_REASONING = {"effort": options.OPENAI_EFFORT, "summary": one_of("auto", "concise", "detailed")}
_TEXT = {"format": options.OBJECT, "verbosity": one_of("low", "medium", "high")}
_OF_CHAT = "belongs to Chat Completions."
_REFUSED = {
    "messages": f"{_OF_CHAT} Use input.",
    "max_tokens": f"{_OF_CHAT} Use max_output_tokens.",
    "max_completion_tokens": f"{_OF_CHAT} Use max_output_tokens.",
    "response_format": f"{_OF_CHAT} Use text.format.",
    "reasoning_effort": f"{_OF_CHAT} Use reasoning.effort.",
    **dict.fromkeys(["n", "stop", "seed"], f"{_OF_CHAT} Leave it out."),
    "conversation": "is not simulated by fakegateway. Use previous_response_id, or send the items.",
    "background": "is not simulated by fakegateway. Leave it out.",
    "prompt": "is not simulated by fakegateway, which has no saved prompts. Use instructions.",
}


def read_request(body: Any, model: FakeModel) -> Prompt:
    require(isinstance(body, dict), "payload", "an object", body)
    require_text(body, "model")
    options.refuse_fields(body, _REFUSED)
    check_options(body, _OPTIONS)
    messages = list(map(read_message, read_history(body, model)))
    prompt = Prompt(CALLER, "responses", body, body["model"], messages, body.get("stream") is True)
    prompt.over_http = True
    prompt.is_stored = body.get("store") is not False
    prompt.max_tokens = body.get("max_output_tokens")
    if body.get("tools") or body.get("tool_choice") is not None:
        read_tools(body, prompt)
    if text := body.get("text"):
        _read_text(text, prompt)
    if reasoning := body.get("reasoning"):
        check_options(reasoning, _REASONING, "reasoning.")
        if reasoning.get("effort") or reasoning.get("summary"):
            prompt.reasoning = reasoning.get("effort") != "none"
    return prompt


def caveats(exchange: Exchange) -> list[str]:
    body = exchange.prompt.body
    if body.get("tools") and (hosted := hosted_tools(body)):
        return [f"offers {', '.join(hosted)}, which fakegateway never runs or calls"]
    return []


def _read_text(text: Json, prompt: Prompt) -> None:
    check_options(text, _TEXT, "text.")
    if (wanted := text.get("format")) is None:
        return
    at = "text.format"
    kind = require_field(wanted, "type", one_of("text", "json_object", "json_schema"), at)
    schema = None
    if kind == "json_schema":
        check_named_schema(wanted, "schema", at)
        schema = require_field(wanted, "schema", SCHEMA, at)
    elif kind == "json_object" and not mentions_json(each.text for each in prompt.messages):
        raise invalid(at, NEEDS_WORD_JSON)
    prompt.output = Output(kind, schema)
