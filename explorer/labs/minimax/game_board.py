"""A column for each distribution: its risks, its weight in the prior, and its points."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from explorer.labs.minimax import words
from explorer.labs.pictures.axis import Axis
from explorer.labs.pictures.layered import Layered
from explorer.labs.pictures.picture import Alphabet
from explorer.labs.pictures.table import DataTable, records_of, table
from explorer.labs.wording import counted, percent
from explorer.models.minimax.solution import Solution
from explorer.models.numbers import write_number

_MOST_COLUMNS, _MOST_GROUPS = 40, 6


@dataclass(frozen=True, eq=False, kw_only=True)
class GameBoard(Layered):
    GIVEN = ("points",)

    solution: Solution
    columns: tuple[int, ...]
    """The distributions on show."""
    axis: Axis
    groups: tuple[tuple[int, str, str], ...] = ()
    """For each marginal on show: its number of columns, its heaviest point and that one's share."""

    def layers(self) -> dict[str, str]:
        erm = {} if self.solution.erm_risks is None else {"erm": "ERM's risks"}
        return erm | {
            "optimal": f"the risks of the {words.short_name(self.solution)}",
            "value": "the value",
            "prior": f"the {words.prior_name(self.solution)}",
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
            f"\nExact risk: {words.short_name(found)} {words.risk_text(found.risks[index])}{erm}."
        )

    def tables(self) -> Iterator[DataTable]:
        found, named = self.solution, self.solution.game.distributions
        columns = {
            "distribution": [name for name, _ in named],
            "prior": self.if_shown("prior", found.prior),
            f"exact risk of the {words.short_name(found)}": self.if_shown("optimal", found.risks),
            "exact risk of ERM": self.if_shown("erm", found.erm_risks),
        }
        yield table(self.title, records_of(columns))
        points = (
            {"distribution": name, "point": point, "weight": weight / each.total, "P(y = 1)": p}
            for name, each in (named if self.shows("points") else ())
            for point, weight, p in zip(each.points, each.weights, each.chances, strict=True)
        )
        yield table(f"{self.title}: points", points)


def _groups(solution: Solution, columns: list[int]) -> tuple[tuple[int, str, str], ...]:
    """None unless there are a few marginals, and their heaviest points tell them apart."""
    game, groups = solution.game, []
    if len(game.marginals) < 2:
        return ()
    size = len(solution.prior) // len(game.marginals)
    for number, members in groupby(columns, lambda index: index // size):
        weights = game.marginals[number]
        share = max(weights) / sum(weights)
        text = write_number(share) if share.denominator < 100 else f"{float(share):.2g}"
        groups.append((len(list(members)), game.table.points[weights.index(max(weights))], text))
    differ = len({each[1:] for each in groups}) == len(groups) <= _MOST_GROUPS
    return tuple(groups) if differ and min(each[0] for each in groups) * 8 >= len(columns) else ()


def game_board(solution: Solution) -> GameBoard:
    game, erm, count = solution.game, solution.erm_risks, len(solution.prior)
    rank = solution.prior.round(9)
    if erm is not None:
        rank[erm.argmax()] = 2
    columns = np.sort(np.argsort(-rank, kind="stable")[:_MOST_COLUMNS])
    risks = np.concatenate([solution.risks, [] if erm is None else erm])
    weights = [set(game.distributions[index][1].weights) for index in columns]
    groups, key = _groups(solution, columns.tolist()), "A column shows one distribution's "
    key += "labels" if game.family in ("realizable", "deterministic") else "likelier labels"
    if groups:
        key += ". Under each group is the weight of its heaviest point"
    elif any(len(each - {0}) > 1 for each in weights):
        key += ", larger where heavier"
    key += ". A grey point is never drawn." if any(0 in each for each in weights) else "."
    return GameBoard(
        title="Each distribution's risk",
        corner=counted(count, "distribution")
        if count <= _MOST_COLUMNS
        else f"{_MOST_COLUMNS} of {count:,}, by prior weight",
        caption=f"Risk is the exact {words.risk_name(game)}. The excess is a learner's error "
        "minus the best hypothesis's.",
        alphabet=Alphabet.DIGITS,
        solution=solution,
        columns=tuple(columns.tolist()),
        groups=groups,
        # A lecture's mark stands above its point, and must not reach the legend.
        axis=words.risk_axis(game, [*risks.tolist(), min(0.95, 1.25 * risks.max())]),
        min_size=(464, 300),
        natural_size=(490, 470),
    ).explained({"points": key})
