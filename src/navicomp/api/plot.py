"""`plot`: it never rolls and never writes."""

from contextlib import nullcontext, suppress
from typing import Any

from navicomp.core.clock import duration
from navicomp.core.errors import BadInput
from navicomp.core.messages import CommandRef
from navicomp.engine import planning
from navicomp.engine.command import command
from navicomp.engine.course import AnyCourse
from navicomp.engine.game import GameScene
from navicomp.engine.in_flight import behind_the_clock, projected, voyages_of
from navicomp.engine.jobs.deadlines import add_deliveries
from navicomp.engine.knowledge import scene_for_trip
from navicomp.engine.preparing import describes_a_journey, prepare
from navicomp.engine.results import Arrival
from navicomp.engine.supply_planning import add_supplies


@command(
    "plot",
    for_players=True,
    request=lambda game: game.plot_request,
    result=lambda game: game.course_type,
)
def plot(scene: GameScene, request: Any) -> AnyCourse:
    """Preview a trip: its course, time, dice and odds."""
    return plotted(scene, request)


def plotted(scene: GameScene, request: Any) -> AnyCourse:
    """Return the course for a game's plot request, with any forecast that it asks for."""
    is_under_way, scene = bool(voyages_of(scene)), projected(scene)
    state = prepare(scene, request)
    says_where = state.itinerary.destination or describes_a_journey(scene.game, request)
    if is_under_way and not (says_where or "remaining" in scene.ship):
        hint = ("; ", CommandRef("status"), " tells of the trip that it is on")
        raise BadInput(f"{scene.ship['name']} is under way, so name where to plot to", hint=hint)
    scene = scene_for_trip(scene, state)
    course: AnyCourse = planning.plot(scene, state)
    add_supplies(scene, request, state, course)
    if scene.now > scene.clock:
        when = scene.date(scene.now)
        course.notes.append(f"This starts when the ship's present trip ends, on {when}.")
    if behind := behind_the_clock(scene):
        course.notes.append(
            f"This starts at the campaign's date. The ship's present trip is {duration(behind)} "
            "behind that, so a diversion would set out that much sooner."
        )
    for each in (course, *course.alternatives):
        if scene.campaign and each.hours is not None:
            arrives = scene.now + each.hours_in_all()
            each.arrives = Arrival(arrives, scene.date(arrives))
    due = add_deliveries(scene, state.itinerary, course)
    is_asked = request.deadline or request.forecast or request.advice
    if is_asked or due is not None:
        from navicomp.engine.forecast.advice import add_forecast

        # A forecast that nobody asked for is no reason to lose the course.
        with nullcontext() if is_asked else suppress(BadInput):
            add_forecast(scene, state, request, course, due)
    return course
