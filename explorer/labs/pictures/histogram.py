"""Simulated excess errors under their exact law: one row for each learner, on one axis."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.labs.jobs import LawJob
from explorer.labs.pictures.bins import Bins, outline_of, running_total
from explorer.labs.pictures.picture import Picture
from explorer.labs.pictures.readout import Readout, read_out
from explorer.labs.pictures.ticks import Ticks, round_up, ticks_between
from explorer.labs.scene import Result, Scene
from explorer.labs.shown import Shown
from explorer.labs.wording import amount, counted, learner_name, settings_of
from explorer.models.arrays import Bools, Floats, Ints
from explorer.models.constructions.base import CoinFamily, Construction
from explorer.models.experiment import last_passing_step
from explorer.models.laws import depends_on_truth
from explorer.models.laws.law import Law
from explorer.models.tally import Tally
from explorer.worker.jobs import Pending, Results, Unavailable

MOST_RINGS = 26
_WHOLE_RANGE_UP_TO = 60
_FEWEST_RUNS_WHILE_HIDDEN = 20


@dataclass(frozen=True, eq=False)
class HistogramRow:
    name: str
    pinned: bool
    bins: Bins
    counts: Ints
    shares: Floats
    exact: Floats | None
    failing: Bools
    threshold: float
    threshold_text: str
    top: float
    readout: Readout
    this_run: float | None

    def describe(self, index: int) -> str:
        ends = (self.bins.firsts[index], self.bins.lasts[index])
        excess = " to ".join(dict.fromkeys(amount(int(end) * self.bins.unit, 5) for end in ends))
        exact = "" if self.exact is None else f"; exact probability {self.exact[index]:.4f}"
        return f"Excess error {excess}: {counted(int(self.counts[index]), 'run')}{exact}"


@dataclass(frozen=True, eq=False, kw_only=True)
class Histogram(Picture):
    rows: tuple[HistogramRow, ...]
    low: float
    high: float
    ticks: Ticks
    marks: tuple[tuple[float, str], ...]
    progress: float
    clickable: bool


def gives_truth_away(scene: Scene, result: Result) -> bool:
    experiment = result.experiment
    return scene.showing.hidden and experiment.truth is not None and depends_on_truth(experiment)


def excess_histogram(scene: Scene, shown: Shown, results: Results) -> Histogram:
    hidden = scene.showing.hidden
    listed = [*scene.results, *([scene.pinned] if scene.pinned else [])]
    laws = {
        result: results(LawJob(result.experiment))
        for result in listed
        if not gives_truth_away(scene, result)
    }
    listed = [result for result in listed if result in laws]
    low, high = _axis(listed, laws) if listed else (0.0, 1.0)
    rows = []
    for index, result in enumerate(listed):
        pinned = result is scene.pinned and index == len(listed) - 1
        # The first few bars would tell whether the run on show went wrong.
        withheld = hidden and result.tally.runs < _FEWEST_RUNS_WHILE_HIDDEN
        marked = not (hidden or pinned) and shown.examples is None
        rows.append(
            _row(
                _pinned_name(scene, result) if pinned else learner_name(result.experiment),
                pinned,
                result,
                Tally(result.tally.unit) if withheld else result.tally,
                laws[result],
                (low, high),
                float(shown.excess_of(result.experiment.learner)) if marked else None,
            )
        )
    of_target = "" if scene.finished else f"{scene.runs:,} of "
    return Histogram(
        title="Excess error",
        caption=_caption(rows, laws[listed[0]] if listed else None, hidden),
        corner=of_target + counted(scene.runs if scene.finished else scene.target_runs, "run"),
        rows=tuple(rows),
        low=low,
        high=high,
        ticks=_ticks(rows, low, high),
        marks=(),
        progress=min(1.0, scene.runs / scene.target_runs),
        clickable=not hidden,
    )


def _axis(
    listed: list[Result], laws: dict[Result, Law | Unavailable | Pending]
) -> tuple[float, float]:
    """It depends on the runs only where there is no law, and then moves in round steps."""
    ends: list[float] = []
    for result in listed:
        construction, law = result.experiment.construction, laws[result]
        whole = [0.0, float(_mistake(construction) * construction.unit * construction.hidden_signs)]
        if 0 < construction.hidden_signs <= _WHOLE_RANGE_UP_TO:
            ends += whole
        if isinstance(law, Law):
            ends += [outline_of(law).low, outline_of(law).high]
        elif result.tally.runs:
            ends += list(result.tally.steps[[0, -1]] * float(construction.unit))
        else:
            ends += whole
    # The values on both sides of the threshold are in, or an end bar would stand for both.
    for result in listed:
        unit = result.tally.unit
        anchor, stride = _lattice(result, laws[result])
        passing = last_passing_step(result.threshold, unit)
        passing -= (passing - anchor) % stride
        ends += [float(passing * unit), float((passing + stride) * unit)]
    low, high = min(ends), max(ends)
    if all(
        0 < result.experiment.construction.hidden_signs <= _WHOLE_RANGE_UP_TO
        and isinstance(laws[result], Law)
        for result in listed
    ):
        return low, high
    step = round_up((high - low) / 10)
    return step * math.floor(low / step + 1e-9), step * math.ceil(high / step - 1e-9)


def _mistake(construction: Construction) -> int:
    return construction.steps_per_mistake if isinstance(construction, CoinFamily) else 1


def _lattice(result: Result, law: Law | Unavailable | Pending) -> tuple[int, int]:
    """One attainable step, and the distance to the next."""
    if not isinstance(law, Law):
        return 0, 1
    return int(law.steps[0]), outline_of(law).stride or _mistake(result.experiment.construction)


def _row(
    name: str,
    pinned: bool,
    result: Result,
    tally: Tally,
    law: Law | Unavailable | Pending,
    axis: tuple[float, float],
    this_run: float | None,
) -> HistogramRow:
    construction = result.experiment.construction
    bins = Bins.over(*axis, construction.unit, result.threshold, *_lattice(result, law))
    passing = last_passing_step(result.threshold, construction.unit)
    counts = bins.totals(tally.steps, running_total(tally.counts)).astype(np.int64)
    shares = counts / max(1, tally.runs)
    exact = bins.totals(law.steps, outline_of(law).running_total) if isinstance(law, Law) else None
    tallest = float(shares.max() if exact is None else exact.max()) or 1.0
    return HistogramRow(
        name=name,
        pinned=pinned,
        bins=bins,
        counts=counts,
        shares=shares,
        exact=exact,
        failing=bins.firsts > passing,
        threshold=float(result.threshold),
        threshold_text=f"fails: excess > {amount(result.threshold, 4)}",
        top=min(1.0, round_up(1.15 * tallest, finely=exact is not None)),
        readout=read_out(tally, law, result.threshold),
        this_run=this_run,
    )


def _ticks(rows: list[HistogramRow], low: float, high: float) -> Ticks:
    if len(rows) == 1 and len(centres := rows[0].bins.centres) <= 5:
        return tuple((float(centre), amount(centre)) for centre in centres)
    return ticks_between(low, high, 8)


def _pinned_name(scene: Scene, pinned: Result) -> str:
    now = settings_of(scene.experiment, scene.showing.hidden)
    then = settings_of(pinned.experiment, scene.showing.hidden)
    changed = [phrase for phrase in then if phrase not in now]
    if pinned.seed != scene.simulation.seed:
        changed.append(f"seed {pinned.seed}")
    return "Pinned: " + ", ".join(changed) if changed else "Pinned"


def _caption(
    rows: list[HistogramRow], law: Law | Unavailable | Pending | None, hidden: bool
) -> str:
    if not rows:
        return "With this learner and a fixed truth, the histogram would give the truth away."
    if isinstance(law, Unavailable):
        return f"Bars: share of simulated runs. {law.reason}"
    if isinstance(law, Pending):
        return "Bars: share of simulated runs. The exact law is on its way."
    kinds = {"Rings" if len(row.counts) <= MOST_RINGS else "Line" for row in rows}
    exact = kinds.pop() if len(kinds) == 1 else "Rings, line"
    return f"Bars: share of simulated runs. {exact}: the exact law." + (
        "" if hidden else " Click a bar to see a run."
    )
