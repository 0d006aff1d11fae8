"""When a ship is somewhere, after several trips and waits: each time with its chance.

A forecast sums independent delays. Waiting for a date is no sum, since every earlier arrival
leaves at the same moment, so a plan follows the times from stop to stop.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, floor, gcd
from typing import NamedTuple

import numpy as np

from navicomp.engine.forecast.sums import Cells, convolve, gridded, spaced

# The chance that may be dropped from each end of a run of times, to keep it short.
_NEGLIGIBLE = 1e-13


class Run(NamedTuple):
    """The chances of evenly spaced times. A single time has a `step` of 0."""

    start: Fraction
    step: Fraction
    chances: Cells

    @property
    def width(self) -> Fraction:
        return self.step * (len(self.chances) - 1)

    def count_by(self, time: Fraction) -> int:
        """Return how many of its times are no later than this one."""
        if time < self.start:
            return 0
        return floor((time - self.start) / self.step) + 1 if self.step else 1

    def until(self, horizon: Fraction) -> "Run":
        """Return it without the times after a horizon, and without its negligible ends."""
        chances = self.chances[: self.count_by(horizon)]
        first = int(chances.cumsum().searchsorted(_NEGLIGIBLE))
        last = len(chances) - int(chances[::-1].cumsum().searchsorted(_NEGLIGIBLE))
        step = self.step if last - first > 1 else Fraction(0)
        return Run(self.start + first * self.step, step, chances[first:last])

    def in_steps_of(self, step: Fraction) -> Cells:
        """Return its chances at another spacing. A time between two cells is shared by them."""
        if not self.step or self.step % step == 0:
            return spaced(self.chances, int(self.step / step))
        positions = np.arange(len(self.chances), dtype=np.float64) * float(self.step / step)
        return gridded(positions, self.chances, None)


@dataclass(frozen=True)
class Chances:
    """The `runs` hold the times that matter, and `mass` is the chance of arriving at all.

    `resolution` is the hours to which they are counted: 0 if exactly.
    """

    runs: tuple[Run, ...]
    mass: float = 1.0
    resolution: Fraction = Fraction(0)

    @classmethod
    def surely(cls, time: Fraction) -> "Chances":
        return cls((Run(time, Fraction(0), np.ones(1)),))

    def by(self, time: Fraction | None) -> float:
        """Return the chance of being there by a time, or with None at all."""
        if time is None:
            return self.mass
        chance = sum(float(run.chances[: run.count_by(time)].sum()) for run in self.runs)
        return self.mass if chance > self.mass * (1 - 1e-11) else chance

    def delayed(self, hours: Fraction) -> "Chances":
        return replace(self, runs=tuple(run._replace(start=run.start + hours) for run in self.runs))

    def waiting_until(self, time: Fraction) -> "Chances":
        """Return the times when a ship that is early waits for a date."""
        if not (early := self.by(time)):
            return self
        runs = [Run(time, Fraction(0), np.full(1, early))]
        for run in self.runs:
            if (gone := run.count_by(time)) < len(run.chances):
                runs.append(Run(run.start + gone * run.step, run.step, run.chances[gone:]))
        return replace(self, runs=tuple(runs))

    def then(self, trip: "Chances", horizon: Fraction, most_cells: int) -> "Chances":
        """Return the times after a further trip, up to a horizon.

        They are exact while they fit in `most_cells`, and past that on a coarser grid.
        """
        runs, resolution = [], max(self.resolution, trip.resolution)
        for before in self.runs:
            for during in trip.runs:
                a, b = before.until(horizon - during.start), during.until(horizon - before.start)
                if not (len(a.chances) and len(b.chances)):
                    continue
                start, step = a.start + b.start, _common_step(a.step, b.step)
                width = min(a.width + b.width, max(horizon - start, a.width, b.width))
                if step and width / step > most_cells:
                    step = _coarser_step(a.step, b.step, width / most_cells)
                    resolution = max(resolution, step)
                if step:
                    cells = convolve(
                        a.in_steps_of(step), b.in_steps_of(step), ceil(width / step) + 2
                    )
                else:
                    cells = a.chances * b.chances
                runs.append(Run(start, step, cells).until(horizon))
        kept = tuple(run for run in runs if len(run.chances))
        return Chances(kept, self.mass * trip.mass, resolution)

    @property
    def cells(self) -> int:
        return sum(len(run.chances) for run in self.runs)


def _common_step(a: Fraction, b: Fraction) -> Fraction:
    """Return the longest step of which both are whole multiples."""
    return Fraction(
        gcd(a.numerator * b.denominator, b.numerator * a.denominator), a.denominator * b.denominator
    )


def _coarser_step(a: Fraction, b: Fraction, least: Fraction) -> Fraction:
    """Return a step of at least some length, which keeps the first spacing if it can."""
    own = a or b
    return own * ceil(least / own) if own < least else own / floor(own / least)
