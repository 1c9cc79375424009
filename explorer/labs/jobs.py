"""The exact computations that a scene asks for."""

from dataclasses import dataclass

from explorer.labs.registry import LABS
from explorer.labs.scene import Scene
from explorer.models.constructions.base import Construction
from explorer.models.experiment import Experiment
from explorer.models.laws import exact_law, floor
from explorer.models.laws.law import Checkpoint, Law
from explorer.worker.jobs import Job


@dataclass(frozen=True)
class LawJob:
    experiment: Experiment

    def __call__(self, checkpoint: Checkpoint) -> Law:
        return exact_law(self.experiment, checkpoint)


@dataclass(frozen=True)
class FloorJob:
    construction: Construction
    m: int

    def __call__(self, checkpoint: Checkpoint) -> float:
        return floor(self.construction, self.m, checkpoint)


def jobs_for(scene: Scene) -> list[Job[object]]:
    """The most wanted first."""
    results = [*scene.results, *([scene.pinned] if scene.pinned else [])]
    laws: list[Job[object]] = [LawJob(result.experiment) for result in results]
    figure = LABS[scene.lab].figure
    return [
        *([figure(scene)] if figure else []),
        *laws,
        FloorJob(scene.experiment.construction, scene.experiment.m),
    ]
