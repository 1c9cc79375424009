"""One block under Poisson counts, for each way in which a memoriser can fill its unseen cells.

If the fill is the block's majority label, the excess is minus the minority cells seen. If not, it
is the gap between the two labels' cells, less the majority cells seen. So a fill is described by
two tables, "right" and "wrong", with a row for each angle θ and a column for each number of cells
seen. An entry is E[exp(iθ(examples − mean)); that fill and that number].
"""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.fft import fft, fftfreq, next_fast_len

from explorer.models.arrays import Complexes, Floats, Ints
from explorer.models.constructions.blocks.model import Blocks
from explorer.models.constructions.blocks.posterior import unseen_lean
from explorer.models.laws.counts import poisson
from explorer.models.laws.distinct import PoissonCells
from explorer.models.laws.law import Checkpoint
from explorer.models.laws.poissonise import NEGLIGIBLE, log_centred_poisson, phases

_ENTRIES_AT_ONCE = 50_000
_FEW_REPEATS = 250


class Fill(ABC):
    def __init__(self, blocks: Blocks, m: int) -> None:
        rate = m / (blocks.sites * blocks.size)
        self.many = PoissonCells(blocks.majority, rate)
        self.few = PoissonCells(blocks.minority, rate)

    @property
    def width(self) -> int:
        """Roughly how many numbers one angle takes."""
        return len(self.many.seen.values) + len(self.few.seen.values)

    @abstractmethod
    def tables(self, angles: Floats, unlucky: float) -> tuple[Complexes, Complexes]:
        """`unlucky` is the chance that a fill which the sample does not decide is wrong."""


class BlindFill(Fill):
    def tables(self, angles: Floats, unlucky: float) -> tuple[Complexes, Complexes]:
        def table(counted: PoissonCells, other: PoissonCells, chance: float) -> Complexes:
            ignored = np.exp(log_centred_poisson(other.mean, angles))
            return np.asarray(chance * ignored[:, None] * counted.joint(angles))

        return table(self.few, self.many, 1 - unlucky), table(self.many, self.few, unlucky)


class MajorityFill(Fill):
    """The label with more examples wins, repeats counted."""

    def __init__(self, blocks: Blocks, m: int) -> None:
        super().__init__(blocks, m)
        self._right, self._wrong = _Outvoted(self.few, self.many), _Outvoted(self.many, self.few)

    @property
    def width(self) -> int:
        return super().width + len(self._wrong.examples)

    def tables(self, angles: Floats, unlucky: float) -> tuple[Complexes, Complexes]:
        return self._right.table(angles, 1 - unlucky), self._wrong.table(angles, unlucky)


class _Outvoted:
    """The cells seen of the label that loses the vote."""

    def __init__(self, loser: PoissonCells, winner: PoissonCells) -> None:
        self._loser, self._winner = loser, winner
        self._votes = poisson(winner.mean).trimmed()
        summing = _over_repeats if len(loser.repeats) <= _FEW_REPEATS else _over_frequencies
        self.examples, self._by_cells_seen = summing(loser)

    def table(self, angles: Floats, tie_lost: float) -> Complexes:
        votes, chances = self._votes
        # One row on either side stands for all the numbers outside the winner's window.
        exactly = phases(votes[0] - 1 - self._winner.mean, len(votes) + 2, angles)
        exactly *= np.concatenate([[0], chances, [0]])[:, None]
        beats = np.cumsum(exactly[::-1], axis=0)[::-1] - (1 - tie_lost) * exactly
        beats = beats.take(self.examples - votes[0] + 1, axis=0, mode="clip")
        beats *= phases(self.examples[0] - self._loser.mean, len(self.examples), angles)
        return self._by_cells_seen(beats)


Summing = tuple[Ints, Callable[[Complexes], Complexes]]
"""The likely numbers n of examples, and the sum over n of P(n, cells seen) times a row for n."""


def _over_repeats(cells: PoissonCells) -> Summing:
    """Where repeats are few, each number of cells seen goes with a short run of n."""
    joint, seen, repeats = cells.seen_and_repeats()[:, :, None], cells.seen.values, cells.repeats

    def summed(rows: Complexes) -> Complexes:
        runs = sliding_window_view(rows.view(np.float64), len(repeats), axis=0)
        return np.asarray((runs @ joint)[:, :, 0].view(np.complex128).T)

    return np.arange(seen[0] + repeats[0], seen[-1] + repeats[-1] + 1), summed


def _over_frequencies(cells: PoissonCells) -> Summing:
    """Where they are many, the joint law is smooth in n, and has few frequencies (Parseval)."""
    examples = poisson(cells.mean).trimmed().values
    length = int(next_fast_len(len(examples)))
    frequencies = 2 * np.pi * fftfreq(length)
    kept = cells.size(frequencies) > NEGLIGIBLE
    joint = cells.joint(frequencies[kept])
    joint *= np.exp(1j * frequencies[kept, None] * (cells.mean - examples[0])) / length
    return examples, lambda rows: np.asarray(fft(rows.T, length)[:, kept] @ joint)


class PosteriorFill(Fill):
    """The decision depends on the two numbers of cells seen, and changes along a few curves.

    Only those changes are stored, since the whole table can have 10⁸ entries.
    """

    def __init__(self, blocks: Blocks, m: int, checkpoint: Checkpoint) -> None:
        super().__init__(blocks, m)
        many, few = self.many.seen.values, self.few.seen.values
        rows = max(1, _ENTRIES_AT_ONCE // len(few))
        down, across, above = [], [], np.full((1, len(few)), -1)
        for start in range(0, len(many), rows):
            checkpoint()
            leans = unseen_lean(blocks, *np.broadcast_arrays(many[start : start + rows, None], few))
            before = np.vstack([above, leans[:-1]])
            row, column = np.nonzero(leans != before)
            down.append([start + row, column, before[row, column], leans[row, column]])
            before = np.hstack([np.full((len(leans), 1), -1), leans[:, :-1]])
            row, column = np.nonzero(leans != before)
            across.append([column, start + row, before[row, column], leans[row, column]])
            above = leans[-1:]
        # A change has its place along a line, that line, and the leans before and after it.
        self._down, self._across = np.hstack(down), np.hstack(across)

    def tables(self, angles: Floats, unlucky: float) -> tuple[Complexes, Complexes]:
        many, few = self.many.joint(angles), self.few.joint(angles)
        right_if_leaning = np.array([1 - unlucky, 1, 0])  # For a lean of 0, 1 and −1.

        def where_right(joint: Complexes, changes: Ints, lines: int) -> Complexes:
            place, line, before, after = changes
            from_here_on = np.cumsum(joint[:, ::-1], axis=1)[:, ::-1]
            gains = from_here_on[:, place] * (right_if_leaning[after] - right_if_leaning[before])
            sums = np.zeros(len(angles) * lines, dtype=np.complex128)
            np.add.at(
                sums, np.add.outer(np.arange(len(angles)) * lines, line).ravel(), gains.ravel()
            )
            return sums.reshape(-1, lines)

        where_wrong = few.sum(axis=1, keepdims=True) - where_right(few, self._across, many.shape[1])
        return few * where_right(many, self._down, few.shape[1]), many * where_wrong
