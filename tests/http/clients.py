"""The same streamed tool conversation, as each real client library has its users write it."""

import asyncio
import json
from enum import StrEnum

import httpx2
import openai
from langchain_core.messages import HumanMessage, ToolMessage
from langchain_openai import ChatOpenAI
from pydantic_ai import Agent
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

from tests.http.support import QUICK, WEATHER_TOOL
from tests.support import user

QUESTION = "Weather in Oslo?"


class Unit(StrEnum):
    """pydantic refers to this with a $ref, which faults have to follow."""

    CELSIUS = "celsius"


def get_weather(city: str, unit: Unit = Unit.CELSIUS) -> str:
    return f"4 °C in {city}"


def _result(call):
    content = get_weather(**json.loads(call.function.arguments))
    return {"role": "tool", "tool_call_id": call.id, "content": content}


def _async_client(base_url):
    http_client = httpx2.AsyncClient(**QUICK)
    return openai.AsyncOpenAI(base_url=base_url, api_key="any", http_client=http_client)


def with_openai(base_url):
    request = {"model": "any-model", "messages": user(QUESTION), "tools": [WEATHER_TOOL]}
    with openai.OpenAI(base_url=base_url, api_key="any") as client:
        while True:
            with client.chat.completions.stream(**request) as stream:
                message = stream.get_final_completion().choices[0].message
            if not message.tool_calls:
                return message.content
            request["messages"] += [message, *map(_result, message.tool_calls)]


def with_async_openai(base_url):
    request = {"model": "any-model", "messages": user(QUESTION), "tools": [WEATHER_TOOL]}

    async def converse():
        async with _async_client(base_url) as client:
            while True:
                async with client.chat.completions.stream(**request) as stream:
                    message = (await stream.get_final_completion()).choices[0].message
                if not message.tool_calls:
                    return message.content
                request["messages"] += [message, *map(_result, message.tool_calls)]

    return asyncio.run(converse())


def with_langchain(base_url):
    """Answers every call that LangChain reports, as its agents do."""
    with httpx2.Client(**QUICK) as http_client:
        chat = ChatOpenAI(
            model="any-model",
            base_url=base_url,
            api_key="any",
            http_client=http_client,
            http_async_client=httpx2.AsyncClient(**QUICK),
        )
        model, messages = chat.bind_tools([WEATHER_TOOL]), [HumanMessage(QUESTION)]
        while True:
            first, *rest = model.stream(messages)
            reply = sum(rest, first)
            if not reply.tool_calls and not reply.invalid_tool_calls:
                return reply.content
            messages.append(reply)
            for call in reply.tool_calls:
                result = get_weather(call["args"].get("city"))
                messages.append(ToolMessage(result, tool_call_id=call["id"] or ""))
            for call in reply.invalid_tool_calls:
                messages.append(ToolMessage("Bad arguments.", tool_call_id=call["id"] or ""))


def with_pydantic_ai(base_url):
    async def converse():
        async with _async_client(base_url) as client:
            model = OpenAIChatModel("any-model", provider=OpenAIProvider(openai_client=client))
            async with Agent(model, tools=[get_weather]).run_stream(QUESTION) as run:
                return await run.get_output()

    return asyncio.run(converse())


CLIENTS = [with_openai, with_async_openai, with_langchain, with_pydantic_ai]
