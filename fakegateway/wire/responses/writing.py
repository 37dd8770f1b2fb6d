"""A reply as a response object and its output items, each as JSON text.

A response is large, most of it never varies, and a stream repeats it three times. Filling in the
text is several times as fast as encoding it from objects. Whatever comes from the request or the
scenario goes through `quote` or `encode`.
"""

from fakegateway.core.jsjson import Json
from fakegateway.model import tokens
from fakegateway.model.exchange import Exchange
from fakegateway.model.reply import ReplyCall
from fakegateway.wire.logprobs import logprobs_of
from fakegateway.wire.responses.tools import namespace_of
from fakegateway.wire.sse import encode, quote

_INCOMPLETE = {"length": "max_output_tokens", "content_filter": "content_filter"}
#: The options that a response repeats, and what it says if the request had none.
_REPEATED: Json = {
    "instructions": None,
    "max_output_tokens": None,
    "parallel_tool_calls": True,
    "previous_response_id": None,
    "reasoning": {"effort": None, "summary": None},
    "store": True,
    "temperature": 1,
    "text": {"format": {"type": "text"}},
    "tool_choice": "auto",
    "tools": [],
    "top_p": 1,
    "truncation": "disabled",
    "metadata": {},
}
_DEFAULT_FIELDS = {name: f'"{name}":{encode(value)}' for name, value in _REPEATED.items()}
_ALL_DEFAULTS = ",".join(_DEFAULT_FIELDS.values())


def response_text(exchange: Exchange) -> str:
    """`whole_response`. Finished text alone is most replies, and so is written in one piece."""
    reply = exchange.playback.reply
    has_more = reply.reasoning or reply.refusal or reply.calls
    if has_more or reply.finish_reason != "stop" or exchange.prompt.body.get("include"):
        return whole_response(exchange)
    return (
        f'{{{constant_fields(exchange)},"status":"completed","error":null,'
        f'"incomplete_details":null,"output":[{{"id":"msg_{exchange.id}","type":"message",'
        '"status":"completed","role":"assistant","content":[{"type":"output_text",'
        f'"text":{quote(reply.content or "")},"annotations":[],"logprobs":[]}}]}}],'
        f"{_usage_field(exchange)}}}"
    )


def whole_response(exchange: Exchange) -> str:
    reply, output = exchange.playback.reply, []
    last_status = status_for(reply.finish_reason)
    parts = []
    if reply.content or not (reply.reasoning or reply.refusal or reply.calls):
        text = reply.content or ""
        parts.append(text_part(text, logprobs_for(exchange, text)))
    if reply.refusal:
        parts.append(refusal_part(reply.refusal))
    if reply.reasoning:
        status = "completed" if parts or reply.calls else last_status
        output.append(reasoning_item(exchange, [summary_part(reply.reasoning)], status))
    if parts:
        output.append(message_item(exchange, parts, "completed" if reply.calls else last_status))
    for index, call in enumerate(reply.calls):
        status = last_status if index == len(reply.calls) - 1 else "completed"
        output.append(call_item(exchange, index, call, status))
    return f"{{{constant_fields(exchange)},{final_fields(exchange, output)}}}"


def constant_fields(exchange: Exchange) -> str:
    """The part of the response that is the same at the start of a stream and at its end."""
    body = exchange.prompt.body
    options = _ALL_DEFAULTS if _REPEATED.keys().isdisjoint(body) else _repeated_options(body)
    return (
        f'"id":"resp_{exchange.id}","object":"response","created_at":{exchange.created},'
        f'"model":{quote(exchange.prompt.model)},{options}'
    )


def _repeated_options(body: Json) -> str:
    repeated = _DEFAULT_FIELDS.copy()
    for name, value in body.items():
        if name in repeated and value is not None:
            repeated[name] = f'"{name}":{encode(value)}'
    return ",".join(repeated.values())


def final_fields(exchange: Exchange, output: list[str]) -> str:
    finish_reason = exchange.playback.reply.finish_reason
    cause = _INCOMPLETE.get(finish_reason)
    details = encode({"reason": cause}) if cause else "null"
    return (
        f'"status":"{status_for(finish_reason)}","error":null,"incomplete_details":{details},'
        f'"output":[{",".join(output)}],{_usage_field(exchange)}'
    )


def _usage_field(exchange: Exchange) -> str:
    used = tokens.usage(exchange.playback)
    return (
        f'"usage":{{"input_tokens":{used.prompt},'
        '"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},'
        f'"output_tokens":{used.completion},'
        f'"output_tokens_details":{{"reasoning_tokens":{used.reasoning or 0}}},'
        f'"total_tokens":{used.total}}}'
    )


def unfinished_fields(status: str, error: Json | None, output: list[str]) -> str:
    """In place of `final_fields`, while a stream is in progress or once it has failed."""
    return (
        f'"status":"{status}","error":{encode(error) if error else "null"},'
        f'"incomplete_details":null,"output":[{",".join(output)}],"usage":null'
    )


def status_for(finish_reason: str) -> str:
    """Of a response, and of the last item in it."""
    return "incomplete" if finish_reason in _INCOMPLETE else "completed"


def reasoning_id(exchange: Exchange) -> str:
    return f"rs_{exchange.id}"


def reasoning_item(exchange: Exchange, parts: list[str], status: str) -> str:
    is_sealed = _includes(exchange, "reasoning.encrypted_content") or not exchange.prompt.is_stored
    sealed = f'"encrypted_content":"sealed_{exchange.id}",' if is_sealed else ""
    return (
        f'{{"id":"{reasoning_id(exchange)}","type":"reasoning","summary":[{",".join(parts)}],'
        f'{sealed}"status":"{status}"}}'
    )


def message_id(exchange: Exchange) -> str:
    return f"msg_{exchange.id}"


def message_item(exchange: Exchange, parts: list[str], status: str) -> str:
    return (
        f'{{"id":"{message_id(exchange)}","type":"message","status":"{status}",'
        f'"role":"assistant","content":[{",".join(parts)}]}}'
    )


def call_item_id(exchange: Exchange, index: int, call: ReplyCall) -> str:
    prefix = "ctc" if call.name in exchange.prompt.text_tools else "fc"
    return f"{prefix}_{exchange.id}_{index}"


def call_item(exchange: Exchange, index: int, call: ReplyCall, status: str) -> str:
    item = {"id": call_item_id(exchange, index, call)}
    if call.name in exchange.prompt.text_tools:
        item |= {"type": "custom_tool_call", "input": call.text}
    else:
        item |= {"type": "function_call", "arguments": call.text}
    if namespace := namespace_of(call.name, exchange.prompt.body):
        item["namespace"] = namespace
    return encode(item | {"call_id": call.id, "name": call.name, "status": status})


def summary_part(text: str) -> str:
    return f'{{"type":"summary_text","text":{quote(text)}}}'


def text_part(text: str, chances: list[Json]) -> str:
    logprobs = logprobs_field(chances)
    return f'{{"type":"output_text","text":{quote(text)},"annotations":[],{logprobs}}}'


def refusal_part(text: str) -> str:
    return f'{{"type":"refusal","refusal":{quote(text)}}}'


def logprobs_field(chances: list[Json]) -> str:
    return f'"logprobs":{encode(chances)}' if chances else '"logprobs":[]'


def wants_logprobs(exchange: Exchange) -> bool:
    return _includes(exchange, "message.output_text.logprobs")


def logprobs_for(exchange: Exchange, text: str) -> list[Json]:
    if not wants_logprobs(exchange):
        return []
    return logprobs_of(text, exchange.prompt.body.get("top_logprobs") or 0)


def _includes(exchange: Exchange, extra: str) -> bool:
    return extra in (exchange.prompt.body.get("include") or ())
