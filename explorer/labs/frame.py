"""Everything that is drawn for one scene, worked out together so that it all agrees."""

from dataclasses import dataclass
from functools import lru_cache

from explorer.labs.jobs import FloorJob, LawJob, jobs_for
from explorer.labs.pictures.histogram import excess_histogram, gives_truth_away
from explorer.labs.pictures.picture import Picture
from explorer.labs.registry import LABS
from explorer.labs.scene import Scene, Showing
from explorer.labs.shown import Context, Shown
from explorer.labs.wording import (
    at_least,
    counted,
    learner_name,
    percent,
    percent_interval,
    power_of_two,
)
from explorer.models.laws.law import Law
from explorer.models.simulation import Simulation
from explorer.worker.jobs import SKIPPED, Pending, Results

_SMALLEST_FLOOR = 1e-10


@dataclass(frozen=True, eq=False)
class Frame:
    scene: Scene
    pictures: tuple[Picture, Picture, Picture, Picture]
    sentence: str
    law_pending: bool
    law_skipped: bool


def compose(scene: Scene, results: Results) -> Frame:
    figure = LABS[scene.lab].figure
    context = Context(scene.threshold, scene.delta, figure and results(figure(scene)))
    shown, pictures = _pictures_of_run(scene.lab, scene.simulation, scene.showing, context)
    answers = [results(job) for job in jobs_for(scene)]
    return Frame(
        scene,
        (*pictures, excess_histogram(scene, shown, results)),
        "\n".join(filter(None, [_outcome(scene, results), _floor(scene, results)])),
        law_pending=any(isinstance(answer, Pending) for answer in answers),
        law_skipped=any(answer is SKIPPED for answer in answers),
    )


# While runs arrive these stay the very same objects, and so are not drawn again.
@lru_cache(maxsize=2)
def _pictures_of_run(
    lab: str, simulation: Simulation, showing: Showing, context: Context
) -> tuple[Shown, tuple[Picture, Picture, Picture]]:
    shown = Shown.of(simulation, showing, context)
    return shown, LABS[lab].pictures(shown)


def _outcome(scene: Scene, results: Results) -> str:
    result = scene.results[0]
    if gives_truth_away(scene, result):
        return "The truth is hidden. Guess it from the sample, then reveal it."
    experiment = result.experiment
    name = learner_name(experiment)
    who = f"With {counted(experiment.m, 'example')} {name if name.isupper() else f'“{name}”'}"
    if experiment.truth is not None:
        who += " on this truth"
    law = results(LawJob(experiment))
    if isinstance(law, Law):
        chance = percent(law.failure(scene.threshold), law.resolution)
        return f"{who} fails {chance} of the time (exact)."
    if not scene.runs:
        return ""
    chance = percent(result.tally.failure(scene.threshold))
    interval = percent_interval(*result.tally.failure_interval(scene.threshold))
    return f"{who} failed in {chance} of the simulated runs (95% interval {interval})."


def _floor(scene: Scene, results: Results) -> str:
    construction = scene.experiment.construction
    floor = results(FloorJob(construction, scene.experiment.m))
    if not isinstance(floor, float):
        return ""
    signs, kind = construction.hidden_signs, construction.floor_binds
    over = {0: "all hiding places", 1: "both truths"}.get(
        signs, f"all {power_of_two(signs)} truths"
    )
    if abs(floor) < _SMALLEST_FLOOR:
        return f"Averaged over {over}, the best {kind} has a mean excess within 1e-10 of 0."
    return f"Averaged over {over}, no {kind} has a mean excess under {at_least(floor, 4)}."
