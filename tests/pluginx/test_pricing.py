"""The arithmetic of a charge, against figures worked out from the prices."""

import decimal

import pytest

from fakegateway import Gateway
from tests.pluginx.callers import SyncCaller, ask

#: One token each.
CHUNKS = ["Once", " up ", "on a"]


def cost(turn, take=None, model=None, **fields):
    """What one stream costs. "Hello" is 6 prompt tokens."""
    with Gateway({"turns": [turn], "models": [{"id": "m", **(model or {})}]}) as gateway:
        SyncCaller(gateway.pluginx.lfmodel()).stream(ask(model="m", **fields), take)
        return gateway.transcript.requests[0].cost_points


def test_the_list_price_follows_the_token_estimate():
    # 6 tokens at 0.0004 points, and 3 at 0.0016.
    assert cost({"chunks": CHUNKS}) == 0.0072


def test_the_prompt_is_paid_once_and_every_choice_in_full():
    assert cost({"chunks": CHUNKS}, model={"max_n": 2}, n=2) == 0.012


def test_a_stream_cut_short_pays_for_the_prompt_and_its_share_of_the_reply():
    assert [cost({"chunks": CHUNKS}, take) for take in (1, 2, 3, 4)] == [0, 0.004, 0.0056, 0.0072]


def test_an_empty_reply_still_pays_for_its_prompt():
    assert cost({"content": ""}) == 0.0024


def test_a_list_price_is_rounded_up_to_four_places():
    assert cost({"chunks": CHUNKS}, model={"input_price": 0.001, "output_price": 0}) == 0.0001


def test_a_share_of_a_scripted_cost_is_rounded_up_but_never_past_it():
    assert cost({"chunks": CHUNKS, "cost_points": 1}, take=2) == 0.3334
    assert cost({"chunks": CHUNKS, "cost_points": 0.000001}, take=2) == 0.000001


def test_a_scripted_cost_wins_even_on_a_free_model():
    assert cost({"chunks": CHUNKS, "cost_points": 2}, model={"free": True}) == 2
    assert cost({"chunks": CHUNKS, "cost_points": 0}) == 0


@pytest.mark.fakegateway({"turns": [{"content": "Hi.", "cost_points": 0.1}]})
def test_sums_are_exact_whatever_the_decimal_context(fake_gateway):
    lf = fake_gateway.pluginx.lfmodel()
    with decimal.localcontext(prec=2):
        for _ in range(30):
            lf.chat(ask())
        balance = lf.get_balance()["balance_points"]

    assert (balance, type(balance)) == (997, int)
