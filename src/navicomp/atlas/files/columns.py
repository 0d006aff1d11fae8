"""Deciding which of a table's columns holds which field, and why the others are not used."""

import re
from itertools import islice

from navicomp.atlas.files.blocks import DATA, Block
from navicomp.atlas.files.cells import Row
from navicomp.atlas.files.headers import IGNORE, LISTS, MARKING, REMARK, Columns, Mapping, Schema
from navicomp.atlas.files.report import MAY_MARK_SECRETS, Column, shown, some_of
from navicomp.atlas.files.secrecy import holds_marks, marking_field, speaks_of_secrets
from navicomp.core.errors import BadInput, quoted
from navicomp.core.messages import Message, OptionRef
from navicomp.core.names import key_of

# How far down a header may be, if only the GM's mapping knows its words.
_TOP_ROWS = 50
_MOST_EXAMPLES = 3
_MILES = re.compile(r"[(\[] *(?:in )?mi(?:les?)?\.? *[)\]]", re.IGNORECASE)
# Fields that mean nothing without another.
_GOES_WITH = {"column": "row", "row": "column", "x": "y", "y": "x"}
_GOES_WITH |= dict.fromkeys(("class", "branch", "order", "stops"), "lane")


class NotATable(BadInput):
    """Rows that lack a column which the game needs. Other tables in their file are still read."""


class Reading:
    """One way to read a table's columns: by its header alone, or with the GM's mapping first."""

    def __init__(self, block: Block, schema: Schema, mapping: Mapping | None, prefix: str) -> None:
        self.block = block
        self.schema = schema
        # What a mapping for this table begins with, where there are several tables.
        self._prefix = prefix
        self.source = block.cells.source
        start = None if block.header is not None else _header_row(block.rows, schema, mapping)
        self.titles = block.rows[: start or 0]
        self.header = (block.header or []) if start is None else block.rows[start][1]
        self.rows = block.rows if start is None else block.rows[start + 1 :]
        self.width = max([len(self.header), *(len(row) for _, row in self.rows)])
        # Why the table cannot be read this way, if it cannot.
        self.problem: BadInput | None = None
        self.mapped: Columns = {}
        try:
            self.mapped = mapping.columns(self.source, self.header, self.width) if mapping else {}
        except BadInput as error:
            self.problem = NotATable(error.problem, field="columns")
        self.fields = self._from_header() | self.mapped
        self._reasons = dict.fromkeys(self.fields.pop(IGNORE, ()), "you said to ignore it")
        if block.cells.of_lanes and "lane" not in self.fields and "name" in self.fields:
            self.fields["lane"] = self.fields.pop("name")
        self._drop_unusable()
        doubts = [*self._find_marks(), *self._check_footnotes()] if schema.has_secrets else []
        doubts += [*self._choose_between_alike(), *self._check_units()]
        self.problem = self.problem or self._lack() or next(iter(doubts), None)

    def cells(self, at: int) -> list[str]:
        return [row[at] if at < len(row) else "" for _, row in self.rows]

    def head(self, at: int) -> str:
        return self.header[at] if at < len(self.header) else ""

    def unused(self) -> list[int]:
        """Return the columns that no field has, and that the GM has not said to ignore."""
        taken = {at for each in (*self.fields.values(), *self.mapped.values()) for at in each}
        return [at for at in range(self.width) if at not in taken]

    def drop(self, field: str, reason: str) -> None:
        self._reasons |= dict.fromkeys(self.fields.pop(field, ()), reason)

    def describe(self) -> list[Column]:
        """Return every column that holds anything, with its field or why it has none."""
        fields = {at: field for field, each in self.fields.items() for at in each}
        columns = []
        for at in range(self.width):
            filled = (row[at] for _, row in self.rows if at < len(row) and row[at])
            examples = list(map(shown, islice(filled, _MOST_EXAMPLES)))
            if examples or self.head(at):
                reason = "" if at in fields else self._reasons.get(at) or self._why_unused(at)
                mapped = any(at in each for each in self.mapped.values())
                header, field = shown(self.head(at)), fields.get(at, "")
                columns.append(Column(at + 1, header, examples, field, reason, mapped))
        return columns

    def _advice(self, mapping: str) -> OptionRef:
        """Return the mapping so far with an addition, for the GM to use."""
        given = (f"{f}={'+'.join(str(at + 1) for at in each)}" for f, each in self.mapped.items())
        return OptionRef("columns", self._prefix + ",".join([*given, mapping]))

    def _why_unused(self, at: int) -> str:
        if meanings := self.schema.meanings(self.head(at)):
            return f"another column gives the {min(meanings)[1]}"
        return "the chart has no such field" if self.head(at) else "it has no header"

    def _from_header(self) -> Columns:
        taken = {at for each in self.mapped.values() for at in each}
        return self.schema.named(["" if at in taken else c for at, c in enumerate(self.header)])

    def _drop_unusable(self) -> None:
        cells, fields = self.block.cells, self.fields
        for field, other in _GOES_WITH.items():
            if field in fields and other not in fields and not cells.of_lanes:
                self.drop(field, f"there is no {other} column to go with it")
        for field in ("column", "row") if "grid" in fields else ():
            self.drop(field, "another column gives the grid")
        for field in {"note", "aliases"} - self.mapped.keys():
            if not cells.hidden_columns.isdisjoint(fields.get(field, ())):
                self.drop(field, "it is hidden, and the players would see it")

    def _find_marks(self) -> list[BadInput]:
        """Take the columns that mark secrets, and doubt those that may."""
        doubtful = []
        for at in self.unused():
            head, cells = self.head(at)[:100], self.cells(at)
            field = marking_field(head, cells)
            if field:
                self.fields[field] = [*self.fields.get(field, ()), at]
            elif field is None or (not self.schema.meanings(head) and holds_marks(head, cells)):
                self._reasons[at] = MAY_MARK_SECRETS
                doubtful.append(at)
        if not doubtful:
            return []
        first, *others = doubtful
        names = [quoted(self.head(at)) if self.head(at) else str(at + 1) for at in doubtful]
        secret, public, ignore = (
            self._advice(f"{field}={first + 1}").value for field in (*MARKING, IGNORE)
        )
        problem = Message(
            f"{self.source}: the column {names[0]} may mark secrets. Say with ",
            OptionRef("columns"),
            f": {secret} if it marks the secret rows, {public} if it marks the public ones, or "
            f"{ignore}",
        )
        if others:
            every = self._advice(f"{IGNORE}={'+'.join(str(at + 1) for at in doubtful)}")
            also = f". The same goes for {', '.join(names[1:])}; if none marks secrets, add "
            problem = Message(problem, also, every)
        return [BadInput(problem)]

    def _check_footnotes(self) -> list[BadInput]:
        """Doubt a line such as "Red rows are secret" under a table that has no column for marks."""
        notes = []
        for _, row in reversed(self.rows):
            if self.block.cells.keyed or len(row) - row.count("") > 1:
                break
            if speaks_of_secrets(text := "".join(row)):
                notes.append(text)
        if not notes or not self.fields.keys().isdisjoint(MARKING):
            return []
        return [
            BadInput(
                f"{self.source} says {some_of(notes)} under its table, and it is not clear which "
                "rows that means. Mark them in a column headed Secret, or delete that line"
            )
        ]

    def _choose_between_alike(self) -> list[BadInput]:
        """Keep one of a field's columns that have the same header, and doubt any that differ."""
        doubts = []
        for field, (first, *others) in list(self.fields.items()):
            if others and field not in (*LISTS, *MARKING, *self.mapped):
                self.fields[field] = [first]
                if any(any(c := self.cells(at)) and c != self.cells(first) for at in others):
                    doubts.append(self._two_tables(field, first, others[0]))
        # In `name,grid,lane,world`, the lane's stops could be either the names or the worlds.
        if {"name", "lane"} <= self.fields.keys() and "name" not in self.mapped:
            for at in self.unused():
                if key_of(self.head(at)) in ("name", "world", "stop"):
                    doubts.append(self._two_tables("name", self.fields["name"][0], at))
        return [] if self.block.cells.of_lanes else doubts

    def _two_tables(self, field: str, first: int, second: int) -> BadInput:
        return BadInput(
            f"{self.source}: columns {first + 1} and {second + 1} could both be the {field}. If "
            "they belong to two tables, put an empty column between those. If not, choose with ",
            self._advice(f"{field}={first + 1}"),
        )

    def _check_units(self) -> list[BadInput]:
        """Doubt a header such as `x (km)`, in a game whose coordinates are miles."""
        doubtful = {
            axis: at
            for axis in ("xyz" if "z" in self.schema.fields else "")
            for at in self.fields.get(axis, ())
            if axis not in self.mapped and REMARK.search(_MILES.sub("", self.head(at)))
        }
        if not doubtful:
            return []
        header = quoted(self.head(min(doubtful.values())))
        mapping = ",".join(f"{axis}={at + 1}" for axis, at in doubtful.items())
        problem = f"{self.source}: {header} may not be in miles. If it is, add "
        return [BadInput(problem, self._advice(mapping))]

    def _lack(self) -> NotATable | None:
        cells, fields = self.block.cells, set(self.fields)
        if cells.of_lanes:
            return None if "lane" in self.schema.fields else NotATable(f"{self.source} holds lanes")
        if any(cells.geometry.get(line) for line, _ in self.rows) and "grid" in self.schema.fields:
            fields.add("grid")
        missing = self.schema.lacks(fields)
        located = "grid" in fields or not fields.isdisjoint(("x", "row", "lane"))
        suggestion = self.schema.suggest(self.rows) if missing or not located else None
        # Details alone can fill in known worlds, but not if squares lie under an unknown header.
        if not missing and (not suggestion or self.mapped):
            return None
        missing = missing or "grid"
        if self.mapped:
            problem = f"does not say which column of {self.source} is {missing}"
            return NotATable(problem, field="columns")
        down = [next(filter(None, row), "") for _, row in self.block.rows[:_TOP_ROWS]]
        if not self.schema.lacks(self.schema.named(down)):
            return NotATable(
                f"{self.source} has its headers down the side. Give each place a row, with the "
                "headers along the top"
            )
        lack = f"there is no {missing} column" if self.header else "there is no header row"
        # Without a column of names, the suggestion would settle for the sectors.
        others = (at for field, each in self.fields.items() if field != "name" for at in each)
        if suggestion and not any(f"name={at + 1}," in suggestion for at in others):
            mend = Message("Judging by its cells, try ", self._advice(suggestion))
        else:
            mend = Message(
                f"{self.schema.needs} Mend the header, or say which column is which with ",
                OptionRef("columns"),
                f", as in {self.schema.example}",
            )
        return NotATable(f"In {self.source} {lack}. ", mend)


def _header_row(rows: list[Row], schema: Schema, mapping: Mapping | None) -> int | None:
    """Find a header that has too few of the game's words to be known by them alone."""
    top = [row for _, row in rows[:_TOP_ROWS]]
    if mapping and mapping.words:
        found = (at for at, row in enumerate(top) if mapping.words <= set(map(key_of, row)))
        if (named := next(found, None)) is not None:
            return named
    at = next((at for at, row in enumerate(top) if len(row) - row.count("") > 1), 0)
    row, below = top[at], top[at + 1 : at + 2]
    if not below or any(re.search(r"\d", cell) and not schema.meanings(cell) for cell in row):
        return None
    over_data = any(a and DATA.fullmatch(b) for a, b in zip(row, below[0], strict=False))
    return at if over_data or any(map(schema.meanings, row)) else None
