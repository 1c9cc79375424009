"""Each bound in words: its formula, what it assumes, what it guarantees, and its number."""

from collections.abc import Iterator
from dataclasses import dataclass

from explorer.labs.pictures.layered import Layered
from explorer.labs.pictures.table import Basis, DataTable, quantity, table
from explorer.labs.wording import at_least, at_most
from explorer.models.bounds.question import Answer

GROWTH = "Π(n) is the most labelings that the class can give n points, by Sauer's lemma."


def figure(answer: Answer) -> str:
    """Rounded so that it stays true."""
    if answer.value is None:
        return "no figure"
    if isinstance(answer.value, int):
        return f"{answer.value:,}"
    return (at_least if answer.bound.is_lower else at_most)(answer.value)


def verdict(answer: Answer) -> str:
    if answer.value is None:
        return answer.reason
    if isinstance(answer.value, int):
        return (
            f"at least {figure(answer)}" if answer.bound.is_lower else f"{figure(answer)} suffice"
        )
    return f"ε {'≥' if answer.bound.is_lower else '≤'} {figure(answer)}"


@dataclass(frozen=True, eq=False, kw_only=True)
class Ledger(Layered):
    answers: tuple[Answer, ...]

    def layers(self) -> dict[str, str]:
        return {each.bound.id: each.bound.name for each in self.answers}

    def tables(self) -> Iterator[DataTable]:
        rows = (
            {
                **quantity(each.bound.name, each.value, Basis.BOUND, shown=verdict(each)),
                "formula for m": each.bound.formula,
                "assumes": each.bound.assumption,
                "guarantees": each.bound.guarantee,
            }
            for each in self.answers
            if self.shows(each.bound.id)
        )
        yield table(self.title, rows)
