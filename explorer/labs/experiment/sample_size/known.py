"""What is known so far, gathered once for both charts and the sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from explorer.labs.experiment.sample_size.words import WHERE, chosen
from explorer.labs.pictures.parted import slug
from explorer.labs.wording import learner_name
from explorer.models.bounds.textbook import BOUNDS
from explorer.models.complexity.need import Complexity
from explorer.models.complexity.study import Study, StudyQuestion
from explorer.models.complexity.theorems import promised, ruled_out
from explorer.models.complexity.truths import Over, Truths
from explorer.models.construction import Construction
from explorer.models.constructions.registry import floor_binds, theory_of
from explorer.models.experiment import Experiment
from explorer.models.own.learner import OwnLearner
from explorer.models.reading import Reading
from explorer.models.theory.base import Theory
from explorer.models.theory.bounds import Bound
from explorer.models.theory.variation import Limit


@dataclass(frozen=True)
class SampleSizeResults:
    question: StudyQuestion
    study: Study
    m: int
    failure_at_m: Reading | None
    mean_at_m: Reading | None
    """The two can be on different distributions: each is the worst for its own measure."""
    floor: float | None
    """The floor at m, on the family as it stands."""
    stopped: bool
    hides_truth: bool
    pins: "tuple[PinnedCurve, ...]" = ()
    detail: str = ""
    """The settings that tell the first learner's curve from the pinned ones."""

    @property
    def with_pinned(self) -> "list[SampleSizeResults]":
        return [self, *(pin.known for pin in self.pins)]

    @property
    def first(self) -> Experiment:
        return self.question.experiments[0]

    @property
    def is_own(self) -> bool:
        return isinstance(self.first.learner, OwnLearner)

    @property
    def family(self) -> Construction:
        return self.first.construction

    @property
    def theory(self) -> Theory[Any]:
        return theory_of(self.family)

    @property
    def limit(self) -> Limit | None:
        """What the floor tends to when the worst value is chosen for each m."""
        envelope = self.question.envelope
        return envelope.variation.limit if envelope and self.floor_binds else None

    @property
    def names(self) -> list[str]:
        return [learner_name(each) for each in self.question.experiments]

    @property
    def ids(self) -> list[str]:
        return [slug(each.learner.id) for each in self.question.experiments]

    @property
    def over(self) -> Over:
        return Truths.of(self.first, self.question.average).over

    @property
    def scope(self) -> str:
        """A sentence on the distributions that all the curves are for."""
        question = self.question
        overs = {Truths.of(each, question.average).over for each in question.experiments}
        if any(pin.known.over not in overs for pin in self.pins):
            cases = dict.fromkeys(WHERE[pin.known.over] for pin in self.pins)
            return f"{self.names[0]} is {WHERE[self.over]}. Pins: {'; '.join(cases)}."
        if overs == {Over.ALIKE}:
            return "A curve is the same on every distribution of its family."
        if Over.AVERAGE in overs and len(overs) > 1:
            is_own = any(isinstance(each.learner, OwnLearner) for each in question.experiments)
            whose = "Your learner's curve" if is_own else "A simulated curve"
            return f"{whose} is {WHERE[Over.AVERAGE]}."
        over = next(
            each for each in (Over.ONE, Over.AVERAGE, Over.FOUND, Over.WORST) if each in overs
        )
        where = "for this one distribution" if over is Over.ONE else WHERE[over]
        return f"{'Each curve' if len(question.experiments) > 1 else 'The curve'} is {where}."

    @property
    def floor_binds(self) -> bool:
        """Whether the floor applies to some curve on show. It may apply to a user's learner."""
        return self.theory.floor_kind is not None and any(
            Truths.of(each).over is not Over.ONE
            and (floor_binds(each) or isinstance(each.learner, OwnLearner))
            for each in self.question.experiments
        )

    @property
    def best(self) -> Complexity | None:
        """The fewest examples that any learner needs, where that is known and binds the first."""
        return self.study.best if self.over is not Over.ONE and floor_binds(self.first) else None

    @property
    def lower(self) -> Bound | None:
        return ruled_out(self.first, self.question.threshold, self.question.delta)

    @cached_property
    def promises(self) -> list[Bound]:
        question = self.question
        return promised(self.first, question.threshold, question.delta, question.knob)

    @property
    def upper(self) -> Bound | None:
        """The tightest upper bound, unless a lower bound has a better claim to the space."""
        best = next(iter(self.promises), None)
        return best if best and (best.id not in BOUNDS or not self.lower) else None

    @property
    def progress(self) -> float:
        done = [1.0 if each.stopped else each.study.progress for each in self.with_pinned]
        return sum(done) / len(done)

    @property
    def method(self) -> str:
        curves = [curve for each in self.with_pinned for curve in each.study.curves]
        runs = [each.runs for curve in curves for each in curve.failures + curve.means]
        if not runs and self.is_own:
            return ""
        if not any(runs):
            has_knob = any(each.question.knob for each in self.with_pinned)
            return "exact, at the worst found" if has_knob else "exact"
        return "simulated, 95% bars" if all(runs) else "exact; simulated where barred (95%)"

    def label_of(self, name: str) -> str:
        return f"{name}, {self.detail}" if self.detail else name

    def with_present(self, readings: Sequence[Reading], present: Reading | None) -> list[Reading]:
        """The readings and the one at the scene's m, so that a curve passes through its marker."""
        by_m = {each.m: each for each in readings}
        if present and self.m <= self.study.reach and readings:
            by_m.setdefault(self.m, present)
        return [by_m[m] for m in sorted(by_m)]

    def chosen(self, reading: Reading | None) -> str:
        return chosen(reading, self.over, self.family, self.question.knob)


@dataclass(frozen=True)
class PinnedCurve:
    place: int
    name: str
    known: SampleSizeResults
    is_point: bool
    """Whether it lies on one of the present curves, and differs from that only in m."""
    is_earlier: bool
    """Whether it tells nothing of the present curves."""
