"""Adding, changing and listing a campaign's ships and navigators."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any

from navicomp.core.errors import BadInput
from navicomp.core.fields import NAME, many
from navicomp.core.names import key_of, pick
from navicomp.core.numbers import count, number
from navicomp.core.records import Kind
from navicomp.core.request import Request, option, with_fields
from navicomp.core.results import Notice, Table
from navicomp.engine.commands.atlas import Named
from navicomp.engine.crew import (
    HELM,
    MOST_PROFILES,
    NAVIGATOR,
    ONLY,
    SHIP,
    UNDER_WAY,
    Helm,
    Profile,
)
from navicomp.engine.game import Action, AnyGame
from navicomp.engine.scene import AnyScene


class Whose(Request):
    npc: bool = option(False, "not the party's, so kept from the players")
    secret: bool = option(False, "keep even its name from the players")


class Berth(Request):
    at: Annotated[str | None, NAME] = option(None, "where it is", common=True)
    navigator: Annotated[str | None, NAME] = option(None, "who usually plots for it", common=True)


class Changing(Request):
    words = ("name",)

    name: Annotated[str | None, NAME] = option(None, "which one, if not the usual")
    rename: Annotated[str | None, NAME] = option(None, "a new name")
    forget: Annotated[tuple[str, ...], many(NAME, 30)] = option(
        (), "an option to put back to its default"
    )


@dataclass(kw_only=True)
class Member:
    """A ship or a navigator. `details` says in words what `options` holds."""

    name: str
    npc: bool
    secret: bool
    options: dict[str, Any]
    details: str
    usual: bool
    position: str | None = None
    position_id: str | None = None
    navigator: str | None = None
    bound_for: str | None = None
    arrives: str | None = None


@dataclass(kw_only=True)
class Roster(Notice):
    members: list[Member]


def members(scene: AnyScene, kind: Kind[Any]) -> list[Member]:
    part = scene.game.ship if kind is SHIP else scene.game.navigator
    usual = scene.ship_key if kind is SHIP else scene.navigator_key
    found = []
    for key, record in scene.records.all(kind).items():
        position = record.get("position", {})
        place = scene.chart.get(position["id"]) if position else None
        navigator = scene.records.get(NAVIGATOR, record.get("navigator", ""))
        in_transit = Fraction(record.get("arrives", 0)) > scene.clock
        found.append(
            Member(
                name=record["name"],
                npc=record.get("npc", False),
                secret=record.get("secret", False),
                options=record["options"],
                details=in_words(part.read(record["options"])),
                usual=key == usual,
                position=place.name if place else position.get("name"),
                position_id=position.get("id"),
                navigator=navigator["name"] if navigator else None,
                bound_for=record.get("onward", {}).get("destination"),
                arrives=scene.date(record["arrives"]) if in_transit else None,
            )
        )
    return found


def in_words(profile: Request) -> str:
    """`drive 0.5, hull 3/10, mynocks`: whatever is not at its default."""
    words = []
    for name, value in profile:
        if value != profile.options()[name].default:
            shown = number(value) if isinstance(value, int | Fraction) else value
            words.append(name.replace("_", " ") + ("" if value is True else f" {shown}"))
    return ", ".join(words)


def roster_table(title: str, listed: list[Member], *, ships: bool) -> Table:
    rows = []
    for each in listed:
        name = each.name + " ◂" * each.usual + " (NPC)" * each.npc + " (secret)" * each.secret
        where = (each.position or "") + (f", due {each.arrives}" if each.arrives else "")
        rows.append([name, *([where, each.navigator or ""] if ships else []), each.details])
    return Table(title, ["Name", *(["At", "Navigator"] if ships else []), "Details"], rows)


def add_ship(scene: AnyScene, request: Any) -> Notice:
    had_one, scene.ship_key = scene.ship_key, _create(scene, SHIP, request.name)
    _apply(scene, SHIP, scene.ship_key, request)
    if not had_one and not request.npc:
        scene.records.put(HELM, ONLY, Helm(ship=scene.ship_key))
    party = [key for key, each in scene.records.all(NAVIGATOR).items() if not each.get("npc")]
    if len(party) == 1 and not (request.navigator or request.npc):
        scene.update_ship(navigator=party[0])
    hint = f'Fly it with --ship, or make it the usual one: navicomp ship use "{request.name}"'
    return Notice(f"Added the ship {request.name}", notes=[hint] * bool(had_one or request.npc))


def add_navigator(scene: AnyScene, request: Any) -> Notice:
    key = _create(scene, NAVIGATOR, request.name)
    _apply(scene, NAVIGATOR, key, request)
    if scene.ship_key and not scene.navigator and not request.npc:
        scene.update_ship(navigator=key)
        return Notice(f"Added {request.name}, navigator of {scene.ship['name']}")
    return Notice(f"Added the navigator {request.name}")


def change_ship(scene: AnyScene, request: Any) -> Notice:
    scene.ship_key = scene.key_named(SHIP, request.name) if request.name else scene.own_ship()
    return Notice(f"Changed {_apply(scene, SHIP, scene.ship_key, request)}")


def change_navigator(scene: AnyScene, request: Any) -> Notice:
    key = scene.key_named(NAVIGATOR, request.name) if request.name else scene.navigator_key
    if key is None:
        raise BadInput(
            "the ship has no navigator; name one, or add one with `navicomp navigator add`"
        )
    return Notice(f"Changed {_apply(scene, NAVIGATOR, key, request)}")


def use_ship(scene: AnyScene, request: Named) -> Notice:
    scene.ship_key = scene.key_named(SHIP, request.name)
    scene.records.put(HELM, ONLY, Helm(ship=scene.ship_key))
    return Notice(f"{scene.ship['name']} is now the usual ship")


def use_navigator(scene: AnyScene, request: Named) -> Notice:
    key = scene.key_named(NAVIGATOR, request.name)
    scene.update_ship(navigator=key)
    return Notice(f"{scene.records.all(NAVIGATOR)[key]['name']} now plots for {scene.ship['name']}")


def remove_ship(scene: AnyScene, request: Named) -> Notice:
    records, key = scene.records, scene.key_named(SHIP, request.name)
    name = records.all(SHIP)[key]["name"]
    _refuse_under_way(scene, key)
    records.put(SHIP, key, None)
    for kind in scene.game.kinds()[1]:
        for its_key, record in records.all(kind).items():
            if record.get("ship") == key:
                records.put(kind, its_key, None)
    if key == scene.ship_key:
        party = [other for other, ship in records.all(SHIP).items() if not ship.get("npc")]
        records.put(HELM, ONLY, Helm(ship=party[0]) if party else None)
    return Notice(f"Removed the ship {name}")


def remove_navigator(scene: AnyScene, request: Named) -> Notice:
    key = scene.key_named(NAVIGATOR, request.name)
    name = scene.records.all(NAVIGATOR)[key]["name"]
    scene.records.put(NAVIGATOR, key, None)
    for ship in scene.records.all(SHIP).values():
        if ship.get("navigator") == key:
            scene.aboard(ship["name"]).update_ship(navigator=None)
    return Notice(f"Removed the navigator {name}")


def _refuse_under_way(scene: AnyScene, key: str) -> None:
    if scene.records.get(UNDER_WAY, key):
        raise BadInput(
            "the ship is in the middle of a trip; `navicomp resume` or `abandon` it first"
        )


def _listing(kind: Kind[Any]) -> Callable[[AnyScene, Request], Roster]:
    def listed(scene: AnyScene, _: Request) -> Roster:
        found = members(scene, kind)
        table = roster_table("", found, ships=kind is SHIP)
        return Roster(count(len(found), kind.name), tables=[table], members=found)

    return listed


def _create(scene: AnyScene, kind: Kind[Any], name: str) -> str:
    _refuse_taken(scene, kind, name)
    if len(scene.records.all(kind)) >= MOST_PROFILES:
        raise BadInput(f"a campaign keeps at most {MOST_PROFILES} {kind.name}s")
    key = scene.free_key(kind, name)
    scene.records.put(kind, key, Profile(name=name, options={}))
    return key


def _refuse_taken(scene: AnyScene, kind: Kind[Any], name: str, by: str = "") -> None:
    for key, record in scene.records.all(kind).items():
        if key != by and key_of(record["name"]) == key_of(name):
            raise BadInput(
                f"there is already a {kind.name} called {record['name']}; "
                f"see `navicomp {kind.name} set`"
            )


def _apply(scene: AnyScene, kind: Kind[Any], key: str, request: Any) -> str:
    """Make the changes that a request asks for, and say what the profile now holds."""
    part = scene.game.ship if kind is SHIP else scene.game.navigator
    record = dict(scene.records.all(kind)[key])
    fields = {name: name for name in part.model_fields}
    forgotten = [pick("option", name, fields) for name in getattr(request, "forget", ())]
    options = record["options"] | request.given(part)
    record |= request.given(Whose) | {
        "options": {k: v for k, v in options.items() if k not in forgotten}
    }
    if rename := getattr(request, "rename", None):
        _refuse_taken(scene, kind, rename, by=key)
        record["name"] = rename
    scene.records.put(kind, key, record)
    details = [in_words(part.read(record["options"]))]
    if kind is SHIP and request.navigator:
        scene.update_ship(navigator=scene.key_named(NAVIGATOR, request.navigator))
    if kind is SHIP and request.at:
        _refuse_under_way(scene, key)
        scene.move_ship(place := scene.chart.find(request.at))
        scene.update_ship(onward=None, arrives=None)
        details.insert(0, f"at {place.name}")
    return ": ".join(filter(None, [record["name"], ", ".join(filter(None, details))]))


def actions(game: AnyGame) -> dict[str, Action]:
    def request(name: str, *bases: type[Request]) -> Any:
        return with_fields(game.name.title() + name, bases)

    ship, navigator = (Berth, game.ship, Whose), (game.navigator, Whose)
    return {
        "ship add": Action("Add a ship", request("AddShip", Named, *ship), add_ship, writes=True),
        "ship set": Action(
            "Change or move a ship", request("SetShip", Changing, *ship), change_ship, writes=True
        ),
        "ship use": Action("Choose the usual ship", Named, use_ship, writes=True),
        "ship remove": Action("Remove a ship", Named, remove_ship, writes=True),
        "ship list": Action(
            "List the ships", Request, _listing(SHIP), for_players=True, result=Roster
        ),
        "navigator add": Action(
            "Add a navigator",
            request("AddNavigator", Named, *navigator),
            add_navigator,
            writes=True,
        ),
        "navigator set": Action(
            "Change a navigator",
            request("SetNavigator", Changing, *navigator),
            change_navigator,
            writes=True,
        ),
        "navigator use": Action("Choose the ship's navigator", Named, use_navigator, writes=True),
        "navigator remove": Action("Remove a navigator", Named, remove_navigator, writes=True),
        "navigator list": Action(
            "List the navigators", Request, _listing(NAVIGATOR), for_players=True, result=Roster
        ),
    }
