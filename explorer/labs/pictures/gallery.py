"""Every labeling of a few points, each with its witness."""

from dataclasses import dataclass

from explorer.labs.pictures.picture import Picture
from explorer.labs.pictures.plane import Sketch
from explorer.models.classes.base import Labels


@dataclass(frozen=True, eq=False)
class Thumbnail:
    labels: Labels
    sketch: Sketch
    possible: bool


@dataclass(frozen=True, eq=False, kw_only=True)
class Gallery(Picture):
    thumbnails: tuple[Thumbnail, ...]
    """Empty where there are too many; the figures then give the count."""
    current: Labels
