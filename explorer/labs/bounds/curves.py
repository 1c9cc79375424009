"""All the bounds on one chart: m against ε, or ε against m."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial

from explorer.labs.bounds.ledger import figure, verdict
from explorer.labs.bounds.scene import ACCURACY, BoundsScene
from explorer.labs.controls import set_field
from explorer.labs.pictures.axis import logarithmic
from explorer.labs.pictures.chart import Chart, ChartPoint, Mark, Series, Spot, Style, present
from explorer.labs.pictures.parted import Figure
from explorer.labs.pictures.table import Basis
from explorer.models.bounds.question import SAMPLE
from explorer.models.bounds.textbook import ClassSize, TextbookBound
from explorer.models.numbers import write_number

_STYLES = {
    "occam": Style.FIRST,
    "blumer": Style.THIRD,
    "ehkv": Style.LIMIT,
    "hoeffding": Style.SECOND,
    "vc": Style.FIFTH,
    "zhang": Style.BOUND,
    "hoeffding-gap": Style.SECOND,
    "vc-gap": Style.FIFTH,
}
_ROUND_EPSILONS = tuple(Fraction(1, n) for n in (1000, 500, 200, 100, 50, 20, 10, 5, 2))
_EPSILONS = sorted(
    {*(Fraction(1, round(2 * 500 ** (k / 24))) for k in range(25)), Fraction(124, 1000)}
)
_SIZES = sorted({round(10 ** (k / 6)) for k in range(55)})


@lru_cache(maxsize=16)
def _curve(
    bound: TextbookBound, size: ClassSize, delta: Fraction, finds_m: bool
) -> list[ChartPoint]:
    if finds_m:
        needs = ((epsilon, bound.unrounded(size, epsilon, delta)) for epsilon in _EPSILONS)
        return [(epsilon, m) for epsilon, m in needs if m is not None]
    reached = ((m, bound.accuracy(size, m, delta)) for m in _SIZES)
    return [(m, epsilon) for m, epsilon in reached if epsilon is not None and epsilon < 1]


def curves(scene: BoundsScene) -> Chart:
    question, answers = scene.question, list(map(scene.answer, scene.on_show))
    values = [each.value for each in answers if each.value]
    if question.finds_m:
        x = logarithmic("accuracy ε", 1e-3, 0.5, "accuracy ε (logarithmic)")
        y = logarithmic("examples m", 1, max([1e10, *(3 * m for m in values)]), "examples m")
        parameter, stops = ACCURACY, _ROUND_EPSILONS
    else:
        x = logarithmic("examples m", 1, 1e9, "examples m (logarithmic)")
        y = logarithmic("accuracy ε", min([1e-6, *(each / 3 for each in values)]), 1, "accuracy ε")
        parameter, stops = SAMPLE, tuple(Fraction(10**power) for power in range(10))
    series = [
        Series(
            each.bound.name,
            Basis.BOUND,
            _STYLES[each.bound.id],
            _curve(each.bound, question.size, question.delta, question.finds_m),
            label=f"{each.bound.name}:",
            result=Figure(figure(each), verdict(each), each.value, Basis.BOUND, of=each.bound.id),
            id=each.bound.id,
        )
        for each in answers
    ]
    dots = [
        Mark(each.bound.name, x=float(question.given), y=each.value, style=one.style, id=one.id)
        for each, one in zip(answers, series, strict=True)
        if each.value
    ]

    def spot(at: Fraction) -> Spot:
        edit = partial(set_field, parameter, given=at)
        there = replace(scene, epsilon=str(at)) if question.finds_m else replace(scene, m=int(at))
        tips = (f"{each.name}: {verdict(there.answer(each))}" for each in scene.on_show)
        return Spot(float(at), None, "\n".join([f"{x.quantity} = {write_number(at)}", *tips]), edit)

    has_lower = any(each.is_lower for each in scene.on_show)
    return Chart(
        title="Examples against accuracy" if question.finds_m else "Accuracy against examples",
        corner="proved bounds",
        caption="The numbers are at the dashed upright line."
        + (" Curves without symbols are lower bounds." if has_lower else ""),
        hint=f"Click to set {'ε' if question.finds_m else 'm'}.",
        min_size=(464, 284),
        natural_size=(490, 340),
        x=x,
        y=y,
        series=series,
        marks=[present(float(question.given)), *dots],
        spots=list(map(spot, stops)),
    )
