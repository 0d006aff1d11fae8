"""The header words of galaxy tables, and reading their rows as worlds and lanes."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from navicomp.atlas.files.coordinates import Point, frame_of, from_hundredths, inside, square_at
from navicomp.atlas.files.entries import LaneLabel, Report, Where, WorldEntry
from navicomp.atlas.files.headers import Headers
from navicomp.atlas.galaxy.grid import Square, read_square, square_or_none
from navicomp.atlas.galaxy.sheets import MOST_WORLDS
from navicomp.atlas.galaxy.vocabulary import REGION, STARPORT, TRAFFIC_CLASS
from navicomp.core.errors import BadInput, quoted
from navicomp.core.fields import NAME, Value, text
from navicomp.core.messages import Message

# Not plain `id`, which other people's files use for row numbers.
ID = "navicomp_id"
MOST_ALIASES = 50

_WORLD_WORDS = ("planet", "world name", "planet name", "planets", "worlds", "system", "system name")
_SECRET_WORDS = ("hidden", "gm only")
_LANE_WORDS = ("lane name", "route", "route name", "hyperlane", "hyperspace", "hyperspace lane")
_CLASS_WORDS = ("traffic", "traffic class", "lane class")

WORLD_HEADERS: Headers = {
    "name": ("world", *_WORLD_WORDS, "star system", "place"),
    "grid": (
        *("square", "grid square", "grid coordinates", "grid coords", "grid ref"),
        *("grid reference", "coordinates", "coordinate", "coords", "coord", "location"),
    ),
    "sector": ("sector name",),
    "region": ("region name", "galactic region"),
    "starport": ("starport class", "spaceport", "port"),
    "aliases": ("alias", "aka", "also known as", "other names"),
    "x": (),
    "y": (),
    "secret": _SECRET_WORDS,
    ID: (),
}
STOP_HEADERS: Headers = {
    "lane": (*_LANE_WORDS, "trade route"),
    "class": _CLASS_WORDS,
    "world": ("stop", *_WORLD_WORDS, "name"),
    "branch": (),
    "secret": _SECRET_WORDS,
    ID: (),
}
LANE_HEADERS: Headers = {
    "lane": (*_LANE_WORDS, "name"),
    "class": _CLASS_WORDS,
    "secret": _SECRET_WORDS,
    ID: (),
}

Fields = Mapping[str, str]

_TEXT = text()
_UNKNOWN = frozenset({"", "-", "–", "—", "?", "n/a", "#n/a", "na", "null", "nan", "unknown"})
_NO = frozenset({"no", "n", "false", "f", "0", "public", "none"})
_SECTOR = re.compile(r"(?<=\S) sector(?:$|[,;].*)", re.IGNORECASE)
_ID = re.compile(r"[^\W_][\w+~-]{0,199}")


def read_worlds(
    source: str,
    rows: Sequence[tuple[int, Fields]],
    report: Report,
    points: Mapping[int, Point | None],
) -> list[WorldEntry]:
    """Read a table's rows as worlds.

    `points` are positions from geometry, by line, and are used in place of x and y.
    """
    if len(rows) > MOST_WORLDS:
        raise BadInput(f"{source} has more than the limit of {MOST_WORLDS:,} worlds")
    numbers = {line: _pair(fields) for line, fields in rows if not points.get(line)}
    samples = [
        (pair, square_or_none(fields.get("grid", "")))
        for line, fields in rows
        if (pair := numbers.get(line))
    ]
    if (frame := frame_of(samples)) is None:
        report.notes.append(f"The x and y in {source} do not fit its squares, and were left out.")
    elif frame is from_hundredths and not any(square for _, square in samples):
        report.notes.append(f"Took x and y in {source} as hundredths of a square from Coruscant.")
    worlds = []
    for line, fields in rows:
        pair = numbers.get(line)
        point = frame(pair) if frame and pair else points.get(line)
        try:
            worlds.append(_world(Where(source, line), fields, point, report))
        except BadInput as error:
            report.skip(Where(source, line), fields.get("name", ""), error.message)
    return worlds


def read_label(where: Where, fields: Fields, report: Report) -> LaneLabel:
    name = _name(fields["lane"]) if fields.get("lane") else ""
    traffic = _optional(where, name, "class", TRAFFIC_CLASS, fields.get("class", ""), report)
    return LaneLabel(where, name, _id(fields), traffic, _secret(fields))


def _world(where: Where, fields: Fields, point: Point | None, report: Report) -> WorldEntry:
    name, world_id = _name(fields.get("name", "")), _id(fields)
    square, drawn_at = _square(fields.get("grid", ""), point), point
    x, y = fields.get("x", ""), fields.get("y", "")
    if not point and not {x.lower(), y.lower()} <= _UNKNOWN and not _pair(fields):
        reason = f"its x and y, {quoted(x)} and {quoted(y)}, are not two numbers; left them out"
        report.conflict(where, name, reason)
    if point and square and not inside(point, square):
        lies = square_at(point) or "no square"
        report.conflict(where, name, f"its coordinates lie in {lies}, not {square}; left them out")
        point = None
    sector = _optional(where, name, "sector", _TEXT, fields.get("sector", ""), report)
    region = _optional(where, name, "region", _TEXT, fields.get("region", ""), report)
    port = fields.get("starport", "")
    starport = _optional(where, name, "starport", STARPORT, port, report)
    # What an export says is taken to the letter; other files are tidied.
    aliases = re.split(r"\|" if world_id else "[|;,]", fields.get("aliases", ""), maxsplit=200)
    aliases = [_optional(where, name, "alias", NAME, a.strip(), report) for a in aliases if a]
    return WorldEntry(
        where,
        name,
        world_id,
        square,
        point,
        drawn_at,
        sector if world_id else _SECTOR.sub("", sector),
        _region(region),
        starport + "?" if starport and port.endswith("?") else starport,
        list(filter(None, aliases))[:MOST_ALIASES],
        _secret(fields),
    )


def _name(written: str) -> str:
    if not written:
        raise BadInput("it has no name")
    try:
        return str(NAME.read(written))
    except BadInput as error:
        raise BadInput("its name ", error.message) from None


def _square(grid: str, point: Point | None) -> Square | None:
    if square := square_or_none(grid) or (point and square_at(point)):
        return square
    if point:
        raise BadInput("its coordinates lie outside the grid")
    return None if grid.lower() in _UNKNOWN else read_square(" ".join(grid.split()))


def _optional(where: Where, name: str, what: str, kind: Value, written: str, report: Report) -> str:
    """Read an optional cell. A bad one is reported and left out, and its row is kept."""
    if written.lower() in _UNKNOWN:
        return ""
    try:
        return str(kind.read(written))
    except BadInput as error:
        report.conflict(where, name, Message(f"its {what} ", error.message, "; left it out"))
        return ""


@lru_cache(maxsize=256)
def _region(written: str) -> str:
    """Return a region's usual spelling, or an unknown region as it is written."""
    try:
        return str(REGION.read(written))
    except BadInput:
        return written


def _pair(fields: Fields) -> Point | None:
    if not fields.get("x") or not fields.get("y"):
        return None
    try:
        x, y = (float(fields[axis].replace(",", ".").replace("−", "-")) for axis in "xy")
    except ValueError:
        return None
    return (x, y) if math.isfinite(x + y) else None


def _id(fields: Fields) -> str:
    written = fields.get(ID, "")
    return written if _ID.fullmatch(written) else ""


def _secret(fields: Fields) -> bool | None:
    """Return whether a row is secret. Any mark but a no counts, so that no secret leaks."""
    word = fields.get("secret", "").lower()
    return None if word in _UNKNOWN else word not in _NO
