"""One plot: its mode, its modifiers, and the odds and cost of getting it entered."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import ceil, inf
from typing import NamedTuple

from navicomp.dice.percentile import Percentile
from navicomp.games.spelljammer.model import SpelljammerState
from navicomp.games.spelljammer.rulebook import SpelljammerRules

OVERPOWERED = ("near_success", "partial_success")
_LEAST_CHANCE = 0.01 - 1e-12


@dataclass(frozen=True)
class Odds:
    """The chances of one roll. `success` and `failure` include the absolute results too."""

    success: float
    near: float
    partial: float
    failure: float


class Prospect(NamedTuple):
    """The chance that one attempt enters the plot, and the spell points expected until one does."""

    odds: Odds
    entered: float
    spell_points: float

    @property
    def can_succeed(self) -> bool:
        """Whether one try in a hundred enters it. An open-ended roll's rarer luck is left out."""
        return self.entered >= _LEAST_CHANCE


class Astrogator(NamedTuple):
    """All that a plot depends on but its own distance and destination."""

    rules: SpelljammerRules
    rank: int
    bonus: int
    rounds: int
    overpowers: bool
    limit: Fraction | None

    @classmethod
    def of(cls, rules: SpelljammerRules, state: SpelljammerState) -> "Astrogator":
        """Return the astrogator who plots this trip."""
        rounds = min(state.orders.rounds or rules.figures.risky_rounds, rules.figures.risky_rounds)
        bonus = (state.navigator.bonus or 0) + state.orders.modifier
        overpowers = not state.orders.no_overpower
        rank, limit = state.navigator.plotting_rank, state.ship.astral_limit
        return cls(rules, rank, bonus, rounds, overpowers, limit)

    def mode(self, miles: Fraction, anchor: bool) -> str:
        safe = self.rules.row(self.rank).safe
        if not anchor:
            return "risky"
        return "safe" if isinstance(safe, str) or miles <= safe else "beyond"

    def free_miles(self, mode: str) -> Fraction:
        """Return how far a plot in a rolled mode reaches with no penalty."""
        row = self.rules.row(self.rank)
        return row.risky + Fraction(row.safe) if mode == "beyond" else row.risky

    def step_miles(self, mode: str) -> Fraction:
        """Return how much further a plot reaches for each penalty."""
        risky = self.rules.row(self.rank).risky
        return risky if mode == "beyond" else risky * self.rules.figures.risky_step_percent / 100

    def steps(self, mode: str, miles: Fraction) -> int:
        if mode == "safe":
            return 0
        return max(ceil((miles - self.free_miles(mode)) / self.step_miles(mode)), 0)

    def haste_steps(self, mode: str) -> int:
        figures = self.rules.figures
        return (
            (figures.risky_rounds - self.rounds) // figures.haste_rounds if mode == "risky" else 0
        )

    def modifier(self, mode: str, steps: int) -> int:
        return -self.rules.figures.penalty * (steps + self.haste_steps(mode))

    def rounds_for(self, mode: str) -> int:
        return self.rounds if mode == "risky" else 1

    def may_overpower(self, mode: str) -> bool:
        return mode != "risky" or self.rules.overpower_risky_plots

    def will_overpower(self, mode: str) -> bool:
        """Return whether the rules and the orders both let a near miss be overpowered."""
        return self.overpowers and self.may_overpower(mode)

    def prospect_of(self, miles: Fraction, anchor: bool, obstacle: int) -> Prospect:
        """Return the prospect of one plot of so many miles, with `obstacle` off its roll."""
        mode = self.mode(miles, anchor)
        return self.prospect(mode, self.modifier(mode, self.steps(mode, miles)) - obstacle)

    def prospect(self, mode: str, modifier: int) -> Prospect:
        if mode == "safe":
            return Prospect(Odds(1.0, 0.0, 0.0, 0.0), 1.0, self.rules.spell_points["attempt"])
        return _prospect(self.rules, self.bonus + modifier, self.will_overpower(mode))


@lru_cache(maxsize=4096)
def _prospect(rules: SpelljammerRules, added: int, overpowers: bool) -> Prospect:
    dice, costs = Percentile(rules.open_ended), rules.spell_points
    partial_up, near_up, success = (
        dice.at_least(rules.results[below] + 1 - added)
        for below in ("failure", "partial_success", "near_success")
    )
    near, partial, failure = (
        round(chance, 15) for chance in (near_up - success, partial_up - near_up, 1 - partial_up)
    )
    entered = partial_up if overpowers else success
    extra = near * costs["near_success"] + partial * costs["partial_success"] if overpowers else 0
    points = (costs["attempt"] + extra) / entered if entered else inf
    return Prospect(Odds(success, near, partial, failure), entered, points)
