"""Count runs into tallies: paced for a window, or on every core for a script."""

import asyncio
import os
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor

from explorer.models.arrays import Ints
from explorer.models.simulation import Simulation
from explorer.models.tally import Tally

Tallies = tuple[Tally, ...]

SLOW_START_RUNS = 2_000
_FIRST_RUNS_A_SECOND = 5.0
_GROWTH_A_SECOND = 1.5
_SLICE_SECONDS = 1 / 30


async def stream_runs(
    simulation: Simulation, tallies: Tallies, target: int, executor: Executor, slow_start: bool
) -> AsyncIterator[Tallies]:
    """Yield growing tallies. The clock decides how far each goes, never what it holds."""
    while (done := tallies[0].runs) < target:
        up_to = target
        if slow_start and done < SLOW_START_RUNS:
            rate = max(_FIRST_RUNS_A_SECOND, _GROWTH_A_SECOND * done)
            more = max(1, round(rate * _SLICE_SECONDS))
            up_to = min(target, done + more)
            await asyncio.sleep(more / rate)
        tallies = await asyncio.wrap_future(executor.submit(_count, simulation, tallies, up_to))
        yield tallies


def _count(simulation: Simulation, tallies: Tallies, up_to: int) -> Tallies:
    deadline = time.monotonic() + _SLICE_SECONDS
    while True:
        scores = simulation.scores(tallies[0].runs // simulation.batch_size)
        tallies = simulation.counted(tallies, scores, up_to)
        if tallies[0].runs >= up_to or time.monotonic() > deadline:
            return tallies


def count_runs(
    simulation: Simulation,
    runs: int,
    on_progress: Callable[[int], None] = lambda done: None,
    workers: int | None = None,
) -> Tallies:
    """The tallies of the first `runs` runs, which do not depend on the number of workers."""
    workers = workers or os.cpu_count() or 1
    tallies = simulation.empty_tallies()
    batches = iter(range(-(-runs // simulation.batch_size)))
    queued: deque[Future[tuple[Ints, ...]]] = deque()
    with ThreadPoolExecutor(workers) as pool:
        while tallies[0].runs < runs:
            while len(queued) < 2 * workers and (batch := next(batches, None)) is not None:
                queued.append(pool.submit(simulation.scores, batch))
            tallies = simulation.counted(tallies, queued.popleft().result(), runs)
            on_progress(tallies[0].runs)
    return tallies
