"""The course most likely to pass every check first time; among equals, the quickest."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from math import log

from navicomp.atlas.galaxy.chart import World
from navicomp.atlas.search import Search
from navicomp.engine.course import Stage
from navicomp.games.ffg.hops import Hop
from navicomp.games.ffg.joins import Joins, tracked
from navicomp.games.ffg.legs import price
from navicomp.games.ffg.model import FfgState
from navicomp.games.ffg.pool import lane_class
from navicomp.games.ffg.records import FfgScene, known_route
from navicomp.games.ffg.routes import Network

# A risk is -log(chance) as a whole number, so that equal risks tie in whatever order they add.
_RISK_UNITS = 10**12
_HOPELESS = 1e-300

# Where the ship is, and the route that brought it there.
_State = tuple[str, str | None]
# The risk so far, and then the hours.
_Cost = tuple[float, float]
# A leg with no track yet, its hours, and a way to get it with its track.
Candidate = tuple[Hop, float, Callable[[], Hop]]


class Safest:
    """Searches the major routes' stops, where a leg's cost is the risk of failing its check."""

    def __init__(
        self, scene: FfgScene, state: FfgState, stage: Stage[World], out: Joins, home: Joins
    ) -> None:
        self._scene, self._state, self._stage = scene, state, stage
        self._out, self._home, self._space = out, home, out.space
        self._origin, self._destination = out.world, home.world
        self._network = Network.of(self._space, scene.rules)
        self._stops = {stop: scene.chart.world(stop) for stop in sorted(self._network.stops)}
        places = (self._origin, self._destination, *self._stops.values())
        self._places = {place.id: place for place in places}
        self._lanes = {place.id: lane_class(scene.chart, place) for place in places}
        self._risks: dict[Hashable, int] = {}
        start: _State = (self._origin.id, None)
        self._search: Search[_State, _Cost, Hop] = Search(start, (0, 0.0), self._steps)

    def course(self) -> list[Hop]:
        """Return the legs of the safest course. There must be some way between the two ends."""
        return self._search.legs_to_goal(lambda state: state[0] == self._destination.id)

    def _steps(self, state: _State, cost: _Cost) -> Iterator[tuple[_State, _Cost, Hop]]:
        (place, came_by), (risk, hours) = state, cost
        for hop, time, with_track in self._legs_from(self._places[place], came_by):
            assert hop.destination
            to = hop.destination.id, hop.route
            # Obstacles only add risk, so a leg that loses without them needs no track.
            if self._search.improves(to, (risk + self._risk(hop), hours + time)):
                leg = with_track()
                yield to, (risk + self._risk(leg), hours + time), leg

    def _legs_from(self, here: World, came_by: str | None) -> Iterator[Candidate]:
        if here.id == self._origin.id:
            for there in (self._destination, *self._stops.values()):
                for hop in self._out.hops(there) if there.id != here.id else ():
                    yield hop, self._out.hours(hop), partial(tracked, self._space, hop)
        else:
            for back in self._home.hops(here):
                hop = back._replace(origin=here, destination=self._destination)
                yield hop, self._home.hours(hop), partial(tracked, self._space, hop)
        for run, a, b in self._network.legs_from(here.index, came_by):
            if run.worlds[b] != self._origin.index:
                hop = Hop(here, self._stops[run.worlds[b]], 0, route=run.name)
                yield hop, run.hours(a, b), partial(run.hop, a, b)

    def _risk(self, hop: Hop) -> int:
        """Return the risk of failing a leg's check. Legs with the same dice are priced once."""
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
            chance = price(scene, self._state, hop.placed(first, last)).ranking_chance
            self._risks[alike] = round(-log(max(chance, _HOPELESS)) * _RISK_UNITS)
        return self._risks[alike]
