"""Shattering by hand."""

import sys
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache, partial
from operator import ne

from explorer.labs.base import Frame, Lab, Statement
from explorer.labs.controls import Button, Control, Number, Options, Setter, of_text
from explorer.labs.goals import Goals
from explorer.labs.lecture_keys import LectureKeys
from explorer.labs.pictures.chart import present
from explorer.labs.pictures.gauges import Gauge, Gauges
from explorer.labs.pictures.growth import growth_curves
from explorer.labs.pictures.picture import Picture
from explorer.labs.pictures.table import Basis
from explorer.labs.quantity import Quantities
from explorer.labs.shattering import edits as shatter_edits
from explorer.labs.shattering.gallery import Gallery, Thumbnail
from explorer.labs.shattering.plane import plane, sketch_of
from explorer.labs.shattering.quantities import fewest_job, of_points
from explorer.labs.shattering.scene import Arrangement, ShatterScene
from explorer.labs.wording import counted, power_of_two
from explorer.models.classes import CLASSES, make_class
from explorer.models.classes.base import MOST_IN_A_GALLERY
from explorer.models.sauer import sauer_bound
from explorer.models.signs import as_bools, read_signs
from explorer.worker.jobs import Job, Monitor, Results, as_job, partial_of

_FEWEST_ON_THE_AXIS = 8
_LARGEST_WRITTEN_OUT = 2**50

Counts = tuple[tuple[int, int], ...]
"""Pairs of n and the number of labelings of the first n points."""


@as_job
def _prefix_counts_job(arrangement: Arrangement, monitor: Monitor) -> Counts:
    shapes, points = arrangement.shapes, arrangement.points
    counts: Counts = ()
    for n in (len(points), *range(len(points))):  # The whole set is wanted most.
        counts += ((n, shapes.count(points[:n], monitor)),)
        monitor.publish(counts)
    return counts


def _count_job(arrangement: Arrangement) -> Job[Counts]:
    """The job that counts labelings, on as many of the points as can be counted."""
    first = arrangement.points[: arrangement.shapes.most_counted]
    return _prefix_counts_job(replace(arrangement, points=first))


def large_count(count: int) -> str:
    if count <= _LARGEST_WRITTEN_OUT:
        return f"{count:,}"
    if count.bit_count() == 1:
        return power_of_two(count.bit_length() - 1)
    return f"about {Decimal(count):.2e}".replace("+", "")


# Flipping a label leaves the gallery as it is.
@lru_cache(maxsize=1)
def _thumbnails(arrangement: Arrangement) -> tuple[Thumbnail, ...]:
    count, view = len(arrangement.points), shatter_edits.view_around(arrangement.points, 0.42)
    thumbnails = []
    for index, witness in enumerate(arrangement.shapes.gallery(arrangement.points)):
        labels = shatter_edits.labeling(index, count)
        sketch = sketch_of(arrangement, view, labels, witness, with_curve=False)
        thumbnails.append(Thumbnail(labels, sketch, witness))
    return tuple(sorted(thumbnails, key=lambda each: sum(each.labels)))


class ShatteringLab(Lab[ShatterScene]):
    def opening_scene(self) -> ShatterScene:
        return shatter_edits.preset(make_class("half-planes", {}))

    def stage_controls(self, scene: ShatterScene) -> tuple[Control, ...]:
        shapes, load = scene.arrangement.shapes, shatter_edits.load_preset
        classes = tuple((kind.id, kind.title) for kind in CLASSES.values())
        tip = "The shapes that may be used to label the points."
        k = shapes.k_parameter
        return (
            Options("Class", tip, classes, shapes.id, of_text(shatter_edits.set_class)),
            *([Number(k, shapes.k, shatter_edits.set_k)] if k else []),
            Button(
                "Largest shattered set", shatter_edits.LARGEST_TIP, partial(load, one_more=False)
            ),
            Button("One point more", shatter_edits.ONE_MORE_TIP, partial(load, one_more=True)),
        )

    def setters(self, scene: ShatterScene) -> dict[str, Setter]:
        return {**super().setters(scene), "k": shatter_edits.set_k}  # It may follow a new class.

    def describe(self, scene: ShatterScene) -> list[str]:
        shapes = scene.arrangement.shapes
        k = [f"k = {shapes.k}"] if shapes.k_parameter else []
        return [shapes.title, *k, counted(len(scene.labels), "point")]

    def quantities(self, scene: ShatterScene) -> Quantities:
        return of_points(scene)

    def goals(self, scene: ShatterScene) -> Goals:
        from explorer.labs.shattering.goals import GOALS

        return GOALS

    def from_lecture(self, scene: ShatterScene, keys: LectureKeys) -> ShatterScene:
        scene = shatter_edits.load_preset(scene, keys.take("one_more_point", False))
        if "labels" not in keys:
            return scene
        signs = read_signs(keys.take("labels", ""), len(scene.labels), "labels")
        return shatter_edits.set_labels(scene, tuple(as_bools(signs).tolist()))

    def jobs(self, scene: ShatterScene) -> list[Job[object]]:
        is_large = len(scene.labels) > MOST_IN_A_GALLERY
        return (
            [fewest_job(scene.arrangement, scene.labels), _count_job(scene.arrangement)]
            if is_large
            else []
        )

    def compose(self, scene: ShatterScene, results: Results) -> Frame:
        arrangement, n = scene.arrangement, len(scene.labels)
        shapes = arrangement.shapes
        thumbnails: tuple[Thumbnail, ...] = ()
        if n <= MOST_IN_A_GALLERY:
            thumbnails = _thumbnails(arrangement)
            possible = [each.labels for each in thumbnails if each.possible]
            counts = {first: len({y[:first] for y in possible}) for first in range(n + 1)}
            fewest: object = min(sum(map(ne, scene.labels, each)) for each in possible)
        else:
            counts = dict(partial_of(results(_count_job(arrangement))) or ())
            fewest = partial_of(results(fewest_job(arrangement, scene.labels))) or "not known yet"
        realised = counts.get(n)
        curves = growth_curves(
            [(first, count, True) for first, count in sorted(counts.items())],
            max(_FEWEST_ON_THE_AXIS, min(n, shapes.most_counted)),
            shapes.vc_dimension,
            "the first n of these points",
        )
        return Frame.of(
            scene,
            (
                plane(
                    arrangement,
                    scene.labels,
                    scene.view,
                    scene.grid if scene.snap else None,
                    str(fewest),
                ),
                _gallery(scene, thumbnails, realised),
                replace(curves, marks=[present(n)] if shapes.counts(arrangement.points) else []),
            ),
            _sentence(scene, realised),
            [results(job) for job in self.jobs(scene)],
            offer=realised == 2**n and n > 0,
        )


def _gallery(
    scene: ShatterScene, thumbnails: tuple[Thumbnail, ...], realised: int | None
) -> Picture:
    n = len(scene.labels)
    if thumbnails:
        impossible = 2**n - (realised or 0)
        return Gallery(
            title="Every labeling",
            hint="Click one to see it large.",
            corner=f"{realised} of {2**n} possible",
            thumbnails=thumbnails,
            current=scene.labels,
        ).explained(
            {
                "shapes": "Shaded: a hypothesis that gives it."
                if scene.arrangement.shapes.movable
                else "",
                "impossible": "Crossed out: impossible." if impossible else "All can be realised.",
            }
        )
    shapes = scene.arrangement.shapes
    bound, is_counted = sauer_bound(n, shapes.vc_dimension), shapes.counts(scene.arrangement.points)
    unknown = "?" if is_counted else "not counted"

    def gauge(part: str, name: str, count: int, basis: Basis) -> Gauge:
        # Only powers of two outgrow a spreadsheet's numbers, and their text is exact.
        value = count if count < sys.float_info.max else None
        return Gauge(name, large_count(count), value, count / 2**n, basis, id=part)

    return Gauges(
        title="Every labeling",
        caption=f"Beyond {MOST_IN_A_GALLERY} points they are counted, not drawn."
        if is_counted
        else f"Beyond {shapes.most_counted} points they are not counted.",
        gauges=(
            gauge("all", "All labelings", 2**n, Basis.EXACT),
            gauge("sauer", "Sauer's bound", bound, Basis.BOUND),
            Gauge(
                "Realised (exact)" if is_counted else "Realised",
                unknown if realised is None else f"{realised:,}",
                realised,
                (realised or 0) / 2**n,
                stressed=True,
                id="count",
            ),
        ),
    )


def _sentence(scene: ShatterScene, realised: int | None) -> str:
    shapes, n = scene.arrangement.shapes, len(scene.labels)
    dimension = shapes.vc_dimension
    fact = (
        "This class shatters some set of every size: its VC dimension is infinite."
        if dimension is None
        else f"The VC dimension of this class is {dimension}: it shatters some set of "
        f"{counted(dimension, 'point')}, and none of {dimension + 1}."
    )
    if n == 0:
        return f"There are no points yet.\n{fact}"
    if not shapes.counts(scene.arrangement.points):
        verdict = "shatters" if shapes.shatters(scene.arrangement.points) else "does not shatter"
        return (
            f"The labelings of {n:,} points are too many to count; the one on show is judged "
            f"exactly. The class {verdict} this set.\n{fact}"
        )
    if realised is None:
        return f"The labelings of these {n} points are not counted yet.\n{fact}"
    if realised == 2**n:
        return (
            f"The class realises all {power_of_two(n)} labelings, so it shatters this set.\n{fact}"
        )
    share = f"{realised:,} of the {power_of_two(n)} labelings"
    return f"The class realises {share}, so it does not shatter this set.\n{fact}"


LAB = ShatteringLab(
    id=ShatterScene.lab,
    manual="classes.md#shattering",
    title="Shattering",
    question="How many points can a class label in every way?",
    statement=Statement(
        "With VC dimension d, the labelings of n points number at most",
        r"\binom{n}{0} + \binom{n}{1} + \cdots + \binom{n}{d}",
        "the sum of n choose i, for i from 0 to d",
        "Sauer's lemma",
    ),
)
