"""Finds ways between two places: the one that the rules prescribe, and the best of the others."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import cached_property
from itertools import pairwise
from math import inf
from typing import NamedTuple, Self

from navicomp.atlas.chart import Avoid
from navicomp.atlas.search import cheapest_path
from navicomp.core.errors import NoCourse
from navicomp.core.messages import CommandRef, Message, OptionRef
from navicomp.core.results import Basis, Line
from navicomp.engine.crew import pair_key
from navicomp.games.serenity.hops import Hop, base_hours, distance_between
from navicomp.games.serenity.model import SerenityState
from navicomp.games.serenity.records import SerenityScene
from navicomp.games.serenity.rulebook import QUADRANTS
from navicomp.games.serenity.verse import HUB, Location

_RING = list(QUADRANTS)
# The one pair of Skyplexes that the text sends through the Core.
_ACROSS_THE_CORE = {"sanctuary", "jiuxing"}


class Route(NamedTuple):
    """The hops of a course, with a note that says why it is not direct, if it is not."""

    hops: list[Hop]
    note: str = ""


class Routes:
    """The ways from `a` to `b`, which stop only at Sihnon and at Skyplexes."""

    def __init__(
        self,
        scene: SerenityScene,
        state: SerenityState,
        a: Location,
        b: Location,
        avoid: Avoid = frozenset(),
    ) -> None:
        self._scene, self._state, self._avoid, self._a, self._b = scene, state, avoid, a, b
        self._hub = scene.chart.get(HUB)
        stops = [*scene.chart.skyplexes, *filter(None, [self._hub])]
        self._open = {stop.id: stop for stop in stops if ("place", stop.id) not in avoid}
        self._stops = self._open | {a.id: a, b.id: b}
        self._hops_from: dict[str, dict[str, Hop]] = {}
        # These two do not depend on the destination.
        self._hops: dict[tuple[str, str], Hop | None] = {}
        self._hours: dict[str, float] = {}

    def to(self, b: Location) -> Self:
        """Return the ways from the same start to another place, sharing what has been found."""
        other = copy(self)
        other._b, other._stops, other._hops_from = (
            b,
            self._open | {self._a.id: self._a, b.id: b},
            {},
        )
        return other

    def standard(self) -> Route:
        """Return the course that the text prescribes, or the quickest if that one is closed."""
        a, b = self._a, self._b
        guessed = self._scene.rules.basis("skyplexes", "ruling")
        if hop := self._hop(a, b):
            skyplex, world = (a, b) if a.is_skyplex else (b, a)
            if skyplex.is_skyplex and world.on_rim and not hop.lane_hours:
                why = Line("Course", f"{skyplex.name} serves {world.zone}", "direct", guessed)
                hop = hop._replace(why=why)
            return Route([hop])
        basis: Basis = "text"
        if a.is_skyplex != b.is_skyplex:
            hops, basis = self.best(self.hours, through_core=False), guessed
            rim = b if a.is_skyplex else a
            note = f"{rim.name} reaches a far Skyplex through one of its own and the fixed lanes."
        elif a.is_skyplex:
            hops, note, basis = self._between_skyplexes()
        elif (_RING.index(a.zone) - _RING.index(b.zone)) % 2 == 0:
            hops = self.by_sihnon()
            note = "Opposite quadrants of the Rim are reached by way of Sihnon."
        else:
            zones = {a.zone, b.zone}
            between = [s for s in self._scene.chart.skyplexes if set(s.quadrants) == zones]
            hops = min(map(self._through, between), key=self._total, default=[])
            note = "Neighbouring quadrants are crossed at the Skyplex between them."
            # The text's example places only this one.
            in_text = zones == {"SW", "NW"} and [s.id for s in between] == ["jiuxing"]
            basis = "text" if in_text else guessed
        if not hops:
            hops, basis = self.best(self.hours), "ruling"
            note = "The usual way is closed, so this is the quickest of the others."
            for end in (a, b):
                if end.is_skyplex and not end.quadrants:
                    note = _lies_in_no_quadrant(end)
        if not hops:
            raise NoCourse(
                f"every way from {a.name} to {b.name} needs a stop that is avoided or gone",
                hint=["; avoid less, or choose a stop with ", OptionRef("via")],
            )
        assert hops[0].destination
        why = Line("Course", f"{_zone(a)} to {_zone(b)}, by", hops[0].destination.name, basis)
        return Route([hops[0]._replace(why=why), *hops[1:]], note)

    def by_sihnon(self) -> list[Hop]:
        """Return the two hops that meet at Sihnon; none if it is closed or is one of the ends."""
        return self._through(self._hub)

    def by(self, stops: Sequence[Location]) -> list[Hop]:
        """Return the hops by way of some stops; none if the rules or what is avoided bar one."""
        hops = []
        for here, there in pairwise([self._a, *stops, self._b]):
            if not (hop := self._onward(here.id).get(there.id)):
                return []
            hops.append(hop)
        return hops

    def best(self, cost: Callable[[Hop], float], *, through_core: bool = True) -> list[Hop]:
        """Return the hops whose costs add up to least; none if every way has an infinite one."""

        def steps_from(here: str) -> Iterator[tuple[str, float]]:
            for key, hop in self._onward(here).items():
                if (through_core or key != HUB or key == self._b.id) and (price := cost(hop)) < inf:
                    # A stop that saves nothing is not worth its check.
                    yield key, price + 1e-10

        path = cheapest_path(self._a.id, lambda key: key == self._b.id, steps_from)
        return [self._onward(here)[there] for here, there in pairwise(path)]

    def hours(self, hop: Hop) -> float:
        """Return a hop's base hours, with the mean for any RLM that is not rolled."""
        if (pair := hop.pair) not in self._hours:
            self._hours[pair] = float(base_hours(self._scene, self._state, hop))
        return self._hours[pair]

    def _between_skyplexes(self) -> tuple[list[Hop], str, Basis]:
        """Return the way between two Skyplexes that no lane joins, the reason, and its basis."""
        if {self._a.id, self._b.id} == _ACROSS_THE_CORE:
            return self.by_sihnon(), "The rules send this trip through the Core.", "text"
        if lanes := self.best(self.hours, through_core=False):
            return lanes, "No one lane joins these two, so this is the quickest chain.", "ruling"
        note = "No open lanes join these two, so the way is through the Core."
        return self.by_sihnon(), note, "text"

    def _hop(self, a: Location, b: Location) -> Hop | None:
        """Return the one leg between two places, if the rules allow one."""
        if (ends := (a.id, b.id)) not in self._hops:
            self._hops[ends] = self._new_hop(a, b)
        return self._hops[ends]

    def _new_hop(self, a: Location, b: Location) -> Hop | None:
        lane_hours = self._scene.chart.lane_hours(a, b)
        if lane_hours and ("lane", pair_key(a.id, b.id)) in self._avoid:
            lane_hours = None
        if lane_hours or is_direct(a, b):
            return Hop(a, b, distance_between(a, b), lane_hours)
        return None

    def _onward(self, here: str) -> dict[str, Hop]:
        if here not in self._hops_from:
            start, stops = self._stops[here], self._stops
            onward = list(stops)
            if start.is_skyplex:
                # A Skyplex reaches another only by a fixed lane.
                onward = [HUB, self._b.id, *self._lane_ends[here]]
            elif here == HUB:
                onward = [key for key in stops if self._leads_past_sihnon(stops[key])]
            hops = {
                key: self._hop(start, stops[key])
                for key in onward
                if key in stops and key not in (here, self._a.id)
            }
            self._hops_from[here] = {key: hop for key, hop in hops.items() if hop}
        return self._hops_from[here]

    def _leads_past_sihnon(self, stop: Location) -> bool:
        """Return whether there is any way on from a stop, other than back to Sihnon."""
        b = self._b
        return stop.id == b.id or is_direct(stop, b) or bool(self._lane_ends[stop.id])

    @cached_property
    def _lane_ends(self) -> dict[str, list[str]]:
        """The places that fixed lanes join each place to."""
        ends = defaultdict(list)
        for lane in self._scene.chart.lanes:
            a, b = lane.split("|")
            ends[a].append(b)
            ends[b].append(a)
        return ends

    def _through(self, stop: Location | None) -> list[Hop]:
        return self.by([stop]) if stop and stop not in (self._a, self._b) else []

    def _total(self, hops: Sequence[Hop]) -> float:
        return sum(map(self.hours, hops)) if hops else inf


def is_direct(a: Location, b: Location) -> bool:
    """Return whether a ship can fly between two places with no stop and no fixed lane."""
    if a.is_skyplex and b.is_skyplex:
        return False
    if a.is_skyplex or b.is_skyplex:
        world, skyplex = (b, a) if a.is_skyplex else (a, b)
        return not world.on_rim or world.zone in skyplex.quadrants
    return not (a.on_rim and b.on_rim) or a.zone == b.zone


def _lies_in_no_quadrant(skyplex: Location) -> Message:
    move = CommandRef("atlas move", options=(OptionRef("quadrants"),))
    return Message(
        f"{skyplex.name} lies in no quadrant, so Rim worlds cannot fly straight to it.",
        hint=[" Give it one with ", move, "."],
    )


def _zone(place: Location) -> str:
    return place.zone if place.on_rim else place.name
