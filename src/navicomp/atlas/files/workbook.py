"""Reading the tabs of an xlsx workbook."""

import io
import warnings
import zipfile
from typing import Any

from openpyxl import load_workbook

# The public readers either hide merged cells, hidden rows and uncalculated formulas, or fill in
# every empty cell up to the furthest one.
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from navicomp.atlas.files.cells import (
    MOST_COLUMNS,
    UNCALCULATED,
    Cells,
    filled_rows,
    text_of,
    too_wide,
)
from navicomp.atlas.files.report import Report, Where, shown
from navicomp.core.errors import BadInput
from navicomp.core.files import MEGABYTE, UserFile

MOST_UNPACKED_MEGABYTES = 100
MOST_CELLS = 2_000_000
_CELL_TAGS = (b"<c ", b"<c>", b"<c/", b":c ", b":c/")


def read_workbook(file: UserFile, report: Report) -> list[Cells]:
    """Return the tabs that are shown and hold anything, and report the hidden ones."""
    try:
        _check_parts(file, report)
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(file.content), read_only=True, keep_links=False)
            tabs: list[Any] = book.worksheets
            found = []
            for tab in tabs:
                source = f"{file.name} ({tab.title})" if len(tabs) > 1 else file.name
                if tab.sheet_state == "visible":
                    found.append(_read_tab(source, tab, report))
                else:
                    report.warn(f"{shown(source)} is a hidden tab, and was left out.")
    except BadInput:
        raise
    except Exception:  # openpyxl lets through whatever zipfile, zlib and the XML parser raise.
        raise BadInput(f"{file.name} is not a readable workbook; save it as .xlsx or CSV") from None
    return [cells for cells in found if cells.rows]


def _check_parts(file: UserFile, report: Report) -> None:
    """Refuse a workbook that is too large to parse, and report comments, which are not read."""
    with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MOST_UNPACKED_MEGABYTES * MEGABYTE:
            limit = f"the limit of {MOST_UNPACKED_MEGABYTES} MB"
            raise BadInput(f"{file.name} unpacks to more than {limit}; save it as CSV")
        cells = sum(xml.count(tag) for xml in map(archive.read, parts) for tag in _CELL_TAGS)
    if cells > MOST_CELLS:
        raise BadInput(
            f"{file.name} has {cells:,} cells, counting empty ones, and the limit is "
            f"{MOST_CELLS:,}; save it as CSV"
        )
    if any("comments" in part.filename.lower() for part in parts):
        report.warn(f"{shown(file.name)} has comments on its cells, which were not read.")


class _Parser(WorkSheetParser):
    def parse_cell(self, element: Any) -> Any:
        cell: Any = super().parse_cell(element)
        # A formula whose result is empty text is stored with the type "str".
        no_value = cell["value"] is None and cell["data_type"] != "str"
        if no_value and element.find(FORMULA_TAG) is not None:
            cell["value"] = UNCALCULATED
        return cell


def _read_tab(source: str, tab: Any, report: Report) -> Cells:
    rows: dict[int, dict[int, str]] = {}
    with tab._get_source() as xml:
        dates = tab.parent._date_formats
        parser: Any = _Parser(xml, tab._shared_strings, True, tab.parent.epoch, dates)
        for line, cells in parser.parse():
            if row := {c["column"]: text for c in cells if (text := text_of(c["value"]))}:
                rows[line] = row
            if row and max(row) > MOST_COLUMNS:
                raise too_wide(source)
    last = max(rows, default=0)
    # Cells merged down a column hold their value for every row.
    for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
        if shared := rows.get(merged.min_row, {}).get(merged.min_col):
            for line in range(merged.min_row + 1, min(merged.max_row, last) + 1):
                if line in rows:
                    rows[line][merged.min_col] = shared
    for number, attributes in parser.row_dimensions.items():
        if _is_hidden(attributes) and (hidden := rows.pop(int(number), None)):
            first = hidden[min(hidden)]
            report.skip(Where(source, int(number)), first, "its row is hidden or filtered out")
            report.warn_of("rows that are hidden or filtered out were left out", first)
    listed = (
        (line, [row.get(column, "") for column in range(1, max(row) + 1)])
        for line, row in rows.items()
    )
    hidden_columns = frozenset(
        column
        for span in parser.column_dimensions.values()
        if _is_hidden(span)
        for column in range(int(span["min"]) - 1, min(int(span["max"]), MOST_COLUMNS))
    )
    return Cells(source, filled_rows(source, listed), tab.title, hidden_columns)


def _is_hidden(attributes: dict[str, str]) -> bool:
    return attributes.get("hidden") in ("1", "true")
