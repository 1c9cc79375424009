"""Rectangles with sides parallel to the axes."""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction

from explorer.models.classes.base import HypothesisClass, Obstacle, Witness
from explorer.models.classes.blame import to_blame
from explorer.models.classes.decimals import between
from explorer.models.classes.hull_obstacles import joined, outline_of
from explorer.models.classes.layout import Points, ScaledPoints, Site
from explorer.models.classes.shapes import Nothing, Rectangle
from explorer.models.laws.law import Checkpoint


class Rectangles(HypothesisClass):
    id = "rectangles"
    title = "Rectangles"
    summary = "Positive inside a rectangle whose sides are parallel to the axes."
    vc_dimension = 4

    def one_more(self) -> Points:
        return (*self.classic_points(4), (Fraction(1), Fraction(1, 2)))

    def _witness(self, layout: ScaledPoints, positive: int) -> Witness | None:
        positives, negatives = layout.split(positive)
        if not positives:
            return Nothing("rectangle")
        left, bottom, right, top = _bounds(positives)
        room = [2 * layout.margin] * 4
        for x, y in negatives:
            gaps = (left - x, bottom - y, x - right, y - top)
            gap = max(gaps)
            if gap <= 0:
                return None
            side = gaps.index(gap)
            room[side] = min(room[side], Fraction(gap, layout.scale))
        tight = (Fraction(bound, layout.scale) for bound in (left, bottom, right, top))
        sides = zip(tight, (-1, -1, 1, 1), room, strict=True)
        return Rectangle(*(between(bound, bound + way * gap) for bound, way, gap in sides))

    def _obstacle(self, layout: ScaledPoints, positive: int) -> Obstacle:
        positives, negatives = layout.split(positive)
        left, bottom, right, top = _bounds(positives)
        site = next((x, y) for x, y in negatives if left <= x <= right and bottom <= y <= top)
        needed = to_blame(positives, lambda some: _bounds(some) == _bounds([*some, site]))
        flat = left == right or bottom == top
        whose = f"positive points {layout.named(needed)}"
        if len(needed) < len(positives):
            whose = f"the positive points, even of {layout.named(needed)} alone"
        return Obstacle(
            f"Point {layout.named([site])} is negative but lies in the bounding box of {whose}.",
            layout.indices((site, *needed)),
            joined(layout, [(needed[0], needed[1])]) if flat else (),
            outline_of(layout, [(left, bottom), (right, bottom), (right, top), (left, top)]),
        )

    def _count(self, layout: ScaledPoints, checkpoint: Checkpoint) -> int:
        # Each labeling but the empty one has its own bounding box, with a site on every side.
        xs = sorted({x for x, _ in layout.sites})
        columns = [sorted(y for x, y in layout.sites if x == place) for place in xs]
        count = 1
        for start, left in enumerate(columns):
            checkpoint()
            passed: set[int] = set()
            for right in columns[start:]:
                passed.update(right)
                heights = sorted(passed)
                for bottom in heights[: bisect_left(heights, min(left[-1], right[-1])) + 1]:
                    top = max(left[bisect_left(left, bottom)], right[bisect_left(right, bottom)])
                    count += len(heights) - bisect_left(heights, top)
        return count


def _bounds(sites: Sequence[Site]) -> tuple[int, int, int, int]:
    xs, ys = zip(*sites, strict=True)
    return min(xs), min(ys), max(xs), max(ys)
