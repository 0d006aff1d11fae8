"""What a game gives the rest of navicomp."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from navicomp.atlas.chart import Avoid, Passing
from navicomp.core.request import Request, with_fields
from navicomp.core.stored import Stored
from navicomp.engine.command import Command
from navicomp.engine.course import AnyCourse, Stage
from navicomp.engine.course_ids import Stop, Waypoint
from navicomp.engine.encounter_terms import EncounterTerms
from navicomp.engine.flight import AnyFlight, S, Step
from navicomp.engine.requests import Flying, ForecastOptions, TripRequest
from navicomp.engine.scene import AnyScene, OwnScene, Scene
from navicomp.engine.setting import Setting
from navicomp.engine.timing import Span, fixed
from navicomp.engine.trip import AnyTrip, Trip
from navicomp.engine.voyage import L, Tally

K = TypeVar("K", bound=AnyCourse)


class Suggestion(NamedTuple):
    """Something that the crew could do, as the options that would do it."""

    action: str
    cost: str
    options: dict[str, Any]


class WayOn(NamedTuple):
    """How to finish a trip from where the ship is.

    If it is part-way along a leg, the `orders` describe what is left of that, up to the place
    whose id is `stop`. `prefer` replaces the kind of course that the trip began with.
    """

    orders: Stored
    stop: str | None = None
    prefer: str | None = None


class Offer(NamedTuple):
    """One of the game's commands with its options, and `why` it applies now.

    It has `choices` if the GM should see its options before it runs. Unless it `takes_ship`,
    the command is not told which ship it is for.
    """

    label: str
    why: str
    command: str
    given: Mapping[str, Any] = {}
    choices: bool = False
    takes_ship: bool = True


class Upcoming(NamedTuple):
    """Something that happens when the clock gets there. `news` announces that it has."""

    clock_hours: Fraction
    kind: str
    summary: str
    news: str


class Sighting(NamedTuple):
    """The name of the place where a rival had word of our ship, and when. `news` tells of it."""

    place: str
    clock_hours: Fraction
    news: str


def other_courses(course: K, cost: Callable[[K], str]) -> list[Suggestion]:
    """Suggest each alternative that is the best at something."""
    return [
        Suggestion(f"Take the {best_at[0]} course", cost(other), {"course": other.id})
        for other in course.alternatives
        if (best_at := [name for name in other.labels if name != "standard"])
    ]


class NoJourneyOptions(Request):
    """The journey options of a game whose trips are given only by their places."""


class Game(Setting, Generic[S, L, K]):
    """A game's rules for travel, in terms of its own state, leg and course."""

    # Unless the game gives these two, they are made from the three sets of options below.
    plot_request: ClassVar[type[TripRequest]]
    jump_request: ClassVar[type[Flying]]
    # The options that set up a ship, a navigator, and the figures of one journey.
    ship_options: ClassVar[type[Request]]
    navigator_options: ClassVar[type[Request]]
    journey_options: ClassVar[type[Request]] = NoJourneyOptions
    # Journey options that change the rest of a trip that stopped short, and begin no new one.
    amends: ClassVar[frozenset[str]] = frozenset()
    # Options beyond the journey's that still hold when a trip that stopped short is finished.
    lasting: ClassVar[Sequence[str]] = ()
    # Journey options that hold from any start, so that a rival on another route shares them.
    for_any_route: ClassVar[frozenset[str]] = frozenset()
    # Journey options that describe the destination, which a rival shares only on its way there.
    about_destination: ClassVar[frozenset[str]] = frozenset()
    # Journey options that give a route's length, which a rival can be given for its own.
    distance_options: ClassVar[Sequence[str]] = ()
    # The options of `chase` that `sighting` reads.
    sighting_options: ClassVar[Sequence[type[Request]]] = ()
    # The options that `resume` takes, for the next check only.
    one_roll: ClassVar[Sequence[str]] = ()
    # The options that are the crew's to choose, and so open to a player at the helm.
    crew_choices: ClassVar[Sequence[str]] = ()
    # The names that typed follow-up rolls go by.
    follow_ups: ClassVar[Sequence[str]] = ()
    tally: ClassVar[type[Tally]] = Tally
    trip: ClassVar[type[AnyTrip]] = Trip
    leg: type[L]
    course_type: type[K]
    forecast_needs_navigator: ClassVar[bool] = True
    # What the game calls a message that takes time to arrive, if it has them. `chase` then has
    # an option of that name, to race one.
    signal_name: ClassVar[str] = ""
    # What a forecast blames when the ship is `grounded`.
    grounded_by: ClassVar[str] = "a grounded ship"
    encounter_terms: ClassVar[EncounterTerms] = EncounterTerms()

    # For each `prefer` choice, the key that the best course has least of.
    rankings: ClassVar[Mapping[str, Callable[[Any], Any]]] = {
        "fastest": lambda course: (course.hours, course.checks),
        "safest": lambda course: (-course.ranking_chance, course.hours),
        "fewest-checks": lambda course: (course.checks, course.hours),
    }

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if hasattr(cls, "ship_options") and not hasattr(cls, "plot_request"):
            title = cls.name.title()
            parts = (TripRequest, cls.navigator_options, cls.ship_options, cls.journey_options)
            trip = with_fields(f"{title}Trip", parts)
            cls.plot_request = with_fields(f"{title}Plot", (trip, ForecastOptions))
            cls.jump_request = with_fields(f"{title}Jump", (trip, Flying))

    def commands(self) -> Sequence[Command]:
        """Return its own commands, beyond those that every game has. A plot never loads them."""
        return ()

    # Planning

    @abstractmethod
    def plan(self, scene: AnyScene, state: S, stage: Stage[Any]) -> list[list[L]]:
        """Return the legs of each course worth offering, the standard one first."""

    def outline(self, scene: AnyScene, state: S, stage: Stage[Any]) -> list[L]:
        """Return the legs of the standard course, or of a like one that is quicker to find."""
        return self.plan(scene, state, stage._replace(only_standard=True))[0]

    def waypoints(self, state: S, legs: Sequence[L]) -> list[Waypoint]:
        """Return the way that some legs go, with nothing in it that depends on the dice."""
        return [Waypoint(leg.path) for leg in legs]

    def retrace(
        self, scene: AnyScene, state: S, stage: Stage[Any], stops: Sequence[Stop]
    ) -> list[list[L]]:
        """Return the legs of the courses by these stops, which `plan` need not have offered.

        The stops come from what a user typed, so they may describe no course at all.
        """
        return []

    @abstractmethod
    def attempt(self, scene: AnyScene, state: S, leg: L) -> L:
        """Price a planned leg as things now stand: its dice, hours and working. It only reads."""

    def plain_success(self, scene: AnyScene, state: S, leg: L) -> Sequence[Step]:
        """Return what a leg comes to on a bare success, if that can change the legs after it."""
        return ()

    @abstractmethod
    def course(self, scene: OwnScene, state: S, legs: list[L]) -> K:
        """Return a course of these legs, with whatever applies to the whole of it."""

    def variants(self, scene: OwnScene, state: S, course: K) -> list[K]:
        """Return other ways to fly a course's own legs that are worth listing beside it."""
        return []

    def explain(self, scene: AnyScene, state: S, course: K) -> list[str]:
        """Return notes on why the chosen course is long or odd, if it is."""
        return []

    def add_warning(self, scene: AnyScene, state: S, course: K) -> None:
        """Give the chosen course anything that the table must hear first, with `Course.warn`."""

    def touches(self, leg: L) -> Avoid:
        """Return the places, lanes and squares on which a hazard would be in a leg's way."""
        return frozenset(("place", place) for place in leg.path)

    def passings(self, scene: AnyScene, leg: L) -> Iterable[Passing]:
        """Return how far along a leg it passes each thing. One left out lies all along it."""
        passed: Iterable[Passing] = scene.chart.passings(leg.path)
        return passed

    @abstractmethod
    def reach(self, scene: AnyScene, state: S, stage: Stage[Any]) -> dict[str, float]:
        """Return the standard course's hours from the stage's origin to each place, by id."""

    def is_usual_stop(self, place: Any) -> bool:
        """Return whether a port is among the first to be offered to a ship that would run dry."""
        return True

    # Playing

    @abstractmethod
    def leg_steps(self, leg: L) -> Sequence[Step]:
        """Return the steps that begin a leg. They lead to `Arrive`, `GoOn` or a stop."""

    def landing_steps(self, flight: AnyFlight) -> Sequence[Step]:
        """Return what happens when the whole trip is done."""
        return ()

    def offers(self, scene: AnyScene) -> Sequence[Offer]:
        """Return what the game offers a ship that is not under way, such as repairs."""
        return ()

    def whereabouts(self, scene: AnyScene) -> str:
        """Return where the ship is, in the words for a drop-out."""
        return scene.ship["position"]["name"]

    def leave_leg(self, flight: AnyFlight) -> None:
        """Settle what is owed for the leg that the ship is on, as it stops or is diverted."""

    def way_on(self, flight: AnyFlight) -> WayOn:
        """Return how to finish the trip from where the ship now is."""
        return WayOn(flight.voyage.orders)

    def grounded(self, state: S) -> str | None:
        """Return why the ship cannot fly as things stand, if it cannot."""
        return None

    # Forecasting

    @abstractmethod
    def timing(self, scene: AnyScene, state: S, course: K) -> tuple[Span, list[str]]:
        """Return the time to arrive, as play would give it with retries, and what that assumes."""

    def suggestions(self, scene: AnyScene, state: S, course: K) -> list[Suggestion]:
        """Return what the crew could try, for the forecast to rank."""
        return []

    def add_advice(self, scene: AnyScene, state: S, course: K) -> None:
        """Add to a course any figures of the game's own that go with advice."""

    def getaway(self, scene: AnyScene, state: S, course: K) -> Span | None:
        """Return the time until the first jump, in games that count it in rounds."""
        return None

    def signal(self, scene: AnyScene, state: S, course: K) -> Span:
        """Return the time that a message takes along a course."""
        return fixed(Fraction(0))

    def sighting(self, scene: AnyScene, request: Any) -> Sighting | None:
        """Return where and when the rival had word of our ship, if a chase starts from that."""
        return None

    # The campaign

    def refitted(self, ship: Any, figures: dict[str, Any]) -> dict[str, Any]:
        """Return a model's figures as they apply to a ship, which keeps any damage that it has."""
        return figures

    def upcoming(self, scene: AnyScene) -> list[Upcoming]:
        """Return the game's own events that are still ahead of the clock."""
        return []

    def status(self, scene: AnyScene) -> list[tuple[str, str]]:
        """Return what `status` should say beyond the ship's profile."""
        return []


AnyGame = Game[Any, Any, Any]
GameScene = Scene[Any, Any, Any, Any, AnyGame]
