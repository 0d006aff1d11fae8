"""Finding which column holds which field, from a table's header or the GM's mapping."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from navicomp.atlas.files.cells import MOST_COLUMNS, TOP_ROWS, Cells
from navicomp.core.errors import BadInput, either, quoted
from navicomp.core.names import key_of

# Each field's other header words, the likeliest first.
Headers = Mapping[str, Sequence[str]]

_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_POSITION = re.compile(r"[0-9]{1,4}|[a-zA-Z]{1,2}")
_LONGEST_HEADER = 100


class Layout(NamedTuple):
    """Each field's columns, and the index of the first row under the header (0 if it has none)."""

    columns: dict[str, list[int]]
    start: int


def find_header(cells: Cells, headers: Headers, required: Sequence[str]) -> Layout | None:
    """Find the row near the top that names every required field, and the most fields in all."""
    layouts = [Layout(_named(row, headers), at + 1) for at, row in enumerate(_top(cells))]
    usable = [layout for layout in layouts if set(required) <= layout.columns.keys()]
    return max(usable, key=lambda layout: len(layout.columns), default=None)


def read_mapping(text: str, headers: Headers) -> dict[str, list[str]]:
    """Read `name=4,grid=G,aliases=14+15` or `name,grid,,region` as each field's columns."""
    fields = {key_of(word): field for field, words in headers.items() for word in words}
    fields |= {key_of(field): field for field in headers}
    mapping: dict[str, list[str]] = {}
    for position, part in enumerate(text.split(","), 1):
        word, equals, references = part.partition("=")
        if not key_of(word) and not equals:
            continue
        if key_of(word) not in fields:
            raise BadInput(f"{quoted(word)} is not one of {either(list(headers))}", field="columns")
        found = [each.strip() for each in references.split("+")] if equals else [str(position)]
        mapping.setdefault(fields[key_of(word)], []).extend(found)
    return mapping


def mapped_layout(cells: Cells, headers: Headers, required: Sequence[str], text: str) -> Layout:
    """Return the mapping's columns, and a header's for the fields that it leaves out."""
    mapping = read_mapping(text, headers)
    words = {key_of(r) for each in mapping.values() for r in each if not _POSITION.fullmatch(r)}
    start, header, most = 0, list[str](), 0
    for at, row in enumerate(_top(cells)):
        # One header word could be a world's name; two, or one that the mapping gives, are not.
        score = len(_named(row, headers)) + 2 * len(words.intersection(map(key_of, row)))
        if cells.keyed or (score > most and score >= min(2, len(row))):
            start, header, most = at + 1, row, score
    columns = {
        field: [_column(cells, header, reference) for reference in references]
        for field, references in mapping.items()
    }
    taken = {column for each in columns.values() for column in each}
    columns = {f: c for f, c in _named(header, headers).items() if c[0] not in taken} | columns
    if missing := [field for field in required if field not in columns]:
        raise BadInput(
            f"does not say which column of {cells.source} is {missing[0]}", field="columns"
        )
    return Layout(columns, start)


def fields_of(cells: Cells, layout: Layout) -> list[tuple[int, dict[str, str]]]:
    """Return each row's line and fields. Several columns for one field are joined with bars."""
    header = cells.rows[layout.start - 1][1] if layout.start and not cells.keyed else None
    single = [(field, each[0]) for field, each in layout.columns.items() if len(each) == 1]
    joined = [(field, each) for field, each in layout.columns.items() if len(each) > 1]
    rows = []
    for line, row in cells.rows[layout.start :]:
        # Tables pasted together repeat their header.
        if row != header:
            width = len(row)
            fields = {field: row[at] if at < width else "" for field, at in single}
            for field, each in joined:
                fields[field] = "|".join(row[at] for at in each if at < width and row[at])
            rows.append((line, fields))
    return rows


def _top(cells: Cells) -> list[list[str]]:
    top = cells.rows[: 1 if cells.keyed else TOP_ROWS]
    return [[cell[:_LONGEST_HEADER] for cell in row] for _, row in top]


def _named(row: list[str], headers: Headers) -> dict[str, list[int]]:
    # The leftmost of two alike wins, and `x (miles)` stands for `x` if nothing else does.
    backwards = list(enumerate(row))[::-1]
    free = {key_of(_REMARK.sub("", cell)): at for at, cell in backwards}
    free |= {key_of(cell): at for at, cell in backwards}
    columns = {field: [free.pop(key_of(field))] for field in headers if key_of(field) in free}
    for field, words in headers.items():
        key = next((key for key in map(key_of, words) if key in free), None)
        if key and field not in columns:
            columns[field] = [free.pop(key)]
    return columns


def _column(cells: Cells, header: list[str], reference: str) -> int:
    keys = list(map(key_of, header))
    if not reference.isdigit() and key_of(reference) and key_of(reference) in keys:
        return keys.index(key_of(reference))
    if _POSITION.fullmatch(reference):
        number = int(reference) if reference.isdigit() else 0
        for letter in reference.upper() if reference.isalpha() else "":
            number = number * 26 + ord(letter) - ord("A") + 1
        if 1 <= number <= min(MOST_COLUMNS, max((len(row) for _, row in cells.rows), default=0)):
            return number - 1
    raise BadInput(f"{cells.source} has no column {quoted(reference)}", field="columns")
