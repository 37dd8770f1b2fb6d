import json
import re

import pytest
from jsonschema import Draft202012Validator

from fakegateway import Gateway, ScenarioError
from tests.support import user

CITY = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
TREE = {"type": "object", "properties": {"kids": {"type": "array", "items": {"$ref": "#/$defs/t"}}}}
FAN_OUT = {f"{n}": {"anyOf": [{"$ref": f"#/$defs/{n + 1}"}] * 2} for n in range(40)} | {"40": False}


def first_arguments(parameters, scenario=None, question="Hello", **overrides):
    with Gateway(scenario, **overrides) as gateway:
        api, seen = gateway.toolzen.api(), []
        api.register_tool({"name": "f", "parameters": parameters}, seen.append)
        assert api.ai(user(question), tools=["f"]).result().rounds == 2
    return seen[0].arguments


def answer(question, **overrides):
    return Gateway(**overrides).toolzen.api().ai(user(question)).result().content


def test_it_answers_in_the_questions_language_and_follows_the_seed():
    assert answer("Hello").isascii()
    assert re.fullmatch("[\u4e00-\u9fff。]+", answer("你好"))
    assert answer("Hello") == answer("Hello") != answer("Hello", seed=1)


def test_arguments_are_valid_for_every_real_tool(real_tools):
    for tool in real_tools:
        for question in ("Hello", "你好"):
            arguments = first_arguments(tool["parameters"], question=question)
            Draft202012Validator(tool["parameters"]).validate(arguments)


@pytest.mark.parametrize(
    "schema",
    [
        {"type": "string", "pattern": "^[^a-z]{2}-\\d+$"},
        {"type": "string", "minLength": 40, "maxLength": 41},
        {"type": "integer", "minimum": 1000, "multipleOf": 7},
        {"type": "integer", "exclusiveMaximum": -5},
        {"type": "number", "exclusiveMinimum": 0, "exclusiveMaximum": 1},
        {"type": "array", "items": {"enum": [1, 2, 3]}, "minItems": 3, "uniqueItems": True},
        {"type": "array", "prefixItems": [{"type": "null"}, {"const": 4}], "minItems": 2},
        {"anyOf": [{"type": "null"}, {"$ref": "#/$defs/t"}]},
        {"allOf": [CITY, {"required": ["n"], "properties": {"n": {"type": "boolean"}}}]},
        {"type": "object", "additionalProperties": {"type": "integer"}, "minProperties": 2},
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_arguments_obey_other_keywords(schema, seed):
    parameters = {"properties": {"x": schema}, "required": ["x"], "$defs": {"t": TREE}}
    Draft202012Validator(parameters).validate(first_arguments(parameters, seed=seed))


def test_a_value_suits_its_name_or_format():
    properties = {"userEmail": {"type": "string"}, "x": {"type": "string", "format": "date"}}
    arguments = first_arguments({"properties": properties, "required": list(properties)})
    assert re.fullmatch(r"\w+@example\.\w+", arguments["userEmail"])
    assert re.fullmatch(r"202\d-\d\d-\d\d", arguments["x"])


@pytest.mark.parametrize(
    "schema",
    [
        {"type": "integer", "minimum": 2, "maximum": 1},
        {"$ref": "#"},
        {"$ref": "http://127.0.0.1:9/schema.json"},
        {"type": "array", "minItems": 10**9, "items": {}},
        {"type": "string", "minLength": 10**12},
        {
            "minProperties": -(10**15),
            "required": ["a"],
            "additionalProperties": {"minLength": 10**9},
        },
        {"type": "array", "minItems": 4000, "items": {"const": "x" * 10**6}},
        {"not": {"$ref": "#/$defs/0"}},
        {"type": "string", "pattern": "^((((a{99}){99}){99}){99}){99}$"},
    ],
)
def test_an_impossible_schema_is_a_mistake_that_names_the_tool(schema):
    with pytest.raises(ScenarioError, match="the parameters of f"):
        first_arguments({"properties": {"x": schema}, "required": ["x"], "$defs": FAN_OUT})


def test_shipped_scenarios_fit_whatever_tool_is_offered():
    assert isinstance(first_arguments(CITY, "tool-call")["city"], str)
    assert first_arguments(CITY, "wrong-types") == {"city": 42}
    assert first_arguments(CITY, "empty-arguments") == {}


def test_tool_choice_is_obeyed():
    tools = [{"type": "function", "function": {"name": n, "parameters": CITY}} for n in "abc"]

    def calls(choice):
        payload = {"model": "chat-free", "messages": user(), "tools": tools, "tool_choice": choice}
        return Gateway().pluginx.lfmodel().chat(payload)["choices"][0]["message"].get("tool_calls")

    assert calls("none") is None
    for name in "abc":
        (call,) = calls({"type": "function", "function": {"name": name}})
        assert call["function"]["name"] == name
        assert list(json.loads(call["function"]["arguments"])) == ["city"]
