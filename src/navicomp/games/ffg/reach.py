"""The standard course's hours from one world to all the others, in one sweep."""

from math import inf

from navicomp.atlas.galaxy.chart import World
from navicomp.atlas.galaxy.grid import Square
from navicomp.atlas.galaxy.space import Space
from navicomp.games.ffg.hop_chains import HopChains
from navicomp.games.ffg.joins import Joins
from navicomp.games.ffg.routes import Network
from navicomp.games.ffg.rulebook import FfgRules

# Rounding drops the slivers that break ties between equally quick courses.
_PLACES = 4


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
    network, joins = Network.of(space, rules), Joins(space, rules, origin)
    on_route = origin.index in network.stops
    arrivals = network.arrivals(
        origin.index, lambda world: inf if on_route and world != origin.index else joins.cost(world)
    )
    by_square, by_lanes = _off_the_routes(space, rules, arrivals)
    found = {}
    for world, square in enumerate(space.galaxy.squares):
        if world in network.stops:
            by_routes = arrivals.get(world, inf)
        else:
            by_routes = min(by_square[square], by_lanes[world])
        found[world] = min(by_routes, joins.cost(world))
    return found


def _off_the_routes(
    space: Space, rules: FfgRules, arrivals: dict[int, float]
) -> tuple[dict[Square, float], list[float]]:
    """Return the hours after one more leg: across open space to each square, and along lanes."""
    by_square = dict.fromkeys(space.galaxy.worlds_in, inf)
    by_lanes = [inf] * len(space.galaxy)
    left_squares: set[Square] = set()
    walked: set[int] = set()
    # Of stops that are no distance apart, the first one reached is the best to leave from.
    for stop, hours in sorted(arrivals.items(), key=lambda item: item[1]):
        if stop in walked:
            continue
        onward = Joins(space, rules, space.galaxy.world(stop))
        if onward.world.square not in left_squares:
            left_squares.add(onward.world.square)
            for square, best in by_square.items():
                if hours < best:
                    by_square[square] = min(best, hours + onward.open_cost(square))
        costs = [hours + cost for cost in onward.lane_costs]
        for world, squares in onward.by_lanes.items():
            cost = costs[int(squares)] if squares < len(costs) else costs[-1]
            if cost < by_lanes[world]:
                by_lanes[world] = cost
            if squares < 1:
                walked.add(world)
    return by_square, by_lanes
