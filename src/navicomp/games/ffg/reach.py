"""The standard course's hours from one world to all the others, in one sweep."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, product, repeat
from math import inf

from navicomp.atlas.galaxy.grid import Square
from navicomp.atlas.galaxy.space import Space
from navicomp.atlas.galaxy.worlds import World
from navicomp.atlas.search import Search
from navicomp.games.ffg.banded_legs import BandedLeg, bands_of
from navicomp.games.ffg.hop_chains import HopChains
from navicomp.games.ffg.joins import Joins
from navicomp.games.ffg.lane_walks import LaneWalks
from navicomp.games.ffg.routes import PER_LEG, Network
from navicomp.games.ffg.rulebook import FfgRules

# Rounding drops the slivers that break ties between equally quick courses.
_PLACES = 4

# The hours with what the checks are worth, and then the hours alone.
_Cost = tuple[float, float]
# A route's stop, and the route that brought the ship there.
_AtStop = tuple[int, str | None]
_OUT_OF_REACH = (inf, inf)


def hours_from(space: Space, rules: FfgRules, origin: World) -> dict[str, float]:
    """Return the hours to each world in reach, by world id, for a class 1 hyperdrive."""
    hours = (
        HopChains(space, rules, origin).to_all()
        if rules.hop_chains
        else _standard(space, rules, origin)
    )
    ids = space.galaxy.columns["id"]
    return {
        ids[world]: round(cost, _PLACES)
        for world, cost in hours.items()
        if world != origin.index and cost < inf
    }


def _standard(space: Space, rules: FfgRules, origin: World) -> dict[int, float]:
    at_stops = _at_stops(space, rules, origin)
    starts = [(origin, (0.0, 0.0))]
    starts += [(space.galaxy.world(stop), cost) for stop, cost in at_stops.items()]
    by_square = _across_open_space(space, rules, starts)
    costs = [by_square[square] for square in space.galaxy.squares]
    for world, cost in chain(_along_lanes(space, rules, starts), at_stops.items()):
        if cost < costs[world]:
            costs[world] = cost
    return {world: cost[1] for world, cost in enumerate(costs)}


def _at_stops(space: Space, rules: FfgRules, origin: World) -> dict[int, _Cost]:
    """Return the cost of each route's stop by a joining leg and route legs, cheapest first."""
    network, joins = Network.of(space, rules), Joins(space, rules, origin)
    per_check, start = float(rules.check_hours), (origin.index, None)

    def steps(state: _AtStop, cost: _Cost) -> Iterator[tuple[_AtStop, _Cost, None]]:
        legs: list[tuple[_AtStop, float]] = [
            ((run.worlds[b], run.name), run.hours(a, b)) for run, a, b in network.legs_from(*state)
        ]
        if state == start:
            legs += [((stop, None), joins.cost(stop)) for stop in network.stops]
        for to, hours in legs:
            if hours < inf:
                yield to, (cost[0] + hours + per_check, cost[1] + hours), None

    found: dict[int, _Cost] = {}
    search: Search[_AtStop, _Cost, None] = Search(start, (0.0, 0.0), steps)
    for (stop, _), cost in search:
        if stop != origin.index:
            found.setdefault(stop, cost)
    return found


def _across_open_space(
    space: Space, rules: FfgRules, starts: list[tuple[World, _Cost]]
) -> dict[Square, _Cost]:
    """Return the least cost of each square by one more leg, from any of the starts."""
    by_square = dict.fromkeys(space.galaxy.worlds_in, _OUT_OF_REACH)
    # Of the starts in one square, the first one reached is the best to leave from.
    for start, (cost, hours) in {each[0].square: each for each in reversed(starts)}.values():
        onward, cost = Joins(space, rules, start), cost + float(rules.check_hours)
        for square, best in by_square.items():
            if cost < best[0]:
                more = onward.open_cost(square)
                by_square[square] = min(best, (cost + more, hours + more))
    return by_square


def _along_lanes(
    space: Space, rules: FfgRules, starts: list[tuple[World, _Cost]]
) -> Iterator[tuple[int, _Cost]]:
    """Yield the stops that one more leg along lanes reaches, each with a cost."""
    legs: dict[tuple[_Cost, BandedLeg], list[int]] = defaultdict(list)
    for (start, (cost, hours)), band in product(starts, bands_of(rules)):
        if band.on_lanes and start.index in space.galaxy.lane_stops:
            more = band.hours + PER_LEG
            total = cost + float(rules.check_hours) + more, hours + more
            legs[total, band].append(start.index)
    walks, reached = LaneWalks(space), set[int]()
    for (total, band), stops in sorted(legs.items()):
        reached.update(ends := walks.ends(stops, band, reached))
        yield from zip(ends, repeat(total))
