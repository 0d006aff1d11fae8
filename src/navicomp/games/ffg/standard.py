"""The text's courses: one leg, or a joining leg, legs along major routes, and a joining leg."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from math import inf
from operator import add

from navicomp.atlas.galaxy.space import Space
from navicomp.atlas.galaxy.worlds import World
from navicomp.games.ffg.hops import Hop
from navicomp.games.ffg.joins import Joins, tracked
from navicomp.games.ffg.routes import TIE, Chain, Network, Run, RunLeg
from navicomp.games.ffg.rulebook import FfgRules

# On a crowded chart, every stop in a square ties with every other, at both ends.
_MOST_TIES_TRIED = 300


class StandardCourses:
    """The courses between two places. Each costs its hours, plus `per_check` for each leg."""

    def __init__(
        self, space: Space, rules: FfgRules, origin: World, destination: World, per_check: float
    ) -> None:
        self.space, self.per_check = space, per_check
        self.origin, self.destination = origin, destination
        self.network = Network.of(space, rules)
        self.out, self.home = (Joins.of(space, rules, end) for end in (origin, destination))
        self.direct = self.out.ways_to(destination)
        self.tables = self.network.timetables(origin.index, destination.index)
        self.join = [list(map(self._joining, table.worlds)) for table in self.tables]
        self.leave = [list(map(self._leaving, table.worlds)) for table in self.tables]
        self.chains = self.network.chains(self.tables, self.join, self.leave, per_check)

    def best(self) -> tuple[float, list[Hop]]:
        """Return the cheapest course and its cost.

        A tie goes to fewer checks, and then to a course that passes no world twice.
        """
        cost, hops = self.out.hours(self.direct[0]) + self.per_check, self.direct[:1]
        if self.chains and self.chains[0].cost < cost:
            cost, hops = self.chains[0].cost, self.hops_of(self.chains[0])
        meeting_cost, stop = self._cheapest_meeting()
        if meeting_cost < cost - TIE:
            cost, hops = meeting_cost, self._joined(stop, [], stop)
        with_track = cache(lambda hop: hop if hop.route else tracked(self.space, hop))
        hops = list(map(with_track, hops))
        if passes_a_world_twice(hops):
            others = islice(self._tied(cost, len(hops)), _MOST_TIES_TRIED)
            tied = (list(map(with_track, other)) for other in others)
            hops = next((other for other in tied if not passes_a_world_twice(other)), hops)
        return cost, hops

    def hops_of(self, chain: Chain) -> list[Hop]:
        """Return a chain's legs, with the joining legs that it needs."""
        (first, boards, _), (last, _, leaves) = chain.legs[0], chain.legs[-1]
        return self._joined(first.worlds[boards], chain.legs, last.worlds[leaves])

    def _joined(self, boards: int, legs: Sequence[RunLeg], leaves: int) -> list[Hop]:
        hops, world = [run.hop(a, b) for run, a, b in legs], self.space.galaxy.world
        if boards != self.origin.index:
            hops.insert(0, self.out.hops(world(boards))[0])
        if leaves != self.destination.index:
            back = self.home.hops(world(leaves))[0]
            hops.append(back._replace(origin=back.destination, destination=self.destination))
        return hops

    def _joining(self, stop: int) -> float:
        """Return the cost of getting from the origin to a route's stop."""
        if stop == self.origin.index:
            return 0.0
        return inf if stop == self.destination.index else self.out.cost(stop) + self.per_check

    def _leaving(self, stop: int) -> float:
        """Return the cost of getting from a route's stop to the destination."""
        if stop == self.destination.index:
            return 0.0
        return inf if stop == self.origin.index else self.home.cost(stop) + self.per_check

    def _cheapest_meeting(self) -> tuple[float, int]:
        """Return the least cost of two joining legs that meet at a route's stop, and that stop."""
        meetings = (
            (join + leave, stop)
            for table, joins, leaves in zip(self.tables, self.join, self.leave, strict=True)
            for stop, join, leave in zip(table.worlds, joins, leaves, strict=True)
        )
        return min(meetings, default=(inf, -1))

    def _tied(self, cost: float, checks: int) -> Iterator[list[Hop]]:
        """Yield each course by way of a route's stop that has this cost and these checks."""
        network, most = self.network, cost + TIE
        leaving = {stop: self._leaving(stop) for stop in network.stops}

        # Without this bound, the ways that cannot tie multiply at each junction.
        @cache
        def least_after(run: Run, legs_left: int) -> list[float]:
            """Return, for each stop of a run, a cost that no way on from there can beat."""
            return [
                least_from(world, legs_left if world in network.junctions else 0)
                for world in run.worlds
            ]

        @cache
        def least_from(here: int, legs_left: int) -> float:
            by_route = (
                min(map(add, run.hours_from(stop), least_after(run, legs_left - 1)))
                for run in (network.runs if legs_left else ())
                for stop in run.stops_at.get(here, ())
            )
            return min(leaving[here], min(by_route, default=inf) + self.per_check)

        def onward(
            here: int, spent: float, legs: list[RunLeg]
        ) -> Iterator[tuple[list[RunLeg], int]]:
            if spent + leaving[here] < most:
                yield legs, here
            if len(legs) == checks or (legs and here not in network.junctions):
                return
            for run, a, b in network.legs_from(here, legs[-1][0].name if legs else None):
                total = spent + run.hours_from(a)[b] + self.per_check
                if total + least_after(run, checks - len(legs) - 1)[b] < most:
                    yield from onward(run.worlds[b], total, [*legs, (run, a, b)])

        for boards in sorted(network.stops, key=self._joining):
            if (joining := self._joining(boards)) + least_from(boards, checks) < most:
                for legs, leaves in onward(boards, joining, []):
                    yield self._joined(boards, legs, leaves)


def passes_a_world_twice(hops: Sequence[Hop]) -> bool:
    """Return whether legs that have their tracks come to any place a second time."""
    places = [*hops[0].track.places[:1], *(place for hop in hops for place in hop.track.places[1:])]
    return len(set(places)) < len(places)
