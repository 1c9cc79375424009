"""The goals of the lab that solves the game."""

from fractions import Fraction

from explorer.labs.goals import Goal, Goals, NotKnown, Terms, Verdict, known
from explorer.labs.minimax import edits, words
from explorer.labs.minimax.jobs import curves_job, solve_job
from explorer.labs.minimax.scene import MinimaxScene
from explorer.models.answers import allowance, read_answer
from explorer.models.errors import InputError
from explorer.models.minimax.bracket import Bracket
from explorer.models.minimax.comparison import GOAL, Comparison
from explorer.models.minimax.game import EXAMPLES, OWN, write_marginal
from explorer.models.minimax.solution import Solution
from explorer.worker.jobs import Results

_ODDS_OF_THE_FIRST = (Fraction(1, 2), 1, 2, 3, 5, 7, 15)
"""Against all the other points together. The key tries these."""
_ROUNDING = 1e-9


class LeastM(Goal[MinimaxScene]):
    about = "Find the least m at which the game's value is at most the goal"
    how = "Set m, the number of examples."

    def condition(self, scene: MinimaxScene) -> str:
        best = words.best_name(scene.game)
        return f"The worst risk of the {best} must be at most {scene.settings.goal}."

    def attempt(self, scene: MinimaxScene) -> str:
        return f"m = {scene.settings.m}"

    def key(self, scene: MinimaxScene, terms: Terms, results: Results) -> str:
        return f"m = {self._least(scene, results)}"

    def judge(self, scene: MinimaxScene, terms: Terms, attempt: str, results: Results) -> Verdict:
        least, m = self._least(scene, results), EXAMPLES.read_whole(read_answer(attempt))
        if abs(m - least) <= allowance(terms.tolerance, least):
            return Verdict(1)
        return Verdict(0, "Fewer examples are enough." if m > least else "That is too few.")

    def _least(self, scene: MinimaxScene, results: Results) -> int:
        found, chosen = known(results, curves_job(scene)), scene.settings
        assert isinstance(found, Comparison)
        low, high = found.needed(
            "proper" if chosen.proper else "best", float(GOAL.read(chosen.goal))
        )
        if low != high:
            raise NotKnown(
                f"The least m is {words.needed_text(low, high)}. Raise the goal or “Up to m”."
            )
        return low


class HardWeights(Goal[MinimaxScene]):
    about = "Weigh the points so that the game's value is high"
    how = "Press Change the game, choose Your own weights, and type a weight for each point."
    target = "the value to reach"

    def condition(self, scene: MinimaxScene) -> str:
        return f"Give one marginal. It is judged with m = {scene.settings.m:,}."

    def attempt(self, scene: MinimaxScene) -> str:
        return scene.settings.marginals if scene.has_own_weights else ""

    def key(self, scene: MinimaxScene, terms: Terms, results: Results) -> str:
        others, target = scene.game.n - 1, self._target(terms)
        for first in (1, *(odds * others for odds in _ODDS_OF_THE_FIRST if others)):
            weights = write_marginal(map(Fraction, (first, *[1] * others)))
            if self._value(scene, weights, results).lower >= target:
                return f"for example {weights}"
        raise NotKnown("No weights were found that reach this value. Lower the target.")

    def judge(self, scene: MinimaxScene, terms: Terms, attempt: str, results: Results) -> Verdict:
        value, target = self._value(scene, attempt, results), self._target(terms)
        if value.lower < target <= value.upper:
            raise NotKnown("The solver's bounds lie on both sides of the target.")
        remark = f"With these weights the value is {words.bracket_text(value, 4)}."
        return Verdict(float(value.lower >= target), remark)

    def _target(self, terms: Terms) -> float:
        target = read_answer(terms.target)
        least = float(target - allowance(terms.tolerance, target))
        return least - abs(least) * _ROUNDING

    def _value(self, scene: MinimaxScene, weights: str, results: Results) -> Bracket:
        weighted = edits.set_marginals(scene, weights)
        if (count := len(weighted.game.marginals)) > 1:
            raise InputError(f"it has {count:,} marginals, and the task asks for one")
        found = known(results, solve_job(weighted))
        assert isinstance(found, Solution)
        return found.bracket


def goals_of(scene: MinimaxScene) -> Goals:
    goals: Goals = {"least-m": LeastM()}
    if scene.settings.family != OWN:
        goals["hard-weights"] = HardWeights()
    return goals
