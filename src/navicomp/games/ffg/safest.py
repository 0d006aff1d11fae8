"""The course most likely to pass every check first time; among equals, the quickest."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from heapq import heappop, heappush
from itertools import count
from math import inf, log

from navicomp.atlas.galaxy.chart import World
from navicomp.engine.course import Stage
from navicomp.games.ffg.hops import Hop
from navicomp.games.ffg.joins import Joins, tracked
from navicomp.games.ffg.legs import price
from navicomp.games.ffg.pool import lane_class
from navicomp.games.ffg.records import FfgScene, known_route
from navicomp.games.ffg.requests import FfgTrip
from navicomp.games.ffg.routes import Network

# A risk is -log(chance) as a whole number, so that equal risks tie in whatever order they add.
_RISK_UNITS = 10**12
_HOPELESS = 1e-300

# Where the ship is, and the route that brought it there.
_State = tuple[str, str | None]
# A leg with no track yet, its hours, and a way to get it with its track.
_Step = tuple[Hop, float, Callable[[], Hop]]


class Safest:
    """Dijkstra over the routes' stops, where a leg costs the risk that its real dice give it."""

    def __init__(
        self, scene: FfgScene, request: FfgTrip, stage: Stage[World], out: Joins, home: Joins
    ) -> None:
        self._scene, self._request, self._stage = scene, request, stage
        self._out, self._home, self._space = out, home, out.space
        self._origin, self._destination = out.world, home.world
        self._network = Network.of(self._space, scene.rules)
        self._stops = {stop: scene.chart.world(stop) for stop in sorted(self._network.stops)}
        places = (self._origin, self._destination, *self._stops.values())
        self._lanes = {place.id: lane_class(scene.chart, place) for place in places}
        self._risks: dict[Hashable, int] = {}

    def course(self) -> list[Hop]:
        """The two ends must have some way between them."""
        best: dict[_State, tuple[float, float]] = {}
        done: set[_State] = set()
        order = count()
        queue: list[tuple[int, float, int, list[Hop], World]] = []
        risk, hours, hops, here = 0, 0.0, list[Hop](), self._origin
        while here.id != self._destination.id:
            route = hops[-1].route if hops else None
            for hop, time, traced in () if (here.id, route) in done else self._steps(here, route):
                assert hop.destination
                to = hop.destination.id, hop.route
                to_beat = best.get(to, (inf, inf))
                # Obstacles only add risk, so a leg that loses without them needs no track.
                if (risk + self._risk(hop), hours + time) < to_beat:
                    leg = traced()
                    if (cost := (risk + self._risk(leg), hours + time)) < to_beat:
                        best[to] = cost
                        heappush(queue, (*cost, next(order), [*hops, leg], hop.destination))
            done.add((here.id, route))
            risk, hours, _, hops, here = heappop(queue)
        return hops

    def _steps(self, here: World, came_by: str | None) -> Iterator[_Step]:
        if here.id == self._origin.id:
            for there in (self._destination, *self._stops.values()):
                for hop in self._out.hops(there) if there.id != here.id else ():
                    yield hop, self._out.hours(hop), partial(tracked, self._space, hop)
        elif came_by:
            for back in self._home.hops(here):
                hop = back._replace(origin=here, destination=self._destination)
                yield hop, self._home.hours(hop), partial(tracked, self._space, hop)
        for run in self._network.runs:
            for a in run.stops_at.get(here.index, ()) if run.name != came_by else ():
                for b, world in enumerate(run.worlds):
                    if world not in (here.index, self._origin.index):
                        hop = Hop(here, self._stops[world], 0, route=run.name)
                        yield hop, run.hours(a, b), partial(run.hop, a, b)

    def _risk(self, hop: Hop) -> int:
        """Legs that are alike in all that gives dice are priced once."""
        scene, a, b = self._scene, hop.origin, hop.destination
        assert a and b
        first = self._stage.first and a.id == self._origin.id
        last = self._stage.last and b.id == self._destination.id
        known = None if hop.route else known_route(scene, a, b)
        alike = (
            hop.route or scene.rules.bands[scene.rules.band_name(hop.squares)].difficulty,
            (first, self._lanes[a.id]),
            (last, self._lanes[b.id]),
            known["boosts"] + known["shortcuts"] if known else 0,
            sum(hazard["obstacle"] for hazard in scene.obstacles(hop.track.touches)),
        )
        if alike not in self._risks:
            chance = price(scene, self._request, hop.placed(first, last)).ranking_chance
            self._risks[alike] = round(-log(max(chance, _HOPELESS)) * _RISK_UNITS)
        return self._risks[alike]
