"""What an FFG campaign remembers: known routes, astrometrics and the transponder trail."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from navicomp.atlas.galaxy.chart import Galaxy
from navicomp.atlas.galaxy.worlds import World
from navicomp.core.clock import DAY
from navicomp.core.errors import BadInput
from navicomp.core.messages import CommandRef, OptionRef
from navicomp.core.records import Exact, Kind
from navicomp.engine.crew import pair_key
from navicomp.engine.flight import Effect
from navicomp.engine.scene import Scene
from navicomp.games.ffg.model import MOST_STEPS, FfgNavigator, FfgShip
from navicomp.games.ffg.rulebook import FfgRules

FfgScene = Scene[FfgRules, Galaxy, FfgShip, FfgNavigator]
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
    # The name of the place where a leg began that has not been logged yet.
    jumped_from: NotRequired[str]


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


KNOWN_ROUTE = Kind("known-route", KnownRoute, ends_field="ends")
ASTROMETRICS = Kind("astrometrics", Astrometrics, gm_fields=("jumped_from",))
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
        boosts=min(max(boosts + (was["boosts"] if was else 0), 0), MOST_BOOSTS),
        shortcuts=min(shortcuts + (was["shortcuts"] if was else 0), MOST_BOOSTS),
    )
    key = f"{ship}|{pair_key(a.id, b.id)}"
    scene.records.put(KNOWN_ROUTE, key, known if known["boosts"] or known["shortcuts"] else None)


def astrometrics(scene: FfgScene) -> Astrometrics:
    kept = scene.records.get(ASTROMETRICS, scene.ship_key or "")
    return kept or Astrometrics(ship=scene.ship_key or "", updated="0", travels=0)


def steps_aged(scene: FfgScene) -> int:
    """Return the steps that the house rule has added since the last exchange."""
    if not (days := scene.rules.stale_every_days) or not scene.ship_key:
        return 0
    age = max(scene.now - Fraction(astrometrics(scene)["updated"]), Fraction(0))
    return min(age // (days * DAY), MOST_STEPS)


def exchange(scene: FfgScene, port: World, transponder: str) -> None:
    """Swap astrometrics with a port, which registers the ship under this transponder."""
    ship, now = scene.own_ship(), str(scene.now)
    record = astrometrics(scene).copy()
    record["updated"] = now
    scene.records.put(ASTROMETRICS, ship, record)
    scene.edit_ship(stale=0)
    key = f"{ship}|{port.id}|{transponder}"
    was = scene.records.get(REGISTRATION, key)
    registration = Registration(
        ship=ship,
        port=port.name,
        transponder=transponder,
        arrivals=[*(was["arrivals"] if was else ()), now],
        travels=record["travels"],
    )
    scene.records.put(REGISTRATION, key, registration)


def exchange_news(port: World, transponder: str) -> str:
    """Return what to tell the table of an exchange."""
    return f"Astrometrics are up to date. {port.name} has registered {transponder} and its travels."


def need_port(world: World) -> None:
    if not world.has_port:
        clear = CommandRef("ship set", options=(OptionRef("stale", "0"),))
        raise BadInput(
            f"{world.name} has no starport to exchange with",
            " (a model-labelled estimate)" if world.starport_model_labelled else "",
            hint=["; the GM can still clear the steps with ", clear],
        )


@dataclass(frozen=True)
class LearnRoute(Effect, kind="ffg-learn-route"):
    """The ship gains or uses up one-use Boosts and shortcuts between the worlds with these ids."""

    origin: str
    destination: str
    boosts: int
    shortcuts: int

    def apply(self, scene: FfgScene) -> None:
        a, b = scene.chart.get(self.origin), scene.chart.get(self.destination)
        if a and b:
            learn_route(scene, a, b, self.boosts, self.shortcuts)


@dataclass(frozen=True)
class LogJump(Effect, kind="ffg-log-jump"):
    """The ship jumps from the place with this name, where any leg that it broke off has ended."""

    origin: str

    def apply(self, scene: FfgScene) -> None:
        if (earlier := astrometrics(scene).get("jumped_from")) and earlier != self.origin:
            LogTravel(earlier, self.origin).apply(scene)
        ship = scene.own_ship()
        scene.records.put(ASTROMETRICS, ship, astrometrics(scene) | {"jumped_from": self.origin})


@dataclass(frozen=True)
class LogTravel(Effect, kind="ffg-log-travel"):
    """The ship's astrometrics record a flight between the places with these names."""

    origin: str
    destination: str

    def apply(self, scene: FfgScene) -> None:
        ship = scene.own_ship()
        record = astrometrics(scene).copy()
        travel = Travel(
            ship=ship, origin=self.origin, destination=self.destination, clock=str(scene.now)
        )
        scene.records.put(TRAVEL, f"{ship}|{record['travels']}", travel)
        record["travels"] += 1
        record.pop("jumped_from", None)
        scene.records.put(ASTROMETRICS, ship, record)


@dataclass(frozen=True)
class Exchange(Effect, kind="ffg-exchange"):
    """The ship swaps astrometrics with the port that has this id."""

    port: str
    transponder: str

    def apply(self, scene: FfgScene) -> None:
        if port := scene.chart.get(self.port):
            exchange(scene, port, self.transponder)
