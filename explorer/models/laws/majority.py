"""How often the majority of n tosses names the wrong side of a coin with bias ½ + margin."""

import math
from fractions import Fraction

import numpy as np
from scipy.special import betainc, betaincc

from explorer.models.arrays import Floats, Ints
from explorer.models.laws.counts import binomial

_EXACT_CENTRES = np.array([math.comb(2 * k, k) / 4**k for k in range(40)])


def tie_chance(tosses: Ints, margin: Fraction) -> Floats:
    """P(as many heads as tails)."""
    if margin == Fraction(1, 2):
        return np.where(tosses == 0, 1.0, 0.0)
    pairs = tosses // 2
    k = np.maximum(pairs, len(_EXACT_CENTRES)).astype(np.float64)
    stirling = -1 / (8 * k) + 1 / (192 * k**3) - 1 / (640 * k**5) + 17 / (14336 * k**7)
    fair = np.where(
        pairs < len(_EXACT_CENTRES),
        _EXACT_CENTRES[np.minimum(pairs, len(_EXACT_CENTRES) - 1)],
        np.exp(stirling) / np.sqrt(np.pi * k),
    )
    square = 4 * margin**2
    log_tilt = math.log1p(-float(square)) if square < 0.5 else math.log(float(1 - square))
    return np.where(tosses % 2 == 0, fair * np.exp(pairs * log_tilt), 0.0)


def majority_error(tosses: Ints, margin: Fraction) -> Floats:
    """The error with fair ties, for consecutive numbers of tosses.

    One more toss helps only after a tie, and then by `margin`. Summing those gains from the far
    end needs one beta function instead of one for each number.
    """
    gains = float(margin) * tie_chance(tosses[:-1], margin)
    return np.cumsum(np.append(gains, _error_after(int(tosses[-1]), margin))[::-1])[::-1]


def mean_majority_error(m: int, share: Fraction, margin: Fraction) -> float:
    """The error on a coin that each of m examples tosses with probability `share`."""
    tosses, chances = binomial(m, share)
    return float((chances * majority_error(tosses, margin)).sum())


def _error_after(tosses: int, margin: Fraction) -> float:
    if tosses == 0:
        return 0.5
    needed, square = (tosses + 1) // 2, 4 * margin**2
    # This form never rounds ½ − margin, which would cost five digits at 10⁹ tosses.
    if square < 0.5:
        return float(betaincc(0.5, needed, float(square))) / 2
    return float(betainc(needed, 0.5, float(1 - square))) / 2
