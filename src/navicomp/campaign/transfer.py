"""A campaign as readable JSON, and back."""

import json
from typing import Annotated, Any, NotRequired

from pydantic import Field, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from navicomp.campaign import folder
from navicomp.campaign.events import EventKind, StoredTrip
from navicomp.campaign.file import FORMAT_VERSION
from navicomp.campaign.kinds import house_rules, kept_kinds
from navicomp.campaign.players import PlayersView
from navicomp.campaign.store import Campaign
from navicomp.core.errors import BadInput, NavicompError, quoted
from navicomp.core.fields import NAME
from navicomp.core.files import UserFile
from navicomp.core.records import Exact
from navicomp.engine.crew import MOST_PROFILES, NAVIGATOR, SHIP
from navicomp.engine.game import AnyGame
from navicomp.engine.in_flight import IN_FLIGHT
from navicomp.games import GAMES, game_named

MOST_EVENTS = 500_000


class _Change(TypedDict):
    kind: str
    key: Annotated[str, Field(max_length=1000)]
    record: dict[str, Any] | None


class _Event(TypedDict):
    kind: EventKind
    summary: Annotated[str, Field(max_length=20_000)]
    recorded: NotRequired[str]
    folds: NotRequired[Annotated[int, Field(ge=0)]]
    voyage: NotRequired[Annotated[int, Field(ge=1, le=10**12)]]
    clock: NotRequired[Exact]
    trip: NotRequired[StoredTrip]
    changes: NotRequired[list[_Change]]


class _Export(TypedDict):
    navicomp_campaign: int
    name: Annotated[str, NAME]
    game: str
    events: Annotated[list[_Event], Field(max_length=MOST_EVENTS)]


def export_json(campaign: Campaign | PlayersView) -> str:
    events = campaign.events() if isinstance(campaign, Campaign) else _players_events(campaign)
    about = {"navicomp_campaign": FORMAT_VERSION, "name": campaign.name, "game": campaign.game}
    # One event a line reads and compares well, and is quick to write however long the log is.
    lines = ",\n".join(f"    {json.dumps(event, ensure_ascii=False)}" for event in events)
    head = json.dumps(about, ensure_ascii=False, indent=2).removesuffix("\n}")
    return f'{head},\n  "events": [\n{lines}\n  ]\n}}\n'


def import_json(file: UserFile, name: str | None, *, overwrite: bool) -> tuple[str, int]:
    """Make a campaign by playing an export's events again. Returns its name and their number."""
    data = _read(file)
    game, name = game_named(data["game"]), name or data["name"]
    shapes = {kind.name: TypeAdapter(kind.shape) for kind in (*game.kinds()[0], *kept_kinds(game))}
    with folder.created(name, game.name, overwrite=overwrite) as campaign:
        for number, event in enumerate(data["events"], 1):
            try:
                _play(campaign, game, shapes, event)
            except (NavicompError, ValidationError) as error:
                raise BadInput(f"{file.name}, event {number}: {_cause(error)}") from None
        try:
            records = campaign.records()
            if max(len(records.all(SHIP)), len(records.all(NAVIGATOR))) > MOST_PROFILES:
                raise BadInput(f"a campaign keeps at most {MOST_PROFILES} ships, and navigators")
            game.chart(records, game.rulebook.with_house_rules(house_rules(records)))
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
        raise BadInput(f"{file.name} is not a whole campaign: {_cause(error)}") from None
    if export["game"] not in GAMES:
        raise BadInput(f"{file.name} is for a game that this navicomp does not know")
    return export


def _play(
    campaign: Campaign, game: AnyGame, shapes: dict[str, TypeAdapter[Any]], event: _Event
) -> None:
    if event["kind"] in ("undo", "redo"):
        (campaign.undo if event["kind"] == "undo" else campaign.redo)(event.get("recorded"))
        return
    changes = {}
    for change in event.get("changes", ()):
        kind, record = change["kind"], change["record"]
        if kind not in shapes:
            raise BadInput(f"a {game.name} campaign has no records of the kind {quoted(kind)}")
        if record is not None:
            record = shapes[kind].validate_python(record)
            if kind in (SHIP.name, NAVIGATOR.name):
                (game.ship if kind == SHIP.name else game.navigator).from_doc(record["state"])
        changes[kind, change["key"]] = record
    _check_references(campaign, changes)
    if event.get("folds", 0) > campaign.latest:
        raise BadInput("it folds more steps than there are")
    campaign.append(
        event["kind"],
        event["summary"],
        changes,
        trip=event.get("trip"),
        voyage=event.get("voyage"),
        folds=event.get("folds", 0),
        clock=event.get("clock"),
        recorded=event.get("recorded"),
    )


def _check_references(campaign: Campaign, changes: dict[tuple[str, str], Any]) -> None:
    """A record's `ship` or `navigator` is a key."""
    for (kind, _), record in changes.items():
        for wanted in (SHIP.name, NAVIGATOR.name) if record else ():
            key = record.get(wanted)
            if key is not None and not changes.get((wanted, key), campaign.get(wanted, key)):
                raise BadInput(f"its {kind} names the {wanted} {quoted(key)}, which is not there")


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
        events.append({**event, "clock": str(entry.clock_hours), **trip})
    return events


def _cause(error: Exception) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
