"""Give runs to the scenes of an export that have none."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from explorer.labs.experiment.scene import ExperimentScene
from explorer.labs.scene import Scene
from explorer.models.own.learner import OwnLearner
from explorer.session.slide import Slide
from explorer.worker.sampling import count_runs


def walked(slide: Slide, tell: Callable[[float], None]) -> Slide:
    """With every step taken, and runs for the settings of each. `tell` gets the share done."""
    presses = slide.script.last_press + 1

    def tell_of(press: int, share: float) -> None:
        tell((press + share) / presses)

    for press in range(presses):
        slide = slide.at(press)
        slide = replace(slide, scene=_with_runs(slide.scene, partial(tell_of, press)))
    return slide


def _with_runs(scene: Scene, tell: Callable[[float], None]) -> Scene:
    if not (isinstance(scene, ExperimentScene) and lacks_runs(scene) and can_run(scene)):
        return scene
    runs = min(scene.experiment.construction.usual_runs(scene.experiment.m), scene.target_runs)
    tallies = count_runs(scene.simulation, runs, lambda counted: tell(counted / runs))
    return replace(scene, tallies=tallies, target_runs=runs)


def can_run(scene: Scene) -> bool:
    return not any(isinstance(each, OwnLearner) for each in scene.learners)


def lacks_runs(scene: Scene) -> bool:
    return scene.shows_runs and not scene.runs
