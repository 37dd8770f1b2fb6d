"""`fakegateway validate`"""

import sys
from argparse import ArgumentParser, Namespace

from fakegateway.core.errors import ScenarioError
from fakegateway.scenario.loading import load


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE")


def main(options: Namespace) -> int:
    status = 0
    for file in options.files:
        try:
            load(file)
        except ScenarioError as error:
            print(error, file=sys.stderr)
            status = 2
        else:
            print(f"{file}: ok")
    return status
