"""Flying step by step. A campaign keeps its own trip; any other is replayed from the address."""

from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from navicomp.api.desk import Desk
from navicomp.campaign.events import StoredTrip
from navicomp.campaign.players import PlayersView
from navicomp.campaign.trips import stored_trip
from navicomp.core.errors import BadInput, CampaignError
from navicomp.rules import game_named
from navicomp.rules.common.flight import Trip
from navicomp.web import forms, mapping
from navicomp.web.bodies import fields_in
from navicomp.web.rendering import page, standing
from navicomp.web.seats import Seat, seat_of

_UNRECORDED = {"stepwise": True, "dry_run": True}


def show(request: Request) -> Response:
    seat, trip, told = seat_of(request), None, None
    status, given = standing(seat), _given(request, seat)
    if "seed" in given:
        trip = seat.play("jump", given | _UNRECORDED)
    elif status and status.under_way:
        trip = seat.run("resume", {"ship": _still_flying(seat, given)})
    elif status:
        told = next((entry.trip for entry in seat.run("trip").entries), None)
    if trip:
        told = stored_trip(trip, {})
        _tell_players(seat, told)
    leg = len(trip.legs) if trip and trip.question else len(told["legs"]) + 1 if told else 0
    overlay = mapping.of_trip(told) if told else {}
    if told and told["ending"] in ("paused", "arrived"):
        overlay |= mapping.under_way(told, leg)
    else:
        overlay |= mapping.of_ship(status)
    shown: dict[str, Any] = {"trip": trip, "told": told, "leg": leg, "overlay": overlay}
    shown["unseen"] = bool(trip and trip.question and _kept_from_players(seat, trip))
    return page("fly", seat, status, given=given, next_plot=_next_plot(seat, trip, given), **shown)


async def begin(request: Request) -> Response:
    """The plot in the address is flown; with `dry_run`, for practice."""
    fields = await fields_in(request)
    return await run_in_threadpool(_begin, request, bool(fields.get("dry_run")))


async def step(request: Request) -> Response:
    fields = await fields_in(request)
    return await run_in_threadpool(_step, request, fields)


def _begin(request: Request, practice: bool) -> Response:
    seat = seat_of(request)
    given = _given(request, seat)
    trip: Trip = seat.play("jump", given | {"stepwise": True, "dry_run": practice})
    seat.room.notes = {trip.seed: trip.notes}
    return _back_to(
        seat, {"ship": given.get("ship")} if trip.recorded else given | {"seed": trip.seed}
    )


def _step(request: Request, fields: dict[str, Any]) -> Response:
    seat = seat_of(request)
    given = _given(request, seat)
    answer, back = fields.get("answer"), bool(fields.get("back"))
    if not back and not (isinstance(answer, str) and answer.strip()):
        raise BadInput("say what the dice show first")
    if "seed" in given:
        answers = given.get("answer", [])
        given["answer"] = answers[:-1] if back else [*answers, answer]
        # A result that cannot be read must not get into the address.
        seat.play("jump", given | _UNRECORDED)
        return _back_to(seat, given)
    ship = {"ship": _still_flying(seat, given)}
    if str(len(seat.run("resume", ship).answers)) != fields.get("answered"):
        raise CampaignError("the trip has moved on elsewhere, so that was not used; look again")
    trip = seat.run("resume", ship | ({"back": True} if back else {"answer": [answer]}))
    seat.room.notes = {trip.seed: trip.notes}
    return _back_to(seat, ship)


def _next_plot(seat: Seat, trip: Trip | None, given: dict[str, Any]) -> dict[str, Any]:
    """With no campaign to remember them, the ship and crew are carried on in the address."""
    if seat.campaign or not trip:
        return {}
    game = game_named(seat.game)
    crew = {*game.ship.model_fields, *game.navigator.model_fields}
    ends = {"origin": trip.position, "destination": None if trip.arrived else trip.destination}
    return ends | {name: value for name, value in given.items() if name in crew}


def _given(request: Request, seat: Seat) -> dict[str, Any]:
    return forms.given_in(request.query_params, game_named(seat.game).jump_request)


def _still_flying(seat: Seat, given: dict[str, Any]) -> str | None:
    """The ship that the address names, unless it has landed while another has not."""
    try:
        return seat.run("resume", {"ship": given["ship"]}).ship if "ship" in given else None
    except CampaignError:
        return None


def _back_to(seat: Seat, given: dict[str, Any]) -> Response:
    return RedirectResponse(forms.address(f"/{seat.game}/fly", given), 303)


def _kept_from_players(seat: Seat, trip: Trip) -> bool:
    """Their phones just stand still, so the GM has to be told why."""
    if not seat.room.access.lan:
        return False
    if not trip.recorded:
        return bool(seat.room.campaign_name()) or not seat.room.trip
    seen = seat.without_secrets().run("trip")
    return not (seen.under_way and seen.entries[0].trip["ship"] == trip.ship)


def _tell_players(seat: Seat, told: StoredTrip) -> None:
    room = seat.room
    if not room.campaign_name():
        with Desk(house=room.house, players=True).open(seat.game) as sitting:
            assert isinstance(sitting.view, PlayersView)
            room.game, room.trip = seat.game, sitting.view.cleared(told)
