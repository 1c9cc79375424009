"""The lab that solves the game."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from explorer.labs.base import Frame, Lab, Statement
from explorer.labs.controls import Control, Number, Options, Setter
from explorer.labs.goals import Goals
from explorer.labs.learner_jobs import Setback, in_a_line
from explorer.labs.lecture_keys import LectureKeys
from explorer.labs.minimax import charts, controls, edits, presets, words
from explorer.labs.minimax.game_board import game_board
from explorer.labs.minimax.goals import goals_of
from explorer.labs.minimax.jobs import (
    Played,
    Refusal,
    curves_job,
    runs_job,
    solve_job,
    standing_job,
)
from explorer.labs.minimax.quantities import of_game
from explorer.labs.minimax.replies import sample_pictures
from explorer.labs.minimax.scene import SECONDS, MinimaxScene
from explorer.labs.pictures.picture import Picture
from explorer.labs.pictures.text_panel import Link, TextPanel
from explorer.labs.quantity import Quantities
from explorer.labs.wording import counted
from explorer.models.minimax.bracket import GAP
from explorer.models.minimax.comparison import Comparison
from explorer.models.minimax.samples import read_sample
from explorer.models.minimax.solution import Solution
from explorer.models.numbers import write_number
from explorer.models.own.learner import OwnLearner
from explorer.worker.jobs import Job, Pending, Results, Unavailable, partial_of


class MinimaxLab(Lab[MinimaxScene]):
    def opening_scene(self) -> MinimaxScene:
        return presets.scene_of("le-cam")

    def controls(self, scene: MinimaxScene) -> tuple[Control, ...]:
        return controls.in_view(scene)

    def stage_controls(self, scene: MinimaxScene) -> tuple[Control, ...]:
        return *controls.in_view(scene), *controls.folded(scene)

    def numbers(self, scene: MinimaxScene) -> dict[str, Fraction | int]:
        return {x.name: x.value for x in controls.every(scene) if isinstance(x, Number)}

    def setters(self, scene: MinimaxScene) -> dict[str, Setter]:
        setters = {each.name: each.setter for each in controls.every(scene)}
        return setters | {"marginals": edits.set_marginals}

    def describe(self, scene: MinimaxScene) -> list[str]:
        chosen = scene.settings
        said = [
            dict(each.choices)[each.chosen]
            if isinstance(each, Options)
            else f"{each.label} = {write_number(each.value)}"
            for each in controls.of_game(scene)
        ]
        said += [f"marginals {chosen.marginals}"] if scene.has_own_weights else []
        return said + ([f"seed {chosen.seed}"] if chosen.view == "runs" else [])

    def quantities(self, scene: MinimaxScene) -> Quantities:
        return of_game(scene)

    def goals(self, scene: MinimaxScene) -> Goals:
        return goals_of(scene)

    def joined_by(self, scene: MinimaxScene, learners: Sequence[OwnLearner]) -> MinimaxScene:
        return edits.enter(scene, learners)

    def handed_out(self, scene: MinimaxScene) -> MinimaxScene:
        return replace(scene.but(player="optimal") if scene.learners else scene, own=())

    def from_lecture(self, scene: MinimaxScene, keys: LectureKeys) -> MinimaxScene:
        if "sample" not in keys:
            return scene
        counts = read_sample(keys.take("sample", ""), scene.table.points)
        return edits.show_sample(scene, counts.tolist())

    def jobs(self, scene: MinimaxScene) -> list[Job[object]]:
        if scene.settings.view == "sizes":
            return [standing_job(scene), curves_job(scene), solve_job(scene)]  # The last to save.
        return [runs_job(scene) if scene.settings.view == "runs" else solve_job(scene)]

    def compose(self, scene: MinimaxScene, results: Results) -> Frame:
        answers = [results(job) for job in self.jobs(scene)]
        found = partial_of(answers[-1])
        solution = found.solution if isinstance(found, Played) else found
        pictures = _PICTURES[scene.settings.view](scene, found, answers)
        offer = solution if isinstance(solution, Solution) else None
        trouble = next((each.reason for each in answers if isinstance(each, Refusal)), "")
        return Frame.of(scene, pictures, trouble or _sentence(scene, offer), answers, offer)


def _sentence(scene: MinimaxScene, found: Solution | None) -> str:
    sizes = (f"{name} = {value}" for name, value in scene.settings.values if name != "n")
    named = ", ".join(filter(None, (presets.class_name(scene), *sizes)))
    about = ": ".join(filter(None, (named, words.about(scene.game))))
    if found and scene.settings.view in ("sample", "runs") and not found.bracket.closed:
        return f"{about}\n{words.unsolved(found)}"
    return f"{about}\n{words.SCOPE}"


def _blank(answer: object, *titles: str) -> tuple[Picture, ...]:
    """Panels with nothing to draw yet. The first says why."""
    links: tuple[Link, ...] = ()
    why = "Solving." if isinstance(answer, Pending) else "The solver was stopped."
    if isinstance(answer, Unavailable) and not answer.skipped:
        why = answer.reason.partition("\n")[0]
    if isinstance(answer, Refusal) and answer.m is not None:
        links = (Link(f"Use m = {answer.m:,}", "", partial(edits.set_m, given=answer.m)),)
    first = TextPanel(title=titles[0], paragraphs=(why,), links=links)
    return first, *(TextPanel(title=title) for title in titles[1:])


def _game(scene: MinimaxScene, found: Any, answers: list[Any]) -> tuple[Picture, ...]:
    if isinstance(found, Solution):
        steps, game = (*found.history[:-1], found.bracket), found.game
        first = charts.first_certificates(game, found.bracket)
        chart = charts.certificates(game, steps) if len(steps) > 1 else first
        return game_board(found), chart, _findings(scene, found)
    board, value, rest = _blank(
        answers[0], "Each distribution's risk", "The value", "What it found"
    )
    return board, charts.certificates(scene.game, found) if found else value, rest


def _findings(scene: MinimaxScene, found: Solution) -> TextPanel:
    bracket, erm, uniform = found.bracket, found.erm_risks, found.uniform_risk
    count = counted(len(found.prior), "distribution")
    said = [f"An adversary picks one of {count}. A prior weighs them."]
    if not bracket.closed:
        said.append(words.unsolved(found))
    elif preset := presets.preset_of(scene):
        said.append(presets.PRESETS[preset].story)
    else:
        said.append(
            f"The hardest prior found uses {found.support:,}. On each, the best learner's risk is "
            f"the value.{words.marginals_used(found)}"
        )
    if uniform < bracket.lower - bracket.slack:
        digits = words.digits_apart(uniform, bracket.lower)
        said.append(f"The uniform prior would prove only {words.risk_text(uniform, digits)}.")
    elif bracket.closed and bracket.noise <= GAP * abs(bracket.upper):
        said.append("No prior is harder than the uniform one.")
    said[-1] += " ERM takes a hypothesis with the fewest mistakes on the sample. "
    if erm is None:
        said[-1] += "It tells apart too many samples to be followed here."
    else:
        said[-1] += f"With fair ties, its worst risk is {words.risk_text(erm.max())}."
    more = partial(controls.set_number, SECONDS, given=min(3600, 4 * scene.settings.seconds))
    links = (Link("Give it longer", "Four times the time.", more),) if found.timed_out else ()
    return TextPanel(title="What it found", paragraphs=tuple(said), links=links)


def _sizes(scene: MinimaxScene, found: Any, answers: list[Any]) -> tuple[Picture, ...]:
    here = answers[0] if isinstance(answers[0], Comparison) else None
    waiting = "too large" if isinstance(answers[0], Refusal) else "?"
    gauges = charts.standing(scene.game, here, waiting)
    if (found := partial_of(answers[1])) is None:
        chart, needed = _blank(answers[1], "Worst risk against examples", "Examples needed")
        return chart, gauges, needed
    return charts.curves(scene, found, found is answers[1]), gauges, charts.needed(scene, found)


def _sample(scene: MinimaxScene, found: Any, answers: list[Any]) -> tuple[Picture, ...]:
    if isinstance(found, Solution):
        return sample_pictures(scene, found)
    return _blank(answers[0], "One sample, two learners", "Do they differ?")


def _runs(scene: MinimaxScene, found: Any, answers: list[Any]) -> tuple[Picture, ...]:
    if found is None:
        return _blank(answers[0], "Each distribution's risk", "Against the hardest prior")
    board, best = game_board(found.solution), f"The {words.short_name(found.solution)}"
    usual = "ERM" if scene.settings.player == "erm" else best
    player = next((each.title for each in scene.learners), usual)
    if isinstance(answers[0], Setback):
        why = in_a_line(answers[0].cause)
        return board, TextPanel(title=f"{player} has no runs", paragraphs=(why,))
    return board, charts.histogram(found, player)


_PICTURES: dict[str, Callable[[MinimaxScene, Any, list[Any]], tuple[Picture, ...]]] = {
    "game": _game,
    "sizes": _sizes,
    "sample": _sample,
    "runs": _runs,
}

LAB = MinimaxLab(
    id=MinimaxScene.lab,
    manual="minimax.md",
    title="Solve the game",
    question="What is the best that any learner can do?",
    statement=Statement(
        "On a finite family, the best learner meets the hardest prior:",
        r"\min_{\text{learner}}\, \max_{D}\, \text{risk} = "
        r"\max_{\text{prior}}\, \min_{\text{learner}}\, \text{average risk}",
        "the smallest worst risk of a learner equals the greatest risk that a prior can force on "
        "every learner on average",
        "Von Neumann's minimax theorem",
    ),
)
