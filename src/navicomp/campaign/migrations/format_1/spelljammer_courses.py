"""What format 1 chose differently on a Spelljammer trip."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from navicomp.engine.course import Stage
from navicomp.games.spelljammer.anchors import Point
from navicomp.games.spelljammer.game import Spelljammer
from navicomp.games.spelljammer.helm import Hop, SpelljammerScene
from navicomp.games.spelljammer.legs import SpelljammerCourse, SpelljammerLeg
from navicomp.games.spelljammer.model import SpelljammerState
from navicomp.games.spelljammer.planner import Planner, Stretch, even_split
from navicomp.games.spelljammer.stretches import AIMS

_PREFERENCES = ("cheapest", "fastest", "safest", "fewest-checks")


class Format1Spelljammer(Spelljammer):
    """The standard course has the fewest plots, and a bare distance is split only by the limit."""

    rankings: ClassVar[Mapping[str, Callable[[SpelljammerCourse], tuple[float, ...]]]] = {
        **{name: Spelljammer.rankings[name] for name in _PREFERENCES},
        # Format 1 left out the points that power the helm.
        "cheapest": lambda course: (course.planned_points, len(course.legs)),
    }

    def plan(
        self, scene: SpelljammerScene, state: SpelljammerState, stage: Stage[Point]
    ) -> list[list[SpelljammerLeg]]:
        return _FewestPlotsFirst(scene, state, stage).courses()


class _FewestPlotsFirst(Planner):
    def candidates(self, line: Hop) -> list[list[Stretch]]:
        found = [self.best(line, AIMS[name]) for name in ("fewest-plots", *_PREFERENCES)]
        one_plot = self.in_one_plot(line)
        as_given = self.state.orders.miles and (one_plot or self.state.navigator.bonus is None)
        if as_given or not found[0]:
            found.insert(0, [(line, even_split(line, self.astrogator.limit))])
        return [*found, one_plot]
