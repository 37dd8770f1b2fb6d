"""The models on offer, and the state in which each platform's account starts."""

from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from fakegateway.scenario.fields import Amount, Count, Positive, Section, Text, Texts, TimeZone

Family = Literal["openai", "glm", "anthropic", "anthropic-legacy", "gemini"]
ImageFormat = Literal["url", "b64_json"]
ImageSize = Annotated[str, Field(pattern=r"^[1-9][0-9]{0,3}x[1-9][0-9]{0,3}$")]


class Model(Section):
    id: Text
    label: Text | None = None
    """The name shown to people. The id, if omitted."""
    kind: Literal["chat", "image"] = "chat"
    vision: bool = False
    chat_limit: Count = 20
    """ToolZen: this model's daily pool in the built-in chat."""
    family: Family = "openai"
    """PluginX: the upstream protocol, which decides how reasoning effort is sent."""
    reasoning: bool = False
    free: bool = False
    paid_only: bool = False
    """PluginX: only for users with a paid plan."""
    available: bool = True
    """PluginX: false gives NO_AVAILABLE_PROVIDER."""
    context_length: Positive = 128_000
    input_price: Amount = Decimal(2)
    """CNY for a million prompt tokens."""
    output_price: Amount = Decimal(8)
    """CNY for a million completion tokens."""
    image_price: Amount = Decimal("0.2")
    """CNY for one image."""
    max_n: Annotated[Positive, Field(le=16)] = 1
    """The most choices or images in one reply."""
    refuses: Texts = ()
    """Sampling parameters that the upstream rejects."""
    sizes: Annotated[tuple[ImageSize, ...], Field(min_length=1)] = (
        "1024x1024",
        "512x512",
        "256x256",
        "1024x1536",
        "1536x1024",
    )
    response_formats: Annotated[tuple[ImageFormat, ...], Field(min_length=1)] = ("url", "b64_json")
    grid: bool = False
    """Several images come back as one grid."""


def _from_id(value: Any) -> Any:
    return {"id": value} if isinstance(value, str) else value


ModelOrId = Annotated[Model, BeforeValidator(_from_id, json_schema_input_type=Model | str)]


class ToolZenSettings(Section):
    logged_in: bool = True
    daily_limit: Count = 50
    """The pool that all plugins share."""
    used: Count = 0
    """How much of today's pool is already spent."""
    unlimited: bool = False
    api_level: Count = 8
    """The client's level. AI arrives at 8; at 0 even hasCapability is missing."""
    timezone: TimeZone = "Asia/Shanghai"
    """Where midnight refills the pools."""
    quota_unit: Literal["round", "call"] = "round"


class AppSettings(Section):
    budget_points: Amount | None = None
    """Null is unlimited."""
    spent_points: Amount = Decimal(0)


def _empty_if_null(value: Any) -> Any:
    return {} if value is None else value


class PluginXSettings(Section):
    logged_in: bool = True
    balance_points: Amount = Decimal(1000)
    plan_points: Amount | None = None
    """The balance after each 31-day reset. The starting balance, if omitted."""
    paid_plan: bool = False
    curated: Texts | None = None
    """The ids in the curated catalogue, in order."""
    allow_uncurated: bool = True
    """Whether chat and image take a model outside the curated catalogue."""
    connection: Literal["online", "offline", "no-channel"] = "online"
    apps: dict[str, Annotated[AppSettings, BeforeValidator(_empty_if_null)]] = Field(
        default_factory=dict
    )
    """Published apps; '*' stands for every app. Any other is a local project."""


ACCOUNT_SECTIONS: dict[str, type[Section]] = {
    "toolzen": ToolZenSettings,
    "pluginx": PluginXSettings,
}
