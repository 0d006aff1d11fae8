"""The course most likely to pass every check first time; among equals, the quickest."""

from collections import ChainMap
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import cache, partial
from math import inf, log
from typing import NamedTuple

from navicomp.atlas.galaxy.worlds import World
from navicomp.atlas.search import Search
from navicomp.engine.course import Stage
from navicomp.games.ffg.hops import Hop
from navicomp.games.ffg.joins import Joins, tracked
from navicomp.games.ffg.legs import price
from navicomp.games.ffg.model import USUAL_POINT, FfgState
from navicomp.games.ffg.pool import lane_class
from navicomp.games.ffg.records import KNOWN_ROUTE, FfgScene, known_route, steps_aged
from navicomp.games.ffg.routes import Network, Run

# A risk is -log(chance) as a whole number, so that equal risks tie in whatever order they add.
_RISK_UNITS = 10**12
_HOPELESS = 1e-300

# The risk so far, and then the hours.
_Cost = tuple[float, float]
# Gives a leg with its track, which is slow to find and seldom needed.
_Leg = Callable[[], Hop]
# Where the ship is, and the route that brought it there.
_At = tuple[str, str | None]


class _Unchecked(NamedTuple):
    """A joining leg whose `risk` was counted as if it met no obstacle."""

    to: _At
    leg: _Leg
    risk: int


_State = _At | _Unchecked
_Step = tuple[_State, _Cost, _Leg | None]


def all_that_sets_the_dice(scene: FfgScene, state: FfgState, stage: Stage[World]) -> Hashable:
    """Return what must be the same for one stage to have the same safest course again."""
    orders = state.orders
    points = orders.depart if stage.first else None, orders.arrive if stage.last else None
    return (
        (state.ship, state.navigator, replace(orders, depart=USUAL_POINT, arrive=USUAL_POINT)),
        (points, steps_aged(scene), scene.ship_key, scene.records.stamp(KNOWN_ROUTE)),
        tuple((each["on"], each["target"], each["obstacle"]) for each in scene.counted_obstacles()),
    )


class _Sections:
    """A run, cut at each stretch between two stops that touches an obstacle."""

    def __init__(self, scene: FfgScene, run: Run) -> None:
        on_the_run = [
            (hazard["name"], hazard["obstacle"], scene.chart.extent(hazard["on"], hazard["target"]))
            for hazard in scene.obstacles(lambda: run.hop(0, len(run.worlds) - 1).track.touches())
        ]
        self._cuts: list[dict[str, int]] = []
        self.of_stop = [0]
        for at in range(len(run.worlds) - 1):
            if met := {name: dice for name, dice, extent in on_the_run if extent & run.touches(at)}:
                self._cuts.append(met)
            self.of_stop.append(len(self._cuts))

    def obstacle(self, a: int, b: int) -> int:
        """Return the dice that obstacles add to a leg between two stops."""
        first, last = sorted((self.of_stop[a], self.of_stop[b]))
        return sum(ChainMap(*self._cuts[first:last]).values())


class Safest:
    """Searches the major routes' stops, where a leg's cost is the risk of failing its check."""

    def __init__(
        self, scene: FfgScene, state: FfgState, stage: Stage[World], out: Joins, home: Joins
    ) -> None:
        self._scene, self._state, self._stage = scene, state, stage
        self._out, self._home, self._space = out, home, out.space
        self._origin, self._destination = out.world, home.world
        self._network = Network.of(self._space, scene.rules)
        self._stops = self._network.stop_worlds
        places = (self._origin, self._destination, *self._stops.values())
        self._places = {place.id: place for place in places}
        # All that each place adds to a check: its lanes, and the trip's jump or arrival point.
        ends = {self._origin.id: "first", self._destination.id: "last"}
        self._kinds = {p.id: (lane_class(scene.chart, p), ends.get(p.id)) for p in places}
        self._has_obstacles = bool(scene.counted_obstacles())
        self._knows_routes = bool(scene.records.all(KNOWN_ROUTE))
        self._sections = cache(partial(_Sections, scene))
        self._risks: dict[Hashable, int] = {}
        self._least_boarding: dict[Hashable, tuple[float, int]] = {}
        start: _At = (self._origin.id, None)
        self._last_legs = cache(self._legs_home)
        self._least_last_risk = min(self._last_risks(), default=0)
        self._search: Search[_State, _Cost, _Leg | None]
        self._search = Search(start, (0, 0.0), self._steps, self._least_in_all)

    def course(self) -> list[Hop]:
        """Return the legs of the safest course. There must be some way between the two ends."""
        legs = self._search.legs_to_goal(lambda state: state[0] == self._destination.id)
        return [leg() for leg in legs if leg]

    def _last_risks(self) -> Iterator[int]:
        """Yield the risk of each leg from a route's stop to the destination, with no obstacle."""
        goal = self._destination
        for stop in self._stops.values():
            if stop.id != goal.id:
                yield from (self._risk(hop) for hop in self._last_legs(stop.id))
        for run in self._network.runs:
            for world in set(run.worlds) - {goal.index} if goal.index in run.stops_at else ():
                yield self._risk(Hop(self._stops[world], goal, 0, route=run.name))

    def _least_in_all(self, state: _State, cost: _Cost) -> _Cost:
        place, _ = state.to if isinstance(state, _Unchecked) else state
        return cost if place == self._destination.id else (cost[0] + self._least_last_risk, cost[1])

    def _steps(self, state: _State, cost: _Cost) -> Iterator[_Step]:
        if isinstance(state, _Unchecked):
            # Obstacles only add risk, so a leg that loses without them needs no track.
            if self._search.improves(state.to, cost):
                hop = state.leg()
                obstacle = sum(
                    each["obstacle"] for each in self._scene.obstacles(hop.track.touches)
                )
                more = self._risk(hop, obstacle) - state.risk
                yield state.to, (cost[0] + more, cost[1]), None
            return
        here, came_by = self._places[state[0]], state[1]
        for hop, hours in self._joining_legs(here, came_by):
            assert hop.destination
            leg = partial(tracked, self._space, hop)
            to, risk = (hop.destination.id, None), self._risk(hop)
            onward = _Unchecked(to, leg, risk) if self._has_obstacles else to
            yield onward, (cost[0] + risk, cost[1] + hours), leg
        for run in self._network.runs:
            for stop in run.stops_at.get(here.index, ()) if run.name != came_by else ():
                yield from self._route_legs(run, stop, cost)

    def _joining_legs(self, here: World, came_by: str | None) -> Iterator[tuple[Hop, float]]:
        """Yield the banded legs from a place, with their hours and no tracks."""
        if here.id == self._origin.id:
            for there in (self._destination, *self._stops.values()):
                for hop in self._out.hops(there) if there.id != here.id else ():
                    yield hop, self._out.hours(hop)
        else:
            yield from ((hop, self._home.hours(hop)) for hop in self._last_legs(here.id))

    def _legs_home(self, place: str) -> list[Hop]:
        here, goal = self._places[place], self._destination
        return [Hop(here, goal, back.squares, back.on_lanes) for back in self._home.hops(here)]

    def _route_legs(self, run: Run, start: int, cost: _Cost) -> Iterator[_Step]:
        here, sections = self._stops[run.worlds[start]], self._sections(run)
        # A route's check is the same from anywhere in a section, so a riskier way onto one is of
        # use only for the stop that the safest way cannot ride to.
        boarding = run, sections.of_stop[start], self._kinds[here.id]
        least, boarded_at = self._least_boarding.setdefault(boarding, (cost[0], start))
        hours_to, risks = run.hours_from(start), dict[Hashable, int]()
        for end in [boarded_at] if cost[0] > least else range(len(run.worlds)):
            there = self._stops[run.worlds[end]]
            if (alike := (self._kinds[there.id], sections.of_stop[end])) not in risks:
                hop, leg = Hop(here, there, 0, route=run.name), partial(run.hop, start, end)
                risks[alike] = self._risk(hop, sections.obstacle(start, end), leg)
            to, total = (there.id, run.name), (cost[0] + risks[alike], cost[1] + hours_to[end])
            if total[1] < inf and there.id != self._origin.id and self._search.improves(to, total):
                yield to, total, partial(run.hop, start, end)

    def _risk(self, hop: Hop, obstacle: int = 0, with_track: _Leg | None = None) -> int:
        """Return the risk of failing a leg's check. Legs with the same dice are priced once.

        One that meets an `obstacle` can be priced only with its track.
        """
        scene, a, b = self._scene, hop.origin, hop.destination
        assert a and b
        known = known_route(scene, a, b) if self._knows_routes and not hop.route else None
        alike = (
            hop.route or scene.rules.bands[scene.rules.band_name(hop.squares)].difficulty,
            self._kinds[a.id],
            self._kinds[b.id],
            known["boosts"] + known["shortcuts"] if known else 0,
            obstacle,
        )
        if alike not in self._risks:
            first = self._stage.first and a.id == self._origin.id
            last = self._stage.last and b.id == self._destination.id
            hop = with_track() if with_track else hop
            chance = price(scene, self._state, hop.placed(first, last)).ranking_chance
            self._risks[alike] = round(-log(max(chance, _HOPELESS)) * _RISK_UNITS)
        return self._risks[alike]
