"""What a D6 campaign remembers: its own gazetteer, visits, precalculated jumps and credits."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated, Any, NotRequired, cast

from pydantic import Field
from typing_extensions import TypedDict

from navicomp.atlas.galaxy.chart import Galaxy
from navicomp.atlas.galaxy.vocabulary import TRAFFIC_CLASS
from navicomp.atlas.galaxy.worlds import World
from navicomp.core.clock import DAY
from navicomp.core.records import Exact, Kind
from navicomp.engine.crew import is_hidden, pair_key
from navicomp.engine.flight import Effect
from navicomp.engine.scene import Scene
from navicomp.games.d6.model import D6Navigator, D6Ship
from navicomp.games.d6.rulebook import MOST_CHECKS, MOST_DIFFICULTY, D6Rules

D6Scene = Scene[D6Rules, Galaxy, D6Ship, D6Navigator]


class Route(TypedDict):
    """A line of the table's gazetteer. `data` is the clock when its data was last fresh.

    Data that was `bought` is current until the route is flown. A saved estimate counts its
    `flights`, and `by_traffic` holds its hours in each traffic class, before that class's percent.
    """

    ends: list[str]
    hours: NotRequired[Exact]
    estimated: NotRequired[bool]
    difficulty: NotRequired[Annotated[int, Field(ge=1, le=MOST_DIFFICULTY)]]
    checks: NotRequired[Annotated[int, Field(ge=1, le=MOST_CHECKS)]]
    blocked: NotRequired[bool]
    data: NotRequired[Exact]
    bought: NotRequired[bool]
    flights: NotRequired[Annotated[int, Field(ge=0)]]
    by_traffic: NotRequired[dict[Annotated[str, TRAFFIC_CLASS], Exact]]


class Mark(TypedDict):
    """That a ship has been to a system, or holds a jump ready."""

    ship: str
    what: str


class Spent(TypedDict):
    ship: str
    credits: int


ROUTE = Kind("route", Route, ends_field="ends")
VISIT = Kind("visit", Mark)
PRECALCULATED = Kind("precalculated", Mark)
DATA_COSTS = Kind("data-costs", Spent)


def saved_route(scene: D6Scene, a: World | None, b: World | None) -> Route | None:
    return scene.records.get(ROUTE, pair_key(a.id, b.id)) if a and b else None


def save_route(scene: D6Scene, a: World, b: World, **fields: Any) -> None:
    """Set fields of a route's line; None drops one."""
    route = {**(saved_route(scene, a, b) or {}), "ends": sorted((a.name, b.name)), **fields}
    kept = {name: value for name, value in route.items() if value is not None}
    scene.records.put(ROUTE, pair_key(a.id, b.id), cast("Route", kept) if len(kept) > 1 else None)


def is_blocked(scene: D6Scene, a: World, b: World) -> bool:
    route = saved_route(scene, a, b)
    return bool(route and route.get("blocked"))


def data_age_days(scene: D6Scene, route: Route | None) -> Fraction | None:
    if not route or "data" not in route:
        return None
    return max(scene.now - Fraction(route["data"]), Fraction(0)) / DAY


def has_visited(scene: D6Scene, world: World) -> bool:
    return bool(scene.records.get(VISIT, f"{scene.ship_key}|{world.id}"))


def is_precalculated(scene: D6Scene, a: World, b: World) -> bool:
    return bool(scene.records.get(PRECALCULATED, f"{scene.ship_key}|{a.id}|{b.id}"))


def hold_precalculated(scene: D6Scene, a: World, b: World) -> None:
    ship = scene.own_ship()
    mark = Mark(ship=ship, what=f"{a.name} → {b.name}")
    scene.records.put(PRECALCULATED, f"{ship}|{a.id}|{b.id}", mark)


def credits_spent(scene: D6Scene) -> int:
    spent = scene.records.get(DATA_COSTS, scene.ship_key or "")
    return spent["credits"] if spent else 0


def pay_for_data(scene: D6Scene, credits: int) -> None:
    ship = scene.own_ship()
    scene.records.put(DATA_COSTS, ship, Spent(ship=ship, credits=credits_spent(scene) + credits))


@dataclass(frozen=True)
class Visit(Effect, kind="d6-visit"):
    """The ship has been to a system, which makes jumps to it quicker to calculate."""

    world: str

    def apply(self, scene: D6Scene) -> None:
        world = None if self.world.startswith("@") else scene.chart.get(self.world)
        if world and not has_visited(scene, world):
            ship = scene.own_ship()
            scene.records.put(VISIT, f"{ship}|{world.id}", Mark(ship=ship, what=world.name))


@dataclass(frozen=True)
class UsePrecalculated(Effect, kind="d6-use-precalculated"):
    """A jump that was held ready has been made."""

    origin: str
    destination: str

    def apply(self, scene: D6Scene) -> None:
        key = f"{scene.ship_key}|{self.origin}|{self.destination}"
        if scene.records.get(PRECALCULATED, key):
            scene.records.put(PRECALCULATED, key, None)


@dataclass(frozen=True)
class RememberRoute(Effect, kind="d6-remember-route"):
    """A route has been flown, so its data is fresh, and the table's gazetteer has its `hours`.

    The hours of a route that was `scouted` replace those that it had.
    """

    origin: str
    destination: str
    hours: Fraction | None
    estimated: bool
    by_traffic: dict[str, Fraction] = field(default_factory=dict)
    scouted: bool = False

    def apply(self, scene: D6Scene) -> None:
        a, b = scene.chart.get(self.origin), scene.chart.get(self.destination)
        # The gazetteer is the party's, and the players can read it.
        if not (a and b) or is_hidden(scene.ship):
            return
        route = saved_route(scene, a, b) or Route(ends=[])
        # Another ship, on its own time, may have flown it since.
        fresh = max(scene.now, Fraction(route.get("data", scene.now)))
        save_route(scene, a, b, data=str(fresh), bought=None)
        by_traffic = {traffic: str(hours) for traffic, hours in self.by_traffic.items()} or None
        if self.hours and (self.scouted or "hours" not in route):
            save_route(scene, a, b, hours=str(self.hours), estimated=self.estimated)
            flights = int(not self.scouted) if by_traffic else None
            save_route(scene, a, b, by_traffic=by_traffic, flights=flights)
            if self.scouted:
                save_route(scene, a, b, blocked=None)
        elif route.get("estimated") and not self.scouted:
            kept = route.get("by_traffic", by_traffic)
            save_route(scene, a, b, by_traffic=kept, flights=route.get("flights", 1) + 1)
