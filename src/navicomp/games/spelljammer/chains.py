"""Chooses the anchors that a Spelljammer course stops at."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from navicomp.atlas.search import Search
from navicomp.core.cache import Recent
from navicomp.games.spelljammer.anchors import Anchors, Point
from navicomp.games.spelljammer.helm import Hop
from navicomp.games.spelljammer.plots import Astrogator
from navicomp.games.spelljammer.stretches import MOST_PLOTS, Aim, Stretches, stretches

Floats = NDArray[np.float64]

# In the search, the origin is number 0 and the anchors follow it.
_DESTINATION = -1
# Advice and the search for ports plot the same stages again for each thing that they try.
_found = Recent[list[Point]](1024)


class Chains:
    """The anchors that a trip could stop at, and the miles between them."""

    def __init__(
        self, chart: Anchors, whole: Hop, closed: set[str], obstacles: Mapping[str, int]
    ) -> None:
        assert whole.origin and whole.destination
        anchors, at, self._between_anchors = _anchors_of(chart)
        closed = closed | {whole.origin.id, whole.destination.id}
        self._whole, self._last_obstacle = whole, obstacles.get(whole.destination.id, 0)
        ends = whole.origin, whole.destination, whole.anchor
        self._question = chart, ends, frozenset(closed), frozenset(obstacles.items())
        self._points = [whole.origin, *anchors]
        at = np.vstack([whole.origin.floats, at])
        self._closed = np.array([point.id in closed for point in self._points])
        self._to_go = np.linalg.norm(at - whole.destination.floats, axis=1)
        self._from_origin = _miles(at, at[0])
        # The anchors that have each size of obstacle.
        sizes = np.array([obstacles.get(point.id, 0) for point in self._points])
        self._obstacles = {size: (sizes == size).nonzero()[0] for size in set(obstacles.values())}
        # A longer line costs more than going straight to the last anchor of the chain, which is
        # nearer the destination than the origin is. Going round an obstacle can double that.
        times = (1 if whole.anchor and not obstacles else 2) * (2 if obstacles else 1)
        widest = max(self._between_anchors.max(initial=0), self._from_origin.max())
        self._longest_line = float(min(self._to_go[0] * times, widest))

    def best(self, astrogator: Astrogator, aim: Aim, a_mile: float) -> list[Point]:
        """Return the anchors to stop at for this aim, where each mile flown costs `a_mile`."""
        question = self._question, astrogator, aim, a_mile
        return _found.get(question, lambda: self._search(astrogator, aim, a_mile))

    def _search(self, astrogator: Astrogator, aim: Aim, a_mile: float) -> list[Point]:
        to_go = self._to_go
        # Miles that cost nothing still break ties.
        a_mile = a_mile or 1e-10 / (to_go[0] or 1)
        between = stretches(astrogator, aim, True, 0)
        final = stretches(astrogator, aim, self._whole.anchor, self._last_obstacle)
        if to_go[0] > MOST_PLOTS * max(between.longest_plot, final.longest_plot):
            return []
        rate = min(between.least_a_mile, final.least_a_mile) * (1 - 1e-12)
        ahead = np.maximum(to_go * rate, final.least) + to_go * a_mile
        ahead[self._closed] = np.inf
        reaches, costs = _table(between, self._longest_line)
        hindered = [
            (numbers, *_table(stretches(astrogator, aim, True, size), self._longest_line))
            for size, numbers in self._obstacles.items()
        ]
        # The least that a whole trip through each anchor could cost, by the best way found to it.
        through = np.full(len(to_go), np.inf)

        to_beat = np.inf

        def steps(here: int, cost: float) -> Iterator[tuple[int, float, Point]]:
            nonlocal to_beat
            point = self._points[here]
            miles = self._between_anchors[here - 1] if here else self._from_origin
            ahead[here] = np.inf  # No course comes back to an anchor.
            if (total := cost + final.cost(to_go[here]) + to_go[here] * a_mile) < to_beat:
                to_beat = total
                yield _DESTINATION, total, point
            lines = costs[reaches.searchsorted(miles)]
            for numbers, its_reaches, its_costs in hindered:
                lines[numbers] = its_costs[its_reaches.searchsorted(miles[numbers])]
            totals = cost + lines + miles * a_mile
            # Every anchor is one line from every other, so only those that could help are offered.
            better = (totals + ahead < np.minimum(through, to_beat)).nonzero()[0]
            through[better] = totals[better] + ahead[better]
            for number, total in zip(better.tolist(), totals[better].tolist(), strict=True):
                yield number, total, point

        def priority(number: int, cost: float) -> tuple[float, int]:
            return cost if number == _DESTINATION else float(through[number]), number

        search: Search[int, float, Point] = Search(0, 0.0, steps, priority)
        return search.legs_to_goal(lambda number: number == _DESTINATION)[1:]


@lru_cache(maxsize=4)
def _anchors_of(chart: Anchors) -> tuple[list[Point], Floats, Floats]:
    """Return the anchors, where they are, and the miles from each to all, numbered as in a search.

    No course comes back to its origin, so the miles to that are left at 0.
    """
    anchors = [point for point in chart if point.anchor]
    at = np.array([point.floats for point in anchors]).reshape(-1, 3)
    return anchors, at, np.array([np.append(0.0, _miles(at, each)) for each in at])


def _miles(points: Floats, start: Floats) -> Floats:
    offsets = points - start
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", offsets, offsets)))


def _table(runs: Stretches, miles: float) -> tuple[Floats, Floats]:
    """Return the reach and the cost of each run, with an infinite cost for what none reaches."""
    runs.extend_to(miles)
    return _first_runs(runs, len(runs.reaches))


@lru_cache(maxsize=64)
def _first_runs(runs: Stretches, length: int) -> tuple[Floats, Floats]:
    """Another thread may be adding runs, so both lists are cut to one length."""
    return np.array(runs.reaches[:length]), np.append(runs.costs[:length], np.inf)
