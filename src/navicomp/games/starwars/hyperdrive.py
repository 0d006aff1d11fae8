"""What the two Star Wars games share: the hyperdrive, and points along a leg."""

from fractions import Fraction
from itertools import pairwise
from typing import Annotated

from navicomp.atlas.galaxy.chart import Galaxy, World
from navicomp.atlas.galaxy.grid import line_of_squares
from navicomp.atlas.galaxy.space import Track
from navicomp.core.errors import NoCourse
from navicomp.core.fields import amount
from navicomp.core.numbers import number
from navicomp.core.request import Request, option
from navicomp.core.results import Basis, Line

DRIVE_CLASS = amount(Fraction(1, 100), 1000, r"^(?:class|[x×]) *|[x×]$")
DEAD_DRIVE = "The hyperdrive is out until `navicomp repair drive`, and there is no --backup."

GALAXY_ACTIONS = dict.fromkeys(
    [f"atlas {verb}" for verb in ("add", "move", "near", "lane", "lanes", "import", "export")],
    "navicomp.games.starwars.commands",
)


class Hyperdrive(Request):
    group = "Ship"

    drive: Annotated[Fraction, DRIVE_CLASS] = option(
        Fraction(1), "hyperdrive class, such as 2 or x1/2", common=True
    )
    backup: Annotated[Fraction | None, DRIVE_CLASS] = option(None, "the backup drive's class")
    use_backup: bool = option(
        False, "fly on the backup, as the ship does when its drive is damaged"
    )
    drive_damaged: bool = option(False, "the hyperdrive is out until it is repaired")
    mynocks: bool = option(False, "mynocks are on the hull")

    @property
    def stranded(self) -> bool:
        return self.drive_damaged and self.backup is None

    @property
    def grounded(self) -> str | None:
        return "No jump until the hyperdrive is repaired" if self.stranded else None

    def drive_in_use(self, basis: Basis) -> tuple[Fraction, list[Line]]:
        """The multiplier on a leg's hours, with its working."""
        if self.use_backup and self.backup is None:
            raise NoCourse("the ship has no backup drive; give its class with --backup")
        if self.backup is not None and (self.use_backup or self.drive_damaged):
            return self.backup, [
                Line("Time", "Backup hyperdrive", f"×{number(self.backup)}", basis)
            ]
        line = Line("Time", "Hyperdrive class", f"×{number(self.drive)}", basis)
        return self.drive, [line] * (self.drive != 1)


def point_along(galaxy: Galaxy, track: Track, share: Fraction) -> World | None:
    """Deep space, in the square this far along a leg. A leg of bare figures has no squares."""
    if not track.squares:
        return None
    squares = [track.squares[0]]
    for a, b in pairwise(track.squares):
        squares += line_of_squares(a, b)[1:]
    return galaxy.deep_space(squares[round(share * (len(squares) - 1))])
