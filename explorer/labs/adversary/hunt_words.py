"""What the hunt on a user's learner found, in words: for the table and for the command."""

import math

from explorer.labs.wording import amount, counted
from explorer.models.adversary.search import Hunt
from explorer.models.constructions.base import Construction
from explorer.models.constructions.cube import Cube


def gap_in_brief(hunt: Hunt) -> str:
    gap = hunt.above_floor
    if gap is None:
        return "hunting: the worst so far"
    if gap.interval is None:
        return f"floor {_signed(gap.value)}, no spread"
    value, reach = _rounded(gap.value, gap.interval)
    return f"floor {_signed(value, 6)} ± {amount(reach, 2)}"


def gap_in_full(hunt: Hunt) -> str:
    """As in "0.012 ± 0.003 above the floor"."""
    gap = hunt.above_floor
    assert gap is not None
    side = "above" if gap.value >= 0 else "under"
    if gap.interval is None:
        return f"{amount(abs(gap.value))} {side} the floor"
    value, reach = _rounded(gap.value, gap.interval)
    if abs(value) <= reach:
        return f"level with the floor ({_signed(value, 6).replace(' ', '')} ± {amount(reach, 2)})"
    return f"{amount(abs(value), 6)} ± {amount(reach, 2)} {side} the floor"


def class_in_brief(hunt: Hunt) -> str:
    if not hunt.outside:
        return "stayed in the class"
    return "left the class" if hunt.floor_binds else "left the class: no floor"


def class_in_full(hunt: Hunt, family: Construction) -> str:
    if isinstance(family, Cube):
        return "Here every output is in the class, and the floor binds it."
    seen = f"{counted(hunt.outputs, 'output')} seen"
    if not hunt.outside:
        binds = "the floor binds it" + " as long as that holds" * (family.floor_binds != "learner")
        return f"All {seen} were in the class, and {binds}."
    left = f"{hunt.outside:,} of {seen} left the class"
    if hunt.floor_binds:
        return f"{left}, but the floor binds every {family.floor_binds}."
    return f"{left}. The floor binds only a {family.floor_binds}."


def _rounded(value: float, interval: tuple[float, float]) -> tuple[float, float]:
    """The value to its margin's last digit, and a margin that still covers the interval."""
    step = 10.0 ** math.floor(math.log10((interval[1] - interval[0]) / 6))
    shown = round(value / step) * step
    return shown, math.ceil(max(abs(end - shown) for end in interval) / step) * step


def _signed(value: float, digits: int = 3) -> str:
    return f"{'+' if value >= 0 else '−'} {amount(abs(value), digits)}"
