"""Places the names on a printed map, so that none covers another or the course."""

from html import escape
from math import dist
from typing import NamedTuple
from unicodedata import east_asian_width

from navicomp.atlas.sketch import Point

# The height of each kind of name, and the most that its letters take across on average.
_TYPES = {
    "end": (14, 9.4),
    "stop": (11, 7.3),
    "passed": (10, 6.1),
    "other": (9.5, 5.7),
    "danger": (9.5, 6.3),
    "caption": (9, 8.2),
    "edge": (9, 5.8),
}
_LONGEST = 30
# Where a name may go around its place, best first.
_SIDES = ((1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 1), (-1, -1), (-1, 1))


class _Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def overlaps(self, other: "_Box") -> bool:
        is_across = self.left < other.right and other.left < self.right
        return is_across and self.top < other.bottom and other.top < self.bottom


class Labels:
    """The room that has been taken on a map, and in `drawn` the names that were put beside."""

    def __init__(self, width: float, height: float) -> None:
        self._width, self._height = width, height
        self._taken: set[_Box] = set()
        self.drawn: list[str] = []

    def claim(self, at: Point, radius: float) -> None:
        x, y = round(at[0]), round(at[1])
        self._taken.add(_Box(x - radius, y - radius, x + radius, y + radius))

    def keep_off(self, a: Point, b: Point) -> None:
        """Keep names off the line between two points."""
        steps = int(dist(a, b) / 6) + 1
        for step in range(steps + 1):
            self.claim(
                (a[0] + (b[0] - a[0]) * step / steps, a[1] + (b[1] - a[1]) * step / steps), 2
            )

    def fixed(self, name: str, at: Point, kind: str) -> str:
        """Return a name that is centred on a point, whatever is there."""
        self._taken.add(_box(name, at, kind))
        return _text(name, at, kind, "middle")

    def if_clear(self, name: str, at: Point, kind: str) -> str:
        """Return a name that is centred on a point, or nothing if there is no room for it."""
        return "" if self._clashes(_box(name, at, kind)) else self.fixed(name, at, kind)

    def beside(self, name: str, at: Point, kind: str, gap: float, *, always: bool = False) -> bool:
        """Put a name beside a place, and return whether there was room."""
        name = name if len(name) <= _LONGEST else name[: _LONGEST - 1] + "…"
        size, positions = _TYPES[kind][0], []
        for across, down in _SIDES:
            reach = gap * (0.8 if across and down else 1)
            position = at[0] + across * reach, at[1] + down * (reach + size / 2) + size * 0.35
            box = _box(name, position, kind, across)
            positions.append((self._clashes(box), box, position, across))
            if not positions[-1][0]:
                break
        clashes, box, position, across = min(positions, key=lambda each: each[0])
        if clashes and not always:
            return False
        self._taken.add(box)
        self.drawn.append(_text(name, position, kind, ("end", "middle", "start")[across + 1]))
        return True

    def _clashes(self, box: _Box) -> float:
        is_inside = 3 < box.left < box.right < self._width - 3
        if not (is_inside and 3 < box.top < box.bottom < self._height - 3):
            return float("inf")
        return sum(map(box.overlaps, self._taken))


def _box(name: str, at: Point, kind: str, across: int = 0) -> _Box:
    """Return the room that a name takes left of, around or right of a point on its baseline."""
    size, letter = _TYPES[kind]
    width = sum(size if east_asian_width(each) in "WF" else letter for each in name)
    left = at[0] + (across - 1) * width / 2
    return _Box(left, at[1] - size * 0.85, left + width, at[1] + size * 0.2)


def _text(name: str, at: Point, kind: str, anchor: str) -> str:
    where = f'x="{at[0]:.1f}" y="{at[1]:.1f}" text-anchor="{anchor}"'
    return f'<text class="{kind}" {where} font-size="{_TYPES[kind][0]}">{escape(name)}</text>'
