"""What a player at the helm can send, and the GM's side of a course that they propose."""

from collections.abc import Callable
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from navicomp.campaign import keys
from navicomp.games import game_named
from navicomp.web import forms, helm_answers, proposals
from navicomp.web.access import FOR_PLAYERS, link_at
from navicomp.web.bodies import fields_in
from navicomp.web.changes import Drawn, tag_of
from navicomp.web.pages.fly import ASKING
from navicomp.web.pages.steering import remember_notes
from navicomp.web.rendering import rendered
from navicomp.web.viewers import AppState, Viewer, app_state, gm_viewer, run_for_player, viewer_of


async def answer(request: Request) -> Response:
    fields = await fields_in(request) | {"ship": request.query_params.get("ship")}

    def give(viewer: Viewer) -> None:
        remember_notes(viewer.state, helm_answers.give(viewer, helm_answers.Answer.read(fields)))

    return await run_for_player(request, lambda: _at_the_helm(request, give))


def propose(request: Request) -> Response:
    """Propose the plot in the address."""

    def put(viewer: Viewer) -> None:
        plot_request = game_named(viewer.game).plot_request
        proposals.propose(viewer, forms.given_in(request.query_params, plot_request))

    return _at_the_helm(request, put)


def withdraw(request: Request) -> Response:
    return _at_the_helm(request, lambda viewer: proposals.withdraw(viewer.state))


def _at_the_helm(request: Request, act: Callable[[Viewer], None]) -> Response:
    """Act for the player who has the helm, and redirect to their Live screen."""
    # The key is checked afresh, since a request can be slow to arrive or to get its turn.
    if not ((link := link_at(request.scope["path"])) and link.has_helm):
        raise HTTPException(403, "the GM has the helm")
    act(viewer_of(request))
    return RedirectResponse(f"{link.path}/", 303)


def accept(request: Request) -> Response:
    gm = gm_viewer(app_state(request))
    trip = proposals.accept(gm, request.query_params.get("id", ""), ASKING)
    remember_notes(gm.state, trip)
    return RedirectResponse(forms.address(f"/{gm.game}/fly", {"ship": trip.ship}), 303)


def turn_down(request: Request) -> Response:
    proposals.turn_down(app_state(request), request.query_params.get("id", ""))
    return Response(status_code=204)


async def changes(request: Request) -> Response:
    """Reply to one of the GM's screens once the navigator may have done something."""
    state = app_state(request)
    return await state.changes.poll(
        request, state.version, lambda: run_in_threadpool(_for_the_gm, state)
    )


def _for_the_gm(state: AppState) -> Drawn:
    """Return any proposal that is waiting. While the GM has the helm, nothing is news."""
    stored, version, shown = keys.stored(), repr(state.version()), dict[str, Any]()
    tag = tag_of(version.encode()) if stored and stored.helm else ""
    if state.proposal:
        gm = gm_viewer(state)
        proposal = proposals.standing(gm.without_secrets())
        if proposal and not proposal.turned_down:
            shown = {"proposal": proposal, "game": gm.game}
    return Drawn(tag, rendered("proposal", tag=tag, **shown))


def routes() -> list[Route]:
    return [
        Route(FOR_PLAYERS + "/answer", answer, methods=["POST"]),
        Route(FOR_PLAYERS + "/propose", propose, methods=["POST"]),
        Route(FOR_PLAYERS + "/withdraw", withdraw, methods=["POST"]),
        Route("/helm/changes", changes),
        Route("/helm/accept", accept, methods=["POST"]),
        Route("/helm/turn-down", turn_down, methods=["POST"]),
    ]
