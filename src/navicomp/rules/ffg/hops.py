"""The three kinds of leg, and their base figures."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple

from navicomp.atlas.galaxy import World
from navicomp.atlas.space import Track
from navicomp.core.numbers import count, number
from navicomp.core.results import Basis
from navicomp.rules.ffg.rulebook import FfgRules, Route

QUARTERS = 4


class Hop(NamedTuple):
    """A leg before the ship and crew are counted. With no `route`, it goes by the bands.

    `first` and `last` say whether the trip's jump and arrival points apply to it.
    """

    origin: World | None
    destination: World | None
    squares: int
    on_lanes: bool = False
    route: str | None = None
    quarters: int | None = None
    track: Track = Track()
    first: bool = False
    last: bool = False


class Base(NamedTuple):
    way: str
    difficulty: int
    hours: Fraction
    turns: int
    jumps: int
    reason: str
    count_reason: str
    basis: Basis


def route_hours(route: Route, squares: int) -> Fraction:
    """For part of a route. From end to end it is the full figure, however few the squares."""
    return min(max(squares, 1) * route.per_square, route.full)


def base_of(rules: FfgRules, hop: Hop) -> Base:
    squares = count(hop.squares, "square")
    if hop.route is None:
        name = rules.band_name(hop.squares)
        band, basis = rules.bands[name], rules.basis(f"bands.{name}")
        way = "along lanes" if hop.on_lanes else "across open space"
        hours, turns = (
            (band.lane_hours, band.lane_turns) if hop.on_lanes else (band.hours, band.turns)
        )
        reason = f"{squares} {way}: {name.replace('-', ' ')}"
        if rules.diagonal == "straight-line" and hop.origin:
            basis = "house rule"
        return Base(way, band.difficulty, hours, turns, band.jumps, reason, reason, basis)
    route = rules.routes[hop.route]
    if hop.quarters == QUARTERS:
        hours, reason = route.full, "from end to end"
    elif hop.quarters:
        hours, reason = hop.quarters * route.quarter, count(hop.quarters, "quarter")
    else:
        hours = route_hours(route, hop.squares)
        reason = f"{count(max(hop.squares, 1), 'square')} at {number(route.per_square)} h"
        reason += ", capped at its full figure" * (hours < hop.squares * route.per_square)
    quarters = min(ceil(hours / route.quarter), QUARTERS)
    return Base(
        f"along the {hop.route}",
        route.difficulty,
        hours,
        quarters,
        quarters,
        f"{hop.route}, {reason}",
        f"One for each quarter of the route begun ({number(route.quarter)} h)",
        rules.basis(f"routes.{hop.route}"),
    )
