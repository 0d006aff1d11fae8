"""The astrogation check: its difficulty, its odds, and the chance of each delay."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from navicomp.dice.steps import StepRoll, Total
from navicomp.engine.timing import fixed_hours
from navicomp.games.serenity.model import SerenityState
from navicomp.games.serenity.resolve import OUTCOMES, delay_percent, resolve_flight, verdict
from navicomp.games.serenity.rulebook import SerenityRules


@dataclass(frozen=True)
class Odds:
    """The chances of a check. `success` includes `extraordinary`."""

    success: float
    extraordinary: float
    botch: float


def difficulty_of(rules: SerenityRules, state: SerenityState, base_hours: Fraction) -> int:
    if state.orders.difficulty is not None:
        return state.orders.difficulty
    difficulty = base_hours // rules.figures.difficulty_divisor
    return min(difficulty, rules.difficulty_cap or difficulty)


@lru_cache(maxsize=256)
def rolls(dice: StepRoll) -> list[tuple[Total, float]]:
    """Return each roll that the dice can make, and its chance."""
    totals = dice.totals()
    ways = [
        ways - (total == dice.botch_total) for total, ways in enumerate(totals.ways, totals.low)
    ]
    found = [(Total(t), n / totals.all_ways) for t, n in enumerate(ways, totals.low) if n]
    return [(Total(dice.botch_total, botch=True), 1 / totals.all_ways), *found]


@lru_cache(maxsize=1024)
def delays(rules: SerenityRules, dice: StepRoll, difficulty: int) -> list[tuple[Fraction, float]]:
    """Return each factor that a check can put on the time, and its chance."""
    if not difficulty:
        return [(Fraction(1), 1.0)]
    chances: dict[Fraction, float] = defaultdict(float)
    for roll, chance in rolls(dice):
        flight = resolve_flight(Fraction(1), delay_percent(rules, roll, difficulty))
        chances[fixed_hours(flight.steps)] += chance
    return list(chances.items())


@lru_cache(maxsize=4096)
def odds_against(rules: SerenityRules, dice: StepRoll, difficulty: int) -> Odds:
    if not difficulty:
        return Odds(1.0, 0.0, 0.0)
    chances = dict.fromkeys(OUTCOMES, 0.0)
    for roll, chance in rolls(dice):
        chances[verdict(rules, roll, difficulty)] += chance
    extraordinary = chances["extraordinary_success"]
    return Odds(chances["success"] + extraordinary, extraordinary, chances["botch"])
