"""Serenity, as the rest of navicomp sees it."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar

from navicomp.atlas.places import PLACE, UNBUNDLED
from navicomp.core.clock import duration
from navicomp.core.numbers import count
from navicomp.core.records import Kind, Records
from navicomp.engine.course import Stage
from navicomp.engine.flight import Flight
from navicomp.engine.game import Game, Suggestion, other_courses
from navicomp.engine.timing import Span
from navicomp.games.serenity import courses, flying, planner, records, timing
from navicomp.games.serenity.legs import SerenityCourse, SerenityLeg
from navicomp.games.serenity.records import SerenityScene
from navicomp.games.serenity.requests import (
    CALENDAR,
    SerenityJourney,
    SerenityJump,
    SerenityNavigator,
    SerenityPlot,
    SerenityShip,
    SerenityTrip,
)
from navicomp.games.serenity.rulebook import SerenityRules
from navicomp.games.serenity.verse import FIXED_LANE, Location, Verse, verse_of

# Advice stops at what a character is likely to hold.
_MOST_POINTS_ADVISED = 6


class Serenity(Game[SerenityTrip, SerenityCourse]):
    name = "serenity"
    calendar = CALENDAR
    rulebook = SerenityRules
    ship = SerenityShip
    navigator = SerenityNavigator
    journey = SerenityJourney
    plot_request = SerenityPlot
    jump_request = SerenityJump
    trip = flying.SerenityFlown
    follow_ups = ("rlm", "black")
    navigator_needs = "--attribute and --skill"
    forecast_needs_navigator = False
    obstacle = "difficulty"
    via_note = (
        "Values measure only the distance from the centre, so a --via stop can make two "
        "far-apart places look close."
    )
    actions: ClassVar[Mapping[str, str]] = dict.fromkeys(
        (
            *("odds", "quote", "wave", "waves"),
            *(
                f"atlas {verb}"
                for verb in ("add", "move", "near", "lane", "lanes", "import", "export")
            ),
        ),
        "navicomp.games.serenity.commands",
    )

    rankings: ClassVar[Mapping[str, Callable[[Any], Any]]] = {
        **Game.rankings,
        # Of courses that cannot pass, none is the safest.
        "safest": lambda course: (
            -round(course.ranking_chance, 12),
            course.hours if course.ranking_chance else 0,
        ),
    }

    def chart(self, records: Records, rules: SerenityRules) -> Verse:
        return verse_of(records, rules)

    def kinds(self) -> tuple[Sequence[Kind[Any]], Sequence[Kind[Any]]]:
        return (PLACE, UNBUNDLED, FIXED_LANE), (records.QUOTE, records.WAVE)

    def plan(
        self, scene: SerenityScene, request: SerenityTrip, stage: Stage[Location]
    ) -> list[list[SerenityLeg]]:
        return planner.plan(scene, request, stage)

    def course(
        self, scene: SerenityScene, request: SerenityTrip, legs: list[SerenityLeg]
    ) -> SerenityCourse:
        return courses.course_of(scene, request, legs)

    def explain(
        self, scene: SerenityScene, request: SerenityTrip, course: SerenityCourse
    ) -> list[str]:
        notes = courses.beyond_the_dice(scene, request, course)
        if request.prefer == "safest" and course.success is None:
            notes.append("Judged for d8 + d8; give --attribute and --skill for your own navigator.")
        if strays := len(scene.chart.stray_lanes):
            notes.append(f"Not used: {count(strays, 'house lane')}; see `serenity atlas lanes`.")
        return notes

    def fly(self, flight: Flight[SerenityJump], leg: SerenityLeg) -> None:
        flying.fly(flight, leg)

    def timing(
        self, scene: SerenityScene, request: SerenityTrip, course: SerenityCourse
    ) -> tuple[Span, list[str]]:
        return timing.timing(scene, request, course)

    def signal(self, scene: SerenityScene, request: SerenityTrip, course: SerenityCourse) -> Span:
        return timing.wave_timing(scene, request, course)

    def reach(
        self, scene: SerenityScene, request: SerenityTrip, stage: Stage[Location]
    ) -> dict[str, float]:
        return planner.reach(scene, request, stage)

    def suggestions(
        self, scene: SerenityScene, request: SerenityTrip, course: SerenityCourse
    ) -> list[Suggestion]:
        found, leg = [], max(course.legs, key=lambda leg: leg.difficulty)
        if not request.hard_burn:
            found.append(Suggestion("Go to hard burn", "fuel", {"hard_burn": True}))
        if request.black:
            found.append(Suggestion("Keep to the charted routes", "being seen", {"black": False}))
        if leg.success is not None:
            even = courses.points_for_even_odds(scene, request, leg.difficulty) or 0
            for points in sorted({2, 4, min(even, _MOST_POINTS_ADVISED)}):
                if points > request.plot_points:
                    spend = count(points, "Plot Point")
                    found.append(
                        Suggestion(f"Spend {spend}", f"{spend} a roll", {"plot_points": points})
                    )
        if extra := courses.extra_stop(scene, request, course):
            stop, via = extra
            found.append(Suggestion(f"Add a stop at {stop}", "another check", {"via": via}))
        return found + other_courses(course, lambda other: count(other.checks, "check"))

    def news(self, scene: SerenityScene, since: Fraction) -> list[str]:
        return [
            f"The wave from {wave['origin']} reached {wave['destination']} "
            f"on {scene.date(wave['lands'])}."
            for wave in records.waves_sent(scene)
            if since < Fraction(wave["lands"]) <= scene.clock
        ]

    def status(self, scene: SerenityScene) -> list[tuple[str, str]]:
        return [
            (
                "Wave in flight",
                f"{wave['origin']} to {wave['destination']}, landing in "
                + duration(Fraction(wave["lands"]) - scene.clock),
            )
            for wave in records.waves_in_flight(scene)
        ]


GAME = Serenity()
