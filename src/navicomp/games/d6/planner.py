"""Finding D6 courses: one jump, several hops that are quicker, and stops that are safer."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import pairwise
from math import inf

from navicomp.atlas.galaxy.chart import Galaxy
from navicomp.atlas.galaxy.worlds import World
from navicomp.core.cache import Recent
from navicomp.core.errors import BadInput, NoCourse
from navicomp.core.messages import CommandRef, OptionRef, options_listed
from navicomp.engine.course import Stage
from navicomp.engine.course_ids import Stop, Waypoint
from navicomp.games.d6.difficulty import Hop
from navicomp.games.d6.durations import Durations, bare_standard, run_named
from navicomp.games.d6.gazetteer import Gazetteer
from navicomp.games.d6.hops import Chain, QuickestHops
from navicomp.games.d6.legs import D6Leg, price
from navicomp.games.d6.model import D6State
from navicomp.games.d6.records import ROUTE, D6Scene, is_blocked, saved_route
from navicomp.games.d6.rulebook import MOST_CHECKS_A_TRIP
from navicomp.games.d6.trades import can_meet_chance, hours_for_safety, with_hours_for_safety
from navicomp.games.d6.travel_graph import TravelGraph

_GOOD_PORTS = ("imperial", "stellar", "standard")
_SAFE_ENOUGH = 0.99
_CHAINS_KEPT = 128
# Hops are listed unasked when they take no more than this share of the standard course's time.
_WORTH_LISTING = Fraction(3, 4)


def plan(
    scene: D6Scene, state: D6State, stage: Stage[World], search: type["Search"]
) -> list[list[D6Leg]]:
    """Return the legs of each course worth offering for a stage, the standard one first."""
    _refuse_clashes(state)
    if not (stage.origin and stage.destination):
        return [_jump(scene, state, Hop(None, None, bare_standard(scene.rules, state)))]
    courses = _search(scene, state, stage, search)
    standard = courses.standard()
    if _is_one_jump(courses.state) or stage.only_standard:
        return [standard]
    others = courses.others(standard)
    return [standard, *(legs for legs in others if can_meet_chance(scene, courses.state, legs))]


def waypoints(state: D6State, legs: Sequence[D6Leg]) -> list[Waypoint]:
    """Return a waypoint for each jump. `h3h4` is 3 and 4 hours for safety on its two rolls."""
    found = []
    for rolls in _jumps(legs):
        hours = [hours_for_safety(state, leg) for leg in rolls]
        how = "".join(f"h{each}" for each in hours) if any(hours) else ""
        found.append(Waypoint(rolls[0].hop.standard.track.places, how))
    return found


def retrace(
    scene: D6Scene, state: D6State, stage: Stage[World], stops: Sequence[Stop]
) -> list[list[D6Leg]]:
    """Return the courses with a jump to each stop, and with the hours taken there for safety."""
    if not all(re.fullmatch(r"(h\d{1,4})*", stop.how) for stop in stops):
        return []
    quickest = replace(state, itinerary=replace(state.itinerary, prefer="fastest"))
    plans = plan(scene, quickest, stage, Search)
    if stops[1:] and stage.origin:
        plans.append(_search(scene, state, stage, Search).by([stop.place for stop in stops[:-1]]))
    found = []
    for legs in plans:
        if len(jumps := _jumps(legs)) != len(stops):
            continue
        hours = [
            int(each)
            for rolls, stop in zip(jumps, stops, strict=True)
            for each in stop.how.split("h")[1:] or "0" * len(rolls)
        ]
        if len(hours) == len(legs) and can_meet_chance(scene, state, legs):
            found.append(with_hours_for_safety(scene, state, legs, hours) if any(hours) else legs)
    return found


def _jumps(legs: Sequence[D6Leg]) -> list[Sequence[D6Leg]]:
    """Return the legs of each jump, since one may take several rolls."""
    starts = [at for at, leg in enumerate(legs) if leg.hop.part == 1]
    return [legs[start:end] for start, end in pairwise([*starts, len(legs)])]


def _is_one_jump(state: D6State) -> bool:
    """Return whether the GM's figures describe the jump, so that no other course is looked for."""
    return bool(state.orders.has_own_duration or state.orders.traffic or state.orders.run)


def _search(
    scene: D6Scene, state: D6State, stage: Stage[World], search: type["Search"]
) -> "Search":
    """Return the search for a stage, with only those of the orders that speak of that stage."""
    a, b, orders = stage.origin, stage.destination, state.orders
    assert a and b
    if not stage.opens:
        checks = None if orders.run_left else orders.checks
        orders = replace(orders, hours_left=None, from_region=None, run_left=None, checks=checks)
    if not stage.last:
        orders = replace(orders, to_region=None)
    a = replace(a, region=orders.from_region) if orders.from_region else a
    b = replace(b, region=orders.to_region) if orders.to_region else b
    return search(scene, replace(state, orders=orders), stage, a, b)


class Search:
    """The courses between the two ends of one stage."""

    durations_type = Durations

    def __init__(
        self, scene: D6Scene, state: D6State, stage: Stage[World], a: World, b: World
    ) -> None:
        self.scene, self.state, self.stage, self.a, self.b = scene, state, stage, a, b
        self.durations = self.durations_type(scene, state, stage.avoid)
        self.space = self.durations.space
        self._gazetteer = Gazetteer.of(scene).worlds_in
        self._most_jumps = _most_jumps_a_stage(state)

    def others(self, standard: list[D6Leg]) -> list[list[D6Leg]]:
        """Return the courses to offer beside the standard one."""
        is_one_roll = len(standard) == 1 and self.a.square != self.b.square
        safer = self.safer(standard[0]) if is_one_roll else []
        to_beat, stage = _untraded_hours(standard), self.stage
        # Whichever listed course is quickest is called the fastest, so it has to be.
        is_wanted = (
            self.state.itinerary.prefer == "fastest"
            or not (stage.opens and stage.last)
            or any(_untraded_hours(legs) < to_beat for legs in safer)
        )
        at_most = to_beat if is_wanted else to_beat * _WORTH_LISTING
        quicker = [self.quickest(at_most)]
        if any(leg.hop.run for leg in quicker[0]):
            # A run's rolls are a high price for a few hours, so the way without them is shown too.
            on_runs = frozenset().union(*(run.worlds for run in self.durations.runs.values()))
            quicker.append(self.quickest(at_most, on_runs))
        return [*(legs for legs in quicker if legs and _untraded_hours(legs) < to_beat), *safer]

    def standard(self) -> list[D6Leg]:
        """Return one jump, unless the table's gazetteer has the route as blocked."""
        a, b = self.a, self.b
        if not is_blocked(self.scene, a, b):
            return self.legs([a, b])
        blocked = f"The direct route from {a.name} to {b.name} is blocked"
        if self.state.orders.scout:
            return self.legs([a, b])
        if self.state.orders.has_own_duration:
            return self.legs([a, b], note=f"{blocked}, but this jump flies it as told.")
        squares = self.scene.chart.squares
        stop = self._least_detour(
            range(len(squares)),
            lambda world: self._may_stop(world) and squares[world] not in (a.square, b.square),
        )
        if not stop:
            hint = ("; see ", CommandRef("route"))
            raise NoCourse(f"{blocked}, and there is no world to go round by", hint=hint)
        return self.legs([a, stop, b], note=f"{blocked}, so this course goes round by {stop.name}.")

    def legs(
        self, stops: Sequence[World], paths: Sequence[Sequence[int] | None] = (), note: str = ""
    ) -> list[D6Leg]:
        """Return the jumps from stop to stop, each by its quickest way unless `paths` give one."""
        legs = []
        for at, (a, b) in enumerate(pairwise(stops)):
            path = paths[at] if paths else None
            standard = self.durations.between(a, b, path)
            if note and at == 0:
                standard = standard._replace(notes=[note, *standard.notes])
            opens, last = self.stage.opens and at == 0, self.stage.last and b is stops[-1]
            legs += _jump(self.scene, self.state, Hop(a, b, standard, opens, last))
        return legs

    def by(self, between: Sequence[World]) -> list[D6Leg]:
        """Return the jumps by way of some worlds; none if the trip may not go that way."""
        stops = [self.a, *between, self.b]
        is_open = all(self._may_stop(w.index) and self.space.is_open(w.index) for w in between)
        is_barred = any(is_blocked(self.scene, a, b) for a, b in pairwise(stops))
        return self.legs(stops) if is_open and not (is_barred or _is_one_jump(self.state)) else []

    def quickest(self, at_most: Fraction, no_stop_at: frozenset[int] = frozenset()) -> list[D6Leg]:
        """Return the quickest chain of jumps, unless it has too many or takes over these hours."""
        scene, hours = self.scene, at_most / self.state.ship.drive_in_use("text")[0]

        def may_stop(world: int) -> bool:
            return world not in no_stop_at and self._may_stop(world)

        # Advice plots the same stages again for each thing that it tries.
        chains = self.space.cached("chains", lambda: Recent[Chain](_CHAINS_KEPT))
        figures = scene.rules, scene.records.stamp(ROUTE)
        stops, paths = chains.get(
            (figures, self.stage.avoid, self.a, self.b, hours, no_stop_at),
            lambda: QuickestHops(self.durations, self.a, self.b, may_stop).within(hours),
        )
        return self.legs(stops, paths) if 2 < len(stops) <= self._most_jumps + 1 else []

    def safer(self, direct: D6Leg) -> list[list[D6Leg]]:
        """Return courses that stop at a good port, to split the port figures between two rolls."""
        if self.state.orders.difficulty is not None or direct.ranking_chance > _SAFE_ENOUGH:
            return []
        galaxy = self.scene.chart
        on_the_way = [galaxy.index[place] for place in direct.path[1:-1] if place in galaxy.index]
        search_all = self.state.itinerary.prefer == "safest"
        found = []
        for port in _GOOD_PORTS:
            if search_all:
                everywhere = partial(_with_port, galaxy, port, range(len(galaxy)))
                at_port = galaxy.cached(("ports", port), everywhere)
            else:
                at_port = _with_port(galaxy, port, on_the_way)
            if stop := self._least_detour(at_port, self._may_stop, weigh=search_all):
                legs = self.legs([self.a, stop, self.b])
                if (
                    len(legs) == 2
                    and legs[0].ranking_chance * legs[1].ranking_chance > direct.ranking_chance
                ):
                    found.append(legs)
                # A lesser port could be safer only by missing an obstacle.
                is_best = self.stage.in_passing and not any(leg.obstacles for leg in legs)
                if not search_all or (found and is_best):
                    break
        return found

    def _least_detour(
        self, worlds: Sequence[int], allowed: Callable[[int], bool], *, weigh: bool = True
    ) -> World | None:
        """Return the allowed stop that is least out of the way; without `weigh`, the first."""
        if weigh and worlds:
            worlds = self._graph().by_detour(self.a, self.b, worlds)
        stops = (world for world in worlds if allowed(world) and self.space.is_open(world))
        for stop in map(self.scene.chart.world, stops):
            if not (is_blocked(self.scene, self.a, stop) or is_blocked(self.scene, stop, self.b)):
                return stop
        return None

    def _may_stop(self, world: int) -> bool:
        galaxy, a, b = self.scene.chart, self.a, self.b
        if world in (a.index, b.index):
            return False
        if not self.scene.rules.chain_gazetteer and galaxy.squares[world] in self._gazetteer:
            return False
        # A stop in no known region would let a trip dodge the regional chart.
        return bool(galaxy.columns["region"][world]) or not (a.region and b.region)

    def _graph(self) -> TravelGraph:
        return TravelGraph.of(self.space, self.scene.rules, self.a, self.b)


def _with_port(galaxy: Galaxy, port: str, worlds: Iterable[int]) -> list[int]:
    return [world for world in worlds if galaxy.columns["starport"][world].startswith(port)]


def _jump(scene: D6Scene, state: D6State, hop: Hop) -> list[D6Leg]:
    """Return one leg, or one for each roll of a route that needs several."""
    orders = state.orders
    route = None if orders.by_micro_jumps else saved_route(scene, hop.origin, hop.destination)
    run = run_named(scene.rules, orders.run or orders.run_left)
    # The GM's own figures for a route say what it takes, whatever lane it follows.
    if not (run or (route and route.keys() & {"checks", "difficulty"})):
        run = hop.standard.run
    usual = route.get("checks", 1) if route else hop.standard.rolls
    parts = orders.checks or (scene.rules.runs[run].checks if run else usual)
    return [
        price(scene, state, hop._replace(part=part, parts=parts, run=run))
        for part in range(1, parts + 1)
    ]


def _refuse_clashes(state: D6State) -> None:
    orders = state.orders
    if sum(map(bool, (orders.extra_hours, orders.save_hours, orders.chance))) > 1:
        raise BadInput("choose one of ", options_listed("extra_hours", "save_hours", "chance"))
    if sum(time is not None for time in (orders.hours, orders.squares, orders.hours_left)) > 1:
        raise BadInput("choose one of ", options_listed("hours", "squares", "hours_left"))
    if state.itinerary.via and (orders.hours or orders.squares is not None or orders.micro):
        figures = options_listed("hours", "squares", "micro")
        raise BadInput(figures, " describe one jump, so leave out ", OptionRef("via"))
    if orders.micro and (orders.squares is not None or orders.traffic or orders.hours_left):
        problem = "a micro jump has no distance or traffic; give its length with "
        raise BadInput(problem, OptionRef("hours"))
    if orders.scout and (orders.micro or orders.hours or orders.traffic or orders.run):
        others = options_listed("micro", "hours", "traffic", "run")
        raise BadInput("scouting sets its own time and rolls, so leave out ", others)
    if not _most_jumps_a_stage(state):
        problem = f"makes a trip of over {MOST_CHECKS_A_TRIP} checks; plot it in parts"
        raise BadInput(problem, field="checks")
    if orders.chance and not state.navigator.skill:
        raise BadInput("needs the navigator's ", OptionRef("skill"), field="chance")


def _most_jumps_a_stage(state: D6State) -> float:
    """Return how many jumps fit in a stage's share of the checks that the GM can set for a trip."""
    checks, stages = state.orders.checks, len(state.itinerary.via) + 1
    return MOST_CHECKS_A_TRIP // (checks * stages) if checks else inf


def _untraded_hours(legs: Sequence[D6Leg]) -> Fraction:
    return sum((leg.untraded.hours for leg in legs), Fraction(0))
