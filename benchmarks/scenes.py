"""A session of 500 scenes against one of 50: its file, and the window that shows it."""

import asyncio
import statistics
import tempfile
import time
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import psutil
from driving import opened, run, settled
from sizes import compare
from timing import megabytes, report

from explorer.files.lectures import LECTURES, open_lecture
from explorer.files.sessions import open_session, save_session
from explorer.labs.experiment.scene import ExperimentScene
from explorer.session import edits as session_edits
from explorer.session.document import Session
from explorer.session.slide import Slide
from explorer.worker.sampling import count_runs

USUAL, MANY = 50, 500
_SAME = 1.5
"""The window shows one scene at a time, so the number of the others should hardly matter."""


def with_runs(slide: Slide) -> Slide:
    if not isinstance(slide.scene, ExperimentScene):
        return slide
    tallies = count_runs(slide.scene.simulation, 1000)
    return replace(slide, scene=replace(slide.scene, tallies=tallies, target_runs=1000))


async def in_the_window(path: Path) -> tuple[float, float, int]:
    """Seconds to the first scene, the interface's share of a step to the next, and memory."""
    session, start, steps = open_session(path), time.perf_counter(), []
    async with opened(session) as window:
        await settled(window)
        opening = time.perf_counter() - start
        for place in range(1, 21):
            start = time.thread_time()
            window.live.arrive(partial(session_edits.go_to, place=place))
            await asyncio.sleep(0.2)
            steps.append(time.thread_time() - start)
        return opening, statistics.median(steps), psutil.Process().memory_info().rss


async def main() -> None:
    slides = [with_runs(slide) for name in LECTURES for slide in open_lecture(name).slides]
    slides = slides[:: len(slides) // USUAL][:USUAL]  # Both sessions get the same mix.
    sessions = [Session.of(list(islice(cycle(slides), count))) for count in (USUAL, MANY)]
    against = f"{USUAL} scenes"
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{count}.json") for count in (USUAL, MANY)]
        saves = map(partial, [save_session] * 2, sessions, paths)
        compare(f"saving {MANY} scenes", against, *saves, needs=10)
        compare(f"opening {MANY} scenes", against, *(partial(open_session, p) for p in paths), 10)
        await in_the_window(paths[0])  # Loads code and fills the caches.
        usual, many = [await in_the_window(path) for path in paths]
    report(f"{MANY} scenes: a window with the first", many[0], against, usual[0], _SAME)
    report(f"{MANY} scenes: a step to the next", many[1], against, usual[1], _SAME)
    report(f"{MANY} scenes: resident memory", many[2], against, usual[2], _SAME, write=megabytes)


if __name__ == "__main__":
    run(main)
