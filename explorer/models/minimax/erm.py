"""ERM's part in the game. It counts mistakes, so it can tell apart the samples of one state."""

import time
from dataclasses import dataclass

import numpy as np

from explorer.models.arrays import Bools, Floats, Ints
from explorer.models.minimax.limits import MOST_ENTRIES
from explorer.models.minimax.payoffs import Payoffs
from explorer.models.minimax.samples import erm_choices
from explorer.models.minimax.states import LEAST_CHANCE, Counts, Keys, States, merged, salts

_MOST_MOVES, _MOST_WORK = 30_000_000, 10**9
_MOVES_IN_NO_TIME = 1_000_000


@dataclass(frozen=True, eq=False)
class Ties:
    """The samples, merged by their state and by the hypotheses with the fewest mistakes."""

    states: Ints
    tied: Bools
    weights: Floats
    """Their chances, summed over the distributions."""

    def fair_risks(self, posteriors: Floats, losses: Floats) -> Floats:
        """Each distribution's risk when the tied hypotheses are equally likely."""
        shares = self.weights / self.tied.sum(axis=1)
        rule = np.array(
            [np.bincount(self.states, shares * each, len(posteriors)) for each in self.tied.T]
        ).T
        return np.asarray(((posteriors.T @ rule) * losses).sum(axis=1))

    def payoffs(self, posteriors: Floats, losses: Floats) -> Payoffs | None:
        """The game in which the learner only breaks ties. None if it is too large."""
        if len(self.states) * max(losses.shape) > 2 * MOST_ENTRIES:
            return None
        chances = self.weights[:, None] * posteriors[self.states]
        return Payoffs(chances, losses, np.zeros(len(losses)), allowed=self.tied)


def find_ties(states: States, m: int, deadline: float) -> Ties | None:
    """None if there are too many counts of mistakes to follow, or to follow by the deadline."""
    game = states.game
    if game.family in ("realizable", "noisy"):
        # Each mistake lowers a hypothesis's likelihood alike, so the state says who has fewest.
        tied = erm_choices(game.rows, states.levels[m].counts) > 0
        return Ties(np.arange(len(tied)), tied, states.totals(m))
    wrong = np.vstack([~game.rows.T, game.rows.T])
    # If some hypothesis never errs, one mistake puts any other out for good.
    realizable = bool((states.fingerprints.possible.astype(float) @ wrong == 0).any(axis=1).all())
    mixers = salts(wrong.shape[1], 3)
    state, weights = np.zeros(1, dtype=np.int64), np.array([float(len(game.cells))])
    # Many samples leave the hypotheses equally far behind, so each such pattern is kept once.
    behind, pattern = np.zeros((1, wrong.shape[1]), dtype=np.int16), np.zeros(1, dtype=np.int64)
    moves = 0
    for seen, level in enumerate(states.levels[1 : m + 1]):
        far = 1 if realizable else m - seen  # Too far behind to catch up.
        arrivals = level.arrivals[state].ravel()
        real = np.flatnonzero(arrivals >= 0)
        moves += len(real)
        is_late = moves > _MOVES_IN_NO_TIME and time.monotonic() > deadline
        if is_late or moves > _MOST_MOVES or moves * len(mixers) > _MOST_WORK:
            return None
        flows = (weights[:, None] * states.next_cells(seen)[state]).ravel()[real]
        steps = (pattern[:, None] * len(wrong) + np.arange(len(wrong))).ravel()[real]
        behind, pattern = _patterns_after(behind, steps, wrong, far, mixers)
        pairs, places = _distinct(arrivals[real].astype(np.int64) * len(behind) + pattern)
        state, pattern = np.divmod(pairs, len(behind))
        weights = np.asarray(np.bincount(places, flows), dtype=np.float64)
    return Ties(state, (behind == 0)[pattern], np.maximum(weights, LEAST_CHANCE))


def _patterns_after(
    behind: Counts, steps: Ints, wrong: Bools, far: int, mixers: Keys
) -> tuple[Counts, Ints]:
    """The new patterns, and which each step leads to. A step is a pattern and a cell."""
    taken, which = _distinct(steps)
    patterns, cells = np.divmod(taken, len(wrong))
    after = behind[patterns] + wrong[cells]
    after -= after.min(axis=1, keepdims=True)
    np.minimum(after, far, out=after)
    keys = np.zeros(len(after), dtype=np.uint64)
    for column, mixer in zip(after.T, mixers, strict=True):
        keys += column.astype(np.uint64) * mixer
    _, ones, places = merged(keys)
    return after[ones], places[which]


def _distinct(numbers: Ints) -> tuple[Ints, Ints]:
    """Them in order, and the place of each among them. Dense ones need no sorting."""
    if (span := int(numbers.max()) + 1) > 8 * len(numbers):
        distinct, _, places = merged(numbers.view(np.uint64))
        return distinct.view(np.int64), places
    present, ranks = np.zeros(span, dtype=np.bool_), np.empty(span, dtype=np.int32)
    present[numbers] = True
    found = np.flatnonzero(present)
    ranks[found] = np.arange(len(found))
    return found, ranks[numbers].astype(np.int64)
