"""When a ship meets a hazard: it has to be in the hazard's extent while that is in force."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from fractions import Fraction
from typing import NamedTuple

from navicomp.atlas.chart import AREAS, Avoid, Hazard, Passing, is_conditional
from navicomp.engine.course import Leg
from navicomp.engine.game import GameScene
from navicomp.engine.hazard_dates import has_begun, has_lifted

_NONE, _ALL = Fraction(0), Fraction(1)


class Stretch(NamedTuple):
    """Steady flight from one share of a leg to another, between two times on the clock."""

    leg: Leg
    start: Fraction
    end: Fraction
    departs: Fraction
    arrives: Fraction

    def time_at(self, share: Fraction) -> Fraction:
        flown = (share - self.start) / (self.end - self.start) if self.end > self.start else 0
        return self.departs + (self.arrives - self.departs) * flown


class Visit(NamedTuple):
    """The ship is in a part of a hazard's extent between two times, in force or not."""

    hazard: Hazard
    part: Passing
    enters: Fraction
    leaves: Fraction

    @property
    def is_meeting(self) -> bool:
        """Whether the hazard is in force for any of it. At the hour that one lifts, it is gone."""
        return has_begun(self.hazard, self.leaves) and not has_lifted(self.hazard, self.enters)

    @property
    def met_at(self) -> Fraction:
        """The first moment at which the ship is there and the hazard has begun."""
        return max(self.enters, Fraction(self.hazard.get("begins", self.enters)))


def departure(scene: GameScene) -> Fraction:
    """Return the time on the clock from which a plotted course is checked against hazards."""
    return scene.now + scene.sets_out_after


def setting_out_after(scene: GameScene, hours: Fraction) -> GameScene:
    """Return the scene for a trip that begins so much later, or if negative earlier.

    It meets the hazards of that time, and a later one loses its quotes. The ship is as it is.
    """
    other = copy(scene)
    other.sets_out_after = hours
    return other


def plotted_stretches(
    legs: Sequence[Leg], now: Fraction, flown: Fraction = _NONE
) -> Iterator[Stretch]:
    """Yield when each leg is flown, on the plotted times. A share of the first may be `flown`."""
    for leg in legs:
        hours = leg.hours or _NONE
        if flown:
            hours *= 1 - flown
        now += hours if flown else leg.hours_in_all()
        yield Stretch(leg, flown, _ALL, now - hours, now)
        flown = _NONE


def hazards_touched(
    scene: GameScene, hazards: Sequence[Hazard], legs: Iterable[Leg]
) -> list[Hazard]:
    """Return the hazards that lie where some legs go, whatever their dates."""
    if not hazards:
        return []
    touched, extent = frozenset().union(*set(map(scene.game.touches, legs))), scene.chart.extent
    return [each for each in hazards if not touched.isdisjoint(extent(each["on"], each["target"]))]


def visits(
    scene: GameScene, hazards: Sequence[Hazard], stretches: Iterable[Stretch]
) -> list[Visit]:
    """Return each time that the ship is where one of the hazards lies, earliest first."""
    found = []
    extents = [scene.chart.extent(hazard["on"], hazard["target"]) for hazard in hazards]
    for stretch in stretches if hazards else ():
        touched = scene.game.touches(stretch.leg)
        for hazard, extent in zip(hazards, extents, strict=True):
            if touched.isdisjoint(extent):
                continue
            for part in _parts_passed(scene, extent, touched, hazard, stretch.leg):
                start, end = max(part.start, stretch.start), min(part.end, stretch.end)
                if start <= end:
                    within = part._replace(start=start, end=end)
                    found.append(Visit(hazard, within, *map(stretch.time_at, (start, end))))
    return sorted(found, key=lambda visit: visit.enters)


def meetings(
    scene: GameScene, hazards: Sequence[Hazard], legs: Sequence[Leg], sets_out: Fraction
) -> dict[str, Visit]:
    """Return the first meeting of some legs with each hazard that they meet in force, by name."""
    first: dict[str, Visit] = {}
    hazards = hazards_touched(scene, hazards, legs)
    for stretch in plotted_stretches(legs, sets_out) if hazards else ():
        left = (each for each in hazards if each["name"] not in first)
        if not (hazards := [each for each in left if not has_lifted(each, stretch.departs)]):
            break
        begun = [each for each in hazards if has_begun(each, stretch.arrives)]
        for visit in visits(scene, begun, [stretch]):
            if visit.is_meeting:
                first.setdefault(visit.hazard["name"], visit)
    return first


def obstacles_faced(
    scene: GameScene, legs: Sequence[Leg], now: Fraction, flown: Fraction = _NONE
) -> list[frozenset[str]]:
    """Return the names of the conditional obstacles that count for each leg's check.

    Those that only later legs touch are included, since one check may stand for several legs.
    """
    obstacles = [each for each in scene.hazards if "obstacle" in each and is_conditional(each)]
    faced, later = [], frozenset[str]()
    if not (obstacles := hazards_touched(scene, obstacles, legs)):
        return [later] * len(legs)
    for stretch in reversed(list(plotted_stretches(legs, now, flown))):
        here = visits(scene, obstacles, [stretch])
        later -= {visit.hazard["name"] for visit in here}
        later |= {visit.hazard["name"] for visit in here if visit.is_meeting}
        faced.append(later)
    return faced[::-1]


def facing_obstacles_of(scene: GameScene, legs: Sequence[Leg]) -> GameScene:
    """Return the scene in which the obstacles that some legs were priced with still count."""
    return scene.facing(frozenset(each["name"] for leg in legs for each in leg.obstacles))


def _parts_passed(
    scene: GameScene, extent: Avoid, touched: Avoid, hazard: Hazard, leg: Leg
) -> list[Passing]:
    """Return the places, lanes and squares of a hazard that a leg passes, with how far along."""
    chart, parts = scene.chart, extent & touched
    if hazard["on"] in AREAS:
        # A world is outside an area whatever its neighbours in the square are.
        ends = filter(None, map(chart.get, (*leg.path[:1], *leg.path[-1:])))
        parts -= {("square", end.square_name()) for end in ends if not chart.is_in(end, extent)}
    if not parts:
        return []
    passed = [each for each in scene.game.passings(scene, leg) if (each.on, each.target) in parts]
    all_along = parts - {(each.on, each.target) for each in passed}
    return passed + [Passing(on, key, _NONE, _ALL) for on, key in sorted(all_along)]
