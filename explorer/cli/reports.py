"""What each command reports. Scripts depend on the JSON keys: add to them, never rename."""

from collections.abc import Callable
from fractions import Fraction
from pathlib import Path

import numpy as np

from explorer.cli.output import Report, Table
from explorer.files.lectures import LECTURES, scene_entries
from explorer.labs.pictures.bins import Bins
from explorer.labs.registry import LABS
from explorer.labs.scene import Result, Scene
from explorer.labs.wording import amount, counted, settings_of, small_amount
from explorer.models.arrays import Floats, Ints
from explorer.models.classes import CLASSES
from explorer.models.constructions import CONSTRUCTIONS
from explorer.models.experiment import Experiment, last_passing_step
from explorer.models.laws.law import Law
from explorer.models.learners import LEARNERS
from explorer.models.numbers import write_number
from explorer.models.parameters import Parameter

_MOST_ROWS = 21


def catalogue() -> Report:
    lectures = [(name, title, len(scene_entries(name))) for name, title in LECTURES.items()]

    def for_scripts() -> dict[str, object]:
        return {
            "labs": [
                {"id": lab.id, "title": lab.title, "question": lab.question}
                for lab in LABS.values()
            ],
            "constructions": [
                {
                    "id": kind.id,
                    "summary": kind.summary,
                    "parameters": [_parameter(each) for each in kind.parameters],
                    "m": kind.default_examples,
                }
                for kind in CONSTRUCTIONS.values()
            ],
            "learners": [{"id": each.id, "summary": each.summary} for each in LEARNERS.values()],
            "classes": [{"id": kind.id, "summary": kind.summary} for kind in CLASSES.values()],
            "lectures": [
                {"id": name, "title": title, "scenes": scenes} for name, title, scenes in lectures
            ],
        }

    def for_people() -> list[str | Table]:
        constructions = [
            (kind.id, " ".join(map(_with_default, kind.parameters)), kind.summary)
            for kind in CONSTRUCTIONS.values()
        ]
        return [
            Table([(lab.id, lab.question) for lab in LABS.values()], ("lab", "question")),
            Table(constructions, ("construction", "defaults", "family")),
            Table([(each.id, each.summary) for each in LEARNERS.values()], ("learner", "rule")),
            Table([(kind.id, kind.summary) for kind in CLASSES.values()], ("class", "shapes")),
            Table(
                [(name, str(scenes), title) for name, title, scenes in lectures],
                ("lecture", "scenes", "title"),
            ),
        ]

    return Report(for_scripts, for_people)


def exact(experiment: Experiment, law: Law, threshold: Fraction) -> Report:
    def written(value: float) -> str:
        return small_amount(value, law.resolution, digits=10)

    return Report(
        lambda: {
            **settings_object(experiment, threshold),
            "law": _values(law.unit, law.steps, "probability", law.probabilities),
            "mean": law.mean,
            "failure": law.failure(threshold),
            "resolution": law.resolution,
        },
        lambda: [
            *_heading(experiment, "exact"),
            _table(law.unit, law.steps, law.probabilities, threshold, "probability", written),
            "",
            f"mean excess: {small_amount(law.mean, law.mean_resolution, digits=10)}",
            f"{_failing(threshold)}: {written(law.failure(threshold))}",
        ],
    )


def simulated(scene: Scene) -> Report:
    def for_scripts() -> dict[str, object]:
        first, *rivals = map(_simulated_object, scene.results)
        return {**first, "rivals": rivals}

    return Report(
        for_scripts,
        lambda: [part for result in scene.results for part in ("", *_simulated_parts(result))][1:],
    )


def exported(paths: list[Path], remarks: tuple[str, ...] = ()) -> Report:
    return Report(
        lambda: {"files": [str(path) for path in paths], "remarks": list(remarks)},
        lambda: [f"Wrote {path}" for path in paths],
    )


def _simulated_object(result: Result) -> dict[str, object]:
    tally = result.tally
    return {
        **settings_object(result.experiment, result.threshold),
        "law": _values(tally.unit, tally.steps, "count", tally.counts),
        "trials": tally.runs,
        "seed": result.seed,
        "mean": tally.mean,
        "mean_interval": tally.mean_interval(),
        "failure": tally.failure(result.threshold),
        "failure_interval": tally.failure_interval(result.threshold),
    }


def _simulated_parts(result: Result) -> list[str | Table]:
    tally, threshold = result.tally, result.threshold

    def row(name: str, value: float, interval: tuple[float, float] | None) -> str:
        ends = " to ".join(amount(end, 6) for end in interval or ())
        return f"{name}: {amount(value, 6)}" + (ends and f" (95% interval {ends})")

    return [
        *_heading(
            result.experiment, f"simulated, {counted(tally.runs, 'run')}, seed {result.seed}"
        ),
        _table(tally.unit, tally.steps, tally.counts, threshold, "runs", lambda n: f"{n:,.0f}"),
        "",
        row("mean excess", tally.mean, tally.mean_interval()),
        row(_failing(threshold), tally.failure(threshold), tally.failure_interval(threshold)),
    ]


def _parameter(parameter: Parameter) -> dict[str, object]:
    default = parameter.default
    return {
        "name": parameter.name,
        "default": None if default is None else _json_number(default),
        "allowed": parameter.allowed,
        "help": parameter.help,
    }


def _with_default(parameter: Parameter) -> str:
    if parameter.default is None:
        return f"[{parameter.name}]"
    return f"{parameter.name}={write_number(parameter.default)}"


def _json_number(value: Fraction | int) -> int | float:
    return int(value) if value.denominator == 1 else float(value)


def settings_object(experiment: Experiment, threshold: Fraction) -> dict[str, object]:
    values = experiment.construction.in_force
    return {
        "construction": experiment.construction.id,
        "parameters": {name: _json_number(value) for name, value in values.items()},
        "parameters_exact": {name: str(value) for name, value in values.items()},
        "m": experiment.m,
        "best_error": float(experiment.construction.best_error),
        "bayes_error": float(experiment.construction.bayes_error),
        "learner": experiment.learner.name,
        "ties": experiment.ties.value,
        "truth": experiment.truth,
        "threshold": float(threshold),
        "threshold_exact": str(threshold),
    }


def _values(unit: Fraction, steps: Ints, key: str, weights: Floats | Ints) -> list[object]:
    excesses = (step * unit for step in steps.tolist())
    return [
        {"excess": float(excess), "excess_exact": str(excess), key: weight}
        for excess, weight in zip(excesses, weights.tolist(), strict=True)
    ]


def _heading(experiment: Experiment, method: str) -> list[str]:
    remark = experiment.learner.remark(experiment.construction)
    title = f"{experiment.construction.id}: {', '.join(settings_of(experiment))} ({method})"
    return [title, *([remark] if remark else [])]


def _failing(threshold: Fraction) -> str:
    return f"chance of failing (excess > {write_number(threshold)})"


def _table(
    unit: Fraction,
    steps: Ints,
    weights: Floats | Ints,
    threshold: Fraction,
    heading: str,
    written: Callable[[float], str],
) -> Table:
    """One row a value while that is short, and otherwise one row a range."""
    firsts, lasts, totals = steps, steps, weights
    if len(steps) > _MOST_ROWS:
        low, high = steps[[0, -1]] * float(unit)
        bins = Bins.over(low, high, unit, threshold, 0, 1, most=_MOST_ROWS - 1)
        starts = np.unique(np.searchsorted(steps, bins.firsts))
        starts = starts[starts < len(steps)]
        firsts, lasts = steps[starts], steps[np.append(starts[1:], len(steps)) - 1]
        totals = np.add.reduceat(weights, starts)
    passing = last_passing_step(threshold, unit)
    rows = [
        (
            " to ".join(amount(end * unit, 6) for end in dict.fromkeys((first, last))),
            written(total),
            "fails" if first > passing else "",
        )
        for first, last, total in zip(firsts.tolist(), lasts.tolist(), totals.tolist(), strict=True)
    ]
    return Table(rows, ("excess error", heading, ""))
