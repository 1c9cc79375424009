"""The run on show, as far as it is uncovered, with what each learner makes of it."""

from dataclasses import dataclass, replace
from fractions import Fraction

from explorer.labs.scene import Showing
from explorer.labs.wording import short_count
from explorer.models.arrays import Bools
from explorer.models.learners.base import Learner
from explorer.models.samples import Classifiers, Samples
from explorer.models.setting import Setting
from explorer.models.simulation import Run, Simulation
from explorer.models.stepping import Examples, first_examples
from explorer.models.streams import coins_for


@dataclass(frozen=True, eq=False)
class Shown:
    simulation: Simulation
    showing: Showing
    run: Run
    examples: Examples | None
    """Those that are face up, while stepping."""
    samples: Samples
    """What is face up."""

    @classmethod
    def of(cls, simulation: Simulation, showing: Showing) -> "Shown":
        run, experiment = showing.run_of(simulation), simulation.experiment
        if showing.uncovered is None:
            return cls(simulation, showing, run, None, run.samples)
        examples = first_examples(run, experiment.m, simulation.seed, showing.uncovered)
        return cls(
            simulation, showing, run, examples, examples.counted(experiment.construction.sites)
        )

    @property
    def setting(self) -> Setting:
        setting = self.simulation.experiment.setting
        return setting if self.examples is None else replace(setting, m=len(self.examples.sites))

    @property
    def learner(self) -> Learner:
        return self.simulation.experiment.learner

    @property
    def truth(self) -> Bools | None:
        """None while it is hidden, so that a picture built from this cannot give it away."""
        return None if self.showing.hidden else self.run.truths[0]

    @property
    def newest(self) -> tuple[int, bool] | None:
        """The site and label of the example that was uncovered last."""
        if self.examples is None or not len(self.examples.sites):
            return None
        return int(self.examples.sites[-1]), bool(self.examples.labels[-1])

    @property
    def progress(self) -> str:
        """A few words for the corner of a panel."""
        if self.examples is not None:
            return f"example {self.setting.m:,} of {short_count(self.simulation.experiment.m)}"
        return f"run {self.run.number + 1:,}"

    def learned_by(self, learner: Learner) -> Classifiers:
        sites = self.setting.construction.sites
        coins = coins_for(self.simulation.seed, self.run.number, 1, sites)
        return learner.learn(self.samples, self.setting, coins)

    def excess_of(self, learner: Learner) -> Fraction:
        construction = self.setting.construction
        steps = construction.score(self.run.truths, self.samples, self.learned_by(learner))
        return int(steps[0]) * construction.unit
