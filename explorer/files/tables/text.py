"""From bytes to numbered lines, and from lines to cells."""

import codecs
import csv
import re

from explorer.files.tables.cells import DECIMAL_COMMA
from explorer.files.tables.source import Report
from explorer.models.errors import quoted

Line = tuple[int, str]

MOST_LINES = 2 * 10**6
SPACES = " "
SEPARATORS = "\t;|,"
"""The comma comes last, because it may be a decimal mark beside any of the others."""

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_QUOTED = re.compile(r'"[^"]*"')
# Short brackets hold together, for the sake of P(y = 1).
_WORD = re.compile(r'"((?:[^"]|"")*)"(?!\S)|((?:\([^()]{0,20}\)|\S)+)')


def read_lines(data: bytes, report: Report) -> list[Line]:
    """The lines that are not blank, numbered as an editor numbers them."""
    try:
        text = _decode(data)
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise report.refusal("it is neither text nor xlsx; save the table as CSV (UTF-8) or xlsx")
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    text = text.replace("\ufeff", "").replace("\u200b", "")
    if text.count("\n") > MOST_LINES:
        raise report.refusal(f"it has more than {MOST_LINES:,} lines; use a smaller table")
    return [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252")


def take_declared_separator(lines: list[Line]) -> str | None:
    """Removes Excel's first line "sep=;"."""
    if lines and (match := re.fullmatch(r'"?sep=(.)"?[\s,;]*', lines[0][1], re.I)):
        del lines[0]
        return match[1]
    return None


def find_separator(lines: list[Line], ragged: bool = False) -> str:
    """The one on most lines. Where rows are `ragged`, many lines may need none."""
    sample = lines if ragged or len(lines) <= 100 else lines[:50] + lines[-50:]
    bare = [_QUOTED.sub("q", line) for _, line in sample]
    if _commas_are_decimal(bare) and not ragged:
        bare = [line.replace(",", ".") for line in bare]
    counts = {mark: sum(mark in line for line in bare) for mark in SEPARATORS}
    for mark, count in counts.items():
        # Titles may outnumber the rows of a short table, but they do not end it.
        if count > len(bare) / 2 or (count > 1 and mark in bare[-1] and mark in bare[-2]):
            return mark
    commonest = max(counts, key=counts.__getitem__)
    if counts[commonest] and (ragged or commonest in bare[-1] or _is_cut_short(bare, commonest)):
        return commonest
    return SPACES


def _is_cut_short(lines: list[str], mark: str) -> bool:
    """Whether the last line lacks a separator only because it has one cell."""
    return len(lines[-1].split()) == 1 and mark in lines[-2] and " " not in lines[-2].strip()


def _commas_are_decimal(lines: list[str]) -> bool:
    """As in "0,5 1,25", where spaces separate the cells."""
    split = [line.split() for line in lines if "," in line]
    decimal = [
        len(words) > 1 and all(DECIMAL_COMMA.fullmatch(word) for word in words if "," in word)
        for words in split
    ]
    return sum(decimal) >= len(decimal) / 2 and all(decimal[-1:])


def split_lines(lines: list[Line], separator: str, report: Report) -> list[tuple[int, list[str]]]:
    if separator == SPACES:
        return [(number, split_words(line)) for number, line in lines]
    if not any('"' in line for _, line in lines):
        # Unlike csv, this has no limit on the length of a cell, which a bit string may pass.
        return [(number, [*map(str.strip, line.split(separator))]) for number, line in lines]
    padding = re.compile(rf'" +(?={re.escape(separator)}|$)')
    texts = (padding.sub('"', line) + "\n" for _, line in lines)
    rows = []
    start = 0
    try:
        reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
        for cells in reader:
            rows.append((lines[start][0], [cell.replace("\n", " ").strip() for cell in cells]))
            start = reader.line_num
    except (csv.Error, ValueError):
        number, line = lines[start]
        raise report.refusal(
            f"{quoted(line)} has a quotation mark that does not close at the end of a cell; "
            "close or remove it",
            f"row {number}",
        ) from None
    return rows


def split_words(line: str) -> list[str]:
    if '"' not in line and "(" not in line:
        return line.split()
    return [bare or inner.replace('""', '"').strip() for inner, bare in _WORD.findall(line)]
