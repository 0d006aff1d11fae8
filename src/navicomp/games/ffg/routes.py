"""The major routes as a network, and the cheapest chains of legs along them."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import accumulate, groupby, pairwise
from math import inf
from operator import add
from typing import NamedTuple

from navicomp.atlas.galaxy.space import Space
from navicomp.atlas.galaxy.worlds import Lane, World
from navicomp.atlas.search import Search
from navicomp.games.ffg.hops import QUARTERS, Hop, route_hours
from navicomp.games.ffg.rulebook import FfgRules, Route

# Added to each leg, so that of two equally quick courses the one with fewer checks wins.
PER_LEG = 1e-6
# Less than this apart, two costs are a tie.
TIE = PER_LEG / 2


class Group:
    """Neighbouring stops of a run in one square, and the hours to each group along the run."""

    def __init__(self, worlds: frozenset[int]) -> None:
        self.worlds = worlds
        self.hours_to: dict[Group, float] = {}


class Run:
    """An unbroken length of one major route. Stops are numbered along it."""

    def __init__(
        self, space: Space, name: str, route: Route, lane: Lane, worlds: Sequence[int]
    ) -> None:
        self.space, self.name, self.lane, self.worlds = space, name, lane, worlds
        # A route that loops calls at a world more than once.
        self.stops_at: dict[int, list[int]] = {}
        for stop, world in enumerate(worlds):
            self.stops_at.setdefault(world, []).append(stop)
        self.at = [0, *accumulate(space.squares_apart(a, b) for a, b in pairwise(worlds))]
        self._whole = len(worlds) == len(lane.paths[0])
        self._full = float(route.full) + PER_LEG
        self._hours = [float(route_hours(route, 0)) + PER_LEG]
        while self._hours[-1] < self._full and len(self._hours) <= self.at[-1]:
            self._hours.append(float(route_hours(route, len(self._hours))) + PER_LEG)
        # What the stretch from each stop to the next touches.
        self.touches = cache(lambda a: space.lane_track(worlds[a : a + 2], lane).touches())
        self.hours_from = cache(lambda a: [self.hours(a, b) for b in range(len(worlds))])

    def end_to_end(self, a: int, b: int) -> bool:
        return self._whole and abs(a - b) == len(self.worlds) - 1

    def hours(self, a: int, b: int) -> float:
        return inf if self.worlds[a] == self.worlds[b] else self._hours_between(a, b)

    def groups(self) -> list[Group]:
        """Return the stops, grouped where they are equally far from all others."""
        last = len(self.worlds) - 1
        # Each end is alone, since end to end has its own figure.
        alike = groupby(range(last + 1), lambda stop: (self.at[stop], stop == 0, stop == last))
        grouped = [list(stops) for _, stops in alike]
        groups = [Group(frozenset(self.worlds[stop] for stop in stops)) for stops in grouped]
        for a, here in zip(grouped, groups, strict=True):
            for b, there in zip(grouped, groups, strict=True):
                here.hours_to[there] = self._hours_between(a[0], b[0])
        return groups

    def _hours_between(self, a: int, b: int) -> float:
        squares = abs(self.at[a] - self.at[b])
        if squares >= len(self._hours) or self.end_to_end(a, b):
            return self._full
        return self._hours[squares]

    def hop(self, a: int, b: int) -> Hop:
        stops = self.worlds[a : b + 1] if a < b else self.worlds[b : a + 1][::-1]
        world = self.space.galaxy.world
        return Hop(
            world(stops[0]),
            world(stops[-1]),
            abs(self.at[a] - self.at[b]),
            route=self.name,
            quarters=QUARTERS if self.end_to_end(a, b) else None,
            track=self.space.lane_track(stops, self.lane),
        )


class Timetable:
    """The stops of a run that are worth boarding or leaving at, and the hours between them.

    Neighbouring stops in one square are equally far from everywhere, so the first and last of
    them can stand for the rest. An end of the run cannot, since end to end has its own figure.
    """

    def __init__(self, run: Run, needed: Collection[int]) -> None:
        at, last = run.at, len(run.at) - 1
        self.run = run
        self.stops = [
            stop
            for stop, world in enumerate(run.worlds)
            if not 1 < stop < last - 1 or at[stop - 1] != at[stop + 1] or world in needed
        ]
        self.worlds = [run.worlds[stop] for stop in self.stops]
        self.hours = [[run.hours(a, b) for b in self.stops] for a in self.stops]


# A run, with the stops where it is joined and left.
RunLeg = tuple[Run, int, int]


class _Stop(NamedTuple):
    """A row of one timetable, where the ship is either boarding that run or leaving it."""

    leaving: bool
    table: int
    row: int


# Before the ship has joined any route.
_START = _Stop(False, -1, -1)


class Chain(NamedTuple):
    """Legs along major routes, one after another, and the total cost of the trip."""

    cost: float
    legs: tuple[RunLeg, ...]


class Network:
    """The open runs of the major routes, and the junctions where they meet."""

    def __init__(self, space: Space, rules: FfgRules) -> None:
        self.runs = [
            Run(space, name, route, lane, worlds)
            for name, route in rules.routes.items()
            if (lane := space.galaxy.lookup_lane(name))
            for worlds in _unbroken(space, lane)
        ]
        routes_at = Counter(world for run in self.runs for world in run.stops_at)
        self.stops = frozenset(routes_at)
        self._galaxy = space.galaxy
        self.junctions = frozenset(world for world, routes in routes_at.items() if routes > 1)
        self._tables = [Timetable(run, self.junctions) for run in self.runs]
        # A plan for jobs sets out from each place many times.
        self._boardings = lru_cache(maxsize=256)(self._search_boardings)
        self._changes = lru_cache(maxsize=16)(self._find_changes)

    @classmethod
    def of(cls, space: Space, rules: FfgRules) -> "Network":
        return space.cached(("routes", rules), lambda: cls(space, rules))

    @cached_property
    def stop_worlds(self) -> dict[int, World]:
        """The world at each stop, by its index."""
        return {stop: self._galaxy.world(stop) for stop in sorted(self.stops)}

    @cached_property
    def groups_at(self) -> dict[int, list[Group]]:
        """The groups that each stop belongs to."""
        found: dict[int, list[Group]] = {}
        for group in (group for run in self.runs for group in run.groups()):
            for world in group.worlds:
                found.setdefault(world, []).append(group)
        return found

    def timetables(self, *ends: int) -> list[Timetable]:
        """Return a timetable for each run, with any of these worlds that the run calls at."""
        return [
            Timetable(table.run, self.junctions | set(ends))
            if any(end in table.run.stops_at and end not in table.worlds for end in ends)
            else table
            for table in self._tables
        ]

    def between(self, a: int, b: int) -> list[RunLeg]:
        """Return each single leg along a route from one world to another, quickest first."""
        legs = [
            (run, start, end)
            for run in self.runs
            for start in run.stops_at.get(a, ())
            for end in run.stops_at.get(b, ())
        ]
        return sorted(legs, key=lambda leg: leg[0].hours(leg[1], leg[2]))

    def legs_from(self, world: int, came_by: str | None) -> Iterator[RunLeg]:
        """Yield each leg from a world along any route but the one that the ship came by."""
        for run in self.runs:
            for a in run.stops_at.get(world, ()) if run.name != came_by else ():
                yield from ((run, a, b) for b, to in enumerate(run.worlds) if to != world)

    def chains(
        self,
        tables: Sequence[Timetable],
        join: Sequence[Sequence[float]],
        leave: Sequence[Sequence[float]],
        per_check: float,
    ) -> list[Chain]:
        """Return the cheapest chain for each first and last run, cheapest first.

        `join` and `leave` are the costs of getting to and away from each timetable's stops.
        Each leg along a route costs its hours and `per_check`.
        """
        changes = self._changes(tuple(tables))
        last_legs = {(on, row): _cheapest(leave[on], tables[on].hours[row]) for on, row in changes}
        best: dict[tuple[int, int, bool], Chain] = {}
        for first, table in enumerate(tables):
            if min(join[first]) == inf:
                continue
            if min(leave[first]) < inf:
                reach = [min(map(add, join[first], row)) for row in table.hours]
                cost, off = _cheapest(reach, leave[first])
                start = _cheapest(join[first], table.hours[off])[1]
                best[first, first, True] = Chain(cost + per_check, (_leg(table, start, off),))
            boardings = self._boardings(tuple(tables), first, tuple(join[first]), per_check)
            for cost, legs, on, row in boardings:
                rest, off = last_legs[on, row]
                cost += rest + per_check
                if (first, on, False) not in best or cost < best[first, on, False].cost:
                    best[first, on, False] = Chain(cost, (*legs, _leg(tables[on], row, off)))
        return sorted((chain for chain in best.values() if chain.cost < inf), key=lambda c: c.cost)

    def _find_changes(
        self, tables: Sequence[Timetable]
    ) -> dict[tuple[int, int], list[tuple[int, int]]]:
        """Return each junction's rows in other routes' timetables, by its row in one."""
        rows: dict[int, list[tuple[int, int]]] = {}
        for on, table in enumerate(tables):
            for row, world in enumerate(table.worlds):
                if world in self.junctions:
                    rows.setdefault(world, []).append((on, row))
        return {
            here: [
                there for there in shared if tables[there[0]].run.name != tables[here[0]].run.name
            ]
            for shared in rows.values()
            for here in shared
        }

    def _search_boardings(
        self, tables: tuple[Timetable, ...], first: int, join: Sequence[float], per_check: float
    ) -> list[tuple[float, tuple[RunLeg, ...], int, int]]:
        """Return the cheapest way onto each run at each junction, starting on run `first`.

        Each is its cost, the legs before the change, and the timetable and row that are boarded.
        """
        changes = self._changes(tables)
        junction_rows: dict[int, list[int]] = {}
        for on, row in changes:
            junction_rows.setdefault(on, []).append(row)
        leaving_at = {(on, row): _Stop(True, on, row) for on, row in changes}

        def steps(stop: _Stop, cost: float) -> Iterator[tuple[_Stop, float, RunLeg | None]]:
            leaving, on, row = stop
            if stop is _START:
                for off in junction_rows.get(first, ()):
                    total, start = _cheapest(join, tables[first].hours[off])
                    if total < inf:
                        leg = _leg(tables[first], start, off)
                        yield leaving_at[first, off], total + per_check, leg
            elif leaving:
                for onto, at in changes[on, row]:
                    yield _Stop(False, onto, at), cost, None
            else:
                hours = tables[on].hours[row]
                for off in junction_rows[on]:
                    total, there = cost + hours[off] + per_check, leaving_at[on, off]
                    if total < search.costs.get(there, inf):
                        yield there, total, _leg(tables[on], row, off)

        # Ties go to the route that the rules list first, and then to its earlier stop.
        search: Search[_Stop, float, RunLeg | None]
        search = Search(_START, 0.0, steps, lambda stop, cost: (cost, stop))
        return [
            (cost, tuple(filter(None, search.legs_to(stop))), stop.table, stop.row)
            for stop, cost in search
            if stop is not _START and not stop.leaving
        ]


def _leg(table: Timetable, start: int, off: int) -> RunLeg:
    return table.run, table.stops[start], table.stops[off]


def _cheapest(costs: Sequence[float], more: Sequence[float]) -> tuple[float, int]:
    """Return the least sum of two matching entries, and its position in the lists."""
    totals = list(map(add, costs, more))
    least = min(totals)
    return least, totals.index(least)


def _unbroken(space: Space, lane: Lane) -> list[list[int]]:
    """Return a route's main line, cut wherever it meets something to avoid."""
    line = lane.paths[0]
    lengths = [[line[0]]]
    for a, b in pairwise(line):
        if space.can_fly(a, b, lane):
            lengths[-1].append(b)
        else:
            lengths.append([b])
    return [worlds for worlds in lengths if len(worlds) > 1]
