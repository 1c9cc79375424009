"""Where the solved learner is not ERM, and whether that matters."""

from dataclasses import dataclass

import numpy as np
from scipy.special import gammaln, xlogy

from explorer.models.arrays import Bools, Floats, Ints
from explorer.models.minimax.payoffs import Payoffs
from explorer.models.minimax.samples import erm_choices
from explorer.models.minimax.solution import Solution

SAME = 1e-9
"""Chances and losses this close count as equal."""
_MOST_TRIED = 5000


@dataclass(frozen=True)
class Reason:
    """A distribution on which ERM's answer to a sample is the worse one."""

    distribution: int
    erm: float
    ours: float
    """Both are risks given that sample."""
    binding: bool
    """Whether taking ERM's answer to that sample would raise the learner's worst risk."""


def _weighed(solution: Solution, counts: Ints) -> tuple[Floats, Floats, Floats, Bools]:
    """For each sample and distribution: ERM's risk, the learner's, and what a swap would do.

    That is how far it would leave the risk above the worst, or −∞ if ERM's answer is no worse,
    and whether it would raise the worst.
    """
    game, worst = solution.game, solution.risks.max()
    payoffs = Payoffs.of(game, np.zeros((0, len(solution.prior))))
    rules = game.as_rule(erm_choices(game.rows, counts)), solution.rule[solution.states_of(counts)]
    erm, ours = (payoffs.base + each @ payoffs.losses.T for each in rules)
    orders = gammaln(game.m + 1) - gammaln(counts + 1).sum(axis=1, keepdims=True)
    logs = orders + counts @ xlogy(game.cells > 0, game.cells).T
    is_worse = solution.fingerprints.supports(counts) & (erm > ours + SAME)
    over = np.exp(np.minimum(logs, 0)) * (erm - ours) + (solution.risks - worst)
    over = np.where(is_worse, over, -np.inf)
    return erm, ours, over, over >= -SAME * abs(worst) - solution.bracket.noise


def reason_for(solution: Solution, sample: Ints) -> Reason | None:
    """None if ERM's answer is as good on every distribution that can give the sample."""
    erm, ours, over, binding = (each[0] for each in _weighed(solution, sample[None]))
    if not np.isfinite(over[index := int(over.argmax())]):
        return None
    risks = (0.0 if abs(each[index]) < SAME else float(each[index]) for each in (erm, ours))
    return Reason(index, next(risks), next(risks), bool(binding[index]))


def disagreements(solution: Solution, most: int = 50) -> Ints:
    """Samples on which ERM's answer would raise the worst risk.

    The likelier ones come first, after those with answers that ERM never gives.
    """
    game = solution.game
    likely = np.argsort(-solution.weights, kind="stable")[:_MOST_TRIED]
    likely = likely[_weighed(solution, solution.counts[likely].astype(np.int64))[3].any(axis=1)]
    counts, rule = solution.counts[likely].astype(np.int64), solution.rule[likely]
    erm = game.as_rule(erm_choices(game.rows, counts))
    if game.by_point:
        apart = np.abs(rule - erm).max(axis=1)
        beyond = (np.abs(rule - erm) * (np.minimum(erm, 1 - erm) < SAME)).max(axis=1)
    else:
        apart, beyond = np.abs(rule - erm).sum(axis=1) / 2, (rule * (erm == 0)).sum(axis=1)
    weights = solution.weights[likely] + 1e-300
    order = np.lexsort((-apart * weights, -beyond * weights * (beyond > SAME)))
    return np.asarray(counts[order[:most]])
