"""Builds the gateway that a test's markers ask for."""

import pytest

from fakegateway.core.errors import ScenarioError
from fakegateway.core.jsjson import Json
from fakegateway.gateway import Gateway
from fakegateway.scenario.loading import Source, load


def gateway_for(request: pytest.FixtureRequest) -> Gateway:
    __tracebackhide__ = True
    try:
        source, overrides = marked_scenario(request.node)
        gateway = Gateway(load(source, request.path.parent), **overrides)
    except ScenarioError as error:
        raise pytest.fail.Exception(str(error), pytrace=False) from None
    gateway._base = request.path.parent
    return gateway


def marked_scenario(node: pytest.Item) -> tuple[Source, Json]:
    """A test's marker adds to its class's and its module's, and wins where they differ."""
    source: Source = None
    overrides: Json = {}
    for marker in reversed(list(node.iter_markers("fakegateway"))):
        if len(marker.args) > 1:
            raise ScenarioError("The fakegateway marker takes one scenario, then keywords.")
        overrides.update(marker.kwargs)
        source = overrides.pop("scenario", marker.args[0] if marker.args else source)
    return source, overrides
