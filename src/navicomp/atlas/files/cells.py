"""Turning a file into rows of text, whatever its format."""

import csv
import io
import json
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from navicomp.core.errors import BadInput
from navicomp.core.files import MEGABYTE, UserFile
from navicomp.core.names import key_of

MOST_MEGABYTES = 50
MOST_UNPACKED_MEGABYTES = 100
MOST_ROWS = 500_000
MOST_COLUMNS = 200
# How far down a table its header may be.
TOP_ROWS = 50

# What a spreadsheet would run. Apostrophes in front count, so that guarding can be undone exactly.
FORMULA = re.compile(r"'*[=+\-@\t\r]")

_EXCEL_ROWS = 1_048_576
_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[{"\]])')
_END = "end of file"
_SPACE = " \t\r\n\xa0\u200b\ufeff"

Row = tuple[int, list[str]]


class Cells(NamedTuple):
    """A table's rows with their line numbers. In a `keyed` one, the first row is JSON's keys."""

    source: str
    rows: list[Row]
    keyed: bool = False


def open_file(file: UserFile) -> tuple[list[Cells], Any]:
    """Return a file's tables (one for each tab of a workbook) or else its JSON data."""
    if len(file.content) > MOST_MEGABYTES * MEGABYTE:
        raise BadInput(f"{file.name} is larger than the limit of {MOST_MEGABYTES} MB")
    if file.content.startswith(b"PK\x03\x04"):
        return _workbook(file), None
    if file.content.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput(f"{file.name} is an old or locked Excel file; save it as .xlsx or CSV")
    text = file.text().lstrip("\ufeff")
    if not text.strip():
        raise BadInput(f"{file.name} is empty")
    if _JSON.match(text) or file.name.lower().endswith("json"):
        return [], _json(file.name, text)
    return [Cells(file.name, _filled(file.name, _delimited(file.name, text)))], None


def cells_of_objects(source: str, objects: Iterable[tuple[int, Any]]) -> Cells:
    """Return numbered JSON objects as a table.

    Anything that is not an object is a row of blanks.
    """
    listed = [(at, item if isinstance(item, Mapping) else {}) for at, item in objects]
    _check_length(source, len(listed))
    spellings = islice(dict.fromkeys(key for _, item in listed for key in item), MOST_COLUMNS)
    keys = {spelling: key_of(spelling) for spelling in spellings}
    header = list(dict.fromkeys(keys.values()))
    column = {spelling: header.index(key) for spelling, key in keys.items()}
    rows = [(0, header)]
    for at, item in listed:
        row = [""] * len(header)
        for key, value in item.items():
            if key in column:
                row[column[key]] = text_of(value)
        rows.append((at, row))
    return Cells(source, rows, keyed=True)


def text_of(value: object) -> str:
    """Return a cell or JSON value as a CSV would hold it. A list's items are joined with bars."""
    if isinstance(value, str):
        return value.strip(_SPACE)
    if isinstance(value, list):
        return "|".join(text_of(item) for item in value if not isinstance(item, list))
    if value is None or isinstance(value, dict):
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value).removesuffix(".0")


def _json(name: str, text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise BadInput(f"{name}, line {error.lineno}: not valid JSON ({error.msg})") from None
    except (ValueError, RecursionError):
        raise BadInput(f"{name} holds JSON too deeply nested or a number too long") from None


def _delimited(name: str, text: str) -> Iterator[tuple[int, Sequence[object]]]:
    # csv.Sniffer is misled by title rows and by apostrophes in names.
    top = [line for line in text[:100_000].splitlines() if line.strip()][: TOP_ROWS * 2]
    delimiter = max(",;\t|", key=lambda mark: _regularity(top, mark))
    # A quote left open swallows the rest of the file, and this last line with it.
    lines = chain(io.StringIO(text, newline=""), [_END])
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line, row, next_line = 0, list[str](), 1
    try:
        for following in reader:
            if row:
                yield line, [c[1:] if c[:1] == "'" and FORMULA.match(c) else c for c in row]
            line, row, next_line = next_line, following, reader.line_num + 1
    except csv.Error:
        line, row = next_line, []
    if row != [_END]:
        raise BadInput(f'{name}, line {line}: a cell never ends; look for an unclosed " mark')


def _regularity(lines: list[str], delimiter: str) -> tuple[int, int]:
    """Return how many lines this delimiter splits, and how many of those to one width."""
    widths = Counter(len(next(csv.reader([line], delimiter=delimiter))) for line in lines)
    del widths[1]
    return widths.total(), max(widths.values(), default=0)


def _workbook(file: UserFile) -> list[Cells]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
        if unpacked > MOST_UNPACKED_MEGABYTES * MEGABYTE:
            limit = f"the limit of {MOST_UNPACKED_MEGABYTES} MB"
            raise BadInput(f"{file.name} unpacks to more than {limit}; save it as CSV")
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(file.content), read_only=True, data_only=True)
            tabs: list[Any] = book.worksheets
            tables = []
            for tab in tabs:
                # Some programs record the wrong size, which would cut the table short.
                tab.reset_dimensions()
                source = f"{file.name} ({tab.title})" if len(tabs) > 1 else file.name
                rows = _filled(source, enumerate(islice(tab.values, _EXCEL_ROWS), 1))
                tables += [Cells(source, rows)] if rows else []
    except BadInput:
        raise
    except Exception:  # openpyxl lets through whatever zipfile, zlib and the XML parser raise.
        raise BadInput(f"{file.name} is not a readable workbook; save it as .xlsx or CSV") from None
    if not tables:
        raise BadInput(f"{file.name} is empty")
    return tables


def _filled(source: str, rows: Iterable[tuple[int, Sequence[object]]]) -> list[Row]:
    texts = ((line, [text_of(cell) for cell in row[:MOST_COLUMNS]]) for line, row in rows)
    filled = list(islice((row for row in texts if any(row[1])), MOST_ROWS + 1))
    _check_length(source, len(filled))
    return filled


def _check_length(source: str, rows: int) -> None:
    if rows > MOST_ROWS:
        raise BadInput(f"{source} has more than the limit of {MOST_ROWS:,} rows")
