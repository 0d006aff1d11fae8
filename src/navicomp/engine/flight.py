"""Flying a course leg by leg, and the story of how it went."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, Literal, TypeVar

from navicomp.atlas.chart import Place
from navicomp.core.clock import duration
from navicomp.core.errors import BadInput, NoCourse
from navicomp.core.request import stored
from navicomp.core.results import INTERNAL, Result
from navicomp.dice.roller import CHECK, Choice, Dice, Face, Paused, Question, Roller
from navicomp.dice.totals import PlainDice
from navicomp.engine import planning
from navicomp.engine.course import AnyCourse, Leg
from navicomp.engine.requests import Flying
from navicomp.engine.scene import AnyScene

T = TypeVar("T")
Q = TypeVar("Q", bound=Flying)

MOST_ATTEMPTS = 1000


@dataclass(frozen=True)
class Beat:
    """One thing that happened, on the leg with this number. `hours` is the time that it took."""

    leg: int
    kind: Literal["check", "roll", "time", "effect"]
    text: str
    hours: Fraction = Fraction(0)
    faces: Sequence[Face] = ()


@dataclass(kw_only=True)
class Trip(Result):
    """`outcome` is how the checks went; `ending` is where that left the ship.

    `hours` is the time in flight, and `elapsed_hours` all the time that passed.
    """

    headline: str = ""
    outcome: str = "not_rolled"
    ending: Literal["arrived", "stopped", "astray", "paused"] = "paused"
    arrived: bool = False
    origin: str | None
    destination: str | None
    position: str | None
    hours: Fraction = Fraction(0)
    elapsed_hours: Fraction = Fraction(0)
    legs: list[Leg] = field(default_factory=list)
    story: list[Beat] = field(default_factory=list)
    question: Question | None = None
    seed: int
    answers: Sequence[str]
    ship: str | None = None
    date: str | None = None
    recorded: bool = False
    # The course as it now stands: the legs begun, then those still to fly.
    ahead: list[Leg] = field(default_factory=list, metadata=INTERNAL)

    def figures(self) -> dict[str, str]:
        """The game's own totals, in words."""
        return {}


class Stopped(Exception):
    """The ship goes no further for now. `onward` changes the options that would finish the trip."""

    def __init__(self, reason: str, **onward: Any) -> None:
        self.reason = reason
        self.onward = onward


class Astray(Stopped):
    """The ship has come out somewhere unplanned, and needs a new course."""


class Flight(Generic[Q]):
    """A trip in progress. `request` changes as the ship does, which re-prices later legs."""

    def __init__(self, scene: AnyScene, request: Q, roller: Roller, course: AnyCourse) -> None:
        self.scene = scene
        self.request = request
        self.roller = roller
        self.course = course
        self.trip: Any = scene.game.trip(
            origin=course.origin,
            destination=course.destination,
            position=course.origin,
            seed=roller.seed,
            answers=self.request.answer,
        )
        self.checks = 0

    @property
    def now(self) -> Fraction:
        """The campaign clock as it will stand at this point of the trip."""
        elapsed: Fraction = self.trip.elapsed_hours
        return self.scene.ship_clock + elapsed

    def begin(self, leg: Leg) -> None:
        """Put the leg, as priced at this moment, on record."""
        self.trip.legs.append(leg)

    def tell(self, text: str) -> None:
        self.trip.story.append(Beat(len(self.trip.legs), "effect", text))

    def take(
        self, hours: Fraction, text: str, *, in_flight: bool = False, faces: Sequence[Face] = ()
    ) -> None:
        """Let time pass."""
        self.trip.elapsed_hours += hours
        self.trip.hours += hours if in_flight else 0
        if hours:
            self.trip.story.append(Beat(len(self.trip.legs), "time", text, hours, faces))

    def check(self, prompt: str, dice: Dice[T], verdict: Callable[[T], str]) -> T:
        """The leg's own check."""
        needs = self.scene.game.navigator_needs
        result = self.test(CHECK, prompt, dice, verdict)
        if result is None:
            if not self.checks:
                raise BadInput(
                    f"give {needs} to roll the check here, or type the dice with --rolled"
                )
            raise Stopped(f"the next check needs {needs}, or another --rolled")
        self.checks += 1
        return result

    def test(self, name: str, prompt: str, dice: Dice[T], verdict: Callable[[T], str]) -> T | None:
        """A roll that may be beyond navicomp's knowledge of the crew, and is then None."""
        rolled = self.roller.roll(name, prompt, dice)
        if rolled is None:
            return None
        text = f"{prompt}: {verdict(rolled.value)}"
        if dice.rollable and not rolled.faces and not dice.can_show(rolled.value):
            self.tell("These dice cannot show that result, but it is taken as typed.")
        kind: Any = "check" if name == CHECK else "roll"
        self.trip.story.append(Beat(len(self.trip.legs), kind, text, faces=rolled.faces))
        return rolled.value

    def roll(self, name: str, prompt: str, dice: Dice[T], verdict: Callable[[T], str] = str) -> T:
        result = self.test(name, prompt, dice, verdict)
        assert result is not None
        return result

    def roll_time(
        self, name: str, prompt: str, dice: PlainDice, unit: Fraction, *, in_flight: bool = False
    ) -> None:
        """Let a rolled length of time pass."""
        rolled = self.roller.roll(name, f"{prompt} ({dice})", dice)
        assert rolled
        text = f"{prompt} ({dice}: {rolled.value})"
        self.take(rolled.value * unit, text, in_flight=in_flight, faces=rolled.faces)

    def roll_point(self, event: str) -> Fraction:
        """How far along the leg something happens, from 0 to 1."""
        prompt = f"How far along the leg {event}, in percent (d100)"
        return Fraction(self.roll("point", prompt, PlainDice(1, 100), lambda n: f"{n}%"), 100)

    def try_again(self, attempts: int, reason: str, *, keen: bool = False, **onward: Any) -> None:
        """Return if the table rolls again, or else stop the trip. `keen` rolls again unasked."""
        wanted = keen or self.request.retry or self.roller.has_typed(CHECK)
        if attempts >= MOST_ATTEMPTS:
            raise Stopped(f"{reason}, {attempts:,} times over", **onward)
        if not self.agrees("retry", "Try again?", "Try again", "Stay here", unasked=wanted):
            raise Stopped(reason, **onward)

    def agrees(self, name: str, prompt: str, yes: str, no: str, *, unasked: bool) -> bool:
        choices = [Choice("yes", yes), Choice("no", no)]
        return self.roller.choose(name, prompt, choices, "yes" if unasked else "no") == "yes"

    def alter(self, name: str, change: Callable[[Any], Any]) -> None:
        """Change a profile's field, both for the rest of this trip and for the campaign.

        Each starts from its own value, so that an option given for one trip is not kept.
        """
        self.scene.keep(name, change(self.scene.kept(name)))
        self.request = self.request.with_values(**{name: change(getattr(self.request, name))})

    def add(self, name: str, amount: int) -> None:
        """Add to a whole-number field, within its limits. One that is not tracked stays so."""
        value = self.request.options()[name].value
        assert value and value.bounds
        low, high = value.bounds
        self.alter(name, lambda have: None if have is None else min(max(have + amount, low), high))

    def reach(self, place: Place | None) -> None:
        """The ship is now here. On a trip of bare figures there is no place to put it."""
        if place:
            self.trip.position = place.name
            self.scene.move_ship(place)
            via = self.request.via
            if via and self.scene.chart.find(via[0]).id == place.id:
                self.request = self.request.with_values(via=via[1:])


def fly(scene: AnyScene, request: Any, roller: Roller) -> Trip:
    """Play a prepared request as far as it goes. The scene's records take what it changes."""
    course = planning.plot(scene, request)
    flight = Flight(scene, request, roller, course)
    trip: Trip = flight.trip
    if request.destination:
        _start_from(flight, planning.stages_of(scene, request)[0].origin)
    ahead = deque(course.legs)
    try:
        _fly_legs(flight, ahead)
    except Paused as pause:
        trip.question = pause.question
        trip.headline = pause.question.prompt
    except Stopped as stop:
        trip.ending = "astray" if isinstance(stop, Astray) else "stopped"
        where = f" at {trip.position}" if trip.position else ""
        trip.headline = f"{trip.ending.title()}{where}{_after(trip)}: {stop.reason}"
        scene.update_ship(onward=_onward(flight, stop))
    else:
        trip.ending, trip.arrived = "arrived", True
        trip.headline = "Arrived" + (f" at {trip.position}" if trip.position else "") + _after(trip)
        scene.update_ship(onward=None)
    trip.ahead = [*trip.legs, *ahead]
    if not trip.question:
        _close(flight)
    trip.ship = scene.ship["name"] if scene.campaign else None
    return trip


def _fly_legs(flight: Flight[Any], ahead: deque[Leg]) -> None:
    game = flight.scene.game
    while ahead:
        try:
            game.fly(flight, ahead.popleft())
        except Astray as astray:
            ahead.clear()
            wanted = flight.request.retry or flight.roller.has_typed(CHECK)
            prompt, yes, no = "Plot a new course from here?", "Plot a new course", "Stop here"
            if len(flight.trip.legs) >= MOST_ATTEMPTS or not flight.agrees(
                "retry", prompt, yes, no, unasked=wanted
            ):
                raise
            origin = flight.trip.position if flight.request.destination else None
            flight.request = flight.request.with_values(origin=origin, course=None, **astray.onward)
            try:
                flight.course = planning.plot(flight.scene, flight.request, under_way=True)
            except NoCourse as error:
                raise Astray(str(error), **astray.onward) from None
            flight.tell(f"New course: {flight.course.way}, {flight.course.headline}.")
            ahead.extend(flight.course.legs)
    game.land(flight)


def _start_from(flight: Flight[Any], origin: Any) -> None:
    was = flight.scene.ship.get("position")
    if was and was["id"] != origin.id:
        name = flight.scene.ship["name"]
        flight.trip.notes.append(
            f"{name} was at {was['name']}; this trip starts it at {origin.name}."
        )
    flight.scene.move_ship(origin)


def _onward(flight: Flight[Any], stop: Stopped) -> dict[str, Any] | None:
    """The options for a later `jump` with no names to finish the trip."""
    request = flight.request.with_values(destination=flight.trip.destination, **stop.onward)
    if not (request.destination or stop.onward):
        return None
    game = flight.scene.game
    names = ("destination", "via", "avoid", "prefer", *game.journey.model_fields, *game.lasting)
    changed = [n for n in names if getattr(request, n) != type(request).model_fields[n].default]
    return {name: stored(getattr(request, name)) for name in changed}


def _close(flight: Flight[Any]) -> None:
    scene, trip = flight.scene, flight.trip
    trip.notes += flight.roller.not_needed()
    if scene.campaign:
        trip.date = scene.date(flight.now)
    if scene.ship.get("npc"):
        scene.update_ship(arrives=str(flight.now))
        trip.notes.append("An NPC's trip does not move the campaign clock.")
    else:
        scene.pass_time(trip.elapsed_hours)


def _after(trip: Trip) -> str:
    return f" after {duration(trip.elapsed_hours)}" if trip.elapsed_hours else ""
