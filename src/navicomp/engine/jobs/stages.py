"""The trips between a plan's places, each plotted only when it is needed."""

from collections.abc import Callable, Sequence
from copy import copy
from fractions import Fraction
from functools import cached_property
from math import prod
from typing import NamedTuple

from navicomp.atlas.chart import Hazard
from navicomp.core.clock import MINUTE
from navicomp.core.errors import NoCourse
from navicomp.engine import planning
from navicomp.engine.course import AnyCourse
from navicomp.engine.forecast.arrival import span_of
from navicomp.engine.forecast.sums import Summer, ticks_an_hour
from navicomp.engine.game import GameScene
from navicomp.engine.hazard_dates import last_change
from navicomp.engine.hazards import hazards_entered, warnings_for_gm
from navicomp.engine.jobs.chances import Chances, Run
from navicomp.engine.knowledge import scene_for_trip
from navicomp.engine.meetings import departure, plotted_stretches, setting_out_after, visits
from navicomp.engine.state import AnyState
from navicomp.engine.stops import stages_of
from navicomp.engine.timing import Span

# As in a forecast, but fewer, since a plan sums many trips.
_MOST_CELLS, _COARSE_CELLS = 1 << 18, 1 << 16


class StageTime:
    """How long one trip takes, in hours. `mass` is its chance of arriving at all.

    `plotted` is the time that its plot gives, with no delays.
    """

    def __init__(self, span: Span, horizon: Fraction, plotted: Fraction = Fraction(0)) -> None:
        self.plotted = plotted
        self._ticks, self._horizon = ticks_an_hour(span), horizon
        self._sum = total = Summer(self._ticks).total(span)
        self.mass = 1.0 if total.mass > 1 - 1e-12 else total.mass
        self.least = Fraction(total.low, self._ticks)
        self.mean, self.variance = total.mean / self._ticks, total.variance / self._ticks**2

    @cached_property
    def chances(self) -> Chances:
        """The chance of each length of time, up to the horizon."""
        total, ticks = self._sum, self._ticks
        room = min(total.high, int(self._horizon * ticks) + 1) - total.low
        if room < 0:
            return Chances((), self.mass)
        coarse = 0 if total.fits(room, _MOST_CELLS) else total.coarse_step(room, _COARSE_CELLS)
        run = Run(self.least, Fraction(coarse or total.step, ticks), total.cells(room, coarse))
        return Chances((run.until(self._horizon),), self.mass, Fraction(coarse, ticks))


class PlottedStage(NamedTuple):
    """It `is_steady` if no hazard can make it depend on when it begins."""

    scene: GameScene
    state: AnyState
    course: AnyCourse
    time: StageTime
    assumes: list[str]
    is_steady: bool

    def warnings(self) -> list[str]:
        """Return what the table should hear about the trip, which only a chosen one needs."""
        scene, state, course = self.scene, self.state, copy(self.course)
        scene.game.add_warning(scene, state, course)
        course.hazards = planning.hazards_met(scene, state, course)
        said = []
        if course.warning:
            said.append(f"{course.warning}.")
        if run := hazards_entered(scene, course):
            said.append(f"The ship runs into {run}.")
        said += warnings_for_gm(scene, course.hazards)
        return [f"{course.origin} → {course.destination}: {each}" for each in said]


class Outline(NamedTuple):
    """A trip's standard course at a glance: its hours, and the chance of passing every check."""

    hours: float
    success: float


class Stages:
    """The trips between some places, which go by their positions in a list of ids.

    `state_for` gives the state of a trip between two ids. Times are hours from when the ship is
    free to leave, and matter up to the `horizon`.
    """

    def __init__(
        self,
        scene: GameScene,
        places: Sequence[str],
        state_for: Callable[[str, str], AnyState],
        horizon: Fraction,
    ) -> None:
        self._scene, self._places, self._state_for = scene, places, state_for
        self._horizon = horizon
        self._dated = [hazard for hazard in scene.hazards if last_change(hazard) > scene.now]
        # The time after which no hazard begins or lifts, and every quote has lapsed.
        self.settled = max([MINUTE, *(last_change(hazard) - scene.now for hazard in self._dated)])
        self._plotted: dict[tuple[int, int, Fraction], PlottedStage | None] = {}

    def plotted(
        self, origin: int, destination: int, begins: Fraction = Fraction(0)
    ) -> PlottedStage | None:
        """Return the trip that begins at some time, or None if the ship cannot arrive that way."""
        if begins and not self.changes(origin, destination):
            begins = Fraction(0)
        key = origin, destination, min(begins, self.settled)
        if key not in self._plotted:
            self._plotted[key] = self._plot(*key)
        return self._plotted[key]

    def time(
        self, origin: int, destination: int, begins: Fraction = Fraction(0)
    ) -> StageTime | None:
        plotted = self.plotted(origin, destination, begins)
        return plotted.time if plotted else None

    def changes(self, origin: int, destination: int) -> bool:
        """Return whether a quote or a hazard's dates could make a trip depend on when it begins."""
        at_once = self.plotted(origin, destination)
        if at_once and at_once.course.is_quoted:
            return True
        return bool(self._dated) and not (at_once and at_once.is_steady)

    def outline(self, origin: int, destination: int) -> Outline | None:
        """Return a trip in outline, with no hazard that has dates; None if it has no course."""
        scene, state = self._trip(origin, destination)
        try:
            stages = stages_of(scene, state.itinerary)
            legs = [leg for stage in stages for leg in scene.game.outline(scene, state, stage)]
        except NoCourse:
            return None
        hours = sum(float(leg.hours_in_all()) for leg in legs)
        return Outline(hours, prod(leg.ranking_chance for leg in legs))

    def _trip(self, origin: int, destination: int) -> tuple[GameScene, AnyState]:
        state = self._state_for(self._places[origin], self._places[destination])
        return scene_for_trip(self._scene, state), state

    def _plot(self, origin: int, destination: int, begins: Fraction) -> PlottedStage | None:
        scene, state = self._trip(origin, destination)
        scene = setting_out_after(scene, begins)
        try:
            course = planning.choose(scene, state, alternatives=False, in_passing=True)
        except NoCourse:
            return None

        def passes(hazards: Sequence[Hazard], each: AnyCourse) -> bool:
            return bool(visits(scene, hazards, plotted_stretches(each.legs, departure(scene))))

        # A course that an obstacle kept from being the best can become so when that lifts.
        obstacles = [hazard for hazard in self._dated if "obstacle" in hazard]
        is_steady = not (course.tactic or passes(self._dated, course))
        is_steady &= not any(passes(obstacles, other) for other in course.alternatives)
        # The plan's own times start when the ship is free, so the stage's must not count the wait.
        later = setting_out_after(scene, departure(scene) - scene.clock)
        later.now = later.clock
        span, assumes = span_of(later, state, course)
        time = StageTime(span, self._horizon, course.hours_in_all())
        return PlottedStage(scene, state, course, time, assumes, is_steady) if time.mass else None
