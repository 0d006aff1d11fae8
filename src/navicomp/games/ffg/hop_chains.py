"""The house rule that lets a course be any chain of legs, through any worlds."""

from collections.abc import Iterator
from itertools import pairwise
from math import inf

from navicomp.atlas.galaxy.chart import World
from navicomp.atlas.galaxy.grid import Square
from navicomp.atlas.galaxy.space import Space
from navicomp.atlas.search import Search
from navicomp.games.ffg.hops import Hop
from navicomp.games.ffg.joins import Joins
from navicomp.games.ffg.routes import Network
from navicomp.games.ffg.rulebook import FfgRules

# Deep space has no index of its own, and both ends may be in it.
_DEEP_DESTINATION = -2


class HopChains:
    """Finds the quickest chains of legs from one origin. Each object answers one question."""

    def __init__(self, space: Space, rules: FfgRules, origin: World) -> None:
        self._space, self._rules, self._origin = space, rules, origin
        self._network = Network.of(space, rules)
        self._worlds_in = dict(space.galaxy.worlds_in)
        # Of worlds that are equally quick to reach, the one listed first is tried first.
        self._search = Search(origin.index, 0.0, self._steps, lambda world, hours: (hours, world))
        self._by_square: dict[Square, float] = {}
        self._left_squares: set[Square] = set()
        self._walked: set[int] = set()

    def to_all(self) -> dict[int, float]:
        """Return the least hours to each world, by index."""
        return self._search.least_costs()

    def to(self, destination: World) -> tuple[float, list[Hop]]:
        """Return the quickest chain to a place that can be reached, with its hours."""
        goal, square = destination.index, destination.square
        if goal < 0:
            goal = _DEEP_DESTINATION
            self._worlds_in[square] = [*self._worlds_in.get(square, ()), goal]
        stops = [*self._search.legs_to_goal(lambda world: world == goal), destination]
        return self._search.costs[goal], [self._quickest_leg(a, b) for a, b in pairwise(stops)]

    def _steps(self, index: int, hours: float) -> Iterator[tuple[int, float, World]]:
        """Yield each world one leg away, the total hours to it, and the world that is left."""
        if index == self._origin.index:
            here = self._origin
        elif self._space.is_open(index):
            here = self._space.galaxy.world(index)
        else:
            return
        for to, total in self._legs_from(here, hours):
            yield to, total, here

    def _legs_from(self, here: World, hours: float) -> Iterator[tuple[int, float]]:
        for run in self._network.runs:
            for start in run.stops_at.get(here.index, ()):
                yield from ((to, hours + run.hours(start, at)) for at, to in enumerate(run.worlds))
        # Of worlds that are no distance apart, the first one reached is the best to leave from.
        crosses = here.square not in self._left_squares
        walks = here.index in self._space.galaxy.lane_stops and here.index not in self._walked
        if not (crosses or walks):
            return
        joins = Joins(self._space, self._rules, here)
        self._left_squares.add(here.square)
        for square, worlds in self._worlds_in.items() if crosses else ():
            if (total := hours + joins.open_cost(square)) < self._by_square.get(square, inf):
                self._by_square[square] = total
                yield from ((to, total) for to in worlds)
        for to, squares in joins.by_lanes.items() if walks else ():
            if squares < 1:
                self._walked.add(to)
            yield to, hours + joins.lane_cost(to)

    def _quickest_leg(self, a: World, b: World) -> Hop:
        joins = Joins(self._space, self._rules, a)
        ways = [(joins.hours(hop), hop) for hop in joins.hops(b)]
        for run, start, end in self._network.between(a.index, b.index):
            ways.append((run.hours(start, end), run.hop(start, end)))
        return min(ways, key=lambda way: way[0])[1]
