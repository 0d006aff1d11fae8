"""Routes that get quicker as they become better known."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from shlex import quote
from typing import NamedTuple

from navicomp.atlas.galaxy.vocabulary import TRAFFIC
from navicomp.atlas.galaxy.worlds import World
from navicomp.core.clock import duration
from navicomp.core.errors import BadInput
from navicomp.core.messages import CommandRef, Message, OptionRef
from navicomp.core.numbers import count
from navicomp.engine.crew import is_hidden
from navicomp.engine.flight import AnyFlight, Step
from navicomp.games.d6.estimates import TRAFFIC_WORDS
from navicomp.games.d6.records import D6Scene, Route, save_route, saved_route
from navicomp.games.d6.rulebook import D6Rules


class _Improved(NamedTuple):
    traffic: str
    hours: Fraction
    by_traffic: dict[str, Fraction]


def slowest_traffic(route: Route) -> str | None:
    """Return the class of a saved estimate's least travelled part."""
    return max(route.get("by_traffic", ()), key=TRAFFIC.index, default=None)


def improve(scene: D6Scene, a: World, b: World) -> tuple[str, Fraction]:
    """Give a saved estimate its next better traffic class, and return that with its new hours."""
    route = saved_route(scene, a, b)
    if not (route and (better := _improved(scene.rules, route))):
        raise BadInput(
            "only a saved estimate with some part off the major routes can improve",
            hint=["; set the duration with ", OptionRef("hours")],
        )
    by_traffic = {traffic: str(hours) for traffic, hours in better.by_traffic.items()}
    save_route(scene, a, b, hours=str(better.hours), by_traffic=by_traffic)
    return better.traffic, better.hours


def _improved(rules: D6Rules, route: Route) -> _Improved | None:
    """Return a route with its least travelled part one class better, if that makes it quicker."""
    slowest = slowest_traffic(route)
    if slowest is None or slowest == TRAFFIC[0] or "hours" not in route:
        return None
    better = TRAFFIC[TRAFFIC.index(slowest) - 1]
    by_traffic = {traffic: Fraction(hours) for traffic, hours in route["by_traffic"].items()}
    part = by_traffic.pop(slowest)
    by_traffic[better] = by_traffic.get(better, 0) + part
    saved = part * (rules.traffic_factor(slowest) - rules.traffic_factor(better))
    hours = Fraction(route["hours"])
    return _Improved(better, hours - saved, by_traffic) if 0 <= saved < hours else None


@dataclass(frozen=True)
class OfferBetterTraffic(Step, kind="d6-offer-better-traffic"):
    """After every few flights of a saved estimate, the GM is told that it could improve."""

    def play(self, flight: AnyFlight) -> Sequence[Step]:
        scene, a, b = flight.scene, flight.leg.hop.origin, flight.leg.hop.destination
        route = saved_route(scene, a, b)
        if not route or is_hidden(scene.ship) or not (flights := route.get("flights")):
            return ()
        better = _improved(scene.rules, route)
        if better and flights % scene.rules.figures.flights_to_improve == 0:
            ends = " ".join(quote(world.name) for world in (a, b))
            command = CommandRef("route", ends, (OptionRef("improve"),))
            offer = (
                f"{a.name} – {b.name} has been flown {count(flights, 'time')}. Its slowest part "
                f"could now count as {TRAFFIC_WORDS[better.traffic]}, which makes the route "
                f"{duration(better.hours)} at class 1."
            )
            flight.note(Message(offer, hint=[" ", command, " makes it so."]))
        return ()
