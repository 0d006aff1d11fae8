"""What an FFG plot or jump can be told."""

import re
from fractions import Fraction
from typing import Annotated, NamedTuple

from navicomp.core.clock import MINUTE, Calendar
from navicomp.core.errors import BadInput, quoted
from navicomp.core.fields import NAME, choice, length_of_time, many, parsed, text, whole
from navicomp.core.request import Request, option
from navicomp.dice.narrative import Pool
from navicomp.engine.requests import Flying, ForecastOptions, TripRequest
from navicomp.games.ffg.rulebook import POOL
from navicomp.games.starwars.hyperdrive import Hyperdrive

CALENDAR = Calendar(galactic=True, first_date="0 ABY")
MOST_TRAUMA = 9999
MOST_STEPS = 20
POINTS = ("edge", "hour", "ten-minutes", "five-minutes", "lunar", "orbit", "atmosphere")
POLICIES = ("time", "players", "gm", "harsh", "none")

POINT = choice(
    *POINTS,
    also={"10 minutes": "ten-minutes", "5 minutes": "five-minutes", "1 hour": "hour"}
    | {"one hour": "hour", "lunary": "lunar", "planetary": "orbit", "edge of system": "edge"},
)
LANE = choice("major", "minor", "none")
Steps = Annotated[int, whole(0, MOST_STEPS)]
Tally = Annotated[int, whole(0, 9999)]


class Hull(NamedTuple):
    trauma: int = 0
    threshold: int | None = None

    def __str__(self) -> str:
        return f"{self.trauma}/{self.threshold}" if self.threshold else str(self.trauma)

    def hit(self, trauma: int) -> "Hull":
        return self._replace(trauma=min(max(self.trauma + trauma, 0), MOST_TRAUMA))


def read_hull(written: str) -> Hull:
    match = re.fullmatch(r"([0-9]{1,4})(?: *(?:/|of) *([1-9][0-9]{0,3}))?", written)
    if not match:
        raise BadInput(f"{quoted(written)} is not trauma and a threshold above 0, like 3/10")
    return Hull(int(match[1]), int(match[2]) if match[2] else None)


class FfgShip(Hyperdrive):
    hull: Annotated[Hull, parsed(read_hull, "3/10")] = option(
        Hull(), "hull trauma and its threshold, such as 3/10", common=True
    )
    stale: Steps = option(0, "steps that the astrometrics are out of date", common=True)
    damaged_navcomp: bool = option(False, "the navcomp or astromech is damaged")
    silhouette: Annotated[int, whole(0, 20)] = option(
        4, "the ship's size, for arriving in atmosphere"
    )
    system_strain: Tally = option(0, "system strain so far")
    crew_strain: Tally = option(0, "strain on everyone aboard so far")
    criticals: Tally = option(0, "critical hits that the ship already has")
    transponder: Annotated[str | None, NAME] = option(None, "the identity that ports register")


class FfgNavigator(Request):
    group = "Navigator"

    intellect: Annotated[int | None, whole(1, 10)] = option(None, "Intellect", common=True)
    rank: Annotated[int | None, whole(0, 10)] = option(None, "ranks in Astrogation", common=True)
    galaxy_mapper: Annotated[int, whole(0, 10)] = option(0, "ranks in Galaxy Mapper")
    master_starhopper: bool = option(False, "take 2 strain to lower each check's difficulty")
    strain: Tally = option(0, "the navigator's own strain so far")
    piloting: Annotated[Pool | None, POOL] = option(None, "the pilot's dice, such as yyg")
    computers: Annotated[Pool | None, POOL] = option(None, "Computers dice, for a scan off course")


class FfgJourney(Request):
    group = "Distance"

    squares: Annotated[int | None, whole(0, 1000)] = option(
        None, "the distance, in place of the atlas's"
    )
    on_lanes: bool = option(False, "one leg, all along charted lanes")
    route: Annotated[str | None, NAME] = option(None, "one leg along this major route")
    quarters: Annotated[int | None, whole(1, 4)] = option(None, "quarters of that route flown")
    origin_lane: Annotated[str | None, LANE] = option(None, "what the origin lies on")
    destination_lane: Annotated[str | None, LANE] = option(None, "what the destination lies on")
    hours: Annotated[Fraction | None, length_of_time(CALENDAR, MINUTE)] = option(
        None, "one leg, with this base duration"
    )
    turns: Annotated[int | None, whole(1, 1000)] = option(None, "each leg's turns to calculate")
    jumps: Annotated[int | None, whole(1, 100)] = option(None, "each leg's number of jumps")
    difficulty: Annotated[int | None, whole(0, 20)] = option(None, "each leg's Difficulty dice")


class FfgCheck(Request):
    group = "The check"

    depart: Annotated[str, POINT] = option("ten-minutes", "the jump point", common=True)
    arrive: Annotated[str, POINT] = option("ten-minutes", "the arrival point", common=True)
    stress: bool = option(False, "calculating under high stress", common=True)
    add: Annotated[Pool, POOL] = option(Pool(), "the GM's extra dice, such as bk")
    upgrade: Steps = option(0, "upgrade the difficulty so many times")
    downgrade: Steps = option(0, "downgrade the difficulty so many times")
    upgrade_ability: Steps = option(0, "upgrade the navigator's dice so many times")
    downgrade_ability: Steps = option(0, "downgrade the navigator's dice so many times")
    remove: Annotated[Pool, POOL] = option(Pool(), "dice that the GM takes away, such as k")
    policy: Annotated[str | None, choice(*POLICIES)] = option(
        None, "how symbols are spent unasked; by default time in a forecast, none in a jump"
    )


class FfgTrip(TripRequest, FfgNavigator, FfgShip, FfgCheck, FfgJourney):
    pass


class FfgPlot(FfgTrip, ForecastOptions):
    pass


class FfgJump(FfgTrip, Flying):
    group = "Results"

    spend: Annotated[tuple[str, ...], many(text(500, "OPTION"), 200)] = option(
        (), "spend symbols: faster, 'faster x2,rough', or 2:debris for the second check"
    )
    exchange: bool = option(False, "exchange astrometrics with the port on arrival")
