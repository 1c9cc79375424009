"""Noise and rare points: the cube with its margin and its weight set apart."""

from dataclasses import replace
from fractions import Fraction

from explorer.labs.base import Statement
from explorer.labs.controls import Number
from explorer.labs.experiment import edits
from explorer.labs.experiment.lab import ExperimentLab
from explorer.labs.experiment.parts import Dial
from explorer.labs.experiment.pictures.points import shattered_points
from explorer.labs.experiment.pictures.posterior import posterior_against_bayes
from explorer.labs.experiment.pictures.probabilities import label_probabilities
from explorer.labs.experiment.quantities.runs import of_misleading
from explorer.labs.experiment.scene import ExperimentScene
from explorer.labs.experiment.shown import Shown
from explorer.labs.pictures.picture import Picture
from explorer.models.construction import Construction
from explorer.models.errors import InputError
from explorer.models.numbers import LARGEST_DENOMINATOR, write_number
from explorer.models.rates.noise import NOISE, NOISE_STEP, margin_and_mass, noise_of

_SLACK = 0.4 * float(NOISE_STEP)
"""Loose enough for short fractions, and tight enough that the slider reads what it was set to."""


def set_noise(scene: ExperimentScene, given: object) -> ExperimentScene:
    noise = round(NOISE.read(given) / NOISE_STEP) * NOISE_STEP
    epsilon = scene.experiment.construction.default_threshold
    if noise and 4 * epsilon == 1:
        raise InputError(
            "With margin 1/2 and mass 1, ε is 1/4 and every a gives this same cube. "
            "Lower the margin or the mass first."
        )
    margin, mass = margin_and_mass(epsilon, noise, _SLACK)
    if max(margin.denominator, mass.denominator) > LARGEST_DENOMINATOR:
        raise InputError(
            f"a cannot be {write_number(noise)} here: keeping ε would take a denominator above "
            "1e12. Choose a rounder margin and mass first."
        )
    return edits.set_parameters(scene, {"margin": margin, "mass": mass})


def _noise(cube: Construction) -> Fraction:
    return noise_of(cube.given["margin"], cube.given["mass"])


def _regime(cube: Construction) -> str:
    ends = {Fraction(0): "realizable", Fraction(1): "Assouad's cube"}
    return ends.get(_noise(cube), "Tsybakov noise")


def _pictures(shown: Shown) -> tuple[Picture, Picture, Picture]:
    chances = label_probabilities(shown, "γ")
    return (
        shattered_points(shown, "2γw"),
        replace(chances, title=f"{chances.title}: {_regime(shown.setting.construction)}"),
        posterior_against_bayes(shown),
    )


LAB = ExperimentLab(
    id="noisy-cube",
    construction="noisy-cube",
    manual="labs.md#noise-and-rare-points",
    title="Noise and rare points",
    question="Which costs more examples: noisy labels or rare points?",
    statement=Statement(
        "For every learner there are signs τ such that",
        r"\mathrm{E}[\,\mathrm{excess\ error}\,] \ge \gamma\, w \cdot "
        r"\mathrm{overlap}(P_\tau, P_{\tau'})",
        "the mean excess error is at least γ times w times the overlap of two neighbours",
        "Zhang, Lemma 5; τ′ flips one sign of τ",
    ),
    pictures=_pictures,
    own_quantities=of_misleading,
    dial=Dial(
        ("margin", "mass"),
        lambda scene: Number(NOISE, _noise(scene.experiment.construction), set_noise),
    ),
)
