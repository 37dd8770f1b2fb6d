"""`fakegateway dev`"""

import sys
import time
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from fakegateway.cli import SCENARIO_HELP
from fakegateway.dev.workbench import Workbench
from fakegateway.engine import Engine
from fakegateway.http.app import HISTORY_LIMIT
from fakegateway.http.server import running
from fakegateway.scenario.loading import load

_SECONDS_BETWEEN_LOOKS = 0.1


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("plugin", type=Path, help="a ToolZen folder or a PluginX script")
    parser.add_argument("--scenario", help=f"{SCENARIO_HELP}; without one the model improvises")
    parser.add_argument("--app", help="the PluginX app that the script belongs to")
    parser.add_argument("--port", type=int, default=8765, help="0 takes a free one (%(default)s)")


def main(options: Namespace) -> int:
    engine = Engine(load(options.scenario), HISTORY_LIMIT)
    workbench = Workbench(engine, options.scenario, options.plugin, options.app)
    with running(workbench.respond, port=options.port) as origin, suppress(KeyboardInterrupt):
        print(f"Serving {origin}/ (Ctrl-C stops)")
        while True:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
            if problem := workbench.check_files():
                print(problem, file=sys.stderr)
    return 0
