"""Turn laws under Poisson counts back into laws for exactly m examples.

With a Poisson(m) number of examples, the counts at different points are independent, so a joint
generating function is a product. The terms with exactly m examples are then picked out by
averaging over roots of unity. See docs/methods.md.
"""

import math

import numpy as np
import scipy
from scipy.special import log1p

from explorer.models.arrays import Complexes, Floats

NEGLIGIBLE = 1e-18


class Circle:
    """The upper half of enough roots of unity to tell m from every other likely total."""

    def __init__(self, m: int) -> None:
        self.size = 2 * int(scipy.fft.next_fast_len(int(5 * math.sqrt(m)) + 24, real=True))
        self.angles = np.arange(self.size // 2 + 1) * (2 * np.pi / self.size)
        # Each root stands for its mirror image too, but for the two on the real line.
        self.weights = np.full(len(self.angles), 2.0)
        self.weights[[0, -1]] = 1.0

    def transform(self, first: int, masses: Floats, mean: float) -> Complexes:
        """Σₙ massesₙ·exp(iθ(n − mean)) at every angle θ, where n counts up from `first`."""
        centre = round(mean)
        places = (np.arange(len(masses)) + first - centre) % self.size
        wrapped = np.bincount(places, weights=masses, minlength=self.size)
        shift = np.exp(1j * self.angles * (centre - mean))
        return np.asarray(np.conj(np.fft.rfft(wrapped)) * shift, dtype=np.complex128)


def phases(first: float, count: int, angles: Floats) -> Complexes:
    """exp(iθx): a row for each x from `first` up in steps of 1, and a column for each angle θ.

    A product of two small tables is as accurate as an exponential, and ten times quicker.
    """
    side = math.isqrt(count) + 1
    coarse = np.exp(1j * np.outer(first + np.arange(0, count, side), angles))
    fine = np.exp(1j * np.outer(np.arange(side), angles))
    return np.asarray((coarse[:, None] * fine).reshape(-1, len(angles))[:count])


def log_centred_poisson(mean: float, angles: Floats) -> Complexes:
    """log E exp(iθ(N − mean)), without the cancellation in sin θ − θ."""
    square = angles**2
    series = -angles * square / 6 * (1 - square / 20 * (1 - square / 42 * (1 - square / 72)))
    sine_less_angle = np.where(np.abs(angles) < 0.05, series, np.sin(angles) - angles)
    return np.asarray(mean * (-2 * np.sin(angles / 2) ** 2 + 1j * sine_less_angle))


def log_one_plus(values: Complexes) -> Complexes:
    """An accurate complex log(1 + x) in which log 0 is finite, so that 0 · log 0 is 0."""
    logs = np.asarray(log1p(values), dtype=np.complex128)
    logs.real = np.maximum(logs.real, -700.0)
    return logs
