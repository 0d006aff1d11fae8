"""Spelljammer, as the rest of navicomp sees it."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar

from navicomp.atlas.places import PLACE, UNBUNDLED
from navicomp.core.clock import duration
from navicomp.core.errors import BadInput
from navicomp.core.records import Kind, Records
from navicomp.engine.course import Stage
from navicomp.engine.flight import Flight
from navicomp.engine.game import Game, Suggestion, other_courses
from navicomp.engine.timing import Span
from navicomp.games.spelljammer import courses, flying, planner, timing
from navicomp.games.spelljammer.anchors import Anchors, Point, anchors_of, miles_between
from navicomp.games.spelljammer.helm import ENTERED, SpelljammerScene
from navicomp.games.spelljammer.legs import SpelljammerCourse, SpelljammerLeg
from navicomp.games.spelljammer.requests import (
    CALENDAR,
    SpelljammerJourney,
    SpelljammerJump,
    SpelljammerNavigator,
    SpelljammerPlot,
    SpelljammerShip,
    SpelljammerTrip,
)
from navicomp.games.spelljammer.rulebook import SpelljammerRules


def _points(course: SpelljammerCourse) -> float:
    return round(sum(leg.planned_points for leg in course.legs), 9)


class Spelljammer(Game[SpelljammerTrip, SpelljammerCourse]):
    name = "spelljammer"
    calendar = CALENDAR
    rulebook = SpelljammerRules
    ship = SpelljammerShip
    navigator = SpelljammerNavigator
    journey = SpelljammerJourney
    plot_request = SpelljammerPlot
    jump_request = SpelljammerJump
    trip = flying.SpelljammerFlown
    amends = frozenset({"modifier"})
    navigator_needs = "--bonus"
    lasting = (*flying.KEPT_FIGURES, "rounds", "no_overpower", "fed_by")
    obstacle = "off the roll"
    actions: ClassVar[Mapping[str, str]] = dict.fromkeys(
        ("odds", *(f"atlas {verb}" for verb in ("add", "move", "near", "import", "export"))),
        "navicomp.games.spelljammer.commands",
    )
    rankings: ClassVar[Mapping[str, Callable[[Any], Any]]] = {
        "cheapest": lambda course: (_points(course), len(course.legs)),
        "fastest": lambda course: (
            round(course.plotting_hours + (course.hours or 0), 9),
            _points(course),
        ),
        "safest": lambda course: (-round(course.ranking_chance, 12), _points(course)),
        "fewest-checks": lambda course: (not course.ranking_chance, course.checks, _points(course)),
    }

    def chart(self, records: Records, rules: SpelljammerRules) -> Anchors:
        return anchors_of(records)

    def kinds(self) -> tuple[Sequence[Kind[Any]], Sequence[Kind[Any]]]:
        return (PLACE, UNBUNDLED), (ENTERED,)

    def round_hours(self, rules: SpelljammerRules) -> Fraction:
        return rules.round_hours

    def plan(
        self, scene: SpelljammerScene, request: SpelljammerTrip, stage: Stage[Point]
    ) -> list[list[SpelljammerLeg]]:
        return planner.plan(scene, request, stage)

    def course(
        self, scene: SpelljammerScene, request: SpelljammerTrip, legs: list[SpelljammerLeg]
    ) -> SpelljammerCourse:
        return courses.course_of(scene.rules, request, legs)

    def explain(
        self, scene: SpelljammerScene, request: SpelljammerTrip, course: SpelljammerCourse
    ) -> list[str]:
        return list(courses.remarks(request, course))

    def fly(self, flight: Flight[SpelljammerJump], leg: SpelljammerLeg) -> None:
        flying.fly(flight, leg)

    def timing(
        self, scene: SpelljammerScene, request: SpelljammerTrip, course: SpelljammerCourse
    ) -> tuple[Span, list[str]]:
        return timing.timing(scene.rules, request, course)

    def getaway(
        self, scene: SpelljammerScene, request: SpelljammerTrip, course: SpelljammerCourse
    ) -> Span:
        return timing.plotting(scene.rules, course.legs[0])

    def reach(
        self, scene: SpelljammerScene, request: SpelljammerTrip, stage: Stage[Point]
    ) -> dict[str, float]:
        """In a straight line, leaving out the time to plot."""
        if not (origin := stage.origin) or not (speed := request.astral_speed):
            raise BadInput("is needed to turn miles into time", field="astral_speed")
        return {
            p.id: float(miles_between(origin, p) / speed) for p in scene.chart if p.id != origin.id
        }

    def suggestions(
        self, scene: SpelljammerScene, request: SpelljammerTrip, course: SpelljammerCourse
    ) -> list[Suggestion]:
        found, full = [], scene.rules.figures.risky_rounds
        if request.rounds and request.rounds < full:
            for rounds in sorted({(request.rounds + full) // 2, full}):
                cost = duration((rounds - request.rounds) * scene.rules.round_hours) + " an attempt"
                found.append(Suggestion(f"Take {rounds} rounds", cost, {"rounds": rounds}))
        if request.no_overpower:
            found.append(
                Suggestion("Overpower the helm", "1 or 2 spell points", {"no_overpower": False})
            )
        return found + other_courses(course, SpelljammerCourse.cost)

    def status(self, scene: SpelljammerScene) -> list[tuple[str, str]]:
        plot = scene.records.get(ENTERED, scene.ship_key or "")
        return [("Plot entered", plot["destination"])] if plot else []


GAME = Spelljammer()
