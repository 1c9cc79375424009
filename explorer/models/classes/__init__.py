"""The registry of classes on the line and in the plane."""

from collections.abc import Mapping

from explorer.models.classes.base import (
    Box,
    HypothesisClass,
    Labels,
    Obstacle,
    Point,
    Points,
    Witness,
)
from explorer.models.errors import InputError, quoted

__all__ = [
    "CLASSES",
    "Box",
    "HypothesisClass",
    "Labels",
    "Obstacle",
    "Point",
    "Points",
    "Witness",
    "make_class",
]

_KINDS: tuple[type[HypothesisClass], ...] = ()
CLASSES = {kind.id: kind for kind in _KINDS}


def make_class(name: str, given: Mapping[str, object]) -> HypothesisClass:
    if name not in CLASSES:
        raise InputError(f"There is no class {quoted(name)}. Choose from {', '.join(CLASSES)}.")
    return CLASSES[name].create(given)
