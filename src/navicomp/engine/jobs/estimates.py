"""Finding good orders among so many places that it would be slow to plot every trip.

Each trip is first estimated from its outline. The trips in the most promising orders are then
plotted, which corrects the estimates, and the orders are chosen again. Every order that is
returned is rated on plotted trips alone.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from math import inf
from typing import NamedTuple

from navicomp.engine.jobs.orders import START, Order, Problem
from navicomp.engine.jobs.search import Found
from navicomp.engine.jobs.shortlist import Trips, promising
from navicomp.engine.jobs.stages import Outline, StageTime

Pair = tuple[int, int]

# An estimate is scaled like the plotted trip that ranks this far from the best, round by round.
# The first rounds are hopeful, so that a trip that could be much better than its outline is tried.
_RANKS = (0.1, 0.1, 0.25, 0.25, 0.5, 0.5, 0.5, 0.5)
# No round begins after so many trips have been plotted.
_MOST_PLOTTED = 72
# Each round's search is narrower than the last one, which has only plotted trips to go on.
_ROUND_WIDTH = 300
# With more trips than this, one outline stands for both directions.
_MOST_OUTLINES = 300


class _Estimate(NamedTuple):
    mass: float
    mean: float
    variance: float


def good_orders(
    problem: Problem,
    outline: Callable[[int, int], Outline | None],
    wanted: int,
    most_plotted: float = inf,
) -> Found:
    """Return up to so many orders that pay something. None is proven best.

    `most_plotted` ends the rounds sooner than usual.
    """
    if len(problem.pairs) > _MOST_OUTLINES:
        one_way = cache(outline)
        found = {pair: one_way(*sorted(pair)) for pair in sorted(problem.pairs)}
    else:
        found = {pair: outline(*pair) for pair in sorted(problem.pairs)}
    outlines = {pair: each for pair, each in found.items() if each}
    # The first estimates are scaled by the trips that an order can begin with.
    for task in problem.tasks:
        problem.trip(START, task.ready_at, Fraction(0))
    orders: list[Order] = []
    tried = set[tuple[float, int]]()
    for rank in _RANKS:
        # With the same rank and no new trips, a round would only find the same order.
        if (rank, _plotted(problem)) not in tried:
            tried.add((rank, _plotted(problem)))
            orders += promising(problem, _figures(problem, outlines, rank), 1, _ROUND_WIDTH)
        if _plotted(problem) >= min(most_plotted, _MOST_PLOTTED):
            break
    orders += promising(problem, _plotted_trips(problem), wanted)
    rated = {each.order: each for each in map(problem.of_use, orders[-wanted - 2 :]) if each}
    best = sorted(rated.values(), key=lambda each: each.rank, reverse=True)
    return Found(best[:wanted], proven=False)


def _plotted(problem: Problem) -> int:
    return len(problem.first_trips) + len(problem.later_trips)


def _plotted_trips(problem: Problem) -> dict[Pair, StageTime]:
    """Return the trips that are known to arrive, each as it was for the last order to use it."""
    later = {(a, b): trip for (a, b, _), trip in problem.later_trips.items()}
    return {pair: trip for pair, trip in (problem.first_trips | later).items() if trip}


def _figures(problem: Problem, outlines: Mapping[Pair, Outline], rank: float) -> Trips:
    """Return the plotted trips, and estimates of the rest that are scaled to agree with them."""
    plotted = _plotted_trips(problem)
    known = [(trip, outlines[pair]) for pair, trip in plotted.items() if pair in outlines]
    pace = _ratio([(trip.mean, outline.hours) for trip, outline in known], rank, 1.0)
    spread = _ratio([(trip.variance, outline.hours**2) for trip, outline in known], rank, 0.0)
    # This is 0 in a game where a failed check is only rolled again, and 1 if it ends the trip.
    stakes = _ratio([(1 - trip.mass, 1 - outline.success) for trip, outline in known], rank, 0.0)
    estimates = {
        pair: _Estimate(max(1 - stakes * (1 - success), 0.0), hours * pace, hours**2 * spread)
        for pair, (hours, success) in outlines.items()
        if pair not in problem.first_trips
    }
    return {**estimates, **plotted}


def _ratio(figures: list[tuple[float, float]], rank: float, otherwise: float) -> float:
    """Return the ratio of some pairs of figures that ranks so far from the least, from 0 to 1."""
    ratios = sorted(over / under for over, under in figures if under)
    return ratios[int(rank * len(ratios))] if ratios else otherwise
