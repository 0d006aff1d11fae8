"""Reading a table's rows as worlds."""

import re
from functools import lru_cache

from navicomp.atlas.files.cells import is_blank, refuse_spoilt
from navicomp.atlas.files.coordinates import inside, square_at
from navicomp.atlas.files.draft import Draft
from navicomp.atlas.files.entries import WorldEntry
from navicomp.atlas.files.headers import ID
from navicomp.atlas.files.placing import Positions
from navicomp.atlas.files.report import Report
from navicomp.atlas.files.tables import Record, Table
from navicomp.atlas.galaxy.grid import Square, read_square
from navicomp.atlas.galaxy.sheets import MOST_WORLDS
from navicomp.atlas.galaxy.vocabulary import REGION, STARPORT
from navicomp.core.errors import BadInput
from navicomp.core.fields import NAME, Value, text

MOST_ALIASES = 50

_TEXT = text()
_SECTOR = re.compile(r"(?<=\S) sector$", re.IGNORECASE)
_REGION_PARTS = re.compile(r"[,;:|/()]| [-–—>] ")
_ID = re.compile(r"[^\W_][\w+~-]{0,199}")
# A column is given up on once so many different values are in it, and none can be read.
_ENOUGH_VALUES = 3


def read_worlds(table: Table, draft: Draft, report: Report) -> list[WorldEntry]:
    if len(table.records) > MOST_WORLDS:
        raise BadInput(f"{table.source} has more than the limit of {MOST_WORLDS:,} worlds")
    drop_if_unreadable(table, "starport", STARPORT)
    positions, worlds = Positions(table, draft, report), []
    for record in table.records:
        try:
            worlds.append(_world(record, positions, report))
        except BadInput as error:
            report.skip_for(record.where, record.get("name"), error)
    return worlds


def drop_if_unreadable(table: Table, field: str, kind: Value) -> None:
    """Leave out a column that holds something else than its header suggests."""
    values = {record.get(field) for record in table.records} - {""}
    if len(values) >= _ENOUGH_VALUES and not any(reads_as(kind, value) for value in values):
        table.drop(field, f"none of its values is a {field}: {', '.join(kind.choices)}")


def reads_as(kind: Value, cell: str) -> str:
    """Return a cell as this kind of value, or empty text if it is not one."""
    try:
        return str(kind.read(cell))
    except BadInput:
        return ""


def read_name(written: str, field: str, *, exported: bool) -> str:
    """Return the name of a world or a lane. What an export says is taken to the letter."""
    try:
        if not written:
            raise BadInput("is missing")
        refuse_spoilt(written, any_text=exported)
        return str(NAME.read(written))
    except BadInput as error:
        raise BadInput(error.problem, field=field) from None


def read_id(record: Record, report: Report) -> str:
    written = record.get(ID)
    if written and not _ID.fullmatch(written):
        report.left_out(record.where, record.get("name"), ID, "is not one that an export wrote")
        return ""
    return written


def optional(record: Record, name: str, what: str, kind: Value, cell: str, report: Report) -> str:
    """Read an optional cell. A bad one is reported and left out, and its row is kept."""
    try:
        return _read_detail(kind, cell)
    except BadInput as error:
        report.left_out(record.where, name, what, error.problem)
        return ""


@lru_cache(maxsize=4096)
def _read_detail(kind: Value, cell: str) -> str:
    if is_blank(cell):
        return ""
    refuse_spoilt(cell)
    return str(kind.read(cell))


def _world(record: Record, positions: Positions, report: Report) -> WorldEntry:
    where, world_id = record.where, read_id(record, report)
    name = read_name(record.get("name"), "name", exported=bool(world_id))

    def detail(field: str, kind: Value, cell: str | None = None) -> str:
        return optional(record, name, field, kind, cell or record.get(field), report)

    drawn_at = point = positions.points.get(where.line)
    try:
        square = _square(record.get("grid"))
    except BadInput as error:
        if not point:
            raise BadInput(error.problem, field="square") from None
        report.left_out(where, name, "square", error.problem)
        square = None
    if point and not (square := square or square_at(point)):
        raise BadInput("its coordinates lie outside the grid")
    if point and square and not inside(point, square):
        problem = f"lies in {square_at(point) or 'no square'}, not {square}"
        report.left_out(where, name, "position", problem)
        point = None
    sector, starport = detail("sector", _TEXT), detail("starport", STARPORT)
    listed = re.split(r"\|" if world_id else "[|;,]", record.get("aliases"))
    aliases = [alias.strip() for alias in listed if alias.strip()]
    if len(aliases) > MOST_ALIASES:
        report.left_out(where, name, "list of aliases", f"goes on past the {MOST_ALIASES}th")
    return WorldEntry(
        where,
        name,
        world_id,
        square,
        point,
        drawn_at,
        positions.on_own_map.get(where.line),
        sector if world_id else _SECTOR.sub("", sector),
        _region(detail("region", _TEXT), report, exported=bool(world_id)),
        starport + "?" if starport and record.get("starport").endswith("?") else starport,
        [alias for each in aliases[:MOST_ALIASES] if (alias := detail("alias", NAME, each))],
        record.secret,
    )


def _square(grid: str) -> Square | None:
    return None if is_blank(grid) else read_square(" ".join(grid.split()))


def _region(written: str, report: Report, *, exported: bool) -> str:
    """Return a region's usual spelling, or an unknown region as it is written."""
    if not written:
        return ""
    whole, part = _regions_in(written)
    if part and not whole and not exported:
        report.warn_of("of a region with more detail, only the region was kept", written)
        return part
    if not whole:
        problem = "unknown regions were kept as written, and D6 counts them as Outer Rim"
        report.warn_of(problem, written)
    return whole or written


@lru_cache(maxsize=256)
def _regions_in(written: str) -> tuple[str, str]:
    """Return the region that the whole text names, and the only one that its parts name."""
    parts = {reads_as(REGION, part) for part in _REGION_PARTS.split(written)} - {""}
    return reads_as(REGION, written), parts.pop() if len(parts) == 1 else ""
