"""The walk from realizable through Tsybakov noise to Assouad, at a fixed ε = mass·margin/2."""

import math
from fractions import Fraction

from explorer.models.parameters import Parameter

NOISE = Parameter(
    "a",
    "Noise a",
    "From realizable (0) through Tsybakov noise to Assouad's cube (1). It sets the margin to "
    "½(4ε)ᵃ and the mass to (4ε)¹⁻ᵃ, and keeps ε = γw/2 as it is.",
    low=0,
    high=1,
    default=Fraction(1, 2),
    stops=tuple(Fraction(step, 20) for step in range(21)),
)
NOISE_STEP = Fraction(1, 100)
"""The noise is shown as a multiple of this."""


def margin_and_mass(epsilon: Fraction, noise: Fraction, slack: float) -> tuple[Fraction, Fraction]:
    """The simplest mass whose noise is within `slack` of `noise`, and the margin that keeps ε."""
    base = 4 * epsilon
    if noise in (0, 1) or base == 1:
        mass = Fraction(1) if noise == 1 else base
    else:
        low, high = (Fraction(float(base) ** (1 - float(noise) + off)) for off in (slack, -slack))
        low, high = (min(Fraction(1), max(base, end)) for end in (low, high))
        mass = _simplest_between(low, high)
    return 2 * epsilon / mass, mass


def noise_of(margin: Fraction, mass: Fraction) -> Fraction:
    """Where a cube stands on the walk. It is 0 or 1 only at the very ends."""
    if margin == Fraction(1, 2):
        return Fraction(0)
    if mass == 1:
        return Fraction(1)
    noise = math.log(2 * margin) / math.log(2 * margin * mass)
    return min(1 - NOISE_STEP, max(1, round(noise / NOISE_STEP)) * NOISE_STEP)


def _simplest_between(low: Fraction, high: Fraction) -> Fraction:
    """The fraction with the least denominator, from the continued fractions of the two ends."""
    if math.ceil(low) <= high:
        return Fraction(math.ceil(low))
    whole = math.floor(low)
    return whole + 1 / _simplest_between(1 / (high - whole), 1 / (low - whole))
