"""What a Spelljammer plot or jump can be told."""

from fractions import Fraction
from typing import Annotated

from navicomp.core.clock import Calendar
from navicomp.core.errors import BadInput
from navicomp.core.fields import amount, choice, whole
from navicomp.core.request import Request, option
from navicomp.engine.requests import PREFERENCES, Flying, ForecastOptions, TripRequest
from navicomp.games.spelljammer.rulebook import MILES, MOST_MILES

CALENDAR = Calendar()
SpellPoints = Annotated[int | None, whole(0, 1_000_000)]


class SpelljammerShip(Request):
    group = "Helm and pilot"

    astral_limit: Annotated[Fraction | None, MILES] = option(
        None, "the helm's longest single plot, in miles", common=True
    )
    astral_speed: Annotated[Fraction | None, amount(Fraction(1, 100), MOST_MILES, r" *mph$")] = (
        option(None, "in miles an hour", common=True)
    )
    pilot_rank: Annotated[int | None, whole(0, 100)] = option(
        None, "sets how long a spell point powers the helm"
    )
    pilot_points: SpellPoints = option(None, "the pilot's spell points, to keep count of them")


class SpelljammerNavigator(Request):
    group = "Astrogator"

    rank: Annotated[int | None, whole(0, 100)] = option(None, "ranks in the skill", common=True)
    bonus: Annotated[int | None, whole(-500, 500)] = option(None, "the skill bonus", common=True)
    spell_points: SpellPoints = option(None, "the astrogator's spell points, to keep count of them")


class SpelljammerJourney(Request):
    group = "Distance"

    miles: Annotated[Fraction | None, MILES] = option(
        None, "the distance, in place of naming two points", common=True
    )
    anchor: bool = option(False, "the destination is a known anchor point", common=True)
    modifier: Annotated[int, whole(-500, 500)] = option(0, "the GM's own, on each roll")


class SpelljammerCheck(Request):
    group = "The plot"

    rounds: Annotated[int | None, whole(1, 1000)] = option(
        None, "rounds spent on each Risky Plot, if fewer than 30", common=True
    )
    no_overpower: bool = option(False, "let a Near or Partial Success fail, and save the points")
    fed_by: Annotated[str, choice("pilot", "astrogator")] = option("pilot", "who powers the helm")


class SpelljammerTrip(
    TripRequest, SpelljammerNavigator, SpelljammerShip, SpelljammerCheck, SpelljammerJourney
):
    prefer: Annotated[str, choice(*PREFERENCES, "cheapest")] = option(
        "standard", "which course to take; the cheapest needs the fewest spell points"
    )

    @property
    def plotting_rank(self) -> int:
        if self.rank is None:
            raise BadInput("is needed: the astrogator's rank sets the distances", field="rank")
        if not self.rank:
            raise BadInput("an astrogator with no ranks cannot plot a course", field="rank")
        return self.rank


class SpelljammerPlot(SpelljammerTrip, ForecastOptions):
    pass


class SpelljammerJump(SpelljammerTrip, Flying):
    group = "Results"

    hold: bool = option(False, "enter the first plot in the helm, but do not fly it yet")
