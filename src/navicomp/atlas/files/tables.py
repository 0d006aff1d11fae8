"""Tables of any kind of place, read as people save them and written safely."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from navicomp.atlas.files.cells import FORMULA, cells_of_objects, open_file
from navicomp.atlas.files.headers import fields_of, find_header, mapped_layout
from navicomp.core.errors import BadInput
from navicomp.core.files import UserFile
from navicomp.core.messages import OptionRef


def read_rows(
    file: UserFile,
    headers: Mapping[str, Sequence[str]],
    required: Sequence[str],
    columns: str | None = None,
) -> list[tuple[int, dict[str, str]]]:
    """Return each row's line and text by field, from CSV, TSV, xlsx or a JSON list of objects.

    `headers` gives each field's other header words. Every field is in every row, empty if the
    table lacks it. `columns` is a mapping such as `name=4,x=B,y=North` or `name,,x,y`.
    """
    tables, data = open_file(file)
    if not tables:
        lists = data.values() if isinstance(data, dict) else [data]
        tables = [
            cells_of_objects(file.name, enumerate(each, 1))
            for each in lists
            if isinstance(each, list)
        ]
    if not tables:
        raise BadInput(f"{file.name} should hold a list of objects, one for each row")
    found = ((cells, find_header(cells, headers, required)) for cells in tables)
    cells, layout = next((pair for pair in found if pair[1]), (tables[0], None))
    if columns:
        layout = mapped_layout(cells, headers, required, columns)
    if layout is None:
        example = ",".join(f"{field}={at}" for at, field in enumerate(required, 1))
        raise BadInput(
            f"{file.name} has no header that names all of {', '.join(required)}. Mend it, or say "
            "which column is which with ",
            OptionRef("columns"),
            f", as in {example}",
        )
    blank = dict.fromkeys(headers, "")
    return [(line, blank | fields) for line, fields in fields_of(cells, layout)]


def write_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Return rows as CSV.

    Text that a spreadsheet would run as a formula gets an apostrophe, which reading removes.
    """
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(
        [f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell for cell in row]
        for row in chain([header], rows)
    )
    return out.getvalue()
