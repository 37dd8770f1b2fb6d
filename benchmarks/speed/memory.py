"""Resident memory after a long run, over that after a tenth of it. Needs `ps`."""

import os
import subprocess
from collections.abc import Iterator

from benchmarks.speed import load, servers
from benchmarks.speed.measuring import Row, at_most
from benchmarks.speed.pytest_runs import WEATHER
from fakegateway import Gateway
from fakegateway.js import process


def _megabytes(pid: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


def _row(work: str, early: float, late: float) -> Row:
    return at_most(1.2, work, late / early, f"{late:.0f} MB against {early:.0f} MB")


def _server() -> Row:
    """Every question differs, which is the hardest case for what a server remembers."""
    readings = []
    with servers.serving(*servers.ours()) as (port, pid):
        for numbers in (range(10_000), range(10_000, 100_000)):
            requests = (load.chat_request(f"Hello {n}", n % 2 == 0) for n in numbers)
            load.send_all(port, requests, b"word 19")
            readings.append(_megabytes(pid))
    return _row("A server's memory after 100,000 requests, over 10,000", *readings)


def _plugin_loads() -> Iterator[Row]:
    """Peaks, because Node's memory falls each time that its process is replaced."""
    readings: list[tuple[float, float]] = []
    for _ in range(1000):
        with Gateway(WEATHER / "forecast.yaml") as gateway:
            gateway.load_plugin(WEATHER / "dist").click("button.ask")
            node_pid = process.shared_node()._process.pid
            readings.append((_megabytes(os.getpid()), _megabytes(node_pid)))
    for index, name in enumerate(("Python", "Node")):
        early, late = (max(each[index] for each in readings[:n]) for n in (100, 1000))
        yield _row(f"{name}'s peak memory in 1,000 plugin loads, over 100", early, late)


def growth() -> Iterator[Row]:
    yield _server()
    yield from _plugin_loads()
