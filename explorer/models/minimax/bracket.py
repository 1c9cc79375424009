"""The two certificates of a game, and what they prove, however small the value."""

from dataclasses import dataclass

GAP = 1e-6
"""Certificates this close, as a share of the value, count as equal."""
TINY = 1e-100
"""Under this, only whether a risk is 0 is known."""
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Bracket:
    """The game's value lies between these, up to rounding."""

    lower: float
    upper: float
    noise: float = 0
    """The rounding where gains and losses cancel. Other sums keep their digits at any size."""
    positive: bool = False
    """Whether the value is proved to be above 0, even if `lower` is too small to keep."""

    @classmethod
    def of(cls, lower: float, upper: float, noise: float = 0) -> "Bracket":
        lower = min(lower, upper)
        kept = 0 if 0 < lower < TINY else lower, TINY if 0 < upper < TINY else upper
        return cls(float(kept[0]), kept[1], noise, lower > noise)

    @property
    def slack(self) -> float:
        """Risks this close count as equal."""
        return GAP * max(abs(self.lower), abs(self.upper)) + self.noise

    @property
    def closed(self) -> bool:
        return self.upper - self.lower <= self.slack

    def meets(self, goal: float) -> bool:
        return self.upper + self.noise <= goal + abs(goal) * _ROUNDING

    def misses(self, goal: float) -> bool:
        above = self.lower - self.noise > goal + abs(goal) * _ROUNDING
        return above or (self.positive and goal <= 0)
