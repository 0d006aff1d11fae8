"""D6 Star Wars, as the rest of navicomp sees it."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from navicomp.atlas.chart import Avoid, Passing
from navicomp.atlas.galaxy.chart import Galaxy
from navicomp.atlas.galaxy.loading import galaxy_of
from navicomp.atlas.galaxy.sheets import LANE, SHEET, WORLD
from navicomp.atlas.galaxy.worlds import World
from navicomp.core.numbers import count
from navicomp.core.records import Kind, Records
from navicomp.engine.command import Command
from navicomp.engine.course import Stage, by_way_of
from navicomp.engine.course_ids import Stop, Waypoint
from navicomp.engine.flight import Step
from navicomp.engine.game import Game, GameScene, Offer, Suggestion, WayOn
from navicomp.engine.timing import Span
from navicomp.engine.trip_courses import follow
from navicomp.games.d6 import advice, flying, planner, reach, records, timing, trades
from navicomp.games.d6.course_notes import notes_on
from navicomp.games.d6.encounters import D6Encounters
from navicomp.games.d6.legs import D6Course, D6Leg, price, way_of
from navicomp.games.d6.model import D6Navigator, D6Orders, D6Ship, D6State
from navicomp.games.d6.parts import passings_of
from navicomp.games.d6.records import D6Scene
from navicomp.games.d6.remaining_trip import way_on
from navicomp.games.d6.requests import D6Jump, D6Plot, JourneyOptions, NavigatorOptions, ShipOptions
from navicomp.games.d6.resolve import plain_success
from navicomp.games.d6.rulebook import D6Rules
from navicomp.games.starwars.hyperdrive import DEAD_DRIVE


class D6(Game[D6State, D6Leg, D6Course]):
    name = "d6"
    rulebook = D6Rules
    encounter_terms = D6Encounters()
    ship = D6Ship
    navigator = D6Navigator
    orders = D6Orders
    leg = D6Leg
    course_type = D6Course
    tally = flying.D6Tally
    trip = flying.D6Flown
    plot_request = D6Plot
    jump_request = D6Jump
    ship_options = ShipOptions
    supplies = ("consumables",)
    navigator_options = NavigatorOptions
    journey_options = JourneyOptions
    amends = frozenset(JourneyOptions.model_fields) - {"hours", "squares", "micro", "scout"}
    one_roll = (
        "difficulty",
        "obstacles",
        "extra_hours",
        "save_hours",
        "hasty",
        "character_points",
        "force_point",
        "stored_data",
        "data_age_days",
        "calculation",
        "wrong_system",
        "gravity_well",
    )
    crew_choices = (
        "extra_hours",
        "save_hours",
        "chance",
        "hasty",
        "character_points",
        "force_point",
        "stored_data",
        "scout",
        "use_backup",
    )
    follow_ups = (
        "character-point",
        "mishap",
        "point",
        "radiation",
        "mynocks",
        "systems",
        "collision",
    )
    for_any_route = frozenset({"difficulty", "obstacles"})
    about_destination = frozenset({"to_port"})
    distance_options = ("hours", "squares")
    navigator_needs = ("skill",)
    obstacle = "difficulty"
    grounded_by = "a dead drive"

    def commands(self) -> Sequence[Command]:
        from navicomp.games.d6.commands import COMMANDS

        return COMMANDS

    def chart(self, records: Records, rules: D6Rules) -> Galaxy:
        return galaxy_of(records)

    def is_port(self, place: World) -> bool:
        return place.has_port

    def kinds(self) -> tuple[Sequence[Kind[Any]], Sequence[Kind[Any]]]:
        kept = records.ROUTE, records.VISIT, records.PRECALCULATED, records.DATA_COSTS
        return (SHEET, WORLD, LANE), kept

    def round_hours(self, rules: D6Rules) -> Fraction:
        return rules.round_hours

    def plan(self, scene: D6Scene, state: D6State, stage: Stage[World]) -> list[list[D6Leg]]:
        return planner.plan(scene, state, stage, planner.Search)

    def waypoints(self, state: D6State, legs: Sequence[D6Leg]) -> list[Waypoint]:
        return planner.waypoints(state, legs)

    def retrace(
        self, scene: D6Scene, state: D6State, stage: Stage[World], stops: Sequence[Stop]
    ) -> list[list[D6Leg]]:
        return planner.retrace(scene, state, stage, stops)

    def attempt(self, scene: D6Scene, state: D6State, leg: D6Leg) -> D6Leg:
        return price(scene, state, leg.hop)

    def plain_success(self, scene: D6Scene, state: D6State, leg: D6Leg) -> Sequence[Step]:
        return plain_success(scene.rules, state, leg)

    def touches(self, leg: D6Leg) -> Avoid:
        return leg.hop.standard.track.touches()

    def passings(self, scene: D6Scene, leg: D6Leg) -> Iterable[Passing]:
        return passings_of(scene.chart, leg.hop)

    def grounded(self, state: D6State) -> str | None:
        return DEAD_DRIVE if state.ship.stranded else None

    def course(self, scene: GameScene, state: D6State, legs: list[D6Leg]) -> D6Course:
        if state.orders.chance:
            legs = follow(scene, state, trades.for_chance(scene, state, legs))
        jumps = [leg for leg in legs if leg.ends_at_a_stop()]
        way = by_way_of(jumps) if len(jumps) > 1 else way_of(legs[0].hop)
        if more := sum(trades.hours_for_safety(state, leg) for leg in legs):
            way += f", with {count(more, 'more hour')}"
        course = D6Course(way=way, legs=legs, grounded=state.ship.grounded)
        if state.ship.stranded:
            course.notes.append(DEAD_DRIVE)
        if state.orders.chance:
            self.add_advice(scene, state, course)
        return course

    def add_advice(self, scene: D6Scene, state: D6State, course: D6Course) -> None:
        course.trades = trades.trade_table(scene, state, course.legs)

    def variants(self, scene: GameScene, state: D6State, course: D6Course) -> list[D6Course]:
        if not (legs := trades.with_good_odds(scene, state, course)):
            return []
        return [self.course(scene, state, follow(scene, state, legs))]

    def explain(self, scene: D6Scene, state: D6State, course: D6Course) -> list[str]:
        return notes_on(scene, state, course)

    def leg_steps(self, leg: D6Leg) -> Sequence[Step]:
        return [flying.Check()]

    def offers(self, scene: D6Scene) -> Sequence[Offer]:
        from navicomp.games.d6.offers import offers

        return offers(scene)

    def way_on(self, flight: flying.D6Flight) -> WayOn:
        return way_on(flight)

    def timing(self, scene: D6Scene, state: D6State, course: D6Course) -> tuple[Span, list[str]]:
        return timing.timing(scene, state, course)

    def getaway(self, scene: D6Scene, state: D6State, course: D6Course) -> Span:
        return timing.getaway(scene, state, course.legs[0])

    def reach(self, scene: D6Scene, state: D6State, stage: Stage[World]) -> dict[str, float]:
        return reach.reach(scene, state, stage)

    def suggestions(self, scene: D6Scene, state: D6State, course: D6Course) -> list[Suggestion]:
        return advice.suggestions(scene.rules, state, course)

    def status(self, scene: D6Scene) -> list[tuple[str, str]]:
        marks = scene.records.all(records.PRECALCULATED).values()
        facts = [
            ("Precalculated", mark["what"]) for mark in marks if mark["ship"] == scene.ship_key
        ]
        if spent := records.credits_spent(scene):
            facts.append(("Spent on data", count(spent, "credit")))
        return facts


GAME = D6()
