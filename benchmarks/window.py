"""How long the interface stalls in each lab and tab. Names of labs as arguments pick some.

A heartbeat asks to run every 5 ms; the figure is the 99th percentile of its gaps. The baseline is
four plain pyqtgraph bar plots that repaint at 30 Hz in a window of the same size.
"""

import asyncio
import sys
import time

import numpy as np
from driving import LARGE_CASES, USUAL_CASES, dragging, dragging_a_handle, opened, repeating, run
from plain_plots import PlainPlots
from timing import report

SECONDS = 3
_WARMING_SECONDS = 0.7


async def stall(seconds: float = SECONDS) -> float:
    await asyncio.sleep(_WARMING_SECONDS)
    beats = [time.perf_counter()]
    while beats[-1] - beats[0] < seconds:
        await asyncio.sleep(0.005)
        beats.append(time.perf_counter())
    return float(np.percentile(np.diff(beats), 99))


async def stall_of_plain_plots(size: tuple[int, int]) -> float:
    plots = PlainPlots(size)
    plots.show()
    with repeating(plots.shuffle):
        gaps = [await stall() for _ in range(3)]
    plots.hide()
    return float(np.median(gaps))


async def main(presenting: bool = False) -> None:
    async with opened() as window:
        window.live.toggle_running()
        if presenting:
            window.present()
        size = (window.presenter.stage if presenting else window).size().toTuple()
        baseline = await stall_of_plain_plots(size)
        against = f"plain plots at {size[0]}×{size[1]}"
        for case in (*USUAL_CASES, *LARGE_CASES):
            if sys.argv[1:] and not any(case.name.startswith(name) for name in sys.argv[1:]):
                continue
            window.live.start(case.scene())
            if case.samples:
                report(f"{case.name}: sampling", await stall(), against, baseline, at_most=1.5)
            await asyncio.sleep(0.1)
            with dragging(window) as what:
                gap = await stall()
            report(f"{case.name}: dragging {what}", gap, against, baseline, at_most=1.5)
            if not presenting and getattr(window.page.frame.pictures[0], "handles", ()):
                with dragging_a_handle(window):
                    gap = await stall()
                report(f"{case.name}: dragging the target", gap, against, baseline, at_most=1.5)


if __name__ == "__main__":
    run(main)
