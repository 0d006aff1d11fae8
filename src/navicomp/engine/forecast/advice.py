"""Adding to a plotted course what was asked for: its forecast, its deadline and advice."""

from fractions import Fraction
from typing import Any

from navicomp.core.errors import NavicompError
from navicomp.engine import planning, preparing
from navicomp.engine.course import AnyCourse
from navicomp.engine.forecast.arrival import deadline_of, forecast_of, span_of
from navicomp.engine.forecast.times import Times
from navicomp.engine.game import GameScene
from navicomp.engine.meetings import facing_obstacles_of
from navicomp.engine.requests import ForecastOptions, TripRequest
from navicomp.engine.results import Advice
from navicomp.engine.state import AnyState

# A change smaller than this is not worth a line of advice.
_LEAST_GAIN = 0.0005


def add_forecast(
    scene: GameScene,
    state: AnyState,
    request: ForecastOptions,
    course: AnyCourse,
    due: Fraction | None = None,
) -> None:
    """Give a course the forecast, the deadline and the advice that a request asks for.

    `due` is the hours to a deadline that holds if the request gives none.
    """
    span, assumes = span_of(scene, state, course)
    times = Times(span)
    hours = scene.hours_until(request.deadline, "deadline") if request.deadline else due
    if request.forecast or hours is not None:
        course.forecast = forecast_of(scene, state, course, times, assumes)
    if hours is not None:
        courses = [course, *course.alternatives]
        deadlines = [deadline_of(scene, times, hours, request.confidence)] + [
            deadline_of(scene, Times(span_of(scene, state, other)[0]), hours, request.confidence)
            for other in course.alternatives
        ]
        chances = [round(deadline.chance, 12) for deadline in deadlines]
        best = courses[chances.index(max(chances))]
        for each, deadline in zip(courses, deadlines, strict=True):
            each.deadline, deadline.best_course = deadline, best.number
    if request.advice:
        scene.game.add_advice(facing_obstacles_of(scene, course.legs), state, course)
        course.advice = _advice(scene, state, course, times, hours)


def _advice(
    scene: GameScene, state: AnyState, course: AnyCourse, times: Times, deadline: Fraction | None
) -> list[Advice]:
    """Return what helps, best first: with the deadline if there is one, or else the checks."""
    found = []
    for action, cost, options in scene.game.suggestions(scene, state, course):
        try:
            changed = preparing.amended(scene, state, _as_request(scene, options))
            other = planning.plot(scene, changed)
            its_times = Times(span_of(scene, changed, other)[0])
        except NavicompError:
            continue
        advice = Advice(
            action=action,
            cost=cost,
            options=options,
            success=other.success,
            success_gain=(other.success or 0) - (course.success or 0),
            mean_hours=its_times.mean,
            hours_change=None
            if its_times.mean is None or times.mean is None
            else its_times.mean - times.mean,
        )
        if deadline is not None:
            advice.deadline_chance = its_times.chance_by(deadline)
            advice.deadline_gain = advice.deadline_chance - times.chance_by(deadline)
        gains = advice.success_gain, advice.deadline_gain or 0, -(advice.hours_change or 0)
        if max(gains) >= _LEAST_GAIN:
            found.append(advice)
    return sorted(
        found,
        key=lambda a: (
            -round(a.deadline_gain or 0, 4),
            -round(a.success_gain, 4),
            a.hours_change or 0,
        ),
    )


def _as_request(scene: GameScene, options: dict[str, Any]) -> TripRequest:
    """Read a suggestion's options. None puts one back to its default."""
    request = scene.game.plot_request.read(options)
    cleared = {name: getattr(request, name) for name in options}
    # A course's number would mean another course now.
    renumbered = {"course": None} if options.keys() & {"prefer", "via"} else {}
    return request.with_values(**cleared, **renumbered)
