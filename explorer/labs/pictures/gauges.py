"""A few named quantities as bars on one scale."""

from dataclasses import dataclass

from explorer.labs.pictures.picture import Picture


@dataclass(frozen=True)
class Gauge:
    name: str
    text: str
    length: float
    """From 0 to 1."""
    stressed: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Gauges(Picture):
    gauges: tuple[Gauge, ...]
    notes: tuple[str, ...] = ()
