"""The path search that every planner uses. It knows only states, steps and costs."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Generic, TypeVar

State = TypeVar("State", bound=Hashable)
# A tuple of costs is compared by its first part, and the later parts break ties.
Cost = TypeVar("Cost", float, tuple[float, float])
Leg = TypeVar("Leg")

# Sums of floats that are closer than this are the same cost.
_ROUNDING_ERROR = 1e-11


class Search(Generic[State, Cost, Leg]):
    """Dijkstra's search. Iterating gives each state in reach with its least cost, cheapest first.

    `steps_from(state, cost)` gives each next state, the total cost of reaching it that way, and
    the leg that leads there, which can be any value that the caller wants back from `legs_to`.

    States are visited in order of `priority(state, cost)`, and equal ones in the order found.
    A priority can break ties, or add an estimate of the cost still to come, which makes this A*.
    """

    def __init__(
        self,
        start: State,
        cost: Cost,
        steps_from: Callable[[State, Cost], Iterable[tuple[State, Cost, Leg]]],
        priority: Callable[[State, Cost], object] = lambda _, cost: cost,
    ) -> None:
        self._start = start
        self._steps_from: Callable[[State, Cost], Iterable[tuple[State, Cost, Leg]]] = steps_from
        self._priority: Callable[[State, Cost], object] = priority
        self._came_from: dict[State, tuple[State, Leg]] = {}
        # The least cost found so far for each state.
        self.costs: dict[State, Cost] = {start: cost}

    def __iter__(self) -> Iterator[tuple[State, Cost]]:
        costs, order = self.costs, count()
        queue: list[tuple[object, int, State, Cost]]
        queue = [(None, next(order), self._start, costs[self._start])]
        while queue:
            _, _, state, cost = heappop(queue)
            if cost > costs[state]:
                continue
            yield state, cost
            for onward, total, leg in self._steps_from(state, cost):
                if self.improves(onward, total):
                    costs[onward], self._came_from[onward] = total, (state, leg)
                    heappush(queue, (self._priority(onward, total), next(order), onward, total))

    def improves(self, state: State, cost: Cost) -> bool:
        """Whether this cost beats every way to the state that has been found so far."""
        return state not in self.costs or cost < self.costs[state]

    def legs_to(self, state: State) -> list[Leg]:
        """The legs of the cheapest way from the start to a state that has been visited."""
        legs = []
        while state != self._start:
            state, leg = self._came_from[state]
            legs.append(leg)
        return legs[::-1]

    def legs_to_goal(self, is_goal: Callable[[State], bool]) -> list[Leg]:
        """Search until a goal is reached, and return the legs to it; empty if none is in reach."""
        for state, _ in self:
            if is_goal(state):
                return self.legs_to(state)
        return []

    def least_costs(self) -> dict[State, Cost]:
        """Search to the end, and return the least cost of every state in reach."""
        return dict(iter(self))


def cheapest_path(
    start: State,
    is_goal: Callable[[State], bool],
    steps_from: Callable[[State], Iterable[tuple[State, float]]],
    estimate: Callable[[State], float] = lambda _: 0.0,
) -> list[State]:
    """The states on the cheapest way from the start to a goal; empty if there is no way.

    `steps_from` gives each next state with the cost of that one step. `estimate` gives the cost
    still to come from a state, and must never overstate it.
    """
    order = count()

    def steps(state: State, cost: float) -> Iterator[tuple[State, float, State]]:
        for onward, price in steps_from(state):
            if search.improves(onward, cost + price + _ROUNDING_ERROR):
                yield onward, cost + price, onward

    def priority(state: State, cost: float) -> tuple[float, int]:
        # Among equals the newest goes first, which follows one line to its end.
        return round(cost + estimate(state), 9), -next(order)

    search: Search[State, float, State] = Search(start, 0.0, steps, priority)
    for state, _ in search:
        if is_goal(state):
            return [start, *search.legs_to(state)]
    return []
