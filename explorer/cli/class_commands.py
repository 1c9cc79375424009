"""The commands about classes, and the tables that other commands read."""

import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from explorer.cli.output import Report, Table, progress, show
from explorer.files.tables import Reading, Source, read_class, read_distribution, read_points
from explorer.labs.pictures.inspection import facts
from explorer.labs.wording import counted, hypotheses
from explorer.models.classes import make_class
from explorer.models.classes.base import Witness
from explorer.models.classes.growth import sauer_bound
from explorer.models.constructions.custom import matched
from explorer.models.errors import InputError, quoted
from explorer.models.finite.consequences import consequences
from explorer.models.finite.inspection import Finding, Inspection, inspect_class
from explorer.models.finite.tables import Distribution, FiniteClass
from explorer.models.parameters import Parameter

T = TypeVar("T")

_SECONDS = Parameter("--seconds", "", "", low=0, high=86_400)


def _read(path: Path, reader: Callable[[Source], Reading[T]]) -> T:
    reading = reader(Source.from_path(path))
    for notice in reading.notices:
        print(f"pac-explorer: note on {path.name}: {notice}", file=sys.stderr)
    return reading.value


def with_tables_read(given: dict[str, object]) -> dict[str, object]:
    """The parameters of `custom`, with its two files in place of their names."""
    if set(given) != {"hypotheses", "distribution"}:
        return given
    table: FiniteClass = _read(Path(str(given["hypotheses"])), read_class)
    distribution: Distribution = _read(Path(str(given["distribution"])), read_distribution)
    for notice in matched(table, distribution)[2]:
        print(f"pac-explorer: note: {notice}", file=sys.stderr)
    return {"hypotheses": table, "distribution": distribution}


def shatter(options: Namespace) -> None:
    settings = [word for word in options.words if "=" in word and not Path(word).is_file()]
    files = [word for word in options.words if word not in settings]
    if len(files) != 1 or len(settings) > 1:
        given = " ".join(options.words)
        raise InputError(f"{quoted(given)} is not one file of points, with at most k=K before it.")
    shapes = make_class(options.shapes, dict(word.split("=", 1) for word in settings))
    read = _read(
        Path(files[0]),
        lambda source: read_points(source, 1 if shapes.on_a_line else 2, options.transpose),
    )
    n, count, dimension = len(read.points), shapes.count(read.points), shapes.vc_dimension
    answer = None if read.labels is None else shapes.decide(read.points, read.labels)
    why = None
    if answer is not None:
        why = answer.description if isinstance(answer, Witness) else answer.reason
    verdict = "shattered" if count == 2**n else "not shattered"
    lines = [
        f"{shapes.name} on {counted(n, 'point')}: {count:,} of {2**n:,} labelings; {verdict}.",
        f"VC dimension {'infinite' if dimension is None else dimension}; "
        f"Sauer's bound is {sauer_bound(n, dimension):,}.",
    ]
    if why:
        lines.append(
            f"The file's labels are {'' if isinstance(answer, Witness) else 'im'}possible. {why}"
        )
    report: dict[str, object] = {
        "class": shapes.id,
        "k": shapes.k if shapes.k_parameter else None,
        "points": n,
        "labelings": count,
        "shattered": count == 2**n,
        "vc_dimension": dimension,
        "sauer_bound": sauer_bound(n, dimension),
        "labels_realised": None if answer is None else isinstance(answer, Witness),
        "reason": why,
    }
    show(Report(lambda: report, lambda: lines), options.json)


def inspect(options: Namespace) -> None:
    seconds = float(_SECONDS.read(options.seconds))
    try:
        table = _read(
            options.file, lambda source: read_class(source, options.form, options.transpose)
        )
    except InputError as error:
        if options.form != "matrix" or not options.file.is_file():
            raise
        raise InputError(f"{error} If it is no matrix, give --as sets or --as edges.") from None
    with progress("Searching", 100) as advance:
        found = inspect_class(
            table, seconds, on_progress=lambda so: advance(round(100 * so.progress))
        )
    show(
        Report(lambda: _inspection_object(table, found), lambda: _inspection_parts(table, found)),
        options.json,
    )


def _inspection_object(table: FiniteClass, found: Inspection) -> dict[str, object]:
    def witness(finding: Finding) -> dict[str, object]:
        return {
            "bounds": [finding.low, finding.high],
            "points": [table.points[column] for column in finding.columns],
            "hypotheses": [table.hypotheses[row] for row in finding.rows],
        }

    unshattered = found.unshattered
    missing = [int(label) for label in found.missing_labeling]
    return {
        "points": found.points,
        "hypotheses": found.hypotheses,
        "vc_dimension": found.vc_dimension.low,
        "exact": found.exact,
        "diameter": found.diameter.low,
        "disagreement": found.disagreement.low,
        "simple": found.simple,
        "smallest_unshattered": None if unshattered is None else unshattered.high,
        "growth": [
            {"n": n, "bounds": [each.low, each.high]} for n, each in enumerate(found.growth)
        ],
        "witnesses": {
            "vc_dimension": witness(found.vc_dimension),
            "diameter": witness(found.diameter),
            "disagreement": witness(found.disagreement),
            "smallest_unshattered": unshattered
            and {**witness(unshattered), "missing_labeling": missing},
        },
    }


def _inspection_parts(table: FiniteClass, found: Inspection) -> list[str | Table]:
    rows = [
        (fact.name, fact.value, fact.detail) for fact in facts(table, found, "", len(found.growth))
    ]
    cut_short = "" if found.exact else " The search was cut short: a range is a pair of bounds."
    return [
        f"{hypotheses(found.hypotheses)}, not counting repeats, "
        f"on {counted(found.points, 'point')}.{cut_short}",
        Table(rows, ("", "value", "witness")),
        "",
        "Growth function from n = 0: " + "; ".join(map(str, found.growth)),
        "",
        *(f"{each.question} {each.answer} ({each.source})" for each in consequences(found)),
    ]
