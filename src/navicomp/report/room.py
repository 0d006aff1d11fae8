"""How much a report may show, from everything down to the least that the table must hear."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any


@dataclass(frozen=True)
class Room:
    """What there is room for. Warnings and secrets are shown whatever it says.

    The numbers are the most rows of each table, and None is all of them.
    """

    working: bool = True
    # A trip's plain passing of time, and its routine rolls and spends.
    times: bool = True
    routine: bool = True
    # Whether what befell each leg begins a line of its own.
    line_a_leg: bool = True
    # Given a number, what befell a trip is counted in so many rows, and not told in order.
    tally: int | None = None
    # The notes on legs that only explain.
    asides: bool = True
    # A game's own tables.
    tables: bool = True
    # A forecast's histogram, and what it assumes.
    chart: bool = True
    legs: int | None = None
    courses: int | None = None
    advice: int | None = None
    # The notes that only say what else could be typed.
    hints: int | None = None


# What is given up, in turn, until a report is short enough.
_CUTS: list[dict[str, Any]] = [
    {"working": False},
    {"times": False, "asides": False},
    {"hints": 2},
    {"routine": False, "tables": False},
    {"legs": 20, "advice": 4},
    {"legs": 16},
    {"legs": 12},
    {"legs": 8},
    {"legs": 5},
    {"courses": 3, "advice": 3},
    {"legs": 3},
    {"legs": 0},
    {"chart": False, "legs": 3},
    {"legs": 0, "advice": 2},
    {"courses": 0, "advice": 1, "hints": 0, "line_a_leg": False},
    {"tally": 20},
    {"tally": 14},
    {"tally": 8},
    {"tally": 3},
]


def ever_less(room: Room) -> Iterator[Room]:
    """Yield some room, and then less and less."""
    yield room
    for cut in _CUTS:
        yield (room := replace(room, **cut))
