"""The panel's page and routes, in front of the gateway's own."""

import json
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary
from zoneinfo import ZoneInfo

from fakegateway.core.clock import to_datetime
from fakegateway.core.errors import ScenarioError
from fakegateway.core.jsjson import Json
from fakegateway.core.transcript import Note, ToolCall
from fakegateway.dev import assets
from fakegateway.dev.assets import PREFIX
from fakegateway.dev.history import History
from fakegateway.dev.journal import Journal
from fakegateway.dev.scenarios import Scenarios
from fakegateway.dev.timeline import Rows
from fakegateway.engine import Engine
from fakegateway.http import control
from fakegateway.http.app import App, Router
from fakegateway.http.messages import (
    HttpRequest,
    Pending,
    Response,
    error_response,
    json_response,
    read_json,
)
from fakegateway.http.origins import require_own_page
from fakegateway.model.faults import FAULTS, GROUPS
from fakegateway.model.faults.fault import Fault
from fakegateway.model.refusals import RefusalError
from fakegateway.model.validation import require
from fakegateway.scenario.problems import checked_setting
from fakegateway.scenario.turns import Turn

_JOURNALLED = ("/control/account", "/control/clock")
#: A refusal here gets no row: the page shows it already, or a browser asked unbidden.
_UNREMARKED = (PREFIX, "/control", "/ns/", "/favicon.ico", "/.well-known/")
_REACH = {"any": "", "plain": ", not streamed", "stream": ", streamed", "http-stream": ", streamed"}
_POLICY = (
    "default-src 'self'; img-src 'self' data:; frame-src 'self' localhost:* 127.0.0.1:*; "
    "base-uri 'none'; frame-ancestors 'none'"
)


class Panel:
    """What `fakegateway serve` runs. These routes are the page's own, and no public API."""

    def __init__(self, engine: Engine, scenario: str | None) -> None:
        self.engine = engine
        self.scenarios = Scenarios(engine, scenario)
        #: Files are checked on one thread and requests answered on another.
        self.lock = threading.RLock()
        #: Where each tool's handler threw.
        self.traces: WeakKeyDictionary[ToolCall, str] = WeakKeyDictionary()
        self._app = App(engine)
        self._router = Router(self.routes())
        self._begin_run()

    def routes(self) -> dict[str, Callable[..., Any]]:
        """Each takes the request, and gives JSON or a whole response."""
        return {
            f"GET {PREFIX}choices": self._choices,
            f"GET {PREFIX}state": lambda request: self.state(),
            f"GET {PREFIX}state/{{run}}/{{revision}}": self._changes,
            f"GET {PREFIX}row/{{row}}/{{part}}": self._row_part,
            f"GET {PREFIX}replay": self._replay,
            f"POST {PREFIX}scenario": self._pick_scenario,
            f"POST {PREFIX}fault": self._pick_fault,
        }

    def respond(self, request: HttpRequest) -> Response | Pending:
        with self.lock:
            history = self.current_history()
            position = history.world.log.added
            history.before_answering(request)
            try:
                reply = self._route(request)
            except ScenarioError as error:
                reply = error_response(RefusalError("invalid_scenario", str(error), 400))
            except RefusalError as refusal:
                reply = error_response(refusal)
            history.after_answering()
            if isinstance(reply, Response) and reply.status >= 400:
                is_recorded = history.world.log.added > position
                if not is_recorded and _is_a_clients(request):
                    history.mention(Note("rejected", "http", _message_in(reply)), request)
            return reply

    def check_files(self) -> str | None:
        """Act on any save. Returns what is wrong with a scenario that was just saved."""
        with self.lock:
            was_saved = self.scenarios.follow_file()
            self._app.namespaces.first_scenario = self.scenarios.last_good
            return self.scenarios.problem if was_saved else None

    def respond_elsewhere(self, request: HttpRequest) -> Response | Pending:
        return self._app.respond(request)

    def asset(self, request: HttpRequest) -> Response:
        return assets.own(request.path)

    def offers(self, fault: Fault) -> bool:
        return True

    def state(self, since: int = 0) -> Json:
        """All that the page draws, with the rows that changed after the revision `since`."""
        engine, history = self.engine, self.current_history()
        account = engine.toolzen.account
        with engine.world.lock:
            now = to_datetime(engine.world.timeline.now()).astimezone(ZoneInfo(account.timezone))
            return _reading(engine) | {
                "run": history.run,
                "clock": f"{now:%Y-%m-%d %H:%M}",
                "remaining": engine.toolzen.pools.remaining(),
                "scenario": self.scenarios.current,
                "upstream": engine.upstream,
                "nextFault": engine.model.next_fault,
                "faultHint": _fault_hint(engine.model.next_fault),
                "problems": list(filter(None, [self.scenarios.problem])),
                "plugin": None,
                **self._rows.view(account.quota_unit, since),
            }

    def current_history(self) -> History:
        if self._history.world is not self.engine.world:
            self._begin_run()
        return self._history

    def record_change(self, before: Json) -> None:
        """Put a change in the timeline. `before` has keys of `/control/state` as they were."""
        history, after = self.current_history(), _reading(self.engine)
        if text := self._journal.record(after | before, after):
            history.mention(Note("control", "", text))

    def _begin_run(self) -> None:
        self._journal = Journal(self.engine.world)
        self._history = History(self.engine.world)
        self._rows = Rows(self._history, self.traces)

    def _route(self, request: HttpRequest) -> Response | Pending:
        if request.path == "/" and request.method == "GET":
            return _page(request)
        if request.path.startswith(PREFIX):
            require_own_page(request)
            route = self._router.find(f"{request.method} {request.path}")
            reply = route(request) if route else self.asset(request)
            return reply if isinstance(reply, Response) else json_response(reply)
        if request.path in _JOURNALLED:
            before, reply = _reading(self.engine), self._app.respond(request)
            self.record_change(before)
            return reply
        if request.path == "/control/reset":
            require_own_page(request)
            self.scenarios.refresh()
        return self.respond_elsewhere(request)

    def _changes(self, request: HttpRequest, run: str, revision: str) -> Json:
        require(revision.isdecimal() and len(revision) < 16, "revision", "a number", revision)
        return self.state(int(revision) if run == self._history.run else 0)

    def _row_part(self, request: HttpRequest, row: str, part: str) -> Response:
        return self._rows.part(row, part)

    def _choices(self, request: HttpRequest) -> Json:
        faults = [
            {"name": name, "group": group, "summary": fault.summary}
            for group, members in GROUPS.items()
            for name, fault in members.items()
            if self.offers(fault)
        ]
        return {"scenarios": self.scenarios.listed(), "faults": faults}

    def _replay(self, request: HttpRequest) -> Json:
        from fakegateway.dev.replay import save

        with self.engine.world.lock:
            return save(self.engine.scenario, self._journal)._asdict()

    def _pick_scenario(self, request: HttpRequest) -> Json:
        self.scenarios.play(_name_in(request))
        return {}

    def _pick_fault(self, request: HttpRequest) -> Json:
        name = _name_in(request)
        self.engine.model.next_fault = checked_setting(Turn, "fault", name) if name else None
        return {}


def _page(request: HttpRequest) -> Response:
    headers = dict(request.headers)
    # A link on any site may open the panel: that site can neither read nor frame it.
    if headers.get("sec-fetch-dest") == "document":
        headers.pop("sec-fetch-site", None)
    require_own_page(replace(request, headers=headers))
    return assets.file(assets.WEB / "panel.html", _POLICY)


def _is_a_clients(request: HttpRequest) -> bool:
    is_part_of_a_page = request.headers.get("sec-fetch-dest", "empty") != "empty"
    return not is_part_of_a_page and not request.path.startswith(_UNREMARKED)


def _message_in(refusal: Response) -> str:
    try:
        return str(json.loads(refusal.body or b"")["error"]["message"])
    except (ValueError, LookupError, TypeError):
        return f"Status {refusal.status}."


def _fault_hint(name: str | None) -> str:
    """A fault stays armed until a reply comes that it can change, so say which that is."""
    if name is None:
        return ""
    return f"needs {FAULTS[name].need.description}{_REACH[FAULTS[name].reach]}"


def _reading(engine: Engine) -> Json:
    return control.state(engine, HttpRequest("GET", "/control/state", {}, b""))


def _name_in(request: HttpRequest) -> str:
    name = read_json(request)
    require(isinstance(name, str), "body", "a name", name)
    return str(name)
