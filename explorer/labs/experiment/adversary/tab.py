"""The Adversary tab."""

from dataclasses import dataclass

from explorer.labs.base import Frame
from explorer.labs.controls import Button, Control, Options, Setter
from explorer.labs.experiment.adversary import edits, sentences
from explorer.labs.experiment.adversary.board import board, scoreboard
from explorer.labs.experiment.adversary.contest_rows import contest_table
from explorer.labs.experiment.adversary.state import UNDECIDED
from explorer.labs.experiment.adversary.words import full_text, value_text
from explorer.labs.experiment.jobs import FloorJob
from explorer.labs.experiment.scene import ExperimentScene
from explorer.labs.experiment.tab import Tab
from explorer.labs.learner_jobs import LearnerJob
from explorer.labs.quantity import UNKNOWN, Quantities, Quantity, computed
from explorer.labs.registry import EXPERIMENT_LABS
from explorer.models.adversary.contest import Contest, Standings, entrants
from explorer.models.adversary.game import has_game
from explorer.models.experiment import Experiment
from explorer.models.learners.base import Learner
from explorer.models.outcome import Measure, Outcome
from explorer.worker.jobs import Job, Monitor, Pending, Results, partial_of


@dataclass(frozen=True)
class ContestJob(LearnerJob[Standings]):
    contest: Contest

    def learners(self) -> tuple[Learner, ...]:
        return self.contest.learners

    def work(self, monitor: Monitor) -> Standings:
        return self.contest.play(monitor, monitor.publish, keep_going=True)


def contest_of(scene: ExperimentScene) -> Contest:
    experiment = scene.experiment
    learners = entrants(experiment.setting, (*scene.simulation.rivals, experiment.learner))
    # A column of its own would give a hidden truth away.
    truth = None if scene.showing.hidden else experiment.truth
    return Contest.of(experiment.setting, learners, scene.threshold, scene.simulation.seed, truth)


class AdversaryTab(Tab):
    def jobs(self, scene: ExperimentScene) -> list[Job[object]]:
        if _is_playing(scene):
            return [FloorJob(scene.experiment.construction, scene.experiment.m)]
        return [ContestJob(contest_of(scene))]

    def compose(self, scene: ExperimentScene, results: Results) -> Frame:
        if _is_playing(scene):
            return _compose_game(scene, results)
        contest = contest_of(scene)
        answer = results(ContestJob(contest))
        standings = partial_of(answer) or Standings((None,) * len(contest.learners))
        waiting = "being computed" if isinstance(answer, Pending) else "stopped"
        table = contest_table(scene, contest, standings, waiting)
        sentence = sentences.about_table(scene, contest, standings)
        return Frame.of(scene, (table,), sentence, [answer], setbacks=standings.setbacks.values())

    def experiments(self, scene: ExperimentScene) -> tuple[Experiment, ...]:
        return (scene.experiment,) if _is_playing(scene) else contest_of(scene).experiments

    def draws_truths(self, scene: ExperimentScene) -> bool:
        return _is_playing(scene)

    def controls(self, scene: ExperimentScene) -> tuple[Control, ...]:
        if _is_playing(scene):
            return _game_controls(scene)
        state, playable = scene.adversary, has_game(scene.experiment.construction)
        return (
            Options(
                "Who goes first",
                "The order of the quantifiers. A lower bound needs the learner to go first.",
                (
                    (edits.LEARNER_FIRST, "Learner first"),
                    (edits.DISTRIBUTION_FIRST, "Distribution first"),
                ),
                edits.DISTRIBUTION_FIRST if state.distribution_first else edits.LEARNER_FIRST,
                edits.set_order,
            ),
            Options(
                "In the cells",
                "What each cell of the table shows.",
                ((Measure.MEAN.value, "Mean excess"), (Measure.FAILURE.value, "Chance of failing")),
                state.measure,
                edits.set_measure,
            ),
            Button(
                "Be the learner",
                "A game: guess from a sample."
                if playable
                else "No posterior is known to play against.",
                edits.toggle_playing,
                enabled=playable,
            ),
        )

    def setters(self) -> dict[str, Setter]:
        return {"who-goes-first": edits.set_order, "in-the-cells": edits.set_measure}

    def quantities(self, scene: ExperimentScene) -> Quantities:
        def worst(about: str, measure: Measure) -> Quantity:
            def write(standings: Standings) -> str:
                row = standings.rows[contest_of(scene).learners.index(scene.experiment.learner)]
                if row is None or (row.hunt and not row.hunt.finished):
                    return UNKNOWN
                found = row.worst(measure)
                text = (full_text if found.outcome.runs else value_text)(found.outcome, measure)
                return text if found.exhaustive else f"{text} (the worst found)"

            return computed(about, lambda: ContestJob(contest_of(scene)), write)

        return {
            "worst-mean": worst(
                "The mean excess on the learner's worst distribution", Measure.MEAN
            ),
            "worst-failure": worst(
                "The chance of failing on its worst distribution", Measure.FAILURE
            ),
        }

    def simulated_outcome(self, scene: ExperimentScene, results: Results) -> Outcome | None:
        contest = contest_of(scene)
        standings = partial_of(results(ContestJob(contest)))
        if standings is None or scene.experiment.truth:
            return None
        row = standings.rows[contest.learners.index(scene.experiment.learner)]
        return row.average if row else None

    def simulated_floor(self, scene: ExperimentScene, results: Results) -> Outcome | None:
        standings = partial_of(results(ContestJob(contest_of(scene))))
        return standings.floor if standings and scene.experiment.construction.has_truths else None


def _is_playing(scene: ExperimentScene) -> bool:
    return scene.adversary.playing and has_game(scene.experiment.construction)


def _compose_game(scene: ExperimentScene, results: Results) -> Frame:
    family, m = scene.experiment.construction, scene.experiment.m
    state, dealt, floor = edits.game_of(scene), edits.round_of(scene), results(FloorJob(family, m))
    pictures = (
        board(state, dealt, m, EXPERIMENT_LABS[scene.lab].sign_terms),
        scoreboard(state, dealt, floor if isinstance(floor, float) else None),
    )
    return Frame.of(scene, pictures, sentences.about_game(state, dealt), [floor])


def _game_controls(scene: ExperimentScene) -> tuple[Control, ...]:
    state = edits.game_of(scene)
    onward = Button("Next round", "Draw a new distribution and a sample from it.", edits.next_round)
    if not state.revealed:
        tip = "Score your guess, once it is complete."
        onward = Button("Reveal", tip, edits.reveal, enabled=UNDECIDED not in state.guess)
    return (
        onward,
        Button("Reset score", "Start again.", edits.reset_score, enabled=bool(state.your_steps)),
        Button("Back to table", "Your score is kept.", edits.toggle_playing),
    )


TAB = AdversaryTab()
