"""Finding promising orders quickly, by taking each arrival time to be normally distributed.

It is a beam search over pick-ups and deliveries. Its figures are only used to choose the orders
that are then rated exactly.
"""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from navicomp.engine.jobs.orders import START, Order, Problem, Stop

Array = NDArray[Any]

_WIDTH = 800
_FAR = 1e15
# A task's status, which rises by one with each thing that is done for it.
_WAITING, _ABOARD, _DONE = range(3)
# Values that differ by less than this are told apart by their finish.
_CLOSE = 1e-6


class TripFigures(Protocol):
    """A trip's chance of arriving, and the mean and the variance of its hours."""

    @property
    def mass(self) -> float: ...
    @property
    def mean(self) -> float: ...
    @property
    def variance(self) -> float: ...


Trips = Mapping[tuple[int, int], TripFigures]


class _Beam(NamedTuple):
    """Partial orders, one to a row. `steps` holds the number of the task served at each step."""

    steps: Array
    status: Array
    place: Array
    has_flown: Array
    mass: Array
    mean: Array
    variance: Array
    value: Array

    def rows(self, chosen: Array) -> "_Beam":
        return _Beam(*(column[chosen] for column in self))


def shortlist(problem: Problem, wanted: int) -> list[Order]:
    """Return up to so many promising orders, and as many again if trips will have changed."""
    orders = promising(problem, problem.trips, wanted)
    if problem.changing:
        orders += promising(problem, problem.settled_trips, wanted)
    return orders


def promising(problem: Problem, trips: Trips, wanted: int, width: int = _WIDTH) -> list[Order]:
    """Return up to so many orders, the most promising first if the trips stay as given.

    The search follows `width` partial orders at a time.
    """
    search = _BeamSearch(problem, trips)
    beam, complete = search.start(), []
    while len((beam := search.extended(beam)).place):
        rounded = np.round(beam.value / _CLOSE)
        for row in np.lexsort((beam.mean, -rounded))[: 4 * wanted]:
            # An order may have picked up tasks that it could no longer deliver. They are left out.
            steps = beam.steps[row][beam.status[row][beam.steps[row]] == _DONE]
            if len(steps):
                complete.append((-rounded[row], beam.mean[row], steps.tolist()))
        beam = search.narrowed(beam, width)
    orders: list[Order] = []
    for _, _, steps in sorted(complete):
        if len(orders) < wanted and (order := _as_order(problem, steps)) not in orders:
            orders.append(order)
    return orders


class _BeamSearch:
    def __init__(self, problem: Problem, trips: Trips) -> None:
        tasks, size = problem.tasks, (problem.places, problem.places)
        self._stay = float(problem.stay)
        self._mass, self._variance = np.eye(problem.places), np.zeros(size)
        self._mean = np.where(self._mass, 0.0, _FAR)
        for pair, trip in trips.items():
            self._mass[pair], self._mean[pair] = trip.mass, trip.mean
            self._variance[pair] = trip.variance
        self.has_pick_up = np.array([task.origin is not None for task in tasks])
        self._ready_at = np.array([task.ready_at for task in tasks])
        self._destination = np.array([task.destination for task in tasks])
        self._ready = np.array([float(task.ready) for task in tasks])
        self._due = np.array([_FAR / 2 if task.due is None else float(task.due) for task in tasks])
        self._weight = np.array([task.weight for task in tasks])

    def start(self) -> _Beam:
        status = np.where(self.has_pick_up, _WAITING, _ABOARD)[None, :]
        place, has_flown = np.array([START]), np.array([False])
        steps, zero = np.zeros((1, 0), int), np.zeros(1)
        return _Beam(steps, status, place, has_flown, np.ones(1), zero, zero, zero)

    def extended(self, beam: _Beam) -> _Beam:
        """Return every way of taking one more step that could be of use."""
        row, task = np.nonzero(beam.status != _DONE)
        was = beam.rows(row)
        delivers = beam.status[row, task] == _ABOARD
        place = np.where(delivers, self._destination[task], self._ready_at[task])
        trip, flies = (was.place, place), was.place != place
        mass, variance = was.mass * self._mass[trip], was.variance + self._variance[trip]
        mean = was.mean + self._mean[trip] + np.where(flies & was.has_flown, self._stay, 0)
        chance = mass * _chance_by(self._due[task], mean, variance)
        mean, variance = _after_waiting(self._ready[task], mean, variance)
        was.status[np.arange(len(row)), task] += 1
        value = was.value + np.where(delivers, chance * self._weight[task], 0)
        steps, has_flown = np.column_stack([was.steps, task]), was.has_flown | flies
        is_possible = has_flown | self.has_pick_up[task] | (self._ready[task] > 0)
        extended = _Beam(steps, was.status, place, has_flown, mass, mean, variance, value)
        return extended.rows(is_possible & (chance > _CLOSE))

    def narrowed(self, beam: _Beam, width: int) -> _Beam:
        """Keep the most promising rows, and no more than two that have done the same things."""
        promise = np.round(self._promise(beam) / _CLOSE)
        state = beam.status @ 3 ** np.arange(beam.status.shape[1]) * len(self._mass) + beam.place
        ranked = np.lexsort((beam.mean, -promise, state))
        is_kept = np.ones(len(ranked), bool)
        is_kept[2:] = state[ranked[2:]] != state[ranked[:-2]]
        kept = ranked[is_kept]
        return beam.rows(kept[np.lexsort((beam.mean[kept], -promise[kept]))[:width]])

    def _promise(self, beam: _Beam) -> Array:
        """Return each row's value, plus what each task left would be worth if it came next."""
        here, is_waiting = beam.place[:, None], beam.status == _WAITING
        by_way_of = np.where(is_waiting, self._ready_at, here)
        first, second = (here, by_way_of), (by_way_of, self._destination)
        mean = np.maximum(beam.mean[:, None] + self._mean[first], self._ready) + self._mean[second]
        mean += np.where(is_waiting, 2 * self._stay, self._stay)
        variance = beam.variance[:, None] + self._variance[first] + self._variance[second]
        mass = beam.mass[:, None] * self._mass[first] * self._mass[second]
        worth = mass * _chance_by(self._due, mean, variance) * self._weight
        return np.asarray(beam.value + np.where(beam.status == _DONE, 0, worth).sum(axis=1))


def _chance_by(time: Array, mean: Array, variance: Array) -> Array:
    """Return the normal distribution's chance, by a close approximation that NumPy can work."""
    z = np.clip((time - mean + 1e-7) / np.sqrt(variance + 1e-18), -9, 9)
    return np.asarray(0.5 + 0.5 * np.tanh(0.7978845608 * z * (1 + 0.044715 * z * z)))


def _after_waiting(ready: Array, mean: Array, variance: Array) -> tuple[Array, Array]:
    """Return the mean and the variance of the later of a normal time and a fixed one."""
    spread, past = np.sqrt(variance + 1e-18), np.minimum(mean - ready, _FAR)
    later = 1 - _chance_by(ready, mean, variance)
    density = np.exp(-0.5 * np.clip(past / spread, -9, 9) ** 2) / np.sqrt(2 * np.pi)
    over = past * later + spread * density
    square = (past * past + variance) * later + past * spread * density
    waits = (ready > 0) & (past < 6 * spread)
    return (
        np.where(waits, ready + np.maximum(over, 0), mean),
        np.where(waits, np.maximum(square - over * over, 0), variance),
    )


def _as_order(problem: Problem, steps: Iterable[int]) -> Order:
    """Return the stops that serve some tasks in turn. A task's second step is its delivery."""
    stops, begun = [Stop(START)], set()
    for number in steps:
        task = problem.tasks[number]
        stops.append(Stop(task.destination) if number in begun else Stop(task.ready_at, task.ready))
        begun.add(number)
    return problem.as_order(stops)
