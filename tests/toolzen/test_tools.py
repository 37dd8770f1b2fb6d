"""Arguments and results against outside judges: a public JSON corpus, and Node itself."""

import enum
import json
import math
import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fakegateway import Gateway
from fakegateway.core import jsjson
from fakegateway.toolzen.tools import MAX_RESULT_UNITS, keywords_outside_subset, result_text
from tests.toolzen.scripts import DONE, NOT_AN_OBJECT, NOT_JSON, sending, told

DEPTH = 10_000
IN_NODE = pytest.mark.parametrize("caller", ["node"])


@pytest.fixture
def verdicts(open_plugin):
    """What the model is told of each argument text, and what the handler was given."""

    def send(texts, reads_arguments=True):
        with Gateway({"turns": [sending(*texts), DONE]}) as gateway:
            plugin = open_plugin(gateway=gateway)
            plugin.register("tool")
            assert plugin.ai(tools=["tool"]).result["content"] == "Done."
            return told(gateway.transcript), plugin.seen() if reads_arguments else None

    return send


def verdict_for(case):
    """From the corpus's own label and the first character: no parser has a say."""
    text = case["text"].strip(" \t\r\n\ufeff")
    if not text:
        return "ok"
    if not case["valid"]:
        return NOT_JSON
    return "ok" if text[0] == "{" else NOT_AN_OBJECT


@pytest.fixture(scope="module")
def cases(outside_data):
    lines = (outside_data / "json-parsing" / "cases.jsonl").read_bytes().splitlines()
    assert len(lines) == 269
    return [json.loads(line) for line in lines]


def test_t14_every_case_of_the_corpus_gets_its_verdict(verdicts, cases):
    results, seen = verdicts([case["text"] for case in cases])
    found = dict(zip([case["name"] for case in cases], results, strict=True))
    assert found == {case["name"]: verdict_for(case) for case in cases}
    assert [type(each) for each in seen] == [dict] * results.count("ok")


@pytest.mark.parametrize("caller", ["sync", "node"])
def test_t14_the_corpus_gets_the_same_verdicts_past_pythons_depth_limit(verdicts, cases):
    deep = "[" * 1100 + "]" * 1100
    texts = [f'{{"deep": {deep}, "case": {case["text"]}}}' for case in cases]
    results, _ = verdicts(texts, reads_arguments=False)
    assert results == ["ok" if case["valid"] else NOT_JSON for case in cases]


@pytest.mark.parametrize("caller", ["sync", "node"])
def test_t14_depth_and_long_numbers_are_no_obstacle(verdicts):
    arrays = "[" * DEPTH + "]" * DEPTH
    expected = {
        arrays: NOT_AN_OBJECT,
        arrays[:-1]: NOT_JSON,
        arrays + "]": NOT_JSON,
        '{"a":' * DEPTH + "1" + "}" * DEPTH: "ok",
        '{"a":' * DEPTH + "NaN" + "}" * DEPTH: NOT_JSON,
        f'{{"a": {"9" * 5000}, "b": 1e999}}': "ok",
    }
    assert verdicts(list(expected), reads_arguments=False)[0] == list(expected.values())


def double_from(bits):
    return struct.unpack("d", struct.pack("Q", bits))[0]


EDGES = [0.0, 1e-6, 1e-7, 1e15, 1e16, 1e21, 2.0**53, 5e-324, 1.7976931348623157e308, math.inf]
numbers = st.one_of(
    st.builds(math.nextafter, st.sampled_from(EDGES), st.sampled_from([0, math.inf])),
    st.sampled_from([*EDGES, *(-edge for edge in EDGES), math.nan]),
    st.integers(0, 2**64 - 1).map(double_from),
    st.builds(
        lambda digits, power: digits * 10.0**power, st.integers(-99, 99), st.integers(-9, 23)
    ),
    st.builds(
        lambda power, off: 2**power + off, st.sampled_from([0, 53, 70, 1024]), st.integers(-2, 2)
    ),
)
texts = st.text(
    st.sampled_from('a晴😀"\\/\0\b\n\x1f\x7f\x85\u2028\ufeff\ud83d\ude00\udfff'), max_size=6
)
INDEX_LIKE = ["0", "1", "9", "10", "01", "-1", "1.5", "4294967294", "4294967295", "²", "١", "1\n"]
keys = st.sampled_from([*INDEX_LIKE, "__proto__", "toJSON"]) | texts
values = st.recursive(
    st.none() | st.booleans() | numbers | texts,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(keys, inner, max_size=5),
    max_leaves=10,
)


def as_source(value):
    """A JavaScript expression that builds `value`, with keys added in the same order."""
    if isinstance(value, dict):
        members = [f"[{json.dumps(key)}]: {as_source(each)}" for key, each in value.items()]
        return f"{{{', '.join(members)}}}"
    return f"[{', '.join(map(as_source, value))}]" if isinstance(value, list) else json.dumps(value)


def units(text):
    return text.encode("utf-16-le", "surrogatepass")


@IN_NODE
def test_t12_results_are_written_as_javascript_writes_them(plugin):
    write = "(v) => v === null ? '' : typeof v === 'object' ? JSON.stringify(v) : String(v)"

    @settings(max_examples=200)
    @given(st.lists(values, min_size=5, max_size=5), st.lists(numbers, min_size=10, max_size=10))
    def check(documents, scalars):
        batch = [*documents, *scalars, scalars]
        theirs = json.loads(plugin.evaluate(f"JSON.stringify({as_source(batch)}.map({write}))"))
        assert [units(result_text(value)) for value in batch] == list(map(units, theirs))

    check()


@IN_NODE
def test_t12_results_are_cut_as_javascript_cuts_them(plugin):
    @settings(max_examples=60)
    @given(st.sampled_from("a晴😀"), st.integers(0, 6), texts)
    def check(filler, room, tail):
        count = (MAX_RESULT_UNITS - room) // (len(units(filler)) // 2)
        js = f"({json.dumps(filler)}.repeat({count}) + {json.dumps(tail)}).slice(0, 32000)"
        length, end = json.loads(plugin.evaluate(f"JSON.stringify([{js}.length, {js}.slice(-20)])"))
        ours = units(jsjson.slice_utf16(filler * count + tail, MAX_RESULT_UNITS))
        assert (len(ours) // 2, ours[-40:]) == (length, units(end))

    check()


def test_t12_pythons_own_types_take_their_nearest_form():
    class Sky(str, enum.Enum):  # noqa: UP042 (this kind prints as "Sky.CLEAR")
        CLEAR = "clear"

    assert (type(result_text(Sky.CLEAR)), result_text(Sky.CLEAR)) == (str, "clear")
    assert result_text({"b": (1, True), 2: Sky.CLEAR}) == '{"2":"clear","b":[1,true]}'
    with pytest.raises(TypeError, match="type set cannot be serialised"):
        result_text({1})


def test_t11_a_property_name_is_not_a_keyword():
    assert keywords_outside_subset({"properties": {"minimum": {}, "a": True}}) == set()
    assert keywords_outside_subset({"properties": ["a"], "oneOf": []}) == {"oneOf"}
