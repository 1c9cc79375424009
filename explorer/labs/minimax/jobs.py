"""The lab's slow work. The solver runs in another process, and loads only when it is needed."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

import numpy as np

from explorer.labs.learner_jobs import LearnerJob, Setback
from explorer.labs.minimax.scene import MinimaxScene
from explorer.models.errors import InputError, LearnerFault, NotAgreed
from explorer.models.learners import make_learner
from explorer.models.learners.base import Learner
from explorer.models.minimax.comparison import GOAL, MOST_SIZES, Comparison
from explorer.models.minimax.game import Game, TooLarge
from explorer.models.minimax.runs import Runs, construction_of, no_runs, play, runs_topic
from explorer.models.minimax.solution import Solution
from explorer.models.minimax.states import check_fits
from explorer.models.own.interrupts import interruptible
from explorer.models.own.learner import OwnLearner
from explorer.models.own.trials import not_stored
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
    runs: Runs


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
class _Runs(LearnerJob[Played | Refusal | Setback]):
    game: Game
    seconds: int
    player: Learner | str
    runs: int
    seed: int

    def learners(self) -> list[Learner]:
        return [] if isinstance(self.player, str) else [self.player]

    def work(self, monitor: Monitor) -> Played | Refusal | Setback:
        solution = _solve(self.game, self.seconds, Monitor(monitor.checkpoint))
        if isinstance(solution, Refusal):
            return solution
        law = solution.law() if self.player == "optimal" else ()
        empty = Played(solution, law, no_runs(solution.game, solution.prior))
        monitor.publish(empty)
        try:
            return self._play(empty, monitor)
        except (LearnerFault, NotAgreed) as cause:  # The solved game needs no learner, and stays.
            return replace(Setback.of(cause), so_far=empty)

    def _play(self, played: Played, monitor: Monitor) -> Played:
        learner, topic = next(iter(self.learners()), None), runs_topic(self.game, self.seed)
        if isinstance(learner, OwnLearner) and not learner.agreed:
            kept = learner.recall(topic, hearsay=True)
            # Another solve may find another prior, and then the runs are not of this one.
            if isinstance(kept, Runs) and np.allclose(kept.prior, played.runs.prior, 0, 1e-4):
                return replace(played, runs=kept)
            raise not_stored(learner)
        if self.player == "erm":
            learner = make_learner("erm", construction_of(self.game))
        with interruptible(monitor.checkpoint):
            for runs in play(played.solution, learner, self.runs, self.seed):
                monitor()
                if isinstance(learner, OwnLearner):
                    size = 8 * len(runs.prior) + 24 * len(runs.tally.steps)
                    learner.notebook.write(topic, runs, size)
                monitor.publish(played := replace(played, runs=runs))
                if monitor.watched and runs.tally.runs < min(self.runs, _PACED_RUNS):
                    time.sleep(_PACE_SECONDS)  # So that the histogram is seen to fill.
        return played


def runs_job(scene: MinimaxScene) -> Job[Played | Refusal | Setback]:
    chosen = scene.settings
    player: Learner | str = next(iter(scene.learners), chosen.player)
    return _Runs(scene.game, chosen.seconds, player, chosen.trials, chosen.seed)
