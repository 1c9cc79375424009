"""From Page Down until the next step is drawn whole, in every shipped lecture or those named.

The step before has been on show for five seconds, or less if the app has gone idle. A step that
fills a histogram is whole at its first frame, since the filling is slow on purpose.
"""

import asyncio
import statistics
import sys
import time

from driving import opened, run
from timing import report
from window import stall_of_plain_plots

from explorer.files.lectures import LECTURES, open_lecture
from explorer.session.navigator import NextStep
from explorer.views.window import MainWindow

_SECONDS_ON_A_STEP = 5
_FRAMES = 10
clock = time.perf_counter


async def rest(window: MainWindow) -> None:
    until = clock() + _SECONDS_ON_A_STEP
    while not window.live.idle and clock() < until:
        await asyncio.sleep(0.01)


async def turn(window: MainWindow) -> float:
    stage, start = window.presenter.stage, clock()
    window.navigator.forward()
    while not window.live.is_drawn or stage.frame.pending:
        await asyncio.sleep(0.002)
    stage.repaint()
    return clock() - start


async def give(lecture: str) -> None:
    async with opened(open_lecture(lecture)) as window:
        window.live.slow_start = True
        window.present(True)
        frame = await stall_of_plain_plots(window.presenter.stage.size().toTuple())
        waits = []
        while window.navigator.next_step is not NextStep.END:
            await rest(window)
            wait, workspace = await turn(window), window.live.workspace
            waits.append((wait, f"scene {workspace.place + 1}, step {workspace.pressed}"))
    against = "a frame of plain plots"
    median = statistics.median(wait for wait, _ in waits)
    report(f"{lecture}: the median of {len(waits)} presses", median, against, frame)
    for rank, (wait, where) in enumerate(sorted(waits, reverse=True)):
        if not rank or wait > _FRAMES * frame:
            report(f"{lecture}: {where}", wait, against, frame, at_most=_FRAMES)


async def main() -> None:
    for lecture in sys.argv[1:] or LECTURES:
        await give(lecture)


if __name__ == "__main__":
    run(main)
