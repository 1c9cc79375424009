"""A game and a sample, from what a caller gives."""

import os
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np

from explorer.api.common.caller import note, spelt
from explorer.api.common.inputs import several
from explorer.api.common.numbers import as_typed
from explorer.api.common.tables import distribution_of
from explorer.labs.wording import counted
from explorer.models.arrays import Ints
from explorer.models.constructions.custom.model import matched
from explorer.models.errors import InputError, quoted
from explorer.models.finite.tables import Distribution, FiniteClass
from explorer.models.minimax.game import EXAMPLES, MARGIN, OWN, Game, read_marginal
from explorer.models.minimax.samples import read_sample
from explorer.models.parameters import THRESHOLD


def game_of(
    table: FiniteClass,
    m: object,
    family: str | None,
    margin: object,
    marginal: object,
    distribution: object,
    improper: bool,
    threshold: object,
) -> Game:
    if distribution is not None and (family is not None or marginal is not None):
        raise InputError(
            f"{spelt('distribution')} cannot go with {spelt('family' if family else 'marginal')}: "
            "your own distributions are the whole family. Give one or the other."
        )
    if margin is not None and family != "noisy":
        raise InputError(f"{spelt('margin')} is only for the family noisy.")
    own = () if distribution is None else tuple(_own(table, distribution))
    if distribution is not None and not own:
        raise InputError(f"{spelt('distribution')} cannot be empty. Give at least one.")
    return Game(
        table,
        OWN if own else "realizable" if family is None else family,
        EXAMPLES.read_whole(as_typed(m)),
        not improper,
        None if threshold is None else THRESHOLD.read(as_typed(threshold)),
        MARGIN.read(MARGIN.default if margin is None else as_typed(margin)),
        () if marginal is None else tuple(_marginals(marginal)),
        own,
    )


def _is_list(given: object) -> bool:
    return isinstance(given, Iterable) and not isinstance(given, str)


def _marginals(given: object) -> Iterable[tuple[Fraction, ...]]:
    items = several(given)
    is_one = not any(_is_list(each) or "," in str(each) for each in items)
    for each in [items] if is_one else items:
        yield read_marginal(
            map(as_typed, several(each)) if _is_list(each) else str(each).split(",")
        )


def _own(table: FiniteClass, given: object) -> Iterable[tuple[str, Distribution]]:
    items = several(given)
    is_one = bool(items) and _is_list(items[0]) and not any(map(_is_list, items[0]))
    for number, each in enumerate([items] if is_one else items, 1):
        name = Path(each).name if isinstance(each, str | os.PathLike) else f"distribution {number}"
        read = distribution_of(each)
        try:
            _, ordered, notices = matched(table, read)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        for notice in notices:
            note(f"note on {name}: {notice}")
        yield name, ordered


def counts_of(given: Any, game: Game) -> Ints:
    """A point is a name, or in a pair its column from 0."""
    if isinstance(given, str):
        counts = read_sample(given, game.table.points)
    else:
        counts = np.zeros(2 * game.n, dtype=np.int64)
        places: dict[object, int] = {x: i for i, x in enumerate(game.table.points)}
        places |= {index: index for index in range(game.n)}
        for pair in several(given):
            try:
                point, label = pair
                counts[places[point] + {1: 0, 0: game.n, -1: game.n}[label]] += 1
            except (KeyError, TypeError, ValueError):
                raise InputError(
                    f"An example cannot be {quoted(pair)}. Give a point's name or its column "
                    "from 0, and the label 0 or 1."
                ) from None
    if counts.sum() != game.m:
        raise InputError(
            f"The sample has {counted(int(counts.sum()), 'example')}, but m is {game.m:,}."
        )
    return counts
