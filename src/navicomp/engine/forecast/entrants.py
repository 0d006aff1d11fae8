"""The two sides of a chase, and how long each takes to reach a place."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from navicomp.core.errors import BadInput
from navicomp.engine import planning
from navicomp.engine.course import AnyCourse, Leg
from navicomp.engine.forecast.arrival import span_of
from navicomp.engine.game import GameScene
from navicomp.engine.in_flight import moves_of, voyages_of
from navicomp.engine.knowledge import scene_for_trip
from navicomp.engine.meetings import setting_out_after
from navicomp.engine.preparing import stored_orders
from navicomp.engine.state import AnyState
from navicomp.engine.timing import Series, Span, fixed
from navicomp.engine.trip_courses import follow


class Stop(NamedTuple):
    """A place that a ship calls at, with the time from the clock's now until it is there."""

    place_id: str
    span: Span


class Entrant(NamedTuple):
    """One side of a chase. A negative `head_start` is the time until it sets out.

    `rolled_stops` are those of a trip that it is already flying. `legs` are those that a paused
    trip has yet to roll, if it keeps to its course.
    """

    name: str
    scene: GameScene
    state: AnyState
    head_start: Fraction
    is_signal: bool = False
    rolled_stops: Sequence[Stop] = ()
    legs: Sequence[Leg] | None = None

    @property
    def ends_there_already(self) -> bool:
        """Whether it is at its destination, or will be after the trip that it is flying."""
        if self.legs is not None:
            return not self.legs
        trip = self.state.itinerary
        return (
            bool(trip.origin) and trip.origin == trip.destination and not (trip.via or trip.mid_leg)
        )

    @property
    def trip_scene(self) -> GameScene:
        """The scene as its crew know it, with hazards met from the time that it sets out."""
        return setting_out_after(scene_for_trip(self.scene, self.state), -self.head_start)

    def from_now(self, span: Span) -> Span:
        """Return a time that is counted from its own start as one from the clock's now."""
        return Series([span, fixed(-self.head_start)])


class Passage(NamedTuple):
    """One way for an entrant to reach its destination. It has no course if it needs none."""

    course: AnyCourse | None
    way: str
    span: Span
    assumes: Sequence[str] = ()


def passages(entrant: Entrant, *, in_passing: bool = False) -> Iterator[Passage]:
    """Yield an entrant's chosen way to its destination, and then the others that are offered."""
    scene, state = entrant.trip_scene, entrant.state
    if entrant.ends_there_already:
        way = "already on its way" if scene.now > scene.clock else "already there"
        yield Passage(None, way, fixed(scene.now - scene.clock))
        return
    if entrant.legs:
        legs = follow(entrant.scene, state, entrant.legs, afresh=True)
        chosen = scene.game.course(entrant.scene, state, legs)
    else:
        chosen = planning.choose(scene, state, alternatives=False, in_passing=in_passing)
    if chosen.hours is None:
        raise BadInput(f"a chase needs the speed of each ship, and {entrant.name} has none")
    if entrant.is_signal:
        yield Passage(chosen, chosen.way, scene.game.signal(scene, state, chosen))
        return
    yield Passage(chosen, chosen.way, *span_of(scene, state, chosen))
    for course in () if entrant.legs else planning.choose(scene, state).alternatives:
        yield Passage(course, course.way, *span_of(scene, state, course))


def stops_before_the_end(entrant: Entrant, course: AnyCourse | None) -> Iterator[Stop]:
    """Yield the places that an entrant calls at before its destination, in order."""
    scene, state = entrant.trip_scene, entrant.state
    if course is None:
        yield from entrant.rolled_stops[:-1]
        return
    yield from entrant.rolled_stops
    legs = course.legs
    ends = [leg.path[-1] if leg.path and leg.ends_at_a_stop() else None for leg in legs]
    for flown, end in enumerate(ends[:-1], 1):
        if end and end not in (ends[flown], state.itinerary.origin) and scene.chart.get(end):
            yield Stop(end, span_of(scene, state, replace(course, legs=legs[:flown]))[0])


def rolled_stops(scene: GameScene) -> list[Stop]:
    """Return the stops still ahead on the trips that have been rolled for the scene's ship."""
    stops = []
    for voyage in voyages_of(scene).values():
        reached: dict[int, tuple[str, Fraction]] = {}
        for move in moves_of(voyage):
            if move.until == 1 and move.place:
                reached.setdefault(move.leg, (move.place["id"], move.end - scene.clock))
        stops += [Stop(place, fixed(hours)) for place, hours in reached.values() if hours > 0]
    return stops


def bound_for(entrant: Entrant, place_id: str) -> Entrant:
    """Return an entrant that makes for another place, without the figures for its old route."""
    game, state = entrant.scene.game, entrant.state
    trip = state.itinerary
    via = trip.via[: trip.via.index(place_id)] if place_id in trip.via else ()
    dropped = stored_orders(game, game.journey_options.model_fields.keys() - game.for_any_route)
    orders = {name: value for name, value in state.orders.doc().items() if name not in dropped}
    itinerary = replace(trip.by_any_course(), destination=place_id, via=via, mid_leg=False)
    return entrant._replace(
        state=replace(state, orders=game.orders.from_doc(orders), itinerary=itinerary)
    )
