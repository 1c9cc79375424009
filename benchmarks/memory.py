"""Resident memory: as the app opens, over a soak of so many minutes, and in the largest cases."""

import asyncio
import statistics
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import psutil
from driving import LARGE_CASES, USUAL_CASES, Case, dragging, opened, run, settled
from timing import MB, megabytes, report

LIMIT = 400 * MB
_FLAT = 1.05
_SECONDS_A_CASE = 0.5


@contextmanager
def watching() -> Iterator[list[int]]:
    """Readings from a thread, which also sees what a busy interface holds for a moment."""
    process, done = psutil.Process(), threading.Event()
    readings = [process.memory_info().rss]

    def watch() -> None:
        while not done.wait(0.02):
            readings.append(process.memory_info().rss)

    threading.Thread(target=watch, daemon=True).start()
    yield readings
    done.set()


async def visit(window, case: Case, seconds: float) -> None:
    window.live.start(case.scene())
    await asyncio.sleep(seconds)
    with dragging(window):
        await asyncio.sleep(seconds)


def report_peak(what: str, peak: int) -> None:
    report(what, peak, "the limit", LIMIT, at_most=1, write=megabytes)


async def main() -> None:
    minutes = float(sys.argv[1]) if sys.argv[1:] else 2
    async with opened() as window:
        with watching() as readings:
            await settled(window)
        report_peak("peak with default settings", max(readings))

        rounds, end = [], time.monotonic() + 60 * minutes
        while len(rounds) < 3 or time.monotonic() < end:
            with watching() as readings:
                for case in USUAL_CASES:
                    await visit(window, case, _SECONDS_A_CASE)
            rounds.append((statistics.median(readings), max(readings)))
        usual, peaks = zip(*rounds, strict=True)
        print("median of each round of all labs and tabs, in MB:", *(round(x / MB) for x in usual))
        report_peak(f"peak in {minutes:g} minutes of sampling and switching", max(peaks))
        # The first round loads code and fills the caches.
        report("the last round", usual[-1], "the second", usual[1], _FLAT, write=megabytes)

        for case in LARGE_CASES:
            with watching() as readings:
                await visit(window, case, 4)
            # The limit is for usual settings. Here two laws of millions of values are computed.
            what = f"then the peak in {case.name}, m = {case.m:,}"
            report(what, max(readings), "the last round", usual[-1], write=megabytes)


if __name__ == "__main__":
    run(main)
