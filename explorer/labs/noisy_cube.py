"""Noise and rare points: the cube with its margin and its weight set apart."""

from explorer.labs.experiment_lab import ExperimentLab
from explorer.labs.lab import Statement
from explorer.labs.pictures.picture import Picture
from explorer.labs.pictures.points import shattered_points
from explorer.labs.pictures.posterior import posterior_against_bayes
from explorer.labs.pictures.probabilities import label_probabilities
from explorer.labs.shown import Shown


def _pictures(shown: Shown) -> tuple[Picture, Picture, Picture]:
    return (
        shattered_points(shown, "2γw"),
        label_probabilities(shown, "γ"),
        posterior_against_bayes(shown),
    )


LAB = ExperimentLab(
    id="noisy-cube",
    construction="noisy-cube",
    group="Noisy labels",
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
)
