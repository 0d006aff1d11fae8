"""What the GM's screens show of encounters."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from navicomp.engine.encounters.tables import ListedTable
from navicomp.engine.encounters.telling import EncounterNote
from navicomp.engine.trip import Encounter
from navicomp.web.viewers import Viewer

_MOST_SHOWN = 6
_LOOKED_THROUGH = 500


class Panel(NamedTuple):
    """Of `every` encounter, newest first, some are `here` and now, and the latest `others` show."""

    ship: str | None
    tables: list[ListedTable]
    here: list[Encounter]
    others: list[Encounter]
    every: list[Encounter]


def panel(viewer: Viewer, ship: str | None = None, now: Fraction | None = None) -> Panel | None:
    """Return one ship's encounters or every ship's, or None if the campaign uses none."""
    if not viewer.campaign:
        return None
    tables = viewer.play("encounter tables").entries
    every = viewer.play("encounter list", {"last": _LOOKED_THROUGH}).entries[::-1]
    if not (tables or every):
        return None
    # Those that are still to come are on the timeline.
    own = [each for each in every if ship in (None, each.ship) and each.number]
    here = [each for each in own if each.clock_hours == now][:_MOST_SHOWN]
    return Panel(ship, tables, here, [each for each in own if each not in here][:_MOST_SHOWN], own)


def other_notes(notes: Iterable[str], shown: Panel | None) -> list[str]:
    """Return some notes, without those that tell of an encounter which is the panel's to show."""
    told = {each.moment for each in shown.every} if shown else set()
    return [n for n in notes if not (isinstance(n, EncounterNote) and n.encounter.moment in told)]
