"""FFG Star Wars, as the rest of navicomp sees it."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any

from navicomp.atlas.chart import Avoid
from navicomp.atlas.galaxy.chart import Galaxy
from navicomp.atlas.galaxy.loading import galaxy_of
from navicomp.atlas.galaxy.sheets import LANE, SHEET, WORLD
from navicomp.atlas.galaxy.worlds import World
from navicomp.core.clock import duration
from navicomp.core.messages import Message, OptionRef
from navicomp.core.numbers import count
from navicomp.core.records import Kind, Records
from navicomp.engine.command import Command
from navicomp.engine.course import Stage, by_way_of
from navicomp.engine.course_ids import Stop, Waypoint
from navicomp.engine.flight import Step
from navicomp.engine.game import Game, Offer, Sighting, Suggestion, WayOn
from navicomp.engine.timing import Span
from navicomp.engine.trip import Trip
from navicomp.games.ffg import flying, planner, records, timing, trail
from navicomp.games.ffg.encounters import FfgEncounters
from navicomp.games.ffg.incidents import FfgFlight
from navicomp.games.ffg.legs import FfgCourse, FfgLeg, price
from navicomp.games.ffg.manual_leg import is_manual
from navicomp.games.ffg.model import POINTS, FfgNavigator, FfgOrders, FfgShip, FfgState
from navicomp.games.ffg.points import POINT_WORDS, realspace_time
from navicomp.games.ffg.pool import lane_class
from navicomp.games.ffg.reach import hours_from
from navicomp.games.ffg.records import FfgScene
from navicomp.games.ffg.remaining_trip import way_on
from navicomp.games.ffg.requests import (
    FfgJump,
    FfgPlot,
    JourneyOptions,
    NavigatorOptions,
    ShipOptions,
)
from navicomp.games.ffg.resolve import plain_success
from navicomp.games.ffg.rulebook import FfgRules
from navicomp.games.starwars.hyperdrive import DEAD_DRIVE


class Ffg(Game[FfgState, FfgLeg, FfgCourse]):
    name = "ffg"
    rulebook = FfgRules
    encounter_terms = FfgEncounters()
    ship = FfgShip
    navigator = FfgNavigator
    orders = FfgOrders
    leg = FfgLeg
    course_type = FfgCourse
    trip = Trip[FfgLeg]
    plot_request = FfgPlot
    jump_request = FfgJump
    ship_options = ShipOptions
    supplies = ("consumables",)
    navigator_options = NavigatorOptions
    journey_options = JourneyOptions
    one_roll = (
        "stress",
        "add",
        "add_symbols",
        "upgrade",
        "downgrade",
        "upgrade_ability",
        "downgrade_ability",
        "remove",
        "difficulty",
    )
    crew_choices = ("depart", "arrive", "master_starhopper", "use_backup")
    follow_ups = ("depart", "drop-out", "debris", "point", "scan", "critical", "arrive", "piloting")
    amends = frozenset(
        {"difficulty", "turns", "jumps", "origin_lane", "destination_lane"}
        | {"hours_left", "legs_left"}
    )
    lasting = ("arrive", "exchange")
    for_any_route = frozenset({"difficulty", "turns", "jumps"})
    about_destination = frozenset({"destination_lane"})
    distance_options = ("hours", "squares")
    sighting_options = (trail.TrailOptions,)
    navigator_needs = ("intellect", "rank")
    obstacle = "Setback dice"
    grounded_by = "a dead drive"

    def commands(self) -> Sequence[Command]:
        from navicomp.games.ffg.commands import COMMANDS

        return COMMANDS

    def chart(self, records: Records, rules: FfgRules) -> Galaxy:
        return galaxy_of(records)

    def is_port(self, place: World) -> bool:
        return place.has_port

    def refitted(self, ship: FfgShip, figures: dict[str, Any]) -> dict[str, Any]:
        if "hull" not in figures:
            return figures
        return figures | {"hull": figures["hull"].hit(ship.hull.trauma)}

    def kinds(self) -> tuple[Sequence[Kind[Any]], Sequence[Kind[Any]]]:
        kept = records.KNOWN_ROUTE, records.ASTROMETRICS, records.TRAVEL, records.REGISTRATION
        return (SHEET, WORLD, LANE), kept

    def round_hours(self, rules: FfgRules) -> Fraction:
        return rules.turn_hours

    def plan(self, scene: FfgScene, state: FfgState, stage: Stage[World]) -> list[list[FfgLeg]]:
        return planner.plan(scene, state, stage)

    def waypoints(self, state: FfgState, legs: Sequence[FfgLeg]) -> list[Waypoint]:
        return planner.waypoints(legs)

    def retrace(
        self, scene: FfgScene, state: FfgState, stage: Stage[World], stops: Sequence[Stop]
    ) -> list[list[FfgLeg]]:
        return planner.retrace(scene, state, stage, stops)

    def attempt(self, scene: FfgScene, state: FfgState, leg: FfgLeg) -> FfgLeg:
        return price(scene, state, leg.hop)

    def plain_success(self, scene: FfgScene, state: FfgState, leg: FfgLeg) -> Sequence[Step]:
        # Nothing else that a bare success leaves can change a later leg's dice.
        if leg.one_use_boosts or scene.rules.stale_every_days:
            return plain_success(scene.rules, state.orders, leg)
        return ()

    def touches(self, leg: FfgLeg) -> Avoid:
        return leg.hop.track.touches()

    def grounded(self, state: FfgState) -> str | None:
        return DEAD_DRIVE if state.ship.stranded else None

    def course(self, scene: FfgScene, state: FfgState, legs: list[FfgLeg]) -> FfgCourse:
        by_routes = any(leg.route for leg in legs) and not (
            state.itinerary.via or _is_hop_chain(legs)
        )
        way = _by_the_routes(scene.chart, legs) if by_routes else by_way_of(legs)
        notes: list[str] = [DEAD_DRIVE] if state.ship.stranded else []
        return FfgCourse(way=way, legs=legs, notes=notes, grounded=state.ship.grounded)

    def explain(self, scene: FfgScene, state: FfgState, course: FfgCourse) -> list[str]:
        notes = []
        if not state.itinerary.via:
            notes += _why_this_course(scene.rules, state, course)
            notes += _quicker_by_hops(scene.rules, course)
        lands = course.legs[-1].hop.last and state.orders.arrive == "atmosphere"
        if lands and state.ship.silhouette is None:
            notes.append(Message(hint=["Give the ship's size with ", OptionRef("silhouette"), "."]))
        return notes

    def leg_steps(self, leg: FfgLeg) -> Sequence[Step]:
        return [flying.ReadOrders(), flying.Check()]

    def landing_steps(self, flight: FfgFlight) -> Sequence[Step]:
        return flying.landing_steps(flight)

    def offers(self, scene: FfgScene) -> Sequence[Offer]:
        from navicomp.games.ffg.offers import offers

        return offers(scene)

    def whereabouts(self, scene: FfgScene) -> str:
        here = scene.here()
        nearest = scene.chart.nearest_known(here) if here.index < 0 else None
        return f"{here.name} (nearest world: {nearest.name})" if nearest else here.name

    def way_on(self, flight: FfgFlight) -> WayOn:
        return way_on(flight)

    def timing(self, scene: FfgScene, state: FfgState, course: FfgCourse) -> tuple[Span, list[str]]:
        return timing.timing(scene.rules, state.orders, course)

    def getaway(self, scene: FfgScene, state: FfgState, course: FfgCourse) -> Span:
        return timing.getaway(scene.rules, state.orders, course.legs[0])

    def sighting(self, scene: FfgScene, request: trail.TrailOptions) -> Sighting | None:
        return trail.sighting(scene, request.trail) if request.trail else None

    def reach(self, scene: FfgScene, state: FfgState, stage: Stage[World]) -> dict[str, float]:
        assert stage.origin
        hours = hours_from(planner.space_of(scene, stage), scene.rules, stage.origin)
        drive = float(state.ship.drive_in_use("ruling")[0])
        return {world: time * drive for world, time in hours.items()}

    def suggestions(self, scene: FfgScene, state: FfgState, course: FfgCourse) -> list[Suggestion]:
        ship, orders, found = state.ship, state.orders, []
        for end, verb, point in (
            ("depart", "Jump", orders.depart),
            ("arrive", "Arrive", orders.arrive),
        ):
            for further in POINTS[: POINTS.index(point)][-2:]:
                cost = f"{realspace_time(scene.rules.points[further]) or 'no time'} in realspace"
                found.append(Suggestion(f"{verb} {POINT_WORDS[further]}", cost, {end: further}))
        mends: list[tuple[object, str, str, dict[str, Any]]] = [
            (ship.stale, "Update the astrometrics", "a port registers the ship", {"stale": 0}),
            (orders.stress, "Get clear of trouble first", "the scene's time", {"stress": False}),
            (ship.damaged_navcomp, "Repair the navcomp", "a repair", {"damaged_navcomp": False}),
            (ship.hull.trauma, "Repair the hull", "a repair", {"hull": "0"}),
        ]
        return found + [Suggestion(*mend[1:]) for mend in mends if mend[0]]

    def status(self, scene: FfgScene) -> list[tuple[str, str]]:
        aged = records.steps_aged(scene)
        return [("Astrometrics aged", f"{count(aged, 'step')} with time")] if aged else []


def _why_this_course(rules: FfgRules, state: FfgState, course: FfgCourse) -> list[str]:
    if rules.hop_chains and _is_hop_chain(course.legs):
        return ["The planner chained short hops by itself [house rule]."]
    single = [other.hours for other in course.alternatives if len(other.legs) == 1]
    if single and len(course.legs) > 1 and min(single) > course.hours:
        saved = duration(min(single) - course.hours)
        return [f"This course is {saved} quicker than any with one check."]
    (leg, *others), standard = course.legs, "standard" in course.labels
    is_long = leg.hop.squares >= rules.bands["next-quadrant"].from_squares
    is_planned = not (leg.hop.hours_left or state.orders.legs_left or is_manual(state))
    if standard and is_long and is_planned and not (others or leg.route):
        return ["No course along the major routes saves enough time to be worth its checks."]
    return []


def _quicker_by_hops(rules: FfgRules, course: FfgCourse) -> list[str]:
    """Return a note for a standard course that hops beat without taking any more checks."""
    if "standard" not in course.labels or rules.hop_chains:
        return []
    return [
        f"Course {other.number} is {duration(course.hours - other.hours)} quicker, with no more "
        "checks. Short hops are never the standard course [ruling]."
        for other in course.alternatives
        if "fastest" in other.labels and other.checks <= course.checks
    ]


def _by_the_routes(galaxy: Galaxy, legs: Sequence[FfgLeg]) -> str:
    """Return the routes taken, in words. A joining leg at an end that is on a route is named."""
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
    """Return whether legs are chained in a way that the text's three steps do not allow."""
    routes = [leg.route for leg in legs]
    return None in routes[1:-1] or any(a and a == b for a, b in pairwise(routes))


GAME = Ffg()
