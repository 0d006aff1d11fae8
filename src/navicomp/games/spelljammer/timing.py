"""How long a Spelljammer course can take, and whether the spell points last."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from navicomp.core.errors import BadInput
from navicomp.engine.timing import NEVER, Case, Series, Span, Spread, fixed, until_passed
from navicomp.games.spelljammer.helm import helm_points
from navicomp.games.spelljammer.legs import SpelljammerCourse, SpelljammerLeg
from navicomp.games.spelljammer.plots import Astrogator
from navicomp.games.spelljammer.requests import SpelljammerTrip
from navicomp.games.spelljammer.rulebook import SpelljammerRules

OUT_OF_POINTS = "out of spell points"
_NEGLIGIBLE = 1e-17
_MOST_STEPS = 1_000_000

# For each number of spell points left, the chance of each number of rounds spent.
_States = dict[int, dict[int, float]]


def timing(
    rules: SpelljammerRules, request: SpelljammerTrip, course: SpelljammerCourse
) -> tuple[Span, list[str]]:
    flight, power = fixed(course.hours or Fraction(0)), list(_power(rules, request, course))
    assumes = ["Only the plotting is counted; give --astral-speed for the flight too."]
    assumes *= course.hours is None
    if request.fed_by == "pilot":
        if request.pilot_points is not None and request.pilot_points < sum(power):
            return Spread([], {OUT_OF_POINTS: 1.0}), assumes
        power = [0] * len(power)
    if not all(leg.ranking_chance for leg in course.legs):
        return Spread([], {NEVER: 1.0}), assumes
    if request.spell_points is None or not rules.spell_points["attempt"]:
        steps = [plotting(rules, leg) for leg in course.legs]
        return Series([*steps, flight]), ["The spell points are taken to last.", *assumes]
    return Series([_counting_points(rules, request, course, power), flight]), assumes


def plotting(rules: SpelljammerRules, leg: SpelljammerLeg) -> Span:
    attempt = leg.rounds * rules.round_hours
    return until_passed(fixed(attempt, 1 - leg.ranking_chance), fixed(attempt, leg.ranking_chance))


def _power(
    rules: SpelljammerRules, request: SpelljammerTrip, course: SpelljammerCourse
) -> Iterator[int]:
    """The points fed to the helm on each leg."""
    hours, fed = Fraction(0), 0
    for leg in course.legs:
        hours += leg.hours or 0
        needed = helm_points(rules, request, hours) or 0
        yield needed - fed
        fed = needed


def _counting_points(
    rules: SpelljammerRules, request: SpelljammerTrip, course: SpelljammerCourse, power: list[int]
) -> Spread:
    """Every attempt in turn, since what one costs decides whether the next can be made."""
    states: _States = {request.spell_points or 0: {0: 1.0}}
    attempt, short, steps = rules.spell_points["attempt"], 0.0, 0
    for leg, fed in zip(course.legs, power, strict=True):
        trying, states = states, defaultdict(lambda: defaultdict(float))
        ways_in = _ways_in(rules, request, leg)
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


def _ways_in(
    rules: SpelljammerRules, request: SpelljammerTrip, leg: SpelljammerLeg
) -> list[tuple[float, int]]:
    """The results that enter a plot: the chance of each, and the extra points that it takes."""
    astrogator, costs = Astrogator.of(rules, request), rules.spell_points
    if not (leg.checks and leg.odds):
        return [(1.0, 0)]
    overpowered = [
        (leg.odds.near, costs["near_success"]),
        (leg.odds.partial, costs["partial_success"]),
    ]
    allowed = astrogator.overpowers and astrogator.may_overpower(leg.mode)
    return [(leg.odds.success, 0), *(overpowered if allowed else ())]
