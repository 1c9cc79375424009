"""The verb `shatter`."""

from __future__ import annotations

from numpy.typing import ArrayLike

from explorer.api.numbers import Number
from explorer.api.objects import HypothesisClass, TableLike, shapes_of
from explorer.api.results import Result, record
from explorer.api.tables import points_of
from explorer.labs.wording import counted
from explorer.models.classes.base import Witness
from explorer.models.classes.growth import sauer_bound


@record
class ShatterResult(Result):
    """How many `labelings` a class gives some points."""

    class_: str
    k: int | None
    points: int
    labelings: int
    shattered: bool
    vc_dimension: int | None
    """None where it is infinite."""
    sauer_bound: int
    labels_realised: bool | None
    """None without labels, as is `reason`."""
    reason: str | None

    _brief = ("class_", "points", "labelings", "shattered")


def shatter(
    shapes: str | HypothesisClass,
    points: TableLike,
    *,
    k: Number | None = None,
    labels: ArrayLike | None = None,
    transpose: bool = False,
) -> ShatterResult:
    """Count the labelings that a class of shapes gives `points`, and judge `labels` if given.

    `points` is a file or an array: a number for each point on a line, and a row (x, y) for each in
    the plane. With `transpose` a point is a column.

    >>> explorer.shatter("half-planes", [(0, 0), (1, 0), (0, 1), (1, 1)])
    ShatterResult(class_='half-planes', points=4, labelings=14, shattered=False, ...)
    """
    kind = shapes_of(shapes, k)
    read = points_of(points, labels, 1 if kind.on_a_line else 2, transpose)
    whose = "The file's labels" if labels is None else "The labels"
    n, count, dimension = len(read.points), kind.count(read.points), kind.vc_dimension
    answer = None if read.labels is None else kind.decide(read.points, read.labels)
    why = None
    if answer is not None:
        why = answer.description if isinstance(answer, Witness) else answer.reason
    verdict = "shattered" if count == 2**n else "not shattered"
    lines = [
        f"{kind.name} on {counted(n, 'point')}: {count:,} of {2**n:,} labelings; {verdict}.",
        f"VC dimension {'infinite' if dimension is None else dimension}; "
        f"Sauer's bound is {sauer_bound(n, dimension):,}.",
    ]
    if why:
        lines.append(f"{whose} are {'' if isinstance(answer, Witness) else 'im'}possible. {why}")
    return ShatterResult(
        class_=kind.id,
        k=kind.k if kind.k_parameter else None,
        points=n,
        labelings=count,
        shattered=count == 2**n,
        vc_dimension=dimension,
        sauer_bound=sauer_bound(n, dimension),
        labels_realised=None if answer is None else isinstance(answer, Witness),
        reason=why,
        _parts=tuple(lines),
    )
