"""The quickest chain of D6 jumps between two worlds, over known figures and estimates alike."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import permutations, product
from math import inf
from typing import NamedTuple

from navicomp.atlas.galaxy.worlds import World
from navicomp.atlas.search import Search
from navicomp.core.errors import NoCourse
from navicomp.games.d6.durations import Durations
from navicomp.games.d6.estimates import estimate
from navicomp.games.d6.gazetteer import Gazetteer, saved_hours
from navicomp.games.d6.travel_graph import TravelGraph

# Hours too small to matter, which break ties towards fewer jumps.
_PER_JUMP = 1e-4
# More than the tie-breaks of one sweep of the galaxy, and of a whole chain.
_MARGIN, _ALL_TIE_BREAKS = 1e-5, 1e-2


class Chain(NamedTuple):
    """A run of jumps: its stops with both ends, and each jump's path if that has been found."""

    stops: Sequence[World]
    paths: Sequence[Sequence[int] | None]


class _Link(NamedTuple):
    """A way between two junctions: one jump at its `known` figure, or else estimated jumps."""

    start: int
    end: int
    known: bool


# Where the search has got to: a junction's index, or a link that has not been worked out yet.
_Point = int | _Link
_NO_CHAIN = Chain((), ())


class QuickestHops:
    """A search between junctions: the trip's ends, and the worlds that have figures of their own.

    Estimates are slow to find, so a link is first counted at the least that it could take, and is
    worked out only if the search gets to it and has found no quicker way to its end.
    """

    def __init__(
        self, durations: Durations, a: World, b: World, may_stop: Callable[[int], bool]
    ) -> None:
        self._durations, self._a, self._b, self._may_stop = durations, a, b, may_stop
        self._scene, self._space = durations.scene, durations.space
        self._graph = TravelGraph.of(self._space, self._scene.rules, a, b)
        # The least hours of each pair whose jump is not a plain estimate; endless if it is blocked.
        self._known = self._known_pairs()
        # Points in deep space share the index -1, so the destination needs another.
        self._goal = b.index if b.index >= 0 else -2
        self._junctions = self._find_junctions()
        region = self._scene.rules.chart_region
        self._regions = {index: region(world.region) for index, world in self._junctions.items()}
        # The least hours of each jump between junctions that has a figure, by its start and end.
        self._figures: dict[int, dict[int, float]] = {index: {} for index in self._junctions}
        for (start, end), hours in (self._borrowed_pairs() | self._known).items():
            if start in self._junctions and end in self._junctions:
                self._figures[start][end] = hours
        self._chains: dict[_Link, Chain] = {}

    def within(self, at_most: Fraction) -> Chain:
        """Return the quickest chain if it takes no more than these standard hours, or none."""
        a, b = self._a.index, self._goal
        limit = float(at_most) + _ALL_TIE_BREAKS
        to_go = self._least_to_go(limit)

        def steps(at: _Point, hours: float) -> Iterator[tuple[_Point, float, _Point]]:
            if not isinstance(at, _Link):
                for link, least in self._links(at, to_go, limit - hours):
                    if search.improves(link.end, hours + least):
                        yield link, hours + least, link
            elif search.improves(at.end, hours):
                yield at.end, search.costs[at.start] + self._hours(at), at.end

        def least_in_all(at: _Point, hours: float) -> float:
            return hours + to_go.get(at.end if isinstance(at, _Link) else at, inf)

        search: Search[_Point, float, _Point] = Search(a, 0.0, steps, least_in_all)
        for at, hours in search:
            if least_in_all(at, hours) > limit:
                break
            if at == b:
                return self._joined([x for x in search.legs_to(b) if isinstance(x, _Link)])
        return _NO_CHAIN

    def _joined(self, links: Sequence[_Link]) -> Chain:
        stops = [stop for link in links for stop in self._chains[link].stops[1:]]
        paths = [each for link in links for each in self._chains[link].paths]
        return Chain([self._a, *stops], paths)

    def _least_to_go(self, limit: float) -> dict[int, float]:
        """Return the least that could be left from each junction that is near enough to help."""
        found: dict[int, float] = {}
        # Where the way on is an estimate, the least for one longer estimate has covered the stop.
        covered = set[int]()

        def steps(world: int, hours: float) -> Iterator[tuple[int, float, None]]:
            is_an_end, best = world in (self._a.index, self._goal), search.costs
            if world not in covered:
                ends = [end for end in self._junctions if end not in found]
                for end, least in self._least_estimates(world, ends, is_an_end):
                    if hours + least < best.get(end, limit):
                        covered.discard(end)
                        if self._is_plain_stop(end, world):
                            covered.add(end)
                        yield end, hours + least, None
            for end, least in self._figures[world].items():
                if hours + least < best.get(end, limit):
                    covered.discard(end)
                    yield end, hours + least, None

        search: Search[int, float, None] = Search(self._goal, 0.0, steps)
        for world, hours in search:
            found[world] = hours
        return found

    def _is_plain_stop(self, stop: int, end: int) -> bool:
        """Return whether a stop on the way to an end cannot lower the least for an estimate."""
        is_apart = self._junctions[stop].square != self._junctions[end].square
        return is_apart and bool(self._regions[stop])

    def _links(
        self, start: int, to_go: Mapping[int, float], spare: float
    ) -> Iterator[tuple[_Link, float]]:
        """Yield the links from a junction that could end in time, with hours they cannot beat."""
        ends = [end for end in to_go if end != start]
        for end, least in self._least_estimates(start, ends, closely=len(self._junctions) > 2):
            if least + to_go[end] <= spare:
                yield _Link(start, end, known=False), least
            if (figure := self._figures[start].get(end, inf)) + to_go[end] <= spare:
                yield _Link(start, end, known=True), figure

    def _least_estimates(
        self, start: int, ends: Sequence[int], closely: bool
    ) -> list[tuple[int, float]]:
        """Return each end, with hours that no estimated jumps between it and a start can beat.

        To work them out `closely` takes a sweep of the galaxy from that start.
        """
        graph, here, regions = self._graph, self._junctions[start], self._regions
        crossings = graph.least_crossings(regions[start])
        others = [self._junctions[end] for end in ends]
        if closely and ends:
            swept = graph.hours_between(here)
            hours = [swept(there.index) if there.index >= 0 else 0.0 for there in others]
        else:
            # No way to the start can take fewer hours than it brings the destination nearer.
            left = self._hours_left
            hours = [left[end] - left[start] for end in ends]
        return [
            (end, (max(least, each - _MARGIN) if least else 0.0) + crossings.get(regions[end], 0.0))
            for end, least, each in zip(ends, graph.least_hours(here, others), hours, strict=True)
        ]

    @cached_property
    def _hours_left(self) -> dict[int, float]:
        """The hours from each junction to the destination, before the regional chart."""
        swept = self._graph.hours_between(self._b)
        return {at: swept(at) if 0 <= at != self._goal else 0.0 for at in self._junctions}

    def _hours(self, link: _Link) -> float:
        """Work out a link, and return its hours."""
        a, b = self._junctions[link.start], self._junctions[link.end]
        if link.known:
            self._chains[link] = Chain([a, b], [None])
            try:
                return float(self._durations.between(a, b).hours) + _PER_JUMP
            except NoCourse:
                return inf
        self._chains[link] = stops, paths = self._estimated(link)
        rules = self._scene.rules
        hours = [
            float(estimate(rules, self._space, stops[at], stops[at + 1], path).hours) + _PER_JUMP
            for at, path in enumerate(paths)
        ]
        return sum(hours) if hours else inf

    def _estimated(self, link: _Link) -> Chain:
        """Return the quickest estimated jumps along a link, which stop at no other junction."""
        start, end = self._towards_a_trip_end(link)
        paths = self._graph.best_legs(
            start,
            end,
            lambda world: world not in self._junctions and self._may_stop(world),
            must_stop=(link.start, link.end) in self._known,
        )
        stops = [start, *(self._scene.chart.world(path.pop()) for path in paths[:-1]), end]
        if start is self._junctions[link.start]:
            return Chain(stops, paths)
        return Chain(stops[::-1], [path[::-1] for path in paths[::-1]])

    def _towards_a_trip_end(self, link: _Link) -> tuple[World, World]:
        """Return a link's ends in the order to search, so that one sweep serves many links."""
        start, end = self._junctions[link.start], self._junctions[link.end]
        is_backwards = start is self._b or (start is self._a and end is not self._b)
        return (end, start) if is_backwards else (start, end)

    def _known_pairs(self) -> dict[tuple[int, int], float]:
        galaxy, known = self._scene.chart, {}
        for run in self._durations.runs.values():
            for a, b in permutations(run.worlds, 2):
                known[a, b] = self._graph.least_hours(galaxy.world(a), [galaxy.world(b)])[0]
        known |= Gazetteer.of(self._scene).plain_hours
        return {**known, **saved_hours(self._scene)}

    def _find_junctions(self) -> dict[int, World]:
        galaxy, space = self._scene.chart, self._space
        worlds = {world for world, _ in self._known}
        for square, lenders in Gazetteer.of(self._scene).worlds_in.items():
            # A stop at the lender is as quick as borrowing from it, unless it is to be avoided.
            if not all(space.is_open(lender.index) for lender in lenders):
                worlds.update(galaxy.worlds_in[square])
        stops = (
            world for world in sorted(worlds) if space.is_open(world) and self._may_stop(world)
        )
        ends = {self._a.index: self._a, self._goal: self._b}
        return {world: galaxy.world(world) for world in stops} | ends

    def _borrowed_pairs(self) -> dict[tuple[int, int], float]:
        """Return the least that each pair could take by borrowing the Gazetteer's figures."""
        gazetteer, short_way = Gazetteer.of(self._scene), self._durations.short_way
        borrowers: dict[int, list[tuple[World, float]]] = defaultdict(list)
        for world in self._junctions.values():
            for lender in gazetteer.lenders(world):
                hours = 0 if world.id == lender.id else short_way(world, lender).hours
                borrowers[lender.index].append((world, float(hours)))
        found: dict[tuple[int, int], float] = {}
        for (start, end), lent in gazetteer.plain_hours.items():
            for (a, first), (b, last) in product(borrowers[start], borrowers[end]):
                if a.square != b.square and (pair := (a.index, b.index)) not in self._known:
                    found[pair] = min(found.get(pair, inf), first + lent + last)
        return found
