"""What an FFG campaign remembers: known routes, astrometrics and the transponder trail."""

from fractions import Fraction
from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from navicomp.atlas.galaxy.chart import Galaxy, World
from navicomp.core.clock import DAY
from navicomp.core.errors import BadInput
from navicomp.core.records import Exact, Kind
from navicomp.engine.crew import pair_key
from navicomp.engine.scene import Scene
from navicomp.games.ffg.requests import MOST_STEPS
from navicomp.games.ffg.rulebook import FfgRules

FfgScene = Scene[FfgRules, Galaxy]
MOST_BOOSTS = 20
Boosts = Annotated[int, Field(ge=0, le=MOST_BOOSTS)]


class KnownRoute(TypedDict):
    """One ship's edge on one pair of worlds."""

    ship: str
    ends: list[str]
    boosts: Boosts
    shortcuts: Boosts


class Astrometrics(TypedDict):
    """When a ship's record was last brought up to date, and how many legs it holds."""

    ship: str
    updated: Exact
    travels: Annotated[int, Field(ge=0)]


class Travel(TypedDict):
    ship: str
    origin: str
    destination: str
    clock: Exact


class Registration(TypedDict):
    """What a port knows of a transponder: its arrivals, and the ship's first so many travels."""

    ship: str
    port: str
    transponder: str
    arrivals: list[Exact]
    travels: Annotated[int, Field(ge=0)]


KNOWN_ROUTE = Kind("known-route", KnownRoute)
ASTROMETRICS = Kind("astrometrics", Astrometrics)
TRAVEL = Kind("travel", Travel, gm_only=True)
REGISTRATION = Kind("registration", Registration, gm_only=True)


def known_route(scene: FfgScene, a: World | None, b: World | None) -> KnownRoute | None:
    if not (scene.ship_key and a and b):
        return None
    return scene.records.get(KNOWN_ROUTE, f"{scene.ship_key}|{pair_key(a.id, b.id)}")


def learn_route(scene: FfgScene, a: World, b: World, boosts: int = 0, shortcuts: int = 0) -> None:
    """Add to the ship's one-use Boosts and shortcuts between two worlds, or take from them."""
    ship, was = scene.own_ship(), known_route(scene, a, b)
    known = KnownRoute(
        ship=ship,
        ends=sorted((a.name, b.name)),
        boosts=min(boosts + (was["boosts"] if was else 0), MOST_BOOSTS),
        shortcuts=min(shortcuts + (was["shortcuts"] if was else 0), MOST_BOOSTS),
    )
    key = f"{ship}|{pair_key(a.id, b.id)}"
    scene.records.put(KNOWN_ROUTE, key, known if known["boosts"] or known["shortcuts"] else None)


def astrometrics(scene: FfgScene) -> Astrometrics:
    kept = scene.records.get(ASTROMETRICS, scene.ship_key or "")
    return kept or Astrometrics(ship=scene.ship_key or "", updated="0", travels=0)


def steps_aged(scene: FfgScene) -> int:
    """Steps that the house rule has added since the last exchange."""
    if not (days := scene.rules.stale_every_days) or not scene.ship_key:
        return 0
    age = max(scene.clock - Fraction(astrometrics(scene)["updated"]), Fraction(0))
    return min(age // (days * DAY), MOST_STEPS)


def log_travel(scene: FfgScene, a: World, b: World, clock: Fraction) -> None:
    ship = scene.own_ship()
    record = astrometrics(scene).copy()
    travel = Travel(ship=ship, origin=a.name, destination=b.name, clock=str(clock))
    scene.records.put(TRAVEL, f"{ship}|{record['travels']}", travel)
    record["travels"] += 1
    scene.records.put(ASTROMETRICS, ship, record)


def exchange(scene: FfgScene, port: World, transponder: str | None, clock: Fraction) -> str:
    """Swap astrometrics with a port, which registers the ship. Returns what to tell the table."""
    need_port(port)
    ship, transponder = scene.own_ship(), transponder or scene.ship["name"]
    record = astrometrics(scene).copy()
    record["updated"] = str(clock)
    scene.records.put(ASTROMETRICS, ship, record)
    scene.keep("stale", 0)
    key = f"{ship}|{port.id}|{transponder}"
    was = scene.records.get(REGISTRATION, key)
    registration = Registration(
        ship=ship,
        port=port.name,
        transponder=transponder,
        arrivals=[*(was["arrivals"] if was else ()), str(clock)],
        travels=record["travels"],
    )
    scene.records.put(REGISTRATION, key, registration)
    return f"Astrometrics are up to date. {port.name} has registered {transponder} and its travels."


def need_port(world: World) -> None:
    if world.starport == "none":
        estimate = " (a model-labelled estimate)" * world.starport_model_labelled
        raise BadInput(
            f"{world.name} has no starport to exchange with{estimate}; "
            "the GM can still clear the steps with `navicomp ship set --stale 0`"
        )
