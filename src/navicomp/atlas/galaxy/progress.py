"""How far along a path through the galaxy each of its worlds, squares and lanes comes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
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


def passings(
    stops: Sequence[Stop], lanes_between: Callable[[int, int], Iterable[str]]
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
        for lane in lanes_between(a.index, b.index):
            yield Passing("lane", lane, start, end)
        for square, *crossing in square_crossings(a.point, b.point):
            enters, leaves = (Fraction(at).limit_denominator(1000) for at in crossing)
            length = end - start
            yield Passing("square", str(square), start + length * enters, start + length * leaves)
