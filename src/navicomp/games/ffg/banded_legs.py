"""The distance bands as kinds of leg, for searches that take many legs at once."""

from functools import lru_cache
from math import inf
from typing import NamedTuple

from navicomp.games.ffg.rulebook import FfgRules


class BandedLeg(NamedTuple):
    """The legs that take no more than these hours.

    `least_squares` is 0 unless a house rule makes a shorter leg slower.
    """

    on_lanes: bool
    least_squares: int
    most_squares: float
    hours: float


@lru_cache(maxsize=32)
def bands_of(rules: FfgRules) -> list[BandedLeg]:
    """Return the legs of each band, along lanes and then off them."""
    names, legs = rules.bands_by_squares, []
    longest = {name: squares for squares, name in enumerate(names)}
    bands = [rules.bands[name] for name in names]
    for on_lanes in (True, False):
        hours = [float(band.lane_hours if on_lanes else band.hours) for band in bands]
        for name, most in longest.items():
            slower = (squares for squares in range(most) if hours[squares] > hours[most])
            least = max(slower, default=-1) + 1
            legs.append(BandedLeg(on_lanes, least, inf if name == names[-1] else most, hours[most]))
    return legs
