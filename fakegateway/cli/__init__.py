"""The `fakegateway` command. Exit 0 is success, 1 a finding, 2 bad usage or an invalid file."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from fakegateway.core.errors import PluginError, ScenarioError

_SCENARIO_HELP = "a shipped scenario's name, or a YAML or JSON file"


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # The same bytes under any locale, Chinese included.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    options = _parser().parse_args(argv)
    try:
        status: int = import_module(f"fakegateway.cli.{options.command}").main(options)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (ScenarioError, PluginError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="fakegateway", description="An offline fake of the ToolZen and PluginX AI gateways."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    run = commands.add_parser("run", help="play a scenario and print its transcript")
    run.add_argument("scenario", help=_SCENARIO_HELP)
    run.add_argument("--plugin", metavar="PATH", help="use this plugin's tools, or run this script")
    run.add_argument("--user", metavar="TEXT", help="what the user asks")
    run.add_argument("--json", action="store_true", help="print the transcript as JSON")

    validate = commands.add_parser("validate", help="check scenario files")
    validate.add_argument("files", nargs="+", metavar="FILE")

    commands.add_parser("list", help="show the shipped scenarios and the faults")
    commands.add_parser("schema", help="print the scenario format's JSON Schema")
    commands.add_parser("setup", help="install the JavaScript packages ahead of time")

    serve = commands.add_parser("serve", help="serve the gateway over HTTP")
    serve.add_argument("scenario", nargs="?", help=_SCENARIO_HELP)
    serve.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    serve.add_argument("--port", type=int, default=8765, help="0 takes a free one (%(default)s)")
    return parser
