"""The best run of plots to cover a straight distance: Risky Plots, then one to the far end."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, lru_cache
from itertools import count
from math import inf, log
from threading import Lock
from typing import NamedTuple

from navicomp.atlas.search import Search
from navicomp.games.spelljammer.plots import Astrogator, Prospect
from navicomp.games.spelljammer.rulebook import MOST_MILES

MOST_PLOTS = 200
# Keeps a sum of floats from falling short of an exact distance.
_SLACK = 1 + 1e-14
# The `rest` of a run that is a single plot.
_NO_REST = -1

# What a plot costs, given its prospect, its rounds and whether it is rolled.
Aim = Callable[[Prospect, int, bool], float]

# Spell points break ties, and fewer plots break a tie in spell points.
AIMS: dict[str, Aim] = {
    "cheapest": lambda plot, rounds, rolled: plot.spell_points + 1e-7,
    "fastest": lambda plot, rounds, rolled: rounds / plot.entered + plot.spell_points * 1e-6,
    "safest": lambda plot, rounds, rolled: -log(plot.entered) + plot.spell_points * 1e-6 + 1e-9,
    "fewest-checks": lambda plot, rounds, rolled: rolled + plot.spell_points * 1e-6 + 1e-9,
    "fewest-plots": lambda plot, rounds, rolled: 1 + plot.spell_points * 1e-6,
}


@cache
def cheapest_with_surcharge(points: float) -> Aim:
    """Return the aim of fewest spell points, with so many added to each plot to favour fewer."""
    return lambda plot, rounds, rolled: plot.spell_points + points


class _Plot(NamedTuple):
    cost: float
    reach: float
    miles: Fraction


class _Run(NamedTuple):
    """A plot, followed by the run at position `rest`, which ends at the far end.

    Runs sort with the one that reaches furthest first, which is why the reach is negative.
    """

    negative_reach: float
    plot: _Plot
    rest: int


class Stretches:
    """The cheapest run of plots for any distance, for one astrogator and one aim.

    `costs` and `reaches` list the runs found so far, each dearer and longer than the last.
    `obstacle` comes off the roll for the plot to the far end.
    """

    def __init__(self, astrogator: Astrogator, aim: Aim, to_anchor: bool, obstacle: int) -> None:
        self._astrogator, self._aim = astrogator, aim
        self._risky = self._plots("risky", 0)
        self._last = self._to_anchor(obstacle) if to_anchor else self._plots("risky", obstacle)
        longest = max((plot.reach for plot in self._risky), default=0)
        last = max((plot.reach for plot in self._last), default=0)
        self._furthest = (last + longest * (MOST_PLOTS - 1)) * _SLACK
        self.longest_plot = max(longest, last) * _SLACK
        # No run costs less than these, which lets a search look ahead.
        self.least = min((plot.cost for plot in self._last), default=inf)
        self.least_a_mile = min(
            (plot.cost / plot.reach for plot in self._risky + self._last), default=0.0
        )
        self.reaches: list[float] = []
        self.costs: list[float] = []
        self._runs: list[_Run] = []
        search: Search[_Run | None, float, None] = Search(
            None, 0.0, self._runs_to_try, lambda run, cost: (cost, run)
        )
        self._cheapest_first = iter(search)
        self._lock = Lock()

    def extend_to(self, miles: float) -> None:
        """Find more runs, until one reaches this far or there are no more."""
        miles, reaches = min(miles, self._furthest), self.reaches
        with self._lock:
            if reaches and reaches[-1] >= miles:
                return
            for run, cost in self._cheapest_first:
                if run and (not reaches or -run.negative_reach > reaches[-1]):
                    self.costs.append(cost)
                    self._runs.append(run)
                    reaches.append(-run.negative_reach * _SLACK)
                    if reaches[-1] >= miles:
                        return

    def cost(self, miles: float) -> float:
        at = self._find(miles)
        return inf if at is None else self.costs[at]

    def lengths(self, miles: Fraction) -> list[Fraction]:
        """Return the miles of each plot in order, or none if no run of plots can cover them."""
        at = self._find(float(miles))
        lengths = []
        while at is not None and at != _NO_REST:
            lengths.append(self._runs[at].plot.miles)
            at = self._runs[at].rest
        if len(lengths) < 2:
            return [miles] if lengths else []
        # The last plot takes all it can; the Risky Plots before it share out the spare miles.
        *risky, last = lengths
        share = (miles - last) / sum(risky)
        return [length * share for length in sorted(risky)] + [last]

    def _runs_to_try(self, tried: _Run | None, _: float) -> Iterator[tuple[_Run, float, None]]:
        """Yield the runs to try after this one, with their costs. The search starts from None.

        Each Risky Plot is offered before one run at a time, since most pairings are never needed.
        """
        if tried is None:
            for plot in self._last:
                yield _Run(-plot.reach, plot, _NO_REST), plot.cost, None
        elif tried is self._runs[0]:
            for plot in self._risky:
                yield from self._next_run(plot, 0)
        elif tried.rest != _NO_REST:
            yield from self._next_run(tried.plot, tried.rest + 1)

    def _next_run(self, plot: _Plot, start: int) -> Iterator[tuple[_Run, float, None]]:
        """Yield the cheapest new longest run made of this plot and a run from `start` on."""
        short = self.reaches[-1] - plot.reach
        rest = bisect_right(self.reaches, short * _SLACK, start)
        if rest < len(self._runs):
            run = _Run(self._runs[rest].negative_reach - plot.reach, plot, rest)
            yield run, round(self.costs[rest] + plot.cost, 10), None

    def _find(self, miles: float) -> int | None:
        if miles > self._furthest:
            return None
        if not self.reaches or self.reaches[-1] < miles:
            self.extend_to(miles)
        at = bisect_left(self.reaches, miles)
        return at if at < len(self.reaches) else None

    def _to_anchor(self, obstacle: int) -> list[_Plot]:
        astrogator = self._astrogator
        safe = astrogator.rules.row(astrogator.rank).safe
        cost = self._aim(astrogator.prospect("safe", 0), 1, False)
        if isinstance(safe, str):
            return [self._plot(cost, Fraction(MOST_MILES))]
        return [self._plot(cost, safe), *self._plots("beyond", obstacle)]

    def _plots(self, mode: str, obstacle: int) -> list[_Plot]:
        """Return the longest possible plot at each penalty, unless a longer one is as cheap."""
        astrogator, plots = self._astrogator, list[_Plot]()
        for steps in count():
            prospect = astrogator.prospect(mode, astrogator.modifier(mode, steps) - obstacle)
            if not prospect.can_succeed:
                break
            length = astrogator.free_miles(mode) + steps * astrogator.step_miles(mode)
            cost = self._aim(prospect, astrogator.rounds_for(mode), True)
            while plots and plots[-1].cost >= cost:
                plots.pop()
            plots.append(self._plot(cost, length))
            if astrogator.limit and length >= astrogator.limit:
                break
        return plots

    def _plot(self, cost: float, miles: Fraction) -> _Plot:
        miles = min(miles, self._astrogator.limit or miles)
        return _Plot(cost, float(miles), miles)


stretches = lru_cache(maxsize=64)(Stretches)
