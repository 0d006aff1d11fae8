"""Playing a Spelljammer leg: plotting, overpowering, and powering the helm."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from navicomp.core.errors import BadInput
from navicomp.core.numbers import count, signed
from navicomp.dice.percentile import Percentile
from navicomp.dice.roller import CHECK
from navicomp.engine.flight import Flight, Stopped, Trip
from navicomp.games.spelljammer.helm import ENTERED, EnteredPlot, helm_points
from navicomp.games.spelljammer.legs import SpelljammerLeg
from navicomp.games.spelljammer.plots import OVERPOWERED, Astrogator
from navicomp.games.spelljammer.requests import SpelljammerJump

SpelljammerFlight = Flight[SpelljammerJump]
# Profile figures that, if given for one trip, hold until that trip is finished.
KEPT_FIGURES = ("rank", "bonus", "astral_limit", "astral_speed", "pilot_rank")


@dataclass(kw_only=True)
class SpelljammerFlown(Trip):
    """`spell_points` went on plotting, and `helm_points` on powering the flight."""

    spell_points: int = 0
    helm_points: int = 0

    def figures(self) -> dict[str, str]:
        power = f", {self.helm_points} to power the helm" * bool(self.helm_points)
        return {"Spell points": f"{self.spell_points} to plot{power}"}


def fly(flight: SpelljammerFlight, leg: SpelljammerLeg) -> None:
    scene, request = flight.scene, flight.request
    flight.begin(leg)
    if leg.entered:
        flight.trip.outcome = "success"
        flight.tell("The plot is already in the helm.")
    else:
        _plot(flight, leg)
    # A point that outlasts one leg goes on to power the next.
    needed = helm_points(scene.rules, request, flight.trip.hours + leg.hours if leg.hours else None)
    power = (needed or 0) - flight.trip.helm_points
    store = "pilot_points" if request.fed_by == "pilot" else "spell_points"
    have = getattr(flight.request, store)
    if request.hold or (have is not None and have < power):
        _hold(flight, leg)
        short = f", but it takes {count(power, 'point')} to fly and the {request.fed_by} has {have}"
        raise Stopped("the plot is entered" + ("" if request.hold else short), **_rest(flight))
    if scene.ship_key and scene.records.get(ENTERED, scene.ship_key):
        scene.records.put(ENTERED, scene.ship_key, None)
    if power:
        flight.add(store, -power)
        flight.trip.helm_points += power
        flight.tell(f"The {request.fed_by} feeds the helm {count(power, 'spell point')}.")
    flight.take(leg.hours or Fraction(0), "In flight", in_flight=True)
    flight.reach(leg.hop.destination)


def _hold(flight: SpelljammerFlight, leg: SpelljammerLeg) -> None:
    """Leave the plot in the helm, for a later `jump`."""
    ship, end = flight.scene.own_ship(), flight.course.legs[-1].hop.destination
    plot = EnteredPlot(
        ship=ship,
        path=leg.hop.path,
        miles=str(leg.miles),
        destination=leg.destination or count(leg.miles, "mile"),
        anchor=leg.hop.anchor,
        goal=end.id if end else str(_rest(flight)["miles"]),
    )
    flight.scene.records.put(ENTERED, ship, plot)


def _plot(flight: SpelljammerFlight, leg: SpelljammerLeg) -> None:
    """Return once the plot is entered."""
    request, rules = flight.request, flight.scene.rules
    added, attempts = (request.bonus or 0) + leg.modifier, 0
    if request.bonus is None and leg.checks and not flight.checks:
        flight.trip.notes.append("No --bonus was given, so the rolls are at +0.")

    def in_words(roll: int) -> str:
        result = rules.result(roll + added).replace("_", " ").title()
        return f"{roll} {signed(added)} = {roll + added}, {result}"

    while True:
        attempts += 1
        if not _pay(flight, rules.spell_points["attempt"]):
            if not flight.trip.story:
                raise BadInput(
                    "the astrogator has too few spell points to plot", field="spell_points"
                )
            raise Stopped("the astrogator is out of spell points", **_rest(flight))
        result = "success"
        if leg.checks:
            roll = flight.check("Astrogation (d100)", Percentile(rules.open_ended), in_words)
            result = rules.result(roll + added)
        if leg.checks or not flight.checks:
            flight.trip.outcome = result
        flight.take(leg.rounds * rules.round_hours, f"Plotting, {count(leg.rounds, 'round')}")
        if result in ("success", "absolute_success") or _overpowers(flight, leg, result):
            return
        if not leg.ranking_chance and not flight.roller.has_typed(CHECK):
            raise Stopped("the plot failed, and cannot succeed at this bonus", **_rest(flight))
        flight.try_again(attempts, "the plot failed", **_rest(flight))


def _overpowers(flight: SpelljammerFlight, leg: SpelljammerLeg, result: str) -> bool:
    request, rules = flight.request, flight.scene.rules
    allowed = Astrogator.of(rules, request).may_overpower(leg.mode)
    if result not in OVERPOWERED or request.no_overpower or not allowed:
        return False
    points = rules.spell_points[result]
    cost = count(points, "more spell point")
    if request.spell_points is not None and request.spell_points < points:
        flight.tell(f"Overpowering the helm takes {cost}, which the astrogator lacks.")
        return False
    prompt = f"Overpower the helm for {cost}?"
    if not flight.agrees("overpower", prompt, "Overpower it", "Let the plot fail", unasked=True):
        return False
    flight.tell(f"The astrogator overpowers the helm with {cost}.")
    return _pay(flight, points)


def _pay(flight: SpelljammerFlight, points: int) -> bool:
    have = flight.request.spell_points
    if have is not None and have < points:
        return False
    flight.add("spell_points", -points)
    flight.trip.spell_points += points
    return True


def _rest(flight: SpelljammerFlight) -> dict[str, Any]:
    """The options that finish a stopped trip: its kind of course, and any bare miles left."""
    request, labels = flight.request, flight.course.labels
    rest: dict[str, Any] = {"prefer": labels[0]} if request.course and labels else {}
    # What came from a profile is left to it, in case it changes meanwhile.
    rest |= {n: None for n in KEPT_FIGURES if getattr(request, n) == flight.scene.kept(n)}
    if request.miles:
        rest["miles"] = request.miles - sum(leg.miles for leg in flight.trip.legs[:-1])
    return rest
