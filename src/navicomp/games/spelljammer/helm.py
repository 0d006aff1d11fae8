"""The helm: the plot that waits in it, and the spell points that power it."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import Annotated, NamedTuple, NotRequired

from typing_extensions import TypedDict

from navicomp.atlas.chart import ById
from navicomp.core.records import Exact, Kind
from navicomp.engine.flight import Effect
from navicomp.engine.scene import Scene
from navicomp.games.spelljammer.anchors import Anchors, Point, miles_between
from navicomp.games.spelljammer.model import (
    SpelljammerNavigator,
    SpelljammerOrders,
    SpelljammerShip,
    SpelljammerState,
)
from navicomp.games.spelljammer.rulebook import SpelljammerRules

SpelljammerScene = Scene[SpelljammerRules, Anchors, SpelljammerShip, SpelljammerNavigator]
# How far a plot's length can be from the distance between its rounded ends.
_ROUNDING = Fraction(1, 100)


class Hop(NamedTuple):
    """One plot before it is priced. On a trip of bare miles it has no ends."""

    origin: Annotated[Point | None, ById]
    destination: Annotated[Point | None, ById]
    miles: Fraction
    anchor: bool
    entered: bool = False
    # The miles of the plots after it, up to the next stop that the GM named.
    miles_after: Fraction = Fraction(0)

    @property
    def path(self) -> list[str]:
        return [end.id for end in (self.origin, self.destination) if end]

    def as_charted(self, orders: SpelljammerOrders) -> "Hop":
        """Return the plot as the chart now has it, since its ends may have been edited."""
        a, b = self.origin, self.destination
        if not (a and b):
            return self
        hop = self._replace(anchor=b.anchor or (self.anchor and orders.anchor))
        if orders.miles or abs((miles := miles_between(a, b)) - self.miles) <= _ROUNDING:
            return hop
        return hop._replace(miles=miles, entered=False)


class EnteredPlot(TypedDict):
    """A plot that waits in a ship's helm. It is good only from where it was made.

    `goal` is where the whole trip ends: a point's id, or else the miles to go.
    """

    ship: str
    path: list[str]
    miles: Exact
    destination: str
    anchor: NotRequired[bool]
    goal: NotRequired[str]


ENTERED = Kind("entered-plot", EnteredPlot, place_fields=("path", "goal"))


@dataclass(frozen=True)
class HoldPlot(Effect, kind="spelljammer-hold-plot"):
    """A plot is left in the helm, to be flown later. The fields are those of `EnteredPlot`."""

    path: list[str]
    miles: Fraction
    destination: str
    anchor: bool
    goal: str

    def apply(self, scene: SpelljammerScene) -> None:
        ship = scene.own_ship()
        plot = EnteredPlot(
            ship=ship,
            path=self.path,
            miles=str(self.miles),
            destination=self.destination,
            anchor=self.anchor,
            goal=self.goal,
        )
        scene.records.put(ENTERED, ship, plot)


@dataclass(frozen=True)
class ClearHelm(Effect, kind="spelljammer-clear-helm"):
    """The ship flies, so any plot that was waiting in its helm is gone."""

    def apply(self, scene: SpelljammerScene) -> None:
        if scene.ship_key and scene.records.get(ENTERED, scene.ship_key):
            scene.records.put(ENTERED, scene.ship_key, None)


def entered_hop(scene: SpelljammerScene, state: SpelljammerState, whole: Hop) -> Hop | None:
    """Return the plot in the helm, if it is all of this stage or the first part of this trip."""
    if not (plot := scene.records.get(ENTERED, scene.ship_key or "")):
        return None
    miles = Fraction(plot["miles"])
    if plot["path"] == whole.path and miles == whole.miles:
        return whole._replace(entered=True)
    goal = state.itinerary.destination or str(whole.miles)
    if plot.get("goal") != goal or plot["path"][:1] != whole.path[:1]:
        return None
    end = scene.chart.get(plot["path"][-1]) if plot["path"] else None
    hop = Hop(whole.origin, end, miles, plot.get("anchor", False), entered=True)
    if state.orders.miles:
        return hop if miles < whole.miles and end is not whole.destination else None
    # An anchor that has since been moved or removed is no longer where the plot leads.
    if not (whole.origin and end) or abs(miles_between(whole.origin, end) - miles) > _ROUNDING:
        return None
    return hop


def helm_points(
    rules: SpelljammerRules, ship: SpelljammerShip, hours: Fraction | None
) -> int | None:
    """Return the spell points that power so many hours of flight, if that can be known."""
    if hours is None or ship.pilot_rank is None:
        return None
    return ceil(hours / rules.helm_hours(ship.pilot_rank))


def feeder_points(state: SpelljammerState) -> int | None:
    """Return the spell points of whoever powers the helm, if they are counted."""
    is_pilot = state.orders.fed_by == "pilot"
    return state.ship.pilot_points if is_pilot else state.navigator.spell_points
