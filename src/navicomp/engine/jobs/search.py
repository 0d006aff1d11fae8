"""Finding the best orders, and proving them so if that takes no more than a set amount of work.

It is a branch and bound search. Its bounds count time in whole cells of a coarse grid, always
rounded down, so they can only overrate an order. Any order that might be better than those in
hand is then rated exactly.

A trip that depends on when it begins could, for all that the bounds know, be sure and take no time.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import product
from math import floor, inf
from typing import NamedTuple

import numpy as np

from navicomp.engine.forecast.sums import Cells
from navicomp.engine.jobs.orders import START, TIE, Order, Problem, Progress, Rank, Rated, Stop
from navicomp.engine.jobs.shortlist import shortlist
from navicomp.engine.jobs.stages import StageTime

_GRID = 1024
# Work is counted, and not timed, so that the same question always gets the same answer. A unit
# is one partial order looked at, and the other costs are in proportion.
_MOST_WORK = 7000
_WORK_TO_PLOT = 30
_CELLS_A_UNIT = 700
_SHORTLIST = 4
_ROUNDING = 1e-9


class Found(NamedTuple):
    """The best orders, best first. It is `proven` if no order can be better than the first."""

    orders: list[Rated]
    proven: bool


class _OutOfWork(Exception):
    pass


class _Partial(NamedTuple):
    """An order so far. `by[cell]` overrates the chance of being ready to leave by then.

    Its value so far is between `least` and `most`, and with all that is left at most `bound`.
    """

    progress: Progress
    # For each stop or wait that has yet to be of use, the tasks of which one must be delivered.
    owed: frozenset[frozenset[int]]
    by: Cells
    mass: float
    least: float
    most: float
    bound: Rank


def best_orders(
    problem: Problem, wanted: int, most_work: int = _MOST_WORK, most_later_trips: float = inf
) -> Found:
    """Return up to so many orders that pay something."""
    search = _Search(problem, most_work, most_later_trips)
    for order in shortlist(problem, _SHORTLIST):
        search.consider(order)
    proven = False
    with suppress(_OutOfWork):
        search.run(1)
        proven = True
        search.run(wanted)
    return Found(search.found[:wanted], proven)


class _Search:
    def __init__(self, problem: Problem, most_work: int, most_later_trips: float) -> None:
        self._most_later_trips = most_later_trips
        self._problem, self._tasks = problem, problem.tasks
        self.found: list[Rated] = []
        self._work_left = most_work - _WORK_TO_PLOT * len(problem.trips)
        self._cell = float(problem.horizon or 1) / (_GRID - 1)
        self._on_grid: dict[StageTime, tuple[int, Cells]] = {}
        self._seen: dict[object, list[_Partial]] = {}
        self._wanted = 1
        places = range(problem.places)
        # Between any two places and by any way: the least time, and the best chance of arriving.
        self._least = [[0.0 if a == b else np.inf for b in places] for a in places]
        self._mass = [[float(a == b) for b in places] for a in places]
        # The least that a trip to each place adds to the finish.
        self._entering = [np.inf for _ in places]
        for (a, b), trip in problem.trips.items():
            self._least[a][b], self._mass[a][b] = float(trip.least), trip.mass
            self._entering[b] = min(self._entering[b], trip.mean)
        for a, b in problem.changing:
            self._least[a][b], self._mass[a][b], self._entering[b] = 0.0, 1.0, 0.0
        for via, a, b in product(places, repeat=3):
            self._least[a][b] = min(self._least[a][b], self._least[a][via] + self._least[via][b])
            self._mass[a][b] = max(self._mass[a][b], self._mass[a][via] * self._mass[via][b])

    def consider(self, order: Order) -> None:
        """Rate an order exactly, and keep what is of use in it."""
        rated = self._problem.of_use(order)
        if rated and all(rated.order != other.order for other in self.found):
            self.found = sorted([*self.found, rated], key=lambda each: each.rank, reverse=True)

    def run(self, wanted: int) -> None:
        """Look at every order that could be among the best so many."""
        self._wanted, self._seen = wanted, {}
        problem, always = self._problem, np.ones(_GRID)
        for until in self._waits(frozenset(range(len(self._tasks))), START, Fraction(0)):
            progress = problem.beginning(until)
            start = _Partial(progress, frozenset(), always, 1.0, 0.0, 0.0, Rank(0, 0.0))
            if partial := self._at_stop(start, progress, always, 1.0):
                self._explore(partial)

    def _explore(self, partial: _Partial) -> None:
        if partial.bound <= self._to_beat() or self._is_outdone(partial):
            return
        progress = partial.progress
        if not partial.owed and Rank.of(partial.most, progress.finish) > self._to_beat():
            self.consider(progress.order)
        for following in sorted(self._next(partial), key=lambda each: each.bound, reverse=True):
            self._explore(following)

    def _to_beat(self) -> Rank:
        has_enough = len(self.found) >= self._wanted
        return self.found[self._wanted - 1].rank if has_enough else Rank(0, 0.0)

    def _next(self, partial: _Partial) -> Iterator[_Partial]:
        problem, progress, tasks = self._problem, partial.progress, self._tasks
        stay = problem.stay_at(progress.order)
        places = {tasks[n].ready_at for n in progress.waiting}
        for place in sorted(places | {tasks[n].destination for n in progress.aboard}):
            if not (trip := problem.onward(progress, place)):
                continue
            by, mass = self._after_trip(partial.by, trip), partial.mass * trip.mass
            soonest = progress.soonest + stay + trip.least
            for until in self._waits(progress.waiting, place, soonest):
                self._spend(1)
                after = problem.after(progress, Stop(place, until))
                if following := self._at_stop(partial, after, by, mass):
                    yield following

    def _waits(self, waiting: frozenset[int], place: int, soonest: Fraction) -> list[Fraction]:
        """Return the times that the ship could wait for at a place, and 0 for not waiting."""
        here = (self._tasks[n] for n in waiting if self._tasks[n].ready_at == place)
        return [Fraction(0), *sorted({task.ready for task in here if task.ready > soonest})]

    def _at_stop(
        self, before: _Partial, progress: Progress, arriving: Cells, mass: float
    ) -> _Partial | None:
        """Return a partial order with one more stop, or None if it cannot be of use."""
        tasks, stop, stops = self._tasks, progress.order[-1], len(progress.order)
        least, most, paid = before.least, before.most, set()
        for n in progress.delivered:
            if chance := self._chance(arriving, mass, tasks[n].due, 0.0):
                most += tasks[n].weight * chance
                slack = _roundings(stops) * self._cell
                least += tasks[n].weight * self._chance(arriving, mass, tasks[n].due, slack)
                paid.add(n)
        served = progress.picked_up | paid
        owed = set(before.owed) | ({served} if stops > 1 else set())
        if stop.until:
            owed.add(frozenset(n for n in served if tasks[n].ready == stop.until))
        by = self._leaving(arriving, progress)
        worth = {n: self._worth(n, progress, by, mass) for n in progress.waiting | progress.aboard}
        alive = frozenset(n for n, value in worth.items() if value)
        still_owed = frozenset(each & alive for each in owed if not each & paid)
        if frozenset() in still_owed:
            return None
        progress = progress._replace(
            waiting=progress.waiting & alive, aboard=progress.aboard & alive
        )
        # An order can tie with the bound only by doing all that counts towards it.
        needed = [n for n in alive if worth[n] > 2 * TIE]
        places = {tasks[n].destination for n in needed}
        places |= {tasks[n].ready_at for n in needed if n in progress.waiting}
        finish = progress.finish + sum(self._entering[place] for place in places)
        finish += float(self._problem.stay) * max(len(places) - (1 if stops == 1 else 0), 0)
        bound = Rank.of(most + sum(worth.values()), finish)
        return _Partial(progress, still_owed, by, mass, least, most, bound)

    def _worth(self, number: int, progress: Progress, by: Cells, mass: float) -> float:
        """Return the most that a task could still add."""
        task, here = self._tasks[number], progress.order[-1].place
        by_way_of = task.ready_at if number in progress.waiting else here
        onward = self._least[by_way_of][task.destination]
        if task.due is not None and float(task.ready) + onward > float(task.due) + _ROUNDING:
            return 0.0
        arrives = self._mass[here][by_way_of] * self._mass[by_way_of][task.destination]
        if not arrives:
            return 0.0
        hours = self._least[here][by_way_of] + onward
        return task.weight * arrives * self._chance(by, mass, task.due, hours)

    def _chance(self, by: Cells, mass: float, due: Fraction | None, more_hours: float) -> float:
        if due is None:
            return mass
        cell = floor((float(due) - more_hours) / self._cell + _ROUNDING)
        return min(float(by[cell]), mass) if cell >= 0 else 0.0

    def _cells_in(self, hours: Fraction) -> int:
        return min(max(floor(float(hours) / self._cell - _ROUNDING), 0), _GRID)

    def _leaving(self, arriving: Cells, progress: Progress) -> Cells:
        until = self._cells_in(progress.order[-1].until)
        stay = self._cells_in(self._problem.stay_at(progress.order))
        return np.concatenate([np.zeros(until + stay), arriving[until:]])[:_GRID]

    def _after_trip(self, by: Cells, trip: StageTime) -> Cells:
        if trip not in self._on_grid:
            chances, cells = trip.chances, np.zeros(_GRID)
            for run in chances.runs:
                hours = float(run.start) + float(run.step) * np.arange(len(run.chances))
                at = np.clip(np.floor(hours / self._cell - _ROUNDING), 0, _GRID - 1).astype(int)
                cells += np.bincount(at, run.chances, _GRID)
            used = cells.nonzero()[0]
            first, last = (used[0], used[-1]) if len(used) else (0, 0)
            self._on_grid[trip] = int(first), cells[first : last + 1]
            self._spend(5 + chances.cells // _CELLS_A_UNIT)
        first, cells = self._on_grid[trip]
        return np.concatenate([np.zeros(first), np.convolve(by[: _GRID - first], cells)])[:_GRID]

    def _is_outdone(self, partial: _Partial) -> bool:
        """Return whether enough others that are left with the same tasks are surely no worse."""
        progress = partial.progress
        state = (progress.order[-1].place, progress.waiting, progress.aboard, partial.owed)
        others = self._seen.setdefault(state, [])
        if sum(self._outdoes(other, partial) for other in others) >= self._wanted:
            return True
        others.append(partial)
        return False

    def _outdoes(self, a: _Partial, b: _Partial) -> bool:
        if a.progress.finish > b.progress.finish or len(b.progress.order) == 1:
            return False
        if a.least < b.most - TIE / 4 or a.mass < b.mass - TIE / 4:
            return False
        if self._problem.changing and a.progress.plotted != b.progress.plotted:
            # The later ship may find that a hazard has lifted.
            return False
        if all(self._tasks[n].due is None for n in b.progress.waiting | b.progress.aboard):
            return True
        slack = _roundings(len(a.progress.order))
        return not b.by[:slack].any() and bool((a.by[:-slack] >= b.by[slack:] - TIE / 4).all())

    def _spend(self, work: int) -> None:
        self._work_left -= work
        later_trips = len(self._problem.later_trips)
        also_spent = self._problem.cells_summed // _CELLS_A_UNIT + _WORK_TO_PLOT * later_trips
        if self._work_left < also_spent or later_trips > self._most_later_trips:
            raise _OutOfWork


def _roundings(stops: int) -> int:
    """Return the most cells by which a time can have been rounded down: a trip and a stay each."""
    return 2 * stops + 1
