"""What galaxy files hold once read, before it is merged with anything."""

from dataclasses import dataclass, field
from typing import NamedTuple

from navicomp.atlas.files.coordinates import Point
from navicomp.atlas.files.report import Where
from navicomp.atlas.galaxy.grid import Square


@dataclass(slots=True)
class WorldEntry:
    """One world as a file gives it.

    Only exports give an `id`. `secret` is None where the file does not say.
    """

    where: Where
    name: str
    id: str
    square: Square | None
    point: Point | None
    # Its coordinates even where they lie outside its square, and so are not its `point`.
    drawn_at: Point | None
    # Its coordinates as written, if the file's map does not fit the grid at all.
    on_own_map: Point | None
    sector: str
    region: str
    starport: str
    aliases: list[str]
    secret: bool | None


@dataclass(slots=True)
class LaneLabel:
    """All that a file says of a lane but its course. A drawn lane's name may be empty."""

    where: Where
    name: str
    id: str
    traffic: str
    secret: bool | None
    # True if its stops are only in the order of a table of worlds, which may be alphabetical.
    order_in_doubt: bool = False


class Stop(NamedTuple):
    where: Where
    name: str


@dataclass
class Contents:
    """One file's worlds, its lanes given as lists of stops, and its lanes given as lines.

    The lines' coordinates are as the file has them.
    """

    worlds: list[WorldEntry] = field(default_factory=list)
    listed: list[tuple[LaneLabel, list[list[Stop]]]] = field(default_factory=list)
    drawn: list[tuple[LaneLabel, list[Point]]] = field(default_factory=list)
