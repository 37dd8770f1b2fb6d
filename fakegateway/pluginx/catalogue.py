"""Listing and searching models (P4, P5)."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from fakegateway.core.jsjson import Json
from fakegateway.model.validation import check_count, require
from fakegateway.pluginx.ledger import number
from fakegateway.scenario.accounts import Model

PAGE_SIZE = 40


class Query(NamedTuple):
    page: int = 1
    page_size: int = PAGE_SIZE
    q: str = ""
    ids: tuple[str, ...] | None = None


def read_query(options: Any) -> Query:
    require(isinstance(options, dict), "options", "an object", options)
    check_count(options, "page")
    check_count(options, "pageSize")
    q, ids = options.get("q"), options.get("ids")
    require(isinstance(q, str | None), "q", "a string", q)
    are_ids = isinstance(ids, list) and all(isinstance(each, str) for each in ids)
    require(ids is None or are_ids, "ids", "an array of model ids", ids)
    page, size = options.get("page") or 1, options.get("pageSize") or PAGE_SIZE
    return Query(page, size, (q or "").strip().lower(), tuple(ids) if ids else None)


def visible(models: Mapping[str, Model], curated: Sequence[str] | None) -> list[Model]:
    if not curated:
        return list(models.values())
    chosen = [models[each] for each in dict.fromkeys(curated) if each in models]
    return sorted(chosen, key=lambda model: model.kind != "chat")


def search(models: Sequence[Model], query: Query) -> list[Model]:
    return [
        model
        for model in models
        if (query.ids is None or model.id in query.ids)
        and (query.q in model.id.lower() or query.q in (model.label or "").lower())
    ]


def page_of(found: Sequence[Model], query: Query) -> Json:
    end = query.page * query.page_size
    listed = found[end - query.page_size : end]
    return {
        "models": [describe(model) for model in listed],
        "page": query.page,
        "pageSize": query.page_size,
        "total": len(found),
        "count": len(listed),
        "hasMore": end < len(found),
        "priceWindowK": 1000,
        "priceMarkupRatio": 1,
    }


def describe(model: Model) -> Json:
    prices = {"input": model.input_price, "output": model.output_price}
    is_chat = model.kind == "chat"
    described: Json = {
        "id": model.id,
        "name": model.label or model.id,
        "display_name": model.label or model.id,
        "context_length": model.context_length,
        "kind": model.kind,
        "capabilities": {"tools": is_chat, "vision": model.vision, "reasoning": model.reasoning},
        "pricing_cny_per_1m": {
            name: number(price) if is_chat and not model.free else 0
            for name, price in prices.items()
        },
        "isFree": model.free,
    }
    if not is_chat:
        described["supported_sizes"] = list(model.sizes)
        described["capabilities"]["supported_response_formats"] = list(model.response_formats)
    return described
