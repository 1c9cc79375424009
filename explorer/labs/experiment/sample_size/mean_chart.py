"""The mean excess against m, above its floor: exponential on one family, a power law over all."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from explorer.labs.experiment.sample_size.curves import AT_M, against_m, basis_of, curve_through
from explorer.labs.experiment.sample_size.known import SampleSizeResults
from explorer.labs.experiment.sample_size.pins import pinned_caveat, pinned_series
from explorer.labs.pictures.axis import Axis, linear, logarithmic
from explorer.labs.pictures.chart import RIVALS, Chart, Mark, Series, Style
from explorer.labs.pictures.parted import Figure
from explorer.labs.pictures.table import Basis
from explorer.labs.wording import amount, at_least, floor_text, give_or_take, small_amount
from explorer.models.complexity.truths import Over
from explorer.models.numbers import write_number
from explorer.models.outcome import Measure
from explorer.models.theory.base import ANY_LEARNER
from explorer.models.theory.variation import Knob

_QUANTITY = "mean excess error"
_NOISE = 1e-9
_DECADES = 3


def mean_chart(known: SampleSizeResults) -> Chart:
    threshold, knob, at_m = known.question.threshold, known.question.knob, known.mean_at_m
    caption = _what_floor_is(known)
    if known.family.is_one_distribution:
        caption = (
            f"Excess: how far the true error is above that of the best in the class. {known.scope}"
        )
    elif not known.floor_binds:
        caption = known.scope + ("" if known.theory.floor_kind else " No floor is known.")
    elif knob:
        caption = f"Each {knob.value} is hard only for a while. The worst is chosen for each m."
        if known.theory.floor_kind != ANY_LEARNER:
            caption += f" The floor is for a {known.theory.floor_kind}."
    headlines = tuple(_headlines(known))
    tip = " ".join(f"{each.text}: {each.meaning}." for each in headlines)
    chart = against_m(known, "Mean excess error", _axis(known), at_m.mean if at_m else None, tip)
    text = f"threshold {write_number(threshold)}"
    level = Mark(
        "level", text, y=float(threshold), basis=Basis.GUIDE, at_right=True, id="threshold"
    )
    return replace(
        chart,
        caption=(pinned_caveat(known) if known.floor_binds else "") + caption,
        headlines=headlines,
        series=[*_curves(known), *pinned_series(known, Measure.MEAN), *_floors(known)],
        marks=[*chart.marks, level],
    )


def _what_floor_is(known: SampleSizeResults) -> str:
    return (
        f"The floor is the least mean excess that any {known.theory.floor_kind} can have, "
        "averaged over the distributions."
    )


def _limit_at(known: SampleSizeResults, m: int) -> float | None:
    if known.limit is None or m == 0:
        return None
    return known.limit.constant / (math.sqrt(m) if known.question.knob is Knob.MARGIN else m)


def _axis(known: SampleSizeResults) -> Axis:
    """Logarithmic, unless a learner can beat the class and so go below zero."""
    study, knob = known.study, known.question.knob
    curves = (curve for each in known.with_pinned for curve in each.study.curves)
    means = [each.mean for curve in curves for each in curve.means]
    values = means + [value for _, value in study.floors]
    mistakes = known.family.possible_mistakes * known.family.steps_per_mistake
    high = max(values, default=0) or float(mistakes * known.family.unit) or 1.0
    low = min(values, default=0)
    if knob and all(value > 0 for _, value in study.floors):
        low = 0  # The straight line is the point, even if an improper rival drops off the chart.
    if low < -_NOISE * abs(high) or high < 0 or (known.theory.why_floor_is_negative and not knob):
        high, low = max(high, 0), min(low, 0)
        return linear(_QUANTITY, low - 0.08 * (high - low), high + 0.08 * (high - low), 7)
    least = high / 10**_DECADES
    if knob and study.floors:
        # Well under the envelope, so that one family's curve is seen to dive.
        least = max(min(high / 50, study.floors[-1][1] / 20), high * 1e-10)
    return logarithmic(_QUANTITY, least, 1.6 * high)


def _curves(known: SampleSizeResults) -> Iterator[Series]:
    study, knob = known.study, known.question.knob
    for style, part, name, curve in zip(RIVALS, known.ids, known.names, study.curves, strict=False):
        readings = known.with_present(
            curve.means, known.mean_at_m if style is Style.FIRST else None
        )
        series = curve_through(part, name, style, readings, Measure.MEAN)
        yield replace(series, label=known.label_of(name)) if style is Style.FIRST else series
    if knob and not known.is_own:
        yield curve_through(
            "this-family", "this family", Style.ASIDE, study.plain.means, Measure.MEAN
        )
    for number, member in enumerate(study.members, 1):
        series = curve_through(
            "other-families", f"other family {number}", Style.FAINT, member, Measure.MEAN
        )
        yield replace(series, label=f"other {knob.plural}" if knob and number == 1 else "")


def _floors(known: SampleSizeResults) -> Iterator[Series]:
    """What no learner gets under: exactly, in the limit, and by the lemma."""
    knob, theory, grid = known.question.knob, known.theory, _fine_grid(known.study.reach)
    if known.limit:
        limits = [(m, _limit_at(known, m) or 0.0) for m in grid[1:]]
        yield Series(
            f"floor’s limit {known.limit.formula}", Basis.GUIDE, Style.LIMIT, limits, id="limit"
        )
    if known.floor_binds and len(floors := known.study.floors) > 1:
        name = f"the worst {knob.value}’s floor" if knob else "the floor"
        yield Series(
            name,
            Basis.EXACT,
            Style.IMPOSSIBLE,
            floors,
            f"under {name}",
            tip=_what_floor_is(known),
            id="floor",
        )
    if known.floor_binds and not knob and theory.proved_mean(0) is not None:
        proved = [(m, theory.proved_mean(m) or 0.0) for m in grid]
        yield Series("Lemma 5", Basis.BOUND, Style.BOUND, proved, "", id="proved")
        yield Series("proved by Lemma 5", None, Style.PROVED, proved, id="proved")


def _fine_grid(reach: int) -> list[int]:
    return [0, *np.unique(np.geomspace(1, reach, 200).round().astype(int)).tolist()]


def _headlines(known: SampleSizeResults) -> Iterator[Figure]:
    where, knob, first = f"m = {known.m:,}", known.question.knob, known.ids[0]
    if (reading := known.mean_at_m) is None:
        yield Figure("?", f"mean excess at {where}", None, id=AT_M, of=first)
    else:
        how = "simulated, 95%" if reading.runs else "exact"
        whose = {Over.WORST: "worst ", Over.FOUND: "worst found "}.get(known.over, "")
        whose = f"the worst {knob.value}’s " if knob else whose
        mean, interval, resolution = (
            reading.mean,
            reading.outcome.mean.interval,
            reading.outcome.mean.resolution,
        )
        text = give_or_take(mean, interval) if interval else small_amount(mean, resolution)
        meaning = f"{whose}mean excess at {where} ({how})"
        yield Figure(text, meaning, mean, basis_of(reading), interval, AT_M, first)
        if reading.worst and knob:
            which = f", as {symbol}" if (symbol := known.theory.variations()[knob].symbol) else ""
            meaning = f"the worst {knob.value} found{which}"
            yield Figure(amount(reading.worst), meaning, reading.worst, id="worst", of=first)
    if known.limit and (limit := _limit_at(known, known.m)):
        meaning = f"the floor’s limit, {known.limit.formula}"
        yield Figure(amount(limit), meaning, limit, Basis.GUIDE, id="limit")
    if knob or not known.floor_binds:
        return
    if known.floor is None:
        yield Figure("?", "the floor", None, id="floor")
    else:
        yield Figure(floor_text(known.floor), "the floor (exact)", known.floor, id="floor")
    if (bound := known.theory.proved_mean(known.m)) is not None:
        yield Figure(at_least(bound), "proved by Lemma 5 (bound)", bound, Basis.BOUND, id="proved")
