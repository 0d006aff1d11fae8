"""The Atlas screen, which lists what is on the chart beside the map, and a world's card."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from navicomp.api.commands import commands_of
from navicomp.atlas.chart import HAZARD, REVEALED, Chart, Place
from navicomp.campaign.held_back import held_back
from navicomp.core.cache import Recent
from navicomp.core.names import key_of
from navicomp.core.results import Notice
from navicomp.engine.game import GameScene
from navicomp.engine.listing import Edit, Listed, Listing, secrecy_edit
from navicomp.games import game_named
from navicomp.report.describe import describe
from navicomp.web import actions, overlays, undoing
from navicomp.web.access import FOR_PLAYERS
from navicomp.web.rendering import page, recent_trips, rendered, status_of_campaign
from navicomp.web.viewers import Viewer, viewer_of

_ROWS_ON_A_PAGE = 50
# A galaxy can have 50,000 worlds, and each key typed in the search box asks for them again.
_place_rows = Recent[list[Listed]](2)


class Tab(NamedTuple):
    """One of the screen's lists. `when_empty` says what it is for."""

    title: str
    make: Callable[[], Notice]
    when_empty: str = "There are none yet."


class Page(NamedTuple):
    """Some rows of a list. `first` is the number of the first of them, out of `total`."""

    rows: list[Listed]
    number: int
    first: int
    total: int


def atlas(request: Request) -> Response:
    viewer, query = viewer_of(request), request.query_params
    status, tabs = status_of_campaign(viewer), _tabs(viewer)
    chosen = query["list"] if query.get("list") in tabs else next(iter(tabs))
    result, match = tabs[chosen].make(), query.get("match", "")
    charted, listed = game_named(viewer.game).kinds()
    return page(
        "atlas",
        viewer,
        status,
        tabs=tabs,
        chosen=chosen,
        match=match,
        result=result,
        shown=_page(result, match, query.get("page", "")) if isinstance(result, Listing) else None,
        report=describe(result)[1:],
        has_near=_has(viewer, "atlas near"),
        overlay=overlays.of_ships(status, recent_trips(viewer)),
        undoing=undoing.offered(viewer, [*charted, *listed, HAZARD, REVEALED]),
    )


def card(request: Request) -> Response:
    """Show what is known of a place, lane or area. The players' card is made from their view."""
    viewer, query = viewer_of(request), request.query_params
    shown = viewer.play("atlas show", {"name": query.get("name")})
    plotting, has_near = "plotting" in query, _has(viewer, "atlas near")
    return rendered("card", viewer=viewer, shown=shown, plotting=plotting, has_near=has_near)


def _has(viewer: Viewer, command: str) -> bool:
    return command in commands_of(viewer.game)


def _tabs(viewer: Viewer) -> dict[str, Tab]:
    tabs = {
        "places": Tab(
            "Places",
            partial(_from_scene, viewer, _places),
            "Click anywhere on the map to add a place there, or import a file of them.",
        ),
        "hazards": Tab(
            "Hazards",
            partial(viewer.play, "atlas hazards"),
            "A hazard, such as a blockade or a storm, makes courses go round it.",
        ),
        "secrets": Tab(
            "Secrets",
            partial(_from_scene, viewer, _secrets),
            "The players' chart is the same as yours.",
        ),
    }
    if _has(viewer, "atlas lanes"):
        tabs["lanes"] = Tab("Lanes", partial(viewer.play, "atlas lanes"))
    for name, action in actions.beside(viewer.game, "atlas", bool(viewer.campaign)).items():
        tabs[name] = Tab(action.words, partial(viewer.play, name))
    return tabs


def _from_scene(viewer: Viewer, make: Callable[[GameScene], Listing]) -> Listing:
    with viewer.caller.open(viewer.game) as transaction:
        return make(transaction.scene())


def _places(scene: GameScene) -> Listing:
    rows = _place_rows.get(scene.chart, partial(_rows_of_places, scene.chart))
    return Listing("Places", listed=rows, add=Edit("Add a place", "atlas add", {}))


def _rows_of_places(chart: Chart[Place]) -> list[Listed]:
    """Return a row for each place that the GM has typed in, and then the rest, each by name."""
    rows = []
    for place in sorted(chart, key=lambda p: (p.id not in chart.typed, p.name.lower())):
        other_names = ", ".join(dict.fromkeys(place.aliases + place.sites))
        details = " · ".join(filter(None, (place.summary(), other_names)))
        rows.append(
            Listed(place.name, details, ("secret",) if place.secret else (), (), place.name)
        )
    return rows


def _secrets(scene: GameScene) -> Listing:
    """List the secret places, lanes and hazards, and all that is held back for naming one."""
    chart, rows = scene.chart, []
    for key, (name, *_) in sorted(chart.secrets().items(), key=lambda each: each[1][0].lower()):
        details = place.summary() if (place := chart.get(key)) else "a lane"
        rows.append(Listed(name, details, (), [secrecy_edit(name, True)], name))
    for hazard in scene.hazards:
        if hazard.get("secret"):
            name = hazard["name"]
            rows.append(Listed(name, "a hazard", (), [secrecy_edit(name, True)]))
    for held in held_back(scene):
        rows.append(Listed(held.name, f"It names the secret {held.secret}.", ["held back"]))
    return Listing("Secrets", listed=rows, add=Edit("Hide a place", "atlas hide", {}))


def _page(listing: Listing, match: str, wanted: str) -> Page:
    """Return a page of the rows that hold some text. Those that are named by it come first."""
    rows = listing.listed
    if key := key_of(match):
        rows = [row for row in rows if key in key_of(row.name + row.details)]
        rows.sort(key=lambda row: not key_of(row.name).startswith(key))
    # The last page goes when its last row does.
    last = max(ceil(len(rows) / _ROWS_ON_A_PAGE), 1)
    number = min(max(int(wanted[:9]), 1), last) if wanted.isdecimal() else 1
    start = (number - 1) * _ROWS_ON_A_PAGE
    return Page(rows[start : start + _ROWS_ON_A_PAGE], number, start + 1, len(rows))


def routes() -> list[Route]:
    return [
        Route("/{game:game}/atlas", atlas),
        Route("/{game:game}/card", card),
        Route(FOR_PLAYERS + "/card", card),
    ]
