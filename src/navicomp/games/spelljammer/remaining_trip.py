"""The orders that finish a Spelljammer trip from wherever the ship has got to."""

from dataclasses import replace
from fractions import Fraction

from navicomp.engine.game import WayOn
from navicomp.games.spelljammer.rulebook import LEAST_MILES
from navicomp.games.spelljammer.tally import SpelljammerFlight


def way_on(flight: SpelljammerFlight) -> WayOn:
    """Return the orders for the rest of the trip, which is plotted afresh from where the ship is.

    Between places the chart gives the distance. A distance that the GM gave is counted down.
    """
    orders, itinerary = flight.voyage.orders, flight.voyage.itinerary
    if orders.miles:
        orders = replace(orders, miles=miles_left(flight))
    next_stop = (*itinerary.via, itinerary.destination)[0]
    # What is left of a distance that was split must not be taken for a question about one plot.
    was_split = orders.miles and flight.ahead and itinerary.prefer == "standard"
    stop = next_stop if 0 < flight.log.share < 1 else None
    return WayOn(orders, stop, "cheapest" if was_split else None)


def miles_left(flight: SpelljammerFlight) -> Fraction:
    """Return the miles from the ship to the next stop that the GM named, along its course."""
    hop, share = flight.leg.hop, flight.log.share
    left = hop.miles * (1 - share) + hop.miles_after
    return max(left.limit_denominator(10**6) if share else left, LEAST_MILES)
