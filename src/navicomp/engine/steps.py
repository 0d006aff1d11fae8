"""The steps that every game builds a leg's outcome from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from navicomp.dice.roller import CHECK, Face
from navicomp.dice.totals import PlainDice
from navicomp.engine.course import Leg
from navicomp.engine.crew import HABITS, ONLY, Habits
from navicomp.engine.effects import Wear
from navicomp.engine.flight import AnyFlight, Effect, Step, Stopped
from navicomp.engine.scene import AnyScene
from navicomp.engine.supplies import figures_of, is_in_port
from navicomp.engine.voyage import BeatKind

MOST_ATTEMPTS = 1000
# A check with less chance than this is a long shot.
_LONG_SHOT = 0.05
# A ship that comes out at the very end of a leg is still short of the place.
_NEARLY_THERE = 1 - Fraction(1, 10**6)


class Outcome(NamedTuple):
    """What a roll leads to. Play plays its steps, and a forecast sums their times.

    The ship `arrives`, `stays` where it is to try again, or ends the leg `short` for a `reason`.
    """

    steps: Sequence[Step]
    ending: Literal["arrives", "stays", "short"] = "arrives"
    reason: str = ""

    def ship_after(self, ship: Any) -> Any:
        """Return the ship as these steps leave it."""
        for step in self.steps:
            if isinstance(step, Wear) and step.part == "ship":
                ship = step.changed(ship)
        return ship


@dataclass(frozen=True)
class Tell(Step, kind="tell"):
    """A line of the story."""

    text: str
    beat: BeatKind = "effect"
    routine: bool = False

    def play(self, flight: AnyFlight) -> Sequence[Step]:
        flight.tell(self.text, self.beat, routine=self.routine)
        return ()


@dataclass(frozen=True)
class Delay(Step, kind="delay"):
    """Time that passes while the ship is not in flight, such as calculating."""

    text: str
    hours: Fraction
    faces: Sequence[Face] = ()

    def play(self, flight: AnyFlight) -> Sequence[Step]:
        if self.hours:
            flight.tell(self.text, "time", hours=self.hours, faces=self.faces)
        return ()


@dataclass(frozen=True)
class Travel(Step, kind="travel"):
    """Time in flight, which takes the ship on to the share `until` of the leg."""

    text: str
    hours: Fraction
    until: Fraction = Fraction(1)
    faces: Sequence[Face] = ()

    def play(self, flight: AnyFlight) -> Sequence[Step]:
        voyage, share = flight.voyage, flight.log.share
        due = None if voyage.drop_out_at is None else voyage.drop_out_at - voyage.flight_hours
        if due is not None and due < self.hours:
            voyage.drop_out_at = None
            part_way = share + (self.until - share) * due / self.hours
            return [
                replace(self, hours=due, until=part_way),
                DropOut("The ship is pulled out"),
                FlyOn(),
                replace(self, hours=self.hours - due, faces=()),
            ]
        began = voyage.now
        if self.hours:
            flight.tell(self.text, "time", hours=self.hours, faces=self.faces, in_flight=True)
        flight.move(self.until, since=began)
        return ()


@dataclass(frozen=True)
class RolledDelay(Step, kind="rolled-delay"):
    """Time that is rolled for, at `unit` hours a pip. The roll goes by `name` when it is typed."""

    name: str
    text: str
    dice: PlainDice
    unit: Fraction = Fraction(1)
    in_flight: bool = False

    def play(self, flight: AnyFlight) -> Sequence[Step]:
        rolled = flight.roller.roll(self.name, f"{self.text} ({self.dice})", self.dice, "minor")
        assert rolled
        text, hours = f"{self.text} ({self.dice}: {rolled.value})", rolled.value * self.unit
        if self.in_flight:
            return [Travel(text, hours, flight.log.share, rolled.faces)]
        return [Delay(text, hours, rolled.faces)]


@dataclass(frozen=True)
class RememberMinorRolls(Effect, kind="remember-minor-rolls"):
    """The table says whether it wants to make the minor rolls, on later trips too."""

    wanted: bool

    def apply(self, scene: AnyScene) -> None:
        scene.records.put(HABITS, ONLY, Habits(minor_rolls=self.wanted))


@dataclass(frozen=True)
class DropOut(Step, kind="drop-out"):
    """The ship leaves its flight for a while, and the story says where."""

    text: str
    routine: bool = False

    def play(self, flight: AnyFlight) -> Sequence[Step]:
        where = f", at {flight.scene.game.whereabouts(flight.scene)}" if flight.place else ""
        flight.tell(self.text + where, "drop_out", routine=self.routine)
        return ()


@dataclass(frozen=True)
class FlyOn(Step, kind="fly-on"):
    """The voyage waits for the table to say that it goes on."""


@dataclass(frozen=True)
class Arrive(Step, kind="arrive"):
    """The ship reaches the end of the leg."""

    def play(self, flight: AnyFlight) -> Sequence[Step]:
        voyage, log = flight.voyage, flight.log
        if log.share < 1:
            flight.move(Fraction(1))
        log.ending = "arrived"
        if flight.place:
            said = log.leg.ends()[1]
            flight.tell(f"At {flight.place if said == log.leg.destination else said}", "arrival")
        if voyage.itinerary.resupply and flight.ahead:
            _resupply(flight)
        if tuple(log.leg.path[-1:]) == voyage.itinerary.via[:1]:
            voyage.itinerary = replace(voyage.itinerary, via=voyage.itinerary.via[1:])
        return ()


@dataclass(frozen=True)
class ComeOut(Step, kind="come-out"):
    """The leg ends short, as far along it as the ship has travelled. `GoOn` follows it."""

    off_course: bool = False

    def play(self, flight: AnyFlight) -> Sequence[Step]:
        if flight.log.share == 1:
            flight.move(_NEARLY_THERE)
        flight.log.ending = "off_course" if self.off_course else "short"
        return [DropOut("The ship comes out" + (" off course" if self.off_course else " early"))]


@dataclass(frozen=True)
class GoOn(Step, kind="go-on"):
    """After a leg has ended short for this reason: a new course from there, or the trip stops."""

    reason: str


@dataclass(frozen=True)
class TryAgain(Step, kind="try-again"):
    """After a failed check: the step `again`, or the trip stops. `keen` tries again unasked."""

    again: Step
    reason: str
    keen: bool = False

    def play(self, flight: AnyFlight) -> Sequence[Step]:
        if (attempts := flight.log.attempts) >= MOST_ATTEMPTS:
            raise Stopped(f"{self.reason}, {attempts:,} times over")
        rolls = flight.roller.rolls
        if rolls.brisk and flight.roller.attended:
            # A long shot goes back to the table, which can change the roll before it is made.
            rolls.automatic &= not is_long_shot(flight.leg)
            if not rolls.automatic:
                # The table is about to be asked for the dice, and can stop the trip there instead.
                return [self.again]
        wanted = self.keen or wants_to_go_on(flight)
        if not flight.agrees("retry", "Try again?", "Try again", "Stay here", unasked=wanted):
            raise Stopped(self.reason)
        return [self.again]


@dataclass(frozen=True)
class Stop(Step, kind="stop"):
    """The trip ends here, for this reason."""

    reason: str

    def play(self, flight: AnyFlight) -> Sequence[Step]:
        raise Stopped(self.reason)


@dataclass(frozen=True)
class NextLeg(Step, kind="next-leg"):
    """The next leg begins, with `news` as the first line of its story, or the ship lands."""

    news: str = ""
    # Time that passes before the leg's own steps.
    wait: Delay | None = None
    routine: bool = False


def restate_check(flight: AnyFlight, verdict: str) -> None:
    """Give the leg's last check the verdict that it has, now that points have been spent on it."""
    story = flight.log.story
    at = max(at for at, beat in enumerate(story) if beat.kind == "check")
    story[at] = replace(story[at], verdict=verdict)


def is_long_shot(leg: Leg) -> bool:
    """Return whether the navigator's dice are known, and can hardly pass the leg's check."""
    return leg.success is not None and leg.success < _LONG_SHOT


def wants_to_go_on(flight: AnyFlight) -> bool:
    """Return whether the table said beforehand to carry on, or typed the dice for another check."""
    return flight.voyage.retry or flight.roller.has_typed(CHECK)


def _resupply(flight: AnyFlight) -> None:
    """Fill up at a stop on the way, if it is a port and the ship counts its supplies."""
    scene = flight.scene
    if not (flight.place and figures_of(scene, scene.ship_state())):
        return
    if is_in_port(scene, scene.ship["position"]):
        flight.move(Fraction(1))
        flight.moves[-1] = flight.moves[-1]._replace(resupplies=True)
        flight.tell(f"Resupplied at {flight.place}")
