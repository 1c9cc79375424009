"""Known labels: a pseudo-simple class."""

from fractions import Fraction
from functools import partial

import numpy as np

from explorer.labs.base import Statement
from explorer.labs.experiment.lab import ExperimentLab
from explorer.labs.experiment.pictures.fields import error_verdict
from explorer.labs.experiment.pictures.points import (
    STACKS,
    Hypothesis,
    ShatteredPoints,
    overview_of,
    window_of,
)
from explorer.labs.experiment.scene import ExperimentScene
from explorer.labs.experiment.shown import Shown
from explorer.labs.pictures.axis import logarithmic
from explorer.labs.pictures.chart import Chart, Mark, Series, Style, present
from explorer.labs.pictures.gauges import Gauge, Gauges
from explorer.labs.pictures.parted import slug
from explorer.labs.pictures.picture import Alphabet, Picture
from explorer.labs.pictures.table import Basis
from explorer.labs.wording import amount, learner_name, point_name
from explorer.models.constructions.finite_sets.model import FiniteSets
from explorer.models.constructions.finite_sets.theory import enough_if_told
from explorer.models.constructions.registry import exact_law
from explorer.models.experiment import Experiment
from explorer.models.laws.law import Checkpoint
from explorer.models.learners import LEARNERS
from explorer.models.least_m import least_m
from explorer.models.numbers import write_number
from explorer.worker.jobs import Job, as_job

_MOST_COLUMNS = 13
_SIZES = (3, 10, 30, 100, 300, 1000, 3000, 10_000)
_COMPARED = {"told-labels": Style.FIRST, "erm": Style.SECOND}

Needs = tuple[tuple[int, ...], ...]
"""For each of the compared learners, the examples that it needs at each of the sizes."""


@as_job
def _needs(threshold: Fraction, delta: Fraction, checkpoint: Checkpoint) -> Needs:
    def need(learner: str, points: int) -> int:
        def failure(m: int) -> float:
            checkpoint()
            family = FiniteSets((Fraction(points),))
            return exact_law(Experiment(family, m, LEARNERS[learner])).failure(threshold)

        return least_m(failure, delta) or 0

    sizes = _SIZES if 0 < threshold < 1 else ()
    return tuple(tuple(need(learner, points) for points in sizes) for learner in _COMPARED)


def _needs_job(scene: ExperimentScene) -> Job[Needs]:
    return _needs(scene.threshold, scene.delta)


def _pictures(shown: Shown) -> tuple[Picture, Picture, Picture]:
    return _numbers(shown), _errors(shown), _growth(shown)


def _numbers(shown: Shown, window: slice | None = None) -> ShatteredPoints:
    sites, hidden, newest = shown.setting.construction.sites, shown.showing.hidden, shown.newest
    window = window or window_of(shown, sites, _MOST_COLUMNS)
    best, learned = np.arange(sites) < sites - 1, shown.labels_of(shown.learner)
    wrong = None if hidden or learned is None else best & ~learned
    overview = overview_of(sites, window, wrong)
    return ShatteredPoints(
        title="Numbers with weight",
        caption="Every number's label is 1, but a hypothesis says 1 on only finitely many.",
        hint="Drag along the strip." if overview else "",
        corner=shown.progress,
        make_whole=partial(_numbers, shown, slice(0, sites)),
        alphabet=Alphabet.DIGITS,
        first=window.start,
        names=tuple(point_name(j, "x") if best[j] else "later" for j in range(sites)[window]),
        best=None if hidden else Hypothesis(best[window], ()),
        learned=None if learned is None else Hypothesis(learned[window], ()),
        wrong=None if wrong is None else wrong[window],
        positives=shown.samples.positives[0, window],
        negatives=shown.samples.negatives[0, window],
        newest=newest and (newest[0] - window.start, newest[1]),
        verdict="Where would you stop?" if hidden else error_verdict(shown),
        alarming=not hidden and shown.fails,
        overview=overview,
        can_flip=False,
    ).explained({"sample": STACKS, "mistakes": "" if hidden else "Ring: a mistake."})


def _errors(shown: Shown) -> Gauges:
    def gauge(experiment: Experiment) -> Gauge:
        name, part = learner_name(experiment), slug(experiment.learner.name)
        if shown.showing.hidden or shown.waiting_for(experiment.learner):
            return Gauge(name, "?", None, 0, id=part)
        error = shown.excess_of(experiment.learner)
        return Gauge(name, amount(error), error, float(error), Basis.THIS_RUN, id=part)

    return Gauges(
        title="The weight left out, in this run",
        gauges=tuple(map(gauge, shown.simulation.experiments)),
        notes=(
            "ERM keeps only the numbers that it has seen. Told the labels, a learner can take "
            "every number up to the largest of them.",
        ),
    )


def _growth(shown: Shown) -> Chart:
    threshold, delta, found = (
        shown.context.threshold,
        shown.context.delta,
        shown.context.slow_number,
    )
    needs: Needs = found if isinstance(found, tuple) else ((),) * len(_COMPARED)
    enough = enough_if_told(threshold, delta) if 0 < threshold < 1 else 0
    top = max(100, enough, *(m for row in needs for m in row))
    promise = Mark("enough", f"bound: {enough:,}", y=enough, basis=Basis.BOUND, at_right=True)
    return Chart(
        title=f"Examples needed for ε = {write_number(threshold)}, δ = {write_number(delta)}",
        caption="" if enough else "This needs a threshold ε between 0 and 1.",
        corner="exact",
        x=logarithmic("points n", 1, _SIZES[-1], "points n"),
        y=logarithmic("examples needed", 1, 2 * top),
        series=[
            Series(
                LEARNERS[name].title,
                Basis.EXACT,
                style,
                list(zip(_SIZES, row, strict=False)),
                id=name,
            )
            for (name, style), row in zip(_COMPARED.items(), needs, strict=True)
        ],
        marks=[present(shown.setting.construction.possible_mistakes), *[promise] * (enough > 0)],
    )


LAB = ExperimentLab(
    id="finite-sets",
    construction="finite-sets",
    manual="labs.md#known-labels",
    title="Known labels",
    question="If you are told every label, what is left to learn?",
    statement=Statement(
        "On the finite sets, a proper learner that is told the labels needs",
        r"m = \Theta(\ln(1/\delta)/\varepsilon)",
        "on the order of ln(1/δ)/ε examples in the worst case",
        "Ben-David and Urner, Theorem 11(2)",
    ),
    pictures=_pictures,
    learner="told-labels",
    rivals=("erm",),
    slow_number=_needs_job,
    uses_delta=True,
)
