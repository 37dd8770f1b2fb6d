"""Drives the panel as a person does."""

import httpx
from playwright.sync_api import expect

from fakegateway.dev.assets import PREFIX


class Screen:
    def __init__(self, page, origin):
        self.page = page
        self.origin = origin
        self.plugin = page.frame_locator("#plugin")
        self.rows = page.locator("#rows li")
        self.problems = page.get_by_role("alert")
        page.goto(origin)
        expect(page.locator("#clock")).not_to_be_empty()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def ask(self, question):
        self.plugin.get_by_label("Question").fill(question)
        self.plugin.get_by_role("button", name="Ask").click()

    def row(self, text):
        return self.rows.filter(has_text=text)

    def save(self, folder):
        with self.page.expect_download() as started:
            self.press("Save as scenario")
        started.value.save_as(path := folder / started.value.suggested_filename)
        return path

    def transcript(self):
        return get(self.origin, "/control/transcript").json()


def get(origin, path, /, **headers):
    return httpx.get(origin + path, headers=_dashed(headers), trust_env=False)


def post(origin, path, body=None, /, **headers):
    return httpx.post(origin + path, json=body, headers=_dashed(headers), trust_env=False)


def state(origin):
    return get(origin, f"{PREFIX}state").json()


def _dashed(headers):
    return {name.replace("_", "-"): value for name, value in headers.items()}
