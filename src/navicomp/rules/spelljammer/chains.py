"""Choosing the anchors to stop at. Any anchor can be reached from any other, so this is dense."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from navicomp.rules.spelljammer.anchors import Point
from navicomp.rules.spelljammer.legs import Hop
from navicomp.rules.spelljammer.plots import Astrogator
from navicomp.rules.spelljammer.stretches import stretches


def best_anchors(
    astrogator: Astrogator, aim: str, whole: Hop, anchors: Sequence[Point], speed: Fraction | None
) -> list[Point]:
    """Dijkstra from the origin. With a `speed`, the rounds spent flying count too."""
    assert whole.origin and whole.destination
    points = [whole.origin, *anchors]
    at = np.array([point.floats for point in points])
    to_go = np.linalg.norm(at - whole.destination.floats, axis=1)
    # Without a speed, miles still break ties.
    a_mile = float(1 / speed / astrogator.rules.round_hours) if speed else 1e-10 / (to_go[0] or 1)
    between, final = stretches(astrogator, aim, True), stretches(astrogator, aim, whole.anchor)
    between.extend_to(float(np.linalg.norm(np.ptp(at, axis=0))))
    reaches = np.array(between.reaches)
    costs = np.append(between.costs[: len(reaches)], np.inf)
    waiting = np.full(len(points), np.inf)
    waiting[0] = 0.0
    settled, before = np.zeros(len(points), bool), np.zeros(len(points), int)
    best, last = np.inf, 0
    while (cost := waiting[here := int(waiting.argmin())]) < best:
        settled[here], waiting[here] = True, np.inf
        if (total := cost + final.cost(to_go[here]) + to_go[here] * a_mile) < best:
            best, last = total, here
        offsets = at - at[here]
        miles = np.sqrt(np.einsum("ij,ij->i", offsets, offsets))
        totals = cost + costs[reaches.searchsorted(miles)] + miles * a_mile
        better = (totals < waiting) & ~settled
        waiting[better], before[better] = totals[better], here
    stops = []
    while last:
        stops.append(points[last])
        last = int(before[last])
    return stops[::-1]
