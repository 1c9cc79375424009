"""A few quantities against the number of points."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from explorer.labs.pictures.picture import Picture
from explorer.labs.pictures.ticks import Ticks, ticks_between
from explorer.labs.wording import power_of_two
from explorer.models.classes.growth import sauer_bound


class Role(Enum):
    ALL = auto()
    BOUND = auto()
    COUNT = auto()
    LOWER_BOUND = auto()


@dataclass(frozen=True)
class Series:
    name: str
    role: Role
    x: tuple[int, ...]
    y: tuple[float, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class Curves(Picture):
    series: tuple[Series, ...]
    x_ticks: Ticks
    y_ticks: Ticks
    x_range: tuple[float, float]
    y_range: tuple[float, float]
    axis: str
    tips: tuple[tuple[int, str], ...]
    marked: int | None = None
    selectable: bool = False


def growth_curves(
    counts: Sequence[tuple[int, int, bool]], reach: int, vc_dimension: int | None, name: str
) -> Curves:
    """`counts` holds n, a number of labelings, and whether that is exact or only a lower bound."""
    ns = tuple(range(reach + 1))
    series = [Series("2ⁿ", Role.ALL, ns, ns)]
    if vc_dimension is not None:
        bounds = tuple(math.log2(sauer_bound(n, vc_dimension)) for n in ns)
        series.append(Series("Sauer's bound", Role.BOUND, ns, bounds))
    for label, role, exact in ((name, Role.COUNT, True), ("at least", Role.LOWER_BOUND, False)):
        if chosen := [(n, math.log2(count)) for n, count, known in counts if known is exact]:
            series.append(Series(label, role, *map(tuple, zip(*chosen, strict=True))))

    def tip(n: int, count: int, exact: bool) -> str:
        bound = (
            "" if vc_dimension is None else f"; Sauer's bound is {sauer_bound(n, vc_dimension):,}"
        )
        return f"n = {n}: {'' if exact else 'at least '}{count:,} of {2**n:,} labelings{bound}"

    return Curves(
        title="Labelings as the points grow",
        caption="On a logarithmic scale. "
        + (
            "With an infinite VC dimension it can keep doubling."
            if vc_dimension is None
            else "Past the VC dimension, growth is only polynomial."
        ),
        series=tuple(series),
        x_ticks=ticks_between(0, reach, 12, least_step=1),
        y_ticks=tuple(
            (y, power_of_two(round(y))) for y, _ in ticks_between(0, reach, 5, least_step=1)
        ),
        x_range=(-0.02 * reach, reach * 1.03),
        y_range=(0, reach),
        axis="points n",
        tips=tuple((n, tip(n, count, exact)) for n, count, exact in counts),
    )
