"""Finding the worlds that lines on a map run between."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise, product

from navicomp.atlas.files.coordinates import Point
from navicomp.atlas.search import Search

# Distances, in squares. A line's end is at a world within the first; a bend, within the second.
AT_END = 0.05
_AT_BEND = 0.005
# How far to look from an end that meets nothing.
_LOOSE_END = 0.15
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

    def nearest(self, point: Point, reach: float) -> str | None:
        across, down = (
            range(math.floor((at - reach) / _CELL), math.floor((at + reach) / _CELL) + 1)
            for at in point
        )
        best = None
        for cell in product(across, down):
            for other, name in self._cells.get(cell, {}).items():
                distance = math.dist(point, other)
                if distance <= reach:
                    best, reach = name, distance
        return best


def ends_met(lines: Sequence[Line], worlds: Spots) -> int:
    """Return how many of the lines' ends are at a world."""
    return sum(bool(worlds.nearest(line[end], AT_END)) for line in lines for end in (0, -1))


def snapped(lanes: Sequence[Sequence[Line]], worlds: Spots) -> list[list[Link]]:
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
            or forks.nearest(point, AT_END)
            or forks.add(f" {len(forks.points)}", point)
        )

    def bend(point: Point) -> str | None:
        return worlds.nearest(point, _AT_BEND) or forks.nearest(point, _AT_BEND)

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
    starts = sorted(node for node in onward if node in moved or node not in forks)

    def steps(node: str, distance: float) -> Iterator[tuple[str, float, str]]:
        # The search begins at no node, from which every world is no distance away.
        if not node:
            yield from ((start, 0.0, start) for start in starts)
        for other in onward.get(node, ()):
            yield other, distance + math.dist(points[node], points[other]), other

    search: Search[str, float, str] = Search("", 0.0, steps)
    for node, _ in search:
        if node in forks and node not in moved:
            start = search.legs_to(node)[0]
            moved[node] = moved.get(start, start)
