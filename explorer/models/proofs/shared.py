"""Steps, conditions and figures that more than one ladder uses."""

import math
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

import numpy as np

from explorer.models.coin_family import CoinFamily
from explorer.models.declarations import MajorityVote, Memorises, OneVote
from explorer.models.experiment import last_passing_step
from explorer.models.laws.distinct import never_drawn
from explorer.models.laws.law import Law
from explorer.models.laws.majority import mean_majority_error
from explorer.models.numbers import HALF, write_number
from explorer.models.proofs.case import ProofCase
from explorer.models.proofs.coins import convex_vote_error, overlap_by_integral, vote_error
from explorer.models.proofs.figures import Plot, Trace
from explorer.models.proofs.step import Ladder, LadderStep, Note, Sides, unless
from explorer.models.theory.coins import root_bound

FIXED_TRUTH = "fixed-truth"
_MOST_BARS = 60
_VISIBLE = 1e-5
_CANCELLATION = 1e-14


def at_most_examples(case: ProofCase, limit: float | Fraction, formula: str) -> tuple[bool, str]:
    if limit < 0:
        return False, f"δ ≤ 1/16, or else {formula} is negative"
    return case.m <= limit, f"m ≤ {formula}, which is {math.floor(limit):,}"


def law_figure(case: ProofCase, law: Law, title: str, in_steps: bool = False) -> Plot:
    """The law in at most a few dozen bars, none of which straddles the threshold."""
    shown = law.probabilities > _VISIBLE * law.probabilities.max()
    steps, chances = law.steps[shown], law.probabilities[shown]
    unit = 1.0 if in_steps else float(law.unit)
    last = last_passing_step(case.threshold, law.unit)
    edge = min(max(last, int(steps[0]) - 1), int(steps[-1])) + 1
    spacing = max(1, int(np.gcd.reduce(steps - steps[0])))
    width = spacing * max(1, math.ceil(int(steps[-1] - steps[0]) / spacing / _MOST_BARS))
    bins, places = np.unique((steps - edge) // width, return_inverse=True)
    masses = np.bincount(places, weights=chances)
    first = edge + (int(steps[0]) - edge) % spacing
    x = (first + bins * float(width) + (width - spacing) / 2) * unit
    scale = unit / float(law.unit)
    return Plot(
        title,
        "signs guessed wrongly" if in_steps else "excess error W",
        (
            Trace.of("succeeds", "bars", x[bins < 0], masses[bins < 0]),
            Trace.of("fails", "marked bars", x[bins >= 0], masses[bins >= 0]),
        ),
        ((float(case.threshold) * scale, "t"), (law.mean * scale, "mean")),
        width * unit,
        whole=in_steps,
    )


def chance_from_mean(case: ProofCase, mean: float, largest: Fraction) -> float:
    """Markov's inequality for `largest` − W."""
    room = largest - case.threshold
    return (mean - float(case.threshold)) / float(room) if room > 0 else math.nan


def capped_mean(law: Law, cap: Fraction) -> float:
    return float(np.minimum(law.steps * float(law.unit), float(cap)) @ law.probabilities)


def mean_to_probability(
    case: ProofCase,
    largest: Fraction,
    latex: str,
    source: str,
    reason: str,
    examples: Callable[[], int | None] | None = None,
    capped: bool = False,
) -> LadderStep:
    """With `capped`, W may exceed `largest`, and the mean is of V, the smaller of the two."""

    def sides() -> Sides:
        law, room = case.law, float(largest - case.threshold)
        bound = chance_from_mean(case, capped_mean(law, largest) if capped else law.mean, largest)
        # E W − t cancels, so its error is absolute however small the difference is.
        error = (
            (law.mean_resolution + _CANCELLATION * abs(case.threshold)) / room if room > 0 else 0
        )
        return Sides(
            case.failure, 0.0 if abs(bound) <= error else bound, law.resolution, error=error
        )

    return LadderStep(
        id="mean-to-probability",
        title="From mean to probability",
        source=source,
        latex=rf"\Pr[W>t] \ge (\mathrm{{E}}[{'V' if capped else 'W'}]-t)/({latex}-t)",
        relation=">=",
        bounds_chance=True,
        reason=reason,
        sides=sides,
        figure=lambda: law_figure(case, case.law, "The exact law, of which only the mean is kept"),
        needs=unless((case.threshold < largest, f"a threshold under {write_number(largest)}")),
        examples=examples,
    )


def coin_error(family: CoinFamily, m: int) -> float:
    """The least error of a test of one hidden sign, which gets a binomial share of m examples."""
    return mean_majority_error(m, family.mass / family.hidden_signs, family.margin)


def sign_error(case: ProofCase, family: CoinFamily) -> float:
    """How often the chosen learner misses one sign of a cube: from its rule, not from its law."""
    share, margin = family.mass / family.hidden_signs, family.margin
    match case.experiment.rule:
        case MajorityVote() | Memorises():
            return overlap_by_integral(case.m, share, margin) / 2
        case OneVote():
            return float(HALF - margin) + float(margin) * never_drawn(case.m, share)
    return 0.5  # The other rules ignore the sample.


def jensen(
    case: ProofCase, family: CoinFamily, source: str, note: Note | None = None
) -> LadderStep:
    share, margin = Fraction(case.m, family.hidden_signs), family.margin

    def figure() -> Plot:
        first = max(0, math.floor(share) - 6)
        tosses = range(first, first + 13)
        envelope = [convex_vote_error(Fraction(n), margin) for n in tosses]
        return Plot(
            "A vote's error falls in steps of two, so it is not convex",
            "tosses n of one coin",
            (
                Trace.of("e(n)", "truth", tosses, [vote_error(n, margin) for n in tosses]),
                Trace.of("its convex envelope", "bound", tosses, envelope),
            ),
            ((float(share), "m/d"),),
        )

    return LadderStep(
        id="jensen",
        title="Share out the examples",
        source=source,
        latex=r"\mathrm{E}[e(n)] \ge e_{\mathrm{convex}}(m/d)",
        relation=">=",
        reason="Each coin gets m/d tosses on average. By Jensen's inequality, a convex "
        "function's mean is at least its value at the mean.",
        sides=lambda: Sides(coin_error(family, case.m), convex_vote_error(share, margin), 1e-15),
        figure=figure,
        note=note,
    )


def square_root(case: ProofCase, family: CoinFamily) -> LadderStep:
    d, margin = family.hidden_signs, family.margin

    def envelope(m: int) -> float:
        return convex_vote_error(Fraction(m, d), margin)

    return LadderStep(
        id="square-root",
        title="A coin is slow",
        source="Le Cam's method, by Cauchy and Schwarz",
        latex=r"e_{\mathrm{convex}}(m/d) \ge \frac{1}{2}-\varepsilon\sqrt{m/d}",
        relation=">=",
        bounds_chance=True,
        reason="The two coins' laws P and Q of n tosses have Σ√(PQ) = √(1 − 4ε²)ⁿ, so no "
        "event's chances differ by over 2ε√n. Thus e(n) ≥ ½ − ε√n, which is convex in n.",
        sides=lambda: Sides(envelope(case.m), root_bound(case.m / d, margin), 1e-15),
        figure=lambda: case.against_m(
            "A vote's error, and its bound",
            d / (4 * margin**2),
            ("convex envelope", "truth", envelope),
            ("bound", "bound", lambda m: max(0, root_bound(m / d, margin))),
        ),
    )


def with_fixed_truth(case: ProofCase, ladder: Ladder) -> Ladder:
    """No lower bound binds one truth, so the ladder first has to leave it for the average."""
    if case.experiment.truth is None:
        return ladder

    def law() -> Law:
        return case.theory.law(case.experiment, case.checkpoint)

    step = LadderStep(
        id=FIXED_TRUTH,
        title="From this truth to the average",
        source="Zhang, equation (1)",
        latex=r"\Pr[W>t \mid \mathrm{this\ truth}] \ge \Pr[W>t]",
        relation=">=",
        reason="Some truth is at least as hard as the average, but it need not be this one. "
        "The steps below average over all truths.",
        sides=lambda: Sides(law().failure(case.threshold), case.failure, case.law.resolution),
        figure=lambda: law_figure(case, law(), "The exact law on this truth"),
        needs="the truth to be chosen after the learner",
    )
    return replace(ladder, steps=(step, *ladder.steps))
