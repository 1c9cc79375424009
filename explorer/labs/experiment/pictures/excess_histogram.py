"""The histogram of a scene: a row for each learner and each pin."""

from dataclasses import replace

import numpy as np

from explorer.labs.experiment.jobs import NO_LAW_OF_OWN, LawJob
from explorer.labs.experiment.own.jobs import watch_job
from explorer.labs.experiment.pictures.bins import Bins, running_total
from explorer.labs.experiment.pictures.excess_axis import Answer, excess_axis, lattice_of
from explorer.labs.experiment.pictures.histogram import (
    BARS,
    EXCESS,
    LAW,
    MOST_RINGS,
    ErrorFlags,
    Histogram,
    HistogramRow,
)
from explorer.labs.experiment.pictures.readout import read_out
from explorer.labs.experiment.pin_names import pin_id, pin_names
from explorer.labs.experiment.scene import ExperimentScene, Pin, SimulatedRuns
from explorer.labs.experiment.shown import Shown
from explorer.labs.pictures.parted import slug
from explorer.labs.pictures.ticks import Ticks, round_up, ticks_between
from explorer.labs.wording import amount, counted, learner_name
from explorer.models.construction import Construction
from explorer.models.constructions.registry import depends_on_truth
from explorer.models.experiment import last_passing_step
from explorer.models.laws.law import Law
from explorer.models.own.trials import Trial
from explorer.models.tally import Tally
from explorer.worker.jobs import Results, Unavailable

_FEWEST_RUNS_WHILE_HIDDEN = 20
_GIVES_AWAY = "With this learner and a fixed truth, the histogram would give the truth away."


def gives_truth_away(scene: ExperimentScene, result: SimulatedRuns) -> bool:
    experiment = result.experiment
    return scene.showing.hidden and experiment.truth is not None and depends_on_truth(experiment)


def excess_histogram(scene: ExperimentScene, shown: Shown, results: Results) -> Histogram:
    hidden, pinned = scene.showing.hidden, list(map(scene.as_pinned, scene.pins))
    names = pin_names(
        scene, pinned, [[f"seed {each.simulation.seed}"] for each in (scene, *pinned)]
    )
    # The newest pin is next to the present result, so that a setting that grows stays in order.
    listed = [*enumerate(scene.results), *reversed(list(enumerate(scene.pins)))]
    listed = [(place, result) for place, result in listed if not gives_truth_away(scene, result)]
    laws = {result: results(LawJob(result.experiment)) for _, result in listed}
    low, high = excess_axis(laws) if listed else (0.0, 1.0)
    families = (each.experiment.construction for each in (*scene.results, *scene.pins))
    is_error = all(each.is_one_distribution and not each.best_error for each in families)
    rows = []
    for place, result in listed:
        experiment, is_pin = result.experiment, isinstance(result, Pin)
        # The first few bars would tell whether the run on show went wrong.
        withheld = hidden and result.tally.runs < _FEWEST_RUNS_WHILE_HIDDEN
        tally = Tally(result.tally.unit) if withheld else result.tally
        badge = _badge(result, results, None if is_pin else shown)
        row = _row(place, result, tally, laws[result], (low, high), badge)
        if is_error:
            row = replace(row, threshold_text=row.threshold_text.replace("excess", "error"))
        if is_pin:
            is_earlier = experiment not in scene.simulation.experiments
            row = replace(
                row, id=pin_id(place), name=names.pins[place], pinned=True, given=is_earlier
            )
        elif not hidden and shown.examples is None and not shown.waiting_for(experiment.learner):
            row = replace(row, this_run=float(shown.excess_of(experiment.learner)))
        rows.append(row if is_pin or place else replace(row, detail=names.present))
    legend = {BARS: "Bars: share of simulated runs.", LAW: _about_law(rows, list(laws.values()))}
    of_target = "" if scene.finished else f"{scene.runs:,} of "
    return Histogram(
        title="Error, run after run" if is_error else EXCESS,
        is_error=is_error,
        caption=" ".join(legend.values()) if rows else _GIVES_AWAY,
        legend=legend,
        hint=""
        if hidden or not all(isinstance(law, Law) for law in laws.values())
        else "Click a bar to see a run.",
        min_size=(464, max(194, 104 + 18 * len(rows))),
        natural_size=(490, max(238, 130 + 50 * len(rows))),
        corner=of_target + counted(scene.runs if scene.finished else scene.target_runs, "run"),
        rows=_on_one_scale(rows),
        low=low,
        high=high,
        ticks=_ticks(rows, low, high),
        flags=_flags(scene.experiment.construction),
        progress=min(1.0, scene.runs / scene.target_runs),
        clickable=not hidden,
    )


def _row(
    place: int,
    result: SimulatedRuns,
    tally: Tally,
    law: Answer,
    axis: tuple[float, float],
    badge: str,
) -> HistogramRow:
    construction = result.experiment.construction
    bins = Bins.over(*axis, construction.unit, result.threshold, *lattice_of(result, law))
    passing = last_passing_step(result.threshold, construction.unit)
    counts = bins.totals(tally.steps, running_total(tally.counts)).astype(np.int64)
    shares = counts / max(1, tally.runs)
    exact = bins.chances(law) if isinstance(law, Law) else None
    tallest = float(shares.max() if exact is None else exact.max()) or 1.0
    return HistogramRow(
        id=slug(result.experiment.learner.id),
        place=place,
        name=learner_name(result.experiment),
        bins=bins,
        counts=counts,
        shares=shares,
        exact=exact,
        failing=bins.firsts > passing,
        threshold=result.threshold,
        threshold_text=f"fails: excess > {amount(result.threshold, 4)}",
        top=min(1.0, round_up(1.15 * tallest, finely=exact is not None)),
        readout=read_out(tally, law, result.threshold, badge),
        tally=tally,
        law=law if isinstance(law, Law) else None,
    )


def _ticks(rows: list[HistogramRow], low: float, high: float) -> Ticks:
    if len(rows) == 1 and len(centres := rows[0].bins.centres) <= 3:
        return tuple((float(centre), amount(centre)) for centre in centres)
    return ticks_between(low, high, 8)


def _about_law(rows: list[HistogramRow], laws: list[Answer]) -> str:
    for law in laws:
        if not isinstance(law, Law):
            why = law.reason if isinstance(law, Unavailable) else "The exact law is on its way."
            some = any(isinstance(each, Law) for each in laws) and why == NO_LAW_OF_OWN
            return "Only built-in learners have an exact law." if some else why
    kinds = {"Rings" if len(row.counts) <= MOST_RINGS else "Line" for row in rows}
    return f"{kinds.pop() if len(kinds) == 1 else 'Rings, line'}: the exact law."


def _on_one_scale(rows: list[HistogramRow]) -> tuple[HistogramRow, ...]:
    """Rows share their height, unless that would flatten one of them."""
    return tuple(
        replace(row, top=max(other.top for other in rows if other.top <= 1.35 * row.top))
        for row in rows
    )


def _flags(construction: Construction) -> ErrorFlags | None:
    """Only where labels have no noise: on a cube the Bayes classifier is the best in the class."""
    if construction.domain.has_every_labeling:
        return None
    at = construction.bayes_error - construction.best_error
    best = f"best in class: error {amount(construction.best_error, 4)}"
    bayes = f"Bayes error {amount(construction.bayes_error, 4)}"
    least = amount(construction.bayes_error, 4)
    both = (f"{best}; best of all rules (Bayes): {least}", f"{best}; {bayes}")
    if not at:
        both = (
            f"best in class, and of all rules (Bayes): error {least}",
            f"best in class = {bayes}",
        )
    return ErrorFlags(
        float(at), bayes, best, both, (construction.best_error, construction.bayes_error)
    )


def _badge(result: SimulatedRuns, results: Results, shown: Shown | None) -> str:
    experiment = result.experiment
    if experiment.construction.domain.has_every_labeling:
        return ""
    if job := watch_job(result):  # Its code promises nothing, so only what was seen is said.
        trial, learner = results(job), experiment.learner
        if shown and shown.output_of(learner) and not shown.stays_in_class(learner):
            return "improper"
        if not isinstance(trial, Trial):
            return ""
        return "improper" if trial.outside else "proper so far"
    return "proper" if experiment.learner.is_proper(experiment.construction) else "improper"
