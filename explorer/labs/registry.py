"""Every lab, in the sidebar's order."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from itertools import chain
from typing import Any

from explorer.labs.assouad import lab as assouad
from explorer.labs.base import Frame, Lab
from explorer.labs.experiment.lab import ExperimentLab
from explorer.labs.scene import Scene
from explorer.models.construction import Construction
from explorer.models.constructions.registry import CONSTRUCTIONS
from explorer.models.errors import check_choice
from explorer.models.on_demand import OnDemand
from explorer.worker.jobs import Results

_WRITTEN = {
    "First steps": ("shapes", "population", "richer", "bounds"),
    "Noisy labels": ("le-cam", "assouad", "noisy-cube"),
    "Deterministic labels": ("blocks", "rare-points", "pairs", "finite-sets"),
    "The best learners": ("needle", "coupons", "minimax"),
    "Classes": ("shattering", "inspector"),
    "The whole picture": ("rates", "fundamental", "sandbox"),
}
"""A lab's folder is its id, with _ for -."""
_NAMED_OTHERWISE = {"custom": "sandbox"}
"""Every other construction has the id of its lab."""
_PLAIN = tuple(
    name
    for name in CONSTRUCTIONS
    if not any(_NAMED_OTHERWISE.get(name, name) in labs for labs in _WRITTEN.values())
)
GROUPS = _WRITTEN | ({"More constructions": _PLAIN} if _PLAIN else {})


@cache
def _load(name: str) -> Any:
    if name in _PLAIN:
        from explorer.labs.experiment.plain import plain_lab

        return plain_lab(CONSTRUCTIONS[name])
    return import_module(f"explorer.labs.{name.replace('-', '_')}.lab").LAB


LISTED_LABS: Mapping[str, Lab[Any]] = OnDemand(chain(*GROUPS.values()), _load)
LABS: Mapping[str, Lab[Any]] = OnDemand((*LISTED_LABS, "text"), _load)
EXPERIMENT_LABS: Mapping[str, ExperimentLab] = OnDemand(
    (name for name in LABS if name in CONSTRUCTIONS or name in _NAMED_OTHERWISE.values()), _load
)
OPENING_LAB = assouad.LAB


def find_lab(name: str) -> Lab[Any]:
    check_choice("lab", name, LABS)
    return LABS[name]


def lab_of(construction: Construction) -> ExperimentLab:
    return EXPERIMENT_LABS[_NAMED_OTHERWISE.get(construction.id, construction.id)]


def compose(scene: Scene, results: Results) -> Frame:
    return LABS[scene.lab].compose(scene, results)


def settings_in(scene: Scene) -> list[str]:
    return LABS[scene.lab].describe(scene)


def with_settings(scene: Scene, values: Mapping[str, object]) -> Scene:
    return LABS[scene.lab].with_settings(scene, values)
