"""`fakegateway serve`"""

import time
from argparse import Namespace
from contextlib import suppress

from fakegateway.engine import Engine
from fakegateway.http.app import HISTORY_LIMIT, App
from fakegateway.http.server import running
from fakegateway.scenario.loading import load


def main(options: Namespace) -> int:
    app = App(Engine(load(options.scenario), HISTORY_LIMIT))
    with running(app.respond, options.host, options.port) as origin, suppress(KeyboardInterrupt):
        print(f"Serving {origin}/v1 (Ctrl-C stops)")
        while True:
            time.sleep(3600)
    return 0
