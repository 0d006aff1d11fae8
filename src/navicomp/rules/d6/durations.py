"""A jump's standard duration: the GM's, a saved one, the Gazetteer's, or an estimate."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from navicomp.atlas.galaxy import Lane, World
from navicomp.atlas.grid import squares_between
from navicomp.atlas.space import Space, Track
from navicomp.core.clock import MINUTE
from navicomp.core.errors import BadInput, NoCourse
from navicomp.core.names import key_of
from navicomp.core.numbers import count, number
from navicomp.core.results import Basis, Line
from navicomp.rules.common.rulebook import ends_of
from navicomp.rules.d6.memory import D6Scene, saved_route
from navicomp.rules.d6.requests import D6Trip
from navicomp.rules.d6.rulebook import CHART_REGIONS, D6Rules
from navicomp.rules.d6.skyway import OFF_LANES, Skyway

LEAST_SQUARES = Fraction(1, 2)
_WELL_TRAVELLED = ("major", "common")
_TRAFFIC_WORDS = {
    "major": "major trade route",
    "common": "commonly travelled",
    "light": "lightly travelled",
    "infrequent": "infrequently travelled",
    "disused": "not travelled in years",
    "never": "never travelled",
}


class Standard(NamedTuple):
    """Hours for a class 1 drive. `worth_saving` is what a flight adds to the table's gazetteer."""

    hours: Fraction
    way: str
    working: Sequence[Line]
    track: Track = Track()
    well_travelled: bool = False
    estimated: bool = False
    worth_saving: Fraction | None = None
    notes: Sequence[str] = ()


class Gazetteer:
    def __init__(self, scene: D6Scene) -> None:
        galaxy, rules = scene.chart, scene.rules
        self.hours: dict[tuple[int, int], tuple[Fraction, Basis]] = {}
        for row, hours in rules.durations.items() if rules.gazetteer else ():
            a, b = (galaxy.get(key_of(name)) or galaxy.lookup(name) for name in ends_of(row))
            if a and b:
                figure = hours, rules.basis(f"durations.{row}")
                self.hours[a.index, b.index] = self.hours[b.index, a.index] = figure
        worlds = [galaxy.world(index) for index in sorted({a for a, _ in self.hours})]
        self.worlds_in: Mapping[object, list[World]] = {
            world.square: [other for other in worlds if other.square == world.square]
            for world in worlds
        }

    @classmethod
    def of(cls, scene: D6Scene) -> "Gazetteer":
        return scene.chart.kept(("gazetteer", scene.rules), lambda: cls(scene))

    def lenders(self, world: World) -> list[World]:
        """The Gazetteer's worlds whose figures this one may use."""
        near = self.worlds_in.get(world.square, []) if world.index >= 0 else []
        return [world] if any(other.id == world.id for other in near) else near


def standard_of(
    scene: D6Scene,
    request: D6Trip,
    space: Space,
    a: World,
    b: World,
    path: Sequence[int] | None = None,
) -> Standard:
    """Between two worlds. `path` is the way for an estimate, if it has been found already."""
    if request.micro or request.hours or request.squares is not None:
        told = bare_standard(scene.rules, request, a, b)
        is_new = not (request.micro or known_standard(scene, a, b))
        return told._replace(
            track=space.open_track(a, b), worth_saving=told.hours if is_new else None
        )
    found = estimate(scene.rules, space, a, b, path)
    open_space = Space.of(scene.chart, frozenset())
    usual = found if space is open_space else estimate(scene.rules, open_space, a, b)
    if known := known_standard(scene, a, b):
        notes = ["--traffic is not applied: this duration includes it."] * bool(request.traffic)
        known = known._replace(track=found.track, well_travelled=found.well_travelled, notes=notes)
        if (detour := found.hours - usual.hours) > 0:
            line = Line("Time", "Going round what is avoided", f"+{number(detour)} h", "estimate")
            known = known._replace(hours=known.hours + detour, working=[*known.working, line])
        return known
    if request.traffic:
        straight = request.but(squares=Fraction(space.open_squares(a.square, b.square) or 0))
        found = bare_standard(scene.rules, straight, a, b)._replace(track=space.open_track(a, b))
        return found._replace(worth_saving=found.hours)
    return found._replace(worth_saving=usual.hours, notes=[rule_of_thumb(scene.rules, a, b)])


def bare_standard(
    rules: D6Rules, request: D6Trip, a: World | None = None, b: World | None = None
) -> Standard:
    """From the GM's own figures."""
    if request.micro:
        line = Line(
            "Time",
            "Micro jump",
            f"{number(rules.micro_minutes)} min",
            rules.basis("micro_minutes", "ruling"),
        )
        return Standard(rules.micro_minutes * MINUTE, "a micro jump", [line], well_travelled=True)
    regions = [request.from_region or "", request.to_region or ""]
    if request.hours:
        hours = request.hours
        working = [Line("Time", "Standard duration", f"{number(hours)} h", "GM")]
    elif request.squares is not None:
        squares = max(request.squares, LEAST_SQUARES)
        hours = squares * rules.hours_per_square
        label = f"{count(squares, 'square')} at {number(rules.hours_per_square)} h"
        working = [Line("Time", label, f"{number(hours)} h", "estimate")]
    else:
        raise BadInput("name two worlds, or give the standard duration with --hours")
    if a and b and (any(regions) or not request.hours):
        regions = [regions[0] or a.region, regions[1] or b.region]
    elif any(regions) and not all(regions):
        raise BadInput("the regional chart needs both --from-region and --to-region")
    if traffic := request.traffic:
        hours *= rules.traffic_factor(traffic)
        label, basis = _TRAFFIC_WORDS[traffic].capitalize(), rules.basis(f"traffic.{traffic}")
        working.append(Line("Time", label, f"+{rules.traffic[traffic]}%", basis))
    crossing, lines = _crossing(rules, *regions, off_routes=traffic not in (None, "major"))
    return Standard(
        hours + crossing,
        "one jump",
        working + lines,
        well_travelled=traffic in _WELL_TRAVELLED,
        estimated=not request.hours,
    )


def known_standard(scene: D6Scene, a: World, b: World) -> Standard | None:
    """The campaign's figure, or else the Gazetteer's. Both include traffic and regions."""
    if (route := saved_route(scene, a, b)) and "hours" in route:
        hours, estimated = Fraction(route["hours"]), route.get("estimated", False)
        label = "The table's gazetteer" + ", from the estimate first flown" * estimated
        line = Line("Time", label, f"{number(hours)} h", "estimate" if estimated else "GM")
        return Standard(hours, "by the table's gazetteer", [line])
    gazetteer, found = Gazetteer.of(scene), []
    for start in gazetteer.lenders(a):
        for end in gazetteer.lenders(b):
            if figure := gazetteer.hours.get((start.index, end.index)):
                hours, basis = figure
                label = f"Gazetteer, {start.name} to {end.name}"
                working = [Line("Time", label, f"{number(hours)} h", basis)]
                for world, lender in ((a, start), (b, end)):
                    if world.id != lender.id:
                        space = Space.of(scene.chart, frozenset())
                        short = estimate(scene.rules, space, world, lender).hours
                        label = f"{world.name} to {lender.name}, in the same square"
                        working.append(Line("Time", label, f"+{number(short)} h", "estimate"))
                        hours += short
                found.append(Standard(hours, "by the Gazetteer", working))
    # Two worlds of one square are nearer each other than any borrowed figure says.
    borrowed_for_neighbours = a.square == b.square and found and len(found[0].working) > 1
    return None if borrowed_for_neighbours else min(found, key=lambda f: f.hours, default=None)


def estimate(
    rules: D6Rules, space: Space, a: World, b: World, path: Sequence[int] | None = None
) -> Standard:
    if path is None:
        if not (legs := Skyway.of(space, rules, a, b).best_legs(a, b)):
            raise NoCourse(
                f"the squares to avoid wall {a.name} off from {b.name}; "
                "avoid fewer, or remove a hazard"
            )
        path = legs[0]
    stretches, track = _stretches(space, a, b, path)
    if not any(squares for _, squares in stretches):
        busiest = min(
            (lane for lane, _ in stretches if lane), key=lambda x: rules.traffic[x.traffic]
        )
        stretches = [(busiest, LEAST_SQUARES)]
    hours, working, ways = Fraction(0), [], []
    for lane, run in groupby(stretches, key=lambda stretch: stretch[0]):
        if squares := sum(squares for _, squares in run):
            traffic = lane.traffic if lane else "never"
            stretch = squares * rules.hours_per_square * rules.traffic_factor(traffic)
            ways.append(lane.name if lane else "")
            label = f"{ways[-1] or 'Off the lanes'}, {count(squares, 'square')}"
            label += f", {_TRAFFIC_WORDS[traffic]}"
            working.append(
                Line("Time", label, f"{'+' * bool(hours)}{number(stretch)} h", "estimate")
            )
            hours += stretch
    traffics = {lane.traffic if lane else "never" for lane, _ in stretches}
    crossing, lines = _crossing(rules, a.region, b.region, off_routes=traffics != {"major"})
    lanes = list(dict.fromkeys(filter(None, ways)))
    way = f"along the {lanes[0]}" if len(lanes) == 1 else f"along {len(lanes)} lanes"
    return Standard(
        hours + crossing,
        way if lanes else "off the lanes",
        working + lines,
        track,
        well_travelled=traffics <= set(_WELL_TRAVELLED),
        estimated=True,
    )


def rule_of_thumb(rules: D6Rules, a: World, b: World) -> str:
    rows = [rules.chart_region(world.region) for world in (a, b)]
    apart = abs(CHART_REGIONS.index(rows[0]) - CHART_REGIONS.index(rows[1])) if all(rows) else 0
    if a.sector and a.sector == b.sector:
        thumb = "within a sector, a few hours to a few days"
    elif apart > 2 or squares_between(a.square, b.square) > 8:
        thumb = "across the galaxy in one jump, several weeks to several months"
    elif apart:
        thumb = "to a nearby region, several days to weeks"
    else:
        thumb = "within a region, a few hours to a few days"
    return f"The duration is an estimate. The text's rule of thumb: {thumb}."


def _stretches(
    space: Space, a: World, b: World, path: Sequence[int]
) -> tuple[list[tuple[Lane | None, Fraction | int]], Track]:
    """Each stretch's lane and squares, and the track that they make."""
    galaxy, stretches = space.galaxy, list[tuple[Lane | None, Fraction | int]]()
    places, squares = [a.id], [a.square]
    here, off_lanes = a.index, False
    for at, stop in enumerate((*path, b.index)):
        is_end = at == len(path)
        if stop == OFF_LANES and not is_end:
            off_lanes = True
            continue
        if lane := None if off_lanes else space.lane_between(here, stop):
            stretches.append((lane, space.squares_apart(here, stop)))
            places.append(galaxy.columns["id"][stop])
            squares.append(galaxy.squares[stop])
        else:
            start = a if len(places) == 1 else galaxy.world(here)
            end = b if is_end else galaxy.world(stop)
            stretches.append((None, space.open_squares(start.square, end.square) or LEAST_SQUARES))
            crossed = space.open_track(start, end)
            places += crossed.places[1:]
            squares += crossed.squares[1:]
        here, off_lanes = stop, False
    lanes = {lane.id: lane for lane, _ in stretches if lane}
    return stretches, Track(tuple(places), tuple(squares), tuple(lanes.values()))


def _crossing(rules: D6Rules, a: str, b: str, *, off_routes: bool) -> tuple[Fraction, list[Line]]:
    rows = rules.chart_region(a), rules.chart_region(b)
    if bool(a) != bool(b):
        return Fraction(0), [Line("Time", "Regional chart: a region is unknown", "+0 h", "ruling")]
    if not (hours := rules.crossing_hours(*rows, off_routes=off_routes)):
        return hours, []
    basis = rules.basis(
        "regions", "text" if rows == (a, b) else rules.basis("other_regions", "ruling")
    )
    if off_routes:
        basis = rules.basis("regional_figure", basis)
    return hours, [
        Line("Time", f"Regional chart, {rows[0]} to {rows[1]}", f"+{number(hours)} h", basis)
    ]
