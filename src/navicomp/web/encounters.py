"""What the GM's screens show of encounters."""

from fractions import Fraction
from typing import NamedTuple

from navicomp.engine.encounters.tables import ListedTable
from navicomp.engine.encounters.telling import note_on
from navicomp.engine.trip import AnyTrip, Encounter
from navicomp.web.viewers import Viewer

_MOST_SHOWN = 6
_LOOKED_THROUGH = 500


class Panel(NamedTuple):
    """`here` are the ship's encounters at this moment, and `others` its latest, newest first."""

    ship: str | None
    tables: list[ListedTable]
    here: list[Encounter]
    others: list[Encounter]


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
    return Panel(ship, tables, here, [each for each in own if each not in here][:_MOST_SHOWN])


def other_notes(trip: AnyTrip) -> list[str]:
    """Return a trip's notes, without those that tell of an encounter which the panel shows."""
    in_panel = {note_on(each) for each in trip.encounters if each.number}
    return [note for note in trip.notes if note not in in_panel]
