"""Proper learning is slow (Ben-David and Urner, Theorems 9 and 11, Corollaries 12 and 13)."""

import math
from fractions import Fraction

from explorer.models.constructions.pairs import bounds
from explorer.models.constructions.pairs.model import Pairs
from explorer.models.errors import NoExactLaw
from explorer.models.laws.distinct import never_drawn
from explorer.models.laws.majority import mean_majority_error
from explorer.models.proofs.case import ProofCase
from explorer.models.proofs.coins import overlap_by_integral
from explorer.models.proofs.figures import Plot, Trace
from explorer.models.proofs.shared import (
    at_most_examples,
    capped_mean,
    jensen,
    law_figure,
    mean_to_probability,
    square_root,
)
from explorer.models.proofs.step import Ladder, LadderStep, Note, Sides, WorkedExample, unless
from explorer.models.proofs.symbols import VOTES, Symbol

_MOST_POINTS_DRAWN = 16
_NOT_ERM = Note(
    "The text takes ERM to be balanced. The bound holds for both, but they differ: at d = 100, "
    "ε = 1/10 and δ = 1/32 the balanced rule needs 2,080 examples, and ERM 3,485.",
    WorkedExample.of(2080, delta="1/32", d="100", epsilon="1/10"),
)
_RATE = Note(
    "Read the printed d/ε² as a rate, up to a constant. At d = 1, ε = 1/10 and m = 99 the mean "
    "excess is 0.0044, which is not above ε/2.",
    WorkedExample.of(99, d="1", epsilon="1/10"),
)
_READING = Note(
    "Theorem 11 does not define its k. We read it as the size of the smallest set of disputed "
    "points that is not shattered, for which this step proves it. "
    "With room for d ones, k = d + 1.",
    WorkedExample.of(22, delta="1/100", d="1", epsilon="1/10"),
)
_SYMBOLS = (
    Symbol("V", "W, capped at 2ε"),
    Symbol(r"\mathrm{balanced}", "the rule that keeps each pair's more often seen point"),
    *VOTES,
    Symbol("k", "d + 1 points, all labelled 1", r"\(k"),
    Symbol(r"\Omega", "examples needed, up to a constant"),
    Symbol(r"\mathrm{e}", "Euler's number"),
)


def ladder(case: ProofCase, family: Pairs) -> Ladder:
    d, epsilon, m, learner = family.room, family.margin, case.m, case.experiment.learner
    scale, limit, t = d / (2 * epsilon**2), bounds.too_few(family), case.threshold

    def least(n: int) -> float:
        return case.theory.floor(n, case.checkpoint)

    def proved(n: int) -> float:
        return bounds.proved_chance(family, n, t) if t < 2 * epsilon else math.nan

    def unseen(n: int) -> float:
        return sum(float(d * each) * never_drawn(n, each) for each in family.weights)

    def balanced() -> Sides:
        law = case.law_of("balanced", m)
        return Sides(
            law.mean,
            float(epsilon) * overlap_by_integral(m, Fraction(1, d), epsilon),
            law.resolution,
        )

    steps = (
        mean_to_probability(
            case,
            2 * epsilon,
            r"2\varepsilon",
            "as in Zhang, Lemma 6",
            "V is never above 2ε, so a high mean forces a fair chance of failing. A learner that "
            "uses all d ones has V = W.",
            capped=True,
        ),
        LadderStep(
            id="balanced",
            title="Balanced has the least proper mean",
            source="Ben-David and Urner, Theorem 9",
            latex=r"\mathrm{E}[V] \ge \mathrm{E}[W_{\mathrm{balanced}}]",
            relation=">=",
            reason="Using all d ones can only help, and the d points with the most expected weight "
            "are the winners of the pairs. Hedge fails less often, but has a higher mean.",
            sides=lambda: Sides(
                capped_mean(case.law, 2 * epsilon), least(m), max(1e-11, case.law.resolution)
            ),
            figure=lambda: case.against_m(
                "The exact mean excess",
                scale * 3 / 4,
                ("ERM", "truth", lambda n: case.law_of("erm", n).mean),
                ("balanced rule", "bound", least),
            ),
            needs=unless(
                (not case.is_own, "a learner that is known to be proper"),
                (case.is_own or learner.is_proper(family), "a proper learner"),
            ),
            note=_NOT_ERM,
        ),
        LadderStep(
            id="coin",
            title="Each pair is a coin",
            source="Ben-David and Urner, Theorem 9",
            latex=r"\mathrm{E}[W_{\mathrm{balanced}}] = 2\varepsilon\;\mathrm{E}[e(n)]",
            relation="=",
            reason="An example in a pair is a toss that favours the heavy point, and keeping the "
            "light one costs 2ε/d.",
            sides=balanced,
            figure=lambda: law_figure(
                case, case.law_of("balanced", m), "The exact law of the balanced rule"
            ),
        ),
        jensen(case, family, "Ben-David and Urner, Theorem 9"),
        square_root(case, family),
        LadderStep(
            id="theorem-9",
            title="The slow rate",
            source="Ben-David and Urner, Theorem 9",
            latex=r"(\varepsilon(1-2\varepsilon\sqrt{m/d})-t)/(2\varepsilon-t) > 1/32",
            relation=">",
            reason="The steps together bound the chance of failing. So up to m = d/(20ε²), every "
            "proper learner has a distribution on which it fails too often.",
            sides=lambda: Sides(proved(m), 1 / 32),
            figure=lambda: case.against_m(
                "The chance of failing, and what is proved",
                2 * limit,
                ("balanced rule", "truth", lambda n: case.law_of("balanced", n).failure(t)),
                ("bound", "bound", lambda n: max(0, proved(n))),
                ("1/32", "aside", lambda n: 1 / 32),
                limit=limit,
            ),
            needs=unless(
                (t <= epsilon / 2, "a threshold of at most ε/2"),
                at_most_examples(case, limit, "d/(20ε²)"),
            ),
            note=_RATE,
        ),
        _known_labels(case, d + 1, epsilon),
        LadderStep(
            id="improper",
            title="Leaving the class is fast",
            source="Ben-David and Urner, Corollaries 12 and 13",
            latex=r"\mathrm{E}[\mathrm{memoriser’s\ error}] \le 2d/(\mathrm{e}\,m)",
            relation="<=",
            reason="A memoriser errs only on unseen points, and none of the 2d adds more than "
            "1/(em). So on this family it is fast, and ERM is not.",
            sides=lambda: Sides(unseen(m), 2 * d / (math.e * m) if m else math.inf),
            figure=lambda: case.against_m(
                "The mean true error",
                8 * d,
                ("balanced rule", "truth", lambda n: least(n) + float(family.best_error)),
                ("memoriser", "bound", unseen),
                ("best in the class", "aside", lambda n: float(family.best_error)),
            ),
            needs=unless((m > 0, "at least one example")),
        ),
    )
    return Ladder(
        "Why proper learning is slow",
        _SYMBOLS,
        steps,
        "theorem-9",
        WorkedExample.of(40, delta="1/100", d="4", epsilon="1/20"),
    )


def _known_labels(case: ProofCase, k: int, epsilon: Fraction) -> LadderStep:
    """k points labelled 1, with room for all but one. A lone pair would fit whole once d > 1."""
    middle = (1 - (k - 2) * epsilon) / k
    limit = math.log(1 / (4 * case.delta)) / float(6 * k * epsilon**2)

    def weights() -> tuple[float, float]:
        if middle < epsilon:
            raise NoExactLaw(f"No weights of {k:,} points leave one of them lighter by 2ε.")
        return float(middle + epsilon), float(middle - epsilon)

    def sides() -> Sides:
        weights()
        # Only the examples on the two suspects tell anything, and they toss a coin.
        error = mean_majority_error(case.m, 2 * middle, epsilon / (2 * middle))
        return Sides(error, float(case.delta))

    def figure() -> Plot:
        (heavy, light), others = weights(), range(2, min(k, _MOST_POINTS_DRAWN) + 1)
        return Plot(
            f"The weights of k = {k:,} points labelled 1",
            "points" if k <= _MOST_POINTS_DRAWN else f"the first {_MOST_POINTS_DRAWN} points",
            (
                Trace.of("lighter by 2ε: the one to give up", "marked bars", [1], [light]),
                Trace.of("heavy", "bars", others, [heavy] * len(others)),
            ),
        )

    return LadderStep(
        id="known-labels",
        title="Even with known labels",
        source="Ben-David and Urner, Theorem 11(3)",
        latex=r"\Pr[\mathrm{wrong\ point}] > \delta,\ \mathrm{so}\ "
        r"\Omega(\ln(1/\delta)/(k\varepsilon^2))",
        relation=">",
        reason="A new family: of k known ones, one must be given up, and either of two may be "
        "2ε lighter. On the left is the best test's mean error, at least ¼ exp(−6kε²m).",
        sides=sides,
        figure=figure,
        needs=unless(
            (4 * k * epsilon <= 1, f"ε ≤ 1/(4k), which is 1/{4 * k:,}"),
            (case.threshold < 2 * epsilon, "a threshold under 2ε"),
            (limit > 0, "δ < 1/4"),
            at_most_examples(case, limit, "ln(1/(4δ))/(6kε²)"),
        ),
        note=_READING,
    )
