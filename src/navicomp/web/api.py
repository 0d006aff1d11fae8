"""`POST /api/<verb>`: the fields in, and out the JSON that the command line prints."""

import json
from typing import Annotated, Any

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request as HttpRequest
from starlette.responses import Response

from navicomp.api.desk import Desk
from navicomp.api.verbs import verb_named
from navicomp.core.errors import BadInput
from navicomp.core.fields import NAME
from navicomp.core.request import Request, option
from navicomp.core.results import plain
from navicomp.rules import GAMES
from navicomp.web.bodies import fields_in, takes_files, verb_at
from navicomp.web.seats import Room, Seat, player_seat, room_of


class WhichCampaign(Request):
    """The fields that every one of the GM's calls takes."""

    campaign: Annotated[str | None, NAME] = option(None, "a campaign other than the current one")
    no_campaign: bool = option(False, "leave the current campaign out of it")
    players: bool = option(False, "give only what the players may know")


def as_json(data: Any, status: int = 200) -> Response:
    # Escaping all but ASCII lets a message quote even half a surrogate pair.
    return Response(json.dumps(data, separators=(",", ":")), status, media_type="application/json")


async def gm_call(request: HttpRequest) -> Response:
    name = verb_at(request)
    fields = await fields_in(request, uploads=takes_files(verb_named(name)))
    return await run_in_threadpool(_as_gm, room_of(request), name, fields)


async def player_call(request: HttpRequest) -> Response:
    name = verb_at(request)
    if not verb_named(name).for_players:
        raise HTTPException(403, "only the GM can do that")
    fields = await fields_in(request)
    return await run_in_threadpool(_as_player, room_of(request), name, fields)


def _as_gm(room: Room, name: str, fields: dict[str, Any]) -> Response:
    own = WhichCampaign.read({f: fields.pop(f) for f in WhichCampaign.model_fields if f in fields})
    campaign = own.campaign or (None if own.no_campaign else room.campaign)
    desk = Desk(campaign, not own.no_campaign, room.house, own.players)
    return as_json(plain(Seat(room, desk, room.game).run(name, fields)))


def _as_player(room: Room, name: str, fields: dict[str, Any]) -> Response:
    seat, first = player_seat(room), name.partition(" ")[0]
    if first in GAMES and first != seat.game:
        raise BadInput(f"the table is playing {GAMES[seat.game]}")
    return as_json(plain(seat.run(name, fields)))
