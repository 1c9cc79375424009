"""The chance of failing against m: where the theorem says impossible, and where it really is."""

import math
from collections.abc import Iterator
from dataclasses import replace

from explorer.labs.experiment.sample_size.curves import (
    AT_M,
    against_m,
    axis_to,
    basis_of,
    curve_through,
)
from explorer.labs.experiment.sample_size.known import SampleSizeResults
from explorer.labs.experiment.sample_size.pins import pinned_caveat, pinned_crossings, pinned_series
from explorer.labs.experiment.sample_size.words import WHERE, basis, cited, need_text
from explorer.labs.learner_jobs import in_brief
from explorer.labs.pictures.axis import logarithmic
from explorer.labs.pictures.chart import PROMISES, RIVALS, Band, Chart, Mark, Series, Style
from explorer.labs.pictures.parted import Figure
from explorer.labs.pictures.table import Basis
from explorer.labs.wording import percent, percent_interval
from explorer.models.complexity.need import Complexity
from explorer.models.complexity.truths import Over
from explorer.models.numbers import write_number
from explorer.models.outcome import Measure
from explorer.models.theory.base import ANY_LEARNER

_NEEDED, _PROVED, _UPPER_BOUND = "needed", "proved", "upper-bound"
_FARTHEST_PROMISE = 40
_LOOKS = dict(zip(("occam", "blumer", "hoeffding", "vc"), PROMISES[1:], strict=True))
"""A textbook's bound looks the same in every lab. The first look is for a construction's own."""


def failure_chart(known: SampleSizeResults) -> Chart:
    question, at_m = known.question, known.failure_at_m
    least_delta = min(each.question.delta for each in known.with_pinned)
    lowest = 10.0 ** math.floor(math.log10(least_delta) - 1.3)
    y = logarithmic("chance of failing", lowest, 1.0, percent=True)
    tip = f"At m = {known.m:,} the chance of failing is {_chance_at_m(known)}."
    chart = against_m(known, "Chance of failing", y, at_m.failure if at_m else None, tip)
    bands = list(_bands(known))
    caption = f"A run fails when its excess error exceeds {write_number(question.threshold)}. "
    binds_all = known.theory.fails_least_among(question.threshold) == ANY_LEARNER
    if bands and not binds_all and not all(map(known.theory.floor_binds, question.experiments)):
        caption += f"The regions are for {known.theory.floor_kind}s only. "
    if any(pin.known.question.threshold != question.threshold for pin in known.pins):
        caption += "Each pin keeps its own threshold. "
    if any(each.runs and not each.failure for one in known.study.curves for each in one.failures):
        caption += "A bar alone: no run failed. "
    reach = _reach(known, int(chart.x.high))
    return replace(
        chart,
        x=axis_to(known, reach),
        short_x=chart.x,
        caption=(pinned_caveat(known) if bands else "") + caption + known.scope,
        hint="Click or drag to set m.",
        headlines=tuple(_headlines(known)),
        series=[*_curves(known), *pinned_series(known, Measure.FAILURE)],
        bands=bands,
        marks=[*chart.marks, *pinned_crossings(known), *_marks(known, reach)],
    )


def _curves(known: SampleSizeResults) -> Iterator[Series]:
    knob = known.question.knob
    worst = f"worst {knob.value}" if knob else ""
    for style, part, name, curve in zip(
        RIVALS, known.ids, known.names, known.study.curves, strict=False
    ):
        readings = known.with_present(
            curve.failures, known.failure_at_m if style is Style.FIRST else None
        )
        series = curve_through(part, name, style, readings, Measure.FAILURE)
        name = known.label_of(name) if style is Style.FIRST else name
        if curve.setback:
            yield replace(series, label=f"{name}: {in_brief(curve.setback)}")
        elif len(known.names) > 1:
            yield replace(
                series, label=f"{name}:", result=_need(curve.need, "examples needed", part)
            )
        else:
            yield replace(series, label=f"{name}, {worst}" if worst not in name else name)
    if knob and not known.is_own:
        yield curve_through(
            "this-family", "this family", Style.ASIDE, known.study.plain.failures, Measure.FAILURE
        )


def _marks(known: SampleSizeResults, reach: int) -> Iterator[Mark]:
    """The level δ, where each learner gets under it for good, and where a theorem says it must."""
    delta, curves = float(known.question.delta), known.study.curves
    yield Mark(
        "level", f"δ = {write_number(known.question.delta)}", y=delta, basis=Basis.GUIDE, id="delta"
    )
    learners = zip(RIVALS, known.ids, known.names, curves, strict=False)
    for style, part, name, curve in reversed(list(learners)):
        if curve.need and curve.need.m is not None:
            text = need_text(curve.need) if len(curves) == 1 else ""
            yield Mark(
                f"{name} crossing", text, curve.need.m, delta, style=style, id=_NEEDED, of=part
            )
    for bound in known.promises:
        text = f"{bound.source[0].upper()}{bound.source[1:]}: {bound.m:,} suffice"
        text += f" for {bound.binds}" if len(known.with_pinned) > 1 or len(curves) > 1 else ""
        text += " (off the chart)" if (bound.m or 0) > reach else ""
        yield Mark(
            "upper bound",
            text,
            bound.m,
            basis=Basis.BOUND,
            style=_LOOKS.get(bound.id, PROMISES[0]),
            id=bound.id,
            of=_UPPER_BOUND,
        )


def _reach(known: SampleSizeResults, of_curves: int) -> int:
    """Far enough for the upper bounds, but for those that would squeeze the curves."""
    sizes = (bound.m or 0 for bound in known.promises)
    room = 1.2 if known.theory.falls_suddenly else 2
    return max([of_curves, *(round(room * m) for m in sizes if m <= _FARTHEST_PROMISE * of_curves)])


def _bands(known: SampleSizeResults) -> Iterator[Band]:
    best, lower, first = known.best, known.lower, 0
    if lower and lower.m is not None:
        yield Band("proved impossible", Style.PROVED, 0, lower.m, _PROVED)
        first = lower.m + 1
    if best is None:
        return
    if best.hardest and not best.hardest.passes(known.question.delta) and best.hardest.m >= first:
        yield Band(
            "actually impossible", Style.IMPOSSIBLE, first, best.hardest.m, "impossible", _PROVED
        )
        first = best.hardest.m + 1
    if best.m is not None:
        name = "achieved, as far as found" if best.at_least else "achieved"
        yield Band(name, Style.ACHIEVED, first, None, "achieved")


def _need(need: Complexity | None, meaning: str, of: str) -> Figure:
    if need is None:
        return Figure(need_text(need), meaning, None, id=_NEEDED, of=of)
    # A harder distribution than the worst found would need more, so that m is a lower bound.
    exact = Basis.BOUND if need.at_least else Basis.EXACT
    rests_on = Basis.SIMULATED if need.method == "simulated" else exact
    interval = (need.between[0], need.between[1] or math.inf) if need.between else None
    return Figure(
        need_text(need), f"{meaning} ({basis(need)})", need.m, rests_on, interval, _NEEDED, of
    )


def _headlines(known: SampleSizeResults) -> Iterator[Figure]:
    lower, upper, study = known.lower, known.upper, known.study
    if lower and lower.m is not None:
        sizes = f"m ≤ {lower.m:,}" if lower.m else "only m = 0"
        meaning = f"ruled out for {lower.binds} by {lower.source} (bound)"
        yield Figure(sizes, meaning, lower.m, Basis.BOUND, id=_PROVED)
    elif upper and upper.m:
        meaning = f"suffice for {upper.binds} by {cited(upper)} (bound)"
        yield Figure(f"{upper.m:,}", meaning, upper.m, Basis.BOUND, id=upper.id, of=_UPPER_BOUND)
    elif lower:
        yield Figure("no figure", f"{lower.source} {lower.silent}", None, id=_PROVED)
    knob, is_average = known.question.knob, known.over is Over.AVERAGE
    first = known.ids[0]
    has_others = any(not pin.is_point for pin in known.pins)
    verb = "for the average" if is_average else "needed"
    verb += " on the solid curve" if has_others and not knob else ""
    # A user's learner is slow, so with a knob only its worst case is searched for.
    if not (knob and known.is_own):
        name = f"{known.names[0]} with {known.detail}" if known.detail else known.names[0]
        # Beside pins, "each of these distributions" would be read as theirs too.
        where = "" if has_others and known.over is Over.ALIKE else f" {WHERE[known.over]}"
        meaning = verb if is_average else f"{verb} by {name}{where}"
        yield _need(study.plain.need, meaning, "this-family" if knob else first)
    if knob:
        yield _need(study.curves[0].need, f"{verb} to cover all {knob.plural}", first)
    elif reading := known.failure_at_m:
        failure = reading.outcome.failure
        how = f"simulated: {percent_interval(*failure.interval)}" if failure.interval else "exact"
        text, meaning = (
            percent(failure.value, failure.resolution),
            f"fail at m = {known.m:,} ({how})",
        )
        yield Figure(text, meaning, failure.value, basis_of(reading), failure.interval, AT_M, first)
    else:
        yield Figure("?", f"fail at m = {known.m:,}", None, id=AT_M, of=first)


def _chance_at_m(known: SampleSizeResults) -> str:
    if (reading := known.failure_at_m) is None:
        return "not known yet"
    interval = reading.outcome.failure.interval
    how = f"simulated, 95% interval {percent_interval(*interval)}" if interval else "exact"
    chance = percent(reading.failure, reading.outcome.failure.resolution)
    where = known.chosen(reading)
    return f"{chance} at {where} ({how})" if where else f"{chance} ({how})"
