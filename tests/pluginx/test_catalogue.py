"""P4 to P7: listing models, the curated catalogue and the cache."""

import json

import pytest

from tests.pluginx.callers import PICTURE, ask

FIRST_PAGE = 'listModels({"page":1,"pageSize":40})'
CURATED = ["image-standard", "chat-vision", "chat-free", "chat-vision"]
OWN_MODELS = [
    {"id": "Owl-1", "label": "Night Bird", "vision": True, "input_price": 1.5, "output_price": 6},
    {"id": "wren", "free": True, "reasoning": True, "context_length": 8000},
    {"id": "brush", "kind": "image", "sizes": ["64x32"], "response_formats": ["url"]},
]


def ids(listing):
    return [model["id"] for model in listing["models"]]


def test_p4_the_catalogue_comes_in_pages_of_40(lf):
    first, second = lf.listModels(), lf.listModels({"page": 2})

    assert first | {"models": len(first["models"])} == {
        "models": 40,
        "page": 1,
        "pageSize": 40,
        "total": 45,
        "count": 40,
        "hasMore": True,
        "priceWindowK": 1000,
        "priceMarkupRatio": 1,
    }
    assert [second[key] for key in ("page", "count", "total", "hasMore")] == [2, 5, 45, False]
    everything = lf.listModels({"pageSize": 45})
    assert (ids(everything), everything["hasMore"]) == (ids(first) + ids(second), False)
    assert ids(lf.listModels({"page": 3, "pageSize": 2})) == ids(first)[4:6]
    assert lf.listModels({"page": 9})["models"] == []


def test_p4_kinds_are_mixed_and_the_first_chat_model_costs_points(lf):
    models = lf.listModels({"kind": "image"})["models"]

    assert {model["kind"] for model in models} == {"chat", "image"}
    first = next(model for model in models if model["kind"] == "chat")
    assert lf.chat(ask(model=first["id"]))["usage"]["cost_points"] > 0


@pytest.mark.fakegateway({"models": OWN_MODELS})
def test_p4_a_model_is_described_in_the_platforms_fields(lf):
    owl, wren, brush = lf.listModels()["models"]

    assert owl == {
        "id": "Owl-1",
        "name": "Night Bird",
        "display_name": "Night Bird",
        "context_length": 128_000,
        "kind": "chat",
        "capabilities": {"tools": True, "vision": True, "reasoning": False},
        "pricing_cny_per_1m": {"input": 1.5, "output": 6},
        "isFree": False,
    }
    assert (wren["name"], wren["display_name"], wren["context_length"]) == ("wren", "wren", 8000)
    assert (wren["isFree"], wren["capabilities"]["reasoning"]) == (True, True)
    assert wren["pricing_cny_per_1m"] == brush["pricing_cny_per_1m"] == {"input": 0, "output": 0}
    assert (brush["kind"], brush["supported_sizes"]) == ("image", ["64x32"])
    assert brush["capabilities"] == {
        "tools": False,
        "vision": False,
        "reasoning": False,
        "supported_response_formats": ["url"],
    }


@pytest.mark.fakegateway({"models": OWN_MODELS})
def test_p4_q_searches_ids_and_names_and_ids_match_exactly(lf):
    for options, found in [
        ({"q": "owl"}, ["Owl-1"]),
        ({"q": " BIRD "}, ["Owl-1"]),
        ({"q": "r"}, ["Owl-1", "wren", "brush"]),
        ({"q": "x"}, []),
        ({"ids": ["brush", "wren", "Owl", "owl-1"]}, ["wren", "brush"]),
        ({"ids": ["brush", "wren"], "q": "en"}, ["wren"]),
        ({"ids": []}, ["Owl-1", "wren", "brush"]),
    ]:
        listing = lf.listModels(options)
        assert (ids(listing), listing["total"]) == (found, len(found)), options


@pytest.mark.fakegateway(curated=CURATED)
def test_p5_a_curated_catalogue_decides_the_list_with_chat_models_first(lf, account):
    assert ids(lf.listModels()) == ["chat-vision", "chat-free", "image-standard"]
    assert ids(lf.listModels({"q": "standard"})) == ["image-standard"]
    assert ids(lf.listModels({"page": 2, "pageSize": 2})) == ["image-standard"]

    account.curated = None
    assert lf.listModels({"force": True})["total"] == 45


def test_p6_each_query_and_page_is_cached_on_its_own(lf, transcript):
    queries = [None, {"page": 2}, {"pageSize": 5}, {"q": "glm"}, {"ids": ["chat-free"]}]
    first = [lf.listModels(options) for options in queries]

    assert [lf.listModels(options) for options in queries] == first
    assert lf.listModels({"page": 1, "pageSize": 40, "force": False}) == first[0]
    assert transcript.notes("query") == [
        FIRST_PAGE,
        'listModels({"page":2,"pageSize":40})',
        'listModels({"page":1,"pageSize":5})',
        'listModels({"page":1,"pageSize":40,"q":"glm"})',
        'listModels({"page":1,"pageSize":40,"ids":["chat-free"]})',
    ]
    callers = {entry["caller"] for entry in json.loads(transcript.to_json())["entries"]}
    assert callers == {"pluginx:notes"}


def test_p6_force_refreshes_that_entry_alone(lf, account):
    lf.listModels()
    lf.listModels({"pageSize": 5})
    account.curated = ["chat-free"]

    assert lf.listModels()["total"] == 45
    assert lf.listModels({"force": True})["total"] == 1
    assert lf.listModels()["total"] == 1
    assert lf.listModels({"pageSize": 5})["total"] == 45


# A blocking caller cannot have two queries open.
@pytest.mark.parametrize("connect", ["aio", "node", "chromium"], indirect=True)
def test_p6_equal_concurrent_queries_merge(lf, transcript):
    forced = ("listModels", {"force": True})
    one, two, three, other = lf.together(forced, forced, forced, ("listModels", {"page": 2}))

    assert one == two == three != other
    assert transcript.notes("query") == [FIRST_PAGE, 'listModels({"page":2,"pageSize":40})']


def test_p6_assumed_each_script_has_a_cache_that_keeps_no_failure(connect, account, transcript):
    early, late = connect("notes"), connect("notes")
    early.listModels()
    account.connection = "offline"

    assert early.listModels()["total"] == 45
    assert late.failure("listModels").status == 0
    account.connection = "online"
    assert late.listModels()["total"] == 45
    assert transcript.notes("query") == [FIRST_PAGE] * 2


def test_p7_get_model_sends_an_exact_query_and_shares_the_cache(lf, transcript):
    model = lf.getModel("chat-extra-34")

    assert model["id"] == "chat-extra-34"
    assert lf.listModels({"ids": ["chat-extra-34"]})["models"] == [model]
    assert lf.getModel("chat-extra-34") == model
    assert transcript.notes("query") == [
        'listModels({"page":1,"pageSize":40,"ids":["chat-extra-34"]})'
    ]
    error = lf.failure("getModel", "chat")
    assert (error.status, error.error_code) == (404, "MODEL_NOT_FOUND")
    assert str(error) == "The catalogue has no model 'chat'."


@pytest.mark.fakegateway(curated=CURATED)
def test_p7_get_model_finds_only_curated_models_though_chat_takes_others(lf, transcript):
    listed = lf.listModels()["models"]

    assert lf.getModel("image-standard") == listed[-1]
    assert lf.failure("getModel", "chat-standard").error_code == "MODEL_NOT_FOUND"
    assert transcript.notes("query") == [FIRST_PAGE]
    assert lf.chat(ask(model="chat-standard"))["model"] == "chat-standard"


@pytest.mark.fakegateway(curated=["chat-free"], allow_uncurated=False)
def test_p7_assumed_a_scenario_can_refuse_uncurated_models(lf, account):
    assert lf.failure("chat", ask(model="chat-standard")).error_code == "MODEL_NOT_FOUND"
    assert lf.failure("image", PICTURE).error_code == "MODEL_NOT_FOUND"
    assert lf.chat(ask(model="chat-free"))["model"] == "chat-free"

    account.curated = None
    assert lf.chat(ask(model="chat-standard"))["model"] == "chat-standard"
