"""D6 Star Wars, as the rest of navicomp sees it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar

from navicomp.atlas.galaxy.chart import Galaxy, World
from navicomp.atlas.galaxy.loading import galaxy_of
from navicomp.atlas.galaxy.sheets import LANE, SHEET, WORLD
from navicomp.core.clock import duration
from navicomp.core.numbers import count, number
from navicomp.core.records import Kind, Records
from navicomp.engine.course import Stage, by_way_of
from navicomp.engine.flight import Flight
from navicomp.engine.game import Game, Suggestion
from navicomp.engine.timing import Span
from navicomp.games.d6 import flying, planner, reach, records, timing, trades
from navicomp.games.d6.gazetteer import Gazetteer
from navicomp.games.d6.legs import D6Course, D6Leg
from navicomp.games.d6.records import D6Scene
from navicomp.games.d6.requests import (
    MOST_POINTS,
    MOST_TRADED,
    D6Journey,
    D6Jump,
    D6Navigator,
    D6Plot,
    D6Ship,
    D6Trip,
)
from navicomp.games.d6.rulebook import CALENDAR, D6Rules
from navicomp.games.starwars.hyperdrive import DEAD_DRIVE, GALAXY_ACTIONS


class D6(Game[D6Trip, D6Course]):
    name = "d6"
    calendar = CALENDAR
    rulebook = D6Rules
    ship = D6Ship
    navigator = D6Navigator
    journey = D6Journey
    amends = frozenset(D6Journey.model_fields) - {"hours", "squares", "micro"}
    plot_request = D6Plot
    jump_request = D6Jump
    trip = flying.D6Flown
    follow_ups = (
        "character-point",
        "mishap",
        "point",
        "radiation",
        "mynocks",
        "systems",
        "collision",
    )
    navigator_needs = "--skill"
    obstacle = "difficulty"
    actions: ClassVar[Mapping[str, str]] = GALAXY_ACTIONS | dict.fromkeys(
        ("odds", "gazetteer", "route", "precalculate", "data", "repair"),
        "navicomp.games.d6.commands",
    )

    def chart(self, records: Records, rules: D6Rules) -> Galaxy:
        return galaxy_of(records)

    def kinds(self) -> tuple[Sequence[Kind[Any]], Sequence[Kind[Any]]]:
        kept = records.ROUTE, records.VISIT, records.PRECALCULATED, records.DATA_COSTS
        return (SHEET, WORLD, LANE), kept

    def round_hours(self, rules: D6Rules) -> Fraction:
        return rules.round_hours

    def plan(self, scene: D6Scene, request: D6Trip, stage: Stage[World]) -> list[list[D6Leg]]:
        return planner.plan(scene, request, stage)

    def course(self, scene: D6Scene, request: D6Trip, legs: list[D6Leg]) -> D6Course:
        if request.chance:
            legs = trades.for_chance(scene, request, legs)
        jumps = [leg for leg in legs if leg.hop.part == leg.hop.parts]
        way = by_way_of(jumps) if len(jumps) > 1 else legs[0].way.partition(", roll")[0]
        course = D6Course(
            way=way, legs=legs, notes=[DEAD_DRIVE] * request.stranded, grounded=request.grounded
        )
        if request.chance or getattr(request, "advice", False):
            course.trades = trades.trade_table(scene, request, legs)
        return course

    def explain(self, scene: D6Scene, request: D6Trip, course: D6Course) -> list[str]:
        rules, notes = scene.rules, []
        if request.mynocks:
            notes.append(f"Mynocks will add {rules.figures.mynock_days} days to each leg.")
        for name, run in rules.runs.items():
            if not request.run and run.world in (course.origin, course.destination):
                rolls = count(run.checks, "roll")
                notes.append(f"For the {name}, with its {rolls}, add --run '{name}'.")
        for row in Gazetteer.of(scene).unplaced if course.origin else ():
            notes.append(f"The house duration for {row} names a world that is not on the chart.")
        quickest = min(course.alternatives, key=lambda other: other.hours, default=course)
        if course.way == "by the Gazetteer" and quickest.hours < course.hours:
            notes.append(
                "Gazetteer figures are not distances, so estimated hops can be far quicker."
            )
        elif "fastest" in course.labels and len(course.legs) > 1 and not request.via:
            standard = next((c for c in course.alternatives if "standard" in c.labels), course)
            if standard.legs[0].way.startswith(("along", "off")) and not standard.legs[0].obstacles:
                notes.append("Short hops cross the regions for less than one long jump does.")
        return notes

    def fly(self, flight: Flight[D6Jump], leg: D6Leg) -> None:
        flying.fly(flight, leg)

    def timing(self, scene: D6Scene, request: D6Trip, course: D6Course) -> tuple[Span, list[str]]:
        return timing.timing(scene.rules, request, course)

    def getaway(self, scene: D6Scene, request: D6Trip, course: D6Course) -> Span:
        return timing.getaway(scene.rules, request, course)

    def reach(self, scene: D6Scene, request: D6Trip, stage: Stage[World]) -> dict[str, float]:
        return reach.reach(scene, request, stage)

    def suggestions(self, scene: D6Scene, request: D6Trip, course: D6Course) -> list[Suggestion]:
        found, each = [], " a leg" * (len(course.legs) > 1)
        for more in () if request.chance or request.micro else (5, 10):
            trade = min(request.extra_hours - request.save_hours + more, MOST_TRADED)
            options = {"extra_hours": max(trade, 0), "save_hours": max(-trade, 0)}
            found.append(Suggestion(f"Take {more} more hours", duration(more) + each, options))
        if not request.force_point:
            for points in range(request.character_points + 1, MOST_POINTS + 1):
                spend = count(points, "Character Point")
                found.append(
                    Suggestion(f"Spend {spend}", spend + each, {"character_points": points})
                )
            options = {"force_point": True, "character_points": 0}
            found.append(Suggestion("Spend a Force Point", f"1 Force Point{each}", options))
        if request.stored_data or request.data_age_days is not None:
            cost = f"{number(scene.rules.sources['port'].credits)} credits"
            found.append(
                Suggestion(
                    "Download fresh data", cost, {"stored_data": False, "data_age_days": None}
                )
            )
        if request.hasty:
            found.append(
                Suggestion("Calculate in full", "the whole calculation time", {"hasty": False})
            )
        if request.damage != "none":
            found.append(Suggestion("Repair the ship", "a repair", {"damage": "none"}))
        if request.mynocks:
            found.append(Suggestion("Remove the mynocks", "a spacewalk", {"mynocks": False}))
        if request.prefer != "safest" and course.origin:
            found.append(
                Suggestion("Add a stop at a good port", "another roll", {"prefer": "safest"})
            )
        return found

    def status(self, scene: D6Scene) -> list[tuple[str, str]]:
        marks = scene.records.all(records.PRECALCULATED).values()
        facts = [
            ("Precalculated", mark["what"]) for mark in marks if mark["ship"] == scene.ship_key
        ]
        if spent := records.credits_spent(scene):
            facts.append(("Spent on data", count(spent, "credit")))
        return facts


GAME = D6()
