"""Proper learning is slow (Ben-David and Urner, Theorems 9 and 11, Corollaries 12 and 13)."""

import math
from fractions import Fraction

from explorer.models.constructions.pairs import Pairs
from explorer.models.declarations import Memorises, OneLabel
from explorer.models.laws import floor
from explorer.models.numbers import HALF
from explorer.models.proofs.case import Case
from explorer.models.proofs.coins import convex_vote_error, le_cam_examples, vote_error
from explorer.models.proofs.figures import Plot, Trace
from explorer.models.proofs.shared import at_most_examples, jensen, law_figure, mean_to_probability
from explorer.models.proofs.step import Ladder, Note, Numbers, Sides, Step, unless

_NOT_ERM = Note(
    "The text takes ERM to be balanced. The bound holds for both, but they differ: at d = 100, "
    "ε = 1/10 and δ = 1/32 the balanced rule needs 2,080 examples, and ERM 3,485.",
    Numbers.of(2080, delta="1/32", d="100", epsilon="1/10"),
)
_RATE = Note(
    "Read the printed d/ε² as a rate, up to a constant. At d = 1, ε = 1/10 and m = 99 the mean "
    "excess is 0.0044, which is not above ε/2.",
    Numbers.of(99, d="1", epsilon="1/10"),
)
_READING = Note(
    "Theorem 11 does not define its k. We read it as the size of the smallest set of disputed "
    "points that is not shattered; this is only a reading. One pair has k = 2; "
    "d pairs have k = d + 1.",
    Numbers.of(22, delta="1/100", d="1", epsilon="1/10"),
)


def ladder(case: Case, family: Pairs) -> Ladder:
    d, epsilon, m, learner = family.room, family.margin, case.m, case.experiment.learner
    scale, limit = d / (2 * epsilon**2), d / (16 * epsilon**2)
    rule = learner.declare(case.experiment.setting)
    fills_room = not (case.is_own or isinstance(rule, Memorises | OneLabel))

    def least(n: int) -> float:
        return floor(family, n)

    def together(n: int) -> float:
        return float(2 * epsilon) * convex_vote_error(Fraction(n, d), epsilon)

    def unseen(n: int) -> float:
        return sum(float(d * each) * math.exp(n * math.log1p(-each)) for each in family.weights)

    def balanced() -> Sides:
        law = case.law_of("balanced", m)
        return Sides(law.mean, least(m), law.resolution)

    steps = (
        mean_to_probability(
            case,
            2 * epsilon if fills_room else HALF + epsilon,
            r"2\varepsilon" if fills_room else r"\frac{1}{2}+\varepsilon",
            "as in Zhang, Lemma 6",
            f"This learner's W is never above {'2ε' if fills_room else '½ + ε'}, so a high mean "
            "forces a fair chance of failing.",
        ),
        Step(
            id="balanced",
            title="The best proper rule is balanced",
            source="Ben-David and Urner, Theorem 9",
            latex=r"\mathrm{E}\,W \ge \mathrm{E}\,W_{\mathrm{balanced}}",
            relation=">=",
            reason="There is room for d ones, and given the sample the d points with the most "
            "expected weight are the winners of the pairs.",
            sides=lambda: Sides(case.law.mean, least(m), max(1e-11, case.law.resolution)),
            figure=lambda: case.against_m(
                "The exact chance of failing",
                scale * 3 / 4,
                ("ERM", "truth", lambda n: case.law_of("erm", n).failure(case.threshold)),
                ("balanced", "bound", lambda n: case.law_of("balanced", n).failure(case.threshold)),
                ("δ", "aside", lambda n: float(case.delta)),
            ),
            outside=unless(
                (not case.is_own, "a learner that is known to be proper"),
                (case.is_own or learner.is_proper(family), "a proper learner"),
            ),
            note=_NOT_ERM,
        ),
        Step(
            id="coin",
            title="Each pair is a coin",
            source="Ben-David and Urner, Theorem 9",
            latex=r"\mathrm{E}\,W_{\mathrm{balanced}} = 2\varepsilon\;\mathrm{E}\,e(n)",
            relation="=",
            reason="An example in a pair is a toss that favours the heavy point, and keeping the "
            "light one costs 2ε/d.",
            sides=balanced,
            figure=lambda: law_figure(
                case, case.law_of("balanced", m), "The exact law of the balanced rule"
            ),
        ),
        jensen(case, family, "Ben-David and Urner, Theorem 9"),
        Step(
            id="theorem-9",
            title="The slow rate",
            source="Ben-David and Urner, Theorem 9",
            latex=r"2\varepsilon\; e_{\mathrm{convex}}(m/d) \ge \varepsilon/2",
            relation=">=",
            reason="With 1/(16ε²) tosses a vote is still wrong a quarter of the time. The "
            "constant 16 is checked on a grid, not proved.",
            sides=lambda: Sides(together(m), float(epsilon / 2)),
            figure=lambda: case.against_m(
                "The least mean excess of a proper learner",
                scale / 2,
                ("exact", "truth", least),
                ("bound", "bound", together),
                ("ε/2", "aside", lambda n: float(epsilon / 2)),
                limit=limit,
            ),
            outside=unless(at_most_examples(case, limit, "d/(16ε²)")),
            proved=False,
            note=_RATE,
        ),
        Step(
            id="known-labels",
            title="Known labels (KLCL), on one pair",
            source="Ben-David and Urner, Theorem 11",
            latex=r"e(m) > \delta,\ \mathrm{so\ it\ takes}\ \Omega(\ln(1/\delta)/(k\varepsilon^2))",
            relation=">",
            reason="KLCL tells all labels and hides the weights. Whatever d is, one pair gets all "
            "m examples here, and its light point is kept with chance e(m) or more.",
            sides=lambda: Sides(vote_error(m, epsilon), float(case.delta)),
            figure=lambda: _one_pair(epsilon),
            outside=unless(
                (epsilon < Fraction(1, 8), "ε < 1/8"),
                at_most_examples(case, le_cam_examples(epsilon, case.delta), "ln(1/(16δ))/(8ε²)"),
            ),
            note=_READING,
        ),
        Step(
            id="improper",
            title="Leaving the class is fast",
            source="Ben-David and Urner, Corollaries 12 and 13",
            latex=r"\mathrm{E}\,\mathrm{err}(\mathrm{memoriser}) \le 2d/(\mathrm{e}\,m)",
            relation="<=",
            reason="A memoriser errs only on unseen points, and none of the 2d adds more than "
            "1/(em). So this class is fast, but not for ERM.",
            sides=lambda: Sides(unseen(m), 2 * d / (math.e * m) if m else math.inf),
            figure=lambda: case.against_m(
                "The mean true error",
                8 * d,
                ("best proper rule", "truth", lambda n: least(n) + float(family.best_error)),
                ("memoriser", "bound", unseen),
                ("best in the class", "aside", lambda n: float(family.best_error)),
            ),
            outside=unless((m > 0, "at least one example")),
        ),
    )
    return Ladder(
        "Why proper learning is slow",
        "W is the excess error, t the threshold, and e(n) a vote's error on n tosses.",
        steps,
        "theorem-9",
        Numbers.of(22, delta="1/100", d="4", epsilon="1/10"),
    )


def _one_pair(epsilon: Fraction) -> Plot:
    return Plot(
        "The weights of one pair (k = 2), both labelled 1",
        "points, in a hidden order",
        (
            Trace.of("heavy: ½ + ε", "bars", [1], [float(HALF + epsilon)]),
            Trace.of(
                "light: ½ − ε, the one to give up", "marked bars", [2], [float(HALF - epsilon)]
            ),
        ),
    )
