"""Spelljammer, as the rest of navicomp sees it."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar

from navicomp.atlas.places import PLACE, UNBUNDLED
from navicomp.core.clock import duration
from navicomp.core.errors import BadInput
from navicomp.core.numbers import count, number
from navicomp.core.records import Kind, Records
from navicomp.core.results import Line
from navicomp.rules.common.course import Stage
from navicomp.rules.common.flight import Flight
from navicomp.rules.common.game import Game, Suggestion
from navicomp.rules.common.timing import Series, Span, fixed, until_passed
from navicomp.rules.spelljammer import flying, planner
from navicomp.rules.spelljammer.anchors import Anchors, Point, anchors_of, miles_between
from navicomp.rules.spelljammer.legs import (
    ENTERED,
    SpelljammerCourse,
    SpelljammerLeg,
    SpelljammerScene,
    helm_points,
)
from navicomp.rules.spelljammer.requests import (
    CALENDAR,
    SpelljammerJourney,
    SpelljammerJump,
    SpelljammerNavigator,
    SpelljammerPlot,
    SpelljammerShip,
    SpelljammerTrip,
)
from navicomp.rules.spelljammer.rulebook import SpelljammerRules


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
    navigator_needs = "--bonus"
    obstacle = "off the roll"
    actions: ClassVar[Mapping[str, str]] = dict.fromkeys(
        ("odds", *(f"atlas {verb}" for verb in ("add", "move", "near", "import", "export"))),
        "navicomp.rules.spelljammer.actions",
    )
    rankings: ClassVar[Mapping[str, Callable[[Any], Any]]] = {
        "cheapest": lambda course: (_points(course), len(course.legs)),
        "fastest": lambda course: round(sum(leg.planned_hours for leg in course.legs), 9),
        "safest": lambda course: (-round(course.ease, 12), _points(course)),
        "fewest-checks": lambda course: (not course.ease, course.checks, _points(course)),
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
        rules, rank, limit = scene.rules, request.plotting_rank, request.astral_limit
        row, miles = rules.row(rank), sum((leg.miles for leg in legs), Fraction(0))
        power = helm_points(
            rules, request, miles / request.astral_speed if request.astral_speed else None
        )
        points = [leg.expected_spell_points for leg in legs]
        anchors = [leg.destination for leg in legs[:-1] if leg.hop.anchor and leg.destination]
        way = count(len(legs), "plot") + (f" via {', '.join(anchors[:3])}" if anchors else "")
        working = []
        if limit:
            label = f"Astral Limit {number(limit)}, +{rules.figures.sight_percent}% × rank {rank}"
            working.append(Line("Sight", label, f"{number(rules.sight(limit, rank))} mi"))
        if power is not None:
            lasts = duration(rules.helm_hours(request.pilot_rank or 0))
            label = f"A point lasts {lasts} at pilot rank {request.pilot_rank}"
            working.append(Line("Power", label, count(power, "point"), "ruling"))
        return SpelljammerCourse(
            way=legs[0].way if len(legs) == 1 else way + " and more" * (len(anchors) > 3),
            legs=legs,
            working=working,
            miles=miles,
            safe_miles=None if isinstance(row.safe, str) else row.safe,
            risky_miles=row.risky,
            sight_miles=rules.sight(limit, rank) if limit else None,
            expected_spell_points=None if None in points else sum(filter(None, points)),
            helm_points=power,
        )

    def explain(
        self, scene: SpelljammerScene, request: SpelljammerTrip, course: SpelljammerCourse
    ) -> list[str]:
        notes, last = [], course.legs[-1].hop
        start = course.legs[0].hop.origin
        miles = request.miles or (
            miles_between(start, last.destination) if start and last.destination else 0
        )
        if request.astral_limit and miles > request.astral_limit:
            notes.append(
                f"The Astral Limit is {count(request.astral_limit, 'mile')}, so one plot won't do."
            )
        if last.anchor and course.sight_miles and miles > course.sight_miles:
            notes.append(
                "The anchor is out of sight at the start; it is plotted to once it is in range."
            )
        if request.bonus is not None and not course.ease:
            mend = (
                "see the other courses"
                if course.alternatives
                else "no chain of shorter plots helps"
            )
            notes.append(f"At this bonus the plot can never be entered; {mend}.")
        elif len(course.legs) > 1 and request.bonus is None and not request.miles:
            notes.append("Planned for a bonus of +0; give --bonus for the astrogator's own course.")
        if request.astral_speed and request.pilot_rank is None:
            notes.append("Give --pilot-rank for the spell points that power the helm.")
        if (
            request.spell_points is not None
            and (course.expected_spell_points or 0) > request.spell_points
        ):
            notes.append(f"The astrogator has only {count(request.spell_points, 'spell point')}.")
        return notes

    def fly(self, flight: Flight[SpelljammerJump], leg: SpelljammerLeg) -> None:
        flying.fly(flight, leg)

    def timing(
        self, scene: SpelljammerScene, request: SpelljammerTrip, course: SpelljammerCourse
    ) -> tuple[Span, list[str]]:
        steps = [self._plotting(scene, leg) for leg in course.legs]
        assumes = ["The spell points last."]
        if course.hours is None:
            assumes.append("Only the plotting is counted; give --astral-speed for the flight too.")
        return Series([*steps, fixed(course.hours or Fraction(0))]), assumes

    def getaway(
        self, scene: SpelljammerScene, request: SpelljammerTrip, course: SpelljammerCourse
    ) -> Span:
        return self._plotting(scene, course.legs[0])

    def reach(
        self, scene: SpelljammerScene, request: SpelljammerTrip, stage: Stage[Point]
    ) -> dict[str, float]:
        """In a straight line, leaving out the time to plot."""
        if not (origin := stage.origin) or not (speed := request.astral_speed):
            raise BadInput("is needed to turn miles into time", "astral_speed")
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
        for prefer in ("cheapest", "safest"):
            if prefer != request.prefer:
                found.append(
                    Suggestion(
                        f"Take the {prefer} chain of plots", "more plots", {"prefer": prefer}
                    )
                )
        return found

    def status(self, scene: SpelljammerScene) -> list[tuple[str, str]]:
        plot = scene.records.get(ENTERED, scene.ship_key or "")
        return [("Plot entered", plot["destination"])] if plot else []

    def _plotting(self, scene: SpelljammerScene, leg: SpelljammerLeg) -> Span:
        attempt = leg.rounds * scene.rules.round_hours
        return until_passed(fixed(attempt, 1 - leg.ease), fixed(attempt, leg.ease))


GAME = Spelljammer()
