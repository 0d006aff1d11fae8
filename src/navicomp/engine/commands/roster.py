"""Listing a campaign's ships and navigators."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from navicomp.core.clock import brief, duration
from navicomp.core.names import key_of
from navicomp.core.numbers import count, number
from navicomp.core.records import Kind
from navicomp.core.request import Request
from navicomp.core.results import INTERNAL, Notice, Table
from navicomp.engine.command import command
from navicomp.engine.crew import NAVIGATOR, SHIP, Profile
from navicomp.engine.game import AnyGame, GameScene
from navicomp.engine.in_flight import InFlight, in_flight
from navicomp.engine.results import Supplies
from navicomp.engine.supply_levels import stock_now, summary_of


@dataclass(kw_only=True)
class Member:
    """A ship or a navigator. `details` says in words what `options` holds.

    A ship that is going somewhere has a `destination`. It is `paused` if its trip is waiting for
    an answer, `in_flight` if that has been rolled past the clock, and `bound_for` the same place
    if it has stopped short. `arrives_hours` is the clock's time when it is due, on `arrives`.
    """

    name: str
    npc: bool
    secret: bool
    options: dict[str, Any]
    details: str
    usual: bool
    position: str | None = None
    position_id: str | None = None
    navigator: str | None = None
    destination: str | None
    bound_for: str | None = None
    paused: bool | None = None
    in_flight: bool | None = None
    # Where it will be once all that has been rolled for it is flown.
    rolled_to: str | None = None
    arrives: str | None = None
    arrives_hours: Fraction | None
    # How long its supplies will last, if it has a figure for them.
    supplies_hours: Fraction | None
    supplies: Supplies | None = None
    # The paths of its course as it was planned, while it is in flight.
    route: list[list[str]] = field(default_factory=list, metadata=INTERNAL)


@dataclass(kw_only=True)
class Roster(Notice):
    members: list[Member]


def members(scene: GameScene, kind: Kind[Any]) -> list[Member]:
    """Return the campaign's ships, or its navigators."""
    game = scene.game
    model, usual = (
        (game.ship, scene.ship_key) if kind is SHIP else (game.navigator, scene.navigator_key)
    )
    voyages = {each["ship"]: each for each in in_flight(scene).values()} if kind is SHIP else {}
    found = []
    for key, record in scene.records.all(kind).items():
        member = Member(
            name=record["name"],
            npc=record.get("npc", False),
            secret=record.get("secret", False),
            options=game.plot_request.options_for(model, record["state"]),
            details=details_of(game, kind, record),
            usual=key == usual,
            destination=None,
            arrives_hours=None,
            supplies_hours=None,
        )
        if kind is SHIP:
            _add_whereabouts(scene.aboard(key), member, voyages.get(key))
            if supplies := summary_of(stock_now(scene.aboard(key))):
                member.supplies, member.supplies_hours = supplies, supplies.left_hours
        found.append(member)
    return sorted(found, key=lambda member: key_of(member.name))


def details_of(game: AnyGame, kind: Kind[Any], record: Profile) -> str:
    """Say whatever is not at its default, as in `drive 0.5, hull 3/10, mynocks`."""
    model = game.ship if kind is SHIP else game.navigator
    profile, words = model.from_doc(record["state"]), []
    names = {own: name for name, own in game.plot_request.stored_names(model).items()}
    for own in profile.doc():
        value = getattr(profile, own)
        shown = number(value) if isinstance(value, int | Fraction) else value
        if kind is SHIP and own in game.supplies:
            shown = duration(value)
        words.append(names.get(own, own).replace("_", " ") + ("" if value is True else f" {shown}"))
    return ", ".join(words)


def roster_table(title: str, listed: list[Member], *, ships: bool) -> Table:
    rows = []
    for each in listed:
        marks = {"◂": each.usual, "(NPC)": each.npc, "(secret)": each.secret}
        name = " ".join([each.name, *(mark for mark, applies in marks.items() if applies)])
        where = each.position or ""
        if each.destination:
            where += f" → {each.destination}"
        if each.arrives:
            where += f", due {each.arrives}"
        rows.append([name, *([where, each.navigator or ""] if ships else []), each.details])
    columns = ["Name", *(["At", "Navigator"] if ships else []), "Details"]
    if any(each.supplies for each in listed):
        columns.append("Supplies left")
        for row, each in zip(rows, listed, strict=True):
            row.append("" if each.supplies_hours is None else brief(each.supplies_hours))
    return Table(title, columns, rows)


@command("ship list", for_players=True)
def list_ships(scene: GameScene, _: Request) -> Roster:
    """List the ships."""
    return _roster(scene, SHIP)


@command("navigator list", for_players=True)
def list_navigators(scene: GameScene, _: Request) -> Roster:
    """List the navigators."""
    return _roster(scene, NAVIGATOR)


def _roster(scene: GameScene, kind: Kind[Any]) -> Roster:
    found = members(scene, kind)
    table = roster_table("", found, ships=kind is SHIP)
    return Roster(count(len(found), kind.name), tables=[table], members=found)


def _add_whereabouts(scene: GameScene, member: Member, voyage: InFlight | None) -> None:
    if position := scene.ship.get("position"):
        place = scene.chart.get(position["id"])
        member.position, member.position_id = (
            place.name if place else position["name"],
            position["id"],
        )
    member.navigator = scene.navigator["name"] if scene.navigator else None
    member.paused = bool(voyage and voyage["ending"] == "paused")
    member.in_flight = bool(voyage and Fraction(voyage["until"]) > scene.clock)
    if voyage:
        member.destination, member.rolled_to = voyage["destination"], voyage["place"]
        if member.in_flight and "plan" in voyage:
            member.route = voyage["plan"]["paths"]
        if voyage["arrives"]:
            member.arrives_hours = Fraction(voyage["arrives"])
            member.arrives = scene.date(voyage["arrives"])
    elif remaining := scene.ship.get("remaining"):
        member.destination = member.bound_for = remaining["destination"]
