"""The `rates` command."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from fractions import Fraction

from explorer.cli.experiments import add_json
from explorer.cli.output import Report, Table, progress, show
from explorer.labs.rates.plots import exponent_text
from explorer.models.complexity.theorems import erm_upper_bound
from explorer.models.numbers import write_number
from explorer.models.rates.bounds import theorem_lower_bound
from explorer.models.rates.curves import Curve, Point, Rates, compute_rates, plan
from explorer.models.rates.regimes import SETTINGS, Settings

DESCRIPTION = "Fit how the examples needed grow with 1/ε and with d, in six settings."


def add_arguments(parser: ArgumentParser) -> None:
    for each in SETTINGS:
        parser.add_argument(
            f"--{each.name}",
            metavar=each.name[0].upper(),
            default=each.default,
            help=f"{each.help} Default: {each.default}.",
        )
    add_json(parser)


def run(options: Namespace) -> None:
    settings = Settings.read(options.d, options.epsilon, options.delta, options.a)
    with progress("Points", len(plan(settings).points)) as on_progress:
        rates = compute_rates(settings, publish=lambda so_far: on_progress(so_far.done))
    show(Report(lambda: _for_scripts(rates), lambda: _for_people(rates)), options.json)


def _for_scripts(rates: Rates) -> dict[str, object]:
    settings = rates.settings
    curves = []
    for curve, by_d in zip(rates.by_epsilon, rates.by_d, strict=True):
        regime = curve.regime
        against_d = {
            "d": [point.d for point in by_d.points],
            "epsilon": float(settings.epsilon),
            **_measured(by_d, settings.delta),
        }
        curves.append(
            {
                "id": regime.id,
                "construction": regime.construction,
                "learner": regime.learner,
                "d": curve.points[0].d,
                "epsilon": [float(point.epsilon) for point in curve.points],
                **_measured(curve, settings.delta),
                "expected_exponent": float(regime.expected(settings.noise)),
                "against_d": against_d,
            }
        )
    return {
        "d": settings.d,
        "delta": float(settings.delta),
        "a": float(settings.noise),
        "curves": curves,
    }


def _measured(curve: Curve, delta: Fraction) -> dict[str, object]:
    answers = [point.needed for point in curve.points if point.needed]
    families = [point.experiment.construction for point in curve.points]
    return {
        "m": [answer.m for answer in answers],
        "exponent": curve.exponent,
        "method": [answer.method for answer in answers],
        "checked_to": [answer.checked_to for answer in answers],
        "reason": [answer.reason or None for answer in answers],
        "threshold": [float(family.default_threshold) for family in families],
        "parameters": [
            {name: str(value) for name, value in family.in_force.items()} for family in families
        ],
        **_bounds(curve, delta),
    }


def _bounds(curve: Curve, delta: Fraction) -> dict[str, list[int]]:
    if curve.regime.id != "agnostic":
        return {}
    settings = [(point.d, point.epsilon, delta) for point in curve.points]
    return {
        "lower_bound": [int(theorem_lower_bound(*each)) for each in settings],
        "upper_bound": [erm_upper_bound(*each) for each in settings],
    }


def _for_people(rates: Rates) -> list[str | Table]:
    settings = rates.settings
    theory = [f"{float(curve.regime.expected(settings.noise)):g}" for curve in rates.by_epsilon]
    epsilons = [f"ε = {write_number(point.epsilon)}" for point in rates.by_epsilon[0].points]
    dimensions = [f"d = {point.d}" for point in rates.by_d[0].points]
    needed = [point.needed for point in rates.points if point.needed]
    simulated = any(answer.method != "exact" for answer in needed)
    return [
        f"Examples needed to fail with chance at most {write_number(settings.delta)} "
        f"({'exact, or simulated where marked ~' if simulated else 'exact'}).",
        f"First at d = {settings.d} (blocks: one block), then at ε = "
        f"{write_number(settings.epsilon)}. Tsybakov noise has a = {write_number(settings.noise)}.",
        _table(rates.by_epsilon, epsilons, theory, settings.delta),
        _table(rates.by_d, dimensions, ["1"] * len(rates.by_d), settings.delta),
        "The slopes against d come close to 1 only when d is much larger than ln(1/δ).",
        *sorted({f"A point is missing. {each.reason}" for each in needed if each.m is None}),
    ]


def _table(
    curves: Sequence[Curve], headings: Sequence[str], theory: Sequence[str], delta: Fraction
) -> Table:
    rows = []
    for curve, expected in zip(curves, theory, strict=True):
        rows.append([curve.regime.id, *map(_count, curve.points), exponent_text(curve), expected])
        for name, values in _bounds(curve, delta).items():
            rows.append([f" {name.replace('_', ' ')}", *(f"{m:,}" for m in values), "", ""])
    return Table(rows, ["curve", *headings, "slope", "theory"])


def _count(point: Point) -> str:
    if point.needed is None or point.m is None:
        return "none"
    return f"{'' if point.needed.method == 'exact' else '~'}{point.m:,}"
