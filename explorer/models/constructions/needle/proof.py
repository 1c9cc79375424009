"""Fano's method: to find one point among M, a sample must hold about ln M nats."""

import math
from collections.abc import Callable
from functools import cache

from explorer.models.constructions.needle import bounds, laws
from explorer.models.constructions.needle.model import Needle
from explorer.models.proofs.case import FunctionOfM, ProofCase
from explorer.models.proofs.figures import Plot
from explorer.models.proofs.shared import law_figure
from explorer.models.proofs.step import (
    Budget,
    Ladder,
    LadderStep,
    Sides,
    WorkedExample,
    unless,
)
from explorer.models.proofs.symbols import Symbol

_SOURCE = "Fano's method"
_SYMBOLS = (
    Symbol("p", "the least chance of missing the needle", r"(^|\s)p(\s|$)"),
    Symbol(r"p_{\mathrm{Fano}}", "the least p with h(p) + p ln(M − 1) ≥ ln M − I"),
    Symbol("I", "the doubt that the sample removes, on average", r"I(?!_)|Fano"),
    Symbol("F(x)", "the bound 1 − (x + ln 2)/ln M", r"F\("),
    Symbol("I_1", "the information in one example"),
    Symbol("k", "the mean evidence in a label at the needle, 2γ ln((1 + 2γ)/(1 − 2γ))"),
    Symbol("p_2", "the least chance of missing, if only two points could be the needle"),
    Symbol(r"\rho", "how alike two places look in one example, 1 − 2(1 − √(1 − 4γ²))/M"),
)


def ladder(case: ProofCase, family: Needle) -> Ladder:
    points, m, delta = family.sites, case.m, case.delta
    limit, rounding = bounds.fano_examples(family, delta), laws.resolution(family)
    # The information is an integral of some hundred terms, each rounded as the law is.
    error = 1000 * rounding

    @cache
    def missing(n: int) -> float:
        return laws.chance_of_missing(family, n, case.checkpoint)

    @cache
    def information(n: int) -> float:
        return laws.information(family, n, case.checkpoint)

    def sharp(n: int) -> float:
        return bounds.sharp_fano(points, information(n))

    def of_examples(n: int) -> float:
        return n * bounds.information_of_one(family)

    def evidence(n: int) -> float:
        return bounds.mean_evidence(family, n)

    def fano(nats: FunctionOfM) -> FunctionOfM:
        return lambda n: bounds.fano(points, nats(n))

    def two_points(n: int) -> float:
        return bounds.two_points(family, n)

    def union(n: int) -> float:
        return min(1.0, bounds.union_bound(family, n))

    def sides(left: FunctionOfM, right: FunctionOfM) -> Callable[[], Sides]:
        return lambda: Sides(left(m), right(m), rounding, error=error)

    def price(bound: FunctionOfM) -> Callable[[], int | None]:
        return lambda: case.first_at_most(bound, delta)

    def chances(title: str, name: str, bound: FunctionOfM, at: float | None = None) -> Plot:
        return case.against_m(
            title,
            2 * case.theory.scale,
            ("the best learner", "truth", missing),
            (name, "bound", lambda n: max(0.0, bound(n))),
            ("allowed δ", "aside", lambda n: float(delta)),
            limit=at,
        )

    def nats(title: str, name: str, bound: FunctionOfM) -> Plot:
        return case.against_m(
            title,
            1.5 * case.theory.scale,
            ("the information I", "truth", information),
            (name, "bound", bound),
            ("all of it: ln M", "aside", lambda n: math.log(points)),
        )

    only_the_needle = unless((case.threshold < family.unit, "a threshold under 2γ/M"))
    steps = (
        LadderStep(
            id="finding",
            title="Learning is finding",
            source=_SOURCE,
            latex=r"\Pr[W>t] \ge p",
            relation=">=",
            reason="Every labeling but the needle's own costs at least 2γ/M, and so fails. The "
            "largest lead is the likeliest needle, so naming it misses least.",
            sides=lambda: Sides(case.failure, missing(m), rounding),
            figure=lambda: law_figure(case, case.law, "The learner's exact law"),
            needs=only_the_needle,
            examples=price(missing),
        ),
        LadderStep(
            id="fano",
            title="Fano's inequality",
            source=_SOURCE,
            latex=r"p \ge p_{\mathrm{Fano}}",
            relation=">=",
            bounds_chance=True,
            reason="Doubt, or entropy, falls from ln M to ln M − I. To remove the rest, say "
            "whether the guess missed (a doubt of h(p)), and if so which of M − 1 points is right.",
            sides=sides(missing, sharp),
            figure=lambda: chances("The chance of missing the needle", "Fano's bound", sharp),
            examples=price(sharp),
        ),
        LadderStep(
            id="simplify",
            title="Solve for the chance",
            source=_SOURCE,
            latex=r"p_{\mathrm{Fano}} \ge 1-(I+\ln 2)/\ln M",
            relation=">=",
            bounds_chance=True,
            reason="The doubt h(p) about a yes or no is at most ln 2, and M − 1 is less than M.",
            sides=sides(sharp, fano(information)),
            figure=lambda: chances(
                "The chance of missing the needle", "the simpler bound", fano(information)
            ),
            examples=price(fano(information)),
        ),
        LadderStep(
            id="one-example",
            title="One example at a time",
            source=_SOURCE,
            latex=r"F(I) \ge F(m\,I_1)",
            relation=">=",
            bounds_chance=True,
            reason="Given the needle, the examples are independent. So m of them hold at most m "
            "times the information of one.",
            sides=sides(fano(information), fano(of_examples)),
            figure=lambda: nats("Information in nats", "m times that of one", of_examples),
            examples=price(fano(of_examples)),
        ),
        LadderStep(
            id="no-needle",
            title="Compare with no needle",
            source=_SOURCE,
            latex=r"F(m\,I_1) \ge F(mk/M)",
            relation=">=",
            bounds_chance=True,
            reason="Information is at most the mean evidence (KL divergence) against any fixed "
            "distribution. Take ½ − γ everywhere: only one example in M tells against it.",
            sides=sides(fano(of_examples), fano(evidence)),
            figure=lambda: nats("Information in nats", "mk/M", evidence),
            examples=price(fano(evidence)),
        ),
        LadderStep(
            id="logarithm",
            title="The price of M choices",
            source=_SOURCE,
            latex=r"F(mk/M) > \delta",
            relation=">",
            reason="This holds while m < M((1 − δ) ln M − ln 2)/k. So at a fixed margin, the "
            "examples needed for each point grow at least like ln M.",
            sides=lambda: Sides(fano(evidence)(m), float(delta)),
            figure=lambda: chances(
                "The chance of missing, and what is proved",
                "bound",
                fano(evidence),
                math.ceil(limit) - 1,
            ),
            needs=unless((limit > 0, "(1 − δ) ln M > ln 2")),
            needs_of_m=unless(
                (m < limit, f"m < M((1 − δ) ln M − ln 2)/k, so at most {math.ceil(limit) - 1:,}")
            ),
        ),
        LadderStep(
            id="two-points",
            title="What two points give",
            source="Le Cam's method, for comparison",
            latex=r"p \ge p_2",
            relation=">=",
            bounds_chance=True,
            reason="Tell the learner two points, of which one is the needle. That only helps. This "
            "bound has no ln M, but it has ln(1/δ), so it wins for few points and a small δ.",
            sides=lambda: Sides(missing(m), two_points(m), rounding),
            figure=lambda: chances("The chance of missing the needle", "two points", two_points),
        ),
        LadderStep(
            id="no-more",
            title="And ERM needs no more",
            source="a union bound",
            latex=r"p \le \min(1, (M-1)\rho^m)",
            relation="<=",
            bounds_chance=True,
            reason="One other point draws level with the needle with chance at most ρᵐ, by "
            "Chernoff's bound, and there are M − 1 of them. So the rate ln M is also enough.",
            sides=lambda: Sides(missing(m), union(m), rounding),
            figure=lambda: case.against_m(
                "The chance of missing the needle",
                1.05 * (enough := bounds.union_examples(family, delta)),
                ("ERM", "truth", missing),
                ("the upper bound", "bound", union),
                ("allowed δ", "aside", lambda n: float(delta)),
                limit=enough,
            ),
        ),
    )
    return Ladder(
        "Fano's method",
        _SYMBOLS,
        steps,
        "logarithm",
        WorkedExample.of(1024, delta="1/4", points="256", margin="1/4"),
        None if only_the_needle else Budget(delta, "The best learner", price(missing)),
    )
