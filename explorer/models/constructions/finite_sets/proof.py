"""A pseudo-simple class takes about ln(1/δ)/ε examples (Ben-David and Urner, Theorem 11(2))."""

import math
from dataclasses import replace
from fractions import Fraction

from explorer.models.constructions.finite_sets import theory
from explorer.models.constructions.finite_sets.model import FiniteSets
from explorer.models.laws.distinct import never_drawn
from explorer.models.laws.law import CELL_RESOLUTION
from explorer.models.proofs.case import FunctionOfM, ProofCase
from explorer.models.proofs.figures import Plot
from explorer.models.proofs.shared import at_most_examples, law_figure
from explorer.models.proofs.step import Ladder, LadderStep, Sides, WorkedExample, unless
from explorer.models.proofs.symbols import Symbol

_SOURCE = "Ben-David and Urner, Theorem 11(2)"
_SYMBOLS = (
    Symbol("U", "the weight beyond the largest example"),
    Symbol("j", "the fewest points that weigh more than t"),
)


def ladder(case: ProofCase, family: FiniteSets) -> Ladder:
    m, t, delta = case.m, case.threshold, case.delta
    fatal = max(0, math.floor(t * family.points) + 1) * family.unit
    limit = theory.too_few(t, delta)
    scale = 3 * limit if 0 < t < 1 else family.points

    def beyond(n: int) -> float:
        return theory.law_beyond_the_sample(family, n).failure(t)

    def all_miss(n: int) -> float:
        return never_drawn(n, fatal) if fatal <= 1 else 0.0

    def decay(rate: Fraction) -> FunctionOfM:
        return lambda n: math.exp(-max(0.0, float(rate) * n))

    def plot(bound: FunctionOfM, limit: float | None = None) -> Plot:
        return case.against_m(
            "The chance that too much lies beyond the sample",
            scale,
            ("exact", "truth", beyond),
            ("bound", "bound", bound),
            ("allowed δ", "aside", lambda n: float(delta)),
            limit=limit,
        )

    fine = unless(*theory.conditions(family, t))
    steps = (
        LadderStep(
            id="beyond",
            title="A finite set ends too soon",
            source=_SOURCE,
            latex=r"\Pr[W>t] \ge \Pr[U>t]",
            relation=">=",
            reason="A proper answer ends somewhere, and the adversary puts each next point beyond "
            "the answers to the earlier ones. Random answers gain as little as it likes.",
            sides=lambda: Sides(case.failure, beyond(m), CELL_RESOLUTION),
            figure=lambda: law_figure(case, case.law, "The exact law of the excess error"),
            needs=unless(
                (not case.is_own, "hidden places, and your learner has the points renumbered"),
                (case.theory.floor_binds(case.experiment), "a proper learner"),
            ),
        ),
        LadderStep(
            id="last-points",
            title="Missing the last points",
            source=_SOURCE,
            latex=r"\Pr[U>t] = (1-j/n)^m",
            relation="=",
            reason="U is above t exactly if every example misses the last j points.",
            sides=lambda: Sides(beyond(m), all_miss(m), CELL_RESOLUTION),
            figure=lambda: replace(
                law_figure(case, theory.law_beyond_the_sample(family, m), "The exact law of U"),
                axis="weight U",
            ),
            needs=unless((t < 1, "a threshold under 1")),
        ),
        LadderStep(
            id="exponent",
            title="They weigh little",
            source=_SOURCE,
            latex=r"(1-j/n)^m \ge e^{-3tm}",
            relation=">=",
            reason="The last j points weigh at most 2t, and up to t = 1/4 an example misses that "
            "much with chance at least exp(−3t).",
            sides=lambda: Sides(all_miss(m), decay(3 * t)(m)),
            figure=lambda: plot(decay(3 * t)),
            needs=fine,
        ),
        LadderStep(
            id="theorem-11",
            title="Some examples are needed",
            source=_SOURCE,
            latex=r"e^{-3tm} \ge \delta",
            relation=">=",
            reason="So up to m = ln(1/δ)/(3t) every proper learner fails too often on some "
            "placing, though it knows every label. A simple class would need no examples.",
            sides=lambda: Sides(decay(3 * t)(m), float(delta)),
            figure=lambda: plot(decay(3 * t), limit),
            needs=fine or unless(at_most_examples(case, limit, "ln(1/δ)/(3t)")),
        ),
        LadderStep(
            id="enough",
            title="But not many",
            source=_SOURCE,
            latex=r"\Pr[U>t] \le e^{-tm}",
            relation="<=",
            bounds_chance=True,
            reason="Number the points, and copy the known labels up to the largest example. Then "
            "W ≤ U, so ln(1/δ)/t examples are enough, whatever the weights.",
            sides=lambda: Sides(beyond(m), decay(t)(m), CELL_RESOLUTION),
            figure=lambda: plot(decay(t), theory.enough_if_told(t, delta) if t > 0 else None),
            needs=unless((t > 0, "a threshold above 0")),
        ),
    )
    return Ladder(
        "Known labels, on a pseudo-simple class",
        _SYMBOLS,
        steps,
        "theorem-11",
        WorkedExample.of(8, "told-labels", delta="1/20", points="100"),
    )
