"""A `page` fixture on the Chromium that is on PATH. With pytest-playwright, delete this file."""

import shutil

import pytest


# Not for the whole session: while Playwright runs, `asyncio.run` fails in this thread.
@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    with browser.new_context(timezone_id="Asia/Shanghai") as context:
        yield context.new_page()
