"""The registry of constructions."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from explorer.models.construction import Construction
from explorer.models.errors import check_choice
from explorer.models.experiment import Experiment, read_truth
from explorer.models.laws.law import Checkpoint, Law
from explorer.models.learners import make_learner
from explorer.models.learners.base import Learner
from explorer.models.on_demand import OnDemand
from explorer.models.parameters import EXAMPLES
from explorer.models.theory.base import Theory
from explorer.models.theory.symmetry import Symmetry
from explorer.models.ties import Ties

_HOMES = {
    "le-cam": ("cube", "LeCam"),
    "assouad": ("cube", "Assouad"),
    "noisy-cube": ("cube", "NoisyCube"),
    "blocks": ("blocks", "Blocks"),
    "rare-points": ("rare_points", "RarePoints"),
    "pairs": ("pairs", "Pairs"),
    "finite-sets": ("finite_sets", "FiniteSets"),
    "needle": ("needle", "Needle"),
    "coupons": ("coupons", "Coupons"),
    "custom": ("custom", "Custom"),
    "shapes": ("shapes", "Shapes"),
    "population": ("population", "Population"),
}
"""A folder, and a class X in its model.py. If it has a theory.py, that holds XTheory."""


@cache
def _model(name: str) -> Any:
    folder, kind = _HOMES[name]
    return getattr(import_module(f"{__package__}.{folder}.model"), kind)


@cache
def _theory(name: str) -> Any:
    folder, kind = _HOMES[name]
    module = f"{__package__}.{folder}.theory"
    return getattr(import_module(module), f"{kind}Theory") if find_spec(module) else Theory


CONSTRUCTIONS: Mapping[str, type[Construction]] = OnDemand(_HOMES, _model)


def theory_of(family: Construction) -> Theory[Any]:
    """By its exact type, since a theorem about a family need not hold for a subclass."""
    is_known = type(family) is CONSTRUCTIONS.get(family.id)
    kind: type[Theory[Any]] = _theory(family.id) if is_known else Theory
    return kind(family)


def exact_law(experiment: Experiment, checkpoint: Checkpoint = lambda: None) -> Law:
    """Raises NoExactLaw, with the reason, where there is none or it is out of reach."""
    return theory_of(experiment.construction).law(experiment, checkpoint)


def floor(family: Construction, m: int, checkpoint: Checkpoint = lambda: None) -> float:
    return theory_of(family).floor(m, checkpoint)


def floor_binds(experiment: Experiment) -> bool:
    return theory_of(experiment.construction).floor_binds(experiment)


def depends_on_truth(experiment: Experiment) -> bool:
    return theory_of(experiment.construction).depends_on_truth(experiment)


def symmetry_of(experiment: Experiment) -> Symmetry:
    return theory_of(experiment.construction).symmetry(experiment)


def make_construction(name: str, given: Mapping[str, object]) -> Construction:
    check_choice("construction", name, CONSTRUCTIONS)
    return CONSTRUCTIONS[name].create(given)


def make_experiment(
    construction: str,
    parameters: Mapping[str, object],
    m: object = None,
    learner: str | Learner = "erm",
    ties: str = "coin",
    truth: str | None = None,
) -> Experiment:
    """An experiment from what a user typed or a file holds."""
    family = make_construction(construction, parameters)
    return Experiment(
        family,
        family.default_examples if m is None else EXAMPLES.read_whole(m),
        learner if isinstance(learner, Learner) else make_learner(learner, family),
        Ties.read(ties),
        None if truth is None else read_truth(truth, family),
    )
