"""Discs.

The circles through two sites a and b form a pencil with one parameter t: the centre is t times
half of ab to the left of its middle, and site c is inside when power(a, b, c) ≤ t · turn(a, b, c).
"""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations

import numpy as np

from explorer.models.classes.base import HypothesisClass, Obstacle, Point, Witness
from explorer.models.classes.geometry import hull, power, turn
from explorer.models.classes.hull_obstacles import joined, negative_inside
from explorer.models.classes.layout import Layout, Site
from explorer.models.classes.outlines import Spot, circle
from explorer.models.classes.shapes import Disc, Nothing
from explorer.models.laws.law import Checkpoint

_Ratio = tuple[int, int]
"""Numerator and denominator, which is never negative. Quicker than a Fraction, and can be ±∞."""

_COMPASS = tuple((math.cos(step * math.pi / 3), math.sin(step * math.pi / 3)) for step in range(6))
_SEARCH_STEPS = 6
_COST_OF_SIZE = 0.02


class Discs(HypothesisClass):
    id = "discs"
    title = "Discs"
    summary = "Positive inside a circle of any centre and radius."

    @property
    def vc_dimension(self) -> int:
        return 3

    def _witness(self, layout: Layout, positive: int) -> Witness | None:
        positives, negatives = layout.split(positive)
        if not positives:
            return Nothing("disc")
        if len(positives) == 1:
            x, y = positives[0]
            return _around(layout, positive, (Fraction(x, layout.scale), Fraction(y, layout.scale)))
        centres = [_centre(layout, *each) for each in _circles(positives, negatives)]
        if not centres:
            return None
        # Floats only propose a roomier centre. It is checked exactly, as the others were.
        x_near, y_near = _roomiest(layout, positive, centres)
        roomy = _around(layout, positive, (Fraction(x_near), Fraction(y_near)))
        return roomy or _around(layout, positive, centres[0])

    def _obstacle(self, layout: Layout, positive: int) -> Obstacle:
        if inside := negative_inside(layout, positive):
            return inside
        # By Helly's theorem four sites are to blame, and what remains is two of each label.
        needed = layout.everything
        for place in range(len(layout.sites)):
            fewer = needed & ~(1 << place)
            positives, negatives = layout.chosen(fewer & positive), layout.chosen(fewer & ~positive)
            if len(positives) > 1 and not any(_circles(positives, negatives)):
                needed = fewer
        (a, b), (c, d) = layout.chosen(needed & positive), layout.chosen(needed & ~positive)
        x, y = _centre(layout, a, b, Fraction(power(a, b, c), turn(a, b, c)))
        centre = (float(x), float(y))
        radius = math.dist(centre, layout.floats[layout.sites.index(a)])
        return Obstacle(
            f"Every disc that holds positive points {layout.named((a, b))} "
            f"also holds negative point {layout.named((c, d), 'or')}.",
            layout.indices((a, b, c, d)),
            joined(layout, ((a, b), (c, d))),
            np.array(circle(centre, radius)),
        )

    def _count(self, layout: Layout, checkpoint: Checkpoint) -> int:
        # Labelings are the cells that one plane a site cuts from the space of circles. A new
        # plane adds a cell for each region on it, and a new line there adds one for each piece.
        sites = layout.sites
        count = 1 + len(sites)
        for (place, a), (_, b) in combinations(enumerate(sites), 2):
            checkpoint()
            turns = ((c, turn(a, b, c)) for c in sites[:place])
            count += 1 + len({_reduced(power(a, b, c), side) for c, side in turns if side})
        return count


def _reduced(top: int, bottom: int) -> _Ratio:
    divisor = math.gcd(top, bottom) if bottom > 0 else -math.gcd(top, bottom)
    return top // divisor, bottom // divisor


def _circles(
    positives: Sequence[Site], negatives: Sequence[Site]
) -> Iterator[tuple[Site, Site, Fraction]]:
    """Witnesses through two positives. Any witness can be shrunk until it is one of these."""
    corners = hull(positives)
    for a, b in combinations(corners, 2):
        t = _parameter(a, b, corners, negatives)
        if t is not None:
            yield a, b, t


def _parameter(
    a: Site, b: Site, positives: Sequence[Site], negatives: Sequence[Site]
) -> Fraction | None:
    """A modest t whose circle holds the positives and no negative, if there is one."""
    low: _Ratio = (-1, 0)
    high: _Ratio = (1, 0)
    for c in positives:
        side, reach = turn(a, b, c), power(a, b, c)
        if side > 0 and reach * low[1] > low[0] * side:
            low = (reach, side)
        elif side < 0 and reach * high[1] > high[0] * side:
            high = (-reach, -side)
    if low[0] * high[1] > high[0] * low[1]:
        return None
    for c in negatives:
        side, reach = turn(a, b, c), power(a, b, c)
        if side == 0:
            if reach <= 0:
                return None
        elif side > 0:
            if reach * low[1] <= low[0] * side:
                return None
            if reach * high[1] < high[0] * side:
                high = (reach, side)
        else:
            if reach * high[1] <= high[0] * side:
                return None
            if reach * low[1] < low[0] * side:
                low = (-reach, -side)
    # The mediant of the ends, each scaled to one size, halves the angle between them roughly.
    low_size, high_size = abs(low[0]) + low[1], abs(high[0]) + high[1]
    top, bottom = low[0] * high_size + high[0] * low_size, low[1] * high_size + high[1] * low_size
    return Fraction(top, bottom or 1)


def _centre(layout: Layout, a: Site, b: Site, t: Fraction) -> Point:
    top, bottom = t.as_integer_ratio()
    return (
        Fraction((a[0] + b[0]) * bottom - (b[1] - a[1]) * top, 2 * bottom * layout.scale),
        Fraction((a[1] + b[1]) * bottom + (b[0] - a[0]) * top, 2 * bottom * layout.scale),
    )


def _roomiest(layout: Layout, positive: int, centres: Sequence[Point]) -> Spot:
    """A centre with a wide ring between the labels and a small disc, by a short search."""
    inner = [spot for place, spot in enumerate(layout.floats) if positive >> place & 1]
    outer = [spot for place, spot in enumerate(layout.floats) if not positive >> place & 1]
    enough = 2 * float(layout.margin)

    def merit(centre: Spot) -> float:
        radius = max([math.dist(centre, spot) for spot in inner])
        ring = min([math.dist(centre, spot) for spot in outer], default=math.inf) - radius
        return min(ring, enough) - _COST_OF_SIZE * radius if ring > 0 else -math.inf

    starts = [(float(x), float(y)) for x, y in centres]
    xs, ys = zip(*starts, strict=True)
    best = max([*starts, (sum(xs) / len(xs), sum(ys) / len(ys))], key=merit)
    score, step = merit(best), enough
    for _ in range(_SEARCH_STEPS):
        moves = [(best[0] + step * dx, best[1] + step * dy) for dx, dy in _COMPASS]
        gain, move = max(zip(map(merit, moves), moves, strict=True))
        if gain > score:
            score, best = gain, move
        else:
            step /= 2
    return best


def _around(layout: Layout, positive: int, centre: Point) -> Disc | None:
    """The witness with this centre, if there is one, reaching at most half way to a negative."""
    margin = layout.margin
    finer = math.lcm(centre[0].denominator, centre[1].denominator, margin.denominator) << 16
    scale = layout.scale * finer
    x, y, reach = (value.numerator * (scale // value.denominator) for value in (*centre, margin))
    inner, outer = (
        [(u * finer - x) ** 2 + (v * finer - y) ** 2 for u, v in sites]
        for sites in layout.split(positive)
    )
    last = max(inner)
    radius = math.isqrt(last) + reach
    if outer:
        if min(outer) <= last:
            return None
        radius = min(radius, (math.isqrt(last) + math.isqrt(min(outer) - 1)) // 2)
    return Disc(centre, Fraction(max(last, radius**2), scale**2))
