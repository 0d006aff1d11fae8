"""From a trip's state to the chosen course and its alternatives, for any game."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import pairwise
from operator import itemgetter
from typing import Any, NamedTuple

from navicomp.atlas.chart import AREAS, Avoid, Place, is_conditional
from navicomp.core.errors import BadInput, NoCourse
from navicomp.core.numbers import count
from navicomp.engine.course import AnyCourse, HazardOnCourse, Leg, Stage, route_of
from navicomp.engine.course_ids import MOST_ALTERNATIVES, StageWay, course_id, read_id
from navicomp.engine.effects import SetOut
from navicomp.engine.flight import Effect
from navicomp.engine.game import GameScene
from navicomp.engine.hazard_courses import HazardCourses, Offered, Planner
from navicomp.engine.hazards import hazard_notes, hazards_on
from navicomp.engine.knowledge import scene_for_trip
from navicomp.engine.meetings import departure, facing_obstacles_of, obstacles_faced
from navicomp.engine.scene import AnyScene
from navicomp.engine.stage_plans import StagePlans
from navicomp.engine.state import AnyState, Itinerary
from navicomp.engine.timing import fixed_hours
from navicomp.engine.voyage import L

_MOST_LEGS = 250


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
        ends = _needed(_stops_of(stages))
        for course in (chosen, *chosen.alternatives):
            course.hazards = hazards_on(scene, state, course, ends, unhindered)
        chosen.notes += hazard_notes(scene, chosen)
    return chosen


def choose(scene: GameScene, state: AnyState, *, alternatives: bool = True) -> AnyCourse:
    """Return the course that `plot` would, but sooner, with no notes, warning or hazards listed.

    Without `alternatives` it may be quicker still, and they are not to be relied on.
    """
    return _choose(scene_for_trip(scene, state), state, alternatives=alternatives).course


def hazards_met(scene: GameScene, state: AnyState, course: AnyCourse) -> list[HazardOnCourse]:
    """Return the hazards that a course from `choose` runs into or waits for."""
    ends = _needed(_stops_of(stages_of(scene, state.itinerary)))
    return hazards_on(scene_for_trip(scene, state), state, course, ends, [])


def _choose(scene: GameScene, state: AnyState, *, alternatives: bool) -> _Choice:
    itinerary = state.itinerary
    stages, wanted = stages_of(scene, itinerary), itinerary.course or itinerary.unflown_course
    alternatives = alternatives or bool(wanted)
    if not alternatives and itinerary.prefer == "standard":
        stages = [stage._replace(only_standard=True) for stage in stages]
    stops, plans = _stops_of(stages), StagePlans(scene, state)
    planner = Planner(
        avoiding=partial(_courses_avoiding, scene, state, plans, stages),
        delayed=partial(_delayed, scene, state),
        preferred=partial(_preferred, scene, state),
    )
    offered = HazardCourses(scene, stops, planner).offered(alternatives=alternatives)
    ranked = _ranked(scene, state, offered)
    listed = ranked[: MOST_ALTERNATIVES + 1]
    if isinstance(wanted, str):
        found = _with_id(ranked, wanted) or _built_again(scene, state, stages, planner, wanted)
    else:
        found = listed[(wanted or 1) - 1] if (wanted or 1) <= len(listed) else None
    if itinerary.course and not found:
        raise _no_such_course(itinerary.course, len(listed))
    chosen = found or listed[0]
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
    scene: GameScene, state: AnyState, stages: Sequence[Stage[Any]], usual: Planner, wanted: str
) -> AnyCourse | None:
    """Return the course with an id that the planner did not offer, if it can still be flown."""
    if not (ways := read_id(wanted, scene.chart, [stage.destination for stage in stages])):
        return None

    def avoiding(closed: Avoid) -> list[AnyCourse]:
        legs = _retraced(scene, state, _closing(stages, closed), ways)
        return _courses(scene, state, [legs]) if legs else usual.avoiding(closed)

    # It meets the hazards as any course does, so it may go round them, wait for them or run them.
    planner = usual._replace(avoiding=avoiding, preferred=itemgetter(0))
    offered = HazardCourses(scene, _stops_of(stages), planner).offered()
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
        if around := _round_obstacles(scene, stage, plans[0], start):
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


def _stops_of(stages: Sequence[Stage[Any]]) -> list[Place]:
    return [stop for stage in stages for stop in (stage.origin, stage.destination) if stop]


def _closing(stages: Sequence[Stage[Any]], closed: Avoid) -> list[Stage[Any]]:
    """Return stages that keep out of some more places, unless the trip must touch them."""
    closed -= _needed(_stops_of(stages))
    return [stage._replace(avoid=stage.avoid | closed) for stage in stages]


def _courses_avoiding(
    scene: GameScene,
    state: AnyState,
    plans: StagePlans,
    stages: Sequence[Stage[Any]],
    closed: Avoid,
) -> list[AnyCourse]:
    """Return the whole trip's courses, standard first, keeping out of `closed` as well."""
    offers, start = [], departure(scene)
    for stage in _closing(stages, closed):
        offered = plans.of(stage)
        if around := _round_obstacles(scene, stage, offered[0], start):
            with suppress(NoCourse):
                offered.insert(1, plans.of(around)[0])
        offers.append(_courses(scene, state, offered, start))
        start += offers[-1][0].hours_in_all()
        if sum(len(courses[0].legs) for courses in offers) > _MOST_LEGS:
            raise BadInput(f"makes a trip of over {_MOST_LEGS} legs; plot it in parts", field="via")
    courses = offers[0] if len(offers) == 1 else _joined(scene, state, offers)
    standard, preferred = courses[0], _preferred(scene, state, courses)
    for course in [standard] if preferred is standard else [standard, preferred]:
        courses[1:1] = scene.game.variants(facing_obstacles_of(scene, course.legs), state, course)
    return courses


def _preferred(scene: GameScene, state: AnyState, courses: list[AnyCourse]) -> AnyCourse:
    ranking = scene.game.rankings.get(state.itinerary.prefer)
    return min(courses, key=ranking) if ranking else courses[0]


def _delayed(scene: GameScene, state: AnyState, legs: Sequence[Leg], wait: Fraction) -> AnyCourse:
    """Return the course that some legs make if the ship first waits so many hours."""
    scene = scene.after(wait)
    legs = [scene.game.attempt(scene, state, legs[0]), *legs[1:]]
    return _course(scene, state, follow(scene, state, legs, afresh=True))


def _unhindered(
    scene: GameScene, state: AnyState, stages: Sequence[Stage[Any]], standard: AnyCourse
) -> Sequence[Leg]:
    """Return the legs that the standard course would have if no hazard had to be avoided."""
    asked = _asked_to_avoid(scene, state.itinerary)
    if all(stage.avoid <= asked for stage in stages):
        return standard.legs
    free = [stage._replace(avoid=stage.avoid & asked, only_standard=True) for stage in stages]
    return [leg for stage in free for leg in scene.game.plan(scene, state, stage)[0]]


def follow(
    scene: GameScene,
    state: AnyState,
    legs: Sequence[L],
    *,
    afresh: bool = False,
    start: Fraction | None = None,
) -> list[L]:
    """Price each leg after the first as a plain success on the legs before would leave things.

    The legs are taken to be priced for this state already, unless they are wanted `afresh`.
    Obstacles count as they would be met if the first leg began at `start`, or as the trip does.
    """
    game, followed, later = scene.game, list[L](), None
    faced = obstacles_faced(scene, legs, departure(scene) if start is None else start)
    for planned, obstacles in zip(legs, faced, strict=True):
        is_stale = bool(obstacles) or any(map(is_conditional, planned.obstacles))
        steps = game.plain_success(later or scene, state, followed[-1]) if followed else ()
        if not (followed and (steps or later or afresh)):
            priced = game.attempt(scene.facing(obstacles), state, planned) if is_stale else planned
            followed.append(priced)
            continue
        if later is None:
            later = scene.branch()
            SetOut.of(scene, state).apply(later)
        for step in steps:
            if isinstance(step, Effect):
                step.apply(later)
            else:
                later.now += fixed_hours([step])
        state = replace(state, ship=later.ship_state(), navigator=later.navigator_state())
        followed.append(game.attempt(later.facing(obstacles), state, planned))
    return followed


def name_sites(itinerary: Itinerary, legs: Sequence[Leg]) -> None:
    """Give legs the sites that were named for their ends."""
    sites = dict(itinerary.sites)
    for leg in legs:
        if sites and leg.path:
            leg.origin_site, leg.destination_site = sites.get(leg.path[0]), sites.get(leg.path[-1])


def stages_of(scene: AnyScene, itinerary: Itinerary) -> list[Stage[Any]]:
    """Split a trip at the stops that the GM named."""
    first = not itinerary.under_way
    if not (itinerary.origin and itinerary.destination):
        return [Stage(None, None, first=first)]
    ids = (itinerary.origin, *itinerary.via, itinerary.destination)
    stops = [scene.chart.need(place_id) for place_id in ids]
    # A ship that is bound for a square can come out in it with some of the leg still to fly.
    for a, b in pairwise(stops[1:] if itinerary.mid_leg else stops):
        if a.id == b.id:
            raise BadInput(f"the ship would already be at {a.name}; name two different places")
    avoid = avoided_by(scene, itinerary, stops)
    return [
        Stage(a, b, at == 0 and first, at == len(stops) - 2, avoid, at == 0)
        for at, (a, b) in enumerate(pairwise(stops))
    ]


def avoided_by(scene: AnyScene, itinerary: Itinerary, stops: Sequence[Place]) -> Avoid:
    """Return what the itinerary and the hazards rule out, less the places the trip must touch."""
    for on, target, name in itinerary.avoid:
        extent = scene.chart.extent(on, target)
        for stop in stops:
            if scene.chart.is_in(stop, extent):
                where = f"{stop.name}, in {name}" if on in AREAS else name
                problem = f"the trip has to stop at {where}, so it cannot avoid it"
                raise BadInput(problem, field="avoid")
    return (_asked_to_avoid(scene, itinerary) | hazards_to_avoid(scene)) - _needed(stops)


def _asked_to_avoid(scene: AnyScene, itinerary: Itinerary) -> Avoid:
    return frozenset().union(*(scene.chart.extent(on, key) for on, key, _ in itinerary.avoid))


def hazards_to_avoid(scene: AnyScene) -> Avoid:
    """Return what is closed to every course, whenever it is flown."""
    closed = (h for h in scene.hazards if not ("obstacle" in h or is_conditional(h)))
    return frozenset((hazard["on"], hazard["target"]) for hazard in closed)


def _needed(stops: Sequence[Place]) -> Avoid:
    squares = [("square", stop.square_name()) for stop in stops]
    return frozenset([("place", stop.id) for stop in stops] + squares)


def _round_obstacles(
    scene: GameScene, stage: Stage[Any], legs: Sequence[Leg], start: Fraction
) -> Stage[Any] | None:
    """Return the stage that also keeps out of the obstacles on some legs, if any can be avoided."""
    faced = frozenset().union(*obstacles_faced(scene, legs, start))
    met = [hazard for leg in legs for hazard in leg.obstacles]
    met += [hazard for hazard in scene.hazards if hazard["name"] in faced]
    ends = _stops_of([stage])
    extents = (scene.chart.extent(hazard["on"], hazard["target"]) for hazard in met)
    avoidable = (each for each in extents if not any(scene.chart.is_in(e, each) for e in ends))
    obstacles = frozenset().union(*avoidable) - _needed(ends)
    return stage._replace(avoid=stage.avoid | obstacles) if obstacles else None


def _joined(scene: GameScene, state: AnyState, offers: list[list[AnyCourse]]) -> list[AnyCourse]:
    """Join the stages' courses into whole ones: all standard, then the best of each kind."""
    picks = [[courses[0] for courses in offers]]
    picks += [[min(courses, key=key) for courses in offers] for key in scene.game.rankings.values()]
    return _courses(scene, state, [[leg for part in pick for leg in part.legs] for pick in picks])


def _courses(
    scene: GameScene, state: AnyState, plans: list[list[Leg]], start: Fraction | None = None
) -> list[AnyCourse]:
    distinct: dict[Any, list[Leg]] = {}
    for legs in plans:
        distinct.setdefault(route_of(legs), legs)
    followed = (follow(scene, state, legs, start=start) for legs in distinct.values())
    return [_course(scene, state, legs) for legs in followed]


def _course(scene: GameScene, state: AnyState, legs: list[Leg]) -> AnyCourse:
    faced = frozenset().union(*obstacles_faced(scene, legs, departure(scene)))
    course: AnyCourse = scene.game.course(scene.facing(faced), state, legs)
    return course
