from itertools import count

import pytest

from tests.browser import browser  # noqa: F401
from tests.pluginx.callers import AsyncCaller, JavaScriptCaller, SyncCaller


@pytest.fixture(scope="session")
def script(tmp_path_factory):
    path = tmp_path_factory.mktemp("script") / "empty.js"
    path.write_text("// @require model\n")
    return path


@pytest.fixture(scope="session")
def open_tabs():
    return []


@pytest.fixture
def next_tab(browser, open_tabs):  # noqa: F811
    """Tests share their tabs, because opening one costs far more than loading a page in it."""
    used = count()

    def next_tab():
        if (index := next(used)) == len(open_tabs):
            open_tabs.append(browser.new_page())
        return open_tabs[index]

    return next_tab


@pytest.fixture(params=["sync", "aio", "node", "chromium"])
def connect(request, fake_gateway, script):
    """Gives a new caller for an app, each with its own cache."""

    def in_chromium(app):
        tab = request.getfixturevalue("next_tab")()
        tab.goto(fake_gateway.serve_plugin(script, app=app))
        return JavaScriptCaller(tab.evaluate)

    return {
        "sync": lambda app: SyncCaller(fake_gateway.pluginx.lfmodel(app)),
        "aio": lambda app: AsyncCaller(fake_gateway.pluginx.lfmodel(app)),
        "node": lambda app: JavaScriptCaller(fake_gateway.load_plugin(script, app=app).evaluate),
        "chromium": in_chromium,
    }[request.param]


@pytest.fixture
def lf(connect):
    """The app `notes`, through each caller in turn."""
    return connect("notes")


@pytest.fixture
def account(fake_gateway):
    return fake_gateway.pluginx.account


@pytest.fixture
def transcript(fake_gateway):
    return fake_gateway.transcript


@pytest.fixture
def forwarded(lf, transcript):
    """Sends a chat payload, and gives the body that went upstream."""

    def send(payload):
        lf.chat(payload)
        return transcript.requests[-1].upstream

    return send
