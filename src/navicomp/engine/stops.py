"""A trip's stops, the stages between them, and what those stages must keep out of."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from navicomp.atlas.chart import AREAS, Avoid, Place, is_conditional
from navicomp.core.errors import BadInput
from navicomp.engine.course import Stage
from navicomp.engine.scene import AnyScene
from navicomp.engine.state import Itinerary


def stages_of(scene: AnyScene, itinerary: Itinerary) -> list[Stage[Any]]:
    """Split a trip at the stops that the GM named."""
    first = not itinerary.under_way
    if not (itinerary.origin and itinerary.destination):
        return [Stage(None, None, first=first)]
    ids = (itinerary.origin, *itinerary.via, itinerary.destination)
    stops = [scene.chart.need(place_id) for place_id in ids]
    # A ship that is bound for a square can come out in it with some of the leg still to fly.
    for a, b in pairwise(stops[1:] if itinerary.mid_leg else stops):
        if a.id == b.id:
            raise BadInput(f"the ship would already be at {a.name}; name two different places")
    avoid = avoided_by(scene, itinerary, stops)
    return [
        Stage(a, b, at == 0 and first, at == len(stops) - 2, avoid, at == 0)
        for at, (a, b) in enumerate(pairwise(stops))
    ]


def avoided_by(scene: AnyScene, itinerary: Itinerary, stops: Sequence[Place]) -> Avoid:
    """Return what the itinerary and the hazards rule out, less the places the trip must touch."""
    for on, target, name in itinerary.avoid:
        extent = scene.chart.extent(on, target)
        for stop in stops:
            if scene.chart.is_in(stop, extent):
                where = f"{stop.name}, in {name}" if on in AREAS else name
                problem = f"the trip has to stop at {where}, so it cannot avoid it"
                raise BadInput(problem, field="avoid")
    return (asked_to_avoid(scene, itinerary) | hazards_to_avoid(scene)) - unavoidable(stops)


def asked_to_avoid(scene: AnyScene, itinerary: Itinerary) -> Avoid:
    return frozenset().union(*(scene.chart.extent(on, key) for on, key, _ in itinerary.avoid))


def hazards_to_avoid(scene: AnyScene) -> Avoid:
    """Return what is closed to every course, whenever it is flown."""
    closed = (h for h in scene.hazards if not ("obstacle" in h or is_conditional(h)))
    return frozenset((hazard["on"], hazard["target"]) for hazard in closed)


def unavoidable(stops: Sequence[Place]) -> Avoid:
    """Return the places and squares that a trip with these stops has to touch."""
    squares = [("square", stop.square_name()) for stop in stops]
    return frozenset([("place", stop.id) for stop in stops] + squares)


def stops_of(stages: Sequence[Stage[Any]]) -> list[Place]:
    return [stop for stage in stages for stop in (stage.origin, stage.destination) if stop]


def closing(stages: Sequence[Stage[Any]], closed: Avoid) -> list[Stage[Any]]:
    """Return stages that keep out of some more places, unless the trip must touch them."""
    closed -= unavoidable(stops_of(stages))
    return [stage._replace(avoid=stage.avoid | closed) for stage in stages]
