"""The orders that finish a D6 trip from wherever the ship has got to."""

from dataclasses import replace
from fractions import Fraction

from navicomp.atlas.galaxy.space import Space
from navicomp.engine.game import WayOn
from navicomp.games.d6.durations import standard_of
from navicomp.games.d6.flying import D6Flight
from navicomp.games.d6.model import D6Orders
from navicomp.games.d6.records import saved_route


def way_on(flight: D6Flight) -> WayOn:
    log, hop, orders = flight.log, flight.leg.hop, flight.voyage.orders
    end = hop.destination.id if hop.destination else None
    # The share of the whole jump that is behind the ship, since a jump may take several rolls.
    flown = (hop.part - 1 + log.share) / hop.parts
    if hop.sets_out and not flown:
        return WayOn(orders, end if orders.hours_left else None)
    # These spoke of the place that the ship has now left.
    orders = replace(orders, from_port=None, from_region=None, hours_left=None, hasty=False)
    orders = replace(orders, planned_stop=log.share in (0, 1))
    if flown in (0, 1):
        return WayOn(orders)
    if not orders.planned_stop:
        orders = replace(orders, calculation=None, stored_data=False)
        if hop.parts == 1 and not hop.run:
            # The GM's figure was for a jump from a port, not from wherever this is.
            orders = replace(orders, difficulty=None)
    return WayOn(_with_hours_left(flight, _with_rolls_left(flight, orders), flown), end)


def _with_rolls_left(flight: D6Flight, orders: D6Orders) -> D6Orders:
    hop = flight.leg.hop
    if not (hop.last and (hop.parts > 1 or hop.run)):
        return orders
    orders = replace(orders, checks=hop.parts - hop.part + int(flight.log.share < 1))
    route = saved_route(flight.scene, hop.origin, hop.destination)
    if route and "difficulty" in route and not (orders.difficulty or hop.run):
        return replace(orders, difficulty=route["difficulty"])
    return orders


def _with_hours_left(flight: D6Flight, orders: D6Orders, flown: Fraction) -> D6Orders:
    if orders.micro:
        return orders
    scene, hop = flight.scene, flight.leg.hop
    whole = hop.standard.hours
    left = max(whole * (1 - flown), min(whole, Fraction(1)))
    if flight.log.ending == "off_course" and hop.destination and not orders.has_own_duration:
        # A wrong system is not on the old course, so the way on is estimated afresh, unless
        # that would make the mishap a shortcut.
        space, state = Space.of(scene.chart, frozenset()), replace(flight.state, orders=orders)
        if standard_of(scene, state, space, scene.here(), hop.destination).hours >= left:
            return orders
    return replace(orders, hours=None, squares=None, hours_left=left.limit_denominator(10**6))
