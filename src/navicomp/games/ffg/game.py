"""FFG Star Wars, as the rest of navicomp sees it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any, ClassVar

from navicomp.atlas.galaxy.chart import Galaxy, World
from navicomp.atlas.galaxy.loading import galaxy_of
from navicomp.atlas.galaxy.sheets import LANE, SHEET, WORLD
from navicomp.core.clock import duration
from navicomp.core.numbers import count
from navicomp.core.records import Kind, Records
from navicomp.engine.course import Stage, by_way_of
from navicomp.engine.flight import Flight
from navicomp.engine.game import Game, Suggestion
from navicomp.engine.timing import Span
from navicomp.games.ffg import flying, planner, records, timing
from navicomp.games.ffg.legs import FfgCourse, FfgLeg
from navicomp.games.ffg.manual_leg import is_manual
from navicomp.games.ffg.points import POINT_WORDS, realspace_time
from navicomp.games.ffg.pool import lane_class
from navicomp.games.ffg.reach import hours_from
from navicomp.games.ffg.records import FfgScene
from navicomp.games.ffg.requests import (
    CALENDAR,
    POINTS,
    FfgJourney,
    FfgJump,
    FfgNavigator,
    FfgPlot,
    FfgShip,
    FfgTrip,
)
from navicomp.games.ffg.rulebook import FfgRules
from navicomp.games.starwars.hyperdrive import DEAD_DRIVE, GALAXY_ACTIONS


class Ffg(Game[FfgTrip, FfgCourse]):
    name = "ffg"
    calendar = CALENDAR
    rulebook = FfgRules
    ship = FfgShip
    navigator = FfgNavigator
    journey = FfgJourney
    plot_request = FfgPlot
    jump_request = FfgJump
    follow_ups = ("depart", "drop-out", "debris", "point", "scan", "critical", "arrive", "piloting")
    amends = frozenset({"difficulty", "turns", "jumps", "origin_lane", "destination_lane"})
    lasting = ("arrive", "exchange")
    navigator_needs = "--intellect and --rank"
    obstacle = "Setback dice"
    via_note = "Short hops can beat any route, so the planner stops only where --via tells it to."
    actions: ClassVar[Mapping[str, str]] = GALAXY_ACTIONS | dict.fromkeys(
        ("odds", "exchange", "trail", "shortcuts", "shortcut", "repair"),
        "navicomp.games.ffg.commands",
    )

    def chart(self, records: Records, rules: FfgRules) -> Galaxy:
        return galaxy_of(records)

    def kinds(self) -> tuple[Sequence[Kind[Any]], Sequence[Kind[Any]]]:
        kept = records.KNOWN_ROUTE, records.ASTROMETRICS, records.TRAVEL, records.REGISTRATION
        return (SHEET, WORLD, LANE), kept

    def round_hours(self, rules: FfgRules) -> Fraction:
        return rules.turn_hours

    def plan(self, scene: FfgScene, request: FfgTrip, stage: Stage[World]) -> list[list[FfgLeg]]:
        return planner.plan(scene, request, stage)

    def course(self, scene: FfgScene, request: FfgTrip, legs: list[FfgLeg]) -> FfgCourse:
        by_routes = any(leg.route for leg in legs) and not (request.via or _is_hop_chain(legs))
        way = _by_the_routes(scene.chart, legs) if by_routes else by_way_of(legs)
        return FfgCourse(
            way=way, legs=legs, notes=[DEAD_DRIVE] * request.stranded, grounded=request.grounded
        )

    def explain(self, scene: FfgScene, request: FfgTrip, course: FfgCourse) -> list[str]:
        if request.via:
            return []
        if _is_hop_chain(course.legs):
            return ["The planner chained short hops by itself [house rule]."]
        single = [other.hours for other in course.alternatives if len(other.legs) == 1]
        if single and len(course.legs) > 1 and min(single) > course.hours:
            saved = duration(min(single) - course.hours)
            return [f"This course is {saved} quicker than any with one check."]
        (leg, *others), standard = course.legs, "standard" in course.labels
        is_long = leg.hop.squares >= scene.rules.bands["next-quadrant"].from_squares
        if standard and is_long and not (others or leg.route or is_manual(request)):
            return ["No standard course along the major routes is quicker than this one long leg."]
        return []

    def fly(self, flight: Flight[FfgJump], leg: FfgLeg) -> None:
        flying.fly(flight, leg)

    def land(self, flight: Flight[FfgJump]) -> None:
        flying.land(flight)

    def timing(
        self, scene: FfgScene, request: FfgTrip, course: FfgCourse
    ) -> tuple[Span, list[str]]:
        return timing.timing(scene.rules, request, course)

    def getaway(self, scene: FfgScene, request: FfgTrip, course: FfgCourse) -> Span:
        return timing.getaway(scene.rules, request, course)

    def reach(self, scene: FfgScene, request: FfgTrip, stage: Stage[World]) -> dict[str, float]:
        assert stage.origin
        hours = hours_from(planner.space_of(scene, stage), scene.rules, stage.origin)
        drive = float(request.drive_in_use("ruling")[0])
        return {world: time * drive for world, time in hours.items()}

    def suggestions(self, scene: FfgScene, request: FfgTrip, course: FfgCourse) -> list[Suggestion]:
        found = []
        for end, verb, point in (
            ("depart", "Jump", request.depart),
            ("arrive", "Arrive", request.arrive),
        ):
            for further in POINTS[: POINTS.index(point)][-2:]:
                cost = f"{realspace_time(scene.rules.points[further]) or 'no time'} in realspace"
                found.append(Suggestion(f"{verb} {POINT_WORDS[further]}", cost, {end: further}))
        mends: list[tuple[object, str, str, dict[str, Any]]] = [
            (request.stale, "Update the astrometrics", "a port registers the ship", {"stale": 0}),
            (request.stress, "Get clear of trouble first", "the scene's time", {"stress": False}),
            (request.damaged_navcomp, "Repair the navcomp", "a repair", {"damaged_navcomp": False}),
            (request.hull.trauma, "Repair the hull", "a repair", {"hull": "0"}),
        ]
        return found + [Suggestion(*mend[1:]) for mend in mends if mend[0]]

    def status(self, scene: FfgScene) -> list[tuple[str, str]]:
        aged = records.steps_aged(scene)
        return [("Astrometrics aged", f"{count(aged, 'step')} with time")] if aged else []


def _by_the_routes(galaxy: Galaxy, legs: Sequence[FfgLeg]) -> str:
    """A joining leg at an end that is on a route is unusual, so its stop is named."""
    way = "by the " + ", ".join(leg.route for leg in legs if leg.route)
    first, last = legs[0].hop, legs[-1].hop
    for verb, hop, end, stop in (
        ("joining", first, first.origin, first.destination),
        ("leaving", last, last.destination, last.origin),
    ):
        if end and stop and not hop.route and lane_class(galaxy, end) == "major":
            way += f", {verb} at {stop.name}"
    return way


def _is_hop_chain(legs: Sequence[FfgLeg]) -> bool:
    """Other courses never have two legs of one sort in a row, nor a banded leg in the middle."""
    routes = [leg.route for leg in legs]
    return None in routes[1:-1] or any(a == b for a, b in pairwise(routes))


GAME = Ffg()
