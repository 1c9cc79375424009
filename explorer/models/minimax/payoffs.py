"""The game as arrays, and the two certificates. Nothing here depends on a solver."""

from dataclasses import dataclass

import numpy as np

from explorer.models.arrays import Bools, Floats, Ints
from explorer.models.minimax.game import Game
from explorer.models.minimax.samples import erm_choices

_TIE = _ROUNDING = 1e-12
_NUDGE = 0.01
"""In mistakes. With it, an improper learner leaves the class only for a reason."""


@dataclass(frozen=True, eq=False)
class Payoffs:
    """A *rule* has a row for each state: the chance of each answer, or of a 1 at each point."""

    chances: Floats
    """Of each state, under each distribution."""
    losses: Floats
    """For each distribution, of each answer; or what a 1 at each point adds to `base`."""
    base: Floats
    by_point: bool = False
    allowed: Bools | None = None
    """The answers that each state may have, if not all."""
    floor: Floats | None = None
    """By point, each distribution's least excess. Sums from it keep a tiny risk's digits."""

    @classmethod
    def of(cls, game: Game, chances: Floats) -> "Payoffs":
        if game.by_point:
            base, losses, floor = game.point_losses()
            return cls(chances, losses, base, by_point=True, floor=floor)
        return cls(chances, game.losses(game.answers), np.zeros(chances.shape[1]))

    def risks(self, rule: Floats) -> Floats:
        """Under each distribution. The largest is an upper bound on the game's value."""
        if self.floor is not None:
            ones, zeros = self._wrong_labels()
            wrong = (self.chances.T @ rule) * ones + (self.chances.T @ (1 - rule)) * zeros
            return np.asarray(self.floor + wrong.sum(axis=1))
        return np.asarray(self.base + ((self.chances.T @ rule) * self.losses).sum(axis=1))

    def bayes_risk(self, prior: Floats) -> float:
        """The least that any rule can average under a prior: a lower bound on the value."""
        if self.floor is not None:
            ones, zeros = ((each.T * prior) @ self.chances.T for each in self._wrong_labels())
            return float(prior @ self.floor + np.minimum(ones, zeros).sum())
        scores = self.scores(prior)
        least = np.minimum(scores, 0) if self.by_point else scores.min(axis=1)
        return float(prior @ self.base + least.sum())

    def _wrong_labels(self) -> tuple[Floats, Floats]:
        """What a 1, and what a 0, adds to the floor."""
        return np.maximum(self.losses, 0), np.maximum(-self.losses, 0)

    @property
    def noises(self) -> Floats:
        """The rounding in each distribution's risk, if that is near 0."""
        return np.zeros_like(self.base) if self.floor is None else -_ROUNDING * self.floor

    def noise(self, prior: Floats, risks: Floats) -> float:
        """The rounding in the two certificates."""
        noises = self.noises
        return float(max(prior @ noises, noises[(risks + noises).argmax()]))

    def scores(self, prior: Floats) -> Floats:
        """What each answer to each state adds to the average risk."""
        scores = ((self.losses.T * prior) @ self.chances.T).T  # By columns, so minima are quick.
        return scores if self.allowed is None else np.where(self.allowed, scores, np.inf)

    def regrets(self, prior: Floats) -> Floats:
        """Given the state, what each answer, or the worse label, loses against the best."""
        scores = self.scores(prior)
        regrets = np.abs(scores) if self.by_point else scores - scores.min(axis=1)[:, None]
        return np.asarray(regrets / (self.chances @ prior + 1e-300)[:, None])

    def reply(self, prior: Floats) -> Floats:
        """A rule with the least average risk, which tosses no coins."""
        scores = self.scores(prior)
        if self.by_point:
            return (scores < 0).astype(np.float64)
        rule = np.zeros_like(scores)
        rule[np.arange(len(rule)), scores.argmin(axis=1)] = 1
        return rule

    def fair_reply(self, prior: Floats) -> Floats:
        """Like `reply`, with ties shared equally."""
        scores, slack = self.scores(prior), _TIE * (self.chances @ prior)[:, None]
        if self.by_point:
            return np.where(np.abs(scores) <= slack, 0.5, scores < 0)
        tied = scores <= scores.min(axis=1, keepdims=True) + slack
        return np.asarray(tied / tied.sum(axis=1, keepdims=True))


@dataclass(frozen=True, eq=False)
class Taste:
    """What decides between rules that are equally good. Both are shaped like a rule."""

    erm: Floats
    mistakes: Floats
    """Those that each answer makes on the state's sample, or that a 1 at each point adds."""

    @classmethod
    def of(cls, game: Game, counts: Ints) -> "Taste":
        ones, zeros = np.hsplit(counts.astype(np.float64), 2)
        erm = game.as_rule(erm_choices(game.rows, counts))
        if game.by_point:
            return cls(erm, zeros - ones + _NUDGE * (1 - 2 * erm))
        outside = np.array([not game.in_class(each) for each in game.answers])
        return cls(erm, (zeros - ones) @ game.answers.T + _NUDGE * outside)
