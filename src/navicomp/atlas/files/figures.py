"""Telling whether a table writes 1,250.5 or 1.250,5."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from navicomp.atlas.files.cells import Number
from navicomp.atlas.files.report import Report
from navicomp.atlas.files.tables import Table
from navicomp.core.errors import BadInput, quoted

_DIGITS = re.compile(r"\d[\d., ]*\d")
# A figure that is a thousand times larger with one decimal mark than with the other.
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_DECIMAL_COMMA = re.compile(r"[\d. ]+,\d+|\d+(?:\.\d{3}){2,}")
_SWAP_MARKS = str.maketrans(",.", ".,")


def use_decimal_points(table: Table, fields: Sequence[str], report: Report) -> None:
    """Rewrite a table's figures with decimal points, or refuse if one could be read two ways."""
    typed = [
        (record, field, normalize("NFKC", record.get(field)))
        for record in table.records
        for field in fields
        if record.get(field) and not isinstance(record.get(field), Number)
    ]
    figures = [(found[0], each) for each, _, text in typed if (found := _DIGITS.search(text))]
    plain = [figure for figure, _ in figures if not _EITHER.fullmatch(figure)]
    commas = any(map(_DECIMAL_COMMA.fullmatch, plain))
    points = any(_DECIMAL_COMMA.fullmatch(figure.translate(_SWAP_MARKS)) for figure in plain)
    for figure, record in figures if commas == points else ():
        if not _EITHER.fullmatch(figure):
            continue
        if commas or _is_doubtful(figure, table.cells.delimiter):
            thousands, decimal = re.sub("[.,]", "", figure), figure.replace(",", ".")
            raise BadInput(
                f"{table.source}, line {record.where.line}: {quoted(figure)} could be either "
                f"{thousands} or {float(decimal):g}. Write thousands with no mark, as {thousands}, "
                f"and give a decimal more or fewer than three places, as {decimal}0"
            )
        if table.cells.delimiter != ",":
            report.warn_of("took commas for thousands and points for decimals, as in", figure)
    for record, field, text in typed:
        record.fields[field] = text.translate(_SWAP_MARKS) if commas and not points else text


def _is_doubtful(figure: str, delimiter: str) -> bool:
    # Spreadsheets save semicolons where the decimal mark is a comma, and drop a decimal's last 0.
    return delimiter == ";" or ("." in figure and figure.endswith("0"))
