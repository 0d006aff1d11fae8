"""The three kinds of leg, and their base figures."""

from fractions import Fraction
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from navicomp.atlas.galaxy.grid import squares_between
from navicomp.atlas.galaxy.space import Track
from navicomp.core.numbers import count, number
from navicomp.core.results import Basis, Line
from navicomp.games.ffg.rulebook import FfgRules, Route
from navicomp.games.starwars.hyperdrive import LegEnd

QUARTERS = 4
_BAND_WORDS = {
    "same-sector": "Same or neighbouring sector",
    "same-quadrant": "Same quadrant",
    "next-quadrant": "Neighbouring quadrant",
    "across-galaxy": "Across the galaxy",
}


class Hop(NamedTuple):
    """A leg before the ship and crew are counted. With no `route`, it goes by the bands.

    `first` and `last` say whether the trip's jump and arrival points apply to it, and `manual`
    that its length is the GM's figure and not the atlas's. The rest of a leg that was cut short
    has `hours_left`.
    """

    origin: LegEnd
    destination: LegEnd
    squares: int
    on_lanes: bool = False
    route: str | None = None
    quarters: int | None = None
    track: Track = Track()
    first: bool = False
    last: bool = False
    manual: bool = False
    hours_left: Fraction | None = None

    def placed(self, first: bool, last: bool) -> "Hop":
        """Return it marked as the trip's first or last leg. Deep space has neither point."""
        return self._replace(
            first=first and not (self.origin and self.origin.index < 0),
            last=last and not (self.destination and self.destination.index < 0),
        )


class Why(NamedTuple):
    label: str
    basis: Basis


BY_THE_GM = Why("Set by the GM", "GM")


class Base(NamedTuple):
    """A leg's figures from the tables. `why` explains each, by its name in the working."""

    way: str
    hours: Fraction
    turns: int
    jumps: int
    difficulty: int
    why: dict[str, Why]


def route_hours(route: Route, squares: int) -> Fraction:
    """Return the hours for part of a route. A leg from end to end takes the full figure."""
    return min(max(squares, 1) * route.per_square, route.full)


def base_of(rules: FfgRules, hop: Hop) -> Base:
    if hop.route:
        return _on_route(rules, hop.route, hop.squares, hop.quarters)
    return _in_band(rules, hop.squares, hop.on_lanes)


def distance_working(rules: FfgRules, hop: Hop) -> list[Line]:
    """Return the working that says how the squares between two worlds were counted."""
    if not (hop.origin and hop.destination) or hop.quarters:
        return []
    squares = count(hop.squares, "square")
    if hop.manual:
        return [Line("Distance", BY_THE_GM.label, squares, BY_THE_GM.basis)]
    a, b = hop.origin.square, hop.destination.square
    straight = rules.diagonal == "straight-line"
    basis: Basis = "house rule" if straight else "ruling"
    if hop.track.lanes:
        how = ", counted stop to stop"
    elif hop.squares > squares_between(a, b, straight):
        how = ", round what is avoided"
    elif a.row != b.row and a.column != b.column:
        how = ", in a straight line" if straight else ", a diagonal step as one"
    else:
        how, basis = "", "text"
    lines = [Line("Distance", f"{a} to {b}{how}", squares, basis)]
    if hop.on_lanes and not hop.track.lanes:
        lines.append(Line("Distance", "No charted lanes join them", "taken as lanes", "GM"))
    return lines


@lru_cache(maxsize=256)
def _in_band(rules: FfgRules, squares: int, on_lanes: bool) -> Base:
    name = rules.band_name(squares)
    band, words = rules.bands[name], _BAND_WORDS[name]
    way, column = ("along lanes", "lane_") if on_lanes else ("across open space", "")

    def why(label: str, figure: str) -> Why:
        return Why(label, rules.basis(f"bands.{name}.{figure}", rules.band_basis(squares)))

    return Base(
        way,
        band.lane_hours if on_lanes else band.hours,
        band.lane_turns if on_lanes else band.turns,
        band.jumps,
        band.difficulty,
        {
            "Time": why(f"{words}, {way}", column + "hours"),
            "Calculation": why(f"{words}, {way}", column + "turns"),
            "Jumps": why(words, "jumps"),
            "Dice": why(words, "difficulty"),
        },
    )


@lru_cache(maxsize=256)
def _on_route(rules: FfgRules, name: str, squares: int, quarters: int | None) -> Base:
    route = rules.routes[name]
    basis: Basis = "text"
    if quarters == QUARTERS:
        hours, figure, length = route.full, "full", "from end to end"
    elif quarters:
        hours, figure = quarters * route.quarter, "quarter"
        length = count(quarters, "quarter")
    else:
        hours, figure = route_hours(route, squares), "per_square"
        length = f"{count(squares, 'square')} at {number(route.per_square)} h"
        if not squares:
            length, basis = "never less than 1 square", "ruling"
        elif hours < squares * route.per_square:
            figure, length, basis = "full", "never more than end to end", "ruling"
    time = Why(f"{name}, {length}", rules.basis(f"routes.{name}.{figure}", basis))
    if quarters:
        counted = Why("One for each quarter of the route", "text")
    else:
        quarters = min(ceil(hours / route.quarter), QUARTERS)
        counted = Why(
            f"One for each quarter begun ({number(route.quarter)} h)",
            rules.basis(f"routes.{name}.quarter", "ruling"),
        )
    # The table has a dash for the easiest routes.
    dice = rules.basis(f"routes.{name}.difficulty", "text" if route.difficulty else "ruling")
    why = {"Time": time, "Calculation": counted, "Jumps": counted, "Dice": Why(name, dice)}
    return Base(f"along the {name}", hours, quarters, quarters, route.difficulty, why)
