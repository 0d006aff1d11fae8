"""Spelljammer, as the rest of navicomp sees it."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar

from navicomp.atlas.places import PLACE, UNBUNDLED
from navicomp.core.clock import duration
from navicomp.core.errors import BadInput
from navicomp.core.numbers import count
from navicomp.core.records import Kind, Records
from navicomp.engine.command import Command
from navicomp.engine.course import Stage
from navicomp.engine.course_ids import Stop, Waypoint
from navicomp.engine.flight import Step
from navicomp.engine.game import Game, Suggestion, WayOn, other_courses
from navicomp.engine.timing import Span
from navicomp.games.spelljammer import affording, courses, flying, power, timing
from navicomp.games.spelljammer.anchors import Anchors, Point, anchors_of, miles_between
from navicomp.games.spelljammer.encounters import SpelljammerEncounters
from navicomp.games.spelljammer.helm import ENTERED, SpelljammerScene
from navicomp.games.spelljammer.legs import SpelljammerCourse, SpelljammerLeg, price_afresh
from navicomp.games.spelljammer.model import (
    SpelljammerNavigator,
    SpelljammerOrders,
    SpelljammerShip,
    SpelljammerState,
)
from navicomp.games.spelljammer.planner import Planner
from navicomp.games.spelljammer.remaining_trip import way_on
from navicomp.games.spelljammer.requests import (
    JourneyOptions,
    NavigatorOptions,
    ShipOptions,
    SpelljammerJump,
    SpelljammerPlot,
)
from navicomp.games.spelljammer.rulebook import SpelljammerRules
from navicomp.games.spelljammer.tally import SpelljammerFlight, SpelljammerFlown, SpelljammerTally
from navicomp.games.spelljammer.waypoints import waypoints


class Spelljammer(Game[SpelljammerState, SpelljammerLeg, SpelljammerCourse]):
    name = "spelljammer"
    rulebook = SpelljammerRules
    encounter_terms = SpelljammerEncounters()
    ship = SpelljammerShip
    navigator = SpelljammerNavigator
    orders = SpelljammerOrders
    leg = SpelljammerLeg
    course_type = SpelljammerCourse
    tally = SpelljammerTally
    trip = SpelljammerFlown
    plot_request = SpelljammerPlot
    jump_request = SpelljammerJump
    ship_options = ShipOptions
    supplies = ("consumables",)
    navigator_options = NavigatorOptions
    journey_options = JourneyOptions
    amends = frozenset({"modifier"})
    for_any_route = frozenset({"modifier"})
    about_destination = frozenset({"anchor"})
    distance_options = ("miles",)
    navigator_needs = ("bonus",)
    lasting = ("rounds", "no_overpower", "fed_by")
    one_roll = ("modifier", "rounds", "no_overpower")
    crew_choices = ("rounds", "no_overpower", "fed_by")
    obstacle = "off the roll"
    rankings: ClassVar[Mapping[str, Callable[[SpelljammerCourse], tuple[float, ...]]]] = {
        "cheapest": lambda course: (course.points_in_all, len(course.legs)),
        "fastest": lambda course: (
            round(course.plotting_hours + (course.hours or 0), 9),
            course.planned_points,
        ),
        "safest": lambda course: (-round(course.ranking_chance, 12), course.planned_points),
        "fewest-checks": lambda course: (
            not course.ranking_chance,
            course.checks,
            course.planned_points,
        ),
        "fewest-plots": lambda course: (
            not course.ranking_chance,
            len(course.legs),
            course.planned_points,
        ),
    }

    def commands(self) -> Sequence[Command]:
        from navicomp.games.spelljammer.commands import COMMANDS

        return COMMANDS

    def chart(self, records: Records, rules: SpelljammerRules) -> Anchors:
        return anchors_of(records)

    def is_port(self, place: Point) -> bool:
        return place.anchor and super().is_port(place)

    def kinds(self) -> tuple[Sequence[Kind[Any]], Sequence[Kind[Any]]]:
        return (PLACE, UNBUNDLED), (ENTERED,)

    def round_hours(self, rules: SpelljammerRules) -> Fraction:
        return rules.round_hours

    def plan(
        self, scene: SpelljammerScene, state: SpelljammerState, stage: Stage[Point]
    ) -> list[list[SpelljammerLeg]]:
        return Planner(scene, state, stage).courses()

    def outline(
        self, scene: SpelljammerScene, state: SpelljammerState, stage: Stage[Point]
    ) -> list[SpelljammerLeg]:
        planner = Planner(scene, state, stage)
        return planner.cheapest_legs() or planner.courses()[0]

    def waypoints(self, state: SpelljammerState, legs: Sequence[SpelljammerLeg]) -> list[Waypoint]:
        return waypoints(legs)

    def retrace(
        self,
        scene: SpelljammerScene,
        state: SpelljammerState,
        stage: Stage[Point],
        stops: Sequence[Stop],
    ) -> list[list[SpelljammerLeg]]:
        return Planner(scene, state, stage).retrace(stops)

    def attempt(
        self, scene: SpelljammerScene, state: SpelljammerState, leg: SpelljammerLeg
    ) -> SpelljammerLeg:
        return price_afresh(scene, state, leg)

    def course(
        self, scene: SpelljammerScene, state: SpelljammerState, legs: list[SpelljammerLeg]
    ) -> SpelljammerCourse:
        return courses.course_of(scene.rules, state, legs)

    def explain(
        self, scene: SpelljammerScene, state: SpelljammerState, course: SpelljammerCourse
    ) -> list[str]:
        return list(courses.remarks(scene, state, course))

    def add_warning(
        self, scene: SpelljammerScene, state: SpelljammerState, course: SpelljammerCourse
    ) -> None:
        affording.warn_if_too_dear(scene, state, course)

    def leg_steps(self, leg: SpelljammerLeg) -> Sequence[Step]:
        return [flying.BeginLeg(), flying.Plot(was_possible=leg.ranking_chance > 0)]

    def leave_leg(self, flight: SpelljammerFlight) -> None:
        power.return_unused_points(flight)

    def way_on(self, flight: SpelljammerFlight) -> WayOn:
        return way_on(flight)

    def timing(
        self, scene: SpelljammerScene, state: SpelljammerState, course: SpelljammerCourse
    ) -> tuple[Span, list[str]]:
        return timing.timing(scene.rules, state, course)

    def getaway(
        self, scene: SpelljammerScene, state: SpelljammerState, course: SpelljammerCourse
    ) -> Span:
        return timing.plotting(scene.rules, course.legs[0])

    def reach(
        self, scene: SpelljammerScene, state: SpelljammerState, stage: Stage[Point]
    ) -> dict[str, float]:
        """Return the hours of flight in a straight line, leaving out the time to plot."""
        if not (origin := stage.origin) or not (speed := state.ship.astral_speed):
            raise BadInput("is needed to turn miles into time", field="astral_speed")
        return {
            p.id: float(miles_between(origin, p) / speed) for p in scene.chart if p.id != origin.id
        }

    def suggestions(
        self, scene: SpelljammerScene, state: SpelljammerState, course: SpelljammerCourse
    ) -> list[Suggestion]:
        found, full = [], scene.rules.figures.risky_rounds
        if state.orders.rounds and state.orders.rounds < full:
            for rounds in sorted({(state.orders.rounds + full) // 2, full}):
                cost = (
                    duration((rounds - state.orders.rounds) * scene.rules.round_hours)
                    + " an attempt"
                )
                found.append(Suggestion(f"Take {rounds} rounds", cost, {"rounds": rounds}))
        if state.orders.no_overpower:
            found.append(
                Suggestion("Overpower the helm", "1 or 2 spell points", {"no_overpower": False})
            )
        return found + other_courses(course, lambda other: count(len(other.legs), "plot"))

    def status(self, scene: SpelljammerScene) -> list[tuple[str, str]]:
        plot = scene.records.get(ENTERED, scene.ship_key or "")
        return [("Plot entered", plot["destination"])] if plot else []


GAME = Spelljammer()
