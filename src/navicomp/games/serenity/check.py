"""The astrogation check: its difficulty, its odds, and what a miss costs."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from navicomp.dice.steps import StepRoll, Total
from navicomp.games.serenity.requests import SerenityTrip
from navicomp.games.serenity.rulebook import SerenityRules

# From worst to best.
OUTCOMES = ("botch", "failure", "success", "extraordinary_success")


@dataclass(frozen=True)
class Odds:
    """`success` includes `extraordinary`."""

    success: float
    extraordinary: float
    botch: float


def difficulty_of(rules: SerenityRules, request: SerenityTrip, base_hours: Fraction) -> int:
    if request.difficulty is not None:
        return request.difficulty
    difficulty = base_hours // rules.figures.difficulty_divisor
    return min(difficulty, rules.difficulty_cap or difficulty)


def verdict(rules: SerenityRules, roll: Total, difficulty: int) -> str:
    if roll.botch or roll.total < difficulty:
        return "botch" if roll.botch else "failure"
    beaten = roll.total - difficulty >= rules.figures.extraordinary
    return "extraordinary_success" if beaten else "success"


def missed_by(roll: Total, difficulty: int) -> int:
    """A botch fails whatever the difficulty, so it misses by at least 1."""
    return max(difficulty - roll.total, int(roll.botch))


def delay_factor(rules: SerenityRules, roll: Total, difficulty: int) -> Fraction:
    """What the time is multiplied by, which is 1 but for a house rule."""
    return 1 + Fraction(rules.delay_per_point * missed_by(roll, difficulty), 100)


@lru_cache(maxsize=256)
def rolls(dice: StepRoll) -> list[tuple[Total, float]]:
    totals = dice.totals()
    ways = [
        ways - (total == dice.botch_total) for total, ways in enumerate(totals.ways, totals.low)
    ]
    found = [(Total(t), n / totals.all_ways) for t, n in enumerate(ways, totals.low) if n]
    return [(Total(dice.botch_total, botch=True), 1 / totals.all_ways), *found]


@lru_cache(maxsize=1024)
def delays(rules: SerenityRules, dice: StepRoll, difficulty: int) -> list[tuple[Fraction, float]]:
    """Each factor that a check can put on the time, and its chance."""
    if not difficulty:
        return [(Fraction(1), 1.0)]
    chances: dict[Fraction, float] = defaultdict(float)
    for roll, chance in rolls(dice):
        chances[delay_factor(rules, roll, difficulty)] += chance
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
