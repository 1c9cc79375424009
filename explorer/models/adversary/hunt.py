"""The row of a user's learner. It has no law and no known symmetry, so its worst member is hunted.

The hunt chooses, and runs that it has never seen then measure its choice. So the interval is an
ordinary one, however many members were tried.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from explorer.models.adversary.members import Member, every_truth
from explorer.models.adversary.outcomes import MOST_RUNS
from explorer.models.adversary.scouting import suspects
from explorer.models.adversary.search import Hunt, LearnerOutcomes, Worst
from explorer.models.adversary.shortfall import Shortfall, finite_floor, shortfall_of
from explorer.models.constructions.registry import theory_of
from explorer.models.experiment import Experiment
from explorer.models.laws.law import Checkpoint
from explorer.models.outcome import Estimate, Measure, Outcome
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

HUNT_SECONDS = 12.0
"""The budget for one learner. If it is done sooner, the seed alone decides the result."""
_FOR_CELLS, _FOR_SCOUTING, _FOR_RACING, _FOR_MEASURING = 0.2, 0.25, 0.25, 0.3
_RUNS_A_CELL, _RUNS_A_HEAT, _FRESH_RUNS = MOST_RUNS // 2, 4_000, 2 * MOST_RUNS
_FEWEST_FRESH_RUNS = 30
_ALL_TRUTHS_UP_TO = 3
_SCOUTING_SEEDS, _RACING_SEEDS, _FRESH_SEEDS = (k * 2**65 for k in (1, 2, 3))
"""Offsets that put these seeds beyond any that a user can give."""
_ROLES: dict[Measure, TrialRole] = {Measure.MEAN: "worst-mean", Measure.FAILURE: "worst-failure"}


def hunt_topic(experiment: Experiment, threshold: Fraction, seed: int) -> Topic:
    return Topic("hunt", experiment.setting, None, seed, threshold)


@dataclass
class Hunter:
    experiment: Experiment
    columns: tuple[Member, ...]
    threshold: Fraction
    seed: int
    floor: Outcome | None
    checkpoint: Checkpoint = lambda: None
    publish: Callable[[LearnerOutcomes], None] = lambda so_far: None
    seconds: float = HUNT_SECONDS
    _trials: dict[tuple[TrialRole, Member | None], Trial] = field(default_factory=dict)
    """The runs so far. Those on a worst member found have None for the member in their key."""
    _candidates: int = 0

    def row(self) -> LearnerOutcomes:
        learner = self._learner
        page = recalled(learner, hunt_topic(self.experiment, self.threshold, self.seed))
        if page:
            self._candidates = page.candidates
            for trial in page.trials:
                if trial.role != "plain":
                    self._trials[trial.role, None] = trial
                elif trial.seed == self.seed:  # A session may hold runs that are of no cell.
                    self._trials["plain", self._member(trial)] = trial
        missing = [member for member in self._listed if ("plain", member) not in self._trials]
        if not learner.agreed:
            if missing:
                raise not_stored(learner)
            return self._row()
        runner = Runner(learner, self.checkpoint)
        for share in (0.1, 0.9) if missing else ():
            for member in missing:
                trial = self._trials.get(("plain", member)) or self._trial(member, self.seed)
                seconds = share * self.seconds * _FOR_CELLS / len(self._listed)
                self._trials["plain", member] = runner.grown(trial, _RUNS_A_CELL, seconds)
            self._report()
        if not self._is_finished:
            self._measure(runner, self._race(runner, self._entrants(runner)))
        return self._row()

    @property
    def _learner(self) -> OwnLearner:
        assert isinstance(self.experiment.learner, OwnLearner)
        return self.experiment.learner

    @property
    def _listed(self) -> list[Member]:
        has_average = self.experiment.construction.has_truths
        return [*self.columns, *([Member()] if has_average else [])]

    @property
    def _is_finished(self) -> bool:
        return all((role, None) in self._trials for role in _ROLES.values())

    def _trial(self, member: Member, seed: int) -> Trial:
        return Trial.of(member.facing(self.experiment), seed)

    def _member(self, trial: Trial) -> Member:
        family = trial.setting.construction
        is_a_mass = theory_of(family).masses() is not None
        return Member(mass=family.given["mass"]) if is_a_mass else Member(trial.truth)

    def _height(self, trial: Trial, measure: Measure) -> tuple[float, float]:
        mean = trial.tally.mean
        return mean if measure is Measure.MEAN else trial.tally.failure(self.threshold), mean

    def _entrants(self, runner: Runner) -> list[Member]:
        family, setting = self.experiment.construction, self.experiment.setting
        if masses := theory_of(family).masses():
            likely = masses.hardest(setting.m), *masses.jumps(self.threshold)
            found = [Member(mass=mass) for mass in likely]
        elif not family.has_truths:
            found = []
        elif 0 < family.hidden_signs <= _ALL_TRUTHS_UP_TO:
            found = every_truth(family.hidden_signs)
        else:
            seed = self.seed + _SCOUTING_SEEDS
            found = suspects(runner, setting, seed, self.seconds * _FOR_SCOUTING)
        return list(dict.fromkeys([*found, *self.columns]))

    def _race(self, runner: Runner, members: Sequence[Member]) -> dict[Measure, Member]:
        """Successive halving (Karnin, Koren and Somekh): each heat drops the milder half."""
        self._candidates = len(members)
        trials = {member: self._trial(member, self.seed + _RACING_SEEDS) for member in members}
        left = {measure: list(members) for measure in Measure}
        heats = max(1, math.ceil(math.log2(len(members))))
        for _ in range(heats):
            running = dict.fromkeys(member for some in left.values() for member in some)
            seconds = self.seconds * _FOR_RACING / heats / len(running)
            more = _RUNS_A_HEAT // len(running)
            for member in running:
                trial = trials[member]
                trials[member] = runner.grown(trial, trial.runs + more, seconds, trial.runs + 1)
            for measure, some in left.items():
                heights = {member: self._height(trials[member], measure) for member in some}
                ranked = sorted(some, key=heights.__getitem__, reverse=True)
                left[measure] = ranked[: -(-len(some) // 2)]
        return {measure: some[0] for measure, some in left.items()}

    def _measure(self, runner: Runner, winners: dict[Measure, Member]) -> None:
        seed, distinct = self.seed + _FRESH_SEEDS, dict.fromkeys(winners.values())
        seconds = self.seconds * _FOR_MEASURING / len(distinct)
        fresh = {
            member: runner.grown(
                self._trial(member, seed), _FRESH_RUNS, seconds, _FEWEST_FRESH_RUNS
            )
            for member in distinct
        }
        for measure, role in _ROLES.items():
            self._trials[role, None] = replace(fresh[winners[measure]], role=role)
        self._report()

    def _report(self) -> None:
        page = Page(tuple(self._trials.values()), self._is_finished, self._candidates)
        record(self._learner, hunt_topic(self.experiment, self.threshold, self.seed), page)
        self.publish(self._row())

    def _outcome(self, trial: Trial) -> Outcome:
        return Outcome.of_runs(trial.tally, self.threshold)

    def _worst(self, measure: Measure) -> Worst:
        if self._is_finished:
            trial, reason = self._trials[_ROLES[measure], None], "fresh runs"
        else:
            cells = (self._trials["plain", member] for member in self.columns)
            trial, reason = max(cells, key=lambda each: self._height(each, measure)), "so far"
        return Worst(self._member(trial), self._outcome(trial), False, reason)

    def _row(self) -> LearnerOutcomes:
        outcomes = [self._outcome(self._trials["plain", member]) for member in self._listed]
        mean, failure = map(self._worst, Measure)
        # One member may have won both races, and then its runs count once.
        trials = {(t.seed, self._member(t)): t for t in self._trials.values()}.values()
        hunt = Hunt(
            finished=self._is_finished,
            members_tried=self._candidates,
            outputs=sum(trial.runs for trial in trials),
            outside=sum(trial.outside for trial in trials),
            floor_binds=not any(trial.unbound for trial in trials),
            above_floor=_difference(mean.outcome.mean, self.floor.mean)
            if self._is_finished and self.floor
            else None,
        )
        if hunt.floor_binds and self.floor:
            hunt = self._against_floor(hunt, mean.outcome, self.floor)
        count = len(self.columns)
        average = outcomes[count] if len(outcomes) > count else None
        why = "A learner of your own has no exact law."
        return LearnerOutcomes(tuple(outcomes[:count]), average, mean, failure, why, hunt)

    def _against_floor(self, hunt: Hunt, worst: Outcome, floor: Outcome) -> Hunt:
        finite = finite_floor(self.experiment, self.columns, in_class=not hunt.outside)
        shortfall: Shortfall | None = None
        if hunt.finished:
            gap = _difference(worst.mean, Estimate(finite.value) if finite else floor.mean)
            shortfall = shortfall_of(gap, worst, self.experiment.construction)
        return replace(hunt, finite_floor=finite, shortfall=shortfall)


def _difference(worst: Estimate, floor: Estimate) -> Estimate:
    """Where the floor is simulated too, the two independent margins add in squares."""
    value = worst.value - floor.value
    assert worst.interval is not None
    low, high = floor.interval or (floor.value, floor.value)
    below = math.hypot(worst.value - worst.interval[0], high - floor.value)
    above = math.hypot(worst.interval[1] - worst.value, floor.value - low)
    return Estimate(value, interval=(value - below, value + above))
