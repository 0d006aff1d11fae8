"""Choosing a jump's standard duration: the GM's, a known one, or an estimate."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from navicomp.atlas.chart import Avoid
from navicomp.atlas.galaxy.grid import squares_between
from navicomp.atlas.galaxy.space import Space
from navicomp.atlas.galaxy.worlds import World
from navicomp.core.clock import MINUTE, duration
from navicomp.core.errors import BadInput, NoCourse
from navicomp.core.messages import OptionRef, options_listed
from navicomp.core.names import pick
from navicomp.core.numbers import count, number
from navicomp.core.results import Basis, Line
from navicomp.games.d6.estimates import (
    LEAST_SQUARES,
    TRAFFIC_WORDS,
    WELL_TRAVELLED,
    Standard,
    basis_of,
    crossing,
    estimate,
    rule_of_thumb,
    squares_in_words,
)
from navicomp.games.d6.gazetteer import borrowed_standard, known_standard
from navicomp.games.d6.model import D6State
from navicomp.games.d6.records import D6Scene
from navicomp.games.d6.rulebook import D6Rules
from navicomp.games.d6.scouting import scouting_standard


class Durations:
    """The standard durations between worlds, under one trip's orders and what it must avoid."""

    def __init__(self, scene: D6Scene, state: D6State, avoid: Avoid = frozenset()) -> None:
        self.scene, self.state, self._avoid = scene, state, avoid
        self.runs = self._runs_on_chart()
        # Where an estimate may go, unless it is between two worlds of a run.
        self.space = self._space(avoid)

    def between(self, a: World, b: World, path: Sequence[int] | None = None) -> Standard:
        """Return the standard duration between two worlds, along `path` if that is found."""
        scene, state, rules = self.scene, self.state, self.scene.rules
        if state.orders.has_own_duration:
            return self._as_told(a, b)
        space, open_space = self._space(self._avoid, a, b), self._space(frozenset(), a, b)
        found = estimate(rules, space, a, b, path)
        usual = found if space is open_space else estimate(rules, open_space, a, b)
        followed = (self.runs[lane.id].name for lane in found.track.lanes if lane.id in self.runs)
        run = next(followed, None)
        if known := known_standard(scene, a, b) or self._borrowed(a, b, usual):
            known = _with_detour(state, known, found, usual)
            return known._replace(run=run) if known.estimated else known
        if state.orders.traffic:
            found, usual = (_straight(rules, state, each, a, b) for each in (space, open_space))
            run = None
        if not rules.gazetteer:
            unused = Line("Time", "The Gazetteer is not in use", "", "house rule")
            found = found._replace(working=[*found.working, unused])
        # What is saved must hold on a later trip, which may have nothing to avoid.
        return found._replace(
            worth_saving=usual.hours,
            by_traffic=usual.by_traffic,
            notes=[rule_of_thumb(rules, a, b)],
            run=run,
        )

    def short_way(self, world: World, lender: World) -> Standard:
        """Return the estimate from a world to the one whose Gazetteer figures it borrows."""
        return estimate(self.scene.rules, self._space(frozenset(), world, lender), world, lender)

    def _borrowed(self, a: World, b: World, estimated: Standard) -> Standard | None:
        borrowed = borrowed_standard(self.scene, a, b, self.short_way)
        return borrowed if borrowed and borrowed.hours < estimated.hours else None

    def _as_told(self, a: World, b: World) -> Standard:
        rules, orders, track = self.scene.rules, self.state.orders, self.space.open_track(a, b)
        if orders.scout and orders.hours_left is None and orders.squares is None:
            if (squares := self.space.open_squares(a.square, b.square)) is None:
                raise NoCourse(f"the squares to avoid wall {a.name} off from {b.name}")
            return scouting_standard(rules, Fraction(squares))._replace(track=track)
        told = bare_standard(rules, self.state, a, b)._replace(track=track)
        if orders.scout and orders.hours_left is not None:
            return told._replace(rolls=max(squares_between(a.square, b.square), 1))
        if orders.by_micro_jumps or orders.hours_left is not None:
            return told
        return told if known_standard(self.scene, a, b) else told._replace(worth_saving=told.hours)

    def _runs_on_chart(self) -> dict[str, "ChartedRun"]:
        """Return the runs that are also lanes, by the lane's id."""
        lanes = {name: self.scene.chart.lookup_lane(name) for name in self.scene.rules.runs}
        return {
            lane.id: ChartedRun(name, frozenset().union(*lane.paths))
            for name, lane in lanes.items()
            if lane
        }

    def _space(self, avoid: Avoid, *ends: World) -> Space:
        """Return the galaxy with each run closed that is not asked for, nor has both ends on it."""
        asked = run_named(self.scene.rules, self.state.orders.run)
        closed = {
            ("lane", lane)
            for lane, run in self.runs.items()
            if run.name != asked and not (ends and all(end.index in run.worlds for end in ends))
        }
        return Space.of(self.scene.chart, avoid | closed)


class ChartedRun(NamedTuple):
    """A route of several rolls, with the indices of the worlds on its lane."""

    name: str
    worlds: frozenset[int]


def run_named(rules: D6Rules, written: str | None) -> str | None:
    """Return the full name of a run, if one was written."""
    if not written:
        return None
    runs = rules.runs
    names = {name: name for name in runs} | {name.removesuffix(" Run"): name for name in runs}
    return pick("run", written, names, f"The rules know the {', '.join(runs)}.")


def bare_standard(
    rules: D6Rules, state: D6State, a: World | None = None, b: World | None = None
) -> Standard:
    """Return the standard duration that the GM's own figures give."""
    if state.orders.micro:
        return _micro(rules, state, a, b)
    if (hours := state.orders.hours_left) is not None:
        line = Line("Time", "What is left of the jump", f"{number(hours)} h", "estimate")
        return Standard(hours, "the rest of the jump", [line], estimated=True)
    if state.orders.scout:
        if state.orders.squares is None:
            raise BadInput("name two worlds, or give the distance with ", OptionRef("squares"))
        return scouting_standard(rules, state.orders.squares)
    if hours := state.orders.hours:
        working = [Line("Time", "Standard duration", f"{number(hours)} h", "GM")]
    elif state.orders.squares is not None:
        squares = max(state.orders.squares, LEAST_SQUARES)
        hours = squares * rules.hours_per_square
        label = f"{squares_in_words(squares)}, at {number(rules.hours_per_square)} h a square"
        basis = rules.basis("hours_per_square", "estimate")
        working = [Line("Time", label.capitalize(), f"{number(hours)} h", basis)]
    else:
        raise BadInput("name two worlds, or give the standard duration with ", OptionRef("hours"))
    plain = hours
    if traffic := state.orders.traffic:
        hours *= rules.traffic_factor(traffic)
        label, basis = TRAFFIC_WORDS[traffic].capitalize(), rules.basis(f"traffic.{traffic}")
        working.append(Line("Time", label, f"+{rules.traffic[traffic]}%", basis))
    off_routes = traffic not in (None, "major")
    chart, lines = crossing(rules, *_regions(state, a, b), off_routes=off_routes)
    return Standard(
        hours + chart,
        "one jump",
        working + lines,
        well_travelled=traffic in WELL_TRAVELLED,
        estimated=not state.orders.hours,
        by_traffic=((traffic, plain),) if traffic and not state.orders.hours else (),
        notes=[rule_of_thumb(rules, a, b)] if a and b and not state.orders.hours else [],
    )


def _regions(state: D6State, a: World | None, b: World | None) -> tuple[str, str]:
    """The GM's own hours take the regional chart only if a region is named too."""
    named = state.orders.from_region or "", state.orders.to_region or ""
    if a and b and (any(named) or not state.orders.hours):
        return a.region, b.region
    if any(named) and not all(named):
        raise BadInput("the regional chart needs both ", options_listed("from_region", "to_region"))
    return named


def _micro(rules: D6Rules, state: D6State, a: World | None, b: World | None) -> Standard:
    hours = state.orders.hours or rules.micro_minutes * MINUTE
    basis: Basis = "GM" if state.orders.hours else rules.basis("micro_minutes", "ruling")
    notes = []
    if a and b and (apart := squares_between(a.square, b.square)):
        notes.append(
            f"A micro jump is for very short distances; this one is {count(apart, 'square')}."
        )
    line = Line("Time", "Micro jump", duration(hours), basis)
    return Standard(hours, "a micro jump", [line], notes=notes)


def _straight(rules: D6Rules, state: D6State, space: Space, a: World, b: World) -> Standard:
    """The GM's traffic describes a direct route, whatever lanes are charted."""
    squares = Fraction(space.open_squares(a.square, b.square) or 0)
    standard = bare_standard(
        rules, replace(state, orders=replace(state.orders, squares=squares)), a, b
    )
    return standard._replace(track=space.open_track(a, b))


def _with_detour(state: D6State, known: Standard, found: Standard, usual: Standard) -> Standard:
    """Return a known duration, flown along the estimate's track. `usual` avoids nothing."""
    if known.estimated and known.hours == usual.hours:
        known = known._replace(by_traffic=usual.by_traffic)
    busy = state.orders.traffic in WELL_TRAVELLED if state.orders.traffic else found.well_travelled
    known = known._replace(track=found.track, well_travelled=busy)
    if state.orders.traffic or state.orders.from_region or state.orders.to_region:
        known = known._replace(notes=["This duration already includes traffic and regions."])
    if (detour := found.hours - usual.hours) <= 0:
        return known
    line = Line(
        "Time", "Going round what is avoided", f"+{number(detour)} h", basis_of(found, usual)
    )
    return known._replace(
        hours=known.hours + detour, working=[*known.working, line], estimated=True
    )
