"""The three hard distributions that a finite class carries."""

from dataclasses import dataclass, field
from fractions import Fraction

from explorer.models.finite.findings import Inspection
from explorer.models.finite.tables import Distribution, FiniteClass


@dataclass(frozen=True)
class HardCase:
    title: str
    unavailable: str | None
    """Why this class has no such case. If so, the other fields are not to be run."""
    explanation: str
    construction: str
    parameters: dict[str, Fraction | int] = field(default_factory=dict)
    hypotheses: FiniteClass | None = None
    distribution: Distribution | None = None
    m: int = 0
    threshold: Fraction | None = None
    """None for the construction's default."""
    learner: str = "erm"
    rivals: tuple[str, ...] = ()


def hard_cases(
    finite_class: FiniteClass, inspection: Inspection
) -> tuple[HardCase, HardCase, HardCase]:
    raise NotImplementedError
