"""The scene of a construction's lab: an experiment, its runs, and the state of each tab."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Self, final

from explorer.labs.experiment.adversary.state import AdversaryState
from explorer.labs.experiment.overlay import NO_OVERLAY, Overlay
from explorer.labs.experiment.proof.state import ProofState
from explorer.labs.experiment.sample_size.state import SampleSizeState
from explorer.labs.scene import Scene
from explorer.models.experiment import Experiment
from explorer.models.finite.tables import FiniteClass
from explorer.models.learners.base import Learner
from explorer.models.own.learner import OwnLearner
from explorer.models.parameters import DELTA
from explorer.models.simulation import Run, Simulation
from explorer.models.tally import Tally

if TYPE_CHECKING:  # At run time this would load every class of shapes.
    from explorer.labs.shattering.scene import Arrangement


MOST_RIVALS = 3
MOST_PINS = 4
EXPERIMENT_TAB, SAMPLE_SIZE_TAB = "experiment", "sample-size"
DEFAULT_DELTA = DELTA.read(DELTA.default)


@dataclass(frozen=True)
class Showing:
    """Which run the first three panels show, and how much of it."""

    number: int = 0
    kept: Run | None = None
    """The run itself, where it came from a file or was set by hand rather than from the seed."""
    by_hand: bool = False
    """Whether the kept run is a made-up example rather than one of the runs."""
    uncovered: int | None = None
    """How many examples are face up, or None for all."""
    hidden: bool = False
    cut: int | None = None
    """Le Cam's test says + from this many + labels up. None is the best cut."""
    focus: int = 0
    """The first point drawn in full, when there are too many to draw all."""

    def run_of(self, simulation: Simulation) -> Run:
        return self.kept or simulation.run(self.number)


@dataclass(frozen=True)
class SimulatedRuns:
    """One learner's simulated runs, with all that is needed to read them."""

    experiment: Experiment
    seed: int
    threshold: Fraction
    tally: Tally


@dataclass(frozen=True)
class Pin(SimulatedRuns):
    """A result that is kept for comparing: a row of the histogram, and a curve against m."""

    delta: Fraction
    sample_size: SampleSizeState | None
    """None for a pin with no curve, as those of formats 1 and 2 are."""

    def repeats(self, other: "Pin") -> bool:
        return replace(other, tally=self.tally) == self


@final
@dataclass(frozen=True)
class ExperimentScene(Scene):
    lab: str
    simulation: Simulation
    tallies: tuple[Tally, ...]
    """One for the learner, then one for each rival."""
    target_runs: int
    own_threshold: Fraction | None = None
    delta: Fraction = DEFAULT_DELTA
    showing: Showing = Showing()
    pins: tuple[Pin, ...] = ()
    """The oldest first."""
    chosen_points: "Arrangement | FiniteClass | None" = None
    """The shattered points of a cube and their class, where the user chose them."""
    origin: str = ""
    tab: str = EXPERIMENT_TAB
    adversary: AdversaryState = field(default_factory=AdversaryState)
    sample_size: SampleSizeState = field(default_factory=SampleSizeState)
    proof: ProofState = field(default_factory=ProofState)
    overlay: Overlay = NO_OVERLAY
    replayed: tuple[SimulatedRuns, ...] = field(default=(), compare=False)
    """What had been counted before the histogram began to fill again. It is not saved."""

    @property
    def experiment(self) -> Experiment:
        return self.simulation.experiment

    @property
    def threshold(self) -> Fraction:
        if self.own_threshold is None:
            return self.experiment.construction.default_threshold
        return self.own_threshold

    @property
    def runs(self) -> int:
        return self.tallies[0].runs

    @property
    def finished(self) -> bool:
        return self.runs >= self.target_runs

    @property
    def results(self) -> tuple[SimulatedRuns, ...]:
        return tuple(
            SimulatedRuns(experiment, self.simulation.seed, self.threshold, tally)
            for experiment, tally in zip(self.simulation.experiments, self.tallies, strict=True)
        )

    def fullest(self, result: SimulatedRuns) -> SimulatedRuns:
        """The same runs, as far as they have ever been counted in this scene."""
        known = (result, *self.replayed, *self.pins)
        same = (r for r in known if (r.experiment, r.seed) == (result.experiment, result.seed))
        return max(same, key=lambda each: each.tally.runs)

    @property
    def shows_runs(self) -> bool:
        return self.tab == EXPERIMENT_TAB

    @property
    def learners(self) -> tuple[Learner, ...]:
        return self.experiment.learner, *self.simulation.rivals

    @property
    def own_learners(self) -> tuple[OwnLearner, ...]:
        every = (*self.learners, *(pin.experiment.learner for pin in self.pins))
        return tuple(dict.fromkeys(each for each in every if isinstance(each, OwnLearner)))

    def with_own_learners(self, change: Callable[[OwnLearner], OwnLearner]) -> Self:
        if all(change(learner) == learner for learner in self.own_learners):
            return self
        pins = tuple(
            replace(pin, experiment=replace(pin.experiment, learner=change(learner)))
            if isinstance(learner := pin.experiment.learner, OwnLearner)
            else pin
            for pin in self.pins
        )
        return replace(self, simulation=self.simulation_with(change), pins=pins)

    def simulation_with(self, change: Callable[[OwnLearner], OwnLearner]) -> Simulation:
        first, *rivals = (change(x) if isinstance(x, OwnLearner) else x for x in self.learners)
        experiment = replace(self.experiment, learner=first)
        return replace(self.simulation, experiment=experiment, rivals=tuple(rivals))

    @property
    def can_pin(self) -> bool:
        return self.tab in (EXPERIMENT_TAB, SAMPLE_SIZE_TAB)

    def pinning(self) -> Self:
        """The same result is never pinned twice, and a fifth pin takes the place of the oldest."""
        seed, tally = self.simulation.seed, self.fullest(self.results[0]).tally
        new = Pin(self.experiment, seed, self.threshold, tally, self.delta, self.sample_size)
        if any(map(new.repeats, self.pins)):
            return replace(self, pins=tuple(new if new.repeats(pin) else pin for pin in self.pins))
        return replace(self, pins=(*self.pins, new)[-MOST_PINS:])

    def as_pinned(self, pin: Pin) -> Self:
        """The scene of that one result."""
        return replace(
            self,
            simulation=Simulation(pin.experiment, pin.seed),
            tallies=(pin.tally,),
            own_threshold=pin.threshold,
            delta=pin.delta,
            sample_size=pin.sample_size or SampleSizeState(),
            showing=Showing(hidden=self.showing.hidden),
            pins=(),
        )

    def with_truth_hidden(self) -> Self:
        return replace(self, showing=replace(self.showing, hidden=True))

    def with_runs_of(self, other: Scene) -> Self:
        if not isinstance(other, ExperimentScene) or other.simulation != self.simulation:
            return self
        has_more = self.runs < other.runs <= self.target_runs
        return replace(self, tallies=other.tallies) if has_more else self

    def without_runs(self) -> Self:
        # A file holds neither the agreement to run a learner nor its time limit.
        saved = self.with_own_learners(lambda each: replace(each, agreed=False, patience=0))
        return replace(saved, tallies=())

    def settings_only(self) -> Self:
        return replace(self.without_runs(), tab=EXPERIMENT_TAB, showing=Showing())
