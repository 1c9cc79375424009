"""A guess at the hardest prior, so that the linear programme needs only the close calls.

A learner that blurs its close calls has an average risk that is smooth in the prior, so Newton's
method can climb it. Less blur leaves fewer close calls, and each stage is cheaper than the last.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from explorer.models.arrays import Floats, Ints
from explorer.models.minimax.payoffs import Payoffs

BLURS = (0.015, 0.003, 0.0006, 0.00015)
"""As shares of the range of the losses."""
_MOST_STEPS, _MOST_TRIES, _CALLS_FOR_EACH, _MOST_CALLS = 12, 8, 200, 2000
_NEAR_ENOUGH = 100
"""A stage ends when a step promises less than this many times the barrier."""
_SETTLED = 1e-6
"""A state whose other answers have less chance than this keeps its answer from then on."""


@dataclass(frozen=True, eq=False)
class _Blurred:
    """One stage: the game, and for each state the difference of scores that it blurs."""

    payoffs: Payoffs
    widths: Floats
    barrier: float
    """It keeps every distribution's weight positive."""

    def at(self, prior: Floats) -> tuple[float, Floats]:
        """The height to be climbed, and the blurred rule."""
        scores = self.payoffs.scores(prior)
        scores /= self.widths[:, None]
        if self.payoffs.by_point:
            odds = np.exp(-np.minimum(np.abs(scores), 40))
            rule = np.where(scores < 0, 1, odds) / (1 + odds)
            heights = (np.minimum(scores, 0) - np.log1p(odds)).sum(axis=1)
        else:
            least = scores.min(axis=1)
            rule = np.subtract(least[:, None], scores, out=scores)
            np.exp(np.maximum(rule, -40, out=rule), out=rule)
            totals = rule.sum(axis=1)
            rule /= totals[:, None]
            heights = least - np.log(totals)
        height = prior @ self.payoffs.base + self.widths @ heights
        return float(height + self.barrier * np.log(prior).sum()), rule

    def step(self, prior: Floats, rule: Floats, pushes: Floats) -> tuple[Floats, float]:
        """Newton's, as a share of each weight, and the gain that it promises.

        The `pushes` lag behind a falling barrier, so that small weights do not overshoot 0.
        """
        slopes = self.payoffs.risks(rule) * prior + self.barrier
        bends = self._bends(rule) * np.outer(prior, prior) + np.diag(pushes)
        up, across = np.linalg.solve(bends, np.column_stack([slopes, prior])).T
        step = up - across * (prior @ up) / (prior @ across)  # The weights keep their sum.
        return step, float(step @ bends @ step)

    @cached_property
    def _chances_by_row(self) -> Floats:
        return np.ascontiguousarray(self.payoffs.chances)

    def _bends(self, rule: Floats) -> Floats:
        """Minus the second derivatives, from a fair share of the close calls."""
        payoffs, losses = self.payoffs, self.payoffs.losses.T
        doubts = rule * (1 - rule)
        calls = min(_MOST_CALLS, _CALLS_FOR_EACH * len(payoffs.base))
        chosen, times = _share_of((doubts.T * np.sqrt(self.widths)).ravel(), calls)
        answers, states = np.divmod(chosen, len(rule))
        weights = (doubts if payoffs.by_point else rule)[states, answers] * times
        swaps = np.zeros((len(states), len(losses))) if payoffs.by_point else -rule[states]
        swaps[np.arange(len(states)), answers] += 1
        changes = (swaps * np.sqrt(weights / self.widths[states])[:, None]) @ losses
        changes *= self._chances_by_row.take(states, axis=0)
        return np.asarray(changes.T @ changes)


def _share_of(weights: Floats, count: int) -> tuple[Ints, Floats]:
    """At most `count` indices, evenly spaced by weight, and how many each stands for."""
    sums = np.cumsum(weights)
    if not sums.size or sums[-1] <= 0:
        return np.zeros(0, dtype=np.int64), np.zeros(0)
    pitch = sums[-1] / count
    chosen = np.unique(np.searchsorted(sums, (np.arange(count) + 0.5) * pitch))
    return chosen, np.maximum(1, pitch / weights[chosen])


def guesses(payoffs: Payoffs, scale: float) -> Iterator[tuple[Floats, bool]]:
    """Priors with no weight of 0, and whether each ends a stage. `scale` is about the value."""
    count, spread = len(payoffs.base), float(np.ptp(payoffs.losses))
    prior, pushes = np.full(count, 1 / count), np.full(count, BLURS[0] * scale / count)
    for blur in BLURS if spread else ():
        widths = blur * spread * (payoffs.chances @ prior) + 1e-200
        game = _Blurred(payoffs, widths, blur * scale / count)
        height, rule = game.at(prior)
        for steps in range(1, _MOST_STEPS + 1):
            try:
                step, gain = game.step(prior, rule, pushes)
            except np.linalg.LinAlgError:
                return
            length = 1 / max(1, -step.min() / 0.9)
            for _ in range(_MOST_TRIES):
                higher, its_rule = game.at(prior * (1 + length * step))
                if higher >= height + length * gain / 10:
                    break
                length /= 3
            else:
                return
            prior, height, rule = prior * (1 + length * step), higher, its_rule
            pushes = (game.barrier - pushes * step) * (1 + length * step)
            pushes = np.clip(pushes, game.barrier / 10, game.barrier * 10)
            near = gain < game.barrier * _NEAR_ENOUGH
            yield prior / prior.sum(), near
            if near:
                # While the prior still moves far, a clear call may yet become close.
                payoffs = _without_the_settled(payoffs, rule) if steps <= 2 else payoffs
                break


def _without_the_settled(payoffs: Payoffs, rule: Floats) -> Payoffs:
    close = (rule * (1 - rule)).max(axis=1) > _SETTLED
    return replace(
        payoffs,
        chances=payoffs.chances.T[:, close].T,
        base=payoffs.risks(rule * ~close[:, None]),
        floor=None,
        allowed=None if payoffs.allowed is None else payoffs.allowed[close],
    )
