"""The quantities of one coin with bias ½ + margin that several proofs bound."""

import math
from fractions import Fraction

import numpy as np

from explorer.models.laws.counts import binomial_at_least
from explorer.models.laws.majority import majority_error
from explorer.models.numbers import HALF


def vote_error(tosses: int, margin: Fraction) -> float:
    """Of a majority vote with fair ties."""
    return float(majority_error(np.array([tosses]), margin)[0])


def convex_vote_error(tosses: Fraction, margin: Fraction) -> float:
    """The lower convex envelope of `vote_error`. Its corners are at 0 and the odd numbers."""
    low = 0 if tosses < 1 else 2 * math.floor((tosses - 1) / 2) + 1
    high = low + 2 if low else 1
    along = (tosses - low) / (high - low)
    return float(1 - along) * vote_error(low, margin) + float(along) * vote_error(high, margin)


def upper_tail(tosses: int, margin: Fraction) -> float:
    """The chance that the rarer side comes up at least half of the time."""
    return binomial_at_least((tosses + 1) // 2, tosses, HALF - margin)


def slud(exponent: float | Fraction) -> float:
    """½(1 − √(1 − e^−exponent)), in a form that keeps its digits when it is small."""
    return math.exp(-exponent) / (2 + 2 * math.sqrt(-math.expm1(-exponent)))


def log_odds(margin: Fraction) -> float:
    return math.inf if margin == HALF else math.log1p(4 * margin / (1 - 2 * margin))


def le_cam_examples(epsilon: Fraction, delta: Fraction) -> float:
    """Zhang, Lemma 1, before rounding down. It is negative for δ > 1/16."""
    return math.log(1 / (16 * delta)) / float(8 * epsilon**2)
