"""What is proved about the needle."""

import math
from fractions import Fraction

import numpy as np

from explorer.models.arrays import Bools, Floats, Ints
from explorer.models.constructions.needle import bounds, laws
from explorer.models.constructions.needle.model import Needle
from explorer.models.declarations import Declaration, LeastError, OneLabel
from explorer.models.experiment import Experiment
from explorer.models.laws.law import Checkpoint, Law
from explorer.models.parameters import MOST_EXAMPLES
from explorer.models.samples import Classifiers, Samples
from explorer.models.theory.base import ANY_LEARNER, Theory
from explorer.models.theory.bounds import Bound, unmet
from explorer.models.theory.symmetry import Symmetry, SymmetryKind


class NeedleTheory(Theory[Needle]):
    proof_module = "explorer.models.constructions.needle.proof"
    # Labelling every point 0 costs half as much as naming a wrong one.
    floor_kind = "proper learner"
    floor_bounds_failing = True
    way_under_floor = "Naming no point"
    falls_suddenly = True

    def law(self, experiment: Experiment, checkpoint: Checkpoint) -> Law:
        family = self.family
        match experiment.rule:
            case LeastError():
                return laws.largest_lead_law(family, experiment.m, checkpoint)
            case OneLabel(positive):
                return Law.certain(family.unit, family.sites - 1 if positive else 1)
        return super().law(experiment, checkpoint)

    def floor(self, m: int, checkpoint: Checkpoint) -> float:
        return laws.largest_lead_law(self.family, m, checkpoint).mean

    def floor_binds(self, experiment: Experiment) -> bool:
        return experiment.learner.is_proper(self.family)

    def outputs_bound(self, samples: Samples, learned: Classifiers) -> Bools:
        return self.family.in_class(samples, learned)

    def fails_least_among(self, threshold: Fraction) -> str | None:
        return ANY_LEARNER if threshold < self.family.unit else self.floor_kind

    def depends_on_truth(self, experiment: Experiment) -> bool:
        return experiment.rule is None

    def symmetry(self, experiment: Experiment) -> Symmetry:
        return Symmetry(SymmetryKind.UNKNOWN if experiment.rule is None else SymmetryKind.ALIKE)

    def never_rises(self, experiment: Experiment) -> bool:
        return experiment.rule is not None

    @property
    def scale(self) -> int:
        points = self.family.sites
        examples = points * math.log(points) / bounds.divergence(self.family)
        return min(MOST_EXAMPLES, math.ceil(examples))

    def chances_of_hiding(self, ones: Ints, zeros: Ints) -> Floats:
        leads = ones - zeros
        odds = np.exp(bounds.log_odds(self.family) * (leads - leads.max()))
        return np.asarray(odds / odds.sum())

    def lower_bound(self, threshold: Fraction, delta: Fraction) -> Bound:
        source, limit = "Fano's inequality", bounds.fano_examples(self.family, delta)
        failed = unmet(
            source,
            (threshold < self.family.unit, "a threshold under 2γ/M"),
            (limit > 0, "(1 − δ) ln M > ln 2"),
        )
        return failed or Bound(source, math.ceil(limit) - 1)

    def upper_bound(self, rule: Declaration, threshold: Fraction, delta: Fraction) -> Bound | None:
        if rule != LeastError():
            return None
        enough = bounds.union_examples(self.family, delta)
        return Bound("a union bound", enough, binds="ERM", where="on this family")
