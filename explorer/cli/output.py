"""Print a report as JSON or as tables, and show progress."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass(frozen=True)
class Table:
    rows: Sequence[Sequence[str]]
    headings: Sequence[str]


@dataclass(frozen=True)
class Report:
    """Both forms are built on demand, since a law can have a million values."""

    for_scripts: Callable[[], dict[str, object]]
    for_people: Callable[[], Sequence[str | Table]]


def show(report: Report, as_json: bool) -> None:
    if as_json:
        print(json.dumps(report.for_scripts(), allow_nan=False))
        return
    from rich import box
    from rich.console import Console
    from rich.table import Table as RichTable

    console = Console(markup=False, highlight=False, emoji=False)
    for part in report.for_people():
        if isinstance(part, str):
            console.print(part, soft_wrap=True)
            continue
        table = RichTable(box=box.SIMPLE_HEAD, show_edge=False)
        for heading in part.headings:
            table.add_column(heading, overflow="fold")
        for row in part.rows:
            table.add_row(*row)
        console.print()
        console.print(table)


@contextmanager
def progress(what: str, total: int) -> Iterator[Callable[[int], None]]:
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(what, total=total)
        yield lambda done: bar.update(task, completed=done)
