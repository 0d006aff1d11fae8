"""Adding, changing and removing a campaign's ships and navigators."""

from typing import Annotated, Any

from navicomp.core.clock import in_order
from navicomp.core.errors import BadInput
from navicomp.core.fields import NAME, many
from navicomp.core.messages import CommandRef, Message, OptionRef
from navicomp.core.names import key_of, pick
from navicomp.core.numbers import count
from navicomp.core.records import Kind
from navicomp.core.request import Request, option, with_fields
from navicomp.core.results import Notice
from navicomp.engine import ship_models, supply_levels
from navicomp.engine.command import command
from navicomp.engine.commands.atlas import Named
from navicomp.engine.commands.dropped import dropped, named
from navicomp.engine.commands.roster import details_of
from navicomp.engine.crew import (
    MOST_PROFILES,
    NAVIGATOR,
    ONLY,
    SHIP,
    USUAL_SHIP,
    Profile,
    UsualShip,
    is_hidden,
    party_navigators,
)
from navicomp.engine.game import AnyGame, GameScene
from navicomp.engine.in_flight import LAST_STEP, call_off, paused_voyage, voyages_of
from navicomp.engine.job_record import all_jobs
from navicomp.engine.jobs.calling import stay_in_port, unload
from navicomp.engine.jobs.news import job_news


class Whose(Request):
    npc: bool = option(False, "not the party's, so kept from the players")
    secret: bool = option(False, "keep even its name from the players")


# What each of those options makes a ship or a navigator, when it is off and when it is on.
_WHOSE = {"npc": ("the party's", "NPC"), "secret": ("not secret", "secret")}


class OfModel(Request):
    model: Annotated[str | None, NAME] = option(
        None, "fill in a stock ship's figures, unchecked against the books", common=True
    )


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


@command(
    "ship add",
    request=lambda game: _ship_request(game, "Add", Named),
    writes=True,
    needs_campaign=True,
)
def add_ship(scene: GameScene, request: Any) -> Notice:
    """Add a ship."""
    had_one, scene.ship_key = scene.ship_key, new_profile(scene, SHIP, request.name, request.secret)
    _apply(scene, SHIP, scene.ship_key, request)
    is_partys = not is_hidden(scene.ship)
    if is_partys and not had_one:
        scene.records.put(USUAL_SHIP, ONLY, UsualShip(ship=scene.ship_key))
    party = party_navigators(scene.records)
    if len(party) == 1 and is_partys and not request.navigator:
        scene.update_ship(navigator=party[0])
    added = Notice(f"Added the ship {request.name}", notes=model_notes(scene, request.model))
    if request.model:
        added.facts.append(("Figures", details_of(scene.game, SHIP, scene.ship)))
    if had_one or not is_partys:
        use = CommandRef("ship use", f'"{request.name}"')
        hint = ("Fly it with ", OptionRef("ship"), ", or make it the usual one with ", use, ".")
        added.notes.append(Message(hint=hint))
    return added


@command(
    "navigator add",
    request=lambda game: _navigator_request(game, "Add", Named),
    writes=True,
    needs_campaign=True,
)
def add_navigator(scene: GameScene, request: Any) -> Notice:
    """Add a navigator."""
    key = new_profile(scene, NAVIGATOR, request.name, request.secret)
    _apply(scene, NAVIGATOR, key, request)
    if scene.ship_key and not (scene.navigator or request.npc or request.secret):
        scene.appoint_navigator(key)
        return Notice(f"Added {request.name}, navigator of {scene.ship['name']}")
    added = Notice(f"Added the navigator {request.name}")
    if scene.ship_key:
        aboard = CommandRef("ship set", "SHIP", (OptionRef("navigator", f'"{request.name}"'),))
        added.notes.append(Message(hint=("Put them aboard a ship with ", aboard, ".")))
    return added


@command(
    "ship set",
    request=lambda game: _ship_request(game, "Set", Changing),
    writes=True,
    needs_campaign=True,
)
def change_ship(scene: GameScene, request: Any) -> Notice:
    """Change or move a ship."""
    scene.ship_key = scene.key_named(SHIP, request.name) if request.name else scene.own_ship()
    lost = [_forgotten_figures(scene, SHIP, scene.ship_key, request)]
    if request.at:
        lost.append(_unfinished_trip(scene))
    jobs = all_jobs(scene.records)
    changed = f"Changed {_apply(scene, SHIP, scene.ship_key, request)}"
    credit = model_notes(scene, request.model) if request.model else []
    news = in_order(job_news(scene, jobs, scene.clock))
    return Notice(changed, notes=[*dropped(*lost), *credit, *news])


@command(
    "navigator set",
    request=lambda game: _navigator_request(game, "Set", Changing),
    writes=True,
    needs_campaign=True,
)
def change_navigator(scene: GameScene, request: Any) -> Notice:
    """Change a navigator."""
    key = scene.key_named(NAVIGATOR, request.name) if request.name else scene.navigator_key
    if key is None:
        hint = (", or add one with ", CommandRef("navigator add"))
        raise BadInput("the ship has no navigator; name one", hint=hint)
    notes = dropped(_forgotten_figures(scene, NAVIGATOR, key, request))
    return Notice(f"Changed {_apply(scene, NAVIGATOR, key, request)}", notes=notes)


@command("ship use", writes=True, needs_campaign=True)
def use_ship(scene: GameScene, request: Named) -> Notice:
    """Choose the usual ship."""
    was = scene.records.get(USUAL_SHIP, ONLY)
    scene.ship_key = scene.key_named(SHIP, request.name)
    usual = UsualShip(ship=scene.ship_key)
    if was and is_hidden(scene.ship):
        usual["party"] = was.get("party", was["ship"])
    scene.records.put(USUAL_SHIP, ONLY, usual)
    return Notice(f"{scene.ship['name']} is now the usual ship")


@command("navigator use", writes=True, needs_campaign=True)
def use_navigator(scene: GameScene, request: Named) -> Notice:
    """Choose the ship's navigator."""
    key = scene.key_named(NAVIGATOR, request.name)
    scene.appoint_navigator(key)
    return Notice(f"{scene.records.all(NAVIGATOR)[key]['name']} now plots for {scene.ship['name']}")


@command("ship remove", writes=True, needs_campaign=True)
def remove_ship(scene: GameScene, request: Named) -> Notice:
    """Remove a ship."""
    records, key = scene.records, scene.key_named(SHIP, request.name)
    name = records.all(SHIP)[key]["name"]
    lost = [details_of(scene.game, SHIP, records.all(SHIP)[key])]
    lost.append(_unfinished_trip(scene.aboard(key)))
    _cancel_trips(scene.aboard(key))
    reopened = named("job", unload(scene, key))
    navigator = records.all(SHIP)[key].get("navigator")
    if navigator and navigator not in party_navigators(records):
        # Without their ship they would count as the party's.
        records.update(NAVIGATOR, navigator, npc=True)
    records.put(SHIP, key, None)
    for kind in scene.game.kinds()[1]:
        its_keys = [each for each, record in records.all(kind).items() if record.get("ship") == key]
        for its_key in its_keys:
            records.put(kind, its_key, None)
        if its_keys:
            lost.append(count(len(its_keys), f"{kind.name.replace('-', ' ')} record"))
    if key == scene.ship_key:
        party = [other for other, ship in records.all(SHIP).items() if not is_hidden(ship)]
        earlier = records.all(USUAL_SHIP)[ONLY].get("party")
        party.sort(key=lambda other: other != earlier)
        records.put(USUAL_SHIP, ONLY, UsualShip(ship=party[0]) if party else None)
    cargo = [f"Reopened {reopened} that it had aboard."] if reopened else []
    return Notice(f"Removed the ship {name}", notes=[*cargo, *dropped(*lost)])


@command("navigator remove", writes=True, needs_campaign=True)
def remove_navigator(scene: GameScene, request: Named) -> Notice:
    """Remove a navigator."""
    key = scene.key_named(NAVIGATOR, request.name)
    name = scene.records.all(NAVIGATOR)[key]["name"]
    figures, ships = details_of(scene.game, NAVIGATOR, scene.records.all(NAVIGATOR)[key]), []
    scene.records.put(NAVIGATOR, key, None)
    for ship in map(scene.aboard, scene.records.all(SHIP)):
        if ship.this_trip.get("stand_in") == key:
            ship.update_this_trip(stand_in=None)
        if ship.ship.get("navigator") == key:
            ship.update_ship(navigator=None)
            ships.append(ship.ship["name"])
    posts = f"their post on {named('ship', ships)}" if ships else ""
    return Notice(f"Removed the navigator {name}", notes=dropped(figures, posts))


def fit_ship(scene: GameScene, model: str | None, changes: dict[str, Any]) -> None:
    """Give the ship a model's figures and then some changes. A supply with a new figure is full."""
    stock = ship_models.figures_from(scene, ship_models.model_named(scene, model)) if model else {}
    ship = scene.ship_profile().amended(**stock).amended(**changes)
    changes = {name: getattr(ship, name) for name in stock | changes}
    filled = dict.fromkeys(name for name in scene.game.supplies if name in changes)
    if filled:
        supply_levels.count_now(scene)
    scene.edit_ship(**changes)
    if filled:
        supply_levels.fill(scene, filled)


def model_notes(scene: GameScene, model: str | None) -> list[str]:
    """Credit the model that the ship was given, or suggest one if it has no figures."""
    if model:
        return [ship_models.credit(ship_models.model_named(scene, model))]
    return [] if scene.ship["state"] else ship_models.suggestion_for(scene, scene.ship["name"])


def _forgotten_figures(scene: GameScene, kind: Kind[Any], key: str, request: Any) -> str:
    """Return the figures of a profile that a request asks to forget, in words."""
    record, forgotten = scene.records.all(kind)[key], _forgotten(scene, kind, request)
    state = {name: value for name, value in record["state"].items() if name in forgotten}
    return details_of(scene.game, kind, Profile(name=record["name"], state=state))


def _forgotten(scene: GameScene, kind: Kind[Any], request: Any) -> set[str]:
    """Return the stored names of the options that a request asks to forget."""
    names = request.stored_names(scene.game.ship if kind is SHIP else scene.game.navigator)
    return {pick("option", name, names) for name in getattr(request, "forget", ())}


def _unfinished_trip(scene: GameScene) -> str:
    """Return the trip that the ship has yet to finish, in words, or none."""
    ends = [voyage["destination"] for voyage in voyages_of(scene).values()]
    if remaining := scene.ship.get("remaining"):
        ends.append(remaining["destination"])
    if not ends:
        return ""
    return f"its unfinished trip to {ends[-1]}" if ends[-1] else "its unfinished trip"


def _cancel_trips(scene: GameScene) -> bool:
    """Drop whatever the ship has yet to fly, and return whether it was in flight."""
    if paused_voyage(scene):
        resume, stop, abandon = map(CommandRef, ("resume", "stop", "abandon"))
        hint = ("; ", resume, ", ", stop, " or ", abandon, " it first")
        raise BadInput("the ship is in the middle of a trip", hint=hint)
    voyages = voyages_of(scene)
    for key in voyages:
        call_off(scene, key)
    scene.update_ship(remaining=None, this_trip=None)
    scene.records.put(LAST_STEP, scene.own_ship(), None)
    return bool(voyages)


def new_profile(scene: GameScene, kind: Kind[Any], name: str, secret: bool = False) -> str:
    """Add a ship or a navigator with no figures, and return its key."""
    _refuse_taken(scene, kind, name)
    if len(scene.records.all(kind)) >= MOST_PROFILES:
        raise BadInput(f"a campaign keeps at most {MOST_PROFILES} {kind.name}s")
    key = scene.free_key(kind, name, secret=secret)
    scene.records.put(kind, key, Profile(name=name, state={}))
    return key


def _refuse_taken(scene: GameScene, kind: Kind[Any], name: str, by: str = "") -> None:
    for key, record in scene.records.all(kind).items():
        if key != by and key_of(record["name"]) == key_of(name):
            hint = ("; see ", CommandRef(f"{kind.name} set", f'"{record["name"]}"'))
            raise BadInput(f"there is already a {kind.name} called {record['name']}", hint=hint)


def _apply(scene: GameScene, kind: Kind[Any], key: str, request: Any) -> str:
    """Make the changes that a request asks for, and say what the profile now holds."""
    model = scene.game.ship if kind is SHIP else scene.game.navigator
    forgotten = _forgotten(scene, kind, request)
    changes = request.changes_to(model) | dict.fromkeys(forgotten)
    if kind is SHIP:
        fit_ship(scene, request.model, changes)
    else:
        scene.edit_navigator(key, **changes)
    record = scene.records.all(kind)[key] | request.given(Whose)
    record["state"] = {name: v for name, v in record["state"].items() if name not in forgotten}
    if rename := getattr(request, "rename", None):
        _refuse_taken(scene, kind, rename, by=key)
        record["name"] = rename
    scene.records.put(kind, key, record)
    whose = [_WHOSE[name][is_on] for name, is_on in request.given(Whose).items()]
    details = [*whose, details_of(scene.game, kind, record)]
    if kind is SHIP and request.navigator:
        navigator = scene.key_named(NAVIGATOR, request.navigator)
        scene.appoint_navigator(navigator)
        details.insert(0, f"navigator {scene.records.all(NAVIGATOR)[navigator]['name']}")
    if kind is SHIP and request.at:
        place = scene.chart.find(request.at)
        supply_levels.count_now(scene)
        landed = " and no longer in flight" if _cancel_trips(scene) else ""
        was_at = scene.ship.get("position")
        scene.move_ship(place)
        stay_in_port(scene, scene.clock, arriving=was_at is not None and was_at["id"] != place.id)
        details.insert(0, f"at {place.name}{landed}")
    return ": ".join(filter(None, [record["name"], ", ".join(filter(None, details))]))


def _ship_request(game: AnyGame, doing: str, naming: type[Request]) -> type[Request]:
    return with_fields(
        f"{game.name.title()}{doing}Ship", (naming, OfModel, Berth, game.ship_options, Whose)
    )


def _navigator_request(game: AnyGame, doing: str, naming: type[Request]) -> type[Request]:
    parts = naming, game.navigator_options, Whose
    return with_fields(f"{game.name.title()}{doing}Navigator", parts)
