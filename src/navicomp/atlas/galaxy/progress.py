"""How far along a path through the galaxy each of its worlds, squares and lanes comes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Protocol

from navicomp.atlas.chart import Passing
from navicomp.atlas.galaxy.grid import Point, Square, square_crossings, squares_between


class Stop(Protocol):
    """A world or a turning point on a path."""

    @property
    def id(self) -> str: ...
    @property
    def index(self) -> int: ...
    @property
    def square(self) -> Square: ...
    @property
    def point(self) -> Point: ...


def lanes_by_ends(paths: Iterable[tuple[str, Sequence[int]]]) -> dict[frozenset[int], list[str]]:
    """Return the ids of the lanes between each two neighbouring stops, given each lane's paths."""
    found: dict[frozenset[int], list[str]] = {}
    for lane, path in paths:
        for ends in pairwise(path):
            found.setdefault(frozenset(ends), []).append(lane)
    return found


def passings(
    stops: Sequence[Stop], lanes_between: Mapping[frozenset[int], Sequence[str]]
) -> Iterator[Passing]:
    """Yield all that a path passes. Each square walked is an equal share of the way."""
    lengths = [squares_between(a.square, b.square) for a, b in pairwise(stops)]
    if not any(lengths):
        lengths = [1] * len(lengths)
    shares = [Fraction(walked, sum(lengths) or 1) for walked in accumulate(lengths, initial=0)]
    for stop, share in zip(stops, shares, strict=False):
        yield Passing("place", stop.id, share, share)
        yield Passing("square", str(stop.square), share, share)
    for (a, b), (start, end) in zip(pairwise(stops), pairwise(shares), strict=True):
        for lane in lanes_between.get(frozenset((a.index, b.index)), ()):
            yield Passing("lane", lane, start, end)
        for square, *crossing in square_crossings(a.point, b.point):
            enters, leaves = (Fraction(at).limit_denominator(1000) for at in crossing)
            length = end - start
            yield Passing("square", str(square), start + length * enters, start + length * leaves)
