"""The search for a prior and a rule whose certificates meet. HiGHS solves the programmes."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse
from scipy.optimize import linprog

from explorer.models.arrays import Bools, Floats, Ints
from explorer.models.minimax.bracket import TINY
from explorer.models.minimax.payoffs import Payoffs, Taste
from explorer.models.minimax.smoothing import BLURS, guesses

Report = Callable[[float, float, float], None]
"""It is told the two certificates and their rounding."""

_AIM = 2e-7
"""The gap to stop at, as a share of the value."""
_FIRST_ENTRIES, _MOST_AT_FIRST, _MOST_TO_TIDY, _MOST_ENTRIES = 3000, 200_000, 300_000, 20_000_000

_MOST_FOR_NEWTON, _ROUNDS = 300, 30
"""Its steps cost the cube of the number of distributions. With more, rounds of reweighing serve."""
_MOST_FOR_SIMPLEX = 6000
"""Entries. Beyond about this many, the interior-point method is quicker."""
_LARGEST_ENTRY = 1e5
_THRIFT = 1e-3
"""What a unit of risk counts beside a mistake, so that no risk is higher than it need be."""
_ACCURACY = {"primal_feasibility_tolerance": 1e-9, "dual_feasibility_tolerance": 1e-9}


def search(
    payoffs: Payoffs, deadline: float, report: Report, taste: Taste | None = None
) -> tuple[Floats, Floats]:
    """The best prior and the best rule found by the `deadline`, a reading of `time.monotonic`."""
    state = _Search(payoffs, deadline, report)
    if len(state.prior) <= _MOST_FOR_NEWTON:
        state.guess()
        state.free_close_calls(_FIRST_ENTRIES)
    else:
        state.reweigh()
        state.free_close_calls(_FIRST_ENTRIES * 15)
    if taste:
        state.tidy(taste)
        state.drop_whims(taste)
        state.drop_crumbs()
    return state.prior, state.rule


class _Search:
    def __init__(self, payoffs: Payoffs, deadline: float, report: Report) -> None:
        self.payoffs, self.deadline, self.report = payoffs, deadline, report
        self.uniform: Floats = np.full(len(payoffs.base), 1 / len(payoffs.base))
        self.prior = self.guessed = self.uniform
        # This settles most symmetric games at once.
        self.rule = payoffs.fair_reply(self.prior)
        self.lower = payoffs.bayes_risk(self.prior)
        self.risks = payoffs.risks(self.rule)
        self.upper = float(self.risks.max())
        report(self.lower, self.upper, self.noise)

    @property
    def noise(self) -> float:
        return self.payoffs.noise(self.prior, self.risks)

    @property
    def scale(self) -> float:
        return max(abs(self.lower), abs(self.upper), self.noise, TINY)

    @property
    def done(self) -> bool:
        closed = self.upper - self.lower <= _AIM * self.scale + self.noise
        return closed or 0 <= self.lower <= self.upper < TINY or time.monotonic() > self.deadline

    def try_prior(self, prior: Floats) -> None:
        if (risk := self.payoffs.bayes_risk(prior)) > self.lower:
            self.prior, self.lower = prior, risk
            self.report(self.lower, self.upper, self.noise)

    def try_rule(self, rule: Floats) -> None:
        risks = self.payoffs.risks(rule)
        if risks.max() < self.upper:
            self.rule, self.risks, self.upper = rule, risks, float(risks.max())
            self.report(self.lower, self.upper, self.noise)

    def guess(self) -> None:
        for prior, ends_a_stage in () if self.done else guesses(self.payoffs, self.scale):
            self.guessed = prior
            if ends_a_stage or self.done:
                self.try_prior(prior)
            if self.done:
                return

    def reweigh(self) -> None:
        """A rough prior, cheaply: move weight to the distributions where the reply does badly."""
        prior, mean = self.uniform, self.rule
        for done in range(_ROUNDS):
            if self.done:
                return
            self.try_prior(prior)
            rule = self.payoffs.reply(prior)
            risks = self.payoffs.risks(rule)
            mean = mean + (rule - mean) * 2 / (done + 3)
            prior = prior * np.exp(
                (risks - risks.max()) / (np.ptp(risks) + _AIM * self.scale) * 0.5
            )
            prior /= prior.sum()
        self.try_rule(mean)
        # With a little of every distribution, each state gets a sensible answer.
        self.guessed = 0.99 * self.prior + 0.01 * self.uniform

    def free_close_calls(self, entries: int) -> None:
        """One sparse programme in the answers that are nearly best. More join it each round."""
        payoffs, prior = self.payoffs, self.guessed
        sizes = (payoffs.chances > 0).sum(axis=1)
        free = np.zeros_like(self.rule, dtype=np.bool_)
        while not self.done and entries <= _MOST_ENTRIES:
            start, regrets = payoffs.reply(prior), payoffs.regrets(prior)
            if not payoffs.by_point:
                regrets[start > 0] = np.inf
            # The calls that the guess still blurred are all open.
            blurred = (regrets < BLURS[-1] * np.ptp(payoffs.losses)).sum(axis=1)
            entries = max(entries, min(int(sizes @ blurred), _MOST_AT_FIRST))
            chosen, is_all = _closest(regrets, sizes, entries)
            free[chosen] = True
            scale, found = self.scale, self._best_with(start, free)
            if found is None:
                return
            rule, dual = found
            self.try_rule(rule)
            self.try_prior(dual)
            # A programme is only as precise as its scale, so a much smaller value needs another.
            if self.done or (is_all and self.scale > scale / 10):
                return
            # The programme's prior overshoots, so also ask on the way to it.
            for each in (0.5 * dual + 0.5 * self.prior, 0.2 * dual + 0.8 * self.prior):
                self.try_prior(each)
                wanted = payoffs.reply(each) != start
                if sizes @ wanted.sum(axis=1) <= 2 * entries:
                    free |= wanted
            free |= (rule != start) if payoffs.by_point else (rule > 0)
            prior, entries = 0.9 * self.prior + 0.1 * self.guessed, 2 * entries

    def tidy(self, taste: Taste) -> None:
        """Many rules are optimal, and a programme's is full of whims. Prefer few mistakes."""
        payoffs, allowed = self.payoffs, self.upper + _AIM * self.scale / 100
        if payoffs.risks(taste.erm).max() <= allowed:
            self.rule = taste.erm
            return
        start = payoffs.reply(self.prior)
        free = (payoffs.regrets(self.prior) <= 1e-9) | (self.rule != start)
        if free.sum(axis=1) @ (payoffs.chances > 0).sum(axis=1) <= _MOST_TO_TIDY:
            found = self._best_with(start, free, taste.mistakes)
            if found and payoffs.risks(found[0]).max() <= allowed:
                self.rule = found[0]

    def drop_whims(self, taste: Taste) -> None:
        """Take ERM's answer to each state where it is as good on every distribution."""
        payoffs = self.payoffs
        gains = (taste.erm - self.rule) @ payoffs.losses.T
        matters = ((gains > 1e-12) & (payoffs.chances > 0)).any(axis=1, keepdims=True)
        rule = np.where(matters, self.rule, taste.erm)
        if payoffs.risks(rule).max() <= self.upper + _AIM * self.scale / 50 + self.noise:
            self.rule = rule

    def drop_crumbs(self) -> None:
        """Within the gap, a prior can keep tiny weights where the risk is under the value."""
        slack = _AIM * self.scale
        kept = self.prior * (self.payoffs.risks(self.rule) >= self.upper - 5 * slack)
        if kept.any() and (kept != self.prior).any():
            prior = kept / kept.sum()
            if self.payoffs.bayes_risk(prior) >= self.upper - 2 * slack:
                self.prior = prior

    def _best_with(
        self, start: Floats, free: Bools, mistakes: Floats | None = None
    ) -> tuple[Floats, Floats] | None:
        """Each variable is the chance of leaving the `start` rule for one of the free answers."""
        payoffs = self.payoffs
        states, answers = np.nonzero(free if payoffs.by_point else free & (start == 0))
        usual = start.argmax(axis=1)[states]
        chances = sparse.coo_array(payoffs.chances[states])
        variable, distribution = chances.coords
        gains = payoffs.losses[distribution, answers[variable]]
        signs, limits = 1 - 2 * start[states, answers], None
        if payoffs.by_point:
            gains = gains * signs[variable]
        else:
            gains = gains - payoffs.losses[distribution, usual[variable]]
            places = np.unique(states, return_inverse=True)[1], np.arange(len(states))
            limits = sparse.csr_array((np.ones(len(states)), places)) if len(states) else None
        shape = len(self.prior), len(states)
        changes = sparse.csr_array((chances.data * gains, (distribution, variable)), shape)
        changes.eliminate_zeros()
        costs = None
        if mistakes is not None:
            less = 0 if payoffs.by_point else mistakes[states, usual]
            costs = (signs * mistakes[states, answers] - less) * payoffs.chances.sum(axis=1)[states]
            costs += _THRIFT * changes.sum(axis=0)
        found = self._least_worst(payoffs.risks(start), changes, limits, costs)
        if found is None:
            return None
        rule, (moved, prior) = start.copy(), found
        rule[states, answers] += signs * moved
        if not payoffs.by_point:
            np.subtract.at(rule, (states, usual), moved)
            rule[rule < 1e-12] = 0
            rule /= rule.sum(axis=1, keepdims=True)
        return rule, prior

    def _least_worst(
        self, risks: Floats, changes: Any, limits: Any, costs: Floats | None = None
    ) -> tuple[Floats, Floats] | None:
        """Minimise max(risks + changes·x) for 0 ≤ x ≤ 1 and limits·x ≤ 1. The dual is a prior.

        With `costs`, minimise costs·x instead, and keep to the upper certificate.
        """
        count, size = changes.shape
        # A move that dwarfs a tiny value can only be made a little, so it gets a smaller unit.
        largest = np.zeros(size)
        np.maximum.at(largest, changes.indices, np.abs(changes.data))
        units = 1 / np.maximum(1, largest / self.scale / _LARGEST_ENTRY)
        blocks = [[changes * (units / self.scale), -np.ones((count, 1))]]
        if limits is not None:
            blocks.append([limits * units, np.zeros((limits.shape[0], 1))])
        matrix = sparse.block_array(blocks)
        bounds = np.vstack([np.tile([0.0, 1.0], (size, 1)), [-np.inf, np.inf]])
        right = np.concatenate([-risks / self.scale, np.ones(matrix.shape[0] - count)])
        aim = np.append(np.zeros(size), 1) if costs is None else np.append(costs * units, 0)
        if costs is not None:
            bounds[-1] = self.upper / self.scale
        methods = ["highs-ds", "highs-ipm"]
        is_small = matrix.nnz <= _MOST_FOR_SIMPLEX * (1 if costs is None else 5)
        for each in methods if is_small else methods[::-1]:
            seconds = self.deadline - time.monotonic()
            if seconds <= 0:
                break
            options = {"time_limit": seconds, "presolve": False, **_ACCURACY}
            found = linprog(aim, matrix, right, bounds=bounds, method=each, options=options)
            if found.status == 0:
                prior = np.maximum(-found.ineqlin.marginals[:count], 0)
                return np.clip(found.x[:size], 0, 1) * units, prior / (prior.sum() or 1)
        return None


def _closest(regrets: Floats, sizes: Ints, entries: int) -> tuple[tuple[Ints, Ints], bool]:
    """The states and answers of least regret that fill the `entries`, and whether that is all."""
    flat = regrets.T.ravel()
    most = min(entries // max(1, sizes.min()), len(flat) - 1)
    near = np.argpartition(flat, most)[: most + 1]
    near = near[np.argsort(flat[near])][: np.isfinite(flat[near]).sum()]
    answers, states = np.divmod(near, len(sizes))
    fits = np.searchsorted(np.cumsum(sizes[states]), entries) + 1
    return (states[:fits], answers[:fits]), bool(fits >= np.isfinite(flat).sum())
