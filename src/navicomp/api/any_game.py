"""`resume` and `divert` with no game named, which pass their options on to the campaign's game."""

from dataclasses import replace
from functools import cache

from navicomp.api import resume as games_own
from navicomp.api.caller import Caller
from navicomp.api.running import run
from navicomp.core.request import Option, Request, with_fields
from navicomp.core.results import Result
from navicomp.engine.command import Command, command
from navicomp.engine.trip import Trip
from navicomp.games import GAMES, game_named


@command("resume", request=lambda _: _any_games_request(games_own.resume), result=lambda _: Trip)
def resume(caller: Caller, request: Request) -> Result:
    """Carry on with a half-finished trip."""
    return _pass_on(games_own.resume, caller, request)


@command("divert", request=lambda _: _any_games_request(games_own.divert), result=lambda _: Trip)
def divert(caller: Caller, request: Request) -> Result:
    """Plot a new course from where the ship is."""
    return _pass_on(games_own.divert, caller, request)


def _pass_on(shared: Command, caller: Caller, request: Request) -> Result:
    with caller.open(None) as transaction:
        game = transaction.game.name
    given = {option: getattr(request, option) for option in request.model_fields_set}
    return run(_in_game(shared, game), caller, given)


@cache
def _in_game(shared: Command, game: str) -> Command:
    return shared.for_game(game_named(game))


def _any_games_request(shared: Command) -> type[Request]:
    """Return a request that takes every game's options, and leaves them for that game to read."""
    requests = [_in_game(shared, game).request for game in GAMES]
    options: dict[str, Option] = {}
    for request in requests:
        for option in request.options().values():
            unread = option.value and replace(option.value, read=lambda value: value)
            known = options.get(option.name)
            if unread and known and known.value and known.value.schema != unread.schema:
                either = {"type": ["number", "string"]}
                accepts = tuple(dict.fromkeys(known.value.accepts + unread.accepts))
                unread = replace(unread, schema=either, choices=(), bounds=None, accepts=accepts)
            options[option.name] = replace(option, value=unread, target=None)
    words, synonyms = requests[0].words, requests[0].synonyms
    return with_fields(shared.name.title(), (Request,), options, words=words, synonyms=synonyms)
