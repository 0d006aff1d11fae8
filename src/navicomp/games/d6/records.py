"""What a D6 campaign remembers: its own gazetteer, visits, precalculated jumps and credits."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, NotRequired, cast

from pydantic import Field
from typing_extensions import TypedDict

from navicomp.atlas.galaxy.chart import Galaxy, World
from navicomp.core.clock import DAY
from navicomp.core.records import Exact, Kind
from navicomp.engine.crew import is_hidden, pair_key
from navicomp.engine.flight import Effect
from navicomp.engine.scene import Scene
from navicomp.games.d6.rulebook import MOST_CHECKS, MOST_DIFFICULTY, D6Rules

D6Scene = Scene[D6Rules, Galaxy]


class Route(TypedDict):
    """A line of the table's gazetteer. `data` is the clock when its data was last fresh."""

    ends: list[str]
    hours: NotRequired[Exact]
    estimated: NotRequired[bool]
    difficulty: NotRequired[Annotated[int, Field(ge=1, le=MOST_DIFFICULTY)]]
    checks: NotRequired[Annotated[int, Field(ge=1, le=MOST_CHECKS)]]
    blocked: NotRequired[bool]
    data: NotRequired[Exact]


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
    """A route has been flown, so its data is fresh, and the table's gazetteer has its `hours`."""

    origin: str
    destination: str
    hours: Fraction | None
    estimated: bool

    def apply(self, scene: D6Scene) -> None:
        a, b = scene.chart.get(self.origin), scene.chart.get(self.destination)
        # The gazetteer is the party's, and the players can read it.
        if not (a and b) or is_hidden(scene.ship):
            return
        route = saved_route(scene, a, b)
        # Another ship, on its own time, may have flown it since.
        fresh = max(scene.now, Fraction(route.get("data", scene.now) if route else scene.now))
        save_route(scene, a, b, data=str(fresh))
        if self.hours and not (route and "hours" in route):
            save_route(scene, a, b, hours=str(self.hours), estimated=self.estimated)
