"""The chance of failing that is proved on blocks, for every learner. See docs/constants.md."""

from fractions import Fraction

from explorer.models.constructions.blocks.model import Blocks
from explorer.models.theory.coins import root_bound


def too_few(blocks: Blocks) -> Fraction:
    return blocks.sites / (32 * blocks.margin**2)


def seen_share(blocks: Blocks, m: int) -> float:
    return m / (blocks.sites * blocks.size)


def chance_from_mean(blocks: Blocks, m: int, mean: float, threshold: Fraction) -> float:
    """Given the sample and the signs, W has a mean μ ≤ 2ε + r and a small variance.

    The threshold must be under 2ε. On a run that fails, W ≤ μ + ε + (W − μ)²/(4ε).
    """
    d, size, epsilon = blocks.sites, blocks.size, blocks.margin
    luck = (size + 2) / (16 * d * epsilon * size**2)
    return (mean - float(threshold + luck)) / (
        float(3 * epsilon - threshold) + seen_share(blocks, m)
    )


def proved_chance(blocks: Blocks, m: int, threshold: Fraction) -> float:
    seen, epsilon = seen_share(blocks, m), blocks.margin
    mean = float(2 * epsilon) * (root_bound(m / blocks.sites, epsilon) - seen) - seen
    return chance_from_mean(blocks, m, mean, threshold)
