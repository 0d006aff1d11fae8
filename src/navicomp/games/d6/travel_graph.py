"""The search behind D6 estimates: lanes at their traffic, and open space as never travelled."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import chain, pairwise, product
from math import inf
from operator import add
from typing import NamedTuple

import rustworkx

from navicomp.atlas.galaxy.grid import Square, neighbours, squares_between
from navicomp.atlas.galaxy.space import Ends, Space
from navicomp.atlas.galaxy.worlds import Lane, World
from navicomp.atlas.search import cheapest_path
from navicomp.games.d6.rulebook import CHART_REGIONS, D6Rules

# Hours too small to matter, which break ties towards busy lanes, few stops and good ports.
_PER_STRETCH = 1e-9
_PER_STOP = 1e-3
# The figures that the sweeps to different goals may hold between them.
_MOST_HOURS_KEPT = 2_000_000
# In a path of worlds, a stretch of open space.
OFF_LANES = -1

# Two nodes, and the hours from the second to the first.
_Edge = tuple[int, int, float]


class _State(NamedTuple):
    """A point part of the way through a leg. `region` is the region of the last stop.

    A leg takes at least half a square's hours. Until it has `moved` that far, `owes` holds them.
    A way that `must_stop` cannot end until it has made a stop.
    """

    node: int
    region: str
    moved: bool = False
    owes: float = 0.0
    off_routes: bool = False
    must_stop: bool = False


_ARRIVED = _State(-1, "")


class TravelGraph:
    """The galaxy as a graph whose edges are hours of travel.

    Its nodes are the worlds, then two for each square: setting out from it, and flying in it.
    """

    def __init__(self, space: Space, rules: D6Rules, corners: tuple[Square, Square]) -> None:
        self.space, self.rules, self.galaxy = space, rules, space.galaxy
        self._hours = {
            traffic: float(rules.hours_per_square * rules.traffic_factor(traffic))
            for traffic in rules.traffic
        }
        columns, rows = (range(low, high + 1) for low, high in zip(*corners, strict=True))
        self._squares = [Square(column, row) for column, row in product(columns, rows)]
        self._first = len(self.galaxy)
        self._out = {square: self._first + 2 * at for at, square in enumerate(self._squares)}
        self._stops = set(chain.from_iterable(space.stretches))
        self._least_move = min(self._hours.values()) / 2
        if space.is_all_open:
            self._backwards = self._build()
        else:
            self._backwards = self._cut_from(self._within(space.all_open, rules, corners))
        self._edges_from = cache(self._list_edges)
        self._hours_to = lru_cache(_MOST_HOURS_KEPT // self._backwards.num_nodes())(
            self._search_back
        )

    @classmethod
    def of(cls, space: Space, rules: D6Rules, *ends: World) -> "TravelGraph":
        def corners(squares: list[Square]) -> tuple[Square, Square]:
            columns, rows = zip(*squares, strict=True)
            return Square(min(columns), min(rows)), Square(max(columns), max(rows))

        galaxy = space.galaxy
        known = galaxy.cached("corners", lambda: corners([*galaxy.worlds_in, ends[0].square]))
        # A way round blocked squares may have to pass outside all the worlds.
        margin = [step for square in space.blocked for step in neighbours(square)]
        box = corners([*known, *margin, *(end.square for end in ends)])
        return cls._within(space, rules, box)

    @classmethod
    def _within(cls, space: Space, rules: D6Rules, box: tuple[Square, Square]) -> "TravelGraph":
        return space.cached(("graph", rules, box), lambda: cls(space, rules, box))

    def hours_between(self, world: World) -> Callable[[int], float]:
        """The least hours between this world and any other, before the regional chart."""
        hours = self._hours_to(self._target(world))
        return lambda other: hours[self._source_of(other)]

    def by_detour(self, a: World, b: World, worlds: Sequence[int]) -> list[int]:
        """Return the worlds in reach, the least out of the way between two others first."""
        nodes = list(map(self._sources.__getitem__, worlds))
        out, home = (map(self._hours_to(self._target(end)).__getitem__, nodes) for end in (a, b))
        return [
            world
            for hours, world in sorted(zip(map(add, out, home), worlds, strict=True))
            if hours < inf
        ]

    def best_legs(
        self,
        a: World,
        b: World,
        may_stop: Callable[[int], bool] | None = None,
        *,
        must_stop: bool = False,
    ) -> list[list[int]]:
        """The quickest way, regional chart included, as the worlds that each leg passes.

        Its ends are left out. It is one leg, unless `may_stop` allows worlds to stop at.
        """
        target, watch_routes = self._target(b), self.rules.regional_figure != "first"
        start = a.index if a.index in self._stops else self._out[a.square]
        if may_stop or watch_routes or a.square == b.square:
            nodes = self._search(start, a, b, may_stop, must_stop)
        else:
            nodes = self._quickest_nodes(start, target)
        legs: list[list[int]] = [[]]
        for before, node in pairwise(nodes):
            if node == before:
                legs.append([])
            elif node < self._first or legs[-1][-1:] != [OFF_LANES]:
                legs[-1].append(node if node < self._first else OFF_LANES)
        if nodes and target == b.index:
            legs[-1].pop()
        return legs if nodes else []

    def _quickest_nodes(self, start: int, target: int) -> list[int]:
        """The nodes of the quickest way, for a trip on which the regional chart cannot vary."""
        to_go, nodes = self._hours_to(target), [start]
        if to_go[start] == inf:
            return []
        while nodes[-1] != target:
            edges = self._edges_from(nodes[-1])
            nodes.append(min([(hours + to_go[to], to) for to, hours, _ in edges])[1])
        return nodes

    def _search(
        self,
        start: int,
        a: World,
        b: World,
        may_stop: Callable[[int], bool] | None,
        must_stop: bool,
    ) -> list[int]:
        """The nodes of the quickest way, regional chart included. A stop is listed twice."""
        rules, target = self.rules, self._target(b)
        to_go = () if a.square == b.square else self._hours_to(target)
        region, goal = rules.chart_region(a.region), rules.chart_region(b.region)
        least = self.least_crossings(goal) if may_stop else {}
        watch_routes = rules.regional_figure != "first"

        def steps(state: _State) -> Iterator[tuple[_State, float]]:
            node, region, moved, owes, off, must_stop = state
            if moved or owes:
                if node == target and not must_stop:
                    yield _ARRIVED, owes + self._crossing(region, goal, off)
                if may_stop:
                    yield from self._stops_from(state, may_stop)
            for to, hours, traffic in self._edges_from(node):
                off_now = watch_routes and (off or traffic != "major")
                if moved or hours >= self._least_move:
                    yield _State(to, region, True, 0.0, off_now, must_stop), hours
                else:
                    least_hours = self._hours[traffic] / 2 if traffic else 0.0
                    yield (
                        _State(to, region, False, max(owes, least_hours), off_now, must_stop),
                        hours,
                    )

        def estimate(state: _State) -> float:
            if state is _ARRIVED or not to_go:
                return 0.0
            node = self._source_of(state.node) if state.node < self._first else state.node
            return to_go[node] + least.get(state.region, 0.0)

        first = _State(start, region, must_stop=must_stop)
        path = cheapest_path(first, lambda at: at is _ARRIVED, steps, estimate)
        return [state.node for state in path[:-1]]

    def least_hours(self, a: World, others: Iterable[World]) -> list[float]:
        """Quick figures that no way from a world to others can beat, before the regional chart."""
        a_square = 2 * self._least_move
        return [a_square * squares_between(a.square, other.square) for other in others]

    def least_crossings(self, goal: str) -> Mapping[str, float]:
        """The least that the regional chart can add from each region, with stops allowed."""
        return self._least_crossings.get(goal, {})

    @cached_property
    def _least_crossings(self) -> dict[str, dict[str, float]]:
        least = {
            a: {b: min(self._crossing(a, b, off) for off in (False, True)) for b in CHART_REGIONS}
            for a in CHART_REGIONS
        }
        for stop, a, b in product(CHART_REGIONS, repeat=3):
            least[a][b] = min(least[a][b], least[a][stop] + least[stop][b])
        return least

    def _stops_from(
        self, state: _State, may_stop: Callable[[int], bool]
    ) -> Iterator[tuple[_State, float]]:
        node = state.node
        if node >= self._first:
            at, flying = divmod(node - self._first, 2)
            for world in self.galaxy.worlds_in.get(self._squares[at], ()) if flying else ():
                if world not in self._stops and self.space.is_open(world) and may_stop(world):
                    yield state._replace(node=world), 0.0
            return
        region = self.rules.chart_region(self.galaxy.columns["region"][node])
        # A stop helps by changing region, or by leaving the off-route part of the way behind.
        helps = region != state.region or state.off_routes or state.must_stop
        if helps and (region or not state.region) and may_stop(node):
            port = self.galaxy.columns["starport"][node].removesuffix("?") or "standard"
            nuisance = _PER_STOP * (1 + self.rules.ports[port].destination / 100)
            crossing = self._crossing(state.region, region, state.off_routes)
            yield _State(node, region), state.owes + crossing + nuisance

    def _list_edges(self, node: int) -> list[tuple[int, float, str]]:
        """Each next node, its hours, and the traffic of the lane to it, if there is one."""
        if node < self._first and node not in self._stops:
            return [(self._source_of(node), 0.0, "")]
        edges = []
        for to, _, hours in self._backwards.in_edges(node):
            lane = self.space.lane_between(node, to)
            edges.append((to, hours, lane.traffic if lane else ""))
        return edges

    def _crossing(self, a: str, b: str, off_routes: bool) -> float:
        return float(self.rules.crossing_hours(a, b, off_routes=off_routes))

    def _source_of(self, world: int) -> int:
        return world if world in self._stops else self._out[self.galaxy.squares[world]]

    @cached_property
    def _sources(self) -> list[int]:
        return list(map(self._source_of, range(self._first)))

    def _target(self, world: World) -> int:
        return world.index if world.index in self._stops else self._out[world.square] + 1

    def _search_back(self, target: int) -> Sequence[float]:
        """The hours from each node to the target, which are endless if there is no way."""
        lengths = rustworkx.digraph_dijkstra_shortest_path_lengths(self._backwards, target, float)
        to_go = array("d", [inf]) * self._backwards.num_nodes()
        for node, hours in lengths.items():
            to_go[node] = hours
        to_go[target] = 0.0
        return to_go

    def _build(self) -> "rustworkx.PyDiGraph[None, float]":
        """The graph with its edges reversed, so that one sweep gives all the hours to a goal."""
        edges = [(*ends, self._along(ends, lane)) for ends, lane in self.space.stretches.items()]
        edges += [(b, a, hours) for a, b, hours in edges]
        edges += chain.from_iterable(map(self._edges_off_lanes, self._stops))
        edges += chain.from_iterable(map(self._edges_of_square, self._squares))
        graph: rustworkx.PyDiGraph[None, float] = rustworkx.PyDiGraph()
        graph.add_nodes_from([None] * (self._first + 2 * len(self._out)))
        graph.add_edges_from(edges)
        return graph

    def _cut_from(self, whole: "TravelGraph") -> "rustworkx.PyDiGraph[None, float]":
        """A copy of the graph in which nothing is closed, less all that is closed here."""
        space, graph = self.space, whole._backwards.copy()
        for (a, b), lane in space.changed_stretches.items():
            for ends in ((a, b), (b, a)):
                if lane:
                    graph.update_edge(*ends, self._along(ends, lane))
                else:
                    graph.remove_edge(*ends)
        for stop in whole._stops - self._stops:
            graph.remove_edges_from([(a, b) for a, b, _ in self._edges_off_lanes(stop)])
        for node in (self._out[square] for square in space.blocked):
            for a, b, _ in graph.in_edges(node):
                graph.remove_edge(a, b)
            for a, b, _ in graph.incident_edge_index_map(node + 1, all_edges=True).values():
                graph.remove_edge(a, b)
        return graph

    def _along(self, ends: Ends, lane: Lane) -> float:
        a, b = map(self.galaxy.squares.__getitem__, ends)
        return (squares_between(a, b) + _PER_STRETCH) * self._hours[lane.traffic]

    def _edges_off_lanes(self, stop: int) -> list[_Edge]:
        node = self._out[self.galaxy.squares[stop]]
        return [(node, stop, _PER_STRETCH * self._hours["never"]), (stop, node + 1, 0.0)]

    def _edges_of_square(self, square: Square) -> Iterator[_Edge]:
        out, node, never = self._out, self._out[square], self._hours["never"]
        yield node + 1, node, never / 2
        for step in neighbours(square):
            if step in out:
                yield from [(out[step] + 1, node, never), (out[step] + 1, node + 1, never)]
