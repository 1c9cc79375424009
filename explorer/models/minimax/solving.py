"""Solving one game, and the four learners against m. Both can take seconds without a pause."""

import time
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from explorer.models.arrays import Floats
from explorer.models.minimax.bracket import Bracket
from explorer.models.minimax.comparison import MOST_SIZES, Comparison, Standing
from explorer.models.minimax.erm import find_ties
from explorer.models.minimax.game import Game, TooLarge
from explorer.models.minimax.payoffs import Payoffs, Taste
from explorer.models.minimax.solution import Solution
from explorer.models.minimax.states import find_states


def solve(
    game: Game, seconds: float, publish: Callable[[tuple[Bracket, ...]], None] = lambda _: None
) -> Solution:
    """At the end of its `seconds` it gives the best certificates so far."""
    began = time.monotonic()
    states = find_states(game)
    posteriors = states.posteriors(game.m)
    payoffs = Payoffs.of(game, states.totals(game.m)[:, None] * posteriors)
    ties = find_ties(states, game.m, began + seconds / 2)
    erm = ties.fair_risks(posteriors, game.losses(game.rows)) if ties else None
    history: list[Bracket] = []

    def report(lower: float, upper: float, noise: float) -> None:
        history.append(Bracket.of(lower, upper, noise))
        publish(tuple(history))

    last = states.levels[-1]
    taste = Taste.of(game, last.counts.astype(np.int64))
    prior, rule, bracket = _certified(payoffs, began + seconds, report, taste)
    risks, uniform = payoffs.risks(rule), np.full(len(prior), 1 / len(prior))
    proved = payoffs.bayes_risk(uniform)
    return Solution(
        game=replace(game),  # Without its cached tables, since it may be sent to another process.
        bracket=bracket,
        timed_out=not bracket.closed and time.monotonic() >= began + seconds,
        history=tuple(history),
        prior=prior,
        risks=np.where(np.abs(risks) <= payoffs.noises, 0, risks),
        erm_risks=erm,
        uniform_risk=0.0 if abs(proved) <= uniform @ payoffs.noises else proved,
        fingerprints=states.fingerprints,
        keys=last.keys,
        counts=last.counts,
        weights=payoffs.chances @ prior,
        rule=rule,
    )


def _certified(
    payoffs: Payoffs,
    deadline: float,
    report: Callable[[float, float, float], None] = lambda *_: None,
    taste: Taste | None = None,
) -> tuple[Floats, Floats, Bracket]:
    """The search is not trusted: both certificates are worked out afresh from what it found."""
    from explorer.models.minimax.search import search  # SciPy is slow to load, so refuse first.

    prior, rule = search(payoffs, deadline, report, taste)
    risks = payoffs.risks(rule)
    lower, upper = payoffs.bayes_risk(prior), float(risks.max())
    return prior, rule, Bracket.of(lower, upper, payoffs.noise(prior, risks))


def compare(
    game: Game,
    goal: float | None,
    seconds: float,
    publish: Callable[[Comparison], None] = lambda _: None,
    first: int = 0,
) -> Comparison:
    """The four learners with `first` to `game.m` examples, as far as time and size allow."""
    deadline = time.monotonic() + seconds
    proper, improper = replace(game, proper=True), replace(game, proper=False)
    states = find_states(proper, or_fewer=True)
    reach = len(states.levels) - 1
    try:
        free_reach = len(find_states(improper, or_fewer=True).levels) - 1
    except TooLarge:
        free_reach = -1
    losses, lost_at = game.losses(game.rows), game.m + 1

    def standing(m: int) -> Standing:
        nonlocal lost_at  # Once ERM cannot be followed, more examples only make it harder.
        chances, posteriors = states.chances(m), states.posteriors(m)
        ties = find_ties(states, m, (time.monotonic() + deadline) / 2) if m < lost_at else None
        lost_at = lost_at if ties else min(lost_at, m)
        games = (
            ties.payoffs(posteriors, losses) if ties else None,
            Payoffs.of(proper, chances),
            Payoffs.of(improper, chances) if m <= free_reach else None,
        )
        fair = float(ties.fair_risks(posteriors, losses).max()) if ties else None
        solved = (_certified(each, deadline)[2] if each else None for each in games)
        return Standing(m, (None if fair is None else Bracket.of(fair, fair), *solved)).tightened()

    found = Comparison(())
    waiting = (
        np.unique(np.linspace(min(first, reach), reach, MOST_SIZES).round()).astype(int).tolist()
    )
    while not found.standings or time.monotonic() < deadline:
        m = None if goal is None else found.next_to_try(goal)
        if m is None and waiting:
            m = waiting.pop(0)
        elif m is None and goal is not None:
            m = found.next_skipped(goal)
        if m is None:
            break
        found = found.adding(standing(m))
        publish(found)
    return found
