"""Le Cam's coin."""

from explorer.labs.base import Statement
from explorer.labs.experiment.lab import ExperimentLab
from explorer.labs.experiment.pictures.points import shattered_points
from explorer.labs.experiment.pictures.probabilities import label_probabilities
from explorer.labs.experiment.quantities.runs import of_misleading
from explorer.labs.experiment.scene import ExperimentScene
from explorer.labs.experiment.shown import Shown
from explorer.labs.le_cam.two_coins import two_coins
from explorer.labs.pictures.picture import Picture
from explorer.labs.quantity import Quantities, Quantity, computed
from explorer.labs.wording import percent
from explorer.models.constructions.cube.two_coins import TwoCoins
from explorer.models.laws.law import CLOSED_FORM_RESOLUTION, Checkpoint
from explorer.worker.jobs import as_job


def _pictures(shown: Shown) -> tuple[Picture, Picture, Picture]:
    return shattered_points(shown, "2ε"), label_probabilities(shown, "ε"), two_coins(shown)


@as_job
def _overlap_job(coins: TwoCoins, checkpoint: Checkpoint) -> float:
    return coins.overlap


def _quantities(scene: ExperimentScene) -> Quantities:
    coins = TwoCoins(scene.experiment.m, scene.experiment.construction.given["epsilon"])

    def share(about: str, part: float) -> Quantity:
        return computed(
            about,
            lambda: _overlap_job(coins),
            lambda overlap: percent(part * overlap, CLOSED_FORM_RESOLUTION),
        )

    return {
        "overlap": share("The overlap of the two laws of the sample", 1),
        "half-overlap": share("The least mean error of a test", 0.5),
        **of_misleading(scene),
    }


LAB = ExperimentLab(
    id="le-cam",
    construction="le-cam",
    manual="labs.md#le-cams-coin",
    title="Le Cam's coin",
    question="How many tosses does it take to tell which way a coin leans?",
    statement=Statement(
        "For ε, δ < 1/8 and any learner, some sign τ has",
        r"m \le \ln(1/(16\delta))/(8\varepsilon^2) \;\Rightarrow\; "
        r"\Pr[\,\mathrm{excess\ error} > \varepsilon\,] \ge \delta",
        "if m is at most ln(1/(16δ))/(8ε²), the excess error is above ε with chance at least δ",
        "Zhang, Lemma 1",
    ),
    pictures=_pictures,
    own_quantities=_quantities,
)
