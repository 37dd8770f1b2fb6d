"""The code under test: a streaming tool loop on the official client, unaware of any fake."""

import json

from openai import OpenAI

MAX_ROUNDS = 5
TOOLS = [
    {
        "type": "function",
        "function": {
            "name": "get_weather",
            "parameters": {
                "type": "object",
                "properties": {"city": {"type": "string"}},
                "required": ["city"],
            },
        },
    }
]


def get_weather(arguments: str) -> str:
    try:
        city = json.loads(arguments)["city"]
    except (ValueError, TypeError, KeyError):
        return 'Send a JSON object such as {"city": "Oslo"}.'
    return f"4 °C in {city}"


def answer(client: OpenAI, question: str) -> str:
    messages = [{"role": "user", "content": question}]
    for _ in range(MAX_ROUNDS):
        with client.chat.completions.stream(
            model="gpt-4o-mini", messages=messages, tools=TOOLS
        ) as stream:
            message = stream.get_final_completion().choices[0].message
        if not message.tool_calls:
            return message.content
        messages.append(message)
        for call in message.tool_calls:
            result = get_weather(call.function.arguments)
            messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
    return "Sorry, I could not find out."
