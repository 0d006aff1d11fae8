"""Finding FFG courses: one leg, or major-route legs with a joining leg at each end."""

from collections.abc import Sequence
from math import inf

from navicomp.atlas.galaxy.chart import World
from navicomp.atlas.galaxy.space import Space
from navicomp.engine.course import Stage
from navicomp.games.ffg.hop_chains import HopChains
from navicomp.games.ffg.hops import Hop
from navicomp.games.ffg.joins import Joins, tracked
from navicomp.games.ffg.legs import FfgLeg, price
from navicomp.games.ffg.manual_leg import is_manual, manual_hop
from navicomp.games.ffg.model import FfgState
from navicomp.games.ffg.records import FfgScene
from navicomp.games.ffg.routes import PER_LEG, Chain, Network
from navicomp.games.ffg.safest import Safest

# Another way along the routes is offered if it takes at most this many times the standard course.
_WORTH_OFFERING = 1.6
_MOST_OTHER_CHAINS = 2
# Less than this apart, two costs are a tie.
_TIE = PER_LEG / 2


def space_of(scene: FfgScene, stage: Stage[World]) -> Space:
    return Space.of(scene.chart, stage.avoid, scene.rules.diagonal == "straight-line")


def plan(scene: FfgScene, state: FfgState, stage: Stage[World]) -> list[list[FfgLeg]]:
    """Return the priced legs of each course worth offering, with the standard course first."""
    space = space_of(scene, stage)
    hours_left = state.orders.hours_left if stage.opens else None
    if hours_left or is_manual(state):
        plans = [[manual_hop(space, scene.rules, state, stage)._replace(hours_left=hours_left)]]
    else:
        plans = _Planner(scene, state, stage).plans()
    priced: dict[tuple[object, ...], FfgLeg] = {}

    def leg(hop: Hop, first: bool, last: bool) -> FfgLeg:
        """Return the priced leg for a hop. Courses share many legs, so each is priced once."""
        ends = (hop.origin and hop.origin.id, hop.destination and hop.destination.id)
        if (key := (*ends, hop.squares, hop.on_lanes, hop.route, first, last)) not in priced:
            if hop.origin and not hop.track.places:
                hop = tracked(space, hop)
            priced[key] = price(scene, state, hop.placed(first, last))
        return priced[key]

    return [
        [
            leg(hop, stage.first and at == 1, stage.last and at == len(hops))
            for at, hop in enumerate(hops, 1)
        ]
        for hops in plans
    ]


class _Planner:
    def __init__(self, scene: FfgScene, state: FfgState, stage: Stage[World]) -> None:
        assert stage.origin and stage.destination
        self.scene, self.state, self.stage = scene, state, stage
        self.origin, self.destination = stage.origin, stage.destination
        self.space = space_of(scene, stage)
        self.network = Network.of(self.space, scene.rules)
        self.tables = self.network.timetables(self.origin.index, self.destination.index)
        self.out = Joins(self.space, scene.rules, self.origin)
        self.home = Joins(self.space, scene.rules, self.destination)

    def plans(self) -> list[list[Hop]]:
        """Return the hops of each course worth offering, with the standard course first."""
        direct = self.out.ways_to(self.destination)
        least, plans = self.out.hours(direct[0]), [direct[:1]]
        chains = self._chains(strict=True)
        if chains and chains[0].cost < least:
            least = chains[0].cost
            plans.insert(0, self._hops(chains.pop(0)))
        if self.scene.rules.hop_chains:
            cost, hops = HopChains(self.space, self.scene.rules, self.origin).to(self.destination)
            if cost < least - _TIE:
                plans.insert(0, hops)
        if {self.origin.index, self.destination.index} & self.network.stops:
            loose = self._chains(strict=False)[:1]
            plans += [self._hops(chain) for chain in loose if chain.cost < least - _TIE]
        if self.state.itinerary.prefer == "safest":
            plans.append(Safest(self.scene, self.state, self.stage, self.out, self.home).course())
        plans += self._other_single_legs(direct)
        if self.origin.square == self.destination.square:
            return plans
        return plans + self._different(chains, plans, least)

    def _other_single_legs(self, direct: Sequence[Hop]) -> list[list[Hop]]:
        """Return one-leg courses that are quicker or easier than the quickest banded leg."""
        rules, quickest = self.scene.rules, direct[0]

        def difficulty(hop: Hop) -> int:
            return rules.bands[rules.band_name(hop.squares)].difficulty

        legs = [
            run.hop(a, b)
            for run, a, b in self.network.between(self.origin.index, self.destination.index)[:1]
            if run.hours(a, b) < self.out.hours(quickest)
        ]
        legs += [hop for hop in direct[1:] if difficulty(hop) < difficulty(quickest)]
        return [[hop] for hop in legs]

    def _chains(self, *, strict: bool) -> list[Chain]:
        """Return the cheapest chains along major routes.

        With `strict`, an end that is itself on a major route gets no joining leg.
        """

        def costs(joins: Joins, other_end: World) -> list[list[float]]:
            here = joins.world.index
            if strict and here in self.network.stops:
                return [[0.0 if w == here else inf for w in t.worlds] for t in self.tables]
            cost, barred = joins.cost, other_end.index
            return [[inf if w == barred else cost(w) for w in t.worlds] for t in self.tables]

        join, leave = costs(self.out, self.destination), costs(self.home, self.origin)
        return self.network.chains(self.tables, join, leave)

    def _hops(self, chain: Chain) -> list[Hop]:
        hops = [run.hop(a, b) for run, a, b in chain.legs]
        boards, leaves = hops[0].origin, hops[-1].destination
        assert boards and leaves
        if boards.id != self.origin.id:
            hops.insert(0, self.out.hops(boards)[0])
        if leaves.id != self.destination.id:
            back = self.home.hops(leaves)[0]
            hops.append(back._replace(origin=leaves, destination=self.destination))
        return hops

    def _different(
        self, chains: Sequence[Chain], plans: Sequence[Sequence[Hop]], least: float
    ) -> list[list[Hop]]:
        """Return the chains that are not just a listed course with a route added."""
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
                found.append(self._hops(chain))
        return found
