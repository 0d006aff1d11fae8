"""Adding to a plotted course what was asked for: its forecast, its deadline and advice."""

from fractions import Fraction
from typing import Any

from navicomp.core.errors import NavicompError
from navicomp.core.numbers import count
from navicomp.engine import planning, preparing
from navicomp.engine.course import AnyCourse
from navicomp.engine.forecast.arrival import deadline_of, forecast_of, span_of, times_if_later
from navicomp.engine.forecast.times import Times
from navicomp.engine.game import GameScene, Suggestion
from navicomp.engine.meetings import facing_obstacles_of
from navicomp.engine.requests import ForecastOptions, TripRequest
from navicomp.engine.results import Advice
from navicomp.engine.state import AnyState

# Smaller changes than these are not worth a line of advice. The second is a share of the time.
_LEAST_GAIN, _LEAST_SAVING = 0.005, 0.01
# What more of the same, such as two more points, must add to the lesser amount.
_LEAST_FURTHER_GAIN = 0.01
# A suggestion plots every stage again, so a trip of very many stops gets fewer of them.
_MOST_STAGES_PLOTTED = 66
# So does one that took many searches of a large chart. This is their places, all added up.
_MOST_PLACES_SEARCHED = 400_000
# And so does one whose searches gave many legs to price, as a jump of dozens of rolls does.
_MOST_LEGS_PRICED = 1_200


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
        course.forecast.is_asked_for = request.forecast
    if hours is not None:
        courses = [course, *course.alternatives]
        deadlines = []
        for each in courses:
            now = times if each is course else times.beside(span_of(scene, state, each)[0])
            later = times_if_later(scene, state, each, now)
            deadlines.append(deadline_of(scene, now, later, hours, request.confidence))
        chances = [round(deadline.chance, 12) for deadline in deadlines]
        best = courses[chances.index(max(chances))]
        for each, deadline in zip(courses, deadlines, strict=True):
            deadline.best_course, deadline.best_course_id = best.number, best.id
            each.deadline = deadline
    if request.advice:
        scene.game.add_advice(facing_obstacles_of(scene, course.legs), state, course)
        course.advice = _advice(scene, state, course, times, hours)


def _advice(
    scene: GameScene, state: AnyState, course: AnyCourse, times: Times, deadline: Fraction | None
) -> list[Advice]:
    """Return what helps with the deadline, or with none the risk or the time, best first."""
    found = list[Advice]()
    # A game suggests the lesser amount of an option first. This is the gain of the latest kept.
    gain_by_amount: dict[frozenset[str], float] = {}
    for action, cost, options in _suggestions(scene, state, course):
        is_amount = all(type(value) is int for value in options.values())
        amount = frozenset(options if is_amount else ())
        listed = _listed(course, options)
        # A course that was picked stays picked, unless the advice is to go another way.
        if options.keys() & {"prefer", "via"}:
            options = {"course": None} | options
        elif state.itinerary.is_course_picked:
            options = {"course": course.id} | options
        try:
            changed = preparing.amended(scene, state, _as_request(scene, options))
            other = listed or planning.choose(scene, changed, alternatives=False)
            its_times = times.beside(span_of(scene, changed, other)[0])
        except NavicompError:
            continue
        advice = Advice(
            action=action,
            cost=cost,
            options=options | {"course": other.id} if "course" in options else options,
            success=other.success,
            success_gain=(other.success or 0) - (course.success or 0),
            measures=other.measures(),
            mean_hours=its_times.mean,
            hours_change=None
            if its_times.mean is None or times.mean is None
            else its_times.mean - times.mean,
        )
        if deadline is not None:
            advice.deadline_chance = its_times.chance_by(deadline)
            advice.deadline_gain = advice.deadline_chance - times.chance_by(deadline)
            gain, saving = advice.deadline_gain, 0.0
        else:
            gain = max(course.risk() - other.risk(), its_times.mass - times.mass)
            saving = -(advice.hours_change or 0) / (times.mean or 1)
        lesser = gain_by_amount.get(amount)
        least = _LEAST_GAIN if lesser is None else lesser + _LEAST_FURTHER_GAIN
        helps = gain >= least or saving >= _LEAST_SAVING
        # Two suggestions can lead to the same course.
        if helps and all(_outcome(advice) != _outcome(each) for each in found):
            found.append(advice)
            if amount:
                gain_by_amount[amount] = gain
    return sorted(
        found,
        key=lambda a: (
            -round(a.deadline_gain or 0, 4),
            -round(a.success_gain, 4),
            a.hours_change or 0,
        ),
    )


def _suggestions(scene: GameScene, state: AnyState, course: AnyCourse) -> list[Suggestion]:
    """Return the game's suggestions, and the course that is likeliest to make any deadline."""
    found = scene.game.suggestions(scene, state, course)
    to_plot = [each for each in found if not _listed(course, each.options)]
    stages = len(state.itinerary.via) + 1
    most = min(
        _MOST_STAGES_PLOTTED // stages,
        _MOST_LEGS_PRICED * stages // (course.searches * len(course.legs)),
        _MOST_PLACES_SEARCHED // max(course.searches * len(scene.chart), 1),
    )
    if left_out := to_plot[most:]:
        pieces = count(len(left_out), "piece")
        course.notes.append(
            f"This trip is slow to plot, so {pieces} of advice went untried. "
            "Forecast a part of the trip for more."
        )
    return [each for each in found if each not in left_out] + [
        Suggestion(
            f"Take course {other.number}", count(other.checks, "check"), {"course": other.id}
        )
        for other in course.alternatives
        if course.deadline and other.id == course.deadline.best_course_id
    ]


def _listed(course: AnyCourse, options: dict[str, Any]) -> AnyCourse | None:
    """Return the alternative that some options pick, if they do nothing else."""
    return next((each for each in course.alternatives if options == {"course": each.id}), None)


def _outcome(advice: Advice) -> object:
    """Return what tells advice apart: for another course its id, and otherwise what it is."""
    is_course = advice.options.keys() - {"prefer"} == {"course"}
    return advice.options["course"] if is_course else advice.action


def _as_request(scene: GameScene, options: dict[str, Any]) -> TripRequest:
    """Read a suggestion's options. None puts one back to its default."""
    request = scene.game.plot_request.read(options)
    return request.with_values(**{name: getattr(request, name) for name in options})
