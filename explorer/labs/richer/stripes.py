"""One run on the line: the target, the examples, ERM's intervals, and where the two differ."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.labs.pictures.layered import Layered, Needs
from explorer.labs.pictures.parted import Figure
from explorer.labs.pictures.table import Basis, DataTable, records_of, table
from explorer.labs.richer.scene import RicherScene
from explorer.labs.wording import counted, percent
from explorer.models.arrays import Bools, Floats
from explorer.models.richer import BATCH, Fits

ROWS = {"target": "target", "sample": "examples", "learned": "ERM", "mistakes": "they differ"}


@dataclass(frozen=True, eq=False, kw_only=True)
class Stripes(Layered):
    GIVEN = ("target", "sample")

    intervals: dict[str, Floats]
    """By part, a row with two ends for each."""
    points: Floats
    labels: Bools

    def layers(self) -> dict[str, str]:
        return ROWS

    def needs(self) -> Needs:
        return {"mistakes": ("target", "learned")}

    def tables(self) -> Iterator[DataTable]:
        rows = (
            {"row": ROWS[part], "from": start, "to": end}
            for part, intervals in self.intervals.items()
            for start, end in intervals
            if self.shows(part)
        )
        yield table(self.title, rows)
        if self.shows("sample"):
            examples = {"point": self.points, "label": self.alphabet.numbers(self.labels)}
            yield table(f"{self.title}: examples", records_of(examples))


def errors_in_run(scene: RicherScene, fits: Fits, k: int) -> tuple[float, float]:
    """The training error and the true error."""
    at = k - 1, scene.run % BATCH
    return float(fits.mistakes[at] / scene.m), float(fits.true_errors[at])


def stripes(scene: RicherScene, fits: Fits | None) -> Stripes:
    intervals, run = {"target": scene.line.target}, scene.run % BATCH
    errors: tuple[float | None, ...] = None, None
    if fits:
        intervals["learned"] = fits.intervals(scene.k, run)
        # Each end of either switches between agreeing and differing.
        intervals["mistakes"] = np.sort(np.vstack(list(intervals.values())), None).reshape(-1, 2)
        errors = errors_in_run(scene, fits, scene.k)
    return Stripes(
        title=f"ERM with at most {counted(scene.k, 'interval')}",
        corner=f"run {scene.run + 1}",
        caption="A bar says +. The true error is the noise, and more where they differ.",
        intervals=intervals,
        points=fits.points[run] if fits else np.zeros(0),
        labels=fits.labels[run] if fits else np.zeros(0, np.bool_),
        headlines=tuple(
            Figure(
                "?" if error is None else percent(error),
                f"{name} error in this run",
                error,
                Basis.THIS_RUN,
                id=name,
                of="learned",
            )
            for name, error in zip(("training", "true"), errors, strict=True)
        ),
    )
