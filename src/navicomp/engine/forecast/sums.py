"""Summing a game's description of a trip's time into chances on a grid.

Times are whole ticks, small enough that every figure in the description is a whole number of
them. Each sum knows the `step` between the times that it can take, so its grid is no finer than
it has to be. With a `coarse` step, times are shared between the two nearest cells instead.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from math import ceil, gcd, lcm, log, log1p, prod

import numpy as np
from numpy.typing import NDArray

from navicomp.engine.timing import Case, Either, Retries, Series, Shared, Span, Spread

Cells = NDArray[np.float64]

# Retries are followed until what is left is below this.
_NEGLIGIBLE = 1e-15
_MOST_TRIES = 1e30
_FEW_CELLS = 48
_LEAST_GRIDS = 4


class Sum:
    """`mass` is the chance of getting through; `mean` and `variance` are in ticks, given that."""

    low = high = step = 0
    mass = mean = variance = 0.0
    lost: dict[str, float]
    # The sums that it is made of.
    parts: Sequence["Sum"] = ()
    # How many times longer than its cells its own grid has to be.
    padding = 1

    def _ticks_filled(self, room: int) -> int:
        """Return the length of all the grids that its cells need, which is how slow they are."""
        filled, seen, waiting = 0, {self}, [self]
        while waiting:
            parts = waiting.pop().parts
            filled += sum(min(part.high - part.low, room) * part.padding for part in parts)
            waiting += set(parts) - seen
            seen.update(parts)
        return filled

    def coarse_step(self, room: int, most_cells: int) -> int:
        """Return the ticks to a cell with which all its grids fit in so many cells."""
        # One grid alone gets only a share, since a finer one would change nothing that is shown.
        return max(room * _LEAST_GRIDS, self._ticks_filled(room)) // most_cells + 1

    def fits(self, room: int, most_cells: int) -> bool:
        """Return whether all its grids fit in so many cells if every time is counted."""
        return self._ticks_filled(room) <= most_cells * (self.step or 1)

    def cells(self, room: int, coarse: int) -> Cells:
        """The chance of each time from `low` to at most `low + room`."""
        return gridded(*self.atoms(room, coarse), room // (coarse or self.step or 1) + 1)

    def atoms(self, room: int, coarse: int) -> tuple[Cells, Cells]:
        """The same as positions, in cells above `low`, and their chances."""
        cells = self.cells(room, coarse)
        found = cells.nonzero()[0]
        return found.astype(float), cells[found]

    def _mix(self, parts: Sequence[tuple[float, float, float]]) -> None:
        """Set the moments from those of ways that exclude each other."""
        self.mass = sum(mass for mass, _, _ in parts)
        if self.mass:
            self.mean = sum(mass * mean for mass, mean, _ in parts) / self.mass
            self.variance = (
                sum(m * (v + (mean - self.mean) ** 2) for m, mean, v in parts) / self.mass
            )


class Listed(Sum):
    def __init__(self, spread: Spread, ticks: int) -> None:
        self.lost = {reason: chance for reason, chance in spread.lost.items() if chance > 0}
        # Each case as its least time, the ticks between its later times, and their chances.
        self._cases: list[tuple[int, int, float, Sequence[float]]] = []
        moments = []
        for chance, hours, dice, unit in spread.cases:
            if chance > 0:
                start, pip = _in_ticks(hours, ticks), _in_ticks(unit, ticks) if dice else 0
                chances = dice.chances if dice else (1.0,)
                mean, variance = dice.moments if dice else (0.0, 0.0)
                moments.append((chance, start + pip * mean, pip * pip * variance))
                start += pip * dice.low if dice else 0
                self._cases.append((start, pip * (len(chances) > 1), chance, chances))
        if self._cases:
            self.low = min(case[0] for case in self._cases)
            self.high = max(start + pip * (len(dice) - 1) for start, pip, _, dice in self._cases)
            self.step = gcd(*(gcd(start - self.low, pip) for start, pip, _, _ in self._cases))
        self._mix(moments)

    def atoms(self, room: int, coarse: int) -> tuple[Cells, Cells]:
        at, chances = self._atoms
        return at * (self.step / coarse if coarse else 1.0), chances

    @cached_property
    def _atoms(self) -> tuple[Cells, Cells]:
        step, low = self.step or 1, self.low
        counts = [len(case[3]) for case in self._cases]
        starts, pips, weights = np.repeat(
            [((start - low) / step, pip / step, chance) for start, pip, chance, _ in self._cases],
            counts,
            axis=0,
        ).T
        rolls = np.arange(len(starts)) - np.repeat(np.cumsum(counts) - counts, counts)
        return starts + pips * rolls, weights * np.concatenate([case[3] for case in self._cases])


# The courses of a trip, and the sides of a chase, have most of their steps in common.
_listed = lru_cache(maxsize=256)(Listed)


class Consecutive(Sum):
    def __init__(self, steps: Sequence[Sum]) -> None:
        self.parts = steps
        self.lost, reached = defaultdict(float), 1.0
        for step in steps:
            for reason, chance in step.lost.items() if reached else ():
                self.lost[reason] += reached * chance
            reached *= step.mass
        self.mass = reached
        self.mean, self.variance = sum(s.mean for s in steps), sum(s.variance for s in steps)
        self.low, self.high = sum(s.low for s in steps), sum(s.high for s in steps)
        self.step = gcd(*(s.step for s in steps))

    def cells(self, room: int, coarse: int) -> Cells:
        certain = np.full(1, prod(s.mass for s in self.parts if not s.step))
        grids = [(s.cells(room, coarse), coarse or s.step) for s in self.parts if s.step]
        grids.append((certain, 0))
        # The two narrowest go first, which keeps the grids small for as long as possible.
        while len(grids) > 1:
            grids.sort(key=lambda grid: -len(grid[0]) * grid[1])
            (a, a_step), (b, b_step) = grids.pop(), grids.pop()
            step = gcd(a_step, b_step)
            both = spaced(a, a_step // step), spaced(b, b_step // step)
            grids.append((convolve(*both, room // step + 1), step))
        return grids[0][0]


class Exclusive(Sum):
    def __init__(self, ways: Sequence[Sum]) -> None:
        self.lost = defaultdict(float)
        for way in ways:
            for reason, chance in way.lost.items():
                self.lost[reason] += chance
        self.parts = [way for way in ways if way.mass]
        if self.parts:
            self.low, self.high = min(w.low for w in self.parts), max(w.high for w in self.parts)
            self.step = gcd(*(gcd(way.low - self.low, way.step) for way in self.parts))
        self._mix([(way.mass, way.mean, way.variance) for way in self.parts])
        self._latest: dict[tuple[int, int], Cells] = {}

    def cells(self, room: int, coarse: int) -> Cells:
        # Several earlier ways can lead here, and each asks for the same cells.
        if (room, coarse) not in self._latest:
            self._latest = {(room, coarse): self._cells(room, coarse)}
        return self._latest[room, coarse]

    def _cells(self, room: int, coarse: int) -> Cells:
        step = coarse or self.step or 1
        positions, chances = [], []
        for way in self.parts:
            if (late := way.low - self.low) <= room:
                at, chance = way.atoms(room, coarse)
                positions.append(late / step + at * ((coarse or way.step) / step))
                chances.append(chance)
        return gridded(np.concatenate(positions), np.concatenate(chances), room // step + 1)


class Repeated(Sum):
    """Any number of failures, in closed form: escape / (1 - F)."""

    padding = 4

    def __init__(self, failure: Sum, escape: float) -> None:
        self.failure, self.escape = failure, min(escape, 1.0)
        self.lost, self.mass = {}, 1.0
        if failure.mass and self.escape < 1 and failure.high:
            tries = min((1 - escape) / escape, _MOST_TRIES)
            self.mean = tries * failure.mean
            self.variance = tries * failure.variance + tries * (1 + tries) * failure.mean**2
            self.step = gcd(failure.low, failure.step)
            self.high = ceil(min(log(_NEGLIGIBLE) / log1p(-escape), _MOST_TRIES)) * failure.high

    def cells(self, room: int, coarse: int) -> Cells:
        step, failure = coarse or self.step or 1, self.failure
        length = min(room, self.high) // step + 1
        if not self.step:
            return np.ones(1)
        at, chances = failure.atoms(failure.high - failure.low, coarse)
        once = gridded(failure.low / step + at * ((coarse or failure.step) / step), chances, None)
        # A failure that takes no time changes nothing.
        once[0] = 0.0
        counted = self.escape + float(once.sum())
        escape, once = self.escape / counted, once / counted
        if escape >= 1:
            return np.ones(1)
        if len(once) == 2:
            return np.asarray(escape * np.exp(np.arange(length) * log1p(-escape)))
        # Damping makes the part of the series that wraps round the transform vanish.
        size = _fast_size(self.padding * max(length, len(once)))
        decay = -32.0 / size
        spectrum = np.fft.rfft(once * np.exp(decay * np.arange(len(once))), size)
        series = np.fft.irfft(escape / (1 - spectrum), size)[:length]
        return np.asarray(np.maximum(series * np.exp(-decay * np.arange(length)), 0.0))


class Negated(Sum):
    def __init__(self, inner: Sum) -> None:
        self._inner, self.parts = inner, [inner]
        self.lost, self.mass, self.step = inner.lost, inner.mass, inner.step
        self.low, self.high, self.mean, self.variance = (
            -inner.high,
            -inner.low,
            -inner.mean,
            inner.variance,
        )

    def atoms(self, room: int, coarse: int) -> tuple[Cells, Cells]:
        width = self.high - self.low
        at, chances = self._inner.atoms(width + coarse, coarse)
        return np.maximum(width / (coarse or self.step or 1) - at, 0.0), chances


def ticks_an_hour(*spans: Span) -> int:
    return lcm(*(spread.denominator for spread in _spreads(spans, set())))


class Summer:
    """Turns spans into sums, each span once however often it is used."""

    def __init__(self, ticks: int) -> None:
        self._ticks = ticks
        self._sums: dict[Span, Sum] = {}

    def total(self, span: Span, less: Span | None = None) -> Consecutive:
        """One span, or its difference from another. Shared rolls fall the same way in both."""
        signed = [(step, 1) for step in _steps(span)] + [(s, -1) for s in _steps(less) if less]
        shared: dict[object, list[tuple[Shared, int]]] = defaultdict(list)
        steps: list[Sum] = []
        for step, sign in signed:
            if isinstance(step, Shared):
                shared[step.key].append((step, sign))
            else:
                steps.append(self._signed(step, sign))
        for alike in shared.values():
            ways = [
                Consecutive(
                    [self._sum(Spread([Case(chance, Fraction(0))]))]
                    + [self._signed(step.cases[at][1], sign) for step, sign in alike]
                )
                for at, (chance, _) in enumerate(alike[0][0].cases)
            ]
            steps.append(Exclusive(ways))
        return Consecutive(steps)

    def _signed(self, span: Span, sign: int) -> Sum:
        return self._sum(span) if sign > 0 else Negated(self._sum(span))

    def _sum(self, span: Span) -> Sum:
        if span not in self._sums:
            if isinstance(span, Spread):
                self._sums[span] = _listed(span, self._ticks)
            elif isinstance(span, Retries):
                self._sums[span] = Repeated(self._sum(span.failure), span.escape)
            elif isinstance(span, Either):
                self._sums[span] = Exclusive([self._sum(way) for way in span.ways])
            else:
                self._sums[span] = self.total(span)
        return self._sums[span]


def _steps(span: Span | None) -> Iterator[Span]:
    if isinstance(span, Series):
        for step in span.steps:
            yield from _steps(step)
    elif span:
        yield span


def _spreads(spans: Sequence[Span], seen: set[Span]) -> Iterator[Spread]:
    for span in spans:
        if span in seen:
            continue
        seen.add(span)
        if isinstance(span, Spread):
            yield span
        elif isinstance(span, Retries):
            yield span.failure
        elif isinstance(span, Shared):
            yield from (spread for _, spread in span.cases)
        else:
            yield from _spreads(span.steps if isinstance(span, Series) else span.ways, seen)


def _in_ticks(hours: Fraction, ticks: int) -> int:
    return hours.numerator * (ticks // hours.denominator)


def gridded(positions: Cells, chances: Cells, length: int | None) -> Cells:
    """Return chances by cell. A position between two cells is shared by them."""
    if length is not None:
        inside = positions < length
        positions, chances = positions[inside], chances[inside]
    below = positions.astype(np.int64)
    spill = (positions - below) * chances
    if spill.any():
        below, chances = np.append(below, below + 1), np.append(chances - spill, spill)
    return np.bincount(below, chances, 1)[:length].astype(float, copy=False)


def spaced(cells: Cells, every: int) -> Cells:
    """Return the same chances on a grid that is so many times finer."""
    if every <= 1 or len(cells) == 1:
        return cells
    finer = np.zeros((len(cells) - 1) * every + 1)
    finer[::every] = cells
    return finer


def convolve(a: Cells, b: Cells, length: int) -> Cells:
    """Return the first cells of the sum of two independent times on one grid."""
    a, b = sorted((a[:length], b[:length]), key=np.count_nonzero)
    whole = len(a) + len(b) - 1
    if len(a) * len(b) < 400_000:
        return np.convolve(a, b)[:length]
    if np.count_nonzero(a) <= _FEW_CELLS:
        total = np.zeros(whole)
        for at in a.nonzero()[0].tolist():
            total[at : at + len(b)] += a[at] * b
        return total[:length]
    size = _fast_size(whole)
    total = np.fft.irfft(np.fft.rfft(a, size) * np.fft.rfft(b, size), size)[: min(length, whole)]
    # The transform leaves dust of either sign in cells that should be empty.
    total[total < total.max() * 1e-15] = 0.0
    return total


def _fast_size(least: int) -> int:
    """A length with only small factors, which the transform needs to be quick."""
    return min(
        odd << max((ceil(least / odd) - 1).bit_length(), 1) for odd in (1, 3, 5, 9, 15, 25, 27)
    )
