"""Suggests the command for the next trip, when no campaign remembers the ship's state."""

import shlex
from collections.abc import Mapping
from typing import Any

from navicomp.core.messages import CommandRef, Message, OptionRef
from navicomp.engine.trip import AnyTrip


def next_trip_notes(game: str, trip: AnyTrip, given: Mapping[str, Any]) -> list[str]:
    """Return a note with the next `jump` to type, if the trip stopped short or changed the ship."""
    left = trip.next_trip or {}
    is_changed = any(
        str(value).lower() != str(given.get(name)).strip().lower()
        for name, value in left.items()
        if name != "origin"
    )
    if not left or (trip.arrived and not is_changed):
        return []
    options = tuple(
        OptionRef({"origin": "from", "destination": "to"}.get(name, name), _typed(each))
        for name, value in left.items()
        for each in (value if isinstance(value, list) else [value])
    )
    lead = "The next trip starts with " if trip.arrived else "To go on: "
    return [Message(lead, CommandRef(f"{game} jump", options=options))]


def _typed(value: object) -> str:
    return "" if value is True else shlex.quote(str(value))
