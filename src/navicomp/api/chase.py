"""`chase`: who the rival is, where and when it starts, and what it has in common with us."""

from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any

from navicomp.core.errors import BadInput
from navicomp.core.fields import NAME, length_of_time
from navicomp.core.messages import Message, OptionRef
from navicomp.core.request import Option, Request, option, with_fields
from navicomp.engine import saving
from navicomp.engine.command import command
from navicomp.engine.crew import SHIP
from navicomp.engine.due import rest_of_course
from navicomp.engine.game import AnyGame, GameScene, Sighting
from navicomp.engine.in_flight import VOYAGE, behind_the_clock, paused_voyage, projected, voyages_of
from navicomp.engine.meetings import setting_out_after
from navicomp.engine.preparing import describes_a_journey, prepare
from navicomp.engine.requests import ForecastOptions, TripRequest
from navicomp.engine.results import RIVAL, Chase
from navicomp.engine.state import AnyState
from navicomp.engine.timing import fixed

if TYPE_CHECKING:
    from navicomp.engine.forecast.entrants import Entrant


class Rivalry(Request):
    group = "The chase"

    rival: Annotated[str | None, NAME] = option(None, "the campaign ship to race", common=True)
    rival_from: Annotated[str | None, NAME] = option(
        None, "where the rival starts, if elsewhere", common=True
    )


@command("chase", for_players=True, request=lambda game: _chase_request(game))
def chase(scene: GameScene, request: Any) -> Chase:
    """Find which of two ships arrives first, and where one could be cut off."""
    from navicomp.engine.forecast.chase import chase as race_between
    from navicomp.engine.forecast.chase import for_the_rival
    from navicomp.engine.forecast.entrants import Entrant, rolled_stops

    game, later = scene.game, projected(scene)
    state = prepare(later, _our_request(later, scene, request))
    head_start = (request.head_start or 0) + behind_the_clock(scene)
    ours = Entrant(scene.ship["name"], later, state, head_start, rolled_stops=rolled_stops(scene))
    if not _gives_our_side(scene, request, state):
        ours = _on_its_course(ours, scene) or ours
    if ours.ends_there_already and ours.scene.now == scene.clock:
        raise BadInput(f"{ours.name} is there already; name where it is going")

    sighting = game.sighting(later, request)
    start = _named_start(scene, request, sighting)
    if start and not state.itinerary.destination:
        raise BadInput("name where we are going, if the rival starts somewhere else")
    their_scene = scene.aboard(_rival_key(scene, request))
    their_head_start = _rival_head_start(scene, request, sighting)
    if not start:
        their_head_start += behind_the_clock(their_scene)
        their_scene = projected(their_scene)
        # A rival with no place of its own is at our heels, even if we are in flight.
        place = their_scene.ship_place() or (voyages_of(scene) and scene.ship_place())
        start = place.id if place else state.itinerary.origin
    with for_the_rival():
        their_state, notes = _rival_state(their_scene, start, state, request)
    stops = len(state.itinerary.via) + len(their_state.itinerary.via)
    if stops > (most := scene.chart.most_stops()):
        raise BadInput(f"the two sides of a chase take at most {most} stops between them")
    theirs = Entrant(
        _rival_name(their_scene, request),
        their_scene,
        their_state,
        their_head_start,
        _races_a_signal(game, request),
    )
    race = race_between(ours, theirs)
    if paused_voyage(scene) and ours.legs is None:
        notes.append(f"The trip of {ours.name} is plotted afresh from where it is.")
    race.notes += [sighting.news, *notes] if sighting else notes
    return race


def _our_request(later: GameScene, scene: GameScene, request: Request) -> TripRequest:
    """Return our own side's options. With no place named, it is the trip that we are flying."""
    plot_request, voyages = scene.game.plot_request, list(voyages_of(scene).values())
    given = {name: v for name, v in request.given().items() if name in plot_request.model_fields}
    own = plot_request.read(given)
    is_new_trip = own.origin or own.destination or describes_a_journey(scene.game, own)
    if is_new_trip or not voyages or later.ship.get("remaining"):
        return own
    return own.with_values(destination=voyages[-1]["destination"])


def _gives_our_side(scene: GameScene, request: Request, state: AnyState) -> bool:
    """Return whether a request says more of our trip than the ship and where it is bound."""
    given = request.given().keys() & scene.game.plot_request.model_fields.keys()
    ends = [voyage["destination"] for voyage in voyages_of(scene).values()]
    end = state.itinerary.destination
    goes_elsewhere = end and [scene.whole_chart.need(end).name] != ends[-1:]
    return bool(goes_elsewhere or given - {"ship", "destination"})


def _on_its_course(entrant: "Entrant", scene: GameScene) -> "Entrant | None":
    """Return the scene's ship as it would finish its paused trip, if the way on is settled."""
    from navicomp.engine.forecast.entrants import Stop

    key = paused_voyage(scene)
    # A players' copy of the campaign does not hold the course.
    if not (key and scene.records.get(VOYAGE, key)):
        return None
    flight = saving.reopen(scene, key)
    if not (rest := rest_of_course(flight)):
        return None
    hours, legs = rest
    # The time that it is behind is in its head start, so it must not count here as well.
    behind = behind_the_clock(scene)
    later = setting_out_after(flight.scene.after(behind + hours), -behind)
    stops = list(entrant.rolled_stops)
    if hours and flight.leg.path:
        stops.append(Stop(flight.leg.path[-1], fixed(later.now - scene.clock)))
    state = replace(flight.state, orders=flight.voyage.orders, for_one_roll=frozenset())
    return entrant._replace(scene=later, state=state, rolled_stops=stops, legs=legs)


def _rival_key(scene: GameScene, request: Any) -> str | None:
    key = scene.key_named(SHIP, request.rival) if request.rival else None
    if key and key == scene.ship_key:
        raise BadInput(f"must be a ship other than {scene.ship['name']}", field="rival")
    return key


def _rival_name(scene: GameScene, request: Any) -> str:
    if _races_a_signal(scene.game, request):
        return f"The {scene.game.signal_name}"
    return scene.ship["name"] if request.rival else "The rival"


def _named_start(scene: GameScene, request: Any, sighting: Sighting | None) -> str | None:
    """Return the id of the place that the request has the rival start from, if it gives one."""
    name = request.rival_from or (sighting and sighting.place)
    return scene.whole_chart.find(name).id if name else None


def _rival_head_start(scene: GameScene, request: Any, sighting: Sighting | None) -> Fraction:
    if sighting and request.rival_head_start is not None:
        hint = ("; to start it later, give ", OptionRef(RIVAL + "delay"))
        problem = "is not needed, since the rival starts when it has word of us"
        raise BadInput(problem, field=RIVAL + "head_start", hint=hint)
    ago = scene.clock - sighting.clock_hours if sighting else request.rival_head_start
    return Fraction((ago or 0) - (request.rival_delay or 0))


def _races_a_signal(game: AnyGame, request: Request) -> bool:
    """Return whether the rival in a chase is a message, and not a ship."""
    return bool(game.signal_name and getattr(request, game.signal_name))


def _rival_state(
    scene: GameScene, start: str | None, ours: AnyState, request: Any
) -> tuple[AnyState, list[str]]:
    """Return the rival's trip to our destination, with notes on what it takes from us."""
    game, trip = scene.game, ours.itinerary
    given = {
        name.removeprefix(RIVAL): value
        for name, value in request.given().items()
        if name.startswith(RIVAL) and name.removeprefix(RIVAL) in game.plot_request.model_fields
    }
    options = game.journey_options.options_for(game.orders, ours.orders.doc())
    starts_elsewhere = trip.origin and start != trip.origin
    if starts_elsewhere or given.keys() & {"via", *game.distance_options}:
        # Our own hours and distances say nothing of another route.
        shared = game.for_any_route | game.about_destination
        options = {name: value for name, value in options.items() if name in shared}
    if start and trip.destination:
        options["origin"] = scene.whole_chart.need(start).name
        options["destination"] = scene.whole_chart.need(trip.destination).name
    their_request = game.plot_request.read(options | given)
    theirs, notes = prepare(scene, their_request), list[str]()
    if _races_a_signal(game, request):
        return theirs, notes
    is_its_own = {
        "ship": request.rival,
        "navigator": scene.navigator_profile(scene.navigator_key).doc(),
    }
    for part, model in (("ship", game.ship), ("navigator", game.navigator)):
        if is_its_own[part]:
            continue
        changes = their_request.changes_to(model)
        theirs = replace(theirs, **{part: replace(getattr(ours, part), **changes)})
        if getattr(ours, part).doc().keys() - changes.keys():
            example = OptionRef(RIVAL + next(iter(game.plot_request.stored_names(model))))
            hint = (" The rival's own options, such as ", example, ", change that.")
            like = "like ours in all that was not given" if changes else "like ours"
            notes.append(Message(f"The rival's {part} is taken to be {like}.", hint=hint))
    return theirs, notes


def _chase_request(game: AnyGame) -> type[Request]:
    options = game.plot_request.options()
    crew = {*game.ship_options.model_fields, *game.navigator_options.model_fields, "via", "prefer"}
    common = {name for name, each in options.items() if each.common}
    copied = crew | (common - TripRequest.model_fields.keys() - ForecastOptions.model_fields.keys())
    head_start = Option(
        "", "how long ago our ship set out", "", length_of_time(game.calendar), None, False, True
    )
    fields = {
        "head_start": head_start,
        RIVAL + "head_start": replace(head_start, help="how long ago the rival set out"),
        RIVAL + "delay": replace(head_start, help="how long the rival waits to set out"),
    }
    fields |= {
        RIVAL + name: replace(each, common=each.common and name in crew, target=None)
        for name, each in options.items()
        if name in copied or name in game.distance_options
    }
    rivalry: type[Request] = Rivalry
    if game.signal_name:
        help = f"the rival is a {game.signal_name}, not a ship"
        signal = {game.signal_name: Option("", help, "", None, None, False, False)}
        rivalry = with_fields("SignalRivalry", (Rivalry,), signal)
    trip = game.plot_request.__bases__[0]
    request: type[Request] = with_fields(
        game.name.title() + "Chase",
        (trip, rivalry, *game.sighting_options),
        fields,
        group="The rival",
    )
    return request
