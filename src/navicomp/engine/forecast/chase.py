"""Two ships bound for one place, or a ship and a message: which is there first, and by how much."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from navicomp.core.clock import duration
from navicomp.core.errors import BadInput, NoCourse
from navicomp.core.messages import OptionRef
from navicomp.core.numbers import percent
from navicomp.engine.forecast.arrival import away_by_round, bars_of
from navicomp.engine.forecast.entrants import (
    Entrant,
    Passage,
    bound_for,
    passages,
    stops_before_the_end,
)
from navicomp.engine.forecast.times import Times
from navicomp.engine.results import RIVAL, Chase, Intercept, Runner
from navicomp.engine.timing import Span

# The rival looks for another course if a check of its own, or arriving at all, is less likely.
_HOPELESS = 0.05
# A dead heat that is this likely goes in the headline.
_COMMON_TIE = 0.05
_NEGLIGIBLE = 1e-9
# Each stop on the way is a race of its own, and each is longer than the last.
_MOST_STOPS = 8


class _Race(NamedTuple):
    """How the rival's passage compares with ours. `lead` is how much later it is there."""

    passage: Passage
    times: Times
    lead: Times
    ours_first: float
    theirs_first: float
    tie: float
    is_second_choice: bool = False


def chase(ours: Entrant, theirs: Entrant) -> Chase:
    """Return who is first at our destination, and at each stop on the way."""
    passage = next(passages(ours))
    times, chart = Times(passage.span), ours.scene.whole_chart
    with for_the_rival():
        race = _rivals_best(ours.from_now(passage.span), times, theirs)
    most_stops = min(_MOST_STOPS, chart.most_stops())
    stops = list(islice(stops_before_the_end(ours, passage.course), most_stops + 1))
    intercepts = [
        _intercept(ours, stop.span, bound_for(theirs, stop.place_id)) for stop in stops[:most_stops]
    ]
    notes = [*passage.assumes, *_remarks(theirs.name, race)]
    if len(stops) > most_stops:
        notes.append(f"Only the first {most_stops} stops on the way are listed.")
    end = ours.state.itinerary.destination
    destination = chart.need(end).name if end else None
    if destination:
        intercepts.append(_outcome_at(destination, ours, times, theirs, race))
    ship = _runner(ours, passage, times, race.ours_first)
    rival = _runner(theirs, race.passage, race.times, race.theirs_first)
    lead = race.lead
    p90, median, p10 = (lead.time_for(lead.mass * share) for share in (0.9, 0.5, 0.1))
    head_start = _head_start_in_words(ours, theirs)
    return Chase(
        headline=". ".join(filter(None, [_verdict(ship, race.tie, median), head_start])),
        destination=destination,
        ship=ship,
        rival=rival,
        tie=race.tie,
        neither=(1 - ship.arrives) * (1 - rival.arrives),
        head_start=head_start,
        intercepts=intercepts,
        lead_median_hours=median,
        lead_p10_hours=p10,
        lead_p90_hours=p90,
        bars=bars_of(lead),
        resolution_minutes=lead.resolution * 60,
        notes=notes,
    )


@contextmanager
def for_the_rival() -> Iterator[None]:
    """Turn an error about a ship and its options into one about the rival and its own."""
    try:
        yield
    except (BadInput, NoCourse) as error:
        parts = [
            part._replace(name=RIVAL + part.name) if isinstance(part, OptionRef) else part
            for part in error.message.parts
        ]
        kind = NoCourse if isinstance(error, NoCourse) else BadInput
        raise kind("for the rival, ", *parts) from None


def _rivals_best(our_span: Span, our_times: Times, theirs: Entrant) -> _Race:
    """Race the rival on its chosen course, or on its best other one if that is all but hopeless."""
    ways = passages(theirs, in_passing=our_times.in_passing)
    races = (_race(our_span, our_times, theirs, way) for way in ways)
    chosen = next(races)
    legs = chosen.passage.course.legs if chosen.passage.course else ()
    least = min([chosen.times.mass, *(leg.success for leg in legs if leg.success is not None)])
    was_told = theirs.state.itinerary.prefer != "standard"
    if chosen.times.mass and (was_told or least >= _HOPELESS):
        return chosen
    others = (race._replace(is_second_choice=True) for race in races)
    return max([chosen, *others], key=lambda race: (race.theirs_first, race.times.mass))


def _race(our_span: Span, our_times: Times, theirs: Entrant, passage: Passage) -> _Race:
    we_arrive, in_passing = our_times.mass, our_times.in_passing
    times = Times(passage.span, in_passing=in_passing)
    lead = Times(theirs.from_now(passage.span), less=our_span, in_passing=in_passing)
    not_ahead, behind = lead.chance_by(Fraction(0)), lead.chance_by(Fraction(0), before=True)
    return _Race(
        passage,
        times,
        lead,
        ours_first=max(lead.mass - not_ahead, 0.0) + we_arrive * (1 - times.mass),
        theirs_first=behind + times.mass * (1 - we_arrive),
        tie=max(not_ahead - behind, 0.0),
    )


def _intercept(ours: Entrant, our_span: Span, theirs: Entrant) -> Intercept:
    """Return how the rival fares if it makes straight for one of our stops."""
    assert theirs.state.itinerary.destination
    place = ours.scene.whole_chart.need(theirs.state.itinerary.destination).name
    times = Times(our_span, in_passing=True)
    try:
        with for_the_rival():
            race = _rivals_best(ours.from_now(our_span), times, theirs)
    except NoCourse:
        return Intercept(place=place, way="no course", ship_hours=_median_from_now(ours, times))
    return _outcome_at(place, ours, times, theirs, race)


def _outcome_at(place: str, ours: Entrant, times: Times, theirs: Entrant, race: _Race) -> Intercept:
    return Intercept(
        place=place,
        chance=race.theirs_first,
        tie=race.tie,
        way=race.passage.way,
        ship_hours=_median_from_now(ours, times),
        rival_hours=_median_from_now(theirs, race.times),
    )


def _median_from_now(entrant: Entrant, times: Times) -> Fraction | None:
    median = times.time_for(times.mass / 2)
    return None if median is None else median - entrant.head_start


def _runner(entrant: Entrant, passage: Passage, times: Times, first: float) -> Runner:
    scene, course = entrant.trip_scene, passage.course
    return Runner(
        name=entrant.name,
        origin=course.origin if course else None,
        way=passage.way,
        head_start_hours=entrant.head_start,
        first=first,
        arrives=times.mass,
        median_hours=times.time_for(times.mass / 2),
        away_by_round=away_by_round(scene, entrant.state, course) if course else [],
    )


def _verdict(ship: Runner, tie: float, median_lead: Fraction | None) -> str:
    if tie > 1 - _NEGLIGIBLE:
        return "It is always a dead heat"
    verdict = f"{ship.name} is there first {percent(ship.first)} of the time"
    if median_lead:
        side = "ahead" if median_lead > 0 else "behind"
        verdict += f", typically {duration(abs(median_lead))} {side}"
    if tie >= _COMMON_TIE:
        verdict += f", and it is a dead heat {percent(tie)} of the time"
    return verdict


def _head_start_in_words(ours: Entrant, theirs: Entrant) -> str | None:
    if not (hours := ours.head_start - theirs.head_start):
        return None
    return f"{(ours if hours > 0 else theirs).name} has a head start of {duration(abs(hours))}"


def _remarks(name: str, race: _Race) -> list[str]:
    if not race.times.mass:
        return [f"{name} has no course on which it can arrive: {', '.join(race.times.lost)}."]
    if race.is_second_choice:
        return [f"{name} has little or no hope on its usual course, so it takes another."]
    return []
