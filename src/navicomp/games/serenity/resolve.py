"""What a Serenity roll leads to. Play, the odds and the forecast all get it from here."""

from fractions import Fraction

from navicomp.dice.steps import Total
from navicomp.engine.flight import Step
from navicomp.engine.steps import Arrive, Outcome, Travel
from navicomp.games.serenity.rulebook import SerenityRules

# From worst to best.
OUTCOMES = ("botch", "failure", "success", "extraordinary_success")


def verdict(rules: SerenityRules, roll: Total, difficulty: int) -> str:
    """Return which of the `OUTCOMES` a roll is."""
    if roll.botch or roll.total < difficulty:
        return "botch" if roll.botch else "failure"
    beaten = roll.total - difficulty >= rules.figures.extraordinary
    return "extraordinary_success" if beaten else "success"


def missed_by(roll: Total, difficulty: int) -> int:
    """Return how far a roll falls short. A botch misses by at least 1."""
    return max(difficulty - roll.total, int(roll.botch))


def delay_percent(rules: SerenityRules, roll: Total, difficulty: int) -> Fraction:
    """Return the percent that a roll adds to the time, which is 0 except by house rule."""
    return Fraction(rules.delay_per_point * missed_by(roll, difficulty))


def resolve_flight(hours: Fraction, delay: Fraction) -> Outcome:
    """Return the flight of a leg of so many hours, which a miss has slowed by `delay` percent."""
    steps: list[Step] = [Travel("In flight", hours, 100 / (100 + delay))]
    if delay:
        steps.append(Travel("Lost to the miss", hours * delay / 100))
    return Outcome([*steps, Arrive()])
