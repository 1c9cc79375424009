"""Exact plane geometry on pairs of integers."""

from collections.abc import Iterable, Sequence

from explorer.models.classes.layout import Site


def turn(a: Site, b: Site, c: Site) -> int:
    """Positive when c is to the left of the line from a to b, and zero when it is on it."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def power(a: Site, b: Site, c: Site) -> int:
    """Negative when c is inside the circle with diameter ab, and zero when it is on it."""
    return (c[0] - a[0]) * (c[0] - b[0]) + (c[1] - a[1]) * (c[1] - b[1])


def on_segment(a: Site, b: Site, c: Site) -> bool:
    return turn(a, b, c) == 0 and power(a, b, c) <= 0


def cross_properly(a: Site, b: Site, c: Site, d: Site) -> bool:
    """Whether ab and cd meet in one point that is an end of neither."""
    return turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0


def hull(sites: Iterable[Site]) -> list[Site]:
    """The corners, anticlockwise. A segment has two and a point has one."""
    ordered = sorted(sites)
    if len(ordered) <= 2:
        return ordered
    corners: list[Site] = []
    for sweep in (ordered, ordered[::-1]):
        chain: list[Site] = []
        for site in sweep:
            while len(chain) >= 2 and turn(chain[-2], chain[-1], site) <= 0:
                chain.pop()
            chain.append(site)
        corners += chain[:-1]
    return corners


def edges(corners: Sequence[Site]) -> list[tuple[Site, Site]]:
    """A hull's sides. A point has one side, of no length."""
    if len(corners) == 2:
        return [(corners[0], corners[1])]
    return list(zip(corners, [*corners[1:], *corners[:1]], strict=True))


def in_hull(corners: Sequence[Site], site: Site) -> bool:
    """The boundary counts as inside."""
    if len(corners) <= 2:
        return bool(corners) and on_segment(corners[0], corners[-1], site)
    previous = corners[-1]
    for corner in corners:
        if turn(previous, corner, site) < 0:
            return False
        previous = corner
    return True


def nearest(corners: Sequence[Site], sites: Sequence[Site]) -> tuple[int, int, Site]:
    """The shortest way from a hull's boundary to any of the sites.

    Gives its squared length as numerator and denominator, and its direction.
    """
    best = (1, 0, (0, 0))
    for (ax, ay), (bx, by) in edges(corners):
        dx, dy = bx - ax, by - ay
        length = dx * dx + dy * dy
        for x, y in sites:
            along = (x - ax) * dx + (y - ay) * dy
            if 0 < along < length:
                across = dx * (y - ay) - dy * (x - ax)
                way = (across * across, length, (-dy, dx) if across > 0 else (dy, -dx))
            else:
                u, v = (x - ax, y - ay) if along <= 0 else (x - bx, y - by)
                way = (u * u + v * v, 1, (u, v))
            if way[0] * best[1] < best[0] * way[1]:
                best = way
    return best
