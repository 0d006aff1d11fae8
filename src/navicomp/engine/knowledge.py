"""Which secrets a trip may use: those that the GM named for it, and those it is already on."""

from collections.abc import Iterable

from navicomp.engine.flight import AnyFlight
from navicomp.engine.game import GameScene
from navicomp.engine.secrets import chart_marks, ids_in
from navicomp.engine.state import AnyState, Itinerary


def scene_for_trip(scene: GameScene, state: AnyState, also: Iterable[str] = ()) -> GameScene:
    """Return the scene as the ship's crew know it on a trip, and with the ids in `also`."""
    itinerary, chart = state.itinerary, scene.whole_chart
    if itinerary.knows_secrets:
        return scene.with_secrets()
    named = [value for value in vars(state.orders).values() if isinstance(value, str)]
    lanes = [chart.id_named(name) or "" for name in named if chart.has_lane(name)]
    return scene.as_known(ids_in([*_stops(itinerary), *itinerary.lanes, *lanes, *also]))


def ids_on_course(flight: AnyFlight) -> set[str]:
    """Return the ids of the places and lanes of a voyage's legs, flown or not."""
    legs = [*(log.leg for log in flight.logs), *flight.ahead]
    touched = {key for leg in legs for on, key in flight.scene.game.touches(leg) if on != "square"}
    return touched.union(*(leg.path for leg in legs))


def marks_of_course(flight: AnyFlight) -> set[str]:
    """Return the marks of the places that a voyage stops at and of the lanes that it follows."""
    legs = [*(log.leg for log in flight.logs), *flight.ahead]
    ids = {key for leg in legs for on, key in flight.scene.game.touches(leg) if on == "lane"}
    for leg in legs:
        ids.update(leg.path[:1], leg.path[-1:])
    for itinerary in (flight.voyage.itinerary, *(log.itinerary for log in flight.logs)):
        ids.update(_stops(itinerary))
    if flight.place:
        ids.add(flight.scene.ship["position"]["id"])
    return chart_marks(ids)


def _stops(itinerary: Itinerary) -> list[str]:
    return [stop for stop in (itinerary.origin, *itinerary.via, itinerary.destination) if stop]
