"""Numbers about a learner on a family: its law, its simulated runs, and the floor."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from explorer.labs.experiment.jobs import FloorJob, LawJob
from explorer.labs.experiment.pictures.excess_histogram import gives_truth_away
from explorer.labs.experiment.quantities.estimates import counted_text, simulated_text
from explorer.labs.experiment.scene import ExperimentScene
from explorer.labs.experiment.tab import TABS, Tab
from explorer.labs.quantity import HIDDEN, UNKNOWN, Quantities, Quantity, computed, plain
from explorer.labs.wording import (
    SMALLEST_FLOOR,
    amount,
    at_least,
    counted,
    in_a_sentence,
    learner_name,
    percent,
    power_of_two,
    small_amount,
    ties_phrase,
)
from explorer.models.outcome import Measure
from explorer.worker.jobs import Results


def of_experiment(scene: ExperimentScene) -> Quantities:
    experiment = scene.experiment
    family = experiment.construction
    tab = TABS[scene.tab].load() if scene.tab in TABS else None

    def simulated_floor(results: Results) -> str:
        return simulated_text(tab.simulated_floor(scene, results) if tab else None, Measure.MEAN)

    found = {
        "learner": plain("The learner's name", in_a_sentence(learner_name(experiment))),
        "ties": plain("The tie rule", ties_phrase(experiment)),
        "examples": plain("m, with its noun", counted(experiment.m, "example")),
        "runs": plain("The runs counted so far, with their noun", counted(scene.runs, "run")),
        "bayes-error": plain("The Bayes error", amount(family.bayes_error, 4)),
        "best-error": plain("The least error in the class", amount(family.best_error, 4)),
        **_outcomes(scene, tab),
        "floor": computed(
            "The floor under the mean excess, rounded down",
            lambda: FloorJob(family, experiment.m),
            lambda floor: "0 (within 1e-10)" if abs(floor) < SMALLEST_FLOOR else at_least(floor, 4),
            simulated_floor,
        ),
    }
    if family.hidden_signs:
        found["truths"] = plain("How many truths there are", power_of_two(family.hidden_signs))
    return found


def _outcomes(scene: ExperimentScene, tab: Tab | None) -> Quantities:
    # A histogram that fills again for a class has fewer runs than the scene has counted.
    tally, threshold = scene.fullest(scene.results[0]).tally, scene.threshold

    def law_job() -> LawJob:
        return LawJob(scene.experiment)

    def simulated(measure: Measure, results: Results) -> str:
        if tally.runs:
            return counted_text(tally, threshold, measure)
        return simulated_text(tab.simulated_outcome(scene, results) if tab else None, measure)

    def below_zero(results: Results) -> str:
        mirrored = replace(tally, steps=-tally.steps)
        return counted_text(mirrored, Fraction(0)) if tally.runs else UNKNOWN

    def so_far(about: str, measure: Measure) -> Quantity:
        return Quantity(about, lambda _: counted_text(scene.tallies[0], threshold, measure))

    found = {
        "failure": computed(
            "The chance of failing",
            law_job,
            lambda law: percent(law.failure(threshold), law.resolution),
            partial(simulated, Measure.FAILURE),
        ),
        "mean": computed(
            "The mean excess error",
            law_job,
            lambda law: small_amount(law.mean, law.mean_resolution, 4),
            partial(simulated, Measure.MEAN),
        ),
        "below-zero": computed(
            "The chance of beating the best in the class",
            law_job,
            lambda law: percent(float(law.probabilities[law.steps < 0].sum()), law.resolution),
            below_zero,
        ),
        "simulated-failure": so_far("The share of the runs that failed", Measure.FAILURE),
        "simulated-mean": so_far("The runs' mean excess error", Measure.MEAN),
    }
    if gives_truth_away(scene, scene.results[0]):
        return {name: plain(quantity.about, HIDDEN) for name, quantity in found.items()}
    return found
