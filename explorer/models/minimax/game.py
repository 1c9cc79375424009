"""The rules of the game: the adversary's distributions, the learner's answers and their cost."""

import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.models.arrays import Bools, Floats, Ints
from explorer.models.errors import InputError, check_choice
from explorer.models.finite.tables import Distribution, FiniteClass
from explorer.models.numbers import HALF, write_number
from explorer.models.parameters import Parameter, unit_fractions, whole_stops

OWN = "own"
FAMILIES = {
    "realizable": "a hypothesis gives the labels",
    "noisy": "a hypothesis gives the labels, with noise",
    "deterministic": "any fixed labels",
}
MOST_POINTS, MOST_ROWS, MOST_DISTRIBUTIONS, MOST_CHANCES = 200, 4096, 4096, 50_000
MOST_POINTS_LABELLED_FREELY = 12
"""Where every labeling is a distribution, or an answer."""

EXAMPLES = Parameter(
    "m",
    "Examples m",
    "How many labelled examples the learner gets.",
    low=0,
    high=1000,
    whole=True,
    stops=whole_stops(0, 100, every_one_to=24),
)
MARGIN = Parameter(
    "margin",
    "Margin γ",
    "A label agrees with the hidden hypothesis with chance ½ + γ.",
    low=0,
    high=HALF,
    default=Fraction(1, 4),
    open_low=True,
    stops=(*unit_fractions(20, 10, 8, 5, 4, 3), Fraction(2, 5), HALF),
)
_LONGEST_MARGINALS = 100_000
_WEIGHT = Parameter("A weight", "", "", low=0, high=10**12)


class TooLarge(InputError):
    """The message names a size that would work."""

    def __init__(self, message: str, m: int | None = None) -> None:
        super().__init__(message)
        self.m = m


@dataclass(frozen=True)
class Game:
    """The adversary picks a distribution, and the learner answers m examples with a labeling.

    A *cell* is a kind of example: first each point with the label 1, then each with 0.
    """

    table: FiniteClass
    family: str
    m: int
    proper: bool = True
    threshold: Fraction | None = None
    """With one, the risk is the chance of an excess strictly above it. Without, the mean excess."""
    margin: Fraction = Fraction(1, 4)
    marginals: tuple[tuple[Fraction, ...], ...] = ()
    """Weights of the points, for the adversary to choose from. With none they are equal."""
    own: tuple[tuple[str, Distribution], ...] = ()
    """The named distributions of the family `own`, on the class's points."""

    def __post_init__(self) -> None:
        check_choice("family", self.family, [*FAMILIES, OWN] if self.own else FAMILIES)
        for number, weights in enumerate(self.marginals, 1):
            if len(weights) != self.n or min(weights) < 0 or not any(weights):
                shown = write_marginal(weights[:8]) + (", …" if len(weights) > 8 else "")
                which = f"Marginal {number}" if len(self.marginals) > 1 else "It"
                raise InputError(
                    f"A marginal needs {self.n:,} weights, one for each point, with none negative "
                    f"and not all 0. {which} has {len(weights):,}: {shown or 'none'}."
                )

    @property
    def n(self) -> int:
        return len(self.table.points)

    @property
    def by_point(self) -> bool:
        """Whether each label can be chosen on its own, as the mean allows an improper learner."""
        return not self.proper and self.threshold is None

    def check_size(self) -> None:
        """The limits that need no counting of samples."""
        free = MOST_POINTS_LABELLED_FREELY
        if self.n > MOST_POINTS:
            cause = f"it has {self.n:,} points. Keep at most {MOST_POINTS}"
        elif self.n > free and self.family == "deterministic":
            cause = f"each of 2^{self.n} labelings is a distribution. Keep at most {free} points"
        elif self.n > free and not self.proper and not self.by_point:
            cause = (
                f"each of 2^{self.n} labelings is an answer. Keep at most {free} points, or ask "
                "for a proper learner or the mean excess"
            )
        elif len(self.rows) > MOST_ROWS:
            cause = f"it has {len(self.rows):,} hypotheses. Keep at most {MOST_ROWS:,}"
        else:
            count = len(self._labelings) * max(1, len(self.marginals))
            count = len(self.own) if self.family == OWN else count
            most = min(MOST_DISTRIBUTIONS, MOST_CHANCES // self.n)
            if count <= most:
                return
            cause = f"it has {count:,} distributions. On {self.n} points, keep at most {most:,}"
        raise TooLarge(f"This game is too large: {cause}.")

    @cached_property
    def _firsts(self) -> list[int]:
        packed = np.packbits(self.table.matrix, axis=1)
        return sorted(np.unique(packed, axis=0, return_index=True)[1].tolist())

    @cached_property
    def rows(self) -> Bools:
        """A repeated row is one hypothesis."""
        return self.table.matrix[self._firsts]

    @cached_property
    def _names(self) -> dict[bytes, str]:
        return {self.table.matrix[i].tobytes(): self.table.hypotheses[i] for i in self._firsts}

    def name_of(self, labels: Bools) -> str:
        """Its name in the class, or else its labels."""
        return self._names.get(labels.tobytes()) or as_digits(labels)

    def in_class(self, labels: Bools) -> bool:
        return labels.tobytes() in self._names

    def count_outside(self, labelings: Bools) -> int:
        """How many of them are not in the class."""
        ours, theirs = (np.packbits(each, axis=1).copy("C") for each in (self.rows, labelings))
        whole = f"V{ours.shape[1]}"
        return int((~np.isin(theirs.view(whole).ravel(), ours.view(whole).ravel())).sum())

    @property
    def _labelings(self) -> Bools:
        return _all_labelings(self.n) if self.family == "deterministic" else self.rows

    @cached_property
    def answers(self) -> Bools:
        """The labelings that the learner chooses from, unless it chooses `by_point`."""
        return self.rows if self.proper else _all_labelings(self.n)

    def as_rule(self, choices: Floats) -> Floats:
        """Chances of the class's rows, as chances of the answers or of a 1 at each point."""
        if self.proper or self.by_point:
            return choices @ self.rows if self.by_point else choices
        rule = np.zeros((len(choices), len(self.answers)))
        rule[:, self.rows @ 2 ** np.arange(self.n)[::-1]] = choices
        return rule

    @property
    def _parts(self) -> tuple[tuple[Fraction, Fraction], tuple[tuple[Fraction, ...], ...]]:
        """The chance of a 1 where a labeling has 0 and where it has 1, and the marginals."""
        kept = HALF + self.margin if self.family == "noisy" else Fraction(1)
        return (1 - kept, kept), self.marginals or ((Fraction(1),) * self.n,)

    @cached_property
    def distributions(self) -> tuple[tuple[str, Distribution], ...]:
        if self.family == OWN:
            return self.own
        chances, marginals = self._parts
        return tuple(
            (
                self.name_of(row) + (f", marginal {number}" if len(marginals) > 1 else ""),
                Distribution(self.table.points, weights, tuple(chances[y] for y in row.tolist())),
            )
            for number, weights in enumerate(marginals, 1)
            for row in self._labelings
        )

    def usual_labels(self, distribution: int) -> Bools | None:
        """Each point's likelier label. The user's own distributions need not have one."""
        return None if self.family == OWN else self._labelings[distribution % len(self._labelings)]

    @cached_property
    def coded_cells(self) -> tuple[list[Fraction], Ints]:
        """The chances that occur, and which of them each distribution gives to each cell."""
        codes: dict[Fraction, int] = {}

        def coded(weights: Sequence[Fraction], chances: Sequence[Fraction]) -> list[int]:
            total = sum(weights)
            ones = [w / total * p for w, p in zip(weights, chances, strict=True)]
            zeros = [w / total - one for w, one in zip(weights, ones, strict=True)]
            return [codes.setdefault(each, len(codes)) for each in ones + zeros]

        if self.family == OWN:
            table = np.array([coded(each.weights, each.chances) for _, each in self.own])
        else:
            (low, high), marginals = self._parts
            labels = np.tile(self._labelings, 2)
            table = np.vstack(
                [
                    np.where(labels, coded(each, [high] * self.n), coded(each, [low] * self.n))
                    for each in marginals
                ]
            )
        return list(codes), table

    @cached_property
    def cells(self) -> Floats:
        """Each distribution's chance of each cell."""
        chances, codes = self.coded_cells
        return np.array(chances, dtype=np.float64)[codes]

    @cached_property
    def _whole_costs(self) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
        """For each distribution: a denominator, and over it the cost of a 1 and of the best row."""
        chances, codes = self.coded_cells
        tops, bottoms = zip(*(each.as_integer_ratio() for each in chances), strict=True)
        cells = codes.tolist()
        scales = [math.lcm(*{bottoms[code] for code in row}) for row in cells]
        kind = np.int64 if max(scales) < 2**61 else object
        whole = [
            [tops[code] * (scale // bottoms[code]) for code in row]
            for row, scale in zip(cells, scales, strict=True)
        ]
        ones, zeros = np.hsplit(np.array(whole, dtype=kind), 2)
        costs = zeros - ones
        best = (costs @ self.rows.T.astype(kind)).min(axis=1)
        return np.array(scales, dtype=kind), costs, best

    def losses(self, labelings: Bools) -> Floats:
        """A row for each distribution: each labeling's excess, or whether it fails, exactly."""
        scales, costs, best = self._whole_costs
        steps = costs @ labelings.T.astype(costs.dtype) - best[:, None]
        if self.threshold is None:
            return np.asarray(steps / scales[:, None], dtype=np.float64)
        limits = np.array([math.floor(self.threshold * each) for each in scales.tolist()], object)
        return np.asarray(steps > limits.astype(costs.dtype)[:, None], dtype=np.float64)

    def point_losses(self) -> tuple[Floats, Floats, Floats]:
        """Each distribution's excess with every label 0, what each 1 adds, and the least excess."""
        scales, costs, best = self._whole_costs
        least = np.minimum(costs, 0).sum(axis=1) - best
        parts = -best / scales, costs / scales[:, None], least / scales
        base, losses, floor = (each.astype(np.float64) for each in parts)
        return base, losses, floor


def read_marginal(weights: Iterable[object]) -> tuple[Fraction, ...]:
    return tuple(_WEIGHT.read(each) for each in weights)


def read_marginals(text: str) -> tuple[tuple[Fraction, ...], ...]:
    """Commas or spaces part the weights, and semicolons the marginals."""
    if len(text) > _LONGEST_MARGINALS:
        raise InputError(f"The weights may be written in up to {_LONGEST_MARGINALS:,} characters.")
    rows = (each.replace(",", " ").split() for each in text.split(";"))
    return tuple(dict.fromkeys(read_marginal(each) for each in rows if each))


def write_marginal(weights: Iterable[Fraction]) -> str:
    return ", ".join(map(write_number, weights))


def as_digits(labels: Bools) -> str:
    return "".join("1" if each else "0" for each in labels.tolist())


def _all_labelings(n: int) -> Bools:
    return np.array(list(itertools.product((False, True), repeat=n)), dtype=np.bool_)
