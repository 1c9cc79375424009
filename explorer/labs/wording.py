"""Numbers as they are shown to people. Rounding never turns a true claim into a false one."""

import math
from collections.abc import Iterable
from decimal import ROUND_FLOOR, Context, Decimal
from fractions import Fraction

from explorer.models.experiment import Experiment
from explorer.models.numbers import write_number
from explorer.models.own.learner import OwnLearner
from explorer.models.signs import is_signs
from explorer.models.tally import Interval, margin_of
from explorer.models.ties import Ties

TIE_NAMES = {Ties.COIN: "fair ties", Ties.POSITIVE: "ties to +", Ties.NEGATIVE: "ties to −"}
DRAWN_TRUTHS = "a new truth each run"

_SYMBOLS = {"epsilon": "ε", "margin": "γ", "mass": "w", "size": "cells"}
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_LONGEST_SIGNS = 16
SMALLEST_FLOOR = 1e-10
_ROUNDING_NOISE = 1e-9


def amount(value: float | Fraction, digits: int = 3) -> str:
    """So many significant digits, with a true minus sign."""
    number = float(value) + 0.0  # Turns −0 into 0.
    if abs(number) >= 10**digits:
        return f"{number:,.0f}".replace("-", "−")
    mantissa, _, exponent = f"{number:.{digits}g}".partition("e")
    sign = "−" if mantissa.startswith("-") else ""
    return sign + mantissa.lstrip("-") + (f"e{int(exponent)}" if exponent else "")


def at_least(value: float, digits: int = 3) -> str:
    """Rounded down, for a lower bound. The nudge keeps 0.2 from becoming 0.199."""
    nudged = Decimal(value + abs(value) * 1e-12)
    return amount(float(Context(digits, rounding=ROUND_FLOOR).plus(nudged)), digits)


def small_amount(value: float, resolution: float, digits: int = 3) -> str:
    """A computed value, or a bound where the computation cannot tell it from zero."""
    if abs(value) < resolution:
        return f"< {amount(resolution)}"
    if resolution:
        known = math.floor(math.log10(abs(value)) - math.log10(resolution))
        digits = max(1, min(digits, known))
    return amount(value, digits)


def floor_text(floor: float) -> str:
    return amount(floor) if abs(floor) >= SMALLEST_FLOOR else "within 1e-10 of 0"


def give_or_take(value: float, interval: Interval) -> str:
    """The margin rounded up, and the value to its last digit, but to two digits at least."""
    if not (reach := margin_of(value, interval)):
        return amount(value)
    last = math.floor(math.log10(reach / 3))
    margin = math.ceil(reach / 10.0**last) * 10.0**last
    if abs(value) < reach * _ROUNDING_NOISE:
        return f"0 ± {amount(margin, 2)}"
    digits = max(2, math.floor(math.log10(abs(value))) - last + 1)
    return f"{amount(value, digits)} ± {amount(margin, 2)}"


def percent(chance: float, resolution: float = 0.0) -> str:
    """`resolution` is 0 for a count of runs or a certainty, which can be exactly 0% or 100%."""
    if chance in (0, 1) and resolution == 0:
        return f"{chance:.0%}"
    if chance < 1e-5:
        return (
            small_amount(100 * chance, 100 * resolution, digits=2) + "%"
            if chance >= resolution
            else f"< {amount(resolution)}"
        )
    if chance > 0.9995:
        return "> 99.9%"
    return f"{chance:.1%}" if chance >= 0.01 else f"{amount(100 * chance, 2)}%"


def percent_interval(low: float, high: float) -> str:
    """An interval in percent, rounded outwards, with enough decimals to tell the ends apart."""
    decimals = max(1, math.ceil(-math.log10(100 * (high - low)) + 0.5))
    scale = 10**decimals
    ends = math.floor(100 * low * scale) / scale, math.ceil(100 * high * scale) / scale
    return " to ".join(f"{end:.{0 if end in (0, 100) else decimals}f}%" for end in ends)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def hypotheses(count: int) -> str:
    return "1 hypothesis" if count == 1 else f"{count:,} hypotheses"


def short_count(count: int) -> str:
    if count >= 10**9 * 0.9995:
        mantissa, _, exponent = f"{count:.2e}".partition("e")
        return f"{amount(float(mantissa))}e{int(exponent)}"
    for size, suffix in ((10**6, "M"), (10**3, "k")):
        if count >= 10_000 and count >= size * 0.9995:
            return amount(count / size) + suffix
    return str(count)


def point_name(index: int, letter: str = "z") -> str:
    return letter + str(index + 1).translate(_SUBSCRIPTS)


def two_to_the(exponent: int) -> str:
    return "2" + str(exponent).translate(_SUPERSCRIPTS)


def ten_to_the(exponent: int) -> str:
    return "10" + str(exponent).translate(_SUPERSCRIPTS)


def power_of_two(exponent: int) -> str:
    return f"{2**exponent:,}" if exponent <= 12 else two_to_the(exponent)


def short_signs(signs: str) -> str:
    shown = signs if len(signs) <= _LONGEST_SIGNS else signs[: _LONGEST_SIGNS - 1] + "…"
    return shown.replace("-", "−") if is_signs(signs) else f"at {shown}"


def settings_of(experiment: Experiment, hide_truth: bool = False) -> list[str]:
    """An experiment as short phrases."""
    family = experiment.construction
    secret = {each.name for each in family.parameters if hide_truth and not each.in_view}
    values = {**family.in_force, "m": Fraction(experiment.m)}
    # The letter for a number of points is the one that its control ends with.
    letters = {each.name: each.label[-1] for each in family.parameters if each.name == "points"}
    phrases = [
        f"{(_SYMBOLS | letters).get(name, name)} = "
        + (f"{value.numerator:,}" if str(value).isdigit() else write_number(value))
        for name, value in values.items()
        if name not in secret
    ]
    return [
        *phrases,
        learner_name(experiment),
        ties_phrase(experiment),
        *([truth_phrase(experiment, hide_truth)] if experiment.construction.has_truths else []),
    ]


def ties_phrase(experiment: Experiment) -> str:
    return experiment.learner.own_ties(experiment.construction) or TIE_NAMES[experiment.ties]


def ties_phrases(experiments: Iterable[Experiment]) -> list[str]:
    """Each way in which these learners break ties, once."""
    return list(dict.fromkeys(map(ties_phrase, experiments)))


def learner_name(experiment: Experiment) -> str:
    if isinstance(experiment.learner, OwnLearner):
        return experiment.learner.title
    _, colon, signs = experiment.learner.name.partition(":")
    return f"Always {short_signs(signs)}" if colon else experiment.learner.title


def in_a_sentence(name: str) -> str:
    """A learner's name is quoted, unless it is an abbreviation such as ERM."""
    return name if name.isupper() else f"“{name}”"


def truth_phrase(experiment: Experiment, hide_truth: bool) -> str:
    if experiment.truth is None:
        return DRAWN_TRUTHS
    return "this truth only" + ("" if hide_truth else f": {short_signs(experiment.truth)}")


def at_most(value: float, digits: int = 3) -> str:
    """Rounded up, for an upper bound."""
    mirrored = at_least(-value, digits)
    return mirrored[1:] if mirrored.startswith("−") else f"−{mirrored}"


def amount_interval(interval: Interval, digits: int = 3) -> str:
    return " to ".join(amount(end, digits) for end in interval)
