"""The `fake_gateway` fixture and its markers.

Every pytest run imports this module, so it imports nothing of ours until a test uses it.
PYTEST_DONT_REWRITE
"""

from __future__ import annotations

from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from fakegateway.gateway import Gateway

_GATEWAY = pytest.StashKey["Gateway"]()
_HAS_FAILED = pytest.StashKey[bool]()


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers",
        "fakegateway(scenario=None, **account): the scenario that fake_gateway plays: a shipped "
        "name, a path relative to the test file, or a dict. Keywords override account keys.",
    )


@pytest.fixture
def fake_gateway(request: pytest.FixtureRequest) -> Iterator[Gateway]:
    """A Gateway that plays the `fakegateway` marker's scenario, verified when the test ends."""
    __tracebackhide__ = True
    from fakegateway.marked import gateway_for

    item = request.node
    item.stash[_GATEWAY] = gateway = gateway_for(request)
    yield gateway
    del item.stash[_GATEWAY]
    gateway._shut_down()
    if not item.stash.get(_HAS_FAILED, False):
        gateway.verify()


@pytest.fixture
def fake_gateway_url(fake_gateway: Gateway, monkeypatch: pytest.MonkeyPatch) -> Iterator[str]:
    """The base URL of `fake_gateway` on a loopback server. OpenAI clients find it by themselves."""
    with fake_gateway.serve() as base_url:
        for name in ("OPENAI_BASE_URL", "OPENAI_API_BASE"):
            monkeypatch.setenv(name, base_url)
        monkeypatch.setenv("OPENAI_API_KEY", "fakegateway")
        yield base_url


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    """Verify here, so that a mistake fails the test rather than erroring in its teardown."""
    __tracebackhide__ = True
    yield
    if _GATEWAY in item.stash:
        item.stash[_GATEWAY].verify()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item,
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if _GATEWAY in item.stash:
        item.stash[_HAS_FAILED] = not report.passed
        if report.failed:
            report.sections.append(("fakegateway transcript", str(item.stash[_GATEWAY].transcript)))
    return report
