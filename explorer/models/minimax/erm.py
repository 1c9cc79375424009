"""ERM's part in the game. It counts mistakes, so it can tell apart the samples of one state."""

from dataclasses import dataclass

import numpy as np

from explorer.models.arrays import Bools, Floats, Ints
from explorer.models.minimax.limits import MOST_ENTRIES
from explorer.models.minimax.payoffs import Payoffs
from explorer.models.minimax.samples import erm_choices
from explorer.models.minimax.states import States, merged, salts

_MOST_MOVES, _MOST_WORK = 30_000_000, 10**9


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


def find_ties(states: States, m: int) -> Ties | None:
    """None if there are too many counts of mistakes to follow."""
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
    behind = np.zeros((1, wrong.shape[1]), dtype=np.int16)
    moves = 0
    for seen, level in enumerate(states.levels[1 : m + 1]):
        far = 1 if realizable else m - seen  # Too far behind to catch up.
        arrivals = level.arrivals[state]
        cells, parents = np.nonzero(arrivals.T >= 0)
        moves += len(cells)
        if moves > _MOST_MOVES or moves * len(mixers) > _MOST_WORK:
            return None
        flows = weights[parents] * states.next_cells(seen)[state[parents], cells]
        state = arrivals[parents, cells].astype(np.int64)
        behind = behind[parents] + wrong[cells]
        behind -= behind.min(axis=1, keepdims=True)
        np.minimum(behind, far, out=behind)
        keys = level.keys[state]
        for column, mixer in zip(behind.T, mixers, strict=True):
            keys += column.astype(np.uint64) * mixer
        _, ones, places = merged(keys)
        state, behind = state[ones], behind[ones]
        weights = np.asarray(np.bincount(places, flows), dtype=np.float64)
    return Ties(state, behind == 0, weights)
