"""The ways that files give a position, turned into squares."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from navicomp.atlas.galaxy.grid import COLUMNS, ROWS, Square

Point = tuple[float, float]

# Community maps put their origin at Coruscant, the bottom left corner of L-9, with y upwards.
_ORIGIN = (11, 9)
# They are drawn in Web Mercator, at 1,500 km to the square.
_METRES_A_SQUARE = 1_500_000
_SQUARES_A_RADIAN = 6_378_137 / _METRES_A_SQUARE
# A world on a grid line may be labelled with the square on either side.
_ON_THE_LINE = 0.02
_PLACES = 6
_LARGEST = 1e9
# Coordinates that are too large for degrees but smaller than this are pixels, not metres.
_MOST_PIXELS = 20_000
# The grid begins east of this longitude and ends past 180, where it wraps round to the west.
_WESTMOST = -150


class Frame(NamedTuple):
    """One way to read a pair of coordinates."""

    meaning: str
    to_squares: Callable[[Point], Point]


def pair_of(position: Any) -> Point | None:
    """Return a position's first two numbers, or None if it has no two."""
    try:
        x, y = float(position[0]), float(position[1])
    except (TypeError, ValueError, LookupError, OverflowError):
        return None
    return (x, y) if isinstance(position, list) and abs(x) + abs(y) < _LARGEST else None


def geojson_frame(points: Iterable[Point]) -> Frame:
    """Return the frame of a GeoJSON file: degrees, or metres if most are far too large."""
    too_large = [abs(east) + abs(north) > _MOST_PIXELS for east, north in points]
    return _METRES if 2 * sum(too_large) > len(too_large) else _DEGREES


def to_geojson(x: float, y: float) -> list[float]:
    east = math.degrees((x - _ORIGIN[0]) / _SQUARES_A_RADIAN)
    north = math.degrees(math.atan(math.sinh((_ORIGIN[1] - y) / _SQUARES_A_RADIAN)))
    return [round(east - 360 if east > 180 else east, 10), round(north, 10)]


def best_frame(samples: Sequence[tuple[Point, Square]], frames: Sequence[Frame]) -> Frame | None:
    """Return the frame that puts most of the points in their squares, if any does."""
    some = samples[:: 1 + len(samples) // 500]
    hits = [sum(square_at(f.to_squares(point)) == square for point, square in some) for f in frames]
    return frames[hits.index(max(hits))] if some and 2 * max(hits) >= len(some) else None


def square_at(point: Point) -> Square | None:
    if point == _ORIGIN:
        return Square(_ORIGIN[0], _ORIGIN[1] - 1)
    x, y = point
    return Square(int(x), int(y)) if 0 <= x < COLUMNS and 0 <= y < ROWS else None


def inside(point: Point, square: Square) -> bool:
    reach = 0.5 + _ON_THE_LINE
    return abs(point[0] - square[0] - 0.5) <= reach and abs(point[1] - square[1] - 0.5) <= reach


def clamped(point: Point, square: Square) -> Point:
    return _within(point[0], square[0]), _within(point[1], square[1])


def _within(value: float, low: int) -> float:
    return float(low) if value < low else value if value < low + 1 else low + 0.999


def _from_degrees(point: Point) -> Point:
    east = math.radians(point[0] + 360 if point[0] < _WESTMOST else point[0])
    north = math.asinh(math.tan(math.radians(max(-90, min(point[1], 90)))))
    return _from_origin(east * _SQUARES_A_RADIAN, north * _SQUARES_A_RADIAN)


def _from_origin(right: float, up: float) -> Point:
    return round(_ORIGIN[0] + right, _PLACES), round(_ORIGIN[1] - up, _PLACES)


_DEGREES = Frame("longitude and latitude, as swgalaxymap.com has them", _from_degrees)
_METRES = Frame(
    "Web Mercator metres, as swgalaxymap.com has them",
    lambda point: _from_origin(point[0] / _METRES_A_SQUARE, point[1] / _METRES_A_SQUARE),
)
TABLE_FRAMES = (
    Frame("squares from the top left corner of A-1", lambda point: point),
    Frame(
        "hundredths of a square from Coruscant",
        lambda point: _from_origin(point[0] / 100, point[1] / 100),
    ),
)
