"""The `complexity` command."""

from argparse import ArgumentParser, Namespace
from fractions import Fraction

from explorer.cli.experiments import add_experiment, read_experiment
from explorer.cli.output import Report, show
from explorer.cli.reports import settings_object
from explorer.labs.wording import counted, settings_of
from explorer.models.complexity.envelope import Envelope, Knob, knobs_of
from explorer.models.complexity.search import Complexity, examples_needed
from explorer.models.complexity.theorems import Bound, enough, ruled_out
from explorer.models.constructions.base import Construction
from explorer.models.errors import InputError, quoted
from explorer.models.experiment import Experiment, read_threshold
from explorer.models.numbers import write_number
from explorer.models.parameters import DELTA

DESCRIPTION = "Find how many examples a learner needs on a family."


def add_arguments(parser: ArgumentParser) -> None:
    add_experiment(parser)
    default = write_number(DELTA.read(DELTA.default))
    parser.add_argument(
        "--delta", metavar="D", default=default, help=f"{DELTA.help} Default: {default}."
    )
    parser.add_argument(
        "--worst", metavar="WHAT", help="margin or mass: choose the worst one anew for each m"
    )


def run(options: Namespace) -> None:
    if options.m is not None:
        raise InputError(f"-m {options.m} has no use here: complexity finds m. Leave it out.")
    if len(options.learner or ()) > 1:
        raise InputError("--learner is given more than once. complexity takes one learner.")
    experiment, delta = read_experiment(options), DELTA.read(options.delta)
    family, threshold = experiment.construction, read_threshold(options.threshold)
    if threshold is None:
        threshold = family.default_threshold
    knob = _read_knob(options.worst, family)
    needed = Envelope(family, knob).examples_needed if knob else examples_needed
    found = needed(experiment, threshold, delta)
    show(_report(experiment, threshold, delta, knob, found), options.json)


def _read_knob(text: str | None, family: Construction) -> Knob | None:
    allowed = [knob.value for knob in knobs_of(family)]
    if text is not None and text not in allowed:
        advice = f"It must be {' or '.join(allowed)}." if allowed else "Leave it out."
        raise InputError(
            f"--worst cannot be {quoted(text)}: {family.id} has no such thing to choose. {advice}"
        )
    return None if text is None else Knob(text)


def _report(
    experiment: Experiment,
    threshold: Fraction,
    delta: Fraction,
    knob: Knob | None,
    found: Complexity,
) -> Report:
    lower = ruled_out(experiment.construction, threshold, delta)
    upper = enough(experiment, threshold, delta)
    settings = [each for each in settings_of(experiment) if not each.startswith("m = ")]
    return Report(
        lambda: {
            **settings_object(experiment, threshold),
            "delta": float(delta),
            "delta_exact": str(delta),
            "worst": knob and knob.value,
            "m": found.m,
            "reason": found.reason,
            "checked_to": found.checked_to,
            "method": found.method,
            "at_least": found.at_least,
            "monotone": found.monotone,
            "m_interval": found.between,
            "ruled_out": _bound_object(lower),
            "enough": _bound_object(upper),
        },
        lambda: [
            f"{experiment.construction.id}: {', '.join(settings)}",
            f"goal: P(excess > {write_number(threshold)}) ≤ {write_number(delta)}"
            + (f", against the worst {knob.value} found for each m" if knob else ""),
            "",
            *_answer(found),
            *_theorems(experiment, lower, upper),
        ],
    )


def _bound_object(bound: Bound | None) -> dict[str, object] | None:
    if bound is None:
        return None
    return {"source": bound.source, "m": bound.m, "reason": bound.silent or None}


def _answer(found: Complexity) -> list[str]:
    if found.m is None:
        return [f"examples needed: not found ({found.method})", str(found.reason)]
    method: str = found.method
    if found.at_least:
        method = "the worst found" + ", simulated" * (method == "simulated")
    if found.between:
        low, high = found.between
        method += f"; 95% intervals leave {low:,} " + (f"to {high:,}" if high else "or more")
    return [
        f"examples needed: {'at least ' * found.at_least}{found.m:,} ({method})",
        "The chance of failing never rises with m, so every larger m is enough."
        if found.monotone and not found.at_least
        else "Each chance is for the worst value found. Another might need more examples."
        if found.monotone
        else f"The curve need not be monotone. Larger m were spot-checked to {found.checked_to:,}.",
    ]


def _theorems(experiment: Experiment, lower: Bound | None, upper: Bound | None) -> list[str]:
    lines = []
    if lower and lower.m is None:
        lines.append(f"{lower.source} {lower.silent}.")
    elif lower:
        caveat = " It does not bind one fixed truth." if experiment.truth else ""
        sizes = f"m ≤ {lower.m:,}" if lower.m else "only m = 0"
        lines.append(f"{lower.source} rules out {sizes} for every learner.{caveat}")
    if upper and upper.m:
        lines.append(f"{upper.source} promises success from {counted(upper.m, 'example')}.")
    return lines
