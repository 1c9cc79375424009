"""Map data to pixels."""

from dataclasses import dataclass
from typing import TypeVar

from PySide6.QtCore import QRectF

from explorer.models.arrays import Floats

Coordinate = TypeVar("Coordinate", float, Floats)


@dataclass(frozen=True)
class Axes:
    area: QRectF
    x_range: tuple[float, float]
    y_range: tuple[float, float] = (0.0, 1.0)

    @classmethod
    def columns(cls, area: QRectF, count: int, y_range: tuple[float, float] = (0, 1)) -> "Axes":
        """x = 0, 1, … are the middles of equal columns."""
        return cls(area, (-0.5, count - 0.5), y_range)

    @property
    def x_scale(self) -> float:
        return self.area.width() / (self.x_range[1] - self.x_range[0])

    @property
    def y_scale(self) -> float:
        return self.area.height() / (self.y_range[1] - self.y_range[0])

    def x(self, value: Coordinate) -> Coordinate:
        return self.area.left() + (value - self.x_range[0]) * self.x_scale

    def y(self, value: Coordinate) -> Coordinate:
        return self.area.bottom() - (value - self.y_range[0]) * self.y_scale

    def x_value(self, pixel: Coordinate) -> Coordinate:
        return self.x_range[0] + (pixel - self.area.left()) / self.x_scale

    def y_value(self, pixel: Coordinate) -> Coordinate:
        return self.y_range[0] + (self.area.bottom() - pixel) / self.y_scale
