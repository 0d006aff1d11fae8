"""Beginning a campaign, and the list of all the campaigns."""

from dataclasses import replace
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from navicomp.api import campaigns
from navicomp.api.caller import Caller
from navicomp.api.running import refuse_webhooks
from navicomp.engine.crew import FIRST_SHIP
from navicomp.games import GAMES, game_named
from navicomp.web import forms, ship_models
from navicomp.web.bodies import fields_in
from navicomp.web.rendering import page, result_of, status_of_campaign
from navicomp.web.viewers import Viewer, app_state, gm_viewer

_LABELS = {
    "name": "Campaign's name",
    "ship": "Ship's name",
    "navigator": "Navigator's name",
    "at": "Where the ship is",
    "date": "First date",
}


def listing(request: Request) -> Response:
    viewer = gm_viewer(app_state(request))
    listed = viewer.run("campaign list", {"backups": True})
    with_copies = dict.fromkeys(copy.name for copy in listed.backups)
    names = {each.name for each in listed.campaigns}
    return page(
        "campaigns",
        viewer,
        status_of_campaign(viewer),
        campaigns=listed.campaigns,
        with_copies=with_copies,
        deleted=[name for name in with_copies if name not in names],
    )


def new_form(request: Request) -> Response:
    """Show the one form that leads through the game, the ship, the navigator and the place."""
    viewer, asked = gm_viewer(app_state(request)), request.query_params.get("system", "")
    game = game_named(asked if asked in GAMES else viewer.game)
    alone = Viewer(viewer.state, Caller(house=viewer.state.house), game.name)
    with alone.caller.open(game.name) as transaction:
        scene = transaction.scene()
        usual = {
            "ship": FIRST_SHIP,
            "navigator": campaigns.FIRST_NAVIGATOR,
            "date": scene.date("0"),
        }
        is_blank = campaigns.is_blank(scene.chart)
    figures = ship_models.figures_by_name(alone)
    fields = ship_models.with_picker(forms.fields_of(campaigns.New, {}, usual, {}), figures)
    fields |= {name: replace(fields[name], label=label) for name, label in _LABELS.items()}
    of_ship, of_navigator = (
        [each for each in forms.fields_of(part, {}, {}, {}, game.name).values() if each.common]
        for part in (game.ship_options, game.navigator_options)
    )
    return page(
        "new_campaign",
        viewer,
        status_of_campaign(viewer),
        game=game.name,
        fields=fields,
        # What no model has is the ship's wear, and a new ship has none.
        of_ship=[f for f in of_ship if all(f.name in model for model in figures.values())],
        of_navigator=of_navigator,
        models=figures,
        is_blank=is_blank,
    )


async def begin(request: Request) -> Response:
    fields = await fields_in(request)
    return await run_in_threadpool(_begin, gm_viewer(app_state(request)), fields)


def _begin(viewer: Viewer, fields: dict[str, Any]) -> Response:
    refuse_webhooks(fields.values())
    options = campaigns.New.options()
    wanted = campaigns.New.read({name: fields.pop(name, None) for name in options})
    began = campaigns.begin(viewer.caller, wanted, fields)
    # It takes the place of any campaign that the server was started with.
    viewer.state.campaign = None
    return result_of(viewer, began)


def routes() -> list[Route]:
    return [
        Route("/campaigns", listing),
        Route("/campaign/new", new_form),
        Route("/campaign/new", begin, methods=["POST"]),
    ]
