"""Exact laws for a user's tables, by going through the points one at a time.

Under Poisson counts the points are independent. A state sums up the points so far, and carries its
probability for each number of examples used. The last point takes exactly those that are left.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from explorer.models.arrays import Bools, Floats, Ints
from explorer.models.constructions.custom.model import ROUNDING, Custom
from explorer.models.errors import NoExactLaw
from explorer.models.laws.counts import poisson
from explorer.models.laws.law import CELL_RESOLUTION, Checkpoint, Law
from explorer.models.ties import Ties

_MOST_EXAMPLES = 1000
_MOST_NUMBERS = 12_000_000
_MOST_PRODUCTS = 3 * 10**10
_UNLIKELY = 1e-19
_NUMBERS_AT_ONCE = 300_000
_TOO_LARGE = "There is no exact law here: too many samples are possible."

Outcomes = tuple[Ints, Floats]
"""Of one point: its outcomes, and the probability of each with 0, 1, …, m examples on it."""


def least_error_law(custom: Custom, m: int, checkpoint: Checkpoint) -> Law:
    """ERM sees a sample only through each point's lead: its positive less its negative examples."""
    weighted = custom.distinct_rows[:, custom.cell_chances.sum(axis=0) > 0].T.astype(np.float64)

    def best(leads: Ints) -> Bools:
        agreement = leads @ weighted
        return np.asarray(agreement == agreement.max(axis=1, keepdims=True))

    def standings(leads: Ints) -> Ints:
        """Of rows that agree on all the points to come, only those in front can still win."""
        done = leads.shape[1] - 1
        if len(leads) * weighted.shape[1] > _MOST_NUMBERS:
            return leads
        groups = np.unique(weighted[done:], axis=1, return_inverse=True)[1].ravel()
        order = np.argsort(groups)
        agreement = (leads[:, 1:] @ weighted[:done, order]).astype(np.int16)
        agreement -= agreement.max(axis=1, keepdims=True)
        starts = np.flatnonzero(np.diff(groups[order], prepend=-1))
        front = np.maximum.reduceat(agreement, starts, axis=1)[:, groups[order]]
        return np.where(agreement == front, agreement, 1)

    leads_of = partial(_leads, custom, m=m)
    return _choosing_law(custom, m, leads_of, best, checkpoint, standings)


def told_law(custom: Custom, m: int, checkpoint: Checkpoint) -> Law:
    """A learner that is told the labels sees a sample only through each point's count."""
    shares, overall = custom.cell_chances.sum(axis=0), custom.told_costs.sum(axis=0)
    if _is_best_everywhere(custom.told_costs):
        return Law.certain(custom.unit, 0)

    def counts(point: int) -> Outcomes:
        masses = _masses(m * float(shares[point]), m)
        likely = np.flatnonzero(masses > _UNLIKELY)
        return likely, np.diag(masses)[likely]

    def best(seen: Ints) -> Bools:
        errors = seen @ custom.told_costs[shares > 0]
        ranked = np.where(ROUNDING * m < (errors.T - errors.min(axis=1)).T, np.inf, overall)
        return np.asarray(ROUNDING * custom.sites >= (ranked.T - ranked.min(axis=1)).T)

    return _choosing_law(custom, m, counts, best, checkpoint)


def _is_best_everywhere(costs: Floats) -> bool:
    """Whether one row does best on every point, as one always does in a simple class."""
    return bool((costs == costs.min(axis=1, keepdims=True)).all(axis=0).any())


def _choosing_law(
    custom: Custom,
    m: int,
    outcomes_of: Callable[[int], Outcomes],
    best_of: Callable[[Ints], Bools],
    checkpoint: Checkpoint,
    what_matters: Callable[[Ints], Ints] = np.asarray,
) -> Law:
    """Of a learner that picks uniformly among the best rows, given an outcome for each point."""
    rows = custom.distinct_rows
    scores = rows @ custom.costs - custom.best_cost
    if len(np.unique(scores)) == 1:
        return Law.certain(custom.unit, 0)
    states, chances = _fold(
        custom,
        m,
        outcomes_of,
        # No outcome is beyond ±m, and there may be millions of states.
        lambda states, new: np.hstack([states, new[:, None]], dtype=np.int16, casting="unsafe"),
        checkpoint,
        what_matters,
    )
    if len(states) * rows.size > _MOST_PRODUCTS or len(states) * len(rows) > 20 * _MOST_NUMBERS:
        raise NoExactLaw(_TOO_LARGE)
    chosen, at_once = np.zeros(len(rows)), max(1, _NUMBERS_AT_ONCE // len(rows))
    for start in range(0, len(states), at_once):
        checkpoint()
        best = best_of(states[start : start + at_once, 1:])
        chosen += (chances[start : start + at_once] / best.sum(axis=1)) @ best
    return Law.of(custom.unit, scores, chosen, CELL_RESOLUTION)


def pointwise_law(
    custom: Custom, m: int, ties: Ties, memorises: bool, checkpoint: Checkpoint
) -> Law:
    """Each point gets its majority. A memoriser gives unseen points the first row's label."""
    on_a_tie = {Ties.COIN: 0.5, Ties.POSITIVE: 1.0, Ties.NEGATIVE: 0.0}[ties]

    def outcomes(point: int) -> Outcomes:
        leads, table = _leads(custom, point, m)
        positive = np.where(leads > 0, 1.0, np.where(leads == 0, on_a_tie, 0.0))
        tables = np.stack([(1 - positive) @ table, positive @ table])
        if memorises:
            fallback = custom.hypotheses.matrix[0, point]
            tables[:, 0] = tables[:, 0].sum() * np.array([not fallback, fallback])
        return np.array([0, custom.costs[point]]), tables

    costs, chances = _fold(
        custom, m, outcomes, lambda states, added: states + added[:, None], checkpoint
    )
    return Law.of(custom.unit, costs[:, 0] - custom.best_cost, chances, CELL_RESOLUTION)


def _masses(mean: float, m: int) -> Floats:
    values, chances = poisson(mean)
    return np.bincount(values, chances, minlength=m + 1)[: m + 1].astype(np.float64)


def _leads(custom: Custom, point: int, m: int) -> Outcomes:
    plus, minus = (_masses(m * float(chance), m) for chance in custom.cell_chances[:, point])
    ups, downs = np.nonzero(np.add.outer(np.arange(m + 1), np.arange(m + 1)) <= m)
    table = np.zeros((2 * m + 1, m + 1))
    table[ups - downs + m, ups + downs] = plus[ups] * minus[downs]
    likely = table.sum(axis=1) > _UNLIKELY
    return np.arange(-m, m + 1)[likely], table[likely]


def _fold(
    custom: Custom,
    m: int,
    outcomes_of: Callable[[int], Outcomes],
    extended: Callable[[Ints, Ints], Ints],
    checkpoint: Checkpoint,
    what_matters: Callable[[Ints], Ints] = np.asarray,
) -> tuple[Ints, Floats]:
    """Every likely final state, a row each, and its probability up to a common factor.

    Along the way, one state stands for all those that agree in `what_matters`.
    """
    from scipy.linalg import toeplitz  # Slow to load, and no other lab needs it.

    shares = custom.cell_chances.sum(axis=0)
    points = np.flatnonzero(shares > 0).tolist()
    if m > _MOST_EXAMPLES or len(points) * (m + 1) ** 2 > 4 * _MOST_NUMBERS:
        raise NoExactLaw(_TOO_LARGE)
    states: Ints = np.zeros((1, 1), dtype=np.int64)
    used: Floats = np.eye(1, m + 1)
    products = 0
    for point in points:
        checkpoint()
        outcomes, table = outcomes_of(point)
        products += used.size * len(outcomes) * (1 if point == points[-1] else m + 1)
        if len(states) * len(outcomes) > _MOST_NUMBERS or products > _MOST_PRODUCTS:
            raise NoExactLaw(_TOO_LARGE)
        # The chance that the later points take exactly the rest, after so many examples.
        completes = _masses(m * float(shares[point + 1 :].sum()), m)[::-1]
        reaches = np.array([np.correlate(completes, row, "full")[m:] for row in table])
        chances = used @ reaches.T
        likely, last = chances > _UNLIKELY, point == points[-1]
        if (
            np.count_nonzero(likely) * max(states.shape[1] + 1, 0 if last else m + 1)
            > _MOST_NUMBERS
        ):
            raise NoExactLaw(_TOO_LARGE)
        chances = chances[likely]
        old, new = np.nonzero(likely)
        states = extended(states[old], outcomes[new])
        if last:
            return states, chances
        grown = np.empty((len(states), m + 1))
        for outcome, row in enumerate(table):
            checkpoint()
            grown[new == outcome] = used[old[new == outcome]] @ toeplitz(
                row[:1] * np.eye(1, m + 1)[0], row
            )
        states, used = _merged(states, grown, what_matters(states))
    raise AssertionError("some point has weight")


def _merged(states: Ints, used: Floats, keys: Ints) -> tuple[Ints, Floats]:
    whole_rows = np.ascontiguousarray(keys).view(f"V{keys[0].nbytes}").ravel()
    order = np.argsort(whole_rows)
    starts = np.flatnonzero(np.append(True, whole_rows[order[1:]] != whole_rows[order[:-1]]))
    return states[order[starts]], np.add.reduceat(used[order], starts)
