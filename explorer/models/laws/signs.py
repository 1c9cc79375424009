"""The law of the number of wrong signs, for a learner that decides each from its own votes.

It is not binomial: examples spent on one sign are lost to the others.
"""

from collections.abc import Callable
from fractions import Fraction

import numpy as np
import scipy

from explorer.models.arrays import Floats, Ints
from explorer.models.coin_family import CoinFamily
from explorer.models.experiment import Experiment
from explorer.models.laws.counts import binomial, poisson
from explorer.models.laws.law import (
    CLOSED_FORM_RESOLUTION,
    TRANSFORM_RESOLUTION,
    Law,
    without_noise,
)
from explorer.models.laws.majority import majority_error, tie_chance
from explorer.models.laws.poissonise import NEGLIGIBLE, Circle, log_centred_poisson
from explorer.models.learners.base import coin_family
from explorer.models.signs import as_bools
from explorer.models.ties import Ties

ErrorRule = Callable[[Ints, float], Floats]
"""The chance of a wrong sign after so many votes, given the chance that the sign is +."""


def sign_groups(experiment: Experiment) -> list[tuple[int, float]]:
    """Groups of like signs: how many there are, and the chance that one of them is +."""
    if experiment.truth is None:
        return [(experiment.construction.hidden_signs, 0.5)]
    groups = [(experiment.truth.count("+"), 1.0), (experiment.truth.count("-"), 0.0)]
    return [group for group in groups if group[0]]


def wrong_on_a_tie(ties: Ties, plus: float) -> float:
    return {Ties.COIN: 0.5, Ties.POSITIVE: 1 - plus, Ties.NEGATIVE: plus}[ties]


def majority_vote_law(experiment: Experiment, unseen: Ties | None = None) -> Law:
    """`unseen` is the rule for a sign with no votes at all, if that is not the tie rule."""
    margin = coin_family(experiment.setting).margin

    def error(votes: Ints, plus: float) -> Floats:
        tilt = wrong_on_a_tie(experiment.ties, plus) - 0.5
        errors = majority_error(votes, margin)
        if tilt:
            errors = errors + tilt * tie_chance(votes, margin)
        return np.where(votes > 0, errors, wrong_on_a_tie(unseen or experiment.ties, plus))

    return _law_from(experiment, error)


def one_vote_law(experiment: Experiment) -> Law:
    misleading = float(Fraction(1, 2) - coin_family(experiment.setting).margin)
    return _law_from(
        experiment,
        lambda votes, plus: np.where(votes > 0, misleading, wrong_on_a_tie(experiment.ties, plus)),
    )


def fixed_signs_law(experiment: Experiment, signs: str) -> Law:
    if experiment.truth is None:
        return random_signs_law(experiment)
    family = coin_family(experiment.setting)
    wrong = int((as_bools(signs) != as_bools(experiment.truth)).sum())
    return Law.certain(family.unit, wrong * family.steps_per_mistake)


def one_label_law(experiment: Experiment, positive: bool) -> Law:
    """The law of a constant label, where that is the hypothesis with one sign everywhere."""
    sign = "+" if positive else "-"
    return fixed_signs_law(experiment, sign * experiment.construction.hidden_signs)


def random_signs_law(experiment: Experiment) -> Law:
    family = coin_family(experiment.setting)
    wrong, chances = binomial(family.hidden_signs, Fraction(1, 2))
    return Law.of(family.unit, wrong * family.steps_per_mistake, chances, TRANSFORM_RESOLUTION)


def _law_from(experiment: Experiment, error: ErrorRule) -> Law:
    family, groups = coin_family(experiment.setting), sign_groups(experiment)
    d = family.hidden_signs
    if d == 1:
        votes, chances = binomial(experiment.m, family.mass)
        wrong = float((chances * error(votes, groups[0][1])).sum())
        probabilities = np.array([1 - wrong, wrong])
        resolution = CLOSED_FORM_RESOLUTION if family.mass == 1 else TRANSFORM_RESOLUTION
    else:
        probabilities = _wrong_signs(family, experiment.m, groups, error)
        resolution = TRANSFORM_RESOLUTION
    steps = np.arange(d + 1) * family.steps_per_mistake
    return Law.of(family.unit, steps, probabilities, resolution)


def _wrong_signs(
    family: CoinFamily, m: int, groups: list[tuple[int, float]], error: ErrorRule
) -> Floats:
    d = family.hidden_signs
    mean = float(m * family.mass / d)
    circle = Circle(m)
    votes, chances = poisson(mean)
    whole = np.exp(log_centred_poisson(mean, circle.angles))
    easy = circle.weights * np.exp(log_centred_poisson(float(m * (1 - family.mass)), circle.angles))

    factors = []
    size = np.abs(easy)
    for count, plus in groups:
        wrong = circle.transform(int(votes[0]), chances * error(votes, plus), mean)
        factors.append((count, wrong))
        size *= (np.abs(whole - wrong) + np.abs(wrong)) ** count
    matter = size > NEGLIGIBLE

    points = int(scipy.fft.next_fast_len(d + 1))
    marks = np.expm1(2j * np.pi * np.fft.fftfreq(points))
    terms = easy[matter, None]
    for count, wrong in factors:
        terms = terms * (whole[matter, None] + wrong[matter, None] * marks) ** count
    weights = np.fft.fft(terms.sum(axis=0)).real[: d + 1]
    return without_noise(weights / weights.sum())
