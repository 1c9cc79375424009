"""The `proof` command."""

import math
from argparse import ArgumentParser, Namespace

from explorer.cli.experiments import add_experiment, read_experiment
from explorer.cli.output import Report, Table, show
from explorer.cli.reports import settings_object
from explorer.labs.proof import wording
from explorer.labs.wording import settings_of
from explorer.models.complexity.readings import read
from explorer.models.errors import InputError
from explorer.models.experiment import read_threshold
from explorer.models.numbers import write_number
from explorer.models.parameters import DELTA
from explorer.models.proofs import ladder_for
from explorer.models.proofs.case import Question
from explorer.models.proofs.prices import Price, prices_of
from explorer.models.proofs.step import Sides, Step

DESCRIPTION = "Each step of the proof, with both sides evaluated."


def add_arguments(parser: ArgumentParser) -> None:
    add_experiment(parser)
    parser.add_argument("--delta", metavar="D", default=DELTA.default, help=DELTA.help)


def run(options: Namespace) -> None:
    if len(options.learner or []) > 1:
        raise InputError("proof takes one --learner. To compare several, use adversary.")
    experiment, threshold = read_experiment(options), read_threshold(options.threshold)
    if threshold is None:
        threshold = experiment.construction.default_threshold
    delta = DELTA.read(options.delta)
    ladder = ladder_for(Question(experiment, threshold, delta))
    prices = prices_of(ladder)
    rows = [(step, step.evaluate(), prices.steps.get(step.id)) for step in ladder.steps]

    reading = read(experiment, threshold, lambda: None) if rows[0][1].missing else None
    outcome = wording.simulated_outcome(reading) if reading else ""

    def for_scripts() -> dict[str, object]:
        return {
            **settings_object(experiment, threshold),
            "delta": float(delta),
            "risk": float(ladder.budget.risk) if ladder.budget else None,
            "examples": prices.exact,
            "simulated": {
                "trials": reading.runs,
                "failure": reading.failure,
                "failure_interval": reading.failure_interval,
                "mean": reading.mean,
                "mean_interval": reading.mean_interval,
            }
            if reading and outcome
            else None,
            "steps": [_step_object(*row) for row in rows],
        }

    def for_people() -> list[str | Table]:
        settings = [*settings_of(experiment), f"t = {write_number(threshold)}"]
        numbered = list(enumerate(ladder.steps, 1))
        return [
            f"{ladder.title}: {', '.join(settings)}, δ = {write_number(delta)}",
            wording.summary(ladder, prices, {step.id: sides for step, sides, _ in rows}),
            Table(
                [_step_row(number, *row) for number, row in enumerate(rows, 1)],
                ("step", "both sides", "standing", "examples" if ladder.budget else "gap"),
            ),
            "",
            *(f"Step {n} needs {step.outside}." for n, step in numbered if step.outside),
            *dict.fromkeys(sides.missing for _, sides, _ in rows if sides.missing),
            *filter(None, [outcome]),
            *(f"Note on step {n}: {step.note.text}" for n, step in numbered if step.note),
        ]

    show(Report(for_scripts, for_people), options.json)


def _step_row(number: int, step: Step, sides: Sides, price: Price | None) -> tuple[str, ...]:
    return (
        f"{number}. {step.title}",
        wording.comparison(step, sides),
        "outside" if step.outside else wording.standing(step),
        f"{wording.figure(price)} {wording.factor(price)}" if price else wording.gap(step, sides),
    )


def _step_object(step: Step, sides: Sides, price: Price | None) -> dict[str, object]:
    return {
        "id": step.id,
        "title": step.title,
        "source": step.source,
        "latex": step.latex,
        "reason": step.reason,
        "left": sides.left if math.isfinite(sides.left) else None,
        "relation": step.relation,
        "right": sides.right if math.isfinite(sides.right) else None,
        "applies": not (step.outside or sides.missing),
        "holds": sides.satisfy(step.relation),
        "needs": step.outside or ("an exact law" if sides.missing else None),
        "vacuous": step.is_vacuous(sides),
        "proved": step.proved,
        "given_away": sides.given_away if sides.satisfy(step.relation) else None,
        "examples": price.stated if price else None,
        "examples_fail": price.is_limit if price else None,
        "note": step.note.text if step.note else None,
    }
