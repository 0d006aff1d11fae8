"""A path finder for searches whose states carry rules: it knows only neighbours and costs."""

from collections.abc import Callable, Hashable, Iterable
from heapq import heappop, heappush
from itertools import count
from typing import TypeVar

S = TypeVar("S", bound=Hashable)


def cheapest_path(
    start: S,
    is_goal: Callable[[S], bool],
    steps_from: Callable[[S], Iterable[tuple[S, float]]],
    estimate: Callable[[S], float] = lambda _: 0.0,
) -> list[S]:
    """A*: the states from the start to a goal, or none. `estimate` must never overstate."""
    best: dict[S, tuple[float, S]] = {start: (0.0, start)}
    order = count()
    queue = [(0.0, 0, 0.0, start)]
    while queue:
        _, _, cost, state = heappop(queue)
        if cost > best[state][0]:
            continue
        if is_goal(state):
            path = [state]
            while path[-1] != start:
                path.append(best[path[-1]][1])
            return path[::-1]
        for step, price in steps_from(state):
            total = cost + price
            if step not in best or total < best[step][0] - 1e-11:
                best[step] = (total, state)
                # Among equals the newest goes first, which follows one line to its end.
                heappush(queue, (round(total + estimate(step), 9), -next(order), total, step))
    return []
