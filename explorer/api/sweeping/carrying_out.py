"""A plan, its workers and its file, put together."""

from collections.abc import Callable
from contextlib import AbstractContextManager, closing, suppress
from pathlib import Path

from explorer.api.sweeping.csv_file import CsvFile
from explorer.api.sweeping.plan import Plan
from explorer.api.sweeping.rows import Row, columns_for
from explorer.api.sweeping.running import finished_rows
from explorer.api.sweeping.workers import Workers
from explorer.models.errors import InputError


def carry_out(
    plan: Plan,
    where: AbstractContextManager[Workers],
    out: Path | None,
    on_progress: Callable[[float], None],
    on_rows: Callable[[tuple[Row, ...]], None] = lambda rows: None,
) -> list[Row]:
    """Every row, in order. `on_rows` hears of rows once they are safe."""
    rows: list[Row] = []
    with where as workers:
        file = out and CsvFile(out, columns_for(plan.parameters))
        try:
            with closing(finished_rows(plan, workers, on_progress)) as finishing:
                for some in finishing:
                    if file:
                        file.add(some)
                    rows += some
                    on_rows(some)
        except BaseException:
            # The rows are there already, and the first error is the one to report.
            with suppress(InputError):
                if file:
                    file.put_in_order()
            raise
    if file:
        file.put_in_order()
    return sorted(rows, key=lambda row: row.number)
