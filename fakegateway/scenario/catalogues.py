"""The models on offer when a scenario lists none. Names and prices are made up."""

from typing import Any

from fakegateway.scenario.accounts import Model


def _model(model_id: str, **traits: Any) -> Model:
    return Model(id=model_id, label=model_id.replace("-", " ").title(), **traits)


TOOLZEN_MODELS = (
    _model("zen-chat"),
    _model("zen-vision", vision=True, chat_limit=10),
    _model("zen-reasoner", reasoning=True, chat_limit=5),
)

PLUGINX_MODELS = (
    _model("chat-standard"),
    _model("chat-free", free=True, context_length=32_000),
    _model("chat-premium", paid_only=True, input_price=20, output_price=80),
    _model("chat-vision", vision=True, input_price=4, output_price=16),
    _model("image-standard", kind="image", max_n=4),
    _model("image-grid", kind="image", max_n=4, grid=True, response_formats=["url"]),
    _model("openai-reasoner", reasoning=True, max_n=4),
    _model("glm-reasoner", family="glm", reasoning=True),
    _model("anthropic-reasoner", family="anthropic", reasoning=True, refuses=["temperature"]),
    _model("anthropic-legacy", family="anthropic-legacy", reasoning=True),
    _model("gemini-reasoner", family="gemini", reasoning=True, vision=True),
    # Enough to spill past the first page of 40.
    *(_model(f"chat-extra-{number:02}") for number in range(1, 35)),
)
