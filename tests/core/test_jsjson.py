import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fakegateway.core import jsjson

PIECES = [*'[]{},:" \n\\\f\xa0', '"a"', "1", "-", "1.5", "e", "true", "null", "NaN", "[]", '{"a":']


def verdict(parse, text):
    try:
        return json.dumps(parse(text))
    except ValueError:
        return "invalid"


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_the_parser_for_deep_text_agrees_with_the_usual_one(text):
    assert verdict(jsjson._parse_deep, text) == verdict(jsjson.parse, text)


def test_depth_is_no_limit():
    value = jsjson.parse('{"a":' * 5000 + "7" + "}" * 5000)
    for _ in range(5000):
        value = value["a"]
    assert value == 7
    assert verdict(jsjson.parse, "[" * 100_000) == "invalid"


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (1.0, "1"),
        (-0.0, "0"),
        (1e-7, "1e-7"),
        (1e-6, "0.000001"),
        (1.5e21, "1.5e+21"),
        (1e20, "100000000000000000000"),
        (2**53 + 1, "9007199254740992"),
        (10**400, "Infinity"),
    ],
)
def test_numbers_print_as_in_javascript(number, text):
    assert jsjson.format_number(number) == text


def test_a_slice_counts_utf16_units():
    assert jsjson.slice_utf16("a😀b", 3) == "a😀"
    assert jsjson.slice_utf16("a😀b", 2) == "a\ud83d"
