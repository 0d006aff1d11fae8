"""The trips between a plan's places, each plotted once and only when it is needed."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from navicomp.core.errors import NoCourse
from navicomp.engine import planning
from navicomp.engine.course import AnyCourse
from navicomp.engine.forecast.arrival import span_of
from navicomp.engine.forecast.sums import Summer, ticks_an_hour
from navicomp.engine.game import GameScene
from navicomp.engine.jobs.chances import Chances, Run
from navicomp.engine.knowledge import scene_for_trip
from navicomp.engine.state import AnyState
from navicomp.engine.timing import Span

_MOST_CELLS = 1 << 18


class StageTime:
    """How long one trip takes, in hours. `mass` is its chance of arriving at all."""

    def __init__(self, span: Span, horizon: Fraction) -> None:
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
        coarse = room // _MOST_CELLS + 1 if room > _MOST_CELLS * (total.step or 1) else 0
        run = Run(self.least, Fraction(coarse or total.step, ticks), total.cells(room, coarse))
        return Chances((run.until(self._horizon),), self.mass, Fraction(coarse, ticks))


class PlottedStage(NamedTuple):
    course: AnyCourse
    time: StageTime
    assumes: list[str]


class Stages:
    """The trips between some places, which go by their positions in a list of ids.

    `state_for` gives the state of a trip between two ids. Times matter up to the `horizon`.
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
        self._plotted: dict[tuple[int, int], PlottedStage | None] = {}

    def plotted(self, origin: int, destination: int) -> PlottedStage | None:
        """Return the trip between two places, or None if the ship cannot arrive that way."""
        if (origin, destination) not in self._plotted:
            self._plotted[origin, destination] = self._plot(origin, destination)
        return self._plotted[origin, destination]

    def time(self, origin: int, destination: int) -> StageTime | None:
        plotted = self.plotted(origin, destination)
        return plotted.time if plotted else None

    def _plot(self, origin: int, destination: int) -> PlottedStage | None:
        state = self._state_for(self._places[origin], self._places[destination])
        scene = scene_for_trip(self._scene, state)
        try:
            course = planning.plot(scene, state, alternatives=False)
        except NoCourse:
            return None
        # The plan's own times start when the ship is free, so the stage's must not count the wait.
        scene.now = scene.clock
        span, assumes = span_of(scene, state, course)
        time = StageTime(span, self._horizon)
        return PlottedStage(course, time, assumes) if time.mass else None
