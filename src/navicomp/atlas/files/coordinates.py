"""The ways that files give a position, turned into squares."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from navicomp.atlas.galaxy.grid import COLUMNS, ROWS, Square

Point = tuple[float, float]
Frame = Callable[[Point], Point]

# Community maps put their origin at Coruscant, the bottom left corner of L-9, with y upwards.
_ORIGIN = (11, 9)
# They are drawn in Web Mercator, at 1,500 km to the square.
_METRES_A_SQUARE = 1_500_000
_SQUARES_A_RADIAN = 6_378_137 / _METRES_A_SQUARE
# A world on a grid line may be labelled with the square on either side.
_ON_THE_LINE = 0.02
_PLACES = 6


def from_geojson(position: Any) -> Point | None:
    """Read a GeoJSON position as longitude and latitude or, if far too large, as metres."""
    try:
        east, north = float(position[0]), float(position[1])
    except (TypeError, ValueError, LookupError, OverflowError):
        return None
    if not (abs(east) < 1e9 and abs(north) < 1e9):
        return None
    if abs(east) > 360 or abs(north) > 90:
        return _from_origin(east / _METRES_A_SQUARE, north / _METRES_A_SQUARE)
    stretched = math.asinh(math.tan(math.radians(north)))
    return _from_origin(math.radians(east) * _SQUARES_A_RADIAN, stretched * _SQUARES_A_RADIAN)


def to_geojson(x: float, y: float) -> list[float]:
    east = (x - _ORIGIN[0]) / _SQUARES_A_RADIAN
    north = math.atan(math.sinh((_ORIGIN[1] - y) / _SQUARES_A_RADIAN))
    return [round(math.degrees(east), 10), round(math.degrees(north), 10)]


def frame_of(samples: Sequence[tuple[Point, Square | None]]) -> Frame | None:
    """Return the reading of a table's x and y that puts most worlds in their own squares."""
    frames: list[Frame] = [_as_squares, from_hundredths]
    placed = [(point, square) for point, square in samples if square][:500]
    if not placed:
        on_grid = sum(square_at(point) is not None for point, _ in samples)
        return frames[0] if 2 * on_grid >= len(samples) else frames[1]
    hits = [sum(inside(frame(point), square) for point, square in placed) for frame in frames]
    return frames[hits.index(max(hits))] if 2 * max(hits) >= len(placed) else None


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


def _as_squares(point: Point) -> Point:
    return point


def from_hundredths(point: Point) -> Point:
    return _from_origin(point[0] / 100, point[1] / 100)


def _from_origin(right: float, up: float) -> Point:
    return round(_ORIGIN[0] + right, _PLACES), round(_ORIGIN[1] - up, _PLACES)
