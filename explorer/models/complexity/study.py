"""Learning curves over a range of m, filled in from coarse to fine."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial

from explorer.models.clock import work_seconds
from explorer.models.complexity.envelope import Envelope
from explorer.models.complexity.need import Complexity, LearningCurve
from explorer.models.complexity.own_curves import Tracer
from explorer.models.complexity.search import examples_needed
from explorer.models.complexity.truths import Truths
from explorer.models.constructions.registry import floor, theory_of
from explorer.models.errors import InputError, LearnerFault, NoExactLaw, NotAgreed
from explorer.models.experiment import Experiment
from explorer.models.laws.law import Checkpoint
from explorer.models.learners import LEARNERS
from explorer.models.own.learner import OwnLearner
from explorer.models.reading import Reading
from explorer.models.theory.variation import Knob

_POINTS_A_DECADE = (1, 2, 4, 8, 16)
_EVERY_M_UP_TO = 24
_FAR_BELOW_DELTA = 1 / 250
_FLAT = 0.03
_SECONDS_A_SEARCH = 20.0
_SECONDS_OF_SKETCHING = 2.0
_SECONDS_OF_REFINING = 12.0
_SECONDS_BETWEEN_REPORTS = 0.25


@dataclass(frozen=True)
class Study:
    reach: int
    """The largest m on the curves."""
    curves: tuple[LearningCurve, ...]
    """One for each learner."""
    plain: LearningCurve = field(default_factory=LearningCurve)
    """The first learner on the family as it stands, even if `curves` are envelopes."""
    floors: tuple[tuple[int, float], ...] = ()
    best: Complexity | None = None
    """What the learner that fails least needs, where that is known.

    None fails less often under the prior, and all truths are alike to it, so none needs fewer.
    """
    members: tuple[tuple[Reading, ...], ...] = ()
    """The first learner on a few of the families that an envelope is made of."""
    progress: float = 0.0


@dataclass(frozen=True)
class StudyQuestion:
    experiments: tuple[Experiment, ...]
    """They differ only in the learner, and their m plays no part."""
    threshold: Fraction
    delta: Fraction
    knob: Knob | None = None
    average: bool = False

    @property
    def envelope(self) -> Envelope | None:
        return self.knob and Envelope(self.experiments[0].construction, self.knob, self.average)

    @property
    def has_slow_laws(self) -> bool:
        return any(theory_of(each.construction).has_slow_law(each) for each in self.experiments)

    def blank(self) -> Study:
        scale = theory_of(self.experiments[0].construction).scale
        return Study(self.reach_for(scale), (LearningCurve(),) * len(self.experiments))

    def reach_for(self, m: int) -> int:
        """How far to draw a curve that crosses δ at m. An envelope needs more, to look straight."""
        is_long = self.knob and not self.has_slow_laws
        is_short = theory_of(self.experiments[0].construction).falls_suddenly
        wanted = max(20, m * (10 if is_long else 1.7 if is_short else 3))
        ends = (lead * 10**power for power in range(10) for lead in (1, 2, 5))
        most = self.experiments[0].construction.most_examples
        return min(most, next((end for end in ends if end >= wanted), most))


def read_both(
    experiment: Experiment,
    threshold: Fraction,
    knob: Knob | None,
    average: bool,
    checkpoint: Checkpoint,
) -> tuple[Reading, Reading]:
    """The reading for the chance of failing, and the one for the mean excess."""
    truths = Truths.of(experiment, average)
    envelope = knob and Envelope(experiment.construction, knob, average)
    if isinstance(experiment.learner, OwnLearner):
        families = envelope.families(threshold) if envelope else None
        return Tracer(experiment, truths, threshold, checkpoint, families).point()
    if envelope is None:
        return truths.read(experiment, threshold, checkpoint)
    return (
        envelope.worst_failure(experiment, threshold, checkpoint),
        envelope.worst_mean(experiment, threshold, checkpoint),
    )


def study(
    question: StudyQuestion,
    checkpoint: Checkpoint = lambda: None,
    publish: Callable[[Study], None] = lambda so_far: None,
) -> Study:
    return _Work(question, checkpoint, publish).run()


class _OutOfTime(Exception):
    pass


class _Work:
    def __init__(
        self, question: StudyQuestion, checkpoint: Checkpoint, publish: Callable[[Study], None]
    ) -> None:
        self.question, self.checkpoint, self.publish = question, checkpoint, publish
        self.first, self.envelope = question.experiments[0], question.envelope
        self.is_slow = bool(self.envelope) and question.has_slow_laws
        self.truths = [Truths.of(each, question.average) for each in question.experiments]
        self.reach = question.blank().reach
        self.failures: list[dict[int, Reading]] = [{} for _ in question.experiments]
        self.means: list[dict[int, Reading]] = [{} for _ in question.experiments]
        self.needs: list[Complexity | None] = [None] * len(question.experiments)
        self.plain: dict[int, tuple[Reading, Reading]] = {}
        self.plain_need: Complexity | None = None
        self.best: Complexity | None = None
        self.floors: dict[int, float | None] = {}
        self.members: list[tuple[Reading, ...]] = []
        self.progress, self.reported = 0.0, time.monotonic()
        self.deadline = float("inf")
        self.own = {
            index: LearningCurve()
            for index, each in enumerate(question.experiments)
            if isinstance(each.learner, OwnLearner)
        }
        self.own_share = 0.8 if self.own else 0.0
        self.own_progress = 0.0

    def run(self) -> Study:
        densities = _POINTS_A_DECADE[:3] if self.is_slow else _POINTS_A_DECADE
        # The first learner's answer must not wait for rivals that have to be simulated.
        self._fill_in_time(densities[:1], _SECONDS_OF_SKETCHING, 0.05, rivals=False)
        self._search(0)
        if not (self.envelope or any(each.runs for each in self.means[0].values())):
            self._fill_in_time(densities, _SECONDS_OF_SKETCHING / 2, 0.2, rivals=False)
        self._fill_in_time(_POINTS_A_DECADE[:2], _SECONDS_OF_REFINING, 0.4)
        for index in range(1, len(self.needs)):
            self._search(index)
        self._fill_in_time(densities, _SECONDS_OF_REFINING, 0.95, finish=not self.is_slow)
        reach = self.reach
        for index in self.own:
            self._trace(index)
        if self.reach > reach:
            self._fill_in_time(densities, _SECONDS_OF_REFINING, 0.95)
        return replace(self._so_far(), progress=1.0)

    def _trace(self, index: int) -> None:
        """Simulate the curve of a user's learner. If it cannot run, only that curve is lost."""
        question, before = self.question, self.own_progress

        def note(curve: LearningCurve, share: float) -> None:
            self.own[index] = curve
            self.own_progress = before + share / len(self.own)
            self._report()

        families = self.envelope.families(question.threshold) if self.envelope else None
        experiment, truths = question.experiments[index], self.truths[index]
        tracer = Tracer(experiment, truths, question.threshold, self.checkpoint, families)
        try:
            curve = tracer.curve(
                question.delta, lambda m: max(self.reach, question.reach_for(m)), note
            )
        except (LearnerFault, NotAgreed) as setback:
            self.own[index] = LearningCurve(setback=setback)
            return
        if curve.need and curve.need.m:
            self.reach = max(self.reach, question.reach_for(curve.need.m))
        note(curve, 1.0)

    def _search(self, index: int) -> None:
        question, family = self.question, self.first.construction
        terms = question.threshold, question.delta, self.checkpoint, _SECONDS_A_SEARCH
        plainly = partial(examples_needed, average=question.average)
        needed = self.envelope.examples_needed if self.envelope else plainly
        if index == 0:
            if index not in self.own:
                self.plain_need = plainly(self.first, *terms)
            theory = theory_of(family)
            # A knob changes the family, and with it what a learner should aim at.
            holds = theory.floor_bounds_failing or not self.envelope
            if holds and (best := theory.fails_least(question.threshold)):
                self.best = needed(Experiment(family, 0, LEARNERS[best]), *terms)
        is_known = index == 0 and not self.envelope
        need = None
        if index not in self.own:
            need = self.plain_need if is_known else needed(question.experiments[index], *terms)
        self.needs[index] = need
        for each in (need, self.best):
            if each and each.m:
                self.reach = max(self.reach, question.reach_for(each.m))
        self.progress += 0.1 / len(self.needs)
        self._report()

    def _fill_in_time(
        self,
        densities: Iterable[int],
        seconds: float,
        up_to: float,
        finish: bool = False,
        rivals: bool = True,
    ) -> None:
        """Add points until the time is up, so that curves stay coarse where the laws are slow."""
        self.deadline = work_seconds() + seconds
        crossings = [each.m for each in (*self.needs, self.plain_need) if each and each.m]
        if self.is_slow:
            crossings = crossings[:1]
        grids = [_grid(self.reach, density) for density in densities]
        wanted = [*grids[0], *crossings, *(m for grid in grids for m in grid)]
        if finish:
            wanted += [m - 1 for m in crossings] + list(range(min(self.reach, _EVERY_M_UP_TO)))
            pairs = zip(self.truths, self.question.experiments, strict=True)
            # Parity may show.
            if any(truths.tried[0] and not truths.never_rise(each) for truths, each in pairs):
                wanted += [m - 1 for m in grids[-1] if m]
        wanted, start = list(dict.fromkeys(wanted)), self.progress
        with suppress(_OutOfTime):
            for done, m in enumerate(wanted):
                self._fill(m, rivals)
                self.progress = start + (up_to - start) * done / len(wanted)
                self._report()
            if finish:
                self._add_members(grids[-2])

    def _fill(self, m: int, rivals: bool) -> None:
        for index, experiment in enumerate(self.question.experiments[: None if rivals else 1]):
            failures, means = self.failures[index], self.means[index]
            if m in means or index in self.own or _is_flat_around(m, means):
                continue
            if self.envelope is None:
                failures[m], means[m] = self._read(experiment, self.truths[index], m)
                continue
            terms = replace(experiment, m=m), self.question.threshold, self._check
            if not self._has_died_out(index, m):
                failures[m] = self.envelope.worst_failure(*terms)
            means[m] = self.envelope.worst_mean(*terms)
        if self.envelope and m not in self.plain and 0 not in self.own:
            self.plain[m] = self._read(self.first, self.truths[0], m)
        if m not in self.floors:
            self.floors[m] = self._floor(m)

    def _has_died_out(self, index: int, m: int) -> bool:
        """Whether the chance of failing has left the chart, for good, at some smaller m."""
        need, tiny = self.needs[index], self.question.delta * _FAR_BELOW_DELTA
        if need is None or need.m is None:
            return False
        readings = self.failures[index].values()
        return any(need.m <= each.m < m and each.failure < tiny for each in readings)

    def _floor(self, m: int) -> float | None:
        with suppress(NoExactLaw):
            if self.envelope:
                return self.envelope.floor(m, self._check)
            return floor(self.first.construction, m, self._check)
        return None

    def _add_members(self, grid: list[int]) -> None:
        variation = self.envelope.variation if self.envelope else None
        if variation is None or variation.is_slow or self.is_slow or 0 in self.own:
            return
        ratio = Fraction(2 if variation.knob is Knob.MARGIN else 4)
        for power in (-3, -2, -1, 1, 2):
            with suppress(InputError):  # Past the end of the knob's range.
                family = variation.at(variation.present * ratio**power)
                member = replace(self.first, construction=family)
                ends = self.truths[0].ends
                self.members.append(tuple(self._read(member, ends, m)[1] for m in grid))

    def _read(self, experiment: Experiment, truths: Truths, m: int) -> tuple[Reading, Reading]:
        return truths.read(replace(experiment, m=m), self.question.threshold, self._check)

    def _check(self) -> None:
        self.checkpoint()
        if work_seconds() > self.deadline:
            raise _OutOfTime

    def _report(self) -> None:
        if time.monotonic() > self.reported + _SECONDS_BETWEEN_REPORTS:
            self.publish(self._so_far())
            self.reported = time.monotonic()

    def _so_far(self) -> Study:
        found = map(
            LearningCurve, map(_in_order, self.failures), map(_in_order, self.means), self.needs
        )
        own = {index: _up_to(self.reach, curve) for index, curve in self.own.items()}
        curves = tuple(own.get(index, curve) for index, curve in enumerate(found))
        pairs = [self.plain[m] for m in sorted(self.plain)]
        failures, means = tuple(each[0] for each in pairs), tuple(each[1] for each in pairs)
        return Study(
            self.reach,
            curves,
            LearningCurve(failures, means, self.plain_need) if self.envelope else curves[0],
            tuple((m, value) for m, value in sorted(self.floors.items()) if value is not None),
            self.best,
            tuple(self.members),
            (1 - self.own_share) * self.progress + self.own_share * self.own_progress,
        )


def _is_flat_around(m: int, readings: dict[int, Reading]) -> bool:
    """Whether runs at m would add nothing.

    So it is if some were made very near, or if those on both sides all failed or all succeeded,
    with nearly the same mean.
    """
    if any(each.runs and abs(each.m - m) < _FLAT * m for each in readings.values()):
        return True
    before = max((each for each in readings if each < m), default=None)
    after = min((each for each in readings if each > m), default=None)
    if before is None or after is None:
        return False
    one, other = readings[before], readings[after]
    is_settled = one.runs and other.runs and one.failure == other.failure in (0, 1)
    return bool(is_settled) and abs(one.mean - other.mean) <= _FLAT * abs(one.mean)


def _up_to(reach: int, curve: LearningCurve) -> LearningCurve:
    failures, means = (
        tuple(each for each in readings if each.m <= reach)
        for readings in (curve.failures, curve.means)
    )
    return replace(curve, failures=failures, means=means)


def _in_order(readings: dict[int, Reading]) -> tuple[Reading, ...]:
    return tuple(readings[m] for m in sorted(readings))


def _grid(reach: int, points_a_decade: int) -> list[int]:
    rungs = (round(10 ** (k / points_a_decade)) for k in range(9 * points_a_decade))
    return sorted({0, reach, *(m for m in rungs if m < reach)})
