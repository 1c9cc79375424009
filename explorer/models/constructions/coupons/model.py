"""K equally likely points labelled 1, and d points labelled 0 that are never drawn."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

import numpy as np

from explorer.models.arrays import Bools, Floats, Ints
from explorer.models.constructions.coupons.votes import VOTES, Vote, leftmost
from explorer.models.declarations import Declaration, LeastError
from explorer.models.domain import Domain
from explorer.models.hiding import HidingFamily, spread_evenly
from explorer.models.parameters import DIMENSION, Parameter, whole_stops
from explorer.models.rules import Rule, most_seen
from explorer.models.samples import Classifiers, Samples
from explorer.models.ties import Ties

ZEROS = replace(
    DIMENSION,
    label="Zeros d",
    help="Every hypothesis labels exactly d points 0. The true zeros are never drawn.",
    high=1_000,
    default=10,
    stops=whole_stops(1, 1_000, every_one_to=20),
)
ONES = Parameter(
    "ones",
    "Ones K",
    "How many points are labelled 1. Each is drawn with chance 1/K.",
    low=1,
    high=10**6,
    default=1_000,
    whole=True,
    stops=whole_stops(1, 10**6, every_one_to=20),
)
FIRST_FIT_VOTERS = "voters: first fit"


@dataclass(frozen=True)
class FirstFit(Declaration):
    """Puts its zeros on the leftmost points that it has not seen."""


class Coupons(HidingFamily):
    id = "coupons"
    summary = "K points labelled 1, among which hide d zeros that are never drawn"
    parameters = (ZEROS, ONES)
    default_examples = 3_000
    small_case = {"d": 2, "ones": 6}, 8
    most_examples = 10**8
    best_error = Fraction(0)
    steps_per_mistake = 1
    hidden_label = False

    @property
    def hidden_points(self) -> int:
        return int(self.given["d"])

    @property
    def ones(self) -> int:
        return int(self.given["ones"])

    @property
    def sites(self) -> int:
        return self.ones + self.hidden_points

    @property
    def domain(self) -> Domain:
        return Domain(self.sites, room=self.ones)

    @property
    def unit(self) -> Fraction:
        return Fraction(1, self.ones)

    @property
    def possible_mistakes(self) -> int:
        return min(self.hidden_points, self.ones)

    @property
    def default_threshold(self) -> Fraction:
        return self.possible_mistakes * self.unit / 2

    def batch_size(self) -> int:
        """Votes take the runs one by one, so a batch is kept short."""
        return max(1, min(64, 2**17 // self.sites))

    def draw(self, truths: Bools, m: int, rng: np.random.Generator) -> Samples:
        counts = np.zeros(truths.shape, dtype=np.int64)
        counts[~truths] = spread_evenly(m, self.ones, len(truths), rng).ravel()
        return Samples(counts, np.zeros_like(counts))

    def score(self, truths: Bools, samples: Samples, learned: Classifiers) -> Ints:
        return np.asarray((~learned.labels & ~truths).sum(axis=1), dtype=np.int64)

    def in_class(self, samples: Samples, learned: Classifiers) -> Bools:
        return np.asarray(learned.labels.sum(axis=1) == self.ones)

    def erm(self) -> Rule:
        d = self.hidden_points
        return Rule(self._random_fit, LeastError(), proper=True, takes_tie_rule=False, most_steps=d)

    def other_rules(self) -> dict[str, Rule]:
        remark = "Here the posterior is ERM: every hypothesis that fits is equally likely."
        most = 2 * self.hidden_points - 1  # Each zero of a vote takes more than half the voters.
        return {
            "posterior": replace(self.erm(), remark=remark),
            "first-fit": replace(
                self.erm(),
                learn=self._first_fit,
                declaration=FirstFit(),
                own_ties="first fit: ties to the left",
            ),
            **{
                name: Rule(
                    partial(self._elect, vote),
                    proper=False,
                    takes_tie_rule=False,
                    own_ties=FIRST_FIT_VOTERS,
                    most_steps=most,
                )
                for name, vote in VOTES.items()
            },
        }

    def _random_fit(self, samples: Samples, ties: Ties, coins: Floats) -> Classifiers:
        return Classifiers(~most_seen(-samples.positives, self.hidden_points, coins))

    def _first_fit(self, samples: Samples, ties: Ties, coins: Floats) -> Classifiers:
        return Classifiers(~leftmost(samples.positives == 0, self.hidden_points))

    def _elect(self, vote: Vote, samples: Samples, ties: Ties, coins: Floats) -> Classifiers:
        labels = np.ones(coins.shape, dtype=np.bool_)
        for row, counts, coin in zip(labels, samples.positives, coins[:, 0], strict=True):
            row[vote.ballots(counts, self.hidden_points, coin).elected] = False
        return Classifiers(labels)

    def flaw_in(self, truths: Bools, samples: Samples, m: int) -> str | None:
        if samples.negatives.any() or samples.positives[truths].any():
            return "it has an example of a zero, and those are never drawn"
        total = int(samples.positives.sum())
        return None if total == m else f"it has {total:,} examples, but m is {m:,}"
