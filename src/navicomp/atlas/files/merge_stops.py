"""Combining two accounts of one lane's stops into a main line and branches."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, pairwise

from navicomp.atlas.files.coordinates import Point
from navicomp.atlas.galaxy.grid import Square, squares_between

Path = list[str]
Locate = Callable[[str], Point]

# How many squares out of its way a major route goes for a new stop.
MOST_DETOUR = 1
# How many stretches ahead to look for a new stop's place, which keeps long lanes linear.
_LOOKAHEAD = 30


def woven(
    paths: Sequence[Path], others: Iterable[Path], locate: Locate, *, major: bool
) -> list[Path]:
    """Add the stops of `others` to `paths`: on the main line where they fit, else on branches.

    The main line keeps its stops and their order, and a `major` one keeps its ends too.
    """
    main, *branches = paths
    others = list(others)
    known = {stop for path in paths for stop in path}
    for other in others:
        if not known.issuperset(other):
            line = without_loops(other)
            tries = [_merge_line(main, way, known, locate, major) for way in (line, line[::-1])]
            main = max(tries, key=lambda t: (t[0], len(t[1]), -_length(t[1], locate)))[1]
            known.update(main)
    return with_branches([main, *branches], others)


def with_branches(paths: Sequence[Path], others: Iterable[Path]) -> list[Path]:
    """Return `paths`, with a branch for each run of `others` that no one path connects."""
    paths = list(paths)
    on: dict[str, set[int]] = {}

    def note(at: int) -> None:
        for stop in paths[at]:
            on.setdefault(stop, set()).add(at)

    def is_new(pair: tuple[str, str]) -> bool:
        return on.get(pair[0], set()).isdisjoint(on.get(pair[1], ()))

    for at in range(len(paths)):
        note(at)
    for other in others:
        for run in [list(run) for new, run in groupby(pairwise(other), is_new) if new]:
            paths.append([run[0][0], *(stop for _, stop in run)])
            note(len(paths) - 1)
    return paths


def zigzags(path: Path, locate: Locate) -> bool:
    """Return whether a path is far longer than its stops would be, taken from end to end."""
    end = max(path, key=lambda stop: math.dist(locate(stop), locate(path[0])))
    direct = sorted(path, key=lambda stop: math.dist(locate(stop), locate(end)))
    return _length(path, locate) > 1.25 * _length(direct, locate) + 2


def without_loops(path: Path) -> Path:
    """Return a path without its detours back to an earlier stop. A ring is only cut open."""
    line: dict[str, None] = {}
    for stop in path[:-1] if len(path) > 2 and path[0] == path[-1] else path:
        while stop in line:
            line.popitem()
        line[stop] = None
    return list(line)


def in_same_order(main: Path, other: Path) -> bool:
    """Return whether the stops that both have come in one order, read from either end."""
    place = {stop: at for at, stop in enumerate(without_loops(main))}
    order = [place[stop] for stop in without_loops(other) if stop in place]
    return sorted(order) in (order, order[::-1])


def with_stop(main: Path, stop: str, locate: Locate, *, major: bool) -> Path:
    """Return the line with a stop put where it adds least length, if it fits anywhere."""
    costs = {at + 1: _extra(a, stop, b, locate) for at, (a, b) in enumerate(pairwise(main))}
    if not major:
        costs[0] = math.dist(locate(stop), locate(main[0]))
        costs[len(main)] = math.dist(locate(stop), locate(main[-1]))
    at = min(costs, key=costs.__getitem__)
    if stop in main or (major and _detour(main[at - 1], stop, main[at], locate) > MOST_DETOUR):
        return main
    return [*main[:at], stop, *main[at:]]


def _merge_line(
    main: Path, other: Path, known: set[str], locate: Locate, major: bool
) -> tuple[int, Path]:
    """Return how many stops two lines share in this direction, and the merged line."""
    anchors = _anchors(main, other)
    if not anchors:
        return 0, main

    def fill(old: Path, new: Path, most: float) -> Path:
        return _threaded(old, [stop for stop in new if stop not in known], locate, most)

    def beyond(old: Path, new: Path) -> Path:
        """Merge the stops past the last shared one: they extend the lane, join it or fork off."""
        if len(old) == 1 and not major:
            return old + [stop for stop in new if stop not in known]
        return fill(old, new, 0)

    at, other_at = anchors[0]
    line = beyond(main[: at + 1][::-1], other[:other_at][::-1])[::-1]
    for (a, other_a), (b, other_b) in pairwise(anchors):
        most = MOST_DETOUR if major else math.inf
        line += fill(main[a : b + 1], other[other_a + 1 : other_b], most)[1:]
    at, other_at = anchors[-1]
    return len(anchors), line + beyond(main[at:], other[other_at + 1 :])[1:]


def _anchors(main: Path, other: Path) -> list[tuple[int, int]]:
    """Find the longest run of stops that two lines have in the same order, as pairs of indices."""
    place = {stop: at for at, stop in enumerate(main)}
    shared = [(place[stop], at) for at, stop in enumerate(other) if stop in place]
    ends: list[tuple[int, int]] = []
    before: dict[tuple[int, int], tuple[int, int] | None] = {}
    for pair in shared:
        length = bisect_left(ends, pair)
        before[pair] = ends[length - 1] if length else None
        ends[length : length + 1] = [pair]
    run = ends[-1:]
    while run and (previous := before[run[-1]]):
        run.append(previous)
    return run[::-1]


def _threaded(old: Path, new: Path, locate: Locate, most: float) -> Path:
    """Insert each new stop where it lengthens the line least, after the new stop before it."""
    done, ahead = old[:1], old[:0:-1]
    for stop in new:
        stretches = list(pairwise([done[-1], *ahead[: -_LOOKAHEAD - 1 : -1]]))
        fits = [
            (_extra(a, stop, b, locate), at)
            for at, (a, b) in enumerate(stretches)
            if _detour(a, stop, b, locate) <= most
        ]
        if fits:
            done += [ahead.pop() for _ in range(min(fits)[1])]
            done.append(stop)
    return done + ahead[::-1]


def _extra(a: str, stop: str, b: str, locate: Locate) -> float:
    return _length([a, stop, b], locate) - _length([a, b], locate)


def _detour(a: str, stop: str, b: str, locate: Locate) -> int:
    start, via, end = (Square(int(x), int(y)) for x, y in map(locate, (a, stop, b)))
    return squares_between(start, via) + squares_between(via, end) - squares_between(start, end)


def _length(path: Path, locate: Locate) -> float:
    return sum(math.dist(a, b) for a, b in pairwise(map(locate, path)))
