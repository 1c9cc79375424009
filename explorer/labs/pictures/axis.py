"""An axis of a chart. It takes true values, and gives their *places* under its scale."""

import math
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from numpy.typing import ArrayLike

from explorer.labs.pictures.ticks import Ticks, ticks_between
from explorer.labs.wording import amount, ten_to_the
from explorer.models.arrays import Floats

_MOST_DECADE_TICKS = 7
_FAR_BELOW = 1e-6
"""A logarithmic axis puts 0 at this share of its lower end."""


class Scale(Enum):
    LINEAR = auto()
    LOGARITHMIC = auto()
    EXAMPLES = auto()
    """Logarithmic, with a place for 0."""


@dataclass(frozen=True)
class Axis:
    quantity: str
    """What tables call it. Users' scripts rely on this, so rewording belongs in `label`."""
    label: str
    low: float
    high: float
    ticks: Ticks
    scale: Scale = Scale.LINEAR

    @property
    def ends(self) -> tuple[float, float]:
        return self.place(self.low), self.place(self.high)

    def places(self, values: ArrayLike) -> Floats:
        """Equal steps in place are equal steps on the screen."""
        floats = np.asarray(values, dtype=np.float64)
        if self.scale is Scale.LOGARITHMIC:
            return np.log10(np.maximum(floats, self.low * _FAR_BELOW))
        return np.log10(1 + floats) if self.scale is Scale.EXAMPLES else floats

    def place(self, value: float) -> float:
        return float(self.places(value))

    def value_at(self, place: float) -> float:
        if self.scale is Scale.LINEAR:
            return place
        return 10**place - 1 if self.scale is Scale.EXAMPLES else 10**place

    def holds(self, value: float) -> bool:
        return self.low <= value <= self.high

    def clamped(self, value: float) -> float:
        return min(self.high, max(self.low, value))


def linear(
    quantity: str, low: float, high: float, most_ticks: int = 5, label: str = "", step: float = 0
) -> Axis:
    """Ticks are at least `step` apart."""
    return Axis(quantity, label, low, high, ticks_between(low, high, most_ticks, step))


def logarithmic(
    quantity: str, low: float, high: float, label: str = "", percent: bool = False
) -> Axis:
    bottom, top = math.ceil(math.log10(low) - 1e-9), math.floor(math.log10(high) + 1e-9)
    every = max(1, math.ceil((top - bottom + 1) / _MOST_DECADE_TICKS))
    powers = range(top, bottom - 1, -every)

    def written(power: int) -> str:
        if percent:
            return f"{100 * 10.0**power:.{max(0, -power - 2)}f}%"
        if power < -4:
            return ten_to_the(power)
        return _count(10**power) if power >= 0 else amount(10.0**power)

    ticks = tuple((10.0**power, written(power)) for power in reversed(powers))
    return Axis(quantity, label, low, high, ticks, Scale.LOGARITHMIC)


def examples_axis(reach: int) -> Axis:
    leads = (1, 3) if reach <= 500 else (1,)
    values = [0, *(lead * 10**power for power in range(10) for lead in leads)]
    ticks = tuple((m, _count(m)) for m in values if m <= reach)
    return Axis("examples m", "examples m (logarithmic)", 0, reach, ticks, Scale.EXAMPLES)


def _count(count: int) -> str:
    """From 10,000 up, every tick is at a power of ten."""
    return f"{count:,}" if count < 10_000 else ten_to_the(round(math.log10(count)))
