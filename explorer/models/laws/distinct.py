"""How many distinct cells a sample hits."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
import scipy
from scipy.special import expm1

from explorer.models.arrays import Complexes, Floats
from explorer.models.laws.counts import Masses, binomial
from explorer.models.laws.law import without_noise
from explorer.models.laws.poissonise import NEGLIGIBLE, Circle, log_centred_poisson, log_one_plus


@dataclass(frozen=True)
class PoissonCells:
    """Cells that each get an independent Poisson number of examples, with mean `rate`."""

    count: int
    rate: float

    @property
    def mean(self) -> float:
        return self.count * self.rate

    @cached_property
    def seen(self) -> Masses:
        """The law of the number of cells that get any."""
        return binomial(self.count, -math.expm1(-self.rate), math.exp(-self.rate)).trimmed()

    def size(self, angles: Floats) -> Floats:
        """The sum of the moduli of `joint` over the numbers of cells seen."""
        shortfall = np.expm1(self._log_per_seen_cell(angles).real) * -math.expm1(-self.rate)
        return np.asarray(np.exp(self.count * np.log1p(np.maximum(shortfall, -1 + 1e-16))))

    def joint(self, angles: Floats) -> Complexes:
        """E[exp(iθ(examples − mean)); so many cells seen]: a row an angle, a column a number."""
        table = np.outer(self._log_per_seen_cell(angles), self.seen.values)
        table -= 1j * self.mean * angles[:, None]  # In place, since it can take 60 MB.
        np.exp(table, out=table)
        table *= self.seen.chances
        return table

    @cached_property
    def repeats(self) -> range:
        """The likely numbers of examples that land on a cell already seen."""
        hit = -math.expm1(-self.rate)
        mean = self.count * (self.rate - hit)
        variance = self.count * (self.rate + (1 - hit) * (hit - 2 * self.rate))
        reach = 10 * math.sqrt(max(0.0, variance)) + 30
        return range(max(0, int(mean - reach)), int(mean + reach))

    def seen_and_repeats(self) -> Floats:
        """Their joint law: a row for each number of cells seen, and a column for each repeat."""
        angles = 2 * np.pi * scipy.fft.rfftfreq(len(self.repeats))
        per_cell = self._log_per_seen_cell(angles) - 1j * angles
        transform = np.exp(np.outer(self.seen.values, per_cell) - 1j * angles * self.repeats[0])
        return np.asarray(
            scipy.fft.irfft(transform.conj(), len(self.repeats)) * self.seen.chances[:, None]
        )

    def _log_per_seen_cell(self, angles: Floats) -> Complexes:
        """log E exp(iθN) for a Poisson count N that is known not to be 0."""
        if self.rate == 0:
            return np.asarray(1j * angles)
        return log_one_plus(expm1(self.rate * expm1(1j * angles)) / -math.expm1(-self.rate))


def distinct_cells(cells: int, share: Fraction, m: int) -> Masses:
    """Among m examples, when the cells have equal parts of the weight `share`."""
    group, circle = PoissonCells(cells, float(m * share / cells)), Circle(m)
    if len(group.seen.values) == 1:
        return group.seen
    rest = circle.weights * np.exp(log_centred_poisson(float(m * (1 - share)), circle.angles))
    matter = np.abs(rest) * group.size(circle.angles) > NEGLIGIBLE
    chances = without_noise((rest[matter] @ group.joint(circle.angles[matter])).real)
    return Masses(group.seen.values, chances / chances.sum())


def never_drawn(m: int, weight: Fraction) -> float:
    return math.exp(m * math.log1p(-weight)) if weight < 1 else float(m == 0)
