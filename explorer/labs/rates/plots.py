"""The examples needed on log–log axes. Coordinates here are logarithms to base 10."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from explorer.labs.controls import Edit
from explorer.labs.pictures.picture import Picture
from explorer.labs.pictures.ticks import Ticks
from explorer.labs.rates.edits import open_point
from explorer.labs.wording import counted, learner_name, settings_of
from explorer.models.complexity.theorems import erm_upper_bound
from explorer.models.numbers import write_number
from explorer.models.rates.bounds import THEOREM_DELTA, theorem_lower_bound
from explorer.models.rates.curves import Curve, Point, Rates


@dataclass(frozen=True)
class Spot:
    x: float
    y: float
    tip: str
    simulated: bool
    opens: Edit


@dataclass(frozen=True)
class Line:
    id: str
    name: str
    exponent: str
    spots: tuple[Spot, ...]
    tip: str
    opens: Edit


@dataclass(frozen=True)
class Bound:
    name: str
    x: tuple[float, ...]
    y: tuple[float, ...]
    tip: str


@dataclass(frozen=True, eq=False, kw_only=True)
class RatePlot(Picture):
    lines: tuple[Line, ...]
    bounds: tuple[Bound, ...]
    """The lower and the upper, or none."""
    x_ticks: Ticks
    y_ticks: Ticks
    y_range: tuple[float, float]
    axis: str
    progress: float


def against_epsilon(rates: Rates, with_bounds: bool) -> RatePlot:
    settings = rates.settings
    bounds = _bounds(rates.by_epsilon, settings.delta)
    # The bounds are known beforehand, so the axis holds still while the curves arrive.
    low, high = min(bounds[0].y[0], 1), bounds[1].y[-1]
    if not with_bounds:
        low, high = _reach(rates.by_epsilon, settings.delta)
    return _plot(
        rates.by_epsilon,
        settings.delta,
        (low, high),
        title="Examples needed against 1/ε",
        caption=f"The least m for risk δ = {write_number(settings.delta)}, at d = {settings.d} "
        "(hidden majority: one block). "
        + ("Dashed: bounds on the agnostic curve." if with_bounds else "Slopes are exponents."),
        hint="Click a point to run it.",
        axis="1/ε",
        bounds=bounds if with_bounds else (),
        progress=rates.done / len(rates.points),
    )


def against_d(rates: Rates) -> RatePlot:
    settings = rates.settings
    return _plot(
        rates.by_d,
        settings.delta,
        _reach(rates.by_d, settings.delta),
        title="Examples needed against d",
        caption=f"At ε = {write_number(settings.epsilon)}. In theory every slope is 1, "
        "once d outweighs ln(1/δ).",
        axis="VC dimension d",
    )


def exponent_text(curve: Curve) -> str:
    return "" if curve.exponent is None else f"{curve.exponent:.2f}".replace("-", "−")


def line_of(curve: Curve, delta: Fraction) -> Line:
    regime, first = curve.regime, curve.points[0]
    spots = tuple(
        Spot(
            math.log10(point.x),
            math.log10(m),
            _point_tip(regime.title, point, m),
            point.needed is not None and point.needed.method != "exact",
            partial(open_point, point=point, delta=delta),
        )
        for point, m in curve.found
    )
    missing = {p.needed.reason for p in curve.points if p.needed and p.m is None}
    tip = [
        f"{regime.title}: {learner_name(first.experiment)} on {regime.construction}.",
        *([f"Fitted exponent {exponent_text(curve)}."] if curve.exponent is not None else []),
        *sorted(f"A point is missing. {reason}" for reason in missing),
        "Click to open its lab.",
    ]
    opens = partial(open_point, point=first, delta=delta)
    return Line(regime.id, regime.title, exponent_text(curve), spots, "\n".join(tip), opens)


def _point_tip(title: str, point: Point, m: int) -> str:
    assert point.needed is not None
    family = point.experiment.construction
    settings = settings_of(point.experiment)[: len(family.in_force)]
    return (
        f"{title}: {counted(m, 'example')} ({point.needed.method}).\n{', '.join(settings)}; "
        f"a run fails above {write_number(family.default_threshold)}.\nClick to run it."
    )


def _plot(
    curves: Sequence[Curve],
    delta: Fraction,
    reach: tuple[float, float],
    *,
    title: str,
    caption: str,
    axis: str,
    hint: str = "",
    bounds: tuple[Bound, ...] = (),
    progress: float = 1,
) -> RatePlot:
    lines = tuple(line_of(curve, delta) for curve in curves)
    heights = [*reach, *(spot.y for line in lines for spot in line.spots)]
    low, high = math.floor(min(heights)), max(heights) + 0.1
    simulated = any(spot.simulated for line in lines for spot in line.spots)
    return RatePlot(
        title=title,
        caption=caption,
        corner="hollow: simulated" if simulated else "exact",
        hint=hint,
        lines=lines,
        bounds=bounds,
        x_ticks=tuple((math.log10(point.x), f"{point.x:.0f}") for point in curves[0].points),
        y_ticks=tuple(
            (power, f"{10**power:,}") for power in range(low, math.floor(high) + 1) if power >= 0
        ),
        y_range=(low, high),
        axis=axis,
        progress=progress,
    )


def _reach(curves: Sequence[Curve], delta: Fraction) -> tuple[float, float]:
    """A guess at the range of the points, so that the axis rarely has to grow as they arrive."""
    first, last = curves[0].points[0], curves[0].points[-1]
    low = first.d / first.epsilon / 8
    high = (last.d / 3 + math.log(1 / (4 * delta))) / last.epsilon**2
    return math.log10(low), math.log10(high)


def _bounds(curves: Sequence[Curve], delta: Fraction) -> tuple[Bound, Bound]:
    points = next(curve for curve in curves if curve.regime.id == "agnostic").points
    x = tuple(math.log10(point.x) for point in points)
    lower = [theorem_lower_bound(point.d, point.epsilon, delta) for point in points]
    upper = [erm_upper_bound(point.d, point.epsilon, delta) for point in points]
    at = f"At ε = {write_number(points[-1].epsilon)}"
    return (
        Bound(
            "Theorem 1" if delta < THEOREM_DELTA else "Theorem 1 (Lemma 2)",
            x,
            tuple(map(math.log10, lower)),
            f"A lower bound for the agnostic curve. {at}, no learner manages with "
            f"{counted(math.floor(lower[-1]), 'example')}.\nZhang's Theorem 1 needs δ < 1/8; its "
            "case Lemma 2, d/(1600ε²), holds up to δ = 1/4. The larger is drawn.",
        ),
        Bound(
            "ERM's upper bound",
            x,
            tuple(map(math.log10, upper)),
            f"An upper bound for the agnostic curve. {at}, {upper[-1]:,} examples are enough.\n"
            "Hoeffding and a union bound give 2((d + 1) ln 2 + ln(1/δ))/ε².",
        ),
    )
