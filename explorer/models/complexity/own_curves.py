"""The learning curve of a user's learner: simulated, and within a time budget.

The curve is sketched on doubling m. The rest of the time goes to where it crosses δ.
Nothing is known of its symmetries, so at each m its worst distribution is the worst found.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice

from explorer.models.adversary.members import every_truth
from explorer.models.adversary.scouting import suspects
from explorer.models.clock import work_seconds
from explorer.models.complexity.need import Complexity, LearningCurve, range_of_m, runs_to_resolve
from explorer.models.complexity.truths import Over, Truths
from explorer.models.construction import Construction
from explorer.models.constructions.registry import theory_of
from explorer.models.experiment import Experiment
from explorer.models.laws.law import Checkpoint
from explorer.models.outcome import Outcome
from explorer.models.own.learner import OwnLearner
from explorer.models.own.trials import (
    Page,
    Runner,
    Topic,
    Trial,
    TrialRole,
    not_stored,
    recalled,
    record,
)
from explorer.models.parameters import DEFAULT_SEED
from explorer.models.reading import Reading

CURVE_SECONDS = 15.0
_FOR_A_SKETCHED_POINT, _FOR_A_CROSSING_POINT, _FOR_A_SINGLE_POINT = 1 / 80, 1 / 16, 1 / 8
_SKETCH_RUNS, _SCOUTING_RUNS, _MOST_RUNS = 1_000, 200, 20_000
_FEWEST_RUNS = 4
_MOST_POINTS = 100_000
_EVERY_TRUTH_UP_TO = 3
_SCOUTED_TRUTHS, _NEIGHBOURS = 6, 2
_FARTHEST = 256
"""The largest m that is tried, as a multiple of the theory's `scale`."""
_FEWEST_FAILURES = 3
"""If fewer failures than this are expected at δ, seeing none is no evidence of passing."""
_CROSSING_POINTS = 10
_SCOUTING_SEED = 2**65


@dataclass(frozen=True)
class KnobChoices:
    """The families to try where the margin or the mass is chosen anew for each m."""

    knob: str
    suspects: Callable[[int], Sequence[Construction]]
    """Gives the families that may be the worst at an m, the likeliest to cause failures first."""
    value_of: Callable[[Construction], Fraction]


def curve_topic(
    experiment: Experiment,
    truths: Truths,
    threshold: Fraction,
    delta: Fraction | None,
    knob: str | None,
) -> Topic:
    """The notebook's key for a curve, or without δ for the point at the experiment's own m."""
    setting = experiment.setting if delta is None else replace(experiment.setting, m=0)
    if truths.over is Over.FOUND:
        knob = f"truth and {knob}" if knob else "truth"
    return Topic("curve", setting, experiment.truth, DEFAULT_SEED, threshold, delta, knob)


class Tracer:
    """Simulates the learning curve of a user's learner, or recalls it from the notebook."""

    def __init__(
        self,
        experiment: Experiment,
        truths: Truths,
        threshold: Fraction,
        checkpoint: Checkpoint,
        families: KnobChoices | None = None,
        seconds: float = CURVE_SECONDS,
    ) -> None:
        assert isinstance(experiment.learner, OwnLearner)
        self._experiment, self._learner = experiment, experiment.learner
        self._truths, self._threshold, self._families = truths, threshold, families
        self._seconds = min(seconds, CURVE_SECONDS)
        self._runner = Runner(experiment.learner, checkpoint)
        self._trials: dict[tuple[int, TrialRole], Trial] = {}

    def point(self) -> tuple[Reading, Reading]:
        """The readings for the chance of failing and for the mean, at the experiment's own m."""
        if not self._recall(None):
            self._run(self._experiment.m, 4 * _SKETCH_RUNS, _FOR_A_SINGLE_POINT)
            self._record(None, finished=True)
        return self._readings("worst-failure")[0], self._readings("worst-mean")[0]

    def need(self, delta: Fraction) -> Complexity:
        found = self.curve(delta).need
        assert found is not None
        return found

    def curve(
        self,
        delta: Fraction,
        reach: Callable[[int], int] = lambda m: 0,
        publish: Callable[[LearningCurve, float], None] = lambda so_far, share: None,
    ) -> LearningCurve:
        """`reach` says how far to draw a curve that crosses δ at some m."""
        page = self._recall(delta)
        if page is None:
            start = work_seconds()
            for m, runs, share in self._plan(delta, reach):
                self._run(m, runs, share)
                self._record(delta, finished=False)
                if (spent := (work_seconds() - start) / self._seconds) >= 1:
                    break
                publish(self._curve(None), spent)
            page = self._record(delta, finished=True)
        if page.finished:
            return self._curve(self._need(delta))
        reached = max(m for m, _ in self._trials)
        reason = "The search was saved before it had ended."
        return self._curve(Complexity(None, reason, reached, "simulated", over=self._truths.over))

    def _plan(
        self, delta: Fraction, reach: Callable[[int], int]
    ) -> Iterator[tuple[int, int, float]]:
        """The next m, its runs and its share of the time. Each depends on the results so far."""
        scale = theory_of(self._experiment.construction).scale
        farthest, m = min(self._experiment.construction.most_examples, _FARTHEST * scale), 0
        while True:
            yield m, _SKETCH_RUNS, _FOR_A_SKETCHED_POINT
            crossing = self._bracket(delta)[1]
            if m == farthest or (crossing is not None and m >= 2 * max(crossing, scale)):
                break
            m = min(farthest, max(1, m * (2 if m < 16 * scale else 4)))
        runs = min(_MOST_RUNS, runs_to_resolve(delta))
        for near in islice(self._towards_the_crossing(delta), _CROSSING_POINTS):
            yield near, runs, _FOR_A_CROSSING_POINT
        end = reach(self._bracket(delta)[1] or 0)
        while m < end:
            yield (m := min(end, 2 * m)), _SKETCH_RUNS, _FOR_A_SKETCHED_POINT
        # A slow learner is short of runs. The crossing gets more, in turn with the poorest point.
        while True:
            done = {each.m: each.runs for each in self._readings("worst-failure")}
            low, high = self._bracket(delta)
            ends = [] if high is None else [m for m in (low, high) if done.get(m, runs) < runs]
            poorest = min(done, key=done.__getitem__)
            if not ends and done[poorest] >= _SKETCH_RUNS:
                return
            if ends:
                yield min(ends, key=done.__getitem__), runs, _FOR_A_CROSSING_POINT / 2
            yield poorest, _SKETCH_RUNS, _FOR_A_SKETCHED_POINT

    def _towards_the_crossing(self, delta: Fraction) -> Iterator[int]:
        """Bisection as far as noise allows, and then points beside it, which tighten the range."""
        settled: set[int] = set()
        while True:
            low, high = self._bracket(delta)
            if high is None:
                return
            wanted = [high, low, high + high // 8, low - low // 8, low - low // 4]
            if high - low > max(1, high // 16):
                wanted.insert(0, max(low + 1, round(math.sqrt(max(low, 0) * high))))
            most = self._experiment.construction.most_examples
            wanted = [m for m in wanted if 0 <= m <= most and m not in settled]
            if not wanted:
                return
            settled.add(wanted[0])
            yield wanted[0]

    def _run(self, m: int, runs: int, share: float) -> None:
        seconds, experiment = share * self._seconds, replace(self._experiment, m=m)
        if not any(each == m for each, _ in self._trials):
            chosen = self._chosen(experiment, runs, seconds)
            self._trials |= {(m, trial.role): trial for trial in chosen}
        mine = {key: trial for key, trial in self._trials.items() if key[0] == m}
        for key, trial in mine.items():
            # Only the chance of failing has a crossing to be found.
            wanted = min(runs, 4 * _SKETCH_RUNS) if trial.role == "worst-mean" else runs
            fewest = trial.runs + _FEWEST_RUNS
            self._trials[key] = self._runner.grown(trial, wanted, seconds / len(mine), fewest)

    def _chosen(self, experiment: Experiment, runs: int, seconds: float) -> list[Trial]:
        """The worst is chosen on some runs and measured on others, or it would look too bad."""
        hunts = self._truths.over is Over.FOUND
        if not hunts and self._families is None:
            return [Trial.of(experiment, DEFAULT_SEED)]
        families = [experiment.construction]
        if self._families:
            # A small margin can mean blocks of millions of cells, and the learner labels every one.
            most = max(_MOST_POINTS, experiment.construction.domain.points)
            families = [f for f in self._families.suspects(experiment.m) if f.domain.points <= most]
        failing = costly = replace(experiment, construction=families[0])
        glance = min(seconds, _FOR_A_SKETCHED_POINT * self._seconds)
        if hunts:
            rivals = [replace(failing, truth=each) for each in self._suspects(failing, glance / 2)]
            failing, costly = self._race(rivals, max(_SCOUTING_RUNS, runs // 16), seconds / 2)
        if len(families) > 1:
            rivals = [replace(failing, construction=each) for each in families]
            failing, dearest = self._race(rivals, _SCOUTING_RUNS, glance)
            costly = replace(dearest, truth=costly.truth)
        return [
            Trial.of(failing, DEFAULT_SEED, "worst-failure"),
            Trial.of(costly, DEFAULT_SEED, "worst-mean"),
        ]

    def _suspects(self, experiment: Experiment, seconds: float) -> list[str | None]:
        """Truths that may be the worst. Those that were, at the nearest m, come first."""
        nearest = sorted(self._readings("worst-failure"), key=lambda r: abs(r.m - experiment.m))
        d = experiment.construction.hidden_signs
        if 0 < d <= _EVERY_TRUTH_UP_TO:
            members = every_truth(d)
        else:
            members = suspects(self._runner, experiment.setting, 2 * _SCOUTING_SEED, seconds)
            members = members[:_SCOUTED_TRUTHS]
        found = [each.truth for each in nearest[:_NEIGHBOURS]] + [each.truth for each in members]
        return list(dict.fromkeys([*found, *self._truths.ends.tried]))

    def _race(
        self, rivals: Sequence[Experiment], runs: int, seconds: float
    ) -> tuple[Experiment, Experiment]:
        """The rivals that fail most and that have the highest mean. List the likeliest first."""
        tallies = {
            each: self._runner.grown(
                Trial.of(each, _SCOUTING_SEED), runs, seconds / len(rivals)
            ).tally
            for each in rivals
        }
        failing = max(rivals, key=lambda each: tallies[each].failure(self._threshold))
        # So few runs are noisy, so the likeliest keeps its place unless it is clearly beaten.
        low = tallies[failing].failure_interval(self._threshold)[0]
        if low <= tallies[rivals[0]].failure(self._threshold):
            failing = rivals[0]
        return failing, max(rivals, key=lambda each: tallies[each].mean)

    def _topic(self, delta: Fraction | None) -> Topic:
        knob = self._families.knob if self._families else None
        return curve_topic(self._experiment, self._truths, self._threshold, delta, knob)

    def _recall(self, delta: Fraction | None) -> Page | None:
        page = recalled(self._learner, self._topic(delta))
        if page is None or (self._learner.agreed and not page.finished):
            if not self._learner.agreed:
                raise not_stored(self._learner)
            return None
        self._trials = {(trial.setting.m, trial.role): trial for trial in page.trials}
        return page

    def _record(self, delta: Fraction | None, finished: bool) -> Page:
        page = Page(tuple(self._trials.values()), finished)
        return record(self._learner, self._topic(delta), page)

    def _readings(self, role: TrialRole) -> tuple[Reading, ...]:
        families = self._families
        return tuple(
            Reading(
                m,
                Outcome.of_runs(trial.tally, self._threshold),
                trial.truth,
                worst=families.value_of(trial.setting.construction) if families else None,
            )
            for (m, its_role), trial in sorted(self._trials.items(), key=lambda each: each[0])
            if its_role in (role, "plain")
        )

    def _curve(self, need: Complexity | None) -> LearningCurve:
        return LearningCurve(self._readings("worst-failure"), self._readings("worst-mean"), need)

    def _bracket(self, delta: Fraction) -> tuple[int, int | None]:
        """The last m that fails, or −1, and the next that was tried."""
        readings = self._readings("worst-failure")
        low = max((each.m for each in readings if not each.passes(delta)), default=-1)
        return low, min((each.m for each in readings if each.m > low), default=None)

    def _need(self, delta: Fraction) -> Complexity:
        readings = {each.m: each for each in self._readings("worst-failure")}
        (low, m), last, over = self._bracket(delta), readings[max(readings)], self._truths.over
        found = Complexity(
            None, None, last.m, "simulated", over=over, hardest=readings.get(max(0, low))
        )
        found = replace(found, at_least=over is Over.FOUND or self._families is not None)
        if m is None:
            reason = (
                f"The search ended at m = {last.m:,}, where "
                f"{last.failure:.1%} of {last.runs:,} simulated runs still failed."
            )
            return replace(found, reason=reason)
        if (runs := readings[m].runs) * delta < _FEWEST_FAILURES:
            reason = f"Near m = {m:,} there was time for {runs:,} runs, which cannot resolve δ."
            return replace(found, reason=reason)
        return replace(found, m=m, between=range_of_m(readings.values(), delta, m))
