"""Finding D6 courses: one jump, staged hops that are quicker, and stops that are safer."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from math import inf

from navicomp.atlas.galaxy import World
from navicomp.atlas.space import Space
from navicomp.core.errors import BadInput, NoCourse
from navicomp.core.names import pick
from navicomp.rules.common.course import Stage
from navicomp.rules.d6.difficulty import Hop
from navicomp.rules.d6.durations import (
    Gazetteer,
    bare_standard,
    estimate,
    known_standard,
    standard_of,
)
from navicomp.rules.d6.legs import D6Leg, price
from navicomp.rules.d6.memory import ROUTE, D6Scene, saved_route
from navicomp.rules.d6.requests import D6Trip
from navicomp.rules.d6.skyway import Skyway

_GOOD_PORTS = ("imperial", "stellar", "standard")


def plan(scene: D6Scene, request: D6Trip, stage: Stage[World]) -> list[list[D6Leg]]:
    a, b = stage.origin, stage.destination
    told = request.hours or request.squares is not None or request.micro
    if told and request.via:
        raise BadInput("--hours, --squares and --micro describe one jump, so leave out --via")
    if not (a and b):
        return [_jump(scene, request, Hop(a, b, bare_standard(scene.rules, request)))]
    search = _Search(scene, request, stage, a, b)
    if not told and _is_blocked(scene, a, b):
        return [search.round_blockage()]
    direct = search.legs([a, b])
    if told or len(direct) > 1 or request.traffic or a.square == b.square:
        return [direct]
    return [direct, *search.staged(direct[0]), *search.safer(direct[0])]


def reach(scene: D6Scene, request: D6Trip, stage: Stage[World]) -> dict[str, float]:
    """One jump's hours to every world."""
    assert stage.origin
    galaxy, rules, origin = scene.chart, scene.rules, stage.origin
    space = Space.of(galaxy, stage.avoid)
    hours_to = Skyway.of(space, rules, origin).hours_between(origin)
    row = rules.chart_region(origin.region)
    crossings = {
        region: float(rules.crossing_hours(row, rules.chart_region(region), off_routes=True))
        for region in set(galaxy.columns["region"])
    }
    found = {at: hours_to(at) + crossings[r] for at, r in enumerate(galaxy.columns["region"])}
    # The sweep is only an estimate's: these worlds may have other figures.
    odd = set(galaxy.worlds_in.get(origin.square, ()))
    if (gazetteer := Gazetteer.of(scene)).lenders(origin):
        odd.update(*(galaxy.worlds_in[world[0].square] for world in gazetteer.worlds_in.values()))
    for key in scene.records.all(ROUTE):
        if origin.id in (ends := key.split("|")):
            odd.update(galaxy.index[end] for end in ends if end in galaxy.index)
    if rules.regional_figure != "first":
        odd.update(*(lane.paths[0] for lane in galaxy.lanes.values() if lane.traffic == "major"))
    for world in map(galaxy.world, odd - {origin.index}):
        if _is_blocked(scene, origin, world):
            found[world.index] = inf
        elif known := known_standard(scene, origin, world):
            found[world.index] = float(known.hours)
        elif found[world.index] < inf and (
            world.square == origin.square or rules.regional_figure != "first"
        ):
            found[world.index] = float(estimate(rules, space, world, origin).hours)
    drive, ids = float(request.drive_in_use("text")[0]), galaxy.columns["id"]
    return {
        ids[at]: round(h, 3) * drive for at, h in found.items() if h < inf and at != origin.index
    }


class _Search:
    def __init__(
        self, scene: D6Scene, request: D6Trip, stage: Stage[World], a: World, b: World
    ) -> None:
        self.scene, self.request, self.stage, self.a, self.b = scene, request, stage, a, b
        self.space = Space.of(scene.chart, stage.avoid)
        self._gazetteer = Gazetteer.of(scene).worlds_in

    def legs(self, stops: Sequence[World], paths: Sequence[Sequence[int]] = ()) -> list[D6Leg]:
        legs = []
        for at, (a, b) in enumerate(pairwise(stops)):
            path = paths[at] if paths else None
            standard = standard_of(self.scene, self.request, self.space, a, b, path)
            opens, last = self.stage.opens and at == 0, self.stage.last and b is stops[-1]
            legs += _jump(self.scene, self.request, Hop(a, b, standard, opens, last))
        return legs

    def staged(self, direct: D6Leg) -> list[list[D6Leg]]:
        """Hops that cross the regions for less than the regional chart asks of one jump."""
        rules, skyway = self.scene.rules, self._skyway()
        start, goal = rules.chart_region(self.a.region), rules.chart_region(self.b.region)
        in_one = rules.crossing_hours(start, goal, off_routes=True)
        if not in_one or skyway.least_crossings(goal)[start] >= in_one:
            return []
        paths = skyway.best_legs(self.a, self.b, self._may_stop)
        stops = [self.a, *(self.scene.chart.world(path.pop()) for path in paths[:-1]), self.b]
        if len(stops) < 3 or any(_is_blocked(self.scene, *pair) for pair in pairwise(stops)):
            return []
        legs = self.legs(stops, paths)
        return [legs] * (sum(leg.untraded.hours for leg in legs) < direct.untraded.hours)

    def safer(self, direct: D6Leg) -> list[list[D6Leg]]:
        """A stop at a good port splits the two port figures between two rolls."""
        if self.request.difficulty is not None or direct.ease > 0.99:
            return []
        galaxy, ports = self.scene.chart, self.scene.chart.columns["starport"]
        on_the_way = [galaxy.index.get(place, -1) for place in direct.path[1:-1]]
        search_all = self.request.prefer == "safest"
        found = []
        for port in _GOOD_PORTS:
            worlds = range(len(galaxy)) if search_all else on_the_way
            at_port = [world for world in worlds if world >= 0 and ports[world].startswith(port)]
            if stop := self._least_detour(at_port, self._may_stop, weigh=search_all):
                legs = self.legs([self.a, stop, self.b])
                if len(legs) == 2 and legs[0].ease * legs[1].ease > direct.ease:
                    found.append(legs)
                if not search_all:
                    break
        return found

    def round_blockage(self) -> list[D6Leg]:
        squares, ends = self.scene.chart.squares, (self.a.square, self.b.square)
        stop = self._least_detour(
            range(len(squares)), lambda world: self._may_stop(world) and squares[world] not in ends
        )
        blocked = f"The direct route from {self.a.name} to {self.b.name} is blocked"
        if not stop:
            raise NoCourse(
                f"{blocked}, and there is no world to go round by; see `navicomp d6 route`"
            )
        legs = self.legs([self.a, stop, self.b])
        legs[0].notes.insert(0, f"{blocked}, so this course goes round by {stop.name}.")
        return legs

    def _least_detour(
        self, worlds: Iterable[int], allowed: Callable[[int], bool], *, weigh: bool = True
    ) -> World | None:
        stops = [world for world in worlds if allowed(world) and self.space.is_open(world)]
        if weigh and stops:
            out, home = (self._skyway().hours_between(end) for end in (self.a, self.b))
            stops = sorted((w for w in stops if out(w) < inf), key=lambda w: out(w) + home(w))
        for stop in map(self.scene.chart.world, stops):
            if not (_is_blocked(self.scene, self.a, stop) or _is_blocked(self.scene, stop, self.b)):
                return stop
        return None

    def _may_stop(self, world: int) -> bool:
        """Never where Gazetteer figures apply: they are not distances, and must not be chained."""
        is_end = world in (self.a.index, self.b.index)
        return not is_end and self.scene.chart.squares[world] not in self._gazetteer

    def _skyway(self) -> Skyway:
        return Skyway.of(self.space, self.scene.rules, self.a, self.b)


def _jump(scene: D6Scene, request: D6Trip, hop: Hop) -> list[D6Leg]:
    """One leg, or one for each roll of a route that needs several."""
    runs, run = scene.rules.runs, None
    if request.run:
        names = {name: name for name in runs} | {name.removesuffix(" Run"): name for name in runs}
        run = pick("run", request.run, names, f"The rules know the {', '.join(runs)}.")
    route = saved_route(scene, hop.origin, hop.destination)
    parts = request.checks or (runs[run].checks if run else route.get("checks", 1) if route else 1)
    return [
        price(scene, request, hop._replace(part=part, parts=parts, run=run))
        for part in range(1, parts + 1)
    ]


def _is_blocked(scene: D6Scene, a: World, b: World) -> bool:
    route = saved_route(scene, a, b)
    return bool(route and route.get("blocked"))
