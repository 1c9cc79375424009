"""Draw samples, run the real learners on them, and score what they return."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from explorer.models.arrays import Bools, Ints
from explorer.models.constructions.base import Construction
from explorer.models.experiment import Experiment
from explorer.models.learners.base import Learner
from explorer.models.samples import Samples
from explorer.models.signs import as_bools
from explorer.models.streams import Stream, coins_for, generator
from explorer.models.tally import Tally

_BATCHES_TO_SEARCH = 4


@dataclass(frozen=True, eq=False)
class Run:
    """One truth and one sample from it, each as a batch of one row."""

    number: int
    truths: Bools
    samples: Samples


@dataclass(frozen=True)
class Simulation:
    """An endless, repeatable sequence of runs. The rivals meet the same samples."""

    experiment: Experiment
    seed: int
    rivals: tuple[Learner, ...] = ()

    def __post_init__(self) -> None:
        _ = self.experiments  # Lets each rival object.

    @property
    def experiments(self) -> tuple[Experiment, ...]:
        others = (replace(self.experiment, learner=rival) for rival in self.rivals)
        return (self.experiment, *others)

    @property
    def batch_size(self) -> int:
        return self.experiment.construction.batch_size()

    def empty_tallies(self) -> tuple[Tally, ...]:
        return (Tally(self.experiment.construction.unit),) * (1 + len(self.rivals))

    def scores(self, batch: int) -> tuple[Ints, ...]:
        """The excess error, in steps, of each learner in each run of one batch."""
        construction, setting = self.experiment.construction, self.experiment.setting
        truths, samples = self._draw(batch)
        coins = coins_for(self.seed, batch * self.batch_size, self.batch_size, construction.sites)
        return tuple(
            construction.score(truths, samples, learner.learn(samples, setting, coins))
            for learner in (self.experiment.learner, *self.rivals)
        )

    def counted(
        self, tallies: tuple[Tally, ...], scores: tuple[Ints, ...], up_to: int
    ) -> tuple[Tally, ...]:
        """The tallies with what remains of their batch counted in, as far as run `up_to`."""
        done = tallies[0].runs
        start = done % self.batch_size
        return tuple(
            tally.followed_by(batch[start : start + up_to - done])
            for tally, batch in zip(tallies, scores, strict=True)
        )

    def run(self, number: int) -> Run:
        batch, row = divmod(number, self.batch_size)
        truths, samples = self._draw(batch)
        return Run(number, truths[row : row + 1].copy(), samples.only(row))

    def find_run(self, tally: Tally, low: int, high: int, after: int) -> int | None:
        """A counted run in which the first learner scored from `low` to `high` steps.

        It is the next one after run `after` if that is near, and otherwise the first.
        """
        firsts = tally.first_runs[(tally.steps >= low) & (tally.steps <= high)]
        if not len(firsts):
            return None
        # The first is checked too: a file saved under another NumPy may number its runs otherwise.
        for start in (after + 1, int(firsts.min())):
            first_batch = start // self.batch_size
            for batch in range(first_batch, first_batch + _BATCHES_TO_SEARCH):
                scores = self.scores(batch)[0]
                hits = np.flatnonzero((scores >= low) & (scores <= high)) + batch * self.batch_size
                hits = hits[(hits >= start) & (hits < tally.runs)]
                if len(hits):
                    return int(hits[0])
        return None

    def _draw(self, batch: int) -> tuple[Bools, Samples]:
        experiment = self.experiment
        return _draw(experiment.construction, experiment.m, experiment.truth, self.seed, batch)


# A slow start counts one batch a few runs at a time, and the run on show is usually in it.
@lru_cache(maxsize=4)
def _draw(
    construction: Construction, m: int, truth: str | None, seed: int, batch: int
) -> tuple[Bools, Samples]:
    shape = (construction.batch_size(), construction.hidden_signs)
    if truth is None:
        truths = generator(seed, Stream.TRUTH, batch).integers(0, 2, shape, dtype=np.bool_)
    else:
        truths = np.broadcast_to(as_bools(truth), shape)
    return truths, construction.draw(truths, m, generator(seed, Stream.SAMPLE, batch))
