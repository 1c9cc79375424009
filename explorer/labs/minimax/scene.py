"""The scene of the lab that solves the game."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, Literal, Self, final

from explorer.labs.scene import Scene
from explorer.models.errors import InputError, check_choice
from explorer.models.finite.tables import Distribution, FiniteClass
from explorer.models.learners.base import Learner
from explorer.models.minimax.comparison import GOAL
from explorer.models.minimax.game import EXAMPLES, MARGIN, MOST_POINTS, OWN, Game, read_marginals
from explorer.models.own.learner import OwnLearner
from explorer.models.parameters import DEFAULT_SEED, RUNS, SEED, Parameter, unit_fractions
from explorer.models.parameters import THRESHOLD as ANY_THRESHOLD

View = Literal["game", "sizes", "sample", "runs"]
WEIGHTS = {
    "equal": "Equal weights",
    "heavy-first": "The first point may be heavy",
    "heavy-any": "Any one point may be heavy",
    OWN: "Your own weights",
}
PLAYERS = {"optimal": "The solver's learner plays", "erm": "ERM plays"}
LIGHT_SHARES = tuple(Fraction(1, each) for each in (Fraction(3, 2), 2, 4, 8, 16))
"""What all but the first point may weigh together."""

THRESHOLD = replace(ANY_THRESHOLD, stops=(0, *unit_fractions(20, 16, 10, 8, 6, 5, 4, 3, 2)))
REACH = replace(EXAMPLES, name="reach", label="Up to m", help="Where the curves end.", low=1)
REACH = replace(REACH, stops=REACH.stops[1:])
SECONDS = Parameter(
    "seconds", "Seconds", "The solver's time budget.", 1, 3600, whole=True, stops=(5, 30, 120, 600)
)
TRIALS = replace(RUNS, high=10**7, stops=(1000, 10_000, 100_000, 1_000_000))


@dataclass(frozen=True)
class Settings:
    """Fractions are kept as text, which is how they are saved."""

    shapes: str | None = None
    """The family of classes that the table was built from, with its `values`."""
    values: tuple[tuple[str, int], ...] = ()
    family: str = "realizable"
    margin: str = "1/4"
    weights: str = "equal"
    marginals: str = ""
    """The user's own weights, as in 6, 1, 1; 1, 1, 6."""
    m: int = 4
    proper: bool = True
    failing: bool = False
    """Whether the risk is the chance of an excess above the threshold."""
    threshold: str = "1/4"
    seconds: int = 30
    view: View = "game"
    reach: int = 12
    goal: str = "1/20"
    sample: tuple[int, ...] | None = None
    """The examples entered in each cell. None shows a sample that is worth seeing."""
    player: str = "optimal"
    trials: int = 10_000
    seed: int = DEFAULT_SEED

    def __post_init__(self) -> None:
        for each in (MARGIN, EXAMPLES, THRESHOLD, SECONDS, REACH, GOAL, TRIALS, SEED):
            each.read(getattr(self, each.name))
        check_choice("choice of weights", self.weights, WEIGHTS)


@final
@dataclass(frozen=True)
class MinimaxScene(Scene):
    lab: ClassVar[str] = "minimax"

    table: FiniteClass
    settings: Settings = Settings()
    distributions: tuple[tuple[str, Distribution], ...] = ()
    """The user's own, by name."""
    own: tuple[OwnLearner, ...] = ()

    def __post_init__(self) -> None:
        sample, cells = self.settings.sample, 2 * self.game.n
        if sample and (len(sample) != cells or min(sample) < 0 or sum(sample) > self.settings.m):
            raise InputError(f"The sample needs {cells:,} counts that add up to at most m.")
        check_choice("player", self.settings.player, [*PLAYERS, *(each.id for each in self.own)])

    def but(self, **changes: Any) -> "MinimaxScene":
        return replace(self, settings=replace(self.settings, **changes))

    @cached_property
    def game(self) -> Game:
        chosen = self.settings
        is_own = chosen.family == OWN
        return Game(
            self.table,
            chosen.family,
            chosen.m,
            chosen.proper,
            THRESHOLD.read(chosen.threshold) if chosen.failing else None,
            MARGIN.read(chosen.margin if chosen.family == "noisy" else MARGIN.default),
            () if is_own else _marginals(chosen, len(self.table.points)),
            self.distributions if is_own else (),
        )

    @property
    def has_own_weights(self) -> bool:
        return self.settings.weights == OWN and self.settings.family != OWN

    @property
    def learners(self) -> tuple[Learner, ...]:
        return tuple(each for each in self.own if each.id == self.settings.player)

    @property
    def own_learners(self) -> tuple[OwnLearner, ...]:
        return self.own

    def with_own_learners(self, change: Callable[[OwnLearner], OwnLearner]) -> Self:
        return replace(self, own=tuple(map(change, self.own))) if self.own else self


def _marginals(chosen: Settings, n: int) -> tuple[tuple[Fraction, ...], ...]:
    if (weights := chosen.weights) == OWN:
        return read_marginals(chosen.marginals)
    if weights == "equal" or n == 1:
        return ()
    if weights == "heavy-first":
        return tuple((1 - share, *[share / (n - 1)] * (n - 1)) for share in LIGHT_SHARES)
    if n > MOST_POINTS:  # The game is refused anyway, so n² weights would be wasted.
        return ()
    return tuple(tuple(Fraction(n if x == heavy else 1) for x in range(n)) for heavy in range(n))
