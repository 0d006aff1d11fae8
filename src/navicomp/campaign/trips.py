"""Recording trips: a finished one whole, and a half-finished one so that it can go on."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from navicomp.campaign.events import StoredBeat, StoredLeg, StoredTrip
from navicomp.core.records import Doc, Records
from navicomp.engine.crew import CLOCK, ONLY
from navicomp.engine.flight import Trip
from navicomp.engine.game import AnyGame


def stored_trip(trip: Trip, house: Mapping[str, Any], *, gm_only: bool = False) -> StoredTrip:
    legs = [
        StoredLeg(
            title=leg.title(),
            dice=leg.dice.words if leg.dice else "",
            figures=leg.figures(),
            odds=leg.chances(),
            working=list(leg.working),
            path=list(leg.path),
        )
        for leg in (trip.ahead if trip.question else trip.legs)
    ]
    story = [
        StoredBeat(
            leg=beat.leg,
            kind=beat.kind,
            text=beat.text,
            hours=float(beat.hours),
            faces=list(beat.faces),
        )
        for beat in trip.story
    ]
    told = StoredTrip(
        headline=trip.headline,
        ship=trip.ship or "",
        origin=trip.origin,
        destination=trip.destination,
        outcome=trip.outcome,
        ending=trip.ending,
        seed=trip.seed,
        figures=trip.figures(),
        legs=legs,
        story=story,
        house_rules=dict(house),
        gm_only=gm_only,
    )
    return {**told, "begun": len(trip.legs)} if trip.question else told


def rebased(
    game: AnyGame, played: Records, then: Records, now: Records
) -> dict[tuple[str, str], Doc | None]:
    """The changes of a trip played on the campaign as it was `then`, for the campaign as it is.

    What the GM changed meanwhile stays, field by field, and the trip's time and wear are added.
    """
    options = (game.ship.options() | game.navigator.options()).values()
    counters = {
        each.name: each.value.bounds for each in options if each.value and each.value.bounds
    }

    def merged(name: str, base: Any, ours: Any, theirs: Any) -> Any:
        if ours == base or theirs == base:
            return theirs if ours == base else ours
        if isinstance(ours, dict) and isinstance(theirs, dict) and name != "position":
            fields = {
                field: merged(field, (base or {}).get(field), ours.get(field), theirs.get(field))
                for field in ours | theirs
            }
            return {field: value for field, value in fields.items() if value is not None}
        if name in counters and isinstance(ours, int) and isinstance(theirs, int):
            low, high = counters[name]
            return min(max(theirs + ours - (base or 0), low), high)
        return ours if name in ("position", "onward", "hull") else theirs

    changes = {
        key: merged("", then.doc(*key), doc, now.doc(*key)) for key, doc in played.changes.items()
    }
    ours, base, theirs = (records.get(CLOCK, ONLY) for records in (played, then, now))
    if ours and base and theirs and (CLOCK.name, ONLY) in changes:
        hours = Fraction(theirs["hours"]) + Fraction(ours["hours"]) - Fraction(base["hours"])
        changes[CLOCK.name, ONLY] = {**theirs, "hours": str(hours)}
    return changes
