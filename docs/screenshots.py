"""Redraw the manual's pictures from the real window: `python docs/screenshots.py`."""

import asyncio
import os
import tempfile
from dataclasses import replace
from pathlib import Path

import qasync

from explorer.labs import shatter_edits
from explorer.labs.class_scenes import ShatterScene
from explorer.labs.registry import LABS
from explorer.labs.scene import Scene, Session
from explorer.views.qt_start import application
from explorer.views.window import MainWindow
from explorer.worker.sampling import count_runs

IMAGES = Path(__file__).parent / "images"
PICTURED = (
    "assouad",
    "le-cam",
    "blocks",
    "rare-points",
    "pairs",
    "shattering",
    "inspector",
    "sandbox",
)


async def main() -> None:
    for lab in PICTURED:
        scene = LABS[lab].opening_scene()
        if isinstance(scene, Scene):
            scene = replace(scene, tallies=count_runs(scene.simulation, 1500))
        elif isinstance(scene, ShatterScene):
            scene = shatter_edits.load_preset(scene, one_more=True)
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
