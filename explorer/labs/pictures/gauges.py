"""A few named quantities as bars on one scale."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from explorer.labs.pictures.layered import Layered, Needs
from explorer.labs.pictures.parted import slug
from explorer.labs.pictures.table import Basis, DataTable, quantity, table
from explorer.labs.pictures.ticks import Ticks


@dataclass(frozen=True)
class Gauge:
    name: str
    text: str
    value: float | Fraction | None
    """Unrounded. None where `text` is only words."""
    length: float
    """The length of the bar, from 0 to 1."""
    basis: Basis = Basis.EXACT
    stressed: bool = False
    id: str = ""
    """Needed if the name is long or may change."""

    @property
    def part(self) -> str:
        return self.id or slug(self.name)


@dataclass(frozen=True, eq=False, kw_only=True)
class Gauges(Layered):
    gauges: tuple[Gauge, ...]
    notes: tuple[str, ...] = ()
    scale: Ticks = ()
    """Values to write under the last bar, each at its length."""

    def layers(self) -> dict[str, str]:
        notes = {"notes": "the words under the bars"} if self.notes else {}
        return {each.part: each.name for each in self.gauges} | notes

    def needs(self) -> Needs:
        return {"notes": tuple(each.part for each in self.gauges)}

    def tables(self) -> Iterator[DataTable]:
        bars = (
            {**quantity(g.name, g.value, g.basis, shown=g.text), "length of the bar": g.length}
            for g in self.gauges
            if self.shows(g.part)
        )
        yield table(self.title, bars)
