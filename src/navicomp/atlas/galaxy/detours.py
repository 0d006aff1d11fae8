"""The shortest ways across the grid that keep out of some blocked squares."""

from functools import lru_cache
from itertools import product

from navicomp.atlas.galaxy.grid import COLUMNS, ROWS, Square, neighbours, squares_between

# A set of squares is an integer with a bit for each, so that a whole step outwards is a few shifts.
# Each row has a spare bit, which keeps a step off one edge from coming back at the other.
_WIDTH = COLUMNS + 1


def _bit(square: Square) -> int:
    return 1 << (square.row * _WIDTH + square.column)


_WHOLE_GRID = sum(_bit(Square(*at)) for at in product(range(COLUMNS), range(ROWS)))


class Detours:
    """Ways from square to square, where a diagonal step counts as one."""

    def __init__(self, blocked: frozenset[Square]) -> None:
        self._open = _WHOLE_GRID - sum(map(_bit, blocked))
        self._within = lru_cache(maxsize=1024)(self._spread)

    def steps(self, a: Square, b: Square) -> int | None:
        """Return the fewest steps from one square to another, or None if it is walled off."""
        within, goal = self._within(a), _bit(b)
        for steps in range(squares_between(a, b), len(within)):
            if within[steps] & goal:
                return steps
        return None

    def walk(self, a: Square, b: Square) -> list[Square]:
        """Return the squares on a shortest way, with both ends; only the first if there is none."""
        if (steps := self.steps(b, a)) is None:
            return [a]
        back = [b]
        for nearer in reversed(self._within(a)[:steps]):
            back.append(next(step for step in neighbours(back[-1]) if nearer & _bit(step)))
        return back[::-1]

    def _spread(self, start: Square) -> list[int]:
        """Return the squares within no steps of one, within one step, and so on."""
        within = [_bit(start)]
        while True:
            wider = within[-1] | within[-1] << 1 | within[-1] >> 1
            reached = within[-1] | (wider | wider << _WIDTH | wider >> _WIDTH) & self._open
            if reached == within[-1]:
                return within
            within.append(reached)
