"""The run on show: its examples, the shapes over them, and their errors."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from explorer.labs.experiment.pictures.errors import Error, error_gauges, share, true_error
from explorer.labs.experiment.pictures.regions import Dots, Regions, Strip
from explorer.labs.experiment.shown import Shown
from explorer.labs.pictures.gauges import Gauge, Gauges
from explorer.labs.pictures.picture import Picture
from explorer.labs.pictures.table import Basis
from explorer.labs.shapes import edits
from explorer.labs.wording import amount, counted, percent
from explorer.models.arrays import Bools, Floats
from explorer.models.constructions.shapes.laws import tail
from explorer.models.constructions.shapes.model import FRESH_SIDE, Shapes
from explorer.models.constructions.shapes.strips import chance_of_missing, strips_of
from explorer.models.laws.law import CLOSED_FORM_RESOLUTION
from explorer.models.numbers import write_number
from explorer.models.plane.construction import ShapeClassifiers
from explorer.models.plane.kinds import Shape
from explorer.models.plane.polygons import UNIT_SQUARE

_MOST_DRAWN = 1_000
_CELLS_ON_A_LINE = 500


@dataclass(frozen=True)
class RunOfShapes:
    shown: Shown

    @property
    def family(self) -> Shapes:
        family = self.shown.setting.construction
        assert isinstance(family, Shapes)
        return family

    @cached_property
    def examples(self) -> tuple[Floats, Bools]:
        (points,), (labels,) = self.family.examples(self.shown.samples)
        return points, labels

    @property
    def guess(self) -> Shape | None:
        return edits.guess_in(self.shown.context.overlay, self.family.kind)

    @property
    def has_turn(self) -> bool:
        """Whether the learner's answer is on show. It would be a hint to those who are guessing."""
        return not (self.shown.waiting or (self.shown.showing.hidden and self.guess is not None))

    @property
    def shape(self) -> Shape | None:
        learned = self.shown.learned_by(self.shown.learner) if self.has_turn else None
        return learned.shapes[0] if isinstance(learned, ShapeClassifiers) else None

    @property
    def labels(self) -> Bools | None:
        """Of a learner that returns no shape: one for all points, or one for each fresh point."""
        is_other = self.has_turn and self.shape is None
        return self.shown.labels_of(self.shown.learner) if is_other else None

    @property
    def is_on_fresh_points(self) -> bool:
        return self.labels is not None and len(self.labels) > 1

    @cached_property
    def strips(self) -> tuple[Strip, ...]:
        boxes = strips_of(self.family, self.shown.context.threshold)
        hits = self.family.kind.holds(np.array(boxes).reshape(-1, 4), self.examples[0]).sum(axis=1)
        return tuple(map(Strip, boxes, map(bool, hits)))

    @property
    def strips_hit(self) -> int:
        return sum(each.is_hit for each in self.strips)

    @property
    def shows_strips(self) -> bool:
        return self.shown.context.overlay.strips and not self.shown.showing.hidden

    def training_error(self, shape: Shape | None) -> Fraction | None:
        points, labels = self.examples
        said = self.labels if shape is None else self.family.kind.holds(np.array([shape]), points)
        if said is None or (shape is None and self.is_on_fresh_points):
            return None
        return share(int((said != labels).sum()), len(labels))

    @property
    def guess_error(self) -> Fraction | None:
        if self.guess is None or self.shown.showing.hidden:
            return None
        return self.family.error_of(self.guess)


def pictures(shown: Shown) -> tuple[Picture, Picture]:
    run = RunOfShapes(shown)
    return _regions(run), _strips(run) if run.shows_strips and run.strips else _errors(run)


def _regions(run: RunOfShapes) -> Regions:
    shown, family, (points, labels) = run.shown, run.family, run.examples
    kind, hidden, shape, guess = family.kind, shown.showing.hidden, run.shape, run.guess
    scored = shape if guess is None else guess
    cells = wrong = None
    if run.labels is not None:
        fresh = family.domain.coordinates
        assert fresh is not None
        right = kind.holds(np.array([family.target]), fresh[:, [0, -1]])[0]
        said = np.broadcast_to(run.labels, right.shape)
        every = len(right) // _CELLS_ON_A_LINE
        cells, wrong = (
            each[None, ::every] if kind.on_a_line else each.reshape(FRESH_SIDE, -1)
            for each in (said, said != right)
        )
    handles = (
        () if hidden else edits.handles_of(kind, family.target, "the target", edits.set_target)
    )
    if guess is not None:
        handles = edits.handles_of(kind, guess, "your guess", edits.set_guess)
    # While stepping, the newest example must be among those drawn.
    drawn = slice(-_MOST_DRAWN, None) if shown.examples else slice(_MOST_DRAWN)
    strips = run.strips if run.shows_strips else ()
    return Regions(
        title=f"A target {kind.noun}",
        corner=shown.progress,
        hint="Drag a handle." if handles else "",
        view=UNIT_SQUARE,
        on_a_line=kind.on_a_line,
        sample=Dots(points[drawn], labels[drawn]),
        newest=tuple(points[-1]) if shown.examples and len(points) else None,
        best=None if hidden else kind.region(family.target, UNIT_SQUARE),
        best_name="Target",
        learned=None if shape is None else kind.region(shape, UNIT_SQUARE),
        learned_name=shown.learner.title,
        cells=cells,
        apart=None
        if hidden or scored is None
        else kind.disagreement(scored, family.target, UNIT_SQUARE),
        wrong_cells=None if hidden or guess is not None else wrong,
        guess=None if guess is None else kind.region(guess, UNIT_SQUARE),
        strips=strips,
        strip_name=f"Strip: {_weight(len(strips))}",
        handles=handles,
        verdict=_verdict(run),
        alarming=not hidden and guess is None and shown.fails,
    ).explained(
        {
            "best": "The target labels its inside +."
            + (f" Each label is flipped with chance {amount(family.noise)}." * bool(family.noise)),
            "sample": f"{_MOST_DRAWN:,} of the examples are drawn." * (len(points) > _MOST_DRAWN),
        }
    )


def _verdict(run: RunOfShapes) -> str:
    shown = run.shown
    if shown.showing.hidden:
        task = "Where is it?" if run.guess is None else "Draw your guess, then reveal it."
        return f"The target is hidden. {task}"
    if shown.waiting:
        return shown.waiting
    excess, threshold = shown.excess_of(shown.learner), write_number(shown.context.threshold)
    what = "The learner's excess" if run.family.noise else "The learner's error"
    about = "about " * run.is_on_fresh_points
    end = f"above ε = {threshold}: it fails" if shown.fails else f"within ε = {threshold}"
    if (yours := run.guess_error) is not None:
        error = amount(true_error(shown) or 0, 4)
        return f"Your true error is {amount(yours, 4)}. The learner's is {about}{error}."
    return f"{what} is {about}{amount(excess, 4)}, {end}."


def _errors(run: RunOfShapes) -> Gauges:
    shown, name = run.shown, run.shown.learner.title
    why_not = (
        "no examples" if not shown.setting.m else "not asked" if run.is_on_fresh_points else "?"
    )
    errors = [
        Error("training-error", f"Training error, {name}", run.training_error(run.shape), why_not),
        Error("true-error", f"True error, {name}", true_error(shown)),
    ]
    if run.guess is not None:
        errors += [
            Error("guess-training-error", "Your training error", run.training_error(run.guess)),
            Error("guess-error", "Your true error", run.guess_error),
        ]
    else:
        errors.append(
            Error("best-error", "True error of the target", run.family.noise, "", Basis.EXACT)
        )
    how = f"estimated on {FRESH_SIDE**2:,} fresh points" if run.is_on_fresh_points else "exact"
    gauges = error_gauges(shown, errors, f"Training: on the sample. True: on a new point ({how}).")
    return replace(gauges, notes=(_why_no_strips(run),)) if run.shows_strips else gauges


def _why_no_strips(run: RunOfShapes) -> str:
    if run.family.fits_tightly:
        return "Strips need a threshold ε above 0 and below the target's area."
    return "Strips are for thresholds, intervals and rectangles, without noise."


def _weight(strips: int) -> str:
    return f"ε/{strips}" if strips > 1 else "ε"


def _strips(run: RunOfShapes) -> Gauges:
    family, epsilon, m = run.family, run.shown.context.threshold, run.shown.setting.m
    count = len(run.strips)
    one, weight = chance_of_missing(count, epsilon, m), _weight(count)
    (fails,) = tail(count, m, float(family.area), np.array([float(epsilon)])).clip(0, 1).tolist()

    def gauge(part: str, name: str, chance: float, basis: Basis) -> Gauge:
        text = percent(chance, CLOSED_FORM_RESOLUTION) if chance <= 1 else "over 100%"
        return Gauge(name, text, chance, min(1, chance), basis, part == "fails", part)

    return Gauges(
        title="The strips proof",
        corner=f"this run hits {run.strips_hit} of {counted(count, 'strip')}",
        caption=f"Here ε = {write_number(epsilon)}. An example hits a given strip with chance "
        f"{weight}. If the sample hits every strip, the tightest fit's error is at most ε.",
        scale=((0, "0%"), (0.5, "50%"), (1, "100%")),
        gauges=(
            gauge(
                "one-strip", f"One given strip is missed (exact), (1 − {weight})ᵐ", one, Basis.EXACT
            ),
            gauge(
                "some-strip",
                "Some strip is missed (bound)" + f", {count} times that" * (count > 1),
                count * one,
                Basis.BOUND,
            ),
            gauge("fails", "The tightest fit fails (exact)", fails, Basis.EXACT),
        ),
    )
