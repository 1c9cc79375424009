"""Round numbers for axes."""

import math

from explorer.labs.wording import amount

Ticks = tuple[tuple[float, str], ...]

_ROUND = (1, 2, 5, 10)
_FAIRLY_ROUND = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10)


def round_up(value: float, finely: bool = False) -> float:
    power = 10.0 ** math.floor(math.log10(value))
    leads = _FAIRLY_ROUND if finely else _ROUND
    return next(lead * power for lead in leads if lead * power >= value * (1 - 1e-9))


def ticks_between(low: float, high: float, most: int, least_step: float = 0.0) -> Ticks:
    step = max(least_step, round_up((high - low) / most))
    digits = max(3, 2 + math.ceil(math.log10(max(abs(low), abs(high)) / step)))
    multiples = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return tuple((k * step, amount(k * step, digits)) for k in multiples)


def reach_around_half(needed: float) -> float:
    """How far from ½ a probability axis goes: all the way, unless that would hide the data."""
    return 0.5 if needed > 0.2 or needed <= 0 else round_up(needed)


def near_half(chance: float, reach: float) -> str:
    """A probability, with enough decimals to be read on an axis of this reach."""
    decimals = 2 if reach == 0.5 else 1 + math.ceil(-math.log10(reach))
    return f"{chance:.{decimals}f}"


def ticks_around_half(reach: float) -> Ticks:
    if reach < 1e-5:
        return (
            (0.5 - reach, f"½ − {amount(reach)}"),
            (0.5, "½"),
            (0.5 + reach, f"½ + {amount(reach)}"),
        )
    low, high = (
        "0" if end == 0 else near_half(end, reach).rstrip("0").rstrip(".")
        for end in (0.5 - reach, 0.5 + reach)
    )
    return (0.5 - reach, low), (0.5, "½"), (0.5 + reach, high)
