"""The distribution of a length of time, and the questions that it answers."""

from collections.abc import Callable
from fractions import Fraction
from math import ceil, floor, gcd, log1p, sqrt
from typing import NamedTuple

import numpy as np

from navicomp.engine.forecast.sums import (
    Cells,
    Consecutive,
    Listed,
    Repeated,
    Summer,
    ticks_an_hour,
)
from navicomp.engine.timing import Span

# Times are counted one by one while the grids of all a trip's steps fit in the first number of
# cells. Past that they are counted on coarse grids, which share the second.
_CELLS = 1 << 21, 1 << 19
_CELLS_IN_PASSING = 1 << 19, 1 << 17
_ROUNDING = 1e-12


class _Table(NamedTuple):
    """`by(ticks)` is the chance of taking at most so long above the least time, up to `room`."""

    room: int
    coarse: int
    by: Callable[[int], float]


class Times:
    """The time of one span, or with `less`, how much longer it takes than another.

    If it is only `in_passing`, it turns to a coarse grid sooner.
    """

    def __init__(self, span: Span, less: Span | None = None, *, in_passing: bool = False) -> None:
        self.in_passing = in_passing
        self._most_cells, self._coarse_cells = _CELLS_IN_PASSING if in_passing else _CELLS
        self._ticks = ticks_an_hour(span, *filter(None, [less]))
        self._sum = Summer(self._ticks).total(span, less)
        self._width = self._sum.high - self._sum.low
        self._tables: list[_Table] = []
        self.mass = 1.0 if self._sum.mass > 1 - _ROUNDING else self._sum.mass
        self.lost = {reason: chance for reason, chance in self._sum.lost.items() if chance > 0}
        self.mean = self._sum.mean / self._ticks if self.mass else None

    @property
    def resolution(self) -> Fraction:
        """The hours to which answers so far were counted: 0 if exactly."""
        return Fraction(max((table.coarse for table in self._tables), default=0), self._ticks)

    def beside(self, span: Span) -> "Times":
        """Return the times of a span to compare with this one, in passing if this is not exact."""
        return Times(span, in_passing=self.in_passing or bool(self.resolution))

    def chance_by(self, hours: Fraction, *, before: bool = False) -> float:
        """The chance of taking at most so long, or with `before`, strictly less."""
        ticks = hours * self._ticks
        above = (ceil(ticks) - 1 if before else floor(ticks)) - self._sum.low
        if above < 0 or not self.mass:
            return 0.0
        if above >= self._width:
            return self.mass
        chance = self._table(above).by(above)
        return self.mass if chance > self.mass * (1 - _ROUNDING) else chance

    def time_for(self, chance: float) -> Fraction | None:
        """The least time that is enough with this chance; None if no time is."""
        total = self._sum
        if not self.mass or chance > self.mass + _ROUNDING:
            return None
        chance = min(chance, self.mass) * (1 - _ROUNDING)
        room = min(max(ceil(total.mean - total.low + 3.1 * sqrt(total.variance)), 1), self._width)
        enough = (table.room for table in self._tables if table.by(table.room) >= chance)
        room = min([room, *enough])
        while room < self._width and self._table(room).by(room) < chance:
            room = min(room * 2, self._width)
        # Search among the times that can occur, which are a whole number of steps apart.
        step = total.step or 1
        low, high = 0, -(-room // step)
        by = self._table(room).by if room else None
        while by and low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if by(middle * step) >= chance else (middle + 1, high)
        return Fraction(total.low + low * step, self._ticks)

    def _table(self, room: int) -> _Table:
        fits = [table for table in self._tables if table.room >= room]
        best = min(fits, key=lambda table: table.coarse, default=None)
        # A much nearer question deserves a finer grid than the one made for a far one.
        if best is None or (best.coarse and best.room > 64 * room):
            best = self._exact(room) or self._coarse(room)
            self._tables.append(best)
        return best

    def _exact(self, room: int) -> _Table | None:
        """One step is kept off the grid and summed for each question, where that saves the most."""
        steps, unit = self._sum.parts, self._sum.step

        def without(left_out: object) -> Consecutive:
            return Consecutive([step for step in steps if step is not left_out])

        def cells_without(left_out: object) -> float:
            rest = [step for step in steps if step is not left_out]
            width = min(sum(step.high - step.low for step in rest), room)
            return width / (gcd(*(step.step for step in rest)) or 1)

        once = [step for step in steps if step.step and steps.count(step) == 1]
        listed = [step for step in once if isinstance(step, Listed) and room / unit < 2**52]
        geometric = [s for s in once if isinstance(s, Repeated) and not s.failure.step]
        apart = min(listed, key=lambda s: (cells_without(s), s.low - s.high), default=None)
        if (rest := without(apart)).fits(room, self._most_cells):
            so_far = np.concatenate([[0.0], rest.cells(room, 0).cumsum()])
            at, chances = apart.atoms(room, 0) if apart else (np.zeros(1), np.ones(1))
            at *= apart.step // unit if apart else 1
            return _Table(room, 0, _summed(at, chances, unit, rest.step, _looked_up(so_far)))
        retries = min(geometric, key=cells_without, default=None)
        if retries and (rest := without(retries)).fits(room, self._most_cells):
            at, chances = rest.atoms(room, 0)
            fails = log1p(-retries.escape)

            def within(tries: Cells) -> Cells:
                return -np.expm1(np.maximum(tries + 1, 0) * fails)

            return _Table(
                room, 0, _summed(at * (rest.step // unit), chances, unit, retries.step, within)
            )
        return None

    def _coarse(self, room: int) -> _Table:
        coarse = self._sum.coarse_step(room, self._coarse_cells)
        so_far = self._sum.cells(room + 2 * coarse, coarse).cumsum()
        middles = np.arange(len(so_far)) + 0.5
        return _Table(room, coarse, lambda ticks: float(np.interp(ticks / coarse, middles, so_far)))


def _looked_up(so_far: Cells) -> Callable[[Cells], Cells]:
    return lambda cells: so_far.take(cells.astype(np.int64) + 1, mode="clip")


def _summed(
    at: Cells, chances: Cells, unit: int, step: int, within: Callable[[Cells], Cells]
) -> Callable[[int], float]:
    """`at` is in units. `within` gives the chance that the rest takes at most so many steps."""
    units_a_step = float(step // unit or 2**60)
    return lambda ticks: float(chances.dot(within(np.floor((ticks // unit - at) / units_a_step))))
