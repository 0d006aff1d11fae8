"""Planning each stage of a trip no more often than its hazards call for."""

from collections import defaultdict
from typing import Any

from navicomp.atlas.chart import Avoid
from navicomp.engine.course import Leg, Stage
from navicomp.engine.game import GameScene
from navicomp.engine.state import AnyState


class StagePlans:
    """The game's plans for the stages of one trip."""

    def __init__(self, scene: GameScene, state: AnyState) -> None:
        self._scene, self._state = scene, state
        self._found: dict[Stage[Any], list[tuple[Avoid, list[list[Leg]]]]] = defaultdict(list)

    def searches(self) -> int:
        """Return how many times the game has been asked to plan a stage."""
        return sum(map(len, self._found.values()))

    def of(self, stage: Stage[Any]) -> list[list[Leg]]:
        """Return the legs of each course worth offering for a stage, the standard one first.

        Closing what none of a stage's courses touches leaves them as they were.
        """
        game, earlier = self._scene.game, self._found[stage._replace(avoid=frozenset())]
        for avoided, plans in earlier:
            closed = stage.avoid - avoided
            if avoided <= stage.avoid and all(
                closed.isdisjoint(game.touches(leg)) for legs in plans for leg in legs
            ):
                return list(plans)
        earlier.append((stage.avoid, game.plan(self._scene, self._state, stage)))
        return list(earlier[-1][1])
