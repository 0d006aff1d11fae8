"""Estimating a standard duration from squares, lane traffic and the regional chart."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from navicomp.atlas.galaxy.grid import squares_between
from navicomp.atlas.galaxy.space import LaneName, Space, Track
from navicomp.atlas.galaxy.worlds import Lane, World
from navicomp.core.errors import NoCourse
from navicomp.core.numbers import count, number
from navicomp.core.results import Basis, Line
from navicomp.games.d6.rulebook import CHART_REGIONS, D6Rules
from navicomp.games.d6.travel_graph import OFF_LANES, TravelGraph

LEAST_SQUARES = Fraction(1, 2)
WELL_TRAVELLED = frozenset({"major", "common"})
TRAFFIC_WORDS = {
    "major": "major trade route",
    "common": "commonly travelled",
    "light": "lightly travelled",
    "infrequent": "infrequently travelled",
    "disused": "not travelled in years",
    "never": "never travelled",
}
# Past either of these, a trip is across the galaxy.
_NEARBY_ROWS, _NEARBY_SQUARES = 2, 8


class Standard(NamedTuple):
    """Hours for a class 1 drive. `worth_saving` is what a flight adds to the table's gazetteer.

    `by_traffic` holds an estimate's hours in each traffic class, before that class's percent.
    `run` names the route of several rolls that it follows, if it follows one. Scouting takes
    `rolls` rolls.
    """

    hours: Fraction
    way: str
    working: Sequence[Line]
    track: Track = Track()
    well_travelled: bool = False
    estimated: bool = False
    worth_saving: Fraction | None = None
    notes: Sequence[str] = ()
    by_traffic: tuple[tuple[str, Fraction], ...] = ()
    run: str | None = None
    rolls: int = 1


class _Stretch(NamedTuple):
    lane: Lane | None
    squares: Fraction | int

    @property
    def traffic(self) -> str:
        return self.lane.traffic if self.lane else "never"


def estimate(
    rules: D6Rules, space: Space, a: World, b: World, path: Sequence[int] | None = None
) -> Standard:
    """Estimate the duration by the quickest way, or by `path` if that has been found already."""
    # Advice plots the same legs again for each thing that it tries.
    cached = space.cached("estimates", lambda: lru_cache(maxsize=1024)(_estimate))
    return cached(rules, space, a, b, None if path is None else tuple(path))


def _estimate(
    rules: D6Rules, space: Space, a: World, b: World, path: Sequence[int] | None
) -> Standard:
    stretches, track = _stretches(
        space, a, b, _quickest(rules, space, a, b) if path is None else path
    )
    traffics = {stretch.traffic for stretch in stretches}
    if not any(stretch.squares for stretch in stretches):
        slowest = max(stretches, key=lambda stretch: rules.traffic[stretch.traffic])
        stretches = [slowest._replace(squares=LEAST_SQUARES)]
    hours, working, lanes = Fraction(0), [], []
    by_traffic: dict[str, Fraction] = {}
    for (lane, traffic), run in groupby(stretches, key=lambda each: (each.lane, each.traffic)):
        if squares := sum(stretch.squares for stretch in run):
            plain = squares * rules.hours_per_square
            by_traffic[traffic] = by_traffic.get(traffic, 0) + plain
            more = plain * rules.traffic_factor(traffic)
            way = lane.name if lane else "Off the lanes"
            label = f"{way}, {squares_in_words(squares)}, {TRAFFIC_WORDS[traffic]}"
            basis = rules.basis(f"traffic.{traffic}", rules.basis("hours_per_square", "estimate"))
            working.append(Line("Time", label, f"{'+' if hours else ''}{number(more)} h", basis))
            hours += more
            if lane and way not in lanes:
                lanes.append(way)
    chart, lines = crossing(rules, a.region, b.region, off_routes=traffics != {"major"})
    way = f"along the {lanes[0]}" if len(lanes) == 1 else f"along {len(lanes)} lanes"
    return Standard(
        hours + chart,
        way if lanes else "off the lanes",
        working + lines,
        track,
        well_travelled=traffics <= WELL_TRAVELLED,
        estimated=True,
        by_traffic=tuple(by_traffic.items()),
    )


def basis_of(*estimates: Standard) -> Basis:
    """Return the tag for a figure that is worked out from these estimates."""
    is_changed = any(line.basis == "house rule" for each in estimates for line in each.working)
    return "house rule" if is_changed else "estimate"


def crossing(rules: D6Rules, a: str, b: str, *, off_routes: bool) -> tuple[Fraction, list[Line]]:
    """Return the regional chart's hours between two regions, with their working."""
    if not (a and b):
        unknown = Line("Time", "Regional chart: a region is unknown", "+0 h", "ruling")
        return Fraction(0), [unknown] if a or b else []
    rows = rules.chart_region(a), rules.chart_region(b)
    if a == b:
        return Fraction(0), []
    hours = rules.crossing_hours(*rows, off_routes=off_routes)
    # Which of the chart's two figures to take is a ruling.
    basis: Basis = rules.basis("regional_figure", "ruling") if off_routes else "ruling"
    basis = rules.basis("regions." + " / ".join(sorted(rows, key=CHART_REGIONS.index)), basis)
    if rows != (a, b):
        basis = rules.basis("other_regions", basis)
    ends = (
        row if row == name else f"{name} (as {row})" for name, row in zip((a, b), rows, strict=True)
    )
    return hours, [
        Line("Time", "Regional chart, " + " to ".join(ends), f"+{number(hours)} h", basis)
    ]


def rule_of_thumb(rules: D6Rules, a: World, b: World) -> str:
    rows = [rules.chart_region(world.region) for world in (a, b)]
    apart = abs(CHART_REGIONS.index(rows[0]) - CHART_REGIONS.index(rows[1])) if all(rows) else 0
    if a.sector and a.sector == b.sector:
        thumb = "within a sector, a few hours to a few days"
    elif apart > _NEARBY_ROWS or squares_between(a.square, b.square) > _NEARBY_SQUARES:
        thumb = "across the galaxy in one jump, several weeks to several months"
    elif all(rows) and a.region != b.region:
        thumb = "to a nearby region, several days to weeks"
    else:
        thumb = "within a region, a few hours to a few days"
    return f"The text's rule of thumb: {thumb}."


def squares_in_words(squares: Fraction | int) -> str:
    return "half a square" if squares == LEAST_SQUARES else count(squares, "square")


def _quickest(rules: D6Rules, space: Space, a: World, b: World) -> list[int]:
    if not (legs := TravelGraph.of(space, rules, a, b).best_legs(a, b)):
        raise NoCourse(
            f"the squares to avoid wall {a.name} off from {b.name}; avoid fewer, or remove a hazard"
        )
    return legs[0]


def _stretches(
    space: Space, a: World, b: World, path: Sequence[int]
) -> tuple[list[_Stretch], Track]:
    """Return the stretches of a path, and the track that they make."""
    galaxy, stretches = space.galaxy, []
    places, squares, points = [a.id], [a.square], [a.point]
    here, off_lanes = a.index, False
    for at, stop in enumerate((*path, b.index)):
        is_end = at == len(path)
        if stop == OFF_LANES and not is_end:
            off_lanes = True
            continue
        if lane := None if off_lanes else space.lane_between(here, stop):
            stretches.append(_Stretch(lane, space.squares_apart(here, stop)))
            places.append(galaxy.columns["id"][stop])
            squares.append(galaxy.squares[stop])
            points.append(galaxy.point(stop))
        else:
            start = a if len(places) == 1 else galaxy.world(here)
            end = b if is_end else galaxy.world(stop)
            apart = space.open_squares(start.square, end.square)
            stretches.append(_Stretch(None, apart or LEAST_SQUARES))
            crossed = space.open_track(start, end)
            places += crossed.places[1:]
            squares += crossed.squares[1:]
            points += crossed.points[1:]
        here, off_lanes = stop, False
    lanes = dict.fromkeys(LaneName(lane.id, lane.name) for lane, _ in stretches if lane)
    return stretches, Track(tuple(places), tuple(squares), tuple(lanes), tuple(points))
