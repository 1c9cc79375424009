"""Training error beside true error, for the run on show."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from explorer.labs.experiment.shown import Shown
from explorer.labs.pictures.gauges import Gauge, Gauges
from explorer.labs.pictures.table import Basis
from explorer.labs.pictures.ticks import round_up, ticks_between
from explorer.labs.wording import amount


class Error(NamedTuple):
    id: str
    name: str
    value: Fraction | None
    otherwise: str = "?"
    basis: Basis = Basis.THIS_RUN


def share(mistakes: int, m: int) -> Fraction | None:
    return Fraction(mistakes, m) if m else None


def true_error(shown: Shown) -> Fraction | None:
    if shown.showing.hidden or shown.waiting:
        return None
    return shown.setting.construction.best_error + shown.excess_of(shown.learner)


def error_gauges(shown: Shown, errors: Sequence[Error], caption: str) -> Gauges:
    best = 0 if shown.showing.hidden else shown.setting.construction.best_error
    # Wide enough for most runs, so that the scale seldom moves.
    usual = best + max(3 * shown.context.threshold, Fraction(1, 100))
    top = min(1.0, round_up(float(max(usual, *(each.value or 0 for each in errors)))))

    def gauges() -> Iterator[Gauge]:
        for part, name, value, otherwise, basis in errors:
            text = otherwise if value is None else amount(value, 4)
            length = float(value or 0) / top
            yield Gauge(name, text, value, length, basis, part == "true-error", part)

    scale = tuple((value / top, text) for value, text in ticks_between(0, top, 5))
    return Gauges(title="Errors in this run", caption=caption, gauges=tuple(gauges()), scale=scale)
