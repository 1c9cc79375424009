"""Time things side by side, and print each figure beside its baseline and its target."""

import statistics
import time
import tracemalloc
from collections.abc import Callable

MET, MISSED = ": met", "MISSED"
MB = 10**6


def seconds(work: Callable[[], object], repeats: int = 7) -> float:
    """The median, after one call that warms the caches."""
    return in_turns(work, repeats=repeats)[0]


def in_turns(*works: Callable[[], object], repeats: int = 7) -> list[float]:
    """The same for several. They take turns, so that a busy moment slows all alike."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(repeats + 1):
        for work, taken in zip(works, times, strict=True):
            start = time.perf_counter()
            work()
            taken.append(time.perf_counter() - start)
    return [statistics.median(taken[1:]) for taken in times]


def peak_bytes(work: Callable[[], object]) -> int:
    """The most that Python and NumPy hold for it at once."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def written(duration: float) -> str:
    scale, unit = (1e3, "ms") if duration >= 1e-3 else (1e6, "µs")
    return f"{duration * scale:,.1f} {unit}"


def megabytes(size: float) -> str:
    return f"{size / MB:,.1f} MB"


def verdict(target: str, holds: bool) -> str:
    return f"; target {target}" + (MET if holds else f": {MISSED}")


def report(
    what: str,
    figure: float,
    against: str,
    baseline: float,
    at_most: float | None = None,
    at_least: float | None = None,
    write: Callable[[float], str] = written,
) -> None:
    """The targets are for the ratio of the figure to its baseline."""
    ratio = figure / baseline
    line = f"{what:58}{write(figure):>12}{ratio:8.2f} × {against} ({write(baseline)})"
    if at_most is not None:
        line += verdict(f"≤ {at_most:.3g} ×", ratio <= at_most)
    if at_least is not None:
        line += verdict(f"≥ {at_least:g} ×", ratio >= at_least)
    print(line, flush=True)
