"""The first panel of a cube's lab, on points that came from a class of the user's choosing."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from explorer.labs.experiment.pictures.points import Hypothesis, ShatteredPoints
from explorer.labs.experiment.shown import Shown
from explorer.labs.pictures.picture import Picture
from explorer.labs.shattering.edits import view_close_around
from explorer.labs.shattering.plane import ShapesOfRun, Sketch, sketch_of
from explorer.labs.shattering.scene import Arrangement
from explorer.labs.wording import counted, power_of_two
from explorer.models.arrays import Bools
from explorer.models.finite.names import short_names
from explorer.models.finite.tables import FiniteClass

Names = tuple[str, ...]


def on_chosen_points(
    shown: Shown, plain: ShatteredPoints, chosen: Arrangement | FiniteClass
) -> Picture:
    learned, truth = shown.labels_of(shown.learner), shown.truth
    d = shown.setting.construction.sites
    gives = f"{counted(d, 'point')} all {power_of_two(d)} labelings."
    if isinstance(chosen, FiniteClass):
        return replace(
            _in_a_table(shown, plain, chosen, short_names),
            caption=f"Your class gives its {gives}",
            make_whole=lambda: _in_a_table(shown, plain.whole(), chosen, lambda names: names),
        ).explained(plain.keys)

    def sketch(arrangement: Arrangement, signs: Bools | None) -> Sketch:
        labels = None if signs is None else tuple(signs.tolist())
        answer = None if labels is None else arrangement.shapes.decide(arrangement.points, labels)
        return sketch_of(arrangement, view_close_around(arrangement.points), labels, answer)

    plus, minus = shown.samples.positives[0].tolist(), shown.samples.negatives[0].tolist()
    return ShapesOfRun(
        title=plain.title,
        caption=f"{chosen.shapes.name} give your {gives}",
        hint="" if truth is None else "Click a point to flip it.",
        corner=plain.corner,
        best=sketch(chosen, truth),
        learned=sketch(chosen, learned),
        wrong=None if truth is None or learned is None else learned != truth,
        counts=tuple(zip(plus, minus, strict=True)),
        verdict=plain.verdict,
        alarming=plain.alarming,
    ).explained({"mistakes": plain.keys["mistakes"]})


def _in_a_table(
    shown: Shown, plain: ShatteredPoints, table: FiniteClass, shorten: Callable[[Names], Names]
) -> ShatteredPoints:
    """The picture with the table's names for the points, and for the best and learned rows."""

    def named(hypothesis: Hypothesis | None, labels: Bools | None) -> Hypothesis | None:
        if hypothesis is None:
            return None
        row = np.flatnonzero((table.matrix == labels).all(axis=1))[0]
        return Hypothesis(hypothesis.labels, (), shorten(table.hypotheses)[row])

    return replace(
        plain,
        names=shorten(table.points)[plain.first : plain.first + len(plain.names)],
        best=named(plain.best, shown.truth),
        learned=named(plain.learned, shown.labels_of(shown.learner)),
    )
