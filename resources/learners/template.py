"""Your own learner. Save this file, and PAC Explorer runs it again.

It runs in a separate process, so a mistake here cannot harm the window. That is no sandbox:
the code can do all that you can do on this computer.
"""

import numpy as np

from explorer import learner


@learner
def my_learner(sample, setting, rng):
    # The sample, counted at each point:
    #   sample.positives, sample.negatives    examples labelled 1, and labelled 0
    # or listed in a random order:
    #   sample.points, sample.labels, sample.coordinates
    #
    # What you may know beforehand, which is never the truth:
    #   setting.construction, setting.parameters, setting.m, setting.n_points
    #   setting.groups         the block or pair that each point is in
    #   setting.coordinates    a row for each point
    #   setting.room           how many ones a hypothesis may have (rare-points, pairs)
    #   setting.hypotheses     the class as a table (custom)
    #
    # Take all randomness from rng, a NumPy Generator, and keep nothing between calls.
    lead = sample.positives - sample.negatives
    coins = rng.random(setting.n_points) < 0.5

    # Return one label for each point: booleans, 0 and 1, or -1 and +1.
    return np.where(lead == 0, coins, lead > 0)
