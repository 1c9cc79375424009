"""One question put to every bound: how many examples for this ε, or what ε for these examples?"""

import math
import re
from dataclasses import dataclass, replace
from fractions import Fraction

from explorer.models.bounds.textbook import ClassSize, TextbookBound
from explorer.models.errors import InputError, as_text, quoted
from explorer.models.numbers import read_number
from explorer.models.parameters import DIMENSION, EXAMPLES, SMALL_STOPS, Parameter, whole_stops

VC = replace(
    DIMENSION,
    name="vc",
    label="VC dimension d",
    help="The most points to which the class can give every labeling.",
)
ACCURACY = Parameter(
    "epsilon",
    "Accuracy ε",
    "The error, or with noise the excess error, that is tolerated.",
    low=Fraction(1, 10**6),
    high=1,
    open_high=True,
    stops=SMALL_STOPS,
)
SAMPLE = replace(
    EXAMPLES,
    help="How many labelled examples there are.",
    low=1,
    stops=whole_stops(1, 10**9, every_one_to=10),
)
_MOST_DIGITS = 1000
_POWER = re.compile(r"\s*(\d{1,9})\s*(?:\^|\*\*)\s*(\d{1,9})\s*", re.ASCII)


def log_of_count(given: object) -> float:
    """ln N, from a whole number or a power such as 2^1000."""
    if type(given) is int and given >= 10**_MOST_DIGITS:
        raise InputError(
            f"hypotheses may have {_MOST_DIGITS:,} digits. Give a power such as '2^10000'."
        )
    if type(given) is int and given >= 1:
        return math.log(given)
    if (power := _POWER.fullmatch(as_text(given))) and int(power[1]):
        return int(power[2]) * math.log(int(power[1]))
    try:
        count = read_number(given)
        if count < 1 or count.denominator != 1:
            raise InputError("it is too small" if count < 1 else "it is not whole")
    except InputError as cause:
        raise InputError(
            f"hypotheses cannot be {quoted(given)}: {cause}. "
            "It must be a whole number from 1, or a power such as 2^100 "
            "with up to nine digits on each side."
        ) from None
    return math.log(count.numerator)


def can_shatter(log_hypotheses: float, d: int) -> bool:
    return log_hypotheses >= d * math.log(2) * (1 - 1e-14)


@dataclass(frozen=True)
class Answer:
    bound: TextbookBound
    value: int | float | None
    """m, which is whole, or ε."""
    reason: str = ""
    """Why there is no value, as words to follow the bound's name."""


@dataclass(frozen=True)
class Question:
    size: ClassSize
    delta: Fraction
    given: Fraction | int
    """ε, or else the whole number m."""

    @property
    def finds_m(self) -> bool:
        return not isinstance(self.given, int)

    def answer(self, bound: TextbookBound) -> Answer:
        size, given, delta = self.size, self.given, self.delta
        if not isinstance(given, int):
            m = bound.examples(size, given, delta)
            return Answer(bound, m, bound.why_silent(size, given, delta))
        if (epsilon := bound.accuracy(size, given, delta)) == 1:
            return Answer(bound, None, "needs more examples")
        return Answer(bound, epsilon, bound.why_silent(size, Fraction(0), delta))
