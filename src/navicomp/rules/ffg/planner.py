"""Finding FFG courses: one leg, or major-route legs with a joining leg at each end."""

from collections.abc import Mapping, Sequence
from math import inf, log

from navicomp.atlas.galaxy import World
from navicomp.atlas.space import Space
from navicomp.atlas.vocabulary import MAJOR_ROUTES
from navicomp.core.errors import BadInput, NoCourse, either
from navicomp.core.names import key_of, pick
from navicomp.rules.common.course import Stage
from navicomp.rules.ffg.hop_chains import quickest_hop_chain
from navicomp.rules.ffg.hops import QUARTERS, Hop
from navicomp.rules.ffg.joins import Joins, tracked
from navicomp.rules.ffg.legs import FfgLeg, price
from navicomp.rules.ffg.memory import FfgScene
from navicomp.rules.ffg.pool import lane_class
from navicomp.rules.ffg.requests import FfgTrip
from navicomp.rules.ffg.routes import Chain, Network

# Another way along the routes is offered if it takes at most this many times the standard course.
_WORTH_OFFERING = 1.6
_MOST_OTHER_CHAINS = 2
# Weighs risk so far above hours that hours only break ties.
_RISK = 1e9


def space_of(scene: FfgScene, stage: Stage[World]) -> Space:
    return Space.of(scene.chart, stage.avoid, scene.rules.diagonal == "straight-line")


def plan(scene: FfgScene, request: FfgTrip, stage: Stage[World]) -> list[list[FfgLeg]]:
    told = request.squares is not None or request.on_lanes or request.route or request.hours
    if told or request.quarters or not (stage.origin and stage.destination):
        plans = [[_told_hop(scene, request, stage)]]
    else:
        plans = _Search(scene, request, stage).plans()
    priced: dict[tuple[object, ...], FfgLeg] = {}

    def leg(hop: Hop, first: bool, last: bool) -> FfgLeg:
        # A ship that starts in deep space is already at its jump point, and the same at the end.
        first &= stage.first and not (hop.origin and hop.origin.index < 0)
        last &= stage.last and not (hop.destination and hop.destination.index < 0)
        key = (hop.origin and hop.origin.id, hop.destination and hop.destination.id)
        if (whole_key := (*key, hop.on_lanes, hop.route, first, last)) not in priced:
            if hop.origin and not hop.track.places:
                hop = tracked(space_of(scene, stage), hop)
            priced[whole_key] = price(scene, request, hop._replace(first=first, last=last))
        return priced[whole_key]

    return [
        [leg(hop, at == 0, at == len(hops) - 1) for at, hop in enumerate(hops)] for hops in plans
    ]


def reach(scene: FfgScene, request: FfgTrip, stage: Stage[World]) -> dict[str, float]:
    """The standard course's hours to every world, in one sweep."""
    assert stage.origin
    space, galaxy, origin = space_of(scene, stage), scene.chart, stage.origin
    network, joins = Network.of(space, scene.rules), Joins(space, scene.rules, origin)
    on_route = origin.index in network.stops
    arrivals = network.arrivals(
        origin.index, lambda world: inf if on_route and world != origin.index else joins.cost(world)
    )
    by_square = dict.fromkeys(galaxy.worlds_in, inf)
    by_lanes: dict[int, float] = {}
    done: list[Joins] = []
    for stop, hours in sorted(arrivals.items(), key=lambda item: item[1]):
        onward = Joins(space, scene.rules, galaxy.world(stop))
        same_square = [other for other in done if other.world.square == onward.world.square]
        if not same_square:
            for square, best in by_square.items():
                if hours < best:
                    by_square[square] = min(best, hours + onward.open_cost(square))
        if not any(stop in other.by_lanes and other.by_lanes[stop] < 1 for other in same_square):
            done.append(onward)
            for world in onward.by_lanes:
                if hours < (best := by_lanes.get(world, inf)):
                    by_lanes[world] = min(best, hours + onward.lane_cost(world))
    drive, found = float(request.drive_in_use("ruling")[0]), {}
    for world, (world_id, square) in enumerate(
        zip(galaxy.columns["id"], galaxy.squares, strict=True)
    ):
        if world in network.stops:
            by_route = arrivals.get(world, inf)
        else:
            by_route = min(by_square[square], by_lanes.get(world, inf))
        if world != origin.index and (hours := min(by_route, joins.cost(world))) < inf:
            found[world_id] = round(hours, 4) * drive
    return found


class _Search:
    def __init__(self, scene: FfgScene, request: FfgTrip, stage: Stage[World]) -> None:
        assert stage.origin and stage.destination
        self.scene, self.request, self.stage = scene, request, stage
        self.origin, self.destination = stage.origin, stage.destination
        self.space = space_of(scene, stage)
        self.network = Network.of(self.space, scene.rules)
        self.tables = self.network.timetables(self.origin.index, self.destination.index)
        self.out = Joins(self.space, scene.rules, self.origin)
        self.home = Joins(self.space, scene.rules, self.destination)

    def plans(self) -> list[list[Hop]]:
        """The standard course first."""
        direct = self.out.hops(self.destination)
        if not direct:
            raise NoCourse(
                f"the squares to avoid wall {self.origin.name} off from {self.destination.name}; "
                "avoid fewer, or remove a hazard"
            )
        open_cost = self.out.open_cost(self.destination.square)
        least = min(open_cost, self.out.lane_cost(self.destination.index))
        # The other kind of single leg is worth showing only if it is a shorter, easier check.
        plans = [[hop] for hop in direct if hop is direct[0] or hop.squares < direct[0].squares]
        chains = self._chains(self.out, self.home, strict=True)
        if chains and chains[0].cost < least:
            least = chains[0].cost
            plans.insert(0, self._hops(chains.pop(0), self.out, self.home))
        if self.origin.square == self.destination.square:
            return plans + [
                self._hops(c, self.out, self.home) for c in chains[:1] if self._stays(c)
            ]
        if self.scene.rules.hop_chains:
            plans.insert(0, quickest_hop_chain(self.space, self.scene.rules, self.stage, least))
        if {self.origin.index, self.destination.index} & self.network.stops:
            loose = self._chains(self.out, self.home, strict=False)
            plans += [
                self._hops(c, self.out, self.home) for c in loose[:1] if c.cost < least - 1e-3
            ]
        if self.request.prefer == "safest":
            plans += self._safest() + [[hop] for hop in direct]
        return [hops for hops in plans if hops] + self._different(chains, plans, least)

    def _chains(
        self, out: Joins, home: Joins, *, strict: bool, tolls: Mapping[str, float] | None = None
    ) -> list[Chain]:
        """`strict` allows no joining leg at an end that is itself on a major route."""

        def costs(joins: Joins, other_end: World) -> list[list[float]]:
            here = joins.world.index
            if strict and here in self.network.stops:
                return [[0.0 if w == here else inf for w in t.worlds] for t in self.tables]
            cost, barred = joins.cost, other_end.index
            return [[inf if w == barred else cost(w) for w in t.worlds] for t in self.tables]

        join, leave = costs(out, self.destination), costs(home, self.origin)
        return self.network.chains(self.tables, join, leave, tolls or {})

    def _hops(self, chain: Chain, out: Joins, home: Joins) -> list[Hop]:
        hops = [run.hop(a, b) for run, a, b in chain.legs]
        boards, leaves = hops[0].origin, hops[-1].destination
        assert boards and leaves
        if boards.id != self.origin.id:
            hops.insert(0, out.hops(boards)[0])
        if leaves.id != self.destination.id:
            hops.append(home.hops(leaves)[0]._replace(origin=leaves, destination=self.destination))
        return hops

    def _stays(self, chain: Chain) -> bool:
        """Whether it is one leg between the two ends that never leaves their square."""
        run, a, b = chain.legs[0]
        ends = (run.worlds[a], run.worlds[b]) == (self.origin.index, self.destination.index)
        return ends and run.at[a] == run.at[b]

    def _different(
        self, chains: Sequence[Chain], plans: Sequence[Sequence[Hop]], least: float
    ) -> list[list[Hop]]:
        """Chains that are not just a listed course with a route added."""
        listed = [routes for hops in plans if (routes := {hop.route for hop in hops if hop.route})]
        found: list[list[Hop]] = []
        for chain in chains:
            if len(found) == _MOST_OTHER_CHAINS or chain.cost > least * _WORTH_OFFERING:
                break
            routes = {run.name for run, _, _ in chain.legs}
            stops = [run.worlds[stop] for run, a, b in chain.legs for stop in (a, b)]
            doubles_back = len(set(stops)) <= len(chain.legs)
            if not doubles_back and not any(other <= routes for other in listed):
                listed.append(routes)
                found.append(self._hops(chain, self.out, self.home))
        return found

    def _safest(self) -> list[list[Hop]]:
        """The same search, where each leg costs the chance of failing it."""
        scene, rules = self.scene, self.scene.rules

        def risk(hop: Hop, lanes: tuple[str, str]) -> float:
            bare = self.request.but(
                origin=None, destination=None, origin_lane=lanes[0], destination_lane=lanes[1]
            )
            return -log(max(price(scene, bare, hop).ease, 1e-300)) * _RISK

        first, last = self.stage.first, self.stage.last
        starts = self.request.origin_lane or lane_class(scene.chart, self.origin)
        ends = self.request.destination_lane or lane_class(scene.chart, self.destination)
        out = Joins(
            self.space,
            rules,
            self.origin,
            lambda squares: risk(Hop(None, None, squares, first=first), (starts, "major")),
        )
        home = Joins(
            self.space,
            rules,
            self.destination,
            lambda squares: risk(Hop(None, None, squares, last=last), ("major", ends)),
        )
        tolls = {n: risk(Hop(None, None, 1, route=n), ("major", "major")) for n in rules.routes}
        chains = self._chains(out, home, strict=True, tolls=tolls)
        return [self._hops(chain, out, home) for chain in chains[:3]]


def _told_hop(scene: FfgScene, request: FfgTrip, stage: Stage[World]) -> Hop:
    """The one leg that the GM's own figures describe."""
    origin, destination, squares = stage.origin, stage.destination, request.squares
    if request.via and (squares is not None or request.hours or request.quarters):
        raise BadInput("--squares, --quarters and --hours describe one leg, so leave out --via")
    if request.quarters and (not request.route or squares is not None):
        raise BadInput("goes with --route, in place of --squares", "quarters")
    if request.route:
        return _told_route_hop(scene, request, stage)
    if squares is not None:
        return Hop(origin, destination, squares, request.on_lanes)
    if not (origin and destination):
        raise BadInput("name two worlds, or give the distance with --squares or --route")
    hops = Joins(space_of(scene, stage), scene.rules, origin).hops(destination)
    if not hops:
        raise NoCourse(f"the squares to avoid wall {origin.name} off from {destination.name}")
    if request.on_lanes:
        return next((hop for hop in hops if hop.on_lanes), hops[0]._replace(on_lanes=True))
    return hops[0]


def _told_route_hop(scene: FfgScene, request: FfgTrip, stage: Stage[World]) -> Hop:
    assert request.route
    names = {key_of(name): name for name in scene.rules.routes}
    name = names.get(MAJOR_ROUTES.get(key_of(request.route), "")) or pick(
        "major route",
        request.route,
        {name: name for name in scene.rules.routes},
        f"Choose {either(list(scene.rules.routes))}.",
    )
    origin, destination = stage.origin, stage.destination
    if request.squares is not None:
        return Hop(origin, destination, request.squares, route=name)
    if request.quarters or not (origin and destination):
        return Hop(origin, destination, 0, route=name, quarters=request.quarters or QUARTERS)
    for run in Network.of(space_of(scene, stage), scene.rules).runs:
        if run.name == name and {origin.index, destination.index} <= run.stop_of.keys():
            return run.hop(run.stop_of[origin.index], run.stop_of[destination.index])
    raise NoCourse(
        f"the {name} does not run from {origin.name} to {destination.name}; "
        "leave out --route to have the way to it planned, or give --squares"
    )
