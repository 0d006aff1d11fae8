"""Finding the worlds that lines on a map run between."""

import heapq
import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise, product

from navicomp.atlas.files.coordinates import Point, square_at

# Distances, in squares. A line's end is at a world within the first; a bend, within the second.
AT_END = 0.05
_AT_BEND = 0.005
# How far to look from an end that meets nothing, and within its square if few ends meet a world.
_LOOSE_END = 0.15
_ROUGH_END = 0.3
_CELL = 0.1

Line = Sequence[Point]
Link = tuple[str, str]


class Spots:
    """Named points, found by nearness."""

    def __init__(self, points: Iterable[tuple[str, Point]] = ()) -> None:
        self.points: dict[str, Point] = {}
        self._cells: dict[tuple[int, int], dict[Point, str]] = {}
        for name, point in points:
            self.add(name, point)

    def add(self, name: str, point: Point) -> str:
        self.points[name] = point
        cell = (math.floor(point[0] / _CELL), math.floor(point[1] / _CELL))
        self._cells.setdefault(cell, {}).setdefault(point, name)
        return name

    def nearest(self, point: Point, reach: float, *, same_square: bool = False) -> str | None:
        across, down = (
            range(math.floor((at - reach) / _CELL), math.floor((at + reach) / _CELL) + 1)
            for at in point
        )
        best, square = None, square_at(point)
        for cell in product(across, down):
            for other, name in self._cells.get(cell, {}).items():
                distance = math.dist(point, other)
                if distance <= reach and not (same_square and square_at(other) != square):
                    best, reach = name, distance
        return best


def is_rough(lines: Sequence[Line], worlds: Spots) -> bool:
    """Return whether the lines were drawn to other worlds than these, or to other positions."""
    met = sum(bool(worlds.nearest(line[end], AT_END)) for line in lines for end in (0, -1))
    return met < len(lines)


def snapped(lanes: Sequence[Sequence[Line]], worlds: Spots, *, rough: bool) -> list[list[Link]]:
    """Return the links between worlds that each lane's lines make.

    Lanes come most important first.

    Where lines meet in empty space, the fork moves to the nearest world along the most important
    of them: lanes stay connected, and a major route gains no stop from a side road.
    """
    forks = Spots()

    def end(point: Point) -> str:
        # No id starts with a space.
        return (
            worlds.nearest(point, AT_END)
            or (rough and worlds.nearest(point, _ROUGH_END, same_square=True))
            or forks.nearest(point, AT_END)
            or forks.add(f" {len(forks.points)}", point)
        )

    def bend(point: Point) -> str | None:
        world = worlds.nearest(point, AT_END if rough else _AT_BEND)
        return world or forks.nearest(point, _AT_BEND)

    ends = [[(end(line[0]), end(line[-1])) for line in lines] for lines in lanes]
    networks = [
        [
            link
            for line, (first, last) in zip(lines, pairs, strict=True)
            for link in pairwise([first, *filter(None, map(bend, line[1:-1])), last])
            if link[0] != link[1]
        ]
        for lines, pairs in zip(lanes, ends, strict=True)
    ]
    uses = Counter(node for links in networks for link in links for node in link)
    moved = {
        fork: world
        for fork, point in forks.points.items()
        if uses[fork] == 1 and (world := worlds.nearest(point, _LOOSE_END))
    }
    points = worlds.points | forks.points
    # A second round serves lanes that touch no world themselves, only lesser lanes that do.
    for links in networks * 2:
        _move_forks(links, forks.points, points, moved)
    found = [[(moved.get(a, a), moved.get(b, b)) for a, b in links] for links in networks]
    return [
        [(a, b) for a, b in links if a != b and a in worlds.points and b in worlds.points]
        for links in found
    ]


def _move_forks(
    links: list[Link],
    forks: Mapping[str, Point],
    points: Mapping[str, Point],
    moved: dict[str, str],
) -> None:
    """Give each fork on these links that has no world yet the nearest one along them."""
    onward: dict[str, list[str]] = {}
    for a, b in links:
        for node, other in ((a, b), (b, a)):
            if other in forks and other not in moved:
                onward.setdefault(node, []).append(other)
    queue = sorted((0.0, n, moved.get(n, n)) for n in onward if n in moved or n not in forks)
    seen = set()
    while queue:
        distance, node, world = heapq.heappop(queue)
        if node not in seen:
            seen.add(node)
            if node in forks:
                moved[node] = world
            for other in onward.get(node, ()):
                step = math.dist(points[node], points[other])
                heapq.heappush(queue, (distance + step, other, world))
