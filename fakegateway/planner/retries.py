"""Keeps a fault sweep going when the client tries again in a way that no script foresees.

A scenario describes the undamaged conversation. After a damaged reply a framework asks again,
with a user message or a tool result of its own, and the script has no turn for that. So the
damaged turn plays again, as a model would try again. Two limits end a client that never stops:
the model soon gives up on its calls, and in the end the retries are a mistake.
"""

from dataclasses import replace
from typing import NamedTuple

from fakegateway.core.errors import OffScriptError
from fakegateway.core.transcript import Request
from fakegateway.model.digests import short_key
from fakegateway.model.faults import FAULTS, needs
from fakegateway.model.prompt import Prompt
from fakegateway.planner.cue import Cue
from fakegateway.scenario.turns import Turn

#: After so many retries the model answers in words, which ends any tool loop.
_MOST_CALLS_RETRIED = 3
_MOST_RETRIES = 25
_GIVING_UP = Turn(content="Sorry, I could not do that.")


class Played(NamedTuple):
    request: Request
    cue: Cue
    question_key: str
    user_turn: int

    @property
    def invites_a_retry(self) -> bool:
        fault = self.request.fault
        return self.cue.retries > 0 or (fault is not None and FAULTS[fault].spoils_the_reply)

    def has_spoiled_json(self) -> bool:
        fault = self.request.fault
        return fault is not None and FAULTS[fault].need is needs.JSON_TEXT


class Retries:
    def __init__(self) -> None:
        self._played: list[Played] = []

    def note(self, prompt: Prompt, request: Request, cue: Cue) -> None:
        self._played.append(Played(request, cue, prompt.question_key, prompt.user_turn))

    def cause_of(self, prompt: Prompt) -> Played | None:
        """The reply that this request may be retrying: the last in its chat, or else of all."""
        questions = {short_key(each.text) for each in prompt.messages if each.role == "user"}
        in_this_chat = (each for each in reversed(self._played) if each.question_key in questions)
        previous = next(in_this_chat, self._played[-1] if self._played else None)
        return previous if previous and previous.invites_a_retry else None


def corrects_json(prompt: Prompt, cause: Played, conversation: int) -> bool:
    """Whether the request adds one user message after spoiled JSON from this conversation."""
    if cause.cue.place is None or cause.cue.place.conversation != conversation:
        return False
    if prompt.round or prompt.user_turn != cause.user_turn + 1 or not cause.has_spoiled_json():
        return False
    questions = [each.text for each in prompt.messages if each.role == "user"]
    return len(questions) > 1 and short_key(questions[-2]) == cause.question_key


def replay(cause: Played, request: Request) -> Cue:
    cue, retries = cause.cue, cause.cue.retries + 1
    if retries > _MOST_RETRIES:
        raise OffScriptError(
            f"The client has asked again {_MOST_RETRIES} times since a damaged reply, and shows "
            "no sign of stopping. Limit its retries."
        )
    gives_up = retries > _MOST_CALLS_RETRIED and (cue.turn.tool_calls or cue.turn.is_improvised)
    warning = (
        f"Request {request.number} follows the fault {cause.request.fault}, so it is taken for a "
        f"retry of request {cause.request.number}, whose turn plays again."
    )
    return replace(
        cue,
        turn=_GIVING_UP if gives_up else cue.turn,
        round=cue.round + 1,
        retries=retries,
        warning=warning if retries == 1 else None,
    )
