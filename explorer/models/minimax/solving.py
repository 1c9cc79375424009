"""Solving one game, and the four learners against m. Both can take seconds without a pause."""

import time
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from explorer.models.arrays import Floats
from explorer.models.minimax.comparison import MOST_SIZES, Comparison, Standing
from explorer.models.minimax.erm import find_ties
from explorer.models.minimax.game import Game, TooLarge
from explorer.models.minimax.payoffs import Payoffs, Taste
from explorer.models.minimax.solution import Bracket, Solution
from explorer.models.minimax.states import find_states


def solve(
    game: Game, seconds: float, publish: Callable[[tuple[Bracket, ...]], None] = lambda _: None
) -> Solution:
    """At the end of its `seconds` it gives the best certificates so far."""
    began = time.monotonic()
    states = find_states(game)
    posteriors = states.posteriors(game.m)
    payoffs = Payoffs.of(game, states.totals(game.m)[:, None] * posteriors)
    ties = find_ties(states, game.m)
    erm = ties.fair_risks(posteriors, game.losses(game.rows)) if ties else None
    history: list[Bracket] = []

    def report(lower: float, upper: float) -> None:
        upper = min([upper, *(each.upper for each in history[-1:])])
        history.append(Bracket(min(lower, upper), upper))
        publish(tuple(history))

    last = states.levels[-1]
    taste = Taste.of(game, last.counts.astype(np.int64))
    prior, rule, bracket = _certified(payoffs, began + seconds, report, taste)
    return Solution(
        game=replace(game),  # Without its cached tables, since it may be sent to another process.
        bracket=bracket,
        history=tuple(history),
        prior=prior,
        risks=payoffs.risks(rule),
        erm_risks=erm,
        uniform_risk=payoffs.bayes_risk(np.full(len(prior), 1 / len(prior))),
        fingerprints=states.fingerprints,
        keys=last.keys,
        counts=last.counts,
        weights=payoffs.chances @ prior,
        rule=rule,
    )


def _certified(
    payoffs: Payoffs,
    deadline: float,
    report: Callable[[float, float], None] = lambda a, b: None,
    taste: Taste | None = None,
) -> tuple[Floats, Floats, Bracket]:
    """The search is not trusted: both certificates are worked out afresh from what it found."""
    from explorer.models.minimax.search import search  # SciPy is slow to load, so refuse first.

    prior, rule = search(payoffs, deadline, report, taste)
    upper = float(payoffs.risks(rule).max())
    return prior, rule, Bracket(min(payoffs.bayes_risk(prior), upper), upper)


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
    losses = game.losses(game.rows)

    def standing(m: int) -> Standing:
        chances, posteriors, ties = states.chances(m), states.posteriors(m), find_ties(states, m)
        games = (
            ties.payoffs(posteriors, losses) if ties else None,
            Payoffs.of(proper, chances),
            Payoffs.of(improper, chances) if m <= free_reach else None,
        )
        fair = float(ties.fair_risks(posteriors, losses).max()) if ties else None
        solved = (_certified(each, deadline)[2] if each else None for each in games)
        return Standing(m, (None if fair is None else Bracket(fair, fair), *solved))

    found = Comparison(())
    waiting = (
        np.unique(np.linspace(min(first, reach), reach, MOST_SIZES).round()).astype(int).tolist()
    )
    while not found.standings or time.monotonic() < deadline:
        m = None if goal is None else found.next_to_try(goal)
        if m is None and not waiting:
            break
        found = found.adding(standing(waiting.pop(0) if m is None else m))
        publish(found)
    return found
