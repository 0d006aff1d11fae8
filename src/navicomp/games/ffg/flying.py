"""Playing an FFG leg: the check, the spends, the drop-outs and the arrival."""

from fractions import Fraction
from math import ceil
from typing import Any

from navicomp.core.clock import MINUTE, duration
from navicomp.core.errors import BadInput, NoCourse, either
from navicomp.core.numbers import count, number
from navicomp.dice.narrative import Check, ForceDice, Pool
from navicomp.dice.roller import Choice
from navicomp.dice.symbols import Roll
from navicomp.dice.totals import PlainDice
from navicomp.engine.flight import Astray, Flight, Stopped
from navicomp.games.ffg import records
from navicomp.games.ffg.legs import FfgLeg, price
from navicomp.games.ffg.points import POINT_WORDS, entry_strain, piloting
from navicomp.games.ffg.requests import FfgJump
from navicomp.games.ffg.rulebook import FfgRules
from navicomp.games.ffg.spending import Spending, read_spends
from navicomp.games.starwars.hyperdrive import DEAD_DRIVE, point_along

_DONE = "done"
_MOST_SCANS = 100

FfgFlight = Flight[FfgJump]


def fly(flight: FfgFlight, planned: FfgLeg) -> None:
    if flight.request.stranded:
        raise NoCourse(DEAD_DRIVE)
    if flight.request.exchange:
        if not flight.request.destination:
            raise BadInput("needs a named destination, to have a port", field="exchange")
        records.need_port(flight.scene.chart.find(flight.request.destination))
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
        prompt += rules.mark("figures.drop_out_minutes")
        flight.roll_time("drop-out", prompt, rules.figures.drop_out_minutes, MINUTE)
    _suffer(flight, spending)
    if cut_short:
        _strand(flight, leg, spending, share)
    if leg.hop.origin and leg.hop.destination:
        records.log_travel(flight.scene, leg.hop.origin, leg.hop.destination, flight.now)
    flight.reach(leg.hop.destination)
    if leg.hop.last:
        _arrive(flight)


def land(flight: FfgFlight) -> None:
    request, scene = flight.request, flight.scene
    if request.exchange:
        flight.tell(records.exchange(scene, scene.ship_place(), request.transponder, flight.now))
    if late := [check for check in read_spends(request.spend) if check > flight.checks]:
        flight.trip.notes.append(f"There was no check {late[0]}, so its spends were not taken.")


def _calculate(flight: FfgFlight, planned: FfgLeg) -> tuple[FfgLeg, Spending]:
    """Roll until the ship jumps. Each try is priced afresh, since the last may have cost it."""
    rules: FfgRules = flight.scene.rules
    attempts = 0
    while True:
        leg = price(flight.scene, flight.request, planned.hop)
        if not attempts:
            flight.begin(leg)
        attempts += 1
        dice = Check(leg.pool, complete=leg.odds is not None)
        roll = flight.check("Astrogation", dice, _verdict)
        flight.trip.outcome = "success" if roll.succeeds else "failure"
        if not roll.succeeds and rules.failure == "off-course":
            flight.tell("The ship jumps anyway, and goes off course [house rule].")
        if leg.circumstances.starhopping:
            flight.add("strain", rules.figures.starhopper_strain)
            flight.tell(f"Master Starhopper costs {rules.figures.starhopper_strain} strain.")
        spending = _spend(flight, leg, roll)
        turns = spending.totals().turns
        calculating = f"Calculating, {count(turns, 'turn')}{rules.mark('figures.turn_minutes')}"
        flight.take(turns * rules.turn_hours, calculating)
        _remember(flight, leg, spending)
        if spending.ship_jumps:
            return leg, spending
        # The GM's word on the origin's lane is not about where a later leg starts.
        is_later = leg.hop.origin and not leg.hop.first
        onward: dict[str, Any] = {"origin_lane": None} if is_later else {}
        flight.try_again(attempts, "the check failed, so the ship does not jump", **onward)


def _remember(flight: FfgFlight, leg: FfgLeg, spending: Spending) -> None:
    """What a check leaves for the checks after it."""
    if steps := spending.amount("stale"):
        flight.add("stale", steps)
    boosts = spending.amount("boost-next") - leg.circumstances.one_use_boosts
    shortcuts, hop = spending.amount("shortcut"), leg.hop
    if not (boosts or shortcuts):
        return
    if hop.origin and hop.destination:
        records.learn_route(flight.scene, hop.origin, hop.destination, boosts, shortcuts)
    else:
        flight.tell("With no worlds named, the Boost is not kept; give it next time with --add b.")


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
        facts += [("Spent", "; ".join(spending.label(*each) for each in spending.spent.items()))]
        choices = [Choice(_DONE, "Leave the rest unspent"), *spending.choices()]
        known = [fact for fact in facts if fact[1]]
        name = flight.roller.choose("spend", "Spend the symbols", choices, _DONE, known)
        if name == _DONE:
            break
        spending.take(name)
    _tell_spends(flight, spending)
    return spending


def _tell_spends(flight: FfgFlight, spending: Spending) -> None:
    for name, times in spending.spent.items():
        flight.tell(f"Spent on {_times(times, name)}. {spending.label(name, times)}.")
    usable = [choice.id for choice in spending.choices() if choice.open]
    if usable and flight.roller.attended:
        flight.tell(f"Left unspent: {spending.left_in_words()}.")
    elif usable:
        check = f"{flight.checks}:" * (flight.checks > 1)
        flight.tell(
            f"Left unspent: {spending.left_in_words()}. "
            f"--spend {check}OPTION could buy {either(usable)}."
        )


def _suffer(flight: FfgFlight, spending: Spending) -> None:
    """What the spends do to the ship and crew on the way."""
    if strain := spending.amount("rough"):
        flight.add("crew_strain", strain)
    if relief := spending.amount("smooth"):
        # The navigator bears the crew's strain and their own, and recovers the same in all.
        if own := relief - min(flight.request.crew_strain, relief):
            flight.add("strain", -own)
        flight.add("crew_strain", -relief)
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
    point = point_along(flight.scene.chart, leg.hop.track, share)
    if point and leg.hop.origin:
        records.log_travel(flight.scene, leg.hop.origin, point, flight.now)
        flight.reach(point)
    if spending.off_course:
        _scan(flight)
    onward = _what_is_left(flight, leg, 1 - share)
    if flight.request.stranded:
        raise Stopped("the hyperdrive is out until it is repaired", **onward)
    reason = "off course" if spending.off_course else "the hyperdrive is out, leaving the backup"
    raise Astray(reason, **onward)


def _what_is_left(flight: FfgFlight, leg: FfgLeg, share: Fraction) -> dict[str, Any]:
    """The options for the rest of a leg, from a point that is on no lane."""
    hop, request = leg.hop, flight.request
    left: dict[str, Any] = dict.fromkeys(("squares", "route", "quarters", "origin_lane"))
    left |= {"on_lanes": False, "hours": request.hours and max(request.hours * share, MINUTE)}
    if hop.origin:
        return left
    squares = hop.squares
    if hop.route and hop.quarters:
        route = flight.scene.rules.routes[hop.route]
        squares = hop.quarters * route.quarter / route.per_square
    return left | {
        "squares": ceil(squares * share),
        "origin_lane": "none",
        "destination_lane": request.destination_lane or ("major" if hop.route else None),
    }


def _scan(flight: FfgFlight) -> None:
    rules: FfgRules = flight.scene.rules
    prompt = "Computers, to find the ship" + rules.mark("figures.scan_difficulty")
    skill, difficulty = flight.request.computers, rules.figures.scan_difficulty
    for _ in range(_MOST_SCANS):
        found = _skill_check(flight, "scan", prompt, skill, difficulty, "another scan")
        flight.take(rules.figures.scan_hours, "Scanning" + rules.mark("figures.scan_hours"))
        if found is not False:
            return


def _arrive(flight: FfgFlight) -> None:
    request, rules = flight.request, flight.scene.rules
    _fly_in_realspace(flight, "arrive", "In from the arrival point", request.arrive)
    if request.arrive == "atmosphere":
        strain, words = entry_strain(rules, request)
        flight.add("system_strain", strain)
        flight.tell(f"The ship takes {words}.")
    if not (check := piloting(rules, request)):
        return
    prompt = f"Piloting, arriving {POINT_WORDS[request.arrive]}"
    if _skill_check(flight, "piloting", prompt, request.piloting, *check) is not False:
        return
    if request.arrive == "atmosphere":
        _critical_hit(flight, 0)
    else:
        flight.add("system_strain", rules.figures.orbit_strain)
        flight.tell(f"The ship takes {check.stake}.")


def _skill_check(
    flight: FfgFlight, name: str, prompt: str, skill: Pool | None, difficulty: int, stake: str
) -> bool | None:
    """Whether it succeeds, or None if it is left for the table to roll."""
    pool = (skill or Pool()).plus(Pool(difficulty=difficulty)).within_limit()
    roll = flight.test(name, prompt, Check(pool, complete=skill is not None), _verdict)
    if roll is None:
        flight.tell(
            f"Still to roll: {prompt}, against {difficulty} Difficulty; failing means {stake}."
        )
    return None if roll is None else roll.succeeds


def _critical_hit(flight: FfgFlight, bonus: int) -> None:
    bonus += flight.scene.rules.figures.per_critical * flight.request.criticals
    flight.roll(
        "critical",
        "Critical hit (d100)" + flight.scene.rules.mark("figures.per_critical"),
        PlainDice(1, 100),
        lambda roll: f"{roll} + {bonus} = {number(roll + bonus)}; look it up in the vehicle table",
    )
    flight.add("criticals", 1)


def _fly_in_realspace(flight: FfgFlight, name: str, what: str, point: str) -> None:
    rules: FfgRules = flight.scene.rules
    figures = rules.points[point]
    what += rules.mark(f"points.{point}.minutes", f"points.{point}.hours")
    flight.take(figures.minutes * MINUTE, what)
    if figures.is_rolled:
        flight.roll_time(name, f"{what}, hours", figures.hours, Fraction(1))


def _verdict(roll: Roll) -> str:
    return f"{'success' if roll.succeeds else 'failure'} ({roll})"


def _times(times: int, name: str) -> str:
    return name if times == 1 else f"{name} ×{times}"
