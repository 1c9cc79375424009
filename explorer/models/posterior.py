"""What a sample says about the hidden signs, under the uniform prior."""

import math
from fractions import Fraction

import numpy as np
from scipy.special import betainc, expit

from explorer.models.arrays import Floats, Ints


def chance_of_plus(lead: Ints, margin: Fraction) -> Floats:
    """P(sign = + | sample), where `lead` is the votes for + less the votes for −."""
    if margin == Fraction(1, 2):
        return np.asarray((1 + np.sign(lead)) / 2, dtype=np.float64)
    log_odds_per_vote = math.log1p(float(4 * margin / (1 - 2 * margin)))
    return np.asarray(expit(lead * log_odds_per_vote), dtype=np.float64)


def chance_of_leaning_positive(positives: Ints, negatives: Ints) -> Floats:
    """P(a point's P(y = 1) is above ½ | sample), under a uniform prior on that probability."""
    chances = betainc(negatives + 1, positives + 1, 0.5)
    return np.where(positives == negatives, 0.5, chances)
