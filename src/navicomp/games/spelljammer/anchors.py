"""The anchor points that a campaign knows, and the miles between points."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from math import isqrt, lcm, trunc
from typing import TYPE_CHECKING, Annotated, Any

from navicomp.atlas.chart import Place
from navicomp.atlas.places import PLACE, PlaceList
from navicomp.core.cache import Recent
from navicomp.core.errors import BadInput
from navicomp.core.fields import NAME, amount, many, text
from navicomp.core.numbers import number
from navicomp.core.records import Records
from navicomp.core.request import REQUIRED, Request, option
from navicomp.core.result_json import plain
from navicomp.core.results import INTERNAL
from navicomp.games.spelljammer.rulebook import MOST_MILES

if TYPE_CHECKING:
    from navicomp.atlas.sketch import Sketch

COORDINATE = amount(-MOST_MILES // 10, MOST_MILES // 10, r" *mi(?:les?)?$")
Coordinate = Annotated[Fraction, COORDINATE]
# Distances and unnamed points are kept to this many parts of a mile.
_PARTS = 1000


class AnchorForm(Request):
    name: Annotated[str, NAME] = option(REQUIRED, "what it is called")
    x: Coordinate = option(REQUIRED, "in miles")
    y: Coordinate = option(REQUIRED, "in miles")
    z: Coordinate = option(Fraction(0), "in miles")
    no_anchor: bool = option(False, "a named place that is not an anchor point")
    note: Annotated[str, text(500)] = option("", "a line about it")
    aliases: Annotated[tuple[str, ...], many(NAME, 20)] = option((), "another name for it")


@dataclass(frozen=True, slots=True, kw_only=True)
class Point(Place):
    x: Fraction
    y: Fraction
    z: Fraction
    anchor: bool = False
    note: str = ""
    # For searches, which need speed more than exactness.
    floats: tuple[float, ...] = field(default=(), metadata=INTERNAL)

    def __post_init__(self) -> None:
        object.__setattr__(self, "floats", tuple(map(float, self.at)))

    @property
    def at(self) -> tuple[Fraction, Fraction, Fraction]:
        return self.x, self.y, self.z

    def is_hard_to_say(self) -> bool:
        """Return whether it goes by its coordinates, and those are not round."""
        return self.id.startswith("@") and any(10 % miles.denominator for miles in self.at)

    def summary(self) -> str:
        return "; ".join(map(number, self.at)) + ("" if self.anchor else " (no anchor)")

    def facts(self) -> list[tuple[str, str]]:
        return [("Miles x; y; z", self.summary()), *([("Note", self.note)] if self.note else [])]


def open_space(*at: Fraction) -> Point:
    """Return the unnamed point at these coordinates."""
    x, y, z = (round(miles, 3) if _PARTS % miles.denominator else miles for miles in at)
    written = ", ".join(number(miles).replace(",", "") for miles in (x, y, z))
    return Point(id=f"@{x},{y},{z}", name=f"({written})", x=x, y=y, z=z)


def miles_between(a: Point, b: Point) -> Fraction:
    """Return the distance, rounded up to a thousandth of a mile so that no plot is made easier."""
    # In whole numbers over one denominator, which is many times quicker than in fractions.
    scale = lcm(*(miles.denominator for miles in (*a.at, *b.at)))
    apart = (
        p.numerator * (scale // p.denominator) - q.numerator * (scale // q.denominator)
        for p, q in zip(a.at, b.at, strict=True)
    )
    squared = -(-sum(each * each for each in apart) * _PARTS**2 // scale**2)
    return Fraction(isqrt(squared - 1) + 1 if squared else 0, _PARTS)


def part_way(a: Point, b: Point, share: Fraction) -> Point:
    """Return the point this share of the way from `a` to `b`.

    It is rounded towards `b`, so that a ship that stops there is no further off than was planned.
    """
    left = (1 - share) * _PARTS
    return open_space(
        *(q + Fraction(trunc((p - q) * left), _PARTS) for p, q in zip(a.at, b.at, strict=True))
    )


@lru_cache(maxsize=2048)
def _point_written_as(text: str) -> Point | None:
    parts = re.split(";" if ";" in text else ",", text.strip("() "))
    try:
        return open_space(*map(COORDINATE.read, parts)) if len(parts) == 3 else None
    except BadInput:
        return None


class Anchors(PlaceList[Point]):
    noun = "anchor"
    form = AnchorForm
    # Any anchor can be plotted to from any other, so the search grows with the square of this.
    most_places = 200

    def place(self, place_id: str, form: AnchorForm, secret: bool) -> Point:
        return Point(
            id=place_id,
            name=form.name,
            aliases=form.aliases,
            secret=secret,
            x=form.x,
            y=form.y,
            z=form.z,
            anchor=not form.no_anchor,
            note=form.note,
        )

    def lookup(self, name: str) -> Point | None:
        # Coordinates lose their signs and commas in a name's key, so they must not be looked up.
        return self.unnamed(name) or super().lookup(name)

    def unnamed(self, text: str) -> Point | None:
        """Read `100,200,0` or `(100, 200, 0)`, with semicolons if the figures hold commas."""
        return _point_written_as(text)

    def section(self, path: Sequence[str], start: Fraction, end: Fraction) -> list[str]:
        """Return the points at two shares of the way along a leg, which is a straight line."""
        if not path or (start == 0 and end == 1):
            return list(path)
        a, b = self.get(path[0]), self.get(path[-1])
        if not (a and b):
            return super().section(path, start, end)

        def id_at(share: Fraction) -> str:
            if share in (0, 1):
                return b.id if share else a.id
            point = part_way(a, b, share)
            # Rounding must not make a ship arrive early.
            return a.id if point.id == b.id else point.id

        return [id_at(start), id_at(end)]

    def drawing(self) -> dict[str, Any]:
        return {"map": "anchors", "places": plain(list(self))}

    def sketch(self) -> "Sketch":
        from navicomp.atlas.sketch import Dot, Sketch

        def from_above(point: Point) -> tuple[float, float]:
            return point.floats[0], -point.floats[1]

        return Sketch(
            dots=[Dot(each.id, each.name, from_above(each), each.anchor) for each in self],
            locate=lambda key: from_above(point) if (point := self.get(key)) else None,
            least_height=1,
            unit="miles",
            landmark="an anchor",
        )


_charts = Recent[Anchors](4)


def anchors_of(records: Records) -> Anchors:
    return _charts.get(records.stamp(PLACE), lambda: Anchors({}, records))
