"""The lettered grid of the Star Wars galaxy."""

import math
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from navicomp.core.errors import BadInput, quoted

COLUMNS = 26
ROWS = 30

_SQUARE = re.compile(r"\(?([a-z])[ \-–—_,./]{0,3}0*([0-9]{1,2})\)?", re.IGNORECASE | re.ASCII)


# A spot on the map, in squares from the grid's top left corner.
Point = tuple[float, float]
# A line that is in a square for less than this share of its length only grazes a corner.
_GRAZE = 1e-9


class Square(NamedTuple):
    """A square of the grid, counted from 0: A-1 is (0, 0)."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"{chr(ord('A') + self.column)}-{self.row + 1}"

    @property
    def middle(self) -> Point:
        return self.column + 0.5, self.row + 0.5


def square_or_none(text: str) -> Square | None:
    """Read a square such as `R-16`, `R16` or `r 16`, or return None."""
    match = _SQUARE.fullmatch(text.strip())
    if not match or not 1 <= int(match[2]) <= ROWS:
        return None
    return Square(ord(match[1].upper()) - ord("A"), int(match[2]) - 1)


def read_square(text: str) -> Square:
    if (square := square_or_none(text)) is None:
        raise BadInput(f"{quoted(text)} is not a grid square; they run from A-1 to Z-{ROWS}")
    return square


def squares_between(a: Square, b: Square, straight_line: bool = False) -> int:
    """Return the distance in squares.

    A diagonal step counts as one, unless `straight_line` asks for the true distance, rounded up.
    """
    across, down = abs(a[0] - b[0]), abs(a[1] - b[1])
    if straight_line and across and down:
        return math.isqrt(across * across + down * down - 1) + 1
    return across if across > down else down


def line_of_squares(a: Square, b: Square) -> list[Square]:
    """Return the squares on a straight run, ends included. Both directions use the same squares."""
    if b < a:
        return line_of_squares(b, a)[::-1]
    steps = squares_between(a, b) or 1
    return [
        Square(
            a[0] + (2 * step * (b[0] - a[0]) + steps) // (2 * steps),
            a[1] + (2 * step * (b[1] - a[1]) + steps) // (2 * steps),
        )
        for step in range(steps + (a != b))
    ]


@lru_cache(maxsize=8192)
def squares_crossed(a: Point, b: Point) -> frozenset[Square]:
    """Return the squares that the straight line between two points on the map passes through."""
    return frozenset(square for square, _, _ in square_crossings(a, b))


def square_crossings(a: Point, b: Point) -> list[tuple[Square, float, float]]:
    """Return those squares in order, each with the shares of the way at which it is in it."""
    # The shares of the way at which it meets a grid line; between two of them it is in one square.
    shares = {0.0, 1.0}
    for start, end in zip(a, b, strict=True):
        lines = range(math.floor(min(start, end)) + 1, math.ceil(max(start, end)))
        shares.update((line - start) / (end - start) for line in lines)
    crossings = []
    for low, high in pairwise(sorted(shares)):
        if high - low > _GRAZE:
            at = (low + high) / 2
            x, y = a[0] + (b[0] - a[0]) * at, a[1] + (b[1] - a[1]) * at
            crossings.append((Square(math.floor(x), math.floor(y)), low, high))
    return crossings


@cache
def neighbours(square: Square) -> Sequence[Square]:
    column, row = square
    return [
        Square(column + across, row + down)
        for across, down in ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))
        if 0 <= column + across < COLUMNS and 0 <= row + down < ROWS
    ]
