"""The courses past a hazard that has dates or an area: go round it, wait for it, or run it."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from navicomp.atlas.chart import Avoid, Hazard, Place, is_conditional
from navicomp.core.errors import NoCourse
from navicomp.engine.course import AnyCourse, Leg, route_of
from navicomp.engine.game import GameScene
from navicomp.engine.hazards import names_listed
from navicomp.engine.meetings import Visit, departure, meetings


class Planner(NamedTuple):
    """How a trip is planned, in spite of hazards that depend on the time."""

    # Gives the courses that also keep out of some places, lanes and squares; the standard first.
    avoiding: Callable[[Avoid], Iterator[AnyCourse]]
    # Gives the course that some legs make if they begin so many hours from now.
    delayed: Callable[[Sequence[Leg], Fraction], AnyCourse]
    # Gives the one of some courses that the trip asks for.
    preferred: Callable[[list[AnyCourse]], AnyCourse]


class Offered(NamedTuple):
    """The `ranked` courses, standard first, may be called the best at something.

    Those `beside` the standard one are always listed. `direct` is the course that would be
    standard with no conditional hazard to go round.
    """

    ranked: list[AnyCourse]
    beside: list[AnyCourse]
    direct: AnyCourse


class HazardCourses:
    """Finds a trip's courses, counting each conditional hazard only where it would be met."""

    def __init__(self, scene: GameScene, stops: Sequence[Place], planner: Planner) -> None:
        self._scene, self._planner = scene, planner
        self._hazards = [hazard for hazard in scene.hazards if is_conditional(hazard)]
        self._avoidable: dict[str, Avoid] = {}
        self._at_stops: set[str] = set()
        for hazard in self._hazards:
            extent = scene.chart.extent(hazard["on"], hazard["target"])
            if any(scene.chart.is_in(stop, extent) for stop in stops):
                self._at_stops.add(hazard["name"])
            elif "obstacle" not in hazard:
                self._avoidable[hazard["name"]] = extent

    def offered(self, *, alternatives: bool = True) -> Offered:
        """Without `alternatives`, hazards are left alone unless the preferred course meets one."""
        direct, preferred = list(self._planner.avoiding(frozenset())), self._planner.preferred
        wanted = preferred(direct)
        if not (self._hazards and any(map(self._met, direct if alternatives else [wanted]))):
            return Offered(direct, [], direct[0])
        clear = self._clear_of(self._avoidable, direct, alternatives)
        # The wait is for the most direct way that goes round whatever will never lift.
        lasting = {hazard["name"] for hazard in self._hazards if "lifts" not in hazard}
        ways = self._clear_of(lasting & self._avoidable.keys(), direct, alternatives), clear
        waits = (self._waiting(preferred(courses)) for courses in ways if courses)
        waiting = next(filter(None, waits), None)
        met, in_the_way = list(self._met(wanted)), self._in_the_way(wanted)
        if in_the_way:
            going_round = preferred(clear) if clear else None
        else:
            going_round = next((each for each in clear if met and not self._met(each)), None)
        if going_round:
            passed = in_the_way or met
            # A hazard at one of the trip's own stops can be missed only by its dates.
            verb = "go round" if self._at_stops.isdisjoint(passed) else "miss"
            going_round.take_tactic("round", f"{verb} {names_listed(passed)}")
        if met and (going_round or waiting):
            wanted.take_tactic("run", f"run {names_listed(met)}")
            # Beside that one, any other course would seem to keep clear unless it said otherwise.
            for other in clear:
                if not other.tactic and (its_own := list(self._met(other))):
                    other.way = f"run {names_listed(its_own)}: {other.way}"
        beside = [each for each in (going_round, waiting, wanted) if each and each.tactic]
        # With no way round and nothing to wait for, every course runs into something.
        return Offered([*clear, *filter(None, [waiting])] or direct, beside, direct[0])

    def _clear_of(
        self, hazards: Collection[str], direct: list[AnyCourse], alternatives: bool
    ) -> list[AnyCourse]:
        """Return the courses that meet none of the named hazards, closing each as it is met.

        Without `alternatives` it stops at a clear preferred course, which no detour could beat.
        """

        def in_the_way(course: AnyCourse) -> list[str]:
            return [name for name in self._met(course) if name in hazards]

        clear: dict[object, AnyCourse] = {}
        closed: set[str] = set()
        found, preferred = iter(direct), self._planner.preferred
        with suppress(NoCourse):
            while True:
                courses = [next(found)]
                # The standard course is found first, so that only its own hazards can change it.
                if clear or not in_the_way(courses[0]):
                    courses += found
                # A way that was clear already would come back with a detour that it does not need.
                met, listed = set(), {_as_listed(course) for course in clear.values()}
                for course in courses:
                    if names := in_the_way(course):
                        met.update(names)
                    elif _as_listed(course) not in listed:
                        clear.setdefault((route_of(course.legs), course.hours), course)
                if met <= closed or not (alternatives or in_the_way(preferred(courses))):
                    break
                closed |= met
                extents = (self._avoidable[name] for name in closed)
                found = self._planner.avoiding(frozenset().union(*extents))
        return list(clear.values())

    def _waiting(self, course: AnyCourse) -> AnyCourse | None:
        """Return the course after the least wait that gets it past all that lifts, if any does."""
        wait, awaited = Fraction(0), dict[str, Hazard]()
        # Waiting for one hazard can bring on another, or change the legs' hours.
        for _ in range(2 * len(self._hazards) + 1):
            lifting = [each for each in self._met(course, wait).values() if "lifts" in each.hazard]
            if not lifting:
                break
            awaited |= {each.hazard["name"]: each.hazard for each in lifting}
            wait += max(Fraction(each.hazard["lifts"]) - each.enters for each in lifting)
            wait = _to_the_minute(wait)
            course = self._planner.delayed(course.legs, wait)
        if not wait or self._in_the_way(course, wait):
            return None
        course.wait_first(wait, list(awaited), names_listed(list(awaited)))
        return course

    def _met(self, course: AnyCourse, wait: Fraction = Fraction(0)) -> dict[str, Visit]:
        """Return the conditional hazards that a course meets. An obstacle must be in its dice."""
        priced = {each["name"] for leg in course.legs for each in leg.obstacles}
        hazards = [h for h in self._hazards if "obstacle" not in h or h["name"] in priced]
        return meetings(self._scene, hazards, course.legs, departure(self._scene) + wait)

    def _in_the_way(self, course: AnyCourse, wait: Fraction = Fraction(0)) -> list[str]:
        return [name for name in self._met(course, wait) if name in self._avoidable]


def _as_listed(course: AnyCourse) -> tuple[str | None, ...]:
    """Return what tells a course from another in a list: its way and its stops."""
    return course.way, *(leg.destination for leg in course.legs)


def _to_the_minute(hours: Fraction) -> Fraction:
    """Round up to whole minutes, which keeps a forecast's grid coarse."""
    return Fraction(-(-hours * 60 // 1), 60)
