"""Playing a Serenity leg: the RLM, the check, and the flight."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from navicomp.core.numbers import count
from navicomp.dice.roller import CHECK, Choice
from navicomp.dice.steps import Total
from navicomp.dice.totals import PlainDice
from navicomp.engine.flight import Flight, Trip
from navicomp.games.serenity.check import OUTCOMES, delay_factor, missed_by, verdict
from navicomp.games.serenity.hops import Hop, Rlm, rolled_basis
from navicomp.games.serenity.legs import SerenityLeg, price
from navicomp.games.serenity.records import QUOTE, Quote, SerenityScene, quoted
from navicomp.games.serenity.requests import SerenityJump, SerenityTrip
from navicomp.games.serenity.rulebook import SerenityRules

SerenityFlight = Flight[SerenityJump]
_NO_EFFECT = "The rules give a missed check no effect, so what it means is the GM's call."


@dataclass(kw_only=True)
class SerenityFlown(Trip):
    """`outcome` and `margin` are those of the worst check, and `delay_percent` of the last."""

    margin: int | None = None
    plot_points: int = 0
    delay_percent: Fraction = Fraction(0)

    def figures(self) -> dict[str, str]:
        return {"Plot Points spent": str(self.plot_points)} if self.plot_points else {}


def roll_rlms(
    scene: SerenityScene,
    request: SerenityTrip,
    hops: Sequence[Hop],
    roll: Callable[[str, str, PlainDice], int],
) -> Rlm | None:
    """Roll and keep whatever these legs still lack. A leg of bare figures gets its RLM back."""
    figures, bare = scene.rules.figures, None
    for hop in hops:
        if request.rlm or hop.lane_hours:
            continue
        a, b = hop.origin, hop.destination
        ends = f", {a.name} to {b.name}" if a and b else ""
        quote = quoted(scene, a, b) or Quote(
            clock=str(scene.clock), rlm=roll("rlm", f"RLM ({figures.rlm}){ends}", figures.rlm)
        )
        if request.black and "black" not in quote:
            prompt = f"Out in the black ({figures.black}){ends}"
            quote = {**quote, "black": roll("black", prompt, figures.black)}
        if a and b:
            scene.records.put(QUOTE, hop.pair, quote)
        else:
            whole = Fraction(quote["rlm"] + quote.get("black", 0))
            bare = Rlm(whole, Fraction(quote["rlm"]), (), rolled_basis(scene, request))
    return bare


def fly(flight: SerenityFlight, planned: SerenityLeg) -> None:
    scene, request, hop = flight.scene, flight.request, planned.hop
    flight.begin(planned)
    rlm = roll_rlms(scene, request, hop.checked, flight.roll)
    leg = flight.trip.legs[-1] = price(scene, request, hop, rlm)
    if hop.checked:
        flight.trip.delay_percent = Fraction(0)
    if leg.difficulty:
        _check(flight, leg)
    elif flight.trip.outcome == "not_rolled" and not any(old.checks for old in flight.trip.legs):
        flight.trip.outcome = "success"
    flight.take(leg.hours, "In flight", in_flight=True)
    flight.take(leg.hours * flight.trip.delay_percent / 100, "Lost to the miss", in_flight=True)
    flight.reach(hop.destination)


def _check(flight: SerenityFlight, leg: SerenityLeg) -> None:
    request, rules, trip = flight.request, flight.scene.rules, flight.trip
    prompt = f"Astrogation against {leg.difficulty}"
    roll = flight.test(CHECK, prompt, request.dice(), lambda r: _in_words(rules, r, leg.difficulty))
    if roll is None:
        flight.tell(f"Still to roll: {prompt}. Give --attribute and --skill, or --rolled.")
        trip.outcome = "not_rolled" if trip.margin is None else trip.outcome
        return
    trip.plot_points += request.plot_points
    if not roll.botch and (short := missed_by(roll, leg.difficulty)):
        points = count(short, "Plot Point")
        choices = [Choice("no", "Let the roll stand"), Choice("yes", "Make it a success", points)]
        prompt = f"{count(short, 'point')} short. Spend {points}?"
        if (
            short <= request.points_after
            or flight.roller.choose("plot-points", prompt, choices, "no") == "yes"
        ):
            roll = Total(leg.difficulty)
            trip.plot_points += short
            flight.tell(f"With {points} it is {roll.total}, a success.")
    outcome, margin = verdict(rules, roll, leg.difficulty), roll.total - leg.difficulty
    if trip.margin is None or (OUTCOMES.index(outcome), margin) < (
        OUTCOMES.index(trip.outcome),
        trip.margin,
    ):
        trip.outcome, trip.margin = outcome, margin
    if missed_by(roll, leg.difficulty) and not (rules.delay_per_point or _NO_EFFECT in trip.notes):
        trip.notes.append(_NO_EFFECT)
    trip.delay_percent = (delay_factor(rules, roll, leg.difficulty) - 1) * 100


def _in_words(rules: SerenityRules, roll: Total, difficulty: int) -> str:
    outcome, margin = verdict(rules, roll, difficulty).replace("_", " "), roll.total - difficulty
    if roll.botch:
        return "all ones, a botch"
    return f"{roll.total}, {outcome} " + (f"by {abs(margin)}" if margin else "exactly")
