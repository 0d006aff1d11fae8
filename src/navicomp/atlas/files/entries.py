"""What galaxy files hold once read, before it is merged with anything."""

from dataclasses import dataclass, field
from typing import NamedTuple

from navicomp.atlas.files.coordinates import Point
from navicomp.atlas.galaxy.grid import Square
from navicomp.core.errors import printable
from navicomp.core.fields import LONGEST_NAME
from navicomp.core.messages import Message, OptionRef
from navicomp.core.results import Result

WAS_REMOVED = Message("you removed it; ", OptionRef("overwrite"), " brings it back")


@dataclass
class Skipped:
    """A row that an import left out or disagreed with.

    `line` is a text line, a spreadsheet row, or the number of a JSON feature or entry.
    """

    file: str
    line: int | None
    name: str
    reason: str


class Where(NamedTuple):
    file: str
    line: int | None


@dataclass(kw_only=True)
class Tally(Result):
    """What an import did.

    The files gave `worlds` and `lanes`; of the two together, `added` are new to the chart.
    """

    worlds: int = 0
    lanes: int = 0
    added: int = 0
    merged: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    conflicts: list[Skipped] = field(default_factory=list)


@dataclass
class Report:
    skipped: list[Skipped] = field(default_factory=list)
    conflicts: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def skip(self, where: Where, name: str, reason: str) -> None:
        self.skipped.append(Skipped(_shown(where.file), where.line, _shown(name), reason))

    def conflict(self, where: Where, name: str, reason: str) -> None:
        self.conflicts.append(Skipped(_shown(where.file), where.line, _shown(name), reason))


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


@dataclass
class Contents:
    """One file's worlds, its lanes given as lists of stops, and its lanes given as lines."""

    worlds: list[WorldEntry] = field(default_factory=list)
    listed: list[tuple[LaneLabel, list[list[tuple[Where, str]]]]] = field(default_factory=list)
    drawn: list[tuple[LaneLabel, list[Point]]] = field(default_factory=list)


def _shown(text: str) -> str:
    return printable(text[:LONGEST_NAME])
