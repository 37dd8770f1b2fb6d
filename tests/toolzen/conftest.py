import asyncio
from contextlib import ExitStack

import pytest

from tests.browser import browser, page, page_problems  # noqa: F401
from tests.toolzen.callers import (
    AI_PERMISSIONS,
    DRIVER,
    AsyncioCaller,
    JavaScriptCaller,
    SyncCaller,
)
from tests.toolzen.drivers import DRIVERS, KINDS
from tests.toolzen.scripts import EVERY_CALLER


@pytest.fixture(params=EVERY_CALLER)
def caller(request):
    return request.param


@pytest.fixture
def open_plugin(caller, fake_gateway, make_plugin, request):
    """Starts a plugin of the current caller's kind. Only JavaScript has the rest of a manifest."""

    def open_one(
        code="sample", permissions=AI_PERMISSIONS, source=DRIVER, gateway=fake_gateway, **manifest
    ):
        if caller == "sync":
            return SyncCaller(gateway, code, permissions)
        if caller == "asyncio":
            runner = cleanup.enter_context(asyncio.Runner())
            return AsyncioCaller(gateway, code, permissions, runner)
        folder = make_plugin(source=source, code=code, permissions=permissions, **manifest)
        if caller == "node":
            return JavaScriptCaller(gateway, gateway.load_plugin(folder).evaluate)
        url, tab = gateway.serve_plugin(folder), request.getfixturevalue("page")
        if tab.url != "about:blank":
            tab = tab.context.new_page()
        tab.goto(url)
        return JavaScriptCaller(gateway, tab.evaluate)

    with ExitStack() as cleanup:
        yield open_one


@pytest.fixture
def plugin(open_plugin):
    return open_plugin()


@pytest.fixture
def transcript(fake_gateway):
    return fake_gateway.transcript


@pytest.fixture
def account(fake_gateway):
    return fake_gateway.toolzen.account


@pytest.fixture
def api(fake_gateway):
    return fake_gateway.toolzen.api()


@pytest.fixture(params=DRIVERS)
def drive(request):
    return DRIVERS[request.param]


@pytest.fixture(params=KINDS)
def kind(request):
    return KINDS[request.param]
