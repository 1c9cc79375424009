"""Majority votes. On the cubes the first meets the floor, so nothing does better on average."""

import numpy as np

from explorer import learner


@learner
def majority(sample, setting, rng):
    """Each point gets the label that it had more often. A coin breaks a tie."""
    lead = sample.positives - sample.negatives
    return np.where(lead == 0, rng.random(setting.n_points) < 0.5, lead > 0)


@learner
def block_majority(sample, setting, rng):
    """One vote for each block, which keeps the output in the class on blocks."""
    lead = np.bincount(setting.groups, weights=sample.positives - sample.negatives)
    return np.where(lead == 0, rng.random(len(lead)) < 0.5, lead > 0)[setting.groups]
