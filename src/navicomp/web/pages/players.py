"""The players' Live screen."""

from functools import partial
from itertools import islice

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from navicomp.api.notes import Numbered
from navicomp.api.status import Status
from navicomp.api.trips import LatestTrip
from navicomp.campaign.events import Entry
from navicomp.campaign.players import PlayersView
from navicomp.campaign.trips import up_to_date
from navicomp.core.cache import Recent
from navicomp.engine.hazard_dates import drawn_hazards
from navicomp.web import fleet, helm_answers, overlays, proposals
from navicomp.web.access import FOR_PLAYERS, OUT_OF_DATE, link_at
from navicomp.web.changes import Drawn, tag_of
from navicomp.web.rendering import page, recent_trips, status_of_campaign
from navicomp.web.viewers import Viewer, app_state, player_viewer, run_for_player

# The most travels that are told, and how far back in the players' log they are looked for.
_TRAVELS, _LOOKED_AT = 10, 200
# Where the page is given the tag of its own content.
_NO_TAG = b'data-seen=""'
_drawings = Recent[str](2)


def add_slash(request: Request) -> Response:
    return RedirectResponse(f"{request.state.link.path}/", 303)


async def live(request: Request) -> Response:
    app_state(request).changes.look()
    return (await _drawn(request)).reply


async def changes(request: Request) -> Response:
    """Reply with the Live screen once it differs from the one that the player has."""
    state = app_state(request)
    with state.access.allowance_of(request.state.link).polls.taken():
        return await state.changes.poll(request, state.version, lambda: _drawn(request))


async def _drawn(request: Request) -> Drawn:
    """Return the Live screen, which is drawn once for all who have the same key."""
    state = app_state(request)
    # The key may have been renewed, or the helm taken back, while the request waited.
    if not (link := link_at(request.scope["path"])):
        raise HTTPException(403, OUT_OF_DATE)
    ship = request.query_params.get("ship") if link.has_helm else None

    def draw() -> Drawn:
        body = bytes(_page(player_viewer(state, link), ship).body)
        tag = tag_of(body)
        return Drawn(tag, HTMLResponse(body.replace(_NO_TAG, f'data-seen="{tag}"'.encode(), 1)))

    # A change is not the players' doing, so only a choice of ship counts against their key.
    drawing = partial(run_for_player, request, draw) if ship else partial(run_in_threadpool, draw)
    screen, version = "helm" if link.has_helm else "live", (state.version(), link, ship)
    return await state.changes.drawn(screen, version, drawing)


def _page(viewer: Viewer, wanted_ship: str | None) -> Response:
    status, trips = status_of_campaign(viewer), recent_trips(viewer)
    waiting = _waiting(viewer, status) if status else {}
    followed = waiting.get(wanted_ship or "") or next(iter(waiting.values()), None)
    if followed:
        logged = followed.entries[0].trip
    elif not status:
        logged = viewer.state.trip
    else:
        is_in_flight = any(ship.in_flight and ship.usual for ship in status.ships)
        logged = None if is_in_flight else fleet.last_trip(status, trips, None)
    overlay = overlays.of_ships(status, trips)
    if logged:
        overlay = overlays.of_trip(logged, status, trips, at_its_own_time=not status)
    proposal = proposals.standing(viewer)
    if proposal and not (waiting or proposal.turned_down):
        overlay |= overlays.of_course(proposal.course, viewer.presentation)
    turn = followed and followed.turn
    travels, notes = _travels_and_notes(viewer) if status else ([], [])
    return page(
        "live",
        viewer,
        status,
        wanted_ship=wanted_ship,
        logged=logged,
        leg=overlays.leg_of(logged) if logged else 0,
        waiting=waiting,
        turn=turn,
        token=turn and viewer.has_helm and helm_answers.token_of(viewer, turn),
        one_roll=helm_answers.one_roll_fields(viewer, turn) if turn and viewer.has_helm else [],
        proposal=proposal,
        jobs=viewer.play("job list").jobs if status else [],
        notes=notes,
        travels=travels,
        rolled_ahead=helm_answers.rolled_ahead(viewer, status) if status else None,
        overlay=overlay,
        chart=_chart_tag(viewer),
    )


def _waiting(viewer: Viewer, status: Status) -> dict[str, LatestTrip]:
    """Return each ship's trip that waits for an answer and may be seen, the latest played first."""
    latest = {s.name: viewer.run("trip", {"ship": s.name}) for s in status.ships if s.paused}
    in_order = sorted(latest, key=lambda name: -latest[name].last_event)
    return {name: latest[name] for name in in_order if latest[name].under_way}


def _travels_and_notes(viewer: Viewer) -> tuple[list[Entry], list[Numbered]]:
    """Return the latest trips and discoveries, newest first, and the notes that they omit."""
    with viewer.caller.open(viewer.game) as transaction:
        view = transaction.view
        assert isinstance(view, PlayersView)
        entries = (entry for entry in islice(view.entries(), _LOOKED_AT) if entry.kind != "time")
        travels = list(up_to_date(islice(entries, _TRAVELS), transaction.scene()))
        told = {text for each in travels if not each.trip for text in view.notes_told_by(each)}
    return travels, [note for note in viewer.run("note list").entries if note.text not in told]


def _chart_tag(viewer: Viewer) -> str:
    """Return a tag that changes with the players' chart, so that they fetch it again only then."""
    with viewer.caller.open(viewer.game) as transaction:
        scene = transaction.scene()
        drawn = _drawings.get(scene.chart, lambda: tag_of(repr(scene.chart.drawing()).encode()))
        return tag_of(f"{drawn}{drawn_hazards(scene)}".encode())


def routes() -> list[Route]:
    return [
        Route(FOR_PLAYERS, add_slash),
        Route(FOR_PLAYERS + "/", live),
        Route(FOR_PLAYERS + "/changes", changes),
    ]
