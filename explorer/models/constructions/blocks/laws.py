"""The law of a memoriser on d blocks: one block's transform to the power d.

The transform has three variables: the examples, the blocks filled wrongly, and the seen cells that
the fill would have got wrong. Keeping the last two apart leaves out the long empty stretches
between the law's clumps.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce

import numpy as np
from scipy.fft import fft, fftfreq, ifft2, next_fast_len

from explorer.models.arrays import Complexes, Floats, Ints
from explorer.models.constructions.blocks.fills import BlindFill, Fill, MajorityFill, PosteriorFill
from explorer.models.constructions.blocks.model import Blocks
from explorer.models.declarations import Elsewhere
from explorer.models.errors import NoExactLaw
from explorer.models.experiment import Experiment
from explorer.models.laws.law import CELL_RESOLUTION, Checkpoint, Law, without_noise
from explorer.models.laws.poissonise import Circle
from explorer.models.laws.signs import sign_groups, wrong_on_a_tie
from explorer.models.ties import Ties

MOST_VALUES = 4_000_000
_NEVER_TOO_LARGE_UP_TO = 20
_TOO_SMALL = 1e-15
_NUMBERS_AT_ONCE = 250_000
_TERMS_AT_ONCE = 20_000
_FEW_BLOCKS = 8
"""With no more than these nearly every angle matters, so they are taken in larger chunks."""

Tables = list[tuple[int, Complexes, Complexes]]
"""For each group of like blocks: how many there are, and one block's right and wrong table."""


def memorising_law(
    experiment: Experiment, blocks: Blocks, elsewhere: Elsewhere, checkpoint: Checkpoint
) -> Law:
    d, m = blocks.sites, experiment.m
    if m / (d * blocks.size) > math.log(d * blocks.size / _TOO_SMALL):
        return Law.certain(blocks.unit, -d * blocks.minority, CELL_RESOLUTION)  # All is seen.
    fill: Fill
    if elsewhere is Elsewhere.POSTERIOR:
        # Its tables are slow to make, so a law that is plainly too large is refused first.
        if d > _NEVER_TOO_LARGE_UP_TO:
            _refuse_if_too_large(blocks, m)
        fill = PosteriorFill(blocks, m, checkpoint)
    else:
        fill = (MajorityFill if elsewhere is Elsewhere.MAJORITY else BlindFill)(blocks, m)
    ties = Ties.NEGATIVE if elsewhere is Elsewhere.NEGATIVE else experiment.ties
    groups: dict[float, int] = {}
    for count, plus in sign_groups(experiment):
        unlucky = wrong_on_a_tie(ties, plus)
        groups[unlucky] = groups.get(unlucky, 0) + count

    def tables(angles: Floats) -> Tables:
        checkpoint()
        return [(count, *fill.tables(angles, unlucky)) for unlucky, count in groups.items()]

    grid = _Grid.around(fill, tables(np.zeros(1)), m)
    total = np.zeros((grid.seen_length, grid.wrong_length), dtype=np.complex128)
    circle, at_once = Circle(m), _NUMBERS_AT_ONCE // (fill.width + grid.seen_length)
    at_once = min(at_once, 48 if d <= _FEW_BLOCKS else 16)
    # Only angles near 0 matter, and near π, where the parity of the examples shows.
    done = np.zeros(len(circle.angles), dtype=np.bool_)
    for order in (np.arange(len(done)), np.arange(len(done))[::-1]):
        for chunk in _chunks(order[~done[order]], max(4, at_once)):
            done[chunk] = True
            if not grid.add(total, tables(circle.angles[chunk]), circle.weights[chunk], checkpoint):
                break
    chances = without_noise(ifft2(total, overwrite_x=True).real)
    del total  # Up to 64 MB.
    return grid.law(blocks, chances)


def _refuse_if_too_large(blocks: Blocks, m: int) -> None:
    fill = MajorityFill(blocks, m)
    _Grid.around(fill, [(blocks.sites, *fill.tables(np.zeros(1), 0.5))], m)


def _chunks(indices: Ints, size: int) -> Iterator[Ints]:
    return (indices[start : start + size] for start in range(0, len(indices), size))


@dataclass(frozen=True)
class _Grid:
    """The likely numbers of wrong blocks, and of seen cells counted from their typical number."""

    typical: tuple[int, int]
    """Cells seen in a block that is filled rightly, and in one that is filled wrongly."""
    offsets: tuple[Ints, Ints]
    first_seen: int
    seen_length: int
    first_wrong: int
    wrong_length: int

    @classmethod
    def around(cls, fill: Fill, at_zero: Tables, m: int) -> "_Grid":
        counts = [count for count, _, _ in at_zero]
        rights = [np.maximum(right[0].real, 0) for _, right, _ in at_zero]
        wrongs = [np.maximum(wrong[0].real, 0) for _, _, wrong in at_zero]
        few, many = fill.few.seen.values, fill.many.seen.values
        typical = _middle(few, np.dot(counts, rights)), _middle(many, np.dot(counts, wrongs))
        offsets = few - typical[0], many - typical[1]
        both = list(zip(rights, wrongs, strict=True))
        seen = _likely_sums(np.concatenate(offsets), counts, [np.concatenate(p) for p in both], m)
        wrong = _likely_sums(
            np.arange(2), counts, [np.array([r.sum(), w.sum()]) for r, w in both], m
        )
        if len(seen) * len(wrong) > MOST_VALUES:
            raise NoExactLaw(
                f"There is no exact law here: it would have over {MOST_VALUES:,} values."
            )
        return cls(typical, offsets, seen[0], int(next_fast_len(len(seen))), wrong[0], len(wrong))

    def add(
        self, total: Complexes, tables: Tables, weights: Floats, checkpoint: Checkpoint
    ) -> bool:
        """Add some angles' terms to `total`. Returns whether any was large enough to matter."""
        spectra = [
            (count, self._spectrum(right, 0), self._spectrum(wrong, 1))
            for count, right, wrong in tables
        ]
        sizes = reduce(np.multiply, [(np.abs(r) + np.abs(w)) ** count for count, r, w in spectra])
        marks = np.exp(-2j * np.pi * fftfreq(self.wrong_length))
        matter = np.flatnonzero(sizes.T > _TOO_SMALL)
        for some in _chunks(matter, max(1, _TERMS_AT_ONCE // len(marks))):
            checkpoint()
            rows, angles = np.divmod(some, len(weights))
            terms = weights[angles, None].astype(np.complex128)
            for count, right, wrong in spectra:
                one_block = right[angles, rows, None] + wrong[angles, rows, None] * marks
                terms = terms * one_block**count
            starts = np.flatnonzero(np.diff(rows, prepend=-1))
            total[rows[starts]] += np.add.reduceat(terms, starts)
        return len(matter) > 0

    def law(self, blocks: Blocks, chances: Floats) -> Law:
        rows, columns = np.ogrid[: self.seen_length, : self.wrong_length]
        seen = (rows - self.first_seen) % self.seen_length + self.first_seen
        wrong = (columns - self.first_wrong) % self.wrong_length + self.first_wrong
        cost = blocks.steps_per_mistake - self.typical[1]
        steps = wrong * cost - (blocks.sites - wrong) * self.typical[0] - seen
        # Rounding noise must not put a value beyond what is possible.
        possible = (steps >= blocks.excess_range[0]) & (
            steps <= blocks.sites * blocks.steps_per_mistake
        )
        possible &= chances > 0
        steps = steps[possible]
        return Law.of(blocks.unit, steps, chances[possible], CELL_RESOLUTION)

    def _spectrum(self, table: Complexes, which: int) -> Complexes:
        start = self.offsets[which][0] % self.seen_length
        laps = -(-(start + table.shape[1]) // self.seen_length)
        padded = np.zeros((len(table), laps * self.seen_length), dtype=np.complex128)
        padded[:, start : start + table.shape[1]] = table
        return np.asarray(fft(padded.reshape(len(table), laps, -1).sum(axis=1), overwrite_x=True))


def _middle(values: Ints, weights: Floats) -> int:
    return round(float(np.average(values, weights=weights + 1e-300)))


def _likely_sums(values: Ints, counts: list[int], laws: list[Floats], m: int) -> range:
    """Where a sum of independent terms lies, by Chernoff's bound; `counts` of them have each law.

    The bound is for Poisson counts. Fixing the total at m multiplies a chance by under 3√(m + 1).
    """
    log_rarity = math.log(3 * math.sqrt(m + 1) / _TOO_SMALL)
    slopes = np.geomspace(1e-6, 40, 60)
    ends = []
    for signed in (-values, values):
        growth = np.zeros(len(slopes))
        for count, law in zip(counts, laws, strict=True):
            exponents = np.outer(slopes, signed[law > 0])
            top = exponents.max(axis=1, keepdims=True)
            growth += count * (top[:, 0] + np.log(np.exp(exponents - top) @ law[law > 0]))
        ends.append(
            int(min(np.floor(((growth + log_rarity) / slopes).min()), sum(counts) * signed.max()))
        )
    return range(-ends[0], ends[1] + 1)
