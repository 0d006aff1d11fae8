"""The records that every campaign keeps: ships, navigators and the clock."""

from typing import Annotated, Any, NotRequired

from typing_extensions import TypedDict

from navicomp.core.fields import NAME
from navicomp.core.records import Exact, Kind, Records


class Profile(TypedDict):
    """A ship or a navigator. `state` holds the fields of the game's model that have been set."""

    name: Annotated[str, NAME]
    state: dict[str, Any]
    npc: NotRequired[bool]
    secret: NotRequired[bool]


class Position(TypedDict):
    """The name is kept too, so that a ship stays put whatever happens to the atlas."""

    id: str
    name: str


class ThisTrip(TypedDict, total=False):
    """What a trip was told in place of the profiles. It lasts until that trip is finished."""

    ship: dict[str, Any]
    navigator: dict[str, Any]
    stand_in: str


class Remaining(TypedDict):
    """The rest of a trip that stopped short: its `Itinerary`, and the orders that still hold."""

    itinerary: dict[str, Any]
    orders: dict[str, Any]
    destination: str | None


class SuppliesUsed(TypedDict):
    """The hours of each supply that had been used when the ship's own time was `at`."""

    at: Exact
    used: dict[str, Exact]


class Ship(Profile):
    supplies: NotRequired[SuppliesUsed]
    position: NotRequired[Position]
    navigator: NotRequired[str]
    this_trip: NotRequired[ThisTrip]
    remaining: NotRequired[Remaining]


class Clock(TypedDict):
    """`start` is the first date, in the game's own calendar, and `hours` is the time since then."""

    start: Exact
    hours: Exact
    # The first date's year, if the table's years are so long that `start` falls in a later one.
    start_year: NotRequired[Exact]
    # Taking a trip back leaves the clock no earlier than this, such as where the last wait ended.
    waited_to: NotRequired[Exact]


class UsualShip(TypedDict):
    """The ship that commands mean when they name none."""

    ship: str
    # While that is a hidden ship, the party's ship that was the usual one before it.
    party: NotRequired[str]


class Habits(TypedDict):
    """How the table likes to play its trips."""

    minor_rolls: bool


SHIP = Kind("ship", Ship)
NAVIGATOR = Kind("navigator", Profile)
CLOCK = Kind("clock", Clock, gm_fields=("waited_to",))
USUAL_SHIP = Kind("helm", UsualShip)
HABITS = Kind("habits", Habits, gm_only=True)
# The key of a kind that has one record.
ONLY = ""
FIRST_SHIP = "The ship"
MOST_PROFILES = 500


def is_hidden(profile: Profile) -> bool:
    """Return whether what a ship or navigator does is kept from the players."""
    return profile.get("npc", False) or profile.get("secret", False)


def wants_minor_rolls(records: Records) -> bool:
    """Return whether the table has said that it makes the minor rolls itself."""
    habits = records.get(HABITS, ONLY)
    return bool(habits and habits["minor_rolls"])


def party_navigators(records: Records) -> list[str]:
    """Return the keys of the navigators who are not hidden, and do not serve only hidden ships."""
    ships = records.all(SHIP).values()
    elsewhere = {ship.get("navigator") for ship in ships if is_hidden(ship)}
    elsewhere -= {ship.get("navigator") for ship in ships if not is_hidden(ship)}
    navigators = records.all(NAVIGATOR).items()
    return [key for key, each in navigators if not (is_hidden(each) or key in elsewhere)]


def pair_key(a: str, b: str) -> str:
    """Return the key of the route between two places, which is the same either way round."""
    return f"{a}|{b}" if a < b else f"{b}|{a}"
