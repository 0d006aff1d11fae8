"""The orders that finish a D6 trip from wherever the ship has got to."""

from dataclasses import replace
from fractions import Fraction
from itertools import islice
from math import ceil

from navicomp.engine.game import WayOn
from navicomp.games.d6.flying import D6Flight
from navicomp.games.d6.model import MOST_TRADED, D6Orders
from navicomp.games.d6.records import saved_route


def way_on(flight: D6Flight) -> WayOn:
    log, hop, orders = flight.log, flight.leg.hop, _with_hours_taken_for_safety(flight)
    end = hop.destination.id if hop.destination else None
    flown = share_of_jump_flown(flight)
    if hop.sets_out and not flown:
        return WayOn(orders, end if orders.hours_left else None)
    scouted_from = orders.scouted_from if hop.opens else None
    orders = _from_here(orders)
    if flown in (0, 1):
        return WayOn(orders)
    if log.share not in (0, 1):
        orders = replace(orders, calculation=None, stored_data=False)
        if flight.scene.rules.lost_start == "no-starport" and hop.parts == 1 and not hop.run:
            # The GM's figure was for a jump from a port, not from wherever this is.
            orders = replace(orders, difficulty=None)
    if log.ending == "off_course":
        orders = replace(orders, wrong_system=None)
    if orders.scout and hop.origin:
        orders = replace(orders, scouted_from=scouted_from or hop.origin.name)
    return WayOn(_with_hours_left(flight, _with_rolls_left(flight, orders), flown), end)


def share_of_jump_flown(flight: D6Flight) -> Fraction:
    """Return the share of the whole jump that is behind the ship, for it may take several rolls."""
    hop = flight.leg.hop
    return (hop.part - 1 + flight.log.share) / hop.parts


def _with_rolls_left(flight: D6Flight, orders: D6Orders) -> D6Orders:
    """Return orders under which a jump of several rolls picks up at the one that it had got to."""
    hop = flight.leg.hop
    rolls = hop.parts - hop.part + int(flight.log.share < 1)
    if hop.run and not orders.run:
        return replace(orders, run_left=hop.run, checks=rolls)
    if not (hop.last and (hop.parts > 1 or hop.run)):
        return orders
    orders = replace(orders, checks=rolls)
    route = saved_route(flight.scene, hop.origin, hop.destination)
    if route and "difficulty" in route and not (orders.difficulty or hop.run or orders.scout):
        return replace(orders, difficulty=route["difficulty"])
    return orders


def _from_here(orders: D6Orders) -> D6Orders:
    """Return the orders without those that spoke of the place and the jump that the ship left."""
    return replace(
        orders,
        planned_stop=True,
        from_port=None,
        from_region=None,
        hasty=False,
        gravity_well=None,
        hours_left=None,
        traded_left=None,
        scouted_from=None,
        run_left=None,
        checks=None if orders.run_left else orders.checks,
    )


def _with_hours_taken_for_safety(flight: D6Flight) -> D6Orders:
    """Return the orders, with the extra hours of a listed course, which no option gave."""
    orders: D6Orders = flight.voyage.orders
    if orders.chance or flight.leg.hop.trade is None:
        return orders
    extra = min(max(leg.hop.trade or 0 for leg in (flight.leg, *flight.ahead)), MOST_TRADED)
    return replace(orders, extra_hours=max(extra, 0), save_hours=max(-extra, 0))


def _with_hours_left(flight: D6Flight, orders: D6Orders, flown: Fraction) -> D6Orders:
    if orders.micro:
        return orders
    rules, leg, hop = flight.scene.rules, flight.leg, flight.leg.hop
    whole = hop.standard.hours
    left = max(whole * (1 - flown), min(whole, Fraction(1)))
    if flight.log.ending == "off_course":
        left += rules.hours_per_square * rules.traffic_factor("never")
    later_rolls = islice(flight.ahead, hop.parts - hop.part)
    traded = leg.extra_hours * (1 - flight.log.share) + sum(x.extra_hours for x in later_rolls)
    return replace(
        orders,
        hours=None,
        squares=None,
        hours_left=left.limit_denominator(10**6),
        traded_left=None if orders.scout else ceil(traded),
    )
