"""The options of a D6 plot or jump."""

from fractions import Fraction

from navicomp.core.request import Request, sets
from navicomp.dice.wild import Code
from navicomp.engine.requests import Flying, ForecastOptions, TripRequest
from navicomp.games.d6.model import D6Navigator, D6Orders, D6Ship
from navicomp.games.starwars.hyperdrive import HyperdriveOptions


class ShipOptions(HyperdriveOptions):
    damage: str = sets(D6Ship, "damage", "how badly the ship is damaged", common=True)
    no_navcomp: bool = sets(D6Ship, "no_navcomp", "no nav computer or astromech droid")
    lost: bool = sets(D6Ship, "lost", "the ship came out unplanned, and has to find its position")
    position_found: bool = sets(
        D6Ship, "position_found", "it came out unplanned, has found its position, and has not left"
    )
    uncalibrated: bool = sets(
        D6Ship, "uncalibrated", "the hyperdrive and nav computer need recalibrating"
    )
    consumables: Fraction | None = sets(
        D6Ship, "consumables", "how long a full load of food, air and stores lasts, such as 60d"
    )


class NavigatorOptions(Request):
    group = "Navigator"

    skill: Code | None = sets(D6Navigator, "skill", "astrogation, such as 5D+2", common=True)


class RouteOptions(Request):
    group = "The route"

    difficulty: int | str | None = sets(
        D6Orders,
        "difficulty",
        "the base, as a number or a name, in place of both port charts",
        common=True,
    )
    hours: Fraction | None = sets(
        D6Orders, "hours", "the standard duration, in place of the Gazetteer's or an estimate"
    )
    squares: Fraction | None = sets(D6Orders, "squares", "estimate the duration from this distance")
    traffic: str | None = sets(D6Orders, "traffic", "how much the route is travelled")
    from_port: str | None = sets(D6Orders, "from_port", "the starting port's class")
    to_port: str | None = sets(D6Orders, "to_port", "the destination port's class")
    from_region: str | None = sets(D6Orders, "from_region", "for the regional chart")
    to_region: str | None = sets(D6Orders, "to_region", "for the regional chart")
    obstacles: int = sets(D6Orders, "obstacles", "added to each leg's difficulty")
    micro: bool = sets(D6Orders, "micro", "a micro jump")
    scout: bool = sets(D6Orders, "scout", "scout a new route across open space, by micro jumps")
    run: str | None = sets(D6Orders, "run", "a route of several rolls, such as Kessel")
    checks: int | None = sets(D6Orders, "checks", "how many rolls the route needs")


class JourneyOptions(RouteOptions):
    group = "The rest of a trip"

    planned_stop: bool = sets(
        D6Orders, "planned_stop", "it starts from a planned stop, which is Moderate at most"
    )
    hours_left: Fraction | None = sets(
        D6Orders, "hours_left", "the standard hours left of a jump that was cut short"
    )
    traded_left: int | None = sets(
        D6Orders, "traded_left", "that jump's extra hours still to fly; negative for hours saved"
    )
    run_left: str | None = sets(D6Orders, "run_left", "the run that the jump was part of")
    scouted_from: str | None = sets(D6Orders, "scouted_from", "where the scouting of it began")
    mynocks_counted: bool = sets(
        D6Orders, "mynocks_counted", "mynocks have already added their days to this trip"
    )


class CheckOptions(Request):
    group = "The check"

    extra_hours: int = sets(
        D6Orders, "extra_hours", "hours added to each leg, for -1 difficulty each", common=True
    )
    save_hours: int = sets(
        D6Orders, "save_hours", "hours saved on each leg, for +1 difficulty each", common=True
    )
    chance: Fraction | None = sets(
        D6Orders, "chance", "trade hours for the quickest trip with this chance of success"
    )
    hasty: bool = sets(D6Orders, "hasty", "jump in one round, at double difficulty", common=True)
    data_age_days: Fraction | None = sets(D6Orders, "data_age_days", "fly on stored data this old")
    stored_data: bool = sets(
        D6Orders, "stored_data", "fly on stored data, as old as the campaign knows it to be"
    )
    calculation: str | None = sets(D6Orders, "calculation", "which calculation time applies")
    character_points: int = sets(
        D6Orders, "character_points", "Character Points spent before each roll"
    )
    force_point: bool = sets(D6Orders, "force_point", "a Force Point spent on each roll")


class D6Trip(TripRequest, NavigatorOptions, ShipOptions, CheckOptions, JourneyOptions):
    pass


class D6Plot(D6Trip, ForecastOptions):
    pass


class D6Jump(D6Trip, Flying):
    group = "Results"

    points_after: int = sets(
        D6Orders, "points_after", "Character Points to spend after a roll that falls short"
    )
    mishap_damage: str | None = sets(
        D6Orders, "mishap_damage", "how a malfunction or a collision leaves the ship"
    )
    wrong_system: str | None = sets(
        D6Orders, "wrong_system", "where the ship comes out if it goes off course"
    )
    gravity_well: int | None = sets(
        D6Orders, "gravity_well", "a gravity well pulls the ship out, this many percent along"
    )
