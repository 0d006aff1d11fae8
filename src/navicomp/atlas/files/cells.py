"""Rows of text, which every format is turned into, and reading and writing them as CSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from navicomp.atlas.files.report import Report
from navicomp.core.errors import BadInput, quoted

MOST_ROWS = 500_000
MOST_COLUMNS = 200
# Stands for a formula that was saved without its result.
UNCALCULATED = "#UNCALCULATED!"

# What a spreadsheet would run. Apostrophes in front count, so that guarding can be undone exactly.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_ERROR = re.compile(r"#(?:N/[AVD]|NV|[^\W\d][\w/¡¿]*[!?])|#[¡¿]\w+[!?]|#{3,}|Err:\d{3}")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(
    r"(?:\d{4}-\d\d-\d\d|\d\d?([/.-])\d\d?\1\d\d(?:\d\d)?)(?:[ T]\d\d?:.*)?|\d\d?:\d\d:\d\d"
    rf"|\d\d?-{_MONTH}(?:-\d+)?|{_MONTH}-\d\d"
    rf"|(?:\d\d?\.? {_MONTH}\w*|{_MONTH}\w* \d\d?,?) \d{{4}}",
    re.IGNORECASE,
)
_BLANK = frozenset({"", "-", "–", "—", "?", "??", "???", "n/a", "null", "nan", "unknown", "tbd"})
_DITTO = frozenset({'"', "''", "“", "”", "〃", "^", "ditto", "same", "same as above", "as above"})
_END = "end of file"
_SPACE = " \t\r\n\xa0\u200b\ufeff"
_SAMPLE_LINES = 100

Row = tuple[int, list[str]]


class Number(str):
    """A cell that a workbook or JSON stores as a number, so its decimal mark is not in doubt."""


class Listed(str):
    """A JSON list. As text, its items are joined with bars."""

    items: list[Any]


@dataclass
class Cells:
    """The filled rows of a CSV file, a tab or a JSON list, with their line numbers."""

    source: str
    rows: list[Row]
    # The name of the tab, or the key of the JSON list.
    title: str = ""
    hidden_columns: frozenset[int] = frozenset()
    # What separates the cells of a CSV file.
    delimiter: str = ""
    # Whether the first row is the keys of JSON objects.
    keyed: bool = False
    # Whether each row is a lane, so that its name is the lane's.
    of_lanes: bool = False
    # The coordinates of GeoJSON features by line: a list of points, or a list of lines.
    geometry: dict[int, Any] = field(default_factory=dict)


def text_of(value: object) -> str:
    """Return a cell or JSON value as text."""
    if isinstance(value, str):
        return value.strip(_SPACE)
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return Number(str(value).removesuffix(".0"))
    if isinstance(value, list):
        listed = Listed("|".join(map(text_of, value)))
        listed.items = value
        return listed
    return str(value)


def is_blank(cell: str) -> bool:
    """Return whether a cell is empty, or only says that nothing is known."""
    return cell.lower() in _BLANK


def refuse_spoilt(cell: str, *, any_text: bool = False) -> None:
    """Refuse a spreadsheet's error, and a date or a ditto mark too unless `any_text` will do."""
    if cell == UNCALCULATED:
        raise BadInput("is a formula with no stored value; open the workbook and save it again")
    if _ERROR.fullmatch(cell):
        raise BadInput(f"is the spreadsheet error {cell}")
    if any_text:
        return
    if cell.lower() in _DITTO:
        raise BadInput("only points to the row above")
    if _DATE.fullmatch(cell):
        raise BadInput(f"is a date, {quoted(cell)}, which a spreadsheet may have made of it")


def filled_rows(source: str, rows: Iterable[Row]) -> list[Row]:
    """Return the rows that hold anything, or refuse a table that is too large."""
    filled = []
    for line, row in rows:
        if len(row) > MOST_COLUMNS and any(row[MOST_COLUMNS:]):
            raise too_wide(source)
        if any(row):
            filled.append((line, row[:MOST_COLUMNS]))
        if len(filled) > MOST_ROWS:
            raise BadInput(f"{source} has more than the limit of {MOST_ROWS:,} rows")
    return filled


def too_wide(source: str) -> BadInput:
    return BadInput(f"{source} has more than the limit of {MOST_COLUMNS} columns")


def read_csv(name: str, text: str, report: Report) -> Cells:
    # csv.Sniffer is misled by title rows and by apostrophes in names.
    top = [line for line in text[:100_000].splitlines() if line.strip()][:_SAMPLE_LINES]
    delimiter = max(",;\t|", key=lambda mark: _regularity(top, mark))
    rows = filled_rows(name, _delimited(name, text, delimiter, report))
    return Cells(name, rows, delimiter=delimiter)


def write_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Return rows as CSV.

    Text that a spreadsheet would run as a formula gets an apostrophe, which reading removes.
    """
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in chain([header], rows)
    )
    return out.getvalue()


def _delimited(name: str, text: str, delimiter: str, report: Report) -> Iterator[Row]:
    # A quote left open swallows the rest of the file, and this last line with it.
    lines = chain(io.StringIO(text, newline=""), [_END])
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line, row, next_line = 0, list[str](), 1
    try:
        for following in reader:
            if next_line > line + 1 and any(_holds_a_row(cell, row, delimiter) for cell in row):
                problem = 'a cell in " marks runs over lines that look like rows, from line'
                report.warn_of(problem, str(line))
            unguarded = (c[1:] if c[:1] == "'" and _FORMULA.match(c) else c for c in row)
            yield line, [cell.strip(_SPACE) for cell in unguarded]
            line, row, next_line = next_line, following, reader.line_num + 1
    except csv.Error:
        line, row = next_line, []
    if row != [_END]:
        raise BadInput(f'{name}, line {line}: a cell never ends; look for an unclosed " mark')


def _holds_a_row(cell: str, row: list[str], delimiter: str) -> bool:
    return any(line.count(delimiter) == len(row) - 1 for line in cell.splitlines()[1:])


def _regularity(lines: list[str], delimiter: str) -> tuple[int, int]:
    """Return how many lines this delimiter splits, and how many of those to one width."""
    widths = Counter(len(next(csv.reader([line], delimiter=delimiter))) for line in lines)
    del widths[1]
    return widths.total(), max(widths.values(), default=0)
