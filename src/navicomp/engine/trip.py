"""The result of playing a voyage, as far as it has got."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic

from navicomp.core.results import INTERNAL, Result
from navicomp.dice.roller import Question
from navicomp.engine.results import Supplies
from navicomp.engine.voyage import Beat, Ending, L, Tally


@dataclass(kw_only=True)
class Encounter:
    """A result from an encounter table, which is the GM's alone until it is `shared`.

    It has a `number` once it is recorded and the clock has reached it. The `occasion` is
    `drop-out`, `mishap`, `in flight` or `by hand`.
    """

    number: int | None
    text: str
    table: str
    occasion: str
    ship: str
    place: str | None
    clock_hours: Fraction
    date: str | None
    shared: bool

    @property
    def moment(self) -> str:
        """Whose it is and when, which stay the same once it is numbered or shared."""
        return f"{self.ship} {self.clock_hours}"


@dataclass(kw_only=True)
class Trip(Result, Tally, Generic[L]):
    """`outcome` is how the checks went; `ending` is where that left the ship.

    `hours` is the time in flight, and `elapsed_hours` all the time that passed. `position`,
    `clock_hours` and `date` are the ship's own; if it is `in_flight`, the clock is not there yet.
    """

    headline: str
    ending: Ending
    arrived: bool
    in_flight: bool = False
    origin: str | None
    destination: str | None
    position: str | None
    hours: Fraction
    elapsed_hours: Fraction
    clock_hours: Fraction
    legs: list[L]
    story: list[Beat]
    encounters: list[Encounter] = field(default_factory=list)
    question: Question | None = None
    # The options that are waiting for the next check.
    next_roll: dict[str, Any] = field(default_factory=dict)
    # How much longer the ship will fly before it is pulled out, if it is to be.
    drop_out_hours: Fraction | None = None
    # Whether it asks for the minor rolls, such as a drop-out's minutes.
    minor_rolls: bool = field(default=True, metadata=INTERNAL)
    # Stands for this very question, so that an answer meant for another can be refused.
    step: str | None = None
    seed: int
    answers: Sequence[str]
    ship: str | None = None
    date: str | None = None
    # What it has left, for a ship that has a figure for its supplies.
    supplies: Supplies | None = None
    recorded: bool = False
    # With no campaign to remember them, the options that start the next trip from this one's end.
    next_trip: dict[str, Any] | None = None
    # The course as it now stands: the legs begun, then those still to fly.
    ahead: list[L] = field(default_factory=list, metadata=INTERNAL)
    # The marks of the places and lanes that it tells of.
    marks: set[str] = field(default_factory=set, metadata=INTERNAL)
    # The part of each begun leg's path that the ship has flown.
    flown: list[Sequence[str]] = field(default_factory=list, metadata=INTERNAL)
    # The names of the destinations that it was diverted from, and of the supplies that ran out.
    diverted_from: list[str] = field(default_factory=list, metadata=INTERNAL)
    ran_out_of: list[str] = field(default_factory=list, metadata=INTERNAL)


AnyTrip = Trip[Any]
