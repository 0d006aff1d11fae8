"""A voyage as the result that the table is given."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from hashlib import sha256
from typing import Any

from navicomp.atlas.chart import Chart, Place, site_at
from navicomp.core.clock import duration
from navicomp.core.errors import NavicompError
from navicomp.core.stored import load
from navicomp.engine import planning, preparing
from navicomp.engine.course import Leg
from navicomp.engine.flight import AnyFlight
from navicomp.engine.game import GameScene
from navicomp.engine.knowledge import marks_of_course
from navicomp.engine.secret_hazard_notes import secret_hazard_notes
from navicomp.engine.state import Itinerary
from navicomp.engine.trip import AnyTrip
from navicomp.engine.trip_courses import follow
from navicomp.engine.voyage import LegLog

_WILL_END = {"arrived": "Will arrive", "stopped": "Will stop", "astray": "Will go astray"}


def trip_of(flight: AnyFlight) -> AnyTrip:
    """Return a voyage's result, as far as it has been played."""
    scene: GameScene = flight.scene
    voyage, game, question = flight.voyage, scene.game, flight.question
    legs = [log.leg for log in flight.logs]
    ahead = _legs_ahead(flight)
    planning.name_sites(voyage.itinerary, [*legs, *ahead])
    return game.trip(
        **vars(voyage.tally),
        notes=[*flight.remarks, *voyage.notes, *secret_hazard_notes(flight)],
        headline=question.prompt if question else headline_of(flight),
        ending=voyage.ending,
        arrived=voyage.ending == "arrived",
        origin=voyage.origin,
        destination=voyage.destination,
        position=flight.place,
        hours=voyage.flight_hours,
        elapsed_hours=voyage.now - voyage.began,
        clock_hours=voyage.now,
        legs=legs,
        story=[
            replace(beat, date=scene.date(beat.clock_hours)) if beat.date else beat
            for log in flight.logs
            for beat in log.story
        ],
        question=question,
        next_roll=game.jump_request.options_for(game.orders, voyage.next_roll),
        drop_out_hours=(
            voyage.drop_out_at - voyage.flight_hours if question and voyage.drop_out_at else None
        ),
        minor_rolls=voyage.rolls.asks_minor_rolls,
        step=step_of(flight),
        seed=voyage.rolls.seed,
        answers=list(voyage.answers),
        ship=scene.ship["name"] if scene.campaign else None,
        date=scene.date(voyage.now) if scene.campaign else None,
        next_trip=None if scene.campaign else _next_trip(flight),
        ahead=[*legs, *ahead],
        marks=marks_of_course(flight),
        flown=[_flown(scene, log) for log in flight.logs],
        diverted_from=_diverted_from(flight),
        ran_out_of=list(dict.fromkeys(name for _, name in voyage.ran_dry)),
    )


def headline_of(flight: AnyFlight, *, ahead: bool = False) -> str:
    """Say how a finished voyage ended, or how it will if it is `ahead` of the clock."""
    voyage, where = flight.voyage, ""
    if flight.place:
        site = dict(voyage.itinerary.sites).get(flight.scene.ship["position"]["id"])
        where = f" at {site_at(site, flight.place)}"
    ending = _WILL_END[voyage.ending] if ahead else voyage.ending.title()
    after = f" after {duration(voyage.now - voyage.began)}" if voyage.now > voyage.began else ""
    return f"{ending}{where}{after}" + (f": {voyage.reason}" if voyage.reason else "")


def step_of(flight: AnyFlight) -> str | None:
    """Return a token that stands for this question, at this point of this voyage."""
    if not flight.question:
        return None
    voyage = flight.voyage
    facts = (voyage.number, voyage.rolls.seed, voyage.answers, flight.question)
    return sha256(repr(facts).encode()).hexdigest()[:16]


def _diverted_from(flight: AnyFlight) -> list[str]:
    """Name the other places that the ship was bound for. A secret one hides the whole trip."""
    bound_for = dict.fromkeys(log.itinerary.destination for log in flight.logs)
    ids = [each for each in bound_for if each and each != flight.voyage.itinerary.destination]
    return [place.name for place in map(flight.scene.whole_chart.get, ids) if place]


def _flown(scene: GameScene, log: LegLog[Leg, Any, Any]) -> Sequence[str]:
    if log.share in (0, 1):
        return log.leg.path if log.share else ()
    chart: Chart[Place] = scene.whole_chart
    return chart.section(log.leg.path, Fraction(0), log.share)


def _legs_ahead(flight: AnyFlight) -> list[Leg]:
    """Return the legs still to begin, priced as the ship and the campaign now stand."""
    if not flight.ahead:
        return []
    scene: GameScene = flight.scene
    state = replace(flight.state, orders=flight.voyage.orders, for_one_roll=frozenset())
    try:
        if flight.log.attempts:
            first, *later = flight.ahead
            legs = [scene.game.attempt(scene, state, first), *later]
            start = scene.now + (flight.leg.hours or 0) * (1 - flight.log.share)
            return follow(scene, state, legs, afresh=True, start=start)
        return follow(scene, state, [flight.leg, *flight.ahead], afresh=True)[1:]
    except NavicompError:
        # What is wrong will be told when the leg is reached.
        return list(flight.ahead)


def _next_trip(flight: AnyFlight) -> dict[str, Any] | None:
    if not (state := flight.final_state):
        return None
    scene: GameScene = flight.scene
    orders, itinerary = scene.game.orders(), Itinerary()
    if remaining := scene.ship.get("remaining"):
        orders = orders.from_doc(remaining["orders"])
        itinerary = load(Itinerary, remaining["itinerary"])
    here = scene.ship["position"]["id"] if flight.place else None
    itinerary = replace(itinerary, origin=here)
    return preparing.as_options(
        scene.with_secrets(), replace(state, orders=orders, itinerary=itinerary)
    )
