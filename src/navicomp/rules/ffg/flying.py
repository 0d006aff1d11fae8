"""Playing an FFG leg: the check, the spends, the drop-outs and the arrival."""

from fractions import Fraction
from math import ceil

from navicomp.core.clock import MINUTE, duration
from navicomp.core.errors import NoCourse
from navicomp.core.numbers import count, number
from navicomp.dice.narrative import Check, ForceDice, Pool
from navicomp.dice.roller import Choice
from navicomp.dice.symbols import Roll
from navicomp.dice.totals import PlainDice
from navicomp.rules.common.flight import Astray, Flight, Stopped
from navicomp.rules.common.hyperdrive import DEAD_DRIVE, point_along
from navicomp.rules.ffg import memory
from navicomp.rules.ffg.legs import FfgLeg, price
from navicomp.rules.ffg.pool import POINT_WORDS
from navicomp.rules.ffg.requests import FfgJump
from navicomp.rules.ffg.rulebook import FfgRules
from navicomp.rules.ffg.spending import Spending, read_spends

_DONE = "done"
_MOST_SCANS = 100

FfgFlight = Flight[FfgJump]


def fly(flight: FfgFlight, planned: FfgLeg) -> None:
    if flight.request.stranded:
        raise NoCourse(DEAD_DRIVE)
    if flight.request.exchange and planned.hop.last and planned.hop.destination:
        memory.need_port(planned.hop.destination)
    leg, spending = _calculate(flight, planned)
    rules: FfgRules = flight.scene.rules
    if leg.hop.first:
        _fly_in_realspace(flight, "depart", "Out to the jump point", flight.request.depart)
    totals = spending.totals()
    cut_short = spending.off_course or "drive-damage" in spending.spent
    share = flight.roll_point("the ship comes out") if cut_short else Fraction(1)
    flight.take(leg.hours * totals.time * share, "In hyperspace", in_flight=True)
    drop_outs = ceil(totals.drop_outs * share)
    for drop_out in range(1, drop_outs + 1):
        prompt = f"Drop-out {drop_out} of {drop_outs}, minutes to realign"
        flight.roll_time("drop-out", prompt, rules.figures.drop_out_minutes, MINUTE)
    _suffer(flight, spending)
    if cut_short:
        _strand(flight, leg, spending, share)
    if leg.hop.origin and leg.hop.destination:
        memory.log_travel(flight.scene, leg.hop.origin, leg.hop.destination, flight.now)
    flight.reach(leg.hop.destination)
    if leg.hop.last:
        _arrive(flight)


def land(flight: FfgFlight) -> None:
    request, scene = flight.request, flight.scene
    if request.exchange and request.destination:
        flight.tell(memory.exchange(scene, scene.ship_place(), request.transponder, flight.now))
    if late := [check for check in read_spends(request.spend) if check > flight.checks]:
        flight.trip.notes.append(f"There was no check {late[0]}, so its spends were not taken.")


def _calculate(flight: FfgFlight, planned: FfgLeg) -> tuple[FfgLeg, Spending]:
    """Roll until the ship jumps. Each try is priced afresh, since the last may have cost it."""
    scene, hop, attempts = flight.scene, planned.hop, 0
    while True:
        leg = price(scene, flight.request, hop)
        if not attempts:
            flight.begin(leg)
        attempts += 1
        dice = Check(leg.pool, complete=leg.odds is not None)
        roll = flight.check("Astrogation", dice, _verdict)
        flight.trip.outcome = "success" if roll.succeeds else "failure"
        if leg.circumstances.starhopping:
            flight.add("strain", scene.rules.figures.starhopper_strain)
            flight.tell(f"Master Starhopper costs {scene.rules.figures.starhopper_strain} strain.")
        spending = _spend(flight, leg, roll)
        turns = spending.totals().turns
        flight.take(turns * scene.rules.turn_hours, f"Calculating, {count(turns, 'turn')}")
        if steps := spending.amount("stale"):
            flight.add("stale", steps)
        boosts = spending.amount("boost-next") - leg.circumstances.one_use_boosts
        if hop.origin and hop.destination and (boosts or "shortcut" in spending.spent):
            shortcuts = spending.amount("shortcut")
            memory.learn_route(scene, hop.origin, hop.destination, boosts, shortcuts)
        if spending.ship_jumps:
            return leg, spending
        flight.try_again(attempts, "the check failed")


def _spend(flight: FfgFlight, leg: FfgLeg, roll: Roll) -> Spending:
    spending = Spending(flight.scene.rules, roll, leg.exact_turns, leg.jumps, bool(leg.route))
    for name in read_spends(flight.request.spend).get(flight.checks, ()):
        spending.take(name)
    spending.follow(flight.request.policy or "none")
    while flight.roller.attended and any(choice.open for choice in spending.choices()):
        totals = spending.totals()
        facts = [("Left", spending.left_in_words()), ("Calculation", count(totals.turns, "turn"))]
        if spending.ship_jumps:
            facts += [("Time", duration(leg.hours * totals.time)), ("Jumps", str(totals.jumps))]
        facts += [("Spent", ", ".join(_times(n, name) for name, n in spending.spent.items()))]
        choices = [Choice(_DONE, "Leave the rest unspent"), *spending.choices()]
        known = [fact for fact in facts if fact[1]]
        name = flight.roller.choose("spend", "Spend the symbols", choices, _DONE, known)
        if name == _DONE:
            break
        spending.take(name)
    for name, times in spending.spent.items():
        flight.tell(f"Spent on {_times(times, name)}. {spending.label(name)}.")
    if usable := [choice.id for choice in spending.choices() if choice.open]:
        hint = "" if flight.roller.attended else f" --spend could buy {', '.join(usable)}."
        flight.tell(f"Left unspent: {spending.left_in_words()}.")
        flight.trip.notes += [f"Check {flight.checks}:{hint}"] if hint else []
    return spending


def _suffer(flight: FfgFlight, spending: Spending) -> None:
    """What the spends do to the ship and crew on the way."""
    if strain := spending.amount("rough") - spending.amount("smooth"):
        flight.add("crew_strain", strain)
    if "mynocks" in spending.spent:
        flight.alter("mynocks", lambda _: True)
    if "disaster" in spending.spent:
        _critical_hit(flight, spending.amount("disaster"))
    if "drive-damage" in spending.spent:
        flight.alter("drive_damaged", lambda _: True)
        flight.add("system_strain", spending.amount("drive-damage"))
    if dice := spending.amount("debris"):
        dark, light = flight.roll(
            "debris",
            "Debris",
            ForceDice(dice),
            lambda pips: f"{pips[0]} hull trauma, {pips[1]} system strain",
        )
        flight.alter("hull", lambda hull: hull.hit(dark))
        flight.add("system_strain", light)


def _strand(flight: FfgFlight, leg: FfgLeg, spending: Spending, share: Fraction) -> None:
    """The leg ends short, at a point from which the rest has to be plotted afresh."""
    hop, rules = leg.hop, flight.scene.rules
    point = point_along(flight.scene.chart, hop.track, share)
    onward = dict.fromkeys(
        ("squares", "route", "quarters", "hours", "turns", "jumps", "origin_lane")
    )
    if point and hop.origin:
        memory.log_travel(flight.scene, hop.origin, point, flight.now)
        flight.reach(point)
    else:
        squares = hop.squares
        if hop.route and hop.quarters:
            squares = (
                hop.quarters * rules.routes[hop.route].quarter / rules.routes[hop.route].per_square
            )
        onward |= {"squares": ceil(squares * (1 - share)), "origin_lane": "none"}
    if spending.off_course:
        _scan(flight)
    if flight.request.stranded:
        raise Stopped("the hyperdrive is out until it is repaired", **onward, on_lanes=False)
    reason = "off course" if spending.off_course else "the hyperdrive is out, leaving the backup"
    raise Astray(reason, **onward, on_lanes=False)


def _scan(flight: FfgFlight) -> None:
    figures = flight.scene.rules.figures
    for _ in range(_MOST_SCANS):
        found = _skill_check(
            flight, "scan", "Computers, to find the ship", flight.request.computers,
            figures.scan_difficulty, "each failure costs another scan",
        )  # fmt: skip
        flight.take(figures.scan_hours, "Scanning")
        if found is not False:
            return


def _arrive(flight: FfgFlight) -> None:
    request, figures = flight.request, flight.scene.rules.figures
    _fly_in_realspace(flight, "arrive", "In from the arrival point", request.arrive)
    prompt = f"Piloting, arriving {POINT_WORDS[request.arrive]}"
    if request.arrive == "orbit":
        stake = f"a failure costs {figures.orbit_strain} system strain"
        difficulty = figures.orbit_difficulty
        if _skill_check(flight, "piloting", prompt, request.piloting, difficulty, stake) is False:
            flight.add("system_strain", figures.orbit_strain)
            flight.tell(f"The ship takes {figures.orbit_strain} system strain.")
    if request.arrive == "atmosphere":
        strain = request.silhouette * figures.atmosphere_strain
        flight.add("system_strain", strain)
        flight.tell(f"At silhouette {request.silhouette}, the ship takes {strain} system strain.")
        stake = "a failure is a critical hit"
        difficulty = max(request.silhouette - figures.atmosphere_eased_by, 0)
        if _skill_check(flight, "piloting", prompt, request.piloting, difficulty, stake) is False:
            _critical_hit(flight, 0)


def _skill_check(
    flight: FfgFlight, name: str, prompt: str, skill: Pool | None, difficulty: int, stake: str
) -> bool | None:
    """Whether it succeeds, or None if it is left for the table to roll."""
    pool = (skill or Pool()).plus(Pool(difficulty=difficulty)).within_limit()
    roll = flight.test(name, prompt, Check(pool, complete=skill is not None), _verdict)
    if roll is None:
        flight.tell(f"Still to roll: {prompt}, against {difficulty} Difficulty; {stake}.")
    return None if roll is None else roll.succeeds


def _critical_hit(flight: FfgFlight, bonus: int) -> None:
    bonus += flight.scene.rules.figures.per_critical * flight.request.criticals
    flight.roll(
        "critical",
        "Critical hit (d100)",
        PlainDice(1, 100),
        lambda roll: f"{roll} + {bonus} = {number(roll + bonus)}; look it up in the vehicle table",
    )
    flight.add("criticals", 1)


def _fly_in_realspace(flight: FfgFlight, name: str, what: str, point: str) -> None:
    figures = flight.scene.rules.points[point]
    flight.take(figures.minutes * MINUTE, what)
    if figures.hours.number:
        flight.roll_time(name, f"{what}, hours", figures.hours, Fraction(1))


def _verdict(roll: Roll) -> str:
    return f"{'success' if roll.succeeds else 'failure'} ({roll})"


def _times(times: int, name: str) -> str:
    return name if times == 1 else f"{name} ×{times}"
