"""How long an FFG course can take, summed from the same outcomes that a jump plays."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from navicomp.core.errors import BadInput
from navicomp.dice.narrative import Pool
from navicomp.dice.symbols import Roll, Symbols
from navicomp.engine.steps import Outcome, RolledDelay
from navicomp.engine.timing import (
    Case,
    Either,
    Series,
    Span,
    Spread,
    fixed_hours,
    one_of,
    until_passed,
)
from navicomp.games.ffg.legs import FfgCourse, FfgLeg
from navicomp.games.ffg.model import FfgOrders
from navicomp.games.ffg.resolve import arrival, departure, resolve_calculation, resolve_hyperspace
from navicomp.games.ffg.rulebook import FfgRules
from navicomp.games.ffg.spending import POLICY_WORDS, Spending, Totals, most_spent

# Drop-outs whose minutes can differ by more than this are too slow to add up exactly.
_WIDEST_DROP_OUTS = 600
# Every result of a pool is spent, and the results grow with the square of its dice.
_MOST_DICE = 20


class _Terms(NamedTuple):
    """All that decides what a roll of the dice comes to on a leg."""

    rules: FfgRules
    policy: str
    turns: Fraction | int
    jumps: int
    on_route: bool
    symbols: Symbols

    def spending(self, roll: Roll) -> Spending:
        spending = Spending(self.rules, roll, self.turns, self.jumps, self.on_route)
        spending.follow(self.policy)
        return spending


class _Ending(NamedTuple):
    """Rolls that agree in these take the same time, so that only one of them is resolved."""

    ship_jumps: bool
    ends_short: str | None
    totals: Totals


def timing(rules: FfgRules, orders: FfgOrders, course: FfgCourse) -> tuple[Span, list[str]]:
    """Return the time to arrive, and what it assumes."""
    _refuse_large_pools(course.legs)
    spans: list[Span] = []
    for leg in course.legs:
        spans.append(_leg(rules, orders, leg, leg.hours))
        if realspace := [*departure(rules, orders, leg), *arrival(rules, orders, leg)]:
            spans.append(one_of([(1.0, realspace)]))
    return Series(spans), [POLICY_WORDS[orders.policy or "time"]]


def getaway(rules: FfgRules, orders: FfgOrders, leg: FfgLeg) -> Span:
    """Return the calculation time until the ship jumps, rolling again after each failure."""
    _refuse_large_pools([leg])
    return _leg(rules, orders, leg, None)


def _refuse_large_pools(legs: Sequence[FfgLeg]) -> None:
    if (dice := max(sum(leg.pool) for leg in legs)) > _MOST_DICE:
        raise BadInput(f"a forecast takes pools of at most {_MOST_DICE} dice, and one has {dice}")


def _leg(rules: FfgRules, orders: FfgOrders, leg: FfgLeg, hours: Fraction | None) -> Span:
    policy, minutes = orders.policy or "time", rules.figures.drop_out_minutes
    if hours and (leg.jumps - 1) * minutes.number * (minutes.sides - 1) > _WIDEST_DROP_OUTS:
        raise BadInput(
            f"{leg.jumps - 1:,} drop-outs of {minutes} minutes are too many to forecast; "
            "use fewer jumps or smaller dice"
        )
    terms = _Terms(rules, policy, leg.exact_turns, leg.jumps, bool(leg.route), leg.symbols)
    repeated = _until_passed(terms, leg.retry_pool, hours)
    if leg.retry_pool == leg.pool:
        return repeated
    failure, otherwise = _attempt(terms, leg.pool, hours)
    return Either([otherwise, Series([failure, repeated])])


# Legs that are alike get the same span, which is then summed only once.
@lru_cache(maxsize=512)
def _until_passed(terms: _Terms, pool: Pool, hours: Fraction | None) -> Span:
    return until_passed(*_attempt(terms, pool, hours))


@lru_cache(maxsize=512)
def _attempt(terms: _Terms, pool: Pool, hours: Fraction | None) -> tuple[Spread, Spread]:
    """Return the time of an attempt that fails, and of one that does not.

    With no hours, only the calculation is counted.
    """
    failed, flown = [], []
    lost: dict[str, float] = defaultdict(float)
    # Each part of the time depends on one of the totals, which many rolls share.
    calculations: dict[tuple[bool, int], tuple[Outcome, Fraction]] = {}
    travel: dict[Fraction, Fraction] = {}
    realigning: dict[int, Case] = {}
    for (ship_jumps, ends_short, totals), (chance, roll) in _endings(terms, pool).items():
        if (turns := (ship_jumps, totals.turns)) not in calculations:
            outcome = resolve_calculation(terms.rules, terms.spending(roll))
            calculations[turns] = outcome, fixed_hours(outcome.steps)
        outcome, calculating = calculations[turns]
        if outcome.ending == "stays":
            failed.append(Case(chance, calculating))
        elif hours is None:
            flown.append(Case(chance, calculating))
        elif ends_short:
            lost[ends_short] += chance
        else:
            if totals.time not in travel or totals.drop_outs not in realigning:
                flight = resolve_hyperspace(terms.rules, hours, terms.spending(roll))
                travel[totals.time] = fixed_hours(flight.steps)
                realigning[totals.drop_outs] = _drop_outs(flight)
            hours_in_all = calculating + travel[totals.time]
            flown.append(realigning[totals.drop_outs]._replace(chance=chance, hours=hours_in_all))
    return Spread(failed), Spread(flown, lost)


@lru_cache(maxsize=512)
def _endings(terms: _Terms, pool: Pool) -> dict[_Ending, tuple[float, Roll]]:
    """Return each way that an attempt can end, with its chance and one roll that ends so."""
    # NumPy is slow to load, and a plain plot never gets here.
    from navicomp.dice.joint import joint_odds

    # How badly a check fails changes nothing, and nor do symbols that the policy cannot use.
    triumphs, despairs = (
        most_spent(terms.rules, terms.policy, name) for name in ("triumph", "despair")
    )
    likely = joint_odds(pool, terms.symbols).folded(triumphs, despairs).likely()
    by_roll: dict[Roll, float] = defaultdict(float)
    # Nor do more successes, once some go unspent. The fewest successes come first.
    enough: dict[tuple[int, ...], Roll] = {}
    for roll, chance in likely:
        if (others := roll[1:]) not in enough and _ending(terms, roll)[1]:
            enough[others] = roll
        by_roll[enough.get(others, roll)] += chance
    endings: dict[_Ending, tuple[float, Roll]] = {}
    for roll, chance in by_roll.items():
        ending = _ending(terms, roll)[0]
        so_far, example = endings.get(ending, (0.0, roll))
        endings[ending] = so_far + chance, example
    return endings


@lru_cache(maxsize=65536)
def _ending(terms: _Terms, roll: Roll) -> tuple[_Ending, bool]:
    """Return how a roll ends, and whether it has successes to spare."""
    spending = terms.spending(roll)
    ending = _Ending(spending.ship_jumps, spending.ends_short, spending.totals())
    return ending, roll.succeeds and spending.has_to_spare("success")


def _drop_outs(flight: Outcome) -> Case:
    """Return the time of a flight's drop-outs, which are its only rolled delays."""
    drop_outs = [step for step in flight.steps if isinstance(step, RolledDelay)]
    if not drop_outs:
        return Case(1.0, Fraction(0))
    each = drop_outs[0]
    return Case(1.0, Fraction(0), each.dice.times(len(drop_outs)).totals(), each.unit)
