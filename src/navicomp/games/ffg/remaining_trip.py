"""The orders that finish an FFG trip from wherever the ship has got to."""

from dataclasses import replace
from fractions import Fraction
from math import ceil

from navicomp.core.clock import MINUTE
from navicomp.engine.course import Stage
from navicomp.engine.game import WayOn
from navicomp.games.ffg import planner
from navicomp.games.ffg.hops import Hop
from navicomp.games.ffg.incidents import FfgFlight
from navicomp.games.ffg.model import MOST_SQUARES, FfgNavigator, FfgOrders, FfgShip
from navicomp.games.ffg.rulebook import FfgRules


def way_on(flight: FfgFlight) -> WayOn:
    """Return how to finish the trip. Part-way along a leg, it takes at least the unflown share."""
    log, hop, orders = flight.log, flight.leg.hop, flight.voyage.orders
    end = hop.destination.id if hop.destination else None
    if not log.share and hop.hours_left:
        return WayOn(orders, end)
    if not log.share and (hop.first or not hop.origin):
        return WayOn(orders)
    # These spoke of the place that the ship has now left.
    orders = replace(orders, origin_lane=None, hours_left=None)
    if log.share in (0, 1):
        return WayOn(orders)
    unflown = 1 - log.share
    left = max(flight.leg.base_hours * unflown, MINUTE).limit_denominator(10**6)
    rest = replace(orders, squares=None, route=None, quarters=None, on_lanes=False, hours=None)
    if not hop.origin:
        rest = _with_squares_left(flight.scene.rules, rest, hop, unflown)
    # A ship that is off course plots afresh, unless that would make the mishap a shortcut.
    if log.ending == "off_course" and not orders.hours and _quickest_afresh(flight, rest) >= left:
        return WayOn(rest)
    return WayOn(replace(rest, hours_left=left), end)


def _with_squares_left(
    rules: FfgRules, orders: FfgOrders, hop: Hop, unflown: Fraction
) -> FfgOrders:
    """Return the orders for the rest of a leg of bare figures, from a point on no lane."""
    squares = Fraction(hop.squares)
    if hop.route and hop.quarters:
        route = rules.routes[hop.route]
        squares = hop.quarters * route.quarter / route.per_square
    return replace(
        orders,
        squares=min(ceil(squares * unflown), MOST_SQUARES),
        origin_lane="none",
        destination_lane=orders.destination_lane or ("major" if hop.route else None),
    )


def _quickest_afresh(flight: FfgFlight, orders: FfgOrders) -> Fraction:
    """Return the base hours of the quickest new course from here to the next named stop."""
    scene, itinerary = flight.scene, flight.voyage.itinerary
    next_stop = (*itinerary.via, itinerary.destination)[0]
    here, there = (scene.ship_place(), scene.chart.need(next_stop)) if next_stop else (None, None)
    if here and here == there:
        return Fraction(0)
    # Only the distance matters here, so nothing about the ship or the dice can refuse the plot.
    distance = FfgOrders(squares=orders.squares)
    state = replace(flight.state, ship=FfgShip(), navigator=FfgNavigator(), orders=distance)
    courses = planner.plan(scene, state, Stage(here, there))
    return min(sum((leg.base_hours for leg in legs), Fraction(0)) for legs in courses)
