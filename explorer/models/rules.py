"""How a learner decides on one construction. Each construction lists its own rules."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

import numpy as np

from explorer.models.arrays import Bools, Floats, Ints
from explorer.models.declarations import Declaration
from explorer.models.samples import Classifiers, Samples
from explorer.models.ties import Ties


@dataclass(frozen=True)
class Rule:
    learn: Callable[[Samples, Ties, Floats], Classifiers]
    """One classifier a run. The coins are all its randomness: a uniform number a site and run."""
    declaration: Declaration | None = None
    """What the construction's theory may assume of it. Without one it is only simulated."""
    _: KW_ONLY
    proper: bool
    """Whether its output is always in the class."""
    takes_tie_rule: bool = True
    """False where its ties are not between two labels, so that only a coin can break them."""
    own_ties: str | None = None
    """A few words on its ties, where it breaks them by a habit and not by the tie rule."""
    most_steps: int | None = None
    """A limit on its excess, if that is far under the family's. It narrows simulated intervals."""
    remark: str | None = None
    """What a user should know about it here."""


def memorise(
    samples: Samples, ties: Ties, coins: Floats, unseen: Bools | bool = False
) -> Classifiers:
    """Each seen point gets its majority label, and the others get `unseen`."""
    majority = ties.decide(samples.positives - samples.negatives, coins)
    return Classifiers(np.where(samples.positives + samples.negatives > 0, majority, unseen))


def memorise_cells(samples: Samples, ties: Ties, coins: Floats) -> Classifiers:
    """Where a site is a group of points: each seen point keeps its label, and the rest get 0."""
    return Classifiers(np.zeros(coins.shape, np.bool_), keeps_seen=True)


def most_seen(counts: Ints, room: int, coins: Floats) -> Bools:
    """The `room` largest counts in each row. Coins under 1 break the ties and change no order."""
    chosen = np.zeros(counts.shape, dtype=np.bool_)
    largest = np.argpartition(-(counts + coins), room - 1, axis=-1)[..., :room]
    np.put_along_axis(chosen, largest, True, axis=-1)
    return chosen
