"""The lab's slow work. The solver runs in another process, and loads only when it is needed."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from explorer.labs.learner_jobs import LearnerJob
from explorer.labs.minimax.scene import MinimaxScene
from explorer.models.errors import InputError
from explorer.models.learners import make_learner
from explorer.models.learners.base import Learner
from explorer.models.minimax.comparison import GOAL, MOST_SIZES, Comparison
from explorer.models.minimax.game import Game, TooLarge
from explorer.models.minimax.runs import construction_of, no_runs, play
from explorer.models.minimax.solution import Solution
from explorer.models.minimax.states import check_fits
from explorer.models.own.interrupts import interruptible
from explorer.models.tally import Tally
from explorer.worker.jobs import Job, Monitor, Unavailable, as_job

T = TypeVar("T")

_PACED_RUNS, _PACE_SECONDS = 10_000, 0.05
_latest: deque[tuple[Game, int, Solution]] = deque(maxlen=1)
"""So that the runs meet the very prior that is on show."""


@dataclass(frozen=True, kw_only=True)
class Refusal(Unavailable):
    m: int | None = None
    """A number of examples that would work."""


@dataclass(frozen=True, eq=False)
class Played:
    solution: Solution
    law: tuple[tuple[float, float], ...]
    """The optimal learner's excess errors under the prior, and their chances."""
    tally: Tally


def _apart(
    work: Callable[..., T], game: Game, rest: tuple[object, ...], monitor: Monitor, whole: bool
) -> T | Refusal:
    """If the `whole` game is wanted, one that is too large is refused before a process starts."""
    from explorer.worker.apart import run_apart

    try:
        if whole:
            check_fits(game)
        return run_apart(work, (replace(game), *rest), monitor)
    except InputError as error:
        return Refusal(str(error), m=error.m if isinstance(error, TooLarge) else None)


def _solve(game: Game, seconds: int, monitor: Monitor) -> Solution | Refusal:
    from explorer.models.minimax.solving import solve

    for known, budget, solution in tuple(_latest):
        if (known, budget) == (game, seconds):
            return solution
    found = _apart(solve, game, (seconds,), monitor, whole=True)
    if isinstance(found, Solution):
        _latest.append((game, seconds, found))
    return found


@as_job
def _compare(
    game: Game, goal: float | None, seconds: int, first: int, monitor: Monitor
) -> Comparison | Refusal:
    from explorer.models.minimax.solving import compare

    return _apart(partial(compare, first=first), game, (goal, seconds), monitor, whole=first > 0)


def solve_job(scene: MinimaxScene) -> Job[Solution | Refusal]:
    return as_job(_solve)(scene.game, scene.settings.seconds)


def curves_job(scene: MinimaxScene) -> Job[Comparison | Refusal]:
    chosen = scene.settings
    # With every size plotted anyway, a new goal needs no new work.
    goal = float(GOAL.read(chosen.goal)) if chosen.reach >= MOST_SIZES else None
    return _compare(replace(scene.game, m=chosen.reach, proper=True), goal, chosen.seconds, 0)


def standing_job(scene: MinimaxScene) -> Job[Comparison | Refusal]:
    return _compare(replace(scene.game, proper=True), None, scene.settings.seconds, scene.game.m)


@dataclass(frozen=True)
class _Runs(LearnerJob[Played | Refusal]):
    game: Game
    seconds: int
    player: Learner | str
    runs: int
    seed: int

    def learners(self) -> list[Learner]:
        return [] if isinstance(self.player, str) else [self.player]

    def work(self, monitor: Monitor) -> Played | Refusal:
        solution = _solve(self.game, self.seconds, Monitor(monitor.checkpoint))
        if isinstance(solution, Refusal):
            return solution
        played = Played(
            solution, solution.law() if self.player == "optimal" else (), no_runs(solution)
        )
        monitor.publish(played)
        learner = next(iter(self.learners()), None)
        if self.player == "erm":
            learner = make_learner("erm", construction_of(self.game))
        with interruptible(monitor.checkpoint):
            for tally in play(solution, learner, self.runs, self.seed):
                monitor()
                monitor.publish(played := replace(played, tally=tally))
                if monitor.watched and tally.runs < min(self.runs, _PACED_RUNS):
                    time.sleep(_PACE_SECONDS)  # So that the histogram is seen to fill.
        return played


def runs_job(scene: MinimaxScene) -> Job[Played | Refusal]:
    chosen = scene.settings
    player: Learner | str = next(iter(scene.learners), chosen.player)
    return _Runs(scene.game, chosen.seconds, player, chosen.trials, chosen.seed)
