"""Recording trips: a finished one whole, and a half-finished one so that it can go on."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from navicomp.campaign.events import StoredBeat, StoredLeg, StoredTrip
from navicomp.core.records import Doc, Records
from navicomp.rules.common.crew import CLOCK, ONLY
from navicomp.rules.common.flight import Trip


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


def rebased(played: Records, then: Records, now: Records) -> dict[tuple[str, str], Doc | None]:
    """The changes of a trip played on the campaign as it was `then`, for the campaign as it is.

    What the GM changed meanwhile stays, field by field, and the trip's time is added to theirs.
    """
    changes = {
        key: _merged(then.doc(*key), doc, now.doc(*key)) for key, doc in played.changes.items()
    }
    clocks = [records.get(CLOCK, ONLY) for records in (played, then, now)]
    if clocks[0] and clocks[1] and clocks[2] and (CLOCK.name, ONLY) in changes:
        hours = (
            Fraction(clocks[0]["hours"])
            - Fraction(clocks[1]["hours"])
            + Fraction(clocks[2]["hours"])
        )
        changes[CLOCK.name, ONLY] = {**clocks[2], "hours": str(hours)}
    return changes


def _merged(base: Any, ours: Any, theirs: Any) -> Any:
    if ours == base:
        return theirs
    if not all(isinstance(each, dict) for each in (base, ours, theirs)):
        return ours
    fields = {
        name: _merged(base.get(name), ours.get(name), theirs.get(name)) for name in ours | theirs
    }
    return {name: value for name, value in fields.items() if value is not None}
