"""The least m from which the chance of failing stays at or below δ.

A curve may start low and rise, or zigzag with the parity of m. So unless it is proved to fall, a
crossing is believed only after its neighbours and a ladder of larger m have passed as well.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from scipy.special import ndtri

from explorer.models.clock import work_seconds
from explorer.models.complexity.need import Complexity as Complexity
from explorer.models.complexity.need import range_of_m
from explorer.models.complexity.need import runs_to_resolve as runs_to_resolve
from explorer.models.complexity.own_curves import Tracer
from explorer.models.complexity.truths import Over, Truths
from explorer.models.constructions.registry import theory_of
from explorer.models.experiment import Experiment
from explorer.models.laws.law import Checkpoint
from explorer.models.own.learner import OwnLearner
from explorer.models.parameters import MOST_EXAMPLES
from explorer.models.reading import Reading

BUDGET_SECONDS = 40.0
_LOOKS_BEYOND = 4
_EVERY_M_UP_TO = 32
_FEWEST_FAILURES = 5
_NEAR_DELTA = 0.5
_LEAST_RISE = 1e-9
_FINE, _COARSE = 200, 16
"""A simulated crossing is narrowed to one part in so many. Few runs could not tell finer."""


def examples_needed(
    experiment: Experiment,
    threshold: Fraction,
    delta: Fraction,
    checkpoint: Checkpoint = lambda: None,
    seconds: float = BUDGET_SECONDS,
    average: bool = False,
) -> Complexity:
    """The m needed on the worst member, or on the fixed truth. `experiment.m` is ignored."""
    truths, runs = Truths.of(experiment, average), runs_to_resolve(delta)
    if isinstance(experiment.learner, OwnLearner):
        return Tracer(experiment, truths, threshold, checkpoint, seconds=seconds).need(delta)

    def curve(m: int, check: Checkpoint) -> Reading:
        return truths.read(replace(experiment, m=m), threshold, check, runs, delta)[0]

    return need_on(curve, experiment, truths, delta, checkpoint, seconds)


def need_on(
    curve: Callable[[int, Checkpoint], Reading],
    experiment: Experiment,
    truths: Truths,
    delta: Fraction,
    checkpoint: Checkpoint,
    seconds: float,
) -> Complexity:
    """Search a built-in learner's curve, with what is known of its shape."""
    if experiment.ignores_the_sample and not (reading := curve(0, checkpoint)).runs:
        found = Complexity(0, None, MOST_EXAMPLES, "exact", monotone=True, hardest=reading)
        if not reading.passes(delta):
            always = f"its chance of failing is always {reading.failure:.3g}"
            found = replace(found, m=None, reason=f"It ignores the sample: {always}.", never=True)
    else:
        scale, monotone = theory_of(experiment.construction).scale, truths.never_rise(experiment)
        family = experiment.construction
        has_few_runs = family.has_slow_runs or theory_of(family).run_cost > 1
        limits = family.most_examples, _COARSE if has_few_runs else _FINE
        found = settles_at(curve, delta, scale, monotone, checkpoint, seconds, *limits)
    return replace(found, over=truths.over, at_least=truths.over is Over.FOUND)


def settles_at(
    curve: Callable[[int, Checkpoint], Reading],
    delta: Fraction,
    scale: int,
    monotone: bool,
    checkpoint: Checkpoint = lambda: None,
    seconds: float = BUDGET_SECONDS,
    most: int = MOST_EXAMPLES,
    parts: int = _FINE,
) -> Complexity:
    """Search any curve. `scale` is about where it is expected to fall."""
    deadline = work_seconds() + seconds

    def check() -> None:
        checkpoint()
        if work_seconds() > deadline:
            raise _GivingUp(f"The search stopped after {seconds:g} seconds of computing.")

    search = _Search(lambda m: curve(m, check), delta, scale, monotone, most, parts)
    try:
        return search.answer(search.run(), None)
    except _GivingUp as stop:
        last = search.readings.get(search.last_failing)
        known = f" At m = {last.m:,} the chance of failing is {last.failure:.3g}." if last else ""
        if last and last.runs:
            known += f" That is from {last.runs:,} runs, and only some m were tried."
        return search.answer(None, f"{stop}{known}")


class _GivingUp(Exception):
    pass


class _Search:
    def __init__(
        self,
        curve: Callable[[int], Reading],
        delta: Fraction,
        scale: int,
        monotone: bool,
        most: int,
        parts: int,
    ) -> None:
        self.curve, self.delta, self.scale, self.monotone = curve, delta, scale, monotone
        self.readings: dict[int, Reading] = {}
        self.last_failing, self.most, self.parts = -1, most, parts

    def run(self) -> int:
        self._passes(self.scale)
        while True:
            self._climb()
            m = self._narrow()
            if 0 < (runs := self.readings[m].runs) * self.delta < _FEWEST_FAILURES:
                raise _GivingUp(
                    f"Near m = {m:,} there is no exact law, and {runs:,} runs cannot resolve δ."
                )
            if self.monotone and not runs:
                return m
            if all(map(self._passes, self._checks(m))) and (runs or self._humps_pass(m)):
                return m

    def answer(self, m: int | None, reason: str | None) -> Complexity:
        checked_to = max(self.readings, default=0)
        hardest = self.readings.get(max(0, self.last_failing))
        found = Complexity(m, reason, checked_to, "exact", self.monotone, hardest=hardest)
        # Simulated readings far above the answer only confirm it.
        deciding = (self.last_failing, checked_to if m is None else m)
        if not any(self.readings[each].runs for each in deciding if each in self.readings):
            return found
        between = None if m is None else range_of_m(self.readings.values(), self.delta, m)
        return replace(found, method="simulated", between=between)

    def _passes(self, m: int) -> bool:
        if m not in self.readings:
            self.readings[m] = self.curve(m)
        if not self.readings[m].passes(self.delta):
            self.last_failing = max(self.last_failing, m)
            return False
        return True

    def _climb(self) -> None:
        """Try ever larger m, until one above the last failure passes."""
        while (m := self.last_failing) == max(self.readings):
            if m == self.most:
                raise _GivingUp("No m up to the limit is enough.")
            self._passes(min(self.most, max(1, m) * (3 if m < 50 * self.scale else 20)))

    def _narrow(self) -> int:
        """Narrow to a failing m and a passing one next to it. Bisect if interpolation stalls."""
        widths = [math.inf] * 3
        while True:
            low = self.last_failing
            high = min(m for m in self.readings if m > low)
            blur = high // self.parts if self.readings[high].runs else 0
            if high - low <= max(1, blur):
                return high
            if low < 0:
                guess = high // 4
            elif 2 * (high - low) > widths[-3] or not self.readings[high].failure:
                guess = round(((math.sqrt(low) + math.sqrt(high)) / 2) ** 2)
            else:
                guess = self._crossing(low, high)
            widths.append(high - low)
            # Runs cannot tell near sizes apart, so a secant must not creep.
            least = max(1, min(blur, (high - low) // 2))
            self._passes(max(low + least, min(high - least, guess)))

    def _crossing(self, low: int, high: int) -> int:
        """A secant through the last two readings. A normal quantile is nearly straight in √m."""

        def height(m: int) -> float:
            chance = min(1 - 1e-15, max(1e-300, self.readings[m].failure))
            return float(ndtri(chance) - ndtri(float(self.delta)))

        for one, other in (list(self.readings)[-2:], (low, high)):
            if drop := height(one) - height(other):
                root = math.sqrt(one) + (math.sqrt(other) - math.sqrt(one)) * height(one) / drop
                if math.sqrt(low) <= root <= math.sqrt(high):
                    return math.ceil(root**2)
        return (low + high) // 2

    def _humps_pass(self, m: int) -> bool:
        """Look for the top around each rung that stands above its neighbours and near δ."""
        rungs = [m]
        for each in sorted(self.readings):
            if each > rungs[-1] + max(1, rungs[-1] // 16) and not self.readings[each].runs:
                rungs.append(each)

        def height(rung: int) -> float:
            return max(self.readings[n].failure for n in (rung, rung + 1) if n in self.readings)

        at = 1
        while at < len(rungs) and self.last_failing < m:
            before, rung = rungs[at - 1 : at + 1]
            if height(rung) > max(height(before) + _LEAST_RISE, _NEAR_DELTA * self.delta):
                if rung == rungs[-1] and rung < self.most:  # Still rising at the last rung.
                    rungs.append(min(self.most, 2 * rung))
                    self._tooth(rungs[-1])
                after = rungs[min(at + 1, len(rungs) - 1)]
                if height(rung) >= height(after):
                    self._seek_top(before, rung, after)
            at += 1
        return self.last_failing < m

    def _seek_top(self, low: int, top: int, high: int) -> None:
        """Halve the wider side of the highest point, until the top is found or some m fails."""
        failing = self.last_failing
        while high - low > 2 and self.last_failing == failing:
            probe = (low + top) // 2 if top - low > high - top else (top + high) // 2
            if self._tooth(probe) > self._tooth(top):
                top, probe = probe, top
            low, high = (probe, high) if probe < top else (low, probe)

    def _tooth(self, m: int) -> float:
        """The higher chance of failing at m and m + 1, which takes out a zigzag with parity."""
        pair = m, min(self.most, m + 1)
        for each in pair:
            self._passes(each)
        return max(self.readings[each].failure for each in pair)

    def _checks(self, m: int) -> list[int]:
        """The m that must pass too. Far ones come first, as a failure there saves the rest."""
        horizon = min(self.most, max(_LOOKS_BEYOND * m, 2 * self.scale, _EVERY_M_UP_TO))
        ladder, rung = [horizon], max(m, _EVERY_M_UP_TO)
        while (rung := 2 * rung) < horizon:
            ladder.append(rung)
        if self.readings[m].runs:  # Its neighbours would differ by noise alone.
            for below in (m - m // 10, m - m // 4):  # These tighten the range that is reported.
                self._passes(below)
            above = (min(self.most, each) for each in (m + m // 10, m + m // 4))
            return sorted({*ladder, *above}, reverse=True)
        near = [*range(m + 1, _EVERY_M_UP_TO), m + 1, m + 2, m + 3, m + m // 8]
        if m < self.scale / 8:  # An early pass may be the luck of a tie rule, or of one parity.
            ladder += [rung + 1 for rung in ladder]
        return sorted({min(each, self.most) for each in ladder + near}, reverse=True)
