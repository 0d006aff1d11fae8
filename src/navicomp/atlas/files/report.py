"""What an import did, and what it left out and why."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from navicomp.core.errors import BadInput, printable, quoted
from navicomp.core.fields import LONGEST_NAME
from navicomp.core.messages import Message, OptionRef, Part
from navicomp.core.results import INTERNAL, Result

WAS_REMOVED = Message("you removed it; ", OptionRef("overwrite"), " brings it back")
MAY_MARK_SECRETS = "it may mark secrets"
# A problem that more rows than this share is summed up in a warning.
MOST_ROWS_SHOWN = 12
_MOST_EXAMPLES = 5


class Where(NamedTuple):
    """A file or tab, and a text line, spreadsheet row or JSON entry in it."""

    file: str
    line: int | None


@dataclass
class Skipped:
    """A row that an import left out or disagreed with. Rows with like reasons share a `cause`."""

    file: str
    line: int | None
    name: str
    reason: str
    cause: str = field(default="", metadata=INTERNAL)


@dataclass
class Column:
    """A column, numbered from 1, with the `field` that it was read as or the `reason` for none."""

    number: int
    header: str
    examples: list[str]
    field: str = ""
    reason: str = ""
    # Whether the GM's mapping decided it.
    mapped: bool = False

    @property
    def in_doubt(self) -> bool:
        return self.reason == MAY_MARK_SECRETS

    def label(self) -> str:
        return self.header or f"column {self.number}"


@dataclass
class Layout:
    """How one of the files' tables was read. Tables are numbered from 1, across all the files."""

    number: int
    source: str
    rows: int
    columns: list[Column]
    # The fields that a column of this table could be.
    fields: list[str]
    used: bool = True


@dataclass(kw_only=True)
class Tally(Result):
    """What an import did.

    The files gave `worlds` and `lanes`; of the two together, `added` are new to the chart.
    `warnings` are about whole files, and `skipped` and `conflicts` about single rows.
    """

    worlds: int = 0
    lanes: int = 0
    added: int = 0
    merged: int = 0
    warnings: list[str] = field(default_factory=list)
    ignored_columns: list[str] = field(default_factory=list)
    layouts: list[Layout] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    conflicts: list[Skipped] = field(default_factory=list)
    # Whether any conflict is between a file's value and the atlas's.
    differs: bool = field(default=False, metadata=INTERNAL)


class ImportRefused(BadInput):
    """Files that cannot be imported. `layouts` are the tables that were found in them."""

    def __init__(self, cause: BadInput, layouts: list[Layout]) -> None:
        super().__init__(cause.problem, field=cause.field)
        self.layouts = layouts


@dataclass
class Report:
    """Collects what there is to say about one file."""

    file: str
    warnings: list[str] = field(default_factory=list)
    layouts: list[Layout] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    conflicts: list[Skipped] = field(default_factory=list)
    _differs: bool = False
    _lists: dict[str, list[str]] = field(default_factory=dict)

    def warn(self, *parts: Part) -> None:
        self.warnings.append(Message(*parts))

    def warn_of(self, problem: str, example: str) -> None:
        """Add an example to a warning that is given once, however many examples it has."""
        self._lists.setdefault(problem, []).append(example)

    def skip(self, where: Where, name: str, reason: str, cause: str = "") -> None:
        self.skipped.append(_row(where, name, reason, cause))

    def conflict(self, where: Where, name: str, reason: str, cause: str = "") -> None:
        self.conflicts.append(_row(where, name, reason, cause))

    def skip_for(self, where: Where, name: str, error: BadInput) -> None:
        """Report a row that is skipped because of an error, which may name one of its fields."""
        if error.field:
            reason = Message(f"its {error.field} ", error.problem)
            self.skip(where, name, reason, f"the {error.field} is missing or cannot be read")
        else:
            self.skip(where, name, error.problem)

    def left_out(self, where: Where, name: str, what: str, problem: str) -> None:
        """Report a cell that cannot be used, in a row that can."""
        reason = Message(f"its {what} ", problem, "; left it out")
        self.conflict(where, name, reason, f"the {what} cannot be used")

    def differs(self, where: Where, name: str, reason: str, what: str) -> None:
        """Report a value that differs from the atlas's, which `overwrite` decides between."""
        self.conflict(where, name, reason, f"{what} differs from the atlas's")
        self._differs = True

    def nothing_usable(self, what: str) -> BadInput:
        """Return the refusal of a file that gave nothing, with the first few causes."""
        causes: list[Part] = [Message(" ", warning) for warning in self.warnings[:3]]
        for row in _by_line(self.skipped)[:3]:
            name = f", {quoted(row.name)}" if row.name else ""
            causes += [f" On line {row.line}{name}: ", row.reason, "."]
        if unused := self._unused_columns():
            causes.append(f" Not used: {some_of(unused)}.")
        return BadInput(f"{self.file} holds no usable {what}, so nothing was imported.", *causes)

    def add_to(self, tally: Tally) -> None:
        tally.warnings += self.warnings
        for problem, names in self._lists.items():
            tally.warnings.append(Message(f"{shown(self.file)}: ", problem, f": {some_of(names)}."))
        for outcome, rows in (("skipped", self.skipped), ("in conflict", self.conflicts)):
            tally.warnings += [
                Message(f"{shown(self.file)}: {times:,} rows {outcome}: ", cause, ".")
                for cause, times in Counter(row.cause for row in rows).most_common()
                if times > MOST_ROWS_SHOWN
            ]
        tally.differs |= self._differs
        tally.layouts += self.layouts
        tally.ignored_columns = list(dict.fromkeys(tally.ignored_columns + self._unused_columns()))
        tally.skipped += _by_line(self.skipped)
        tally.conflicts += _by_line(self.conflicts)

    def _unused_columns(self) -> list[str]:
        used = (layout for layout in self.layouts if layout.used)
        return [column.label() for layout in used for column in layout.columns if not column.field]


def some_of(names: Iterable[str]) -> str:
    """Return the first few different names in quotes, and how many more there are."""
    different = list(dict.fromkeys(names))
    listed = ", ".join(map(quoted, different[:_MOST_EXAMPLES]))
    more = len(different) - _MOST_EXAMPLES
    return f"{listed} and {more:,} more" if more > 0 else listed


def shown(text: str) -> str:
    """Return a file's text short and printable enough for a report."""
    return printable(" ".join(text[:LONGEST_NAME].split()))


def _row(where: Where, name: str, reason: str, cause: str) -> Skipped:
    return Skipped(shown(where.file), where.line, shown(name), reason, cause or reason)


def _by_line(rows: list[Skipped]) -> list[Skipped]:
    return sorted(rows, key=lambda row: (row.file, row.line or 0))
