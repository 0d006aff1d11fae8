"""Every address that the server answers, and how errors become replies."""

from pathlib import Path

from starlette.applications import Starlette
from starlette.convertors import StringConvertor, register_url_convertor
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from navicomp.core.errors import BadInput, NavicompError, UnknownName
from navicomp.rules import GAMES
from navicomp.web import api, commands, flying, keeping, plotting, watching
from navicomp.web.access import PLAYERS, Guard
from navicomp.web.bodies import status_of
from navicomp.web.rendering import rendered
from navicomp.web.seats import Room


class _Game(StringConvertor):
    regex = "|".join(GAMES)


register_url_convertor("game", _Game())


def create_app(room: Room) -> ASGIApp:
    players = PLAYERS + "{key}"
    app = Starlette(
        routes=[
            Route("/api/{verb:path}", api.gm_call, methods=["POST"]),
            Route("/openapi.json", _openapi),
            Route("/", plotting.home),
            Route("/{game:game}", plotting.plot),
            Route("/{game:game}/briefing", plotting.briefing),
            Route("/{game:game}/fly", flying.show),
            Route("/{game:game}/fly/begin", flying.begin, methods=["POST"]),
            Route("/{game:game}/fly/step", flying.step, methods=["POST"]),
            Route("/{game:game}/tools", commands.tools),
            Route("/campaign", keeping.campaign),
            Route("/invite", watching.invite),
            Route("/do/{verb:path}", commands.form),
            Route("/do/{verb:path}", commands.run, methods=["POST"]),
            Route("/save/{verb:path}", commands.save),
            Route(players + "/", watching.live),
            Route(players + "/plot", plotting.plot),
            Route(players + "/api/{verb:path}", api.player_call, methods=["POST"]),
            Mount("/static/{edition}", StaticFiles(directory=Path(__file__).with_name("static"))),
        ],
        exception_handlers=dict.fromkeys((NavicompError, HTTPException, ClientDisconnect), _refuse),
    )
    app.state.room = room
    return Guard(app, room.access)


def _openapi(_: Request) -> Response:
    # It loads every game and every verb, so it waits until it is wanted.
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
        room: Room = request.app.state.room
        base = room.access.player_path if path.startswith(PLAYERS) else ""
        words = (request.path_params.get("verb") or path[1:]).split("/")
        game = words[0] if words[0] in GAMES else room.game
        reply = rendered("error", code, error=error, base=base, game=game)
    reply.headers.update(headers or {})
    return reply
