"""A course drawn on its chart as SVG, in black and white for printing."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from itertools import pairwise
from math import atan2, degrees, dist, floor, log10
from typing import Any, NamedTuple

from navicomp.atlas.sketch import Dot, Point, Sketch
from navicomp.core.numbers import number
from navicomp.report.map_labels import Labels

WIDTH = 700
_HEIGHTS = (270, 540)
_MARGINS = (110, 44)
_MOST_DOTS = 400
# The least gap between two places that are not on the course.
_DOT_ROOM = 9
# One name for so many pixels of the map's height.
_ROOM_FOR_A_NAME = 11
# The least length of a stretch that has an arrow, and the least gap between two arrows.
_ARROW_ROOM = 46
_HATCHING = (
    '<pattern id="hatching" width="5" height="5" patternUnits="userSpaceOnUse" '
    'patternTransform="rotate(45)"><path class="hatch" d="M1 0V5"/></pattern>'
)


class Stop(NamedTuple):
    """A place that a course calls at. `number` is written in its ring."""

    id: str
    name: str
    number: str = ""


class CourseMap(NamedTuple):
    """Some paths on a chart. The first stop is the start, and the last is the end."""

    sketch: Sketch
    paths: Sequence[Sequence[str]]
    stops: Sequence[Stop]
    # As `drawn_hazards` gives them.
    hazards: Sequence[Mapping[str, Any]] = ()
    # Names to use in place of the chart's own, by id.
    names: Mapping[str, str] = {}


class Figure(NamedTuple):
    """The SVG, and a sentence that explains its marks."""

    svg: str
    key: str


def figure_of(shown: CourseMap, *, room: float = 1) -> Figure | None:
    """Draw a course, unless it has no places. With less `room`, from 0 to 1, the map is lower."""
    locate = shown.sketch.locate
    paths = [points for path in shown.paths if (points := [p for p in map(locate, path) if p])]
    if not paths:
        return None
    low, high = _HEIGHTS
    return _Drawing(shown, paths, round(low + (high - low) * room)).figure()


class _Drawing:
    """The view of the chart that holds a course, and the layers that are drawn in it."""

    def __init__(self, shown: CourseMap, paths: list[list[Point]], height: int) -> None:
        self.shown, self.sketch, self.height = shown, shown.sketch, height
        xs, ys = zip(*(point for path in paths for point in path), strict=True)
        self.centre = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        units_a_pixel = max(
            (max(xs) - min(xs)) / (WIDTH - 2 * _MARGINS[0]),
            (max(ys) - min(ys)) / (height - 2 * _MARGINS[1]),
            self.sketch.least_height / height,
        )
        self.scale = 1 / (units_a_pixel or 1)
        self.paths = [[self.on_page(point) for point in path] for path in paths]
        self.labels = Labels(WIDTH, height)
        self.key: list[str] = []

    def on_page(self, point: Point) -> Point:
        x, y = ((at - mid) * self.scale for at, mid in zip(point, self.centre, strict=True))
        return x + WIDTH / 2, y + self.height / 2

    def is_in_view(self, *points: Point) -> bool:
        """Return whether the box around some points on the page overlaps the map."""
        xs, ys = [x for x, _ in points], [y for _, y in points]
        return max(xs) > 0 and min(xs) < WIDTH and max(ys) > 0 and min(ys) < self.height

    def figure(self) -> Figure:
        # Each layer claims room for its names as it is made, so the most important go first.
        edges, course, stops = [*self._edges(), *self._scale_bar()], self._course(), self._stops()
        hazards, dots, captions = list(self._hazards()), list(self._dots()), self._captions()
        layers = [*self._guides(), *hazards, *self._tracks(), *captions, *course, *dots, *stops]
        ends = " to ".join(stop.name for stop in (*self.shown.stops[:1], *self.shown.stops[-1:]))
        svg = (
            f'<svg class="map" viewBox="0 0 {WIDTH} {self.height}" role="img" '
            f'aria-label="Map of the way from {escape(ends)}">'
            f'<defs>{_HATCHING}</defs><svg width="{WIDTH}" height="{self.height}">'
            f"{''.join([*layers, *self.labels.drawn, *edges])}</svg>"
            f'<rect class="frame" x=".5" y=".5" width="{WIDTH - 1}" height="{self.height - 1}"/>'
            "</svg>"
        )
        return Figure(svg, " ".join(dict.fromkeys(self.key)))

    def _lines(self, kind: str, lines: Iterable[Sequence[Point]]) -> str:
        """Return the parts of some of the chart's lines that are in view, as one path."""
        stretches = (pair for line in lines for pair in pairwise(map(self.on_page, line)))
        steps = "".join(_steps(pair) for pair in stretches if self.is_in_view(*pair))
        return steps and f'<path class="{kind}" d="{steps}"/>'

    def _guides(self) -> Iterator[str]:
        yield self._lines("guide", self.sketch.guides)
        if self.sketch.unit is not None:
            side = self._round_length() * self.scale
            across = (f"M{16 + n * side:.1f} 0V{self.height}" for n in range(int(WIDTH / side) + 1))
            ys = (self.height - 14 - n * side for n in range(int(self.height / side) + 1))
            down = (f"M0 {y:.1f}H{WIDTH}" for y in ys)
            yield f'<path class="guide" d="{"".join([*across, *down])}"/>'
        for radius in self.sketch.rings:
            yield _circle("ring", self.on_page((0, 0)), radius * self.scale)

    def _tracks(self) -> Iterator[str]:
        for kind, major in (("lane", False), ("lane major", True)):
            lines = (track.points for track in self.sketch.tracks if track.major == major)
            if path := self._lines(kind, lines):
                self.key.append("Grey lines are lanes.")
                yield path

    def _edges(self) -> Iterator[str]:
        for name, x in self.sketch.columns:
            if 22 < (across := self.on_page((x, 0))[0]) < WIDTH - 8:
                yield self.labels.fixed(name, (across, 12), "edge")
        for name, y in self.sketch.rows:
            if 22 < (down := self.on_page((0, y))[1]) < self.height - 8:
                yield self.labels.fixed(name, (11, down + 3), "edge")

    def _scale_bar(self) -> Iterator[str]:
        if self.sketch.unit is None:
            return
        length = self._round_length()
        width, y = length * self.scale, self.height - 14
        yield f'<path class="scale" d="M16 {y - 4}v4h{width:.1f}v-4"/>'
        words = f"{number(length, 6)} {self.sketch.unit}".strip()
        yield self.labels.fixed(words, (16 + width / 2, y - 6), "edge")

    def _round_length(self) -> float:
        """Return the length of the scale bar, which is also the side of the graph's squares."""
        most = WIDTH / 5 / self.scale
        tens = 10.0 ** floor(log10(most))
        return next((tens * step for step in (5, 2) if tens * step <= most), tens)

    def _course(self) -> list[str]:
        steps = "".join(map(_steps, self.paths))
        drawn = [f'<path class="{kind}" d="{steps}"/>' for kind in ("casing", "course")]
        arrows: list[Point] = []
        for a, b in (pair for path in self.paths for pair in pairwise(path)):
            self.labels.keep_off(a, b)
            # Off centre, so that the arrows of a way out and back do not meet.
            x, y = at = a[0] + (b[0] - a[0]) * 0.62, a[1] + (b[1] - a[1]) * 0.62
            if dist(a, b) > _ARROW_ROOM and all(dist(at, old) > _ARROW_ROOM for old in arrows):
                arrows.append(at)
                angle = degrees(atan2(b[1] - a[1], b[0] - a[0]))
                turn = f"translate({x:.1f} {y:.1f}) rotate({angle:.0f})"
                drawn.append(f'<path class="arrow" d="M7 0-6 6-3 0-6-6Z" transform="{turn}"/>')
        return drawn

    def _stops(self) -> list[str]:
        """Draw the two ends, and then each stop between that has room, places before spots."""
        stops, rings, drawn = self.shown.stops, list[tuple[Stop, Point, bool]](), []
        between = sorted(stops[1:-1], key=lambda stop: stop.id.startswith("@"))
        for at, stop in enumerate([*stops[-1:], *stops[:1], *between]):
            if (point := self.sketch.locate(stop.id)) is None:
                continue
            point, is_end = self.on_page(point), at < 2
            is_new = all(stop.id != other.id for other, _, _ in rings)
            if is_new and (is_end or all(dist(point, other) > 13 for _, other, _ in rings)):
                rings.append((stop, point, is_end))
                self.labels.claim(point, 9)
        for stop, point, is_end in rings:
            name, kind = self.shown.names.get(stop.id, stop.name), "end" if is_end else "stop"
            # A spot between places is named by its coordinates, which would only crowd the map.
            if is_end or not stop.id.startswith("@"):
                self.labels.beside(name, point, kind, gap=12, always=is_end)
        for stop, (x, y), _ in reversed(rings):
            kind = "last" if stop is stops[-1] else "call"
            drawn.append(_circle(kind, (x, y), 8 if stop.number or kind == "last" else 5.5))
            drawn.append(
                f'<text class="in-{kind}" x="{x:.1f}" y="{y + 3:.1f}">{stop.number}</text>'
            )
        if any(stop.number for stop in stops):
            self.key.append("Each number marks the end of that leg.")
        return drawn

    def _hazards(self) -> Iterator[str]:
        sketch, side = self.sketch, self.scale
        for hazard in self.shown.hazards:
            squares = [self.on_page(sketch.squares[name]) for name in hazard["squares"]]
            places = [] if squares else [at for at in map(sketch.locate, hazard["places"]) if at]
            is_lane = hazard["on"] == "lane"
            lanes = [
                each.points for each in sketch.tracks if is_lane and each.id == hazard["target"]
            ]
            shapes = [self._lines("closed", lanes)]
            shapes += [
                f'<path class="hazard" d="M{x - side / 2:.1f} {y - side / 2:.1f}'
                f'h{side:.1f}v{side:.1f}h{-side:.1f}Z"/>'
                for x, y in squares
                if self.is_in_view((x - side / 2, y - side / 2), (x + side / 2, y + side / 2))
            ]
            spots = [at for at in map(self.on_page, places) if self.is_in_view(at)]
            shapes += [_circle("hazard", at, 16) for at in spots]
            if not any(shapes):
                continue
            yield from shapes
            self.key.append("Hatching marks a hazard.")
            stretches = (pair for line in lanes for pair in pairwise(map(self.on_page, line)))
            middles = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in stretches]
            middle = (WIDTH / 2, self.height / 2)
            nearest = sorted([*spots, *squares, *middles], key=lambda at: dist(at, middle))
            for at in nearest[:8]:
                if self.labels.beside(hazard["name"], at, "danger", gap=18 if spots else 6):
                    break

    def _captions(self) -> list[str]:
        drawn = []
        for name, positions in self.sketch.captions:
            tries = (
                self.labels.if_clear(name.upper(), self.on_page(at), "caption") for at in positions
            )
            drawn.append(next(filter(None, tries), ""))
        return drawn

    def _dots(self) -> Iterator[str]:
        """Draw the other places. Those that the course passes are named first."""
        passed = {place for path in self.shown.paths for place in path}
        stops, shown = {stop.id for stop in self.shown.stops}, list[tuple[Dot, Point]]()
        filled: set[Point] = set()
        for dot in sorted(self.sketch.dots, key=lambda dot: dot.id not in passed):
            if dot.id in stops or not self.is_in_view(at := self.on_page(dot.at)):
                continue
            if (cell := (at[0] // _DOT_ROOM, at[1] // _DOT_ROOM)) not in filled:
                filled.add(cell)
                shown.append((dot, at))
            if len(shown) == _MOST_DOTS:
                break
        names = 0
        for dot, (x, y) in shown:
            if names < self.height / _ROOM_FOR_A_NAME:
                name = self.shown.names.get(dot.id, dot.name)
                kind = "passed" if dot.id in passed else "other"
                names += self.labels.beside(name, (x, y), kind, gap=8 if dot.id in passed else 5)
                self.labels.claim((x, y), 1.5)
            if dot.landmark:
                self.key.append(f"A square is {self.sketch.landmark}.")
                yield f'<path class="place" d="M{x - 2.6:.1f} {y - 2.6:.1f}h5.2v5.2h-5.2Z"/>'
            elif dot.id in passed:
                yield _circle("passing", (x, y), 2.6)
            else:
                yield _circle("place", (x, y), 2)


def _steps(points: Sequence[Point]) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)


def _circle(kind: str, centre: Point, radius: float) -> str:
    return f'<circle class="{kind}" cx="{centre[0]:.1f}" cy="{centre[1]:.1f}" r="{radius:.1f}"/>'
