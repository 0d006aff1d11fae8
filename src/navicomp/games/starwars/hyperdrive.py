"""The hyperdrive, which the two Star Wars games share."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated

from navicomp.atlas.chart import ById
from navicomp.atlas.galaxy.worlds import World
from navicomp.core.errors import NoCourse
from navicomp.core.fields import Value, amount
from navicomp.core.messages import CommandRef, Message, OptionRef
from navicomp.core.names import key_of
from navicomp.core.numbers import number
from navicomp.core.request import Request, sets
from navicomp.core.results import Basis, Line
from navicomp.core.stored import Stored

NO_DRIVE = "none"
_CLASS = amount(Fraction(1, 100), 1000, r"^(?:class|[x×]) *|[x×]$")


def _class_or(no_drive: str | None) -> Value:
    """Return the reader of a drive's class, which gives `no_drive` for the word none."""

    def read(value: object) -> object:
        return no_drive if key_of(str(value)[:20]) == NO_DRIVE else _CLASS.read(value)

    return replace(_CLASS, read=read)


DEAD_DRIVE = Message(
    "The hyperdrive is out, and there is no backup.",
    hint=[" Mend it with ", CommandRef("repair", "drive"), ", or give ", OptionRef("backup"), "."],
)

# A world in a leg, which a paused voyage stores as its id. A leg of bare figures has none.
LegEnd = Annotated[World | None, ById]


@dataclass(frozen=True, kw_only=True)
class Starship(Stored):
    """What any ship with a hyperdrive has."""

    drive: Annotated[Fraction | str, _class_or(NO_DRIVE)] = Fraction(1)
    backup: Annotated[Fraction | None, _class_or(None)] = None
    use_backup: bool = False
    drive_damaged: bool = False
    mynocks: bool = False

    @property
    def stranded(self) -> bool:
        return self.drive_damaged and self.backup is None

    @property
    def grounded(self) -> str | None:
        """What a course's headline says first if the ship cannot fly it."""
        return "No jump until the hyperdrive is repaired" if self.stranded else None

    def drive_in_use(self, basis: Basis) -> tuple[Fraction, list[Line]]:
        """Return the multiplier on a leg's hours, with its working."""
        if self.use_backup and self.backup is None:
            hint = ("; give its class with ", OptionRef("backup"))
            raise NoCourse("the ship has no backup drive", hint=hint)
        if self.backup is not None and (
            self.use_backup or self.drive_damaged or self.drive == NO_DRIVE
        ):
            line = Line("Time", "Backup hyperdrive", f"×{number(self.backup)}", basis)
            return self.backup, [line]
        if isinstance(self.drive, str):
            raise NoCourse("the ship has no hyperdrive, so it cannot jump")
        line = Line("Time", "Hyperdrive class", f"×{number(self.drive)}", basis)
        return self.drive, [line] if self.drive != 1 else []


class HyperdriveOptions(Request):
    group = "Ship"

    drive: Fraction | str = sets(
        Starship, "drive", "hyperdrive class, such as 2, x1/2 or none", common=True
    )
    backup: Fraction | None = sets(Starship, "backup", "the backup drive's class")
    use_backup: bool = sets(
        Starship, "use_backup", "fly on the backup, as the ship does when its drive is damaged"
    )
    drive_damaged: bool = sets(
        Starship, "drive_damaged", "the hyperdrive is out until it is repaired"
    )
    mynocks: bool = sets(Starship, "mynocks", "mynocks are on the hull")
