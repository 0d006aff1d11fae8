"""`plot`: it never rolls and never writes."""

from functools import partial
from typing import Any

from navicomp.api.caller import Caller
from navicomp.api.commands import Verb
from navicomp.engine import planning
from navicomp.engine.course import AnyCourse, Course
from navicomp.engine.game import AnyGame
from navicomp.engine.in_flight import projected
from navicomp.engine.preparing import prepare


def plot(game: AnyGame, caller: Caller, request: Any) -> AnyCourse:
    with caller.open(game.name) as transaction:
        scene = projected(transaction.scene(request))
        state = prepare(scene, request)
        course: AnyCourse = planning.plot(scene, state)
        if scene.now > scene.clock:
            when = scene.date(scene.now)
            course.notes.append(f"This starts when the ship's present trip ends, on {when}.")
        if request.deadline or request.forecast or request.advice:
            from navicomp.engine.forecast.advice import add_forecast

            add_forecast(scene, state, request, course)
        return transaction.labelled(course)


def verbs(game: AnyGame) -> dict[str, Verb]:
    help = "Preview a trip: its course, time, dice and odds"
    return {"plot": Verb(help, game.plot_request, partial(plot, game), Course, for_players=True)}
