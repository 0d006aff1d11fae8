"""What a campaign's log holds."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from navicomp.core.records import Kind
from navicomp.core.results import INTERNAL, Result
from navicomp.engine.voyage import BeatKind

# A `step` is one answer in a half-finished trip, and folds into its `jump` when the trip ends.
EventKind = Literal["start", "jump", "step", "time", "reveal", "change", "undo", "redo"]
# The kinds of event that the players' log can hold.
SHOWN_KINDS = ("jump", "time", "reveal")


class StoredLeg(TypedDict):
    title: str
    dice: str
    figures: dict[str, str]
    odds: dict[str, Annotated[float, Field(ge=-1, le=2)]]
    # Each is a figure, a label, an amount and a basis.
    working: list[tuple[str, str, str, str]]
    path: list[str]
    # The part of the path that the ship flew, where that is not all of it.
    flown: NotRequired[list[str]]
    # The lines of the working that tell of something which can be secret: an index and a mark.
    line_marks: NotRequired[list[tuple[int, str]]]


class StoredBeat(TypedDict):
    leg: int
    kind: BeatKind
    text: str
    hours: Annotated[float, Field(ge=0, le=1e30)]
    faces: list[tuple[str, str]]
    # When it began and where. Trips logged in format 1 have neither.
    clock_hours: NotRequired[Annotated[float, Field(ge=0, le=1e30)]]
    place: NotRequired[str | None]
    # The date, on the beats that mark a place.
    date: NotRequired[str]


class StoredTrip(TypedDict):
    """A trip as it was on its day. Nothing in it is ever worked out again."""

    headline: str
    ship: str
    origin: str | None
    destination: str | None
    outcome: str
    ending: str
    seed: int
    figures: dict[str, str]
    legs: list[StoredLeg]
    story: list[StoredBeat]
    house_rules: dict[str, Any]
    # In the log, the key that finds the ship after it has been renamed.
    ship_key: NotRequired[str]
    # Set where the ship was an NPC's or a secret when it flew.
    gm_only: NotRequired[bool]
    # For the recap, where there were any: the destinations that it gave up, the places where its
    # flight was broken off, and the supplies that ran out.
    diverted_from: NotRequired[list[str]]
    halted_at: NotRequired[list[str]]
    ran_out_of: NotRequired[list[str]]
    # While it is under way: how many of its legs have been begun, the name of the question that
    # it waits at, and where the ship is.
    begun: NotRequired[int]
    question: NotRequired[str]
    position: NotRequired[str | None]


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One event. It was over at `clock_hours`; `recorded` is the real time, in UTC."""

    number: int
    kind: EventKind
    summary: str
    clock_hours: Fraction
    recorded: str
    date: str = ""
    trip: StoredTrip | None = None


@dataclass(kw_only=True)
class Logged(Result):
    """Oldest first. `in_full` tells the stories; otherwise the last `listed` are shown."""

    headline: str
    entries: list[Entry]
    in_full: bool = field(default=False, metadata=INTERNAL)
    listed: int = field(default=20, metadata=INTERNAL)


class Note(TypedDict):
    text: str
    secret: NotRequired[bool]
    # The id of the place that it is pinned to.
    place: NotRequired[str]
    # Whether the GM has let the players see it although it names a secret.
    allowed: NotRequired[bool]


class HouseRule(TypedDict):
    """Keyed by its path in the rulebook."""

    value: bool | int | float | str


NOTE = Kind("note", Note, gm_fields=("allowed",), numbered=1)
HOUSE_RULE = Kind("house-rule", HouseRule)
