"""The best run of plots to cover a straight distance: Risky Plots, then one to the far end."""

from bisect import bisect_left
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count
from math import inf, log
from threading import Lock
from typing import NamedTuple

from navicomp.rules.spelljammer.plots import Astrogator, Prospect

MOST_PLOTS = 200
# A plot counts as one that can succeed if it is entered at least once in a hundred tries.
_LEAST_CHANCE = 0.01 - 1e-12

# What a plot costs under each aim, given its prospect and rounds. Spell points break ties.
AIMS: dict[str, Callable[[Prospect, int], float]] = {
    "standard": lambda plot, _: 1 + plot.spell_points * 1e-6,
    "cheapest": lambda plot, _: plot.spell_points + 1e-7,
    "fastest": lambda plot, rounds: rounds / plot.entered + plot.spell_points * 1e-6,
    "safest": lambda plot, _: -log(plot.entered) + plot.spell_points * 1e-6 + 1e-9,
}


class _Run(NamedTuple):
    """Plots as a linked list: one of this length, then the `rest`, which end at the far end."""

    length: Fraction
    rest: "_Run | None"


class Stretches:
    """Runs in order of cost, each reaching further than the last, found as far as is asked."""

    def __init__(self, astrogator: Astrogator, aim: str, to_anchor: bool) -> None:
        self._astrogator, self._aim = astrogator, AIMS[aim]
        self._risky = self._plots("risky")
        last = self._risky
        if to_anchor:
            safe, limit = astrogator.rules.row(astrogator.rank).safe, astrogator.limit
            reach = Fraction(10**30) if isinstance(safe, str) else safe
            last = [(min(reach, limit or reach), self._aim(astrogator.prospect("safe", 0), 1))]
            last += [] if isinstance(safe, str) else self._plots("beyond")
        longest = max((length for length, _ in self._risky), default=0)
        self.furthest = float(
            max((length for length, _ in last), default=0) + longest * (MOST_PLOTS - 1)
        )
        self._order = count()
        self._queue = sorted(
            (cost, -float(length), next(self._order), _Run(length, None)) for length, cost in last
        )
        self._lock = Lock()
        self.reaches: list[float] = []
        self.costs: list[float] = []
        self._runs: list[_Run] = []

    def extend_to(self, miles: float) -> None:
        miles = min(miles, self.furthest)
        with self._lock:
            risky = [(length, float(length), cost) for length, cost in self._risky]
            while self._queue and not (self.reaches and self.reaches[-1] >= miles):
                cost, negative, _, run = heappop(self._queue)
                if not self.reaches or -negative > self.reaches[-1]:
                    # The slack keeps a sum of floats from falling short of an exact distance.
                    self.reaches.append(-negative * (1 + 1e-14))
                    self.costs.append(cost)
                    self._runs.append(run)
                    for length, further, more in risky:
                        total = round(cost + more, 10)
                        heappush(
                            self._queue,
                            (total, negative - further, next(self._order), _Run(length, run)),
                        )

    def cost(self, miles: float) -> float:
        at = self._find(miles)
        return inf if at is None else self.costs[at]

    def lengths(self, miles: Fraction) -> list[Fraction]:
        """The miles of each plot in order; empty if no run of plots can cover them."""
        at = self._find(float(miles))
        run, lengths = None if at is None else self._runs[at], []
        while run:
            lengths.append(run.length)
            run = run.rest
        if len(lengths) < 2:
            return [miles] * len(lengths)
        # The last plot takes all it can; the Risky Plots before it share out the spare miles.
        share = (miles - lengths[-1]) / sum(lengths[:-1])
        return [length * share for length in lengths[:-1]] + lengths[-1:]

    def _find(self, miles: float) -> int | None:
        if miles > self.furthest:
            return None
        if not self.reaches or self.reaches[-1] < miles:
            self.extend_to(miles)
        at = bisect_left(self.reaches, miles)
        return at if at < len(self.reaches) else None

    def _plots(self, mode: str) -> list[tuple[Fraction, float]]:
        """The longest plot at each penalty that can succeed, and its cost."""
        astrogator, plots = self._astrogator, list[tuple[Fraction, float]]()
        for steps in range(1000):
            prospect = astrogator.prospect(mode, astrogator.modifier(mode, steps))
            if prospect.entered < _LEAST_CHANCE:
                break
            length = astrogator.free_miles(mode) + steps * astrogator.step_miles(mode)
            cost = self._aim(prospect, astrogator.rounds_for(mode))
            while plots and plots[-1][1] >= cost:
                plots.pop()
            plots.append((min(length, astrogator.limit or length), cost))
            if astrogator.limit and length >= astrogator.limit:
                break
        return plots


stretches = lru_cache(maxsize=32)(Stretches)
