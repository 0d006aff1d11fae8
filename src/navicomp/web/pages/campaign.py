"""The campaign's screen: its ships, timeline, jobs and notes, and the story of its travels."""

from typing import Annotated

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from navicomp.core.fields import whole
from navicomp.core.request import Request as Form
from navicomp.core.request import option
from navicomp.engine.crew import SHIP
from navicomp.engine.game import Offer
from navicomp.engine.offers import upkeep_offers
from navicomp.web import encounters, log, undoing
from navicomp.web.pages import campaigns
from navicomp.web.rendering import page, status_of_campaign
from navicomp.web.viewers import Viewer, viewer_of

# How many rows the log shows on the campaign's screen, and on a page of its own.
_LATEST, _PAGEFUL = 12, 60


class _Older(Form):
    before: Annotated[int | None, whole(1, 10**9)] = option(None, "the entry to go back from")


def campaign(request: Request) -> Response:
    viewer = viewer_of(request)
    if not viewer.campaign:
        has_any = viewer.run("campaign list").campaigns
        return campaigns.listing(request) if has_any else campaigns.new_form(request)
    seen = viewer.latest_entry()
    return page(
        "campaign",
        viewer,
        status_of_campaign(viewer),
        seen=seen,
        upkeep=_upkeep(viewer),
        story=log.story(viewer, _LATEST),
        encounter_panel=encounters.panel(viewer),
        ahead=viewer.run("timeline").entries,
        jobs=viewer.play("job list").jobs,
        notes=viewer.run("note list").entries,
        undoing=undoing.offered(viewer),
    )


def _upkeep(viewer: Viewer) -> dict[str, list[Offer]]:
    """Return what each ship could have done where it is, by the ship's name."""
    with viewer.caller.open(viewer.game) as transaction:
        scene = transaction.scene()
        ships = scene.records.all(SHIP).items()
        return {ship["name"]: upkeep_offers(scene.aboard(key)) for key, ship in ships}


def whole_log(request: Request) -> Response:
    viewer = viewer_of(request)
    if not viewer.campaign:
        return RedirectResponse("/campaign", 303)
    before = _Older.read({"before": request.query_params.get("before")}).before
    story = log.story(viewer, _PAGEFUL, before)
    return page("log", viewer, status_of_campaign(viewer), story=story, before=before)


def trip(request: Request) -> Response:
    viewer, number = viewer_of(request), request.path_params["number"]
    (entry,) = viewer.run("log", {"entry": number}).entries
    if not entry.trip:
        raise HTTPException(404, f"entry {number} in the log is not a trip")
    return page("logged_trip", viewer, status_of_campaign(viewer), entry=entry)


def routes() -> list[Route]:
    return [
        Route("/campaign", campaign),
        Route("/campaign/log", whole_log),
        Route("/campaign/log/{number:int}", trip),
        *campaigns.routes(),
    ]
