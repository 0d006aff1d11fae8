"""Flying step by step. A campaign keeps its own trip; any other is replayed from the address."""

from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from navicomp.api.caller import Caller
from navicomp.campaign.events import StoredTrip
from navicomp.campaign.players import PlayersView
from navicomp.campaign.trips import stored_trip
from navicomp.core.errors import BadInput, CampaignError
from navicomp.engine.trip import AnyTrip as Trip
from navicomp.games import game_named
from navicomp.web import forms, overlays
from navicomp.web.bodies import fields_in
from navicomp.web.rendering import page, status_of_campaign
from navicomp.web.viewers import Viewer, viewer_of

_UNRECORDED = {"stepwise": True, "dry_run": True}


def show(request: Request) -> Response:
    viewer, trip, told = viewer_of(request), None, None
    status, given = status_of_campaign(viewer), _given(request, viewer)
    if "seed" in given:
        trip = viewer.play("jump", given | _UNRECORDED)
    elif status and status.under_way:
        trip = viewer.run("resume", {"ship": _still_flying(viewer, given)})
    elif status:
        told = next((entry.trip for entry in viewer.run("trip").entries), None)
    if trip:
        told = stored_trip(trip, {})
        _tell_players(viewer, told)
    leg = len(trip.legs) if trip and trip.question else len(told["legs"]) + 1 if told else 0
    overlay = overlays.of_trip(told) if told else {}
    if told and told["ending"] in ("paused", "arrived"):
        overlay |= overlays.under_way(told, leg)
    else:
        overlay |= overlays.of_ship(status)
    shown: dict[str, Any] = {"trip": trip, "told": told, "leg": leg, "overlay": overlay}
    shown["unseen"] = bool(trip and trip.question and _kept_from_players(viewer, trip))
    return page(
        "fly", viewer, status, given=given, next_plot=_next_plot(viewer, trip, given), **shown
    )


async def begin(request: Request) -> Response:
    """Begin flying the plot in the address. With `dry_run`, nothing is recorded."""
    fields = await fields_in(request)
    return await run_in_threadpool(_begin, request, bool(fields.get("dry_run")))


async def step(request: Request) -> Response:
    fields = await fields_in(request)
    return await run_in_threadpool(_step, request, fields)


def _begin(request: Request, practice: bool) -> Response:
    viewer = viewer_of(request)
    given = _given(request, viewer)
    trip: Trip = viewer.play("jump", given | {"stepwise": True, "dry_run": practice})
    viewer.state.notes = {trip.seed: trip.notes}
    return _back_to(
        viewer, {"ship": given.get("ship")} if trip.recorded else given | {"seed": trip.seed}
    )


def _step(request: Request, fields: dict[str, Any]) -> Response:
    viewer = viewer_of(request)
    given = _given(request, viewer)
    answer, back = fields.get("answer"), bool(fields.get("back"))
    if not back and not (isinstance(answer, str) and answer.strip()):
        raise BadInput("say what the dice show first")
    if "seed" in given:
        answers = given.get("answer", [])
        given["answer"] = answers[:-1] if back else [*answers, answer]
        # A result that cannot be read must not get into the address.
        viewer.play("jump", given | _UNRECORDED)
        return _back_to(viewer, given)
    ship = {"ship": _still_flying(viewer, given)}
    if str(len(viewer.run("resume", ship).answers)) != fields.get("answered"):
        raise CampaignError("the trip has moved on elsewhere, so that was not used; look again")
    trip = viewer.run("resume", ship | ({"back": True} if back else {"answer": [answer]}))
    viewer.state.notes = {trip.seed: trip.notes}
    return _back_to(viewer, ship)


def _next_plot(viewer: Viewer, trip: Trip | None, given: dict[str, Any]) -> dict[str, Any]:
    """Return the next plot's fields, which carry the ship and crew if no campaign keeps them."""
    if viewer.campaign or not trip:
        return {}
    game = game_named(viewer.game)
    crew = {*game.ship.model_fields, *game.navigator.model_fields}
    ends = {"origin": trip.position, "destination": None if trip.arrived else trip.destination}
    return ends | {name: value for name, value in given.items() if name in crew}


def _given(request: Request, viewer: Viewer) -> dict[str, Any]:
    return forms.given_in(request.query_params, game_named(viewer.game).jump_request)


def _still_flying(viewer: Viewer, given: dict[str, Any]) -> str | None:
    """Return the ship that the address names, unless it has landed while another has not."""
    try:
        return viewer.run("resume", {"ship": given["ship"]}).ship if "ship" in given else None
    except CampaignError:
        return None


def _back_to(viewer: Viewer, given: dict[str, Any]) -> Response:
    return RedirectResponse(forms.address(f"/{viewer.game}/fly", given), 303)


def _kept_from_players(viewer: Viewer, trip: Trip) -> bool:
    """Return whether the players' phones hide this trip, so that the GM can be told why."""
    if not viewer.state.access.lan:
        return False
    if not trip.recorded:
        return bool(viewer.state.campaign_name()) or not viewer.state.trip
    seen = viewer.without_secrets().run("trip")
    return not (seen.under_way and seen.entries[0].trip["ship"] == trip.ship)


def _tell_players(viewer: Viewer, told: StoredTrip) -> None:
    state = viewer.state
    if not state.campaign_name():
        with Caller(house=state.house, players=True).open(viewer.game) as transaction:
            assert isinstance(transaction.view, PlayersView)
            state.game, state.trip = viewer.game, transaction.view.cleared(told)
