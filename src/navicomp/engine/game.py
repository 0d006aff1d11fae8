"""What a game gives the rest of navicomp."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from navicomp.atlas.chart import Chart
from navicomp.core.clock import MINUTE, Calendar
from navicomp.core.records import Kind, Records
from navicomp.core.request import Request
from navicomp.core.results import Notice, Result
from navicomp.engine.course import AnyCourse, Stage
from navicomp.engine.flight import Flight, Trip
from navicomp.engine.requests import TripRequest
from navicomp.engine.rulebook import Rulebook
from navicomp.engine.scene import AnyScene
from navicomp.engine.timing import Span

Q = TypeVar("Q", bound=TripRequest)
K = TypeVar("K", bound=AnyCourse)


@dataclass(frozen=True)
class Action:
    """A verb that works on one scene. If it `writes`, its headline goes in the log."""

    help: str
    request: type[Request]
    run: Callable[[Any, Any], Result]
    writes: bool = False
    # A verb that writes needs a campaign to write in, unless it is of use without one.
    works_alone: bool = False
    for_players: bool = False
    result: type[Result] = Notice


class Suggestion(NamedTuple):
    """Something that the crew could do, as request fields to change."""

    action: str
    cost: str
    options: dict[str, Any]


def other_courses(course: AnyCourse, cost: Callable[[Any], str]) -> list[Suggestion]:
    """Each alternative that is the best at something."""
    return [
        Suggestion(f"Take the {best_at[0]} course", cost(other), {"prefer": best_at[0]})
        for other in course.alternatives
        if (best_at := [name for name in other.labels if name != "standard"])
    ]


class Game(ABC, Generic[Q, K]):
    name: ClassVar[str]
    calendar: ClassVar[Calendar]
    rulebook: ClassVar[type[Rulebook]]
    # The parts of a request that profiles keep, and the figures that two racing ships share.
    ship: ClassVar[type[Request]]
    navigator: ClassVar[type[Request]]
    journey: ClassVar[type[Request]]
    # Journey options that change the rest of a trip that stopped short, and begin no new one.
    amends: ClassVar[frozenset[str]] = frozenset()
    plot_request: type[Q]
    jump_request: ClassVar[type[TripRequest]]
    trip: ClassVar[type[Trip]] = Trip
    # Options beyond the journey's that still hold when a trip that stopped short is finished.
    lasting: ClassVar[Sequence[str]] = ()
    # The names that typed follow-up rolls go by.
    follow_ups: ClassVar[Sequence[str]] = ()
    # The options that give the navigator's dice.
    navigator_needs: ClassVar[str]
    forecast_needs_navigator: ClassVar[bool] = True
    # What an obstacle's figure means in this game.
    obstacle: ClassVar[str]
    via_note: ClassVar[str] = ""
    # The game's own verbs: each one's module, whose `actions(game)` holds it when it is needed.
    actions: ClassVar[Mapping[str, str]] = {}

    # For each `prefer` choice, the key that the best course has least of.
    rankings: ClassVar[Mapping[str, Callable[[Any], Any]]] = {
        "fastest": lambda course: (course.hours, course.checks),
        "safest": lambda course: (-course.ranking_chance, course.hours),
        "fewest-checks": lambda course: (course.checks, course.hours),
    }

    @abstractmethod
    def chart(self, records: Records, rules: Any) -> Chart[Any]: ...

    @abstractmethod
    def kinds(self) -> tuple[Sequence[Kind[Any]], Sequence[Kind[Any]]]:
        """The kinds of record that make its chart, and the others that it keeps."""

    @abstractmethod
    def plan(self, scene: AnyScene, request: Q, stage: Stage[Any]) -> list[list[Any]]:
        """The legs of each course worth offering, the standard one first."""

    @abstractmethod
    def course(self, scene: AnyScene, request: Q, legs: list[Any]) -> K:
        """A course of these legs, with whatever applies to the whole of it."""

    @abstractmethod
    def fly(self, flight: Flight[Any], leg: Any) -> None:
        """Play one leg to its end, or raise `Stopped` or `Astray`."""

    @abstractmethod
    def timing(self, scene: AnyScene, request: Q, course: K) -> tuple[Span, list[str]]:
        """The time to arrive, as `fly` would play it with retries, and what that assumes."""

    @abstractmethod
    def suggestions(self, scene: AnyScene, request: Q, course: K) -> list[Suggestion]: ...

    @abstractmethod
    def reach(self, scene: AnyScene, request: Q, stage: Stage[Any]) -> dict[str, float]:
        """The hours of the standard course from the stage's origin to every other place, by id."""

    def explain(self, scene: AnyScene, request: Q, course: K) -> list[str]:
        """Why the chosen course is long or odd, if it is."""
        return []

    def round_hours(self, rules: Any) -> Fraction:
        return MINUTE

    def getaway(self, scene: AnyScene, request: Q, course: K) -> Span | None:
        """The time until the first jump, in games that count it in rounds."""
        return None

    def signal(self, scene: AnyScene, request: Q, course: K) -> Span | None:
        """The time that a message takes along a course, in games where it takes any."""
        return None

    def land(self, flight: Flight[Any]) -> None:
        """What happens when the whole trip is done."""

    def news(self, scene: AnyScene, since: Fraction) -> list[str]:
        """What has come about since the clock stood at `since`."""
        return []

    def status(self, scene: AnyScene) -> list[tuple[str, str]]:
        """What `status` should say beyond the ship's profile."""
        return []


AnyGame = Game[Any, Any]
