"""Lays out the 'Verse for its maps.

The game gives a place only a zone and a value, so its angle is ours to choose. Points are complex
numbers, whose imaginary part runs down the map.
"""

from bisect import bisect
from cmath import phase, rect
from collections.abc import Container, Mapping, Sequence
from math import hypot, inf, tau
from typing import NamedTuple, Protocol

from navicomp.atlas.sketch import Point

# The middle of each quadrant.
BEARINGS = {"SE": tau / 8, "SW": tau * 3 / 8, "NW": tau * 5 / 8, "NE": tau * 7 / 8}
# A value's radius is its share of `UNIT_VALUE` to this power, which opens out the crowded Core.
POWER, UNIT_VALUE = 0.62, 1000
_TRIES = 49
# A place keeps clear of so many others on the orbits to each side of its own.
_NEIGHBOURS = 60
# How far along its orbit a moon is from its planet, or from the last moon on that side.
_MOON_GAP = 0.055


class Orbiting(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def zone(self) -> str: ...
    @property
    def value(self) -> int: ...
    @property
    def quadrants(self) -> tuple[str, ...]: ...
    @property
    def secret(self) -> bool: ...


class Layout(NamedTuple):
    """Each place's point, and the planet that each moon is drawn beside, by id."""

    points: dict[str, Point]
    beside: dict[str, str]
    # The values at which the Core, the Border and the Rim end.
    edges: tuple[float, float, float]


def radius_of(value: float) -> float:
    return float((value / UNIT_VALUE) ** POWER)


def point_of(at: complex) -> Point:
    return round(at.real, 6), round(at.imag, 6)


def layout_of(
    places: Sequence[Orbiting], planets: Mapping[str, str], familiar: Container[str]
) -> Layout:
    """Lay out some places, given the id of each moon's planet.

    The `familiar` places stay where they are when another is added or revealed.
    """
    secret = {place.id for place in places if place.secret}
    # No moon is placed by another moon, nor one that the players see by a planet that they do not.
    beside = {
        moon: planet
        for moon, planet in planets.items()
        if planet not in planets and (moon in secret or planet not in secret)
    }
    points = {key: point_of(at) for key, at in _spread(places, beside, familiar).items()}
    return Layout(points, beside, _edges(places))


def _edges(places: Sequence[Orbiting]) -> tuple[float, float, float]:
    core, border, rim = (
        [place.value for place in places if place.zone in zones]
        for zones in (["Core"], ["Border"], BEARINGS)
    )
    furthest = max([100, *(place.value for place in places)])

    def parting(inner: list[int], outer: list[int], share: float) -> float:
        return (max(inner) + min(outer)) / 2 if inner and outer else max([furthest * share, *inner])

    first = parting(core, border, 0.08)
    second = max(first * 1.2, parting(border, rim, 0.4))
    return first, second, max(furthest * 1.08, second * 1.3)


def _spread(
    places: Sequence[Orbiting], beside: Mapping[str, str], familiar: Container[str]
) -> dict[str, complex]:
    """Give each place in turn the roomiest angle left, and put each moon beside its planet."""
    # Secrets go last, so that the players' chart is the GM's with only those missing.
    in_turn = sorted(
        places, key=lambda p: (p.secret, p.id not in familiar, not p.quadrants, p.value)
    )
    moons: dict[str, list[Orbiting]] = {}
    for moon in in_turn:
        if moon.id in beside:
            moons.setdefault(beside[moon.id], []).append(moon)
    points: dict[str, complex] = {}
    by_radius: list[complex] = []
    for place in in_turn:
        if place.id in beside:
            continue
        orbit = bisect(by_radius, radius_of(place.value), key=abs)
        neighbours = by_radius[max(orbit - _NEIGHBOURS, 0) : orbit + _NEIGHBOURS]
        at = points[place.id] = _roomiest(place, neighbours)
        by_radius.insert(orbit, at)
        for before, moon in enumerate(moons.get(place.id, ())):
            points[moon.id] = _beside(at, moon.value, before)
            if not moon.secret and (moon.id in familiar or place.id not in familiar):
                by_radius.insert(bisect(by_radius, radius_of(moon.value), key=abs), points[moon.id])
    return points


def _roomiest(place: Orbiting, others: Sequence[complex]) -> complex:
    (middle, width), radius = _arc_for(place), radius_of(place.value)
    enough = 0.07 if place.quadrants else 0.22
    best, most = 0j, -1.0
    for attempt in range(_TRIES):
        steps = (-attempt - 1 if attempt % 2 else attempt) / 2
        at, room = rect(radius, middle + steps * width / _TRIES), inf
        for other in others:
            # Names are wide, so room to the side counts for less.
            room = min(room, hypot((other.real - at.real) / 2, other.imag - at.imag))
            if room <= most:
                break
        else:
            best, most = at, room
        if most >= enough:
            break
    return best


def _arc_for(place: Orbiting) -> tuple[float, float]:
    """Return the middle and the width of the arc where a place may go."""
    if place.zone in BEARINGS:
        return BEARINGS[place.zone], tau * 0.2
    if not place.quadrants:
        return tau / 4 + 0.6, tau
    between = phase(sum(rect(1, BEARINGS[quadrant]) for quadrant in place.quadrants))
    return between, tau * (0.04 if len(place.quadrants) > 1 else 0.16)


def _beside(planet: complex, value: int, before: int) -> complex:
    """Return where a moon goes. A planet's moons go to each side of it in turn."""
    radius = radius_of(value)
    along = _MOON_GAP * (before // 2 + 1) * (-1 if before % 2 else 1)
    return rect(radius, phase(planet) + along / max(radius, _MOON_GAP))
