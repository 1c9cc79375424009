"""`pac-explorer sweep`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from explorer.api.sweeping.carrying_out import carry_out
from explorer.api.sweeping.csv_file import check_csv_destination
from explorer.api.sweeping.plan import METHODS, Plan, make_plan
from explorer.api.sweeping.printing import described
from explorer.api.sweeping.rows import Row, columns_for
from explorer.api.sweeping.values import MOST_COMBINATIONS
from explorer.api.sweeping.workers import workers_for
from explorer.cli.class_commands import with_tables_read
from explorer.cli.experiments import add_json
from explorer.cli.output import Report, progress, show
from explorer.labs.wording import counted
from explorer.models.constructions import CONSTRUCTIONS
from explorer.models.constructions.custom import Custom
from explorer.models.errors import InputError, quoted
from explorer.models.parameters import RUNS, SEED

_STEPS_OF_THE_BAR = 1000
_VALUES = f"""values:
  2,4,8          a list; a comma always separates, so a thousand is 1000 or 1e3
  1..10          every whole number, ends included
  10..100:10     in steps of 10
  10..1e6:x10    each 10 times the one before
A sweep has at most {MOST_COMBINATIONS:,} combinations.

example:
  pac-explorer sweep assouad d=2,4,8 -m 10..1000:x10 --learner erm,coin --out sweep.csv"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = _VALUES
    add = parser.add_argument
    add("construction", metavar="CONSTRUCTION", help=", ".join(CONSTRUCTIONS))
    add("parameters", metavar="NAME=VALUES", nargs="*", default=[], help="see `pac-explorer list`")
    for flag, name, words in (
        ("-m", "VALUES", "examples in a run; default: the lab's opening value"),
        ("--learner", "IDS", "ids or FILE.py:NAME, listed or repeated; default: erm"),
        ("--threshold", "VALUES", "a run fails above this excess; default: the construction's"),
        ("--ties", "RULES", "coin (default), positive or negative"),
        ("--truth", "SIGNS", "hidden members, as in --truth=++,+-,random"),
    ):
        add(flag, metavar=name, action="append", help=words)
    add("--out", metavar="FILE.csv", type=Path, help="gets each row as it finishes")
    add("--method", choices=METHODS, default="auto", help="default: exact where that is in reach")
    add("--trials", metavar="N", default=RUNS.default, help="runs a row; default: %(default)s")
    add("--seed", metavar="S", default=SEED.default, help="default: %(default)s")
    add("--patience", metavar="SECONDS", help="how long your learner may go without progress")
    add("--workers", metavar="N", help="default: one a core")
    add("--scheduler", metavar="ADDRESS", help="use this Dask cluster, as in tcp://HOST:8786")
    add_json(parser)


def run(options: Namespace) -> None:
    out, parameters = options.out, _parameters(options.parameters)
    where = workers_for(options.workers, None, options.scheduler)
    plan = _plan(options, parameters)
    if out:
        check_csv_destination(out, parameters.values())
    elif not options.json:
        raise InputError("A sweep needs a place for its rows. Give --out FILE.csv, or --json.")
    replaces = bool(out and out.exists())
    finished: list[Row] = []
    warn_of_a_fault = sys.stderr.isatty()

    def on_rows(rows: tuple[Row, ...]) -> None:
        nonlocal warn_of_a_fault
        finished.extend(rows)
        # At once, since the same mistake may be about to spoil hours of work.
        if rows[0].method == "fault" and warn_of_a_fault:
            warn_of_a_fault = False
            print(f"pac-explorer: {rows[0].note} The sweep goes on.", file=sys.stderr)

    try:
        with progress(counted(len(plan), "combination"), _STEPS_OF_THE_BAR) as move:
            rows = carry_out(
                plan, where, out, lambda share: move(int(share * _STEPS_OF_THE_BAR)), on_rows
            )
    except KeyboardInterrupt:
        if out:
            kept = _fate(out, replaces, finished, len(plan))
            print(f"pac-explorer: Interrupted. {kept}", file=sys.stderr)
        raise
    fate = [_fate(out, replaces, rows, len(plan))] if out else []
    show(
        Report(lambda: _for_scripts(plan, rows, out), lambda: [described(rows), *fate]),
        options.json,
    )
    _refuse_failure(rows)


def _parameters(words: list[str]) -> dict[str, object]:
    parameters: dict[str, object] = {}
    for word in words:
        name, equals, value = word.partition("=")
        if not equals:
            raise InputError(
                f"{quoted(word)} is not of the form NAME=VALUES, as in d=2,4,8. "
                "A list has commas and no spaces."
            )
        if name == "m":
            raise InputError(f"Give the numbers of examples as -m {value}, not {word}.")
        if name in parameters:
            raise InputError(f"{name} is given twice. Give it once, with a list such as 2,4,8.")
        parameters[name] = value
    return parameters


def _plan(options: Namespace, parameters: dict[str, object]) -> Plan:
    return make_plan(
        options.construction,
        with_tables_read(parameters) if options.construction == Custom.id else parameters,
        options.m,
        options.learner or "erm",
        options.ties or "coin",
        options.truth,
        options.threshold,
        options.method,
        options.trials,
        options.seed,
        options.patience,
    )


def _fate(out: Path, replaces: bool, rows: list[Row], planned: int) -> str:
    if replaces and all(row.mean is None for row in rows):
        return f"No row has numbers, so {out} is as it was."
    share = f"{len(rows):,} of " if len(rows) < planned else ""
    return f"Wrote {share}{counted(planned, 'row')} to {out}."


def _for_scripts(plan: Plan, rows: list[Row], out: Path | None) -> dict[str, object]:
    return {
        "construction": plan.base.id,
        "file": out and str(out),
        "columns": columns_for(plan.parameters),
        "rows": [
            {
                **row.cells(),
                "parameters_exact": {k: str(v) for k, v in row.parameters.items() if v is not None},
                "threshold_exact": None if row.threshold is None else str(row.threshold),
            }
            for row in rows
        ],
    }


def _refuse_failure(rows: list[Row]) -> None:
    if faults := [row for row in rows if row.method == "fault"]:
        raise InputError(
            f"A learner faulted in {len(faults):,} of {counted(len(rows), 'row')}. "
            f"First: {faults[0].note}"
        )
    if all(row.mean is None for row in rows):
        raise InputError(f"No row has numbers. First: {rows[0].note}")
