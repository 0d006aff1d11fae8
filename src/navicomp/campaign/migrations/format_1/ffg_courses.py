"""The FFG courses that format 1 chose, so that a half-finished trip keeps its own."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import inf

from navicomp.atlas.galaxy.grid import Square
from navicomp.atlas.galaxy.space import Space
from navicomp.atlas.galaxy.worlds import World
from navicomp.atlas.search import Search
from navicomp.core.clock import MINUTE
from navicomp.engine.course import Stage
from navicomp.engine.game import WayOn
from navicomp.games.ffg import planner
from navicomp.games.ffg.game import Ffg
from navicomp.games.ffg.hops import Hop
from navicomp.games.ffg.incidents import FfgFlight
from navicomp.games.ffg.joins import Joins
from navicomp.games.ffg.legs import FfgLeg
from navicomp.games.ffg.manual_leg import is_manual
from navicomp.games.ffg.model import FfgState
from navicomp.games.ffg.records import FfgScene
from navicomp.games.ffg.remaining_trip import orders_from_mid_leg
from navicomp.games.ffg.routes import TIE, Chain, Network
from navicomp.games.ffg.rulebook import FfgRules
from navicomp.games.ffg.safest import Safest
from navicomp.games.ffg.standard import StandardCourses

# Deep space has no index of its own, and both ends may be in it.
_DEEP_DESTINATION = -2


class Format1Ffg(Ffg):
    """FFG with format 1's choice of course, in which a check cost nothing."""

    def plan(self, scene: FfgScene, state: FfgState, stage: Stage[World]) -> list[list[FfgLeg]]:
        if is_manual(state):
            return super().plan(scene, state, stage)
        return planner.priced(scene, state, stage, _plans(scene, state, stage))

    def way_on(self, flight: FfgFlight) -> WayOn:
        """A leg that ended early was followed by a new course, however quick."""
        share, hours = flight.log.share, flight.voyage.orders.hours
        if share in (0, 1):
            return super().way_on(flight)
        hours = hours and max(hours * (1 - share), MINUTE)
        return WayOn(replace(orders_from_mid_leg(flight), hours=hours))


def _plans(scene: FfgScene, state: FfgState, stage: Stage[World]) -> list[list[Hop]]:
    origin, destination, rules = stage.origin, stage.destination, scene.rules
    assert origin and destination
    space = planner.space_of(scene, stage)
    courses = StandardCourses(space, rules, origin, destination, 0.0)
    least, plans = courses.out.hours(courses.direct[0]), [courses.direct[:1]]
    chains = _chains_from_the_ends(courses)
    if chains and chains[0].cost < least:
        least = chains[0].cost
        plans.insert(0, courses.hops_of(chains.pop(0)))
    if rules.hop_chains:
        cost, hops = _HopChains(space, rules, origin).to(destination)
        if cost < least - TIE:
            plans.insert(0, hops)
    plans += [courses.hops_of(chain) for chain in courses.chains[:1] if chain.cost < least - TIE]
    if state.itinerary.prefer == "safest":
        plans.append(_Safest(scene, state, stage, courses.out, courses.home).course())
    plans += planner.other_single_legs(courses, rules)
    return plans + planner.other_chains(courses, chains, plans, least)


def _chains_from_the_ends(courses: StandardCourses) -> list[Chain]:
    """Return the chains in which an end that is on a major route has no joining leg."""

    def costs(end: World, with_joins: list[list[float]]) -> list[list[float]]:
        if end.index not in courses.network.stops:
            return with_joins
        return [[0.0 if w == end.index else inf for w in table.worlds] for table in courses.tables]

    join, leave = costs(courses.origin, courses.join), costs(courses.destination, courses.leave)
    return courses.network.chains(courses.tables, join, leave, 0.0)


class _Safest(Safest):
    """The safest course in which two joining legs never meet."""

    def _joining_legs(self, here: World, came_by: str | None) -> Iterator[tuple[Hop, float]]:
        if came_by or here.id == self._origin.id:
            yield from super()._joining_legs(here, came_by)


class _HopChains:
    """The quickest chain of any legs. Today's search is as quick, but may stop at other worlds."""

    def __init__(self, space: Space, rules: FfgRules, origin: World) -> None:
        self._space, self._rules, self._origin = space, rules, origin
        self._network = Network.of(space, rules)
        self._worlds_in = dict(space.galaxy.worlds_in)
        # Of worlds that are equally quick to reach, the one listed first is tried first.
        self._search = Search(origin.index, 0.0, self._steps, lambda world, hours: (hours, world))
        self._by_square: dict[Square, float] = {}
        self._left_squares: set[Square] = set()
        self._walked: set[int] = set()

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
