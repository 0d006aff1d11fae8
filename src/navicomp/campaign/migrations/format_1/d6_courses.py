"""The D6 rulings that a half-finished format-1 trip was begun under."""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import cast

from navicomp.atlas.galaxy.worlds import World
from navicomp.engine.course import Stage
from navicomp.engine.game import GameScene, WayOn
from navicomp.games.d6 import planner
from navicomp.games.d6.durations import ChartedRun, Durations
from navicomp.games.d6.estimates import Standard
from navicomp.games.d6.flying import D6Flight
from navicomp.games.d6.game import D6
from navicomp.games.d6.gazetteer import borrowed_standard
from navicomp.games.d6.legs import D6Course, D6Leg
from navicomp.games.d6.model import D6Orders, D6State
from navicomp.games.d6.records import D6Scene, is_blocked
from navicomp.games.d6.remaining_trip import share_of_jump_flown

# The house settings that give format 1's rulings. The trip keeps them to its end.
D6_SETTINGS = {
    "base_difficulties.Bespin / Tatooine": "ports",
    "chain_gazetteer": False,
    "planned_stop": "own-port",
    "lost_start": "no-starport",
    "finding_position": "each-try",
    "wrong_system": "deep-space",
    "mynock_delay": "each-roll",
}


class _OldDurations(Durations):
    """A run was a lane like any other, and a figure was borrowed however long it was."""

    def _runs_on_chart(self) -> dict[str, ChartedRun]:
        return {}

    def _borrowed(self, a: World, b: World, estimated: Standard) -> Standard | None:
        return borrowed_standard(self.scene, a, b, self.short_way)


class _OldSearch(planner.Search):
    """Hops were offered whenever they saved any time on the regional chart."""

    durations_type = _OldDurations

    def others(self, standard: list[D6Leg]) -> list[list[D6Leg]]:
        if len(standard) > 1 or self.a.square == self.b.square:
            return []
        return [*self._staged(standard[0]), *self.safer(standard[0])]

    def _staged(self, direct: D6Leg) -> list[list[D6Leg]]:
        rules, graph = self.scene.rules, self._graph()
        start, goal = rules.chart_region(self.a.region), rules.chart_region(self.b.region)
        in_one = max(rules.crossing_hours(start, goal, off_routes=off) for off in (False, True))
        if not in_one or graph.least_crossings(goal)[start] >= in_one:
            return []
        paths = graph.best_legs(self.a, self.b, self._may_stop)
        stops = [self.a, *(self.scene.chart.world(path.pop()) for path in paths[:-1]), self.b]
        if len(stops) < 3 or any(is_blocked(self.scene, *pair) for pair in pairwise(stops)):
            return []
        legs = self.legs(stops, paths)
        return [legs] if sum(leg.untraded.hours for leg in legs) < direct.untraded.hours else []


class Format1D6(D6):
    """D6 with format 1's choice of courses, for playing a trip's old answers again."""

    def plan(self, scene: D6Scene, state: D6State, stage: Stage[World]) -> list[list[D6Leg]]:
        return planner.plan(scene, state, stage, _OldSearch)

    def variants(self, scene: GameScene, state: D6State, course: D6Course) -> list[D6Course]:
        return []

    def attempt(self, scene: D6Scene, state: D6State, leg: D6Leg) -> D6Leg:
        """A hasty entry took one round, even for a lost ship."""
        leg = super().attempt(scene, state, leg)
        return replace(leg, calculation_hours=scene.rules.round_hours) if leg.hasty else leg

    def way_on(self, flight: D6Flight) -> WayOn:
        """No traded hours were kept, and a wrong system or the planner's stop meant a new plot."""
        today = super().way_on(flight)
        orders, stop = cast("D6Orders", today.orders), today.stop
        hop, old, flown = flight.leg.hop, flight.voyage.orders, share_of_jump_flown(flight)
        _put_ship_along_whole_jump(flight, flown)
        orders = replace(orders, planned_stop=False, traded_left=None)
        is_named_stop = hop.last or stop in flight.voyage.itinerary.via[:1]
        is_off_course = flight.log.ending == "off_course"
        if not is_named_stop:
            return WayOn(replace(orders, hours_left=None))
        if orders.micro:
            return WayOn(orders, stop)
        if is_off_course and hop.origin and not old.hours and old.squares is None:
            return WayOn(replace(orders, hours_left=None), stop)
        whole = hop.standard.hours
        left = max(whole * (1 - flown), min(whole, Fraction(1)))
        return WayOn(replace(orders, hours_left=left.limit_denominator(10**6)), stop)


def _put_ship_along_whole_jump(flight: D6Flight, flown: Fraction) -> None:
    """Move the ship to its share of the whole jump, where today it is on one roll's part of it."""
    scene, hop = flight.scene, flight.leg.hop
    if hop.parts > 1 and (places := hop.standard.track.places):
        scene.move_ship(scene.chart.need(scene.chart.section(places, Fraction(0), flown)[-1]))
        flight.moves[-1] = flight.moves[-1]._replace(place=scene.ship["position"])
