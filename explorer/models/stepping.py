"""Put a sample's examples in a random order, so that they can be uncovered one at a time."""

from dataclasses import dataclass

import numpy as np

from explorer.models.arrays import Bools, Ints
from explorer.models.samples import Samples
from explorer.models.simulation import Run
from explorer.models.streams import Stream, uniforms

MOST_STEPS = 10_000


@dataclass(frozen=True, eq=False)
class Examples:
    """The first examples of a sample, in order."""

    sites: Ints
    """Where each fell; −1 for the easy point, which has no column."""
    labels: Bools
    ranks: Ints
    """Which of the sample's examples with that site and label each one is."""

    def counted(self, sites: int) -> Samples:
        seen = self.sites >= 0
        return Samples(
            np.bincount(self.sites[seen & self.labels], minlength=sites)[None],
            np.bincount(self.sites[seen & ~self.labels], minlength=sites)[None],
        )


def first_examples(run: Run, m: int, seed: int, count: int) -> Examples:
    """A longer list always starts with the shorter one, and all m make the whole sample."""
    # A shuffle that records only its swaps, since m may be 10⁹.
    swapped: dict[int, int] = {}
    picks = np.empty(count, dtype=np.int64)
    for place, chance in enumerate(uniforms(seed, Stream.ORDER, run.number, count).tolist()):
        other = place + int(chance * (m - place))
        picks[place] = swapped.get(other, other)
        swapped[other] = swapped.get(place, place)

    sites = run.samples.positives.shape[1]
    ends = np.cumsum([*run.samples.positives[0], *run.samples.negatives[0]])
    groups = np.searchsorted(ends, picks, side="right")
    return Examples(
        sites=np.where(groups < 2 * sites, groups % sites, -1),
        labels=groups < sites,
        ranks=picks - np.concatenate([[0], ends])[groups],
    )
