"""Finding Serenity courses: Steps 5 and 6, and the Skyplex chains beside them."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import log

from navicomp.atlas.search import cheapest_path
from navicomp.core.errors import BadInput, NoCourse
from navicomp.rules.common.course import Stage
from navicomp.rules.serenity.check import odds_against
from navicomp.rules.serenity.legs import (
    ORDINARY_NAVIGATOR,
    Hop,
    SerenityLeg,
    ease_of,
    leg_difficulty,
    price,
    rlm_of,
)
from navicomp.rules.serenity.memory import SerenityScene, quote_key
from navicomp.rules.serenity.requests import SerenityTrip
from navicomp.rules.serenity.rulebook import QUADRANTS
from navicomp.rules.serenity.verse import HUB, Location

Stops = list[Location]
_RING = list(QUADRANTS)


def plan(
    scene: SerenityScene, request: SerenityTrip, stage: Stage[Location]
) -> list[list[SerenityLeg]]:
    a, b = stage.origin, stage.destination
    if request.distance:
        if request.via:
            raise BadInput("--distance describes one leg, so leave out --via")
        return [[price(scene, request, Hop(a, b, request.distance))]]
    if not (a and b):
        raise BadInput("name two places, or give the distance with --distance")
    search = Search(scene, request, stage, a, b)
    standard, note = search.standard()
    courses = [standard, *search.others(standard)]
    plans = [
        [price(scene, request, search.hop(*pair)) for pair in pairwise(stops)] for stops in courses
    ]
    if note:
        plans[0][0].notes.append(note)
    return plans


def reach(scene: SerenityScene, request: SerenityTrip, stage: Stage[Location]) -> dict[str, float]:
    assert stage.origin
    found = {}
    for place in scene.chart:
        if place.id != stage.origin.id:
            search = Search(scene, request, stage, stage.origin, place)
            try:
                hops = [search.hop(*pair) for pair in pairwise(search.standard()[0])]
            except NoCourse:
                continue
            found[place.id] = float(sum(price(scene, request, hop).hours for hop in hops))
    return found


class Search:
    """A planned course stops only at Sihnon and at Skyplexes."""

    def __init__(
        self,
        scene: SerenityScene,
        request: SerenityTrip,
        stage: Stage[Location],
        a: Location,
        b: Location,
    ) -> None:
        self.scene, self.request, self.avoid, self.a, self.b = scene, request, stage.avoid, a, b
        self.verse = scene.chart
        self.hub = self.verse.get(HUB)
        stops = [*self.verse.skyplexes, *filter(None, [self.hub])]
        self.stops = {stop.id: stop for stop in stops if ("place", stop.id) not in self.avoid}
        self.stops |= {a.id: a, b.id: b}
        self._hours: dict[tuple[str, str], float] = {}

    def hop(self, a: Location, b: Location) -> Hop:
        closed = ("lane", quote_key(a, b)) in self.avoid
        lane_hours = None if closed else self.verse.lane_hours(a, b)
        return Hop(a, b, max(abs(a.value - b.value), 1), lane_hours)

    def standard(self) -> tuple[Stops, str]:
        """The course that the text prescribes, and why it is not direct, if it is not."""
        a, b = self.a, self.b
        if self._is_leg(a, b):
            return [a, b], ""
        if a.is_skyplex != b.is_skyplex:
            rim = b if a.is_skyplex else a
            stops = self._best(self._base_hours, lambda stop: stop is not self.hub)
            why = f"{rim.name} reaches a far Skyplex through one of its own and the fixed lanes."
        elif a.is_skyplex:
            stops, why = (
                self._through(self.hub),
                "No fixed lane joins these two, so the way is through the Core.",
            )
        elif (_RING.index(a.zone) - _RING.index(b.zone)) % 2 == 0:
            stops, why = (
                self._through(self.hub),
                "Opposite quadrants of the Rim are reached by way of Sihnon.",
            )
        else:
            between = [s for s in self.verse.skyplexes if set(s.quadrants) == {a.zone, b.zone}]
            stops = min(map(self._through, between), key=self._total, default=[])
            why = "Neighbouring quadrants are crossed at the Skyplex between them"
            why += "." if {a.zone, b.zone} == {"SW", "NW"} else "; which one is a ruling."
        if stops:
            return stops, why
        if stops := self._best(self._base_hours):
            return stops, "The usual way is closed, so this is the quickest of the others."
        raise NoCourse(
            f"every way from {a.name} to {b.name} needs a stop that is avoided or gone; "
            "avoid less, or choose a stop with --via"
        )

    def others(self, standard: Stops) -> list[Stops]:
        """The quickest, the safest, the quickest outside the Core, and the fewest legs."""
        dice = self.request.dice() if self.request.dice().sides else ORDINARY_NAVIGATOR

        def risk(a: Location, b: Location) -> float:
            hours = self._base_hours(a, b)
            difficulty = leg_difficulty(self.scene, self.request, self.hop(a, b), Fraction(hours))
            success = odds_against(self.scene.rules, dice, difficulty).success
            return -log(ease_of(success, difficulty)) + hours * 1e-9

        found = [self._best(self._base_hours), self._best(risk)]
        if len(standard) > 2:
            found.append(self._best(self._base_hours, lambda stop: stop is not self.hub))
            found.append(self._best(lambda a, b: 1e9 + self._base_hours(a, b)))
        return [stops for stops in found if stops]

    def _is_leg(self, a: Location, b: Location) -> bool:
        if self.hop(a, b).lane_hours:
            return True
        if a.is_skyplex and b.is_skyplex:
            return False
        if a.is_skyplex or b.is_skyplex:
            world, skyplex = (b, a) if a.is_skyplex else (a, b)
            return not world.on_rim or world.zone in skyplex.quadrants
        return not (a.on_rim and b.on_rim) or a.zone == b.zone

    def _through(self, stop: Location | None) -> Stops:
        return [self.a, stop, self.b] if stop and stop.id in self.stops else []

    def _total(self, stops: Sequence[Location]) -> float:
        return sum(self._base_hours(*pair) for pair in pairwise(stops)) or float("inf")

    def _base_hours(self, a: Location, b: Location) -> float:
        if (a.id, b.id) not in self._hours:
            hop = self.hop(a, b)
            hours = hop.lane_hours or hop.distance * float(
                rlm_of(self.scene, self.request, hop).whole
            )
            self._hours[a.id, b.id] = self._hours[b.id, a.id] = float(hours)
        return self._hours[a.id, b.id]

    def _best(
        self,
        cost: Callable[[Location, Location], float],
        allowed: Callable[[Location], bool] = lambda _: True,
    ) -> Stops:
        def legs_from(here: str) -> Iterator[tuple[str, float]]:
            for key, stop in self.stops.items():
                wanted = key not in (here, self.a.id) and (stop is self.b or allowed(stop))
                if wanted and self._is_leg(self.stops[here], stop):
                    # A stop that saves nothing is not worth its check.
                    yield key, cost(self.stops[here], stop) + 1e-6

        return [self.stops[key] for key in cheapest_path(self.a.id, self.b.id.__eq__, legs_from)]
