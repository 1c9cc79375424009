"""A column for each distribution: its risks, its weight in the prior, and its points."""

from collections.abc import Container, Iterator
from dataclasses import dataclass

import numpy as np

from explorer.labs.minimax import words
from explorer.labs.pictures.axis import Axis
from explorer.labs.pictures.layered import Layered
from explorer.labs.pictures.picture import Alphabet
from explorer.labs.pictures.table import DataTable, records_of, table
from explorer.labs.wording import counted, percent
from explorer.models.minimax.solution import Solution

_MOST_COLUMNS = 40


@dataclass(frozen=True, eq=False, kw_only=True)
class GameBoard(Layered):
    GIVEN = ("points",)

    solution: Solution
    columns: tuple[int, ...]
    """The distributions on show."""
    axis: Axis

    def layers(self) -> dict[str, str]:
        erm = {} if self.solution.erm_risks is None else {"erm": "ERM's risks"}
        return erm | {
            "optimal": "the best learner's risks",
            "value": "the value",
            "prior": "the hardest prior",
            "points": "each distribution's points",
        }

    def numbers(self) -> Container[float]:
        return {index + 1 for index in self.columns}

    def has_level(self, y: float) -> bool:
        return self.axis.holds(y)

    def tip(self, index: int) -> str:
        found = self.solution
        erm = "" if found.erm_risks is None else f", ERM {words.risk_text(found.erm_risks[index])}"
        return (
            f"{found.game.distributions[index][0]}\nPrior {percent(round(found.prior[index], 9))}."
            f"\nExact risk: best learner {words.risk_text(found.risks[index])}{erm}."
        )

    def tables(self) -> Iterator[DataTable]:
        found, named = self.solution, self.solution.game.distributions
        columns = {
            "distribution": [name for name, _ in named],
            "prior": self.if_shown("prior", found.prior),
            "exact risk of the best learner": self.if_shown("optimal", found.risks),
            "exact risk of ERM": self.if_shown("erm", found.erm_risks),
        }
        yield table(self.title, records_of(columns))
        points = (
            {"distribution": name, "point": point, "weight": weight / each.total, "P(y = 1)": p}
            for name, each in (named if self.shows("points") else ())
            for point, weight, p in zip(each.points, each.weights, each.chances, strict=True)
        )
        yield table(f"{self.title}: points", points)


def game_board(solution: Solution) -> GameBoard:
    game, erm, count = solution.game, solution.erm_risks, len(solution.prior)
    rank = solution.prior.round(9)
    if erm is not None:
        rank[erm.argmax()] = 2
    columns = np.sort(np.argsort(-rank, kind="stable")[:_MOST_COLUMNS])
    risks = np.concatenate([solution.risks, [] if erm is None else erm])
    uneven = any(len(set(game.distributions[index][1].weights)) > 1 for index in columns)
    return GameBoard(
        title="Each distribution's risk",
        corner=counted(count, "distribution")
        if count <= _MOST_COLUMNS
        else f"{_MOST_COLUMNS} of {count:,}, by prior weight",
        caption=f"Risk is the exact {words.risk_name(game)}.",
        alphabet=Alphabet.DIGITS,
        solution=solution,
        columns=tuple(columns.tolist()),
        # A lecture's mark stands above its point, and must not reach the legend.
        axis=words.risk_axis(game, [*risks.tolist(), min(0.95, 1.25 * risks.max())]),
        min_size=(464, 300),
        natural_size=(490, 470),
    ).explained(
        {
            "points": "A column shows one distribution's likelier labels"
            + (", larger where heavier." if uneven else ".")
        }
    )
