"""`plot`: it never rolls and never writes."""

from functools import partial
from typing import Any

from navicomp.api.desk import Desk
from navicomp.api.verbs import Verb
from navicomp.rules.common import planning
from navicomp.rules.common.course import AnyCourse, Course
from navicomp.rules.common.game import AnyGame


def plot(game: AnyGame, desk: Desk, request: Any) -> AnyCourse:
    with desk.open(game.name) as sitting:
        scene = sitting.scene(request)
        request = planning.prepare(scene, request)
        course: AnyCourse = planning.plot(scene, request)
        if request.deadline or request.forecast or request.advice:
            from navicomp.forecast.outlook import foresee

            foresee(scene, request, course)
        return sitting.signed(course)


def verbs(game: AnyGame) -> dict[str, Verb]:
    meaning = "Preview a trip: its course, time, dice and odds"
    return {"plot": Verb(meaning, game.plot_request, partial(plot, game), Course, for_players=True)}
