"""Intersections of at most k half-planes."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

import numpy as np

from explorer.models.classes.base import HypothesisClass, Obstacle, Witness
from explorer.models.classes.geometry import hull, nearest
from explorer.models.classes.half_planes import half_plane_masks, side_around, widest_side
from explorer.models.classes.hull_obstacles import negative_inside, outline_of
from explorer.models.classes.layout import Layout, Site
from explorer.models.classes.shapes import Intersection, Nothing, Side
from explorer.models.laws.law import Checkpoint
from explorer.models.parameters import Parameter

_NARROWINGS = (1, 2, 4, 8, 16)
"""A side's corridor is sought as wide as two margins, divided by each of these in turn."""


@dataclass(frozen=True)
class Polygons(HypothesisClass):
    k: int = 3

    id = "polygons"
    title = "Convex polygons"
    summary = "Positive inside a convex polygon with at most k sides, which need not close."
    most_points = 12
    # With more sides, the 2k + 2 points that cannot be shattered would be over the limit.
    k_parameter = Parameter(
        "k",
        "Sides k",
        "The most half-planes that may be intersected.",
        low=1,
        high=5,
        default=3,
        whole=True,
        stops=(1, 2, 3, 4, 5),
    )

    @property
    def vc_dimension(self) -> int:
        return 2 * self.k + 1

    @property
    def name(self) -> str:
        return f"Convex polygons with at most {self.k} side{'s' * (self.k != 1)}"

    def _candidates(self, layout: Layout) -> Iterable[int]:
        return self._realised(layout, lambda: None)

    def _count(self, layout: Layout, checkpoint: Checkpoint) -> int:
        return len(self._realised(layout, checkpoint))

    def _realised(self, layout: Layout, checkpoint: Checkpoint) -> list[int]:
        masks = halves = np.array(half_plane_masks(layout.sites))
        for _ in range(self.k - 1):
            checkpoint()
            masks = np.flatnonzero(np.bincount((masks[:, None] & halves).ravel()))
        return [int(mask) for mask in masks]

    def _witness(self, layout: Layout, positive: int) -> Witness | None:
        if not positive:
            return Nothing("polygon")
        negative = layout.everything & ~positive
        fewest = self._groups(half_plane_masks(layout.sites), positive, negative)
        if fewest is None:
            return None
        # The fewest sides can graze a point that one side more would clear.
        roomy = (self._groups(masks, positive, negative) for masks in _masks_by_room(layout))
        groups = next(filter(None, roomy), fewest)
        corners = hull(layout.chosen(positive))
        found = (widest_side(corners, hull(layout.chosen(each)), layout.scale) for each in groups)
        sides = [side for side in found if side is not None]
        spare = [side_around(layout, corners, way) for way in _spare_directions(sides, self.k)]
        return Intersection((*sides, *spare))

    def _groups(self, masks: Sequence[int], positive: int, negative: int) -> tuple[int, ...] | None:
        """The negatives in the fewest groups that one side each cuts off, if k are enough."""
        halves = [half for half in masks if half & positive == positive]
        survivors = sorted({half & negative for half in halves})
        reached: dict[int, tuple[int, ...]] = {negative: ()}
        for _ in range(self.k):
            if 0 in reached:
                break
            earlier, reached = reached, {}
            for left, groups in earlier.items():
                # Some side must cut off the first that is left, so that side may as well be next.
                first = left & -left
                for kept in survivors:
                    if not kept & first and left & kept not in reached:
                        reached[left & kept] = (*groups, left & ~kept)
        return reached.get(0)

    def _obstacle(self, layout: Layout, positive: int) -> Obstacle:
        if inside := negative_inside(layout, positive):
            return inside
        needed, masks = layout.everything, half_plane_masks(layout.sites)
        for place in range(len(layout.sites)):
            fewer = needed & ~(1 << place)
            if self._groups(masks, fewer & positive, fewer & ~positive) is None:
                needed = fewer
        positives, negatives = layout.chosen(needed & positive), layout.chosen(needed & ~positive)
        corners = hull(positives)
        return Obstacle(
            f"It takes {self.k + 1} sides to cut negative points {layout.named(negatives)} "
            f"off from positive point{'s' * (len(positives) > 1)} {layout.named(positives)}.",
            layout.indices(layout.chosen(needed)),
            ((layout.index(corners[0]), layout.index(corners[1])),) if len(corners) == 2 else (),
            outline_of(layout, corners) if len(corners) > 2 else None,
        )


@lru_cache(maxsize=4)
def _masks_by_room(layout: Layout) -> list[list[int]]:
    """For each narrowing, the half-planes whose edge runs in a corridor at least that wide."""
    wanted = (2 * layout.margin * layout.scale) ** 2
    levels: list[list[int]] = [[] for _ in _NARROWINGS]
    for mask in half_plane_masks(layout.sites)[1:-1]:
        inside, outside = map(hull, layout.split(mask))
        ways = (nearest(inside, outside), nearest(outside, inside))
        room = min(Fraction(top, bottom) for top, bottom, _ in ways) / wanted
        for level, narrowing in zip(levels, _NARROWINGS, strict=True):
            if room * narrowing**2 >= 1:
                level.append(mask)
    return levels


def _spare_directions(sides: Sequence[Side], k: int) -> list[Site]:
    """Ways for the unused sides to face, so that a witness looks like a polygon if it can."""
    sizes = [max(abs(a), abs(b)) for a, b, _ in sides]
    angles = sorted(
        math.atan2(b / size, a / size) for (a, b, _), size in zip(sides, sizes, strict=True)
    )
    if not angles:
        return [_towards(math.pi / 2 + math.tau * part / k) for part in range(k)]
    ends = [*angles[1:], angles[0] + math.tau]
    gaps = [end - start for start, end in zip(angles, ends, strict=True)]
    parts = [1] * len(gaps)
    for _ in range(k - len(sides)):
        parts[max(range(len(gaps)), key=lambda place: gaps[place] / parts[place])] += 1
    return [
        _towards(start + gap * part / count)
        for start, gap, count in zip(angles, gaps, parts, strict=True)
        for part in range(1, count)
    ]


def _towards(angle: float) -> Site:
    return round(1000 * math.cos(angle)), round(1000 * math.sin(angle))
