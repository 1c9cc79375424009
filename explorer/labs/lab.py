"""What a lab is: a question, a statement, a construction and the pictures of one run."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from explorer.labs.pictures.picture import Picture
from explorer.labs.scene import Scene
from explorer.labs.shown import Shown
from explorer.models.experiment import make_experiment
from explorer.models.learners import make_learner
from explorer.models.parameters import RUNS, SEED
from explorer.models.simulation import Simulation
from explorer.worker.jobs import Job


@dataclass(frozen=True)
class Statement:
    lead: str
    formula: str
    """In LaTeX."""
    spoken: str
    """The formula in words, for a screen reader."""
    source: str


@dataclass(frozen=True)
class Preset:
    """A button that loads something worth seeing."""

    panel: int
    label: str
    tip: str
    edit: Callable[[Scene], Scene]


@dataclass(frozen=True)
class Lab:
    id: str
    """Also the id of its construction."""
    group: str
    title: str
    question: str
    statement: Statement
    pictures: Callable[[Shown], tuple[Picture, Picture, Picture]]
    learner: str = "erm"
    rivals: tuple[str, ...] = ()
    presets: tuple[Preset, ...] = ()
    figure: Callable[[Scene], Job[Hashable]] | None = None
    """A number that the pictures show and that may be slow to compute."""
    uses_delta: bool = False

    def opening_scene(self) -> Scene:
        experiment = make_experiment(self.id, {}, learner=self.learner)
        rivals = tuple(make_learner(name, experiment.construction) for name in self.rivals)
        simulation = Simulation(experiment, SEED.read_whole(SEED.default), rivals)
        return Scene(self.id, simulation, simulation.empty_tallies(), RUNS.read_whole(RUNS.default))
