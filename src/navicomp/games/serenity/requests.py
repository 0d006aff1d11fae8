"""The options of a Serenity plot or jump."""

from fractions import Fraction

from navicomp.core.request import Request, sets
from navicomp.dice.steps import Step
from navicomp.engine.requests import Flying, ForecastOptions, TripRequest
from navicomp.games.serenity.model import SerenityNavigator, SerenityOrders, SerenityShip


class ShipOptions(Request):
    group = "Ship"

    speed: Fraction = sets(SerenityShip, "speed", "Speed Class", common=True)
    burn_speed: Fraction | None = sets(
        SerenityShip, "burn_speed", "Speed Class at hard burn, if not 2 more"
    )
    consumables: Fraction | None = sets(
        SerenityShip,
        "consumables",
        "how long a full load of food, air and stores lasts, such as 60d",
    )
    fuel: Fraction | None = sets(
        SerenityShip, "fuel", "how long a full tank lasts at cruising speed, such as 600h"
    )


class NavigatorOptions(Request):
    group = "Navigator"

    attribute: Step | None = sets(
        SerenityNavigator, "attribute", "Intelligence, such as d8", common=True
    )
    skill: Step | None = sets(
        SerenityNavigator,
        "skill",
        "Pilot or Astrogation, such as d6; leave out if unskilled",
        common=True,
    )


class JourneyOptions(Request):
    group = "The route"

    rlm: Fraction | None = sets(
        SerenityOrders,
        "rlm",
        "each leg's whole Relative Location Multiplier, in place of rolling it",
    )
    distance: int | None = sets(SerenityOrders, "distance", "one leg, with this D")
    difficulty: int | None = sets(SerenityOrders, "difficulty", "each check's difficulty")
    hours_left: Fraction | None = sets(
        SerenityOrders, "hours_left", "the base hours left of a leg that was cut short"
    )


class FlightOptions(Request):
    group = "The flight"

    black: bool = sets(
        SerenityOrders, "black", "fly out in the black, away from other ships", common=True
    )
    hard_burn: bool = sets(SerenityOrders, "hard_burn", "fly at hard burn", common=True)
    plot_points: int = sets(
        SerenityOrders, "plot_points", "Plot Points spent before each roll", common=True
    )


class SerenityTrip(TripRequest, NavigatorOptions, ShipOptions, FlightOptions, JourneyOptions):
    pass


class SerenityPlot(SerenityTrip, ForecastOptions):
    pass


class SerenityJump(SerenityTrip, Flying):
    group = "Results"

    points_after: int = sets(
        SerenityOrders, "points_after", "Plot Points to spend after a roll, if so many will save it"
    )
