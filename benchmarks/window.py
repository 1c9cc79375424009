"""How long the interface stalls. Run as `python benchmarks/window.py`, with a display, on Unix.

A heartbeat asks to run every 5 ms; the figure is the 99th percentile of its gaps. The baseline is
four plain pyqtgraph bar plots that repaint at 30 Hz in a window of the same size.
"""

import asyncio
import gc
import os
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle

import numpy as np
import pyqtgraph as pg
import qasync
from timing import report

from explorer.labs import edits
from explorer.labs.registry import EXPERIMENT_LABS, OPENING_LAB
from explorer.labs.scene import Session
from explorer.views.qt_start import application
from explorer.views.window import MainWindow

SIZE = (1600, 900)
SECONDS = 5
CASES: list[tuple[str, dict[str, str], int | None]] = [
    *((lab, {}, None) for lab in EXPERIMENT_LABS),
    ("blocks", {"d": "10", "epsilon": "1/100"}, 10**5),
    ("assouad", {"d": "10000", "epsilon": "1/100"}, 10**6),
]


def peak_memory() -> float:
    """In MB. Linux counts it in kB, and macOS in bytes."""
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


async def stall(act: Callable[[], None] = lambda: None) -> float:
    """`act` is called thirty times a second meanwhile."""

    async def keep_acting() -> None:
        while True:
            act()
            await asyncio.sleep(1 / 30)

    actor = asyncio.create_task(keep_acting())
    await asyncio.sleep(1)
    beats = [time.perf_counter()]
    while beats[-1] - beats[0] < SECONDS:
        await asyncio.sleep(0.005)
        beats.append(time.perf_counter())
    actor.cancel()
    return float(np.percentile(np.diff(beats), 99))


async def plain_plots() -> float:
    window, rng = pg.GraphicsLayoutWidget(size=SIZE, show=True), np.random.default_rng(0)
    bars = [pg.BarGraphItem(x=np.arange(20), height=1, width=0.8) for _ in range(4)]
    for index, item in enumerate(bars):
        window.addPlot(*divmod(index, 2)).addItem(item)

    def repaint() -> None:
        for item in bars:
            item.setOpts(height=rng.random(20))

    gap = await stall(repaint)
    window.hide()
    return gap


async def main() -> None:
    baseline, memory = await plain_plots(), peak_memory()
    window = MainWindow(Session((OPENING_LAB.opening_scene(),)), None, running=True)
    window.resize(*SIZE)
    window.show()
    gc.freeze()
    live, slider = window.live, window.page.controls.examples.slider
    for lab, parameters, m in CASES:
        live.open_lab(lab)
        live.reset()
        for name, value in parameters.items():
            live.edit(partial(edits.set_parameter, name=name, value=value))
        if m:
            live.edit(partial(edits.set_examples, m=m))
        live.slow_start = False
        live.edit(partial(edits.set_target_runs, runs=10**9))
        name = " ".join([lab, *(f"{key}={value}" for key, value in parameters.items())])
        report(f"{name}: sampling", await stall(), "plain plots", baseline)
        live.slow_start = True
        positions = cycle(range(slider.value() - 6, slider.value() + 6))
        slider.setSliderDown(True)
        gap = await stall(lambda positions=positions: slider.setValue(next(positions)))
        slider.setSliderDown(False)
        report(f"{name}: dragging m", gap, "plain plots", baseline)
        peak = peak_memory()
        print(f"{name}: peak memory so far {peak:.0f} MB, {peak / memory:.2f} × plain plots")
    await live.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, qasync.QEventLoop(application()) as loop:
        os.environ["PAC_EXPLORER_CONFIG"] = folder
        loop.run_until_complete(main())
