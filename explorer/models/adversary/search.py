"""One learner's row: its outcome in each column, and the search for its worst member."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from explorer.models.adversary.members import Member, every_truth, with_pluses
from explorer.models.adversary.outcomes import exact_outcome, simulated_outcome
from explorer.models.adversary.shortfall import FiniteFloor, Shortfall
from explorer.models.clock import work_seconds
from explorer.models.constructions.registry import symmetry_of, theory_of
from explorer.models.errors import NoExactLaw
from explorer.models.experiment import Experiment
from explorer.models.laws.law import Checkpoint
from explorer.models.outcome import Estimate, Measure, Outcome
from explorer.models.signs import as_bools, as_signs
from explorer.models.streams import Stream, generator
from explorer.models.theory.symmetry import SymmetryKind, opposite

EXACT_SECONDS = 8.0
"""Processor time for all the laws of one learner. The cells that remain are simulated."""
SEARCH_SECONDS = 3.0
"""Processor time for trying the members that are not columns of the table."""
_ALL_TRUTHS_UP_TO = 5
_ALL_COUNTS_UP_TO = 128
_MOST_FLIPS = 32


@dataclass(frozen=True)
class Worst:
    member: Member
    outcome: Outcome
    exhaustive: bool
    """Whether no member is worse. Otherwise it is only the worst found."""
    reason: str


@dataclass(frozen=True)
class Hunt:
    """What the hunt on a user's learner has shown, beside its worst member."""

    finished: bool
    members_tried: int
    outputs: int
    """How many outputs were looked at: those of the row's cells and of the fresh runs."""
    outside: int
    """How many of them were not in the class."""
    floor_binds: bool
    """Whether all of them were of the kind that the floor binds."""
    above_floor: Estimate | None
    """The mean excess on the worst member found, less the floor. None until the hunt has ended.

    Its 95% interval comes from fresh runs, which played no part in choosing the member.
    """
    finite_floor: FiniteFloor | None = None
    """Where an endless domain is cut for the learner: what is left of the floor."""
    shortfall: Shortfall | None = None
    """Why that interval lies under a floor that should bind, if it does."""


@dataclass(frozen=True)
class LearnerOutcomes:
    """One learner's outcome on each column of the contest, and on its worst members."""

    cells: tuple[Outcome, ...]
    average: Outcome | None
    """The outcome averaged over the truths. None where the members are masses."""
    worst_mean: Worst
    worst_failure: Worst
    why_simulated: str
    hunt: Hunt | None = None
    """Only for a user's learner."""

    def worst(self, measure: Measure) -> Worst:
        return self.worst_mean if measure is Measure.MEAN else self.worst_failure


class WorstMemberSearch:
    """Finds a built-in learner's worst member. Members with the same law are worked out once."""

    def __init__(
        self, experiment: Experiment, threshold: Fraction, seed: int, checkpoint: Checkpoint
    ) -> None:
        self._experiment, self._threshold, self._seed = experiment, threshold, seed
        self._checkpoint = checkpoint
        self._symmetry = symmetry_of(experiment)
        self._masses = theory_of(experiment.construction).masses()
        self._known: dict[object, tuple[Member, Outcome]] = {}
        self._seconds_left = EXACT_SECONDS
        self._why_simulated = ""

    def outcome(self, member: Member) -> Outcome:
        key = (self._symmetry.orbit(member.truth), member.mass)
        if key not in self._known:
            self._known[key] = member, self._worked_out(member.facing(self._experiment))
        return self._known[key][1]

    def row(self, columns: tuple[Member, ...]) -> LearnerOutcomes:
        # The likely worst go first, so that they are exact if anything is.
        tried = {member: self.outcome(member) for member in (*self._suspects(), *columns)}
        cells = tuple(tried[member] for member in columns)
        average = self.outcome(Member()) if self._experiment.construction.has_truths else None
        deadline, complete = work_seconds() + SEARCH_SECONDS, True
        for member in self._others(tried):
            if work_seconds() > deadline:
                complete = False
                break
            tried[member] = self.outcome(member)
        mean, failure = (self._worst(tried, measure, complete) for measure in Measure)
        return LearnerOutcomes(cells, average, mean, failure, self._why_simulated)

    def _worked_out(self, experiment: Experiment) -> Outcome:
        if not self._why_simulated:
            deadline = work_seconds() + self._seconds_left
            try:
                return exact_outcome(experiment, self._threshold, deadline, self._checkpoint)
            except NoExactLaw as refusal:
                self._why_simulated = str(refusal)
            finally:
                self._seconds_left = deadline - work_seconds()
        return simulated_outcome(experiment, self._threshold, self._seed, self._checkpoint)

    def _suspects(self) -> list[Member]:
        family, favourite = self._experiment.construction, self._symmetry.favourite
        if self._masses:
            return [Member(mass=self._masses.hardest(self._experiment.m)), Member(mass=Fraction(1))]
        if self._symmetry.worst:
            return [Member(self._symmetry.worst)]
        if not family.hidden_signs:
            return [Member(place) for place in family.hiding_places()] or [Member()]
        if self._symmetry.kind is SymmetryKind.ORDERED:
            return [Member(opposite(favourite))]
        return [with_pluses(count, family.hidden_signs) for count in (family.hidden_signs, 0)]

    def _others(self, tried: dict[Member, Outcome]) -> Iterator[Member]:
        family, kind = self._experiment.construction, self._symmetry.kind
        d = family.hidden_signs
        if not d:
            jumps = self._masses.jumps(self._threshold) if self._masses else []
            yield from (Member(mass=mass) for mass in jumps)
        elif kind is SymmetryKind.COUNTED and d <= _ALL_COUNTS_UP_TO:
            yield from (with_pluses(count, d) for count in range(d + 1))
        elif kind is SymmetryKind.UNKNOWN and d <= _ALL_TRUTHS_UP_TO:
            yield from every_truth(d)
        elif kind is SymmetryKind.UNKNOWN:
            # A climb: flip one group of signs after another, and keep each flip that hurts.
            order = generator(self._seed, Stream.ORDER).permutation(d)
            for group in np.array_split(order, min(d, _MOST_FLIPS)):
                leader = max(tried, key=lambda member: tried[member].mean.value)
                signs = as_bools(leader.truth or "")
                signs[group] ^= True
                yield Member(as_signs(signs))

    def _worst(self, tried: dict[Member, Outcome], measure: Measure, complete: bool) -> Worst:
        suspects = {member: tried[member] for member in self._suspects()}
        exhaustive, reason = self._verdict(measure, complete)
        kind, peak_is_known = self._symmetry.kind, exhaustive and measure is Measure.MEAN
        among_suspects = (
            kind is SymmetryKind.ORDERED
            or self._symmetry.worst
            or (peak_is_known and kind is not SymmetryKind.UNKNOWN)
        )
        rivals = suspects if among_suspects else tried
        member = max(rivals, key=lambda each: rivals[each].by(measure).value)
        if not any(outcome.runs for outcome in rivals.values()):
            return Worst(member, rivals[member], exhaustive, reason)
        outcome = rivals[member]
        if outcome.runs and len(set(rivals.values())) > 1:
            # The largest of several estimates is too large, so the winner gets fresh runs.
            facing = member.facing(self._experiment)
            outcome = simulated_outcome(facing, self._threshold, self._seed + 1, self._checkpoint)
        if self._symmetry.worst:
            others = [*tried.values(), self.outcome(Member())]
            is_topped = any(x.by(measure).value > outcome.by(measure).value for x in others)
            reason = "proved; higher cells are noise" if is_topped else "proved the worst"
            return Worst(member, outcome, True, reason)
        return Worst(member, outcome, False, "simulated")

    def _verdict(self, measure: Measure, complete: bool) -> tuple[bool, str]:
        """Whether exact outcomes for the members tried settle the worst case, and why."""
        family, kind = self._experiment.construction, self._symmetry.kind
        if self._masses:
            why = self._masses.why_settled(self._experiment, measure is Measure.MEAN)
            return why is not None, why or "some masses"
        if kind is SymmetryKind.ALIKE:
            return True, "the same on every distribution"
        if self._symmetry.worst:
            return True, "proved the worst"
        if kind is SymmetryKind.ORDERED:
            return True, "the opposite of its guess"
        if kind is SymmetryKind.COUNTED and measure is Measure.MEAN:
            return True, "linear in the number of +"
        limit = _ALL_COUNTS_UP_TO if kind is SymmetryKind.COUNTED else _ALL_TRUTHS_UP_TO
        if complete and 0 < family.hidden_signs <= limit:
            return True, "every case was tried"
        return False, "some were tried"
