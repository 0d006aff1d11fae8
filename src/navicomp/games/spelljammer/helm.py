"""The helm: the plot that waits in it, and the spell points that power it."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple, NotRequired

from typing_extensions import TypedDict

from navicomp.core.records import Exact, Kind
from navicomp.engine.scene import Scene
from navicomp.games.spelljammer.anchors import Anchors, Point, miles_between
from navicomp.games.spelljammer.requests import SpelljammerTrip
from navicomp.games.spelljammer.rulebook import SpelljammerRules

SpelljammerScene = Scene[SpelljammerRules, Anchors]
# How far a plot's length can be from the distance between its rounded ends.
_ROUNDING = Fraction(1, 100)


class Hop(NamedTuple):
    """One plot before it is priced. On a trip of bare miles it has no ends."""

    origin: Point | None
    destination: Point | None
    miles: Fraction
    anchor: bool
    entered: bool = False

    @property
    def path(self) -> list[str]:
        return [end.id for end in (self.origin, self.destination) if end]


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


ENTERED = Kind("entered-plot", EnteredPlot)


def entered_hop(scene: SpelljammerScene, request: SpelljammerTrip, whole: Hop) -> Hop | None:
    """The plot in the helm, if it is all of this stage or the first part of this trip."""
    if not (plot := scene.records.get(ENTERED, scene.ship_key or "")):
        return None
    miles = Fraction(plot["miles"])
    if plot["path"] == whole.path and miles == whole.miles:
        return whole._replace(entered=True)
    goal = scene.chart.find(request.destination).id if request.destination else str(whole.miles)
    if plot.get("goal") != goal or plot["path"][:1] != whole.path[:1]:
        return None
    end = scene.chart.get(plot["path"][-1]) if plot["path"] else None
    hop = Hop(whole.origin, end, miles, plot.get("anchor", False), entered=True)
    if request.miles:
        return hop if miles < whole.miles and end is not whole.destination else None
    # An anchor that has since been moved or removed is no longer where the plot leads.
    if not (whole.origin and end) or abs(miles_between(whole.origin, end) - miles) > _ROUNDING:
        return None
    return hop


def helm_points(
    rules: SpelljammerRules, request: SpelljammerTrip, hours: Fraction | None
) -> int | None:
    if hours is None or request.pilot_rank is None:
        return None
    return ceil(hours / rules.helm_hours(request.pilot_rank))
