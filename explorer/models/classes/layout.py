"""Points as distinct pairs of integers, on which every verdict is exact and quick."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

Point = tuple[Fraction, Fraction]
Points = tuple[Point, ...]
Site = tuple[int, int]
"""A point times the layout's scale. A set of sites is a mask, with bit i for site i."""

_USUAL_MARGIN = Fraction(2, 5)


@dataclass(frozen=True)
class Layout:
    sites: tuple[Site, ...]
    scale: int
    site_of: tuple[int, ...]
    """For each point. Repeated points share a site."""

    @classmethod
    def of(cls, points: Points, on_a_line: bool) -> "Layout":
        kept = [(x, Fraction(0) if on_a_line else y) for x, y in points]
        scale = math.lcm(*(value.denominator for point in kept for value in point))
        places: dict[Site, int] = {}
        site_of = tuple(
            places.setdefault((int(x * scale), int(y * scale)), len(places)) for x, y in kept
        )
        return cls(tuple(places), scale, site_of)

    @property
    def everything(self) -> int:
        return (1 << len(self.sites)) - 1

    @cached_property
    def from_the_left(self) -> tuple[int, ...]:
        return tuple(sorted(range(len(self.sites)), key=self.sites.__getitem__))

    @cached_property
    def floats(self) -> tuple[tuple[float, float], ...]:
        return tuple((x / self.scale, y / self.scale) for x, y in self.sites)

    @cached_property
    def margin(self) -> Fraction:
        """How far a shape reaches past its points where nothing is in the way."""
        spans = (max(axis) - min(axis) for axis in zip(*self.sites, strict=True))
        extent = Fraction(max(spans, default=0), self.scale)
        return max(extent / 8, min(_USUAL_MARGIN, extent / 2)) or _USUAL_MARGIN

    def chosen(self, mask: int) -> list[Site]:
        return [site for place, site in enumerate(self.sites) if mask >> place & 1]

    def split(self, positive: int) -> tuple[list[Site], list[Site]]:
        return self.chosen(positive), self.chosen(~positive)

    def index(self, site: Site) -> int:
        """The first point at a site."""
        return self.site_of.index(self.sites.index(site))

    def indices(self, sites: Iterable[Site]) -> tuple[int, ...]:
        return tuple(sorted(map(self.index, sites)))

    def named(self, sites: Iterable[Site], last_joint: str = "and") -> str:
        """The points' numbers as students see them: "1, 2 and 5"."""
        *others, last = (str(index + 1) for index in self.indices(sites))
        return f"{', '.join(others)} {last_joint} {last}" if others else last
