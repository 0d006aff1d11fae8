"""The list of verbs. Each loads only when it is asked for, which keeps commands quick to start."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

from navicomp.api.caller import Caller
from navicomp.core.errors import BadInput, NavicompError, UnknownName
from navicomp.core.messages import CommandRef
from navicomp.core.names import names_like
from navicomp.core.request import Request
from navicomp.core.results import Notice, Result
from navicomp.engine.game import Action, AnyGame
from navicomp.games import GAMES, game_named


@dataclass(frozen=True)
class Verb:
    """`for_players` verbs only read, and only through the players' view."""

    help: str
    request: type[Request]
    act: Callable[[Caller, Any], Result]
    result: type[Result] = Notice
    for_players: bool = False

    def run(self, caller: Caller, given: Mapping[str, Any]) -> Result:
        if caller.players and not self.for_players:
            raise BadInput("only the GM can do that")
        try:
            return self.act(caller, self.request.read(given))
        except NavicompError as error:
            if caller.players:
                # The commands that would mend it are the GM's.
                error.drop_hint()
            raise


def _in(module: str, group: str, names: str) -> dict[str, str]:
    return {f"{group} {name}".strip(): module for name in names.split(",")}


# Each verb's module. Those in `api` have `verbs()` or `verbs(game)`; the rest `actions(game)`.
_CAMPAIGN_VERBS = (
    _in("navicomp.api.campaigns", "campaign", "new,list,use,export,import,delete")
    | _in("navicomp.api.status", "", "status")
    | _in("navicomp.api.history", "", "log,log export,undo,redo,date")
    | _in("navicomp.api.timeline", "", "timeline,wait")
    | _in("navicomp.api.trips", "", "trip,stop,abandon")
    | _in("navicomp.api.any_game", "", "resume,divert")
    | _in("navicomp.api.notes", "note", "add,list,hide,reveal,remove")
)
_GAME_VERBS = (
    _in("navicomp.api.plot", "", "plot")
    | _in("navicomp.api.jump", "", "jump")
    | _in("navicomp.api.resume", "", "resume,divert")
    | _in("navicomp.api.forecast", "", "forecast,chase,briefing")
    | _in("navicomp.api.house", "", "rules,house set,house unset,house load")
    | _in("navicomp.engine.commands.crew", "ship", "add,set,use,remove,list")
    | _in("navicomp.engine.commands.crew", "navigator", "add,set,use,remove,list")
    | _in(
        "navicomp.engine.commands.atlas",
        "atlas",
        "find,show,hide,reveal,remove,hazard,hazards,map",
    )
)


def names(game: str | None) -> list[str]:
    """The verbs of one game, or with None those that work on any campaign."""
    return list(_modules(game))


def names_beside(name: str) -> list[str]:
    """In full: the verbs of the game that a name starts with, or else the campaign's."""
    game = name.partition(" ")[0]
    return [f"{game} {own}" for own in names(game)] if game in GAMES else names(None)


def all_names() -> list[str]:
    return names(None) + [name for game in GAMES for name in names_beside(game)]


def verb_named(name: str) -> Verb:
    """`status`, `ffg plot`, `d6 ship add`."""
    first, _, rest = name.partition(" ")
    game, own = (first, rest) if first in GAMES else (None, name)
    if own not in _modules(game):
        near = [f"{game or ''} {each}".strip() for each in names_like(own, names(game))]
        raise UnknownName("command", name, near, "See ", CommandRef("help"), ".")
    return _loaded(_modules(game)[own], game)[own]


@cache
def _modules(game: str | None) -> dict[str, str]:
    return _GAME_VERBS | dict(game_named(game).actions) if game else _CAMPAIGN_VERBS


@cache
def _loaded(module_name: str, game_name: str | None) -> dict[str, Verb]:
    module = import_module(module_name)
    if game_name is None:
        return dict(module.verbs())
    game = game_named(game_name)
    if hasattr(module, "verbs"):
        return dict(module.verbs(game))
    return {name: _of_action(game, name, action) for name, action in module.actions(game).items()}


def _of_action(game: AnyGame, name: str, action: Action) -> Verb:
    def act(caller: Caller, request: Any) -> Result:
        writes = action.writes and not getattr(request, "dry_run", False)
        needed = writes and not action.works_alone
        with caller.open(game.name, writing=writes, needed=needed) as transaction:
            result = action.run(transaction.scene(request), request)
            if writes and (transaction.records.changes or needed):
                transaction.record(
                    _summary(name, result), "reveal" if name.endswith("reveal") else "change"
                )
            return transaction.labelled(result)

    return Verb(action.help, action.request, act, action.result, action.for_players)


def _summary(name: str, result: Any) -> str:
    if isinstance(result, Notice):
        return result.headline
    return f"{name.capitalize()}, {result.origin} → {result.destination}: {result.headline}"
