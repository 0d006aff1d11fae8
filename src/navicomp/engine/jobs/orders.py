"""An order of stops, and what it is worth. Times are hours from when the ship is free to leave."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from itertools import chain, compress, groupby, product
from typing import NamedTuple, Protocol

from navicomp.engine.jobs.chances import Chances
from navicomp.engine.jobs.stages import StageTime

START = 0
# Orders whose values differ by less than this share of all the pay are tied.
TIE = 1e-9
# The cells that one order's sums may fill between them, before they are made coarser.
_CELLS_AN_ORDER = 1 << 20


class Task(NamedTuple):
    """A job as the search sees it, with its places as numbers.

    `origin` is None if there is nothing to pick up. The `weight`s of all tasks add up to 1.
    """

    origin: int | None
    destination: int
    ready: Fraction
    due: Fraction | None
    weight: float

    @property
    def ready_at(self) -> int:
        """The place where the ship may have to wait for it."""
        return self.destination if self.origin is None else self.origin


class Stop(NamedTuple):
    """A place to call at, and the time to wait for there if the ship is early."""

    place: int
    until: Fraction = Fraction(0)


# The first stop is always where the ship is.
Order = tuple[Stop, ...]
# Trips by their two ends.
Trips = dict[tuple[int, int], StageTime]


class Progress(NamedTuple):
    """How an order stands at its latest stop, whatever the dice do.

    The sets hold tasks' numbers. `soonest` is the least time, `plotted` the time if each trip
    goes as plotted, and `finish` the time if each takes its average. `picked_up` and `delivered`
    are what was done at this stop.
    """

    order: Order
    waiting: frozenset[int]
    aboard: frozenset[int]
    soonest: Fraction
    plotted: Fraction
    finish: float
    picked_up: frozenset[int] = frozenset()
    delivered: frozenset[int] = frozenset()


class Rank(NamedTuple):
    """The better of two orders has the greater rank: more pay, or else an earlier finish."""

    pay: int
    earliness: float

    @classmethod
    def of(cls, value: float, finish: float) -> "Rank":
        return cls(round(value / TIE), -round(finish, 6))


@dataclass(frozen=True)
class Rated:
    """An order with the progress at each stop, and each delivered task's chance by its number."""

    stops: tuple[Progress, ...]
    chances: dict[int, float]
    value: float
    resolution: Fraction

    @property
    def order(self) -> Order:
        return self.stops[-1].order

    @property
    def rank(self) -> Rank:
        return Rank.of(self.value, self.stops[-1].finish)


class DatedTrips(Protocol):
    """Trips that may depend on when they begin, up to the time when all are `settled`."""

    settled: Fraction

    def changes(self, origin: int, destination: int) -> bool: ...

    def time(self, origin: int, destination: int, begins: Fraction) -> StageTime | None: ...


class Problem:
    """Some tasks, the trips between their places, and the time that each call takes.

    `time` gives a trip that begins at once, and `dated` those that differ if they begin later.
    """

    def __init__(
        self,
        tasks: Sequence[Task],
        time: Callable[[int, int], StageTime | None],
        stay: Fraction,
        dated: DatedTrips | None = None,
    ) -> None:
        self.tasks, self.time, self.stay, self._dated = tasks, time, stay, dated
        self._settled = dated.settled if dated else Fraction(0)
        # The trips that have been plotted for beginning at once, by their ends.
        self.first_trips: dict[tuple[int, int], StageTime | None] = {}
        # The trips that have been plotted again for a later time, by their ends and that time.
        self.later_trips: dict[tuple[int, int, Fraction], StageTime | None] = {}
        ends = [end for task in tasks for end in (task.origin, task.destination) if end is not None]
        self.places = max(ends, default=START) + 1
        self.horizon = horizon_of(tasks)
        # A measure of the work that `rate` has done.
        self.cells_summed = 0
        self._most_cells = _CELLS_AN_ORDER // max(len(ends), 1)
        self._arrivals: dict[tuple[Order, int], Chances] = {}
        self._rated: dict[Order, Rated] = {}
        self._changes = cache(lambda pair: bool(dated and dated.changes(*pair)))

    @cached_property
    def pairs(self) -> frozenset[tuple[int, int]]:
        """The two ends of each trip that some order could use."""
        visits: list[set[tuple[int, bool]]] = [set() for _ in range(self.places)]
        for number, task in enumerate(self.tasks):
            visits[task.destination].add((number, True))
            if task.origin is not None:
                visits[task.origin].add((number, False))
        sets_out = {task.ready_at for task in self.tasks}
        sets_out |= {task.destination for task in self.tasks if task.origin == START}

        def could_use(a: int, b: int) -> bool:
            """Nothing is gained by flying from a task's delivery to its own pick-up."""
            return (a == START and b in sets_out) or any(
                first != second or delivers
                for (first, _), (second, delivers) in product(visits[a], visits[b])
            )

        pairs = product(range(self.places), repeat=2)
        return frozenset((a, b) for a, b in pairs if a != b and could_use(a, b))

    @cached_property
    def trips(self) -> Trips:
        """The trips that some order could use, as they are if they begin at once."""
        return self._trips_at(Fraction(0))

    @cached_property
    def changing(self) -> frozenset[tuple[int, int]]:
        """The ends of the trips that depend on when they begin."""
        return frozenset(filter(self._changes, self.pairs))

    @cached_property
    def settled_trips(self) -> Trips:
        """The trips as they are once they have stopped changing."""
        return self._trips_at(self._settled)

    def trip(self, origin: int, destination: int, begins: Fraction) -> StageTime | None:
        """Return the trip that begins at some time, or None if there is none that is of use."""
        if (pair := (origin, destination)) not in self.pairs:
            return None
        if pair not in self.first_trips:
            self.first_trips[pair] = self.time(*pair)
        if not (self._dated and begins and self._changes(pair)):
            return self.first_trips[pair]
        if (key := (*pair, min(begins, self._settled))) not in self.later_trips:
            self.later_trips[key] = self._dated.time(*key)
        return self.later_trips[key]

    def can_reach(self, place: int, otherwise_from: int) -> bool:
        """Return whether any trip that is plotted goes to a place, or else one from another."""
        plotted = chain(self.first_trips.items(), self.later_trips.items())
        return any(trip for key, trip in plotted if key[1] == place) or any(
            self.trip(otherwise_from, place, begins) for begins in (Fraction(0), self._settled)
        )

    def leaves(self, progress: Progress) -> Fraction:
        """Return when an order leaves its latest stop, on the plotted times."""
        return progress.plotted + self.stay_at(progress.order)

    def onward(self, before: Progress, place: int) -> StageTime | None:
        """Return the trip from an order's latest stop to a place, begun when the order leaves."""
        return self.trip(before.order[-1].place, place, self.leaves(before))

    def beginning(self, until: Fraction) -> Progress:
        """Return the progress after waiting until some time where the ship is."""
        everything = frozenset(range(len(self.tasks)))
        before = Progress((), everything, frozenset(), Fraction(0), Fraction(0), 0.0)
        return self._served(before, Stop(START, until))

    def after(self, before: Progress, stop: Stop) -> Progress:
        """Return the progress after flying on to a stop, to which there is an `onward` trip."""
        trip, stay = self.onward(before, stop.place), self.stay_at(before.order)
        assert trip
        arriving = before._replace(
            soonest=before.soonest + stay + trip.least,
            plotted=self.leaves(before) + trip.plotted,
            finish=before.finish + float(stay) + trip.mean,
        )
        return self._served(arriving, stop)

    def stay_at(self, order: Order) -> Fraction:
        """Return the time spent at an order's last stop. None is spent where the ship starts."""
        return self.stay if len(order) > 1 else Fraction(0)

    def rate(self, order: Order) -> Rated:
        """Return what an order is worth, counting every delay before each delivery."""
        if order not in self._rated:
            stops, times = [self.beginning(order[0].until)], [Chances.surely(Fraction(0))]
            for stop in order[1:]:
                times.append(self._arriving(stops[-1], times[-1], stop.place))
                stops.append(self.after(stops[-1], stop))
            # A task is never due before it is ready, so its own wait cannot make it late.
            chances = {
                number: arriving.by(self.tasks[number].due)
                for progress, arriving in zip(stops, times, strict=True)
                for number in progress.delivered
            }
            value = sum(self.tasks[number].weight * chance for number, chance in chances.items())
            self._rated[order] = Rated(tuple(stops), chances, value, times[-1].resolution)
        return self._rated[order]

    def as_order(self, stops: Sequence[Stop]) -> Order:
        """Return the order that calls at some stops, as far as there is a way to the next.

        Calls in a row at one place become one, and a date that has surely passed is not waited for.
        """
        first, *rest = (max(calls) for _, calls in groupby(stops, lambda stop: stop.place))
        progress = self.beginning(first.until)
        for stop in rest:
            if not self.onward(progress, stop.place):
                break
            if stop.until <= self.after(progress, Stop(stop.place)).soonest:
                stop = Stop(stop.place)
            progress = self.after(progress, stop)
        return progress.order

    def of_use(self, order: Order) -> Rated | None:
        """Rate an order without its stops that help with no pay. Return None if it pays nothing."""
        while True:
            rated, tasks = self.rate(order), self.tasks
            paid = {n for n, chance in rated.chances.items() if chance * tasks[n].weight > TIE}
            is_useful = (paid & (stop.picked_up | stop.delivered) for stop in rated.stops[1:])
            kept = (order[0], *compress(order[1:], is_useful))
            if not paid or kept == order:
                return rated if paid else None
            order = self.as_order(kept)

    def _trips_at(self, begins: Fraction) -> Trips:
        return {pair: time for pair in sorted(self.pairs) if (time := self.trip(*pair, begins))}

    def _arriving(self, before: Progress, last_arrival: Chances, place: int) -> Chances:
        order = before.order
        if (order, place) not in self._arrivals:
            leaving = last_arrival.waiting_until(order[-1].until).delayed(self.stay_at(order))
            trip = self.onward(before, place)
            assert trip
            self._arrivals[order, place] = leaving.then(
                trip.chances, self.horizon, self._most_cells
            )
            self.cells_summed += self._arrivals[order, place].cells
        return self._arrivals[order, place]

    def _served(self, before: Progress, stop: Stop) -> Progress:
        """A stop serves the tasks that are sure to be ready by the time that the ship leaves."""
        tasks, soonest = self.tasks, max(before.soonest, stop.until)
        here = (n for n in before.waiting if tasks[n].ready_at == stop.place)
        ready = frozenset(n for n in here if tasks[n].ready <= soonest)
        picked_up = frozenset(n for n in ready if tasks[n].origin is not None)
        delivered = {n for n in before.aboard if tasks[n].destination == stop.place}
        # As in play, being there already delivers only a task that was waited for.
        delivered |= {n for n in ready - picked_up if before.order or tasks[n].ready}
        return Progress(
            order=(*before.order, stop),
            waiting=before.waiting - picked_up - delivered,
            aboard=(before.aboard - delivered) | picked_up,
            soonest=soonest,
            plotted=max(before.plotted, stop.until),
            finish=max(before.finish, float(stop.until)),
            picked_up=picked_up,
            delivered=frozenset(delivered),
        )


def horizon_of(tasks: Sequence[Task]) -> Fraction:
    """Return the last due date, after which it matters only whether the ship arrives at all."""
    return max((task.due for task in tasks if task.due is not None), default=Fraction(0))
