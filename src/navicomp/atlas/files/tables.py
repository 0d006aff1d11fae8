"""The one reader of every game's atlas files. Each cell is given to a field, or reported."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import PurePath
from typing import NamedTuple

from navicomp.atlas.files.blocks import Block, blocks_of, report_titles
from navicomp.atlas.files.cells import Cells, read_csv
from navicomp.atlas.files.columns import NotATable, Reading
from navicomp.atlas.files.headers import IGNORE, MARKING, Mapping, Schema, read_mappings
from navicomp.atlas.files.json_lists import read_json
from navicomp.atlas.files.report import ImportRefused, Layout, Report, Where, shown, some_of
from navicomp.atlas.files.secrecy import speaks_of_secrets
from navicomp.atlas.files.secret_rows import secret_names, secret_rows, warn_of_hidden
from navicomp.core.errors import BadInput, quoted
from navicomp.core.files import MEGABYTE, UserFile
from navicomp.core.messages import Message
from navicomp.core.names import key_of
from navicomp.core.numbers import count

MOST_MEGABYTES = 50

_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[{"\]])')


class Record(NamedTuple):
    """A row's text by field. `secret` is None where the file does not say."""

    where: Where
    fields: dict[str, str]
    secret: bool | None

    def get(self, field: str) -> str:
        return self.fields.get(field, "")


class Table:
    """A table's rows as records. Several columns for one field are joined with bars."""

    def __init__(self, reading: Reading, layout: Layout, report: Report) -> None:
        self.cells, self.source = reading.block.cells, reading.source
        self.columns = reading.fields
        self._reading, self._layout, self._report = reading, layout, report
        report_titles(self.source, reading.titles, report)
        self._warn_of_gap()
        named = {f: self._joined(each) for f, each in self.columns.items() if f not in MARKING}
        self.records = [
            Record(Where(self.source, line), dict(zip(named, texts, strict=True)), secret)
            for (line, row), secret, *texts in zip(
                reading.rows, secret_rows(reading, report), *named.values(), strict=True
            )
            if not self._is_shifted(line, row)
        ]

    def drop(self, field: str, reason: str) -> None:
        """Leave a field's column out after all, and report it as unused."""
        self._reading.drop(field, reason)
        self._layout.columns = self._reading.describe()
        for record in self.records:
            record.fields.pop(field, None)

    def _joined(self, columns: list[int]) -> list[str]:
        each = [self._reading.cells(at) for at in columns]
        if len(each) == 1:
            return each[0]
        return ["|".join(filter(None, cells)) for cells in zip(*each, strict=True)]

    def _is_shifted(self, line: int, row: list[str]) -> bool:
        """Skip a CSV row with too many cells, if figures or marks could be in the wrong columns."""
        header = self._reading.header
        if not (self.cells.delimiter and header and any(row[len(header) :])):
            return False
        if self.columns.keys().isdisjoint(("x", "value", *MARKING)):
            return False
        mark = quoted(self.cells.delimiter)
        reason = f"it has more cells than the header; put a cell that holds {mark} in quotes"
        self._report.skip(Where(self.source, line), next(filter(None, row)), reason)
        return True

    def _warn_of_gap(self) -> None:
        used = [at for each in self.columns.values() for at in each]
        for at in range(min(used, default=0), max(used, default=0)):
            if not self._reading.head(at) and self._reading.header and not any(self._joined([at])):
                problem = "the cells on both sides of an empty column were read as one table"
                self._report.warn_of(problem, f"column {at + 1}")

    def hide(self, names: Collection[str] | None, why: str) -> None:
        """Make secret the places whose names have these keys, or with None, every row."""
        rows = [
            at
            for at, record in enumerate(self.records)
            if not record.secret and (names is None or key_of(record.get("name")) in names)
        ]
        for at in rows:
            self.records[at] = self.records[at]._replace(secret=True)
        warn_of_hidden(self.source, len(rows), why, self._report)


@contextmanager
def read_tables(
    files: Sequence[UserFile], schema: Schema, columns: str | None
) -> Iterator[list[tuple[list[Table], Report]]]:
    """Give each file's tables with its report. A refusal, here or later, carries their layouts."""
    if not files:
        raise BadInput("name at least one file to import")
    reports = [Report(file.name) for file in files]
    try:
        blocks = [
            [block for cells in _sheets(file, report) for block in blocks_of(cells, schema, report)]
            for file, report in zip(files, reports, strict=True)
        ]
        readings = _readings(blocks, reports, schema, read_mappings(columns, schema))
        yield [(_tables(*pair), pair[1]) for pair in zip(readings, reports, strict=True)]
    except BadInput as error:
        layouts = [layout for report in reports for layout in report.layouts]
        raise ImportRefused(error, layouts) from None


def _sheets(file: UserFile, report: Report) -> list[Cells]:
    if len(file.content) > MOST_MEGABYTES * MEGABYTE:
        raise BadInput(f"{file.name} is larger than the limit of {MOST_MEGABYTES} MB")
    if file.content.startswith(b"PK\x03\x04"):
        from navicomp.atlas.files.workbook import read_workbook

        return read_workbook(file, report)
    if file.content.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput(f"{file.name} is an old or locked Excel file; save it as .xlsx or CSV")
    if file.content.startswith(b"SQLite format 3"):
        raise BadInput(f"{file.name} is a database, such as a campaign's own file, not an atlas")
    text = file.text().lstrip("\ufeff")
    if not text.strip():
        raise BadInput(f"{file.name} is empty")
    if "\0" in text:
        raise BadInput(f"{file.name} is not text, or holds NULs; save it as UTF-8 CSV or .xlsx")
    if "\ufffd" in text:
        report.warn(f"{shown(file.name)} has characters that cannot be read; save it as UTF-8.")
    elif not text.isascii() and text.encode("cp1252", "replace") == file.content:
        problem = "it was read as Western European text; if any of these is wrong, save it as UTF-8"
        for word in re.split(r'[\s,;|"]+', text):
            if not word.isascii():
                report.warn_of(problem, word)
    if _JSON.match(text) or file.name.lower().endswith("json"):
        return read_json(file.name, text, report)
    return [read_csv(file.name, text, report)]


def _readings(
    blocks: list[list[Block]], reports: list[Report], schema: Schema, mappings: dict[int, Mapping]
) -> list[list[Reading]]:
    """Read each file's tables, and put their layouts in its report.

    A mapping with no table's number is for the only table, or else for those that need it and
    those whose header has its words.
    """
    total, general = sum(map(len, blocks)), mappings.get(0)
    if max(mappings, default=0) > total:
        raise BadInput(f"names table {max(mappings)}, but there are {total}", field="columns")
    found: list[list[Reading]] = []
    number = 0
    for each, report in zip(blocks, reports, strict=True):
        found.append([])
        for block in each:
            number += 1
            prefix = f"{number}:" if total > 1 else ""
            reading = Reading(block, schema, mappings.get(number), prefix)
            if general and number not in mappings:
                named = general.words and general.words <= set(map(key_of, reading.header))
                if total == 1 or reading.problem or named:
                    reading = Reading(block, schema, general, prefix)
            found[-1].append(reading)
            fields, used = [*schema.fields, *MARKING], not reading.problem
            source, rows = shown(reading.source), len(reading.rows)
            report.layouts.append(Layout(number, source, rows, reading.describe(), fields, used))
    if general and not any(reading.mapped or reading.problem for each in found for reading in each):
        raise BadInput(
            "is for none of these tables, which all have headers. Put a table's number first, as "
            f"in 1:{schema.example}",
            field="columns",
        )
    return found


def _tables(readings: list[Reading], report: Report) -> list[Table]:
    """Return a file's usable tables and report the others, or refuse the file."""
    problems = [reading.problem for reading in readings if reading.problem]
    doubts = [problem for problem in problems if not isinstance(problem, NotATable)]
    if doubts or (problems and len(problems) == len(readings)):
        first = (doubts or problems)[0]
        # The table that was meant may be on a tab that a warning says was left out.
        earlier = [] if doubts or first.field else [Message(w, " ") for w in report.warnings[:3]]
        raise BadInput(*earlier, first.problem, field=first.field)
    tables = []
    for reading, layout in zip(readings, report.layouts, strict=True):
        if reading.problem:
            headers = [*filter(None, reading.header)] or [*filter(None, reading.rows[0][1])]
            report.warn(
                f"{layout.source}: table {layout.number} ({count(layout.rows, 'row')}) was not "
                f"read, as it lacks a needed column. It begins {some_of(headers)}."
            )
        else:
            tables.append(Table(reading, layout, report))
    if any(reading.schema.has_secrets for reading in readings):
        _hide_by_rest_of_file(tables, readings, report)
    return tables


def _hide_by_rest_of_file(tables: list[Table], readings: list[Reading], report: Report) -> None:
    """Hide the places that an unread table calls secret, or all if only the file's name does."""
    for reading, layout in zip(readings, report.layouts, strict=True):
        if reading.problem and (names := secret_names(reading)):
            for table in tables:
                table.hide(names, f"for being listed as secret in table {layout.number}")
    has_marks = any(f in r.fields | r.mapped for r in readings for f in (*MARKING, IGNORE))
    has_secrets = any(record.secret for table in tables for record in table.records)
    if speaks_of_secrets(PurePath(report.file).stem) and not (has_marks or has_secrets):
        for table in tables:
            table.hide(None, "because of the file's name")
