"""The FFG courses that are worth offering for one stage of a trip, and their priced legs."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache

from navicomp.atlas.galaxy.space import Space
from navicomp.atlas.galaxy.worlds import World
from navicomp.core.cache import Recent
from navicomp.core.errors import BadInput
from navicomp.engine.course import Stage
from navicomp.engine.course_ids import Stop, Waypoint, code
from navicomp.games.ffg.hop_chains import HopChains
from navicomp.games.ffg.hops import Hop, base_of
from navicomp.games.ffg.joins import Joins, tracked
from navicomp.games.ffg.legs import FfgLeg, price
from navicomp.games.ffg.manual_leg import hops_between, is_manual, kept_hops, manual_hop
from navicomp.games.ffg.model import FfgState
from navicomp.games.ffg.records import FfgScene
from navicomp.games.ffg.routes import Chain
from navicomp.games.ffg.rulebook import FfgRules
from navicomp.games.ffg.safest import Safest, all_that_sets_the_dice
from navicomp.games.ffg.standard import StandardCourses

# Another way along the routes is offered if it costs at most this many times the standard course.
_WORTH_OFFERING = 1.6
_MOST_OTHER_CHAINS = 2
# The fastest course is always listed if it saves this share of the standard course's time.
_WORTH_SAVING = Fraction(1, 4)
# Enough for a trip of the most stops, and for a rival's.
_SEARCHES_KEPT, _SAFEST_KEPT = 64, 4
# Every drop-out is played and told, and a trip with stops can have hundreds of legs.
_MOST_JUMPS_WITH_STOPS = 10


def space_of(scene: FfgScene, stage: Stage[World]) -> Space:
    return Space.of(scene.chart, stage.avoid, scene.rules.diagonal == "straight-line")


def plan(scene: FfgScene, state: FfgState, stage: Stage[World]) -> list[list[FfgLeg]]:
    """Return the priced legs of each course worth offering, with the standard course first."""
    space = space_of(scene, stage)
    hours_left = state.orders.hours_left if stage.opens else None
    if hours_left or is_manual(state):
        plans = [[manual_hop(space, scene.rules, state, stage)._replace(hours_left=hours_left)]]
    elif kept := kept_hops(space, scene.rules, state.orders, stage):
        plans = [kept]
    else:
        plans = _searched(scene, state, stage)
    return priced(scene, state, stage, plans)


def waypoints(legs: Sequence[FfgLeg]) -> list[Waypoint]:
    return [Waypoint(leg.path, _how(leg.hop)) for leg in legs]


def retrace(
    scene: FfgScene, state: FfgState, stage: Stage[World], stops: Sequence[Stop]
) -> list[list[FfgLeg]]:
    """Return the course with a leg to each stop, if the GM's figures leave the course open."""
    orders, space, here, hops = state.orders, space_of(scene, stage), stage.origin, []
    if not here or is_manual(state) or orders.legs_left or (orders.hours_left and stage.opens):
        return []
    for there, how in stops:
        is_open = there.index not in space.closed_worlds
        ways = hops_between(space, scene.rules, here, there) if is_open and there != here else []
        if not (hop := next((way for way in ways if _how(way) == how), None)):
            return []
        hops.append(hop)
        here = there
    return priced(scene, state, stage, [hops])


def _how(hop: Hop) -> str:
    return code(hop.route, length=3) if hop.route else "l" if hop.on_lanes else ""


def priced(
    scene: FfgScene, state: FfgState, stage: Stage[World], plans: Sequence[Sequence[Hop]]
) -> list[list[FfgLeg]]:
    """Return each plan's priced legs. Courses share many legs, so each is priced once."""
    space = space_of(scene, stage)
    legs: dict[tuple[object, ...], FfgLeg] = {}

    def leg(hop: Hop, first: bool, last: bool) -> FfgLeg:
        ends = (hop.origin and hop.origin.id, hop.destination and hop.destination.id)
        if (key := (*ends, hop.squares, hop.on_lanes, hop.route, first, last)) not in legs:
            if hop.origin and not hop.track.places:
                hop = tracked(space, hop)
            legs[key] = price(scene, state, hop.placed(first, last))
        return legs[key]

    return [
        [
            leg(hop, stage.first and at == 1, stage.last and at == len(hops))
            for at, hop in enumerate(hops, 1)
        ]
        for hops in plans
    ]


def _searched(scene: FfgScene, state: FfgState, stage: Stage[World]) -> list[list[Hop]]:
    """Return the hops of each course worth offering, with the standard course first."""
    assert stage.origin and stage.destination
    rules, itinerary, space = scene.rules, state.itinerary, space_of(scene, stage)
    if stage.first and itinerary.via and (state.orders.jumps or 0) > _MOST_JUMPS_WITH_STOPS:
        raise BadInput(
            f"can be at most {_MOST_JUMPS_WITH_STOPS} on a trip with stops", field="jumps"
        )
    # Advice plots the same stages again for each thing that it tries.
    searches = space.cached("searches", lambda: lru_cache(_SEARCHES_KEPT)(_StageSearch))
    search = searches(space, rules, stage.origin, stage.destination)
    if stage.in_passing and not (stage.only_standard or rules.hop_chains):
        if itinerary.prefer == "safest":
            return [search.safest(scene, state, stage)]
        if itinerary.prefer == "fastest":
            return [search.fastest]
    courses, (cost, standard) = search.courses, search.standard
    if stage.only_standard and not rules.hop_chains:
        return [standard]
    plans = [standard, courses.direct[:1]]
    if itinerary.prefer == "safest":
        plans.append(search.safest(scene, state, stage))
    plans += other_single_legs(courses, rules)
    plans += other_chains(courses, courses.chains, plans, cost)
    usual, *others = (_hours(rules, hops) for hops in plans)
    if (least := _hours(rules, search.fastest)) < usual and rules.hop_chains:
        return [search.fastest, *plans]
    # The quickest course that is listed is called the fastest, so it must really be that.
    is_needed = itinerary.prefer == "fastest" or itinerary.via or min(others) < usual
    if least < min(usual, *others) and (is_needed or least <= usual * (1 - _WORTH_SAVING)):
        plans.append(search.fastest)
    return plans


class _StageSearch:
    """The courses between two worlds. All but the safest are the same for any ship and crew."""

    def __init__(self, space: Space, rules: FfgRules, origin: World, destination: World) -> None:
        self._space, self._rules, self._ends = space, rules, (origin, destination)
        self._out, self._home = (Joins.of(space, rules, end) for end in self._ends)
        # It raises NoCourse if the two are walled off, which the searches take for granted.
        self._out.ways_to(destination)
        self._safest = Recent[list[Hop]](_SAFEST_KEPT)

    @cached_property
    def courses(self) -> StandardCourses:
        per_check = float(self._rules.check_hours)
        return StandardCourses(self._space, self._rules, *self._ends, per_check)

    @cached_property
    def standard(self) -> tuple[float, list[Hop]]:
        """The standard course's cost, and its hops."""
        return self.courses.best()

    def safest(self, scene: FfgScene, state: FfgState, stage: Stage[World]) -> list[Hop]:
        return self._safest.get(
            all_that_sets_the_dice(scene, state, stage),
            lambda: Safest(scene, state, stage, self._out, self._home).course(),
        )

    @cached_property
    def fastest(self) -> list[Hop]:
        space, rules, (origin, destination) = self._space, self._rules, self._ends
        if rules.offer_hops or rules.hop_chains:
            return HopChains(space, rules, origin).to(destination)
        return StandardCourses(space, rules, origin, destination, 0.0).best()[1]


def _hours(rules: FfgRules, hops: Sequence[Hop]) -> Fraction:
    return sum((base_of(rules, hop).hours for hop in hops), Fraction(0))


def other_single_legs(courses: StandardCourses, rules: FfgRules) -> list[list[Hop]]:
    """Return one-leg courses that are quicker or easier than the quickest banded leg."""
    quickest, *slower = courses.direct

    def difficulty(hop: Hop) -> int:
        return rules.bands[rules.band_name(hop.squares)].difficulty

    along = courses.network.between(courses.origin.index, courses.destination.index)
    legs = [
        run.hop(a, b) for run, a, b in along[:1] if run.hours(a, b) < courses.out.hours(quickest)
    ]
    legs += [hop for hop in slower if difficulty(hop) < difficulty(quickest)]
    return [[hop] for hop in legs]


def other_chains(
    courses: StandardCourses, chains: Sequence[Chain], plans: Sequence[Sequence[Hop]], least: float
) -> list[list[Hop]]:
    """Return the chains near the least cost that are not just a plan with a route added."""
    if courses.origin.square == courses.destination.square:
        return []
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
            found.append(courses.hops_of(chain))
    return found
