"""Which of a family's distributions must be tried in order to know a learner's worst."""

from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from explorer.models.adversary.members import with_pluses
from explorer.models.complexity.readings import read
from explorer.models.constructions.registry import theory_of
from explorer.models.experiment import Experiment
from explorer.models.laws.law import Checkpoint
from explorer.models.own.learner import OwnLearner
from explorer.models.reading import Reading
from explorer.models.theory.symmetry import SymmetryKind, opposite

_EVERY_COUNT_UP_TO = 128
_EVERY_SLOW_COUNT_UP_TO = 16


class Over(StrEnum):
    """The distributions that a figure speaks of."""

    ONE = "one"
    ALIKE = "alike"
    """Every distribution of the family gives the same figure."""
    WORST = "worst"
    FOUND = "worst found"
    AVERAGE = "average"


@dataclass(frozen=True)
class Truths:
    over: Over
    tried: tuple[str | None, ...] = (None,)
    """None stands for a truth that each run draws from the prior."""

    @classmethod
    def of(cls, experiment: Experiment, average: bool = False) -> "Truths":
        """The truths to try for this learner. They do not depend on m, the margin or the mass."""
        family, truth = experiment.construction, experiment.truth
        theory, d = theory_of(family), family.hidden_signs
        symmetry = theory.symmetry(replace(experiment, m=0))
        if family.is_one_distribution or (truth and symmetry.kind is not SymmetryKind.ALIKE):
            return cls(Over.ONE, (truth,))
        if symmetry.worst and not average:
            return cls(Over.WORST, (symmetry.worst,))
        # With no truths to name there is no search for the worst, so runs average over the family.
        is_alike = symmetry.kind is SymmetryKind.ALIKE
        if (average and not truth) or not (family.has_truths or is_alike):
            return cls(Over.AVERAGE)
        if is_alike:
            return cls(Over.ALIKE, (truth,))
        if places := family.hiding_places():
            return cls(Over.FOUND, places)
        if symmetry.kind is SymmetryKind.ORDERED:
            return cls(Over.WORST, (opposite(symmetry.favourite),))
        most = _EVERY_SLOW_COUNT_UP_TO if theory.has_slow_law(experiment) else _EVERY_COUNT_UP_TO
        if symmetry.kind is SymmetryKind.COUNTED and d <= most:
            return cls(Over.WORST, tuple(with_pluses(k, d).truth for k in range(d + 1)))
        spread = dict.fromkeys(with_pluses(d * quarters // 4, d).truth for quarters in range(5))
        return cls(Over.FOUND, tuple(spread))

    @property
    def ends(self) -> "Truths":
        """Only the first and last truth: enough for the mean, and a guide to failing."""
        return replace(self, tried=tuple(dict.fromkeys((self.tried[0], self.tried[-1]))))

    def never_rise(self, experiment: Experiment) -> bool:
        """The highest of curves that never rise does not rise."""
        theory = theory_of(experiment.construction)
        return all(theory.never_rises(replace(experiment, truth=truth)) for truth in self.tried)

    def read(
        self,
        experiment: Experiment,
        threshold: Fraction,
        checkpoint: Checkpoint,
        runs: int = 1_000,
        against: Fraction | None = None,
    ) -> tuple[Reading, Reading]:
        """The readings on the truth that fails most, and on the one with the highest mean."""
        if not isinstance(experiment.learner, OwnLearner):  # Those are held to a time instead.
            runs //= theory_of(experiment.construction).run_cost
        readings = [
            read(replace(experiment, truth=truth), threshold, checkpoint, runs, against)
            for truth in self.tried
        ]
        return (
            max(readings, key=lambda each: (each.failure, each.mean)),
            max(readings, key=lambda each: each.mean),
        )
