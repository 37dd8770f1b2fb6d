"""`fakegateway serve`"""

import gc
import sys
import time
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from fakegateway.cli import SCENARIO_HELP, upstream
from fakegateway.dev.panel import Panel
from fakegateway.dev.scenarios import load_choice
from fakegateway.engine import Engine
from fakegateway.http.app import HISTORY_LIMIT
from fakegateway.http.server import running

_SECONDS_BETWEEN_LOOKS = 0.1
#: At Python's own threshold, a busy server would walk its whole transcript again and again.
_NEW_OBJECTS_PER_COLLECTION = 20_000


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("scenario", nargs="?", help=SCENARIO_HELP)
    parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    parser.add_argument("--port", type=int, default=8765, help="0 takes a free one (%(default)s)")
    upstream.add_arguments(parser, can_record=True)


def main(options: Namespace) -> int:
    gc.set_threshold(_NEW_OBJECTS_PER_COLLECTION)
    panel = Panel(Engine(load_choice(options.scenario), HISTORY_LIMIT), options.scenario)
    with (
        upstream.applied(options, panel.engine) as notices,
        running(panel.respond, options.host, options.port) as origin,
        suppress(KeyboardInterrupt),
    ):
        print(f"Serving {origin}/v1 (Ctrl-C stops)", *notices, sep="\n")
        print("The same address without /v1 shows a live timeline in a browser.")
        follow_files(panel)
    return 0


def follow_files(panel: Panel) -> None:
    """Until Ctrl-C."""
    while True:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        if problem := panel.check_files():
            print(problem, file=sys.stderr)
