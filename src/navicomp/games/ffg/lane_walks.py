"""Spreading out along the lanes from many starts, without going over the same ground twice."""

from collections import defaultdict
from collections.abc import Iterable

from navicomp.atlas.galaxy.space import Space


class LaneWalks:
    """A run of walks, which must be asked for in order of their cost, the cheapest first."""

    def __init__(self, space: Space) -> None:
        self._space = space
        # The most squares that any walk has had to spare at each stop.
        self._to_spare = [-1.0] * len(space.galaxy)

    def within(self, starts: Iterable[int], squares: float) -> dict[int, int]:
        """Return the stops within so many squares of the starts, each with where its walk began.

        It leaves out those that an earlier walk passed with as many squares to spare.
        """
        to_spare, stretches_from = self._to_spare, self._space.stretches_from
        began = {start: start for start in starts if to_spare[start] < squares}
        # Taking the stops with the most to spare first means that each is left only once.
        waiting = defaultdict(list, {squares: list(began)})
        for start in began:
            to_spare[start] = squares
        while waiting:
            for here in waiting[spare := max(waiting)]:
                if to_spare[here] == spare:
                    for there, length in stretches_from[here]:
                        if (left := spare - length) > to_spare[there]:
                            to_spare[there], began[there] = left, began[here]
                            waiting[left].append(there)
            del waiting[spare]
        return began
