"""Memorising."""

import numpy as np

from explorer.labs.base import Statement
from explorer.labs.experiment import edits
from explorer.labs.experiment.lab import ExperimentLab
from explorer.labs.experiment.parts import Preset, SignTerms
from explorer.labs.experiment.pictures.posterior import Posteriors, PosteriorTerms
from explorer.labs.experiment.pictures.probabilities import Probabilities
from explorer.labs.experiment.scene import ExperimentScene
from explorer.labs.experiment.shown import Shown
from explorer.labs.pictures.gauges import Gauge, Gauges
from explorer.labs.pictures.picture import Alphabet, Picture
from explorer.labs.pictures.side_by_side import SideBySide
from explorer.labs.pictures.table import Basis
from explorer.labs.pictures.ticks import ticks_around_half
from explorer.labs.quantity import Quantities, plain
from explorer.labs.rare_points.weighted_points import Keeping, weighted_points
from explorer.labs.wording import counted
from explorer.models.constructions.rare_points.laws import examples_needed, printed_bound
from explorer.models.constructions.rare_points.model import RarePoints
from explorer.models.declarations import Memorises
from explorer.models.numbers import write_number
from explorer.models.parameters import EXAMPLES
from explorer.models.samples import CellSamples
from explorer.models.theory.bounds import memorising_upper_bound
from explorer.worker.jobs import Job, as_job

_TERMS = PosteriorTerms(
    stalks="the chance that a point's label y is 1, given the sample",
    event="y = 1",
)


def _needed_job(scene: ExperimentScene) -> Job[int | None]:
    family = scene.experiment.construction
    assert isinstance(family, RarePoints)
    return as_job(examples_needed)(family, scene.threshold, scene.delta)


def _pictures(shown: Shown) -> tuple[Picture, Picture, Picture]:
    family, samples = shown.setting.construction, shown.samples
    assert isinstance(family, RarePoints) and isinstance(samples, CellSamples)
    return (
        weighted_points(shown, family),
        SideBySide(
            title="Label probabilities, and the bounds",
            left=_probabilities(samples),
            right=_bounds(shown, family),
            left_share=0.44,
        ).explained(
            {"truth": "Bars: true chance of 1.", "sample": "Diamonds: share of 1s in this sample."}
        ),
        _posterior(shown, family, samples),
    )


def _probabilities(samples: CellSamples) -> Probabilities:
    counts = int(samples.negatives[0, 0]), int(samples.positives[0, 0])
    return Probabilities(
        title="",
        names=("common", "rare"),
        axis="P(1 | x)",
        ticks=ticks_around_half(0.5),
        true=np.array([0.0, 1.0]),
        true_texts=("0", "1"),
        frequencies=np.where(np.array(counts) > 0, [0.0, 1.0], np.nan),
        frequency_texts=tuple((f"{count:,} examples",) for count in counts),
    )


def _bounds(shown: Shown, family: RarePoints) -> Gauges:
    epsilon, delta, needed = shown.context.threshold, shown.context.delta, shown.context.slow_number
    has_bounds = 0 < epsilon < family.room
    sizes: list[tuple[str, str, int | None, Basis]] = []
    if has_bounds:
        sizes += [
            (
                "printed",
                "Promised in print, with no δ",
                printed_bound(family.room, epsilon),
                Basis.BOUND,
            ),
            (
                "corrected",
                "Promised, corrected",
                memorising_upper_bound(family.room, epsilon, delta),
                Basis.BOUND,
            ),
        ]
    sizes += [
        (
            "needed",
            "Needed here (exact)",
            needed if isinstance(needed, int) else None,
            Basis.EXACT,
        ),
        ("given", "This sample has", shown.simulation.experiment.m, Basis.THIS_RUN),
    ]
    longest = max(size or 1 for _, _, size, _ in sizes)

    def gauge(part: str, name: str, size: int | None, basis: Basis) -> Gauge:
        if size is None:
            text = f"over {write_number(EXAMPLES.high)}" if needed is None else "?"
            return Gauge(name, text, None, 0, id=part)
        text = f"{size:,}" if size < 10**10 else f"{size:.2e}".replace("+", "")
        return Gauge(
            name, text, size, size / longest, basis, stressed=basis is Basis.EXACT, id=part
        )

    return Gauges(
        title=f"Examples for ε = {write_number(epsilon)}, δ = {write_number(delta)}",
        gauges=tuple(gauge(*each) for each in sizes),
        notes=() if has_bounds else ("The bounds need a threshold ε between 0 and d.",),
    )


def _posterior(shown: Shown, family: RarePoints, samples: CellSamples) -> Posteriors:
    """Points of one kind are alike, so each kind that occurs gets one column."""
    keeping, seen = Keeping.of(shown, family), int(samples.distinct_positives[0, 0])
    hidden, kept = shown.showing.hidden, keeping.seen
    rest = not shown.waiting and bool(shown.learned_by(shown.learner).labels[0, 0])
    left_out = "seen, left out" if kept else "seen"
    # A name, whether there are such points, the posterior's label, the true one and the learner's.
    kinds = [
        ("common", family.mass < 1, False, False, keeping.zero),
        (f"{kept:,} seen", kept > 0, True, True, True),
        (f"{seen - kept:,} {left_out}", seen > kept, True, True, False),
        (
            "unseen" if hidden else f"{family.ones - seen:,} unseen",
            hidden or family.ones > seen,
            False,
            True,
            rest,
        ),
    ]
    names, _, *rows = zip(*(kind for kind in kinds if kind[1]), strict=True)
    decisions, truth, answers = map(np.array, rows)
    agrees = shown.waiting or isinstance(shown.learner.declare(shown.setting), Memorises)
    return Posteriors(
        alphabet=Alphabet.DIGITS,
        terms=_TERMS,
        names=names,
        named=True,
        grouped=True,
        ticks=ticks_around_half(0.5),
        chances=np.where(decisions, 1.0, 0.0),
        texts=tuple(f"surely {int(decision)}" for decision in decisions),
        decisions=decisions,
        oracle=None if hidden else truth,
        disagreeing=None if hidden else decisions != truth,
        learned=None if agrees else answers,
    ).explained(
        _TERMS.keys(not hidden)
        | {"guess": "Among endlessly many points, any one unseen is surely 0."}
    )


def _load_more_ones(scene: ExperimentScene) -> ExperimentScene:
    """With two examples for each one on average, far more than d of them are seen."""
    given = scene.experiment.construction.given
    m = min(EXAMPLES.high, round(4 * given["d"] / given["mass"]))
    return edits.set_examples(edits.set_parameter(scene, "ones", 2 * given["d"]), m)


def _quantities(scene: ExperimentScene) -> Quantities:
    d, text = int(scene.experiment.construction.given["d"]), "no figure at this threshold"
    if 0 < scene.threshold < d:
        text = counted(printed_bound(d, scene.threshold), "example")
    return {"printed-bound": plain("Theorem 6 as printed, with no δ", text)}


LAB = ExperimentLab(
    id="rare-points",
    construction="rare-points",
    manual="labs.md#memorising",
    title="Memorising",
    question="When is it enough to remember what you have seen?",
    statement=Statement(
        "With fixed labels and at most d ones, memorising has",
        r"m \ge (d \ln 2 + \ln(1/\delta))/\varepsilon \;\Rightarrow\; "
        r"\Pr[\,\mathrm{excess} > \varepsilon\,] \le \delta",
        "if m is at least (d ln 2 + ln(1/δ))/ε, the excess error is above ε with chance at most δ",
        "Ben-David and Urner, Theorem 6, corrected",
    ),
    pictures=_pictures,
    own_quantities=_quantities,
    sign_terms=SignTerms(
        task="Seen points keep their labels. Choose one label for all the endless rest.",
        letter="",
        evidence="Distinct points",
        chance="P(unseen is 1)",
        truth="",
        alphabet=Alphabet.DIGITS,
        choices=("1", "0"),
    ),
    learner="memorise",
    presets=(Preset(0, "2d ones", "More ones than the class has room for.", _load_more_ones),),
    slow_number=_needed_job,
    uses_delta=True,
)
