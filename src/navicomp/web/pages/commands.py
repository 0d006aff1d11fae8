"""Opening a command's form, running it, and sending its result as a report or a file."""

from typing import Any
from urllib.parse import quote

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from navicomp.api.caller import Caller
from navicomp.api.commands import command_named
from navicomp.core.errors import CampaignError, NavicompError
from navicomp.core.messages import CommandRef
from navicomp.core.results import Document
from navicomp.games import GAMES
from navicomp.web import forms
from navicomp.web.actions import action_for
from navicomp.web.bodies import command_at, fields_in, status_of, takes_files
from navicomp.web.dialog import Dialog
from navicomp.web.form_defaults import usual_for
from navicomp.web.pages import atlas_dialogs, campaign_dialogs, trip_dialogs
from navicomp.web.rendering import page, rendered, result_of, status_of_campaign
from navicomp.web.viewers import Viewer, app_state, gm_viewer, page_viewer

# The options with which making a document also sends it or records it.
_NOT_FROM_A_LINK = ("post", "mark")
_PREPARE = campaign_dialogs.PREPARE | trip_dialogs.PREPARE | atlas_dialogs.PREPARE
_ANSWER = campaign_dialogs.ANSWER | trip_dialogs.ANSWER | atlas_dialogs.ANSWER


def form(request: Request) -> Response:
    """Show a command's form, or lead to the screen that does its work."""
    name = command_at(request)
    viewer, command = _viewer_for(request, name), command_named(name)
    action = action_for(viewer.game, command.name)
    if action.screen:
        return RedirectResponse(action.screen.format(game=viewer.game), 303)
    given = forms.given_in(request.query_params, command.request)
    status = status_of_campaign(viewer)
    dialog = Dialog(viewer, status, command, action, given)
    # A game's own commands start from where the ship is.
    dialog.fill({"origin": usual_for(status, given)["origin"]} if action.beside else {})
    if (prepare := _PREPARE.get(command.name)) and (own_page := prepare(dialog)):
        return own_page
    return page(dialog.template, viewer, status, dialog=dialog, **dialog.values)


async def run(request: Request) -> Response:
    name = command_at(request)
    fields = await fields_in(request, uploads=takes_files(command_named(name)))
    return await run_in_threadpool(_run, request, name, fields)


def save(request: Request) -> Response:
    """Send a document as a download.

    No other command may run from a link, since others can write.
    """
    name = command_at(request)
    if (command := command_named(name)).result is not Document:
        raise HTTPException(404, f"{name} does not make a file")
    viewer = _viewer_for(request, name)
    if "players" in request.query_params:
        viewer = viewer.without_secrets()
    given = forms.given_in(request.query_params, command.request)
    document = viewer.run(name, {key: given[key] for key in given if key not in _NOT_FROM_A_LINK})
    return Response(
        document.text.encode(errors="replace"),
        media_type="application/octet-stream",
        headers={"Content-Disposition": f"attachment; filename*=UTF-8''{quote(document.filename)}"},
    )


def _run(request: Request, name: str, fields: dict[str, Any]) -> Response:
    viewer, own_name = _viewer_for(request, name), command_named(name).name
    try:
        if answer := _ANSWER.get(own_name):
            return answer(viewer, name, fields)
        return result_of(viewer, viewer.run(name, fields))
    except NavicompError as failure:
        error = failure
    if isinstance(error, CampaignError) and not (viewer.campaign or name.startswith("campaign ")):
        needed = f"this needs a campaign of {GAMES[viewer.game]}. "
        error = CampaignError(needed, CommandRef("campaign new"))
    # It names each box as the form does.
    labels = action_for(viewer.game, own_name).labels
    return rendered(
        "error", status_of(error), error=error, base="", game=viewer.game, labels=labels
    )


def _viewer_for(request: Request, name: str) -> Viewer:
    first = name.partition(" ")[0]
    if first == "campaign" and command_named(name).works_on is Caller:
        # These name their own campaign, and must work from the page of one that is gone.
        return gm_viewer(app_state(request))
    return page_viewer(request, first if first in GAMES else None)


def routes() -> list[Route]:
    return [
        Route("/do/{command:path}", form),
        Route("/do/{command:path}", run, methods=["POST"]),
        Route("/save/{command:path}", save),
    ]
