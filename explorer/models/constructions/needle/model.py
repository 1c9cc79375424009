"""M equally likely points, of which one leans to the label 1 and all others to 0."""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from explorer.models.arrays import Bools, Floats, Ints
from explorer.models.declarations import LeastError
from explorer.models.domain import Domain
from explorer.models.hiding import HidingFamily, spread_evenly
from explorer.models.numbers import HALF
from explorer.models.parameters import Parameter, unit_fractions
from explorer.models.rules import Rule, most_seen
from explorer.models.samples import Classifiers, Samples
from explorer.models.ties import Ties

POINTS = Parameter(
    "points",
    "Points M",
    "How many equally likely points there are. One of them is the needle.",
    low=2,
    high=10**6,
    default=256,
    whole=True,
    stops=(2, 3, 4, 6, 8, 12, *(2**power for power in range(4, 20)), 10**6),
)
MARGIN = Parameter(
    "margin",
    "Margin γ",
    "The needle is labelled 1 with chance ½ + γ, and every other point with chance ½ − γ.",
    low=Fraction(1, 1000),
    high=Fraction(499, 1000),
    default=Fraction(1, 4),
    stops=(*unit_fractions(100, 50, 20, 16, 10, 8, 6, 5, 4, 3), Fraction(2, 5), Fraction(9, 20)),
)


def leads(samples: Samples) -> Ints:
    """At each point, the labels 1 less the labels 0."""
    return samples.positives - samples.negatives


class Needle(HidingFamily):
    """A hypothesis labels exactly one point 1."""

    id = "needle"
    summary = "M points, of which one leans to 1 and the rest to 0; a hypothesis names one point"
    parameters = (POINTS, MARGIN)
    default_examples = 1024
    small_case = {"points": 4, "margin": "1/4"}, 8
    hidden_points = 1
    hidden_label = True
    possible_mistakes = 1
    steps_per_mistake = 2

    @property
    def sites(self) -> int:
        return int(self.given["points"])

    @property
    def margin(self) -> Fraction:
        return self.given["margin"]

    @property
    def domain(self) -> Domain:
        return Domain(self.sites, room=1)

    @property
    def unit(self) -> Fraction:
        """What the less likely label costs at one point."""
        return 2 * self.margin / self.sites

    @property
    def best_error(self) -> Fraction:
        return HALF - self.margin

    @property
    def bayes_error(self) -> Fraction:
        return self.best_error

    @property
    def excess_range(self) -> tuple[int, int]:
        return 0, self.sites

    @property
    def default_threshold(self) -> Fraction:
        return self.unit / 2

    def draw(self, truths: Bools, m: int, rng: np.random.Generator) -> Samples:
        counts = spread_evenly(m, self.sites, len(truths), rng)
        unlikely = rng.binomial(counts, float(HALF - self.margin))
        positives = np.where(truths, counts - unlikely, unlikely)
        return Samples(positives, counts - positives)

    def score(self, truths: Bools, samples: Samples, learned: Classifiers) -> Ints:
        return np.asarray((learned.labels != truths).sum(axis=1), dtype=np.int64)

    def in_class(self, samples: Samples, learned: Classifiers) -> Bools:
        return np.asarray(learned.labels.sum(axis=1) == 1)

    def erm(self) -> Rule:
        return Rule(_largest_lead, LeastError(), proper=True, takes_tie_rule=False, most_steps=2)

    def other_rules(self) -> dict[str, Rule]:
        remark = "Here the posterior is ERM: the largest lead is the likeliest needle."
        return {"posterior": replace(self.erm(), remark=remark)}

    def flaw_in(self, truths: Bools, samples: Samples, m: int) -> str | None:
        total = int(samples.positives.sum() + samples.negatives.sum())
        return None if total == m else f"it has {total:,} examples, but m is {m:,}"


def _largest_lead(samples: Samples, ties: Ties, coins: Floats) -> Classifiers:
    return Classifiers(most_seen(leads(samples), 1, coins))
