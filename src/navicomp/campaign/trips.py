"""A trip as the log keeps it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from navicomp.campaign.events import Entry, StoredBeat, StoredLeg, StoredTrip
from navicomp.core.messages import for_reading
from navicomp.engine.crew import SHIP
from navicomp.engine.scene import AnyScene
from navicomp.engine.secrets import hazard_mark
from navicomp.engine.trip import AnyTrip


def stored_trip(trip: AnyTrip, house: Mapping[str, Any], *, gm_only: bool = False) -> StoredTrip:
    """Return a trip in words and plain figures. A paused one includes the legs still to fly."""
    # Plain tuples, so that a trip under way has the same JSON as one that is read from the log.
    legs = [
        StoredLeg(
            title=leg.title(),
            dice=leg.dice.words if leg.dice else "",
            figures=leg.figures(),
            odds=leg.chances(),
            working=[tuple(line) for line in leg.working],
            path=list(leg.path),
        )
        for leg in trip.ahead
    ]
    for at, leg in enumerate(legs):
        flown = list(trip.flown[at]) if at < len(trip.flown) else []
        if flown != leg["path"]:
            leg["flown"] = flown
        obstacles = {hazard["name"]: hazard_mark(hazard) for hazard in trip.ahead[at].obstacles}
        if marks := [
            (number, obstacles[label])
            for number, (_, label, _, basis) in enumerate(leg["working"])
            if basis == "GM" and label in obstacles
        ]:
            leg["line_marks"] = marks
    story = [
        StoredBeat(
            leg=beat.leg,
            kind=beat.kind,
            text=for_reading(beat.text),
            hours=float(beat.hours),
            faces=[(face.die, face.shows) for face in beat.faces],
            clock_hours=float(beat.clock_hours),
            place=beat.place,
        )
        for beat in trip.story
    ]
    for beat, stored in zip(trip.story, story, strict=True):
        if beat.date:
            stored["date"] = beat.date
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
    if trip.diverted_from:
        told["diverted_from"] = trip.diverted_from
    halts = (beat.place for beat in trip.story if beat.kind == "drop_out" and not beat.routine)
    if halted_at := [place for place in dict.fromkeys(halts) if place and place != trip.position]:
        told["halted_at"] = halted_at
    if trip.ran_out_of:
        told["ran_out_of"] = trip.ran_out_of
    if trip.question:
        told |= {"begun": len(trip.legs), "question": trip.question.name, "position": trip.position}
    return told


def up_to_date(entries: Iterable[Entry], scene: AnyScene) -> Iterator[Entry]:
    """Yield log entries with their dates in the present calendar, and ships by their new names."""
    date_at, ships = scene.dating(), scene.records.all(SHIP)
    for entry in entries:
        if trip := entry.trip:
            trip = trip | {"story": [beat.copy() for beat in trip["story"]]}
            for beat in trip["story"]:
                if "date" in beat and "clock_hours" in beat:
                    beat["date"] = date_at(Fraction(beat["clock_hours"]))
            if "ship_key" in trip and (ship := ships.get(trip.pop("ship_key"))):
                trip["ship"] = ship["name"]
        yield replace(entry, date=date_at(entry.clock_hours), trip=trip)
