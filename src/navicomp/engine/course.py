"""A plotted course and its legs. Each game adds its own figures to both."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import prod
from typing import Any, Generic, Literal, NamedTuple, Self, TypeVar

from navicomp.atlas.chart import Avoid, Hazard, Place, site_at
from navicomp.core.clock import brief, duration
from navicomp.core.numbers import count, percent
from navicomp.core.results import INTERNAL, Line, Result, Table
from navicomp.dice.handful import Handful
from navicomp.engine.results import Advice, Arrival, Deadline, Delivery, Forecast, Measure, Supplies

P = TypeVar("P", bound=Place)
Tactic = Literal["round", "wait", "run"]


class Stage(NamedTuple, Generic[P]):
    """The part of a trip between two stops that the GM named. Bare figures have no ends."""

    origin: P | None
    destination: P | None
    first: bool = True
    last: bool = True
    avoid: Avoid = frozenset()
    # True of the first stage to be flown even when, after going astray, it is not the `first`.
    opens: bool = True
    # True if no other course is wanted, so that a game may skip its search for them.
    only_standard: bool = False
    # True if only the preferred course is wanted, and a game may skip what seldom changes it.
    in_passing: bool = False


@dataclass
class HazardOnCourse:
    """A hazard that a course enters, or that it would have entered had it not been avoided."""

    name: str
    effect: Literal["avoided", "entered"]
    obstacle: int | None = None
    secret: bool = False


@dataclass(kw_only=True)
class Leg:
    """One check and the flight that follows it. `path` holds place ids, for drawing."""

    origin: str | None
    destination: str | None
    way: str
    hours: Fraction | None
    dice: Handful | None = None
    working: list[Line]
    notes: list[str] = field(default_factory=list)
    path: Sequence[str] = ()
    checks: int = field(default=1, metadata=INTERNAL)
    # The chance of success, if the navigator is known.
    success: float | None = field(metadata=INTERNAL)
    # That chance or else an ordinary navigator's, so that the safest course can always be named.
    ranking_chance: float = field(metadata=INTERNAL)
    obstacles: Sequence[Hazard] = field(default=(), metadata=INTERNAL)
    # The town, dock or moon that was named for an end, if one was.
    origin_site: str | None = None
    destination_site: str | None = None

    def figures(self) -> dict[str, str]:
        """The leg's figures in words, under the names that its working uses."""
        return {} if self.hours is None else {"Time": duration(self.hours)}

    def chances(self) -> dict[str, float]:
        """The chance of each result of the leg's check, by name, if the navigator is known."""
        return {} if self.success is None else {"Success": self.success}

    def against(self) -> str:
        """What its dice are rolled against, unless the dice themselves show that."""
        return ""

    def odds_in_words(self) -> str:
        """The chance of passing its check, if the navigator is known."""
        return "" if self.success is None else f"{percent(self.success)} to succeed"

    def check_in_brief(self) -> str:
        """Its check, in a few characters for a row of a table."""
        return self.dice.words if self.dice else ""

    def ends_at_a_stop(self) -> bool:
        """Whether the ship stops at its end, which it need not if one jump takes several checks."""
        return True

    def likeness(self) -> Hashable:
        """What it must share with the leg before for the two to be listed as one; None if never."""
        return None

    def run_in_words(self, legs: int) -> str:
        """The way of so many legs that are like this one."""
        return f"{count(legs, 'leg')} {self.way}"

    def warnings(self) -> list[str]:
        """Those of its notes that must be shown however short the answer is."""
        return self.notes

    def hours_in_all(self) -> Fraction:
        """Its time on a plain success, with calculating and any rolled delay at its mean."""
        return self.hours or Fraction(0)

    def longest_hours(self) -> Fraction:
        """The most that `hours` can turn out to be, if that is the mean of a roll."""
        return self.hours or Fraction(0)

    def ends(self) -> tuple[str | None, str | None]:
        """What its start and its end are called when they are read out."""
        return self.origin, self.destination

    def title(self) -> str:
        ends = ends_in_words([self])
        return f"{ends}, {self.way}" if ends else self.way[:1].upper() + self.way[1:]


def ends_in_words(legs: Sequence[Leg]) -> str:
    """Say where some legs begin and end, as in `Tatooine → Nar Shaddaa (at Nal Hutta)`."""
    first, last = legs[0], legs[-1]
    origin, destination = first.ends()[0], last.ends()[1]
    if not (origin and destination):
        return ""
    return f"{site_at(first.origin_site, origin)} → {site_at(last.destination_site, destination)}"


L = TypeVar("L", bound=Leg, covariant=True)


@dataclass(kw_only=True)
class Course(Result, Generic[L]):
    """`success` is the chance of passing every check at the first try."""

    headline: str = field(init=False)
    origin: str | None = field(init=False)
    destination: str | None = field(init=False)
    hours: Fraction | None = field(init=False)
    checks: int = field(init=False)
    success: float | None = None
    # It lasts while the course goes the same way, whereas `number` is only its row in this list.
    id: str = ""
    number: int = 1
    # Which of the `prefer` choices it is.
    labels: list[str] = field(default_factory=list)
    way: str
    legs: Sequence[L]
    working: list[Line] = field(default_factory=list)
    hazards: list[HazardOnCourse] = field(default_factory=list)
    # What it does about a hazard in the way, where the courses differ in that.
    tactic: Tactic | None = None
    # How long the ship waits before it sets out, which is part of `hours`, and for which hazards.
    wait_hours: Fraction = Fraction(0)
    waits_for: list[str] = field(default_factory=list)
    alternatives: list[Self] = field(default_factory=list)
    # Only a plot in a campaign has these two.
    arrives: Arrival | None = None
    jobs: list[Delivery] = field(default_factory=list)
    deadline: Deadline | None = None
    forecast: Forecast | None = None
    advice: list[Advice] | None = None
    # What it leaves, for a ship that has a figure for its supplies.
    supplies: Supplies | None = None
    ship: str | None = None
    navigator: str | None = None
    # Why it cannot be flown as things stand, if it cannot.
    grounded: str | None = None
    # What the table must hear before anything else. The headline begins with it.
    warning: str | None = None
    # Whether its time rests on rolls that lapse if the ship does not leave at once.
    is_quoted: bool = field(default=False, metadata=INTERNAL)
    # How many searches it took to plot: one for each stage, and more to go round hazards.
    searches: int = field(default=1, metadata=INTERNAL, compare=False)

    def __post_init__(self) -> None:
        legs = self.legs
        self.origin, self.destination = legs[0].origin, legs[-1].destination
        times = [leg.hours for leg in legs if leg.hours is not None]
        self.hours = sum(times[1:], times[0]) if times else None
        self.checks = sum(leg.checks for leg in legs)
        chances = [leg.success for leg in legs if leg.success is not None]
        self.success = prod(chances) if len(chances) == len(legs) else None
        self.headline = f"{self.lead()}, {self.odds_in_words()}"
        if self.grounded:
            self.headline = f"{self.grounded}; then {self.headline}"

    @property
    def ranking_chance(self) -> float:
        return prod(leg.ranking_chance for leg in self.legs)

    def warn(self, warning: str) -> None:
        """Put a sentence, given without its full stop, before the headline."""
        self.warning = f"{warning}. {self.warning}" if self.warning else warning
        self.headline = f"{warning}. {self.headline}"

    def hours_in_all(self) -> Fraction:
        """How long the crew expect it to take, with the time that is not spent in flight."""
        return sum((leg.hours_in_all() for leg in self.legs), self.wait_hours)

    def flight_hours(self) -> Fraction:
        """Its hours, less any wait before it sets out."""
        return sum((leg.hours for leg in self.legs if leg.hours), Fraction(0))

    def take_tactic(self, tactic: Tactic, words: str) -> None:
        """Say what it does about a hazard, before its way."""
        self.tactic, self.way = tactic, f"{words}: {self.way}"

    def wait_first(self, hours: Fraction, hazards: list[str], named: str) -> None:
        """Begin it with a wait for some hazards to lift. `named` is their names in words."""
        self.wait_hours, self.waits_for = hours, hazards
        self.take_tactic("wait", f"wait {brief(hours)} for {named} to lift")
        self.headline = f"Wait {duration(hours)}; then {self.headline}"
        if self.hours is not None:
            self.hours += hours
            self.headline += f"; {duration(self.hours)} in all"

    def lead(self) -> str:
        """The first thing that the table wants to know."""
        return duration(self.hours or 0)

    def in_a_story(self) -> str:
        """Its way and its headline, for a ship that takes it in the middle of a trip."""
        return f"{self.way}, {self.headline}"

    def points_spent(self, state: Any) -> dict[str, tuple[float, int]]:
        """Each kind of the crew's points that it spends: how many it takes, and they have."""
        return {}

    def difficulty_in_words(self) -> str:
        """What to say of a single check when the odds are unknown."""
        return "1 check"

    def figures(self) -> dict[str, str]:
        """The game's own figures for the whole course."""
        return {}

    def cost(self) -> str:
        """What it takes, in brief, beside the other courses."""
        return brief(self.hours or 0)

    def tables(self) -> list[Table]:
        return []

    def risk(self) -> float:
        """How much of what the table has to fear there is on it. Advice tries to lessen this."""
        return 1 - self.ranking_chance

    def measures(self) -> list[Measure]:
        """The figures that set it beside other courses, if the navigator is known."""
        if self.success is None:
            return []
        chance = percent(self.success)
        return [Measure("Pass first try", chance, f"{chance} {self._to_pass()}")]

    def _to_pass(self) -> str:
        if self.checks < 2:
            return "to succeed"
        checks = "both checks" if self.checks == 2 else f"all {self.checks} checks"
        return f"to pass {checks} first time"

    def odds_in_words(self) -> str:
        """What the table most needs to hear about its checks."""
        if not self.checks:
            return "no roll needed"
        if self.success is None:
            return (
                self.difficulty_in_words() if len(self.legs) == 1 else count(self.checks, "check")
            )
        return self.known_odds_in_words()

    def known_odds_in_words(self) -> str:
        """The same, for a course that has checks and a navigator to roll them."""
        return self.measures()[0].words

    def cost_of_points(self, points: int) -> str:
        """What it comes to if so many points are spent before each of its checks."""
        if self.checks < 2:
            return "before the roll"
        return f"{points * self.checks} in all, over {self.checks} rolls"

    def stakes(self) -> str:
        """A sentence on what a failed check costs."""
        return ""


AnyCourse = Course[Any]


def route_of(legs: Sequence[Leg]) -> tuple[tuple[str, ...], ...]:
    """Return a key that is the same for legs that go the same way."""
    return tuple((leg.way, *leg.path) for leg in legs)


def by_way_of(legs: Sequence[Leg]) -> str:
    """`via Sihnon`, or a single leg's own way."""
    stops = [leg.destination for leg in legs[:-1] if leg.destination]
    if len(stops) > 5:
        stops[3:-1] = [f"{len(stops) - 4} more stops"]
    return "via " + ", ".join(stops) if stops else legs[0].way
