"""The games. Each is a folder whose `game` module holds a `GAME`, loaded when first used."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from navicomp.engine.game import AnyGame

GAMES = {
    "ffg": "FFG Star Wars",
    "d6": "D6 Star Wars",
    "serenity": "Serenity",
    "spelljammer": "Spelljammer",
}


def game_named(name: str) -> "AnyGame":
    game: AnyGame = import_module(f"navicomp.games.{name}.game").GAME
    return game
