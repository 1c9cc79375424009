"""The tabs of a construction's lab, other than the Experiment itself."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from importlib import import_module

from explorer.labs.base import Frame
from explorer.labs.controls import Control, Setter
from explorer.labs.experiment.scene import SAMPLE_SIZE_TAB, ExperimentScene
from explorer.labs.quantity import Quantities
from explorer.models.experiment import Experiment
from explorer.models.outcome import Outcome
from explorer.worker.jobs import Job, Results


class Tab(ABC):
    """The methods mean what those of `Lab` do."""

    @abstractmethod
    def jobs(self, scene: ExperimentScene) -> list[Job[object]]: ...

    @abstractmethod
    def compose(self, scene: ExperimentScene, results: Results) -> Frame: ...

    @abstractmethod
    def controls(self, scene: ExperimentScene) -> tuple[Control, ...]:
        """They stand beside the lab's question, in place of the Experiment's buttons."""

    @abstractmethod
    def setters(self) -> dict[str, Setter]:
        """How lectures change this tab's settings. These and the quantities work from any tab."""

    @abstractmethod
    def quantities(self, scene: ExperimentScene) -> Quantities: ...

    def first_settings(self, scene: ExperimentScene) -> ExperimentScene:
        """What it shows to a user who comes to it with the lab's opening settings."""
        return scene

    def experiments(self, scene: ExperimentScene) -> tuple[Experiment, ...]:
        """Those whose results it shows."""
        return scene.simulation.experiments

    def draws_truths(self, scene: ExperimentScene) -> bool:
        """Whether all that it shows is averaged over the truths, if none is fixed."""
        return False

    def simulated_outcome(self, scene: ExperimentScene, results: Results) -> Outcome | None:
        """How the learner does, if this tab has had to simulate that."""
        return None

    def simulated_floor(self, scene: ExperimentScene, results: Results) -> Outcome | None:
        return None


@dataclass(frozen=True)
class TabEntry:
    id: str
    title: str
    question: str
    manual: str

    def load(self) -> Tab:
        """`TAB` of the package with its name. Loading all of them would hold up the launch."""
        tab: Tab = import_module(f"{__package__}.{self.id.replace('-', '_')}.tab").TAB
        return tab


TABS = {
    entry.id: entry
    for entry in (
        TabEntry("adversary", "Adversary", "Could another learner do better?", "adversary.md"),
        TabEntry(
            SAMPLE_SIZE_TAB, "Sample size", "How many examples does it take?", "sample-size.md"
        ),
        TabEntry("proof", "Proof", "Where does the bound come from?", "proofs.md"),
    )
}
