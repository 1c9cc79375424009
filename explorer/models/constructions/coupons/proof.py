"""A proper learner must collect nearly all the ones, and that takes a logarithm."""

import math
from fractions import Fraction

from explorer.models.constructions.coupons import bounds, laws
from explorer.models.constructions.coupons.model import Coupons
from explorer.models.laws.distinct import never_drawn
from explorer.models.laws.law import CELL_RESOLUTION
from explorer.models.proofs.case import FunctionOfM, ProofCase
from explorer.models.proofs.figures import Plot
from explorer.models.proofs.shared import at_most_examples, law_figure
from explorer.models.proofs.step import (
    Budget,
    Ladder,
    LadderStep,
    Sides,
    WorkedExample,
    unless,
)
from explorer.models.proofs.symbols import Symbol

_SOURCE = "Zhang's second remark, for this class"


def _symbols(family: Coupons, threshold: Fraction) -> tuple[Symbol, ...]:
    u, r = bounds.too_many_unseen(family, threshold), bounds.to_find(family, threshold)
    many = f"{u:,}, or 2d²/r − d rounded up, where a run must find r = {r:,} zeros"
    return (
        Symbol("p", "ERM's chance of failing", r"(^|\s)p(\s|$)"),
        Symbol("U", "how many ones the sample misses", r"U|\\mu"),
        Symbol("u", many, r"(?<!m)u\b|a\^"),
        Symbol(r"\mu", "the mean of U, which is K(1 − 1/K)ᵐ"),
        Symbol("a", "how far μ is above u, or else 0", r"a\^"),
        Symbol("s", "the fewest wrong zeros with which a run fails", r"/s\b"),
    )


def ladder(case: ProofCase, family: Coupons) -> Ladder:
    m, t, delta = case.m, case.threshold, case.delta
    u, limit = bounds.too_many_unseen(family, t), bounds.too_few_examples(family, t)
    enough = bounds.enough_examples(family, max(t, Fraction(0)), delta)
    can_fail, has_ones, small_delta = bounds.conditions(family, t, delta)

    def best(n: int) -> float:
        return laws.consistent_law(family, n).failure(t)

    def half_of_many(n: int) -> float:
        unseen, chances = laws.unseen_ones(family, n)
        return min(1.0, float(chances[unseen >= u].sum())) / 2

    def mean(n: int) -> float:
        return family.ones * never_drawn(n, family.unit)

    def cantelli(n: int) -> float:
        above = max(0.0, mean(n) - u)
        return above**2 / (above**2 + mean(n)) / 2 if above else 0.0

    def markov(n: int) -> float:
        return min(1.0, mean(n) / max(1, bounds.tolerated(family, t) + 1))

    def chances(name: str, bound: FunctionOfM, at: float | None = None) -> Plot:
        return case.against_m(
            "The chance of failing",
            max(2 * family.ones, 1.05 * enough),
            ("the best proper learner", "truth", best),
            (name, "bound", bound),
            ("allowed δ", "aside", lambda n: float(delta)),
            limit=at,
        )

    too_many = unless(at_most_examples(case, max(0.0, limit), "(K − 1) ln(K/(2u))"))
    is_proper = case.theory.floor_binds(case.experiment)
    steps = (
        LadderStep(
            id="blind-guess",
            title="Zeros are a blind guess",
            source=_SOURCE,
            latex=r"\Pr[W>t] \ge p",
            relation=">=",
            reason="A proper learner must place d zeros. All unseen points look alike, so no "
            "choice among them beats ERM's random one, and a seen point is surely wrong.",
            sides=lambda: Sides(case.failure, best(m), CELL_RESOLUTION),
            figure=lambda: law_figure(case, laws.consistent_law(family, m), "ERM's exact law"),
            needs=unless((is_proper, "a learner that is known to be proper")),
            examples=lambda: case.first_at_most(best, delta),
        ),
        LadderStep(
            id="many-unseen",
            title="Unseen ones mislead",
            source=_SOURCE,
            latex=r"p \ge \Pr[U \ge u]/2",
            relation=">=",
            bounds_chance=True,
            reason="The guess finds d²/(U + d) zeros on average. If U ≥ u, that is at most r/2. So "
            "by Markov's inequality it finds r at most half of the time.",
            sides=lambda: Sides(best(m), half_of_many(m), CELL_RESOLUTION),
            figure=lambda: chances("half the chance that U ≥ u", half_of_many),
            needs=unless(can_fail),
            examples=lambda: case.first_at_most(half_of_many, delta),
        ),
        LadderStep(
            id="near-its-mean",
            title="U stays near its mean",
            source=_SOURCE,
            latex=r"\Pr[U \ge u]/2 \ge a^2/(2a^2+2\mu)",
            relation=">=",
            bounds_chance=True,
            reason="Missing one point makes it less likely to miss another, so the variance of U "
            "is at most μ. Apply Cantelli's inequality, the one-sided form of Chebyshev's.",
            sides=lambda: Sides(half_of_many(m), cantelli(m), CELL_RESOLUTION),
            figure=lambda: chances("from the mean and variance", cantelli),
            examples=lambda: case.first_at_most(cantelli, delta),
        ),
        LadderStep(
            id="collecting",
            title="Collecting is slow",
            source=_SOURCE,
            latex=r"\mu \ge 2u",
            relation=">=",
            reason="Every K examples divide μ by only about e. So to bring it from K down to 2u "
            "takes at least (K − 1) ln(K/(2u)) of them.",
            sides=lambda: Sides(mean(m), 2.0 * u),
            figure=lambda: case.against_m(
                "The mean number of unseen ones",
                max(1.5 * limit, family.ones),
                ("μ", "truth", mean),
                ("2u", "aside", lambda n: 2.0 * u),
                limit=limit,
            ),
            needs=unless(can_fail, has_ones),
            needs_of_m=too_many,
        ),
        LadderStep(
            id="logarithm",
            title="The logarithm",
            source=_SOURCE,
            latex=r"a^2/(2a^2+2\mu) > \delta",
            relation=">",
            reason="While μ ≥ 2u the left side is at least 1/6. At t = d/(2K), u is at most 3d, so "
            "each proper learner needs over (K − 1) ln(1/(12t)) on some distribution.",
            sides=lambda: Sides(cantelli(m), float(delta)),
            figure=lambda: chances("what is proved", cantelli, limit),
            needs=unless(can_fail, has_ones, small_delta),
            needs_of_m=too_many,
            examples=lambda: math.floor(limit),
            examples_fail=True,
        ),
        LadderStep(
            id="no-more",
            title="And ERM needs no more",
            source="the matching upper bound",
            latex=r"p \le \min(1, \mu/s)",
            relation="<=",
            bounds_chance=True,
            reason="ERM errs only on unseen ones, so to fail it needs U ≥ s. By Markov's "
            "inequality, K ln(K/(sδ)) examples are enough.",
            sides=lambda: Sides(best(m), markov(m), CELL_RESOLUTION),
            figure=lambda: chances("the upper bound", markov, enough),
            needs=unless((t >= 0, "a threshold of at least 0")),
        ),
    )
    return Ladder(
        "The logarithm of proper learning",
        _symbols(family, t),
        steps,
        "logarithm",
        WorkedExample.of(2500, delta="1/10", d="10", ones="1000"),
        Budget(delta, "The best proper learner", lambda: case.first_at_most(best, delta)),
    )
