"""The standard course's hours from one world to all the others, in one sweep."""

from collections.abc import Iterator
from math import inf

from navicomp.atlas.galaxy.chart import World
from navicomp.atlas.galaxy.grid import Square
from navicomp.atlas.galaxy.space import Space
from navicomp.atlas.search import Search
from navicomp.games.ffg.hop_chains import HopChains
from navicomp.games.ffg.joins import Joins
from navicomp.games.ffg.routes import Network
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
    by_square, by_lanes = _after_one_more_leg(space, rules, starts)
    return {
        world: min(by_square[square], by_lanes[world], at_stops.get(world, _OUT_OF_REACH))[1]
        for world, square in enumerate(space.galaxy.squares)
    }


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


def _after_one_more_leg(
    space: Space, rules: FfgRules, starts: list[tuple[World, _Cost]]
) -> tuple[dict[Square, _Cost], list[_Cost]]:
    """Return the least costs across open space to each square, and along lanes to each world."""
    by_square = dict.fromkeys(space.galaxy.worlds_in, _OUT_OF_REACH)
    by_lanes = [_OUT_OF_REACH] * len(space.galaxy)
    left_squares: set[Square] = set()
    walked: set[int] = set()
    # Of stops that are no distance apart, the first one reached is the best to leave from.
    for start, (cost, hours) in starts:
        if start.index in walked:
            continue
        onward, cost = Joins(space, rules, start), cost + float(rules.check_hours)
        if start.square not in left_squares:
            left_squares.add(start.square)
            for square, best in by_square.items():
                if cost < best[0]:
                    more = onward.open_cost(square)
                    by_square[square] = min(best, (cost + more, hours + more))
        totals = [(cost + more, hours + more) for more in onward.lane_costs]
        for world, squares in onward.by_lanes.items():
            total = totals[int(squares)] if squares < len(totals) else totals[-1]
            if total < by_lanes[world]:
                by_lanes[world] = total
            if squares < 1:
                walked.add(world)
    return by_square, by_lanes
