"""The Sample size tab."""

from dataclasses import replace
from functools import partial

from explorer.labs.base import Frame
from explorer.labs.controls import Button, Control, Number, Setter
from explorer.labs.experiment import edits
from explorer.labs.experiment.sample_size.failure_chart import failure_chart
from explorer.labs.experiment.sample_size.jobs import jobs_of, knob_in, pinned_scenes
from explorer.labs.experiment.sample_size.known import SampleSizeResults
from explorer.labs.experiment.sample_size.mean_chart import mean_chart
from explorer.labs.experiment.sample_size.pins import with_pins
from explorer.labs.experiment.sample_size.quantities import of_sample_size
from explorer.labs.experiment.sample_size.sentence import sentence
from explorer.labs.experiment.scene import ExperimentScene
from explorer.labs.experiment.tab import Tab
from explorer.labs.quantity import Quantities
from explorer.models.complexity.envelope import knobs_of
from explorer.models.errors import InputError, quoted
from explorer.models.parameters import DELTA
from explorer.models.theory.variation import Knob
from explorer.worker.jobs import Job, Results, Unavailable, partial_of


def toggle_worst(scene: ExperimentScene, knob: Knob) -> ExperimentScene:
    worst = None if knob_in(scene) is knob else knob.value
    return replace(scene, sample_size=replace(scene.sample_size, worst=worst))


def set_average(scene: ExperimentScene, average: bool) -> ExperimentScene:
    return replace(scene, sample_size=replace(scene.sample_size, average=average))


def _known_of(scene: ExperimentScene, results: Results) -> SampleSizeResults:
    point_job, study_job, floor_job = jobs_of(scene)
    study = results(study_job)
    failure_at_m, mean_at_m = partial_of(results(point_job)) or (None, None)
    return SampleSizeResults(
        study_job.question,
        partial_of(study) or study_job.question.blank(),
        scene.experiment.m,
        failure_at_m,
        mean_at_m,
        partial_of(results(floor_job)),
        stopped=isinstance(study, Unavailable),
        hides_truth=scene.showing.hidden and scene.experiment.truth is not None,
    )


class SampleSizeTab(Tab):
    def compose(self, scene: ExperimentScene, results: Results) -> Frame:
        known = with_pins(scene, partial(_known_of, results=results))
        pictures = failure_chart(known), mean_chart(known)
        curves = (curve for each in known.with_pinned for curve in each.study.curves)
        setbacks = (curve.setback for curve in curves if curve.setback)
        answers = map(results, self.jobs(scene))
        return Frame.of(scene, pictures, sentence(known), answers, setbacks=setbacks)

    def draws_truths(self, scene: ExperimentScene) -> bool:
        return scene.sample_size.average

    def controls(self, scene: ExperimentScene) -> tuple[Control, ...]:
        switches = (
            Button(
                f"Worst {knob.value}",
                f"Choose the worst {knob.value} anew for each m. The threshold stays as it is.",
                partial(toggle_worst, knob=knob),
                checked=knob_in(scene) is knob,
            )
            for knob in knobs_of(scene.experiment.construction)
        )
        is_free = scene.experiment.truth is None or scene.showing.hidden
        average = Button(
            "Average",
            "Average over the distributions, in place of the worst. Not with a fixed truth.",
            partial(set_average, average=not scene.sample_size.average),
            checked=scene.sample_size.average and is_free,
            enabled=is_free,
        )
        has_truths = scene.experiment.construction.has_truths or scene.sample_size.average
        return (
            Number(DELTA, scene.delta, edits.set_delta),
            *switches,
            *([average] if has_truths else []),
        )

    def jobs(self, scene: ExperimentScene) -> list[Job[object]]:
        scenes = (scene, *pinned_scenes(scene).values())
        return list(dict.fromkeys(job for each in scenes for job in jobs_of(each)))

    def setters(self) -> dict[str, Setter]:
        return {"worst": _set_worst, "average": _set_average}

    def quantities(self, scene: ExperimentScene) -> Quantities:
        return of_sample_size(scene)


def _set_worst(scene: ExperimentScene, name: object) -> ExperimentScene:
    allowed = [*(knob.value for knob in knobs_of(scene.experiment.construction)), "none"]
    if name not in allowed:
        choices = ", ".join(allowed)
        raise InputError(f"worst cannot be {quoted(name)} in this lab. Choose from {choices}.")
    worst = None if name == "none" else str(name)
    return replace(scene, sample_size=replace(scene.sample_size, worst=worst))


def _set_average(scene: ExperimentScene, answer: object) -> ExperimentScene:
    if answer not in ("yes", "no"):
        raise InputError(f"average cannot be {quoted(answer)}. It must be yes or no.")
    return set_average(scene, answer == "yes")


TAB = SampleSizeTab()
