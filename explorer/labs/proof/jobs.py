"""The slow parts of a ladder."""

from dataclasses import dataclass, replace

from explorer.labs.proof.wording import simulated_outcome
from explorer.models.complexity.readings import read
from explorer.models.experiment import Experiment
from explorer.models.laws.law import Checkpoint
from explorer.models.learners import LEARNERS
from explorer.models.proofs import ladder_for
from explorer.models.proofs.case import Question
from explorer.models.proofs.figures import Figure
from explorer.models.proofs.prices import Prices, prices_of
from explorer.models.proofs.step import Sides
from explorer.worker.jobs import Monitor


@dataclass(frozen=True)
class SidesJob:
    question: Question

    def __call__(self, monitor: Monitor) -> dict[str, Sides]:
        sides: dict[str, Sides] = {}
        steps = ladder_for(self.question, monitor).steps
        for step in steps:
            sides = {**sides, step.id: step.evaluate()}
            monitor.publish(sides)
        if (first := sides[steps[0].id]).missing:
            reading = read(self.question.experiment, self.question.threshold, monitor)
            if outcome := simulated_outcome(reading):
                sides = {**sides, steps[0].id: replace(first, missing=outcome)}
        return sides


@dataclass(frozen=True)
class PricesJob:
    question: Question

    @classmethod
    def of(cls, question: Question) -> "PricesJob":
        """Prices depend on neither m nor the learner, so changing those keeps them."""
        neutral = Experiment(question.experiment.construction, 0, LEARNERS["erm"])
        return cls(replace(question, experiment=neutral))

    def __call__(self, checkpoint: Checkpoint) -> Prices:
        return prices_of(ladder_for(self.question, checkpoint))


@dataclass(frozen=True)
class FigureJob:
    question: Question
    step: str

    def __call__(self, checkpoint: Checkpoint) -> Figure:
        steps = ladder_for(self.question, checkpoint).steps
        return next(step for step in steps if step.id == self.step).figure()
