"""Choosing a jump's standard duration: the GM's, a known one, or an estimate."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from navicomp.atlas.galaxy.chart import World
from navicomp.atlas.galaxy.grid import squares_between
from navicomp.atlas.galaxy.space import Space
from navicomp.core.clock import MINUTE, duration
from navicomp.core.errors import BadInput
from navicomp.core.messages import OptionRef, options_listed
from navicomp.core.numbers import count, number
from navicomp.core.results import Basis, Line
from navicomp.games.d6.estimates import (
    LEAST_SQUARES,
    TRAFFIC_WORDS,
    WELL_TRAVELLED,
    Standard,
    crossing,
    estimate,
    rule_of_thumb,
    squares_in_words,
)
from navicomp.games.d6.gazetteer import known_standard
from navicomp.games.d6.model import D6State
from navicomp.games.d6.records import D6Scene
from navicomp.games.d6.rulebook import D6Rules


def standard_of(
    scene: D6Scene,
    state: D6State,
    space: Space,
    a: World,
    b: World,
    path: Sequence[int] | None = None,
) -> Standard:
    """Return the standard duration between two worlds, along `path` if that is already found."""
    rules, known = scene.rules, known_standard(scene, a, b)
    if state.orders.has_own_duration:
        told = bare_standard(rules, state, a, b)._replace(track=space.open_track(a, b))
        is_new = not (known or state.orders.micro or state.orders.hours_left is not None)
        return told._replace(worth_saving=told.hours if is_new else None)
    found = estimate(rules, space, a, b, path)
    open_space = Space.of(scene.chart, frozenset())
    usual = found if space is open_space else estimate(rules, open_space, a, b)
    if known:
        return _with_detour(state, known, found, found.hours - usual.hours)
    if state.orders.traffic:
        found, usual = (_straight(rules, state, each, a, b) for each in (space, open_space))
    if not rules.gazetteer:
        unused = Line("Time", "The Gazetteer is not in use", "", "house rule")
        found = found._replace(working=[*found.working, unused])
    # What is saved must hold on a later trip, which may have nothing to avoid.
    return found._replace(worth_saving=usual.hours, notes=[rule_of_thumb(rules, a, b)])


def bare_standard(
    rules: D6Rules, state: D6State, a: World | None = None, b: World | None = None
) -> Standard:
    """Return the standard duration that the GM's own figures give."""
    if state.orders.micro:
        return _micro(rules, state, a, b)
    if (hours := state.orders.hours_left) is not None:
        line = Line("Time", "What is left of the jump", f"{number(hours)} h", "estimate")
        return Standard(hours, "the rest of the jump", [line], estimated=True)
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


def _with_detour(state: D6State, known: Standard, found: Standard, detour: Fraction) -> Standard:
    """Return a known duration, flown along the estimate's track."""
    busy = state.orders.traffic in WELL_TRAVELLED if state.orders.traffic else found.well_travelled
    known = known._replace(track=found.track, well_travelled=busy)
    if state.orders.traffic or state.orders.from_region or state.orders.to_region:
        known = known._replace(notes=["This duration already includes traffic and regions."])
    if detour <= 0:
        return known
    line = Line("Time", "Going round what is avoided", f"+{number(detour)} h", "estimate")
    return known._replace(
        hours=known.hours + detour, working=[*known.working, line], estimated=True
    )
