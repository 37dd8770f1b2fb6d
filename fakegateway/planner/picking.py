"""Picks the turn for a request.

The last user message picks the conversation, and the replies after it pick the round. So clients
that run side by side cannot take each other's turns. Only a `sequence` has a cursor.
"""

from dataclasses import replace

from fakegateway.core.errors import OffScriptError
from fakegateway.core.transcript import Request
from fakegateway.model.prompt import Prompt
from fakegateway.model.recent import Recent
from fakegateway.model.tool_results import latest_results
from fakegateway.planner import explaining, matching, retries
from fakegateway.planner.cue import Cue, TurnPlace
from fakegateway.planner.script import Script
from fakegateway.scenario.schema import Scenario
from fakegateway.scenario.turns import Turn

_IMPROVISED = Turn()
#: One stall may be a user who asks something new in the middle of a tool round.
_STALLS_IN_A_LOOP = 2


class TurnPicker:
    def __init__(self, scenario: Scenario, memory: int | None) -> None:
        self.script = Script(scenario)
        self._scenario = scenario
        self._next_in_sequence = 0
        #: Only in a fault sweep.
        self._retries: retries.Retries | None = None
        self._attempts: Recent[str, int] = Recent(memory)
        self._cue_of_call: Recent[str, Cue] = Recent(memory)

    def allow_for_damage(self) -> None:
        """For a fault sweep: skip `expect`, which describes sound replies, and answer retries."""
        self._retries = retries.Retries()

    def cue(self, prompt: Prompt, request: Request) -> Cue:
        """Raises `OffScriptError` rather than guess."""
        if not self.script.conversations:
            return Cue(_IMPROVISED, prompt.round)
        if self._retries is None:
            return self._scripted(prompt, request)
        cause = self._retries.cause_of(prompt)
        try:
            cue = self._scripted(prompt, request, cause)
        except OffScriptError:
            if cause is None:
                raise
            cue = retries.replay(cause, request)
        self._retries.note(prompt, request, cue)
        return cue

    def remember_call(self, call_id: str, cue: Cue) -> None:
        """So that a later round finds its own attempt, however attempts interleave."""
        # Without its turn, which a function may have made large.
        self._cue_of_call.store(call_id, replace(cue, turn=_IMPROVISED))

    def _scripted(
        self, prompt: Prompt, request: Request, cause: retries.Played | None = None
    ) -> Cue:
        """`cause` is the damaged reply that this request follows, in a fault sweep."""
        if self._scenario.sequence:
            return self._cue_in_sequence(prompt, request)
        results = latest_results(prompt) if self._cue_of_call else None
        answered = self._cue_of_call.get(str(results[-1].call_id)) if results else None
        attempt = self._attempt(prompt, answered)
        place = self._match(prompt, attempt)
        if answered and answered.retries and answered.place and not self._is_by_result(place):
            # Retries add to the history, so go on from the turn that made these calls.
            place = TurnPlace(answered.place.conversation, answered.place.round + 1)
            cue = self._play(place, answered.round + 1, prompt, request, attempt)
            return replace(cue, retries=answered.retries)
        if place is None:
            raise explaining.no_match(self.script, prompt, attempt)
        if cause and retries.corrects_json(prompt, cause, place.conversation):
            # Starting this conversation again would run its tools a second time.
            return retries.replay(cause, request)
        cue = self._play(place, prompt.round, prompt, request, attempt)
        return self._noting_a_stall(cue, answered, prompt) if answered else cue

    def _is_by_result(self, place: TurnPlace | None) -> bool:
        if place is None:
            return False
        return self.script.conversations[place.conversation].when.tool_result is not None

    def _cue_in_sequence(self, prompt: Prompt, request: Request) -> Cue:
        place = TurnPlace(0, self._next_in_sequence)
        cue = self._play(place, place.round, prompt, request)
        if not (cue.error and cue.error.times):
            self._next_in_sequence += 1
        return cue

    def _play(
        self, place: TurnPlace, round_: int, prompt: Prompt, request: Request, attempt: int = 1
    ) -> Cue:
        if (played := self.script.play(place, request)) is None:
            raise explaining.out_of_turns(self.script, place, prompt)
        turn, error = played
        expect = self._retries is None and turn.expect
        if expect and (unmet := list(matching.unmet(expect, prompt))):
            lines = "".join(f"\n  {line}" for line in unmet)
            raise OffScriptError(f"{self.script.name_at(place)}.expect is not met:{lines}")
        return Cue(turn, round_, place, error, attempt)

    def _attempt(self, prompt: Prompt, answered: Cue | None) -> int:
        key = prompt.question_key
        asked = self._attempts.get(key, 0)
        if prompt.round == 0:
            return self._attempts.store(key, asked + 1)
        return answered.attempt if answered else asked or 1

    def _match(self, prompt: Prompt, attempt: int) -> TurnPlace | None:
        conversations = self.script.conversations
        for index in matching.candidates(self._scenario, len(conversations), prompt.question):
            when = conversations[index].when
            if matching.miss(when, prompt, attempt) is None:
                place = TurnPlace(index, matching.round_in(when, prompt))
                if when.tool_result is not None and not self.script.covers(place):
                    # One more such result starts these turns again.
                    return TurnPlace(index, int(place.round % self.script.rounds_in(index)))
                return place
        return None

    def _noting_a_stall(self, cue: Cue, answered: Cue, prompt: Prompt) -> Cue:
        """`answered` is the cue whose calls this request answers."""
        if cue.place is None or cue.round > answered.round or cue.turn.repeat == "forever":
            return cue
        if cue.place != answered.place or self._is_by_result(cue.place):
            return cue
        stalls = answered.stalls + 1
        is_loop = stalls == _STALLS_IN_A_LOOP
        warning = explaining.looping(self.script, cue.place, prompt) if is_loop else None
        return replace(cue, stalls=stalls, warning=warning)
