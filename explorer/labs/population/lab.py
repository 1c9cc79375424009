"""Your own data: labelled points in the plane, taken as the whole population."""

from fractions import Fraction
from functools import partial

import numpy as np

from explorer.labs.base import Statement
from explorer.labs.controls import Edit
from explorer.labs.experiment.lab import ExperimentLab
from explorer.labs.experiment.overlay import Overlay, Pen
from explorer.labs.experiment.parts import Preset
from explorer.labs.experiment.pictures.errors import Error, error_gauges, share, true_error
from explorer.labs.experiment.pictures.regions import Dots, Regions
from explorer.labs.experiment.quantities.runs import about_the_run
from explorer.labs.experiment.scene import ExperimentScene
from explorer.labs.experiment.shown import Shown
from explorer.labs.pictures.picture import Picture
from explorer.labs.pictures.table import Basis
from explorer.labs.population import edits
from explorer.labs.quantity import UNKNOWN, Quantities, plain
from explorer.labs.wording import amount, counted
from explorer.models.constructions.population.model import BACKDROP_SIDE, Population
from explorer.models.plane.construction import ShapeClassifiers


def _pictures(shown: Shown) -> tuple[Picture, Picture]:
    family, name = shown.setting.construction, shown.learner.title
    assert isinstance(family, Population)
    best = None if shown.showing.hidden else family.best_error
    no_sample = "?" if shown.setting.m else "no examples"
    errors = (
        Error("training-error", f"Training error, {name}", _training_error(shown), no_sample),
        Error("true-error", f"True error, {name}", true_error(shown)),
        Error("best-error", f"True error of the best {family.kind.noun}", best, basis=Basis.EXACT),
    )
    caption = f"Training: on the sample. True: on all {counted(family.sites, 'point')} (exact)."
    return _regions(shown, family), error_gauges(shown, errors, caption)


def _training_error(shown: Shown) -> Fraction | None:
    if (labels := shown.labels_of(shown.learner)) is None:
        return None
    ones, zeros = shown.samples.positives[0], shown.samples.negatives[0]
    return share(int(np.where(labels[: len(ones)], zeros, ones).sum()), shown.setting.m)


def _regions(shown: Shown, family: Population) -> Regions:
    data, kind, hidden = family.points, family.kind, shown.showing.hidden
    counts, overlay = (shown.samples.positives + shown.samples.negatives)[0], shown.context.overlay
    learned = None if shown.waiting else shown.learned_by(shown.learner)
    region = cells = None
    if isinstance(learned, ShapeClassifiers):
        region = data.region(kind, learned.shapes[0])
    elif learned:  # A learner that labels no backdrop gives all points one label.
        backdrop = learned.labels[0, family.sites :]
        cells = backdrop.reshape(BACKDROP_SIDE, -1) if len(backdrop) else learned.labels[:, :1]
    verdict = shown.waiting or "The population is hidden. How good is this region?"
    if (error := true_error(shown)) is not None:
        verdict = f"Wrong on {int(error * family.sites):,} of {counted(family.sites, 'point')}."
        verdict += f" The best {kind.noun}: on {family.fewest_mistakes:,}."
    return Regions(
        title="Your points",
        corner=shown.progress,
        hint="" if hidden else _hint(overlay),
        view=data.view,
        on_a_line=False,
        is_of_data=True,
        sample=Dots(data.places[counts > 0], data.signs[counts > 0], counts[counts > 0]),
        population=None if hidden else Dots(data.places, data.signs),
        newest=shown.newest and tuple(data.places[shown.newest[0]]),
        best=None if hidden else data.region(kind, family.best),
        best_name="Best in class",
        learned=region,
        learned_name=shown.learner.title,
        cells=cells,
        clicked=_click if overlay.pen and not hidden else None,
        verdict=verdict,
        alarming=not hidden and shown.fails,
    ).explained({"population": "Discs are +, squares −.", "sample": "Large: in the sample."})


def _click(x: float, y: float, near: float) -> Edit:
    return partial(edits.click, x=x, y=y, near=near)


def _hint(overlay: Overlay) -> str:
    if overlay.pen == "erase":
        return "Click to erase."
    return "Click to add points." if overlay.pen else "Load a table, or draw."


def _say(shown: Shown) -> dict[str, str]:
    error = _training_error(shown)
    return {"run.training-error": UNKNOWN if error is None else amount(error, 4)}


def _quantities(scene: ExperimentScene) -> Quantities:
    about = {"run.training-error": "The learner's error on the sample on show"}
    points = plain("How many points there are", f"{scene.experiment.construction.sites:,}")
    return {"points": points, **about_the_run(scene, about, _say)}


def _pen(label: str, tip: str, pen: Pen) -> Preset:
    return Preset(
        0, label, tip, partial(edits.toggle_pen, pen=pen), partial(edits.has_pen, pen=pen)
    )


LAB = ExperimentLab(
    id="population",
    construction="population",
    title="Your own data",
    question="How well does a sample speak for all of your points?",
    statement=Statement(
        "With examples drawn at random from your N points, a classifier h has",
        r"\mathrm{true\ error} = |\{i : h(x_i) \ne y_i\}| / N",
        "its true error is the share of the N points that it labels wrongly",
        "The definition of the true error",
    ),
    pictures=_pictures,
    histogram=2,
    manual="shapes.md",
    presets=(
        _pen("Add +", "A click adds a point labelled +.", "+"),
        _pen("Add −", "A click adds a point labelled −.", "-"),
        _pen("Erase", "A click removes the nearest point.", "erase"),
        Preset(
            0,
            "Spray",
            f"A click adds {edits.SPRAYED} points around it, or erases a whole patch.",
            edits.toggle_spray,
            lambda scene: scene.overlay.spray,
        ),
        Preset(0, "Clear", "Start again from one point of each label.", edits.start_over),
    ),
    own_quantities=_quantities,
)
