"""A Spelljammer ship, its astrogator and a trip's orders, as the rules see them."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from navicomp.core.errors import BadInput
from navicomp.core.fields import amount, choice, length_of_time, or_none, whole
from navicomp.core.stored import Stored
from navicomp.engine.state import State
from navicomp.games.spelljammer.rulebook import CALENDAR, MILES, MOST_MILES

_SPEED = amount(Fraction(1, 100), MOST_MILES, r" *mph$")
SpellPoints = Annotated[int | None, whole(0, 1_000_000)]
Ranks = Annotated[int | None, whole(0, 100)]


@dataclass(frozen=True, kw_only=True)
class SpelljammerShip(Stored):
    astral_limit: Annotated[Fraction | None, MILES] = None
    astral_speed: Annotated[Fraction | None, _SPEED] = None
    pilot_rank: Ranks = None
    pilot_points: SpellPoints = None
    consumables: Annotated[Fraction | None, or_none(length_of_time(CALENDAR))] = None


@dataclass(frozen=True, kw_only=True)
class SpelljammerNavigator(Stored):
    rank: Ranks = None
    bonus: Annotated[int | None, whole(-500, 500)] = None
    spell_points: SpellPoints = None

    @property
    def plotting_rank(self) -> int:
        """The rank, which is refused if it is missing or 0."""
        if self.rank is None:
            raise BadInput("is needed: the astrogator's rank sets the distances", field="rank")
        if not self.rank:
            raise BadInput("an astrogator with no ranks cannot plot a course", field="rank")
        return self.rank


@dataclass(frozen=True, kw_only=True)
class SpelljammerOrders(Stored):
    # The distance
    miles: Annotated[Fraction | None, MILES] = None
    anchor: bool = False
    # The plot
    modifier: Annotated[int, whole(-500, 500)] = 0
    rounds: Annotated[int | None, whole(1, 1000)] = None
    no_overpower: bool = False
    # The helm
    fed_by: Annotated[str, choice("pilot", "astrogator")] = "pilot"
    hold: bool = False


SpelljammerState = State[SpelljammerShip, SpelljammerNavigator, SpelljammerOrders]
