"""Redraw the manual's pictures from the real window: `python docs/screenshots.py`."""

import asyncio
import os
import tempfile
from dataclasses import replace
from pathlib import Path

import qasync

from explorer.labs.registry import LABS
from explorer.labs.scene import Session
from explorer.views.qt_start import application
from explorer.views.window import MainWindow
from explorer.worker.sampling import count_runs

IMAGES = Path(__file__).parent / "images"
PICTURED = ("assouad", "le-cam", "blocks", "rare-points", "pairs")


async def main() -> None:
    for lab in PICTURED:
        scene = LABS[lab].opening_scene()
        scene = replace(scene, tallies=count_runs(scene.simulation, 1500))
        window = MainWindow(Session((scene,)), None, running=False)
        window.resize(1600, 900)
        window.show()
        while not window.live.idle:
            await asyncio.sleep(0.2)
        window.grab().save(str(IMAGES / f"{lab}.png"))
        window.hide()
        await window.live.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, qasync.QEventLoop(application()) as loop:
        os.environ["PAC_EXPLORER_CONFIG"] = folder
        loop.run_until_complete(main())
