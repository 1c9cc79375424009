"""What is proved about one construction. Every default here means "not known"."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, Generic, TypeVar

import numpy as np

from explorer.models.arrays import Bools, Floats, Ints
from explorer.models.bounds.textbook import ClassSize
from explorer.models.construction import Construction
from explorer.models.declarations import Declaration
from explorer.models.errors import NoExactLaw
from explorer.models.experiment import Experiment
from explorer.models.laws.law import Checkpoint, Law
from explorer.models.samples import Classifiers, Samples
from explorer.models.theory.bounds import Bound
from explorer.models.theory.symmetry import Symmetry, SymmetryKind
from explorer.models.theory.variation import Knob, Variation

C = TypeVar("C", bound=Construction)

ANY_LEARNER = "learner"
_SCALE_IF_UNKNOWN = 256


class MassChoices(ABC):
    """The adversary's choices in a family without hidden signs: the values of `mass`."""

    @abstractmethod
    def columns(self, m: int, threshold: Fraction) -> list[Fraction]:
        """The masses worth a column in the Adversary tab, the most telling first."""

    @abstractmethod
    def hardest(self, m: int) -> Fraction:
        """The mass at which a good learner's mean excess is highest."""

    @abstractmethod
    def jumps(self, threshold: Fraction) -> list[Fraction]:
        """The masses at which a good learner's chance of failing may be highest."""

    @abstractmethod
    def why_settled(self, experiment: Experiment, for_the_mean: bool) -> str | None:
        """Why no mass is worse than the hardest and 1, if that is proved."""


@dataclass(frozen=True)
class Theory(Generic[C]):
    family: C

    floor_kind: ClassVar[str | None] = None
    """The learners that the floor binds, as in "proper learner". None if no floor is known."""
    floor_bounds_failing: ClassVar[bool] = False
    """Whether the posterior is proved to fail least often too, and not only to err least."""
    way_under_floor: ClassVar[str] = "Leaving the class"
    why_floor_is_negative: ClassVar[str] = ""
    run_cost: ClassVar[int] = 1
    """Curves and searches make do with so many times fewer runs, where they must simulate."""
    falls_suddenly: ClassVar[bool] = False
    """Whether its curves all fall within a decade of m, which a logarithmic axis would squeeze."""
    proof_module: ClassVar[str | None] = None
    """The module whose `ladder(case, family)` is the proof. It loads only when asked for."""

    def law(self, experiment: Experiment, checkpoint: Checkpoint) -> Law:
        """The exact law for what the learner declares. Raises NoExactLaw, with the reason."""
        raise NoExactLaw(f"No exact law is known for {experiment.learner.id} on {self.family.id}.")

    def has_slow_law(self, experiment: Experiment) -> bool:
        """Whether the law takes tens of milliseconds, and not about one."""
        return False

    def fewest_runs(self) -> int:
        """For a figure that has to be simulated."""
        return 40

    def floor(self, m: int, checkpoint: Checkpoint) -> float:
        """The posterior's mean excess, averaged over the truths."""
        raise NoExactLaw(f"No floor is known for {self.family.id}.")

    def fails_least(self, threshold: Fraction) -> str | None:
        """Of the learners that the floor binds, the id of one that is proved to fail least."""
        return "posterior" if self.floor_bounds_failing else None

    def floor_binds(self, experiment: Experiment) -> bool:
        return self.floor_kind == ANY_LEARNER

    def fails_least_among(self, threshold: Fraction) -> str | None:
        """The learners of which none fails less often than the posterior, if that is proved."""
        return self.floor_kind if self.floor_bounds_failing else None

    def outputs_bound(self, samples: Samples, learned: Classifiers) -> Bools:
        """For a learner that promises nothing: whether the floor binds each of its outputs."""
        return np.full(len(learned.labels), self.floor_kind == ANY_LEARNER)

    def guessing_allowance(self, m: int, in_class: bool) -> float | None:
        """Where an endless domain is cut for users' learners: the most that they gain by it."""
        return None

    def proved_mean(self, m: int) -> float | None:
        """A lower bound on the floor, as a lemma gives it."""
        return None

    def depends_on_truth(self, experiment: Experiment) -> bool:
        """Whether the law could differ between truths."""
        return True

    def symmetry(self, experiment: Experiment) -> Symmetry:
        return Symmetry(SymmetryKind.UNKNOWN)

    def never_rises(self, experiment: Experiment) -> bool:
        """Whether it is proved that one more example cannot raise the chance of failing."""
        return experiment.ignores_the_sample

    @property
    def scale(self) -> int:
        """About the m at which the sample begins to give the truth away. Searches start there."""
        return _SCALE_IF_UNKNOWN

    def lower_bound(self, threshold: Fraction, delta: Fraction) -> Bound | None:
        """Up to this m, the learners that the floor binds fail too often on some distribution."""
        return None

    def upper_bound(self, rule: Declaration, threshold: Fraction, delta: Fraction) -> Bound | None:
        """From this m, a learner with this rule fails with chance at most δ."""
        return None

    def class_size(self) -> ClassSize:
        """What is known of it brings the textbooks' upper bounds, beside `upper_bound`."""
        return ClassSize()

    def is_erm(self, experiment: Experiment) -> bool:
        """Whether the learner always picks a hypothesis with the fewest mistakes."""
        rule = experiment.rule
        return experiment.learner.name == "erm" or (
            rule is not None and rule == self.family.erm().declaration
        )

    def variations(self) -> dict[Knob, Variation]:
        """The parameters that an adversary may choose anew for each m."""
        return {}

    def masses(self) -> MassChoices | None:
        return None

    def chances_of_plus(self, plus: Ints, minus: Ints) -> Floats | None:
        """For the game: the chance that + is right, given so much evidence for each side."""
        return None

    def chances_of_hiding(self, ones: Ints, zeros: Ints) -> Floats | None:
        """For the game: the chance that each point is a hidden one, given its labels' counts."""
        return None

    def stakes(self, plus: Ints, minus: Ints) -> Ints | int | None:
        """For the game: the steps of excess that hang on each guess."""
        return None
