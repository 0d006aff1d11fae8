"""`resume` and `divert` with no game named, which pass their options on to the campaign's game."""

from dataclasses import replace
from functools import partial

from navicomp.api.caller import Caller
from navicomp.api.commands import Verb, verb_named
from navicomp.core.request import Option, Request, with_fields
from navicomp.core.results import Result
from navicomp.engine.trip import Trip
from navicomp.games import GAMES


def _pass_on(name: str, caller: Caller, request: Request) -> Result:
    with caller.open(None) as transaction:
        game = transaction.game.name
    given = {option: getattr(request, option) for option in request.model_fields_set}
    return verb_named(f"{game} {name}").run(caller, given)


def _for_any_game(name: str) -> Verb:
    """Return a command that takes every game's options, and leaves them for that game to read."""
    each = [verb_named(f"{game} {name}") for game in GAMES]
    options: dict[str, Option] = {}
    for verb in each:
        for option in verb.request.options().values():
            unread = option.value and replace(option.value, read=lambda value: value)
            if unread and (known := options.get(option.name)) and known.value:
                schemas = known.value.schema, unread.schema
                if schemas[0] != schemas[1]:
                    either = {"type": ["number", "string"]}
                    unread = replace(unread, schema=either, choices=(), bounds=None)
            options[option.name] = replace(option, value=unread, target=None)
    first = each[0].request
    request = with_fields(
        name.title(), (Request,), options, words=first.words, synonyms=first.synonyms
    )
    return Verb(each[0].help, request, partial(_pass_on, name), Trip)


def verbs() -> dict[str, Verb]:
    return {name: _for_any_game(name) for name in ("resume", "divert")}
