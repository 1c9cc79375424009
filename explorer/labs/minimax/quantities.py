"""The game's live numbers."""

from collections.abc import Callable
from functools import partial
from typing import Any

from explorer.labs.minimax import words
from explorer.labs.minimax.jobs import Played, curves_job, runs_job, solve_job, standing_job
from explorer.labs.minimax.scene import MinimaxScene
from explorer.labs.quantity import UNKNOWN, Quantities, Quantity, computed
from explorer.labs.wording import at_least, at_most, give_or_take
from explorer.models.minimax.comparison import GOAL, LEARNERS, Comparison
from explorer.models.minimax.runs import estimate


def of_game(scene: MinimaxScene) -> Quantities:
    def solved(about: str, write: Callable[[Any], str]) -> Quantity:
        return computed(about, partial(solve_job, scene), write)

    def worst(learner: str, found: Any) -> str:
        here = dict(Comparison.curve(found, learner)).get(scene.game.m)
        return words.bracket_text(here) if here else UNKNOWN

    def needed(learner: str, found: Any) -> str:
        goal = float(GOAL.read(scene.settings.goal))
        return words.needed_text(*Comparison.needed(found, learner, goal))

    def simulated(played: Any) -> str:
        assert isinstance(played, Played)
        return give_or_take(*estimate(scene.game, played.runs.tally))

    standing, curves = partial(standing_job, scene), partial(curves_job, scene)
    return {
        "value": solved("The game's value", lambda it: words.bracket_text(it.bracket)),
        "lower": solved("The prior's certificate", lambda it: at_least(it.bracket.lower)),
        "upper": solved("The learner's certificate", lambda it: at_most(it.bracket.upper)),
        "uniform": solved(
            "What the uniform prior proves", lambda it: words.risk_text(it.uniform_risk)
        ),
        "distributions": solved("How many the adversary has", lambda it: f"{len(it.prior):,}"),
        "support": solved("How many the hardest prior uses", lambda it: f"{it.support:,}"),
        "simulated": computed("The player's risk in runs", partial(runs_job, scene), simulated),
        **{
            f"worst.{part}": computed(f"The worst risk of {name}", standing, partial(worst, part))
            for part, name in LEARNERS.items()
        },
        **{
            f"needed.{part}": computed(f"The m needed by {name}", curves, partial(needed, part))
            for part, name in LEARNERS.items()
        },
    }
