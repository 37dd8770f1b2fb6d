"""Takes turns between rivals, and words the result."""

from collections.abc import Callable, Mapping
from statistics import median
from time import perf_counter
from typing import NamedTuple

Reading = Callable[[], float]


class Row(NamedTuple):
    work: str
    ratio: float
    limit: float
    is_ceiling: bool
    readings: str

    def __str__(self) -> str:
        is_met = self.ratio <= self.limit if self.is_ceiling else self.ratio >= self.limit
        target = f"{'≤' if self.is_ceiling else '≥'} {self.limit:g}"
        cells = [self.work, f"{self.ratio:.3g}", target, "yes" if is_met else "NO", self.readings]
        return f"| {' | '.join(cells)} |"


def at_most(limit: float, work: str, ratio: float, readings: str) -> Row:
    return Row(work, ratio, limit, True, readings)


def at_least(limit: float, work: str, ratio: float, readings: str) -> Row:
    return Row(work, ratio, limit, False, readings)


def interleaved(rivals: Mapping[str, Reading], rounds: int) -> dict[str, float]:
    """Each rival's median, after one round to warm up."""
    readings = [{name: read() for name, read in rivals.items()} for _ in range(rounds + 1)]
    return {name: median(each[name] for each in readings[1:]) for name in rivals}


def timed(work: Callable[[], object], repeats: int) -> Reading:
    """Reads the seconds that one call takes."""

    def read() -> float:
        start = perf_counter()
        for _ in range(repeats):
            work()
        return (perf_counter() - start) / repeats

    return read


def duration(seconds: float) -> str:
    return f"{seconds * 1e3:.1f} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.0f} µs"
