"""What the window does when it should do nothing: at rest, for hidden labs, and minimised."""

import asyncio
import time
from dataclasses import replace

from driving import LARGE_CASES, USUAL_CASES, Case, opened, run, settled
from PySide6.QtCore import QEvent, QObject
from timing import report, verdict

SECONDS = 3
_NO_CPU = 0.005
"""Of one core. Measuring takes a little itself."""


class Paints(QObject):
    count = 0

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self.count += event.type() == QEvent.Type.Paint
        return False


async def cpu_seconds() -> float:
    await asyncio.sleep(4)  # An edit is followed by one autosave.
    before = time.process_time()
    await asyncio.sleep(SECONDS)
    return time.process_time() - before


async def main() -> None:
    async with opened() as window:
        live = window.live

        async def report_rest(what: str) -> None:
            await settled(window)
            report(f"CPU {what}", await cpu_seconds(), "one core", SECONDS, at_most=_NO_CPU)

        await report_rest("once the runs are counted")
        for case in (*USUAL_CASES, *LARGE_CASES):
            live.start(case.scene())
            await asyncio.sleep(0.2)
        live.start(Case("shattering").scene())
        await report_rest("after leaving every lab and tab in mid-work")
        live.start(replace(Case("assouad").scene(), target_runs=1000))
        window.present()
        await report_rest("at rest on the stage")
        window.stop_presenting()

        live.start(Case("assouad").scene())
        paints, counts = Paints(), []
        for card in window.page.cards.cards:
            card.viewport().installEventFilter(paints)
        for show in (window.showNormal, window.showMinimized):
            show()
            await asyncio.sleep(1)
            paints.count = 0
            await asyncio.sleep(SECONDS)
            counts.append(paints.count)
        print(
            f"panels painted while sampling: {counts[1]} minimised, {counts[0]} on show"
            + verdict("0", counts[1] == 0 < counts[0])
        )


if __name__ == "__main__":
    run(main)
