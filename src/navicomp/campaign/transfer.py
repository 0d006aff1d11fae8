"""A campaign as readable JSON, and back."""

import json
from collections.abc import Callable, Mapping
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from navicomp.campaign import replacing
from navicomp.campaign.file import FORMAT_VERSION
from navicomp.campaign.import_checks import ImportChecks, cause_of
from navicomp.campaign.migrations import upgraded_events
from navicomp.campaign.players import PlayersView
from navicomp.campaign.replay import Event, replay
from navicomp.campaign.store import Campaign
from navicomp.core.errors import BadInput, NavicompError
from navicomp.core.fields import NAME
from navicomp.core.files import UserFile
from navicomp.engine.game import AnyGame
from navicomp.engine.in_flight import IN_FLIGHT
from navicomp.games import GAMES, game_named

MOST_EVENTS = 500_000


class _Export(TypedDict):
    navicomp_campaign: int
    name: Annotated[str, NAME]
    game: str
    events: Annotated[list[Event], Field(max_length=MOST_EVENTS)]


def export_json(campaign: Campaign | PlayersView, warning: str = "") -> str:
    """Return a campaign as JSON, with any `warning` to whoever opens it at its head."""
    events = campaign.events() if isinstance(campaign, Campaign) else _players_events(campaign)
    about = {"navicomp_campaign": FORMAT_VERSION, "name": campaign.name, "game": campaign.game}
    if warning:
        about = {"warning": warning, **about}
    # One event a line reads and compares well, and is quick to write however long the log is.
    lines = ",\n".join(f"    {json.dumps(event, ensure_ascii=False)}" for event in events)
    head = json.dumps(about, ensure_ascii=False, indent=2).removesuffix("\n}")
    return f'{head},\n  "events": [\n{lines}\n  ]\n}}\n'


def import_json(
    file: UserFile,
    name: str | None,
    house_for: Callable[[AnyGame], Mapping[str, Any]],
    *,
    overwrite: bool,
) -> tuple[str, int]:
    """Make a campaign by playing an export's events again. Returns its name and their number.

    `house_for` gives the data folder's house rules, under which its voyages have to go on.
    """
    data = _read(file)
    game, name = game_named(data["game"]), name or data["name"]
    with replacing.created(name, game.name, overwrite=overwrite) as campaign:
        checks = ImportChecks(campaign, game, house_for(game))
        for number, event in enumerate(data["events"], 1):
            try:
                checks.before(event)
                replay(campaign, event)
                checks.after(event)
            except (NavicompError, ValidationError) as error:
                raise BadInput(f"{file.name}, event {number}: {cause_of(error)}") from None
        try:
            checks.at_end()
        except NavicompError as error:
            raise BadInput(f"{file.name} cannot be imported: {error}") from None
    return name, len(data["events"])


def _read(file: UserFile) -> _Export:
    try:
        data = json.loads(file.text())
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{file.name} is not JSON: {error}") from None
    version = data.get("navicomp_campaign") if isinstance(data, dict) else None
    if not isinstance(version, int):
        raise BadInput(f"{file.name} is not a campaign from `navicomp campaign export`")
    if version > FORMAT_VERSION:
        raise BadInput(
            f"{file.name} is from a newer navicomp (format {version}); upgrade to import it"
        )
    try:
        export = TypeAdapter(_Export).validate_python(data)
    except ValidationError as error:
        raise BadInput(f"{file.name} is not a whole campaign: {cause_of(error)}") from None
    if export["game"] not in GAMES:
        raise BadInput(f"{file.name} is for a game that this navicomp does not know")
    if version < FORMAT_VERSION:
        game = game_named(export["game"])
        try:
            export["events"] = upgraded_events(version, game, export["name"], export["events"])
        except (NavicompError, ValidationError) as error:
            raise BadInput(f"{file.name} is not a whole campaign: {cause_of(error)}") from None
    return export


def _players_events(view: PlayersView) -> list[dict[str, Any]]:
    """Return the public records as they are now, then the log's entries with no changes."""
    docs = view.public_records()
    changes = [
        {"kind": kind, "key": key, "record": doc}
        for kind in docs
        for key, doc in docs[kind].items()
        # A paused trip could not be played on from a copy.
        if not (kind == IN_FLIGHT.name and doc["ending"] == "paused")
    ]
    events: list[dict[str, Any]] = [
        {"kind": "start", "summary": "The players' copy", "changes": changes}
    ]
    for entry in reversed(list(view.entries())):
        event = {"kind": entry.kind, "summary": entry.summary, "recorded": entry.recorded}
        trip = {"trip": entry.trip} if entry.trip else {}
        events.append({**event, "marks": [], "clock": str(entry.clock_hours), **trip})
    return events
