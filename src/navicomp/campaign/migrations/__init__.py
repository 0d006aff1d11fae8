"""Bringing campaigns of earlier formats up to date. Nothing outside this package knows them."""

import sqlite3

from navicomp.campaign.file import name_and_game, start_afresh
from navicomp.campaign.migrations import format_1
from navicomp.campaign.replay import Event, replay
from navicomp.campaign.store import Campaign
from navicomp.core.errors import BadInput, NavicompError
from navicomp.engine.game import AnyGame
from navicomp.games import game_named


def upgrade_file(connection: sqlite3.Connection, version: int) -> None:
    """Rewrite an open campaign file in today's format, inside the caller's transaction."""
    name, game = name_and_game(connection)
    try:
        events = format_1.read_events(connection)
        events = upgraded_events(version, game_named(game), name, events)
        start_afresh(connection)
        connection.execute("INSERT INTO campaign VALUES (?, ?)", (name, game))
        campaign = Campaign(connection)
        for event in events:
            replay(campaign, event)
    except (NavicompError, AttributeError, LookupError, TypeError, ValueError):
        raise sqlite3.DatabaseError("its log cannot be read") from None


def upgraded_events(version: int, game: AnyGame, name: str, events: list[Event]) -> list[Event]:
    """Return the events of an earlier format in today's, one for one."""
    if version != 1:
        raise BadInput(f"there has never been a format {version}")
    return format_1.converted(game, name, events)
