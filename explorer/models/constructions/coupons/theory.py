"""What is proved about coupons."""

import math
from fractions import Fraction

import numpy as np

from explorer.models.arrays import Bools, Floats, Ints
from explorer.models.constructions.coupons import bounds, laws
from explorer.models.constructions.coupons.model import Coupons, FirstFit
from explorer.models.constructions.coupons.votes import VOTES
from explorer.models.declarations import Declaration, LeastError, OneLabel
from explorer.models.experiment import Experiment
from explorer.models.laws.law import Checkpoint, Law
from explorer.models.learners import LEARNERS
from explorer.models.learners.base import Learner
from explorer.models.samples import Classifiers, Samples
from explorer.models.theory.base import Theory
from explorer.models.theory.bounds import Bound, unmet
from explorer.models.theory.symmetry import Symmetry, SymmetryKind


def is_vote(learner: Learner) -> bool:
    """A user's learner may have the name of one."""
    return learner.id in VOTES and learner == LEARNERS[learner.id]


class CouponsTheory(Theory[Coupons]):
    proof_module = "explorer.models.constructions.coupons.proof"
    floor_kind = "proper learner"
    floor_bounds_failing = True
    run_cost = 8
    falls_suddenly = True

    def law(self, experiment: Experiment, checkpoint: Checkpoint) -> Law:
        family, m = self.family, experiment.m
        match experiment.rule:
            case FirstFit() if experiment.truth:
                return laws.first_fit_law(family, m, family.truth_row(experiment.truth), checkpoint)
            case LeastError() | FirstFit():
                return laws.consistent_law(family, m)
            case OneLabel(positive):
                return Law.certain(family.unit, 0 if positive else family.ones)
        return super().law(experiment, checkpoint)

    def fewest_runs(self) -> int:
        """The votes are the point of this family, and none has an exact law."""
        return max(super().fewest_runs(), min(1_000, 2_000_000 // self.family.sites))

    def floor(self, m: int, checkpoint: Checkpoint) -> float:
        return laws.consistent_law(self.family, m).mean

    def floor_binds(self, experiment: Experiment) -> bool:
        return experiment.learner.is_proper(self.family)

    def outputs_bound(self, samples: Samples, learned: Classifiers) -> Bools:
        return self.family.in_class(samples, learned)

    def depends_on_truth(self, experiment: Experiment) -> bool:
        return not isinstance(experiment.rule, LeastError | OneLabel)

    def symmetry(self, experiment: Experiment) -> Symmetry:
        if not self.depends_on_truth(experiment):
            return Symmetry(SymmetryKind.ALIKE)
        # Moving a true zero to the right leaves first fit a zero to spare. So with the zeros last,
        # each voter makes every mistake that it makes elsewhere, and then so does the vote.
        fits_first = experiment.rule == FirstFit() or is_vote(experiment.learner)
        last = self.family.hiding_places()[-1] if fits_first else None
        return Symmetry(SymmetryKind.UNKNOWN, worst=last)

    def never_rises(self, experiment: Experiment) -> bool:
        return experiment.rule is not None

    @property
    def scale(self) -> int:
        return 3 * self.family.ones

    def chances_of_hiding(self, ones: Ints, zeros: Ints) -> Floats:
        return np.where(ones, 0.0, self.family.hidden_points / np.count_nonzero(ones == 0))

    def lower_bound(self, threshold: Fraction, delta: Fraction) -> Bound:
        source, binds = "Cantelli's inequality", "every proper learner"
        if failed := unmet(source, *bounds.conditions(self.family, threshold, delta)):
            return Bound(source, None, failed.silent, binds)
        limit = bounds.too_few_examples(self.family, threshold)
        return Bound(source, math.floor(limit), binds=binds)

    def upper_bound(self, rule: Declaration, threshold: Fraction, delta: Fraction) -> Bound | None:
        if not isinstance(rule, LeastError | FirstFit):
            return None
        enough = bounds.enough_examples(self.family, threshold, delta)
        return Bound("Markov's inequality", enough, binds="any ERM", where="on this family")
