import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial

import numpy as np

from explorer.models.errors import NoExactLaw
from explorer.models.laws.law import Law
from explorer.worker.jobs import Background, Pending, Unavailable


@dataclass(frozen=True)
class Endless:
    started: threading.Event = field(default_factory=threading.Event)

    def __call__(self, checkpoint):
        self.started.set()
        while True:
            checkpoint()


def answer(checkpoint):
    return 42


def refuse(checkpoint):
    raise NoExactLaw("Too large.")


def crash(checkpoint):
    raise ZeroDivisionError("oops")


def test_unwanted_work_is_abandoned_and_results_stay_under_their_job():
    async def scenario():
        errors, endless = [], Endless()
        with ThreadPoolExecutor(1) as pool:
            background = Background(pool, lambda: None, errors.append)
            background.want([endless])
            await asyncio.to_thread(endless.started.wait)
            background.want([answer, refuse, crash])
            while background.busy:
                await asyncio.sleep(0.01)
            result_of = background.results()
            assert [result_of(job) for job in (answer, refuse, endless)] == [
                *(42, Unavailable("Too large."), Pending())
            ]
            assert [type(error) for error in errors] == [ZeroDivisionError]

            background.want([endless])
            background.skip()
            background.want([endless])
            assert (background.results()(endless).skipped, background.busy) == (True, False)
            background.retry()
            background.want([endless])
            assert background.busy
            background.want([])

    asyncio.run(scenario())


def test_wanted_results_are_kept_however_many_there_are():
    jobs = [partial(lambda number, checkpoint: number, number) for number in range(40)]

    async def scenario():
        with ThreadPoolExecutor(1) as pool:
            background = Background(pool, lambda: None, print)
            background.want(jobs)
            await background.settle(jobs, 60)
            return list(map(background.results(), jobs))

    assert asyncio.run(scenario()) == list(range(40))


@dataclass(frozen=True)
class LawOf:
    values: int

    def __call__(self, checkpoint):
        chances = np.full(self.values, 1 / self.values)
        return Law(Fraction(1), np.arange(self.values), chances, 0.0)


def test_large_laws_that_are_no_longer_shown_are_let_go_and_small_ones_kept():
    async def scenario():
        jobs = [LawOf(10), LawOf(700_000), LawOf(700_001), LawOf(2_000_000)]
        with ThreadPoolExecutor(1) as pool:
            background = Background(pool, lambda: None, print)
            for job in jobs:
                background.want([job])
                while background.busy:
                    await asyncio.sleep(0.001)
        return [isinstance(background.results()(job), Law) for job in jobs]

    assert asyncio.run(scenario()) == [True, False, True, True]
