"""A checked request, read the way a scenario sees it."""

from dataclasses import dataclass, field

from fakegateway.core.jsjson import Json
from fakegateway.core.report import text_of


@dataclass(slots=True)
class Prompt:
    caller: str
    #: The body as it goes upstream.
    body: Json
    #: True makes an improvised reply reason, and False strips scripted reasoning too.
    reasoning: bool | None = None
    #: Only HTTP clients see bytes, so only they can meet a fault in the bytes.
    over_http: bool = False
    #: ToolZen's host records the tools it runs. Other callers' results come in the next request.
    host_runs_tools: bool = False
    #: The last user message, or an image's prompt.
    question: str = field(init=False)
    user_turn: int = field(init=False)
    #: The messages after the question.
    since: list[Json] = field(init=False)
    #: How many replies the question has had, which is the turn to play.
    round: int = field(init=False)
    #: Each offered tool's parameter schema, by name.
    tools: dict[str, Json] = field(init=False)

    def __post_init__(self) -> None:
        messages = self.body.get("messages", [])
        asked_at = -1
        self.user_turn = self.round = 0
        for index, message in enumerate(messages):
            if message["role"] == "user":
                asked_at, self.round = index, 0
                self.user_turn += 1
            elif message["role"] == "assistant":
                self.round += 1
        if self.user_turn:
            self.question = text_of(messages[asked_at]["content"])
        else:
            self.question = self.body["prompt"] if self.is_image else ""
        self.since = messages[asked_at + 1 :]
        self.tools = {}
        for tool in self.body.get("tools") or ():
            self.tools[tool["function"]["name"]] = tool["function"].get("parameters") or {}

    @property
    def is_image(self) -> bool:
        return "messages" not in self.body

    @property
    def is_streamed(self) -> bool:
        return self.body.get("stream") is True

    @property
    def tool_results(self) -> list[Json]:
        """The tool messages that answer the latest reply."""
        results: list[Json] = []
        for message in self.since:
            if message["role"] == "assistant":
                results = []
            elif message["role"] == "tool":
                results.append(message)
        return results
