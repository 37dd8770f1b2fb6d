"""The model that every platform and transport talks to. Call it under the world's lock."""

from collections.abc import Callable
from functools import partial

from fakegateway.core.errors import MistakeError, OffScriptError
from fakegateway.core.jsjson import Json
from fakegateway.core.transcript import Request, details_of
from fakegateway.core.world import World
from fakegateway.model import faults
from fakegateway.model.answer import answer_in
from fakegateway.model.defiance import defiances
from fakegateway.model.digests import digest
from fakegateway.model.empty_replies import empty_replies
from fakegateway.model.exchange import Exchange
from fakegateway.model.faults.echoes import Demands
from fakegateway.model.plan import Plan, Planner
from fakegateway.model.prompt import ANY_TOOL, Prompt
from fakegateway.model.recent import Recent
from fakegateway.model.relayed import RelayedExchange
from fakegateway.model.tool_results import ToolResults


class FakeModel:
    def __init__(self, world: World, planner: Planner, seed: int, memory: int | None) -> None:
        """`memory` is the most keys that anything here remembers, or None for no limit."""
        self.planner = planner
        #: The keys of questions whose replies a fault left in a shape that no client can echo.
        self.garbled: Recent[str, None] = Recent(memory)
        #: Goes on the next reply that it changes, whatever the scenario says.
        self.next_fault: str | None = None
        #: Whether a scripted fault that changes nothing is a mistake, or only a warning.
        self.idle_faults_are_mistakes = True
        #: By reply id, the requests that a later one may go on from, while the transcript has them.
        self.stored = world.log.stored
        #: Each hears of every exchange as it closes. `serve --record` listens here.
        self.on_close: list[Callable[[Exchange], None]] = []
        self._world = world
        self._seed = seed
        self._requests = 0
        self._sightings: Recent[str, int] = Recent(memory)
        self._tool_results = ToolResults(world, memory)
        self._demands = Demands(memory)

    def open(self, prompt: Prompt) -> Exchange:
        """Raises `OffScriptError`, after recording it, if the planner has no reply.

        Raises `RefusalError` if the history lacks what a fault's reply wanted back.
        """
        self._demands.check(prompt)
        self._requests += 1
        record = Request(self._requests, prompt.caller, prompt.body)
        details = details_of(record)
        history = [message.as_json for message in prompt.messages]
        if prompt.format not in ("chat", "image"):
            details.messages = history
        identity = self._identity(prompt.model, prompt.question if prompt.is_image else history)
        if prompt.is_stored:
            details.stored_as = identity
        self._tool_results.collect(prompt)
        self._world.log.add(record)
        if len(history) > prompt.user_turn:  # Not every message is the user's.
            self._warn_of_empty_replies(record)
        try:
            plan = self.planner.plan(prompt, identity, record)
        except OffScriptError as mistake:
            record.status, record.error = "failed", "The scenario has no reply for this."
            self._world.mistake(prompt.caller, mistake)
            raise
        playback = plan.playback
        if plan.warning:
            self._world.note("warning", prompt.caller, plan.warning)
        exchange = self._exchange_for(plan, record, identity)
        if (playback.reply.calls or plan.arrival) and not prompt.host_runs_tools:
            exchange.on_close.append(partial(self._tool_results.expect, exchange))
        for listener in self.on_close:
            exchange.on_close.append(partial(listener, exchange))
        return exchange

    def _exchange_for(self, plan: Plan, record: Request, identity: str) -> Exchange:
        if plan.arrival is None:
            self._review(plan, record, plan.takes_faults)
            return Exchange(self._world, record, plan.playback, identity)
        return RelayedExchange(
            self._world,
            record,
            plan.playback,
            identity,
            plan.arrival,
            awaits_fault=self.next_fault is not None,
            review=partial(self._review, plan, record),
        )

    def _review(self, plan: Plan, record: Request, takes_faults: bool) -> None:
        """Once the reply is known: warn of it, keep it for a recording, and let a fault at it."""
        playback, prompt = plan.playback, plan.playback.prompt
        if prompt.tool_choice != ANY_TOOL and not playback.breaks and not record.aborted:
            author = "the upstream" if plan.arrival else "the scripted turn"
            for clause in defiances(prompt, playback.reply):
                message = f"In request {record.number} {author} {clause}."
                self._world.note("warning", prompt.caller, message)
        answer = answer_in(playback)
        hooks = self._world.hooks.on_reply
        swept = [fault for hook in hooks if (fault := hook(plan.cue, playback))] if hooks else []
        if (plan.fault or self.next_fault or swept) and takes_faults:
            answer.reply = playback.reply.copy()
            self._damage(plan, swept, record)
        self._demands.note(playback)
        details_of(record).answer = answer

    def _warn_of_empty_replies(self, record: Request) -> None:
        if empty := empty_replies(record.messages):
            text = (
                f"Request {record.number} sends back an empty assistant message, at "
                f"messages[{empty[0]}]. Some providers refuse every later request of such a chat."
            )
            self._world.note("warning", record.caller, text)

    def _identity(self, model: str, asked: str | list[Json]) -> str:
        """The same for the n-th sighting of a request, in whatever order requests come."""
        request = digest(repr((model, asked)))
        seen = self._sightings
        # Starting past every forgotten count keeps ids unique on a long-running server.
        count = seen.store(request, seen.get(request, seen.forgotten << 32) + 1)
        return digest(f"{self._seed}:{request}:{count}")

    def _damage(self, plan: Plan, swept: list[str], record: Request) -> None:
        playback, scripted = plan.playback, plan.fault
        if self.next_fault and faults.apply(self.next_fault, playback) is None:
            record.fault, self.next_fault = self.next_fault, None
        elif scripted and (why_idle := faults.apply(scripted, playback)):
            message = f"The fault {scripted} changed nothing in request {record.number}: {why_idle}"
            if self.idle_faults_are_mistakes:
                self._world.mistake(record.caller, MistakeError(message))
            else:
                self._world.note("warning", record.caller, message)
        else:
            landed = (fault for fault in swept if faults.apply(fault, playback) is None)
            record.fault = scripted or next(landed, None)
        if record.fault and faults.FAULTS[record.fault].garbles_history:
            self.garbled.store(playback.prompt.question_key, None)
