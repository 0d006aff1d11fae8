"""Finding a table's secret rows, by its marks, its other cells and the titles over them."""

from itertools import chain

from navicomp.atlas.files.columns import Reading
from navicomp.atlas.files.headers import MARKING
from navicomp.atlas.files.report import Report, shown, some_of
from navicomp.atlas.files.secrecy import is_secret_kind, is_secret_mark, is_yes, says_secret
from navicomp.core.errors import quoted
from navicomp.core.names import key_of
from navicomp.core.numbers import count

_PLAIN_SECRET_HEADERS = ("secret", "hidden", "gmonly")


def secret_rows(reading: Reading, report: Report) -> list[bool | None]:
    """Return what each row says of its secrecy. Any sign of a secret outweighs the others."""
    secrets: list[bool | None] = [None] * len(reading.rows)
    if not reading.schema.has_secrets:
        return secrets

    def hide(rows: list[int], why: str) -> None:
        for at in rows:
            secrets[at] = True
        warn_of_hidden(reading.source, len(rows), why, report)

    marking = [(field, at) for field in MARKING for at in reading.fields.get(field, ())]
    for field, at in marking:
        cells, head = reading.cells(at), reading.head(at)
        said = [says_secret(field, cell) for cell in cells]
        secrets = [a if b is None else a or b for a, b in zip(secrets, said, strict=True)]
        rows = [row for row, secret in enumerate(said) if secret]
        plain = field in reading.mapped or key_of(head) in _PLAIN_SECRET_HEADERS
        if not (plain and field == "secret" and all(is_yes(cells[row]) for row in rows)):
            hide(rows, _for_cells(head, at, [cells[row] for row in rows]))
    # A name, a note or the like is taken for a mark only if no column is meant for marks.
    unused, titles = reading.unused(), reading.block.secret_titles
    for at in unused if marking else (*unused, *chain(*reading.fields.values())):
        cells, head = reading.cells(at), reading.head(at)
        marks = {
            cell
            for cell in set(cells) - set(titles.values())
            if is_secret_mark(cell) or (at in unused and is_secret_kind(head, cell))
        }
        rows = [row for row, cell in enumerate(cells) if cell in marks] if marks else []
        hide(rows, _for_cells(head, at, [cells[row] for row in rows]))
    if titles:
        rows = [
            at
            for at, (line, row) in enumerate(reading.rows)
            if line in titles and titles[line] != "".join(row) and secrets[at] is None
        ]
        hide(rows, f"for lying under {some_of(titles.values())}")
    return secrets


def secret_names(reading: Reading) -> set[str]:
    """Return the keys of the names in a table's secret rows. A name is first, unless headed."""
    firsts = [next(filter(None, row), "") for _, row in reading.rows]
    names = reading.cells(reading.fields["name"][0]) if "name" in reading.fields else firsts
    secrets = secret_rows(reading, Report(reading.source))
    return {key_of(name) for name, secret in zip(names, secrets, strict=True) if secret} - {""}


def warn_of_hidden(source: str, rows: int, why: str, report: Report) -> None:
    if rows:
        report.warn(f"{shown(source)}: took {count(rows, 'row')} as secret, {why}.")


def _for_cells(header: str, at: int, cells: list[str]) -> str:
    found = [some_of(filter(None, cells)), "" if all(cells) else "nothing"]
    column = quoted(header) if header else f"column {at + 1}"
    return f"for having {' or '.join(filter(None, found))} under {column}"
