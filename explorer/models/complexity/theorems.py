"""What the theorems say about the number of examples, where their constants are proved."""

import math
from dataclasses import dataclass
from fractions import Fraction

from explorer.models.constructions.base import Construction
from explorer.models.constructions.blocks import Blocks
from explorer.models.constructions.cube import Cube, LeCam
from explorer.models.constructions.pairs import Pairs
from explorer.models.constructions.rare_points import RarePoints
from explorer.models.declarations import Elsewhere, KeepsMostSeen, MajorityVote, Memorises
from explorer.models.experiment import Experiment
from explorer.models.laws.rare_points import corrected_bound
from explorer.models.numbers import HALF

_QUARTER = Fraction(1, 4)


@dataclass(frozen=True)
class Bound:
    source: str
    m: int | None
    silent: str = ""
    """Why it gives no figure at these settings, as words to follow `source`."""
    binds: str = "learner"


def ruled_out(family: Construction, threshold: Fraction, delta: Fraction) -> Bound | None:
    """Up to this m, every learner is proved to fail with chance above δ on some member."""
    if isinstance(family, LeCam):
        return _le_cam(family, threshold, delta)
    if isinstance(family, Cube):
        if family.margin == HALF:
            return _unseen_points(family, threshold, delta)
        return _assouad(family, threshold, delta)
    if isinstance(family, Blocks | Pairs):
        number = 9 if isinstance(family, Pairs) else 4 if family.sites == 1 else 5
        whom = " for proper learners only" if isinstance(family, Pairs) else ""
        silent = f"gives the rate d/ε²{whom}, but no constant"
        return Bound(f"Theorem {number}", None, silent, family.floor_binds)
    return None


def enough(experiment: Experiment, threshold: Fraction, delta: Fraction) -> Bound | None:
    """From this m, the learner is proved to fail with chance at most δ on every distribution."""
    if threshold <= 0:
        return None
    match experiment.learner.declare(experiment.setting), experiment.construction:
        case MajorityVote(), Cube() | Blocks() as family:
            return Bound("Hoeffding's bound", erm_upper_bound(family.sites, threshold, delta))
        case Memorises(Elsewhere.NEGATIVE), RarePoints() | Pairs() as family:
            return Bound("Theorem 6", corrected_bound(family.room, threshold, delta))
        case KeepsMostSeen(), RarePoints() as family if family.ones <= family.room:
            return Bound("Theorem 6", corrected_bound(family.room, threshold, delta))
    return None


def erm_upper_bound(d: int, epsilon: Fraction, delta: Fraction) -> int:
    """So many examples are enough for ERM on a cube, by Hoeffding and a union bound."""
    return math.ceil(2 * ((d + 1) * math.log(2) + math.log(1 / delta)) / epsilon**2)


def proved_mean(family: Cube, m: int) -> float:
    """Zhang's Lemma 5 with Pinsker's inequality: some member forces at least this mean excess."""
    share, margin = float(family.mass / family.sites), float(family.margin)
    if family.margin == HALF:
        overlap = (1 - share) ** m
    else:
        divergence = m * share * 4 * margin * math.atanh(2 * margin)
        overlap = max(0.0, 1 - math.sqrt(divergence / 2))
    return margin * float(family.mass) * overlap


def _le_cam(family: LeCam, threshold: Fraction, delta: Fraction) -> Bound:
    for holds, needs in (
        (family.margin < Fraction(1, 8), "ε < 1/8"),
        (delta <= Fraction(1, 16), "δ ≤ 1/16"),
        (threshold < family.unit, "a threshold under 2ε"),
    ):
        if not holds:
            return Bound("Lemma 1", None, f"needs {needs}")
    return Bound("Lemma 1", math.floor(math.log(1 / (16 * delta)) / (8 * family.margin**2)))


def _assouad(family: Cube, threshold: Fraction, delta: Fraction) -> Bound:
    """With margin 2ε and mass 1 this is d/(1600ε²). A smaller mass only thins the sample."""
    is_assouads = "epsilon" in family.given
    for holds, needs in (
        (
            (family.margin < _QUARTER, "ε < 1/8")
            if is_assouads
            else (family.margin <= _QUARTER, "γ ≤ 1/4")
        ),
        (delta <= _QUARTER, "δ ≤ 1/4"),
        (
            threshold <= family.default_threshold,
            f"a threshold of at most {'ε' if is_assouads else 'wγ/2'}",
        ),
    ):
        if not holds:
            return Bound("Lemma 2", None, f"needs {needs}")
    return Bound("Lemma 2", math.floor(family.sites / (400 * family.mass * family.margin**2)))


def _unseen_points(family: Cube, threshold: Fraction, delta: Fraction) -> Bound:
    """Without noise the overlap is (1 − w/d)ᵐ, and an excess is at most w."""
    threshold = max(threshold, Fraction(0))
    overlap_needed = 2 * (threshold + delta * (family.mass - threshold)) / family.mass
    if overlap_needed >= 1:
        return Bound("Lemma 5", None, "needs a smaller δ or threshold")
    share = family.mass / family.sites
    if share == 1:
        return Bound("Lemma 5", 0)
    limit = math.log(overlap_needed) / math.log1p(-share)
    return Bound("Lemma 5", math.ceil(limit * (1 - 1e-12)) - 1)
