"""Numbers about a learner on a family: its law, its simulated runs, and the floor."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

from explorer.labs.jobs import FloorJob, LawJob
from explorer.labs.pictures.histogram import gives_truth_away
from explorer.labs.quantities.quantity import (
    HIDDEN,
    UNKNOWN,
    Quantities,
    Quantity,
    computed,
    plain,
)
from explorer.labs.registry import EXPERIMENT_LABS
from explorer.labs.scene import Scene
from explorer.labs.wording import (
    TIE_NAMES,
    amount,
    at_least,
    counted,
    in_a_sentence,
    learner_name,
    percent,
    percent_interval,
    power_of_two,
    small_amount,
)
from explorer.models.constructions.blocks import Blocks
from explorer.models.constructions.cube import LeCam
from explorer.models.constructions.rare_points import RarePoints
from explorer.models.laws.law import CELL_RESOLUTION, CLOSED_FORM_RESOLUTION, Checkpoint, Law
from explorer.models.laws.rare_points import printed_bound
from explorer.models.laws.repeats import mean_repeat_share
from explorer.models.laws.two_coins import TwoCoins
from explorer.models.tally import Tally

_SMALLEST_FLOOR = 1e-10


@dataclass(frozen=True)
class _OverlapJob:
    coins: TwoCoins

    def __call__(self, checkpoint: Checkpoint) -> float:
        return self.coins.overlap


def of(scene: Scene) -> Quantities:
    experiment = scene.experiment
    family = experiment.construction
    found = {
        "learner": plain("The learner's name", in_a_sentence(learner_name(experiment))),
        "ties": plain("The tie rule", TIE_NAMES[experiment.ties]),
        "examples": plain("m, with its noun", counted(experiment.m, "example")),
        "runs": plain("The runs counted so far, with their noun", counted(scene.runs, "run")),
        "bayes-error": plain("The Bayes error", amount(family.bayes_error, 4)),
        "best-error": plain("The least error in the class", amount(family.best_error, 4)),
        **_outcomes(scene),
        "floor": computed(
            "The floor under the mean excess, rounded down",
            lambda: FloorJob(family, experiment.m),
            lambda floor: (
                "0 (within 1e-10)" if abs(floor) < _SMALLEST_FLOOR else at_least(floor, 4)
            ),
        ),
    }
    if family.hidden_signs:
        found["truths"] = plain("How many members there are", power_of_two(family.hidden_signs))
    if isinstance(family, LeCam):
        found |= _of_coin(TwoCoins(experiment.m, family.margin))
    if isinstance(family, Blocks):
        found |= _of_blocks(scene, family)
    if isinstance(family, RarePoints):
        found["printed-bound"] = plain(
            "Theorem 6 as printed, with no δ",
            counted(printed_bound(family.room, scene.threshold), "example")
            if 0 < scene.threshold < family.room
            else "no figure at this threshold",
        )
    return found


def simulated_share(tally: Tally, threshold: Fraction) -> str:
    if not tally.runs:
        return "(no runs yet)"
    interval = percent_interval(*tally.failure_interval(threshold))
    return f"{percent(tally.failure(threshold))} (simulated; 95%: {interval})"


def _simulated_mean(tally: Tally) -> str:
    if not tally.runs:
        return "(no runs yet)"
    ends = " to ".join(amount(end, 4) for end in tally.mean_interval() or ())
    return f"{amount(tally.mean, 4)} (simulated{ends and f'; 95%: {ends}'})"


def _simulated_below_zero(tally: Tally) -> str:
    return simulated_share(replace(tally, steps=-tally.steps), Fraction(0))


def _outcomes(scene: Scene) -> Quantities:
    tally, threshold = scene.tallies[0], scene.threshold

    def exact(about: str, write: Callable[[Law], str], simulated: Callable[[], str]) -> Quantity:
        return computed(
            about,
            lambda: LawJob(scene.experiment),
            write,
            lambda: simulated() if tally.runs else UNKNOWN,
        )

    found = {
        "failure": exact(
            "The chance of failing",
            lambda law: percent(law.failure(threshold), law.resolution),
            lambda: simulated_share(tally, threshold),
        ),
        "mean": exact(
            "The mean excess error",
            lambda law: small_amount(law.mean, law.mean_resolution, 4),
            lambda: _simulated_mean(tally),
        ),
        "below-zero": exact(
            "The chance of beating the best in the class",
            lambda law: percent(float(law.probabilities[law.steps < 0].sum()), law.resolution),
            lambda: _simulated_below_zero(tally),
        ),
        "simulated-failure": Quantity(
            "The share of the runs that failed", lambda _: simulated_share(tally, threshold)
        ),
        "simulated-mean": Quantity("The runs' mean excess error", lambda _: _simulated_mean(tally)),
    }
    if gives_truth_away(scene, scene.results[0]):
        return {name: plain(quantity.about, HIDDEN) for name, quantity in found.items()}
    return found


def _of_coin(coins: TwoCoins) -> Quantities:
    def share(about: str, part: float) -> Quantity:
        return computed(
            about,
            lambda: _OverlapJob(coins),
            lambda overlap: percent(part * overlap, CLOSED_FORM_RESOLUTION),
        )

    return {
        "overlap": share("The overlap of the two laws of the sample", 1),
        "half-overlap": share("The least mean error of a test", 0.5),
    }


def _of_blocks(scene: Scene, blocks: Blocks) -> Quantities:
    figure = EXPERIMENT_LABS[scene.lab].figure
    assert figure is not None

    def chance(about: str, index: int) -> Quantity:
        def write(chances: object) -> str:
            assert isinstance(chances, tuple)
            return percent(chances[index], CELL_RESOLUTION)

        return computed(about, lambda: figure(scene), write)

    return {
        "repeats": Quantity(
            "The mean share of examples that repeat a cell",
            lambda _: percent(mean_repeat_share(blocks, scene.experiment.m)),
        ),
        "wrong-majority": chance("How often the best guess misses a block's majority", 0),
        "wrong-coin": chance("The same for a coin that is tossed as often", 1),
    }
