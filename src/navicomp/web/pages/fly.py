"""The Fly screen. It shows a campaign's stored trip, or else replays the one in the URL."""

from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from navicomp.api.caller import Caller
from navicomp.api.resume import WhichTrip, end_step
from navicomp.api.status import Status
from navicomp.campaign.events import StoredTrip
from navicomp.campaign.players import PlayersView
from navicomp.campaign.trips import stored_trip
from navicomp.engine.commands.roster import Member
from navicomp.engine.game import Offer
from navicomp.engine.offers import offers_to
from navicomp.engine.trip import AnyTrip
from navicomp.games import game_named
from navicomp.web import encounters, fleet, forms, overlays, undoing
from navicomp.web.rendering import page, recent_trips, status_of_campaign
from navicomp.web.viewers import Viewer, viewer_of

ASKING = {"stepwise": True, "brisk": True}
UNRECORDED = ASKING | {"dry_run": True}


@dataclass(kw_only=True)
class Shown:
    """The trip on the screen.

    `logged` is the trip in the form that the log stores. `trip` is the live result, which a trip
    that has ended in a campaign no longer has.
    """

    trip: AnyTrip | None = None
    logged: StoredTrip | None = None
    # The campaign's ship, if the trip is recorded.
    ship: Member | None = None
    # The token that each button sends, so that a stale page is refused.
    step: str | None = None
    can_go_back: bool = False
    notes: list[str] = field(default_factory=list)


def show(request: Request) -> Response:
    viewer = viewer_of(request)
    game, seen = game_named(viewer.game), viewer.latest_entry()
    status, given = status_of_campaign(viewer), given_in(request, viewer)
    if "seed" in given:
        shown = _replayed(viewer, given)
    else:
        shown = _recorded(viewer, status, given.get("ship")) if status else Shown()
        given = {"ship": shown.ship.name} if shown.ship else {}
    trip, logged, ship, trips = shown.trip, shown.logged, shown.ship, recent_trips(viewer)
    if logged:
        overlay = overlays.of_trip(logged, status, trips, at_its_own_time=bool(trip))
    else:
        overlay = overlays.of_ships(status, trips, given.get("ship"))
    encounter_panel = _encounters(viewer, status, shown)
    shown.notes = encounters.other_notes(shown.notes, encounter_panel)
    return page(
        "fly",
        viewer,
        status,
        **vars(shown),
        given=given,
        seen=seen,
        leg=overlays.leg_of(logged) if logged else 0,
        overlay=overlay,
        switcher=_to_switch_between(status, ship) if status else [],
        one_roll=forms.one_roll_fields(game, trip.next_roll) if trip and trip.question else [],
        has_minor_rolls=bool(game.follow_ups),
        encounter_panel=encounter_panel,
        offers=_offers(viewer, ship) if ship and not trip else [],
        repairs=_repairs(viewer, ship) if ship and ship.paused else [],
        next_plot=_next_plot(shown),
        undoing=undoing.Undoing() if trip else undoing.offered(viewer),
        unseen=bool(trip and trip.question and _is_hidden_from_players(viewer, trip)),
    )


def given_in(request: Request, viewer: Viewer) -> dict[str, Any]:
    """Return the jump's options that the address holds."""
    return forms.given_in(request.query_params, game_named(viewer.game).jump_request)


def _replayed(viewer: Viewer, given: dict[str, Any]) -> Shown:
    trip = viewer.play("jump", given | UNRECORDED)
    logged = stored_trip(trip, {})
    _show_to_players(viewer, logged, trip.marks)
    return Shown(trip=trip, logged=logged, can_go_back=bool(given.get("answer")), notes=trip.notes)


def _recorded(viewer: Viewer, status: Status, name: str | None) -> Shown:
    """Return the named ship's trip. Failing that, one that is waiting, or the usual ship's."""
    ships = fleet.in_order(status)
    named, waiting = (s for s in ships if s.name == name), (s for s in ships if s.paused)
    if not (ship := next(chain(named, waiting, ships), None)):
        return Shown()
    if ship.paused:
        trip = viewer.play("resume", {"ship": ship.name})
        shown = Shown(trip=trip, logged=stored_trip(trip, {}), ship=ship, step=trip.step)
        shown.can_go_back, shown.notes = bool(trip.answers), trip.notes
    else:
        latest = viewer.run("trip", {"ship": ship.name})
        if not latest.entries:
            return Shown(ship=ship)
        entry = latest.entries[0]
        shown = Shown(logged=entry.trip, ship=ship, step=end_step(entry.number))
        shown.can_go_back = bool(latest.step)
    if shown.logged and (last_notes := viewer.state.notes.get(ship.name)):
        moment = (shown.logged["seed"], shown.trip and shown.trip.step, bool(ship.in_flight))
        if last_notes.moment == moment:
            shown.notes = list(dict.fromkeys([*last_notes.lines, *shown.notes]))
    return shown


def _to_switch_between(status: Status, shown: Member | None) -> list[Member]:
    """Return the party's ships and those under way, unless that is only the one on the screen."""
    ships = [
        ship for ship in status.ships if ship is shown or fleet.is_under_way(ship) or not ship.npc
    ]
    is_wanted = len(ships) > 1 or any(fleet.is_under_way(s) and s is not shown for s in ships)
    return ships if is_wanted else []


def _encounters(viewer: Viewer, status: Status | None, shown: Shown) -> encounters.Panel | None:
    """A trip that is not recorded has its encounters in its notes."""
    if not status or (shown.trip and not shown.trip.recorded):
        return None
    now = shown.trip.clock_hours if shown.trip else status.clock_hours
    return encounters.panel(viewer, shown.ship.name if shown.ship else status.ship, now)


def _offers(viewer: Viewer, ship: Member) -> list[Offer]:
    with viewer.caller.open(viewer.game) as transaction:
        return offers_to(transaction.scene(WhichTrip(ship=ship.name)))


def _repairs(viewer: Viewer, ship: Member) -> list[Offer]:
    """Return the one offer that applies in mid-trip, as it does when a drive has cut out."""
    with viewer.caller.open(viewer.game) as transaction:
        scene = transaction.scene(WhichTrip(ship=ship.name))
        return [offer for offer in scene.game.offers(scene) if offer.command == "repair"]


def _next_plot(shown: Shown) -> dict[str, Any]:
    """Return the next plot's fields. With no campaign, they carry the state that the trip left."""
    if shown.ship and not shown.ship.usual:
        return {"ship": shown.ship.name}
    return (shown.trip and shown.trip.next_trip) or {}


def _is_hidden_from_players(viewer: Viewer, trip: AnyTrip) -> bool:
    """Return whether the players' phones hide this trip, so that the GM can be told why."""
    if not viewer.state.access.is_shared:
        return False
    if not trip.recorded:
        return bool(viewer.state.campaign_name()) or not viewer.state.trip
    players = viewer.without_secrets()
    is_known = any(ship.name == trip.ship for ship in players.run("status").ships)
    return not (is_known and players.run("trip", {"ship": trip.ship}).under_way)


def _show_to_players(viewer: Viewer, logged: StoredTrip, marks: set[str]) -> None:
    """With no campaign, put this trip on the players' page."""
    state = viewer.state
    if not state.campaign_name():
        with Caller(house=state.house, players=True).open(viewer.game) as transaction:
            assert isinstance(transaction.view, PlayersView)
            state.game, state.trip = viewer.game, transaction.view.shown(logged, marks)


def routes() -> list[Route]:
    return [Route("/{game:game}/fly", show)]
