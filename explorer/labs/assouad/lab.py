"""Assouad's cube."""

from explorer.labs.base import Statement
from explorer.labs.experiment.lab import ExperimentLab
from explorer.labs.experiment.pictures.points import shattered_points
from explorer.labs.experiment.pictures.posterior import posterior_against_bayes
from explorer.labs.experiment.pictures.probabilities import label_probabilities
from explorer.labs.experiment.quantities.runs import of_misleading
from explorer.labs.experiment.shown import Shown
from explorer.labs.pictures.picture import Picture


def _pictures(shown: Shown) -> tuple[Picture, Picture, Picture]:
    plain, chosen = shattered_points(shown, "4ε"), shown.context.chosen_points
    points: Picture = plain
    if chosen is not None:
        from explorer.labs.assouad.chosen_points import on_chosen_points  # Not needed at launch.

        points = on_chosen_points(shown, plain, chosen)
    return points, label_probabilities(shown, "2ε"), posterior_against_bayes(shown)


LAB = ExperimentLab(
    id="assouad",
    construction="assouad",
    manual="labs.md#assouads-cube",
    title="Assouad's cube",
    question="How many examples does it take to learn d coins at once?",
    statement=Statement(
        "For ε < 1/8 and any learner, some signs τ have",
        r"m \le d/(1600\,\varepsilon^2) \;\Rightarrow\; "
        r"\Pr[\,\mathrm{excess\ error} > \varepsilon\,] > 1/4",
        "if m is at most d/(1600ε²), the excess error is above ε with chance above 1/4",
        "Zhang, Lemma 2",
    ),
    pictures=_pictures,
    own_quantities=of_misleading,
)
