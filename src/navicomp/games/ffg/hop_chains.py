"""The quickest chains of legs of any kind, with a stop at any world between them."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, product
from math import inf
from typing import NamedTuple

from navicomp.atlas.galaxy.grid import Square, squares_between
from navicomp.atlas.galaxy.space import Space
from navicomp.atlas.galaxy.worlds import World
from navicomp.atlas.search import Search
from navicomp.games.ffg.banded_legs import BandedLeg, bands_of
from navicomp.games.ffg.hops import Hop, base_of
from navicomp.games.ffg.joins import banded_hops
from navicomp.games.ffg.lane_walks import LaneWalks
from navicomp.games.ffg.routes import Group, Network
from navicomp.games.ffg.rulebook import FfgRules

# The hours so far, and then the checks.
_Cost = tuple[float, float]
# Deep space has no index of its own, and both ends may be in it.
_DEEP_DESTINATION = -2


class _InBand(NamedTuple):
    """Every leg of one band and kind, from the worlds reached at one cost."""

    since: _Cost
    band: BandedLeg


# A group of stops stands for the legs along a major route that end at it.
_Legs = _InBand | Group | None


class HopChains:
    """Finds the quickest chains of legs from one origin. Each object answers one question.

    Very many worlds are equally quick to reach, so the search takes them together. Its states
    are sets of legs that end at the same time, and it works out where those lead only when it
    gets to that time. The start is None.
    """

    def __init__(self, space: Space, rules: FfgRules, origin: World) -> None:
        self._space, self._rules, self._origin = space, rules, origin
        self._galaxy, self._network = space.galaxy, Network.of(space, rules)
        self._worlds_in = dict(self._galaxy.worlds_in)
        self._squares_to_reach = set(self._worlds_in)
        self._reached_at: dict[_Cost, set[int]] = {}
        # For each world that has been reached, the one that the leg to it began at.
        self._came_from = {origin.index: origin.index}
        # The cheapest leg along a route to each group: its total cost, and the stop that it left.
        self._route_legs_to: dict[Group, tuple[_Cost, int]] = {}
        self._groups_left: set[Group] = set()
        self._walks = LaneWalks(space)

    def to_all(self) -> dict[int, float]:
        """Return the least hours to each world, by index."""
        self._search().least_costs()
        return {world: cost[0] for cost, worlds in self._reached_at.items() for world in worlds}

    def to(self, destination: World) -> list[Hop]:
        """Return the quickest chain to a place that can be reached; a tie goes to fewer checks."""
        goal, square = destination.index, destination.square
        if goal < 0:
            goal = _DEEP_DESTINATION
            self._worlds_in[square] = [*self._worlds_in.get(square, ()), goal]
            self._squares_to_reach.add(square)
        self._search().legs_to_goal(lambda _: goal in self._came_from)
        stops, here = [destination], goal
        while (here := self._came_from[here]) != self._origin.index:
            stops.append(self._galaxy.world(here))
        return [self._quickest_leg(a, b) for a, b in pairwise([self._origin, *reversed(stops)])]

    def _search(self) -> Search[_Legs, _Cost, None]:
        return Search(None, (0.0, 0), self._steps)

    def _steps(self, legs: _Legs, cost: _Cost) -> Iterator[tuple[_Legs, _Cost, None]]:
        reached = {self._origin.index} if legs is None else self._arrive(legs)
        reached.discard(_DEEP_DESTINATION)
        if not reached:
            return
        if cost not in self._reached_at:
            for band in bands_of(self._rules):
                yield _InBand(cost, band), _after(cost, band.hours), None
        self._reached_at.setdefault(cost, set()).update(reached)
        for stop in sorted(reached & self._network.stops):
            yield from self._route_legs(stop, cost)

    def _route_legs(self, stop: int, cost: _Cost) -> Iterator[tuple[_Legs, _Cost, None]]:
        """Yield the legs along major routes from a stop, if it is the first of its group."""
        for here in self._network.groups_at[stop]:
            if here in self._groups_left:
                continue
            self._groups_left.add(here)
            for there, hours in here.hours_to.items():
                if self._came_from.keys() >= there.worlds:
                    continue
                total, best = _after(cost, hours), self._route_legs_to.get(there)
                if not best or total < best[0]:
                    self._route_legs_to[there] = total, stop
                    yield there, total, None

    def _arrive(self, legs: _InBand | Group) -> set[int]:
        """Note the worlds that these legs are the first to reach, and return them."""
        if isinstance(legs, Group):
            ends = dict.fromkeys(legs.worlds, self._route_legs_to[legs][1])
        elif legs.band.on_lanes:
            starts = self._reached_at[legs.since] & self._galaxy.lane_stops
            ends = self._walks.ends(starts, legs.band, self._came_from.keys())
        else:
            ends = self._cross(self._reached_at[legs.since], legs.band)
        reached = set(ends).difference(self._came_from, self._space.closed_worlds)
        self._came_from.update(zip(reached, map(ends.__getitem__, reached), strict=True))
        return reached

    def _cross(self, starts: set[int], band: BandedLeg) -> dict[int, int]:
        """Return the worlds of each new square in reach, each with where its leg began."""
        ends: dict[int, int] = {}
        least, squares = band.least_squares, band.most_squares
        for here, start in self._one_in_each_square(starts).items():
            near = _box(here, squares) if squares < inf else self._squares_to_reach
            is_clear = squares < inf and self._space.blocked.isdisjoint(near)
            for there in sorted(near & self._squares_to_reach):
                if is_clear:
                    apart: int | None = squares_between(here, there, self._space.straight_line)
                else:
                    apart = self._space.open_squares(here, there)
                if apart is not None and least <= apart <= squares:
                    self._squares_to_reach.remove(there)
                    ends |= dict.fromkeys(self._worlds_in[there], start)
        return ends

    def _one_in_each_square(self, worlds: set[int]) -> dict[Square, int]:
        """Return a world for each of their squares: one on a route or a lane, for its dice."""
        if self._origin.index in worlds:
            return {self._origin.square: self._origin.index}
        galaxy = self._galaxy
        best_last = [*worlds, *(worlds & galaxy.lane_stops), *(worlds & galaxy.major_stops)]
        return dict(zip(map(galaxy.squares.__getitem__, best_last), best_last, strict=True))

    def _quickest_leg(self, a: World, b: World) -> Hop:
        on_routes = [run.hop(*stops) for run, *stops in self._network.between(a.index, b.index)]
        legs = [*on_routes, *banded_hops(self._space, a, b)]
        return min(legs, key=lambda hop: base_of(self._rules, hop).hours)


def _after(cost: _Cost, hours: float) -> _Cost:
    # Rounding lets equal times be equal, in whatever order their hours were added.
    return round(cost[0] + hours, 4), cost[1] + 1


@lru_cache(maxsize=2048)
def _box(middle: Square, squares: float) -> frozenset[Square]:
    """Return the squares that are at most so many from one, counting a diagonal step as one."""
    columns, rows = (range(at - int(squares), at + int(squares) + 1) for at in middle)
    return frozenset(map(Square._make, product(columns, rows)))
