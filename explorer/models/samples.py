"""What a learner is given and what it returns, for many runs at once: a row a run.

A column is a *site*. That is one point where the domain is small, and a whole group of
interchangeable points where it is not, so that a run's cost does not depend on the domain.
"""

from dataclasses import dataclass, fields
from typing import Self

from explorer.models.arrays import Bools, Ints


@dataclass(frozen=True, eq=False)
class Samples:
    """How many examples of each label fell on each site."""

    positives: Ints
    negatives: Ints

    def columns(self) -> dict[str, Ints]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def only(self, run: int) -> Self:
        return type(self)(
            **{name: counts[run : run + 1].copy() for name, counts in self.columns().items()}
        )


@dataclass(frozen=True, eq=False)
class Classifiers:
    """The label that the learner gives each site; True is positive."""

    labels: Bools
