"""The run on show, as far as it is uncovered, with what each learner makes of it."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from explorer.labs.experiment.overlay import NO_OVERLAY, Overlay
from explorer.labs.experiment.scene import Showing
from explorer.labs.wording import short_count
from explorer.models.arrays import Bools, Floats
from explorer.models.cells import CellGroup, Patch, draw_patch
from explorer.models.finite.tables import FiniteClass
from explorer.models.learners.base import Learner
from explorer.models.own.learner import OwnLearner
from explorer.models.samples import CellSamples, Classifiers, Samples
from explorer.models.setting import Setting
from explorer.models.simulation import Run, Simulation
from explorer.models.stepping import Examples, first_examples
from explorer.models.streams import coins_for
from explorer.worker.learners.shown_output import Output

if TYPE_CHECKING:  # At run time this would load every class of shapes.
    from explorer.labs.shattering.scene import Arrangement


@dataclass(frozen=True)
class Context:
    """What a picture may need from the scene beyond the run itself."""

    threshold: Fraction
    delta: Fraction
    slow_number: Hashable = None
    """The result of the lab's `slow_number`, which may be Pending or Unavailable."""
    chosen_points: "Arrangement | FiniteClass | None" = None
    outputs: tuple[tuple[Learner, Output | str], ...] = ()
    """For each user's learner: its output, or a few words on why there is none."""
    overlay: Overlay = NO_OVERLAY
    slow_curve: Hashable = None
    """As much of the lab's `slow_curve` as is known."""


@dataclass(frozen=True, eq=False)
class Shown:
    simulation: Simulation
    showing: Showing
    context: Context
    run: Run
    examples: Examples | None
    """The examples uncovered so far. None if the whole sample is on show."""
    samples: Samples
    """The counts of the examples that are uncovered."""

    @classmethod
    def of(cls, simulation: Simulation, showing: Showing, context: Context) -> "Shown":
        run, experiment = showing.run_of(simulation), simulation.experiment
        if showing.uncovered is None:
            return cls(simulation, showing, context, run, None, run.samples)
        examples = first_examples(run, experiment.m, simulation.seed, showing.uncovered)
        return cls(
            simulation, showing, context, run, examples, examples.counted(run, simulation.seed)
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
        return "made-up sample" if self.showing.by_hand else f"run {self.run.number + 1:,}"

    @property
    def coins(self) -> Floats:
        return coins_for(self.simulation.seed, self.run.number, 1, self.setting.construction.sites)

    @property
    def fails(self) -> bool:
        return not self.waiting and self.excess_of(self.learner) > self.context.threshold

    @property
    def waiting(self) -> str:
        """Why the learner's output is not known, if it is not."""
        return self.waiting_for(self.learner)

    def waiting_for(self, learner: Learner) -> str:
        output = dict(self.context.outputs).get(learner)
        return output if isinstance(output, str) else ""

    def output_of(self, learner: Learner) -> Output | None:
        output = dict(self.context.outputs).get(learner)
        return output if isinstance(output, Output) else None

    def labels_of(self, learner: Learner) -> Bools | None:
        """None while a user's learner has not answered."""
        return None if self.waiting_for(learner) else self.learned_by(learner).labels[0]

    def learned_by(self, learner: Learner) -> Classifiers:
        if isinstance(learner, OwnLearner):  # A job runs it, so that no picture waits for it.
            output = self.output_of(learner)
            assert output is not None
            return output.learned
        if learner not in self._learned:
            self._learned[learner] = learner.learn(self.samples, self.setting, self.coins)
        return self._learned[learner]

    @cached_property
    def _learned(self) -> dict[Learner, Classifiers]:
        return {}

    def stays_in_class(self, learner: Learner) -> bool:
        return bool(self.setting.construction.in_class(self.samples, self.learned_by(learner))[0])

    def patch(self, site: int, totals: tuple[int, int], size: int, with_repeats: bool) -> Patch:
        """Some real cells of a site that has `totals` ones and zeros. With no zeros, only ones."""
        whole, examples = self.run.samples, self.examples
        assert isinstance(whole, CellSamples)
        ones, zeros = (
            CellGroup.of(whole, self.simulation.seed, self.run.number, site, label)
            for label in (True, False)
        )
        face_up = (
            (examples.ranks_in(site, True), examples.ranks_in(site, False)) if examples else None
        )
        newest = self.newest[1] if self.newest and self.newest[0] == site else None
        if not totals[1]:
            zeros = replace(zeros, examples=0, distinct=0)
            face_up, newest = face_up and (face_up[0], face_up[1][:0]), newest or None
        return draw_patch((ones, zeros), totals, size, face_up, newest, with_repeats)

    def excess_of(self, learner: Learner) -> Fraction:
        construction = self.setting.construction
        steps = construction.score(self.run.truths, self.samples, self.learned_by(learner))
        return int(steps[0]) * construction.unit
