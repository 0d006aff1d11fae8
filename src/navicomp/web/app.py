"""Every address that the server answers, and how errors become replies."""

from inspect import iscoroutinefunction
from pathlib import Path

from starlette.applications import Starlette
from starlette.convertors import StringConvertor, register_url_convertor
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from navicomp.core.errors import BadInput, NavicompError, UnknownName
from navicomp.games import GAMES, map_folders
from navicomp.web import api
from navicomp.web.access import FOR_PLAYERS, PLAYERS, Guard
from navicomp.web.bodies import status_of
from navicomp.web.pages import (
    atlas,
    campaign,
    commands,
    fly,
    handouts,
    helm,
    invite,
    players,
    plot,
    rules,
    steering,
)
from navicomp.web.rendering import rendered
from navicomp.web.viewers import AppState, run_for_player

_PAGES = (plot, handouts, fly, steering, commands, campaign, atlas, rules, invite, players, helm)


class _Game(StringConvertor):
    regex = "|".join(GAMES)


register_url_convertor("game", _Game())


def create_app(state: AppState) -> ASGIApp:
    routes = [
        Route("/api/{command:path}", api.gm_call, methods=["POST"]),
        Route("/openapi.json", _openapi),
        Route(FOR_PLAYERS + "/api/{command:path}", api.player_call, methods=["POST"]),
        *(route for page in _PAGES for route in page.routes()),
    ]
    files = [
        Mount(base + "/static/{edition}", routes=_static_files()) for base in ("", FOR_PLAYERS)
    ]
    app = Starlette(
        routes=[*map(_within_limits, routes), *files],
        exception_handlers=dict.fromkeys((NavicompError, HTTPException, ClientDisconnect), _refuse),
    )
    app.state.navicomp = state
    # Its redirects are to `http://` and `Host`, which are wrong behind a tunnel.
    app.router.redirect_slashes = False

    async def waking_polls(scope: Scope, receive: Receive, send: Send) -> None:
        await app(scope, receive, send)
        if scope["method"] == "POST":
            state.changes.wake()

    return Guard(waking_polls, state.access)


def _within_limits(route: Route) -> Route:
    """Make a players' page count against their key. An `async` endpoint sees to that itself."""
    if not route.path.startswith(PLAYERS) or iscoroutinefunction(route.endpoint):
        return route

    async def endpoint(request: Request) -> Response:
        reply: Response = await run_for_player(request, lambda: route.endpoint(request))
        return reply

    return Route(route.path, endpoint, methods=route.methods)


def _static_files() -> list[Mount]:
    """Return the routes to the scripts and styles.

    They follow the package's own folders, so that a script's imports read the same on disk.
    """
    folders = {"/web/static": Path(__file__).with_name("static")}
    folders |= {f"/games/{folder.parent.name}/map": folder for folder in map_folders()}
    return [Mount(path, StaticFiles(directory=folder)) for path, folder in folders.items()]


def _openapi(_: Request) -> Response:
    # It loads every game and every command, so it waits until it is wanted.
    from navicomp.web.openapi import document

    return api.as_json(document())


def _refuse(request: Request, failure: Exception) -> Response:
    headers = None
    if isinstance(failure, NavicompError):
        error, code = failure, status_of(failure)
    elif isinstance(failure, HTTPException):
        error, code, headers = NavicompError(failure.detail), failure.status_code, failure.headers
    else:
        return Response(status_code=400)
    path = request.scope["path"]
    if "/api/" in path:
        body = {"error": str(error), "field": error.field if isinstance(error, BadInput) else None}
        near = {"suggestions": error.suggestions} if isinstance(error, UnknownName) else {}
        reply = api.as_json(body | near, code)
    else:
        state: AppState = request.app.state.navicomp
        base = request.state.link.path if path.startswith(PLAYERS) else ""
        words = (request.path_params.get("command") or path[1:]).split("/")
        game = words[0] if words[0] in GAMES else state.game
        reply = rendered("error", code, error=error, base=base, game=game)
    reply.headers.update(headers or {})
    return reply
