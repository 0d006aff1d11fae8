"""How long a D6 course can take, from the same tables that a jump plays by."""

from collections import defaultdict
from fractions import Fraction

from navicomp.core.clock import DAY
from navicomp.engine.timing import (
    NEVER,
    Case,
    Either,
    Series,
    Span,
    Spread,
    fixed,
    until_passed,
)
from navicomp.games.d6.flying import ENDS_SHORT
from navicomp.games.d6.legs import D6Course, D6Leg
from navicomp.games.d6.requests import D6Trip
from navicomp.games.d6.rulebook import D6Rules


def timing(rules: D6Rules, request: D6Trip, course: D6Course) -> tuple[Span, list[str]]:
    """Built from the last leg back, since mynocks picked up on one leg slow all the rest."""
    delay = Spread([Case(1.0, Fraction(0), rules.figures.mynock_days.totals(), DAY)])
    clean: Span = fixed(Fraction(0))
    infested: Span = clean
    for leg in reversed(course.legs):
        calculating, flown, with_mynocks = _leg(rules, request, leg)
        slowed = Series([delay, infested])
        clean = Series(
            [calculating, Either([Series([flown, clean]), Series([with_mynocks, slowed])])]
        )
        infested = Series([calculating, Either([flown, with_mynocks]), slowed])
    assumes = ["No Character Points are spent after a roll, and a malfunction does no damage."]
    return infested if request.mynocks else clean, assumes


def getaway(rules: D6Rules, request: D6Trip, course: D6Course) -> Span:
    return _leg(rules, request, course.legs[0])[0]


def _leg(rules: D6Rules, request: D6Trip, leg: D6Leg) -> tuple[Span, Spread, Spread]:
    """The time to get away, then the flights that pick up no mynocks and those that do."""
    dice, difficulty = request.dice(rules), leg.difficulty
    misses = range(1, rules.figures.no_jump_miss)
    if not (jumps := dice.at_least(difficulty - len(misses))):
        return Spread([], {NEVER: 1.0}), fixed(leg.hours), Spread([])
    calculating = until_passed(
        fixed(leg.calculation_hours, 1 - jumps), fixed(leg.calculation_hours, jumps)
    )
    table: dict[str, float] = defaultdict(float)
    for roll, chance in rules.figures.mishap_dice.totals():
        table[rules.mishap(roll)] += chance
    success = dice.at_least(difficulty) / jumps
    flown = [Case(success + (1 - success) * table["malfunction"], leg.hours)]
    for miss in misses:
        chance = (dice.at_least(difficulty - miss) - dice.at_least(difficulty - miss + 1)) / jumps
        radiation = rules.figures.radiation_hours.times(miss).totals()
        flown.append(Case(chance * table["radiation"], leg.hours, radiation))
    lost = {reason: (1 - success) * table[mishap] for mishap, reason in ENDS_SHORT.items()}
    return calculating, Spread(flown, lost), fixed(leg.hours, (1 - success) * table["mynocks"])
