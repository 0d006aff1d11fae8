"""Courses that begin or end part-way along a leg, and so go by one of that leg's ends."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import product
from math import ceil
from typing import NamedTuple

from navicomp.atlas.chart import Avoid
from navicomp.core.errors import NoCourse
from navicomp.games.serenity.hops import Hop, base_hours, distance_between
from navicomp.games.serenity.model import SerenityState
from navicomp.games.serenity.records import SerenityScene, latest_leg_hours
from navicomp.games.serenity.routes import Route, Routes
from navicomp.games.serenity.verse import Location, Spot, stretch_between


class Passage(NamedTuple):
    """The hops `before` and `after` the part of a course that lies between charted places.

    `routes` finds the ways across that part, if there is one, and `middle` is the standard way.
    """

    before: list[Hop]
    after: list[Hop]
    routes: Routes | None = None
    middle: Route = Route([])

    def around(self, middle: Sequence[Hop]) -> list[Hop]:
        """Return the whole course that has these hops in the middle."""
        return [*self.before, *middle, *self.after]

    @property
    def standard(self) -> list[Hop]:
        return self.around(self.middle.hops)


def passages(
    scene: SerenityScene,
    state: SerenityState,
    a: Location,
    b: Location,
    avoid: Avoid = frozenset(),
    *,
    for_wave: bool = False,
) -> list[Passage]:
    """Return each choice of ends to go by, quickest first. Two charted places have only one."""

    def first_hop(end: Location) -> Hop:
        hop = part_of_leg(scene, a, end)
        return hop if for_wave else _as_flown(scene, hop)

    if not (isinstance(a, Spot) or isinstance(b, Spot)):
        routes = Routes(scene, state, a, b, avoid)
        return [Passage([], [], routes, routes.standard())]
    if stretch_between(a, b):
        return [Passage([first_hop(b)], [])]
    found = []
    for start, end in product(_ends(a, avoid), _ends(b, avoid)):
        before = [first_hop(start)] if start != a else []
        after = [part_of_leg(scene, end, b)] if end != b else []
        if start == end:
            found.append(Passage(before, after))
            continue
        routes = Routes(scene, state, start, end, avoid)
        with suppress(NoCourse):
            found.append(Passage(before, after, routes, routes.standard()))
    if not found:
        raise NoCourse(f"every way from {a.name} to {b.name} needs a stop that is avoided or gone")
    return sorted(found, key=lambda way: sum(base_hours(scene, state, hop) for hop in way.standard))


def part_of_leg(scene: SerenityScene, a: Location, b: Location) -> Hop:
    """Return the hop between two points of one leg, with its share of that leg's figures."""
    stretch = stretch_between(a, b)
    assert stretch
    share = Fraction(abs(stretch.end - stretch.start), 100)
    lane_hours = scene.chart.lane_hours(*stretch.ends)
    distance = ceil(distance_between(*stretch.ends) * share)
    return Hop(a, b, distance, lane_hours * share if lane_hours else None, share=share)


def _as_flown(scene: SerenityScene, hop: Hop) -> Hop:
    """Return a hop with its share of the hours of the leg that the ship stopped on, if it did."""
    here = scene.ship.get("position")
    if not (isinstance(hop.origin, Spot) and here and here["id"] == hop.origin.id):
        return hop
    hours = latest_leg_hours(scene, hop.pair)
    return hop._replace(hours_left=hours * hop.share) if hours else hop


def _ends(place: Location, avoid: Avoid) -> list[Location]:
    if not isinstance(place, Spot):
        return [place]
    return [end for end in reversed(place.ends) if ("place", end.id) not in avoid]
