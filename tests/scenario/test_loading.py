import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from fakegateway import Gateway, ScenarioError
from fakegateway.scenario import loading
from fakegateway.scenario.schema import Scenario, json_schema
from fakegateway.scenario.syntax import Document
from tests.support import ROOT, user

YAML = "description: 天气\nturns:\n  - content: 北京 4 °C\n"
JSON = '{\n\t"description": "天气",\n\t"turns": [{"content": "北京 4 \\u00b0C"}]\n}\n'


def from_yaml(text):
    return loading.load_bytes(text.encode(), "s.yaml", False)


def from_json(text):
    return loading.load_bytes(text.encode(), "s.json", True)


def errors_of(load, source):
    with pytest.raises(ScenarioError) as raised:
        load(source)
    return str(raised.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("name", "text"), [("a b.yaml", YAML), ("场景.JSON", JSON)])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, name, text, newline, encoding):
    (tmp_path / name).write_bytes(text.replace("\n", newline).encode(encoding))
    expected = {"description": "天气", "turns": [{"content": "北京 4 °C"}]}
    assert loading.load(tmp_path / name) == loading.load(expected)


def test_a_legacy_encoding_is_named_with_its_line(tmp_path):
    (tmp_path / "s.yaml").write_bytes("seed: 1\ndescription: 天气".encode("gbk"))
    assert "s.yaml:2: is not UTF-8" in errors_of(loading.load, tmp_path / "s.yaml")


@pytest.mark.parametrize(
    "typed", ["no", "12:30", "42", "1.10", "true", "null", "2026-01-01", "010"]
)
def test_text_fields_keep_what_was_typed(typed):
    scenario = from_yaml(
        f"conversations:\n- when:\n    user: {typed}\n  turns:\n  - content: {typed}\n"
        f"- turns:\n  - chunks:\n    - {typed}"
    )
    first, second = scenario.conversations
    assert (first.when.user, first.turns[0].content, second.turns[0].text) == (typed,) * 3


def test_a_json_number_under_content_keeps_its_digits():
    assert from_json('{"turns": [{"content": 1.10}]}').turns[0].content == "1.10"


def test_null_content_beside_tool_calls_is_no_content():
    assert from_yaml("turns: [{content: null, tool_calls: [{name: f}]}]").turns[0].content is None
    assert from_yaml("turns: [{content: 'null', tool_calls: [{name: f}]}]").turns[0].text == "null"


def test_only_json_literals_are_typed_inside_arguments():
    scenario = from_yaml(
        "turns:\n- tool_calls:\n  - name: f\n    arguments:\n"
        "      {a: 3, b: true, c: null, d: -1.5e2, e: NO, f: '12:30', g: 01234, h: 2026-01-01,\n"
        "       i: '3', j: [True, ~, 1_000], 7: !!str 8}"
    )
    assert json.loads(scenario.turns[0].tool_calls[0].text) == {
        "a": 3,
        "b": True,
        "c": None,
        "d": -150,
        "e": "NO",
        "f": "12:30",
        "g": "01234",
        "h": "2026-01-01",
        "i": "3",
        "j": ["True", "~", "1_000"],
        "7": "8",
    }


@pytest.mark.parametrize(
    ("call", "sent"),
    [
        ("{name: f}", "{}"),
        ("{name: f, arguments: }", "{}"),
        ("{name: f, arguments: null}", "null"),
        ("{name: f, raw_arguments: 42}", "42"),
        ("{name: f, raw_arguments: ' {\"a\":1 '}", ' {"a":1 '),
        ("{name: f, arguments: {城: 北京}}", '{"城":"北京"}'),
    ],
)
def test_the_argument_text_that_a_call_sends(call, sent):
    assert from_yaml(f"turns: [{{tool_calls: [{call}]}}]").turns[0].tool_calls[0].text == sent


def test_aliases_and_merges_read_as_if_typed_in_place():
    scenario = from_yaml(
        "turns:\n- &call {tool_calls: [{name: f, arguments: {n: &n 3}}], delay: 1}\n"
        "- {<<: *call, delay: 2}\n- content: *n"
    )
    assert [turn.delay for turn in scenario.turns] == [1, 2, 0]
    assert scenario.turns[1].tool_calls[0].text == '{"n":3}'
    assert scenario.turns[2].content == "3"


def test_every_mistake_is_reported_at_once_with_its_line():
    message = errors_of(
        from_yaml,
        """\
toolzen: {used: many}
turns:
  - tool_call: [{name: f}]
  - tool_calls: [{name: f, arguments: '{"a": 1}'}]
  - content: A
    content: B
  - content: C
    chunks: [C]
""",
    )
    expected = [
        "s.yaml:1: toolzen.used: must be a valid integer, not 'many'.",
        "s.yaml:3: turns[0].tool_call: unknown key. Did you mean 'tool_calls'?",
        "s.yaml:4: turns[1].tool_calls[0].arguments: is a string",
        "s.yaml:6: turns[2].content: duplicate key, first given on line 5.",
        "s.yaml:7: turns[3]: can never play",
        "s.yaml:8: turns[3].chunks: cannot stand beside content.",
    ]
    reported = [line for line in message.splitlines() if line.startswith("s.yaml")]
    assert [line[: len(start)] for line, start in zip(reported, expected, strict=True)] == expected
    assert "raw_arguments" in message
    assert "conversations:" in message


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "is empty"),
        ("- content: A", "must be a mapping"),
        ("turns: {content: A}", "must be a list"),
        ("turns: [{}]", "turns[0]: is empty"),
        ("turns:\n- content:", "s.yaml:2: turns[0].content: has no value"),
        ("turns: [{content: Hello, world}]", "put the text in quotes"),
        ("turns:\n- content: Note: this", "s.yaml:2: is not valid YAML"),
        ("turns:\n\t- content: A", "Indent with spaces"),
        ("turns:\n- content: {a: 1}", "must be text"),
        ("turns:\n- content: *bold*", "s.yaml:2:"),
        ("turns: [{text: A}]", "Did you mean 'content'?"),
        ("turns: [{content: A}]\n---\nseed: 1", "second document"),
        ("turns: [{content: !!python/object:os.system A}]", "is not supported"),
        ("turns: [{tool_calls: [{arguments: {}}]}]", "name: is required"),
        ("turns: [{tool_calls: [{name: f, arguments: {}, raw_arguments: x}]}]", "Keep one"),
        ("turns: [{tool_calls: [{name: f}], repeat: forever}, {content: A}]", "repeats forever"),
        ("turns: [{tool_calls: [{name: f}], repeat: 10001}]", "from 1 to 10,000"),
        ("turns: [{error: {status: 500}}, {content: A}]", "times: 1"),
        ("turns: [{error: {status: 200}}]", "from 400 to 599"),
        ("turns: [{chunks: [a], hold_after: 2}]", "only 1 chunks"),
        ("turns: [{content: A, delay: -1}]", "greater than or equal to 0"),
        ("turns: [{content: A, delay: nan}]", "turns[0].delay"),
        ("turns: [{content: A, fault: fensed}]", "Did you mean 'fenced'?"),
        ("turns: [{content: A, fault: fenced}]", "needs a tool call"),
        ("turns: []\nconversations: []", "cannot stand beside turns"),
        ("conversations: [{turns: []}]", "is empty"),
        ("conversations: [{turns: [{content: A}]}, {turns: [{content: B}]}]", "matches first"),
        ("conversations: [{when: {user_regex: '('}, turns: [{content: A}]}]", "regular expression"),
        ("```yaml\nseed: 1\n```", "Remove the Markdown fence"),
        ("description:\xa0A\nseed: 1", "no-break or full-width space"),
        ("turns:\n- content：你好", "full-width colon"),
        ("turns: [{tool_calls: [{name: f, arguments: {city:Oslo}}]}]", "a space after each colon"),
        (
            "turns: [{tool_calls: [{name: f, arguments: {at: Oslo, Norway}}]}]",
            "Norway: has no value",
        ),
        ("version: 2", "Upgrade fakegateway"),
        ("now: 2026-03-01 09:00", "UTC offset"),
        ("toolzen: {timezone: Asia/Shangai}", "Did you mean 'Asia/Shanghai'?"),
        ("pluginx: {apps: {a: {budget: 1}}}", "Did you mean 'budget_points'?"),
        ("pluginx: {curated: [chat-standrd]}", "Did you mean 'chat-standard'?"),
        ("models: [a, a]", "repeats the id"),
    ],
)
def test_a_mistake_says_what_is_wrong(text, says):
    assert says in errors_of(from_yaml, text)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ('{\n\n"seed": 1,}', "s.json:3: is not valid JSON"),
        ('{\n"seed": 1\n"description": "A"}', "s.json:3: is not valid JSON"),
        ('{"seed": 1,\n"seed": 2}', "s.json:2: seed: duplicate key"),
        ('{\n"turns": [\n{"contnt": "A"}]}', "s.json:3: turns[0].contnt"),
        ("{“seed”: 1}", "Curly quotes"),
        ('{"description": "A"，"seed": 1}', "full-width comma"),
        (" ", "s.json: is empty"),
        ('{"seed": NaN}', "NaN is not a number"),
    ],
)
def test_a_json_mistake_has_its_line(text, says):
    assert says in errors_of(from_json, text)


def billion_laughs(leaf):
    levels = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
    return "\n".join([f"a0: &a0 {leaf}", *levels])


@pytest.mark.parametrize(
    ("load", "text", "says"),
    [
        (from_yaml, "a: " + "[" * 100_000, "nests deeper"),
        (from_json, "[" * 100_000 + "]" * 100_000, "nests deeper"),
        (from_yaml, billion_laughs("x"), "aliases expanded"),
        (from_yaml, f"a: &a {'x' * 2**20}\nb: [{'*a, ' * 1000}]", "aliases expanded"),
        (from_yaml, "a: &a [*a]", "names no finished anchor"),
    ],
    ids=["deep-yaml", "deep-json", "many-aliases", "long-aliases", "cycle"],
)
def test_input_past_a_limit_is_refused(load, text, says):
    assert says in errors_of(load, text)


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    (tmp_path / "s.yaml").write_bytes(b"#" * (8 * 2**20 + 1))
    assert "limit of 8 MB" in errors_of(loading.load, tmp_path / "s.yaml")


def test_a_dict_that_holds_itself_is_refused():
    data = {"turns": []}
    data["turns"].append(data)
    assert "nests deeper" in errors_of(loading.load, data)


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("bad-jsno", "Did you mean 'bad-json'?"),
        ("gone/s.yaml", "no such scenario file"),
        ("turns:\n" * 999, "neither a file nor a shipped scenario"),
        ([{"content": "A"}], '{"turns": [...]}'),
        ({"turns": [{"content": 42}]}, "must be text"),
        ({"toolzen": {"used": True}}, "not true or false"),
    ],
)
def test_a_bad_source_is_explained(source, says):
    assert says in errors_of(Gateway, source)


def test_a_loaded_scenario_is_immutable_and_independent_of_its_dict():
    data = {"turns": [{"tool_calls": [{"name": "f", "arguments": {"a": [1]}}]}]}
    scenario = Gateway(data).scenario
    data["turns"][0]["tool_calls"][0]["arguments"]["a"].append(2)
    assert scenario.turns[0].tool_calls[0].text == '{"a":[1]}'
    with pytest.raises(ValueError, match="frozen"):
        scenario.seed = 1
    assert Gateway(scenario).scenario is scenario


def test_overrides_go_to_the_platform_that_has_the_key():
    scenario = Gateway("quota-spent", logged_in=False, paid_plan=True, seed=4).scenario
    assert (scenario.toolzen.used, scenario.toolzen.logged_in, scenario.seed) == (50, False, 4)
    assert (scenario.pluginx.logged_in, scenario.pluginx.paid_plan) == (False, True)
    assert Gateway(toolzen={"logged_in": False}).scenario.pluginx.logged_in
    assert "Did you mean 'used'?" in errors_of(lambda _: Gateway(usd=1), None)


def test_the_published_schema_is_current():
    assert json.loads((ROOT / "docs" / "scenario.schema.json").read_bytes()) == json_schema()


@pytest.mark.parametrize("name", loading.shipped())
def test_the_schema_accepts_each_shipped_scenario(name):
    validator = Draft202012Validator(json_schema())
    data = yaml.safe_load(loading.shipped()[name].read_bytes())
    assert validator.is_valid(data)
    assert not validator.is_valid(data | {"turn": []})


def keys_of(schema):
    return sorted(
        {key for each in (schema, *schema["$defs"].values()) for key in each["properties"]}
    )


WORDS = st.sampled_from([*keys_of(json_schema()), "forever", "$valid", "$offered", "fenced", "<<"])
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4) | WORDS
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=4)
)
TURNS = st.lists(st.dictionaries(WORDS, VALUES, max_size=2), max_size=2)
YAML_PIECES = st.sampled_from(
    [*"[]{}:,-?|>!&*#'\"\n\t\0", "  ", ": ", "- ", "&a ", "*a", "1", "\ufeff"]
)


def loads_or_explains(load, *arguments):
    try:
        assert isinstance(load(*arguments), Scenario)
    except ScenarioError as error:
        assert str(error).encode()  # noqa: PT017 (either outcome is right)


@settings(max_examples=300)
@given(st.dictionaries(WORDS, VALUES, max_size=3) | st.fixed_dictionaries({"turns": TURNS}))
def test_any_data_loads_or_is_explained(data):
    loads_or_explains(loading.load, data)
    loads_or_explains(from_json, json.dumps(data))


@settings(max_examples=500)
@given(st.lists(WORDS | YAML_PIECES).map("".join).map(str.encode) | st.binary(), st.booleans())
def test_any_bytes_load_or_are_explained(data, is_json):
    loads_or_explains(loading.load_bytes, data, "s", is_json)


@given(st.recursive(st.none() | st.booleans() | st.integers() | st.text(), st.lists))
def test_json_arguments_are_read_exactly(value):
    assert Document(json.dumps({"arguments": [value]}), True).data == {"arguments": [value]}


def test_an_edited_file_is_read_again(tmp_path):
    for text in ("A", "B"):
        (tmp_path / "s.yaml").write_text(f"turns: [{{content: {text}}}]")
        assert Gateway(tmp_path / "s.yaml").toolzen.api().ai(user()).result().content == text
