"""Polygons in floats, for drawing only. No verdict depends on them."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from explorer.models.arrays import Floats
from explorer.models.classes.base import Box

Spot = tuple[float, float]
Edge = tuple[float, float, float]
"""(a, b, c) keeps the side where ax + by ≥ c."""

_STEPS_IN_A_CIRCLE = 96


def corners_of(box: Box) -> list[Spot]:
    left, bottom, right, top = box
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def arc(centre: Spot, radius: float, start: float, sweep: float, steps: int) -> list[Spot]:
    x, y = centre
    angles = (start + sweep * step / steps for step in range(steps + 1))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def circle(centre: Spot, radius: float) -> list[Spot]:
    return arc(centre, radius, 0, math.tau, _STEPS_IN_A_CIRCLE)[:-1]


def disc_within(box: Box, centre: Spot, radius: float) -> tuple[Floats, ...]:
    left, bottom, right, top = box
    reach = math.hypot(right - left, top - bottom) / 2
    dx, dy = (left + right) / 2 - centre[0], (bottom + top) / 2 - centre[1]
    distance = math.hypot(dx, dy)
    if distance <= 2 * reach:
        return within(box, circle(centre, radius))
    # Nearly collinear points give huge discs, so spend every vertex on the part in view.
    half = math.asin(reach / distance)
    return within(box, [centre, *arc(centre, radius, math.atan2(dy, dx) - half, 2 * half, 48)])


def grown(corners: Sequence[Spot], radius: float) -> list[Spot]:
    """The outline of all that is within `radius` of an anticlockwise hull."""
    if len(corners) == 1:
        return circle(corners[0], radius)
    sides = zip(corners, [*corners[1:], corners[0]], strict=True)
    outwards = [math.atan2(a[0] - b[0], b[1] - a[1]) for a, b in sides]
    outline = []
    for place, corner in enumerate(corners):
        start = outwards[place - 1]
        # A hull turns by 0 to π, and rounding must not make a full turn of a tiny one.
        sweep = (outwards[place] - start + 1) % math.tau - 1
        outline += arc(corner, radius, start, sweep, 1 + int(4 * abs(sweep)))
    return outline


def clipped(polygon: Sequence[Spot], edges: Iterable[Edge]) -> tuple[Floats, ...]:
    """What the edges leave of a convex polygon: one polygon or none."""
    for a, b, c in edges:
        heights = [a * x + b * y - c for x, y in polygon]
        kept = []
        for place, (x, y) in enumerate(polygon):
            before, here = heights[place - 1], heights[place]
            if before < 0 < here or here < 0 < before:
                u, v = polygon[place - 1]
                share = before / (before - here)
                kept.append((u + share * (x - u), v + share * (y - v)))
            if here >= 0:
                kept.append((x, y))
        polygon = kept
    return (np.array(polygon, dtype=float),) if len(polygon) >= 3 else ()


def within(box: Box, polygon: Sequence[Spot]) -> tuple[Floats, ...]:
    left, bottom, right, top = box
    xs, ys = zip(*polygon, strict=True)
    walls = (
        (min(xs) < left, (1, 0, left)),
        (max(xs) > right, (-1, 0, -right)),
        (min(ys) < bottom, (0, 1, bottom)),
        (max(ys) > top, (0, -1, -top)),
    )
    # Cutting a very long side rounds by more than the eye forgives.
    return tuple(
        part.clip((left, bottom), (right, top))
        for part in clipped(polygon, (wall for crossed, wall in walls if crossed))
    )


def overlap(box: Box, other: Box) -> tuple[Floats, ...]:
    left, bottom = max(box[0], other[0]), max(box[1], other[1])
    right, top = min(box[2], other[2]), min(box[3], other[3])
    if left > right or bottom > top:
        return ()
    return (np.array(corners_of((left, bottom, right, top)), dtype=float),)
