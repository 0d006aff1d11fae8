"""From a trip's state to the chosen course and its alternatives, for any game."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from operator import itemgetter
from typing import Any, NamedTuple

from navicomp.atlas.chart import Avoid
from navicomp.core.errors import BadInput, NoCourse
from navicomp.core.numbers import count
from navicomp.engine.course import AnyCourse, HazardOnCourse, Leg, Stage
from navicomp.engine.course_ids import MOST_ALTERNATIVES, StageWay, course_id, read_id
from navicomp.engine.game import GameScene
from navicomp.engine.hazard_courses import HazardCourses, Offered, Planner
from navicomp.engine.hazards import hazard_notes, hazards_on
from navicomp.engine.knowledge import scene_for_trip
from navicomp.engine.meetings import departure
from navicomp.engine.state import AnyState, Itinerary
from navicomp.engine.stops import asked_to_avoid, closing, stages_of, stops_of, unavoidable
from navicomp.engine.trip_courses import TripCourses, round_obstacles


class _Choice(NamedTuple):
    """`direct` is the course that would be standard with no conditional hazard to go round."""

    course: AnyCourse
    stages: list[Stage[Any]]
    direct: AnyCourse


def plot(scene: GameScene, state: AnyState) -> Any:
    """Return the chosen course with its notes. It holds the others as its alternatives.

    It is planned on what the crew know, so its legs belong to `scene_for_trip(scene, state)`.
    """
    scene = scene_for_trip(scene, state)
    chosen, stages, direct = _choose(scene, state, alternatives=True)
    chosen.ship = scene.ship["name"] if scene.campaign and scene.ship_key else None
    chosen.navigator = scene.navigator["name"] if scene.campaign and scene.navigator else None
    chosen.notes += scene.game.explain(scene, state, chosen)
    scene.game.add_warning(scene, state, chosen)
    if scene.hazards or scene.unknown_hazards:
        unhindered = [direct.legs, _unhindered(scene, state, stages, direct)]
        ends = unavoidable(stops_of(stages))
        for course in (chosen, *chosen.alternatives):
            course.hazards = hazards_on(scene, state, course, ends, unhindered)
        chosen.notes += hazard_notes(scene, chosen)
    return chosen


def choose(
    scene: GameScene, state: AnyState, *, alternatives: bool = True, in_passing: bool = False
) -> AnyCourse:
    """Return the course that `plot` would, but sooner, with no notes, warning or hazards listed.

    Without `alternatives` it may be quicker still, and they are not to be relied on. A course
    that is wanted only `in_passing` is quickest to find, but now and then `plot` has a better one.
    """
    return _choose(scene_for_trip(scene, state), state, alternatives, in_passing).course


def hazards_met(scene: GameScene, state: AnyState, course: AnyCourse) -> list[HazardOnCourse]:
    """Return the hazards that a course from `choose` runs into or waits for."""
    ends = unavoidable(stops_of(stages_of(scene, state.itinerary)))
    return hazards_on(scene_for_trip(scene, state), state, course, ends, [])


def _choose(
    scene: GameScene, state: AnyState, alternatives: bool, in_passing: bool = False
) -> _Choice:
    itinerary = state.itinerary
    stages, wanted = stages_of(scene, itinerary), itinerary.course or itinerary.unflown_course
    alternatives = alternatives or bool(wanted)
    if not alternatives:
        is_standard = itinerary.prefer == "standard"
        stages = [
            each._replace(only_standard=is_standard, in_passing=in_passing) for each in stages
        ]
    trip = TripCourses(scene, state, stages)
    planner = Planner(trip.avoiding, trip.delayed, trip.preferred)
    offered = HazardCourses(scene, stops_of(stages), planner).offered(alternatives=alternatives)
    ranked = _ranked(scene, state, offered)
    listed = ranked[: MOST_ALTERNATIVES + 1]
    if isinstance(wanted, str):
        found = _with_id(ranked, wanted) or _built_again(scene, state, stages, trip, wanted)
    else:
        found = listed[(wanted or 1) - 1] if (wanted or 1) <= len(listed) else None
    if itinerary.course and not found:
        raise _no_such_course(itinerary.course, len(listed))
    chosen = found or listed[0]
    chosen.searches = trip.plans.searches()
    if not _with_id(listed, chosen.id):
        listed.append(chosen)
    for number, course in enumerate(listed, 1):
        course.number = number
    chosen.alternatives = listed = [course for course in listed if course is not chosen]
    if not found:
        chosen.warn("The course that was picked for this trip no longer exists")
    name_sites(itinerary, [leg for course in (chosen, *listed) for leg in course.legs])
    return _Choice(chosen, stages, offered.direct)


def _ranked(scene: GameScene, state: AnyState, offered: Offered) -> list[AnyCourse]:
    """Return the courses in the order of the list, each with its id and what it is best at."""
    courses, beside = offered.ranked, offered.beside
    standard = courses[0]
    best = {"standard": standard}
    best |= {name: min(courses, key=key) for name, key in scene.game.rankings.items()}
    for name, course in best.items():
        if course is not standard or name == "standard":
            course.labels.append(name)
    first = [best[state.itinerary.prefer], *([standard, *beside] if beside else [])]
    ranked = list({id(each): each for each in (*first, *best.values(), *courses)}.values())
    _give_ids(scene, state, ranked)
    return ranked


def _give_ids(scene: GameScene, state: AnyState, courses: Sequence[AnyCourse]) -> None:
    for course in courses:
        waypoints = scene.game.waypoints(state, course.legs)
        course.id = course_id(waypoints, waits=bool(course.wait_hours))


def _with_id(courses: Sequence[AnyCourse], wanted: str) -> AnyCourse | None:
    return next((course for course in courses if course.id == wanted), None)


def _no_such_course(wanted: int | str, listed: int) -> BadInput:
    if isinstance(wanted, int):
        return BadInput(f"this trip has only {count(listed, 'course')}", field="course")
    problem = "the course that was picked no longer exists for this trip"
    return BadInput(problem, field="course", hint=["; pick another"])


def _built_again(
    scene: GameScene, state: AnyState, stages: Sequence[Stage[Any]], trip: TripCourses, wanted: str
) -> AnyCourse | None:
    """Return the course with an id that the planner did not offer, if it can still be flown."""
    if not (ways := read_id(wanted, scene.chart, [stage.destination for stage in stages])):
        return None

    def avoiding(closed: Avoid) -> Iterator[AnyCourse]:
        legs = _retraced(scene, state, closing(stages, closed), ways)
        return trip.along([legs]) if legs else trip.avoiding(closed)

    # It meets the hazards as any course does, so it may go round them, wait for them or run them.
    planner = Planner(avoiding, trip.delayed, preferred=itemgetter(0))
    offered = HazardCourses(scene, stops_of(stages), planner).offered()
    _give_ids(scene, state, courses := [*offered.ranked, *offered.beside])
    return _with_id(courses, wanted)


def _retraced(
    scene: GameScene, state: AnyState, stages: Sequence[Stage[Any]], ways: Sequence[StageWay]
) -> list[Leg]:
    """Return the legs that go each stage by its way; none if some stage has no such way."""
    game, start, legs = scene.game, departure(scene), list[Leg]()

    def candidates(stage: Stage[Any], way: StageWay) -> Iterator[list[Leg]]:
        yield from (plans := game.plan(scene, state, stage))
        yield from game.retrace(scene, state, stage, way.stops)
        if around := round_obstacles(scene, stage, plans[0], start):
            with suppress(NoCourse):
                yield from game.plan(scene, state, around)
                yield from game.retrace(scene, state, around, way.stops)

    for stage, way in zip(stages, ways, strict=True):
        plans = candidates(stage, way)
        if not (
            found := next((p for p in plans if way.is_followed_by(game.waypoints(state, p))), [])
        ):
            return []
        legs += found
        start += sum(leg.hours_in_all() for leg in found)
    return legs


def _unhindered(
    scene: GameScene, state: AnyState, stages: Sequence[Stage[Any]], standard: AnyCourse
) -> Sequence[Leg]:
    """Return the legs that the standard course would have if no hazard had to be avoided."""
    asked = asked_to_avoid(scene, state.itinerary)
    if all(stage.avoid <= asked for stage in stages):
        return standard.legs
    free = [
        stage._replace(avoid=stage.avoid & asked, only_standard=True, in_passing=True)
        for stage in stages
    ]
    return [leg for stage in free for leg in scene.game.plan(scene, state, stage)[0]]


def name_sites(itinerary: Itinerary, legs: Sequence[Leg]) -> None:
    """Give legs the sites that were named for their ends."""
    sites = dict(itinerary.sites)
    for leg in legs:
        if sites and leg.path:
            leg.origin_site, leg.destination_site = sites.get(leg.path[0]), sites.get(leg.path[-1])
