"""The picker of ship models, in the forms that make or change a ship."""

from dataclasses import replace

from navicomp.engine.ship_models import stock_models
from navicomp.games import GAMES, game_named
from navicomp.web.forms import Field
from navicomp.web.viewers import Viewer


def with_picker(fields: dict[str, Field], viewer: Viewer) -> dict[str, Field]:
    """Return a form's fields with its model as a list to pick from, or without it if it is empty.

    A form that asks for the game lists every game's stock ships, each marked with its games.
    """
    if "model" not in fields:
        return fields
    games: dict[str, list[str]] = {}
    if "system" in fields:
        for game in GAMES:
            for model in stock_models(game_named(game)):
                games.setdefault(model["name"], []).append(game)
    names = list(games) or [model.name for model in viewer.play("ship models").models]
    if not names:
        return {name: field for name, field in fields.items() if name != "model"}
    choices = {name: name for name in names}
    picker = replace(fields["model"], control="select", choices=choices, games_of_choices=games)
    return fields | {"model": picker}
