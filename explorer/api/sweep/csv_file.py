"""The file of a sweep: rows as they finish, and at the end all of them in order."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from explorer.api.common.replacing import check_replacing
from explorer.api.sweep.rows import SweepRow, columns_for
from explorer.files.disk import cause_of, read_start, write_file
from explorer.files.spreadsheet import safe_csv
from explorer.labs.wording import counted
from explorer.models.constructions.registry import CONSTRUCTIONS
from explorer.models.errors import InputError, quoted


def check_csv_destination(path: Path, inputs: Iterable[object], force: bool = False) -> None:
    """The tables of `custom` are CSV files too, and must not be written over."""
    if path.suffix.lower() != ".csv":
        raise InputError(f"Cannot write a sweep to {quoted(path.name)}: it must end in .csv.")
    if any(_is_same_file(path, name) for name in inputs):
        raise InputError(f"Cannot write {path}: the sweep reads it. Choose another name.")
    check_replacing(path, force, "a sweep with only its own columns", _is_sweep)


def _is_same_file(path: Path, name: object) -> bool:
    with suppress(OSError, ValueError):
        return isinstance(name, str | os.PathLike) and path.samefile(name)
    return False


def _is_sweep(path: Path) -> bool:
    header = read_start(path).splitlines()[0].decode("utf-8-sig", "replace").split(",")
    parameters = [each.name for kind in CONSTRUCTIONS.values() for each in kind.parameters]
    return {"construction", "mean", "method"} <= set(header) <= set(columns_for(parameters))


def csv_bytes(columns: Sequence[str], rows: Iterable[SweepRow]) -> bytes:
    return safe_csv(columns, (list(row.cells().values()) for row in rows))


class CsvFile:
    """An older file gives way only to a row with numbers in it."""

    def __init__(self, path: Path, columns: Sequence[str]) -> None:
        self._path, self._columns = path, columns
        self._rows: list[SweepRow] = []
        self.begun = False
        if not path.exists():
            self._write_all()

    def add(self, rows: Sequence[SweepRow]) -> None:
        self._rows += rows
        if self.begun:
            self._append(csv_bytes(self._columns, rows).partition(b"\n")[2])
        elif any(row.mean is not None for row in rows):
            self._write_all()

    def put_in_order(self) -> None:
        if self.begun:
            self._write_all()

    def fate(self, planned: int) -> str:
        if not self.begun:
            return f"No row has numbers, so {self._path} is as it was."
        share = f"{len(self._rows):,} of " if len(self._rows) < planned else ""
        return f"Wrote {share}{counted(planned, 'row')} to {self._path}."

    def _write_all(self) -> None:
        in_order = sorted(self._rows, key=lambda row: row.number)
        write_file(self._path, csv_bytes(self._columns, in_order))
        self.begun = True

    def _append(self, lines: bytes) -> None:
        """Write in one call to the system, so that a kill leaves whole lines."""
        try:
            with self._path.open("ab", buffering=0) as file:
                size = file.tell()
                if file.write(lines) < len(lines):
                    file.truncate(size)
                    raise InputError(f"Cannot write {self._path}: there is no room for more rows.")
        except OSError as error:
            raise InputError(f"Cannot write {self._path}: {cause_of(error)}.") from None
