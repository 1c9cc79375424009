"""Run every search on a finite class, within one time budget."""

from collections.abc import Callable

from explorer.models.finite.findings import Finding, Inspection
from explorer.models.finite.tables import FiniteClass
from explorer.models.laws.law import Checkpoint

__all__ = ["Finding", "Inspection", "inspect_class"]


def inspect_class(
    finite_class: FiniteClass,
    seconds: float = 10.0,
    checkpoint: Checkpoint = lambda: None,
    on_progress: Callable[[Inspection], None] = lambda partial: None,
) -> Inspection:
    raise NotImplementedError
