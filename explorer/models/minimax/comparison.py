"""Four learners' worst risks against m, and the examples that each needs to reach a goal."""

from dataclasses import dataclass, replace
from fractions import Fraction

from explorer.models.minimax.bracket import Bracket
from explorer.models.parameters import Parameter, unit_fractions

LEARNERS = {
    "erm": "ERM, fair ties",
    "best-ties": "ERM, best ties",
    "proper": "best learner that stays in the class",
    "best": "best learner of all",
}
_BEST = ("best", "proper")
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


@dataclass(frozen=True)
class Standing:
    m: int
    brackets: tuple[Bracket | None, ...]
    """In the order of `LEARNERS`. None where that game is too large."""

    def tightened(self) -> "Standing":
        """Each learner may copy those before it, so their bounds hold for one another."""
        brackets = list(self.brackets)
        for index, own in enumerate(self.brackets):
            if own and not own.closed:
                upper = min(filter(None, self.brackets[: index + 1]), key=lambda x: x.upper)
                lower = max(filter(None, self.brackets[index:]), key=lambda x: x.lower)
                brackets[index] = replace(
                    lower,
                    lower=min(lower.lower, upper.upper),
                    upper=upper.upper,
                    noise=max(lower.noise, upper.noise),
                )
        return Standing(self.m, tuple(brackets))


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

        Where a learner succeeds, so do the freer ones after it, and where it fails, so do those
        before. A best learner can ignore examples, so failing at one m rules out all fewer. ERM
        cannot, so each further m has to be tried.
        """
        names = list(LEARNERS)
        place, failing = names.index(learner), set[int]()
        reached = (m for x in names[: place + 1] for m, each in self.curve(x) if each.meets(goal))
        for name in names[place:]:
            missed = [m for m, each in self.curve(name) if each.misses(goal)]
            failing.update(range(max(missed, default=-1) + 1) if name in _BEST else missed)
        return min(set(range(len(failing) + 1)) - failing), min(reached, default=None)

    def next_to_try(self, goal: float) -> int | None:
        """An m that would narrow down what one of the two best learners needs."""
        tried = {each.m for each in self.standings}
        for low, high in (self.needed(learner, goal) for learner in _BEST):
            if high is not None and low < high and (low + high) // 2 not in tried:
                return (low + high) // 2
        return None

    def next_skipped(self, goal: float) -> int | None:
        """An m among those passed over that may be the least for some learner."""
        tried = {each.m for each in self.standings}
        lows = (self.needed(learner, goal)[0] for learner in reversed(LEARNERS))
        return next((m for m in lows if m < max(tried) and m not in tried), None)
