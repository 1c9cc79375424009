"""Every labeling of a few points, each with its witness."""

from dataclasses import dataclass

from explorer.labs.pictures.picture import Picture
from explorer.labs.pictures.plane import Sketch
from explorer.models.classes.base import Labels, Witness


@dataclass(frozen=True, eq=False)
class Thumbnail:
    labels: Labels
    sketch: Sketch
    witness: Witness | None

    @property
    def possible(self) -> bool:
        return self.witness is not None

    def describe(self) -> str:
        return f"Can be realised. {self.witness.description}" if self.witness else "Impossible."


@dataclass(frozen=True, eq=False, kw_only=True)
class Gallery(Picture):
    thumbnails: tuple[Thumbnail, ...]
    current: Labels
