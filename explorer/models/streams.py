"""All randomness, as functions of the seed.

Truths, samples and coins have separate streams, so every learner meets the same samples.
"""

from enum import IntEnum

import numpy as np

from explorer.models.arrays import Floats


class Stream(IntEnum):
    TRUTH = 0
    SAMPLE = 1
    COINS = 2
    ORDER = 3
    LAYOUT = 4


def generator(seed: int, stream: Stream, *index: int) -> np.random.Generator:
    return np.random.Generator(_bits(seed, stream, *index))


def uniforms(seed: int, stream: Stream, index: int, count: int, skip: int = 0) -> Floats:
    """Uniform numbers in [0, 1), made from raw bits, which no release of NumPy changes.

    A saved sample therefore gets the same coins and the same order wherever it is opened.
    """
    bits = _bits(seed, stream, index)
    bits.advance(skip)
    return np.asarray((bits.random_raw(count) >> np.uint64(11)) * 2.0**-53, dtype=np.float64)


def coins_for(seed: int, first_run: int, runs: int, sites: int) -> Floats:
    """A learner's randomness for consecutive runs: one number a run and site."""
    return uniforms(seed, Stream.COINS, 0, runs * sites, first_run * sites).reshape(runs, sites)


def _bits(seed: int, stream: Stream, *index: int) -> np.random.PCG64:
    return np.random.PCG64(np.random.SeedSequence(seed, spawn_key=(int(stream), *index)))
