"""The options of a Spelljammer plot or jump."""

from fractions import Fraction
from typing import Annotated

from navicomp.core.fields import choice
from navicomp.core.request import Request, option, sets
from navicomp.engine.requests import (
    PREFERENCES,
    SHORT_PREFERENCES,
    Flying,
    ForecastOptions,
    TripRequest,
)
from navicomp.games.spelljammer.model import (
    SpelljammerNavigator,
    SpelljammerOrders,
    SpelljammerShip,
)

_PREFERENCE = choice(*PREFERENCES, "cheapest", "fewest-plots", also=SHORT_PREFERENCES)


class ShipOptions(Request):
    group = "Helm and pilot"

    astral_limit: Fraction | None = sets(
        SpelljammerShip, "astral_limit", "the helm's longest single plot, in miles", common=True
    )
    astral_speed: Fraction | None = sets(
        SpelljammerShip, "astral_speed", "in miles an hour", common=True
    )
    pilot_rank: int | None = sets(
        SpelljammerShip, "pilot_rank", "sets how long a spell point powers the helm", common=True
    )
    pilot_points: int | None = sets(
        SpelljammerShip, "pilot_points", "the pilot's spell points", common=True
    )
    consumables: Fraction | None = sets(
        SpelljammerShip,
        "consumables",
        "how long a full load of food, air and stores lasts, such as 60d",
    )


class NavigatorOptions(Request):
    group = "Astrogator"

    rank: int | None = sets(SpelljammerNavigator, "rank", "ranks in the skill", common=True)
    bonus: int | None = sets(SpelljammerNavigator, "bonus", "the skill bonus", common=True)
    spell_points: int | None = sets(
        SpelljammerNavigator, "spell_points", "the astrogator's, if you count them", common=True
    )


class JourneyOptions(Request):
    group = "Distance"

    miles: Fraction | None = sets(
        SpelljammerOrders, "miles", "the distance, in place of naming two points", common=True
    )
    anchor: bool = sets(
        SpelljammerOrders, "anchor", "the destination is a known anchor point", common=True
    )
    modifier: int = sets(SpelljammerOrders, "modifier", "the GM's own, on each roll")


class CheckOptions(Request):
    group = "The plot"

    rounds: int | None = sets(
        SpelljammerOrders,
        "rounds",
        "rounds spent on each Risky Plot, if fewer than 30",
        common=True,
    )
    no_overpower: bool = sets(
        SpelljammerOrders, "no_overpower", "let a Near or Partial Success fail, and save the points"
    )
    fed_by: str = sets(SpelljammerOrders, "fed_by", "who powers the helm")


class SpelljammerTrip(TripRequest, NavigatorOptions, ShipOptions, CheckOptions, JourneyOptions):
    prefer: Annotated[str, _PREFERENCE] = option(
        "standard", "which course to take; the cheapest needs the fewest spell points"
    )


class SpelljammerPlot(SpelljammerTrip, ForecastOptions):
    pass


class SpelljammerJump(SpelljammerTrip, Flying):
    group = "Results"

    hold: bool = sets(
        SpelljammerOrders, "hold", "enter the first plot in the helm, but do not fly it yet"
    )
