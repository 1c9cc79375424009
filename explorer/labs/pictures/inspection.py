"""A finite class: its matrix with a witness lit up, its findings, and what follows from them."""

from dataclasses import dataclass

import numpy as np

from explorer.labs.pictures.picture import Alphabet, Picture
from explorer.labs.wording import counted
from explorer.models.arrays import Bools
from explorer.models.finite.inspection import Finding, Inspection
from explorer.models.finite.names import MOST_NAMED, listed, short_name
from explorer.models.finite.tables import FiniteClass

_MOST_ROWS, _MOST_COLUMNS = 40, 32


@dataclass(frozen=True, eq=False, kw_only=True)
class Matrix(Picture):
    rows: tuple[int, ...]
    columns: tuple[int, ...]
    row_names: tuple[str, ...]
    column_names: tuple[str, ...]
    entries: Bools
    lit_rows: Bools
    lit_columns: Bools


@dataclass(frozen=True)
class Fact:
    name: str
    value: str
    detail: str
    finding: str | None = None
    """The witness that a click lights up."""
    lit: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Facts(Picture):
    facts: tuple[Fact, ...]
    progress: float = 1.0


@dataclass(frozen=True, eq=False, kw_only=True)
class Answers(Picture):
    answers: tuple[tuple[str, str, str], ...]
    """A question, its answer and the source."""


def _on_show(total: int, lit: tuple[int, ...], most: int) -> tuple[int, ...]:
    """All, if they fit. Otherwise the witness, with a few others for company."""
    if total <= most:
        return tuple(range(total))
    chosen = set(lit[:most])
    others = (index for index in range(total) if index not in chosen)
    return tuple(sorted(chosen | {next(others) for _ in range(max(0, 12 - len(chosen)))}))


def matrix(table: FiniteClass, witness: Finding | None, caption: str) -> Matrix:
    lit_rows, lit_columns = (witness.rows, witness.columns) if witness else ((), ())
    height, width = table.matrix.shape
    rows, columns = (
        _on_show(height, lit_rows, _MOST_ROWS),
        _on_show(width, lit_columns, _MOST_COLUMNS),
    )
    size = f"{height:,} × {width:,}"
    whole = (len(rows), len(columns)) == (height, width)
    if len(lit_rows) > len(rows) or len(lit_columns) > len(columns):
        caption += " Only part of it fits."
    return Matrix(
        title="Hypotheses by points",
        caption=caption,
        hint="Click an entry to flip it.",
        corner=size if whole else f"{len(rows)} × {len(columns)} of {size}",
        alphabet=Alphabet.DIGITS,
        rows=rows,
        columns=columns,
        row_names=tuple(short_name(table.hypotheses[row]) for row in rows),
        column_names=tuple(short_name(table.points[column]) for column in columns),
        entries=table.matrix[np.ix_(rows, columns)],
        lit_rows=np.isin(rows, lit_rows)
        if lit_rows or not witness
        else np.ones(len(rows), np.bool_),
        lit_columns=np.isin(columns, lit_columns),
    )


def facts(table: FiniteClass, found: Inspection, lit: str, growth_at: int) -> tuple[Fact, ...]:
    vc, diameter, unshattered = found.vc_dimension, found.diameter, found.unshattered
    pair = listed(table.hypotheses, diameter.rows)
    missing = ", ".join(str(int(label)) for label in found.missing_labeling[:MOST_NAMED])
    rows = [
        (
            "VC dimension",
            str(vc),
            f"it shatters {listed(table.points, vc.columns)}"
            if vc.columns
            else "it shatters no point",
            "vc_dimension",
        ),
        (
            "Diameter",
            str(diameter),
            f"{pair} differ on {counted(diameter.low, 'point')}"
            if diameter.low
            else "all its rows are the same",
            "diameter",
        ),
        (
            "Disagreement set",
            str(found.disagreement),
            "A(H), the points where some two rows differ",
            "disagreement",
        ),
        (
            "Simple",
            "yes" if found.simple else "no",
            f"it {'shatters' if found.simple else 'does not shatter'} its disagreement set",
            "simple",
        ),
        (
            "Least unshattered",
            str(unshattered) if unshattered else "none",
            f"no row gives {listed(table.points, unshattered.columns)} the labels {missing}"
            if unshattered
            else "every subset of that set is shattered",
            "unshattered" if unshattered else None,
        ),
    ]
    if growth_at < len(found.growth):
        growth = found.growth[growth_at]
        detail = f"labelings of {listed(table.points, growth.columns) or 'no points'}"
        rows.append((f"Growth at n = {growth_at}", str(growth), detail, "growth"))
    return tuple(Fact(*row, lit=row[3] == lit) for row in rows)
