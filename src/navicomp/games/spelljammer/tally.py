"""The running totals of a Spelljammer trip, and the result that reports them."""

from dataclasses import dataclass, field
from fractions import Fraction

from navicomp.core.results import INTERNAL
from navicomp.engine.flight import Flight
from navicomp.engine.trip import Trip
from navicomp.engine.voyage import Tally
from navicomp.games.spelljammer.helm import SpelljammerScene
from navicomp.games.spelljammer.legs import SpelljammerLeg
from navicomp.games.spelljammer.model import SpelljammerState


@dataclass(kw_only=True)
class SpelljammerTally(Tally):
    """`spell_points` went on plotting, and `helm_points` on powering the flight."""

    spell_points: int = 0
    helm_points: int = 0
    # The hours of flight that the helm's points cover.
    powered_hours: Fraction = field(default=Fraction(0), metadata=INTERNAL)
    # When the helm was last fed, and how long each of those points lasts.
    fed_at: Fraction = field(default=Fraction(0), metadata=INTERNAL)
    point_hours: Fraction = field(default=Fraction(0), metadata=INTERNAL)

    def figures(self) -> dict[str, str]:
        power = f", {self.helm_points} to power the helm" if self.helm_points else ""
        return {"Spell points": f"{self.spell_points} to plot{power}"}


@dataclass(kw_only=True)
class SpelljammerFlown(Trip[SpelljammerLeg], SpelljammerTally):
    """A Spelljammer trip, with the spell points spent on it."""


SpelljammerFlight = Flight[SpelljammerState, SpelljammerLeg, SpelljammerTally, SpelljammerScene]
