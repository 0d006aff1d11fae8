"""`status`: where the campaign stands."""

from dataclasses import dataclass
from fractions import Fraction

from navicomp.api.caller import Transaction
from navicomp.api.voyages import voyage_meant
from navicomp.campaign import folder
from navicomp.core.clock import duration
from navicomp.core.messages import CommandRef, Message, OptionRef
from navicomp.core.results import Notice
from navicomp.engine import saving
from navicomp.engine.command import command
from navicomp.engine.commands.roster import Member, members, roster_table
from navicomp.engine.crew import NAVIGATOR, SHIP
from navicomp.engine.game import GameScene
from navicomp.engine.in_flight import InFlight, in_flight
from navicomp.engine.requests import Aboard
from navicomp.games import GAMES


@dataclass(kw_only=True)
class Status(Notice):
    """A trip is `under_way` if it is waiting for an answer. `undo` and `redo` say on what."""

    system: str
    date: str
    clock_hours: Fraction
    position: str | None
    ship: str | None
    navigator: str | None
    condition: list[tuple[str, str]]
    ships: list[Member]
    navigators: list[Member]
    under_way: bool
    undo: str | None
    redo: str | None
    # The numbers of those two entries in the log.
    undo_entry: int | None
    redo_entry: int | None


@command("status", for_players=True)
def status(transaction: Transaction, request: Aboard) -> Status:
    """Say where the ship is, and when."""
    game, scene = transaction.game, transaction.scene(request)
    ships, navigators = members(scene, SHIP), members(scene, NAVIGATOR)
    ship = next((each for each in ships if each.usual), None)
    navigator = next((each for each in navigators if each.usual), None)
    condition, clock = game.status(scene), scene.clock
    if ship and ship.supplies:
        condition = [*ship.supplies.facts(), *condition]
    paused = {key: each for key, each in in_flight(scene).items() if each["ending"] == "paused"}
    facts = [
        ("Game", GAMES[game.name]),
        ("Date", scene.date(clock) + (f" ({duration(clock)} in)" if clock else "")),
        ("Ship", ship.details if ship else ""),
        ("Navigator", _with_details(navigator) if navigator else ""),
        *(_bound_for(ship) if ship else ()),
        *(("Under way", _waiting(transaction, scene, *each)) for each in paused.items()),
        *condition,
    ]
    tables = []
    if len(ships) > (1 if ship else 0):
        tables.append(roster_table("Ships", ships, ships=True))
    if len(navigators) > 1:
        tables.append(roster_table("Navigators", navigators, ships=False))
    return Status(
        _headline(ship),
        [fact for fact in facts if fact[1]],
        tables,
        notes=_discord_warnings(transaction),
        system=game.name,
        date=scene.date(scene.clock),
        clock_hours=scene.clock,
        position=ship.position if ship else None,
        ship=ship.name if ship else None,
        navigator=navigator.name if navigator else None,
        condition=condition,
        ships=ships,
        navigators=navigators,
        under_way=bool(paused),
        undo=None if transaction.caller.players else transaction.store.next_undo(),
        redo=None if transaction.caller.players else transaction.store.next_redo(),
        undo_entry=None if transaction.caller.players else transaction.store.undo_entry,
        redo_entry=None if transaction.caller.players else transaction.store.redo_entry,
    )


def _discord_warnings(transaction: Transaction) -> list[str]:
    if transaction.caller.players or not folder.webhook_file(transaction.name).exists():
        return []
    from navicomp.api.posting import warnings_for

    return warnings_for(transaction.name)


def _headline(ship: Member | None) -> str:
    if not ship:
        return "No ship yet: add one, or just jump"
    if ship.in_flight:
        return f"{ship.name} is in flight" + (f", at {ship.position}" if ship.position else "")
    return (
        f"{ship.name} is at {ship.position}"
        if ship.position
        else f"{ship.name} is not on the chart"
    )


def _with_details(navigator: Member) -> str:
    return f"{navigator.name}: {navigator.details}" if navigator.details else navigator.name


def _bound_for(ship: Member) -> list[tuple[str, str]]:
    if ship.bound_for:
        return [
            ("Bound for", Message(ship.bound_for, hint=["; ", CommandRef("jump"), " heads on"]))
        ]
    if ship.destination and ship.arrives:
        return [("Bound for", f"{ship.destination}, due {ship.arrives}")]
    return [("Bound for", ship.destination or "")]


def _waiting(transaction: Transaction, scene: GameScene, key: str, voyage: InFlight) -> str:
    to = f" to {voyage['destination']}" if voyage["destination"] else ""
    name = scene.aboard(voyage["ship"]).ship["name"]
    trip = name + to
    if Fraction(voyage["until"]) != scene.clock:
        trip += f", on {scene.date(voyage['until'])}"
    if transaction.caller.players:
        return trip
    question = saving.reopen(transaction.voyage_scene(key), key).question
    assert question
    is_meant = key == voyage_meant(scene, is_named=False)
    resume = CommandRef("resume", options=() if is_meant else (OptionRef("ship", f'"{name}"'),))
    return Message(f'{trip}, at "{question.prompt}"', hint=["; ", resume, " carries on"])
