"""What a learner can declare about itself. Exact laws follow from these, never from names."""

from dataclasses import dataclass


class Declaration:
    """A promise about how a learner decides. The contract tests hold it to that promise."""


@dataclass(frozen=True)
class MajorityVote(Declaration):
    """Decides each hidden sign by the majority of the votes on it."""


@dataclass(frozen=True)
class OneVote(Declaration):
    """Decides each hidden sign by one of the votes on it, chosen at random."""


@dataclass(frozen=True)
class FixedSigns(Declaration):
    """Returns the hypothesis for these signs, whatever the sample."""

    signs: str


@dataclass(frozen=True)
class RandomSigns(Declaration):
    """Tosses a fair coin for each hidden sign, whatever the sample."""
