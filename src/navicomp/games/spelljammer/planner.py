"""Finding Spelljammer courses: chains of anchors, with Risky Plots across the gaps."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise
from math import ceil
from typing import TYPE_CHECKING

from navicomp.core.errors import BadInput, NoCourse
from navicomp.core.messages import OptionRef
from navicomp.core.numbers import count, number
from navicomp.engine.course import Stage
from navicomp.engine.course_ids import Stop
from navicomp.games.spelljammer.anchors import Point, miles_between, part_way
from navicomp.games.spelljammer.courses import course_of
from navicomp.games.spelljammer.helm import Hop, SpelljammerScene, entered_hop
from navicomp.games.spelljammer.legs import SpelljammerLeg, price
from navicomp.games.spelljammer.model import SpelljammerState
from navicomp.games.spelljammer.plots import Astrogator
from navicomp.games.spelljammer.stretches import (
    AIMS,
    MOST_PLOTS,
    Aim,
    cheapest_with_surcharge,
    stretches,
)
from navicomp.games.spelljammer.waypoints import lengths_of

if TYPE_CHECKING:
    from navicomp.games.spelljammer.chains import Chains

# A straight line between two stops, and the length of each plot along it.
Stretch = tuple[Hop, list[Fraction]]
# The surcharges to try, in spell points a plot, when the cheapest course has too many plots.
_SURCHARGES = [2.0**power for power in range(-1, 12)]


class Planner:
    """The courses for one stage of a trip, which begin with any plot that is in the helm.

    `rest` is what is still to be plotted, or None if the plot in the helm goes all the way.
    """

    def __init__(
        self, scene: SpelljammerScene, state: SpelljammerState, stage: Stage[Point]
    ) -> None:
        self._scene, self.state, self._avoid = scene, state, stage.avoid
        self._only_standard, self._in_passing = stage.only_standard, stage.in_passing
        self.astrogator, whole = Astrogator.of(scene.rules, state), _whole_hop(state, stage)
        entered = entered_hop(scene, state, whole) if stage.opens else None
        if entered and entered.destination and ("place", entered.destination.id) in stage.avoid:
            entered = None
        self._entered = [entered] if entered else []
        self.rest = _rest(state, whole, entered) if entered else whole
        self._obstacles: Counter[str] = Counter()
        for hazard in scene.counted_obstacles():
            self._obstacles[hazard["target"]] += hazard["obstacle"]

    def courses(self) -> list[list[SpelljammerLeg]]:
        """Return the legs of each course worth offering, the standard one first."""
        if not self.rest:
            return [self._priced([])]
        if alone := self._all_that_is_wanted(self.rest):
            return [self._priced(alone)]
        standard, *others = _distinct(self.candidates(self.rest))
        priced = () if self._only_standard else map(self._priced, others)
        possible = (legs for legs in priced if all(leg.ranking_chance for leg in legs))
        return [self._priced(standard), *possible]

    def retrace(self, stops: Sequence[Stop]) -> list[list[SpelljammerLeg]]:
        """Return the course by some anchors, in the plots that its id gives, if it is allowed."""
        anchors, limit = [stop.place for stop in stops[:-1]], self.astrogator.limit
        is_open = all(each.anchor and ("place", each.id) not in self._avoid for each in anchors)
        if not (self.rest and is_open) or (anchors and self.state.orders.miles):
            return []
        course = [
            (line, lengths_of(stop.how, line.miles))
            for line, stop in zip(_lines(self.rest, anchors), stops, strict=True)
        ]
        plots = [miles for _, lengths in course for miles in lengths]
        if not all(lengths for _, lengths in course) or len(plots) > MOST_PLOTS:
            return []
        return [] if limit and max(plots) > limit else [self._priced(course)]

    def cheapest_legs(self) -> list[SpelljammerLeg] | None:
        """Return the legs of the course with the fewest spell points, if any can succeed."""
        if not self.rest:
            return self._priced([])
        return self._priced(found) if (found := self._cheapest(self.rest)) else None

    def candidates(self, line: Hop) -> list[list[Stretch]]:
        """Return the standard course, the best for each aim, and the trip in one plot.

        Some may be the same, and one that does not exist is empty.
        """
        one_plot, best = self.in_one_plot(line), [self.best(line, aim) for aim in AIMS.values()]
        # The search counts parts of a point for the helm, which takes only whole ones.
        cheapest, *rivals = _distinct([self._cheapest(line), *best]) or [[]]
        if rivals:
            cheapest = min(cheapest, *rivals, key=self._points_and_plots)
        standard = one_plot if self._asks_about_one_plot(line) else cheapest
        last_resort = [] if standard else [(line, even_split(line, self.astrogator.limit))]
        return [standard or last_resort, cheapest, *best, one_plot]

    def in_one_plot(self, line: Hop) -> list[Stretch]:
        """Return the course of a single plot, or an empty one if it is past the Astral Limit."""
        limit = self.astrogator.limit
        return [] if limit and line.miles > limit else [(line, [line.miles])]

    def best(self, line: Hop, aim: Aim, a_mile: float = 0.0) -> list[Stretch]:
        """Return an aim's best course; empty if it has too many plots, or none can succeed.

        Each mile flown adds `a_mile` to its cost, or for the fastest, the rounds that it takes.
        """
        if aim is AIMS["fastest"] and (speed := self.state.ship.astral_speed):
            a_mile = float(1 / speed / self._scene.rules.round_hours)
        anchors = self._chains.best(self.astrogator, aim, a_mile) if self._chains else []
        course = []
        for each in _lines(line, anchors):
            runs = stretches(self.astrogator, aim, each.anchor, self._obstacle_at_end(each))
            course.append((each, runs.lengths(each.miles)))
        plots = [len(lengths) for _, lengths in course]
        return course if all(plots) and sum(plots) <= MOST_PLOTS else []

    def _all_that_is_wanted(self, line: Hop) -> list[Stretch]:
        """Return the preferred course if one search can find it, and no other is wanted."""
        if self.state.orders.miles:
            return []
        # Another aim can find a cheaper course only by a part of a point for the helm's power.
        if self._only_standard and (self._in_passing or not self._power()):
            return self.best(line, AIMS["cheapest"], self._power())
        if not self._in_passing:
            return []
        prefer = self.state.itinerary.prefer
        return self._cheapest(line) if prefer == "cheapest" else self.best(line, AIMS[prefer])

    def _cheapest(self, line: Hop) -> list[Stretch]:
        """Return the course with the fewest spell points, in longer plots if it has too many."""
        power = self._power()
        if cheapest := self.best(line, AIMS["cheapest"], power):
            return cheapest
        if not (fewest := self.best(line, AIMS["fewest-plots"])):
            return []
        shorter = (self.best(line, cheapest_with_surcharge(each), power) for each in _SURCHARGES)
        return next(filter(None, shorter), fewest)

    def _power(self) -> float:
        """Return the spell points that the helm takes for each mile, or 0 if that is not known."""
        ship = self.state.ship
        if not ship.astral_speed or ship.pilot_rank is None:
            return 0.0
        return float(1 / ship.astral_speed / self._scene.rules.helm_hours(ship.pilot_rank))

    def _points_and_plots(self, course: list[Stretch]) -> tuple[float, int]:
        """Return the spell points to plot and fly a course, and its number of plots."""
        whole = course_of(self._scene.rules, self.state, self._priced(course))
        return whole.points_in_all, len(whole.legs)

    def _asks_about_one_plot(self, line: Hop) -> bool:
        """Return whether this is a bare distance in one plot that the bonus does not rule out."""
        if self._entered or not (self.state.orders.miles and self.in_one_plot(line)):
            return False
        prospect = self.astrogator.prospect_of(line.miles, line.anchor, self._obstacle_at_end(line))
        return self.state.navigator.bonus is None or prospect.can_succeed

    def _obstacle_at_end(self, line: Hop) -> int:
        return self._obstacles[line.destination.id] if line.destination else 0

    @cached_property
    def _chains(self) -> "Chains | None":
        """The anchors to stop at. A bare distance has none."""
        scene = self._scene
        if not (self.rest and scene.chart.places) or self.state.orders.miles:
            return None
        from navicomp.games.spelljammer.chains import Chains

        closed = {key for _, key in self._avoid}
        return Chains(scene.chart, self.rest, closed, self._obstacles)

    def _priced(self, course: list[Stretch]) -> list[SpelljammerLeg]:
        hops = [*self._entered, *(hop for stretch in course for hop in _along(*stretch))]
        return [price(self._scene, self.state, self.astrogator, hop) for hop in _counted_down(hops)]


def _lines(line: Hop, anchors: Sequence[Point]) -> list[Hop]:
    """Return the straight lines that go from one end of a line to the other by some anchors."""
    a, b = line.origin, line.destination
    if not (a and b and anchors):
        return [line]
    return [
        Hop(p, q, miles_between(p, q), q is not b or line.anchor)
        for p, q in pairwise([a, *anchors, b])
    ]


def _distinct(courses: list[list[Stretch]]) -> list[list[Stretch]]:
    return [each for at, each in enumerate(courses) if each and each not in courses[:at]]


def _counted_down(hops: Sequence[Hop]) -> Iterator[Hop]:
    """Yield each plot with the miles that are left after it."""
    left = sum((hop.miles for hop in hops), Fraction(0))
    for hop in hops:
        left -= hop.miles
        yield hop._replace(miles_after=left)


def _rest(state: SpelljammerState, whole: Hop, first: Hop) -> Hop | None:
    """Return what is left of a stage after its first plot."""
    a, b = first.destination, whole.destination
    if a and b and not state.orders.miles:
        return Hop(a, b, miles_between(a, b), whole.anchor) if a.id != b.id else None
    left = whole.miles - first.miles
    return Hop(a, b, left, whole.anchor) if left else None


def _whole_hop(state: SpelljammerState, stage: Stage[Point]) -> Hop:
    a, b = stage.origin, stage.destination
    if state.orders.miles and state.itinerary.via:
        raise BadInput(
            OptionRef("miles"), " describes one straight trip, so leave out ", OptionRef("via")
        )
    if not (state.orders.miles or (a and b)):
        raise BadInput(
            "name two anchors or points (x,y,z), or give the distance with ", OptionRef("miles")
        )
    miles = state.orders.miles or (miles_between(a, b) if a and b else Fraction(0))
    return Hop(a, b, miles, (state.orders.anchor and stage.last) or bool(b and b.anchor))


def even_split(hop: Hop, limit: Fraction | None) -> list[Fraction]:
    """Return the lengths of the fewest plots that the Astral Limit allows, whatever their odds."""
    plots = max(ceil(hop.miles / limit), 1) if limit else 1
    if plots > MOST_PLOTS:
        raise NoCourse(
            f"{count(hop.miles, 'mile')} would take {number(plots)} plots at this Astral Limit, "
            f"and a course can have at most {MOST_PLOTS}; go part of the way first"
        )
    if not (limit and hop.anchor and plots > 1):
        return [hop.miles / plots] * plots
    # The plot to the anchor is the easy one, so it takes all that it can.
    return [(hop.miles - limit) / (plots - 1)] * (plots - 1) + [limit]


def _along(hop: Hop, lengths: Sequence[Fraction]) -> list[Hop]:
    if len(lengths) == 1:
        return [hop]
    a, b = hop.origin, hop.destination
    flown = list(accumulate(lengths))[:-1]
    points = [a, *(part_way(a, b, miles / hop.miles) if a and b else None for miles in flown), b]
    return [
        Hop(start, end, miles, hop.anchor and at == len(lengths))
        for at, ((start, end), miles) in enumerate(zip(pairwise(points), lengths, strict=False), 1)
    ]
