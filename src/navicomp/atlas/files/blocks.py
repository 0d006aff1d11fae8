"""Finding the tables on a sheet, whether they lie one under another or side by side."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from navicomp.atlas.files.cells import Cells, Row, is_blank
from navicomp.atlas.files.headers import Schema
from navicomp.atlas.files.report import Report, shown, some_of
from navicomp.atlas.files.secrecy import is_about_secrets, is_secret_heading

# A number or a grid square, which no header is.
DATA = re.compile(r"[-+−]?[\d.,]*\d|\(?[A-Z]-\d\d?\)?|[A-Z]\d\d?", re.IGNORECASE)
# A quick test that spares most rows the slower one: every header has one of these words.
_MAY_NAME = re.compile("name|world|stop|planet|place|anchor|system|lane|route|hyperspace")
_FIGURES = ("grid", "row", "x", "y", "value")


@dataclass
class Block:
    """One table's rows, with its header if it has one that the game knows.

    Cells keep their columns on the sheet, so those of a table beside this one are blank.
    """

    cells: Cells
    header: list[str] | None
    rows: list[Row] = field(default_factory=list)
    # The title, by line, of each row that lies under one such as "Secret worlds".
    secret_titles: dict[int, str] = field(default_factory=dict)


def blocks_of(cells: Cells, schema: Schema, report: Report) -> list[Block]:
    """Return a sheet's tables, and report the titles between them."""
    if cells.keyed:
        blocks = [Block(cells, cells.rows[0][1], cells.rows[1:])]
    else:
        blocks = list(_Splitter(cells, schema, report).split(cells.rows))
    if is_secret_heading(cells.title):
        for block in blocks:
            block.secret_titles = {line: cells.title for line, _ in block.rows}
    return blocks


def report_titles(source: str, rows: Sequence[Row], report: Report) -> None:
    if rows:
        first, last = rows[0][0], rows[-1][0]
        lines = f"line {first} is" if first == last else f"lines {first} to {last} are"
        texts = some_of(cell for _, row in rows for cell in row if cell)
        report.warn(f"{shown(source)}: {lines} in no table, and not read: {texts}.")


def _filled(row: list[str]) -> int:
    return len(row) - row.count("")


class _Splitter:
    def __init__(self, cells: Cells, schema: Schema, report: Report) -> None:
        self.cells = cells
        self.schema = schema
        self.report = report

    def split(self, rows: list[Row]) -> Iterator[Block]:
        for strip in self._side_by_side(rows):
            parts = self._stacked(strip)
            # Tables may lie side by side above or below one that is as wide as both.
            pieces = [self._side_by_side(part) for part in parts] if len(parts) > 1 else [parts]
            blocks: dict[object, Block] = {}
            for piece in (piece for each in pieces for piece in each):
                if block := self._block(piece):
                    # Tables pasted together repeat their header.
                    key = tuple(block.header) if block.header else id(block)
                    if (first := blocks.setdefault(key, block)) is not block:
                        first.rows += block.rows
                        first.secret_titles |= block.secret_titles
            yield from blocks.values()

    def _is_header(self, row: list[str]) -> bool:
        """Return whether a row names places or lanes and something about them."""
        if self.schema.own_words:
            # A die's name, such as `d20`, is a header that looks like a grid square.
            row = [cell if self.schema.meanings(cell) else cell and "?" for cell in row]
        elif not _MAY_NAME.search(" ".join(row).lower()) or any(map(DATA.fullmatch, row)):
            return False
        named = self.schema.named(row).keys()
        enough = len(named) > 1 or any(is_about_secrets(cell[:100]) for cell in row)
        return enough and _filled(row) > 1 and not named.isdisjoint(self.schema.naming)

    def _side_by_side(self, rows: list[Row]) -> list[list[Row]]:
        """Cut rows at each empty column that has a header on both sides."""
        width = max((len(row) for _, row in rows), default=0)
        wide = [row for _, row in rows if _filled(row) > 1]
        strips, start = [], 0

        def has_header(left: int, right: int) -> bool:
            headers = (row[left:right] for row in wide if self._is_header(row[left:right]))
            # Past an empty column, `system,sector,secret` is still about the same worlds.
            plain = ([c for c in row if "system" not in c.lower()] for row in headers)
            if left:
                return any(
                    len(self.schema.named(row)) > 1 and self._is_header(row) for row in plain
                )
            return any(headers)

        def cut(left: int, right: int) -> list[Row]:
            kept = ((line, row) for line, row in rows if any(row[left:right]))
            return [(line, [""] * left + row[left:right]) for line, row in kept]

        used = [any(at < len(row) and row[at] for row in wide) for at in range(width)]
        gaps = [at for at in range(1, width) if used[at - 1] and not used[at]]
        for gap, end in zip(gaps, [*gaps[1:], width], strict=False):
            if any(used[gap:end]) and has_header(gap, end) and has_header(start, gap):
                strips.append(cut(start, gap))
                start = gap
        return [*strips, cut(start, width)] if strips else [rows]

    def _stacked(self, rows: list[Row]) -> list[list[Row]]:
        """Cut rows above each table's header, or above the titles that stand over it."""
        parts: list[list[Row]] = [[]]
        columns: dict[str, list[int]] = {}
        # How many rows of one cell have followed a blank line; None if there was no blank line.
        titles: int | None = 0
        last = 0
        for line, row in rows:
            if line > last + 1 and titles is None:
                titles = 0
            if self._starts_table(row, columns, after_gap=titles is not None):
                above = len(parts[-1]) - (titles or 0)
                if not titles and above and self._is_secret_title(parts[-1][-1][1]):
                    above -= 1
                parts[-1:] = [parts[-1][:above], parts[-1][above:]]
                columns = self.schema.named(row)
            parts[-1].append((line, row))
            titles = titles + 1 if titles is not None and _filled(row) == 1 else None
            last = line + "".join(row).count("\n") if self.cells.delimiter else line
        # A title may have several cells, as in `Updated,3 May`, and so be cut off from its table.
        if len(parts) > 1 and sum(_filled(row) > 1 for _, row in parts[0]) < 2:
            parts[:2] = [parts[0] + parts[1]]
        return parts

    def _starts_table(self, row: list[str], above: dict[str, list[int]], after_gap: bool) -> bool:
        def under(*fields: str) -> list[str]:
            return [row[at] for each in fields for at in above.get(each, ()) if at < len(row)]

        if self._is_header(row):
            # A row such as `Ashfall,planet,hidden` has header words too, but not for its name.
            names = [name for name in under("name") if name]
            if not names or all(map(self.schema.meanings, names)):
                return True
            return not any(map(is_about_secrets, row)) and (
                after_gap or all(self.schema.meanings(cell) for cell in row[:1] + under("lane"))
            )
        if not (above and after_gap and _filled(row) > 1) or re.search(r"\d", "".join(row)):
            return False
        # The header of some other table has words where this one has figures or names.
        figures, names = under(*_FIGURES), under("name", "lane")
        return not all(map(is_blank, figures)) or any(map(self.schema.meanings, names))

    def _is_secret_title(self, row: list[str]) -> bool:
        return _filled(row) == 1 and is_secret_heading("".join(row))

    def _block(self, rows: list[Row]) -> Block | None:
        # Only titles stand above a header, apart from one row that may have several cells.
        wide = [at for at, (_, row) in enumerate(rows) if _filled(row) > 1][:2]
        start = next((at for at in wide if self._is_header(rows[at][1])), None)
        if start is None:
            block, above = Block(self.cells, None, rows), []
        else:
            block, above = Block(self.cells, rows[start][1], rows[start + 1 :]), rows[:start]
        if not block.rows:
            report_titles(self.cells.source, rows, self.report)
            return None
        report_titles(self.cells.source, above, self.report)
        title = next((cell for _, row in above for cell in row if is_secret_heading(cell)), "")
        for line, row in block.rows:
            if self._is_secret_title(row):
                title = "".join(row)
            if title:
                block.secret_titles[line] = title
        return block
