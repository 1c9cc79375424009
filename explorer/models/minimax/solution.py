"""A solved game, and what its learner does with a sample."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from explorer.models.arrays import Bools, Floats, Ints
from explorer.models.minimax.bracket import Bracket
from explorer.models.minimax.game import Game
from explorer.models.minimax.states import Counts, Fingerprints, Keys, posteriors


@dataclass(frozen=True, eq=False)
class Solution:
    game: Game
    bracket: Bracket
    timed_out: bool
    """Certificates can also stay apart because the value is too small for the arithmetic."""
    history: tuple[Bracket, ...]
    """The certificates, each time that one of them moved."""
    prior: Floats
    risks: Floats
    """The learner's, under each distribution."""
    erm_risks: Floats | None
    """With fair ties. None where there are too many samples to follow ERM through."""
    uniform_risk: float
    """The lower bound that the uniform prior gives."""
    fingerprints: Fingerprints
    keys: Keys
    counts: Counts
    """One sample of each state."""
    weights: Floats
    """Each state's chance under the prior."""
    rule: Floats

    @property
    def support(self) -> int:
        """How many distributions the prior uses."""
        return int((self.prior > 1e-9).sum())

    def law(self) -> tuple[tuple[float, float], ...]:
        """The learner's excess errors when the prior picks the distribution, and their chances."""
        game, used = replace(self.game, threshold=None), self.prior > 0
        states = np.flatnonzero(self.weights > 0)
        shares = posteriors(game.cells, self.counts[states]) * self.prior
        shares *= (self.weights[states] / np.maximum(shares.sum(axis=1), 1e-300))[:, None]
        if self.game.by_point:
            _, firsts, which = np.unique(self.rule[states], True, True, axis=0)
            sums = np.zeros((len(firsts), len(self.prior)))
            np.add.at(sums, which.ravel(), shares)
            answers = [
                (y, p * row)
                for s, row in zip(states[firsts], sums, strict=True)
                for y, p in self.choices(s)
            ]
            labelings, chances = (
                np.array([y for y, _ in answers]),
                np.array([p for _, p in answers]).T,
            )
        else:
            labelings, chances = self.game.answers, shares.T @ self.rule[states]
        values, which = np.unique(game.losses(labelings)[used], return_inverse=True)
        totals = np.bincount(which.ravel(), chances[used].ravel())
        return tuple((x, p) for x, p in zip(values.tolist(), totals.tolist(), strict=True) if p > 0)

    def states_of(self, counts: Ints) -> Ints:
        """For each sample of m examples, its state; −1 if no distribution can give it."""
        keys = self.fingerprints.keys(counts)
        places = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        return np.where(self.keys[places] == keys, places, -1)

    def choices(self, state: int) -> list[tuple[Bools, float]]:
        """The labelings that the learner may answer with and their chances, the likeliest first."""
        row = self.rule[state]
        if self.game.by_point:
            # One coin serves all the points, since the mean depends only on each label's chance.
            cuts = np.unique(np.concatenate([[0, 1], row.round(12)]))
            pairs = [(row.round(12) >= b, b - a) for a, b in pairwise(cuts)]
        else:
            pairs = [(self.game.answers[index], row[index]) for index in np.flatnonzero(row)]
        return sorted(((labels, float(p)) for labels, p in pairs), key=lambda pair: -pair[1])

    def learn(self, counts: Ints, coins: Floats) -> Bools:
        """A labeling for each possible sample, given a uniform number for each."""
        rows = self.rule[self.states_of(counts)]
        if self.game.by_point:
            return np.asarray(rows > coins[:, None])
        return self.game.answers[drawn(rows, coins)]


def drawn(chances: Floats, coins: Floats) -> Ints:
    """A column for each row, picked by its coin."""
    sums = np.cumsum(chances, axis=1)
    return np.asarray((sums > coins[:, None] * sums[:, -1:]).argmax(axis=1))
