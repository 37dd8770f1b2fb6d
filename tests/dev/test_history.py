"""What the timeline keeps, counts and shows of a busy server."""

import base64
import json
import random

import pytest

from fakegateway import Gateway
from fakegateway.core import transcript
from fakegateway.core.waits import Latch
from fakegateway.dev import history, running_clock
from fakegateway.dev.assets import PREFIX
from fakegateway.dev.history import MAX_ROWS, History
from fakegateway.dev.panel import Panel
from fakegateway.dev.running_clock import RunningClock
from fakegateway.dev.timeline import Rows
from fakegateway.engine import Engine
from fakegateway.gateway import rig_of
from fakegateway.http.app import HISTORY_LIMIT
from fakegateway.http.messages import HttpRequest
from tests.dev.support import chat, get, post, state
from tests.support import user

ASK = "api.ai({messages: [{role: 'user', content: 'Hi'}]})"
FAILING = {"turns": [{"error": {"status": 503, "message": "The model is overloaded."}}]}

TURN_FOR = {
    "fine": {"content": "Fine."},
    "long": {"content": "x" * 2**20, "chunk_size": 2**20},
    "calls": {"tool_calls": [{"name": "look"}]},
    "held": {"content": "Late.", "hold_after": 0},
    # No note tells of a failure inside a stream.
    "breaks": {"content": "Half of it.", "error": {"status": 500, "after_chunks": 1}},
    "refused": {"error": {"status": 503}},
}


def timeline_after(questions, is_watched=False):
    """Without the ids, which differ from run to run."""
    conversations = [{"when": {"user": key}, "turns": [turn]} for key, turn in TURN_FOR.items()]
    scenario = Gateway({"conversations": conversations}).scenario
    panel = Panel(Engine(scenario, HISTORY_LIMIT), None)
    for question in questions:
        body = json.dumps({"model": "m", "messages": user(question), "stream": True}).encode()
        reply = panel.respond(HttpRequest("POST", "/v1/chat/completions", {}, body, True))
        while not isinstance(reply.step(), Latch | None):
            pass
        if is_watched:
            panel.current_history().items()
    shown = panel.state()
    panel.engine.world.abort_all()
    rows = [(row["title"], row["isNested"]) for row in shown["rows"]]
    return rows, shown["hidden"], shown["problemCount"]


def view_of(gateway):
    return Rows(History(rig_of(gateway).engine.world), {}).view("round")


def part(origin, row, name):
    return get(origin, f"{PREFIX}row/{row['id']}/{name}")


@pytest.mark.parametrize("base", ["/v1", "/pluginx/notes/v1"])
@pytest.mark.parametrize(
    ("scenario", "words"),
    [
        (FAILING, "overloaded"),
        ({"conversations": [{"when": {"user": "Bye"}, "turns": [{"content": ""}]}]}, "Bye"),
    ],
    ids=["scripted", "off script"],
)
def test_each_failed_request_is_one_row_and_one_problem(serving, base, scenario, words):
    origin = serving(None, scenario)
    chat(origin, base=base)
    chat(origin, base=base)
    shown = state(origin)
    assert (shown["problemCount"], len(shown["rows"])) == (2, 2)
    assert all(words in row["lines"][-1]["text"] for row in shown["rows"])


@pytest.mark.parametrize("failure", [ASK, "fetch('https://example.invalid/')"])
@pytest.mark.fakegateway(FAILING)
def test_a_failure_that_the_plugin_logs_and_throws_counts_once(fake_gateway, make_plugin, failure):
    setup = f"{failure}.catch((error) => {{ console.error(error); throw error; }})"
    fake_gateway.load_plugin(make_plugin(f"{setup}; console.error('Something else.')"))
    shown = view_of(fake_gateway)
    assert shown["problemCount"] == 2
    assert [row["kind"] for row in shown["rows"] if row["isNested"]] == ["console", "mistake"]
    rig_of(fake_gateway).engine.world.mistakes.clear()


def test_a_failure_outlives_the_rows_after_it_and_the_count_outlives_that(fake_gateway):
    world = rig_of(fake_gateway).engine.world
    world.note("rejected", "http", "The first.")
    for _ in range(3 * MAX_ROWS):
        world.note("query", "http", "listModels()")
    shown = view_of(fake_gateway)
    assert (shown["rows"][0]["lines"][0]["text"], shown["problemCount"]) == ("The first.", 1)

    for _ in range(3 * MAX_ROWS):
        world.note("rejected", "http", "Another.")
    shown = view_of(fake_gateway)
    assert (len(shown["rows"]), shown["problemCount"]) == (2 * MAX_ROWS, 3 * MAX_ROWS + 1)


@pytest.mark.fakegateway(
    {"turns": [{"tool_calls": [{"id": "same", "name": "look"}], "hold_after": 0}, {"content": "."}]}
)
def test_a_tool_call_goes_under_its_own_request(fake_gateway):
    api = fake_gateway.toolzen.api()
    api.register_tool({"name": "look"}, repr)
    calls = [api.ai(user(text), tools=["look"]) for text in ("One", "Two")]
    fake_gateway.release()
    for call in calls:
        call.result()
    titles = [row["title"] for row in view_of(fake_gateway)["rows"]]
    assert titles == ["Request 1", "look", "Request 2", "look", "Request 3", "Request 4"]


def test_a_refusal_shows_its_route_app_and_body(serving):
    origin = serving()
    chat(origin, "Too dear?", "/pluginx/notes/v1", model="nope")
    chat(origin, "Lost?", "/v2")
    get(origin, "/favicon.ico", sec_fetch_dest="image")
    rows = [row for row in state(origin)["rows"] if row.get("hasBody")]
    assert [row["subtitle"] for row in rows] == [
        "pluginx:notes → POST /pluginx/notes/v1/chat/completions",
        "http → POST /v2/chat/completions",
    ]
    assert "Too dear?" in part(origin, rows[0], "body").text
    assert "Lost?" in part(origin, rows[1], "body").text


def test_a_photo_is_a_picture_and_never_text(serving):
    origin, photo = serving(), bytes(3_000_000)
    url = f"data:image/jpeg;base64,{base64.b64encode(photo).decode()}"
    chat(origin, [{"type": "image_url", "image_url": {"url": url}}])
    (row,) = state(origin)["rows"]
    picture = part(origin, row, "image-0-0")
    assert (picture.headers["content-type"], picture.content) == ("image/jpeg", photo)
    assert "sandbox" in picture.headers["content-security-policy"]
    assert '"data:image/jpeg;base64,… (3.0 MB)"' in part(origin, row, "body").text
    assert len(get(origin, f"{PREFIX}state").content) < 5000


def test_large_requests_make_room_sooner(serving, monkeypatch):
    monkeypatch.setattr(history, "_MAX_BYTES", 25_000)
    origin = serving()
    for _ in range(4):
        chat(origin, "x" * 10_000)
    assert [row["title"] for row in state(origin)["rows"]] == ["Request 3", "Request 4"]


@pytest.mark.parametrize("rare", [["held", "breaks"], ["breaks", "refused", "off script"]])
def test_the_timeline_is_the_same_whether_or_not_anyone_watched(rare):
    mixed = ["fine"] * MAX_ROWS + ["calls"] * 50 + rare
    random.Random(0).shuffle(mixed)
    questions = [*mixed * 3, *["fine"] * 50]
    assert timeline_after(questions) == timeline_after(questions, is_watched=True)


@pytest.mark.parametrize("later", [["fine"] * HISTORY_LIMIT, ["long"] * 40], ids=["many", "large"])
def test_an_unwatched_failure_outlives_its_place_in_the_transcript(later):
    rows, hidden, problems = timeline_after(["breaks", *later])
    assert (rows[0][0], problems) == ("Request 1", 1)
    assert len(rows) + hidden == 1 + len(later)


def test_a_request_that_empties_the_transcript_takes_no_row_with_it(serving, monkeypatch):
    monkeypatch.setattr(transcript, "MAX_BYTES", 10_000)
    origin = serving()
    for question in ("One", "Two", "x" * 20_000):
        chat(origin, question)
    assert [row["title"] for row in state(origin)["rows"]] == [f"Request {n}" for n in (1, 2, 3)]


def test_a_refusal_that_drops_an_unread_entry_still_shows_its_body(serving, monkeypatch):
    monkeypatch.setattr(transcript, "MAX_BYTES", 10)
    origin = serving()
    chat(origin)
    chat(origin, "Too hot?", temperature=9)
    assert "Too hot?" in part(origin, state(origin)["rows"][-1], "body").text


def test_a_chatty_console_leaves_an_unread_request_in_view(fake_gateway):
    fake_gateway.toolzen.api().ai(user("Hi")).result()
    for _ in range(2 * MAX_ROWS):
        rig_of(fake_gateway).engine.world.note("console", "plugin", "Tick.")
    rows = view_of(fake_gateway)["rows"]
    assert (rows[0]["title"], len(rows)) == ("Request 1", 1 + MAX_ROWS)


def test_a_poll_brings_only_the_rows_that_changed(serving):
    origin = serving()
    chat(origin)
    first = state(origin)
    chat(origin)
    path = f"{PREFIX}state/{first['run']}/{first['revision']}"
    assert [row["title"] for row in get(origin, path).json()["rows"]] == ["Request 2"]

    post(origin, "/control/reset")
    chat(origin)
    assert [row["title"] for row in get(origin, path).json()["rows"]] == ["Request 1"]


def test_running_time_never_counts_a_wait_twice_and_can_be_set_back(fake_gateway, monkeypatch):
    real = [0]
    monkeypatch.setattr(running_clock, "real_seconds", lambda: real[0])
    world = rig_of(fake_gateway).engine.world
    start, clock = world.timeline.now(), RunningClock(world)

    def seconds_after(real_seconds, gateway_set_to=None):
        real[0] += real_seconds
        if gateway_set_to is not None:
            world.timeline.set(start + gateway_set_to * 10**6)
        return [(each - start) // 10**6 for each in (clock.now(), world.timeline.now())]

    assert seconds_after(10) == [10, 0]
    assert seconds_after(5, gateway_set_to=5) == [15, 5]
    assert seconds_after(50) == [65, 60]
    assert seconds_after(0, gateway_set_to=600) == [600, 600]
    assert seconds_after(0, gateway_set_to=0) == [0, 0]
