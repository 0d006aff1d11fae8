"""Playing a D6 leg: the roll, Character Points, and the mishap table."""

from dataclasses import dataclass
from fractions import Fraction

from navicomp.core.clock import DAY
from navicomp.core.errors import BadInput, NoCourse
from navicomp.core.numbers import count
from navicomp.dice.roller import CHECK, Choice
from navicomp.dice.wild import Code, Total, WildRoll
from navicomp.engine.crew import is_hidden
from navicomp.engine.flight import Astray, Flight, Stopped, Trip
from navicomp.games.d6 import records
from navicomp.games.d6.legs import D6Leg, price, verdict
from navicomp.games.d6.remaining_trip import after_mishap, after_no_jump
from navicomp.games.d6.requests import DAMAGE, MOST_POINTS, D6Jump, refuse_both_points
from navicomp.games.d6.rulebook import D6Rules
from navicomp.games.starwars.hyperdrive import DEAD_DRIVE, point_along

MISHAP_WORDS = {
    "drive-damaged": "the hyperdrive cuts out and is damaged",
    "radiation": "radiation fluctuations",
    "cut-out": "the hyperdrive cuts out",
    "off-course": "off course, in the wrong system",
    "mynocks": "mynocks",
    "malfunction": "on-board systems malfunction",
    "collision": "a collision",
}
# The mishaps that end the leg short, by what a forecast calls them.
ENDS_SHORT = {
    "drive-damaged": "a dead drive",
    "cut-out": "a cut-out",
    "off-course": "off course",
    "collision": "a collision",
}
_POINT = "character-point"

D6Flight = Flight[D6Jump]


@dataclass(kw_only=True)
class D6Flown(Trip):
    character_points: int = 0
    force_points: int = 0
    mishaps: tuple[str, ...] = ()

    def figures(self) -> dict[str, str]:
        points = {"Character Points": self.character_points, "Force Points": self.force_points}
        return {f"{name} spent": str(spent) for name, spent in points.items() if spent}


def fly(flight: D6Flight, planned: D6Leg) -> None:
    request = flight.request
    if request.stranded:
        raise NoCourse(DEAD_DRIVE)
    if (points := request.points_after + request.character_points) > MOST_POINTS:
        raise BadInput(f"at most {MOST_POINTS} Character Points can be spent on one roll")
    refuse_both_points(points, request.force_point)
    leg = price(flight.scene, request, planned.hop)
    flight.begin(leg)
    if leg.hop.origin:
        records.visit(flight.scene, leg.hop.origin)
    miss = _roll_until_away(flight, leg)
    mishap = _roll_mishap(flight) if miss > 0 else ""
    share = flight.roll_point("the ship comes out") if mishap in ENDS_SHORT else Fraction(1)
    flight.take(leg.hours * share, "In hyperspace", in_flight=True)
    _suffer(flight, mishap, miss)
    if mishap in ENDS_SHORT:
        _strand(flight, leg, mishap, share)
    flight.reach(leg.end)
    if leg.hop.part == leg.hop.parts:
        _remember(flight, leg)


def _roll_until_away(flight: D6Flight, leg: D6Leg) -> int:
    """By how much the roll that got the ship into hyperspace missed; 0 or less is a success."""
    request, rules, hop = flight.request, flight.scene.rules, leg.hop
    hasty, attempts = request.hasty and hop.sets_out, 0
    rolled_here = not flight.roller.has_typed(CHECK)
    while True:
        attempts += 1
        prompt = f"Astrogation against {leg.difficulty}" + f", round {attempts}" * hasty
        total = flight.check(prompt, request.dice(rules), lambda t: _in_words(rules, t, leg)).total
        flight.trip.character_points += request.character_points
        flight.trip.force_points += request.force_point
        total = _with_points_after(flight, leg, total)
        flight.take(leg.calculation_hours, "Calculating")
        if flight.request.uncalibrated:
            flight.alter("uncalibrated", lambda _: False)
            flight.tell("The hyperdrive and nav computer are recalibrated.")
        outcome = verdict(rules, total, leg.difficulty)
        flight.trip.outcome = "mishap" if outcome == "success" and flight.trip.mishaps else outcome
        if outcome != "no_jump":
            break
        keen = hasty and rolled_here and request.skill is not None
        flight.try_again(attempts, "no jump", keen=keen, **after_no_jump(flight, leg.hop))
    if flight.request.lost:
        flight.alter("lost", lambda _: False)
    if hop.origin and hop.destination:
        records.set_precalculated(flight.scene, hop.origin, hop.destination, held=False)
    return leg.difficulty - total


def _with_points_after(flight: D6Flight, leg: D6Leg, total: int) -> int:
    request = flight.request
    for spent in range(0 if request.force_point else MOST_POINTS - request.character_points):
        if total >= leg.difficulty or not _spends_point(flight, spent, leg.difficulty - total):
            break
        total = _add_point(flight, leg, total)
    return total


def _spends_point(flight: D6Flight, spent: int, short: int) -> bool:
    if spent < flight.request.points_after or flight.roller.has_typed(_POINT):
        return True
    prompt = f"{count(short, 'point')} short. Spend a Character Point?"
    choices = [Choice("no", "Let the roll stand"), Choice("yes", "Add a die", "1 Character Point")]
    return flight.roller.choose(_POINT, prompt, choices, "no") == "yes"


def _add_point(flight: D6Flight, leg: D6Leg, total: int) -> int:
    def raised(die: Total) -> str:
        return f"+{die.total} makes {_in_words(flight.scene.rules, Total(total + die.total), leg)}"

    die = flight.roll(_POINT, "Character Point", WildRoll(Code(0), points=1), raised)
    flight.trip.character_points += 1
    return total + die.total


def _roll_mishap(flight: D6Flight) -> str:
    rules: D6Rules = flight.scene.rules
    dice, house = rules.figures.mishap_dice, " (house rule)" * (rules.basis("mishaps") != "text")
    roll = flight.roll(
        "mishap", f"Mishap ({dice})", dice, lambda n: f"{n}, {MISHAP_WORDS[rules.mishap(n)]}{house}"
    )
    flight.trip.mishaps += (rules.mishap(roll),)
    return rules.mishap(roll)


def _suffer(flight: D6Flight, mishap: str, miss: int) -> None:
    figures = flight.scene.rules.figures
    if mishap == "radiation":
        dice = figures.radiation_hours.times(miss)
        flight.roll_time("radiation", "Radiation, hours", dice, Fraction(1), in_flight=True)
    if mishap == "mynocks":
        flight.alter("mynocks", lambda _: True)
        flight.tell("The mynocks will slow every jump until they are removed.")
    if flight.request.mynocks:
        flight.roll_time("mynocks", "Mynocks, days", figures.mynock_days, DAY, in_flight=True)
    if mishap == "malfunction":
        dice, prompt = figures.systems_damaged, f"Systems damaged ({figures.systems_damaged})"
        flight.roll("systems", prompt, dice, lambda n: f"{n}, of the GM's choosing")
    if mishap == "collision":
        dice, prompt = figures.collision_damage, f"Collision damage ({figures.collision_damage})"
        flight.roll("collision", prompt, dice, lambda n: f"{n}, against the hull's roll")
    if mishap in ("malfunction", "collision"):
        _take_damage(flight)


def _take_damage(flight: D6Flight) -> None:
    """The text leaves the harm to the GM, so the ship is no worse unless the GM says so."""
    worse = DAMAGE[DAMAGE.index(flight.request.damage) + 1 :]
    damage = flight.request.mishap_damage
    if worse and not damage:
        choices = [Choice("same", "No worse"), *(Choice(d, f"{d.title()} damage") for d in worse)]
        damage = flight.roller.choose("damage", "How does that leave the ship?", choices, "same")
    if damage in worse:
        flight.alter("damage", lambda was: max(was, damage, key=DAMAGE.index))
        flight.tell(f"The ship now has {damage} damage.")


def _strand(flight: D6Flight, leg: D6Leg, mishap: str, share: Fraction) -> None:
    hop, rules = leg.hop, flight.scene.rules
    flown = (hop.part - 1 + share) / hop.parts
    onward = after_mishap(flight, hop, flown, off_course=mishap == "off-course")
    flight.reach(point_along(flight.scene.chart, hop.standard.track, flown))
    flight.alter("lost", lambda _: True)
    flight.alter("uncalibrated", lambda _: True)
    flight.tell("The ship must find its position and recalibrate before it can jump again.")
    if mishap == "drive-damaged":
        flight.alter("drive_damaged", lambda _: True)
        repair = rules.number_for(rules.figures.repair_difficulty)
        flight.tell(f"Repairing the hyperdrive takes a roll of {repair} ({rules.band_of(repair)}).")
    raise (Stopped if flight.request.stranded else Astray)(MISHAP_WORDS[mishap], **onward)


def _remember(flight: D6Flight, leg: D6Leg) -> None:
    a, b, standard = leg.hop.origin, leg.hop.destination, leg.hop.standard
    if b:
        records.visit(flight.scene, b)
    # The gazetteer is the party's, and the players can read it.
    is_route = not (flight.request.micro or is_hidden(flight.scene.ship))
    if a and b and min(a.index, b.index) >= 0 and is_route:
        records.save_route(flight.scene, a, b, data=str(flight.now))
        if standard.worth_saving:
            hours = str(standard.worth_saving)
            records.save_route(flight.scene, a, b, hours=hours, estimated=standard.estimated)


def _in_words(rules: D6Rules, roll: Total, leg: D6Leg) -> str:
    outcome, miss = verdict(rules, roll.total, leg.difficulty), leg.difficulty - roll.total
    words = "success" if outcome == "success" else f"{outcome.replace('_', ' ')}, missed by {miss}"
    return f"{roll.total}, {words}" + ", with a Wild Die complication" * roll.complication
