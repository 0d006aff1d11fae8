"""The records that every campaign keeps: ships, navigators and the clock."""

from typing import Annotated, Any, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from navicomp.core.fields import NAME
from navicomp.core.records import Exact, Kind


class Profile(TypedDict):
    """`options` are request fields, which a trip's own options override."""

    name: Annotated[str, NAME]
    options: dict[str, Any]
    npc: NotRequired[bool]
    secret: NotRequired[bool]


class Position(TypedDict):
    """The name is kept too, so that a ship stays put whatever happens to the atlas."""

    id: str
    name: str


class Ship(Profile):
    position: NotRequired[Position]
    navigator: NotRequired[str]
    # After a trip that stopped short: the options that would finish it.
    onward: NotRequired[dict[str, Any]]
    # An NPC's trip does not move the clock; this is when it ends.
    arrives: NotRequired[Exact]


class Clock(TypedDict):
    """`start` is the first date, in hours since year 0, and `hours` is the time since then."""

    start: Exact
    hours: Exact


class Helm(TypedDict):
    """The ship that commands mean when they name none."""

    ship: str


class UnderWay(TypedDict):
    """A half-finished trip. It is played again, on the campaign as it stood after event `since`.

    `asked` are the prompts so far, which show whether that replay is still the same trip.
    """

    ship: str
    request: dict[str, Any]
    house: dict[str, Any]
    since: Annotated[int, Field(ge=0, le=10**12)]
    asked: list[str]


UNDER_WAY = Kind("under-way", UnderWay, gm_only=True)
SHIP = Kind("ship", Ship)
NAVIGATOR = Kind("navigator", Profile)
CLOCK = Kind("clock", Clock)
HELM = Kind("helm", Helm)
# The key of a kind that has one record.
ONLY = ""
FIRST_SHIP = "The ship"
MOST_PROFILES = 500


def is_hidden(profile: Profile) -> bool:
    """Whether what it does is kept from the players."""
    return profile.get("npc", False) or profile.get("secret", False)


def pair_key(a: str, b: str) -> str:
    """A route is its pair of places, either way round."""
    return "|".join(sorted((a, b)))
