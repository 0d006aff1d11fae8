"""Distances through a galaxy, along its lanes and across open space, keeping out of hazards."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise, product, starmap
from typing import Any, NamedTuple, TypeVar, cast

import rustworkx

from navicomp.atlas.chart import Avoid
from navicomp.atlas.galaxy.chart import Galaxy
from navicomp.atlas.galaxy.detours import Detours
from navicomp.atlas.galaxy.grid import Point, Square, read_square, squares_between, squares_crossed
from navicomp.atlas.galaxy.worlds import Lane, World
from navicomp.core.cache import Recent

T = TypeVar("T")
# The two stops of a stretch of lane, lower index first.
Ends = tuple[int, int]

# Added to each stretch, so that of two walks of equal squares the one with fewer stops wins.
_TIE_BREAK = 1e-6

# Many walks are equally short. Weighting the squares still to go a little more than those walked
# picks the one that closes on its goal soonest, and is too small to make a walk a square longer.
_WEIGHT_TO_GO = 1.001

# Each set of things to avoid has graphs of its own, of about 1 kB a world, in a server that runs
# all evening. This keeps 128 sets of a small galaxy, and 6 of one with 50,000 worlds.
_WORLDS_KEPT, _LEAST_WEIGHT = 320_000, 2_500
_spaces: Recent["Space"] = Recent(_WORLDS_KEPT, lambda space: max(len(space.galaxy), _LEAST_WEIGHT))


class LaneName(NamedTuple):
    id: str
    name: str


class Track(NamedTuple):
    """Where a leg goes: its worlds and deep-space turning points in order, and its lanes."""

    places: tuple[str, ...] = ()
    squares: tuple[Square, ...] = ()
    lanes: tuple[LaneName, ...] = ()
    points: tuple[Point, ...] = ()

    def touches(self) -> Avoid:
        """Return its places and lanes, and the squares that the map's line for it crosses."""
        return _touched_by(self)


# Each check of a course against a hazard asks again.
@lru_cache(maxsize=2048)
def _touched_by(track: Track) -> Avoid:
    crossed = set(track.squares).union(*starmap(squares_crossed, pairwise(track.points)))
    return frozenset(
        [("place", place) for place in track.places]
        + [("lane", lane.id) for lane in track.lanes]
        + [("square", str(square)) for square in crossed]
    )


class Space:
    """A galaxy with some squares, lanes and worlds closed. Worlds are given by their index."""

    def __init__(self, galaxy: Galaxy, avoid: Avoid, straight_line: bool) -> None:
        self.galaxy: Galaxy = galaxy
        self.straight_line = straight_line
        self.blocked = frozenset(read_square(name) for on, name in avoid if on == "square")
        self.closed_lanes = frozenset(name for on, name in avoid if on == "lane")
        self.closed_worlds = frozenset(
            galaxy.index[name] for on, name in avoid if on == "place" and name in galaxy.index
        )
        self.lane_squares_from = lru_cache(maxsize=32)(self._lane_squares_from)
        self._stretches_in = lru_cache(maxsize=None)(self._list_stretches_in)
        self._detours = Detours(self.blocked)
        self._cached, self.is_all_open = Recent[Any](16), not avoid

    @classmethod
    def of(cls, galaxy: Galaxy, avoid: Avoid, straight_line: bool = False) -> "Space":
        key = galaxy, avoid, straight_line
        return _spaces.get(key, lambda: cls(*key))

    def cached(self, key: Hashable, build: Callable[[], T]) -> T:
        """Return something derived from this space, such as a graph, which lasts as long as it."""
        found: T = self._cached.get(key, build)
        return found

    def is_open(self, world: int) -> bool:
        return world not in self.closed_worlds and self.galaxy.squares[world] not in self.blocked

    def can_fly(self, a: int, b: int, lane: Lane) -> bool:
        """Whether the stretch between two neighbouring stops is clear of all that is avoided."""
        return lane.id not in self.closed_lanes and (min(a, b), max(a, b)) not in self._cut

    @cached_property
    def stretches(self) -> dict[Ends, Lane]:
        """The busiest open lane between each pair of neighbouring stops."""
        if self.is_all_open:
            return {ends: lanes[-1] for ends, lanes in self.galaxy.stretches.items()}
        stretches = self.all_open.stretches.copy()
        for ends, lane in self.changed_stretches.items():
            if lane:
                stretches[ends] = lane
            else:
                del stretches[ends]
        return stretches

    @cached_property
    def changed_stretches(self) -> dict[Ends, Lane | None]:
        """The stretches whose busiest lane is closed, each with the busiest that is still open."""
        changed: dict[Ends, Lane | None] = dict.fromkeys(self._cut)
        for ends, lanes in self.galaxy.stretches.items() if self.closed_lanes else ():
            if lanes[-1].id in self.closed_lanes:
                still_open = (lane for lane in reversed(lanes) if self.can_fly(*ends, lane))
                changed[ends] = next(still_open, None)
        return changed

    @cached_property
    def closed_stretches(self) -> list[Ends]:
        return [ends for ends, lane in self.changed_stretches.items() if not lane]

    @cached_property
    def _cut(self) -> set[Ends]:
        """The stretches that touch a closed world or a blocked square."""
        worlds = self.closed_worlds
        stretches = self.galaxy.stretches if worlds else {}
        at_worlds = {(a, b) for a, b in stretches if a in worlds or b in worlds}
        return at_worlds.union(*(self.all_open._stretches_in(each) for each in self.blocked))

    def _list_stretches_in(self, square: Square) -> list[Ends]:
        squares, point = self.galaxy.squares, self.galaxy.point
        return [
            (a, b)
            for a, b in self._stretches_near[square]
            if square in (squares[a], squares[b]) or square in squares_crossed(point(a), point(b))
        ]

    @cached_property
    def _stretches_near(self) -> dict[Square, list[Ends]]:
        """For each square, the stretches that could pass through it, going by their ends."""
        squares, by_ends = self.galaxy.squares, defaultdict(list)
        near: dict[Square, list[Ends]] = defaultdict(list)
        for a, b in self.galaxy.stretches:
            by_ends[squares[a], squares[b]].append((a, b))
        for corners, stretches in by_ends.items():
            sides = (range(min(ends), max(ends) + 1) for ends in zip(*corners, strict=True))
            for square in product(*sides):
                near[Square(*square)] += stretches
        return near

    def lane_between(self, a: int, b: int) -> Lane | None:
        return self.stretches.get((a, b) if a < b else (b, a))

    @cached_property
    def stretches_from(self) -> list[Sequence[tuple[int, int]]]:
        """For each world, the stops next to it on an open lane, with the squares to each."""
        if self.is_all_open:
            onward: list[Sequence[tuple[int, int]]] = [()] * len(self.galaxy)
            changed: Iterable[int] = self.galaxy.lane_stops
        else:
            onward = self.all_open.stretches_from.copy()
            changed = {stop for ends in self.closed_stretches for stop in ends}
        for world in changed:
            onward[world] = [(stop, int(far)) for stop, far in self._graph.adj(world).items()]
        return onward

    @cached_property
    def all_open(self) -> "Space":
        """The same galaxy with nothing closed, whose graphs are copied and then cut."""
        return Space.of(self.galaxy, frozenset(), self.straight_line)

    def squares_apart(self, a: int, b: int) -> int:
        return squares_between(self.galaxy.squares[a], self.galaxy.squares[b], self.straight_line)

    def lane_path(self, a: int, b: int) -> list[int]:
        """The stops of the walk along lanes with the fewest squares; empty if there is none."""
        if a not in self.galaxy.lane_stops or b not in self.galaxy.lane_stops:
            return []
        graph = self._graph
        # The search starts at the end with fewer lanes around it, where it has less to try.
        near_a, near_b = (sum(map(graph.degree, graph.neighbors(end))) for end in (a, b))
        if near_b < near_a:
            return self.lane_path(b, a)[::-1]
        squares = self.galaxy.squares

        def to_go(world: int) -> float:
            return squares_between(squares[world], squares[b]) * _WEIGHT_TO_GO

        try:
            return list(
                rustworkx.graph_astar_shortest_path(graph, a, lambda w: w == b, float, to_go)
            )
        except rustworkx.NoPathFound:
            return []

    def lane_track(self, stops: Sequence[int], lane: Lane | None = None) -> Track:
        ids, squares = self.galaxy.columns["id"], self.galaxy.squares
        lanes = [lane] if lane else [self.lane_between(a, b) for a, b in pairwise(stops)]
        return Track(
            tuple([ids[stop] for stop in stops]),
            tuple([squares[stop] for stop in stops]),
            tuple(dict.fromkeys(LaneName(lane.id, lane.name) for lane in lanes if lane)),
            tuple(map(self.galaxy.point, stops)),
        )

    def open_squares(self, a: Square, b: Square) -> int | None:
        """Squares across open space, going round any that are blocked; None if walled off."""
        squares = squares_between(a, b, self.straight_line)
        if not self.blocked:
            return squares
        steps = self._detours.steps(a, b)
        return None if steps is None else max(squares, steps)

    def open_track(self, a: World, b: World) -> Track:
        """Return the way across open space: straight, or round the squares that are blocked."""
        turns = [] if self._is_clear(a.point, b.point) else self._turns(a, b)
        return Track(
            (a.id, *(f"@{turn}" for turn in turns), b.id),
            (a.square, *turns, b.square),
            points=(a.point, *(turn.middle for turn in turns), b.point),
        )

    def _is_clear(self, a: Point, b: Point) -> bool:
        return not self.blocked or self.blocked.isdisjoint(squares_crossed(a, b))

    def _turns(self, a: World, b: World) -> list[Square]:
        """Return the squares through whose middles a line between two worlds keeps clear."""
        walk = [a.square]
        for here, step in pairwise(self._detours.walk(a.square, b.square)):
            # A diagonal step past a blocked corner is drawn through the open square beside it.
            beside = {Square(here.column, step.row), Square(step.column, here.row)}
            walk += [*(beside - self.blocked if beside & self.blocked else ()), step]
        # Between two blocked corners, only a line from middle to middle gets through.
        if len(walk) < 3:
            return walk
        starts_clear = self._is_clear(a.point, walk[1].middle)
        ends_clear = self._is_clear(walk[-2].middle, b.point)
        return walk[1 if starts_clear else 0 : -1 if ends_clear else None]

    @cached_property
    def _graph(self) -> "rustworkx.PyGraph[int, float]":
        if not self.is_all_open:
            graph = self.all_open._graph.copy()
            graph.remove_edges_from(self.closed_stretches)
            return graph
        graph = rustworkx.PyGraph()
        graph.add_nodes_from(list(self.galaxy.index.values()))
        squares, straight = self.galaxy.squares, self.straight_line
        graph.add_edges_from(
            [
                (a, b, squares_between(squares[a], squares[b], straight) + _TIE_BREAK)
                for a, b in self.stretches
            ]
        )
        return graph

    def _lane_squares_from(self, world: int) -> Mapping[int, float]:
        """The squares along lanes to each other stop in reach, plus a fraction that breaks ties."""
        if world not in self.galaxy.lane_stops:
            return {}
        lengths = rustworkx.graph_dijkstra_shortest_path_lengths(self._graph, world, float)
        return cast("Mapping[int, float]", lengths)
