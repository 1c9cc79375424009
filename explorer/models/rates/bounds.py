"""The lower bound that is drawn under the agnostic curve."""

import math
from fractions import Fraction

THEOREM_DELTA = Fraction(1, 8)
"""Theorem 1 is stated for δ below this."""


def theorem_lower_bound(d: int, epsilon: Fraction, delta: Fraction) -> float:
    """Up to so many examples are too few for any learner, for ε < 1/8 and δ ≤ 1/4.

    Zhang's Theorem 1 asks for δ < 1/8, and is vacuous above 1/16 for small d. Its case Lemma 2
    holds up to δ = 1/4, so the larger of the two is taken.
    """
    lemma_2 = float(d / (1600 * epsilon**2))
    if delta >= THEOREM_DELTA:
        return lemma_2
    return max(lemma_2, (d / 200 + math.log(1 / (16 * delta))) / (16 * epsilon**2))
