"""Four learners' worst risks against m, and the examples that each needs to reach a goal."""

from dataclasses import dataclass
from fractions import Fraction

from explorer.models.minimax.solution import Bracket
from explorer.models.parameters import Parameter, unit_fractions

LEARNERS = {
    "erm": "ERM, fair ties",
    "best-ties": "ERM, best ties",
    "proper": "best learner that stays in the class",
    "best": "best learner of all",
}
GOAL = Parameter(
    "goal",
    "Goal",
    "A learner succeeds if its risk is at most this on every distribution of the family.",
    low=-1,
    high=1,
    default=Fraction(1, 10),
    stops=unit_fractions(1000, 200, 100, 50, 40, 20, 16, 10, 8, 5, 4),
)
MOST_SIZES = 25
"""Beyond these, the curves skip some m."""
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Standing:
    m: int
    brackets: tuple[Bracket | None, ...]
    """In the order of `LEARNERS`. None where that game is too large."""


@dataclass(frozen=True)
class Comparison:
    standings: tuple[Standing, ...]

    def adding(self, standing: Standing) -> "Comparison":
        return Comparison(tuple(sorted((*self.standings, standing), key=lambda each: each.m)))

    def curve(self, learner: str) -> list[tuple[int, Bracket]]:
        index = list(LEARNERS).index(learner)
        return [(each.m, found) for each in self.standings if (found := each.brackets[index])]

    def needed(self, learner: str, goal: float) -> tuple[int, int | None]:
        """Bounds on the least m at which its worst risk is at most the goal.

        A best learner can ignore examples, so failing at one m rules out all fewer. ERM cannot, so
        for it only an unbroken run of failures from m = 0 counts.
        """
        curve, limit = self.curve(learner), goal + abs(goal) * _ROUNDING + 1e-14
        # What a proper learner reaches, the best of all does, even if its own game is too large.
        reached = curve + (self.curve("proper") if learner == "best" else [])
        enough = min((m for m, each in reached if each.upper <= limit), default=None)
        failing = {m for m, each in curve if each.lower > limit}
        if learner in ("proper", "best"):
            return max(failing, default=-1) + 1, enough
        return min(set(range(len(failing) + 1)) - failing), enough

    def next_to_try(self, goal: float) -> int | None:
        """An m that would narrow down what one of the two best learners needs."""
        tried = {each.m for each in self.standings}
        for learner in ("best", "proper"):
            low, high = self.needed(learner, goal)
            if high is not None and low < high and (low + high) // 2 not in tried:
                return (low + high) // 2
        return None
