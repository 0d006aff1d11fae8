"""Choosing the anchors to stop at. Any anchor can be reached from any other, so this is dense."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from navicomp.games.spelljammer.anchors import Anchors, Point
from navicomp.games.spelljammer.helm import Hop
from navicomp.games.spelljammer.plots import Astrogator
from navicomp.games.spelljammer.stretches import MOST_PLOTS, Stretches, stretches

Floats = NDArray[np.float64]


class Chains:
    """The anchors that a trip could stop at, and the miles between them."""

    def __init__(
        self, chart: Anchors, whole: Hop, closed: set[str], obstacles: Mapping[str, int]
    ) -> None:
        assert whole.origin and whole.destination
        anchors, at = _anchors_of(chart)
        closed = closed | {whole.origin.id, whole.destination.id}
        self._whole, self._last_obstacle = whole, obstacles.get(whole.destination.id, 0)
        self._points = [whole.origin, *anchors]
        self._at = np.vstack([whole.origin.floats, at])
        self._closed = np.array([point.id in closed for point in self._points])
        self._to_go = np.linalg.norm(self._at - whole.destination.floats, axis=1)
        self._obstacles = [
            (number, obstacles[point.id])
            for number, point in enumerate(self._points if obstacles else ())
            if point.id in obstacles
        ]
        # A longer line costs more than going straight to the last anchor of the chain, which is
        # nearer the destination than the origin is. Going round an obstacle can double that.
        times = (1 if whole.anchor and not obstacles else 2) * (2 if obstacles else 1)
        self._longest_line = float(self._to_go[0]) * times
        self._miles: dict[int, Floats] = {}

    def best(self, astrogator: Astrogator, aim: str, speed: Fraction | None) -> list[Point]:
        """A* from the origin. With a `speed`, the rounds spent flying count too."""
        to_go, round_hours = self._to_go, astrogator.rules.round_hours
        # Without a speed, miles still break ties.
        a_mile = float(1 / speed / round_hours) if speed else 1e-10 / (to_go[0] or 1)
        between = stretches(astrogator, aim, True, 0)
        final = stretches(astrogator, aim, self._whole.anchor, self._last_obstacle)
        if to_go[0] > MOST_PLOTS * max(between.longest_plot, final.longest_plot):
            return []
        rate = min(between.least_a_mile, final.least_a_mile) * (1 - 1e-12)
        ahead = np.maximum(to_go * rate, final.least) + to_go * a_mile
        ahead[self._closed] = np.inf
        reaches, costs = _table(between, self._longest_line)
        # Each anchor's cost so far, plus the least that can lie `ahead`; infinite once it is done.
        waiting = np.full(len(to_go), np.inf)
        spent, before = np.zeros(len(to_go)), np.zeros(len(to_go), int)
        best, last, here = np.inf, 0, 0
        while True:
            cost, miles = spent[here], self._miles_from(here)
            waiting[here] = ahead[here] = np.inf
            if (total := cost + final.cost(to_go[here]) + to_go[here] * a_mile) < best:
                best, last = total, here
            steps = costs[reaches.searchsorted(miles)]
            for number, obstacle in self._obstacles:
                steps[number] = stretches(astrogator, aim, True, obstacle).cost(miles[number])
            totals = cost + steps + miles * a_mile
            better = (totals + ahead < waiting).nonzero()[0]
            spent[better], before[better] = totals[better], here
            waiting[better] = totals[better] + ahead[better]
            if waiting[here := int(waiting.argmin())] >= best:
                break
        stops = []
        while last:
            stops.append(self._points[last])
            last = int(before[last])
        return stops[::-1]

    def _miles_from(self, number: int) -> Floats:
        if number not in self._miles:
            offsets = self._at - self._at[number]
            self._miles[number] = np.sqrt(np.einsum("ij,ij->i", offsets, offsets))
        return self._miles[number]


@lru_cache(maxsize=4)
def _anchors_of(chart: Anchors) -> tuple[list[Point], Floats]:
    anchors = [point for point in chart if point.anchor]
    return anchors, np.array([point.floats for point in anchors]).reshape(-1, 3)


def _table(runs: Stretches, miles: float) -> tuple[Floats, Floats]:
    """The reach and the cost of each run, with an infinite cost for what none reaches."""
    runs.extend_to(miles)
    return _arrays(runs, len(runs.reaches))


@lru_cache(maxsize=16)
def _arrays(runs: Stretches, length: int) -> tuple[Floats, Floats]:
    return np.array(runs.reaches[:length]), np.append(runs.costs[:length], np.inf)
