"""What the tab's two charts share: a curve through readings, and the marker for m."""

import math
from collections.abc import Iterable
from functools import partial

from explorer.labs.experiment import edits
from explorer.labs.experiment.pin_names import pin_id
from explorer.labs.experiment.sample_size.known import SampleSizeResults
from explorer.labs.pictures.axis import Axis, examples_axis, linear
from explorer.labs.pictures.chart import CURSOR, Chart, ChartPoint, Cursor, Mark, Series, Style
from explorer.labs.pictures.table import Basis
from explorer.models.outcome import Measure
from explorer.models.reading import Reading
from explorer.models.tally import Interval

AT_M = "at-m"
_WIDEST_JOIN = 4
"""Between readings that are further apart than this factor, a line would be a guess."""


def basis_of(reading: Reading) -> Basis:
    return Basis.SIMULATED if reading.runs else Basis.EXACT


def curve_through(
    part: str, name: str, style: Style, readings: Iterable[Reading], measure: Measure
) -> Series:
    points: list[ChartPoint] = []
    simulated: dict[float, Interval | None] = {}
    for reading in readings:
        estimate = reading.outcome.by(measure)
        # Runs that all gave 0 have no place on a logarithmic axis, so no line may dive there.
        is_blank = reading.runs and not estimate.value
        if points and (is_blank or 1 + reading.m >= _WIDEST_JOIN * (1 + points[-1][0])):
            points.append((reading.m, math.nan))
        points.append((reading.m, estimate.value))
        if reading.runs:
            simulated[reading.m] = estimate.interval
    return Series(name, Basis.EXACT, style, points, simulated=simulated, id=part)


def axis_to(known: SampleSizeResults, reach: int) -> Axis:
    if known.theory.falls_suddenly:
        return linear("examples m", 0, reach, label="examples m", step=1)
    return examples_axis(reach)


def against_m(
    known: SampleSizeResults, title: str, y: Axis, value_at_m: float | None, tip: str
) -> Chart:
    """A chart with no curves yet."""
    marks = [Mark("m", f"m = {known.m:,}", known.m, id=CURSOR)]
    if value_at_m is not None:
        marks.append(Mark("at m", x=known.m, y=value_at_m, id=AT_M, of=known.ids[0]))
    earlier = (pin_id(pin.place) for pin in known.pins if pin.is_earlier)
    tip += " Click, drag, or use the arrow keys to set m."
    return Chart(
        title=title,
        corner=known.method,
        min_size=(464, 284),
        natural_size=(490, 340),
        x=axis_to(known, max(each.study.reach for each in known.with_pinned)),
        y=y,
        series=(),
        marks=marks,
        cursor=Cursor(
            known.m, known.family.most_examples, tip, lambda m: partial(edits.set_examples, m=m)
        ),
        progress=known.progress,
        given=frozenset({CURSOR, "delta", "threshold", *earlier}),
    )
