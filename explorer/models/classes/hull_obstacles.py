"""The two ways in which hulls meet, each told with at most four points."""

from collections.abc import Sequence
from itertools import combinations, pairwise, product

import numpy as np

from explorer.models.arrays import Floats
from explorer.models.classes.base import Obstacle
from explorer.models.classes.geometry import cross_properly, edges, hull, in_hull, on_segment
from explorer.models.classes.layout import Layout, Site


def outline_of(layout: Layout, corners: Sequence[Site]) -> Floats:
    return np.array([(x / layout.scale, y / layout.scale) for x, y in corners])


def joined(layout: Layout, pairs: Sequence[tuple[Site, Site]]) -> tuple[tuple[int, int], ...]:
    return tuple((layout.index(a), layout.index(b)) for a, b in pairs)


def negative_inside(layout: Layout, positive: int) -> Obstacle | None:
    return _enclosed(layout, positive, "negative", "positive")


def positive_inside(layout: Layout, positive: int) -> Obstacle | None:
    return _enclosed(layout, ~positive, "positive", "negative")


def crossing(layout: Layout, positive: int) -> Obstacle | None:
    positives, negatives = layout.split(positive)
    for one, other in product(edges(hull(positives)), edges(hull(negatives))):
        if cross_properly(*one, *other):
            return Obstacle(
                f"The segment between positive points {layout.named(one)} crosses "
                f"the one between negative points {layout.named(other)}.",
                layout.indices((*one, *other)),
                joined(layout, (one, other)),
            )
    return None


def _enclosed(layout: Layout, mask: int, inner_label: str, outer_label: str) -> Obstacle | None:
    outer, inner = layout.split(mask)
    corners = hull(outer)
    site = next((site for site in inner if in_hull(corners, site)), None)
    if site is None:
        return None
    start = f"Point {layout.named([site])} is {inner_label} but lies"
    for ends in combinations(corners, 2):
        if on_segment(*ends, site):
            return Obstacle(
                f"{start} on the segment between {outer_label} points {layout.named(ends)}.",
                layout.indices((site, *ends)),
                joined(layout, [ends]),
            )
    fan = ((corners[0], *side) for side in pairwise(corners[1:]))
    triangle = next(triangle for triangle in fan if in_hull(triangle, site))
    return Obstacle(
        f"{start} inside the hull of {outer_label} points {layout.named(triangle)}.",
        layout.indices((site, *triangle)),
        outline=outline_of(layout, triangle),
    )
