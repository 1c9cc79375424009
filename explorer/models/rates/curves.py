"""The examples that each regime needs along 1/ε and along d, and the exponents that fit them."""

import math
import statistics
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from explorer.models.complexity.need import Complexity
from explorer.models.complexity.search import examples_needed
from explorer.models.experiment import Experiment
from explorer.models.laws.law import Checkpoint
from explorer.models.rates.regimes import DIMENSIONS, EPSILONS, REGIMES, RateSettings, Regime

_ANSWERS_KEPT = 1000
_answers: dict[tuple[Experiment, Fraction], Complexity] = {}
"""A cache, since a change of one setting leaves most points as they were."""
_answers_lock = threading.Lock()


@dataclass(frozen=True)
class RegimePoint:
    x: float
    """1/ε or d."""
    d: int
    epsilon: Fraction
    experiment: Experiment
    needed: Complexity | None = None
    """None until it has been computed."""

    @property
    def m(self) -> int | None:
        return None if self.needed is None else self.needed.m


@dataclass(frozen=True)
class RegimeCurve:
    regime: Regime
    points: tuple[RegimePoint, ...]

    @property
    def found(self) -> list[tuple[RegimePoint, int]]:
        """The points that a logarithmic axis can show, with their m."""
        return [(point, point.m) for point in self.points if point.m]

    @property
    def exponent(self) -> float | None:
        """The least-squares slope of ln m on ln x."""
        if len(self.found) < 2:
            return None
        logs = [(math.log(point.x), math.log(m)) for point, m in self.found]
        return statistics.linear_regression([x for x, _ in logs], [y for _, y in logs]).slope


@dataclass(frozen=True)
class Rates:
    settings: RateSettings
    by_epsilon: tuple[RegimeCurve, ...]
    by_d: tuple[RegimeCurve, ...]

    @property
    def points(self) -> list[RegimePoint]:
        return [point for curve in self.by_epsilon + self.by_d for point in curve.points]

    @property
    def done(self) -> int:
        return sum(point.needed is not None for point in self.points)

    def knowing(self, answers: Mapping[Experiment, Complexity]) -> "Rates":
        def filled(curve: RegimeCurve) -> RegimeCurve:
            points = (
                point if point.needed else replace(point, needed=answers.get(point.experiment))
                for point in curve.points
            )
            return RegimeCurve(curve.regime, tuple(points))

        by_epsilon, by_d = (tuple(map(filled, each)) for each in (self.by_epsilon, self.by_d))
        return Rates(self.settings, by_epsilon, by_d)


def plan(settings: RateSettings) -> Rates:
    """Every point, with no answer yet."""

    def point(regime: Regime, x: Fraction | int, d: int, epsilon: Fraction) -> RegimePoint:
        experiment = regime.experiment(d, epsilon, settings.noise)
        return RegimePoint(float(x), d, epsilon, experiment)

    by_epsilon, by_d = [], []
    for regime in REGIMES.values():
        d = regime.only_d or settings.d
        by_epsilon.append(RegimeCurve(regime, tuple(point(regime, 1 / e, d, e) for e in EPSILONS)))
        by_d.append(
            RegimeCurve(regime, tuple(point(regime, n, n, settings.epsilon) for n in DIMENSIONS))
        )
    return Rates(settings, tuple(by_epsilon), tuple(by_d))


def compute_rates(
    settings: RateSettings,
    checkpoint: Checkpoint = lambda: None,
    publish: Callable[[Rates], None] = lambda so_far: None,
) -> Rates:
    """Publishes after every point. All curves grow together, from the left."""
    rates = plan(settings)
    columns = zip(*(curve.points for curve in rates.by_epsilon + rates.by_d), strict=True)
    wanted = dict.fromkeys(point.experiment for column in columns for point in column)
    with _answers_lock:
        known = {e: _answers[e, settings.delta] for e in wanted if (e, settings.delta) in _answers}
    for experiment in wanted:
        if experiment not in known:
            publish(rates := rates.knowing(known))
            known[experiment] = _needed(experiment, settings.delta, checkpoint)
    return rates.knowing(known)


def _needed(experiment: Experiment, delta: Fraction, checkpoint: Checkpoint) -> Complexity:
    threshold = experiment.construction.default_threshold
    needed = examples_needed(experiment, threshold, delta, checkpoint)
    with _answers_lock:
        if needed.m is not None:
            _answers[experiment, delta] = needed
        if len(_answers) > _ANSWERS_KEPT:
            del _answers[next(iter(_answers))]
    return needed
