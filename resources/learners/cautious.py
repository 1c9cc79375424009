"""A learner with a prejudice. It does well on some members, and the adversary finds the others."""

from explorer import learner


@learner
def cautious(sample, setting, rng):
    """Says 1 only where the ones lead by two or more."""
    return sample.positives > sample.negatives + 1
