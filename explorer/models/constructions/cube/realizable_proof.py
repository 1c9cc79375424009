"""The realizable lower bound of Ehrenfeucht, Haussler, Kearns and Valiant: a cube with no noise."""

import math
from collections.abc import Callable
from fractions import Fraction

import numpy as np
from scipy.special import betainc

from explorer.models.constructions.cube import bounds
from explorer.models.constructions.cube.model import Cube
from explorer.models.laws.counts import Masses, binomial_at_least
from explorer.models.laws.distinct import distinct_cells, never_drawn
from explorer.models.laws.law import CELL_RESOLUTION
from explorer.models.proofs.case import FunctionOfM, ProofCase
from explorer.models.proofs.figures import Plot, TraceStyle
from explorer.models.proofs.shared import at_most_examples, chance_from_mean, law_figure
from explorer.models.proofs.step import Budget, Ladder, LadderStep, Sides, WorkedExample, unless
from explorer.models.proofs.symbols import Symbol

REALIZABLE = WorkedExample.of(
    31, delta="1/100", threshold="1/100", d="10", margin="1/2", mass="2/25"
)
NOISY = WorkedExample.of(50, d="100", margin="1/10", mass="1/2")
_SOURCE = "Ehrenfeucht, Haussler, Kearns and Valiant"
_SYMBOLS = (
    Symbol("G", "the weight of the unseen points that a coin would label wrongly"),
    Symbol("u", "how many of the d points are unseen", r"\[u"),
    Symbol("n", "how many examples land on the d points", r"\[n"),
    Symbol("w", "the weight of the d rare points together"),
)


def ladder(case: ProofCase, family: Cube) -> Ladder:
    d, mass, m, t, delta = family.sites, family.mass, case.m, case.threshold, case.delta
    limit, allowed = bounds.too_few_without_noise(family), math.floor(t / family.unit)

    def unseen(n: int) -> Masses:
        seen, chances = distinct_cells(d, mass, n)
        return Masses(d - seen, chances)

    def guesses_fail(n: int) -> float:
        if not 0 <= allowed < d:
            return float(allowed < 0)
        counts, chances = unseen(n)
        many = counts > allowed
        return float(chances[many] @ betainc(allowed + 1, counts[many] - allowed, 0.5))

    def most_unseen(n: int) -> float:
        counts, chances = unseen(n)
        return float(np.sum(chances[2 * counts > d]))

    def few_land(n: int) -> float:
        return 1 - binomial_at_least((d + 1) // 2, n, mass)

    def by_markov(n: int) -> float:
        return float(1 - 2 * n * mass / d)

    def none_lands(n: int) -> float:
        return never_drawn(n, mass) / 2

    def by_assouad(n: int) -> float:
        return chance_from_mean(case, float(mass / 2) * never_drawn(n, mass / d), mass)

    def price(chance: FunctionOfM) -> Callable[[], int | None]:
        return lambda: case.first_at_most(lambda n: chance(n) / 2, delta)

    def compared(title: str, exact: FunctionOfM, bound: FunctionOfM, reach: Fraction) -> Plot:
        curves: tuple[tuple[str, TraceStyle, FunctionOfM], ...] = (
            ("exact", "truth", exact),
            ("bound", "bound", lambda n: max(0, bound(n))),
        )
        return case.against_m(title, reach / mass, *curves)

    def under_least_failure(bound: FunctionOfM) -> Callable[[], Plot]:
        title = "The least chance of failing, and its bound"
        return lambda: compared(title, guesses_fail, bound, Fraction(3 * d))

    def least_failure(n: int) -> float:
        return case.law_of("posterior", n).failure(t)

    quarter = unless((t <= mass / 4, "a threshold of at most w/4"))
    steps = (
        LadderStep(
            id="guesses",
            title="An unseen point is a guess",
            source=_SOURCE,
            latex=r"\Pr[W>t] \ge \Pr[G>t]",
            relation=">=",
            reason="The sample says nothing of an unseen point's label. Whatever a learner says "
            "there, it is wrong as often as a fair coin.",
            sides=lambda: Sides(case.failure, guesses_fail(m), CELL_RESOLUTION),
            figure=lambda: law_figure(case, case.law, "The exact law of the excess error"),
            examples=lambda: case.first_at_most(guesses_fail, delta),
        ),
        LadderStep(
            id="half-wrong",
            title="Half of the guesses are wrong",
            source=_SOURCE,
            latex=r"\Pr[G>t] \ge \frac{1}{2}\Pr[u>d/2]",
            relation=">=",
            reason="At least half of the guesses are wrong at least half of the time. With more "
            "than d/2 guesses, that costs more than w/4.",
            sides=lambda: Sides(guesses_fail(m), most_unseen(m) / 2, CELL_RESOLUTION),
            figure=under_least_failure(lambda n: most_unseen(n) / 2),
            needs=quarter,
            examples=price(most_unseen),
        ),
        LadderStep(
            id="few-land",
            title="An example shows one point",
            source=_SOURCE,
            latex=r"\Pr[u>d/2] \ge \Pr[n<d/2]",
            relation=">=",
            reason="Fewer than d/2 examples on the rare points leave more than d/2 of them "
            "unseen. This forgets that examples repeat.",
            sides=lambda: Sides(most_unseen(m), few_land(m), CELL_RESOLUTION),
            figure=lambda: compared(
                "The chance that most points are unseen", most_unseen, few_land, Fraction(3 * d, 2)
            ),
            examples=price(few_land),
        ),
        LadderStep(
            id="markov",
            title="Few examples are rare ones",
            source="Markov's inequality",
            latex=r"\Pr[n<d/2] \ge 1-2mw/d",
            relation=">=",
            bounds_chance=True,
            reason="On average only mw examples land on the rare points. The easy point takes "
            "the rest, and teaches nothing.",
            sides=lambda: Sides(few_land(m), by_markov(m), 1e-14),
            figure=lambda: compared(
                "The chance of few rare examples", few_land, by_markov, Fraction(d)
            ),
            examples=price(by_markov),
        ),
        LadderStep(
            id="ehkv",
            title="The realizable rate",
            source=_SOURCE,
            latex=r"\frac{1}{2}(1-2mw/d) > \delta",
            relation=">",
            reason="Up to m = d/(4w) every learner fails a quarter of the time, on average. "
            "With the easy point the VC dimension is D = d + 1, so for t ≤ 1/8, w = 8t "
            "gives m = (D − 1)/(32t).",
            sides=lambda: Sides(by_markov(m) / 2, float(delta)),
            figure=lambda: case.against_m(
                "The least chance of failing, and what is proved",
                8 * limit,
                ("exact", "truth", guesses_fail),
                ("bound", "bound", lambda n: max(0, by_markov(n) / 2)),
                ("allowed δ", "aside", lambda n: float(delta)),
                limit=limit,
            ),
            needs=quarter or unless((delta < Fraction(1, 4), "δ < 1/4")),
            needs_of_m=unless(at_most_examples(case, limit, "d/(4w)")),
            examples=lambda: math.floor(limit),
            examples_fail=True,
        ),
        LadderStep(
            id="none-lands",
            title="The price of a small δ",
            source="the same guesses, with no rare example at all",
            latex=r"\Pr[G>t] \ge \frac{1}{2}(1-w)^m",
            relation=">=",
            reason="If every example is the easy point, all d labels are guesses. So about "
            "ln(1/δ)/w examples are needed as well.",
            sides=lambda: Sides(guesses_fail(m), none_lands(m), CELL_RESOLUTION),
            figure=under_least_failure(none_lands),
            needs=unless((t < mass / 2, "a threshold under w/2")),
        ),
        LadderStep(
            id="never-seen",
            title="Assouad's method, without noise",
            source="Zhang, Lemmas 5 and 6",
            latex=r"\Pr[G>t] \ge (\frac{w}{2}(1-w/d)^m-t)/(w-t)",
            relation=">=",
            bounds_chance=True,
            reason="A point is unseen with chance (1 − w/d)ᵐ, which gives the mean of G, and G is "
            "never above w. This route often rules out more.",
            sides=lambda: Sides(guesses_fail(m), by_assouad(m), CELL_RESOLUTION),
            figure=under_least_failure(by_assouad),
            needs=unless((t < mass, "a threshold under w")),
        ),
    )
    # Without noise an example can only mend a point, so the chance of failing never rises.
    budget = Budget(
        delta, "The learner that fails least", lambda: case.first_at_most(least_failure, delta)
    )
    return Ladder(
        "The realizable lower bound",
        _SYMBOLS,
        steps,
        "ehkv",
        REALIZABLE,
        budget if 0 <= t < mass else None,
        ("With noise", NOISY),
    )
