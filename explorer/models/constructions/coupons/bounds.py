"""Bounds on the examples that proper learners need on coupons. Both have the logarithm."""

import math
from fractions import Fraction

from explorer.models.constructions.coupons.model import Coupons
from explorer.models.experiment import last_passing_step

PROVED_CHANCE = Fraction(1, 6)


def tolerated(family: Coupons, threshold: Fraction) -> int:
    """The most wrong zeros with which a run succeeds."""
    return last_passing_step(threshold, family.unit)


def to_find(family: Coupons, threshold: Fraction) -> int:
    """r: the fewest true zeros with which a proper learner succeeds."""
    d = family.hidden_points
    return min(d, max(1, d - tolerated(family, threshold)))


def too_many_unseen(family: Coupons, threshold: Fraction) -> int:
    """u: with so many ones unseen, a proper learner fails at least half of the time.

    It finds d²/(U + d) zeros on average, and Markov's inequality does the rest.
    """
    d = family.hidden_points
    return math.ceil(Fraction(2 * d * d, to_find(family, threshold))) - d


def too_few_examples(family: Coupons, threshold: Fraction) -> float:
    """Up to this m the mean of U is at least 2u. Negative if there are not so many ones."""
    ratio = family.ones / (2 * too_many_unseen(family, threshold))
    return (family.ones - 1) * math.log(ratio) if ratio >= 1 else -1.0


def conditions(
    family: Coupons, threshold: Fraction, delta: Fraction
) -> tuple[tuple[bool, str], ...]:
    ones = 2 * too_many_unseen(family, threshold)
    return (
        (tolerated(family, threshold) < family.hidden_points, "a threshold under d/K"),
        (family.ones >= ones, f"at least {ones:,} ones"),
        (delta < PROVED_CHANCE, "δ < 1/6"),
    )


def enough_examples(family: Coupons, threshold: Fraction, delta: Fraction) -> int:
    """A learner that fits the sample errs only on unseen ones. Apply Markov's inequality to U."""
    fatal = tolerated(family, threshold) + 1
    return max(0, math.ceil(family.ones * math.log(family.ones / (fatal * delta))))
