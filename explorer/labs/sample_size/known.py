"""What is known so far, gathered once for both charts and the sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from explorer.labs.sample_size.chart import Line, Scale, Stroke, x_of
from explorer.labs.wording import learner_name
from explorer.models.complexity.readings import Interval, Reading
from explorer.models.complexity.search import Complexity
from explorer.models.complexity.study import Question, Study
from explorer.models.complexity.theorems import Bound, enough, ruled_out
from explorer.models.constructions.base import Construction
from explorer.models.constructions.cube import Assouad
from explorer.models.experiment import Experiment
from explorer.models.own.learner import OwnLearner


@dataclass(frozen=True)
class Known:
    question: Question
    study: Study
    m: int
    at_m: tuple[Reading, Reading] | None
    """For the chance of failing, and for the mean."""
    floor: float | None
    """At m, on the family as it stands."""
    stopped: bool
    hides_truth: bool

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
    def names(self) -> list[str]:
        return [learner_name(each) for each in self.question.experiments]

    @property
    def lower(self) -> Bound | None:
        return ruled_out(self.family, self.question.threshold, self.question.delta)

    @property
    def upper(self) -> Bound | None:
        return enough(self.first, self.question.threshold, self.question.delta)

    @property
    def progress(self) -> float:
        return 1.0 if self.stopped else self.study.progress

    @property
    def method(self) -> str:
        runs = [each.runs for curve in self.study.curves for each in curve.failures + curve.means]
        if not runs and self.is_own:
            return ""
        if not any(runs):
            return "exact, at the worst found" if self.question.knob else "exact"
        return "simulated, 95% bars" if all(runs) else "exact; simulated where barred (95%)"

    def with_present(self, readings: Sequence[Reading], which: int) -> list[Reading]:
        """The first learner's curve must pass through its own marker."""
        by_m = {each.m: each for each in readings}
        if self.at_m and self.m <= self.study.reach and readings:
            by_m.setdefault(self.m, self.at_m[which])
        return [by_m[m] for m in sorted(by_m)]

    def worst_value(self, value: Fraction | None) -> str:
        """As in "at margin 0.0251"."""
        knob = self.question.knob
        which = " γ = 2ε =" if isinstance(self.family, Assouad) else ""
        return f" at {knob.value}{which} {float(value):.3g}" if knob and value else ""


def need_text(need: Complexity | None) -> str:
    if need is None:
        return "?"
    if need.m is None:
        return "none found"
    return f"{qualifier(need)}{need.m:,}"


def qualifier(need: Complexity) -> str:
    return "at least " * need.at_least + "about " * (need.method == "simulated")


def basis(need: Complexity) -> str:
    if need.at_least:
        return "the worst found" + ", simulated" * (need.method == "simulated")
    return need.method


def learner_line(
    name: str, rank: int, scale: Scale, values: Sequence[tuple[int, float, Interval | None]]
) -> Line:
    whiskers = tuple(
        (x_of(m), scale.clamped(interval[0]), scale.clamped(interval[1]))
        for m, _, interval in values
        if interval
    )
    points = scale.trace_computed([(m, value) for m, value, _ in values])
    return Line(name, Stroke.LEARNER, points, rank, whiskers)
