"""Joining the game's plans for each stage of a trip into whole courses, with every leg priced."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

from navicomp.atlas.chart import Avoid, is_conditional
from navicomp.core.errors import BadInput, NoCourse
from navicomp.engine.course import AnyCourse, Leg, Stage, route_of
from navicomp.engine.effects import SetOut
from navicomp.engine.flight import Effect
from navicomp.engine.game import GameScene
from navicomp.engine.meetings import departure, facing_obstacles_of, obstacles_faced
from navicomp.engine.stage_plans import StagePlans
from navicomp.engine.state import AnyState
from navicomp.engine.stops import closing, stops_of, unavoidable
from navicomp.engine.timing import fixed_hours
from navicomp.engine.voyage import L

_MOST_LEGS = 250


class TripCourses:
    """The courses of one trip, whichever hazards are closed to it."""

    def __init__(self, scene: GameScene, state: AnyState, stages: Sequence[Stage[Any]]) -> None:
        self._scene, self._state, self._stages = scene, state, stages
        self.plans = StagePlans(scene, state)
        self._stage_courses: dict[Hashable, list[AnyCourse]] = {}

    def avoiding(self, closed: Avoid) -> Iterator[AnyCourse]:
        """Yield the courses that keep out of `closed` as well, the standard one first.

        The rest are priced only if they are asked for.
        """
        scene, state, offers = self._scene, self._state, self._offers(closed)
        courses = iter(offers[0]) if len(offers) == 1 else self._joined(offers)
        yield (standard := next(courses))
        others = list(courses)
        preferred = self.preferred([standard, *others])
        for course in [standard] if preferred is standard else [preferred, standard]:
            yield from scene.game.variants(facing_obstacles_of(scene, course.legs), state, course)
        yield from others

    def preferred(self, courses: list[AnyCourse]) -> AnyCourse:
        """Return the one of some courses that the trip asks for."""
        ranking = self._scene.game.rankings.get(self._state.itinerary.prefer)
        return min(courses, key=ranking) if ranking else courses[0]

    def delayed(self, legs: Sequence[Leg], wait: Fraction) -> AnyCourse:
        """Return the course that some legs make if the ship first waits so many hours."""
        scene, state = self._scene.after(wait), self._state
        legs = [scene.game.attempt(scene, state, legs[0]), *legs[1:]]
        return _course(scene, state, follow(scene, state, legs, afresh=True))

    def along(self, plans: list[list[Leg]], start: Fraction | None = None) -> Iterator[AnyCourse]:
        """Yield a course for each of the plans that goes a way of its own."""
        scene, state, distinct = self._scene, self._state, dict[Hashable, list[Leg]]()
        for legs in plans:
            distinct.setdefault(route_of(legs), legs)
        for legs in distinct.values():
            yield _course(scene, state, follow(scene, state, legs, start=start))

    def _offers(self, closed: Avoid) -> list[list[AnyCourse]]:
        """Return the courses for each stage."""
        offers, start, legs = [], departure(self._scene), 0
        for stage in closing(self._stages, closed):
            plans = self.plans.of(stage)
            if around := round_obstacles(self._scene, stage, plans[0], start):
                # Only the first course is wanted, and in passing that is the preferred one.
                around = around if stage.in_passing else around._replace(only_standard=True)
                with suppress(NoCourse):
                    plans.insert(1, self.plans.of(around)[0])
            offers.append(self._for_a_stage(plans, start))
            start += offers[-1][0].hours_in_all()
            if (legs := legs + len(offers[-1][0].legs)) > _MOST_LEGS:
                problem = f"makes a trip of over {_MOST_LEGS} legs; plot it in parts"
                raise BadInput(problem, field="via")
        return offers

    def _for_a_stage(self, plans: list[list[Leg]], start: Fraction) -> list[AnyCourse]:
        """Closing a hazard leaves most stages as they were, and those are not priced again."""
        if len(self._stages) == 1:
            # These are the trip's own courses, which will be labelled, so they cannot be shared.
            return list(self.along(plans, start))
        key = tuple((id(legs), *obstacles_faced(self._scene, legs, start)) for legs in plans)
        if key not in self._stage_courses:
            self._stage_courses[key] = list(self.along(plans, start))
        return self._stage_courses[key]

    def _joined(self, offers: list[list[AnyCourse]]) -> Iterator[AnyCourse]:
        """Join the stages' courses into whole ones: all standard, then the best of each kind."""
        picks = [[courses[0] for courses in offers]]
        for ranking in self._scene.game.rankings.values():
            picks.append([min(courses, key=ranking) for courses in offers])
        return self.along([[leg for part in pick for leg in part.legs] for pick in picks])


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


def round_obstacles(
    scene: GameScene, stage: Stage[Any], legs: Sequence[Leg], start: Fraction
) -> Stage[Any] | None:
    """Return the stage that also keeps out of the obstacles on some legs, if any can be avoided."""
    faced = frozenset().union(*obstacles_faced(scene, legs, start))
    met = [hazard for leg in legs for hazard in leg.obstacles]
    met += [hazard for hazard in scene.hazards if hazard["name"] in faced]
    ends = stops_of([stage])
    extents = (scene.chart.extent(hazard["on"], hazard["target"]) for hazard in met)
    avoidable = (each for each in extents if not any(scene.chart.is_in(e, each) for e in ends))
    obstacles = frozenset().union(*avoidable) - unavoidable(ends)
    return stage._replace(avoid=stage.avoid | obstacles) if obstacles else None


def _course(scene: GameScene, state: AnyState, legs: list[Leg]) -> AnyCourse:
    faced = frozenset().union(*obstacles_faced(scene, legs, departure(scene)))
    course: AnyCourse = scene.game.course(scene.facing(faced), state, legs)
    return course
