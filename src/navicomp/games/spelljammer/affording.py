"""Whether the crew have the spell points for a course, and what rank of astrogator would."""

from dataclasses import replace
from math import inf

from navicomp.core.numbers import count, number
from navicomp.engine.stops import stages_of
from navicomp.games.spelljammer.courses import course_of
from navicomp.games.spelljammer.helm import SpelljammerScene
from navicomp.games.spelljammer.legs import SpelljammerCourse
from navicomp.games.spelljammer.model import SpelljammerState
from navicomp.games.spelljammer.planner import Planner


def warn_if_too_dear(
    scene: SpelljammerScene, state: SpelljammerState, course: SpelljammerCourse
) -> None:
    """Begin a course's headline with its cost, if that is more than the crew have."""
    has, needs = state.ship.pilot_points, course.pilot_points(state)
    if has is not None and needs > has:
        power = f"The helm takes {count(needs, 'spell point')}"
        course.warn(f"{power}, and the pilot starts with {number(has)}")
    _warn_of_plotting(scene, state, course)


def _warn_of_plotting(
    scene: SpelljammerScene, state: SpelljammerState, course: SpelljammerCourse
) -> None:
    has, bonus = state.navigator.spell_points, state.navigator.bonus
    needs = course.astrogator_points(state)
    if has is None or needs <= has or (needs == inf and bonus is None):
        return
    if not (has or course.legs[0].entered):
        course.warn("The astrogator is out of spell points")
        return
    if needs == inf:
        cost = "No number of spell points would enter this course"
    else:
        cost = f"This course takes {_points(needs, has)}"
        cost += " at a bonus of +0" if bonus is None and course.checks else ""
    rank = state.navigator.plotting_rank
    mend = "no rank could afford the trip"
    for other in range(rank, max(rank, len(scene.rules.ranks)) + 1):
        if (least := _least_needed(scene, state, other)) <= has:
            course.affordable_rank = other
            if other == rank:
                mend = f"another course takes {number(least, 1)}"
            else:
                mend = f"rank {other} could afford the trip"
            break
    # A trip repeats this after its first plots have been paid for.
    course.warn(f"{cost}, and the astrogator starts with {number(has)}; {mend}")


def _points(needs: float, has: int) -> str:
    """Return a cost in words, without rounding it down to what the astrogator has."""
    if round(needs, 1) == has:
        return f"just over {count(has, 'spell point')}"
    about = "" if needs == int(needs) else "about "
    return about + count(round(needs, 1 if needs < has + 1 else 0), "spell point")


def _least_needed(scene: SpelljammerScene, state: SpelljammerState, rank: int) -> float:
    """Return the fewest points that the trip would take at this rank, with the same bonus."""
    if state.orders.fed_by == "pilot":
        # With no pilot's rank, the helm's points do not sway the choice of course.
        state = replace(state, ship=replace(state.ship, pilot_rank=None))
    state, legs = replace(state, navigator=replace(state.navigator, rank=rank)), []
    for stage in stages_of(scene, state.itinerary):
        if not (cheapest := Planner(scene, state, stage).cheapest_legs()):
            return inf
        legs += cheapest
    return course_of(scene.rules, state, legs).astrogator_points(state)
