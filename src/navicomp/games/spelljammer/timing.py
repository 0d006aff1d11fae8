"""How long a Spelljammer course can take, and whether the spell points last."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from math import ceil, log, log1p

from navicomp.core.errors import BadInput
from navicomp.core.messages import Message, OptionRef
from navicomp.engine.timing import NEVER, Case, Series, Span, Spread, fixed, until_passed
from navicomp.games.spelljammer.helm import helm_points
from navicomp.games.spelljammer.legs import SpelljammerCourse, SpelljammerLeg
from navicomp.games.spelljammer.model import SpelljammerState
from navicomp.games.spelljammer.resolve import can_pay, overpower_cost
from navicomp.games.spelljammer.rulebook import SpelljammerRules

OUT_OF_POINTS = "out of spell points"
_NEGLIGIBLE = 1e-17
_MOST_STEPS = 1_000_000

# For each number of spell points left, the chance of each number of rounds spent.
_States = dict[int, dict[int, float]]


def timing(
    rules: SpelljammerRules, state: SpelljammerState, course: SpelljammerCourse
) -> tuple[Span, list[str]]:
    """Return the time to arrive, and what it assumes."""
    flight, power = fixed(course.flight_hours()), list(_power(rules, state, course))
    assumes: list[str] = []
    if course.hours is None:
        hint = (" Give ", OptionRef("astral_speed"), " for the flight too.")
        assumes.append(Message("Only the plotting is counted.", hint=hint))
    if state.orders.fed_by == "pilot":
        if not can_pay(state.ship.pilot_points, sum(power)):
            return Spread([], {OUT_OF_POINTS: 1.0}), assumes
        power = [0] * len(power)
    if not all(leg.ranking_chance for leg in course.legs):
        return Spread([], {NEVER: 1.0}), assumes
    if (points := state.navigator.spell_points) is None or not rules.spell_points["attempt"]:
        assumes.insert(0, "The spell points are taken to last.")
    elif points < sum(power) + sum(_most_points(rules, leg) for leg in course.legs):
        return Series([_counting_points(rules, state, course, power), flight]), assumes
    return Series([*(plotting(rules, leg) for leg in course.legs), flight]), assumes


def _most_points(rules: SpelljammerRules, leg: SpelljammerLeg) -> int:
    """Return more spell points than a plot has any real chance of taking."""
    failures = ceil(log(_NEGLIGIBLE) / log1p(-p)) if (p := leg.ranking_chance) < 1 else 0
    extra = max(points for _, points in _ways_in(rules, leg))
    return (failures + 1) * rules.spell_points["attempt"] + extra


def plotting(rules: SpelljammerRules, leg: SpelljammerLeg) -> Span:
    """Return the time until a plot is entered, trying again after each failure."""
    attempt = leg.rounds * rules.round_hours
    return until_passed(fixed(attempt, 1 - leg.ranking_chance), fixed(attempt, leg.ranking_chance))


def _power(
    rules: SpelljammerRules, state: SpelljammerState, course: SpelljammerCourse
) -> Iterator[int]:
    """Yield the points fed to the helm on each leg."""
    hours, fed = Fraction(0), 0
    for leg in course.legs:
        hours += leg.hours or 0
        needed = helm_points(rules, state.ship, hours) or 0
        yield needed - fed
        fed = needed


def _counting_points(
    rules: SpelljammerRules, state: SpelljammerState, course: SpelljammerCourse, power: list[int]
) -> Spread:
    """Return the plotting time, following each attempt since its cost may rule out the next."""
    states: _States = {state.navigator.spell_points or 0: {0: 1.0}}
    attempt, short, steps = rules.spell_points["attempt"], 0.0, 0
    for leg, fed in zip(course.legs, power, strict=True):
        trying, states = states, defaultdict(lambda: defaultdict(float))
        ways_in = _ways_in(rules, leg)
        while trying:
            left = max(trying)
            spent = trying.pop(left)
            left -= 0 if leg.entered else attempt
            if (steps := steps + len(spent)) > _MOST_STEPS:
                raise BadInput(
                    "cannot be counted down over so many attempts; leave it out",
                    field="spell_points",
                )
            if left < 0:
                short += sum(spent.values())
                continue
            ways = [(p, extra) for p, extra in ways_in if extra <= left]
            fails = max(1 - sum(p for p, _ in ways), 0.0)
            for rounds, chance in spent.items():
                for p, extra in ways:
                    if left - extra < fed:
                        short += chance * p
                    elif chance * p > _NEGLIGIBLE:
                        states[left - extra - fed][rounds + leg.rounds] += chance * p
                if chance * fails > _NEGLIGIBLE:
                    trying.setdefault(left, defaultdict(float))[rounds + leg.rounds] += (
                        chance * fails
                    )
    by_rounds: dict[int, float] = defaultdict(float)
    for spent in states.values():
        for rounds, chance in spent.items():
            by_rounds[rounds] += chance
    cases = [Case(chance, rounds * rules.round_hours) for rounds, chance in by_rounds.items()]
    return Spread(cases, {OUT_OF_POINTS: short} if short > 1e-12 else {})


def _ways_in(rules: SpelljammerRules, leg: SpelljammerLeg) -> list[tuple[float, int]]:
    """Return the chance of each result that enters a plot, with the extra points that it takes."""
    if not (leg.checks and leg.odds):
        return [(1.0, 0)]
    ways = [(leg.odds.success, 0)]
    for result, chance in (("near_success", leg.odds.near), ("partial_success", leg.odds.partial)):
        if (points := overpower_cost(rules, leg, result)) is not None:
            ways.append((chance, points))
    return ways
