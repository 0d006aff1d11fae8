"""The options of an FFG plot or jump."""

from fractions import Fraction

from navicomp.core.request import Request, sets
from navicomp.dice.narrative import Pool
from navicomp.dice.symbols import Symbols
from navicomp.engine.requests import Flying, ForecastOptions, TripRequest
from navicomp.games.ffg.model import FfgNavigator, FfgOrders, FfgShip, Hull
from navicomp.games.starwars.hyperdrive import HyperdriveOptions


class ShipOptions(HyperdriveOptions):
    hull: Hull = sets(FfgShip, "hull", "hull trauma and its threshold, such as 3/10", common=True)
    stale: int = sets(FfgShip, "stale", "steps that the astrometrics are out of date", common=True)
    damaged_navcomp: bool = sets(FfgShip, "damaged_navcomp", "the navcomp or astromech is damaged")
    silhouette: int | None = sets(
        FfgShip, "silhouette", "the ship's size, for arriving in atmosphere; 4 unless given"
    )
    system_strain: int = sets(FfgShip, "system_strain", "system strain so far")
    crew_strain: int = sets(FfgShip, "crew_strain", "strain on everyone aboard so far")
    criticals: int = sets(FfgShip, "criticals", "critical hits that the ship already has")
    transponder: str | None = sets(FfgShip, "transponder", "the identity that ports register")
    consumables: Fraction | None = sets(
        FfgShip, "consumables", "how long a full load of food, air and stores lasts, such as 60d"
    )


class NavigatorOptions(Request):
    group = "Navigator"

    intellect: int | None = sets(FfgNavigator, "intellect", "Intellect", common=True)
    rank: int | None = sets(FfgNavigator, "rank", "ranks in Astrogation", common=True)
    galaxy_mapper: int = sets(FfgNavigator, "galaxy_mapper", "ranks in Galaxy Mapper")
    master_starhopper: bool = sets(
        FfgNavigator, "master_starhopper", "take 2 strain to lower each check's difficulty"
    )
    symbols: Symbols = sets(
        FfgNavigator, "symbols", "symbols that talents or gear add to every Astrogation check"
    )
    strain: int = sets(FfgNavigator, "strain", "the navigator's own strain so far")
    piloting: Pool | None = sets(FfgNavigator, "piloting", "the pilot's dice, such as yyg")
    computers: Pool | None = sets(
        FfgNavigator, "computers", "Computers dice, for a scan off course"
    )


class JourneyOptions(Request):
    group = "Distance"

    squares: int | None = sets(FfgOrders, "squares", "the distance, in place of the atlas's")
    on_lanes: bool = sets(FfgOrders, "on_lanes", "one leg, all along charted lanes")
    route: str | None = sets(FfgOrders, "route", "one leg along this major route")
    quarters: int | None = sets(FfgOrders, "quarters", "quarters of that route flown")
    origin_lane: str | None = sets(FfgOrders, "origin_lane", "what the origin lies on")
    destination_lane: str | None = sets(
        FfgOrders, "destination_lane", "what the destination lies on"
    )
    hours: Fraction | None = sets(FfgOrders, "hours", "one leg, with this base duration")
    hours_left: Fraction | None = sets(
        FfgOrders, "hours_left", "the base duration left of a leg that was cut short"
    )
    legs_left: tuple[str, ...] = sets(
        FfgOrders,
        "legs_left",
        "a plotted leg to keep after that one, as in 'Naboo / Enarc / lanes'",
    )
    turns: int | None = sets(FfgOrders, "turns", "each leg's turns to calculate")
    jumps: int | None = sets(FfgOrders, "jumps", "each leg's number of jumps")
    difficulty: int | None = sets(FfgOrders, "difficulty", "each leg's Difficulty dice")


class CheckOptions(Request):
    group = "The check"

    depart: str = sets(FfgOrders, "depart", "the jump point", common=True)
    arrive: str = sets(FfgOrders, "arrive", "the arrival point", common=True)
    stress: bool = sets(FfgOrders, "stress", "calculating under high stress", common=True)
    add: Pool = sets(FfgOrders, "add", "the GM's extra dice, such as bk")
    add_symbols: Symbols = sets(
        FfgOrders, "add_symbols", "symbols added to the roll, such as '1 success 1 advantage'"
    )
    upgrade: int = sets(FfgOrders, "upgrade", "upgrade the difficulty so many times")
    downgrade: int = sets(FfgOrders, "downgrade", "downgrade the difficulty so many times")
    upgrade_ability: int = sets(
        FfgOrders, "upgrade_ability", "upgrade the navigator's dice so many times"
    )
    downgrade_ability: int = sets(
        FfgOrders, "downgrade_ability", "downgrade the navigator's dice so many times"
    )
    remove: Pool = sets(FfgOrders, "remove", "dice that the GM takes away, such as k")
    policy: str | None = sets(
        FfgOrders,
        "policy",
        "how symbols are spent unasked; by default time in a forecast, none in a jump",
    )


class FfgTrip(TripRequest, NavigatorOptions, ShipOptions, CheckOptions, JourneyOptions):
    pass


class FfgPlot(FfgTrip, ForecastOptions):
    pass


class FfgJump(FfgTrip, Flying):
    group = "Results"

    spend: tuple[str, ...] = sets(
        FfgOrders,
        "spend",
        "spend symbols: faster, 'faster x2,rough', or 2:debris for the second check",
    )
    exchange: bool = sets(FfgOrders, "exchange", "exchange astrometrics with the port on arrival")
