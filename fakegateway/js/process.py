"""The Node subprocess: one for each Python process, replaced if it dies or wears out."""

import atexit
import json
import os
import subprocess
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, cast

from fakegateway.core import jsjson
from fakegateway.core.errors import PluginError
from fakegateway.core.jsjson import Json
from fakegateway.js import packages

MINIMUM_NODE = 20
#: Node never frees a context that has run an ES module, so only a new process gets that back.
PAGES_PER_PROCESS = 100

_MAIN = Path(__file__).parent / "node" / "main.js"
_FLAGS = ("--experimental-vm-modules", "--no-warnings")
_START_SECONDS = 60
_TICK = 0.1

#: One command at a time, from whichever thread.
lock = threading.RLock()


class WatchdogError(PluginError):
    """A plugin kept Node busy for too long."""


class Node:
    def __init__(self, executable: str, folder: Path) -> None:
        self.is_busy = False
        self.pages_opened = self.pages_closed = 0
        self._owner = os.getpid()
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 (closed by stop)
        self._stopped = threading.Event()
        self._is_reading = False
        self._exchanges = 0
        self._ticks_left = 0
        libraries = [str(folder / name) for name in (packages.HAPPY_DOM, packages.VUE)]
        self._process = subprocess.Popen(
            [executable, *_FLAGS, str(_MAIN), *libraries, str(self._owner)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            # A fixed locale, so that a plugin formats numbers and dates alike on every machine.
            env=os.environ | {"LC_ALL": "en_US.UTF-8", "NODE_OPTIONS": ""},
        )
        self._input = cast(IO[bytes], self._process.stdin)
        self._output = cast(IO[bytes], self._process.stdout)
        threading.Thread(target=self._watch, name="fakegateway-watchdog", daemon=True).start()
        atexit.register(self.stop)
        self.command(None, lambda request: {}, _START_SECONDS)

    @property
    def is_alive(self) -> bool:
        is_ours = self._owner == os.getpid()
        return is_ours and not self._stopped.is_set() and self._process.poll() is None

    @property
    def is_worn_out(self) -> bool:
        return self.pages_opened == self.pages_closed >= PAGES_PER_PROCESS

    def command(
        self, message: Json | None, answer: Callable[[list[Any]], Json], timeout: float
    ) -> Json:
        """Send a command, and answer what the page asks until Node replies."""
        line = None if message is None else json.dumps(message, allow_nan=False)
        self.is_busy, self._ticks_left = True, max(2, round(timeout / _TICK))
        try:
            while "ask" in (reply := self._exchange(line, timeout)):
                if self._ticks_left <= 0:
                    raise self._cause_of_death(timeout)
                line = json.dumps(answer(reply["ask"]))
        except BaseException:
            # Ctrl-C included: the two sides are out of step, so this process is of no more use.
            self.stop()
            raise
        finally:
            self.is_busy = False
        return reply

    def stop(self) -> None:
        if self._owner != os.getpid():
            return
        self._stopped.set()
        atexit.unregister(self.stop)
        self._process.kill()
        self._process.wait()
        for file in (self._input, self._output, self._errors):
            with suppress(OSError):
                file.close()

    def _exchange(self, line: str | None, timeout: float) -> Json:
        self._is_reading = True
        self._exchanges += 1
        try:
            with suppress(OSError):  # Node has died, which the read below reports.
                if line is not None:
                    self._input.write(line.encode() + b"\n")
                    self._input.flush()
            reply = self._output.readline()
        finally:
            self._is_reading = False
        if not reply.endswith(b"\n"):
            raise self._cause_of_death(timeout)
        return cast(Json, jsjson.parse(reply.decode()))

    def _watch(self) -> None:
        """Counts ticks, as clocks may be frozen, but not those of one long pause in Python."""
        exchanges = 0
        while not self._stopped.wait(_TICK):
            self._ticks_left -= self._is_reading or exchanges != self._exchanges
            exchanges = self._exchanges
            if self._is_reading and self._ticks_left <= 0:
                self._process.kill()
                return

    def _cause_of_death(self, timeout: float) -> PluginError:
        if self._ticks_left <= 0:
            return WatchdogError(
                f"The plugin did not settle in {timeout:g} s, so the watchdog stopped it. Look for "
                "an endless loop, endless retries or a tool loop with no limit on its rounds, "
                "or pass a longer timeout= to load_plugin()."
            )
        self._process.kill()
        status = self._process.wait()
        self._errors.seek(0)
        said = self._errors.read().decode(errors="replace").strip()[-1500:]
        return PluginError(f"Node ended unexpectedly, with status {status}.\n{said}".strip())


_shared: Node | None = None


def shared_node() -> Node:
    global _shared
    with lock:
        if _shared is None or not _shared.is_alive or _shared.is_worn_out:
            if _shared:
                _shared.stop()
            _shared = _start()
        return _shared


def _start() -> Node:
    executable = packages.find_program("node")
    _check_version(executable)
    folder = packages.installed()
    try:
        return Node(executable, folder)
    except PluginError as error:
        if folder.name not in str(error):
            raise
    # It failed inside the cache, so files there are missing or damaged.
    return Node(executable, packages.installed(repair=True))


def _check_version(executable: str) -> None:
    try:
        said = subprocess.run([executable, "--version"], capture_output=True, text=True).stdout
    except OSError as error:
        raise PluginError(f"Cannot run {executable}: {error.strerror}.") from None
    major = said.strip().lstrip("v").partition(".")[0]
    if not major.isdigit() or int(major) < MINIMUM_NODE:
        raise PluginError(
            f"JavaScript plugins need Node.js {MINIMUM_NODE} or later, "
            f"but {executable} is {said.strip() or 'of no known version'}."
        )
