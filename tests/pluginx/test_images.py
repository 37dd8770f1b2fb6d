"""P17: images."""

from base64 import b64decode
from io import BytesIO
from urllib.request import urlopen

import pytest
from PIL import Image

from fakegateway import Gateway
from tests.pluginx.callers import PICTURE, ask


def decoded(entry):
    if "url" in entry:
        assert entry["url"].startswith("data:")
        with urlopen(entry["url"]) as response:
            data = response.read()
    else:
        data = b64decode(entry["b64_json"], validate=True)
    image = Image.open(BytesIO(data), formats=["PNG"])
    image.load()
    return image


def test_p17_an_image_is_a_png_of_the_asked_size_in_the_asked_format(lf):
    for fields, key, size in [
        ({}, "url", (1024, 1024)),
        ({"size": "1536x1024", "response_format": "b64_json"}, "b64_json", (1536, 1024)),
        ({"size": "256x256", "response_format": "url"}, "url", (256, 256)),
    ]:
        [entry] = lf.image({"model": "image-standard", "prompt": "A lighthouse", **fields})["data"]
        assert (list(entry), decoded(entry).size) == ([key], size)


def test_p17_the_reply_shows_its_charge_and_options_go_upstream(lf, fake_gateway, transcript):
    options = {"quality": "hd", "style": "vivid", "image": "data:,", "mode": "edit"}
    reply = lf.image(PICTURE | options)

    assert reply | {"data": len(reply["data"])} == {
        "created": fake_gateway.clock.now().timestamp(),
        "data": 1,
        "usage": {
            "input_tokens": 3,
            "output_tokens": 0,
            "total_tokens": 3,
            "input_tokens_details": {"text_tokens": 3, "image_tokens": 0},
            "cost_points": 40,
            "cost_unit": "points",
        },
        "lingfeng_billing": {"charge_points": 40, "charge_cents": 3, "charge_micro": 200_000},
    }
    assert transcript.requests[0].upstream == PICTURE | options | {"app_scope": "notes"}


def test_p17_n_gives_several_images_or_one_grid_and_assumed_each_is_charged(lf):
    for model, n, images, cost in [
        ("image-standard", 2, 2, 80),
        ("image-standard", 9, 4, 160),
        ("image-grid", 3, 1, 120),
    ]:
        reply = lf.image(PICTURE | {"model": model, "n": n})
        assert len({entry["url"] for entry in reply["data"]}) == len(reply["data"]) == images
        assert {decoded(entry).size for entry in reply["data"]} == {(256, 256)}
        assert reply["usage"]["cost_points"] == cost


def test_p17_images_are_the_same_in_every_run(lf):
    first, again = lf.image(PICTURE), lf.image(PICTURE)

    with Gateway() as same, Gateway(seed=1) as reseeded:
        assert [same.pluginx.lfmodel().image(PICTURE) for _ in range(2)] == [first, again]
        assert reseeded.pluginx.lfmodel().image(PICTURE)["data"] != first["data"] != again["data"]


def test_p17_the_model_must_support_the_request(lf, account):
    sizes = "1024x1024 or 512x512 or 256x256 or 1024x1536 or 1536x1024"
    for method, payload, message in [
        ("image", PICTURE | {"size": "9x9"}, f"'size' must be {sizes}, but is \"9x9\"."),
        (
            "image",
            PICTURE | {"model": "image-grid", "response_format": "b64_json"},
            "'response_format' must be url, but is \"b64_json\".",
        ),
        (
            "image",
            PICTURE | {"model": "chat-free"},
            "'model' must be of kind image, which chat-free is not.",
        ),
        ("chat", ask(model="image-grid"), "'model' must be of kind chat, which image-grid is not."),
    ]:
        error = lf.failure(method, payload)
        assert (error.status, str(error)) == (400, message)
    assert account.balance_points == 1000


@pytest.mark.fakegateway(
    {
        "conversations": [
            {"when": {"user": "storm"}, "turns": [{"error": {"code": "UPSTREAM_ERROR"}}]},
            {"turns": [{"content": "A lighthouse at dusk", "cost_points": 7}]},
        ]
    },
    balance_points=7,
)
def test_p17_a_scenario_scripts_the_cost_the_revised_prompt_and_failures(lf):
    assert lf.failure("image", PICTURE | {"prompt": "A storm"}).error_code == "UPSTREAM_ERROR"
    reply = lf.image(PICTURE)

    assert reply["data"][0]["revised_prompt"] == "A lighthouse at dusk"
    assert reply["lingfeng_billing"]["charge_points"] == 7
    assert lf.failure("image", PICTURE).error_code == "INSUFFICIENT_BALANCE"
