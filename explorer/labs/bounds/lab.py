"""The Bounds lab."""

from dataclasses import replace

from explorer.labs.base import Frame, Lab, Statement
from explorer.labs.bounds.curves import curves
from explorer.labs.bounds.ledger import GROWTH, Ledger, figure
from explorer.labs.bounds.scene import ACCURACY, GOALS, HYPOTHESES, UNKNOWNS, BoundsScene
from explorer.labs.controls import Control, Number, Options, of_text
from explorer.labs.quantity import Quantities, plain
from explorer.models.bounds.question import SAMPLE, VC
from explorer.models.bounds.textbook import BOUNDS, Goal
from explorer.models.numbers import write_number
from explorer.models.parameters import DELTA
from explorer.worker.jobs import Results

_GOAL_TIP = "Realizable: some hypothesis is perfect. Agnostic: the labels may be noisy."
_ERM = "ERM picks a hypothesis with the fewest mistakes on the sample."
_LEADS = {
    Goal.REALIZABLE: "If some hypothesis is perfect",
    Goal.AGNOSTIC: "With any noise",
    Goal.UNIFORM: "For every training error to be near its true error",
}


def _set_goal(scene: BoundsScene, goal: str) -> BoundsScene:
    return replace(scene, goal=goal)


def _set_unknown(scene: BoundsScene, unknown: str) -> BoundsScene:
    return replace(scene, solve_for=unknown)


def _sentence(scene: BoundsScene, goal: Goal) -> str:
    answers = (scene.answer(each) for each in scene.on_show if each.goal is goal)
    known = sorted((each for each in answers if each.value), key=lambda each: each.value or 0)
    upper = next((figure(each) for each in known if not each.bound.is_lower), None)
    lower = next((figure(each) for each in known if each.bound.is_lower), None)
    if scene.question.finds_m:
        claims = [
            upper and f"{upper} examples suffice for ERM",
            lower and f"every learner needs at least {lower} on some distribution",
        ]
    else:
        claims = [
            upper and f"ERM is promised ε = {upper}",
            lower and f"no learner can be promised an ε under {lower}",
        ]
    return f"{_LEADS[goal]}, {', and '.join(filter(None, claims)) or 'no bound says anything'}."


class BoundsLab(Lab[BoundsScene]):
    def opening_scene(self) -> BoundsScene:
        return BoundsScene()

    def controls(self, scene: BoundsScene) -> tuple[Control, ...]:
        given = ACCURACY if scene.question.finds_m else SAMPLE
        goals = tuple((name, title) for name, (title, _) in GOALS.items())
        unknowns = tuple(UNKNOWNS.items())
        return (
            *(Number.of_field(each, scene) for each in (VC, HYPOTHESES, given, DELTA)),
            Options("Solve for", "What to find.", unknowns, scene.solve_for, of_text(_set_unknown)),
            Options("Goal", _GOAL_TIP, goals, scene.goal, of_text(_set_goal)),
        )

    def quantities(self, scene: BoundsScene) -> Quantities:
        unknown = "The examples" if scene.question.finds_m else "The ε"
        return {
            f"bound.{each.id}": plain(f"{unknown} in {each.name}", figure(scene.answer(each)))
            for each in BOUNDS.values()
        }

    def compose(self, scene: BoundsScene, results: Results) -> Frame:
        ledger = Ledger(
            title="What each bound says",
            corner=f"δ = {write_number(scene.question.delta)}",
            caption=_ERM if scene.goal == "realizable" else f"{_ERM} {GROWTH}",
            answers=tuple(map(scene.answer, scene.on_show)),
            min_size=(464, 284),
            natural_size=(490, 400),
        )
        sentence = "\n".join(_sentence(scene, goal) for goal in GOALS[scene.goal][1])
        return Frame.of(scene, (curves(scene), ledger), sentence, ())


LAB = BoundsLab(
    id=BoundsScene.lab,
    title="Bounds",
    manual="bounds.md",
    rare=frozenset({"delta", "goal"}),
    question="How many examples do the textbooks promise are enough?",
    statement=Statement(
        "If one of N hypotheses is perfect, then for ERM",
        r"m \geq \ln(N/\delta)/\varepsilon \;\Rightarrow\; "
        r"\Pr[\,\mathrm{error} > \varepsilon\,] \leq \delta",
        "with at least ln(N/δ)/ε examples, the chance of an error above ε is at most δ",
        "Occam's bound",
    ),
)
