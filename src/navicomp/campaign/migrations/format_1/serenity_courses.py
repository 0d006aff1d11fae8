"""What format 1 chose differently on a Serenity trip."""

from collections.abc import Mapping
from typing import Any

from navicomp.engine.course import Stage
from navicomp.games.serenity.game import Serenity
from navicomp.games.serenity.legs import SerenityLeg
from navicomp.games.serenity.model import SerenityState
from navicomp.games.serenity.part_way import Passage
from navicomp.games.serenity.planner import courses_along
from navicomp.games.serenity.records import SerenityScene
from navicomp.games.serenity.routes import Route, Routes
from navicomp.games.serenity.verse import Location

# Format 1 asked about Plot Points however many it would take.
SERENITY_SETTINGS: Mapping[str, Any] = {"most_points_offered": 1_000_000}


class Format1Serenity(Serenity):
    """Two Skyplexes with no open lane between them are joined by way of Sihnon."""

    def plan(
        self, scene: SerenityScene, state: SerenityState, stage: Stage[Location]
    ) -> list[list[SerenityLeg]]:
        courses = super().plan(scene, state, stage)
        a, b = stage.origin, stage.destination
        if not (a and b and a.is_skyplex and b.is_skyplex) or len(courses[0]) == 1:
            return courses
        routes = Routes(scene, state, a, b, stage.avoid)
        if not (hops := routes.by_sihnon()):
            return courses
        return courses_along(scene, state, [Passage([], [], routes, Route(hops))])
