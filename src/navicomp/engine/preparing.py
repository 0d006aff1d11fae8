"""From the options that were typed to the state that the rules work on, and back."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from navicomp.core.errors import BadInput
from navicomp.core.request import Request
from navicomp.core.stored import load
from navicomp.engine.crew import NAVIGATOR, Remaining
from navicomp.engine.game import AnyGame, GameScene
from navicomp.engine.requests import TripRequest
from navicomp.engine.scene import PUT_SHIP_AT, AnyScene
from navicomp.engine.state import AnyState, Avoided, Itinerary, State


def prepare(scene: GameScene, request: TripRequest) -> AnyState:
    """Return the state for a trip, unless it asks for more stops than its chart allows."""
    state = state_for(scene, request)
    if request.via and len(state.itinerary.via) > (most := scene.chart.most_stops()):
        problem = f"takes at most {most} stops on a chart this large; plot the trip in parts"
        raise BadInput(problem, field="via")
    return state


def state_for(scene: GameScene, request: TripRequest) -> AnyState:
    """Return the state for a trip: a new one, or the rest of one that stopped short."""
    scene = scene.with_secrets()
    request = _with_names_sorted_out(scene, request)
    state = amended(scene, profiles(scene), request)
    remaining = scene.ship.get("remaining")
    if remaining and (itinerary := _heading_on(scene, request, state.itinerary, remaining)):
        unfinished: AnyState = State(
            ship=scene.ship_state(),
            navigator=state.navigator if request.navigator else scene.navigator_state(),
            orders=scene.game.orders.from_doc(remaining["orders"]),
            itinerary=itinerary,
            stand_in=state.stand_in if request.navigator else scene.this_trip.get("stand_in"),
        )
        state = amended(scene, unfinished, request)
    return _with_origin(scene, state)


def by_its_next_stop(scene: GameScene, request: TripRequest) -> AnyState | None:
    """Return a trip as it would be if the ship first finished the leg that it stopped short on.

    The end of that leg may be minutes away, though a new course to it would take a whole leg.
    """
    remaining = scene.ship.get("remaining")
    left = remaining and load(Itinerary, remaining["itinerary"])
    if not (left and left.mid_leg and (stop := scene.chart.get(_next_stop(left) or ""))):
        return None
    try:
        state = prepare(scene, request.with_values(via=(stop.name, *request.via)))
    except BadInput:
        return None
    return state if state.itinerary.mid_leg else None


def profiles(scene: AnyScene) -> AnyState:
    """Return the ship and the navigator as the campaign keeps them, with no orders."""
    is_stand_in = scene.navigator_key != scene.aboard(scene.ship_key).navigator_key
    return State(
        ship=scene.ship_profile(),
        navigator=scene.navigator_profile(scene.navigator_key),
        orders=scene.game.orders(),
        stand_in=scene.navigator_key if is_stand_in and scene.ship_key else None,
    )


def amended(scene: AnyScene, state: AnyState, request: Request) -> AnyState:
    """Return a state with all that a request gives laid over it."""
    parts = {
        name: part.amended(**request.changes_to(type(part)))
        for name in ("ship", "navigator", "orders")
        for part in [getattr(state, name)]
    }
    if isinstance(request, TripRequest):
        parts["itinerary"] = _itinerary(scene, state.itinerary, request)
    return replace(state, **parts)


def diverted(scene: GameScene, rest: AnyState, request: TripRequest) -> AnyState:
    """Return the state for a new course from where a ship is, given the `rest` of its old one."""
    scene, game, left = scene.with_secrets(), scene.game, rest.itinerary
    request = _with_names_sorted_out(scene, request)
    if not request.destination or request.origin:
        raise BadInput("name the one place to divert to; the new course starts where the ship is")
    if request.navigator:
        key = scene.key_named(NAVIGATOR, request.navigator)
        rest = replace(rest, navigator=scene.navigator_profile(key), stand_in=key)
    asked = _itinerary(scene, replace(left, via=(), prefer="standard"), request)
    if _next_stop(asked) != _next_stop(left) or describes_a_journey(game, request):
        # The old journey's figures were for another way.
        dropped = stored_orders(game, game.journey_options.model_fields)
        kept = {name: value for name, value in rest.orders.doc().items() if name not in dropped}
        rest, asked = (
            replace(rest, orders=game.orders.from_doc(kept)),
            replace(asked, mid_leg=False),
        )
    return _with_origin(scene, amended(scene, replace(rest, itinerary=asked), request))


def stored_orders(game: AnyGame, options: Iterable[str]) -> set[str]:
    """Return the names under which some options are stored in the game's orders."""
    names = game.jump_request.stored_names(game.orders)
    return {names[option] for option in options if option in names}


def as_options(scene: GameScene, state: AnyState) -> dict[str, Any]:
    """Return the options that would give a state, with no campaign to draw on."""
    request, itinerary = scene.game.jump_request, state.itinerary

    def name_of(place_id: str | None) -> str | None:
        if place_id is None:
            return None
        return dict(itinerary.sites).get(place_id) or scene.chart.need(place_id).name

    options = {
        "origin": name_of(itinerary.origin),
        "destination": name_of(itinerary.destination),
        "via": [name_of(stop) for stop in itinerary.via],
        "avoid": [avoided.name for avoided in itinerary.avoid],
        "prefer": None if itinerary.prefer == "standard" else itinerary.prefer,
        "course": itinerary.unflown_course,
        "resupply": itinerary.resupply,
    }
    given = {name: value for name, value in options.items() if value}
    for part in (state.ship, state.navigator, state.orders):
        given |= request.options_for(type(part), part.doc())
    return given


def _itinerary(scene: AnyScene, itinerary: Itinerary, request: TripRequest) -> Itinerary:
    find, given = scene.whole_chart.find, request.model_fields_set
    changes: dict[str, Any] = {
        name: getattr(request, name) for name in ("prefer", "course") if name in given
    }
    if given & {"prefer", "course", "via", "destination"}:
        changes["unflown_course"] = None
    lanes = {name: lane for name in request.via if (lane := _secret_lane(scene, name))}
    via = [name for name in request.via if name not in lanes]
    if "resupply" in given:
        changes["resupply"] = request.resupply
    if "via" in given:
        changes["via"] = tuple(find(name).id for name in via)
        changes["lanes"] = tuple(lanes.values())
    for end in ("destination", "origin"):
        if name := getattr(request, end):
            changes[end] = find(name).id
    if named := [name for name in (request.origin, *via, request.destination) if name]:
        sites = {place.id: place.site_named(name) for name in named for place in [find(name)]}
        changes["sites"] = tuple(
            (place, site) for place, site in (dict(itinerary.sites) | sites).items() if site
        )
    if "avoid" in given:
        changes["avoid"] = tuple(
            Avoided(*scene.whole_chart.place_or_area(n)) for n in request.avoid
        )
    return replace(itinerary, **changes)


def _secret_lane(scene: AnyScene, name: str) -> str | None:
    """Return the id of the lane with this name, if the party's chart lacks it."""
    chart = scene.whole_chart
    lane: str | None = None if chart.lookup(name) else chart.id_named(name)
    return lane if lane in scene.secrets.chart_ids else None


def _heading_on(
    scene: GameScene, request: TripRequest, asked: Itinerary, remaining: Remaining
) -> Itinerary | None:
    """Return the itinerary with which a request finishes a stopped trip; None for a new trip."""
    if describes_a_journey(scene.game, request):
        return None
    left = load(Itinerary, remaining["itinerary"])
    if not (asked.origin or asked.destination or asked.via):
        return left
    # Part-way along a leg, naming where the ship was going anyway does not start afresh.
    here = scene.ship.get("position", {}).get("id")
    if not (left.mid_leg and asked.destination and asked.origin in (None, here)):
        return None
    if asked.destination == left.destination and not asked.via:
        return left
    return replace(asked, mid_leg=True) if _next_stop(asked) == _next_stop(left) else None


def describes_a_journey(game: AnyGame, request: Request) -> bool:
    """Return whether a request gives figures that only a new trip could have."""
    return bool(request.model_fields_set & (game.journey_options.model_fields.keys() - game.amends))


def _next_stop(itinerary: Itinerary) -> str | None:
    return itinerary.via[0] if itinerary.via else itinerary.destination


def _with_origin(scene: AnyScene, state: AnyState) -> AnyState:
    itinerary = state.itinerary
    if itinerary.destination is None:
        if itinerary.origin or itinerary.via:
            raise BadInput("name a destination too")
        return state
    if itinerary.origin:
        return state
    if here := scene.ship_place():
        return replace(state, itinerary=replace(itinerary, origin=here.id))
    hint = (", or say where the ship is with ", PUT_SHIP_AT)
    raise BadInput(
        f"name where the trip to {scene.chart.need(itinerary.destination).name} starts, before it",
        hint=hint if scene.campaign else (),
    )


def _with_names_sorted_out(scene: AnyScene, request: TripRequest) -> TripRequest:
    if request.origin and request.destination:
        request = request.with_values(**_regrouped(scene, request.origin, request.destination))
    for field in ("via", "avoid"):
        if any("," in name for name in getattr(request, field)):
            names = [each for name in getattr(request, field) for each in _listed(scene, name)]
            listed = getattr(TripRequest.read({field: names}), field)
            request = request.with_values(**{field: listed})
    return request


def _regrouped(scene: AnyScene, origin: str, destination: str) -> dict[str, str | None]:
    """Split `ord mantell to hoth`, typed without quotes, if it reads as names in just one way."""
    known = scene.chart.lookup
    if known(origin) and known(destination):
        return {}
    words = f"{origin} {destination}".split()
    exact, partial = [], []
    for at in range(len(words)):
        start = re.sub("^from ", "", " ".join(words[:at]), flags=re.I)
        end = re.sub("^to ", "", " ".join(words[at:]), flags=re.I)
        reading = {"origin": start or None, "destination": end}
        if known(end) and (not start or known(start)):
            exact.append(reading)
        elif known(end) or known(start):
            partial.append(reading)
    if exact or known(origin) or known(destination):
        return exact[0] if len(exact) == 1 else {}
    # This is still an error, but about the name that was really misspelt.
    return partial[0] if partial else {}


def _listed(scene: AnyScene, names: str) -> list[str]:
    """Split `Hoth, Bespin` into two names, unless it is one."""
    is_one = scene.chart.lookup(names) or scene.chart.unnamed(names)
    return [names] if is_one else [name for name in names.split(",") if name.strip()]
