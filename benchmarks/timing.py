"""Time things side by side, and print each figure as a ratio to its baseline."""

import statistics
import time
from collections.abc import Callable


def seconds(work: Callable[[], object], repeats: int = 7) -> float:
    """The median, after one call that warms the caches."""
    work()
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def written(duration: float) -> str:
    scale, unit = (1e3, "ms") if duration >= 1e-3 else (1e6, "µs")
    return f"{duration * scale:,.1f} {unit}"


def report(what: str, duration: float, against: str, baseline: float) -> None:
    print(
        f"{what:58}{written(duration):>12}{duration / baseline:8.2f} × {against} "
        f"({written(baseline)})",
        flush=True,
    )
