"""The answers to "will we make it?", as a course carries them. Times are hours from now."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from navicomp.core.results import Result

# What the names of a chase's options for the other ship start with.
RIVAL = "rival_"


class Bar(NamedTuple):
    """The chance of arriving after `start_hours` and no later than `end_hours`."""

    start_hours: float
    end_hours: float
    chance: float


@dataclass(kw_only=True)
class Forecast:
    """The median and range are those of the trips that arrive; None if none do.

    `resolution_minutes` is 0 unless the times were spread too widely to count one by one.
    """

    arrives: float
    not_arriving: dict[str, float]
    median_hours: float | None
    p10_hours: float | None
    p90_hours: float | None
    mean_hours: float | None
    bars: list[Bar]
    resolution_minutes: float
    assumes: list[str]
    # The chance of having jumped by the end of round 1, 2 and so on.
    away_by_round: list[float]


@dataclass(kw_only=True)
class Deadline:
    """`leave_within_hours` is None if even leaving now falls short of `confidence`."""

    hours: Fraction
    chance: float
    confidence: Fraction
    leave_within_hours: float | None
    leave_by: str | None = None
    # The number of the course most likely to make it.
    best_course: int = 1


@dataclass
class Arrival:
    """When a course ends on the campaign's clock, if it takes just its plotted time."""

    clock_hours: Fraction
    date: str


@dataclass
class Delivery:
    """A job that a course delivers, with its due date on the campaign's clock."""

    name: str
    due_hours: Fraction | None
    secret: bool


@dataclass(kw_only=True)
class Advice:
    """One thing the crew could do. `options` are the request fields that do it."""

    action: str
    cost: str
    options: dict[str, Any]
    success: float | None
    success_gain: float
    mean_hours: float | None
    hours_change: float | None
    deadline_chance: float | None = None
    deadline_gain: float | None = None


@dataclass(kw_only=True)
class Runner:
    """`first` counts arriving when the other never does. Times are from its own start."""

    name: str
    origin: str | None
    way: str
    head_start_hours: Fraction
    first: float = 0.0
    arrives: float
    median_hours: Fraction | None
    away_by_round: list[float]


@dataclass(kw_only=True)
class Intercept:
    """`chance` is that of the rival being first at one of our stops, if it makes straight for it.

    `way` is the rival's. The hours are each side's median, and None if it never gets there.
    """

    place: str
    chance: float = 0.0
    tie: float = 0.0
    way: str
    ship_hours: Fraction | None
    rival_hours: Fraction | None = None


@dataclass(kw_only=True)
class Chase(Result):
    """The lead is how long the ship is there before its rival, where both arrive.

    `head_start` says who has one, if either does. The last of the `intercepts` is the destination.
    """

    headline: str
    destination: str | None
    ship: Runner
    rival: Runner
    tie: float
    neither: float
    head_start: str | None
    intercepts: list[Intercept]
    lead_median_hours: Fraction | None
    lead_p10_hours: Fraction | None
    lead_p90_hours: Fraction | None
    bars: list[Bar]
    resolution_minutes: Fraction
