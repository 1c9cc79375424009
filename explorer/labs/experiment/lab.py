"""A lab that runs a learner on a construction: three pictures of one run, and the histogram."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache, reduce
from operator import or_
from typing import cast

from explorer.labs.base import Frame, Lab
from explorer.labs.controls import PRESETS, Button, Control, Number, Setter
from explorer.labs.experiment import edits, settings
from explorer.labs.experiment.adversary.state import UNDECIDED, AdversaryState
from explorer.labs.experiment.jobs import FloorJob, LawJob
from explorer.labs.experiment.own.jobs import output_jobs, watch_jobs
from explorer.labs.experiment.parts import Dial, Preset, SignTerms
from explorer.labs.experiment.pictures.excess_histogram import excess_histogram
from explorer.labs.experiment.quantities.experiments import of_experiment
from explorer.labs.experiment.quantities.runs import of_run
from explorer.labs.experiment.scene import EXPERIMENT_TAB, SAMPLE_SIZE_TAB, ExperimentScene, Showing
from explorer.labs.experiment.sentence import floor_line, outcome_line
from explorer.labs.experiment.shown import Context, Shown
from explorer.labs.experiment.tab import TABS
from explorer.labs.goals import Goals
from explorer.labs.learner_jobs import Setback, in_a_line
from explorer.labs.lecture_keys import LectureKeys
from explorer.labs.pictures.picture import Picture
from explorer.labs.quantity import Quantities
from explorer.labs.scene import Scene
from explorer.labs.wording import DRAWN_TRUTHS, counted, settings_of, ties_phrase, ties_phrases
from explorer.models.constructions.registry import CONSTRUCTIONS, make_experiment
from explorer.models.errors import LearnerFault, check_choice
from explorer.models.learners import make_learner
from explorer.models.parameters import DEFAULT_SEED, DELTA, RUNS
from explorer.models.simulation import Simulation
from explorer.worker.jobs import Job, Pending, Results, Unavailable, partial_of
from explorer.worker.learners.shown_output import Output

PicturesOfRun = Callable[[Shown], tuple[Picture, ...]]


@dataclass(frozen=True, kw_only=True)
class ExperimentLab(Lab[ExperimentScene]):
    construction: str
    pictures: PicturesOfRun
    learner: str = "erm"
    rivals: tuple[str, ...] = ()
    presets: tuple[Preset, ...] = ()
    dial: Dial | None = None
    slow_number: Callable[[ExperimentScene], Job[Hashable]] | None = None
    """A number that the pictures show and that may be slow to compute."""
    slow_curve: Callable[[ExperimentScene], Job[Hashable]] | None = None
    """Like `slow_number`, but the pictures get what it has published so far."""
    uses_delta: bool = False
    opening: Callable[[ExperimentScene], ExperimentScene] = lambda scene: scene
    """Turns the usual opening scene into one that suits this lab."""
    sign_terms: SignTerms = field(default_factory=SignTerms)
    own_quantities: Callable[[ExperimentScene], Quantities] = lambda scene: {}

    own_setters: Mapping[str, Setter] = field(default_factory=dict, compare=False)

    @property
    def tabs(self) -> tuple[str, ...]:
        """Besides the Experiment. One distribution has no adversary, and no lower bound."""
        is_one = CONSTRUCTIONS[self.construction].is_one_distribution
        return (SAMPLE_SIZE_TAB,) if is_one else tuple(TABS)

    def opening_scene(self) -> ExperimentScene:
        experiment = make_experiment(self.construction, {}, learner=self.learner)
        rivals = tuple(make_learner(name, experiment.construction) for name in self.rivals)
        simulation = Simulation(experiment, DEFAULT_SEED, rivals)
        runs = RUNS.read_whole(RUNS.default)
        return self.opening(ExperimentScene(self.id, simulation, simulation.empty_tallies(), runs))

    def on_coming_to_tab(self, scene: ExperimentScene) -> ExperimentScene:
        """A tab may have better settings to start from, but never at the cost of the user's."""
        opening = self.opening_scene()
        # Neither the number of runs nor a tab's choices would be lost.
        theirs = replace(
            scene.without_runs(),
            tab=opening.tab,
            target_runs=opening.target_runs,
            sample_size=opening.sample_size,
            proof=opening.proof,
            adversary=opening.adversary,
            showing=replace(opening.showing, by_hand=scene.showing.by_hand, cut=scene.showing.cut),
        )
        played = scene.adversary.your_steps or scene.adversary.guess.strip(UNDECIDED)
        if scene.tab not in TABS or played or theirs != opening.without_runs():
            return scene
        return TABS[scene.tab].load().first_settings(scene)

    def controls(self, scene: ExperimentScene) -> tuple[Control, ...]:
        return TABS[scene.tab].load().controls(scene) if scene.tab in TABS else ()

    def stage_controls(self, scene: ExperimentScene) -> tuple[Control, ...]:
        controls = [*settings.usual_controls(scene)]
        if self.dial:
            controls.append(self.dial.control(scene))
        if scene.shows_runs and self.uses_delta:
            controls.append(Number(DELTA, scene.delta, edits.set_delta))
        if scene.shows_runs:
            controls += [
                Button(p.label, p.tip, p.edit, p.checked(scene), name=PRESETS) for p in self.presets
            ]
        return (*controls, *self.controls(scene))

    def numbers(self, scene: ExperimentScene) -> dict[str, Fraction | int]:
        return {
            **scene.experiment.construction.in_force,
            "m": scene.experiment.m,
            "threshold": scene.threshold,
            "delta": scene.delta,
            "seed": scene.simulation.seed,
        }

    def setters(self, scene: ExperimentScene) -> dict[str, Setter]:
        of_tabs = (entry.load().setters() for entry in TABS.values())
        return reduce(or_, of_tabs, {**settings.SETTERS, **self.own_setters})

    def with_settings(self, scene: ExperimentScene, values: Mapping[str, object]) -> Scene:
        """The construction's parameters go first and together, since they must agree."""
        rest = dict(values)
        names = (each.name for each in scene.experiment.construction.parameters)
        if together := {name: rest.pop(name) for name in names if name in rest}:
            scene = edits.set_parameters(scene, together)
        return super().with_settings(scene, rest)

    def supposing(self, scene: ExperimentScene, values: Mapping[str, object]) -> Scene:
        other = cast(ExperimentScene, self.with_settings(scene, values))
        if other.simulation.seed == scene.simulation.seed:
            # A rival that takes the learner's place keeps its runs.
            kept = {result.experiment: result.tally for result in scene.results}
            tallies = tuple(kept.get(each.experiment, each.tally) for each in other.results)
            other = replace(other, tallies=tallies)
        return replace(other, tab=EXPERIMENT_TAB)  # So that no tab's curves are computed.

    def describe(self, scene: ExperimentScene) -> list[str]:
        tab = TABS[scene.tab].load() if scene.tab in TABS else None
        phrases = settings_of(scene.experiment, scene.showing.hidden)
        others = ties_phrases(tab.experiments(scene) if tab else scene.simulation.experiments)
        after = phrases.index(ties_phrase(scene.experiment)) + 1
        phrases[after:after] = [each for each in others if each not in phrases]
        if tab and not tab.draws_truths(scene):
            phrases = [each for each in phrases if each != DRAWN_TRUTHS]
        return [
            *phrases,
            f"seed {scene.simulation.seed}",
            *([counted(scene.runs, "run")] if scene.shows_runs else []),
            *super().describe(scene),
        ]

    def quantities(self, scene: ExperimentScene) -> Quantities:
        found = of_experiment(scene) | of_run(scene) | self.own_quantities(scene)
        of_tabs = (TABS[tab].load().quantities(scene) for tab in self.tabs)
        return reduce(or_, of_tabs, found)

    def goals(self, scene: ExperimentScene) -> Goals:
        from explorer.labs.experiment.goals import goals_of  # It needs the tabs' searches.

        return goals_of(scene)

    def handed_out(self, scene: ExperimentScene) -> ExperimentScene:
        usual = make_learner(self.learner, scene.experiment.construction)
        first, *rivals = [x for x in scene.learners if x not in scene.own_learners] or [usual]
        experiment, table = replace(scene.experiment, learner=first), scene.adversary
        simulation = Simulation(experiment, scene.simulation.seed, tuple(rivals))
        return replace(
            scene,
            simulation=simulation,
            tallies=simulation.empty_tallies(),
            pins=(),
            replayed=(),
            adversary=AdversaryState(table.measure, table.distribution_first, table.playing),
        )

    def from_lecture(self, scene: ExperimentScene, keys: LectureKeys) -> Scene:
        if label := keys.take("preset", ""):
            check_choice("preset", label, [each.label for each in self.presets])
            scene = self.preset(label).edit(scene)
        if "rivals" in keys:
            family = scene.experiment.construction
            wanted = [make_learner(name, family) for name in keys.take("rivals", list[str]())]
            for rival in (*scene.simulation.rivals, *wanted):  # Out with the old, in with the new.
                scene = edits.toggle_rival(scene, rival)
        if "run" in keys:
            scene = edits.show_run(scene, RUNS.read_whole(keys.take("run", 1)) - 1)
        tab = keys.take("tab", scene.tab)
        check_choice("tab", tab, [scene.tab, *self.tabs])
        return edits.set_tab(scene, tab)

    def preset(self, label: str) -> Preset:
        return next(each for each in self.presets if each.label == label)

    def page_for(self, scene: ExperimentScene) -> str:
        return TABS[scene.tab].manual if scene.tab in TABS else self.manual

    def jobs(self, scene: ExperimentScene) -> list[Job[object]]:
        if scene.tab in TABS:
            return TABS[scene.tab].load().jobs(scene)
        results = [*scene.results, *scene.pins]
        return [
            *output_jobs(scene).values(),
            *([self.slow_number(scene)] if self.slow_number else []),
            *(LawJob(result.experiment) for result in results),
            FloorJob(scene.experiment.construction, scene.experiment.m),
            *watch_jobs(scene),
            *([self.slow_curve(scene)] if self.slow_curve else []),
        ]

    def compose(self, scene: ExperimentScene, results: Results) -> Frame:
        if scene.tab in TABS:
            return TABS[scene.tab].load().compose(scene, results)
        slow_number = results(self.slow_number(scene)) if self.slow_number else None
        answers = {learner: results(job) for learner, job in output_jobs(scene).items()}
        outputs = tuple((learner, _output_or_why(each)) for learner, each in answers.items())
        curve = partial_of(results(self.slow_curve(scene))) if self.slow_curve else None
        context = Context(
            scene.threshold,
            scene.delta,
            slow_number,
            scene.chosen_points,
            outputs,
            scene.overlay,
            curve,
        )
        lines = [outcome_line(scene, results), floor_line(scene, results)]
        for answer in answers.values():
            if isinstance(answer, Setback):
                # The runs that were counted still have something to say.
                lines[1 if lines[0] else 0] = in_a_line(answer.cause)
                break
        shown, pictures = _pictures_of_run(self.pictures, scene.simulation, scene.showing, context)
        return Frame.of(
            scene,
            (*pictures, excess_histogram(scene, shown, results)),
            "\n".join(filter(None, lines)),
            map(results, self.jobs(scene)),
        )


def _output_or_why(answer: Output | Pending | Unavailable) -> Output | str:
    if isinstance(answer, Setback):
        is_fault = isinstance(answer.cause, LearnerFault)
        return "Your learner failed on this sample." if is_fault else "Not run on this sample."
    if isinstance(answer, Unavailable):
        return "The learner was skipped."
    return "Waiting for the learner." if isinstance(answer, Pending) else answer


# While runs arrive these stay the very same objects, and so are not drawn again.
@lru_cache(maxsize=2)
def _pictures_of_run(
    pictures: PicturesOfRun, simulation: Simulation, showing: Showing, context: Context
) -> tuple[Shown, tuple[Picture, ...]]:
    shown = Shown.of(simulation, showing, context)
    return shown, pictures(shown)
