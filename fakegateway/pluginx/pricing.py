"""What a call costs, and how the charge is reported (P13, P14)."""

from decimal import ROUND_CEILING, Decimal

from fakegateway.core.jsjson import Json
from fakegateway.model import tokens
from fakegateway.model.exchange import Exchange
from fakegateway.pluginx.ledger import POINTS_PER_CNY, figures, number
from fakegateway.scenario.accounts import Model

_SMALLEST_CHARGE = Decimal("0.0001")
_CNY_PER_USD = 7


def cost_of(exchange: Exchange, model: Model) -> Decimal:
    """A failed call is free. One that was cut short pays for what it delivered."""
    status, scripted = exchange.record.status, exchange.turn.cost_points
    if status == "done":
        return _list_price(exchange, model, Decimal(1)) if scripted is None else scripted
    delivered = tokens.in_reply(exchange.received)
    if status == "failed" or not delivered:
        return Decimal(0)
    whole = sum(map(tokens.in_reply, exchange.playback.replies))
    share = Decimal(delivered) / max(whole, delivered)
    if scripted is None:
        return _list_price(exchange, model, share)
    return min(scripted, _round_up(scripted * share))


def _list_price(exchange: Exchange, model: Model, share: Decimal) -> Decimal:
    if model.free:
        return Decimal(0)
    if model.kind == "image":
        cny = model.image_price * (exchange.record.upstream.get("n") or 1)
    else:
        usage = exchange.usage()
        prompt, completion = usage["prompt_tokens"], round(usage["completion_tokens"] * share)
        cny = (prompt * model.input_price + completion * model.output_price) / 10**6
    return _round_up(cny * POINTS_PER_CNY)


def _round_up(points: Decimal) -> Decimal:
    return (points / _SMALLEST_CHARGE).to_integral_value(ROUND_CEILING) * _SMALLEST_CHARGE


def usage_fields(points: Decimal) -> Json:
    return {"cost_points": number(points), "cost_unit": "points"}


def billing(points: Decimal) -> Json:
    """`charge_cents` is in USD here, as it may be there, to catch code that still reads it."""
    cents = (points * 100 / POINTS_PER_CNY / _CNY_PER_USD).to_integral_value(ROUND_CEILING)
    return figures("charge", points) | {"charge_cents": int(cents)}
